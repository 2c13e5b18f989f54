//! Changes to parts of a file that leave every other byte as it is.

use std::ops::Range;

use crate::model::lines;

/// Replacements in one text. New text is given with LF, and takes the file's own line ends.
pub(super) struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
    added_lines: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text, changes: Vec::new(), added_lines: Vec::new() }
    }

    pub fn replace(&mut self, bytes: Range<usize>, new: impl Into<String>) {
        self.changes.push((bytes, new.into()));
    }

    /// Adds whole lines at the start of a line, or at the end of the file. Lines added at one
    /// place keep their order.
    pub fn add_lines(&mut self, at: usize, lines: &str) {
        let before = &self.text[lines::start(self.text)..at];
        let is_open = !before.is_empty() && !before.ends_with(['\n', '\r']);
        let lines = if is_open { format!("\n{lines}") } else { format!("{lines}\n") };
        self.added_lines.push((at..at, lines));
    }

    pub fn apply(mut self) -> String {
        self.changes.append(&mut self.added_lines);
        self.changes.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let ending = lines::ending(self.text);
        let mut out = String::with_capacity(self.text.len());
        let mut done = 0;
        for (bytes, new) in self.changes {
            out.push_str(&self.text[done..bytes.start.max(done)]);
            out.push_str(&new.replace('\n', ending));
            done = bytes.end.max(done);
        }
        out + &self.text[done..]
    }
}
