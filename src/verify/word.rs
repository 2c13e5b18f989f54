//! The classes of words that the grammar of claims is written in.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::language::lexicon::{Class, Lexicon, Set};
use crate::language::{Cue, Cues};

/// A class of words. `words.toml` lists those of the first group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub(super) enum Word {
    Filler, Scope, Whole, Noun, Narrowing, Event, Field, Anaphor, Fails, Places, Everything, NoMore, Harmless, Used, Calls,
    Platform, Pronoun, We, You, Cli, Surface, Compared, Past, Reported, Now, Supposed,
    Be, Auxiliary, Bidding, Can, Not, No, Without, Yes, Adverb, ByDefault,
    Has, Reads, Lacks, Handles, Omits, Packs, Lives, Preposition, InPlace, Purpose, Closes,
    Available, Gone, Packed, Excluded, Current, Stable, Early, Partial, Full, Native,
    Optional, Required, Demands, Only, Limited, Besides, Roughly, Outranks, Precedes, Follows, Then, Order,
    Status, Heading, Number, Turn, Import,
    Article, Definite, Each, Both, Its, They, There, Here, Which, So, In, By, Upon, Gets, Ignores,
    Bundled, Withdrawn, Indefinite, Leaves, Hedge, Ours, Wishes, For, With, Must, Likewise, Elaborates,
    Modal, Topic, Of, Sort, Enough, Absence, And, Or,
    // From the shared vocabulary.
    Feature, Legacy,
    // From the platforms' names.
    Own, Other,
    // From a token's form.
    Term, Path, Symbol, Possessive, Comma, Colon, Break, Open, Close, Question,
    // Any other word or mark.
    Unknown,
}

impl Class for Word {
    fn index(self) -> u32 {
        self as u32
    }
}

/// A set of classes.
pub(super) type Words = Set<Word>;

/// The words of claims, and the names of the platform and of the other products.
pub(super) fn lexicon(own: &[String], others: &[String]) -> Lexicon<Word> {
    static WORDS: LazyLock<Lexicon<Word>> =
        LazyLock::new(|| Lexicon::new(include_str!("words.toml")));
    let mut lexicon = WORDS.clone();
    own.iter().for_each(|name| lexicon.add(Word::Own, name));
    others.iter().for_each(|name| lexicon.add(Word::Other, name));
    lexicon
}

/// The classes that a phrase of the shared vocabulary has in a claim.
pub(super) fn shared(cues: Cues) -> Words {
    [
        (Cue::Early, Word::Early),
        (Cue::Stable, Word::Stable),
        (Cue::Legacy, Word::Legacy),
        (Cue::Planned, Word::Gone),
        (Cue::Required, Word::Required),
        (Cue::Demands, Word::Demands),
        (Cue::Optional, Word::Optional),
        (Cue::Condition, Word::Supposed),
        (Cue::Turn, Word::Turn),
        (Cue::Import, Word::Import),
        (Cue::Unrelated, Word::Unknown),
    ]
    .into_iter()
    .filter(|&(cue, _)| cues.has(cue))
    .map(|(_, word)| word.into())
    .collect()
}

/// The value of a number in digits or in words.
pub(super) fn number(text: &str) -> Option<usize> {
    const STEMS: [(&str, usize); 16] = [
        ("twent", 20),
        ("thirty", 30),
        ("forty", 40),
        ("twelve", 12),
        ("dozen", 12),
        ("eleven", 11),
        ("ten", 10),
        ("one", 1),
        ("two", 2),
        ("th", 3),
        ("four", 4),
        ("fi", 5),
        ("six", 6),
        ("seven", 7),
        ("eigh", 8),
        ("nine", 9),
    ];
    let value = |word: &str| {
        let (_, value) = STEMS.iter().find(|(stem, _)| word.starts_with(stem))?;
        Some(value + if word.ends_with("teen") { 10 } else { 0 })
    };
    let spelled = || text.to_lowercase().split([' ', '-']).filter_map(value).reduce(|a, b| a + b);
    text.parse().ok().or_else(spelled)
}
