//! The counts under a table's Summary heading, kept in step with its rows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::edits::Edits;
use crate::model::lines::{self, TextLine};
use crate::rating::Level;
use crate::spec::layout::SpecLayout;
use crate::spec::table::PipeTable;

/// The column that a line counts if it names no other.
pub(super) const STATUS: &str = "status";

/// How many rows a table has, and how often each symbol stands in each column.
pub(super) struct Counts {
    rows: usize,
    columns: BTreeMap<String, Vec<Level>>,
}

impl Counts {
    pub fn of(text: &str, table: &PipeTable) -> Self {
        let levels = |column: &String| {
            let cells = table.rows.iter().filter_map(|row| table.cell(row, column));
            (column.clone(), cells.filter_map(|cell| Level::from_symbol(&text[cell])).collect())
        };
        let columns = table.columns.iter().filter(|column| *column != "platform").map(levels);
        Self { rows: table.rows.len(), columns: columns.collect() }
    }

    /// What each number on a line should be, if the line is a count.
    fn meant_by(&self, words: &[String], symbols: &[Level]) -> Option<Vec<usize>> {
        if symbols.is_empty() {
            return words.iter().any(|word| is_total(word)).then(|| vec![self.rows]);
        }
        let named = words.iter().find_map(|word| self.columns.get(word));
        let column = named.or(self.columns.get(STATUS))?;
        Some(symbols.iter().map(|level| column.iter().filter(|l| *l == level).count()).collect())
    }
}

/// Sets the counts of a file whose table went from `before` to `after`. Among other words, a
/// number is taken for a count only if it was right before.
pub(super) fn renew(text: &str, layout: &SpecLayout, before: &Counts, after: &Counts) -> String {
    let mut edits = Edits::of(text);
    let summaries = layout.sections.iter().filter(|section| section.title.trim() == "summary");
    for line in summaries.flat_map(|section| lines::within(text, section.own.clone()).skip(1)) {
        let words = line.text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.map(str::to_lowercase).collect();
        let symbols = line.text.matches(|c: char| !c.is_ascii()).filter_map(Level::from_symbol);
        let symbols: Vec<_> = symbols.collect();
        let numbers = numbers(line);
        let is_bare = words.len() == 1
            && words.iter().all(|word| is_total(word) || after.columns.contains_key(word));
        let counts = before.meant_by(&words, &symbols).zip(after.meant_by(&words, &symbols));
        let Some((old, new)) = counts.filter(|(old, _)| old.len() == numbers.len()) else {
            continue;
        };
        for ((bytes, old), new) in numbers.into_iter().zip(old).zip(new) {
            if is_bare || text[bytes.clone()] == old.to_string() {
                edits.replace(bytes, new.to_string());
            }
        }
    }
    edits.apply()
}

fn is_total(word: &str) -> bool {
    matches!(word, "total" | "platforms")
}

/// The bytes of the numbers on a line that are words of their own.
fn numbers(line: TextLine<'_>) -> Vec<Range<usize>> {
    let mut numbers = Vec::new();
    let mut start = line.start;
    let is_gap = |c: char| !c.is_alphanumeric() && !"-#/".contains(c);
    for piece in line.text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
            numbers.push(start..start + word.len());
        }
        start += piece.len();
    }
    numbers
}
