//! A sentence as tokens: names, classed words and marks, each with its place in the file.

use std::ops::Range;

use super::word::{Word, Word::*, Words};
use crate::fact::Capability;
use crate::language::place::Place;
use crate::language::{Cue, Cues, Vocabulary};
use crate::page::Text;
use crate::rating::Level;

/// A name, a phrase or a mark.
#[derive(Clone, Debug)]
pub(super) struct Token {
    /// Its words; for an entry of a tree, the whole path.
    pub text: String,
    /// Its bytes in the file.
    pub range: Range<usize>,
    pub words: Words,
    /// The capability that it names, or that a path's segments name.
    pub capability: Option<Capability>,
    /// Whether it is written as code, or spelled as no English word is.
    pub literal: bool,
    /// Whether it is a name that the sentence takes for granted.
    pub asserted: bool,
    /// Whether it stands in a condition, the past, or a remark on something else.
    pub aside: bool,
}

impl Token {
    pub fn new(text: &str, range: Range<usize>, words: Words) -> Self {
        let text = text.to_owned();
        Self { text, range, words, capability: None, literal: false, asserted: false, aside: false }
    }

    /// A name, which may be a path.
    pub fn term(name: &str, range: Range<usize>) -> Self {
        let name = name.trim_matches(['"', '\'']);
        // `model: fast` names the key, while `agent:start` is one name.
        let name = name.split_once(": ").map_or(name.trim_end_matches(':'), |(key, _)| key);
        let mut token = Self { literal: true, ..Self::new(name, range, Term.into()) };
        if Place::parse(name).is_some() {
            token.words |= Path.into();
            token.capability = capability(Vocabulary::english().classes(name));
        }
        token
    }

    pub fn is(&self, word: Word) -> bool {
        self.words.has(word)
    }

    pub fn any(&self, words: &[Word]) -> bool {
        self.words.any(words)
    }

    pub fn is_plural(&self) -> bool {
        self.text.ends_with(['s', 'S'])
    }

    /// The rating that a symbol stands for.
    pub fn level(&self) -> Option<Level> {
        symbol(&self.text)
    }
}

/// Takes tokens off either end of a slice.
pub(super) trait Cursor<'a> {
    fn starts(&self, words: &[Word]) -> bool;
    fn ends(&self, words: &[Word]) -> bool;
    fn eat(&mut self, words: &[Word]) -> Option<&'a Token>;
    fn eat_back(&mut self, words: &[Word]) -> Option<&'a Token>;
    fn pass_while(&mut self, test: impl Fn(&Token) -> bool) -> &'a [Token];
    fn pass_back_while(&mut self, test: impl Fn(&Token) -> bool) -> &'a [Token];

    /// Takes every leading token of these classes, and gives them.
    fn pass(&mut self, words: &[Word]) -> &'a [Token] {
        self.pass_while(|token| token.any(words))
    }

    fn pass_back(&mut self, words: &[Word]) -> &'a [Token] {
        self.pass_back_while(|token| token.any(words))
    }
}

impl<'a> Cursor<'a> for &'a [Token] {
    fn starts(&self, words: &[Word]) -> bool {
        self.first().is_some_and(|token| token.any(words))
    }

    fn ends(&self, words: &[Word]) -> bool {
        self.last().is_some_and(|token| token.any(words))
    }

    fn eat(&mut self, words: &[Word]) -> Option<&'a Token> {
        self.starts(words).then(|| self.split_off_first())?
    }

    fn eat_back(&mut self, words: &[Word]) -> Option<&'a Token> {
        self.ends(words).then(|| self.split_off_last())?
    }

    fn pass_while(&mut self, test: impl Fn(&Token) -> bool) -> &'a [Token] {
        let count = self.iter().take_while(|token| test(token)).count();
        self.split_off(..count).unwrap_or_default()
    }

    fn pass_back_while(&mut self, test: impl Fn(&Token) -> bool) -> &'a [Token] {
        let count = self.iter().rev().take_while(|token| test(token)).count();
        self.split_off(self.len() - count..).unwrap_or_default()
    }
}

/// The capability that some tokens name. Every capability has settings, so those come last.
pub(super) fn holder_in(tokens: &[Token]) -> Option<Capability> {
    tokens
        .iter()
        .filter_map(|token| token.capability)
        .min_by_key(|&named| named == Capability::Config)
}

/// Whether one of the tokens is of this class.
pub(super) fn has(tokens: &[Token], word: Word) -> bool {
    tokens.iter().any(|token| token.is(word))
}

/// The bytes in the file of a part of a text.
pub(super) fn source_range(text: &Text, range: Range<usize>) -> Range<usize> {
    let start = text.source_offset(range.start).unwrap_or_default();
    let last = text.source_offset(range.end.saturating_sub(1)).unwrap_or_default();
    start..start.max(last + 1)
}

/// The capability that some cues name, outright or else loosely.
pub(super) fn capability(cues: Cues) -> Option<Capability> {
    Capability::ALL
        .iter()
        .copied()
        .find(|&capability| cues.has(Cue::of(capability)))
        .or_else(|| Capability::ALL.iter().copied().find(|&capability| cues.touch(capability)))
}

/// The rating that a mark stands for.
pub(super) fn symbol(mark: &str) -> Option<Level> {
    match mark {
        "✓" | "✔" | "☑" => Some(Level::Native),
        "✗" | "✘" | "✖" | "🚫" => Some(Level::Unsupported),
        _ => Level::from_symbol(mark),
    }
}
