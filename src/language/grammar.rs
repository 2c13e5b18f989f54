//! The reader's parts of `vocabulary.toml`: classes of words, and patterns over them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::lexicon::{Class, Lexicon, Set, part};
use super::pattern::{Pattern, class};
use super::wording::{Actor, Wording, WordingGroup};
use super::{Cue, Cues};
use crate::fact::Kind;

/// A class of words. The part `[words]` lists and explains those of the first group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum GrammarWord {
    Filler, Scope, Whole, Noun, Partly, Narrowing, Event, Field, Number, Article, Definite, Indefinite,
    Platform, Anaphor, Pronoun, They, Topic, We, You, Cli, Surface, Compared, Past, Reported, Now, Supposed, Modal,
    Be, Auxiliary, Can, Not, No, NoLonger, Without, Yes, Adverb, Hedge, Wishes, Likewise,
    Has, Reads, Lacks, Ignores, Handles, Omits, Fails, Harmless, Calls, Places, Packs, Lives, Matches,
    Preposition, InPlace, Purpose, Closes, And, Or, Turn, Import,
    Available, Gone, Withdrawn, Planned, Packed, Current, Stable, Early, Leaves, Partial, Full,
    Optional, Required, Demands, Enough, Only, Limited, Besides, NoMore, Everything, Both, Roughly,
    Outranks, Precedes, Follows, Then, Order, Elaborates, Status, Heading, Renames, Renamed, Tooling, Trouble,
    // From the cues, the kinds, the moments and the products' names.
    Feature, Everyday, Legacy, StillWorks, Successor, Example, Foreign, Kind, Moment, Own, Other,
    // From a token's form.
    Any, Unknown, Term, Literal, Capital, Path, CapabilityPath, Symbol, Possessive, Comma, Colon, Break, Open, Close, Question,
    // From the part `[senses]`.
    Beside, Plural, Owned, Count, Restates, Advice, Anew, Ends,
}

/// A set of classes.
pub type Words = Set<GrammarWord>;

macro_rules! classes {
    ($($class:ty),+) => {
        $(impl Class for $class {
            fn index(self) -> u32 {
                self as u32
            }
        })+
    };
}
classes!(GrammarWord, Kind);

/// A rule that settles what some words are by their neighbours.
pub struct Sense {
    pub pattern: Pattern,
    /// The classes of the one token that takes their place. With none, they are dropped.
    pub becomes: Option<Words>,
    pub gains: Words,
    pub loses: Words,
}

/// The words and patterns of the reader.
pub struct Grammar {
    pub words: Lexicon<GrammarWord>,
    pub kinds: Lexicon<Kind>,
    pub senses: Vec<Sense>,
    pub wordings: Vec<Wording>,
    pub subjects: Vec<(Actor, Pattern)>,
    patterns: BTreeMap<Phrasing, Pattern>,
}

/// A pattern that the reader's code asks for. The part `[shapes]` explains each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Phrasing {
    Opening, Phrase, Container, Ending, OpenEnding, Qualified, Verb, Holder, OwnLabel, Carries, GoesOn, Continues, Echo, Object,
    Plain, Doubt, Telling, Idle, Unchecked, Answer, Asking, ProductName,
    ToolTitle, ToolsLegend, ToolOpening, Key, Inherent, Timing, Attributed, Supposing, Target, Located, Values, Valued, Role, Payload, Receives, Reason, Introduces,
}

/// The grammar as it ships.
pub static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let groups = part("groups");
    let pattern = |text: &str| Pattern::new(text, &groups);
    let (mut words, mut kinds) = (Lexicon::of(part("words")), Lexicon::of(part("kinds")));
    // A key's noun stands for any kind of key, and a path is told by its form.
    for &kind in Kind::ALL.iter().filter(|kind| kind.row().capability.is_some()) {
        let noun = kind.row().noun;
        [noun, &format!("{noun}s")].into_iter().for_each(|noun| kinds.add(kind, noun));
        kinds.phrases(kind).for_each(|noun| words.add(GrammarWord::Kind, noun));
    }
    let sense = |(text, change): (String, String)| {
        let marked =
            |mark| change.split(' ').filter_map(move |it| it.strip_prefix(mark)).map(class);
        let replaces = !change.starts_with(['+', '-']);
        Sense {
            pattern: pattern(&text),
            becomes: replaces.then(|| change.split_whitespace().map(class).collect()),
            gains: marked('+').collect(),
            loses: marked('-').collect(),
        }
    };
    let wordings: Vec<WordingGroup> = part("wordings");
    let (subjects, shapes): (Vec<(Actor, String)>, BTreeMap<Phrasing, String>) =
        (part::<GrammarRules<_>>("subjects").rules, part("shapes"));
    Grammar {
        words,
        kinds,
        senses: part::<GrammarRules<_>>("senses").rules.into_iter().map(sense).collect(),
        wordings: wordings.iter().flat_map(|group| group.wordings(pattern)).collect(),
        subjects: subjects.into_iter().map(|(actor, text)| (actor, pattern(&text))).collect(),
        patterns: shapes.into_iter().map(|(shape, text)| (shape, pattern(&text))).collect(),
    }
});

/// A part whose order matters.
#[derive(Deserialize)]
struct GrammarRules<T> {
    rules: Vec<T>,
}

impl Phrasing {
    pub fn pattern(self) -> &'static Pattern {
        &GRAMMAR.patterns[&self]
    }
}

/// The classes that a phrase of the part `[cues]` has for the reader.
pub fn words_of(cues: Cues) -> Words {
    let shared = [
        (Cue::Early, GrammarWord::Early),
        (Cue::Stable, GrammarWord::Stable),
        (Cue::Legacy, GrammarWord::Legacy),
        (Cue::StillWorks, GrammarWord::StillWorks),
        (Cue::Successor, GrammarWord::Successor),
        (Cue::Planned, GrammarWord::Planned),
        (Cue::Required, GrammarWord::Required),
        (Cue::Demands, GrammarWord::Demands),
        (Cue::Optional, GrammarWord::Optional),
        (Cue::Condition, GrammarWord::Supposed),
        (Cue::Turn, GrammarWord::Turn),
        (Cue::Example, GrammarWord::Example),
        (Cue::Import, GrammarWord::Import),
        (Cue::Foreign, GrammarWord::Foreign),
        (Cue::Unrelated, GrammarWord::Unknown),
    ];
    shared.into_iter().filter(|&(cue, _)| cues.has(cue)).map(|(_, word)| word.into()).collect()
}
