//! What each page's outcome means for the scan: a fault, a fate, a mention, or nothing.

use std::collections::{BTreeMap, BTreeSet};

use reqwest::StatusCode;

use super::frontier::Frontier;
use super::node::{Node, Way};
use super::recall::Mattering;
use super::visit::{VisitOutcome, Visitor};
use crate::crawl::absent::Absent;
use crate::crawl::completeness::{ALLOW_SHRINK, Fate};
use crate::crawl::harvest::Harvest;
use crate::crawl::incomplete;
use crate::finding::{Finding, Rule, Severity};

const NEEDS_JAVASCRIPT: &str = "is an empty shell that needs JavaScript, and has no Markdown copy";
const SAVE_PAGES: &str = "save the pages, or clone their source, and give that folder to --from";
const EXCLUDE: &str = "scan again later; if it lasts, leave the page out with \
    `exclude` in platspec.toml, or take it out of `docs_url_secondary`";

/// How many forwarding pages in a row are followed; more are a loop.
const LONGEST_CHAIN: usize = 32;

/// A finished crawl, looked at as a whole.
pub(super) struct Review<'a> {
    pub frontier: &'a Frontier<'a>,
    pub visitor: &'a Visitor<'a>,
    pub mattering: &'a Mattering,
    /// Whether any index works. A site with none is listed by its links.
    pub has_index: bool,
    /// How many of the pages the indexes and links led to. They come first.
    pub reached: usize,
}

