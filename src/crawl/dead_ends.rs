//! Links that lead to nothing that was really read, although no request has failed. It goes by how
//! little a page says of what its URL promises, and knows no error phrases.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use url::Url;

use super::scope::CrawlScope;
use super::{Log, SourceKind, absent, naming};
use crate::drift::Outline;
use crate::model::address;
use crate::page::{Block, Document, Page, Section, Unread, UnreadKind};

/// The most bytes of text in a page or a section that is only a frame for something else.
pub(super) const LITTLE_TEXT: usize = 600;
/// How many redirects in a row are followed; more are a loop.
const LONGEST_CHAIN: usize = 32;

/// What a crawl has learnt of where links lead.
#[derive(Debug, Default)]
pub(super) struct DeadEnds(Mutex<Notes>);

#[derive(Debug, Default)]
struct Notes {
    /// The pages that may not show their content, by id.
    hollow: BTreeMap<String, Hollow>,
    /// Where pages redirect to, by their key.
    forwards: BTreeMap<String, Url>,
    /// The ids of a folder's or a crawl file's linked pages, by [`absent::as_written`].
    targets: BTreeMap<(String, String), String>,
}

#[derive(Debug)]
struct Hollow {
    url: String,
    /// The unread parts that are all the content of their sections.
    unread: Vec<Unread>,
    /// Whether it is a few words on something else, as a challenge or an error page is.
    is_off_subject: bool,
}

/// The scan that a link is judged in.
pub(super) struct LinkContext<'a> {
    pub kind: SourceKind,
    pub log: &'a Log,
    pub outlines: &'a [Outline],
    pub scope: &'a CrawlScope,
}

impl DeadEnds {
    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().expect("no panic holds it")
    }

    /// Notes a page that has been parsed. `is_relevant` says that it bears on a fact.
    pub fn note_page(&self, page: &Page, document: &Document, is_relevant: bool) {
        let sizes = document.sections.iter().map(prose_size);
        let is_short = sizes.sum::<Option<usize>>().is_some_and(|size| size <= LITTLE_TEXT);
        let is_frame = |own: &&Section| prose_size(own).is_some_and(|size| size <= LITTLE_TEXT);
        let unread = document.sections.iter().filter(is_frame).flat_map(|own| &own.unread);
        let unread: Vec<_> =
            unread.filter(|part| is_short || part.kind != UnreadKind::Image).cloned().collect();
        let says_name = || document.sections.iter().flat_map(prose).any(|own| names(own, &page.id));
        let is_off_subject = is_short && !is_relevant && page.id != "index" && !says_name();
        if is_off_subject || !unread.is_empty() {
            let hollow = Hollow { url: page.url.clone(), unread, is_off_subject };
            self.notes().hollow.insert(page.id.clone(), hollow);
        }
    }

    /// Notes where a page redirects to, or that one of its forms has answered after all.
    pub fn note_forward(&self, key: &str, to: Option<&Url>) {
        match to.filter(|to| naming::key(to) != key) {
            Some(to) => self.notes().forwards.insert(key.to_owned(), to.clone()),
            None => self.notes().forwards.remove(key),
        };
    }

    /// Notes which page of a folder or a crawl file a link is meant for.
    pub fn note_target(&self, written: (String, String), id: &str) {
        self.notes().targets.insert(written, id.to_owned());
    }

    /// Where a link on the page with this URL leads and what is wrong there, if anything is.
    pub fn cause(&self, page: &str, target: &str, context: &LinkContext) -> Option<String> {
        let notes = self.notes();
        let own = context.outlines.iter().find(|own| own.url == page);
        if let Some(id) = notes.targets.get(&absent::as_written(page, target)) {
            let is_it = |own: &str| own.strip_suffix(id).is_some_and(|up| up.ends_with('/'));
            let by_tail = || Some(notes.hollow.iter().find(|(own, _)| is_it(own))?.1);
            let hollow = notes.hollow.get(id).or_else(by_tail)?;
            return Some(format!("{}, which {}", hollow.url, hollow.cause(own)?));
        }
        let page = Url::parse(page).ok()?;
        let url = address::bare(naming::follow(&page, target)?);
        let cause = match context.kind {
            SourceKind::Site => notes.on_site(&url, own, context)?,
            SourceKind::CrawlFile if naming::same_site(&page, &url) => {
                let is_wanted = !context.scope.excludes(url.path().trim_start_matches('/'));
                is_wanted.then(|| "is not among the docs in the crawl snapshot".to_owned())?
            }
            _ => return None,
        };
        Some(format!("{url}, which {cause}"))
    }
}

