//! Lifts tags, comments and attribute lists out of a line of Markdown. Placeholders such as
//! `<name>` stay, as does everything in inline code.

use rustc_hash::FxHashMap;

use super::lines::{fence, split_line};
use super::prepare::{Preparer, Scope};
use super::rewritten::Mark;
use super::tag::{Tag, unquote};
use crate::page::role::{self, Element, Role};
use crate::page::writer::offset_in;
use crate::page::{Code, Text};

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
    /// Writes the rest of a line, and tells whether it leaves a paragraph open.
    pub(super) fn inline(&mut self, mut line: &'a str) -> bool {
        let mut lifted = false;
        while let Some((mark, length)) = self.lift(line, true, false) {
            let after = self.rest_of_line(line, length);
            let stands_in_text = match &mark {
                Mark::Tag(tag) => tag.1.is_inline() && tag.1 != Role::Skip,
                Mark::Attributes(_) => true,
                _ => false,
            };
            if stands_in_text && !after.trim().is_empty() {
                self.out.start_line(&self.lead);
                self.out.guard();
                self.out.mark_inline(&self.from(line)[..length], mark);
                self.words(after, false);
                return true;
            }
            self.track(&mark, true);
            self.mark_line(mark);
            (line, lifted) = (after.trim_start(), true);
        }
        if line.is_empty() {
            if !lifted && !self.out.text.ends_with('\n') {
                self.out.insert("\n");
            }
            return false;
        }
        self.out.start_line(&self.lead);
        if line.starts_with('<') || lifted && (!line.starts_with('#') || line.contains("</")) {
            self.out.guard();
        }
        self.words(line, line.starts_with('#'));
        true
    }

    /// What is left of the line that `length` bytes from the start of `line` end on.
    fn rest_of_line(&mut self, line: &'a str, length: usize) -> &'a str {
        line.get(length..).unwrap_or_else(|| {
            let (line, next) = split_line(&self.from(line)[length..]);
            self.rest = next;
            line
        })
    }

    fn words(&mut self, mut line: &'a str, heading: bool) {
        let crowded = line.starts_with('|') && {
            let pipes = line.matches('|').count() - line.matches("\\|").count();
            pipes > *self.pipes.get_or_insert(pipes)
        };
        let mut at = 0;
        while let Some(found) =
            line.as_bytes().get(at..).and_then(|rest| memchr::memchr3(b'<', b'{', b'`', rest))
        {
            at += found;
            let (before, here) = line.split_at(at);
            let escaped = before.ends_with('\\') && !before.ends_with("\\\\");
            if escaped && !(heading && here.starts_with("{#")) {
                at += 1;
            } else if here.starts_with('`') {
                let length = self.code_span(here);
                if crowded && let Some(span) = here.get(..length).filter(|span| span.contains('|'))
                {
                    // The row has too many cells, so the pipes in its code are not meant as borders.
                    self.out.copy(before);
                    self.out.stand_in(span, &span.replace('|', "x"));
                    (line, at) = (&here[length..], 0);
                } else {
                    at += length;
                }
            } else if let Some((mark, length)) =
                self.lift(here, false, heading || before.ends_with(')'))
            {
                self.track(&mark, false);
                self.out.copy(&before[..before.len() - usize::from(escaped)]);
                self.out.mark_inline(&self.from(here)[..length], mark);
                (line, at) = (self.rest_of_line(here, length), 0);
            } else {
                at += 1;
            }
        }
        let anchor =
            heading.then(|| line.trim_end().strip_suffix(']')?.rsplit_once(" [#")).flatten();
        self.out.copy(anchor.map_or(line, |(words, _)| words));
        if let Some((words, id)) = anchor {
            self.out.mark_inline(&line[words.len()..], anchored(id));
        }
        self.out.insert("\n");
    }

    /// The length of the inline code that `line` starts with, or of its backticks if there is none.
    fn code_span(&mut self, line: &'a str) -> usize {
        let run = |text: &str| text.bytes().take_while(|&byte| byte == b'`').count();
        let ticks = run(line);
        let end = self.search(line, |line| {
            let mut at = ticks;
            loop {
                at += line.get(at..)?.find('`')?;
                let found = run(&line[at..]);
                at += found;
                if found == ticks {
                    return Some(at);
                }
            }
        });
        end.unwrap_or(ticks)
    }

    /// The mark for what `line` starts with, and its length in the source.
    fn lift(&mut self, line: &'a str, leads: bool, attributed: bool) -> Option<(Mark<'a>, usize)> {
        if !line.starts_with(['<', '{']) {
            return None;
        }
        let source = self.from(line);
        for (open, close) in
            [("<!--", "-->"), ("{/*", "*/}"), ("{% comment %}", "{% endcomment %}")]
        {
            if let Some(comment) = source.strip_prefix(open) {
                // A comment that starts inside a paragraph ends there, or is none.
                let end = self.search(comment, |comment| {
                    comment.find(close).filter(|&end| leads || !has_blank_line(&comment[..end]))
                })?;
                let id = comment[..end].trim().strip_prefix('#').filter(|_| attributed);
                return Some((id.map_or(Mark::Nothing, anchored), open.len() + end + close.len()));
            }
        }
        if line.starts_with('<') {
            return self.element(source, leads);
        }
        if let Some((tag, rest)) = Tag::liquid(line) {
            let role = role::of_component(&tag, self.source);
            let mark = role.map_or(Mark::Nothing, |role| Mark::Tag(Box::new((tag, role))));
            return Some((mark, line.len() - rest.len()));
        }
        let short = &line[..line.floor_char_boundary(512)];
        let (tag, rest) = Tag::braced(short).filter(|_| leads || attributed)?;
        Some((Mark::Attributes(Box::new(tag)), short.len() - rest.len()))
    }

    fn element(&mut self, source: &'a str, leads: bool) -> Option<(Mark<'a>, usize)> {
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
        tag.empty |= ["br", "hr", "img", "wbr", "col"]
            .iter()
            .any(|void| tag.name.eq_ignore_ascii_case(void));
        let valued = tag.attributes.iter().any(|(_, value)| !value.is_empty());
        let block = known.as_ref().is_some_and(|role| !role.is_inline());
        // An end tag far away, or behind another start tag, says nothing about this one.
        let paired = content.is_some_and(|content| {
            let near = || content.len() < 2048 && !has_blank_line(content);
            (leads && (block || known.is_none())) || near() && !content.contains(&source[..length])
        });
        let unpaired =
            ["p", "li", "ul", "ol", "tr", "td", "th", "dt", "dd", "div"].contains(&tag.name);
        let alone = leads && block && ends_line(&source[length..]);
        let attributed = valued && (known.is_some() || content.is_some() || leads);
        if !(tag.closing || tag.empty || paired || unpaired || alone || attributed) {
            return None;
        }
        let end = content.map_or(length, |content| {
            let end = length + content.len();
            end + source[end..]
                .bytes()
                .take(64)
                .position(|byte| byte == b'>')
                .map_or(0, |at| at + 1)
        });
        let role = match known {
            Some(Role::Skip) if content.is_some() && tag.name != "img" => {
                return Some((Mark::Nothing, end));
            }
            Some(role) => role,
            None if !leads => Role::Inline,
            None if tag.first_of(&["title"]).is_some() => Role::Panel(tag.title(self.source).plain),
            None => Role::Block,
        };
        tag.empty |= role == Role::Skip;
        let verbatim = ["code-block", "pre", "CodeBlock"].contains(&tag.name);
        if let Some(content) =
            content.filter(|content| verbatim && fence(content.trim_start()).is_none())
        {
            return Some((Mark::Code(Box::new(self.sample(&tag, content))), end));
        }
        Some((Mark::Tag(Box::new((tag, role))), length))
    }

    /// The start of `rest`, up to the next end tag of this name.
    fn content(&self, name: &str, rest: &'a str) -> Option<&'a str> {
        let (start, ends) = (offset_in(self.source, rest)?, self.end_tags.get(name)?);
        Some(&self.source[start..*ends.get(ends.partition_point(|&end| end < start))?])
    }

    /// Keeps the scopes in step with the tags.
    fn track(&mut self, mark: &Mark<'a>, leads: bool) {
        let Mark::Tag(tag) = mark else { return };
        let (tag, role) = &**tag;
        if tag.closing {
            let opens = |(scope, _): &(Scope, usize)| matches!(scope, Scope::Tag(name) if *name == tag.name);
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
                matches!(self.scopes.last(), Some((Scope::Tag(name), _)) if *name == tag.name);
            let optional = ["p", "li", "tr", "td", "th", "dt", "dd"].contains(&tag.name);
            if self.content(tag.name, self.from(tag.name)).is_some() && !(reopens && optional) {
                self.scopes.push((Scope::Tag(tag.name), self.margin()));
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
        let decode = |line| {
            if literal.is_some() {
                From::from(line)
            } else {
                html_escape::decode_html_entities(line)
            }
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

/// Whether a name and white space follow the `<`, as in a tag with attributes.
fn is_named(source: &str) -> bool {
    let rest =
        source[1..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-.".contains(c));
    rest.len() + 1 < source.len() && rest.starts_with(char::is_whitespace)
}

fn anchored(id: &str) -> Mark<'_> {
    Mark::Attributes(Box::new(Tag { attributes: vec![("id", id)], ..Tag::default() }))
}

fn has_blank_line(text: &str) -> bool {
    text.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && line.trim().is_empty())
}

fn ends_line(rest: &str) -> bool {
    rest.bytes().find(|byte| !b" \t\r".contains(byte)).is_none_or(|byte| byte == b'\n')
}
