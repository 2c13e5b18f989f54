//! Specs and tables from snapshots, through tera. Text in, text out: nothing here writes a file.

pub mod escape;

use std::collections::BTreeMap;

use crate::edition::Edition;
use crate::finding::Finding;
use crate::outcome::PlatformStatus;
use crate::snapshot::Snapshot;
use crate::spec::Spec;
use crate::time::{Date, Freshness};

/// A template that cannot be compiled or rendered, or a table that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

/// What a spec is rendered from.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The platform's name for people.
    pub display_name: &'a str,
    /// Its `docs_url`.
    pub docs_url: Option<&'a str>,
    /// Its secondary URLs.
    pub secondary: &'a [String],
    /// Its age limit.
    pub max_age_days: u32,
    /// A profile's names for the surfaces `CLI` and `IDE`.
    pub surface_names: &'a BTreeMap<String, String>,
    /// The snapshot, with corrections applied, and without quotes where `vendor_text` is off.
    pub snapshot: &'a Snapshot,
    /// The edition that the summary row last followed.
    pub last: Option<&'a Edition>,
    /// The `reference` platform's name, and its edition where the project has one.
    pub reference: Option<(&'a str, Option<&'a Edition>)>,
    /// The date to write into `last_doc_scan`; with none, it stays.
    pub stamp: Option<Date>,
    /// What the Docs Fresh cell is to show; with none, it stays.
    pub freshness: Option<Freshness>,
    /// Whether to overwrite blocks that were edited by hand.
    pub force: bool,
}

/// A file's new text.
#[derive(Clone, Debug)]
pub struct Rendered {
    /// The whole file.
    pub text: String,
    /// Blocks that were edited by hand and kept, located in the given file.
    pub findings: Vec<Finding>,
}

/// The embedded templates, with a project's own in place of those of the same name.
#[derive(Debug)]
pub struct Renderer {}

impl Renderer {
    /// Compiles the templates. `overrides` maps names under `templates/` to their text.
    pub fn new(_overrides: &BTreeMap<String, String>) -> Result<Self, Error> {
        Ok(Self {})
    }

    /// Brings an existing spec up to date, or with none, renders a whole new one.
    pub fn spec(
        &self,
        file: &str,
        existing: Option<&Spec>,
        subject: Subject<'_>,
    ) -> Result<Rendered, Error> {
        todo!("{file} {existing:?} {subject:?}")
    }

    /// Brings the rows of these platforms in `PLATFORM_STATUS.md` up to date, or renders a new one.
    pub fn status_table(
        &self,
        existing: Option<&str>,
        platforms: &[PlatformStatus],
    ) -> Result<String, Error> {
        todo!("{existing:?} {platforms:?}")
    }

    /// Brings the rows of these platforms in gald3r's capability matrix up to date.
    pub fn matrix(&self, existing: &str, platforms: &[PlatformStatus]) -> Result<String, Error> {
        todo!("{existing:?} {platforms:?}")
    }

    /// The page for `status --format html`. `editions` is by platform name.
    pub fn status_page(
        &self,
        report: &crate::outcome::StatusReport,
        editions: &BTreeMap<String, Edition>,
    ) -> Result<String, Error> {
        todo!("{report:?} {editions:?}")
    }
}
