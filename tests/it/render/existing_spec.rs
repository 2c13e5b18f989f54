//! Who owns what in a spec that already exists.

use platspec::fact::{Capability, Kind};
use platspec::internals::render::SpecInput;
use platspec::internals::spec::Spec;
use platspec::rating::Level;

use super::quill::{self, renew, subject, whole};

const BY_HAND: &str = "---
platform: quill
last_doc_scan: '2026-01-01'  # by Monday's job
---

# Quill, the agent with hooks

## 4) MCP servers

We ship none.

## Hook System

A digest.

## Lifecycle hooks — ⚠️ skills and agents too

```sh
## Skills
```

### Ours

## Agent Skills

<!-- platspec-ignore: the heading is an old name -->
## Capability Summary (copy this row)

| Hooks | Rules | Skills | Commands | MCP | Docs Fresh |
|---|---|---|---|---|---|
| ✅    | ❓    | ❌     | ✅       | ⚠️  | ❓         |
";

/// Each heading, with the blocks under it.
fn outline(text: &str) -> String {
    let entry = |line: &str| match line.strip_prefix("<!-- platspec:begin ") {
        Some(marker) => Some(format!(" [{}]", marker.split(' ').next()?)),
        None => line.starts_with('#').then(|| format!("\n{line}")),
    };
    text.lines().filter_map(entry).collect::<String>().trim().to_owned()
}

fn row(text: &str) -> String {
    let cells = Spec::parse(text.into()).unwrap().summary();
    cells.iter().map(|(_, level, _)| level.symbol()).collect()
}

