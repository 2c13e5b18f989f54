//! Specs and tables from snapshots, through tera. Text in, text out: nothing here writes a file.

mod citation;
mod edits;
pub mod escape;
mod filters;
mod page;
mod parity;
mod placement;
mod renew;
mod rows;
mod tables;
mod tally;
mod templates;
mod tree;
mod view;
mod wording;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::BTreeMap;

use self::templates::{TemplateSet, Templates};
use crate::edition::Edition;
use crate::finding::Finding;
use crate::outcome::{PlatformStatus, StatusReport};
use crate::snapshot::Snapshot;
use crate::spec::{Front, Spec, Unreadable};
use crate::time::Date;

/// A template that cannot be compiled or rendered, or a table that cannot be read.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct RenderError(pub String);

impl From<RenderError> for crate::Error {
    fn from(error: RenderError) -> Self {
        Self::Usage(error.0)
    }
}

/// What a spec is rendered from.
#[derive(Clone, Copy, Debug)]
pub struct SpecInput<'a> {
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
    /// The reference's edition before this run, where this run has changed it.
    pub last_reference: Option<&'a Edition>,
    /// The date to write into `last_doc_scan`; with none, it stays.
    pub stamp: Option<Date>,
    /// The day that the Docs Fresh cell counts to; with none, it stays.
    pub today: Option<Date>,
    /// Whether to overwrite blocks that were edited by hand.
    pub force: bool,
}

/// A file's new text.
#[derive(Clone, Debug)]
pub struct Rendered {
    /// The whole file.
    pub text: String,
    /// The same with the date that the file had.
    pub undated: String,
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
    pub fn new(overrides: &BTreeMap<String, String>) -> Result<Self, RenderError> {
        Ok(Self { templates: Templates::new(overrides)? })
    }

    /// Compiles the templates of specs and tables ahead of their use, which reports any fault.
    pub fn prepare(&self) {
        for output in [TemplateSet::Spec, TemplateSet::Table] {
            _ = self.templates.tera(output);
        }
    }

    /// Brings an existing spec up to date, or with none, renders a whole new one.
    pub fn spec(
        &self,
        file: &str,
        existing: Option<&Spec>,
        input: SpecInput<'_>,
    ) -> Result<Rendered, RenderError> {
        let front = existing.map(|spec| &spec.front);
        let fresh = self.fresh(input, front)?;
        let broken = |error: Unreadable| {
            RenderError(format!(
                "{file} is left alone, since updating it would break it at {error}"
            ))
        };
        let (renewed, findings) = match existing {
            None => (Cow::Borrowed(&fresh), Vec::new()),
            Some(spec) => {
                let former = LazyCell::new(|| self.former(input, &spec.front));
                let (text, findings) =
                    renew::content(file, spec, &fresh, || former.as_ref(), input);
                match text == spec.text {
                    true => (Cow::Borrowed(spec), findings),
                    false => (Cow::Owned(Spec::parse(text).map_err(broken)?), findings),
                }
            }
        };
        let own = front.and_then(|front| front.last_doc_scan);
        let text = renew::dated(&renewed, input.stamp.or(own), input);
        Front::read(&text).map_err(broken)?;
        Ok(Rendered { text, undated: renew::dated(&renewed, own, input), findings })
    }

    /// A spec from the template alone.
    fn fresh(&self, input: SpecInput<'_>, front: Option<&Front>) -> Result<Spec, RenderError> {
        let text = self.templates.render(TemplateSet::Spec, &view::SpecView::of(input, front))?;
        Spec::parse(text).map_err(|error| {
            let template = TemplateSet::Spec.template();
            RenderError(format!("templates/{template} gives a spec that cannot be read: {error}"))
        })
    }

    /// The same for the facts of the last scan.
    fn former(&self, input: SpecInput<'_>, front: &Front) -> Option<Spec> {
        let mut snapshot = input.snapshot.clone();
        snapshot.edition = input.last?.clone();
        let reference = input.reference.map(|(name, now)| (name, input.last_reference.or(now)));
        self.fresh(SpecInput { snapshot: &snapshot, reference, ..input }, Some(front)).ok()
    }

    /// Brings the rows of these platforms in `PLATFORM_STATUS.md` up to date, or renders a new one.
    /// `others` names the project's further platforms, whose rows stay.
    pub fn status_table(
        &self,
        existing: Option<&str>,
        platforms: &[PlatformStatus],
        others: &[String],
    ) -> Result<String, RenderError> {
        match existing.filter(|text| !text.trim_start_matches('\u{feff}').trim().is_empty()) {
            Some(text) => tables::renew(text, platforms, others),
            None => self.templates.render(TemplateSet::Table, &tables::TableView::of(platforms)),
        }
    }

    /// Brings the rows of these platforms in gald3r's capability matrix up to date.
    pub fn matrix(
        &self,
        existing: &str,
        platforms: &[PlatformStatus],
        others: &[String],
    ) -> Result<String, RenderError> {
        tables::renew(existing, platforms, others)
    }

    /// The page for `status --format html`. `editions` is by platform name.
    pub fn status_page(
        &self,
        report: &StatusReport,
        editions: &BTreeMap<String, Edition>,
    ) -> Result<String, RenderError> {
        self.templates.render(TemplateSet::Page, &page::PageView::of(report, editions))
    }
}
