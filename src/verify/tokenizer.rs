//! Turns a sentence into tokens, with the names of one platform's facts in mind.

use rustc_hash::FxHashSet;

use super::Subject;
use super::nickname::nickname;
use super::settle::settle;
use super::token::{Token, capability, source_range, symbol};
use super::word::{self, Word, Word::*, Words};
use crate::fact::{Capability, Kind};
use crate::language::lexicon::Lexicon;
use crate::language::place::{self, Place};
use crate::language::{Cue, Sentence, Stance, Vocabulary, sentences};
use crate::page::{Style, Text};

/// No phrase and no name of a fact is longer, in bytes.
const LONGEST: usize = 64;

/// Sentences are cut at spaces well before this many bytes, so a longer one is not prose.
const LONGEST_SENTENCE: usize = 4096;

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
        let mut tokenizer = Self {
            lexicon: word::lexicon(subject.names, subject.others),
            names: named.map(|fact| fact.name.as_str()).collect(),
            cli_is_product: surfaces.chain(subject.names).any(|name| name.ends_with("CLI")),
        };
        let evidence = edition.facts.iter().flat_map(|fact| &fact.evidence);
        let evidence = evidence.chain(edition.ratings.values().flat_map(|rating| &rating.evidence));
        let quotes: FxHashSet<&str> = evidence.map(|evidence| evidence.quote.as_str()).collect();
        let said = quotes.into_iter().flat_map(|quote| tokenizer.sentences(&quote.into()));
        if let Some(name) = nickname(said) {
            tokenizer.lexicon.add(Own, &name);
            if let Some((first, _)) = name.split_once(' ').filter(|(first, _)| first.len() > 3) {
                tokenizer.lexicon.add(Own, first);
            }
        }
        tokenizer
    }

    /// The tokens of each sentence of a text.
    pub fn sentences(&self, text: &Text) -> Vec<Vec<Token>> {
        let sentences = sentences(text, Vocabulary::english());
        let prose = sentences.iter().filter(|sentence| sentence.text.len() <= LONGEST_SENTENCE);
        prose.map(|sentence| self.tokens(text, sentence)).collect()
    }

    fn tokens(&self, text: &Text, sentence: &Sentence<'_>) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut at = 0;
        while let Some(first) = sentence.text[at..].chars().next() {
            if first.is_whitespace() && !sentence.in_code(at)
                || matches!(first, '\u{fe0f}' | '\u{fe0e}')
            {
                at += first.len_utf8();
                continue;
            }
            let mut token = self.next(sentence, at);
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
        settle(&mut tokens);
        tokens
    }

    /// The token that starts at a byte of the sentence. One with no class is to be dropped.
    fn next(&self, sentence: &Sentence<'_>, at: usize) -> Token {
        let next_code = sentence.code.get(sentence.code.partition_point(|code| code.start < at));
        if let Some(code) = next_code.filter(|code| code.start == at) {
            return self.term(&sentence.text[code.clone()], at);
        }
        let rest = &sentence.text[at..next_code.map_or(sentence.text.len(), |code| code.start)];
        let before = sentence.text[..at].chars().next_back();
        if let Some(name) = self.dotted_name(rest).or_else(|| bare_path(before, rest)) {
            return self.term(name, at);
        }
        let (length, words) = if rest.starts_with("http://") || rest.starts_with("https://") {
            (rest.find([' ', ')']).unwrap_or(rest.len()), Unknown.into())
        } else if rest.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return self.word(sentence, rest, at);
        } else {
            mark(before, rest)
        };
        Token::new(&rest[..length], at..at + length, words)
    }

    /// A name that only looks like a path, such as the event `shell.env`, is none.
    fn term(&self, name: &str, at: usize) -> Token {
        let mut token = Token::term(name, at..at + name.len());
        if self.names.contains(token.text.as_str()) {
            (token.words, token.capability) = (Term.into(), None);
        }
        token
    }

    /// The known name with dots or colons in it that a text starts with.
    fn dotted_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.:".contains(byte);
        let name = text[..text.bytes().take(LONGEST).take_while(in_name).count()]
            .trim_end_matches(['.', ':']);
        (name.contains(['.', ':']) && self.names.contains(name)).then_some(name)
    }

    /// The phrase, the name or the unknown word that `rest` starts with.
    fn word(&self, sentence: &Sentence<'_>, rest: &str, at: usize) -> Token {
        let word = compound(rest);
        let known = self.names.contains(word);
        let called_a_name = || {
            self.longest(rest[word.len()..].trim_start())
                .is_some_and(|(_, next)| next.any(&[Event, Field]))
        };
        if let Some(phrase) =
            self.phrase(sentence, rest, at).filter(|phrase| phrase.text.len() >= word.len())
            && (!known || phrase.is(Feature) || phrase.text.len() > word.len() || !called_a_name())
        {
            return phrase;
        }
        let humped = word
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let literal = humped
            || word.contains('_')
            || known && word.contains(|c: char| !c.is_ascii_lowercase());
        let class = match () {
            () if word.bytes().all(|byte| byte.is_ascii_digit()) => Number,
            () if known || literal || word.contains('-') => Term,
            () => Unknown,
        };
        Token { literal, ..Token::new(word, at..at + word.len(), class.into()) }
    }

    /// The length and classes of the longest phrase of `words.toml` that a text starts with.
    fn longest(&self, text: &str) -> Option<(usize, Words)> {
        let ahead = &text[..text.floor_char_boundary(LONGEST)];
        let hit =
            self.lexicon.scan(ahead, &[]).into_iter().next().filter(|hit| hit.range.start == 0)?;
        match text.as_bytes()[hit.range.end..] {
            // "The agent:start event" does not start with "the agent".
            [b':' | b'.' | b'_', next, ..] if next.is_ascii_alphanumeric() => {
                self.longest(&text[..text[..hit.range.end].rfind(' ')?])
            }
            _ => Some((hit.range.end, hit.classes)),
        }
    }

    /// The longest phrase of either word file that `rest` starts with.
    fn phrase(&self, sentence: &Sentence<'_>, rest: &str, at: usize) -> Option<Token> {
        let own = self.longest(rest).map(|(length, words)| (length, words, None));
        let hit = sentence.hits_in(at..at + rest.len()).next().filter(|hit| hit.range.start == at);
        let shared = hit.and_then(|hit| {
            // "Prompt" and "memory" hint at a topic, but only "agent" or "command" can stand for it.
            let (named, text) =
                (capability(hit.classes), sentence.text[hit.range.clone()].to_lowercase());
            let stands = |named: Capability| {
                hit.classes.has(Cue::of(named)) || named.as_str().starts_with(&text)
            };
            let noun = named.map(|named| if stands(named) { Feature } else { Unknown }.into());
            let words = word::shared(hit.classes) | noun.unwrap_or_default();
            (words != Words::default()).then_some((hit.range.len(), words, named))
        });
        let length = own.iter().chain(&shared).map(|found| found.0).max()?;
        let mut token = Token::new(&rest[..length], at..at + length, Words::default());
        for (_, words, named) in own.into_iter().chain(shared).filter(|found| found.0 == length) {
            token.words |= words;
            token.capability = named;
        }
        if token.is(Narrowing) {
            token.words |= Unknown.into();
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

fn is_struck(text: &Text, at: usize) -> bool {
    // Spans nest only a few deep, so the enclosing ones are among the last to start.
    let started = &text.spans[..text.spans.partition_point(|span| span.range.start <= at)];
    started.iter().rev().take(8).any(|span| span.style == Style::Struck && span.range.contains(&at))
}

/// The path that a text starts with, where it is not marked as code.
fn bare_path(before: Option<char>, text: &str) -> Option<&str> {
    if before.is_some_and(|mark| !" (\"".contains(mark)) {
        return None;
    }
    let end = text.bytes().take(200).position(|byte| b" ,;()\"".contains(&byte));
    let word =
        text[..text.floor_char_boundary(end.unwrap_or(200))].trim_end_matches(['.', ':', '?', '!']);
    let rooted = word.starts_with(['.', '~', '$', '%']);
    (rooted || place::extension(word).is_some()).then(|| Place::parse(word)).flatten().map(|_| word)
}

/// The word that a text starts with, hyphens included, but for those of "auto-", "-only" and "-event".
fn compound(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
    let word = text[..end.unwrap_or(text.len())].trim_end_matches('-');
    if word.starts_with("auto-") {
        "auto"
    } else {
        ["-only", "-event"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word)
    }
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
                || after.starts_with("event")
                || after.starts_with(char::is_alphabetic) && before == Some('o')) =>
        {
            return (length, Words::default());
        }
        // A footnote hangs a condition on what it follows.
        '*' | '†' if !spaced && before != Some('*') && !after.starts_with('*') => Supposed,
        '.' | '!' | '¶' | '*' => return (length, Words::default()),
        '-' if spaced => Colon,
        ':' | '—' | '–' | '←' | '=' | '#' | '\t' | '|' => Colon,
        ';' | '·' => Break,
        ',' => Comma,
        '+' | '&' if !before.is_some_and(|c| c.is_ascii_digit()) => And,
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
