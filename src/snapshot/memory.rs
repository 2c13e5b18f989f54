//! What a scan keeps apart from the facts: `crawl.json`, and the pages that bear on a fact.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::abridge::abridge;
use super::{Snapshot, digest, parse_json};
use crate::crawl::{LinkFate, Log, Previous, Reading};
use crate::drift::Outline;
use crate::edition::Edition;
use crate::error::Result;
use crate::model::file_name::is_portable;
use crate::model::json_lines::json_lines;
use crate::page::{Format, Page};
use crate::store::{DRAFT, Edit, Store};

/// `snapshots/NAME/crawl.json`.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memory {
    /// A hash of the facts that these pages gave, which tells whether the snapshot is theirs.
    facts: String,
    /// The same for the words that the snapshot quotes. Format 1 has none.
    quotes: String,
    pages: Vec<StoredPage>,
    pub outlines: Vec<Outline>,
    /// The spec's links that were dead or had moved.
    links: BTreeMap<String, LinkFate>,
    pub log: Log,
    /// The file as it was read.
    #[serde(skip)]
    bytes: Option<Vec<u8>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredPage {
    id: String,
    url: String,
    format: Format,
    digest: String,
}

fn file(name: &str) -> String {
    format!("snapshots/{name}/crawl.json")
}

/// A hash that a checkout's line ends do not change.
fn text_digest(text: &str) -> String {
    digest(text.replace('\r', "").as_bytes())
}

fn facts_digest(edition: &Edition) -> String {
    // As JSON, which leaves out an attribute that a later release adds.
    let facts = edition.facts.iter().map(|fact| (fact.identity(), fact.status, &fact.attributes));
    digest(&serde_json::to_vec(&facts.collect::<Vec<_>>()).expect("plain data"))
}

fn quotes_digest(edition: &Edition) -> String {
    digest(&serde_json::to_vec(&edition.citations().collect::<Vec<_>>()).expect("plain data"))
}

impl StoredPage {
    /// Its file. A page's id comes from a URL, so any but the plainest is known by its hash.
    fn file(&self, name: &str) -> String {
        let flat = self.id.replace('/', "--");
        let stem = if is_portable(&flat)
            && !self.id.contains("--")
            && !self.id.contains("-/")
            && !self.id.contains("/-")
        {
            flat
        } else {
            let letters = flat
                .chars()
                .map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' });
            format!("{}-{}", digest(self.id.as_bytes()), letters.take(60).collect::<String>())
        };
        let extension = match self.format {
            Format::Html => "html",
            Format::Markdown => "md",
            Format::Text => "txt",
            Format::Stored => "json",
        };
        format!("snapshots/{name}/pages/{stem}.{extension}")
    }
}

impl Memory {
    pub fn load(store: &Store, name: &str) -> Result<Self> {
        let Some(bytes) = store.bytes(&file(name))? else { return Ok(Self::default()) };
        let memory: Self = parse_json(&file(name), &bytes)?;
        Ok(Self { bytes: Some(bytes), ..memory })
    }

    /// The stored pages that are as they were fetched.
    pub fn pages(&self, store: &Store, name: &str) -> Result<Vec<Page>> {
        let mut pages = Vec::new();
        for stored in &self.pages {
            let body =
                store.bytes(&stored.file(name))?.and_then(|bytes| String::from_utf8(bytes).ok());
            let intact = body.filter(|body| text_digest(body) == stored.digest);
            pages.extend(intact.map(|body| Page {
                id: stored.id.clone(),
                url: stored.url.clone(),
                format: stored.format,
                body,
            }));
        }
        Ok(pages)
    }

    /// The last scan as a crawl needs it. Where a merge or a kill has left this memory beside another
    /// scan's snapshot, its text is not that snapshot's, and is left out.
    pub fn previous(&mut self, store: &Store, last: &Snapshot, rules: &str) -> Result<Previous> {
        let is_its_own = self.facts == facts_digest(&last.edition)
            && (self.quotes.is_empty() || self.quotes == quotes_digest(&last.edition));
        let mut previous = Previous {
            edition: last.edition.clone(),
            pages: self.pages(store, &last.platform)?,
            outlines: std::mem::take(&mut self.outlines),
            log: std::mem::take(&mut self.log),
            upgraded: last.rules != rules,
        };
        if !is_its_own {
            (previous.pages, previous.outlines, previous.log.glimpses) = <_>::default();
            previous.log.scope.clear();
        }
        Ok(previous)
    }

    /// What the last scan knew of these links.
    pub fn fates(&self, links: &[String]) -> BTreeMap<String, LinkFate> {
        let fate = |link: &String| {
            let page = link.split('#').next().unwrap_or_default();
            let visit = self.log.visits.iter().find(|visit| visit.url == page);
            let seen = visit.map(|visit| if visit.dead { LinkFate::Dead } else { LinkFate::Alive });
            Some((link.clone(), self.links.get(link).cloned().or(seen)?))
        };
        links.iter().filter_map(fate).collect()
    }

    /// The edits that make a reading the memory: its pages first, then the file that lists them.
    pub fn edits(
        self,
        store: &Store,
        snapshot: &Snapshot,
        mut reading: Reading,
        keep_pages: bool,
    ) -> Result<Vec<Edit>> {
        let name = &snapshot.platform;
        abridge(&mut reading.pages, &mut reading.outlines, &reading.edition);
        // The folder is asked, since a killed run can leave pages that no list names. A folder
        // that is a link may hold files that are not ours.
        let folder = format!("snapshots/{name}/pages");
        let is_own = !store.path(&folder).is_symlink();
        let drafted = |file: &str| Some(file.strip_prefix('.')?.strip_suffix(DRAFT)?.to_owned());
        let is_page =
            |file: &String| [".json", ".html", ".md", ".txt"].iter().any(|end| file.ends_with(end));
        let found = store.list(&folder).into_iter().map(|file| drafted(&file).unwrap_or(file));
        let found = found.filter(|file| is_own && is_page(file));
        let listed = self.pages.iter().map(|old| old.file(name));
        let old = found.map(|file| format!("{folder}/{file}")).chain(listed);
        let mut bodies: BTreeMap<_, _> = old.map(|file| (file, None)).collect();
        let mut pages = Vec::new();
        for Page { id, url, format, body } in reading.pages.into_iter().filter(|_| keep_pages) {
            let stored = StoredPage { id, url, format, digest: text_digest(&body) };
            bodies.insert(stored.file(name), Some(body));
            pages.push(stored);
        }
        let edit = |(file, after): (String, _)| {
            Ok(Edit { before: store.bytes(&file)?, file, after, durable: false })
        };
        let mut edits = bodies.into_iter().map(edit).collect::<Result<Vec<_>>>()?;
        let links =
            reading.links.into_iter().filter(|(_, fate)| *fate != LinkFate::Alive).collect();
        let (facts, quotes) = (facts_digest(&snapshot.edition), quotes_digest(&snapshot.edition));
        let Reading { outlines, log, .. } = reading;
        let memory = Self { facts, quotes, pages, outlines, links, log, bytes: None };
        let json = json_lines(&memory, &["id", "page", "anchor", "url"]);
        edits.push(Edit::new(file(name), self.bytes, json));
        Ok(edits.into_iter().map(Edit::unless_only_line_ends).collect())
    }
}
