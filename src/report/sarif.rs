//! The SARIF 2.1.0 format, for code scanning.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::findings::FindingEntry;
use super::repository::RepositoryTop;
use crate::finding::{Location, Rule};

/// What a file's name cannot keep in a URI reference.
const RESERVED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub(super) fn log(entries: &[FindingEntry<'_>], repository: &RepositoryTop) -> Value {
    let rules: BTreeSet<Rule> = entries.iter().map(|entry| entry.finding.rule).collect();
    let rule = |rule: &Rule| {
        json!({
            "id": rule,
            "shortDescription": {"text": rule.as_str().replace('-', " ")},
            "fullDescription": {"text": rule.describe()},
            "help": {"text": format!("{} Each result says where, and why.", rule.describe())},
        })
    };
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "platspec",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": rules.iter().map(rule).collect::<Value>(),
            }},
            "columnKind": "unicodeCodePoints",
            "results": entries.iter().map(|entry| result(entry, repository)).collect::<Value>(),
        }],
    })
}

fn result(entry: &FindingEntry<'_>, repository: &RepositoryTop) -> Value {
    let place = entry.finding.location.as_ref();
    // Code scanning refuses a result with no place.
    let file = repository.file_of(entry).unwrap_or_else(|| repository.path("platspec.toml"));
    json!({
        "ruleId": entry.finding.rule,
        "level": entry.finding.severity,
        "message": {"text": message(&entry.lines().join("\n"))},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": utf8_percent_encode(&file, RESERVED).to_string()},
            "region": place.map_or(json!({"startLine": 1}), region),
        }}],
    })
}

fn region(place: &Location) -> Value {
    json!({"startLine": place.line, "startColumn": place.column, "endColumn": place.end_column})
}

/// In a message, brackets make links and braces make placeholders.
fn message(text: &str) -> String {
    text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")
}
