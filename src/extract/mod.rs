//! Documents in, facts and doubts out. No list of known names: signals read how a page is built.
//!
//! [`Extractor::survey`] reads one page into candidates, on any thread. [`Extractor::conclude`]
//! weighs the candidates of all pages, with one file of signals for each kind of fact.

mod contract;
mod doubts;
mod explain;
mod groups;
mod kinds;
mod labels;
mod layout;
mod notes;
mod page_topic;
mod paths;
mod ratings;
mod renames;
mod sample;
mod signal;
mod statements;
mod topic;
mod words;

use std::borrow::Cow;
use std::collections::BTreeMap;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use layout::Layout;
pub use signal::{Score, Signal};
pub use statements::ScoredName;
use statements::Statements;

use crate::edition::Edition;
use crate::fact::{Capability, Fact};
use crate::language::{Cue, Vocabulary};
use crate::model::doubt::Answer;
use crate::outcome::Occurrence;
use crate::page::{Document, Page};

/// Goes up whenever equal pages can give other facts. A test on the fixtures holds it to that.
pub const RULES_VERSION: u32 = 3;

/// Signs of a file's name, which make a page worth parsing whatever its words.
const FILE_MARKS: [&str; 6] = [".md", ".json", ".toml", ".yaml", ".yml", "~/"];

/// What a project can tell the extractor about its vendor.
#[derive(Clone, Debug, Default, Hash)]
pub struct Hints {
    /// The vendor's own nouns for capabilities.
    pub nouns: BTreeMap<Capability, Vec<String>>,
    /// The maintainer's answers on groups.
    pub answers: Vec<Answer>,
}

/// What one page offers, before the other pages are known. Much smaller than the page.
#[derive(Clone, Debug)]
pub struct Survey {
    page: String,
    groups: Vec<groups::Group>,
    paths: Vec<paths::PathMention>,
    contract: contract::Contract,
    components: Vec<Fact>,
    /// How many events it says that there are.
    event_count: Option<usize>,
    accounts: Vec<ratings::Account>,
    denials: Vec<ratings::Denial>,
    notes: notes::Quotable,
}

/// The extraction rules, ready to run on any thread.
#[derive(Debug)]
pub struct Extractor {
    vocabulary: Cow<'static, Vocabulary>,
    cues: AhoCorasick,
    answers: Vec<Answer>,
    rules: String,
}

impl Extractor {
    /// Prepares the rules.
    pub fn new(hints: &Hints) -> Self {
        let vocabulary = Vocabulary::with_nouns(&hints.nouns);
        let mut rules = RULES_VERSION.to_string();
        for (capability, nouns) in &hints.nouns {
            rules.extend(nouns.iter().map(|noun| format!(" {capability}={noun}")));
        }
        for Answer { group, capability, kind, accept } in &hints.answers {
            rules += &format!(" {}#{}:{capability}:{kind}={accept}", group.page, group.section);
        }
        let cues = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .kind(Some(AhoCorasickKind::DFA))
            .build(vocabulary.phrases(Cue::Stem).chain(FILE_MARKS))
            .expect("a few short patterns");
        Self { vocabulary, cues, answers: hints.answers.clone(), rules }
    }

    /// The version of the rules, and the hints. It differs whenever equal pages could give other facts.
    pub fn rules(&self) -> String {
        self.rules.clone()
    }

    /// Strings without white space, in any ASCII case. A page with none in its content is silent.
    pub fn cues(&self) -> &AhoCorasick {
        &self.cues
    }

