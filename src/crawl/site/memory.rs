//! The last crawl's log, arranged for this one: what to ask conditionally, and in which form.

use rustc_hash::FxHashMap;
use url::Url;

use crate::crawl::{Previous, Validators, Visit, naming};
use crate::page::Page;

#[derive(Default)]
pub(super) struct LastCrawl<'a> {
    /// By the key of each page.
    visits: FxHashMap<String, &'a Visit>,
    /// The pages that each URL led to.
    children: FxHashMap<&'a str, Vec<&'a str>>,
    stored: FxHashMap<&'a str, &'a Page>,
    /// The root of the last crawl, while an unchanged page can be taken to mean what it did then.
    pub root: Option<&'a Url>,
}

impl<'a> LastCrawl<'a> {
    /// `trusted` says that the scope and the rules are those of the last crawl.
    pub fn new(previous: Option<&'a Previous>, trusted: bool) -> Self {
        let Some(previous) = previous else { return Self::default() };
        let mut memory = Self {
            stored: previous.pages.iter().map(|page| (page.id.as_str(), page)).collect(),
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
        let enough = self.root.is_some() && (visit.page.is_none() || self.stored(visit).is_some());
        enough.then_some((&visit.url, &visit.validators))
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
