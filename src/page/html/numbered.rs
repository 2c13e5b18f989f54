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
    let (mut code, mut count) = (SampleText::default(), 0usize);
    // Whether the lines are rows that hold their numbers, and how many nodes follow the last number.
    let (mut in_rows, mut since, mut ended) = (false, 0, true);
    for child in body.children() {
        let element = ElementRef::wrap(child);
        let texts = child.descendants().filter_map(|node| Some((node, &**node.value().as_text()?)));
        let outside_rows = element.is_none() && (in_rows || count == 0);
        // White space that only lays out the source of a row is no part of its line.
        let mut texts = texts.filter(|(node, text)| {
            let parent = node.parent().and_then(|parent| parent.value().as_element());
            let between_cells =
                parent.is_some_and(|parent| matches!(parent.name(), "tbody" | "tr"));
            !text.trim().is_empty() || !(text.contains('\n') || between_cells || outside_rows)
        });
        if texts.clone().next().is_none() || element.is_some_and(is_control) {
            ended |= child.value().is_text() || element.is_some_and(|e| e.value().name() == "br");
            continue;
        }
        let number = texts.clone().enumerate().find(|(_, (_, text))| !text.trim().is_empty());
        let number = number.and_then(|(at, (node, text))| {
            let (own, own_mark, rest) = split_number(text)?;
            let marker = node.parent().and_then(ElementRef::wrap).filter(|_| element.is_some());
            let is_next = Some(own) == first.checked_add(count) && own_mark == mark;
            let is_code = HtmlElement::new(marker?).says(&["token", "hljs"]);
            (is_next && !is_code).then_some((at, node, rest))
        });
        match number {
            Some((at, node, rest)) if ended || in_rows || since == 1 => {
                in_rows |= count == 0 && (node.parent() != Some(child) || !rest.is_empty());
                texts.nth(at);
                if count > 0 && !(code.text.ends_with('\n') && since > 0) {
                    code.text.push('\n');
                }
                code.push(rest, false);
                (count, since) = (count + 1, 0);
            }
            _ if count == 0 || in_rows => return None,
            _ => since += if element.is_some() { 1 } else { 2 },
        }
        for (node, text) in texts {
            let mut around =
                node.ancestors().take(4).filter_map(ElementRef::wrap).map(HtmlElement::new);
            code.push(
                if in_rows { text.trim_end_matches('\n') } else { text },
                around.any(|up| sample::is_struck(&up)),
            );
        }
        ended = since > 0 && code.text.ends_with('\n')
            || element.is_some_and(|element| !ElementKind::of(element.value().name()).is_inline());
    }
    let whole =
        code.text.trim_end().lines().count() <= count && code.text.contains(char::is_alphabetic);
    let counts = count > 1 || first == 1 && !in_rows && !code.text.starts_with([' ', '.', ')']);
    (whole && counts).then_some((code, count))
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
