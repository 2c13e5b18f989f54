//! What a sentence does with a term: asserts it, denies it, retires it, plans it, and so on.

use std::ops::Range;

use super::lexicon::words;
use super::{Cue, Sentence};
use crate::fact::Status;

/// What a sentence does with a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// Speaks of it as something that is there.
    Asserts,
    /// Calls it legacy or deprecated.
    Deprecates,
    /// Says that it is not read or supported.
    Denies,
    /// Says that it is gone, or speaks of it in the past.
    Removes,
    /// Announces it.
    Plans,
    /// Gives it as an example.
    Example,
    /// Gives it to another product.
    Foreign,
}

impl Stance {
    /// The status of a fact that is stated this way; none where it states no fact.
    pub fn status(self) -> Option<Status> {
        match self {
            Self::Asserts => Some(Status::Current),
            Self::Deprecates => Some(Status::Deprecated),
            Self::Denies => Some(Status::Ignored),
            Self::Removes => Some(Status::Removed),
            Self::Plans => Some(Status::Planned),
            Self::Example | Self::Foreign => None,
        }
    }
}

impl Sentence<'_> {
    /// What the sentence does with the term at this range.
    pub fn stance(&self, term: Range<usize>) -> Stance {
        let clause = self.clause(term.clone());
        let run = self.run(term.clone());
        let near = self.remark(term.clone());
        let (before, after) = (clause.start..term.start, run.end.min(clause.end)..clause.end);
        let said_before = |cue, reach| self.said_before(cue, before.start..run.start, reach);
        let said_after = |cue, reach| self.said_after(cue, after.clone(), reach);
        let remarked = |cue| self.said_after(cue, near.clone(), 3);
        // "Use `new` instead", "renamed to `new`": the successor is not what is retired.
        if said_before(Cue::Successor, 2) && !said_before(Cue::NotBefore, 2) {
            return Stance::Asserts;
        }
        let conditional = self.is_conditional(term.clone());
        if said_before(Cue::Planned, 5) || said_after(Cue::Planned, 4) || remarked(Cue::Planned) {
            Stance::Plans
        } else if said_before(Cue::RemovedBefore, 3)
            || !conditional && said_after(Cue::RemovedAfter, 4)
            || remarked(Cue::RemovedAfter)
        {
            let gone = self.cues.has(Cue::RemovedAfter) || !self.cues.has(Cue::Legacy);
            if self.cues.has(Cue::StillWorks) || !gone {
                Stance::Deprecates
            } else {
                Stance::Removes
            }
        } else if !conditional
            && (said_before(Cue::NotBefore, 6)
                || said_before(Cue::Not, 0)
                || said_after(Cue::NotAfter, 4)
                || remarked(Cue::NotAfter))
            && !self.cues_in(after.clone()).has(Cue::Condition)
        {
            Stance::Denies
        } else if said_before(Cue::Legacy, 4) || said_after(Cue::Legacy, 5) || remarked(Cue::Legacy)
        {
            Stance::Deprecates
        } else if self.cues_in(clause.clone()).has(Cue::Import)
            || said_before(Cue::Foreign, 3)
            || said_after(Cue::Equivalent, 6)
                && self.cues_in(after.clone()).any(&[Cue::Not, Cue::NotBefore])
        {
            Stance::Foreign
        } else if said_before(Cue::Example, 12) {
            Stance::Example
        } else {
            Stance::Asserts
        }
    }

    /// Whether the sentence calls the term required (`true`) or optional (`false`).
    pub fn requires(&self, term: Range<usize>) -> Option<bool> {
        let (clause, run) = (self.clause(term.clone()), self.run(term.clone()));
        let need = |cues: super::Cues| {
            (cues.has(Cue::Optional) || cues.has(Cue::Required)).then(|| !cues.has(Cue::Optional))
        };
        let near =
            |gap: Range<usize>, reach| self.distance(gap).is_some_and(|words| words <= reach);
        let first_after = |from: usize, to: usize, reach| {
            let hit = self.hits_in(from..to).find(|hit| need(hit.classes).is_some())?;
            let gap = &self.text[from..hit.range.start];
            // In "required `a`, optional `b`" each word looks ahead, not back.
            let ahead = gap.contains(',') && !gap.contains('(')
                || gap.contains("), ")
                || self.cues_in(from..hit.range.start).has(Cue::Joiner);
            let looks_back = !hit.classes.has(Cue::Demands) && !ahead;
            need(hit.classes).filter(|_| looks_back && near(from..hit.range.start, reach))
        };
        let last_before = || {
            let hit =
                self.hits_in(clause.start..run.start).rfind(|hit| need(hit.classes).is_some())?;
            let closed = self.text[hit.range.end..].starts_with(')');
            need(hit.classes).filter(|_| !closed && near(hit.range.end..run.start, 7))
        };
        let remark = self.remark(term.clone());
        let said = first_after(remark.start, remark.end, 4)
            .or_else(|| first_after(run.end, clause.end, 4))
            .or_else(last_before)?;
        Some(said).filter(|_| !self.cues_in(clause).has(Cue::Condition))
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

    /// The brackets or the dash that follow a term directly, as in "`x` folder (legacy)".
    fn remark(&self, term: Range<usize>) -> Range<usize> {
        let end = self.run(term.clone()).end;
        let remark_after = |from: usize| {
            let rest = &self.text[from..];
            let open = rest.find(['(', '—', '–', ':', '←', '#']).or_else(|| rest.find(" - "))?;
            let close = rest[open..].find([')', ';']).map_or(rest.len(), |close| open + close);
            let direct = !rest[..open].contains(',') && words(&rest[..open]).count() <= 1;
            direct.then_some(from + open..from + close)
        };
        remark_after(term.end).or_else(|| remark_after(end)).unwrap_or(end..end)
    }

    /// The number of words in a gap, unless a closing bracket sets its start apart from its end.
    fn distance(&self, gap: Range<usize>) -> Option<usize> {
        let text = self.text.get(gap.clone())?;
        let enclosed = text.matches(')').count() > text.matches('(').count();
        let prose = words(text).filter(|word| !self.in_code(gap.start + word.start)).count();
        let terms = self.code.iter().filter(|code| gap.contains(&code.start)).count();
        (!enclosed || gap.start > 0 && prose == 0 && text.starts_with(')'))
            .then_some(prose + 3 * terms)
    }

    fn said_before(&self, cue: Cue, range: Range<usize>, reach: usize) -> bool {
        self.hits_in(range.clone()).rfind(|hit| hit.classes.has(cue)).is_some_and(|hit| {
            let gap = hit.range.end..range.end;
            let apart = self.text[gap.clone()].contains(')')
                || cue != Cue::Example && self.text[gap.clone()].contains(',');
            !apart && self.distance(gap).is_some_and(|words| words <= reach)
        })
    }

    fn said_after(&self, cue: Cue, range: Range<usize>, reach: usize) -> bool {
        self.hits_in(range.clone()).find(|hit| hit.classes.has(cue)).is_some_and(|hit| {
            // In "`a` and the legacy `b`" the word belongs to the term after it.
            let gap = range.start..hit.range.start;
            let moves_on = self.cues_in(gap.clone()).has(Cue::Joiner);
            !moves_on && self.distance(gap).is_some_and(|words| words <= reach)
        })
    }
}

/// Whether the text between two terms only joins them into a list.
fn joins(gap: &str) -> bool {
    let list_word = |word: Range<usize>| {
        let word = &gap[word];
        ["and", "or", "nor", "the", "a", "an", "file", "folder", "directory"].contains(&word)
    };
    gap.len() < 24 && !gap.contains([';', ':', '—', '→', '=', ')']) && words(gap).all(list_word)
}
