//! Reading a spec as people save it.

use platspec::fact::Capability;
use platspec::internals::spec::{self, Front, Spec};
use platspec::rating::Level;

const CLEAN: &str = "---
platform: quill
docs_url: https://quill.example/docs
docs_url_secondary:
  - https://quill.example/docs/hooks#events
crawl_max_age_days: 7
last_doc_scan: 2026-03-04
reference: g-skl-platform-lumen
status: ⚠️
---
# Quill

## Capability Summary (one row)

| Hooks | Rules | Skills | Commands | MCP | Docs Fresh |
|---|---|---|---|---|---|
| ⚠️ | ✅ | ❌ | ❓ | ✅ | ✅ |
";

fn levels(spec: &Spec) -> Vec<(Capability, Level)> {
    let cells = spec.summary().into_iter();
    cells
        .inspect(|(_, level, at)| {
            assert_eq!(Level::from_symbol(&spec.text[at.clone()]), Some(*level))
        })
        .map(|(capability, level, _)| (capability, level))
        .collect()
}

#[test]
fn every_way_of_saving_reads_as_the_clean_file() {
    let front = Front {
        platform: Some("quill".into()),
        docs_url: Some("https://quill.example/docs".into()),
        docs_url_secondary: vec!["https://quill.example/docs/hooks#events".into()],
        crawl_max_age_days: Some(7),
        last_doc_scan: "2026-03-04".parse().ok(),
        reference: Some("lumen".into()),
        status: Some(Level::Partial),
    };
    let row = [
        (Capability::Hooks, Level::Partial),
        (Capability::Rules, Level::Native),
        (Capability::Skills, Level::Unsupported),
        (Capability::Commands, Level::Unknown),
        (Capability::Mcp, Level::Native),
    ];
    for text in [
        CLEAN.to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        format!("\n{CLEAN}"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replacen('\n', "\r\n", 5),
        CLEAN.replace('\n', "  \n"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace("2026-03-04", "\"2026-03-04\" # by hand"),
        CLEAN.replace("2026-03-04", "2026/3/4"),
        CLEAN.replace("2026-03-04", "2026-03-04T09:30:00Z"),
        CLEAN.replace(": 7", ": '7'"),
        CLEAN.replace("last_doc_scan", "Last_Doc_Scan").replace(": quill", ": Quill"),
        CLEAN.replace("Capability Summary", "CAPABILITY SUMMARY").replace("Hooks", "**hooks**"),
        CLEAN.replace(" |", "     |").replace("|---", "| :-: "),
        CLEAN.replace("\n| ", "\n").replace(" |\n", "\n").replace('\u{fe0f}', ""),
    ] {
        let spec = Spec::parse(text.clone()).unwrap_or_else(|error| panic!("{error}: {text:?}"));
        assert_eq!(spec.front, front, "{text:?}");
        assert_eq!(levels(&spec), row, "{text:?}");
    }
}

#[test]
fn frontmatter_and_summary_are_optional() {
    for text in ["", "# Quill\n", "---\n---\n", "---\nlast_doc_scan: Never\ndocs_url:\n---"] {
        let spec = Spec::parse(text.into()).unwrap();
        assert_eq!((&spec.front, levels(&spec)), (&Front::default(), vec![]));
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    let (begin, end) = ("<!-- platspec:begin hooks 00 -->\n", "<!-- platspec:end hooks -->\n");
    for (text, line, cause) in [
        (CLEAN.replace("2026-03-04", "03/04/2026"), 7, "ambiguous"),
        (CLEAN.replace("2026-03-04", "26-03-04"), 7, "ambiguous"),
        (CLEAN.replace("2026-03-04", "2026-02-30"), 7, "YYYY-MM-DD"),
        (CLEAN.replace(": 7", ": -7"), 6, "number of days"),
        (CLEAN.replace(": 7", ": a: b"), 6, "not valid YAML"),
        (CLEAN.replace("reference", "platform"), 8, "platform"),
        (CLEAN.replace("---\n# Quill", "# Quill"), 1, "never ends"),
        (CLEAN.replace("# Quill", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x"), 11, "merge conflict"),
        ("---\n{platform: quill}\n---\n".into(), 2, "braces"),
        (format!("{CLEAN}{begin}"), 18, "no end marker"),
        (format!("{CLEAN}{begin}{begin}{end}"), 18, "no end marker"),
        (format!("{CLEAN}\n{end}"), 19, "no begin marker"),
        (format!("{CLEAN}{begin}{end}{begin}{end}"), 20, "second"),
        (format!("{CLEAN}{begin}<!-- platspec:end hooks\n"), 19, "damaged"),
    ] {
        for text in [text.replace('\n', "\r\n"), text] {
            let error = Spec::parse(text).unwrap_err();
            assert!(error.line == line && error.message.contains(cause), "{cause}: {error}");
        }
    }
}

#[test]
fn markers_in_code_are_samples() {
    let block = "<!-- platspec:begin hooks 00 -->\ntext\n<!-- platspec:end hooks -->";
    let text = format!(
        "````\n```\n<!-- platspec:begin rules -->\n<<<<<<< HEAD\n````\n\n{block}\n\n\
         Write `<!-- platspec:end rules -->`.\n\n    <!-- platspec:end rules -->\n"
    );
    let found: Vec<_> = spec::generated(&text).unwrap().into_iter().map(|at| &text[at]).collect();
    assert_eq!(found, [block]);
    assert!(Spec::parse(text).is_ok());
}
