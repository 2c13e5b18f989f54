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
    static FILE: LazyLock<toml::Table> = LazyLock::new(|| {
        toml::from_str(concat!(
            include_str!("cues.toml"),
            include_str!("vocabulary.toml"),
            include_str!("contract.toml")
        ))
        .expect("TOML")
    });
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
    /// Each phrase and each start of one, with its classes and whether a longer one goes on.
    phrases: FxHashMap<Box<[u8]>, (Set<C>, bool)>,
}

impl<C> Default for Lexicon<C> {
    fn default() -> Self {
        Self { phrases: FxHashMap::default() }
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
        let mut key = Vec::new();
        for word in words(phrase) {
            if !key.is_empty() {
                self.phrases.entry(key.as_slice().into()).or_default().1 = true;
            }
            push_word(&mut key, &phrase[word]);
        }
        self.phrases.entry(key.into()).or_default().0 |= class.into();
    }

    /// The phrases of a class, in lower case and in no order.
    pub fn phrases(&self, class: C) -> impl Iterator<Item = &str> {
        let listed = self.phrases.iter().filter(move |(_, (classes, _))| classes.has(class));
        listed.filter_map(|(key, _)| str::from_utf8(key).ok().map(str::trim_end))
    }

    /// The phrases in a text, by start. Words inside the ascending `skip` ranges are passed over.
    pub fn scan(&self, text: &str, skip: &[Range<usize>]) -> Vec<Hit<C>> {
        let mut skip = skip.iter().peekable();
        let words: Vec<_> = words(text)
            .filter(|word| {
                while skip.next_if(|range| range.end <= word.start).is_some() {}
                skip.peek().is_none_or(|range| word.end <= range.start)
            })
            .collect();
        let (mut hits, mut key) = (Vec::<Hit<C>>::new(), Vec::new());
        for first in 0..words.len() {
            let longest = self.longest(text, words[first..].iter().cloned(), &mut key);
            let hidden = |hit: &Hit<C>| hits.last().is_some_and(|h| h.range.end >= hit.range.end);
            hits.extend(longest.filter(|hit| !hidden(hit)));
        }
        hits
    }

    /// The longest phrase that starts at the first of these words. `key` is only a buffer.
    pub fn longest(
        &self,
        text: &str,
        words: impl Iterator<Item = Range<usize>>,
        key: &mut Vec<u8>,
    ) -> Option<Hit<C>> {
        key.clear();
        let (mut longest, mut so_far) = (None, None::<Range<usize>>);
        for word in words {
            let range = so_far.get_or_insert(word.start..word.start);
            if !matches!(&text[range.end..word.start], "" | " " | "-" | ".") {
                break;
            }
            push_word(key, &text[word.clone()]);
            let Some(&(classes, goes_on)) = self.phrases.get(key.as_slice()) else { break };
            range.end = word.end;
            if classes.0 != 0 {
                longest = Some(Hit { range: range.clone(), classes });
            }
            if !goes_on {
                break;
            }
        }
        longest
    }

    /// The classes of all phrases in a text.
    pub fn classes(&self, text: &str) -> Set<C> {
        self.scan(text, &[]).into_iter().map(|hit| hit.classes).collect()
    }
}

/// The ranges of a text's words: ASCII letters and digits, with apostrophes inside them.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let letter = move |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    std::iter::from_fn(move || {
        let start = (at..bytes.len()).find(|&at| letter(at))?;
        at = start;
        loop {
            while letter(at) {
                at += 1;
            }
            // A possessive is a word of its own, so that "the hook's input" names a hook.
            let mut apostrophes = ["'", "’"].into_iter();
            match apostrophes.find(|mark| bytes[at..].starts_with(mark.as_bytes())) {
                Some(mark) if letter(at + mark.len()) && bytes[at + mark.len()] != b's' => {
                    at += mark.len();
                }
                _ => return Some(start..at),
            }
        }
    })
}

/// The words in a name: `preToolUse`, `pre_tool_use` and `pre-tool.use` have three each.
pub fn name_parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(camel_case::parts)
}

fn push_word(key: &mut Vec<u8>, word: &str) {
    key.extend(word.bytes().filter(u8::is_ascii_alphanumeric).map(|b| b.to_ascii_lowercase()));
    key.push(b' ');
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
