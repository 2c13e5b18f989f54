//! Finds the pages that a site lists: in `llms.txt`, in sitemaps and in Writerside's contents.
//! All are read together, since each one lies somewhere.

use std::collections::BTreeSet;
use std::sync::Arc;

use futures_util::stream::{self, StreamExt};
use url::Url;

use super::territory::any_name;
use super::{Crawl, sitemap};
use crate::crawl::harvest::Examiner;
use crate::crawl::net::{Ask, Cause, Fault, HttpAnswer, Reply, Wanted};
use crate::crawl::{Failure, incomplete, limits, naming, root, scope, writerside};
use crate::model::address;
use crate::page::{self, Format, Page};
use crate::threads::offload;

const LLMS: &str = "llms.txt";
const SITEMAP: &str = "sitemap.xml";
/// How many times `max_pages` the indexes may list, other products and languages included.
const LISTED_PER_PAGE: usize = 10;

/// What the indexes under one ceiling have given so far.
#[derive(Debug)]
pub(super) struct Listing {
    pub ceiling: Url,
    pub pages: Vec<Url>,
    /// The indexes that listed something.
    pub working: BTreeSet<String>,
    /// The indexes that broke or have stopped working, each as its URL and the cause.
    pub failures: Vec<String>,
    asked: BTreeSet<Url>,
}

/// What one index holds.
#[derive(Default)]
struct Index {
    pages: Vec<Url>,
    indexes: Vec<Url>,
    broken: bool,
}

impl Listing {
    pub fn new(ceiling: Url) -> Self {
        let (pages, failures) = (Vec::new(), Vec::new());
        Self { ceiling, pages, working: BTreeSet::new(), failures, asked: BTreeSet::new() }
    }

    /// Reads the indexes that could list the pages around a URL.
    pub async fn around(url: &Url, crawl: &Crawl<'_>) -> Result<Self, Failure> {
        let mut listing = Self::new(root::ceiling(url));
        let declared = crawl.session.sitemaps(url).await?;
        let declared =
            declared.iter().filter_map(|sitemap| naming::follow(&listing.ceiling, sitemap));
        let mut wanted = on_site(&listing.ceiling, declared.collect());
        wanted.extend(
            [LLMS, SITEMAP]
                .iter()
                .filter_map(|name| listing.ceiling.join(&format!("/{name}")).ok()),
        );
        wanted.extend([&listing.ceiling, &root::folder(url)].into_iter().flat_map(usual_in));
        listing.read(wanted, crawl).await?;
        Ok(listing)
    }

    /// Reads the indexes in a folder, unless they have been read.
    pub async fn look_in(&mut self, folder: &Url, crawl: &Crawl<'_>) -> Result<(), Failure> {
        self.read(usual_in(folder).collect(), crawl).await
    }

    async fn read(&mut self, mut wanted: Vec<Url>, crawl: &Crawl<'_>) -> Result<(), Failure> {
        let limits = crawl.job.limits;
        while !wanted.is_empty() {
            wanted.retain(|url| self.asked.insert(url.clone()));
            if self.asked.len() > limits.max_sitemaps {
                let cause = format!("has more than {} sitemaps", limits.max_sitemaps);
                return Err(incomplete(
                    self.ceiling.as_str(),
                    cause,
                    limits::raise_only("max_sitemaps"),
                )
                .into());
            }
            let fetches = stream::iter(std::mem::take(&mut wanted)).map(|url| async {
                let index = fetch(&url, crawl).await;
                (address::bare(url), index)
            });
            let mut fetches = fetches.buffered(limits.connections);
            while let Some((url, index)) = fetches.next().await {
                wanted.extend(self.take(url, index, crawl)?);
                if self.pages.len() / LISTED_PER_PAGE > limits.max_pages {
                    let cause = format!("lists over {} pages", self.pages.len() - 1);
                    return Err(incomplete(
                        self.ceiling.as_str(),
                        cause,
                        limits::raise_only("max_pages"),
                    )
                    .into());
                }
            }
        }
        Ok(())
    }

