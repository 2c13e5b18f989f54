//! Markdown stays within GitHub's limit for a body.

use platspec::internals::report::{OutputFormat, Report};
use serde_json::json;

use super::samples::{self, added_event, contradicted, platform};
use super::written;

#[test]
fn a_long_report_loses_changes_before_headings_or_false_lines() {
    let changes: Vec<_> =
        (0..2000).map(|n| added_event(&format!("Event{n}"), "é ✅ words")).collect();
    let claim = contradicted("Only Boot.", "Boot is not the only hook event", "");
    let diff = json!([{"file": "a.md", "diff": "+line\n".repeat(20_000)}]);
    let scan = samples::scan([
        platform("ink", "drift", json!({"changes": changes, "files": diff})),
        platform("quill", "contradicted", json!({"claims": [claim]})),
    ]);
    let markdown = written(Report::Scan(&scan), OutputFormat::Markdown);
    assert!((60_000..=65_536).contains(&markdown.len()), "{}", markdown.len());
    for kept in ["`Event0`", "## quill", "Boot is not the only", "Next: mend", "left out for size"]
    {
        assert!(markdown.contains(kept), "{kept}");
    }
    assert_eq!(markdown.matches("```").count(), 2, "no code block is left open");
}
