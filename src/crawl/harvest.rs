//! Takes from each page what bears on a fact, and drops the rest at once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use aho_corasick::AhoCorasick;

use super::absent::Absent;
use super::completeness::Fate;
use super::dead_ends::{DeadEnds, LITTLE_TEXT};
use super::{Failure, Limits, LinkFate, Log, Plan, Previous, SourceKind};
use super::{incomplete, limits, writerside};
use crate::drift::{Glimpse, Outline, has_new_mention};
use crate::extract::{Extractor, Survey};
use crate::fact::Fact;
use crate::finding::Finding;
use crate::model::digest::digest;
use crate::page::{self, Document, Format, MAX_NESTING, Page, Skim};

/// A page that bears on a fact, did so at the last scan, or has newly come to name one.
#[derive(Debug)]
pub(super) struct Examined {
    /// Its text, as it would be stored.
    pub page: Page,
    pub survey: Option<Survey>,
    pub outline: Outline,
    /// Whether it belongs in the reading even if nothing cites it.
    pub relevant: bool,
    /// Whether it has labels whose names are in a file of the site.
    pub has_label_ids: bool,
    /// Whether it is as at the last scan, and so has not been parsed yet. It is then as it was sent
    /// or stored, or has no text.
    pub is_deferred: bool,
    /// The skim of such a page, if that holds its parse.
    pub gist: Option<Gist>,
}

/// What a skim tells of a page's content.
#[derive(Debug)]
pub(super) struct Gist {
    cued: bool,
    digest: u64,
    size: usize,
    document: Option<Document>,
}

impl Gist {
    /// Takes the parse with it, where the skim has one.
    pub fn take(skim: &mut Skim<'_>) -> Self {
        Self {
            cued: skim.cued,
            digest: skim.digest,
            size: skim.size,
            document: skim.document.take(),
        }
    }
}

/// Reads single pages, on any thread.
#[derive(Debug)]
pub(super) struct Examiner {
    extractor: Arc<Extractor>,
    keep_term: Option<String>,
    /// The pages that held evidence. What has become of them matters even if they are silent now.
    watched: BTreeSet<String>,
    /// The last scan's facts in force, and a quick search for their names.
    facts: Vec<Fact>,
    names: Option<AhoCorasick>,
    last_glimpses: BTreeMap<String, Glimpse>,
    last_outlines: BTreeMap<String, Outline>,
    /// Whether unchanged pages would give the last scan's edition again.
    pub defers: bool,
    glimpses: Mutex<BTreeMap<String, Glimpse>>,
    max_nesting: usize,
    pub dead_ends: DeadEnds,
}

impl Examiner {
    pub fn new(
        extractor: &Arc<Extractor>,
        plan: &Plan,
        previous: Option<&Previous>,
        limits: &Limits,
    ) -> Self {
        let nothing = Previous::default();
        let last = previous.unwrap_or(&nothing);
        let facts: Vec<_> =
            last.edition.facts.iter().filter(|fact| fact.status.in_force()).cloned().collect();
        let names = facts.iter().filter_map(|fact| fact.name.rsplit('/').next());
        Self {
            extractor: Arc::clone(extractor),
            keep_term: plan.keep_term.as_deref().map(str::to_lowercase),
            watched: last.edition.evidence().map(|evidence| evidence.page.clone()).collect(),
            names: previous.and_then(|_| AhoCorasick::new(names).ok()),
            facts,
            last_glimpses: (last.log.glimpses.iter().map(|own| (own.page.clone(), own.clone())))
                .collect(),
            last_outlines: last
                .outlines
                .iter()
                .map(|own| (own.page.clone(), own.clone()))
                .collect(),
            defers: !last.upgraded && plan.keep_term.is_none() && !plan.allow_shrink,
            glimpses: Mutex::default(),
            max_nesting: limits.max_nesting,
            dead_ends: DeadEnds::default(),
        }
    }

