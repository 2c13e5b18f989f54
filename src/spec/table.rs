//! Markdown tables, read down to the bytes of each cell so that one cell can change alone.

use std::ops::Range;

use super::layout::SpecLayout;
use crate::fact::Capability;
use crate::model::lines::{self, TextLine};
use crate::rating::Level;

/// How the comment above a table from a template starts.
const SIGNATURE: &str = "<!-- Written by platspec";

/// The column of the date, as [`key`] spells it.
pub(crate) const LAST_SCAN: &str = "lastdocscan";

/// The most bare pipes outside code that one cell is taken to hold.
const MOST_PIPES: usize = 16;

/// One row of a table.
#[derive(Clone, Debug)]
pub(crate) struct PipeRow {
    /// Its bytes, with its line end.
    pub line: Range<usize>,
    /// The bytes of each cell, without its padding.
    pub cells: Vec<Range<usize>>,
}

/// A table with a header.
#[derive(Clone, Debug)]
pub(crate) struct PipeTable {
    pub header: PipeRow,
    /// Each column's name, as [`key`] spells it.
    pub columns: Vec<String>,
    pub rows: Vec<PipeRow>,
    /// The start of the line after it.
    pub end: usize,
}

impl PipeTable {
    /// The tables in a part of a file.
    pub fn all(text: &str, part: Range<usize>, layout: &SpecLayout) -> Vec<Self> {
        let is_row = |line: &TextLine<'_>| line.text.contains('|') && !layout.is_code(line);
        let mut tables = Vec::new();
        let mut lines = lines::within(text, part).peekable();
        while let Some(line) = lines.next() {
            let Some(rule) = lines.next_if(|next| is_row(&line) && is_rule(next.text)) else {
                continue;
            };
            let header = PipeRow::of(line);
            let columns: Vec<_> =
                header.cells.iter().map(|cell| key(&text[cell.clone()])).collect();
            let row = |line| PipeRow::of(line).with_whole_spans(text).aligned(text, &columns);
            let rows: Vec<_> = std::iter::from_fn(|| lines.next_if(is_row)).map(row).collect();
            let end = rows.last().map_or(rule.next, |row| row.line.end);
            tables.push(Self { header, columns, rows, end });
        }
        tables
    }

    /// Whether platspec made this table, as the comment above it says. In any other table, a cell
    /// may be the maintainer's even where it agrees with the docs.
    pub fn is_ours(&self, text: &str) -> bool {
        self.signature(text).is_some()
    }

    /// The first byte of that comment.
    pub fn signature(&self, text: &str) -> Option<usize> {
        let above = text[..self.header.line.start].trim_end();
        let line = above.rsplit(['\n', '\r']).next()?;
        line.starts_with(SIGNATURE).then(|| above.len() - line.len())
    }

    /// The position of a column.
    pub fn column(&self, name: &str) -> Option<usize> {
        let name = key(name);
        self.columns.iter().position(|column| *column == name)
    }

    /// The bytes of a row's cell in a column.
    pub fn cell(&self, row: &PipeRow, column: &str) -> Option<Range<usize>> {
        row.cells.get(self.column(column)?).cloned()
    }
}

impl PipeRow {
    /// A line cut at each pipe that has no backslash.
    pub fn of(line: TextLine<'_>) -> Self {
        let text = line.text;
        let pipes = memchr::memchr_iter(b'|', text.as_bytes());
        let mut cells = Vec::new();
        let mut from = 0;
        for to in pipes.filter(|&at| !text[..at].ends_with('\\')).chain([text.len()]) {
            let (padded, content) = (&text[from..to], text[from..to].trim());
            if !content.is_empty() {
                let start = line.start + to - padded.trim_start().len();
                cells.push(start..start + content.len());
            } else if from > 0 && to < text.len() {
                let middle = line.start + from + usize::from(padded.starts_with(' '));
                cells.push(middle..middle);
            }
            from = to + 1;
        }
        Self { line: line.start..line.next, cells }
    }

