//! Turns a page's links into URLs. Most are navigation that every page repeats, so those are
//! recognised as text, before the cost of parsing a URL.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashSet;
use url::{Position, Url};

use crate::crawl::naming;
use crate::model::address;
use crate::page::Skim;

/// The links that the frontier has already been offered, as absolute text.
#[derive(Debug, Default)]
pub(super) struct Seen(RwLock<FxHashSet<Box<str>>>);

impl Seen {
    /// Notes a link, and says whether it is new.
    pub fn insert(&self, link: &str) -> bool {
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(link.into())
    }

    /// A page's other links, sorted, so that the order of a crawl does not depend on a page's.
    pub fn others(&self, page: &Url, skim: &Skim) -> Vec<String> {
        let declared = skim.base.as_deref().and_then(|base| naming::follow(page, base));
        let base = declared.as_ref().unwrap_or(page);
        let seen = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let (mut others, mut link) = (Vec::new(), String::new());
        for target in &skim.links {
            if resolve(base, target, &mut link) && !seen.contains(link.as_str()) {
                others.push(link.clone());
            }
        }
        others.sort_unstable();
        others.dedup();
        others
    }
}

/// The links of a Markdown page without the cost of a parse, and so those in its samples too.
pub(super) fn in_markdown(body: &str) -> Skim<'_> {
    let starts = ["](", "]: ", "href=\""].into_iter().flat_map(|opening| {
        memchr::memmem::find_iter(body.as_bytes(), opening).map(|at| at + opening.len())
    });
    let is_end = |c: char| c.is_whitespace() || matches!(c, ')' | '"' | '>');
    let targets = starts.filter_map(|at| body[at..].trim_start_matches('<').split(is_end).next());
    Skim { links: targets.map(Into::into).collect(), ..Skim::default() }
}

/// Writes a link as absolute text with no query or fragment. False if it leads to no other page.
fn resolve(base: &Url, written: &str, link: &mut String) -> bool {
    let end = memchr::memchr2(b'#', b'?', written.as_bytes()).unwrap_or(written.len());
    let mut target = &written[..end];
    link.clear();
    if target.is_empty() {
        return false;
    }
    let is_absolute = target.starts_with("https://") || target.starts_with("http://");
    let plain =
        |byte: u8| byte.is_ascii_graphic() && byte != b'\\' && (is_absolute || byte != b':');
    if target.starts_with("//") || !target.bytes().all(plain) {
        let url = naming::follow(base, written).map(address::bare);
        return url.map(|url| link.push_str(url.as_str())).is_some();
    }
    if !is_absolute {
        link.push_str(&base[..Position::BeforePath]);
        if !target.starts_with('/') {
            let parent = |path: &'_ str| path.rfind('/').unwrap_or_default();
            let mut folder = &base.path()[..parent(base.path())];
            while let Some(rest) = target.strip_prefix("../") {
                (folder, target) = (&folder[..parent(folder)], rest);
            }
            link.extend([folder, "/"]);
        }
    }
    link.push_str(target);
    true
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_shortcut_leads_where_a_url_parser_does(
            path in "(/[ab]){0,3}/?",
            target in r"(https://x\.example/|mailto:)?(\.\./|\./|/|a|b\.html|%2e|é| |\\|#x|\?q){1,6}",
        ) {
            let base = Url::parse(&format!("https://docs.example{path}")).unwrap();
            let mut link = String::new();
            let quick = resolve(&base, &target, &mut link).then(|| Url::parse(&link).unwrap());
            let parsed = naming::follow(&base, &target).map(address::bare);
            let other = |url: &Url| *url != base;
            prop_assert_eq!(quick.map(address::bare).filter(other), parsed.filter(other));
        }
    }
}
