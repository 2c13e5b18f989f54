//! Sentences, with their code terms and the vocabulary's phrases in them.

use std::ops::Range;
use std::sync::OnceLock;

use super::lexicon::{Hit, words};
use super::statement::Statement;
use super::vocabulary::LISTS;
use super::{Cue, Cues, Vocabulary};
use crate::page::Text;

/// Text without a full stop is cut at about this many bytes, which keeps each step linear.
const LONGEST: usize = 1200;
/// The bytes between two terms of one list are fewer than this.
const LIST_GAP: usize = 24;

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
    /// What it says when it is read by itself, once that has been asked.
    pub(super) statements: OnceLock<Vec<Statement>>,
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

    /// The part of the sentence that speaks of the term: up to a semicolon, a dash, a "but", or
    /// the brackets that it stands in.
    pub fn clause(&self, term: Range<usize>) -> Range<usize> {
        let mut clause = 0..self.text.len();
        let mut cut = |at: Range<usize>| {
            if at.end <= term.start {
                clause.start = clause.start.max(at.end);
            } else if at.start >= term.end {
                clause.end = clause.end.min(at.start);
            }
        };
        for (at, mark) in self.text.match_indices([';', '—', '–']) {
            if !self.in_code(at) {
                cut(at..at + mark.len());
            }
        }
        let turns = self.hits.iter().filter(|hit| hit.classes.has(Cue::Turn));
        turns.for_each(|hit| cut(hit.range.clone()));
        clause
    }

    /// The term together with the code terms that commas, "and" or "or" join it to.
    pub fn run(&self, term: Range<usize>) -> Range<usize> {
        let mut run = term.clone();
        for code in self.code.iter().rev().filter(|code| code.end <= term.start) {
            if !joins(&self.text[code.end..run.start]) {
                break;
            }
            run.start = code.start;
        }
        for code in self.code.iter().filter(|code| code.start >= term.end) {
            if !joins(&self.text[run.end..code.start]) {
                break;
            }
            run.end = code.end;
        }
        run
    }

    /// Whether the term stands in an "if" or a "when" that no comma has closed yet.
    pub fn is_conditional(&self, term: Range<usize>) -> bool {
        let start = self.run(term.clone()).start;
        let mut before = self.hits_in(self.clause(term).start..start);
        before
            .rfind(|hit| hit.classes.has(Cue::Condition))
            .is_some_and(|hit| !self.text[hit.range.end..start].contains(','))
    }
}

/// Whether the text between two terms only joins them into a list.
fn joins(gap: &str) -> bool {
    let list_word = |word: Range<usize>| LISTS.list_words.iter().any(|it| *it == gap[word.clone()]);
    gap.len() < LIST_GAP
        && !gap.contains([';', ':', '—', '→', '=', ')'])
        && words(gap).all(list_word)
}

/// Splits a text into sentences. A stop inside code, a file name or "e.g." ends none.
pub fn sentences<'a>(text: &'a Text, vocabulary: &Vocabulary) -> Vec<Sentence<'a>> {
    // Most cells and items are one sentence.
    let mut found = Vec::with_capacity(1);
    each_sentence(text, |range, code| {
        let (offset, text) = (range.start, &text.plain[range]);
        let mut hits = vocabulary.scan(text, code);
        hits.retain(|hit| !text[hit.range.end..].starts_with(".md"));
        let cues = hits.iter().map(|hit| hit.classes).collect();
        let (code, statements) = (code.to_vec(), OnceLock::new());
        found.push(Sentence { text, offset, code, hits, cues, statements });
    });
    found
}

/// Calls `take` with the bytes of each sentence, and those of its code terms from its own start.
pub fn each_sentence(text: &Text, mut take: impl FnMut(Range<usize>, &[Range<usize>])) {
    let plain = text.plain.as_str();
    let mut code = text.code().peekable();
    let (mut start, mut terms) = (0, Vec::new());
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
            // Short of the next term and of the limit on length, only a mark can end a sentence.
            let limit = code.peek().map_or(plain.len(), |term| term.start).min(start + LONGEST);
            let ahead = plain.as_bytes().get(at..limit).unwrap_or_default();
            at += first_mark(ahead).map_or(ahead.len().max(1), |mark| mark + 1);
        }
        let opens_code = || code.peek().is_some_and(|term| term.start == at + 1);
        if at == plain.len() || ends_sentence(plain.as_bytes(), start, at, opens_code) {
            let text = plain[start..at].trim_end_matches('\n');
            terms.retain(|term: &Range<usize>| term.end <= text.len());
            if !text.trim().is_empty() {
                take(start..start + text.len(), &terms);
            }
            terms.clear();
            at += usize::from(plain.as_bytes().get(at) == Some(&b' '));
            start = at;
        }
    }
}

/// The first byte that a sentence can end with. Whole chunks are tested without a branch.
fn first_mark(text: &[u8]) -> Option<usize> {
    let is_mark = |byte: &u8| b"\n.!?)\"".iter().fold(false, |is, mark| is | (mark == byte));
    let chunks = text.as_chunks::<16>().0.iter();
    let clear = chunks.take_while(|own| !own.iter().fold(false, |has, byte| has | is_mark(byte)));
    let skipped = 16 * clear.count();
    text[skipped..].iter().position(is_mark).map(|at| skipped + at)
}

/// Whether the sentence that began at `start` ends before the byte `at`.
fn ends_sentence(text: &[u8], start: usize, at: usize, opens_code: impl FnOnce() -> bool) -> bool {
    match text[start..at] {
        [.., b'\n'] => true,
        _ if text[at] != b' ' => at - start > 2 * LONGEST && text[at - 1].is_ascii_punctuation(),
        [.., b'.' | b'!' | b'?'] | [.., b'.', b')' | b'"'] => {
            let word = text[start..at].rsplit(|&b| b == b' ' || b == b'(').next().unwrap_or(&[]);
            let among =
                |list: &[String]| list.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
            let numbering = text[start..at - 1].iter().all(u8::is_ascii_digit);
            let goes_on = (word.ends_with(b"..") || among(&LISTS.open_abbreviations))
                && (text.get(at + 1).is_some_and(u8::is_ascii_lowercase) || opens_code());
            !among(&LISTS.abbreviations) && !numbering && !goes_on
        }
        _ => at - start > LONGEST,
    }
}
