//! Lifts tags, comments and attribute lists out of a line of Markdown. Placeholders such as
//! `<name>` stay, as does everything in inline code.

use super::elements::has_blank_line;
use super::includes;
use super::inclusion::Placement;
use super::lines::{self, split_line};
use super::prepare::Preparer;
use super::rewritten::LiftedMark;
use super::tag::{self, Tag};
use crate::page::role::{self, Role};

impl<'a> Preparer<'a> {
    /// Writes the rest of a line, and tells whether it leaves a paragraph open.
    pub(super) fn inline(&mut self, mut line: &'a str) -> bool {
        let mut lifted = false;
        while let Some((mark, length)) = self.lift(line, true, false) {
            let after = self.rest_of_line(line, length);
            let shares_line = !after.trim().is_empty();
            let stands_in_text = match &mark {
                LiftedMark::Words(_) | LiftedMark::Term(_) => true,
                LiftedMark::Tag(tag) => shares_line && tag.1.is_inline() && tag.1 != Role::Skip,
                LiftedMark::Attributes(_) => shares_line,
                _ => false,
            };
            if stands_in_text {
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
            let pipes = lines::pipes(line);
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
            } else if here.starts_with('{')
                && let Some(unread) = includes::include(here)
                    .or_else(|| includes::expression(self.from(here), at == 0))
            {
                let written = includes::extent(here);
                self.out.call(Some(&unread), (written, written), Placement::Lines);
                // Prose can have braces too, so the words stay.
                self.out.copy(before);
                self.out.note(Some(unread));
                (line, at) = (here, here.len() - here.trim_start_matches('{').len());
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
    fn lift(
        &mut self,
        line: &'a str,
        leads: bool,
        attributed: bool,
    ) -> Option<(LiftedMark<'a>, usize)> {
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
                let (inside, length) = (comment[..end].trim(), open.len() + end + close.len());
                let unread = includes::in_comment(inside);
                self.out.call(unread.as_ref(), (&source[..length], inside), Placement::Lines);
                return Some((id.map_or(LiftedMark::Omitted(unread), anchored), length));
            }
        }
        if line.starts_with('<') {
            return self.element(source, leads);
        }
        if let Some((tag, rest)) = Tag::templated(source) {
            let mark = match role::of_component(&tag, self.source) {
                Some(role) => LiftedMark::Tag(Box::new((tag, role, None))),
                None => {
                    let (inside, written) = (tag::template(source)?.0, source.len() - rest.len());
                    let unread = self.declarations.shortcode(inside);
                    self.out.call(unread.as_ref(), (&source[..written], inside), Placement::Lines);
                    LiftedMark::Omitted(unread)
                }
            };
            return Some((mark, source.len() - rest.len()));
        }
        let short = &line[..line.floor_char_boundary(512)];
        if let Some((words, length)) = string_expression(short) {
            return Some((LiftedMark::Words(words), length));
        }
        let (tag, rest) = Tag::braced(short).filter(|_| leads || attributed)?;
        self.out.is_writerside |= tag.is_writersides();
        Some((LiftedMark::Attributes(Box::new(tag)), short.len() - rest.len()))
    }
}

/// The string in JSX's `{" "}` or in `{"text"}` before an end tag, and the expression's length.
fn string_expression(line: &str) -> Option<(&str, usize)> {
    let quote = line[1..].chars().next().filter(|quote| "\"'`".contains(*quote))?;
    let (words, rest) = line[2..].split_once(quote)?;
    let rest = rest.strip_prefix('}')?;
    (words == " " || rest.starts_with("</")).then_some((words, line.len() - rest.len()))
}

fn anchored(id: &str) -> LiftedMark<'_> {
    LiftedMark::Attributes(Box::new(Tag { attributes: vec![("id", id)], ..Tag::default() }))
}
