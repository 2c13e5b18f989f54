//! Finds where fenced code ends, also where the author has left out a closing fence or has put
//! fences inside others of the same length. Read by the letter, either slip swaps code and prose.

use memchr::{memmem, memrchr};

use super::lines::{self, split_indent, split_line};
use crate::page::writer::offset_in;

/// How many fences ahead can bear on one sample. It keeps the pass linear.
const LOOK_AHEAD: usize = 256;

/// Every line of a page that looks like a fence: its offset, its marks, and whether it names a language.
pub(super) struct FenceLines<'a>(Vec<(usize, &'a str, bool)>);

impl<'a> FenceLines<'a> {
    pub(super) fn of(source: &'a str) -> Self {
        let mut next = 0;
        let mut starts: Vec<_> = ["```", "~~~"]
            .iter()
            .flat_map(|marks| memmem::find_iter(source.as_bytes(), marks))
            .collect();
        starts.sort_unstable();
        let fences = starts.into_iter().filter_map(|at| {
            let start =
                memrchr(b'\n', source.as_bytes().get(next..at)?).map_or(next, |end| next + end + 1);
            let (line, rest) = split_line(&source[start..]);
            next = source.len() - rest.len();
            let mut text = line.trim_start_matches([' ', '\t', '>']);
            while let Some(length) = lines::list_marker(text) {
                text = text[length..].trim_start();
            }
            let (marks, info) = lines::fence(text)?;
            Some((start, marks, !info.is_empty()))
        });
        Self(fences.collect())
    }

    /// The next fences with these marks from `offset` on: their offsets, and whether they name a language.
    fn ahead(&self, offset: usize, marks: &str) -> impl Iterator<Item = (usize, bool)> {
        let ahead =
            self.0[self.0.partition_point(|fence| fence.0 < offset)..].iter().take(LOOK_AHEAD);
        ahead.filter(move |fence| fence.1 == marks).map(|fence| (fence.0, fence.2))
    }

    /// Whether the fences from `offset` on, of which the first names a language, close one more
    /// block than they open.
    fn close_more(&self, offset: usize, marks: &str) -> bool {
        let (mut depth, mut bare) = (0usize, 0);
        // The page's end settles the last run of bare fences, and the end of the view does not.
        let end = self.sees_end(offset).then_some(true);
        for named in self.ahead(offset, marks).map(|(_, named)| named).chain(end) {
            if !named {
                bare += 1;
                continue;
            }
            // Past the first two, bare fences can be blocks of their own.
            let closed = if bare == 0 { 0 } else { 2 - bare % 2 };
            let Some(left) = depth.checked_sub(closed) else { return true };
            (depth, bare) = (left + 1, 0);
        }
        false
    }

    /// Whether the bare fences from `offset` on pair up with none left to close an open block.
    fn close_none(&self, offset: usize, marks: &str) -> bool {
        let mut ahead = self.ahead(offset, marks).enumerate();
        match ahead.find(|(_, (_, named))| *named) {
            Some((bare, (next, _))) => bare % 2 == 0 && !self.close_more(next, marks),
            None => self.sees_end(offset) && self.ahead(offset, marks).count().is_multiple_of(2),
        }
    }

    fn sees_end(&self, offset: usize) -> bool {
        self.0.iter().nth_back(LOOK_AHEAD).is_none_or(|fence| fence.0 < offset)
    }
}

/// An open fence.
pub(super) struct Fence<'a> {
    pub marks: &'a str,
    /// How many quotes it stands in.
    pub quotes: usize,
    /// The column in which it stands.
    pub indent: usize,
}

/// Fenced code.
pub(super) struct Fenced<'a> {
    pub lines: Vec<&'a str>,
    /// What follows it and its closing fence.
    pub rest: &'a str,
    /// Whether the page ends before any fence does.
    pub cut: bool,
}

impl Fence<'_> {
    /// Reads the code that `rest`, a part of `source`, starts with.
    pub(super) fn read<'a>(&self, source: &str, mut rest: &'a str, all: &FenceLines) -> Fenced<'a> {
        let (mut code, mut depth) = (Vec::<&str>::new(), 0);
        // The first line that reads like the page again, and what starts there.
        let mut resumes: Option<(usize, &str)> = None;
        let ended = |mut lines: Vec<&'a str>, (kept, rest), cut| {
            lines.truncate(kept);
            Fenced { lines, rest, cut }
        };
        while !rest.is_empty() {
            let (line, next) = split_line(rest);
            let unquote = |line: &'a str, _| line.trim_start().strip_prefix('>');
            let Some(line) = (0..self.quotes).try_fold(line, unquote) else {
                return Fenced { lines: code, rest, cut: false };
            };
            let (indent, text) = split_indent(line);
            let fence = (text.starts_with(['`', '~'])
                && text.starts_with(self.marks)
                && indent <= self.indent + 3)
                .then(|| lines::fence(text))
                .flatten();
            let here = || offset_in(source, rest).unwrap_or(source.len());
            match fence {
                Some((_, "")) if depth > 0 => depth -= 1,
                Some((marks, "")) => {
                    // A fence that opens code has that code on its next line.
                    let opens = marks == self.marks && !split_line(next).0.trim().is_empty();
                    let end = resumes.filter(|_| opens && all.close_none(here(), marks));
                    return ended(code, end.unwrap_or((usize::MAX, next)), false);
                }
                Some((marks, _)) if depth > 0 || all.close_more(here(), marks) => depth += 1,
                // A fence with a language closes nothing, so this one's closing fence is missing.
                Some(_) => return ended(code, resumes.unwrap_or((usize::MAX, rest)), false),
                None if resumes.is_none() && indent <= self.indent => {
                    let after_gap = code.last().is_none_or(|last| last.trim().is_empty());
                    if after_gap && is_prose(text, next) || ends_panel(text) {
                        resumes = Some((code.len(), rest));
                    }
                }
                None => {}
            }
            code.push(line);
            rest = next;
        }
        ended(code, resumes.unwrap_or((usize::MAX, rest)), true)
    }
}

/// Whether a line, before `next`, is a sentence or Markdown's own markup. A single `#` starts a
/// comment in much code.
fn is_prose(line: &str, next: &str) -> bool {
    let words = line[lines::list_marker(line).unwrap_or(0)..].trim_start_matches('>').trim();
    let is_long = || {
        let mut outside_code = words.split('`').step_by(2);
        words.split(' ').count() > 5 && !outside_code.any(|part| part.contains(['=', '{']))
    };
    let is_sentence = words.starts_with(|c: char| c.is_uppercase() || "*`[".contains(c))
        && (words.starts_with("**")
            || words.ends_with(['.', ':']) && words.contains(' ')
            || is_long());
    is_sentence
        || line.starts_with("##") && line.trim_start_matches('#').starts_with(' ')
        || line.starts_with('|') && words.ends_with('|')
        || words == "---" && split_line(next).0.trim().is_empty()
        || line.starts_with(":::")
        || line.strip_prefix('<').is_some_and(is_component)
}

fn ends_panel(line: &str) -> bool {
    let name = line.strip_prefix("</").unwrap_or_default();
    is_component(name) || name.starts_with("details>") || name.starts_with("tab>")
}

fn is_component(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
}
