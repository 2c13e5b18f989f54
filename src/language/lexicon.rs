//! Finds classes of phrases in a text, in one pass over its words.
//!
//! A part of the word file is a table: each key is a class, and its value is phrases separated by commas.
//! `hook(s)` has an optional part, and `(is|are) ignored` has alternatives. Letter case is ignored,
//! a hyphen equals a space, and a longer phrase hides the phrases inside it.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::{BitOr, BitOrAssign, Range};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use crate::model::camel_case;

/// A part of the word file, `vocabulary.toml`, by the name of its table.
///
/// # Panics
/// If there is no such part, or it has another shape.
pub fn part<T: DeserializeOwned>(name: &str) -> T {
    static FILE: LazyLock<toml::Table> =
        LazyLock::new(|| toml::from_str(include_str!("vocabulary.toml")).expect("TOML"));
    FILE[name].clone().try_into().unwrap_or_else(|fault| panic!("[{name}]: {fault}"))
}

/// A class of phrases: an enum of at most 128 variants, named as in its word file.
pub trait Class: Copy + Ord + DeserializeOwned {
    /// The variant's number.
    fn index(self) -> u32;
}

/// A set of classes.
#[derive(Debug, PartialEq, Eq, Clone, Copy)]
pub struct Set<C>(u128, PhantomData<C>);

impl<C> Default for Set<C> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<C: Class> Set<C> {
    /// Whether it holds this class.
    pub fn has(self, class: C) -> bool {
        self.0 >> class.index() & 1 == 1
    }

    /// Whether it holds one of these classes.
    pub fn any(self, classes: &[C]) -> bool {
        classes.iter().any(|&class| self.has(class))
    }

    /// Whether it shares a class with another set.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The set less the classes of another.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }
}

impl<C: Class> From<C> for Set<C> {
    fn from(class: C) -> Self {
        Self(1 << class.index(), PhantomData)
    }
}

impl<C> BitOr for Set<C> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}

impl<C> BitOrAssign for Set<C> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl<C> FromIterator<Self> for Set<C> {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), BitOr::bitor)
    }
}

/// A phrase found in a text.
#[derive(Clone, Debug)]
pub struct Hit<C> {
    /// Its bytes.
    pub range: Range<usize>,
    /// The classes that list it.
    pub classes: Set<C>,
}

/// The phrases of a word file.
#[derive(Clone, Debug)]
pub struct Lexicon<C> {
    /// Each phrase and each start of one, by its hash, with its classes and whether a longer one
    /// goes on.
    starts: FxHashMap<u64, (Set<C>, bool)>,
    phrases: Vec<(C, String)>,
}

impl<C> Default for Lexicon<C> {
    fn default() -> Self {
        Self { starts: FxHashMap::default(), phrases: Vec::new() }
    }
}

impl<C: Class> Lexicon<C> {
    /// The phrases of each class, as a [`part`] of the word file gives them.
    pub fn of(classes: BTreeMap<C, String>) -> Self {
        let mut lexicon = Self::default();
        for (class, patterns) in classes {
            for phrase in patterns.split(',').flat_map(expand) {
                lexicon.add(class, &phrase);
            }
        }
        lexicon
    }

    /// Adds one phrase, taken literally.
    pub fn add(&mut self, class: C, phrase: &str) {
        let mut key = None;
        for (_, word) in hashed_words(phrase, 0) {
            if let Some(start) = key {
                self.starts.entry(start).or_default().1 = true;
            }
            key = Some(key.map_or(word, |start| followed_by(start, word)));
        }
        if let Some(key) = key {
            self.starts.entry(key).or_default().0 |= class.into();
            self.phrases.push((class, phrase.trim().to_ascii_lowercase()));
        }
    }

    /// The phrases of a class, in lower case.
    pub fn phrases(&self, class: C) -> impl Iterator<Item = &str> {
        self.phrases.iter().filter(move |(own, _)| *own == class).map(|(_, phrase)| &**phrase)
    }

    /// The phrases in a text, by start. Words inside the ascending `skip` ranges are passed over.
    pub fn scan(&self, text: &str, skip: &[Range<usize>]) -> Vec<Hit<C>> {
        let mut hits = Vec::new();
        self.each_hit(text, skip, |hit| hits.push(hit));
        hits
    }

