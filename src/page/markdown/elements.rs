//! Tells a tag from a placeholder, and follows which elements a line of Markdown stands in.

use rustc_hash::FxHashMap;

use super::inclusion::Placement;
use super::lines::fence;
use super::prepare::{Enclosure, Preparer};
use super::rewritten::LiftedMark;
use super::tag::{Tag, unquote};
use crate::page::role::{self, Element, Role};
use crate::page::writer::offset_in;
use crate::page::{Code, Style, Text, html};

/// The elements that have no end tag, those that need none, and those that people leave open.
const VOID: [&str; 5] = ["br", "hr", "img", "wbr", "col"];
const OPTIONAL_END: [&str; 7] = ["p", "li", "tr", "td", "th", "dt", "dd"];
const OFTEN_LEFT_OPEN: [&str; 3] = ["ul", "ol", "div"];
/// An end tag further off than so many bytes says nothing about a start tag inside a line.
const NEAR: usize = 2048;

/// Something in angle brackets, which is a tag or else a placeholder such as `<name>`.
struct PossibleTag<'t, 'a> {
    tag: &'t Tag<'a>,
    /// Its role, if its name is a known one.
    role: Option<&'t Role>,
    /// As it is written.
    opening: &'a str,
    /// What follows it, up to an end tag of its name.
    content: Option<&'a str>,
    /// Whether it starts its line.
    leads: bool,
}

impl PossibleTag<'_, '_> {
    fn is_block(&self) -> bool {
        self.role.is_some_and(|role| !role.is_inline())
    }

    /// Whether the next end tag of its name is its own.
    fn is_paired(&self) -> bool {
        let Some(content) = self.content else { return false };
        let can_hold_blocks = self.is_block()
            || matches!(self.role, None | Some(Role::Style(Style::Struck)))
            || matches!(self.tag.name, "script" | "style");
        let is_near = || content.len() < NEAR && !has_blank_line(content);
        self.leads && can_hold_blocks || is_near() && !content.contains(self.opening)
    }

    /// Whether it is a tag even with no end tag. `rest` is what follows it.
    fn needs_no_pair(&self, rest: &str) -> bool {
        let Tag { name, closing, empty, attributes, .. } = self.tag;
        let has_value = attributes.iter().any(|(_, value)| !value.is_empty());
        let is_attributed =
            has_value && (self.role.is_some() || self.content.is_some() || self.leads);
        let stands_alone = self.leads && self.is_block() && ends_line(rest);
        let may_stay_open = OPTIONAL_END.contains(name) || OFTEN_LEFT_OPEN.contains(name);
        *closing || *empty || may_stay_open || stands_alone || is_attributed
    }
}

/// The offsets of the end tags of each name.
pub(super) fn end_tags(source: &str) -> FxHashMap<&str, Vec<usize>> {
    let mut found: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for at in memchr::memmem::find_iter(source.as_bytes(), "</") {
        let rest = &source[at + 2..];
        if let Some(end) = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)) {
            found.entry(&rest[..end]).or_default().push(at);
        }
    }
    found
}

impl<'a> Preparer<'a> {
    /// The mark for the tag that `source` starts with, and its length. A tag that has no attributes
    /// and no end tag nearby is a placeholder, and has none.
    pub(super) fn element(
        &mut self,
        source: &'a str,
        leads: bool,
    ) -> Option<(LiftedMark<'a>, usize)> {
        let read =
            |text: &'a str| Tag::angled(text).map(|(tag, rest)| (tag, text.len() - rest.len()));
        let (mut tag, length) = match read(&source[..source.floor_char_boundary(256)]) {
            Some(found) => found,
            None if is_named(source) => self.search(source, read)?,
            None => return None,
        };
        let known = role::of_component(&tag, self.source);
        let content =
            self.content(tag.name, &source[length..]).filter(|_| !tag.closing && !tag.empty);
        tag.empty |= VOID.iter().any(|void| tag.name.eq_ignore_ascii_case(void));
        let (opening, rest) = source.split_at(length);
        let candidate = PossibleTag { tag: &tag, role: known.as_ref(), opening, content, leads };
        let paired = candidate.is_paired();
        if !paired && !candidate.needs_no_pair(rest) {
            return None;
        }
        self.out.is_writerside |= tag.is_writersides();
        let has_no_end =
            content.is_none() && !tag.empty && known != Some(Role::Skip) && tag.name != "embed";
        let unread = (!tag.closing && !has_no_end)
            .then(|| self.declarations.element(&tag, known.as_ref(), content))
            .flatten();
        let end = content.map_or(length, |content| past_end_tag(source, length + content.len()));
        let written = &source[..end];
        let inside = content.filter(|_| tag.attributes.is_empty()).unwrap_or(written);
        let arguments = self.declarations.partial(tag.name).unwrap_or(inside);
        self.out.call(unread.as_ref(), (written, arguments), Placement::Blocks);
        let role = match known {
            Some(Role::Skip) if content.is_some() && tag.name != "img" => {
                return Some((LiftedMark::Omitted(unread), end));
            }
            Some(role) => role,
            None if !leads => Role::Inline,
            None if tag.first_of(&["title"]).is_some() => Role::Panel(tag.title(self.source).plain),
            None => Role::Block,
        };
        tag.empty |= role == Role::Skip;
        if paired
            && role == Role::Style(Style::Code)
            && !role::is_struck(&tag)
            && let Some(term) = content.filter(|term| has_no_markup(term))
        {
            return Some((LiftedMark::Term(term), end));
        }
        let verbatim = ["code-block", "pre", "CodeBlock"].contains(&tag.name);
        if let Some(content) =
            content.filter(|content| verbatim && fence(content.trim_start()).is_none())
        {
            let sample = || LiftedMark::Code(Box::new(self.sample(&tag, content)));
            return Some((
                if unread.is_some() { LiftedMark::Omitted(unread) } else { sample() },
                end,
            ));
        }
        Some((LiftedMark::Tag(Box::new((tag, role, unread))), length))
    }

