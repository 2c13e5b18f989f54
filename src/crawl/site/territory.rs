//! Which URLs belong to a site's docs, and what their pages are called.

use url::Url;

use crate::crawl::github::Endpoints;
use crate::crawl::naming::{self, within};
use crate::crawl::scope::CrawlScope;
use crate::model::address;

pub(super) struct Territory<'a> {
    pub root: Url,
    pub scope: &'a CrawlScope,
    /// Set where some pages are GitHub's raw files.
    pub github: Option<&'a Endpoints>,
}

/// Whether a glob test holds for a URL: by its path under the root, its whole path, or all of it.
pub(super) fn any_name(root: &Url, url: &Url, test: impl Fn(&str) -> bool) -> bool {
    let whole = naming::same_site(root, url).then(|| url.path().trim_start_matches('/'));
    let mut paths = within(root, url).into_iter().chain(whole);
    paths.any(|path| test(&naming::decoded(path))) || test(url.as_str())
}

impl Territory<'_> {
    /// Whether a link to this URL is followed.
    pub fn admits(&self, url: &Url) -> bool {
        let guessed = within(&self.root, url).is_some_and(|path| self.scope.guesses(path));
        (guessed || any_name(&self.root, url, |name| self.scope.includes(name)))
            && !naming::is_asset(url.path())
            && !self.excludes(url)
    }

    pub fn excludes(&self, url: &Url) -> bool {
        any_name(&self.root, url, |name| self.scope.excludes(name))
    }

    /// A page's path under the root. For a page elsewhere, its host and path.
    pub fn id(&self, url: &Url) -> String {
        if let Some(path) = within(&self.root, url) {
            return naming::id_of(&naming::decoded(path));
        }
        let link = self.link(url);
        let host = link.host_str().unwrap_or_default();
        format!("{host}/{}", naming::id_of(&naming::decoded(link.path())))
    }

    /// What evidence on the page at this URL links to.
    pub fn link(&self, url: &Url) -> Url {
        self.github.and_then(|github| github.page_of(url)).unwrap_or_else(|| url.clone())
    }

    /// A URL as the root spells its host, since links often keep `http:` after a site has left it.
    pub fn adopt(&self, mut url: Url) -> Url {
        if url.scheme() != self.root.scheme() && naming::same_site(&self.root, &url) {
            // Both schemes are the web's, so the change cannot be refused.
            let _ = url.set_scheme(self.root.scheme());
        }
        address::bare(url)
    }
}
