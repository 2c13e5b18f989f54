//! The last crawl's log, arranged for this one: what to ask conditionally, and in which form.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use crate::crawl::{Previous, Validators, Visit, naming};
use crate::page::Page;

#[derive(Default)]
pub(super) struct LastCrawl<'a> {
    /// By the key of each page.
    visits: FxHashMap<String, &'a Visit>,
    /// The pages that each URL led to.
    children: FxHashMap<&'a str, Vec<&'a str>>,
    /// The pages that are stored whole.
    stored: FxHashMap<&'a str, &'a Page>,
    /// The pages that the snapshot had no room for.
    abridged: FxHashSet<&'a str>,
    /// Whether their text is needed, even if they are unchanged.
    pub wants_text: Cell<bool>,
    /// The root of the last crawl, while an unchanged page can be taken to mean what it did then.
    pub root: Option<&'a Url>,
}

impl<'a> LastCrawl<'a> {
    /// `trusted` says that the scope and the rules are those of the last crawl.
    pub fn new(previous: Option<&'a Previous>, trusted: bool) -> Self {
        let Some(previous) = previous else { return Self::default() };
        let abridged = previous.outlines.iter().filter(|own| own.abridged);
        let abridged: FxHashSet<_> = abridged.map(|own| own.page.as_str()).collect();
        let whole = previous.pages.iter().filter(|page| !abridged.contains(&*page.id));
        let mut memory = Self {
            stored: whole.map(|page| (page.id.as_str(), page)).collect(),
            abridged,
            wants_text: Cell::new(previous.pages.is_empty()),
            root: previous.log.root.as_ref().filter(|_| trusted),
            ..Self::default()
        };
        for visit in &previous.log.visits {
            let found_as = visit.copy_of.as_ref().unwrap_or(&visit.url);
            if let Ok(url) = Url::parse(found_as) {
                memory.visits.insert(naming::key(&url), visit);
            }
            if let Some(via) = &visit.via {
                memory.children.entry(via).or_default().push(found_as);
            }
        }
        memory
    }

    pub fn visit(&self, key: &str) -> Option<&'a Visit> {
        self.visits.get(key).copied()
    }

    /// The keys of the pages that an index or a link led to.
    pub fn reached(&self) -> impl Iterator<Item = &str> {
        self.visits.iter().filter(|(_, visit)| !visit.unlisted).map(|(key, _)| key.as_str())
    }

    /// The URL and validators of a page, if an answer of "unchanged" would be enough to go on.
    pub fn unless_unchanged(&self, key: &str) -> Option<(&'a str, &'a Validators)> {
        let visit = self.visit(key).filter(|visit| visit.validators != Validators::default())?;
        let is_enough = |id: &str| self.stored.contains_key(id) || self.does_without_text(id);
        let enough = self.root.is_some() && visit.page.as_deref().is_none_or(is_enough);
        enough.then_some((&visit.url, &visit.validators))
    }

    /// Whether a page that is not stored whole need only be known to be unchanged, for now.
    pub fn does_without_text(&self, id: &str) -> bool {
        self.root.is_some() && !self.wants_text.get() && self.abridged.contains(id)
    }

    pub fn stored(&self, visit: &Visit) -> Option<&'a Page> {
        self.stored.get(visit.page.as_deref()?).copied()
    }

    /// The links of an unchanged page that were the way to other pages.
    pub fn links(&self, visit: &Visit) -> Vec<String> {
        let children = self.children.get(visit.url.as_str()).into_iter().flatten();
        let mut links: Vec<String> = children.map(|&link| link.to_owned()).collect();
        links.sort_unstable();
        links
    }
}
