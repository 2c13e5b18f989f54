//! Why a command, or its work on one platform, could not be done.

use std::fmt::Display;

use crate::finding::{Finding, Rule, Severity};
use crate::outcome::Exit;

/// Why a command could not be done.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Wrong usage. It says what to change.
    #[error("{0}")]
    Usage(String),
    /// A file or a folder cannot be read or written, or holds something wrong.
    #[error("{file}{}: {fault}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    File {
        /// Its name.
        file: String,
        /// The line of the fault, from 1.
        line: Option<usize>,
        /// What is wrong, and what to try.
        fault: String,
    },
    /// The docs could not be read well enough to judge: each URL, cause and way out.
    #[error("the scan is incomplete: {}", .0.iter().map(|f| &*f.message).collect::<Vec<_>>().join("; "))]
    Incomplete(Vec<Finding>),
}

/// Why a document cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Unreadable {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong, and what to try.
    pub message: String,
}

/// A result with platspec's error.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// A fault in one of the project's files.
    pub(crate) fn in_file(file: &str, fault: impl Display) -> Self {
        Self::File { file: file.to_owned(), line: None, fault: fault.to_string() }
    }

    /// A fault on one line of a file.
    pub(crate) fn on_line(file: &str, line: usize, fault: impl Display) -> Self {
        Self::File { file: file.to_owned(), line: Some(line), fault: fault.to_string() }
    }

    /// A document that cannot be read from one line on.
    pub(crate) fn unreadable(file: &str, fault: Unreadable) -> Self {
        Self::on_line(file, fault.line, fault)
    }

    /// The exit code that it calls for.
    pub fn exit(&self) -> Exit {
        match self {
            Self::Usage(_) | Self::File { .. } => Exit::Usage,
            Self::Incomplete(_) => Exit::Incomplete,
        }
    }

    /// The same, for a report that goes on with other platforms.
    pub fn into_findings(self) -> Vec<Finding> {
        match self {
            Self::Incomplete(findings) => findings,
            other => vec![Finding::new(Severity::Error, Rule::Unreadable, other.to_string())],
        }
    }
}
