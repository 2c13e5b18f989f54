//! Why a command, or its work on one platform, could not be done.

use std::fmt::Display;

use crate::finding::{Finding, Severity};
use crate::outcome::Exit;

/// Why a command could not be done.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// Wrong usage, or a project file that cannot be read or written. It says what to change.
    #[error("{0}")]
    Usage(String),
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
        Self::Usage(format!("{file}: {fault}"))
    }

    /// A document that cannot be read from one line on.
    pub(crate) fn unreadable(file: &str, fault: Unreadable) -> Self {
        Self::Usage(format!("{file}:{}: {fault}", fault.line))
    }

    /// The exit code that it calls for.
    pub fn exit(&self) -> Exit {
        match self {
            Self::Usage(_) => Exit::Usage,
            Self::Incomplete(_) => Exit::Incomplete,
        }
    }

    /// The same, for a report that goes on with other platforms.
    pub fn into_findings(self) -> Vec<Finding> {
        match self {
            Self::Usage(message) => vec![Finding::new(Severity::Error, UNREADABLE, message)],
            Self::Incomplete(findings) => findings,
        }
    }
}

/// The rule of a finding that stands for [`Error::Usage`].
pub(crate) const UNREADABLE: &str = "unreadable";
