//! Specs and tables from snapshots, through tera. Text in, text out: nothing here writes a file.

mod citation;
mod edits;
pub mod escape;
mod filters;
mod page;
mod parity;
mod placement;
mod renew;
mod tables;
mod tally;
mod templates;
mod tree;
mod view;
mod wording;

use std::collections::BTreeMap;

use self::templates::{Output, Templates};
use crate::edition::Edition;
use crate::finding::Finding;
use crate::outcome::{PlatformStatus, StatusReport};
use crate::snapshot::Snapshot;
use crate::spec::Spec;
use crate::time::{Date, Freshness};

/// A template that cannot be compiled or rendered, or a table that cannot be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

impl From<Error> for crate::Error {
    fn from(error: Error) -> Self {
        Self::Usage(error.0)
    }
}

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
pub struct Renderer {
    templates: Templates,
}

impl Renderer {
    /// `overrides` maps names under `templates/` to their text. They are compiled at once, so that
    /// a fault shows before any work is done; the embedded ones only when they are needed.
    pub fn new(overrides: &BTreeMap<String, String>) -> Result<Self, Error> {
        Ok(Self { templates: Templates::new(overrides)? })
    }

    /// Compiles the templates of specs and tables ahead of their use, which reports any fault.
    pub fn prepare(&self) {
        for output in [Output::Spec, Output::Table] {
            _ = self.templates.tera(output);
        }
    }

    /// Brings an existing spec up to date, or with none, renders a whole new one.
    pub fn spec(
        &self,
        file: &str,
        existing: Option<&Spec>,
        subject: Subject<'_>,
    ) -> Result<Rendered, Error> {
        let view = view::SpecView::of(subject, existing.map(|spec| &spec.front));
        let text = self.templates.render(Output::Spec, &view)?;
        let fresh = Spec::parse(text).map_err(|error| {
            let template = Output::Spec.template();
            Error(format!("templates/{template} gives a spec that cannot be read: {error}"))
        })?;
        let Some(existing) = existing else {
            return Ok(Rendered { text: fresh.text, findings: Vec::new() });
        };
        let renewed = renew::spec(file, existing, &fresh, subject);
        if renewed.text != existing.text {
            Spec::parse(renewed.text.clone()).map_err(|error| {
                Error(format!("{file} is left alone, since updating it would break it at {error}"))
            })?;
        }
        Ok(renewed)
    }

    /// Brings the rows of these platforms in `PLATFORM_STATUS.md` up to date, or renders a new one.
    pub fn status_table(
        &self,
        existing: Option<&str>,
        platforms: &[PlatformStatus],
    ) -> Result<String, Error> {
        match existing.filter(|text| !text.trim_start_matches('\u{feff}').trim().is_empty()) {
            Some(text) => tables::renew(text, platforms),
            None => self.templates.render(Output::Table, &tables::TableView::of(platforms)),
        }
    }

    /// Brings the rows of these platforms in gald3r's capability matrix up to date.
    pub fn matrix(&self, existing: &str, platforms: &[PlatformStatus]) -> Result<String, Error> {
        tables::renew(existing, platforms)
    }

    /// The page for `status --format html`. `editions` is by platform name.
    pub fn status_page(
        &self,
        report: &StatusReport,
        editions: &BTreeMap<String, Edition>,
    ) -> Result<String, Error> {
        self.templates.render(Output::Page, &page::PageView::of(report, editions))
    }
}
