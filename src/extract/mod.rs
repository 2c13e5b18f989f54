//! Documents in, facts out.

use std::collections::BTreeMap;

use aho_corasick::AhoCorasick;
use schemars::JsonSchema;
use serde::Serialize;

use crate::edition::Edition;
use crate::fact::Capability;
use crate::page::{Document, Page};

/// What a project can tell the extractor about its vendor.
#[derive(Clone, Debug, Default, Hash)]
pub struct Hints {
    /// The vendor's own nouns for capabilities.
    pub nouns: BTreeMap<Capability, Vec<String>>,
}

/// What one page offers, before the other pages are known. Much smaller than the page.
#[derive(Clone, Debug)]
pub struct Survey {}

/// One place where a term occurs, and what became of it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Occurrence {
    /// A deep link.
    pub url: String,
    /// The words around the term.
    pub quote: String,
    /// Whether it gave a fact.
    pub taken: bool,
    /// Why it was taken or left.
    pub reason: String,
}

/// The extraction rules, ready to run on any thread.
#[derive(Debug)]
pub struct Extractor {
    cues: AhoCorasick,
}

impl Extractor {
    /// Prepares the rules.
    pub fn new(_hints: &Hints) -> Self {
        let cues = [
            "hook",
            "skill",
            "agent",
            "mcp",
            "slash",
            "rule",
            "guideline",
            "instruction",
            ".md",
            "plugin",
            "extension",
            "frontmatter",
            ".json",
        ];
        Self {
            cues: AhoCorasick::builder()
                .ascii_case_insensitive(true)
                .build(cues)
                .expect("few patterns"),
        }
    }

    /// A fingerprint of the rules and hints. It differs whenever equal pages could give other facts.
    pub fn rules(&self) -> String {
        String::new()
    }

    /// Strings without white space, in any ASCII case. A page with none in its content is silent.
    pub fn cues(&self) -> &AhoCorasick {
        &self.cues
    }

    /// Reads one page. `None` means that it cannot bear on any fact, whatever other pages say.
    pub fn survey(&self, _page: &Page, _document: &Document) -> Option<Survey> {
        Some(Survey {})
    }

    /// Weighs all surveys, in any order. `labels` maps a site's label ids to their names.
    pub fn conclude(&self, _surveys: &[Survey], _labels: &BTreeMap<String, String>) -> Edition {
        Edition::default()
    }

    /// Says where a term occurs in these pages, and why it was taken or left.
    pub fn explain(&self, _term: &str, _pages: &[(Page, Document)]) -> Vec<Occurrence> {
        Vec::new()
    }
}