    /// Reads one page. `None` means that it cannot bear on any fact, whatever other pages say.
    pub fn survey(&self, page: &Page, document: &Document) -> Option<Survey> {
        let layout = Layout::new(page, document, &self.vocabulary);
        if !layout.texts().any(|(_, text)| self.cues.is_match(text)) {
            return None;
        }
        let accounts = ratings::accounts(&layout);
        let mut groups = groups::collect(&layout);
        groups.retain(kinds::is_candidate);
        let denials = ratings::denials(&layout);
        let survey = Survey {
            page: page.id.clone(),
            paths: paths::mentions(&layout, &denials),
            contract: contract::Contract::of(&layout),
            components: kinds::components::collect(&layout),
            event_count: kinds::counts::stated(&layout),
            denials,
            notes: notes::collect(&layout, &accounts),
            groups,
            accounts,
        };
        let Survey { groups, paths, components, accounts, denials, .. } = &survey;
        let offered =
            groups.len() + paths.len() + components.len() + accounts.len() + denials.len();
        // It is kept until the crawl ends, and a copy has none of its spare capacity.
        (offered > 0 || !survey.contract.is_empty()).then(|| survey.clone())
    }

    /// What each section of a page is about. `None` is for a page that states no facts, such as a
    /// changelog.
    pub fn topics(&self, page: &Page, document: &Document) -> Option<Vec<Option<Capability>>> {
        let contexts = Layout::new(page, document, &self.vocabulary).contexts;
        let states_facts = contexts.first()?.role != topic::PageRole::History;
        states_facts.then(|| contexts.iter().map(|context| context.topic).collect())
    }

    /// Weighs all surveys, in any order. `labels` maps a site's label ids to their names.
    pub fn conclude(&self, surveys: &[Survey], labels: &BTreeMap<String, String>) -> Edition {
        let surveys = in_page_order(surveys);
        let mut statements = self.weigh(&surveys, Statements::default());
        let mut facts = statements.facts();
        let (ratings, pages) = ratings::rate(&surveys, &facts, labels, &self.vocabulary);
        let notes = notes::choose(&pages, &surveys, &facts);
        notes::mark_blocking(&mut facts, &notes);
        let mut edition = Edition { ratings, facts, notes, doubts: Vec::new() };
        edition.doubts =
            doubts::ask(&statements.judgements, &kinds::disagreements(&edition, &surveys));
        edition.doubts.extend(kinds::details::doubts(&statements.judgements));
        edition
    }

    /// Every candidate of these surveys, with the signals that hold of it.
    pub fn judgements<'a>(&self, surveys: &'a [Survey]) -> Vec<ScoredName<'a>> {
        self.weigh(&in_page_order(surveys), Statements::keeping_all()).judgements
    }

    /// The scores of a page's possible topics, and of its accounts of capabilities.
    pub fn page_scores(&self, page: &Page, document: &Document) -> Vec<Score> {
        let layout = Layout::new(page, document, &self.vocabulary);
        let accounts = ratings::accounts(&layout).into_iter().map(|account| account.certain);
        page_topic::scores(&layout).into_iter().chain(accounts).collect()
    }

    /// Says where a term occurs in these pages, and why it was taken or left.
    pub fn explain(&self, term: &str, pages: &[(Page, Document)]) -> Vec<Occurrence> {
        let surveys: Vec<_> = pages.iter().filter_map(|(p, d)| self.survey(p, d)).collect();
        let layouts = pages.iter().map(|(p, d)| Layout::new(p, d, &self.vocabulary));
        explain::occurrences(term, self.judgements(&surveys), layouts)
    }

    fn weigh<'a>(&self, surveys: &[&'a Survey], mut statements: Statements<'a>) -> Statements<'a> {
        kinds::weigh(surveys, &self.answers, &mut statements);
        let mentions: Vec<_> = surveys.iter().flat_map(|survey| &survey.paths).collect();
        paths::weigh(&mentions, &self.vocabulary, &mut statements);
        contract::attach(surveys, &mut statements);
        statements
    }
}

/// Every signal.
pub fn signals() -> impl Iterator<Item = &'static Signal> {
    let on_pages = page_topic::TOPIC
        .iter()
        .map(|test| test.0)
        .chain(ratings::CERTAIN.iter().map(|test| test.0));
    kinds::all_signals().chain(paths::all_signals()).chain(on_pages)
}

fn in_page_order(surveys: &[Survey]) -> Vec<&Survey> {
    let mut surveys: Vec<_> = surveys.iter().collect();
    surveys.sort_by_key(|survey| &survey.page);
    surveys
}
