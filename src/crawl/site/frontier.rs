//! The pages that a crawl knows of, and the loop that keeps every connection busy with them.
//!
//! Answers are taken in the order of asking, so a crawl's result never depends on timing.

use std::collections::{BTreeMap, VecDeque};

use futures_util::stream::{FuturesUnordered, StreamExt};
use indicatif::ProgressBar;
use rustc_hash::FxHashMap;
use url::Url;

use super::visit::{Errand, Outcome, Visitor};
use crate::crawl::net::Answer;
use crate::crawl::{Failure, incomplete, limits, naming};

/// How many pages are under way for each connection: one asked, one parsed, one waiting.
const WINDOW: usize = 3;

/// How a crawl comes to a URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// An index lists it.
    Listed,
    /// The page with this number links or redirects to it.
    Linked(usize),
    /// The crawl starts there, or the spec or the last scan names it.
    Asked,
}

/// One page, in all its forms.
#[derive(Debug)]
pub(super) struct Node {
    pub key: String,
    /// Its URLs, in the order to try them.
    pub forms: Vec<Url>,
    tried: usize,
    /// Its URL for people, where one is known from the start.
    pub human: Option<Url>,
    /// The first way that led to it.
    pub way: Way,
    pub listed: bool,
    pub linked: bool,
    /// Whether it is outside the guessed scope, and read all the same.
    pub roams: bool,
    depth: usize,
    busy: bool,
    answer: Option<Box<Answer>>,
    /// The most telling outcome of its forms, and which form gave it.
    pub outcome: Option<(Outcome, usize)>,
}

pub(super) struct Frontier<'a> {
    visitor: &'a Visitor<'a>,
    pub nodes: Vec<Node>,
    numbers: FxHashMap<String, usize>,
    queue: VecDeque<usize>,
    /// Off where the index is known to be complete.
    pub follows_links: bool,
}

impl<'a> Frontier<'a> {
    pub fn new(visitor: &'a Visitor<'a>) -> Self {
        let (nodes, numbers, queue) = Default::default();
        Self { visitor, nodes, numbers, queue, follows_links: true }
    }

    pub fn has(&self, key: &str) -> bool {
        self.numbers.contains_key(key)
    }

    pub fn find(&self, url: &Url) -> Option<usize> {
        self.numbers.get(&naming::key(url)).copied()
    }

    /// Adds a URL if it is in scope.
    pub fn offer(&mut self, url: Url, way: Way) -> Option<usize> {
        let url = self.visitor.territory.adopt(url);
        self.visitor.territory.admits(&url).then(|| self.add(url, way))
    }

    /// Adds a URL wherever it is, unless the settings exclude it.
    pub fn insist(&mut self, url: Url, way: Way) -> Option<usize> {
        let territory = self.visitor.territory;
        let url = territory.adopt(url);
        let roams = !territory.admits(&url);
        let number = (!territory.excludes(&url)).then(|| self.add(url, way))?;
        self.nodes[number].roams = roams;
        Some(number)
    }

    /// Adds a URL that has been asked for already.
    pub fn offer_answered(&mut self, url: Url, answer: Answer) {
        if let Some(number) = self.offer(url, Way::Asked) {
            self.nodes[number].answer = Some(Box::new(answer));
        }
    }

    fn add(&mut self, url: Url, way: Way) -> usize {
        let key = naming::key(&url);
        let number = self.numbers.get(&key).copied().unwrap_or_else(|| self.create(key, way));
        let node = &mut self.nodes[number];
        node.listed |= way == Way::Listed;
        node.linked |= matches!(way, Way::Linked(_));
        if way == Way::Listed {
            self.visitor.seen.insert(url.as_str());
        }
        let at_the_start = node.forms.is_empty() || way == Way::Listed;
        if at_the_start && node.human.is_none() && !naming::is_markdown(&url) {
            node.human = Some(url.clone());
        }
        // A listed Markdown copy is smaller than its page, and needs no JavaScript.
        let first = way == Way::Listed && naming::is_markdown(&url) && node.answer.is_none();
        self.add_form(number, url, first);
        number
    }

    fn create(&mut self, key: String, way: Way) -> usize {
        let number = self.nodes.len();
        self.numbers.insert(key.clone(), number);
        self.nodes.push(Node {
            key,
            forms: Vec::with_capacity(1),
            tried: 0,
            human: None,
            way,
            listed: false,
            linked: false,
            roams: false,
            depth: if let Way::Linked(parent) = way { self.nodes[parent].depth + 1 } else { 0 },
            busy: false,
            answer: None,
            outcome: None,
        });
        number
    }

    fn add_form(&mut self, number: usize, url: Url, first: bool) {
        let node = &mut self.nodes[number];
        if !node.forms.contains(&url) {
            node.forms.insert(if first { node.tried } else { node.forms.len() }, url);
        }
        self.wake(number);
    }

    /// Queues a page that has given nothing so far and has a form left to try.
    fn wake(&mut self, number: usize) {
        let node = &mut self.nodes[number];
        let is_read = matches!(node.outcome, Some((Outcome::Read(_), _)));
        if !node.busy && !is_read && node.tried < node.forms.len() {
            node.busy = true;
            self.queue.push_back(number);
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
                let (turn, errand) = (asked, self.errand(number));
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

    fn errand(&mut self, number: usize) -> Errand {
        let node = &mut self.nodes[number];
        // Facts are compared in the form that they were read in, whatever the indexes say today.
        if node.tried == 0
            && node.answer.is_none()
            && let Some(visit) =
                self.visitor.memory.visit(&node.key).filter(|visit| visit.page.is_some())
            && let Ok(last) = Url::parse(&visit.url)
            && naming::is_markdown(&last) != naming::is_markdown(&node.forms[0])
        {
            node.forms.retain(|form| *form != last);
            node.forms.insert(0, last);
        }
        let form = node.forms[node.tried].clone();
        Errand {
            key: node.key.clone(),
            copy_of: node.human.clone().filter(|_| naming::is_markdown(&form)),
            form,
            roams: node.roams,
            answer: node.answer.take().map(|answer| *answer),
        }
    }

    fn take(&mut self, number: usize, outcome: Outcome, links: Vec<String>) {
        let node = &mut self.nodes[number];
        let (form, roams) = (node.tried, node.roams);
        (node.tried, node.busy) = (form + 1, false);
        let next = match &outcome {
            Outcome::Shell(copy) => copy.clone().map(|copy| (copy, true)),
            Outcome::Moved(to) => Some((to.clone(), false)),
            _ => None,
        };
        if node.outcome.as_ref().is_none_or(|(best, _)| outcome.weight() > best.weight()) {
            node.outcome = Some((outcome, form));
        }
        match next {
            Some((copy, true)) => self.add_form(number, copy, false),
            Some((to, _)) if roams && self.visitor.crawl.may_roam(&to) => {
                _ = self.insist(to, Way::Linked(number))
            }
            Some((to, _)) => _ = self.offer(to, Way::Linked(number)),
            None => {}
        }
        self.wake(number);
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
