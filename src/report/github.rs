//! The `github` format: one workflow command for each finding, which Actions shows on its line.

use super::findings::FindingEntry;
use super::plain;
use super::repository::RepositoryTop;
use crate::finding::Severity;

pub(super) fn annotations(entries: &[FindingEntry<'_>], repository: &RepositoryTop) -> String {
    entries.iter().map(|entry| annotation(entry, repository.file_of(entry))).collect()
}

fn annotation(entry: &FindingEntry<'_>, file: Option<String>) -> String {
    let command = match entry.finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let place = match (&entry.finding.location, &file) {
        (Some(place), Some(file)) => format!(
            "file={},line={},col={},endColumn={},",
            property(file),
            place.line,
            place.column,
            place.end_column
        ),
        (None, Some(file)) => format!("file={},", property(file)),
        (_, None) => String::new(),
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
