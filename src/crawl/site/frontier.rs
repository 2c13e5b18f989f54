//! The pages that a crawl knows of, and the loop that keeps every connection busy with them.
//!
//! Answers are taken in the order of asking, so a crawl's result never depends on timing.

use std::collections::{BTreeMap, VecDeque};

use futures_util::stream::{FuturesUnordered, StreamExt};
use indicatif::ProgressBar;
use rustc_hash::FxHashMap;
use url::Url;

use super::entrance::Entrance;
use super::node::{Node, Way};
use super::visit::{VisitOutcome, Visitor};
use crate::crawl::net::HttpAnswer;
use crate::crawl::{Failure, incomplete, limits, naming};

/// How many pages are under way for each connection: one asked, one parsed, one waiting.
const WINDOW: usize = 3;

pub(super) struct Frontier<'a> {
    visitor: &'a Visitor<'a>,
    pub nodes: Vec<Node>,
    numbers: FxHashMap<String, usize>,
    queue: VecDeque<usize>,
    /// Off where the index is known to be complete.
    follows_links: bool,
}

impl<'a> Frontier<'a> {
    pub fn new(visitor: &'a Visitor<'a>, follows_links: bool) -> Self {
        let (nodes, numbers, queue) = Default::default();
        Self { visitor, nodes, numbers, queue, follows_links }
    }

    /// Adds what the entrance has found, and the secondary URLs that nothing else would lead to.
    pub fn start(&mut self, entrance: &mut Entrance, named: &[Url]) {
        let territory = self.visitor.territory;
        for (asked, answer) in entrance.answers.drain(..) {
            self.offer_answered(asked, answer.clone());
            self.offer_answered(answer.url.clone(), answer);
        }
        for page in std::mem::take(&mut entrance.listing.pages) {
            self.offer(page, Way::Listed);
        }
        for link in entrance.links.drain(..) {
            self.offer(link, Way::Asked);
        }
        for page in entrance.beside.drain(..) {
            self.insist(page, Way::Listed);
        }
        for url in named.iter().filter(|url| !territory.admits(url)) {
            self.insist(url.clone(), Way::Asked);
        }
    }

    /// Whether a page of the last crawl was not reached, while an unchanged page may link to it.
    pub fn has_lost_sight(&self) -> bool {
        self.follows_links
            && self.nodes.iter().any(Node::is_blind)
            && self.visitor.memory.reached().any(|key| !self.numbers.contains_key(key))
    }

    pub fn find(&self, url: &Url) -> Option<usize> {
        self.numbers.get(&naming::key(url)).copied()
    }

    /// Adds a URL if it is in scope.
    pub fn offer(&mut self, url: Url, way: Way) -> Option<usize> {
        let url = self.visitor.territory.adopt(url);
        self.visitor.territory.admits(&url).then(|| self.add(url, way))?
    }

    /// Adds a URL wherever it is, unless the settings exclude it.
    pub fn insist(&mut self, url: Url, way: Way) -> Option<usize> {
        let territory = self.visitor.territory;
        let url = territory.adopt(url);
        let roams = !territory.admits(&url);
        let number = (!territory.excludes(&url)).then(|| self.add(url, way))??;
        self.nodes[number].roams = roams;
        Some(number)
    }

    /// Adds a URL that has been asked for already.
    fn offer_answered(&mut self, url: Url, answer: HttpAnswer) {
        if let Some(number) = self.offer(url, Way::Asked) {
            self.nodes[number].answer = Some(Box::new(answer));
        }
    }

    /// Past the limit on pages nothing is added, and [`Self::explore`] fails.
    fn add(&mut self, url: Url, way: Way) -> Option<usize> {
        if self.nodes.len() > self.visitor.crawl.job.limits.max_pages {
            return None;
        }
        let number = *self.numbers.entry(naming::key(&url)).or_insert_with_key(|key| {
            let depth = way.parent().map_or(0, |parent| self.nodes[parent].depth + 1);
            self.nodes.push(Node::new(key.clone(), way, depth));
            self.nodes.len() - 1
        });
        if way == Way::Listed {
            self.visitor.seen.insert(url.as_str());
        }
        self.nodes[number].found_at(url, way);
        self.wake(number);
        Some(number)
    }

    fn wake(&mut self, number: usize) {
        if self.nodes[number].wake() {
            self.queue.push_back(number);
        }
    }

    /// Queues the unchanged pages whose text is not stored.
    pub fn want_text(&mut self) {
        self.visitor.memory.wants_text.set(true);
        for number in 0..self.nodes.len() {
            self.nodes[number].want_text();
            self.wake(number);
        }
    }

    /// Visits pages until none is left.
    pub async fn explore(&mut self, progress: &ProgressBar) -> Result<(), Failure> {
        let visitor = self.visitor;
        let (mut under_way, mut done) = (FuturesUnordered::new(), BTreeMap::new());
        let (mut asked, mut taken) = (0, 0);
        loop {
            self.check_limits()?;
            while under_way.len() < visitor.crawl.job.limits.connections * WINDOW
                && let Some(number) = self.queue.pop_front()
            {
                // Where there is an index, a link that only pages have can be dead with no harm.
                let (node, has_index) =
                    (&self.nodes[number], || self.nodes.iter().any(|own| own.listed));
                let is_promised = node.capability().is_some() && (node.listed || !has_index());
                let (turn, errand) =
                    (asked, self.nodes[number].errand(visitor.memory, is_promised));
                under_way.push(async move { (turn, number, visitor.visit(errand).await) });
                asked += 1;
            }
            let Some((turn, number, result)) = under_way.next().await else { return Ok(()) };
            done.insert(turn, (number, result?));
            while let Some((number, (outcome, links))) = done.remove(&taken) {
                self.take(number, outcome, links);
                taken += 1;
            }
            if !progress.is_hidden() {
                progress.set_length(self.nodes.len() as u64);
                progress
                    .set_position((self.nodes.len() - self.queue.len() - (asked - taken)) as u64);
            }
        }
    }

    fn check_limits(&self) -> Result<(), Failure> {
        let (limits, root) = (self.visitor.crawl.job.limits, &self.visitor.territory.root);
        let (cause, setting) = if self.nodes.len() > limits.max_pages {
            (format!("has more than {} pages", limits.max_pages), "max_pages")
        } else if self.nodes.last().is_some_and(|node| node.depth > limits.max_link_depth) {
            (format!("has a chain of more than {} pages", limits.max_link_depth), "max_link_depth")
        } else {
            return Ok(());
        };
        Err(incomplete(root.as_str(), cause, limits::raise(setting)).into())
    }

    fn take(&mut self, number: usize, outcome: VisitOutcome, links: Vec<String>) {
        let moved = if let VisitOutcome::Moved(to) = &outcome { Some(to.clone()) } else { None };
        self.nodes[number].settle(outcome);
        self.wake(number);
        match moved {
            Some(to) if self.nodes[number].roams && self.visitor.crawl.may_roam(&to) => {
                self.insist(to, Way::Linked(number))
            }
            to => to.and_then(|to| self.offer(to, Way::Linked(number))),
        };
        for link in links {
            if self.follows_links
                && self.visitor.seen.insert(&link)
                && let Ok(url) = Url::parse(&link)
            {
                self.offer(url, Way::Linked(number));
            }
        }
    }
}
