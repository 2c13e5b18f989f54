//! A sentence as tokens: names, classed words and marks.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::grammar::{GRAMMAR, GrammarWord, GrammarWord::*, Words, words_of};
use super::lexicon::{Lexicon, name_parts, words};
use super::phrase::kind_in;
use super::place::{self, Place};
use super::statement::{Limit, Product};
use super::{Cue, Sentence, Vocabulary};
use crate::fact::Capability;
use crate::rating::Level;

/// No phrase and no name of a fact is longer, in bytes.
const LONGEST_NAME: usize = 64;
/// The most bytes of a path or a name that is not in code font.
const LONGEST_RUN: usize = 200;

/// A name, a phrase or a mark.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its bytes in the sentence, until a caller moves them to the file.
    pub range: Range<usize>,
    pub words: Words,
    /// The capability that it names, or that a path's segments name.
    pub capability: Option<Capability>,
    pub product: Product,
    pub limit: Option<Limit>,
}

/// The names that a reader is told beforehand.
#[derive(Default)]
pub struct KnownNames<'a> {
    /// The products, as `Own` or `Other`.
    pub products: Lexicon<GrammarWord>,
    /// The names of facts, which then need no code font.
    pub terms: FxHashSet<&'a str>,
    /// Whether "the CLI" is the product, and not one surface of it.
    pub cli_is_product: bool,
}

impl<'a> Token<'a> {
    pub fn new(text: &'a str, start: usize, words: Words) -> Self {
        let capital = text.starts_with(char::is_uppercase).then_some(Capital);
        let words = words | capital.unwrap_or(Any).into() | Any.into();
        let range = start..start + text.len();
        Self { text, range, words, capability: None, product: Product::Unnamed, limit: None }
    }

    pub fn is(&self, word: GrammarWord) -> bool {
        self.words.has(word)
    }

    pub fn any(&self, words: &[GrammarWord]) -> bool {
        self.words.any(words)
    }

    /// Whether it is a name with the shape of an event's.
    pub fn is_event(&self) -> bool {
        self.is(Literal) && super::is_event_name(self.text)
    }

    /// The rating that a symbol stands for.
    pub fn level(&self) -> Option<Level> {
        match self.text {
            "✓" | "✔" | "☑" => Some(Level::Native),
            "✗" | "✘" | "✖" | "🚫" => Some(Level::Unsupported),
            "🧪" => Some(Level::Partial),
            mark => Level::from_symbol(mark),
        }
    }
}

