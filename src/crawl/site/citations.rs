//! Settles what became of the links in a spec that point into the docs.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use reqwest::StatusCode;
use url::Url;

use super::verdict::Court;
use super::visit::Outcome;
use crate::crawl::net::{Ask, Reply, Wanted};
use crate::crawl::{LinkFate, naming};

pub(super) async fn settle(court: &Court<'_>) -> BTreeMap<String, LinkFate> {
    let fates = court
        .visitor
        .crawl
        .job
        .plan
        .cited
        .iter()
        .map(|link| async move { Some((link.clone(), fate(court, link).await?)) });
    join_all(fates).await.into_iter().flatten().collect()
}

/// A cited page that the crawl did not come to is asked for, but never read: what a spec links to
/// must not change what the docs are found to say.
async fn fate(court: &Court<'_>, link: &str) -> Option<LinkFate> {
    let (crawl, territory) = (court.visitor.crawl, court.visitor.territory);
    let url = crawl.localise(&naming::bare(Url::parse(link).ok()?), &territory.root)?;
    let url = Some(territory.adopt(url)).filter(|url| territory.admits(url))?;
    let known = court.frontier.find(&url).map(|number| &court.frontier.nodes[number]);
    let is_gone = |status: StatusCode| matches!(status, StatusCode::NOT_FOUND | StatusCode::GONE);
    if let Some(node) = known {
        let end = court.destination(node);
        return match &end.outcome.as_ref()?.0 {
            Outcome::Refused(status) => is_gone(*status).then_some(LinkFate::Dead),
            Outcome::Moved(to) => Some(LinkFate::Moved(to.to_string())),
            Outcome::Disallowed => None,
            _ if std::ptr::eq(node, end) => Some(LinkFate::Alive),
            _ => Some(LinkFate::Moved(end.url().to_string())),
        };
    }
    let follow = |to: &Url| territory.admits(to);
    let answer = crawl.session.get(&url, Ask::new(Wanted::Page, &follow)).await.ok()?;
    match answer.reply {
        Reply::Refused(status) => is_gone(status).then_some(LinkFate::Dead),
        Reply::Disallowed => None,
        _ if naming::key(&answer.url) == naming::key(&url) => Some(LinkFate::Alive),
        _ => Some(LinkFate::Moved(answer.url.into())),
    }
}
