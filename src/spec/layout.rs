//! Where a Markdown file's sections and code blocks lie, and where text can safely be added.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::unclosed::UnclosedFinder;
use super::{Unreadable, block, front};
use crate::model::lines;

/// A heading and what stands under it.
#[derive(Clone, Debug)]
pub(crate) struct SpecSection {
    /// The heading's level, from 1.
    pub level: usize,
    /// The heading's words, in lower case.
    pub title: String,
    /// From the heading to the next heading of any level.
    pub own: Range<usize>,
    /// The start of the line after its own text, a closing rule aside.
    pub text_end: usize,
    /// The start of the line after the text before the heading, a closing rule aside.
    pub preceding_end: usize,
}

/// The structure of one file.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpecLayout {
    /// Its sections in reading order.
    pub sections: Vec<SpecSection>,
    /// The start of the line after its last text.
    pub text_end: usize,
    /// Its code blocks.
    pub code: Vec<Range<usize>>,
    /// The first byte of a fence or comment that is never closed, and what to say of it.
    unclosed: Option<(usize, String)>,
}

impl SpecLayout {
    pub fn of(text: &str) -> Self {
        let body = front::body_start(text);
        // The parser takes a lone CR for a line end only in places. The closing rule shows
        // whether the last block is closed: an open one reaches over it.
        let mut source = String::with_capacity(text.len() - body + 8);
        for line in lines::within(text, body..text.len()) {
            source.push_str(line.text);
            source.push_str(["", "\n", "\r\n"][line.next - line.bytes().end]);
        }
        source.push_str("\n\n***\n");

        let mut layout = Self { text_end: body, ..Self::default() };
        let (mut depth, mut in_heading) = (0_usize, false);
        let mut unclosed = UnclosedFinder::default();
        for (event, bytes) in Parser::new(&source).into_offset_iter() {
            let is_last = bytes.end >= source.len() - 1;
            unclosed.note(&event, &source, bytes.clone(), is_last);
            let bytes = bytes.start + body..bytes.end + body;
            match event {
                Event::Start(tag) => {
                    if matches!(tag, Tag::CodeBlock(_)) {
                        layout.code.push(bytes.clone());
                    }
                    if depth == 0 && !is_last {
                        in_heading = matches!(tag, Tag::Heading { .. });
                        layout.add(text, &tag, bytes);
                    }
                    depth += 1;
                }
                Event::End(_) => {
                    depth -= 1;
                    in_heading &= depth > 0;
                }
                Event::Text(words) | Event::Code(words) if in_heading => {
                    if let Some(section) = layout.sections.last_mut() {
                        section.title.push_str(&words.to_lowercase());
                    }
                }
                _ => {}
            }
        }
        Self { unclosed: unclosed.found.map(|(at, fault)| (body + at, fault)), ..layout }
    }

    /// Takes note of a top-level block.
    fn add(&mut self, text: &str, tag: &Tag<'_>, bytes: Range<usize>) {
        let bytes = bytes.start..bytes.end.min(text.len());
        if matches!(tag, Tag::HtmlBlock) && block::is_directive(&text[bytes.clone()]) {
            return;
        }
        let end = line_after(text, bytes.clone());
        if let Tag::Heading { level, .. } = tag {
            if let Some(last) = self.sections.last_mut() {
                last.own.end = bytes.start;
            }
            self.sections.push(SpecSection {
                level: *level as usize,
                title: String::new(),
                own: bytes.start..text.len(),
                text_end: end,
                preceding_end: self.text_end,
            });
        }
        self.text_end = end;
        if let Some(section) = self.sections.last_mut() {
            section.text_end = end;
        }
    }

    /// Whether a line is part of a code block.
    pub fn is_code(&self, line: &lines::TextLine<'_>) -> bool {
        let last = line.bytes().end.saturating_sub(1).max(line.start);
        let next = self.code.partition_point(|code| code.end <= last);
        self.code.get(next).is_some_and(|code| code.contains(&last))
    }

    /// Refuses a file in which a fence, a comment or raw HTML is never closed.
    pub fn refuse_unclosed(&self, text: &str) -> Result<(), Unreadable> {
        self.unclosed.as_ref().map_or(Ok(()), |(at, fault)| Err(Unreadable::at(text, *at, fault)))
    }

    /// Refuses a file that a merge left unresolved.
    pub fn refuse_conflicts(&self, text: &str) -> Result<(), Unreadable> {
        let is_marker = |line: &lines::TextLine<'_>| {
            let rest = ["<<<<<<<", ">>>>>>>"].iter().find_map(|sign| line.text.strip_prefix(sign));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' ')) && !self.is_code(line)
        };
        lines::of(text).find(is_marker).map_or(Ok(()), |line| {
            let message = "a merge conflict is left in the file: resolve it, then run again";
            Err(Unreadable::at(text, line.start, message))
        })
    }
}

/// The start of the line after the last one with text in a part of a file.
fn line_after(text: &str, part: Range<usize>) -> usize {
    let filled = part.start + text[part].trim_end_matches([' ', '\t', '\r', '\n']).len();
    lines::after(text, filled)
}