/// Whether one of the tokens is of this class.
pub fn has(tokens: &[Token<'_>], word: GrammarWord) -> bool {
    tokens.iter().any(|token| token.is(word))
}

/// The classes of all the tokens.
pub fn classes(tokens: &[Token<'_>]) -> Words {
    tokens.iter().map(|token| token.words).collect()
}

/// The capability that some tokens name. Every capability has settings, so those come last.
pub fn holder_in(tokens: &[Token<'_>]) -> Option<Capability> {
    tokens.iter().filter_map(|token| token.capability).min_by_key(|&it| it == Capability::Config)
}

impl KnownNames<'_> {
    /// A sentence's tokens, each in the sense that its neighbours give it.
    pub(crate) fn tokens<'a>(&self, sentence: &Sentence<'a>) -> Vec<Token<'a>> {
        let mut tokens = self.unsettled_tokens(sentence);
        super::moment::join(&mut tokens);
        settle(&mut tokens);
        tokens
    }

    /// A sentence's tokens, each with every class that lists it.
    pub(crate) fn unsettled_tokens<'a>(&self, sentence: &Sentence<'a>) -> Vec<Token<'a>> {
        let (text, mut code) = (sentence.text, sentence.code.iter().peekable());
        let mut tokens = Vec::with_capacity(text.len() / 4);
        // The number of a heading counts nothing.
        let numbering = Some(text).filter(|text| text.starts_with(|c: char| c.is_ascii_digit()));
        let numbering = numbering.and_then(|text| text.split_once(". "));
        let numbering = numbering.filter(|(it, _)| it.parse::<f32>().is_ok());
        let mut at = numbering.filter(|_| !sentence.in_code(0)).map_or(0, |(it, _)| it.len());
        while at < text.len() {
            let token = match code.next_if(|code| code.start <= at) {
                Some(code) => self.term(&text[code.clone()], code.start),
                None if text.as_bytes()[at] == b' ' => {
                    at += 1;
                    continue;
                }
                None => {
                    let rest = &text[at..code.peek().map_or(text.len(), |code| code.start)];
                    self.next(sentence, rest, at)
                }
            };
            at = token.range.end;
            tokens.extend(Some(token).filter(|token| token.words != Any.into()));
        }
        tokens
    }

    /// A name, which may be a path. One that only looks like a path, as `shell.env` does, is none.
    fn term<'a>(&self, written: &'a str, at: usize) -> Token<'a> {
        let name = written.trim_matches(['"', '\'']);
        // `model: fast` names the key, while `agent:start` is one name.
        let pair = name.contains(':').then(|| name.split_once(": ")).flatten();
        let text = pair.map_or(name.trim_end_matches(':'), |(key, _)| key);
        let mut token =
            Token { text, ..Token::new(written, at, Words::from(Term) | Literal.into()) };
        if !self.terms.contains(text) && Place::parse(text).is_some() {
            token.words |= Path.into();
            token.capability = Vocabulary::english().classes(text).capability();
            token.words |= token.capability.map_or(Path, |_| CapabilityPath).into();
        }
        token
    }

    /// The token that `rest` starts with. One with no class of its own is to be dropped.
    fn next<'a>(&self, sentence: &Sentence<'_>, rest: &'a str, at: usize) -> Token<'a> {
        let before = sentence.text[..at].chars().next_back();
        let end = rest.bytes().take(LONGEST_RUN).position(|byte| b" ,;()\"".contains(&byte));
        let run = rest[..rest.floor_char_boundary(end.unwrap_or(LONGEST_RUN))]
            .trim_end_matches(['.', ':', '?', '!']);
        if run.contains(['.', ':', '/', '\\']) && before.is_none_or(|mark| " (\"".contains(mark)) {
            let rooted = run.starts_with(['.', '~', '$', '%']) || place::extension(run).is_some();
            if run.contains("://") {
                return Token::new(run, at, Unknown.into());
            } else if self.terms.contains(run) || rooted && Place::parse(run).is_some() {
                return self.term(run, at);
            }
        }
        if !rest.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return mark(before, rest, at);
        }
        let word = compound(rest);
        let known = self.terms.contains(word);
        let called_a_name = || {
            let names =
                |next: Range<usize>| GRAMMAR.words.classes(&rest[next]).any(&[Event, Field]);
            known && words(rest).nth(1).is_some_and(names)
        };
        match self.phrase(sentence, rest, at) {
            Some(phrase) if phrase.text.len() > word.len() => phrase,
            Some(phrase) if phrase.text == word && (phrase.is(Feature) || !called_a_name()) => {
                phrase
            }
            _ => {
                let coined =
                    word.contains('_') || !word.contains('-') && name_parts(word).count() > 1;
                let words = match () {
                    () if word.bytes().all(|byte| byte.is_ascii_digit()) => Number.into(),
                    () if coined || known && word.contains(|c: char| !c.is_ascii_lowercase()) => {
                        Words::from(Term) | Literal.into()
                    }
                    () if known || word.contains('-') => Term.into(),
                    () => Unknown.into(),
                };
                Token::new(word, at, words)
            }
        }
    }

    /// The longest phrase that `rest` starts with, be it a word, a cue or a product's name.
    fn phrase<'a>(&self, sentence: &Sentence<'_>, rest: &'a str, at: usize) -> Option<Token<'a>> {
        let ahead = &rest[..rest.floor_char_boundary(LONGEST_NAME)];
        // "The agent:start event" does not start with "the agent".
        let whole = |word: &Range<usize>| {
            !matches!(ahead.as_bytes()[word.end..], [b':' | b'.' | b'_', b'a'..=b'z', ..])
        };
        let [word, product] = [&GRAMMAR.words, &self.products].map(|lexicon| {
            let hit = lexicon.longest(ahead, whole)?;
            Some((hit.range.end, hit.classes, None))
        });
        // Products are called by everyday words, such as "continue".
        let product =
            product.filter(|it| it.1.any(&[Own, Tooling]) || rest.starts_with(char::is_uppercase));
        let hit = sentence.hits_in(at..at + rest.len()).next().filter(|hit| hit.range.start == at);
        let cue = hit.and_then(|hit| {
            // "Prompt" and "memory" hint at a topic, but only "agent" or "command" can stand for it.
            let (named, length) = (hit.classes.capability(), hit.range.len());
            let stands = |it: Capability| {
                hit.classes.has(Cue::of(it))
                    || it
                        .as_str()
                        .get(..length)
                        .is_some_and(|it| it.eq_ignore_ascii_case(&rest[..length]))
            };
            let noun = named.map(|named| if stands(named) { Feature } else { Unknown }.into());
            let is_loose = named.is_some_and(|it| !hit.classes.has(Cue::of(it)));
            let words = words_of(hit.classes) | noun.unwrap_or_default();
            let words = if is_loose { words | Everyday.into() } else { words };
            (words != Words::default()).then_some((length, words, named))
        });
        let found = [word, cue, product].into_iter().flatten();
        let length = found.clone().map(|(length, ..)| length).max()?;
        let mut token = Token::new(&rest[..length], at, Words::default());
        for (_, words, named) in found.filter(|found| found.0 == length) {
            token.words |= words;
            token.capability = token.capability.or(named);
        }
        if token.is(Kind) && token.text.contains(' ') {
            token.capability = kind_in(&[token.clone()]).and_then(|kind| kind.row().capability);
        }
        let alone = |word: GrammarWord| Some(Token::new(token.text, at, word.into()));
        match () {
            () if token.is(Own) => alone(Own),
            () if token.is(Other) => alone(Other),
            () if token.is(Tooling) => Some(Token { words: token.words | Unknown.into(), ..token }),
            () if token.is(Cli) => alone(if self.cli_is_product { Platform } else { Surface }),
            () => Some(token),
        }
    }
}