    /// Notes one index, and returns those that it names.
    fn take(
        &mut self,
        url: Url,
        index: Result<Index, Fault>,
        crawl: &Crawl,
    ) -> Result<Vec<Url>, Fault> {
        let index = match index {
            Ok(index) => index,
            Err(fault @ Fault { cause: Cause::TooLarge(..), .. }) => return Err(fault),
            Err(fault) => {
                self.failures.push(format!("{url} {}", fault.cause));
                return Ok(Vec::new());
            }
        };
        if index.broken {
            self.failures.push(format!("{url} is cut short or malformed"));
        } else if !index.pages.is_empty() || !index.indexes.is_empty() {
            let named = !index.indexes.is_empty();
            if named || index.pages.iter().any(|page| naming::within(&self.ceiling, page).is_some())
            {
                self.working.insert(url.to_string());
            }
        }
        let worked =
            crawl.job.previous.is_some_and(|last| last.log.indexes.contains(&url.to_string()));
        if worked && !index.broken && !self.working.contains(url.as_str()) {
            self.failures.push(format!("{url} no longer lists the pages"));
        }
        let included =
            |page: &Url| any_name(&self.ceiling, page, |name| crawl.job.scope.includes(name));
        let wanted = |page: &Url| naming::within(&self.ceiling, page).is_some() || included(page);
        let pages: Vec<Url> = index.pages.into_iter().filter(wanted).collect();
        self.pages.extend(pages);
        // The sitemaps of a large site's translations and blog outnumber those of its docs.
        let apart = |index: &Url| {
            naming::within(&self.ceiling, index).is_some_and(|path| {
                path.rsplit_once('/').is_some_and(|(folder, _)| scope::is_aside(folder))
            })
        };
        Ok(index.indexes.into_iter().filter(|index| !apart(index)).collect())
    }
}

fn usual_in(folder: &Url) -> impl Iterator<Item = Url> {
    [LLMS, SITEMAP, writerside::CONTENTS].into_iter().filter_map(|name| folder.join(name).ok())
}

/// The URLs on a site. A mirror or a preview names only the real site, whose paths it shares.
fn on_site(site: &Url, mut urls: Vec<Url>) -> Vec<Url> {
    if urls.iter().any(|url| naming::same_site(site, url)) {
        urls.retain(|url| naming::same_site(site, url));
        return urls;
    }
    let Some(real) = urls.get(urls.len() / 2).cloned() else { return urls };
    let paths = urls.iter().filter(|url| naming::same_site(&real, url)).map(|url| {
        let mut local = site.clone();
        local.set_path(url.path());
        local.set_query(url.query());
        local
    });
    paths.collect()
}

async fn fetch(url: &Url, crawl: &Crawl<'_>) -> Result<Index, Fault> {
    let follow = |to: &Url| naming::same_site(url, to);
    let answer = crawl.session.get(url, Ask::new(Wanted::Index, &follow)).await?;
    let HttpAnswer { url: found, reply: Reply::Body(body), .. } = answer else {
        return Ok(Index::default());
    };
    let (name, examiner) = (url.clone(), Arc::clone(crawl.job.examiner));
    let limit = crawl.job.limits.max_sitemap_bytes;
    let parse = move || {
        let body = body.unzipped(limit).map_err(|cause| Fault::new(&found, cause))?;
        Ok(parse(&name, &found, body.into_text(), &examiner))
    };
    offload(parse).await
}

/// Reads the index that was asked for as `name` and was `found` there.
fn parse(name: &Url, found: &Url, text: String, examiner: &Examiner) -> Index {
    let urls = |links: &mut dyn Iterator<Item = &str>| {
        on_site(found, links.filter_map(|link| naming::follow(found, link)).collect())
    };
    let owned = |links: Vec<String>| urls(&mut links.iter().map(String::as_str));
    if name.path().ends_with(writerside::CONTENTS) {
        return Index { pages: owned(writerside::pages(&text)), ..Index::default() };
    }
    if !name.path().ends_with(LLMS) {
        let sitemap = sitemap::parse(&text);
        let broken = !sitemap.whole && (sitemap.pages.len() + sitemap.sitemaps.len() > 0);
        return Index { pages: owned(sitemap.pages), indexes: owned(sitemap.sitemaps), broken };
    }
    if text.trim_start().starts_with('<') {
        return Index::default();
    }
    let list = Page { id: String::new(), url: String::new(), format: Format::Markdown, body: text };
    let skim = examiner.skim(&list);
    let cited = page::cited_urls(&list.body).into_iter();
    let bare =
        cited.filter(|url| !list.body[..url.start].ends_with("](")).map(|url| &list.body[url]);
    let links = urls(&mut skim.links.iter().map(AsRef::as_ref).chain(bare));
    let (indexes, pages) = links.into_iter().partition(|url| url.path().ends_with(LLMS));
    Index { pages, indexes, broken: false }
}
