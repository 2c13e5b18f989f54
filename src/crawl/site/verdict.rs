//! What each page's outcome means for the scan: a fault, a fate, a mention, or nothing.

use reqwest::StatusCode;

use super::frontier::{Frontier, Node, Way};
use super::recall::Mattering;
use super::visit::{Outcome, Visitor};
use crate::crawl::completeness::{ALLOW_SHRINK, Fate};
use crate::crawl::harvest::Harvest;
use crate::crawl::{incomplete, naming};
use crate::finding::{Finding, Severity};

const NEEDS_JAVASCRIPT: &str = "is an empty shell that needs JavaScript, and has no Markdown copy";
const SAVE_PAGES: &str = "save the pages, or clone their source, and give that folder to --from";
pub(super) const EXCLUDE: &str = "scan again later; if it lasts, leave the page out with `exclude` in \
    platspec.toml, or take it out of `docs_url_secondary`";

pub(super) struct Court<'a> {
    pub frontier: &'a Frontier<'a>,
    pub visitor: &'a Visitor<'a>,
    pub mattering: &'a Mattering,
    /// Whether any index works. A site with none is listed by its links.
    pub has_index: bool,
}

impl Node {
    /// The URL that gave its outcome.
    pub fn url(&self) -> &url::Url {
        match &self.outcome {
            Some((Outcome::Read(read), _)) => &read.url,
            outcome => &self.forms[outcome.as_ref().map_or(0, |(_, form)| *form)],
        }
    }

    /// Why it gave no page, as the rest of a sentence that starts with its URL.
    fn cause(&self) -> Option<String> {
        Some(match &self.outcome.as_ref()?.0 {
            Outcome::Read(_) => return None,
            Outcome::Shell(_) => NEEDS_JAVASCRIPT.to_owned(),
            Outcome::NoPage => "answers with something that is not a page".to_owned(),
            Outcome::Refused(status) => format!("answers {status}"),
            Outcome::Moved(to) => format!("redirects to {to}"),
            Outcome::Disallowed => "is forbidden by robots.txt".to_owned(),
        })
    }
}

