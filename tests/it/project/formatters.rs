//! What Prettier, mdformat and markdownlint do to a spec is no edit. Their changes are imitated.

use regex::Regex;

use super::heron::*;
use crate::sandbox::Sandbox;

const SAMPLE: &str = "\n## Example\n\nPut this in `.heron/hooks.json`:\n\n```json\n\
    {\"hooks\": {\"TurnEnd\": [\n\t{\"command\": \"lint\", \"wait\": 0.50}]}}\n```\n";

fn rewrite(text: &str, pattern: &str, new: &str) -> String {
    Regex::new(pattern).unwrap().replace_all(text, new).into_owned()
}

fn prettier(text: &str) -> String {
    let text = text.replace("|---", "| ------- ").replace(" |\n", "     |\n");
    let text = text.replace("{\"hooks\": {", "{\n  \"hooks\": {\n    ").replace("0.50}", "0.5, }");
    rewrite(&text, r"(?m)^([A-Z*][^|\n]{20,}? \w+) (\w)", "$1\n$2")
}

fn markdownlint(text: &str) -> String {
    rewrite(&text.replace('\t', " "), r"(?m)^- \*\*([^*]+)\*\*", "* __${1}__")
}

/// Without its plugins, it takes the frontmatter for a rule and a heading.
fn mdformat(text: &str) -> String {
    let Some((front, body)) = text.strip_prefix("---\n").and_then(|t| t.split_once("\n---\n"))
    else {
        return text.to_owned();
    };
    let body = rewrite(body, r"(?m)^\d\. ", "1. ").replace("docs' own", "docs&#39; own");
    format!("{}\n\n## {}\n{body}", "_".repeat(70), front.replace('\n', " "))
}

const FORMATTERS: [fn(&str) -> String; 3] = [prettier, markdownlint, mdformat];

fn with_sample() -> Sandbox {
    let project = Sandbox::heron();
    project.add_to("docs/hooks.md", SAMPLE);
    project.apply_on(FIRST).exits(0);
    assert!(project.read(SPEC).contains("0.50}"));
    project
}

/// A spec whose markers have only the hash of the text, as the first release wrote them.
fn with_short_hashes(text: &str) -> String {
    let short = rewrite(text, r"(begin \S+ \w{12})\w+", "$1");
    assert_ne!(short, text);
    short
}

#[test]
fn a_formatted_spec_is_left_alone_and_still_follows_the_docs() {
    for (format, is_short) in FORMATTERS.into_iter().flat_map(|f| [(f, false), (f, true)]) {
        let project = with_sample();
        let written = project.read(SPEC);
        let written = if is_short { with_short_hashes(&written) } else { written };
        let formatted = format(&written);
        assert_ne!(formatted, written);
        project.write(SPEC, &formatted);
        project.write(TABLE, prettier(&project.read(TABLE)));

        project.line("render --check").exits(0);
        project.apply_on(LATER).exits(0);
        assert_eq!(project.read(SPEC), formatted.replacen(FIRST, LATER, 1));

        project.grow();
        project.apply_on(LATER).exits(0);
        assert!(project.read(SPEC).contains("BeforeTool") && !project.read(SPEC).contains("lint"));
        project.line("render --check").exits(0);
    }
}

#[test]
fn an_edit_by_hand_is_still_caught() {
    let project = with_sample();
    let written = project.read(SPEC);
    for text in [prettier(&written), prettier(&with_short_hashes(&written))] {
        for (old, new) in [
            ("`TurnEnd`", "`TurnEnds`"),
            ("`swift`", "`~/swift`"),
            ("`swift`", "**`swift`**"),
            ("| no |", "| ~~no~~ |"),
            ("\"lint\"", "\"test\""),
            ("0.5,", "5,"),
            ("── .heron/", "── heron/"),
            ("<!-- platspec:end hooks", "<!-- mine -->\n<!-- platspec:end hooks"),
        ] {
            project.write(SPEC, &text);
            project.substitute(SPEC, old, new);
            let report = project.line("render --check --format json").exits(1).json();
            assert_eq!(rules(&report), ["edited-block"], "{new}");
        }
    }
}

#[test]
fn a_change_in_the_docs_that_a_formatter_could_have_made_is_taken() {
    let project = with_sample();
    project.substitute("docs/hooks.md", "\"lint\"", "\"lint;\"");
    project.apply_on(LATER).exits(0);
    assert!(project.read(SPEC).contains("lint;"));
}

#[test]
fn flattened_frontmatter_keeps_its_settings_and_is_a_warning() {
    let rule = "_".repeat(70);
    for front in [
        "## platform: heron docs_url_secondary: \\[\\] crawl_max_age_days: 3 last_doc_scan: never",
        "## platform: heron crawl_max_age_days: 3",
        &format!(
            "platform: heron\ndocs_url_secondary:\n\n- https://heron.example/a\n  crawl_max_age_days: 3\n\n{rule}"
        ),
    ] {
        let project = Sandbox::heron();
        project.write(SPEC, format!("{rule}\n\n{front}\n\n# Heron\n"));
        project.apply_on(FIRST).exits(0).telling("mdformat-frontmatter");
        assert!(project.read(SPEC).starts_with(&rule));
        let rows = project.line("status --format json").json()["platforms"].take();
        assert_eq!(lines(&rows, &["last_doc_scan", "max_age_days"]), [format!("{FIRST} 3")]);
    }
}
