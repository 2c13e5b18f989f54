//! An edition: everything that a platform's docs state on one day.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fact::{Capability, Evidence, Fact, Kind, Moment, named};
use crate::model::doubt::Doubt;
use crate::model::selector::Selector;
use crate::rating::{Level, Rating};
use crate::time::Date;

named! {
    /// What a note tells about its capability.
    NoteRole {
        /// What the feature is.
        Introduction = "introduction",
        /// How it is used: a command's arguments, a hook's exit codes, MCP's transports.
        Usage = "usage",
        /// A sample; the quote keeps its line breaks.
        Sample = "sample",
        /// A limit that the docs state.
        Limit = "limit",
        /// Hooks of the events in `terms` can block.
        Blocking = "blocking",
        /// Hooks of the events in `terms` cannot block.
        NonBlocking = "non_blocking",
    }
}

named! {
    /// What a sample is of.
    SampleOf {
        /// A whole file, or a hook's entry in the settings.
        File = "file",
        /// What a hook receives before a tool call.
        Input = "input",
        /// What a hook returns before a tool call.
        Output = "output",
        /// The entry of an MCP server that runs as a process.
        Local = "local",
        /// The entry of an MCP server that has a URL.
        Remote = "remote",
        /// What a user types to pass arguments to a command.
        Call = "call",
    }
}

/// A quoted passage on a capability. Notes are rendered, and are never drift.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    /// What it is about.
    pub capability: Capability,
    /// What it tells.
    pub role: NoteRole,
    /// A sample's language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// What a sample is of. `input` also marks a note on stdin, and `output` one on an event that
    /// only its output can block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of: Option<SampleOf>,
    /// A sample's keys as they nest, with `…` for the vendor's own values. It stands for a sample
    /// that is too long to quote, or that `vendor_text` keeps out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    /// The code terms in the passage, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<String>,
    /// The passage and its link.
    #[serde(flatten)]
    pub evidence: Evidence,
}

/// The ratings, facts and notes of one edition of the docs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Edition {
    /// The rating of each of the six capabilities.
    pub ratings: BTreeMap<Capability, Rating>,
    /// The facts, sorted by capability, kind and name.
    pub facts: Vec<Fact>,
    /// Quoted passages, by capability and then in reading order.
    #[serde(default)]
    pub notes: Vec<Note>,
    /// The open questions, the most useful first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
}

impl Edition {
    /// A capability's level.
    pub fn level(&self, capability: Capability) -> Level {
        self.ratings.get(&capability).map_or(Level::Unknown, |rating| rating.level)
    }

    /// The facts of one kind that hold today.
    pub fn in_force(&self, kind: Kind) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(move |fact| fact.kind == kind && fact.status.in_force())
    }

    /// Whether a fact is documented and in force. `fact` is `KIND:NAME` or `KIND:CAPABILITY:NAME`.
    ///
    /// # Panics
    /// If `fact` has neither form, so that a slip in a test cannot pass for a missing fact.
    pub fn documents(&self, fact: &str) -> bool {
        self.holds(&fact.parse().unwrap_or_else(|fault| panic!("{fault}")))
    }

    /// Whether a fact that a selector names is in force.
    pub fn holds(&self, selector: &Selector) -> bool {
        self.facts.iter().any(|fact| selector.is_stated_by(fact) && fact.status.in_force())
    }

    /// Whether the docs list all of a capability's facts of one kind, with no open doubt on them.
    /// Only then is a name outside the list wrong.
    pub fn is_closed(&self, capability: Capability, kind: Kind) -> bool {
        let mut on_names = self.doubts.iter().filter(|doubt| doubt.owner().is_none());
        self.in_force(kind).any(|fact| fact.capability == capability && fact.closed)
            && !on_names.any(|doubt| (doubt.capability, doubt.kind) == (capability, kind))
    }

    /// Whether a fact can be the ground of an error: it is confirmed, and in no open doubt.
    pub(crate) fn is_sure(&self, fact: &Fact) -> bool {
        let mut doubts = self
            .doubts
            .iter()
            .filter(|it| (it.capability, it.kind) == (fact.capability, fact.kind));
        !fact.unconfirmed && !doubts.any(|doubt| doubt.names.contains(&fact.name))
    }

    /// Whether a value or a file type outside those of a fact can be the ground of an error.
    pub(crate) fn has_sure_values(&self, fact: &Fact) -> bool {
        let is_on_them = |doubt: &Doubt| {
            doubt
                .owner()
                .is_some_and(|name| (doubt.capability, doubt.kind, name) == fact.identity())
        };
        self.is_sure(fact) && !self.doubts.iter().any(is_on_them)
    }

    /// Whether an event matches on the names of tools or subagents, of which the docs list only some.
    pub(crate) fn matches_names(&self, event: &Fact) -> bool {
        self.in_force(Kind::AgentTool).any(|tool| event.attributes.values.contains(&tool.name))
            || event.attributes.moment.is_some_and(Moment::matches_names)
    }

    /// The facts that stayed although the rules no longer find them.
    pub fn unconfirmed(&self) -> impl Iterator<Item = &Fact> {
        self.facts.iter().filter(|fact| fact.unconfirmed)
    }

    /// The evidence of every fact and rating.
    pub fn evidence(&self) -> impl Iterator<Item = &Evidence> {
        let rated = self.ratings.values().flat_map(|rating| &rating.evidence);
        self.facts.iter().flat_map(|fact| &fact.evidence).chain(rated)
    }

    /// The evidence of every fact, rating and note.
    pub fn citations(&self) -> impl Iterator<Item = &Evidence> {
        self.evidence().chain(self.notes.iter().map(|note| &note.evidence))
    }

    /// Capabilities that are documented and yet gave no fact, which suggests a miss.
    pub fn gaps(&self) -> impl Iterator<Item = (Capability, &Evidence)> {
        self.ratings.iter().filter_map(|(&capability, rating)| {
            let documented = matches!(rating.level, Level::Native | Level::Partial);
            let silent = self.facts.iter().all(|fact| fact.capability != capability);
            Some((capability, rating.evidence.first()?)).filter(|_| documented && silent)
        })
    }

    /// Gives each fact the `since` that it had in the `last` edition, or else `date`.
    pub(crate) fn date_facts(&mut self, last: Option<&Self>, date: Option<Date>) {
        let last = last.iter().flat_map(|last| &last.facts);
        let known: BTreeMap<_, _> = last.map(|fact| (fact.identity(), fact.since)).collect();
        for fact in &mut self.facts {
            fact.since = known.get(&fact.identity()).copied().flatten().or(date);
        }
    }

    /// The same edition with links in place of the vendor's words.
    pub fn without_vendor_text(mut self) -> Self {
        self.facts.iter_mut().for_each(|fact| fact.summary = None);
        let facts = self.facts.iter_mut().flat_map(|fact| &mut fact.evidence);
        let ratings = self.ratings.values_mut().flat_map(|rating| &mut rating.evidence);
        let notes = self.notes.iter_mut().map(|note| &mut note.evidence);
        let doubts = self.doubts.iter_mut().flat_map(|doubt| &mut doubt.evidence);
        facts.chain(ratings).chain(notes).chain(doubts).for_each(|evidence| evidence.quote.clear());
        self
    }
}
