//! An index of a file's lines, so that placing many findings takes linear time.

use std::ops::{Range, RangeInclusive};

use crate::finding::Location;

/// A file's text, with the start of each line.
pub(super) struct Lines<'a> {
    file: &'a str,
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a str, text: &'a str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self { file, text, starts: std::iter::once(0).chain(breaks).collect() }
    }

    /// The line of a byte, from 1.
    pub fn number(&self, at: usize) -> usize {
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

    pub fn location(&self, range: &Range<usize>) -> Location {
        let line = self.around(range.start);
        let within = range.start - line.start..range.end.saturating_sub(line.start);
        Location {
            line: self.number(range.start),
            ..Location::of(self.file, &self.text[line], within)
        }
    }
}
