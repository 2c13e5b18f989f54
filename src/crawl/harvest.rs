//! Takes from each page what bears on a fact, and drops the rest at once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use url::Url;

use super::completeness::Fate;
use super::{Failure, Limits, LinkFate, Log, Plan, Previous, SourceKind, incomplete, limits};
use crate::edition::Edition;
use crate::extract::{Extractor, Survey};
use crate::finding::Finding;
use crate::page::{self, Page, Skim};
use crate::snapshot::outline::Outline;

/// A page that bears on a fact, or did so at the last scan.
#[derive(Debug)]
pub(super) struct Examined {
    pub page: Page,
    pub survey: Option<Survey>,
    pub outline: Outline,
    /// Whether it belongs in the reading.
    pub relevant: bool,
}

/// Reads single pages, on any thread.
#[derive(Debug)]
pub(super) struct Examiner {
    extractor: Arc<Extractor>,
    keep_term: Option<String>,
    /// The pages that held evidence. What has become of them matters even if they are silent now.
    watched: BTreeSet<String>,
    max_nesting: usize,
}

impl Examiner {
    pub fn new(
        extractor: &Arc<Extractor>,
        plan: &Plan,
        previous: Option<&Previous>,
        limits: &Limits,
    ) -> Self {
        let evidence = previous.into_iter().flat_map(|previous| previous.edition.evidence());
        Self {
            extractor: Arc::clone(extractor),
            keep_term: plan.keep_term.as_deref().map(str::to_lowercase),
            watched: evidence.map(|evidence| evidence.page.clone()).collect(),
            max_nesting: limits.max_nesting,
        }
    }

    pub fn skim<'a>(&self, page: &'a Page) -> Skim<'a> {
        page::skim(&page.body, page.format, self.extractor.cues())
    }

    /// Whether a page's content would be cued if it held this name.
    pub fn is_cue(&self, name: &str) -> bool {
        self.extractor.cues().is_match(name)
    }

    /// Parses a page only if its skim was `cued`, and keeps it only if it bears on a fact.
    pub fn examine(&self, page: Page, cued: bool) -> Result<Option<Examined>, Failure> {
        let asked_for =
            self.keep_term.as_ref().is_some_and(|term| page.body.to_lowercase().contains(term));
        let watched = self.watched.contains(&page.id);
        if !cued && !asked_for && !watched {
            return Ok(None);
        }
        let document = page::parse(&page.body, page.format, self.max_nesting).map_err(|error| {
            incomplete(&page.url, format!("is {error}"), limits::raise("max_nesting"))
        })?;
        let survey = self.extractor.survey(&page, &document);
        let relevant = survey.is_some() || asked_for;
        Ok((relevant || watched).then(|| {
            let outline = Outline::of(&page, &document);
            Examined { page, survey, outline, relevant }
        }))
    }

    /// Examines a page whose links are of no use.
    pub fn examine_alone(&self, page: Page) -> Result<Option<Examined>, Failure> {
        let cued = self.skim(&page).cued;
        self.examine(page, cued)
    }
}

/// All that a source gave, before it is known to be complete.
#[derive(Debug)]
pub(super) struct Harvest {
    pub kind: SourceKind,
    /// The source, as messages name it.
    pub place: String,
    pub examined: Vec<Examined>,
    pub page_count: usize,
    /// What became of the pages that held evidence, by their last id. One that is not here was
    /// read under the same id, or else is gone.
    pub fates: BTreeMap<String, Fate>,
    /// The likely cause, should the pages turn out to state nothing.
    pub obstacle: Option<Finding>,
    /// What makes the scan incomplete whatever the pages state.
    pub faults: Vec<Finding>,
    pub log: Log,
    pub moved_to: Option<Url>,
    pub links: BTreeMap<String, LinkFate>,
    pub mentions: Vec<Finding>,
}

impl Harvest {
    pub fn new(kind: SourceKind, place: String) -> Self {
        Self {
            kind,
            place,
            examined: Vec::new(),
            page_count: 0,
            fates: BTreeMap::new(),
            obstacle: None,
            faults: Vec::new(),
            log: Log::default(),
            moved_to: None,
            links: BTreeMap::new(),
            mentions: Vec::new(),
        }
    }

    /// The harvest of pages that were examined one by one, or the first page's failure.
    pub fn of(
        kind: SourceKind,
        place: String,
        pages: Vec<Result<Option<Examined>, Failure>>,
    ) -> Result<Self, Failure> {
        let page_count = pages.len();
        let examined = pages.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        Ok(Self { page_count, examined, ..Self::new(kind, place) })
    }
}

pub(super) fn reread(extractor: &Extractor, pages: &[Page], log: &Log, limits: &Limits) -> Edition {
    let survey = |page: &Page| {
        extractor.survey(page, &page::parse(&page.body, page.format, limits.max_nesting).ok()?)
    };
    let surveys: Vec<Survey> = pages.par_iter().filter_map(survey).collect();
    extractor.conclude(&surveys, &log.labels)
}