impl Court<'_> {
    pub fn sit(&self, harvest: &mut Harvest) {
        for number in 0..self.frontier.nodes.len() {
            self.hear(number, harvest);
        }
        harvest.obstacle = self.obstacle();
    }

    /// The page that a page's redirects end at, as far as they stay in scope.
    pub fn destination<'n>(&'n self, node: &'n Node) -> &'n Node {
        let next = |node: &&'n Node| match &node.outcome {
            Some((Outcome::Moved(to), _)) => Some(&self.frontier.nodes[self.frontier.find(to)?]),
            _ => None,
        };
        let hops = std::iter::successors(Some(node), next);
        hops.take(
            self.visitor
                .crawl
                .job
                .limits
                .max_redirects
                .saturating_add(1)
                .min(self.frontier.nodes.len() + 1),
        )
        .last()
        .unwrap_or(node)
    }

    fn hear(&self, number: usize, harvest: &mut Harvest) {
        let node = &self.frontier.nodes[number];
        let end = self.destination(node);
        let held = self.mattering.held.get(&number).map_or(&[][..], Vec::as_slice);
        for id in held {
            harvest.fates.insert(id.clone(), self.fate(node, end));
        }
        let (Some(cause), Some((outcome, _))) = (node.cause(), &node.outcome) else { return };
        let url = self.visitor.territory.link(node.url());
        let named = self.mattering.named.contains(&number);
        let capability = || naming::capability(&naming::decoded(url.path())).is_some();
        // What an applied scan has accepted once does not stop every later one.
        let is_news = held.is_empty()
            && !self.visitor.memory.visit(&node.key).is_some_and(|visit| visit.dead);
        let allow_shrink = self.visitor.crawl.job.plan.allow_shrink;
        let way_out = match outcome {
            Outcome::Refused(_) if is_news && self.is_listed(node) && (named || capability()) => {
                Some(EXCLUDE)
            }
            Outcome::Disallowed if is_news && named => Some(EXCLUDE),
            Outcome::Shell(_) if is_news && !allow_shrink && capability() => Some(SAVE_PAGES),
            _ => None,
        };
        let rule = match outcome {
            Outcome::Refused(_) if named || node.listed || node.linked || !held.is_empty() => {
                "dead-link"
            }
            Outcome::Disallowed | Outcome::Shell(_) if named || capability() => "unread-page",
            Outcome::Moved(_) if end.cause().is_some() && (named || capability()) => "unread-page",
            _ => "",
        };
        if let Some(way_out) = way_out {
            harvest.faults.push(incomplete(url.as_str(), cause, way_out));
        } else if !rule.is_empty() {
            harvest.mentions.push(Finding::new(Severity::Warning, rule, format!("{url} {cause}")));
        }
    }

    fn is_listed(&self, node: &Node) -> bool {
        node.listed || (node.linked && !self.has_index)
    }

    /// The fate of a page that held evidence, whose redirects end at `end`.
    fn fate(&self, node: &Node, end: &Node) -> Fate {
        let territory = self.visitor.territory;
        let Some(mut cause) = end.cause() else {
            let id = territory.id(end.human.as_ref().unwrap_or(end.url()));
            let is_here = std::ptr::eq(node, end);
            return if is_here { Fate::Read(id) } else { Fate::Led(end.url().to_string(), id) };
        };
        if !std::ptr::eq(node, end) {
            cause = format!("redirects to {}, which {cause}", end.url());
        }
        let url = territory.link(node.url());
        let reason = |way_out: &str| {
            incomplete(url.as_str(), format!("held facts, and now {cause}"), way_out)
        };
        // An index that never listed a page says nothing by not listing it now.
        let only_linked =
            self.visitor.memory.visit(&node.key).is_some_and(|visit| visit.via.is_some());
        let is_expected = self.is_listed(node) || node.roams || (node.linked && only_linked);
        match end.outcome.as_ref().map(|(outcome, _)| outcome) {
            Some(Outcome::Refused(_)) if is_expected => Fate::Barred(reason(EXCLUDE)),
            Some(Outcome::Refused(StatusCode::NOT_FOUND | StatusCode::GONE)) => Fate::Gone,
            Some(Outcome::Disallowed) => Fate::Barred(reason(EXCLUDE)),
            Some(Outcome::Shell(_)) => {
                Fate::Doubtful(reason(&format!("{ALLOW_SHRINK}; or {SAVE_PAGES}")))
            }
            _ => Fate::Doubtful(reason(ALLOW_SHRINK)),
        }
    }

    /// Why a crawl may have found nothing: its first page, or most of its pages, gave none.
    fn obstacle(&self) -> Option<Finding> {
        let nodes = &self.frontier.nodes;
        let is_shell = |node: &&Node| matches!(node.outcome, Some((Outcome::Shell(_), _)));
        let mostly_shells = nodes.iter().filter(is_shell).count() * 2 >= nodes.len();
        let first =
            nodes.first().filter(|node| node.way == Way::Asked).map(|node| self.destination(node));
        let node = nodes.iter().find(is_shell).filter(|_| mostly_shells).or(first)?;
        let way_out = match node.outcome.as_ref()?.0 {
            Outcome::Refused(StatusCode::NOT_FOUND | StatusCode::GONE) | Outcome::NoPage => {
                "check the URL given to --from, or `docs_url`".to_owned()
            }
            Outcome::Refused(_) => {
                format!("give the site's credentials in the URL or as `headers`, or {SAVE_PAGES}")
            }
            _ => SAVE_PAGES.to_owned(),
        };
        Some(incomplete(node.url().as_str(), node.cause()?, way_out))
    }

    /// An index that fails is harmless only while the pages that matter are reached without it.
    /// The first `reached` pages were.
    pub fn weigh_index(&self, failure: &str, reached: usize, harvest: &mut Harvest) {
        let is_alive =
            |number: &&usize| self.destination(&self.frontier.nodes[**number]).cause().is_none();
        let mattering =
            self.mattering.held.keys().chain(self.mattering.named.iter().filter(is_alive));
        match mattering.filter(|&&number| number >= reached).min() {
            Some(&missed) if !self.visitor.crawl.job.plan.allow_shrink => {
                let cause =
                    format!("and nothing else leads to {}", self.frontier.nodes[missed].url());
                harvest.faults.push(incomplete(&format!("{failure},"), cause, ALLOW_SHRINK));
            }
            _ => {
                harvest.mentions.push(Finding::new(Severity::Warning, "index-failed", failure));
                let way_out = format!("scan again later, or {SAVE_PAGES}");
                let cause = "and the pages found without it state nothing";
                harvest.obstacle = Some(incomplete(&format!("{failure},"), cause, way_out));
            }
        }
    }
}