    /// The start of `rest`, up to the next end tag of this name.
    fn content(&self, name: &str, rest: &'a str) -> Option<&'a str> {
        let (start, ends) = (offset_in(self.source, rest)?, self.end_tags.get(name)?);
        Some(&self.source[start..*ends.get(ends.partition_point(|&end| end < start))?])
    }

    /// Keeps the scopes in step with the tags.
    pub(super) fn track(&mut self, mark: &LiftedMark<'a>, leads: bool) {
        let LiftedMark::Tag(tag) = mark else { return };
        let (tag, role, _) = &**tag;
        if tag.closing {
            let opens = |(scope, _): &(Enclosure, usize)| matches!(scope, Enclosure::Tag(name) if *name == tag.name);
            if let Some(open) = self.scopes.iter().rposition(opens) {
                let margin = self.scopes[open].1;
                if leads && !self.lead.contains('>') {
                    self.out.drop_line();
                    self.leave(open);
                    self.lead.truncate(margin);
                }
                self.scopes.truncate(open);
            }
        } else if leads && !tag.empty && !role.is_inline() && self.scopes.len() <= self.max_nesting
        {
            let reopens =
                matches!(self.scopes.last(), Some((Enclosure::Tag(name), _)) if *name == tag.name);
            let optional = OPTIONAL_END.contains(&tag.name);
            if self.content(tag.name, self.from(tag.name)).is_some() && !(reopens && optional) {
                self.scopes.push((Enclosure::Tag(tag.name), self.margin()));
            }
        }
    }

    /// The sample in a code element.
    fn sample(&self, tag: &Tag, content: &'a str) -> Code {
        let between =
            |open: &str, close: &str| content.trim().strip_prefix(open)?.strip_suffix(close);
        let literal = between("<![CDATA[", "]]>").or_else(|| between("{`", "`}"));
        let inner = || Some(between("<code", "</code>")?.split_once('>')?.1);
        let code = literal.or_else(inner).unwrap_or(content);
        let decode = |line: &'a str| match literal {
            Some(_) => line.into(),
            None if tag.name == "pre" && line.contains('<') => html::text_of(line).into(),
            None => html_escape::decode_html_entities(line),
        };
        let lines: Vec<_> =
            code.lines().map(|line| (decode(line), offset_in(self.source, line))).collect();
        Code {
            language: unquote(&tag.first_of(&["lang", "language"]).unwrap_or_default())
                .to_lowercase(),
            title: tag.first_of(&["title", "filename"]).unwrap_or_default().into_owned(),
            text: Text::sample(lines.iter().map(|(line, origin)| (&**line, *origin))),
        }
    }
}

/// The offset after the end tag that starts at `at`.
fn past_end_tag(source: &str, at: usize) -> usize {
    at + source[at..].bytes().take(64).position(|byte| byte == b'>').map_or(0, |end| end + 1)
}

fn has_no_markup(term: &str) -> bool {
    !term.contains(['<', '`', '{']) && !term.contains("](")
}

/// Whether a name and white space follow the `<`, as in a tag with attributes.
fn is_named(source: &str) -> bool {
    let rest =
        source[1..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-.".contains(c));
    rest.len() + 1 < source.len() && rest.starts_with(char::is_whitespace)
}

pub(super) fn has_blank_line(text: &str) -> bool {
    text.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && line.trim().is_empty())
}

fn ends_line(rest: &str) -> bool {
    rest.bytes().find(|byte| !b" \t\r".contains(byte)).is_none_or(|byte| byte == b'\n')
}
