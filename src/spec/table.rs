//! Markdown tables, read down to the bytes of each cell so that one cell can change alone.

use std::ops::Range;

use super::layout::Layout;
use super::lines::{self, Line};

/// How the comment above a table from a template starts.
const SIGNATURE: &str = "<!-- Written by platspec";

/// One row of a table.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Its bytes, with its line end.
    pub line: Range<usize>,
    /// The bytes of each cell, without its padding.
    pub cells: Vec<Range<usize>>,
}

/// A table with a header.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub header: Row,
    /// Each column's name, as [`key`] spells it.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    /// The start of the line after it.
    pub end: usize,
}

impl Table {
    /// The tables in a part of a file.
    pub fn all(text: &str, part: Range<usize>, layout: &Layout) -> Vec<Self> {
        let is_row = |line: &Line<'_>| line.text.contains('|') && !layout.is_code(line);
        let mut tables = Vec::new();
        let mut lines = lines::within(text, part).peekable();
        while let Some(line) = lines.next() {
            let Some(rule) = lines.next_if(|next| is_row(&line) && is_rule(next.text)) else {
                continue;
            };
            let header = Row::of(line);
            let columns = header.cells.iter().map(|cell| key(&text[cell.clone()])).collect();
            let rows: Vec<_> = std::iter::from_fn(|| lines.next_if(is_row)).map(Row::of).collect();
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
    pub fn cell(&self, row: &Row, column: &str) -> Option<Range<usize>> {
        row.cells.get(self.column(column)?).cloned()
    }
}

impl Row {
    pub fn of(line: Line<'_>) -> Self {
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
}

/// Whether a line is the rule under a table's header.
pub(crate) fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|-: \t".contains(&byte)) && line.contains('-') && line.contains('|')
}

/// A name without its case, emphasis and separators, so that `**Kilo_Code**` is `kilo-code`.
pub(crate) fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