impl Review<'_> {
    /// Gives the harvest the fates, faults and mentions of all pages.
    pub fn pages(&self, harvest: &mut Harvest) {
        for (number, node) in self.frontier.nodes.iter().enumerate() {
            let held = self.mattering.held.get(&number).map_or(&[][..], Vec::as_slice);
            harvest.fates.extend(held.iter().map(|id| (id.clone(), self.fate(node))));
            let named = self.mattering.named.contains(&number);
            match held.is_empty().then(|| self.fault(node, named)).flatten() {
                Some(fault) => harvest.faults.push(fault),
                None => harvest.mentions.extend(self.mention(node, named || !held.is_empty())),
            }
        }
        harvest.obstacle = self.obstacle();
        harvest.faults.extend(self.dead_start());
        harvest.absent = self.absent();
    }

    fn start(&self) -> Option<&Node> {
        self.frontier.nodes.first().filter(|node| node.way == Way::Asked && !node.roams)
    }

    /// A start that gives no page stops the scan, unless an index or the root leads to the docs.
    /// Secondary URLs and the last scan's pages are only a part of them.
    fn dead_start(&self) -> Option<Finding> {
        let (start, nodes) = (self.start()?, &self.frontier.nodes[..self.reached]);
        let mut is_led_to = Vec::with_capacity(nodes.len());
        for node in nodes {
            let by_parent = node.way.parent().is_none_or(|parent| is_led_to[parent]);
            is_led_to.push(by_parent && (node.listed || !node.roams));
        }
        let found = nodes.iter().zip(is_led_to).any(|(node, led)| led && node.relevant().is_some());
        let others = self.frontier.nodes.iter().any(|node| node.relevant().is_some());
        self.obstacle_at(start).filter(|_| others && !found)
    }

    /// The new pages that gave nothing.
    fn absent(&self) -> BTreeMap<String, Absent> {
        let is_new = |node: &&Node| {
            (node.linked || node.listed) && self.visitor.memory.visit(&node.key).is_none()
        };
        let absent = |node: &Node| {
            let (cause, place, linked_from) = (self.cause(node)?, self.link(node), BTreeSet::new());
            let absent = Absent { place, cause, way_out: ALLOW_SHRINK, linked_from };
            Some((self.visitor.territory.id(node.url()), absent))
        };
        self.frontier.nodes.iter().filter(is_new).filter_map(absent).collect()
    }

    /// The ids of the pages that were read only because they held evidence.
    pub fn unlisted(&self) -> BTreeSet<String> {
        let (held, named) = (&self.mattering.held, &self.mattering.named);
        // The links of a secondary URL under the root are followed along with these pages' own.
        let may_be_led_to = named.last().is_some_and(|&last| last >= self.reached);
        let pages = held.range(self.reached..).filter(|(number, _)| !named.contains(number));
        let pages = pages.map(|(&number, _)| &self.frontier.nodes[number]);
        let pages = pages.filter(|node| !(may_be_led_to && node.linked));
        pages.filter_map(|node| Some(node.relevant()?.page.id.clone())).collect()
    }

    /// The page that a page's redirects end at, as far as they stay in scope.
    pub fn destination<'n>(&'n self, node: &'n Node) -> &'n Node {
        let next = |node: &&'n Node| match node.outcome() {
            Some(VisitOutcome::Moved(to)) => Some(&self.frontier.nodes[self.frontier.find(to)?]),
            _ => None,
        };
        std::iter::successors(Some(node), next).take(LONGEST_CHAIN).last().unwrap_or(node)
    }

    /// Why a page that held no evidence stops the scan, if it does.
    fn fault(&self, node: &Node, named: bool) -> Option<Finding> {
        let end = self.destination(node);
        // What an applied scan has accepted once does not stop every later one.
        let last = || self.visitor.memory.visit(&end.key);
        let allow_shrink = self.visitor.crawl.job.plan.allow_shrink;
        let way_out = match end.outcome()? {
            VisitOutcome::Read(read) => {
                let is_off =
                    read.silent && !allow_shrink && last().is_none() && self.belies_its_name(end);
                let cause =
                    "is named for a capability, and answers with a page that never mentions it";
                return is_off.then(|| incomplete(&self.link(end), cause, ALLOW_SHRINK));
            }
            _ if last().is_some_and(|visit| visit.dead) => return None,
            VisitOutcome::Refused(_) if self.is_listed(node) && (named || self.is_main(node)) => {
                EXCLUDE
            }
            VisitOutcome::Disallowed if named => EXCLUDE,
            VisitOutcome::Shell(_) if !allow_shrink && self.is_main(node) => SAVE_PAGES,
            _ => return None,
        };
        Some(incomplete(&self.link(node), self.cause(node)?, way_out))
    }

    fn mention(&self, node: &Node, matters: bool) -> Option<Finding> {
        let rule = match node.outcome()? {
            VisitOutcome::Read(_) => return None,
            VisitOutcome::Refused(_) if matters || node.listed || node.linked => Rule::DeadLink,
            _ if matters || node.capability().is_some() => Rule::UnreadPage,
            _ => return None,
        };
        let message = format!("{} {}", self.link(node), self.cause(node)?);
        Some(Finding::new(Severity::Warning, rule, message))
    }

    /// Whether a page's name is a capability's. A longer name, such as `old-hooks`, is that only
    /// while no other page of that capability was read.
    fn is_main(&self, node: &Node) -> bool {
        let Some(capability) = node.capability() else { return false };

        let is_rival = |other: &Node| other.is_read() && other.capability() == Some(capability);
        !node.name().contains(['-', '_']) || !self.frontier.nodes.iter().any(is_rival)
    }

    /// Whether a page with no cue in it cannot be the page that its name promises.
    fn belies_its_name(&self, node: &Node) -> bool {
        self.visitor.crawl.job.examiner.is_cue(node.name()) && self.is_main(node)
    }

    fn link(&self, node: &Node) -> String {
        self.visitor.territory.link(node.url()).into()
    }

    /// Why a page gave nothing, as the rest of a sentence that starts with its URL.
    fn cause(&self, node: &Node) -> Option<String> {
        let end = self.destination(node);
        let cause = match end.outcome()? {
            VisitOutcome::Read(_) => return None,
            VisitOutcome::Shell(_) => NEEDS_JAVASCRIPT.to_owned(),
            VisitOutcome::NoPage => "answers with something that is not a page".to_owned(),
            VisitOutcome::Refused(status) => format!("answers {status}"),
            VisitOutcome::Moved(to) => format!("redirects to {to}"),
            VisitOutcome::Disallowed => "is forbidden by robots.txt".to_owned(),
        };
        Some(if node.key == end.key {
            cause
        } else {
            format!("redirects to {}, which {cause}", end.url())
        })
    }

    fn is_listed(&self, node: &Node) -> bool {
        node.listed || (node.linked && !self.has_index)
    }

    /// The fate of a page that held evidence.
    fn fate(&self, node: &Node) -> Fate {
        let end = self.destination(node);
        let Some(cause) = self.cause(node) else {
            let id = self.visitor.territory.id(end.human.as_ref().unwrap_or(end.url()));
            return if node.key == end.key {
                Fate::Read(id)
            } else {
                Fate::Led(self.link(end), id)
            };
        };
        let reason = |way_out: &str| {
            incomplete(&self.link(node), format!("held facts, and now {cause}"), way_out)
        };
        // An index that never listed a page says nothing by not listing it now.
        let only_linked =
            self.visitor.memory.visit(&node.key).is_some_and(|visit| visit.via.is_some());
        let is_expected = self.is_listed(node) || node.roams || (node.linked && only_linked);
        match end.outcome() {
            Some(VisitOutcome::Refused(_)) if is_expected => Fate::Barred(reason(EXCLUDE)),
            Some(VisitOutcome::Refused(StatusCode::NOT_FOUND | StatusCode::GONE)) => Fate::Gone,
            Some(VisitOutcome::Disallowed) => Fate::Barred(reason(EXCLUDE)),
            Some(VisitOutcome::Shell(_)) => {
                Fate::Doubtful(reason(&format!("{ALLOW_SHRINK}; or {SAVE_PAGES}")))
            }
            _ => Fate::Doubtful(reason(ALLOW_SHRINK)),
        }
    }

    /// Why a crawl may have found nothing: its first page, or most of its pages, gave none.
    fn obstacle(&self) -> Option<Finding> {
        let nodes = &self.frontier.nodes;
        let is_shell = |node: &&Node| matches!(node.outcome(), Some(VisitOutcome::Shell(_)));
        let mostly_shells = nodes.iter().filter(is_shell).count() * 2 >= nodes.len();
        self.obstacle_at(nodes.iter().find(is_shell).filter(|_| mostly_shells).or(self.start())?)
    }

    fn obstacle_at(&self, node: &Node) -> Option<Finding> {
        let way_out = match *self.destination(node).outcome()? {
            VisitOutcome::Refused(StatusCode::NOT_FOUND | StatusCode::GONE)
            | VisitOutcome::NoPage => "check the URL given to --from, or `docs_url`".to_owned(),
            VisitOutcome::Refused(_) => {
                format!("give the site's credentials in the URL or as `headers`, or {SAVE_PAGES}")
            }
            VisitOutcome::Moved(_) => {
                format!("give the docs' own URL to --from or as `docs_url`, or {SAVE_PAGES}")
            }
            _ => SAVE_PAGES.to_owned(),
        };
        Some(incomplete(&self.link(node), self.cause(node)?, way_out))
    }

    /// An index that fails is harmless only while the pages that matter are reached without it.
    pub fn failed_index(&self, failure: &str, harvest: &mut Harvest) {
        let is_alive = |number: &&usize| self.destination(&self.frontier.nodes[**number]).is_read();
        let mattering =
            self.mattering.held.keys().chain(self.mattering.named.iter().filter(is_alive));
        match mattering.filter(|&&number| number >= self.reached).min() {
            Some(&missed) if !self.visitor.crawl.job.plan.allow_shrink => {
                let cause =
                    format!("and nothing else leads to {}", self.frontier.nodes[missed].url());
                harvest.faults.push(incomplete(&format!("{failure},"), cause, ALLOW_SHRINK));
            }
            _ => {
                harvest.mentions.push(Finding::new(Severity::Warning, Rule::IndexFailed, failure));
                let way_out = format!("scan again later, or {SAVE_PAGES}");
                let cause = "and the pages found without it state nothing";
                harvest.obstacle = Some(incomplete(&format!("{failure},"), cause, way_out));
            }
        }
    }
}
