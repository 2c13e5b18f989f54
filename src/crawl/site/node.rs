//! One page of a site: the URLs that it has, and what came of asking for them.

use url::Url;

use super::memory::LastCrawl;
use super::visit::{Errand, VisitOutcome};
use crate::crawl::harvest::Examined;
use crate::crawl::naming;
use crate::crawl::net::HttpAnswer;
use crate::fact::Capability;

/// How many URLs of one page are tried.
const MOST_FORMS: usize = 8;

/// How a crawl comes to a URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// An index lists it.
    Listed,
    /// The page with this number links or redirects to it.
    Linked(usize),
    /// The crawl starts there, or the spec or the last scan names it.
    Asked,
}

impl Way {
    pub fn parent(self) -> Option<usize> {
        if let Self::Linked(parent) = self { Some(parent) } else { None }
    }
}

#[derive(Debug)]
pub(super) struct Node {
    pub key: String,
    /// Its URLs, in the order to try them.
    forms: Vec<Url>,
    tried: usize,
    /// Its URL for people, where one is known from the start.
    pub human: Option<Url>,
    /// The first way that led to it.
    pub way: Way,
    pub listed: bool,
    pub linked: bool,
    /// Whether it is outside the guessed scope, and read all the same.
    pub roams: bool,
    /// How many links lead to it from a page that needs none.
    pub depth: usize,
    /// Whether it is queued or under way.
    busy: bool,
    /// The answer for its first form, if that has been asked for already.
    pub answer: Option<Box<HttpAnswer>>,
    /// The most telling outcome of its forms, and which form gave it.
    best: Option<(VisitOutcome, usize)>,
}

impl Node {
    pub fn new(key: String, way: Way, depth: usize) -> Self {
        Self {
            key,
            forms: Vec::with_capacity(1),
            tried: 0,
            human: None,
            way,
            listed: false,
            linked: false,
            roams: false,
            depth,
            busy: false,
            answer: None,
            best: None,
        }
    }

    /// Notes one of its URLs, and the way there.
    pub fn found_at(&mut self, url: Url, way: Way) {
        let (listed, is_markdown) = (way == Way::Listed, naming::is_markdown(&url));
        self.listed |= listed;
        self.linked |= way.parent().is_some();
        if (listed || self.forms.is_empty()) && self.human.is_none() && !is_markdown {
            self.human = Some(url.clone());
        }
        // A listed Markdown copy is smaller than its page, and needs no JavaScript.
        self.add_form(url, listed && is_markdown && self.answer.is_none());
    }

    fn add_form(&mut self, url: Url, next: bool) {
        if self.forms.len() < MOST_FORMS && !self.forms.contains(&url) {
            self.forms.insert(if next { self.tried } else { self.forms.len() }, url);
        }
    }

    /// Whether it is to be queued now: it has given nothing so far, and has a form left to try.
    pub fn wake(&mut self) -> bool {
        let wakes = !self.busy && !self.is_read() && self.tried < self.forms.len();
        self.busy |= wakes;
        wakes
    }

    /// Forgets an answer of "unchanged" that left it without text, so that it is asked for again.
    pub fn want_text(&mut self) {
        if self.examined().is_some_and(|own| own.page.lacks_text()) {
            self.tried = self.best.take().map_or(0, |(_, form)| form);
        }
    }

    /// The request for its next form.
    pub fn errand(&mut self, memory: &LastCrawl, is_promised: bool) -> Errand {
        // Facts are compared in the form that they were read in, whatever the indexes say today.
        if self.tried == 0
            && self.answer.is_none()
            && let Some(visit) = memory.visit(&self.key).filter(|visit| visit.page.is_some())
            && let Ok(last) = Url::parse(&visit.url)
            && naming::is_markdown(&last) != naming::is_markdown(&self.forms[0])
        {
            self.forms.retain(|form| *form != last);
            self.forms.insert(0, last);
        }
        let form = self.forms[self.tried].clone();
        Errand {
            key: self.key.clone(),
            copy_of: self.human.clone().filter(|_| naming::is_markdown(&form)),
            form,
            roams: self.roams,
            is_promised,
            answer: self.answer.take().map(|answer| *answer),
        }
    }

    /// Notes what came of its errand.
    pub fn settle(&mut self, outcome: VisitOutcome) {
        if let VisitOutcome::Shell(Some(copy)) = &outcome {
            self.add_form(Url::clone(copy), false);
        }
        if self.outcome().is_none_or(|best| outcome.weight() > best.weight()) {
            self.best = Some((outcome, self.tried));
        }
        self.tried += 1;
        self.busy = false;
    }

    pub fn outcome(&self) -> Option<&VisitOutcome> {
        self.best.as_ref().map(|(outcome, _)| outcome)
    }

    pub fn into_outcome(self) -> Option<VisitOutcome> {
        self.best.map(|(outcome, _)| outcome)
    }

    pub fn is_read(&self) -> bool {
        matches!(self.outcome(), Some(VisitOutcome::Read(_)))
    }

    /// Its content, if it bears on a fact or did so at the last scan.
    pub fn examined(&self) -> Option<&Examined> {
        if let VisitOutcome::Read(read) = self.outcome()? { read.examined.as_deref() } else { None }
    }

    /// Its content, if it bears on a fact.
    pub fn relevant(&self) -> Option<&Examined> {
        self.examined().filter(|examined| examined.relevant)
    }

    /// Whether it was unchanged, so that its links are known only as far as the log has them.
    pub fn is_blind(&self) -> bool {
        matches!(self.outcome(), Some(VisitOutcome::Read(read)) if read.blind)
    }

    /// The URL that gave its outcome.
    pub fn url(&self) -> &Url {
        match &self.best {
            Some((VisitOutcome::Read(read), _)) => &read.url,
            best => &self.forms[best.as_ref().map_or(0, |(_, form)| *form)],
        }
    }

    /// The last part of its path.
    pub fn name(&self) -> &str {
        self.key.rsplit('/').next().unwrap_or_default()
    }

    /// The capability that it is named for.
    pub fn capability(&self) -> Option<Capability> {
        naming::capability(&self.key)
    }
}
