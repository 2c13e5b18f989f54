//! An index of a file's lines, so that placing many findings takes linear time.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use crate::finding::Location;
use crate::model::lines;

/// Each finding carries a copy of its line, so one endless line must not get endless findings.
const MOST_ON_A_LINE: usize = 32;

/// A file's text, with the start of each line.
pub(super) struct Lines<'a> {
    file: &'a str,
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a str, text: &'a str) -> Self {
        let ended = lines::of(text).filter(|line| line.next > line.bytes().end);
        let breaks = ended.map(|line| line.next);
        Self { file, text, starts: std::iter::once(0).chain(breaks).collect() }
    }

    /// The line of a byte, from 1.
    fn number(&self, at: usize) -> usize {
        self.starts.partition_point(|&start| start <= at)
    }

    /// The lines that some bytes touch.
    pub fn span(&self, range: &Range<usize>) -> RangeInclusive<usize> {
        self.number(range.start)..=self.number(range.end.saturating_sub(1).max(range.start))
    }

    /// The bytes of the line that a byte is on, with its line end.
    pub fn around(&self, at: usize) -> Range<usize> {
        let number = self.number(at);
        self.starts[number - 1]..self.starts.get(number).copied().unwrap_or(self.text.len())
    }

    /// Gives each item its place, in reading order. On a crowded line the first ones given stay.
    pub fn locate<T>(
        &self,
        mut items: Vec<(Range<usize>, T)>,
    ) -> impl Iterator<Item = (Location, T)> {
        let mut counts = BTreeMap::<usize, usize>::new();
        items.retain(|(range, _)| {
            let count = counts.entry(self.number(range.start)).or_default();
            *count += 1;
            *count <= MOST_ON_A_LINE
        });
        items.sort_by_key(|(range, _)| range.start);
        items.into_iter().map(|(range, item)| (self.location(&range), item))
    }

    fn location(&self, range: &Range<usize>) -> Location {
        let line = self.around(range.start);
        let within = range.start - line.start..range.end.saturating_sub(line.start);
        Location {
            line: self.number(range.start),
            ..Location::of(self.file, &self.text[line], within)
        }
    }
}
