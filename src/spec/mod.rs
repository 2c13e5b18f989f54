//! A spec as a file: its frontmatter, its generated blocks and its summary row.

use std::ops::Range;

use crate::time::Date;

/// Why a spec cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Unreadable {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong, and what to try.
    pub message: String,
}

/// The keys of a spec's frontmatter that platspec reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Front {
    /// `platform`.
    pub platform: Option<String>,
    /// `docs_url`.
    pub docs_url: Option<String>,
    /// `docs_url_secondary`.
    pub docs_url_secondary: Vec<String>,
    /// `crawl_max_age_days`.
    pub crawl_max_age_days: Option<u32>,
    /// `last_doc_scan`; absent for `never`.
    pub last_doc_scan: Option<Date>,
    /// `reference`, as a platform's name.
    pub reference: Option<String>,
    /// `status`.
    pub status: Option<String>,
}

/// A readable spec.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The whole file, with its BOM and line ends.
    pub text: String,
    /// Its frontmatter.
    pub front: Front,
}

impl Spec {
    /// Reads a spec, refusing broken frontmatter, broken markers and merge conflicts.
    pub fn parse(text: String) -> Result<Self, Unreadable> {
        todo!("{text}")
    }

    /// The cells of the Capability Summary row, with their bytes; empty if there is no such row.
    pub fn summary(&self) -> Vec<(crate::fact::Capability, crate::rating::Level, Range<usize>)> {
        todo!()
    }
}

/// The bytes of each generated block in any document, markers included.
pub fn generated(_text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
    Ok(Vec::new())
}
