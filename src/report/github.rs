//! The `github` format: one workflow command for each finding, which Actions shows on its line.

use super::findings::Entry;
use super::plain;
use crate::finding::Severity;

pub(super) fn annotations(entries: &[Entry<'_>]) -> String {
    entries.iter().map(annotation).collect()
}

fn annotation(entry: &Entry<'_>) -> String {
    let command = match entry.finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let place = match (&entry.finding.location, &entry.file) {
        (Some(place), _) => format!(
            "file={},line={},col={},endColumn={},",
            property(&place.file),
            place.line,
            place.column,
            place.end_column
        ),
        (None, Some(file)) => format!("file={},", property(file)),
        (None, None) => String::new(),
    };
    let title = property(&format!("platspec {}", entry.finding.rule));
    format!("::{command} {place}title={title}::{}\n", data(&entry.lines().join("\n")))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&plain(text)).replace(':', "%3A").replace(',', "%2C")
}
