//! A sentence as tokens: names, classed words and marks, each with its place in the file.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Subject;
use super::word::{self, Word, Word::*, Words};
use crate::fact::{Capability, Kind};
use crate::language::lexicon::{Hit, Lexicon};
use crate::language::place::{self, Place};
use crate::language::{Cue, Cues, Sentence, Stance, Vocabulary};
use crate::page::{Style, Text};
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
        let name =
            name.split_once(':').filter(|(key, _)| key.len() > 1).map_or(name, |(key, _)| key);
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

    /// The rating that a symbol stands for.
    pub fn level(&self) -> Option<Level> {
        symbol(&self.text)
    }
}

/// Takes tokens off either end of a slice.
pub(super) trait Cursor<'a> {
    fn eat(&mut self, words: &[Word]) -> Option<&'a Token>;
    fn eat_back(&mut self, words: &[Word]) -> Option<&'a Token>;
    /// Takes every leading token of these classes, and gives them.
    fn pass(&mut self, words: &[Word]) -> &'a [Token];
    fn pass_back(&mut self, words: &[Word]) -> &'a [Token];
}

impl<'a> Cursor<'a> for &'a [Token] {
    fn eat(&mut self, words: &[Word]) -> Option<&'a Token> {
        self.first().filter(|token| token.any(words)).inspect(|_| *self = &self[1..])
    }

    fn eat_back(&mut self, words: &[Word]) -> Option<&'a Token> {
        self.last().filter(|token| token.any(words)).inspect(|_| *self = &self[..self.len() - 1])
    }

    fn pass(&mut self, words: &[Word]) -> &'a [Token] {
        let passed;
        (passed, *self) = self.split_at(self.iter().take_while(|token| token.any(words)).count());
        passed
    }

    fn pass_back(&mut self, words: &[Word]) -> &'a [Token] {
        let passed;
        let count = self.iter().rev().take_while(|token| token.any(words)).count();
        (*self, passed) = self.split_at(self.len() - count);
        passed
    }
}

/// Whether one of the tokens is of this class.
pub(super) fn has(tokens: &[Token], word: Word) -> bool {
    tokens.iter().any(|token| token.is(word))
}

/// Turns sentences into tokens, for one platform.
pub(super) struct Tokenizer<'a> {
    lexicon: Lexicon<Word>,
    names: FxHashSet<&'a str>,
    /// Whether "the CLI" is the product that the docs describe, and not one surface of it.
    cli_is_product: bool,
}

impl<'a> Tokenizer<'a> {
    pub fn new(subject: Subject<'a>) -> Self {
        let edition = subject.edition;
        let named =
            edition.facts.iter().filter(|fact| matches!(fact.kind, Kind::HookEvent | Kind::Field));
        let surfaces = edition.ratings.values().flat_map(|rating| &rating.surfaces);
        Self {
            lexicon: word::lexicon(subject.names, subject.others),
            names: named.map(|fact| fact.name.as_str()).collect(),
            cli_is_product: surfaces.chain(subject.names).any(|name| name.ends_with("CLI")),
        }
    }

    pub fn tokens(&self, text: &Text, sentence: &Sentence<'_>) -> Vec<Token> {
        let hits = self.lexicon.scan(sentence.text, &sentence.code);
        let mut tokens = Vec::new();
        let mut at = 0;
        while let Some(first) = sentence.text[at..].chars().next() {
            if first.is_whitespace() && !sentence.in_code(at)
                || matches!(first, '\u{fe0f}' | '\u{fe0e}')
            {
                at += first.len_utf8();
                continue;
            }
            let mut token = self.next(sentence, &hits, at);
            at = token.range.end;
            token.asserted =
                token.is(Term) && sentence.stance(token.range.clone()) == Stance::Asserts;
            let start = sentence.offset + token.range.start;
            token.aside = is_struck(text, start);
            token.range = source_range(text, start..sentence.offset + at);
            if token.words != Words::default() {
                tokens.push(token);
            }
        }
        settle_verbs(&mut tokens);
        settle_adjectives(&mut tokens);
        tokens
    }

