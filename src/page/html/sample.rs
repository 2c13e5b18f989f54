//! Reads a code block, however its lines, title and language are marked up.

use std::ops::Range;

use scraper::ElementRef;

use super::attributes::HasAttributes;
use super::kinds::ElementKind;
use super::measure::{HtmlElement, Measure, Measures};
use super::numbered;
use crate::page::role::{self, Element};
use crate::page::writer::offset_in;
use crate::page::{Code, Span, Style, Text};

/// The sample that the element is, or frames with a title and buttons.
pub(super) fn read(node: &HtmlElement, measure: Measure, measures: &Measures) -> Option<Code> {
    let bare = node.name() == "div"
        && measure.sampled == 0
        && !measure.prose
        && node.is(&["code-block", "code-collapse"]);
    let frames = measure.samples == 1
        && !measure.prose
        && measure.text - measure.sampled < 120
        && (node.name() == "figure"
            || node.says(&[
                "code",
                "codeblock",
                "highlight",
                "highlighttable",
                "language",
                "literal",
            ]));
    let body = if bare || measure.is_sample {
        node.element
    } else if frames {
        let is_sample = |inner: &ElementRef| {
            let inner = measures.get(*inner);
            inner.is_sample && inner.samples == 1
        };
        node.element.descendent_elements().find(is_sample)?
    } else {
        return None;
    };
    let around = body.ancestors().filter_map(ElementRef::wrap).take(3);
    let near = || {
        body.child_elements()
            .take(2)
            .chain([body])
            .chain(around.clone())
            .chain([node.element])
            .map(HtmlElement::new)
    };
    let language = near().find_map(|node| language(&node)).unwrap_or_default();
    let title = match node.first_of(&["data-title", "data-filename"]) {
        Some(title) => Text::running(&title).plain,
        None => caption(node.element, body, &language),
    };
    let code = numbered::lines(body).map_or_else(|| lines(body), |(code, _)| code);
    Some(Code { language, title, text: code.finish() })
}

/// A sample's characters so far, and which of them are struck out.
#[derive(Default)]
pub(super) struct SampleText {
    pub text: String,
    struck: Vec<Range<usize>>,
}

impl SampleText {
    pub(super) fn push(&mut self, text: &str, struck: bool) {
        let start = self.text.len();
        for (index, part) in text.split('\u{a0}').enumerate() {
            self.text.extend([if index == 0 { "" } else { " " }, part]);
        }
        match self.struck.last_mut() {
            _ if !struck => {}
            Some(last) if last.end == start => last.end = self.text.len(),
            _ => self.struck.push(start..self.text.len()),
        }
    }

    fn finish(self) -> Text {
        let source = self.text.as_str();
        let traced = !self.struck.is_empty();
        let mut text = Text::sample(
            source.lines().map(|line| (line, offset_in(source, line).filter(|_| traced))),
        );
        let origins = std::mem::take(&mut text.origins);
        // Each run of the text ends where the next starts, less the margins that were dropped.
        let place = |offset: usize| {
            let next = origins.partition_point(|&(_, origin)| origin <= offset);
            let end = origins.get(next).map_or(text.plain.len(), |&(at, _)| at);
            let at = next.checked_sub(1).map_or(0, |run| origins[run].0 + offset - origins[run].1);
            text.plain.floor_char_boundary(at.min(end))
        };
        let ranges = self.struck.iter().map(|range| place(range.start)..place(range.end));
        let ranges = ranges.filter(|range| !range.is_empty());
        text.spans = ranges.map(|range| Span { range, style: Style::Struck }).collect();
        text
    }
}

/// Whether a part of a sample is struck out.
pub(super) fn is_struck(node: &HtmlElement) -> bool {
    matches!(node.name(), "del" | "s" | "strike") || role::is_struck(node)
}

fn language(node: &HtmlElement) -> Option<String> {
    let prefixes = ["language-", "lang-", "highlight-source-", "highlight-"];
    let mut classes = node.element.value_of("class").unwrap_or_default().split_ascii_whitespace();
    let by_class =
        classes.find_map(|class| prefixes.iter().find_map(|prefix| class.strip_prefix(prefix)));
    let declared = node.first_of(&["data-lang", "data-language", "language"]);
    let language = declared.as_deref().or(by_class)?.to_lowercase();
    Some(if ["none", "default"].contains(&language.as_str()) { String::new() } else { language })
}

/// The words in a frame that are not the sample, its language or a button.
fn caption(frame: ElementRef, body: ElementRef, language: &str) -> String {
    let (mut caption, mut pending) = (Text::default(), vec![*frame]);
    while let Some(next) = pending.pop() {
        if let Some(words) = next.value().as_text().map(|words| words.trim()) {
            if !words.eq_ignore_ascii_case(language) && words.contains(char::is_alphabetic) {
                caption.push_space();
                caption.push_words(words, None);
            }
        } else if let Some(node) =
            ElementRef::wrap(next).filter(|&inner| inner != body).map(HtmlElement::new)
            && !is_decoration(&node)
        {
            pending.extend(next.children().rev());
        }
    }
    caption.finish().plain
}

pub(super) fn is_decoration(node: &HtmlElement) -> bool {
    node.name() == "button" || node.is_unseen() || node.aria() == "tooltip" || node.says(&["copy"])
}

/// The sample's text. A line ends at a line feed, a `<br>`, or the end of an element for one line.
fn lines(body: ElementRef) -> SampleText {
    let (mut code, mut ended) = (SampleText::default(), false);
    let mut opened = 0;
    let mut pending: Vec<_> = body.children().rev().map(|child| Some((child, false))).collect();
    while let Some(next) = pending.pop() {
        let at_start = ended || code.text.is_empty() || code.text.ends_with('\n');
        let Some((next, struck)) = next else {
            ended |= !at_start;
            continue;
        };
        if let Some(text) = next.value().as_text() {
            if std::mem::take(&mut ended) && !text.starts_with('\n') {
                code.text.push('\n');
            }
            code.push(text, struck);
        } else if let Some(node) = ElementRef::wrap(next).map(HtmlElement::new) {
            let numbers = at_start
                && node.says(&["lineno", "linenos", "linenumber", "gutter", "ln", "lnt", "number"])
                && !node.says(&["token", "hljs"])
                && node.element.text().take(4).all(|text| {
                    text.trim().bytes().all(|byte| byte.is_ascii_digit() || byte == b'\n')
                })
                || opened < numbered::MAX_DEPTH
                    && code.text.trim().is_empty()
                    && next.next_siblings().take(2).any(|beside| beside.has_children())
                    && numbered::is_gutter(node.element);
            opened += 1;
            if node.name() == "br" {
                code.text.push('\n');
                ended = false;
            } else if numbers || is_decoration(&node) {
                ended |= !at_start;
            } else {
                let is_block = !ElementKind::of(node.element.value().name()).is_inline();
                if is_block
                    || node.says(&["line"]) && !node.says(&["comment", "through"])
                    || node.attribute("data-line").is_some()
                {
                    // A line feed inside this line is a blank line, not the end of the one before.
                    if ended {
                        code.text.push('\n');
                    }
                    ended = !at_start;
                    pending.push(None);
                }
                let struck = struck || is_struck(&node);
                pending.extend(next.children().rev().map(|child| Some((child, struck))));
            }
        }
    }
    code
}
