//! Markdown in the dialects that docs are written in: GitHub's, MDX, MkDocs', GitBook's and
//! Writerside's. One pass rewrites them as CommonMark, which pulldown-cmark then reads.

mod components;
mod directives;
mod elements;
mod ending;
mod excerpt;
mod fences;
mod frontmatter;
mod includes;
mod inclusion;
mod inline;
pub(super) mod lines;
mod prepare;
mod rewritten;
mod tag;

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use self::components::Components;
pub use self::excerpt::Excerpt;
pub use self::inclusion::{Inclusion, with_inclusions};
use self::rewritten::Rewritten;
use super::builder::{Builder, Handle};
use super::role::Role;
use super::sections::{Sections, Slugs};
use super::writer::offset_in;
use super::{Code, Document, MAX_NESTING, Style, Text, TooDeep, unreadable, with_line_feeds};

const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_TASKLISTS);

pub(super) fn parse(source: &str, max_nesting: usize) -> Result<Document, TooDeep> {
    let source = &*with_line_feeds(source);
    let (frontmatter, start) = frontmatter::split(source);
    let title = frontmatter.iter().find(|(key, _)| key == "title").map(|(_, title)| title.clone());
    let mut rewritten = prepare::prepare(source, start, max_nesting)?;
    let (text, mut marks) = (take(&mut rewritten.text), take(&mut rewritten.marks));
    let slugs = if rewritten.is_writerside { Slugs::Writerside } else { Slugs::GitHub };
    let mut reader = EventReader {
        source,
        text: &text,
        rewritten,
        builder: Builder::new(Sections::new(title.unwrap_or_default(), slugs), max_nesting),
        open: Vec::new(),
        code: None,
        in_head: false,
        in_table: false,
    };
    let mut components = Components::new(source);
    for (event, range) in Parser::new_ext(&text, OPTIONS).into_offset_iter() {
        // A mark that CommonMark has read as a part of something else, such as code, is void.
        while marks.pop_front_if(|(at, _)| *at < range.start).is_some() {}
        let markup = matches!(event, Event::Html(_) | Event::InlineHtml(_));
        let lifted = markup || reader.code.is_some() && text[range.clone()].ends_with("<!---->\n");
        match marks.pop_front_if(|(at, _)| lifted && *at < range.end) {
            Some((_, mark)) => components.play(mark, &mut reader.builder)?,
            None => reader.read(event, range)?,
        }
    }
    let ends_early = reader.rewritten.cut
        || components.any_open(&reader.builder)
        || ending::stops_short(&source[start..]);
    Ok(Document { frontmatter, ends_early, ..reader.builder.finish() })
}

/// Whether Markdown uses markup that only Writerside has.
pub fn is_writerside(source: &str) -> bool {
    prepare::prepare(&with_line_feeds(source), 0, MAX_NESTING).is_ok_and(|page| page.is_writerside)
}

/// Turns CommonMark's events into a document.
struct EventReader<'a> {
    source: &'a str,
    text: &'a str,
    rewritten: Rewritten<'a>,
    builder: Builder,
    open: Vec<Handle>,
    /// The lines of a code block that only CommonMark has recognised.
    code: Option<Vec<&'a str>>,
    in_head: bool,
    in_table: bool,
}

