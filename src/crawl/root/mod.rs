//! Works out the docs root from any kind of `docs_url`: the root itself, a page in the middle, one
//! product's corner of a large site, or a marketing home page. A root's path ends with a slash.

use std::collections::BTreeSet;

use url::Url;

use super::github::Repository;
use super::naming::{self, among, within};
use super::scope;
use crate::model::address;

/// Folders that divide one product's docs, and so are never a product's corner.
const CHAPTERS: &str = "advanced capabilities concepts config configuration customization \
    customize features get-started getting-started guide guides how-to how-tos reference \
    references tools tutorials usage user-guide";

/// Whether a folder or a subdomain has a name that sites give their docs.
pub(super) fn names_docs(segment: &str) -> bool {
    among("docs doc documentation manual", segment) || segment.ends_with("-docs")
}

/// The folders of a URL's path. A last segment with no extension counts as one.
fn folders(url: &Url) -> Vec<&str> {
    let mut segments: Vec<&str> = url.path().split('/').filter(|part| !part.is_empty()).collect();
    if naming::format_of(url.path()).is_some() {
        segments.pop();
    }
    segments
}

fn with_folders(url: &Url, folders: &[&str]) -> Url {
    let mut folder = address::bare(url.clone());
    folder.set_path(&folders.iter().flat_map(|name| [name, "/"]).collect::<String>());
    folder
}

/// The URL as a folder, or the folder that its file is in.
pub(super) fn folder(url: &Url) -> Url {
    with_folders(url, &folders(url))
}

/// The widest root that a URL can stand for: its docs folder, in its language and version.
pub(super) fn ceiling(url: &Url) -> Url {
    let folders = folders(url);
    let project = url.host_str().is_some_and(|host| host.ends_with(".github.io"));
    let last = folders.iter().rposition(|name| names_docs(name) || scope::is_edition(name));
    let depth = last.map_or(usize::from(project), |last| last + 1);
    with_folders(url, &folders[..depth.min(folders.len())])
}

/// The root as far as the URL alone tells, for linking pages that are read from files.
pub(super) fn presumed(url: &Url) -> Url {
    if let Some(repository) = Repository::at(url) {
        return repository.browsable();
    }
    let ceiling = ceiling(url);
    if is_docs(&ceiling) && ceiling.path() != "/" { ceiling } else { folder(url) }
}

fn is_docs(root: &Url) -> bool {
    let label = root.host_str().and_then(|host| host.split('.').next());
    label.is_some_and(names_docs) || folders(root).into_iter().any(names_docs)
}

/// What the first page and the indexes show of a site.
pub(super) struct RootSigns<'a> {
    /// The links on the first page.
    pub links: &'a [Url],
    /// The pages that the indexes list.
    pub listed: &'a [Url],
    /// The secondary URLs.
    pub named: &'a [Url],
}

impl RootSigns<'_> {
    fn known(&self) -> impl Iterator<Item = &Url> {
        self.links.iter().chain(self.listed).chain(self.named)
    }

    /// The paths of the known pages that a crawl of this folder would read.
    fn pages<'s>(&'s self, folder: &'s Url) -> impl Iterator<Item = &'s str> {
        let paths = self.known().filter_map(|url| within(folder, url));
        paths.filter(|path| !naming::stem(path).is_empty() && !scope::is_aside(path))
    }

    /// How many capabilities have a page or a folder of their name there; two are enough.
    fn capabilities(&self, folder: &Url) -> usize {
        let mut named = BTreeSet::new();
        for name in self.pages(folder).flat_map(|path| path.split('/')) {
            named.extend(naming::capability(name));
            if named.len() == 2 {
                break;
            }
        }
        named.len()
    }

    /// Whether a URL's name, or the names of the pages around it, are those of docs.
    pub fn suggest_docs(&self, url: &Url) -> bool {
        let ceiling = ceiling(url);
        is_docs(&ceiling) || self.capabilities(&ceiling) > 0
    }

    /// The docs root for a given URL: the deepest folder that is a product's own, or the ceiling.
    pub fn root(&self, given: &Url) -> Url {
        let (ceiling, path) = (ceiling(given), folders(given));
        let corners = (folders(&ceiling).len() + 1..=path.len()).rev();
        let mut corners = corners.map(|depth| (with_folders(given, &path[..depth]), depth));
        let corner = corners.find(|(folder, depth)| {
            let name = path[depth - 1];
            let chapter = among(CHAPTERS, name) || naming::capability(name).is_some();
            let is_given = *depth == path.len() && naming::stem(given.path()).ends_with(name);
            !chapter && self.is_corner(folder, &ceiling, is_given)
        });
        let root = corner.map_or(ceiling, |(folder, _)| folder);
        self.newest_version(&root).unwrap_or(root)
    }

    fn is_corner(&self, folder: &Url, ceiling: &Url, is_given: bool) -> bool {
        let share = |urls: &[Url]| {
            let count = |place| urls.iter().filter(|url| within(place, url).is_some()).count();
            (count(folder) * 2, count(ceiling))
        };
        let ((links_in, links), (named_in, named)) = (share(self.links), share(self.named));
        let central = links_in >= links && (named_in > named || named == 0);
        let in_docs = is_docs(ceiling);
        match self.capabilities(folder) {
            0 if in_docs || self.pages(folder).next().is_none() => false,
            0 if self.capabilities(ceiling) == 0 => is_given,
            0 => is_given && central,
            1 => is_given || (central && !in_docs),
            _ => is_given || central,
        }
    }

    /// The newest version's folder, where a root holds nothing but versions.
    fn newest_version(&self, root: &Url) -> Option<Url> {
        if self.pages(root).any(|path| !naming::is_asset(path)) {
            return None;
        }
        let names = self.known().filter_map(|url| within(root, url)?.split('/').next());
        let (_, name) = names.filter_map(|name| Some((scope::version(name)?, name))).max()?;
        root.join(&format!("./{name}/")).ok()
    }

    /// Where the docs are, if `root` is a marketing site: on a docs subdomain, or in a docs folder.
    pub fn docs_elsewhere(&self, given: &Url, root: &Url) -> Option<Url> {
        if is_docs(root) {
            return None;
        }
        let is_home =
            folder(given) == *root && naming::stem(given.path()) == naming::stem(root.path());
        let documents_itself = || self.capabilities(root) > 0;
        let folders = self.known().filter_map(|url| {
            let path = folders(url);
            let depth = path.iter().position(|name| names_docs(name))?;
            let own = &path[..depth];
            let plain = own.iter().skip(folders(root).len()).all(|name| scope::is_edition(name))
                && !path[depth].contains('-');
            let wanted =
                within(root, url).is_some() && !own.iter().any(|name| scope::is_translation(name));
            wanted.then(|| (!plain, depth, with_folders(url, &path[..=depth])))
        });
        let folder =
            folders.min().filter(|(nested, ..)| (is_home && !nested) || !documents_itself());
        let domain = root.domain().map(|domain| domain.trim_start_matches("www."));
        let subdomain = self.links.iter().filter(|url| {
            let parts = url.domain().and_then(|name| name.split_once('.'));
            parts.is_some_and(|(label, parent)| names_docs(label) && Some(parent) == domain)
        });
        let subdomain = subdomain.min_by_key(|url| url.path().len());
        let subdomain = || subdomain.filter(|_| is_home || !documents_itself()).cloned();
        folder.map(|(.., folder)| folder).or_else(subdomain)
    }
}

#[cfg(test)]
mod tests;
