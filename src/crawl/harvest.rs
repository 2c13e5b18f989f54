//! Takes from each page what bears on a fact, and drops the rest at once.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Limits, LinkFate, Log, Reading, SourceKind, incomplete, limits};
use crate::edition::Edition;
use crate::extract::{Extractor, Survey};
use crate::finding::Finding;
use crate::page::{self, Page, Skim};
use crate::snapshot::outline::Outline;

/// A page that is worth keeping.
#[derive(Debug)]
pub(super) struct Kept {
    pub page: Page,
    survey: Option<Survey>,
    outline: Outline,
}

/// Reads single pages, on any thread.
#[derive(Debug)]
pub(super) struct Examiner {
    extractor: Arc<Extractor>,
    keep_term: Option<String>,
    max_nesting: usize,
}

impl Examiner {
    pub fn new(extractor: &Arc<Extractor>, keep_term: Option<&str>, limits: &Limits) -> Self {
        Self {
            extractor: Arc::clone(extractor),
            keep_term: keep_term.map(str::to_lowercase),
            max_nesting: limits.max_nesting,
        }
    }

    pub fn skim<'a>(&self, page: &'a Page) -> Skim<'a> {
        page::skim(&page.body, page.format, self.extractor.cues())
    }

    /// Parses a page only if its skim was `cued`, and keeps it only if it bears on a fact.
    pub fn examine(&self, page: Page, cued: bool) -> Result<Option<Kept>, Finding> {
        let asked_for =
            self.keep_term.as_ref().is_some_and(|term| page.body.to_lowercase().contains(term));
        if !cued && !asked_for {
            return Ok(None);
        }
        let document = page::parse(&page.body, page.format, self.max_nesting).map_err(|error| {
            incomplete(&page.url, format!("is {error}"), limits::raise("max_nesting"))
        })?;
        let survey = self.extractor.survey(&page, &document);
        Ok((survey.is_some() || asked_for).then(|| {
            let outline = Outline::of(&page, &document);
            Kept { page, survey, outline }
        }))
    }

    /// Examines a page whose links are of no use.
    pub fn examine_alone(&self, page: Page) -> Result<Option<Kept>, Finding> {
        let cued = self.skim(&page).cued;
        self.examine(page, cued)
    }
}

/// All that a source gave, before it is known to be complete.
#[derive(Debug)]
pub(super) struct Harvest {
    pub kind: SourceKind,
    pub kept: Vec<Kept>,
    pub page_count: usize,
    pub log: Log,
    pub moved_to: Option<url::Url>,
    pub links: BTreeMap<String, LinkFate>,
    pub mentions: Vec<Finding>,
}

impl Harvest {
    /// The harvest of pages that were examined one by one.
    pub fn of(kind: SourceKind, pages: Vec<Option<Kept>>) -> Self {
        Self {
            kind,
            page_count: pages.len(),
            kept: pages.into_iter().flatten().collect(),
            log: Log::default(),
            moved_to: None,
            links: BTreeMap::new(),
            mentions: Vec::new(),
        }
    }

    pub fn conclude(mut self, extractor: &Extractor) -> Reading {
        self.kept.sort_by(|a, b| a.page.id.cmp(&b.page.id));
        let (mut pages, mut surveys, mut outlines) = (Vec::new(), Vec::new(), Vec::new());
        for kept in self.kept {
            pages.push(kept.page);
            surveys.extend(kept.survey);
            outlines.push(kept.outline);
        }
        Reading {
            edition: extractor.conclude(&surveys, &self.log.labels),
            pages,
            outlines,
            log: self.log,
            kind: self.kind,
            page_count: self.page_count,
            moved_to: self.moved_to,
            links: self.links,
            mentions: self.mentions,
        }
    }
}

pub(super) fn reread(extractor: &Extractor, pages: &[Page], log: &Log, limits: &Limits) -> Edition {
    let survey = |page: &Page| {
        extractor.survey(page, &page::parse(&page.body, page.format, limits.max_nesting).ok()?)
    };
    let surveys: Vec<Survey> = pages.par_iter().filter_map(survey).collect();
    extractor.conclude(&surveys, &log.labels)
}