    /// The classes of all phrases in a text.
    pub fn classes(&self, text: &str) -> Set<C> {
        let mut classes = Set::default();
        self.each_hit(text, &[], |hit| classes |= hit.classes);
        classes
    }

    /// The longest phrase that starts at a text's first word, and has only words that `may_hold`.
    pub fn longest(&self, text: &str, may_hold: impl Fn(&Range<usize>) -> bool) -> Option<Hit<C>> {
        let first = hashed_words(text, 0).next().filter(|(word, _)| may_hold(word))?;
        self.longest_from(text, first, may_hold)
    }

    fn each_hit(&self, text: &str, skip: &[Range<usize>], mut take: impl FnMut(Hit<C>)) {
        let (mut skip, mut covered) = (skip.iter().peekable(), 0);
        for (word, key) in hashed_words(text, 0) {
            while skip.next_if(|range| range.end <= word.start).is_some() {}
            let limit = skip.peek().map_or(text.len(), |range| range.start);
            if word.end <= limit
                && let Some(hit) = self.longest_from(text, (word, key), |next| next.end <= limit)
                && hit.range.end > covered
            {
                covered = hit.range.end;
                take(hit);
            }
        }
    }

    #[inline]
    fn longest_from(
        &self,
        text: &str,
        (mut range, mut key): (Range<usize>, u64),
        may_hold: impl Fn(&Range<usize>) -> bool,
    ) -> Option<Hit<C>> {
        let mut longest = None;
        while let Some(&(classes, goes_on)) = self.starts.get(&key) {
            if classes.0 != 0 {
                longest = Some(Hit { range: range.clone(), classes });
            }
            if !goes_on || !matches!(text.as_bytes().get(range.end), Some(b' ' | b'-' | b'.')) {
                break;
            }
            match hashed_words(text, range.end + 1).next() {
                Some((next, word)) if next.start == range.end + 1 && may_hold(&next) => {
                    (range.end, key) = (next.end, followed_by(key, word));
                }
                _ => break,
            }
        }
        longest
    }
}

/// The ranges of a text's words: ASCII letters and digits, with apostrophes inside them.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    hashed_words(text, 0).map(|(range, _)| range)
}

/// The words from a byte on, each with a hash of its letters and digits in lower case.
#[inline]
fn hashed_words(text: &str, mut at: usize) -> impl Iterator<Item = (Range<usize>, u64)> {
    /// Each letter and digit in lower case, and 0 for any other byte.
    const LOWER: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0u8);
        while byte < 128 {
            if byte.is_ascii_alphanumeric() {
                table[byte as usize] = byte.to_ascii_lowercase();
            }
            byte += 1;
        }
        table
    };
    let bytes = text.as_bytes();
    let letter = move |at: usize| bytes.get(at).map_or(0, |&byte| LOWER[usize::from(byte)]);
    std::iter::from_fn(move || {
        let start = (at..bytes.len()).find(|&at| letter(at) != 0)?;
        let mut hash = 0;
        at = start;
        loop {
            while let own @ 1.. = letter(at) {
                hash = mixed(hash, own.into());
                at += 1;
            }
            let apostrophe = match bytes[at..] {
                [b'\'', ..] => 1,
                [0xe2, 0x80, 0x99, ..] => '’'.len_utf8(),
                _ => return Some((start..at, hash)),
            };
            // A possessive is a word of its own, so that "the hook's input" names a hook.
            if letter(at + apostrophe) == 0 || bytes[at + apostrophe] == b's' {
                return Some((start..at, hash));
            }
            at += apostrophe;
        }
    })
}

/// The hash of a phrase with one more word.
fn followed_by(phrase: u64, word: u64) -> u64 {
    mixed(mixed(phrase, b' '.into()), word)
}

fn mixed(hash: u64, part: u64) -> u64 {
    (hash.rotate_left(26) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The words in a name: `preToolUse`, `pre_tool_use` and `pre-tool.use` have three each.
pub fn name_parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(camel_case::parts)
}

/// Every phrase that a pattern stands for.
fn expand(pattern: &str) -> Vec<String> {
    let Some((before, (group, after))) =
        pattern.split_once('(').and_then(|(before, rest)| Some((before, rest.split_once(')')?)))
    else {
        return vec![pattern.to_owned()];
    };
    let choices = group.split('|').chain((!group.contains('|')).then_some(""));
    let ends = expand(after);
    choices.flat_map(|choice| ends.iter().map(move |end| [before, choice, end].concat())).collect()
}