    /// Joins the cells that a pipe inside a code span has cut apart. A backtick whose partner
    /// stands beyond a rating is a stray one.
    fn with_whole_spans(mut self, text: &str) -> Self {
        let is_open = |cell: &Range<usize>| text[cell.clone()].matches('`').count() % 2 == 1;
        let mut joined: Vec<Range<usize>> = Vec::with_capacity(self.cells.len());
        let mut open: Option<usize> = None;
        for cell in self.cells {
            if Level::from_symbol(&text[cell.clone()]).is_some() {
                open = None;
            } else if is_open(&cell) {
                if let Some(first) = open.take() {
                    joined.truncate(first + 1);
                    joined[first].end = cell.end;
                    continue;
                }
                open = Some(joined.len());
            }
            joined.push(cell);
        }
        self.cells = joined;
        self
    }

    /// Where a bare pipe in a cell has pushed the date and the ratings out of their columns, joins
    /// the cells that bring them back.
    fn aligned(mut self, text: &str, columns: &[String]) -> Self {
        let is_rated = |column: &String| column.parse::<Capability>().is_ok();
        // Whether the date, and how many ratings, are in place if `wide` holds `pipes` pipes.
        let fit = |wide: usize, pipes: usize| {
            let (mut date, mut ratings) = (false, 0);
            for (index, column) in columns.iter().enumerate() {
                let cell = self.cells.get(if index > wide { index + pipes } else { index });
                let shown = cell.map_or("", |cell| &text[cell.clone()]);
                date |= column == LAST_SCAN && leading_date(shown).is_some();
                let is_whole = index != wide || pipes == 0;
                ratings += usize::from(
                    is_whole && Level::from_symbol(shown).is_some() && is_rated(column),
                );
            }
            (date, ratings)
        };
        let (surplus, as_it_is) = (self.cells.len().saturating_sub(columns.len()), fit(0, 0));
        if surplus == 0 && (as_it_is.0 || columns.iter().all(|column| column != LAST_SCAN)) {
            return self;
        }
        let joins = (0..columns.len().min(MOST_PIPES))
            .flat_map(|wide| (1..=MOST_PIPES).rev().map(move |pipes| (wide, pipes)))
            .filter(|(wide, pipes)| wide + pipes < self.cells.len())
            .map(|(wide, pipes)| (fit(wide, pipes), wide, pipes))
            // A row that leaves out its last cells has no surplus, so only its date can tell.
            .filter(|&(fit, _, pipes)| {
                fit > as_it_is && (pipes <= surplus || fit.0 && !as_it_is.0)
            });
        if let Some((_, wide, pipes)) = joins.max_by_key(|&(fit, wide, _)| (fit, wide)) {
            self.cells[wide].end = self.cells[wide + pipes].end;
            self.cells.drain(wide + 1..=wide + pipes);
        }
        self
    }
}

/// The bytes of the date, or the `never`, that a cell starts with, after any markup.
pub(crate) fn leading_date(cell: &str) -> Option<Range<usize>> {
    let start = cell.find(char::is_alphanumeric)?;
    let rest = &cell[start..];
    if rest.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("never")) {
        return (!rest[5..].trim_start().starts_with(char::is_alphabetic))
            .then_some(start..start + 5);
    }
    let length = rest.find(|c: char| !c.is_ascii_digit() && !"-/.".contains(c));
    let day = rest[..length.unwrap_or(rest.len())].trim_end_matches(['-', '/', '.']);
    let parts: Vec<_> = day.split(['-', '/', '.']).map(str::len).collect();
    matches!(parts[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4]).then_some(start..start + day.len())
}

/// Whether a line is the rule under a table's header.
pub(crate) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|-: \t".contains(&byte)) && line.contains('-') && line.contains('|')
}

/// A name without its case, emphasis and separators, so that `**Kilo_Code**` is `kilo-code`.
pub(crate) fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
