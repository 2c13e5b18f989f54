//! Asks for the pages that matter and that no index or link has led to, since no fact is removed
//! until its page has been requested again.

use std::collections::{BTreeMap, BTreeSet};

use url::Url;

use super::Crawl;
use super::frontier::Frontier;
use super::node::Way;
use super::territory::Territory;
use crate::crawl::completeness::{ALLOW_SHRINK, Fate, evidence_pages};
use crate::crawl::{Previous, incomplete, naming};

/// The pages that matter, by their number in the frontier.
#[derive(Default)]
pub(super) struct Mattering {
    /// The last ids of the pages that held evidence.
    pub held: BTreeMap<usize, Vec<String>>,
    /// The pages that the spec's frontmatter names.
    pub named: BTreeSet<usize>,
    /// The fates of those that held evidence and cannot be asked for.
    pub settled: BTreeMap<String, Fate>,
}

pub(super) fn recall(
    frontier: &mut Frontier,
    named: &[Url],
    territory: &Territory,
    crawl: &Crawl,
) -> Mattering {
    let named = named
        .iter()
        .filter_map(|url| frontier.find(url).or_else(|| frontier.insist(url.clone(), Way::Asked)));
    let mut mattering = Mattering { named: named.collect(), ..Mattering::default() };
    let Some(previous) = crawl.job.previous else { return mattering };
    for (id, link) in evidence_pages(&previous.edition) {
        let forms = forms(id, link, previous, territory);
        let number = forms.iter().find_map(|url| frontier.find(url)).or_else(|| {
            let offered = forms.iter().filter_map(|url| frontier.offer(url.clone(), Way::Asked));
            offered.min()
        });
        if let Some(number) = number {
            mattering.held.entry(number).or_default().push(id.to_owned());
            continue;
        }
        let is_it = |url: &Url| forms.iter().any(|form| naming::key(form) == naming::key(url));
        let dropped =
            crawl.job.plan.secondary.iter().any(|url| is_it(url) && !territory.excludes(url));
        let cause = "held facts, and --from leaves it unread";
        let fate = if dropped {
            Fate::Doubtful(incomplete(link, cause, ALLOW_SHRINK))
        } else {
            Fate::Excluded
        };
        mattering.settled.insert(id.to_owned(), fate);
    }
    mattering
}

/// Where a page that held evidence would be today.
fn forms(id: &str, link: &str, previous: &Previous, territory: &Territory) -> Vec<Url> {
    let visit = previous.log.visits.iter().find(|visit| visit.page.as_deref() == Some(id));
    let Some(last) = visit.and_then(|visit| Url::parse(&visit.url).ok()) else {
        // It was read from a file, so its form on a site is a guess.
        let extensions = if link.ends_with(".html") { [".html", ""] } else { ["", ".html"] };
        return extensions
            .map(|extension| naming::under(&territory.root, &format!("{id}{extension}")))
            .into();
    };
    let rebased =
        previous.log.root.as_ref().and_then(|old| naming::rebase(&last, old, &territory.root));
    vec![rebased.filter(|_| !territory.admits(&last)).unwrap_or(last)]
}
