//! What each format looks like.

use platspec::internals::report::{OutputFormat, Report};
use serde_json::json;

use super::samples::{self, added_event, platform};
use super::written;

#[test]
fn an_eventful_scan_in_each_format() {
    let scan = samples::eventful();
    insta::assert_snapshot!("scan_text", written(Report::Scan(&scan), OutputFormat::Text));
    insta::assert_snapshot!("scan_markdown", written(Report::Scan(&scan), OutputFormat::Markdown));
    insta::assert_snapshot!("scan_github", written(Report::Scan(&scan), OutputFormat::Github));
}

#[test]
fn a_first_scan_names_its_facts_in_groups() {
    let changes = ["BeforeTool", "Boot"].map(|name| added_event(name, "A long quote."));
    let scan =
        samples::scan([platform("quill", "drift", json!({"since": null, "changes": changes}))]);
    let text = written(Report::Scan(&scan), OutputFormat::Text);
    assert!(text.starts_with("quill: first scan, 2 facts\n"), "{text}");
    assert!(text.contains("  2 hook events: BeforeTool, Boot\n"), "{text}");
    assert!(!text.contains("A long quote."), "{text}");
    let markdown = written(Report::Scan(&scan), OutputFormat::Markdown);
    assert!(markdown.split_once("<details>").unwrap().1.contains("A long quote."), "{markdown}");
}

#[test]
fn changed_sections_of_one_page_after_the_third_share_one_line() {
    let section = |name| json!({"change": "added", "url": format!("https://quill.example/{name}"), "new_terms": [name]});
    let sections = ["a#1", "a#2", "a#3", "a#4", "b#1", "b#2"].map(section);
    let scan = samples::scan([platform("quill", "clean", json!({"sections": sections}))]);
    let text = written(Report::Scan(&scan), OutputFormat::Text);
    assert!(
        text.contains("example/a (1 more section; see --verbose) has new terms: a#4\n"),
        "{text}"
    );
    assert!(text.contains("example/b#2 has new terms: b#2\n"), "{text}");
}

#[test]
fn many_changes_get_a_summary_on_top() {
    let changes: Vec<_> =
        (0..11).map(|number| added_event(&format!("E{number}"), "Fires.")).collect();
    let scan = samples::scan([platform("quill", "drift", json!({"changes": changes}))]);
    let text = written(Report::Scan(&scan), OutputFormat::Text);
    assert!(text.contains("In short:\n  + 11 hook events: E0, E1, E2,"), "{text}");
    assert!(text.find("In short") < text.find("Fires."));
}

#[test]
fn another_platforms_spec_is_no_table() {
    let mut scan = samples::scan([platform("quill", "clean", json!({"applied": true}))]);
    let files = json!([{"file": "specs/nib/PLATFORM_SPEC.md"}, {"file": "PLATFORM_STATUS.md"}]);
    scan.files = serde_json::from_value(files).unwrap();
    let text = written(Report::Scan(&scan), OutputFormat::Text);
    assert!(
        text.contains(
            "parity:\n  specs/nib/PLATFORM_SPEC.md\n\nTables written:\n  PLATFORM_STATUS.md"
        ),
        "{text}"
    );
}

#[test]
fn the_last_line_says_what_to_do_next() {
    let drift = |applied| json!({"applied": applied, "changes": [added_event("Boot", "")]});
    let false_line = json!({"claims": [samples::contradicted("Only Boot.", "false", "")]});
    for (scan, step) in [
        (platform("quill", "drift", drift(false)), "run the same command with --apply"),
        (platform("quill", "drift", drift(true)), "read the changed files and commit"),
        (platform("quill", "contradicted", false_line), "mend the 1 contradicted line"),
        (platform("quill", "incomplete", json!({})), "1 platform not judged"),
        (platform("quill", "skipped", json!({})), "Nothing is due"),
    ] {
        let text = written(Report::Scan(&samples::scan([scan])), OutputFormat::Text);
        assert!(text.lines().last().unwrap().contains(step), "{text}");
    }
}

#[test]
fn the_carets_stand_under_the_claim_after_accents_and_tabs() {
    let claim = samples::contradicted("Déjà\tà only hook Boot.", "false", "");
    let scan = samples::scan([platform("quill", "contradicted", json!({"claims": [claim]}))]);
    let text = written(Report::Scan(&scan), OutputFormat::Text);
    assert!(
        text.contains("135 | Déjà à only hook Boot.\n    |        ^^^^^^^^^^^^^^ the"),
        "{text}"
    );
}