    /// The token that starts at a byte of the sentence. One with no class is to be dropped.
    fn next(&self, sentence: &Sentence<'_>, hits: &[Hit<Word>], at: usize) -> Token {
        if let Ok(index) = sentence.code.binary_search_by_key(&at, |code| code.start) {
            let code = sentence.code[index].clone();
            return Token::term(&sentence.text[code.clone()], code);
        }
        let next_code = sentence.code.get(sentence.code.partition_point(|code| code.start < at));
        let rest = &sentence.text[at..next_code.map_or(sentence.text.len(), |code| code.start)];
        let token =
            |length: usize, words: Words| Token::new(&rest[..length], at..at + length, words);
        let before = sentence.text[..at].chars().next_back();
        if let Some(path) = bare_path(rest).filter(|_| before.is_none_or(|c| " (\"".contains(c))) {
            return Token::term(path, at..at + path.len());
        }
        if rest.starts_with("http://") || rest.starts_with("https://") {
            return token(rest.find([' ', ')']).unwrap_or(rest.len()), Unknown.into());
        }
        if !rest.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            let (length, words) = mark(before, rest);
            return token(length, words);
        }
        let name = compound(rest);
        let phrase =
            self.phrase(sentence, hits, at).filter(|phrase| phrase.text.len() >= name.len());
        let noun_follows = || {
            starting(hits, at + name.len() + 1).is_some_and(|hit| hit.classes.any(&[Event, Field]))
        };
        let coined = name.contains('_')
            || name
                .as_bytes()
                .windows(2)
                .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let known = self.names.contains(name);
        match phrase {
            Some(phrase)
                if !known
                    || phrase.is(Feature)
                    || phrase.text.len() > name.len()
                    || !noun_follows() =>
            {
                phrase
            }
            _ if name.bytes().all(|byte| byte.is_ascii_digit()) => token(name.len(), Number.into()),
            _ if known || coined || name.contains('-') => {
                let literal = coined || known && name.contains(|c: char| !c.is_ascii_lowercase());
                Token { literal, ..token(name.len(), Term.into()) }
            }
            _ if at == 0 && name.ends_with("ly") => token(name.len(), Adverb.into()),
            _ => token(name.len(), Unknown.into()),
        }
    }

    /// The longest phrase of either word file that starts at a byte.
    fn phrase(&self, sentence: &Sentence<'_>, hits: &[Hit<Word>], at: usize) -> Option<Token> {
        // A phrase that started inside the last token can hide the one that starts here.
        let hidden = || {
            hits[..hits.partition_point(|hit| hit.range.start < at)]
                .last()
                .filter(|hit| hit.range.end > at)?;
            let ahead = &sentence.text[at..sentence.text.floor_char_boundary(at + 60)];
            let hit = self
                .lexicon
                .scan(ahead, &[])
                .into_iter()
                .next()
                .filter(|hit| hit.range.start == 0)?;
            Some((at + hit.range.end, hit.classes, None))
        };
        let own = starting(hits, at).map(|hit| (hit.range.end, hit.classes, None)).or_else(hidden);
        let shared = starting(&sentence.hits, at).and_then(|hit| {
            let named = capability(hit.classes);
            // "Prompt" and "memory" hint at a topic, but only "agent" or "command" can stand for it.
            let words = sentence.text[hit.range.clone()].to_lowercase();
            let stands = |named: Capability| {
                hit.classes.has(Cue::of(named)) || named.as_str().starts_with(&words)
            };
            let noun = named.map(|named| if stands(named) { Feature } else { Unknown }.into());
            let words = word::shared(hit.classes) | noun.unwrap_or_default();
            (words != Words::default()).then_some((hit.range.end, words, named))
        });
        let end = own.iter().chain(&shared).map(|found| found.0).max()?;
        let mut token = Token::new(&sentence.text[at..end], at..end, Words::default());
        for (_, words, named) in own.into_iter().chain(shared).filter(|found| found.0 == end) {
            token.words |= words;
            token.capability = named;
        }
        if token.is(Narrowing) {
            token.words = Words::from(Narrowing) | Unknown.into();
        } else if token.is(Own) {
            (token.words, token.capability) = (Own.into(), None);
        } else if token.is(Cli) {
            token.words = if self.cli_is_product { Platform } else { Surface }.into();
        } else if token.words == Other.into() && !token.text.starts_with(char::is_uppercase) {
            // Products are called by everyday words, such as "continue".
            token.words = Unknown.into();
        }
        Some(token)
    }
}

/// The bytes in the file of a part of a text.
pub(super) fn source_range(text: &Text, range: Range<usize>) -> Range<usize> {
    let start = text.source_offset(range.start).unwrap_or_default();
    let last = text.source_offset(range.end.saturating_sub(1)).unwrap_or_default();
    start..start.max(last + 1)
}

fn is_struck(text: &Text, at: usize) -> bool {
    // Spans nest only a few deep, so the enclosing ones are among the last to start.
    let started = &text.spans[..text.spans.partition_point(|span| span.range.start <= at)];
    started.iter().rev().take(8).any(|span| span.style == Style::Struck && span.range.contains(&at))
}

fn starting<C>(hits: &[Hit<C>], at: usize) -> Option<&Hit<C>> {
    hits.binary_search_by_key(&at, |hit| hit.range.start).ok().map(|index| &hits[index])
}

