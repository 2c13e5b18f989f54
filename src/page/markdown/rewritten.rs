//! Markdown rewritten as CommonMark, with the way back to its source.

use std::collections::VecDeque;
use std::ops::Range;

use super::inclusion::{Call, Placement};
use super::tag::Tag;
use crate::page::role::Role;
use crate::page::writer::offset_in;
use crate::page::{Code, Unread, UnreadKind};

/// What was lifted out of the Markdown.
pub(super) enum LiftedMark<'a> {
    /// A tag, its role, and what it stands for if it has nothing to read.
    Tag(Box<(Tag<'a>, Role, Option<Unread>)>),
    Code(Box<Code>),
    /// Text that is not to be read as Markdown.
    Words(&'a str),
    /// The content of a code element, in which only entities and a few escapes are markup.
    Term(&'a str),
    /// An attribute list for the block before it or around it.
    Attributes(Box<Tag<'a>>),
    /// The kind of the quote that it opens.
    Alert(String),
    /// The start of an admonition.
    Open(Role),
    /// The end of the innermost admonition.
    Close,
    /// What gives no text, and what it stands for. A comment stands for nothing.
    Omitted(Option<Unread>),
}

/// The rewritten text.
pub(super) struct Rewritten<'a> {
    source: &'a str,
    pub text: String,
    /// The marks, by their offset in `text`.
    pub marks: VecDeque<(usize, LiftedMark<'a>)>,
    /// Whether the source has markup that only Writerside has.
    pub is_writerside: bool,
    /// Whether the source ends inside a fence or an admonition.
    pub cut: bool,
    /// The includes, in their order.
    pub calls: Vec<Call<'a>>,
    /// The stretches of the source that stand in `text`, by their offset there.
    copies: Vec<(usize, &'a str)>,
}

impl<'a> Rewritten<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        let text = String::with_capacity(source.len());
        Self {
            source,
            text,
            marks: VecDeque::new(),
            is_writerside: false,
            cut: false,
            calls: Vec::new(),
            copies: Vec::new(),
        }
    }

    /// Writes what is not in the source.
    pub(super) fn insert(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Writes `lead`, unless the line has been started.
    pub(super) fn start_line(&mut self, lead: &str) {
        if self.text.is_empty() || self.text.ends_with('\n') {
            self.text.push_str(lead);
        }
    }

    /// Takes back the indentation of a line that holds nothing else.
    pub(super) fn drop_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    /// Writes a part of the source.
    pub(super) fn copy(&mut self, part: &'a str) {
        self.stand_in(part, part);
    }

    /// Writes `text` for a part of the source of the same length.
    pub(super) fn stand_in(&mut self, part: &'a str, text: &str) {
        if !part.is_empty() {
            self.copies.push((self.text.len(), part));
            self.text.push_str(text);
        }
    }

    /// Ends the line with a mark, as a comment: the one block that ends a paragraph and takes in
    /// none of the lines after it.
    pub(super) fn mark(&mut self, mark: LiftedMark<'a>) {
        self.marks.push_back((self.text.len(), mark));
        self.text.push_str("<!---->\n");
    }

    /// Writes a mark for `part` inside a line, as a tag that CommonMark is sure to take for one.
    pub(super) fn mark_inline(&mut self, part: &'a str, mark: LiftedMark<'a>) {
        self.marks.push_back((self.text.len(), mark));
        self.stand_in(part, &format!("<{}>", "x".repeat(part.len().saturating_sub(2))));
    }

    /// Notes where an unread part is written and what names its file, if it is an include.
    pub(super) fn call(
        &mut self,
        unread: Option<&Unread>,
        (written, arguments): (&'a str, &'a str),
        placement: Placement,
    ) {
        if unread.is_some_and(|unread| unread.kind == UnreadKind::Include) {
            self.calls.push(Call { written, arguments, placement });
        }
    }

    /// Keeps what follows from starting a block.
    pub(super) fn guard(&mut self) {
        self.note(None);
    }

    /// Notes what is unread here, inside a line.
    pub(super) fn note(&mut self, unread: Option<Unread>) {
        self.marks.push_back((self.text.len(), LiftedMark::Omitted(unread)));
        self.text.push_str("<x>");
    }

    /// The parts of the source behind a range of the text, each with its offset in the text.
    pub(super) fn parts(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &'a str)> {
        let first = self.copies.partition_point(|(at, part)| at + part.len() <= range.start);
        let copies = self.copies[first..].iter().take_while(move |(at, _)| *at < range.end);
        copies.filter_map(move |&(at, part)| {
            let start = range.start.max(at);
            Some((start, part.get(start - at..part.len().min(range.end - at))?))
        })
    }

    /// The offset in the source where a range of the text starts.
    pub(super) fn origin(&self, range: Range<usize>) -> Option<usize> {
        offset_in(self.source, self.parts(range).next()?.1)
    }
}