#[test]
fn blocks_go_under_the_headings_that_are_there() {
    let text = renew(BY_HAND, subject(&quill::snapshot())).text;
    insta::assert_snapshot!(outline(&text), @r"
    # Quill, the agent with hooks [overview]
    ## 4) MCP servers [mcp]
    ## Hook System [hook-system]
    ## Lifecycle hooks — ⚠️ skills and agents too
    ## Skills [hooks]
    ### Ours
    ## Agent Skills [skills]
    ## Folder Hierarchy [folders]
    ## AI Instruction File [instructions]
    ## Agents Support [agents]
    ## Commands / Workflows [commands]
    ## Rules / Memory [rules]
    ## Extensions / Distribution [extensions]
    ## Capability Summary (copy this row) [summary]
    ## Verification Evidence [evidence]
    ");
    assert!(text.contains("an old name -->\n## Capability Summary"), "a waiver keeps its place");
}

#[test]
fn only_the_date_changes_on_its_line() {
    let snapshot = quill::snapshot();
    for (before, after) in [
        ("last_doc_scan: '2026-01-01'  # a", "last_doc_scan: '2026-03-04'  # a"),
        ("Last_Doc_Scan:   never", "Last_Doc_Scan:   2026-03-04"),
        ("last_doc_scan: # a", "last_doc_scan: 2026-03-04 # a"),
        ("last_doc_scan:\n  2026-01-01", "last_doc_scan:\n  2026-03-04"),
        ("old:\n  last_doc_scan: x", "old:\n  last_doc_scan: x\nlast_doc_scan: 2026-03-04"),
        ("  platform: quill", "  platform: quill\n  last_doc_scan: 2026-03-04"),
    ] {
        let text = renew(&format!("---\n{before}\n---\n"), subject(&snapshot)).text;
        assert!(text.starts_with(&format!("---\n{after}\n---\n")), "{text}");
    }
    let text = renew("\u{feff}# Quill", subject(&snapshot)).text;
    assert!(text.starts_with("\u{feff}---\nlast_doc_scan: 2026-03-04\n---\n\n# Quill\n"));
    let unstamped = renew(BY_HAND, SpecInput { stamp: None, ..subject(&snapshot) }).text;
    assert!(unstamped.contains("'2026-01-01'"));
}

#[test]
fn an_update_that_would_break_the_spec_is_refused() {
    let spec = Spec::parse("---\nlast_doc_scan: &day 2026-01-01\nreviewed: *day\n---\n".into());
    let snapshot = quill::snapshot();
    let error = quill::RENDERER.spec("SPEC.md", spec.ok().as_ref(), subject(&snapshot));
    let error = error.unwrap_err().to_string();
    assert!(error.starts_with("SPEC.md is left alone") && error.contains("line 3"), "{error}");
}

#[test]
fn a_cell_follows_the_docs_if_it_is_unknown_or_was_the_last_rating() {
    let snapshot = quill::snapshot();
    let first = renew(BY_HAND, subject(&snapshot)).text;
    assert!(first.contains("| ✅    | ✅    | ❌     | ✅       | ⚠️  | ✅         |"));

    let mut last = snapshot.edition.clone();
    for capability in [Capability::Hooks, Capability::Commands] {
        last.ratings.get_mut(&capability).unwrap().level = Level::Native;
    }
    let rescan = SpecInput { last: Some(&last), ..subject(&snapshot) };
    assert_eq!(row(&renew(BY_HAND, rescan).text), "⚠️✅❌✅⚠️", "silence keeps their Commands");
    let generated = whole(subject(&quill::with_edition(last.clone())));
    assert_eq!(row(&renew(&generated, rescan).text), "⚠️✅✅❓❌", "and takes back our own");
}

#[test]
fn docs_fresh_changes_only_when_asked() {
    let snapshot = quill::snapshot();
    let text = whole(subject(&snapshot));
    assert_eq!(renew(&text, SpecInput { today: None, ..subject(&snapshot) }).text, text);
    let stale = SpecInput { today: "2027-01-01".parse().ok(), ..subject(&snapshot) };
    assert_eq!(renew(&text, stale).text, text.replace("| ❌ | ✅ |\n", "| ❌ | ⚠️ |\n"));
}

#[test]
fn a_clean_rescan_changes_the_date_alone() {
    let mut snapshot = quill::snapshot();
    let text = whole(subject(&snapshot));
    snapshot.date = "2026-05-06".parse().unwrap();
    assert_eq!(renew(&text, subject(&snapshot)).text, text.replacen("2026-03-04", "2026-05-06", 1));
}

#[test]
fn a_spec_with_no_summary_gets_one_that_gald3r_can_read() {
    let snapshot = quill::snapshot();
    for text in ["# Quill\n\n## Sources\n", "## Capability Summary\n\nTo do.\n"] {
        let text = renew(text, subject(&snapshot)).text;
        let (_, summary) = text.split_once("\n## Capability Summary\n").unwrap();
        let mut table = summary.lines().filter(|line| line.starts_with('|'));
        assert_eq!(table.next(), Some("| Hooks | Rules | Skills | Commands | MCP | Docs Fresh |"));
        assert_eq!(table.nth(1), Some("| ⚠️ | ✅ | ✅ | ❓ | ❌ | ✅ |"));
    }
}

#[test]
fn an_edited_block_stays_until_it_is_forced() {
    let mut snapshot = quill::snapshot();
    let edited = whole(subject(&snapshot)).replace("**Events**", "**Events** (we use one)");
    snapshot.edition.facts.retain(|fact| fact.name != "after_edit");

    let kept = renew(&edited, subject(&snapshot));
    assert!(kept.text.contains("(we use one)") && kept.text.contains("| 1 hook event,"));
    let [finding] = &kept.findings[..] else { panic!("{:?}", kept.findings) };
    let source = &finding.location.as_ref().unwrap().source;
    assert!(
        finding.rule == platspec::finding::Rule::EditedBlock
            && source.starts_with("<!-- platspec:begin hooks ")
    );

    let forced = renew(&edited, SpecInput { force: true, ..subject(&snapshot) });
    assert_eq!((forced.text, forced.findings), (whole(subject(&snapshot)), vec![]));
}

#[test]
fn what_an_editor_or_formatter_does_is_no_edit() {
    let mut snapshot = quill::snapshot();
    let text = whole(subject(&snapshot));
    let saved = [
        text.replace('\n', "\r\n"),
        text.replace('\n', " \n"),
        text.replace(" |", "   |").replace("|---", "| ----- "),
    ];
    for text in &saved {
        let rendered = renew(text, subject(&snapshot));
        assert_eq!((&rendered.text, rendered.findings), (text, vec![]));
    }
    snapshot.edition.facts.retain(|fact| fact.kind != Kind::HookEvent);
    let renewed = renew(&saved[0], subject(&snapshot)).text;
    assert_eq!(renewed, whole(subject(&snapshot)).replace('\n', "\r\n"));
}

#[test]
fn empty_markers_choose_a_blocks_place() {
    let text =
        "## Hooks\n\n## Elsewhere\n<!-- platspec:begin hooks -->\n<!-- platspec:end hooks -->\n";
    let rendered = renew(text, subject(&quill::snapshot()));
    assert!(outline(&rendered.text).starts_with("## Hooks\n## Elsewhere [hooks]\n"));
    assert!(rendered.findings.is_empty() && rendered.text.contains("**Events**"));
}

/// An extra where gald3r's own specs are at hand.
#[test]
fn real_specs_keep_their_prose_and_settle_at_once() {
    let skills = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/gald3r/project/.claude/skills");
    let snapshot = quill::snapshot();
    let subject = SpecInput { stamp: None, today: None, ..subject(&snapshot) };
    for folder in std::fs::read_dir(skills).into_iter().flatten().flatten() {
        let Ok(text) = std::fs::read_to_string(folder.path().join("PLATFORM_SPEC.md")) else {
            continue;
        };
        let once = renew(&text, subject).text;
        assert_eq!(renew(&once, subject).text, once, "{folder:?}");
        assert_eq!(row(&once).matches(['✅', '⚠', '❌', '❓']).count(), 5, "{folder:?}");
        quill::assert_lines_kept(&text.replace("| ❓ | ❓ | ❓ | ❓ | ❓ | ❓ |\n", ""), &once);
    }
}
