//! Sentences, with their code terms and the vocabulary's phrases in them.

use std::ops::Range;

use super::lexicon::Hit;
use super::{Cue, Cues, Vocabulary};
use crate::page::Text;

/// Text without a full stop is cut at about this many bytes, which keeps each step linear.
const LONGEST: usize = 1200;

/// One sentence. All ranges count from its own start.
#[derive(Clone, Debug)]
pub struct Sentence<'a> {
    /// Its words.
    pub text: &'a str,
    /// Where it starts in the text that it came from.
    pub offset: usize,
    /// Its inline code terms.
    pub code: Vec<Range<usize>>,
    /// The vocabulary's phrases outside the code terms.
    pub hits: Vec<Hit<Cue>>,
    /// The classes of those phrases.
    pub cues: Cues,
}

impl<'a> Sentence<'a> {
    /// The phrases that lie within a range.
    pub fn hits_in(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &Hit<Cue>> {
        let first = self.hits.partition_point(|hit| hit.range.start < range.start);
        let after = self.hits.partition_point(|hit| hit.range.end <= range.end);
        self.hits[first..after.max(first)].iter()
    }

    /// The classes of the phrases within a range.
    pub fn cues_in(&self, range: Range<usize>) -> Cues {
        self.hits_in(range).map(|hit| hit.classes).collect()
    }

    /// Whether a byte lies in a code term.
    pub fn in_code(&self, at: usize) -> bool {
        let next = self.code.partition_point(|code| code.end <= at);
        self.code.get(next).is_some_and(|code| code.contains(&at))
    }

    /// Whether it asks, and so states nothing.
    pub fn is_question(&self) -> bool {
        self.text.ends_with('?')
    }

    /// The code terms' words.
    pub fn terms(&self) -> impl Iterator<Item = &'a str> {
        self.code.iter().map(|range| &self.text[range.clone()])
    }
}

/// Splits a text into sentences. A stop inside code, a file name or "e.g." ends none.
pub fn sentences<'a>(text: &'a Text, vocabulary: &Vocabulary) -> Vec<Sentence<'a>> {
    let plain = text.plain.as_str();
    let mut code = text.code().peekable();
    let (mut found, mut start, mut terms) = (Vec::new(), 0, Vec::new());
    let mut at = 0;
    while at < plain.len() {
        if let Some(term) = code.next_if(|term| term.start <= at) {
            if term.start == at && term.end > at {
                terms.push(term.start - start..term.end - start);
                at = term.end;
            }
            if at < plain.len() {
                continue;
            }
        } else {
            at += 1;
        }
        let opens_code = || code.peek().is_some_and(|term| term.start == at + 1);
        if at == plain.len() || ends_sentence(plain.as_bytes(), start, at, opens_code) {
            let text = plain[start..at].trim_end_matches('\n');
            terms.retain(|term: &Range<usize>| term.end <= text.len());
            if !text.trim().is_empty() {
                let mut hits = vocabulary.scan(text, &terms);
                hits.retain(|hit| !text[hit.range.end..].starts_with(".md"));
                let cues = hits.iter().map(|hit| hit.classes).collect();
                found.push(Sentence { text, offset: start, code: terms.split_off(0), hits, cues });
            }
            terms.clear();
            at += usize::from(plain.as_bytes().get(at) == Some(&b' '));
            start = at;
        }
    }
    found
}

/// Whether the sentence that began at `start` ends before the byte `at`.
fn ends_sentence(text: &[u8], start: usize, at: usize, opens_code: impl FnOnce() -> bool) -> bool {
    match text[start..at] {
        [.., b'\n'] => true,
        _ if text[at] != b' ' => at - start > 2 * LONGEST && text[at - 1].is_ascii_punctuation(),
        [.., b'.' | b'!' | b'?'] | [.., b'.', b')' | b'"'] => {
            let last_word = text[start..at].rsplit(|&b| b == b' ' || b == b'(').next();
            let abbreviated = last_word.is_some_and(|word| {
                ["e.g.", "i.e.", "vs.", "cf."]
                    .iter()
                    .any(|a| word.eq_ignore_ascii_case(a.as_bytes()))
            });
            let numbering = text[start..at - 1].iter().all(u8::is_ascii_digit);
            let goes_on = last_word.is_some_and(|word| word.ends_with(b"..") || word == b"etc.")
                && (text.get(at + 1).is_some_and(u8::is_ascii_lowercase) || opens_code());
            !abbreviated && !numbering && !goes_on
        }
        _ => at - start > LONGEST,
    }
}
