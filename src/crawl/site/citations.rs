//! Settles what became of the links in a spec that point into the docs.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use reqwest::StatusCode;
use url::Url;

use super::review::Review;
use super::visit::VisitOutcome;
use crate::crawl::net::{Ask, Reply, Wanted};
use crate::crawl::{LinkFate, naming};
use crate::model::address;

pub(super) async fn settle(review: &Review<'_>) -> BTreeMap<String, LinkFate> {
    let fates = review
        .visitor
        .crawl
        .job
        .plan
        .cited
        .iter()
        .map(|link| async move { Some((link.clone(), fate(review, link).await?)) });
    join_all(fates).await.into_iter().flatten().collect()
}

/// A folder that forwards to a page inside itself has not moved.
fn is_same_place(cited: &Url, end: &Url) -> bool {
    naming::key(cited) == naming::key(end) || naming::within(cited, end).is_some()
}

/// A cited page that the crawl did not come to is asked for, but never read: what a spec links to
/// must not change what the docs are found to say.
async fn fate(review: &Review<'_>, link: &str) -> Option<LinkFate> {
    let (crawl, territory) = (review.visitor.crawl, review.visitor.territory);
    let url = crawl.localise(&address::bare(Url::parse(link).ok()?), &territory.root)?;
    let url = Some(territory.adopt(url)).filter(|url| territory.admits(url))?;
    let known = review.frontier.find(&url).map(|number| &review.frontier.nodes[number]);
    let is_gone = |status: StatusCode| matches!(status, StatusCode::NOT_FOUND | StatusCode::GONE);
    let moved = |to: &Url| Some(LinkFate::Moved(crawl.publish(to, territory).into()));
    if let Some(node) = known {
        let end = review.destination(node);
        return match end.outcome()? {
            VisitOutcome::Refused(status) => is_gone(*status).then_some(LinkFate::Dead),
            VisitOutcome::Moved(to) => moved(to),
            VisitOutcome::Disallowed => None,
            _ if node.key == end.key || is_same_place(&url, end.url()) => Some(LinkFate::Alive),
            _ => moved(end.url()),
        };
    }
    let follow = |to: &Url| territory.admits(to);
    let answer = crawl.session.get(&url, Ask::new(Wanted::Page, &follow)).await.ok()?;
    match answer.reply {
        Reply::Refused(status) => is_gone(status).then_some(LinkFate::Dead),
        Reply::Disallowed => None,
        _ if is_same_place(&url, &answer.url) => Some(LinkFate::Alive),
        _ => moved(&answer.url),
    }
}
