//! The classes of the part `[cues]` of `vocabulary.toml`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::endings;
use super::lexicon::{Class, Lexicon, Set, part, words};
use crate::fact::{Capability, Scope};

/// A class of phrases. `vocabulary.toml` lists and explains each.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Cue {
    Hooks, Rules, RulesLoosely, Skills, Commands, CommandsLoosely, Agents, AgentsLoosely, Mcp,
    Extensions, Config, Unrelated, Permitting, Invoking,
    HooksDescribed, RulesDescribed, SkillsDescribed, CommandsDescribed, AgentsDescribed,
    Not, NotBefore, NotAfter, RemovedBefore, RemovedAfter, Legacy, StillWorks, Successor, Planned,
    Early, Stable, Example, Import, Foreign, Condition, Turn, Joiner, Required, Demands, Optional,
    Silent, Sdk, Compare, Equivalent, Filler, Opening, Feature, UserDefined, BuiltIn, Cli, Ide,
    Event, HookType, RunByModel, Fires, Emits, Matcher, Value, Payload, Field, Markdown, TopLevel, Format, Frontmatter, Tool, Name, Type, Default,
    Description, Yes, Before, Moment, ToolCall, Package,
    Location, Reads, Root, Personal, Home, Order, State, Writes, Toggle, Qualifier, Stock, Advice, Usage, Limit, Stem,
}

impl Class for Cue {
    fn index(self) -> u32 {
        self as u32
    }
}

/// A set of cues.
pub type Cues = Set<Cue>;

/// The shared English words.
pub type Vocabulary = Lexicon<Cue>;

impl Vocabulary {
    /// The vocabulary as it ships.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Vocabulary> = LazyLock::new(|| Lexicon::of(part("cues")));
        &ENGLISH
    }

    /// The vocabulary with a vendor's own nouns, as the setting `nouns` gives them.
    pub fn with_nouns(nouns: &BTreeMap<Capability, Vec<String>>) -> Cow<'static, Self> {
        let mut vocabulary = Cow::Borrowed(Self::english());
        for (&capability, nouns) in nouns {
            nouns.iter().for_each(|noun| vocabulary.to_mut().add_noun(capability, noun));
        }
        vocabulary
    }

    /// Adds a vendor's own noun for a capability, in the singular and the plural.
    pub fn add_noun(&mut self, capability: Capability, noun: &str) {
        let singular = endings::singular(noun.trim());
        let Some(last) = words(singular).last() else { return };
        self.add(Cue::Stem, &singular[last]);
        for form in [noun, singular, &endings::plural(singular)] {
            self.add(Cue::of(capability), form);
            if capability == Capability::Commands {
                self.add(Cue::UserDefined, form);
            }
        }
    }
}

impl Cue {
    /// The class of a capability's nouns.
    pub fn of(capability: Capability) -> Self {
        match capability {
            Capability::Hooks => Self::Hooks,
            Capability::Rules => Self::Rules,
            Capability::Skills => Self::Skills,
            Capability::Commands => Self::Commands,
            Capability::Agents => Self::Agents,
            Capability::Mcp => Self::Mcp,
            Capability::Extensions => Self::Extensions,
            Capability::Config => Self::Config,
        }
    }

    /// The class of the words for what a capability does.
    pub fn described(capability: Capability) -> Self {
        match capability {
            Capability::Hooks => Self::HooksDescribed,
            Capability::Rules => Self::RulesDescribed,
            Capability::Skills => Self::SkillsDescribed,
            Capability::Commands => Self::CommandsDescribed,
            Capability::Agents => Self::AgentsDescribed,
            other => Self::of(other),
        }
    }

    /// The class of the everyday words that can also mean a capability.
    pub fn loosely(capability: Capability) -> Self {
        match capability {
            Capability::Rules => Self::RulesLoosely,
            Capability::Commands => Self::CommandsLoosely,
            Capability::Agents => Self::AgentsLoosely,
            other => Self::of(other),
        }
    }
}

impl Cues {
    /// The rated capabilities that these cues name outright.
    pub fn capabilities(self) -> impl Iterator<Item = Capability> {
        Capability::RATED.into_iter().filter(move |&capability| self.has(Cue::of(capability)))
    }

    /// The capability that they name, outright or else loosely.
    pub(crate) fn capability(self) -> Option<Capability> {
        let all = || Capability::ALL.iter().copied();
        all().find(|&it| self.has(Cue::of(it))).or_else(|| all().find(|&it| self.touch(it)))
    }

    /// Whether they name a capability, outright or loosely.
    pub fn touch(self, capability: Capability) -> bool {
        self.has(Cue::of(capability)) || self.has(Cue::loosely(capability))
    }
}

/// The part `[lists]`: words that are compared as they are spelled.
#[derive(Deserialize)]
pub(super) struct WordLists {
    pub abbreviations: Vec<String>,
    pub open_abbreviations: Vec<String>,
    pub list_words: Vec<String>,
    pub project_folders: Vec<String>,
    pub package_folders: Vec<String>,
    pub spaced_folders: Vec<String>,
    pub scopes: BTreeMap<String, Scope>,
    pub numbers: BTreeMap<String, usize>,
}

pub(super) static LISTS: LazyLock<WordLists> = LazyLock::new(|| part("lists"));