    pub fn skim<'a>(&self, page: &'a Page) -> Skim<'a> {
        page::skim(&page.body, page.format, self.extractor.cues())
    }

    /// Whether a page's content would be cued if it held this name.
    pub fn is_cue(&self, name: &str) -> bool {
        self.extractor.cues().is_match(name)
    }

    /// Keeps a page only if it bears on a fact. One that did and is unchanged waits, since it needs
    /// no parse unless some other page has changed.
    pub fn examine(&self, page: Page, gist: Option<Gist>) -> Result<Option<Examined>, Failure> {
        let is_same = |last: &&Outline| {
            page.format == Format::Stored || last.source == digest(page.body.as_bytes())
        };
        let Some(last) = self.last_outlines.get(&page.id).filter(|_| self.defers).filter(is_same)
        else {
            return self.parse(page, gist);
        };
        let (outline, has_label_ids) = (last.clone(), page.body.contains(writerside::LABEL));
        Ok(Some(Examined {
            page,
            survey: None,
            outline,
            relevant: true,
            has_label_ids,
            is_deferred: true,
            gist: gist.filter(|gist| gist.document.is_some()),
        }))
    }

    /// Examines a page at once. HTML is parsed only if its skim gives cause.
    pub fn parse(&self, page: Page, gist: Option<Gist>) -> Result<Option<Examined>, Failure> {
        let asked_for =
            self.keep_term.as_ref().is_some_and(|term| page.body.to_lowercase().contains(term));
        let watched = self.watched.contains(&page.id);
        let last = self.last_glimpses.get(&page.id);
        let may_name_a_fact =
            || self.names.as_ref().is_some_and(|names| names.is_match(&page.body));
        let silent = gist.as_ref().filter(|gist| page.format == Format::Html && !gist.cued);
        let skimmed = silent.map(|gist| Glimpse::skimmed(&page.id, gist.digest));
        if let Some(skimmed) = &skimmed
            && !asked_for
            && !watched
            && (last == Some(skimmed) || !may_name_a_fact())
        {
            // A link may have taken the place of facts, and lead here.
            if silent.is_some_and(|gist| gist.size <= LITTLE_TEXT)
                && !self.facts.is_empty()
                && let Ok(document) = page::parse(&page.body, page.format, self.max_nesting)
            {
                self.dead_ends.note_page(&page, &document, false);
            }
            self.note(skimmed.clone());
            return Ok(None);
        }
        let parsed =
            gist.and_then(|gist| gist.document).filter(|_| self.max_nesting >= MAX_NESTING);
        let parse = || page::parse(&page.body, page.format, self.max_nesting);
        let document = parsed.map_or_else(parse, Ok).map_err(|error| {
            incomplete(&page.url, format!("is {error}"), limits::raise("max_nesting"))
        })?;
        let survey = self.extractor.survey(&page, &document);
        let relevant = survey.is_some() || asked_for;
        self.dead_ends.note_page(&page, &document, relevant);
        if !relevant {
            let glimpse = skimmed.unwrap_or_else(|| Glimpse::of(&page.id, &document));
            let has_changed = last != Some(&glimpse);
            self.note(glimpse);
            let names_a_fact =
                || may_name_a_fact() && has_new_mention(&document, last, &self.facts);
            if !(watched || has_changed && names_a_fact()) {
                return Ok(None);
            }
        }
        let mut outline = Outline::of(&page, &document);
        let is_stored = page.format == Format::Stored;
        match self.last_outlines.get(&page.id).map(|last| &last.source) {
            Some(source) if source.is_empty() => outline.hash_words(&document),
            Some(source) if is_stored => outline.source.clone_from(source),
            _ => {}
        }
        let has_label_ids = page.body.contains(writerside::LABEL);
        let body = if is_stored { page.body } else { document.into_stored() };
        let page = Page { format: Format::Stored, body, ..page };
        Ok(Some(Examined {
            page,
            survey,
            outline,
            relevant,
            has_label_ids,
            is_deferred: false,
            gist: None,
        }))
    }

    /// Takes note that a page that bears on no fact is as it was.
    pub fn pass_unchanged(&self, id: &str) {
        if let Some(last) = self.last_glimpses.get(id) {
            self.note(last.clone());
        }
    }

    fn note(&self, glimpse: Glimpse) {
        self.glimpses.lock().expect("no panic holds it").insert(glimpse.page.clone(), glimpse);
    }

    /// What is to be remembered of the pages that bear on no fact, sorted by id.
    pub fn take_glimpses(&self) -> Vec<Glimpse> {
        std::mem::take(&mut *self.glimpses.lock().expect("no panic holds it"))
            .into_values()
            .collect()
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
    /// The pages that were not read, by id.
    pub absent: BTreeMap<String, Absent>,
    /// The new links to such pages, by their page's URL and their target, with the cause.
    pub broken_links: BTreeMap<(String, String), String>,
    /// The likely cause, should the pages turn out to state nothing.
    pub obstacle: Option<Finding>,
    /// What makes the scan incomplete whatever the pages state.
    pub faults: Vec<Finding>,
    pub log: Log,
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
            absent: BTreeMap::new(),
            broken_links: BTreeMap::new(),
            obstacle: None,
            faults: Vec::new(),
            log: Log::default(),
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
