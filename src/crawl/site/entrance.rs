//! The first requests of a crawl: where the given URL leads, which root it stands for, and what
//! the indexes there list.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::try_join;
use reqwest::StatusCode;
use url::Url;

use super::index::Listing;
use super::memory::LastCrawl;
use super::{Crawl, visit};
use crate::crawl::github::{Repository, Tree};
use crate::crawl::links::Seen;
use crate::crawl::naming::{self, within};
use crate::crawl::net::{Ask, Cause, Fault, HttpAnswer, Reply, Wanted};
use crate::crawl::root::{self, RootSigns};
use crate::crawl::{Failure, incomplete, other_formats, scope};
use crate::finding::Finding;
use crate::model::address;
use crate::page::{Format, Page};
use crate::threads::offload;

pub(super) struct Entrance {
    pub root: Url,
    pub listing: Listing,
    /// The URLs that have been asked for, with their answers.
    pub answers: Vec<(Url, HttpAnswer)>,
    /// Links from pages that a crawl of the root does not come to.
    pub links: Vec<Url>,
    /// Pages outside the root that belong to the docs, as a repository's README does.
    pub beside: Vec<Url>,
    /// A repository's pages that exist in no readable format: their places by id.
    pub other_formats: BTreeMap<String, String>,
    pub moved_to: Option<Url>,
}

/// Where a URL leads, after redirects and meta refreshes.
struct Landing {
    url: Url,
    permanent: bool,
    unchanged: bool,
    links: Vec<Url>,
    answers: Vec<(Url, HttpAnswer)>,
}

pub(super) async fn enter(
    start: &Url,
    crawl: &Crawl<'_>,
    memory: &LastCrawl<'_>,
) -> Result<Entrance, Failure> {
    let (mut entrance, docs) = approach(start, crawl, memory).await?;
    if let Some(docs) = docs {
        let home_links = entrance.links;
        (entrance, _) = approach(&docs, crawl, memory).await?;
        entrance.links.extend(home_links);
        entrance.moved_to = None;
    } else if entrance.answers.last().is_some_and(|(_, answer)| {
        within(&entrance.root, &answer.url).is_some_and(|path| crawl.job.scope.admits(path))
    }) {
        entrance.links.clear();
    }
    entrance.links.push(entrance.root.clone());
    entrance.listing.look_in(&entrance.root, crawl).await?;
    Ok(entrance)
}

/// The entrance at a URL, and the URL of the docs if it turns out to be a marketing site.
async fn approach(
    start: &Url,
    crawl: &Crawl<'_>,
    memory: &LastCrawl<'_>,
) -> Result<(Entrance, Option<Url>), Failure> {
    let (landing, mut listing) =
        try_join(land(start, crawl, memory), Listing::around(start, crawl)).await?;
    let (from, to) = (root::folder(start), &landing.url);
    let inwards = within(&from, to).is_some() && from.scheme() == to.scheme();
    let sidelined = is_sidelined(&landing, &listing);
    let has_left = within(&listing.ceiling, to).is_none();
    let given =
        if sidelined || (inwards && root::ceiling(to) == listing.ceiling) { start } else { to };
    let ceiling = root::ceiling(given);
    if ceiling.scheme() != listing.ceiling.scheme() || within(&listing.ceiling, &ceiling).is_none()
    {
        listing = Listing::around(given, crawl).await?;
    } else if !sidelined && to.path().ends_with(".html") {
        listing.look_in(&root::folder(to), crawl).await?;
    }
    let signs = RootSigns { links: &landing.links, listed: &listing.pages, named: crawl.secondary };
    let (root, docs) = match memory.root.filter(|_| landing.unchanged) {
        Some(root) => (root.clone(), None),
        None => {
            let root = signs.root(given);
            let docs = signs.docs_elsewhere(given, &root);
            (root, docs)
        }
    };
    let has_moved = landing.permanent
        && !sidelined
        && within(&from, to).is_none()
        && (has_left || within(&root, start).is_none());
    let Landing { answers, links, .. } = landing;
    let mut stops = answers.iter().map(|(_, answer)| &answer.url);
    let moved_to = stops.find(|url| has_moved && within(&root, url).is_some()).cloned();
    Ok((
        Entrance {
            root,
            listing,
            answers,
            links,
            beside: Vec::new(),
            other_formats: BTreeMap::new(),
            moved_to,
        },
        docs,
    ))
}

/// Whether the start led to a login, a home page or a translation, which is not to be crawled.
fn is_sidelined(landing: &Landing, listing: &Listing) -> bool {
    let (left, to) = (&listing.ceiling, &landing.url);
    let onward: Vec<Url> =
        landing.links.iter().filter(|link| within(left, link).is_none()).cloned().collect();
    let docs_remain = naming::same_site(left, to) && !listing.pages.is_empty();
    let is_translated = |url: &Url| url.path().split('/').any(scope::is_translation);
    if is_translated(to) && !is_translated(left) && within(left, to).is_some() {
        return true;
    }
    within(left, to).is_none()
        && (!landing.permanent || docs_remain)
        && naming::stem(to.path()) != naming::stem(left.path())
        && !RootSigns { links: &onward, listed: &[], named: &[] }.suggest_docs(to)
}

