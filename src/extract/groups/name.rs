//! Names: what looks like one, how it is spelled, and where a line starts with some.

use std::ops::Range;

use crate::extract::layout::{Line, at_most};
use crate::language::endings::is_plural;
use crate::language::lexicon::name_parts;
use crate::language::place::extension;
use crate::language::{Cue, Sentence};

/// The most bytes of a name.
const LONGEST: usize = 64;
/// Extensions of files that also end dotted names, as in `shell.env`.
const ALSO_NAMES: [&str; 7] = ["env", "prompt", "hook", "rules", "log", "key", "lock"];
/// What sets a name apart from its description.
const SEPARATORS: [&str; 4] = [": ", " - ", " — ", " – "];

/// How a name is spelled. The names of one kind mostly share a spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    name_parts(name).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Whether a name is made of several words, as no English word is.
pub fn is_compound(name: &str) -> bool {
    let hyphenated_english =
        name.contains('-') && name.starts_with(|c: char| c.is_ascii_uppercase());
    name_parts(name).nth(1).is_some() && !hyphenated_english
}

/// The name in a term such as `key`, `"key"`, `key: value`, `key?` or `call(argument)`.
pub fn name_in(term: &str) -> Option<&str> {
    let term = term.strip_prefix("hooks.").unwrap_or(term);
    let call = term.split('(').next()?;
    let is_method = term.ends_with(')') && call.contains('.');
    let term =
        if call.contains(' ') { call.split(": ").next()?.split(" = ").next()? } else { call };
    let name = term.trim().trim_matches(['"', '\'']);
    let name = name.strip_suffix(['*', ':', '?']).unwrap_or(name).trim_end_matches('?');
    let name = if name.ends_with(']') { name.trim_end_matches("[]") } else { name };
    let plain = name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-.:".contains(&b));
    // What a wildcard leaves, such as `prefix_`, is no name.
    let whole = name.starts_with(char::is_alphabetic) && name.ends_with(char::is_alphanumeric);
    let is_file = extension(name).is_some_and(|extension| !ALSO_NAMES.contains(&extension));
    (plain && whole && name.len() <= LONGEST && !is_file && !is_method).then_some(name)
}

/// The names that a cell or an item starts with, and where each stands in its first sentence.
pub fn names_at_start<'a>(line: &Line<'a>) -> Vec<(&'a str, Range<usize>)> {
    let mut names: Vec<(&str, Range<usize>)> = Vec::new();
    for sentence in &line.sentences {
        let terms = opening_terms(sentence);
        // A cell can hold one name on each of its lines.
        let nothing_else = terms.last().is_some_and(|last| last.end == sentence.text.len());
        if names.is_empty() || nothing_else {
            let first = names.first().map(|(_, at)| at.clone());
            let named = |at: Range<usize>| {
                Some((name_in(&sentence.text[at.clone()])?, first.clone().unwrap_or(at)))
            };
            names.extend(terms.into_iter().filter_map(named));
        }
        if !nothing_else || names.is_empty() {
            break;
        }
    }
    names
}

/// The code terms that a sentence opens with, or else the names before its first colon or dash.
fn opening_terms(sentence: &Sentence<'_>) -> Vec<Range<usize>> {
    let text = sentence.text;
    let start = text.find(char::is_alphanumeric).unwrap_or(0);
    if let Some(first) = sentence.code.first().filter(|first| first.start <= start) {
        let run = sentence.run(first.clone());
        // One term in brackets is another name for it, and several are its values.
        let bracket = text[first.end..run.end].find('(').map(|at| first.end + at);
        let within =
            |at| sentence.code.iter().filter(|code| code.start > at && code.end <= run.end).count();
        let end = bracket
            .filter(|&at| within(at) > 1 && text[at..run.end].contains('|'))
            .unwrap_or(run.end);
        return sentence.code.iter().take_while(|code| code.end <= end).cloned().collect();
    }
    let end = SEPARATORS.iter().chain(&[" (", "—"]).filter_map(|mark| text.find(mark)).min();
    let head = &text[..end.unwrap_or(text.len())];
    let mut at = start.min(head.len());
    let pieces = head[at..].split([',', '/']).map(|piece| {
        at += piece.len() + 1;
        name_in(piece).map(|_| at - piece.len() - 1..at - 1)
    });
    let pieces: Option<Vec<_>> = pieces.collect();
    pieces.filter(|_| !text.starts_with(['/', '-', '$', '.', '~'])).unwrap_or_default()
}

/// The names that a heading consists of, as in "Stop", "`a` / `b`" or "2. The BeforeRun hook".
pub fn names_in_heading<'a>(line: &Line<'a>) -> Vec<(&'a str, Range<usize>)> {
    const FRAMING: [Cue; 5] = [Cue::Hooks, Cue::Event, Cue::Field, Cue::Filler, Cue::Joiner];
    let Some(sentence) = line.sentences.first() else { return Vec::new() };
    if sentence.code.first() == Some(&(0..sentence.text.len())) {
        return names_at_start(line);
    }
    let head = sentence.text.split(" (").next().unwrap_or_default();
    let (mut marked, mut other_words, mut at) = (Vec::new(), false, 0);
    for token in head.split(' ') {
        let range = at..at + token.len();
        at = range.end + 1;
        let stands_out = |name: &&str| is_compound(name) && (!name.contains('-') || *name == head);
        let name = name_in(token.trim_end_matches(','))
            .filter(|n| sentence.in_code(range.start) || stands_out(n));
        let framing =
            sentence.cues_in(range.clone()).any(&FRAMING) || !token.contains(char::is_alphabetic);
        other_words |= name.is_none() && !framing;
        marked.extend(name.map(|name| (name, range)));
    }
    if !marked.is_empty() && !other_words {
        return marked;
    }
    let explained = at_most(1, head) || SEPARATORS.iter().any(|mark| head.contains(mark));
    match head.split_once(' ') {
        // "Model field".
        Some((name, noun))
            if !explained
                && !is_plural(noun)
                && at_most(1, noun)
                && sentence.cues_in(name.len()..head.len()).has(Cue::Field) =>
        {
            Vec::from_iter(name_in(name).map(|name| (name, 0..name.len())))
        }
        _ if explained => names_at_start(line),
        _ => Vec::new(),
    }
}
