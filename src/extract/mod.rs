//! Documents in, facts out. No list of known names: the rules read how a page is built.
//!
//! [`Extractor::survey`] reads one page into candidates, on any thread. [`Extractor::conclude`]
//! weighs the candidates of all pages, with one file for each kind of fact.

mod components;
mod config_keys;
mod events;
mod explain;
mod fields;
mod groups;
mod layout;
mod notes;
mod paths;
mod ratings;
mod rulings;
mod sample;
mod tools;
mod topic;

use std::borrow::Cow;
use std::collections::BTreeMap;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use events::matchers;
pub use explain::Occurrence;
use layout::Layout;
use rulings::Rulings;

use crate::edition::{Edition, Note};
use crate::fact::{Capability, Fact};
use crate::language::{Cue, Vocabulary};
use crate::model::doubt::Answer;
use crate::page::{Document, Page};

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
    paths: Vec<paths::Mention>,
    matchers: Vec<matchers::Matchers>,
    components: Vec<Fact>,
    accounts: Vec<ratings::Account>,
    denials: Vec<ratings::Denial>,
    notes: Vec<Note>,
}

/// The extraction rules, ready to run on any thread.
#[derive(Debug)]
pub struct Extractor {
    vocabulary: Cow<'static, Vocabulary>,
    cues: AhoCorasick,
    rules: String,
}

impl Extractor {
    /// Prepares the rules.
    pub fn new(hints: &Hints) -> Self {
        let mut vocabulary = Cow::Borrowed(Vocabulary::english());
        let mut rules = env!("PLATSPEC_RULES").to_owned();
        for (&capability, nouns) in &hints.nouns {
            for noun in nouns {
                rules += &format!(" {capability}={noun}");
                vocabulary.to_mut().add_noun(capability, noun);
            }
        }
        let cues = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .kind(Some(AhoCorasickKind::DFA))
            .build(vocabulary.phrases(Cue::Stem).chain(FILE_MARKS))
            .expect("a few short patterns");
        Self { vocabulary, cues, rules }
    }

    /// A fingerprint of the rules and hints. It differs whenever equal pages could give other facts.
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
        let groups = groups::collect(&layout);
        let accounts = ratings::accounts(&layout);
        let survey = Survey {
            page: page.id.clone(),
            paths: paths::mentions(&layout),
            matchers: matchers::collect(&layout),
            components: components::collect(&layout),
            denials: ratings::denials(&layout),
            notes: notes::collect(&layout, &accounts),
            groups,
            accounts,
        };
        let silent = survey.groups.is_empty()
            && survey.paths.is_empty()
            && survey.components.is_empty()
            && survey.accounts.is_empty()
            && survey.denials.is_empty();
        (!silent).then_some(survey)
    }

    /// What each section of a page is about.
    pub fn topics(&self, page: &Page, document: &Document) -> Vec<Option<Capability>> {
        let layout = Layout::new(page, document, &self.vocabulary);
        layout.settings.iter().map(|setting| setting.topic).collect()
    }

    /// Whether a page can state facts. A changelog cannot.
    pub fn states_facts(&self, page: &Page, document: &Document) -> bool {
        let layout = Layout::new(page, document, &self.vocabulary);
        layout.settings.first().is_some_and(|page| !page.silent)
    }

    /// Weighs all surveys, in any order. `labels` maps a site's label ids to their names.
    pub fn conclude(&self, surveys: &[Survey], labels: &BTreeMap<String, String>) -> Edition {
        let surveys = in_page_order(surveys);
        let facts = self.rule(&surveys, Rulings::default()).into_facts();
        let (ratings, pages) = ratings::rate(&surveys, &facts, labels, &self.vocabulary);
        Edition { ratings, facts, notes: notes::choose(&pages), doubts: Vec::new() }
    }

    /// Says where a term occurs in these pages, and why it was taken or left.
    pub fn explain(&self, term: &str, pages: &[(Page, Document)]) -> Vec<Occurrence> {
        let surveys: Vec<_> = pages.iter().filter_map(|(p, d)| self.survey(p, d)).collect();
        let rulings = self.rule(&in_page_order(&surveys), Rulings::watching(term));
        let layouts = pages.iter().map(|(p, d)| Layout::new(p, d, &self.vocabulary));
        explain::occurrences(term, rulings, layouts)
    }

    fn rule(&self, surveys: &[&Survey], mut rulings: Rulings) -> Rulings {
        let groups: Vec<_> = surveys.iter().flat_map(|survey| &survey.groups).collect();
        let mentions: Vec<_> = surveys.iter().flat_map(|survey| &survey.paths).collect();
        let hooks_via = events::rule(&groups, &mut rulings);
        matchers::rule(surveys.iter().flat_map(|survey| &survey.matchers), &mut rulings);
        fields::rule(&groups, &mut rulings);
        tools::rule(&groups, &mut rulings);
        config_keys::rule(&groups, &mut rulings);
        components::rule(surveys.iter().flat_map(|survey| &survey.components), &mut rulings);
        paths::rule(&mentions, hooks_via, &self.vocabulary, &mut rulings);
        rulings
    }
}

fn in_page_order(surveys: &[Survey]) -> Vec<&Survey> {
    let mut surveys: Vec<_> = surveys.iter().collect();
    surveys.sort_by_key(|survey| &survey.page);
    surveys
}
