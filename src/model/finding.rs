//! A finding: one thing to tell the maintainer. Every output format is made from these.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lines;
pub use super::rule::Rule;
use crate::fact::{Evidence, named};

named! {
    /// How much a finding matters.
    Severity {
        /// Makes the command fail.
        Error = "error",
        /// Worth mending; no effect on the exit code.
        Warning = "warning",
        /// For information.
        Note = "note",
    }
}

/// A place in one of the project's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    /// The file, from the project root, with forward slashes.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The first character meant, from 1.
    pub column: usize,
    /// The character after the last one meant, on the same line.
    pub end_column: usize,
    /// The text of that line.
    pub source: String,
}

impl Location {
    /// The place of a byte range in a file's text, cut at the end of its first line.
    pub fn of(file: &str, text: &str, range: Range<usize>) -> Self {
        let (number, line) = lines::at(text, range.start);
        let column = |at: usize| {
            let length = at.max(range.start).saturating_sub(line.start);
            line.text[..line.text.floor_char_boundary(length)].chars().count() + 1
        };
        Self {
            file: file.to_owned(),
            line: number,
            column: column(range.start),
            end_column: column(range.end),
            source: line.text.to_owned(),
        }
    }
}

/// One thing to tell the maintainer. Its strings are plain text, and may hold a vendor's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    /// What it is about, as a stable name such as `contradicted`, `incomplete` or `dead-link`.
    #[schemars(with = "String")]
    pub rule: Rule,
    /// How much it matters.
    pub severity: Severity,
    /// What is the matter, in one line.
    pub message: String,
    /// Where, if it is in a project file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// A few words to show under the place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// What the docs say.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
    /// The way out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
}

impl Finding {
    /// A finding with a message alone.
    pub fn new(severity: Severity, rule: Rule, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { rule, severity, message, location: None, label: None, evidence: vec![], help: None }
    }

    /// The same finding, at a place.
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// The same finding, with its way out.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
