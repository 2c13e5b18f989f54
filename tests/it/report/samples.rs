//! Reports to write, built as JSON so that each names only what it is about.

use platspec::outcome::ScanReport;
use serde_json::{Value, json};

pub fn evidence(quote: &str) -> Value {
    json!([{"url": "https://quill.example/docs/hooks#events", "page": "hooks", "quote": quote}])
}

pub fn added_event(name: &str, quote: &str) -> Value {
    json!({"change": "added", "capability": "hooks", "kind": "hook_event", "name": name,
           "evidence": evidence(quote)})
}

pub fn contradicted(source: &str, message: &str, quote: &str) -> Value {
    json!({"file": "specs/quill/PLATFORM_SPEC.md", "line": 135, "column": 8, "end_column": 22,
           "source": source, "verdict": "contradicted", "message": message,
           "label": "the docs list 3 events", "evidence": evidence(quote)})
}

/// A platform's scan, with these fields in place of an uneventful one's.
pub fn platform(name: &str, outcome: &str, fields: Value) -> Value {
    let mut scan = json!({
        "platform": name, "outcome": outcome, "pages": 12, "since": "2026-06-15",
        "source": {"kind": "site", "url": format!("https://{name}.example/docs")},
        "applied": false, "stamped": false, "changes": [], "rule_changes": [], "sections": [],
        "claims": [], "missing": [], "findings": [], "files": [],
    });
    scan.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    scan
}

pub fn scan(platforms: impl IntoIterator<Item = Value>) -> ScanReport {
    let platforms: Value = platforms.into_iter().collect();
    let report = json!({"date": "2026-06-29", "platforms": platforms, "files": [], "findings": []});
    serde_json::from_value(report).unwrap()
}

/// One platform with every kind of finding, one incomplete, one clean and one skipped.
pub fn eventful() -> ScanReport {
    let drift = json!({
        "changes": [
            added_event("BeforeTool", "BeforeTool runs ahead of each tool call."),
            {"change": "removed", "capability": "agents", "kind": "field", "name": "colour",
             "evidence": evidence("colour tints the agent's name.")},
            {"change": "changed", "capability": "hooks", "kind": "rating", "name": "hooks",
             "differences": [{"attribute": "level", "before": "partial", "after": "native"}],
             "evidence": evidence("")},
        ],
        "rule_changes": [added_event("Idle", "Idle runs after a quiet minute.")],
        "sections": [{"change": "changed", "url": "https://quill.example/docs/hooks#input",
                      "new_terms": ["cwd", "tool_name"], "quoted": true,
                      "before": "It waits 60 seconds.", "after": "It waits 60 milliseconds."}],
        "claims": [contradicted("We can only hook Boot.", "Boot is not the only hook event", "Three events exist.")],
        "findings": [{"rule": "source-changed", "severity": "warning",
                      "message": "the last scan read a folder, and this one a site"}],
        "files": [
            {"file": "snapshots/quill/pages"},
            {"file": "specs/quill/PLATFORM_SPEC.md",
             "diff": "--- a/specs/quill/PLATFORM_SPEC.md\n+++ b/specs/quill/PLATFORM_SPEC.md\n@@ -7 +7,2 @@\n | `Boot` |\n+| `BeforeTool` |\n"},
        ],
    });
    let incomplete = json!({"pages": 0, "findings": [{"rule": "incomplete", "severity": "error",
        "message": "https://nib.example/docs/hooks answers 503", "help": "scan again later, or add it to `exclude`"}]});
    let skipped = json!({"pages": 0, "findings": [{"rule": "skipped", "severity": "note", "message": "not due"}]});
    scan([
        platform("ink", "clean", json!({})),
        platform("nib", "incomplete", incomplete),
        platform("quill", "drift", drift),
        platform("reed", "skipped", skipped),
    ])
}

/// A scan with the same words in every place that can hold a vendor's.
pub fn saying(words: &str) -> ScanReport {
    let mut change = added_event(words, words);
    change["evidence"][0]["url"] = words.into();
    change["differences"] = json!([{"attribute": "default", "before": words, "after": words}]);
    let diff: String = words.lines().map(|line| format!(" {line}\n")).collect();
    let fields = json!({
        "changes": [change],
        "sections": [{"change": "added", "url": words, "new_terms": [words], "before": words, "after": words}],
        "claims": [contradicted(words, words, words)],
        "findings": [{"rule": "dead-link", "severity": "warning", "message": words, "label": words, "help": words}],
        "files": [{"file": words, "diff": diff}],
    });
    scan([platform("quill", "drift", fields)])
}
