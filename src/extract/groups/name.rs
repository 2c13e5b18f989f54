//! Names: what looks like one, how it is spelled, and where a line starts with some.

use std::ops::Range;

use crate::extract::layout::Line;
use crate::language::Cue;
use crate::language::lexicon::words;
use crate::language::place::extension;

/// How a name is spelled. The names of one kind mostly share a spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spelling {
    /// One lower-case word, which fits every spelling but `Pascal` and `Upper`.
    Word,
    Pascal,
    Camel,
    Snake,
    Kebab,
    Dotted,
    Upper,
}

impl Spelling {
    pub fn of(name: &str) -> Self {
        let capital = name.starts_with(|c: char| c.is_ascii_uppercase());
        match name {
            _ if !name.contains(|c: char| c.is_ascii_lowercase()) => Self::Upper,
            _ if name.contains(['.', ':']) => Self::Dotted,
            _ if name.contains('_') => Self::Snake,
            _ if name.contains('-') => Self::Kebab,
            _ if capital => Self::Pascal,
            _ if name.contains(|c: char| c.is_ascii_uppercase()) => Self::Camel,
            _ => Self::Word,
        }
    }

    pub fn fits(self, other: Self) -> bool {
        let lower = |spelling| !matches!(spelling, Self::Pascal | Self::Upper);
        self == other || (self == Self::Word || other == Self::Word) && lower(self) && lower(other)
    }
}

/// The words of a name, in lower case and with spaces between them.
pub fn parts(name: &str) -> String {
    let (mut parts, mut last) = (String::new(), ' ');
    for c in name.chars() {
        if c.is_ascii_uppercase() && last.is_ascii_lowercase() {
            parts.push(' ');
        }
        parts.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        last = c;
    }
    parts
}

/// Whether a name is made of several words, as no English word is.
pub fn is_compound(name: &str) -> bool {
    let hyphenated_english =
        name.contains('-') && name.starts_with(|c: char| c.is_ascii_uppercase());
    parts(name).contains(' ') && !hyphenated_english
}

/// The name in a term such as `key`, `"key"`, `key: value`, `key?` or `call(argument)`.
pub fn name_in(term: &str) -> Option<&str> {
    let term = Some(term.strip_prefix("hooks.").unwrap_or(term))
        .filter(|term| !term.ends_with(":*") && !term.ends_with(".*"))?;
    let term = term.split(": ").next()?.split(" = ").next()?.split('(').next()?;
    let name = term
        .trim()
        .trim_matches(['"', '\''])
        .trim_end_matches([':', '?', '*'])
        .trim_end_matches("[]");
    let plain = name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-.:".contains(&b));
    let starts = name.starts_with(|c: char| c.is_ascii_alphabetic());
    (plain
        && starts
        && name.len() <= 64
        && !name.ends_with('.')
        && extension(name).is_none_or(|e| e == "env"))
    .then_some(name)
}

/// The names that a cell or an item starts with, and where each stands in its first sentence.
pub fn names_at_start<'a>(line: &Line<'a>) -> Vec<(&'a str, Range<usize>)> {
    let mut names = Vec::new();
    for sentence in &line.sentences {
        let start = sentence.text.find(|c: char| c.is_alphanumeric()).unwrap_or(0);
        let terms: Vec<_> = match sentence.code.first().filter(|first| first.start <= start) {
            Some(first) => {
                let run = sentence.run(first.clone());
                sentence.code.iter().take_while(|code| code.end <= run.end).cloned().collect()
            }
            None => {
                let ends = [": ", " - ", " — ", " – ", " (", "—"]
                    .iter()
                    .filter_map(|m| sentence.text.find(m));
                let head = &sentence.text[..ends.min().unwrap_or(sentence.text.len())];
                let mut at = start.min(head.len());
                let pieces = head[at..].split([',', '/']).map(|piece| {
                    at += piece.len() + 1;
                    at - piece.len() - 1..at - 1
                });
                let pieces: Vec<_> = pieces.collect();
                let all_names = pieces.iter().all(|piece| name_in(&head[piece.clone()]).is_some());
                if all_names && !sentence.text.starts_with(['/', '-', '$', '.', '~']) {
                    pieces
                } else {
                    vec![]
                }
            }
        };
        // A cell can hold one name on each of its lines.
        let nothing_else = terms.last().is_some_and(|last| last.end == sentence.text.len());
        if names.is_empty() || nothing_else {
            let first = names.first().map(|(_, at): &(_, Range<usize>)| at.clone());
            names.extend(terms.into_iter().filter_map(|at| {
                Some((name_in(&sentence.text[at.clone()])?, first.clone().unwrap_or(at)))
            }));
        }
        if !nothing_else || names.is_empty() {
            break;
        }
    }
    names
}

/// The names that a heading consists of, as in "Stop", "`a` / `b`" or "2. The BeforeRun hook".
pub fn names_in_heading<'a>(line: &Line<'a>) -> Vec<(&'a str, Range<usize>)> {
    let Some(sentence) = line.sentences.first() else { return Vec::new() };
    let head = sentence.text.split(" (").next().unwrap_or_default();
    let mut marked = Vec::new();
    let mut other_words = false;
    let mut at = 0;
    for token in head.split(' ') {
        let range = at..at + token.len();
        at = range.end + 1;
        let name = name_in(token.trim_end_matches(',')).filter(|&n| {
            is_compound(n) && (!n.contains('-') || n == head) || sentence.in_code(range.start)
        });
        let frame = [Cue::Hooks, Cue::Event, Cue::Field, Cue::Filler, Cue::Joiner];
        let framing =
            sentence.cues_in(range.clone()).any(&frame) || !token.contains(char::is_alphabetic);
        other_words |= name.is_none() && !framing;
        marked.extend(name.map(|name| (name, range)));
    }
    if !marked.is_empty() && !other_words {
        return marked;
    }
    let explained = words(head).nth(1).is_none()
        || [": ", " - ", " — ", " – "].iter().any(|m| head.contains(m));
    if explained { names_at_start(line) } else { Vec::new() }
}