impl EventReader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) -> Result<(), TooDeep> {
        match event {
            Event::Start(Tag::Paragraph | Tag::HtmlBlock)
            | Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock)
            | Event::Rule => self.builder.end_paragraph(),
            // One tilde is a home folder far more often than it strikes anything out.
            Event::Start(Tag::Strikethrough) if !self.text[range.clone()].starts_with("~~") => {
                self.restore(range.start..range.start + 1);
            }
            Event::End(TagEnd::Strikethrough) if !self.text[range.clone()].starts_with("~~") => {
                self.restore(range.end - 1..range.end);
            }
            Event::Start(Tag::CodeBlock(_)) => self.code = Some(Vec::new()),
            Event::End(TagEnd::CodeBlock) => {
                let lines = self.code.take().unwrap_or_default();
                let text =
                    Text::sample(lines.iter().map(|line| (*line, offset_in(self.source, line))));
                self.builder.code(Code { text, ..Code::default() });
            }
            Event::Start(tag) => {
                let is_link = matches!(tag, Tag::Link { .. });
                if let Tag::Image { dest_url, .. } = &tag {
                    let label =
                        self.text[range.clone()].split(']').next().and_then(|label| label.get(2..));
                    self.builder.unread(unreadable::image(
                        "img",
                        label.unwrap_or_default(),
                        dest_url,
                    ));
                }
                let role = self.role(tag);
                self.open.push(self.builder.open(role)?);
                if is_link && let Some(topic) = linked_topic(&self.text[range.clone()]) {
                    self.builder.words(&topic.replace('-', " "), self.rewritten.origin(range));
                }
            }
            Event::End(tag) => {
                self.in_table &= tag != TagEnd::Table;
                if let Some(handle) = self.open.pop() {
                    self.builder.close(handle);
                }
            }
            Event::Text(words) => match &mut self.code {
                Some(lines) => lines.extend(self.rewritten.parts(range).map(|(_, part)| part)),
                None if *words == self.text[range.clone()] => self.restore(range),
                None => self.builder.words(&words, self.rewritten.origin(range)),
            },
            Event::Code(_) => {
                let written = &self.text[range.clone()];
                let ticks = written.len() - written.trim_start_matches('`').len();
                let code = self.builder.open(Role::Style(Style::Code))?;
                self.restore(range.start + ticks..range.end - ticks);
                self.builder.close(code);
            }
            Event::Html(_) | Event::InlineHtml(_) => self.restore(range),
            Event::SoftBreak => self.builder.words(" ", None),
            Event::HardBreak => {
                let line_break = self.builder.open(Role::Break)?;
                self.builder.close(line_break);
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds the source's own words for a range of the rewritten text.
    fn restore(&mut self, range: Range<usize>) {
        let mut end = range.start;
        for (at, mut part) in self.rewritten.parts(range) {
            if self.text.get(end..at).is_some_and(|gap| gap.contains('\n')) {
                self.builder.words(" ", None);
            }
            end = at + part.len();
            while let Some(escape) = escape(part, self.in_table) {
                self.builder.words(&part[..escape], offset_in(self.source, part));
                part = &part[escape + 1..];
            }
            self.builder.words(part, offset_in(self.source, part));
        }
    }

    fn role(&mut self, tag: Tag) -> Role {
        match tag {
            Tag::Heading { level, .. } => Role::Heading { level: level as usize, anchor: None },
            Tag::BlockQuote(_) => Role::Note(String::new()),
            Tag::List(first) => Role::List { ordered: first.is_some() },
            Tag::Item => Role::item(),
            Tag::Table(_) => {
                self.in_table = true;
                Role::Table
            }
            Tag::TableHead | Tag::TableRow => {
                self.in_head = tag == Tag::TableHead;
                Role::Row
            }
            Tag::TableCell => Role::Cell { header: self.in_head },
            Tag::Emphasis | Tag::Strong => Role::Style(Style::Strong),
            Tag::Strikethrough => Role::Style(Style::Struck),
            Tag::Link { dest_url, .. } => Role::Style(Style::Link(dest_url.into_string())),
            Tag::Image { .. } => Role::Skip,
            _ => Role::Inline,
        }
    }
}

/// The offset of a backslash that escapes even in code: before a pipe in a table, and in
/// `%\NAME%`, which is how Writerside writes a variable that it is not to replace.
fn escape(text: &str, in_table: bool) -> Option<usize> {
    memchr::memchr_iter(b'\\', text.as_bytes()).find(|&at| {
        let after = &text[at + 1..];
        let past_name = after.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '_');
        let opens_variable = text[..at]
            .strip_suffix('%')
            .is_some_and(|before| !before.ends_with(char::is_alphanumeric));
        in_table && after.starts_with('|') || opens_variable && past_name.starts_with('%')
    })
}

/// The page that `[](Some-page.md)` names. Writerside shows that page's title as the link's words.
fn linked_topic(link: &str) -> Option<&str> {
    let target = link.strip_prefix("[](")?;
    target.strip_suffix(".md)").or_else(|| target.strip_suffix(".topic)"))
}