impl Notes {
    fn on_site(&self, url: &Url, from: Option<&Outline>, context: &LinkContext) -> Option<String> {
        let next = |url: &&Url| self.forwards.get(&naming::key(url));
        let chain: Vec<_> = std::iter::successors(Some(url), next).take(LONGEST_CHAIN).collect();
        let end = *chain.last()?;
        let key = naming::key(end);
        let is_it = |own: &str| Url::parse(own).is_ok_and(|own| naming::key(&own) == key);
        let visit = context.log.visits.iter().find(|visit| is_it(&visit.url));
        let hollow = self.hollow.values().find(|hollow| is_it(&hollow.url));
        let cause = match visit {
            Some(visit) if visit.dead => Some("cannot be read".to_owned()),
            None if is_left_out(end, chain.len() > 1, context) => Some(
                "is outside the docs that are read (`include` in platspec.toml adds it)".into(),
            ),
            _ => hollow.and_then(|hollow| hollow.cause(from)),
        };
        if chain.len() == 1 {
            return cause;
        }
        // A page that has moved keeps its name or its subject. A login or a home page has neither.
        let is_home = |hop: &&Url| naming::key(url).starts_with(&format!("{}/", folder_key(hop)));
        let bears_on_facts = visit.is_some_and(|visit| visit.page.is_some());
        let is_same = names(&naming::id_of(end.path()).replace('/', " "), &naming::key(url))
            || bears_on_facts && !chain[1..].iter().any(is_home);
        match cause {
            Some(cause) => Some(format!("redirects to {end}, which {cause}")),
            None => (!is_same).then(|| format!("redirects to another page, {end}")),
        }
    }
}

impl Hollow {
    /// What the linking page has too is the site's template.
    fn cause(&self, from: Option<&Outline>) -> Option<String> {
        let shared = || from.iter().flat_map(|own| &own.sections).flat_map(|own| &own.unread);
        match self.unread.iter().find(|part| !shared().any(|own| own == *part)) {
            Some(part) => Some(format!("has {part} in place of its content")),
            None => {
                self.is_off_subject.then(|| "answers with a few words on something else".into())
            }
        }
    }
}

/// Whether a URL that was not asked for is one that the guessed scope leaves out. Other sites are
/// no part of the docs, unless a page of the docs redirects there.
fn is_left_out(url: &Url, is_redirect: bool, context: &LinkContext) -> bool {
    let Some(root) = &context.log.root else { return false };
    let inside = naming::within(root, url);
    let mut paths = inside.into_iter().chain([url.path().trim_start_matches('/')]);
    (is_redirect || naming::same_site(root, url))
        && inside.is_none_or(|path| !context.scope.admits(path) || naming::is_asset(path))
        && !paths.any(|path| context.scope.excludes(&naming::decoded(path)))
}

fn folder_key(url: &Url) -> String {
    naming::key(url).trim_end_matches("/index").to_owned()
}

/// Whether a word of a text starts as a word in the last part of a path does.
fn names(text: &str, path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
    let starts = || name.clone().filter(|own| !own.is_empty());
    let text = text.to_lowercase();
    let words = text.split([' ', '\n', '-', '_']);
    words
        .map(|word| word.trim_start_matches(|c: char| !c.is_alphanumeric()))
        .any(|word| starts().any(|start| word.starts_with(&start[..start.floor_char_boundary(4)])))
}

/// A section's heading and paragraphs.
fn prose(section: &Section) -> impl Iterator<Item = &str> {
    let paragraphs = section.blocks.iter().filter_map(|block| match block {
        Block::Paragraph(text) => Some(&*text.plain),
        _ => None,
    });
    [&*section.heading.plain].into_iter().chain(paragraphs)
}

/// The bytes in a section's prose, unless it has a table, a list or a sample.
fn prose_size(section: &Section) -> Option<usize> {
    fn size(blocks: &[Block]) -> Option<usize> {
        let one = |block: &Block| match block {
            Block::Paragraph(text) => Some(text.plain.len()),
            Block::Note(group) | Block::Panel(group) => size(&group.blocks),
            Block::List(_) | Block::Table(_) | Block::Code(_) => None,
        };
        blocks.iter().map(one).sum()
    }
    Some(section.heading.plain.len() + size(&section.blocks)?)
}
