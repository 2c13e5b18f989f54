//! Tables of old and new names.

use super::layout::{Layout, Line, Passage};
use super::words::Word;
use crate::language::{Cue, Stance};

/// The columns of such a table, and what has become of the old names.
#[derive(Clone, Copy)]
pub struct Renaming {
    pub old: usize,
    pub new: usize,
    stance: Stance,
}

impl Renaming {
    pub fn of(layout: &Layout<'_>, passage: &Passage<'_>, header: &[Line<'_>]) -> Option<Self> {
        let prose = layout.passages_of(passage.section).iter().filter(|passage| passage.is_prose());
        let around =
            || prose.clone().flat_map(Passage::lines).chain([&layout.headings[passage.section]]);
        let column = |word: Word| header.iter().position(|head| word.opens(head.plain()));
        let pair = |old, new| column(old).zip(column(new));
        let beside = |column: usize| usize::from(column == 0);
        let is_pair = header.len() == 2;
        // "Before" and "After" can also head the events of two times.
        let by_time = || {
            let tells = |line: &Line<'_>| refuses(line) || Word::Renaming.is_in(line.plain());
            pair(Word::Earlier, Word::Later).or(versions(header)).filter(|_| around().any(tells))
        };
        let (old, new) = pair(Word::Old, Word::New)
            .or_else(|| column(Word::Old).filter(|_| is_pair).map(|old| (old, beside(old))))
            .or_else(|| column(Word::Replacement).map(|new| (beside(new), new)))
            .or_else(by_time)?;
        let lines = || around().chain(header.get(old));
        let is_kept = |line: &Line<'_>| {
            line.cues.any(&[Cue::StillWorks, Cue::Legacy]) || Word::Pending.is_in(line.plain())
        };
        let kept = lines().any(is_kept) && !lines().any(refuses);
        Some(Self { old, new, stance: if kept { Stance::Deprecates } else { Stance::Removes } })
    }

    /// What the table does with the names of a column.
    pub fn stance(self, column: usize) -> Option<Stance> {
        (column == self.old).then_some(self.stance)
    }
}

/// Whether a line says that the old names do not work today.
fn refuses(line: &Line<'_>) -> bool {
    (line.cues.has(Cue::RemovedAfter) || Word::Refused.is_in(line.plain()))
        && !Word::Pending.is_in(line.plain())
}

/// The first two columns, if each is headed by a version.
fn versions(header: &[Line<'_>]) -> Option<(usize, usize)> {
    let is_version = |head: &Line<'_>| {
        head.plain().trim_start_matches(['v', 'V']).starts_with(|c: char| c.is_ascii_digit())
    };
    header.get(..2)?.iter().all(is_version).then_some((0, 1))
}
