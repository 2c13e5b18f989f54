//! Reads a sample whose lines each start with their number, where only the counting tells so.

use scraper::ElementRef;

use super::kinds::ElementKind;
use super::measure::HtmlElement;
use super::sample::{self, SampleText};
use crate::page::role::Element;

/// The most levels of elements that are looked into. It keeps the reading of a page linear.
pub(super) const MAX_DEPTH: usize = 8;

/// Whether an element that is no `pre` is a sample all the same. Steps are numbered too, so its
/// markup or its first line must also speak of code.
pub(super) fn is_sample(element: ElementRef) -> bool {
    let Some((code, 2..)) = lines(element) else { return false };
    let words =
        ["code", "codeblock", "highlight", "language", "mono", "snippet", "source", "syntax"];
    let inside = element.descendent_elements().take(8);
    let mut near = inside.chain(element.ancestors().filter_map(ElementRef::wrap).take(3));
    ["---", "+++", "{", "["].iter().any(|start| code.text.trim_start().starts_with(start))
        || element.value().name() == "code"
        || near.any(|near| {
            let node = HtmlElement::new(near);
            node.name() == "pre"
                || node.says(&words)
                || node.first_of(&["data-lang", "data-language"]).is_some()
        })
}

/// The text without the numbers, and how many there were, if every line has the next one.
pub(super) fn lines(body: ElementRef) -> Option<(SampleText, usize)> {
    let opening = body.text().find(|text| !text.trim().is_empty())?;
    let (first, mark, _) = split_number(opening)?;
    // In a sample that is marked as one, these are the items of a list.
    if mark == "." && body.value().name() == "pre" {
        return None;
    }
    let body =
        std::iter::successors(Some(body), |&outer| only_child(outer)).take(MAX_DEPTH).last()?;
    let mut lines = NumberedLines { first, mark, ended: true, ..NumberedLines::default() };
    for child in body.children() {
        let element = ElementRef::wrap(child);
        let texts = child.descendants().filter_map(|node| {
            Some((node.parent().and_then(ElementRef::wrap)?, &**node.value().as_text()?))
        });
        let outside_rows = element.is_none() && (lines.in_rows || lines.count == 0);
        let texts: Vec<_> =
            texts.filter(|&(parent, text)| !is_layout(parent, text, outside_rows)).collect();
        if texts.is_empty() || element.is_some_and(is_control) {
            let is_break = element.is_some_and(|own| own.value().name() == "br");
            lines.ended |= child.value().is_text() || is_break;
        } else {
            lines.take(element, &texts)?;
        }
    }
    lines.is_sample().then_some((lines.code, lines.count))
}

/// Whether a text is white space that only lays out the source of a row, and no part of its line.
fn is_layout(parent: ElementRef, text: &str, outside_rows: bool) -> bool {
    let between_cells = matches!(parent.value().name(), "tbody" | "tr");
    text.trim().is_empty() && (text.contains('\n') || between_cells || outside_rows)
}

/// A numbered sample, as far as it has been read.
#[derive(Default)]
struct NumberedLines<'a> {
    /// The first line's number, and the mark after it.
    first: usize,
    mark: &'a str,
    code: SampleText,
    count: usize,
    /// Whether the lines are rows that hold their numbers.
    in_rows: bool,
    /// What follows the last number: an element counts one, and bare text two.
    since: usize,
    /// Whether the last line has ended.
    ended: bool,
}

impl NumberedLines<'_> {
    /// Reads one child of the sample: its texts, each with its parent. Fails if it breaks the count.
    fn take(&mut self, child: Option<ElementRef>, mut texts: &[(ElementRef, &str)]) -> Option<()> {
        let can_start_line = self.ended || self.in_rows || self.since == 1;
        match self.next_number(texts).filter(|_| child.is_some() && can_start_line) {
            Some((at, rest)) => {
                let is_row = Some(texts[at].0) != child || !rest.is_empty();
                self.in_rows |= self.count == 0 && is_row;
                if self.count > 0 && !self.has_line_feed() {
                    self.code.text.push('\n');
                }
                self.code.push(rest, false);
                (self.count, self.since, texts) = (self.count + 1, 0, &texts[at + 1..]);
            }
            None if self.count == 0 || self.in_rows => return None,
            None => self.since += if child.is_some() { 1 } else { 2 },
        }
        for &(parent, text) in texts {
            let above = parent.ancestors().take(3).filter_map(ElementRef::wrap);
            let mut around = [parent].into_iter().chain(above).map(HtmlElement::new);
            let text = if self.in_rows { text.trim_end_matches('\n') } else { text };
            self.code.push(text, around.any(|up| sample::is_struck(&up)));
        }
        let is_block = |own: ElementRef| !ElementKind::of(own.value().name()).is_inline();
        self.ended = self.has_line_feed() || child.is_some_and(is_block);
        Some(())
    }

    /// Which text starts with the next line's number, if the first with words does, and its words
    /// after that. A highlighter's token is a number in the code.
    fn next_number<'t>(&self, texts: &[(ElementRef, &'t str)]) -> Option<(usize, &'t str)> {
        let at = texts.iter().position(|(_, text)| !text.trim().is_empty())?;
        let (number, mark, rest) = split_number(texts[at].1)?;
        let is_next = Some(number) == self.first.checked_add(self.count) && mark == self.mark;
        (is_next && !HtmlElement::new(texts[at].0).says(&["token", "hljs"])).then_some((at, rest))
    }

    /// Whether the last line has brought its own line feed.
    fn has_line_feed(&self) -> bool {
        self.since > 0 && self.code.text.ends_with('\n')
    }

    /// Whether each line had a number, and those are no list's or value's.
    fn is_sample(&self) -> bool {
        let text = &self.code.text;
        let is_whole = text.trim_end().lines().count() <= self.count;
        let is_lone_line = self.first == 1 && !self.in_rows && !text.starts_with([' ', '.', ')']);
        is_whole && text.contains(char::is_alphabetic) && (self.count > 1 || is_lone_line)
    }
}

/// The number that a text starts with, the mark after it, and the words after that. Without a mark,
/// as in `1.`, `1:` or `1 |`, it must stand alone.
pub(super) fn split_number(text: &str) -> Option<(usize, &str, &str)> {
    let text = text.trim_start();
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - after.len()].parse().ok()?;
    let after = after.trim_start();
    let rest = after.strip_prefix(['.', ':', '|', '│']).unwrap_or(after);
    let mark = &after[..after.len() - rest.len()];
    match rest.trim_end() {
        "" => Some((number, mark, "")),
        _ if mark.is_empty() => None,
        _ => Some((number, mark, rest.strip_prefix([' ', '\u{a0}'])?.trim_end_matches('\n'))),
    }
}

/// Whether an element is a column of line numbers and nothing else.
pub(super) fn is_gutter(element: ElementRef) -> bool {
    let mut numbers = element.text().flat_map(str::split_whitespace).zip(1usize..);
    numbers.try_fold(0, |_, (word, line)| (split_number(word)?.0 == line).then_some(line)) > Some(1)
}

fn is_control(element: ElementRef) -> bool {
    sample::is_decoration(&HtmlElement::new(element))
}

/// The one child with text, if that is an element.
fn only_child(parent: ElementRef) -> Option<ElementRef> {
    let mut filled = parent.children().filter(|child| match ElementRef::wrap(*child) {
        Some(element) => element.text().any(|text| !text.trim().is_empty()) && !is_control(element),
        None => child.value().as_text().is_some_and(|text| !text.trim().is_empty()),
    });
    filled.next().filter(|_| filled.next().is_none()).and_then(ElementRef::wrap)
}