fn capability(cues: Cues) -> Option<Capability> {
    Capability::ALL
        .iter()
        .copied()
        .find(|&capability| cues.has(Cue::of(capability)))
        .or_else(|| Capability::ALL.iter().copied().find(|&capability| cues.touch(capability)))
}

fn symbol(mark: &str) -> Option<Level> {
    match mark {
        "✓" | "✔" | "☑" => Some(Level::Native),
        "✗" | "✘" | "✖" | "🚫" => Some(Level::Unsupported),
        _ => Level::from_symbol(mark),
    }
}

/// The path that a text starts with, where it is not marked as code.
fn bare_path(text: &str) -> Option<&str> {
    let end = text.bytes().take(200).position(|byte| b" ,;()\"".contains(&byte));
    let word =
        text[..text.floor_char_boundary(end.unwrap_or(200))].trim_end_matches(['.', ':', '?', '!']);
    let rooted = word.starts_with(['.', '~', '$', '%']);
    (rooted || place::extension(word).is_some()).then(|| Place::parse(word)).flatten().map(|_| word)
}

/// The word that a text starts with, hyphens included, but for those of "auto-" and "-only".
fn compound(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
    let word = text[..end.unwrap_or(text.len())].trim_end_matches('-');
    if word.starts_with("auto-") { "auto" } else { word.strip_suffix("-only").unwrap_or(word) }
}

/// The length and class of the mark that a text starts with.
fn mark(before: Option<char>, text: &str) -> (usize, Words) {
    let mut chars = text.chars();
    let first = chars.next().unwrap_or_default();
    let (length, after) = (first.len_utf8(), chars.as_str());
    let spaced = before.is_none_or(char::is_whitespace);
    let word = match first {
        '\'' | '’' if !spaced && after.starts_with('s') => {
            return (length + 1, Possessive.into());
        }
        '-' if spaced && after.starts_with('>') => return (2, Words::from(Colon) | Then.into()),
        '→' => return (length, Words::from(Colon) | Then.into()),
        '-' if !spaced
            && (after.starts_with("only")
                || after.starts_with(char::is_alphabetic) && before == Some('o')) =>
        {
            return (length, Words::default());
        }
        '.' | '!' | '¶' | '*' => return (length, Words::default()),
        '-' if spaced => Colon,
        ':' | '—' | '–' | '←' | '=' | '#' | '\t' | '|' => Colon,
        ';' | '·' => Break,
        ',' => Comma,
        '+' | '&' if spaced => And,
        '/' => Or,
        '>' => Outranks,
        '(' | '[' => Open,
        ')' | ']' => Close,
        '?' => Question,
        '~' => Roughly,
        _ if symbol(&text[..length]).is_some() => Symbol,
        _ => Unknown,
    };
    (length, word.into())
}

/// Passes over a word that only describes a name, as in "the cross-tool `x` folder".
fn settle_adjectives(tokens: &mut [Token]) {
    for at in 1..tokens.len().saturating_sub(1) {
        let [article, word, name] = &tokens[at - 1..at + 2] else { continue };
        let definite = article.is(No) || article.text.eq_ignore_ascii_case("the");
        let unknown = word.any(&[Unknown, Term])
            && !word.literal
            && word.text.starts_with(char::is_lowercase);
        let narrows = word.is(Narrowing) || word.text.ends_with("ing") || word.text.ends_with("ed");
        if definite && unknown && !narrows && name.is(Term) && name.literal {
            tokens[at].words = Scope.into();
        }
    }
}

/// Decides whether words such as "support", "bundle" and "hook" are nouns or verbs.
fn settle_verbs(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let mut before = &tokens[..at];
        let helpers = before.pass_back(&[Adverb, Only, Not, Can, Auxiliary]);
        let helped = has(helpers, Can) || has(helpers, Auxiliary);
        let object = tokens.get(at + 1).is_some_and(|next| {
            next.any(&[Filler, Scope, Term, Feature, Only, No, Number])
                && !next.any(&[Be, Available])
        });
        let contracted = tokens[..at]
            .last()
            .is_some_and(|last| last.is(Pronoun) || last.text.eq_ignore_ascii_case("there"));
        let explains = tokens[..at].last().is_none_or(|last| last.is(Comma))
            && tokens[at].text.eq_ignore_ascii_case("as");
        let token = &mut tokens[at];
        if explains {
            token.words = Turn.into();
        }
        if contracted && token.is(Possessive) {
            token.words = Be.into();
        }
        if helped && token.text == "hook" {
            (token.words, token.capability) = (Handles.into(), None);
        } else if token.is(Whole) && token.any(&[Has, Packs]) {
            let verbs = [Has, Packs].into_iter().filter(|&verb| token.is(verb)).map(Words::from);
            token.words = if helped || object { verbs.collect() } else { Whole.into() };
        }
    }
}
