//! Turns a finished frontier into the pages to keep and the log to remember.

use std::collections::BTreeMap;

use url::Url;

use super::Crawl;
use super::node::Node;
use super::visit::VisitOutcome;
use crate::crawl::harvest::Harvest;
use crate::crawl::net::{Ask, Reply, Wanted};
use crate::crawl::{Failure, Visit, naming, writerside};

/// The first `reached` nodes are those that the indexes and links led to.
pub(super) fn record(nodes: Vec<Node>, reached: usize, harvest: &mut Harvest) {
    let mut visits: Vec<Visit> = Vec::with_capacity(nodes.len());
    for (number, node) in nodes.into_iter().enumerate() {
        let is_copy = naming::is_markdown(node.url());
        let mut visit = Visit {
            url: node.url().to_string(),
            copy_of: node.human.as_ref().filter(|_| is_copy).map(Url::to_string),
            via: node.way.parent().map(|parent| visits[parent].url.clone()),
            unlisted: number >= reached,
            ..Visit::default()
        };
        match node.into_outcome() {
            Some(VisitOutcome::Read(read)) => {
                visit.page = read.examined.as_ref().map(|page| page.page.id.clone());
                visit.validators = read.validators;
                harvest.examined.extend(read.examined.map(|page| *page));
                harvest.page_count += 1;
            }
            Some(VisitOutcome::Moved(_)) => {}
            _ => visit.dead = true,
        }
        visits.push(visit);
    }
    visits.sort_unstable_by(|a, b| a.url.cmp(&b.url));
    harvest.log.visits = visits;
}

/// The names of the labels that the pages use. Without them an early-access feature would look
/// finished, so the last scan's names stand in for a file that has stopped giving any.
pub(super) async fn labels(
    harvest: &Harvest,
    crawl: &Crawl<'_>,
) -> Result<BTreeMap<String, String>, Failure> {
    // An unchanged page comes from its stored text, which no longer shows where its labels are from.
    let had_labels = crawl.job.previous.is_some_and(|last| !last.log.labels.is_empty());
    let pages = harvest.examined.iter().filter(|own| own.has_label_ids || had_labels);
    let labelled = pages.min_by_key(|own| (!own.has_label_ids, &own.page.id)).map(|own| &own.page);
    let config =
        labelled.and_then(|page| Url::parse(&page.url).ok()?.join(writerside::CONFIG).ok());
    let Some(config) = config
        .filter(|url| harvest.log.root.as_ref().is_some_and(|root| naming::same_site(root, url)))
    else {
        return Ok(BTreeMap::new());
    };
    let follow = |to: &Url| naming::same_site(&config, to);
    let labels = match crawl.session.get(&config, Ask::new(Wanted::Index, &follow)).await?.reply {
        Reply::Body(body) => writerside::labels(&body.into_text()),
        _ => BTreeMap::new(),
    };
    let last = crawl.job.previous.filter(|_| labels.is_empty());
    Ok(last.map_or(labels, |last| last.log.labels.clone()))
}