async fn land(start: &Url, crawl: &Crawl<'_>, memory: &LastCrawl<'_>) -> Result<Landing, Failure> {
    let (mut url, mut permanent, mut answers) = (start.clone(), true, Vec::new());
    let most = crawl.job.limits.max_redirects;
    for _ in 0..=most {
        let key = naming::key(&url);
        let unless_unchanged = memory.unless_unchanged(&key);
        let ask = Ask { unless_unchanged, ..Ask::new(Wanted::Page, &|_| true) };
        let answer = crawl.get_page(&url, ask, memory.visit(&key), || true).await?;
        permanent &= answer.permanent;
        let (links, refresh) = glance(&answer, crawl).await;
        let (landed, unchanged) = (answer.url.clone(), matches!(answer.reply, Reply::Unchanged));
        answers.push((address::bare(url), answer));
        match refresh {
            Some(target) => url = target,
            None => return Ok(Landing { url: landed, permanent, unchanged, links, answers }),
        }
    }
    Err(Fault::new(start, Cause::Redirects(most)).into())
}

/// A page's links, and where it forwards to.
async fn glance(answer: &HttpAnswer, crawl: &Crawl<'_>) -> (Vec<Url>, Option<Url>) {
    let Reply::Body(body) = &answer.reply else { return (Vec::new(), None) };
    let (url, body, examiner) = (answer.url.clone(), body.clone(), Arc::clone(crawl.job.examiner));
    let glance = move || {
        let format = body.format.unwrap_or(Format::Text);
        let page = Page { id: String::new(), url: String::new(), format, body: body.into_text() };
        let skim = examiner.skim(&page);
        let links = Seen::default().others(&url, &skim);
        let links = links.iter().filter_map(|link| naming::follow(&url, link));
        (
            links.filter(|link| !naming::is_asset(link.path())).collect(),
            visit::forward(&url, &page, &skim),
        )
    };
    offload(glance).await
}

/// A repository's tree is its one index.
pub(super) async fn enter_repository(
    start: &Url,
    repository: &Repository,
    crawl: &Crawl<'_>,
) -> Result<Entrance, Failure> {
    let url = repository.tree_url(crawl.github);
    let follow = |to: &Url| naming::same_site(&url, to);
    let list = || async {
        crawl.session.get(&url, Ask::new(Wanted::Api, &follow)).await.map_err(|fault| {
            let is_limited = matches!(
                fault.cause,
                Cause::LongWait(..)
                    | Cause::Status(StatusCode::FORBIDDEN | StatusCode::TOO_MANY_REQUESTS)
            );
            let reason = Finding::from(fault);
            let way_out = "GitHub limits requests, most of all those with no token: set \
                GITHUB_TOKEN, scan again later, or read a clone with --from";
            if is_limited { reason.with_help(way_out) } else { reason }
        })
    };
    let mut answer = list().await?;
    // A public repository needs no token, so a stale one must not stop its scan.
    if matches!(answer.reply, Reply::Refused(StatusCode::UNAUTHORIZED))
        && crawl.session.token.take().is_some()
    {
        answer = list().await?;
    }
    let tree = match answer.reply {
        Reply::Body(body) => {
            serde_json::from_str::<Tree>(&body.into_text()).map_err(|error| error.to_string())
        }
        Reply::Refused(status) => Err(status.to_string()),
        _ => Err("a redirect".to_owned()),
    };
    let whole = |tree: Tree| {
        if tree.truncated { Err("only part of its files".to_owned()) } else { Ok(tree) }
    };
    let tree = tree.and_then(whole).map_err(|cause| {
        let way_out = "check the URL; for a private repository, set GITHUB_TOKEN; or read a clone with --from";
        let cause = format!("cannot be listed: {} answers with {cause}", answer.url);
        incomplete(address::bare(start.clone()).as_str(), cause, way_out)
    })?;
    // GitHub forwards to the repository's number, and only the tree tells its new name.
    let moved_to = (answer.permanent && answer.url.path() != url.path())
        .then(|| repository.renamed(start, tree.url.as_ref().unwrap_or(&answer.url)))
        .flatten();
    let (root, pages) = repository.docs(&tree, crawl.github);
    let (pages, others): (Vec<_>, Vec<_>) = pages.into_iter().partition(naming::is_markdown);
    let path = |url| within(&root, url).map(naming::decoded);
    let others = others.iter().filter_map(|url| {
        let id = other_formats::id_of(&path(url)?, crawl.job.scope)?;
        Some((id, crawl.github.page_of(url)?.into()))
    });
    let mut other_formats: BTreeMap<_, _> = others.collect();
    for readable in pages.iter().filter_map(path) {
        other_formats.remove(&naming::id_of(&readable));
    }
    let mut listing = Listing::new(root.clone());
    let beside;
    (listing.pages, beside) = pages.into_iter().partition(|page| within(&root, page).is_some());
    listing.working.insert(answer.url.into());
    Ok(Entrance {
        root,
        listing,
        answers: Vec::new(),
        links: Vec::new(),
        beside,
        other_formats,
        moved_to,
    })
}