/// Applies the part `[senses]`.
pub(super) fn settle(tokens: &mut Vec<Token<'_>>) {
    let mut present = classes(tokens);
    for sense in &GRAMMAR.senses {
        let mut at = if sense.pattern.is_possible(present) { 0 } else { tokens.len() };
        while at < tokens.len() {
            let Some(end) = sense.pattern.centre_end(tokens, at) else {
                at += 1;
                continue;
            };
            present |= sense.gains | sense.becomes.unwrap_or_default();
            if let Some(words) = sense.becomes {
                let range = tokens[at].range.start..tokens[end - 1].range.end;
                let token = Token { range, ..Token::new(tokens[at].text, 0, words) };
                let kept = words != Words::default();
                tokens.splice(at..end, kept.then_some(token));
                at += usize::from(kept);
            } else {
                for token in &mut tokens[std::mem::replace(&mut at, end)..end] {
                    token.words = token.words.without(sense.loses) | sense.gains;
                }
            }
        }
    }
}

/// The word that a text starts with, hyphens included, but for those of "auto-" and "-only".
fn compound(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
    let word = text[..end.unwrap_or(text.len())].trim_end_matches('-');
    let is = |part: &str, classes| GRAMMAR.words.classes(part).any(classes);
    let first = word.split_once('-').filter(|(first, _)| is(first, &[Adverb]));
    let last = || word.rsplit_once('-').filter(|(_, last)| is(last, &[Only, Event]));
    first.or_else(last).map_or(word, |(word, _)| word)
}

/// The mark that a text starts with.
fn mark<'a>(before: Option<char>, text: &'a str, at: usize) -> Token<'a> {
    let first = text.chars().next().unwrap_or_default();
    let (mark, after) = text.split_at(first.len_utf8());
    let spaced = before.is_none_or(char::is_whitespace);
    let word = match first {
        '\'' | '’' if !spaced && after.starts_with('s') => {
            return Token::new(&text[..=mark.len()], at, Possessive.into());
        }
        '-' if spaced && after.starts_with('>') => return Token::new(&text[..2], at, Colon.into()),
        // A footnote hangs a condition on what it follows.
        '*' | '†' if !spaced && before != Some('*') && !after.starts_with('*') => Supposed,
        '-' if spaced => Colon,
        '.' | '!' | '¶' | '*' | '-' | '\u{fe0f}' | '\u{fe0e}' => Any,
        ':' | '—' | '–' | '←' | '→' | '=' | '#' | '|' => Colon,
        ';' | '·' => Break,
        ',' => Comma,
        '+' | '&' if !before.is_some_and(|c| c.is_ascii_digit()) => And,
        '/' => Or,
        '>' => Outranks,
        '(' | '[' => Open,
        ')' | ']' => Close,
        '?' => Question,
        '~' => Roughly,
        _ if first.is_whitespace() => Any,
        _ if Token::new(mark, at, Any.into()).level().is_some() => Symbol,
        _ => Unknown,
    };
    Token::new(mark, at, word.into())
}
