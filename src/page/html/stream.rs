//! Puts a streamed page in reading order. React sends a `<template id="B:0">` where content is
//! still to come, that content later in a hidden `S:0`, and a script that moves it there.

use std::ops::Range;

use memchr::memmem;
use rustc_hash::FxHashMap;

use super::tokens::{HtmlToken, HtmlTokens, StartTag};

/// A stretch of the page that is not read where it stands.
struct Move<'a> {
    id: &'a str,
    /// The placeholder with its fallback, or the segment with its wrappers.
    outer: Range<usize>,
    /// A segment's content.
    inner: Option<Range<usize>>,
}

/// The page's parts in reading order. Each starts and ends between two tokens.
pub(super) fn in_order(html: &str) -> Vec<&str> {
    let holds_place = |at: usize| {
        let tag = &html[at..html.floor_char_boundary(at + 128)];
        matches!(HtmlTokens::new(tag).next(), Some(HtmlToken::Start(tag)) if id(tag, &['B', 'P']).is_some())
    };
    if !memmem::find_iter(html.as_bytes(), "<template").any(holds_place) {
        return vec![html];
    }
    let (mut moves, calls) = scan(html);
    moves.sort_by_key(|found| found.outer.start);
    let mut segments: FxHashMap<&str, usize> = FxHashMap::default();
    segments
        .extend(moves.iter().zip(0..).filter(|(m, _)| m.inner.is_some()).map(|(m, i)| (m.id, i)));
    // What stands in for each move: a segment's content for a placeholder, and nothing for that segment.
    let mut fills = vec![None; moves.len()];
    for (index, place) in moves.iter().enumerate().filter(|(_, found)| found.inner.is_none()) {
        let numbered = place.id.replace("B:", "S:").replace("P:", "S:");
        let id = calls.get(place.id).copied().or(calls.is_empty().then_some(&numbered));
        if let Some(segment) = id.and_then(|id| segments.remove(id)) {
            fills[index].clone_from(&moves[segment].inner);
            fills[segment] = Some(0..0);
        }
    }
    let mut moves: Vec<_> =
        moves.into_iter().zip(fills).filter_map(|(m, fill)| Some((m.outer, Some(fill?)))).collect();
    let (mut parts, mut pending) = (Vec::new(), Vec::from_iter(Some(0..html.len())));
    while let Some(range) = pending.pop() {
        let next = moves.partition_point(|(outer, _)| outer.start < range.start);
        match moves.get_mut(next).filter(|(outer, _)| outer.start < range.end) {
            Some((outer, fill)) => {
                parts.push(&html[range.start..outer.start]);
                pending.push(outer.end.min(range.end)..range.end);
                pending.extend(fill.take());
            }
            None => parts.push(&html[range]),
        }
    }
    parts
}

/// Whether a `template` stands for content that the page does not hold.
pub(super) fn is_placeholder(template: StartTag) -> bool {
    id(template, &['B', 'P']).is_some() || template.raw("data-dgst").is_some()
}

/// The placeholders and whole segments, and the segment that the scripts name for each placeholder.
fn scan(html: &str) -> (Vec<Move<'_>>, FxHashMap<&str, &str>) {
    let (mut moves, mut calls) = (Vec::<Move>::new(), FxHashMap::default());
    // For each open boundary, its start and its placeholder. For each open segment, its depth.
    let mut boundaries: Vec<(usize, Option<usize>)> = Vec::new();
    let mut segments: Vec<(Move, &str, usize)> = Vec::new();
    let (mut tokens, mut hidden_table) = (HtmlTokens::new(html), None);
    while let (start, Some(token)) = (tokens.offset(), tokens.next()) {
        let end = tokens.offset();
        let wrapper = hidden_table.take();
        let past = |tag: &str| end + if html[end..].starts_with(tag) { tag.len() } else { 0 };
        match token {
            HtmlToken::Comment if html[start..].starts_with("<!--$") => {
                boundaries.push((end, None))
            }
            HtmlToken::Comment if html[start..].starts_with("<!--/$") => {
                if let Some((_, Some(place))) = boundaries.pop() {
                    moves[place].outer.end = start;
                }
            }
            HtmlToken::Start(tag) if tag.name == "script" => {
                calls.extend(moved(tokens.raw_text("script")))
            }
            HtmlToken::Start(tag) if tag.name == "template" => {
                calls.extend(tag.raw("data-bid").or(tag.raw("data-pid")).zip(tag.raw("data-sid")));
                if let Some(id) = id(tag, &['B', 'P']) {
                    if let Some((opened, place @ None)) = boundaries.last_mut()
                        && id.contains("B:")
                        && html[*opened..start].trim_start().is_empty()
                    {
                        *place = Some(moves.len());
                    }
                    moves.push(Move { id, outer: start..past("</template>"), inner: None });
                }
            }
            HtmlToken::Start(tag) => {
                if let Some(id) = id(tag, &['S']) {
                    let outer = wrapper.unwrap_or(start)..end;
                    segments.push((Move { id, outer, inner: Some(end..end) }, tag.name, 0));
                } else if let Some((_, name, depth)) = segments.last_mut() {
                    *depth += usize::from(*name == tag.name);
                } else if tag.name == "table" && tag.raw("hidden").is_some() {
                    hidden_table = Some(start);
                }
            }
            HtmlToken::End(closed) => {
                let ends = |(_, name, depth): &mut (Move, &str, usize)| {
                    *name == closed && depth.checked_sub(1).map(|less| *depth = less).is_none()
                };
                if let Some((Move { id, outer, .. }, ..)) = segments.pop_if(ends) {
                    let end = if closed == "div" { end } else { past("</table>") };
                    moves.push(Move { id, outer: outer.start..end, inner: Some(outer.end..start) });
                }
            }
            HtmlToken::Text(_) | HtmlToken::Comment => {}
        }
    }
    (moves, calls)
}

/// The placeholder and the segment in each of a script's `$RC("B:0","S:0")`, `$RR` and `$RS` calls.
fn moved(script: &str) -> impl Iterator<Item = (&str, &str)> {
    memmem::find_iter(script.as_bytes(), "$R").filter_map(|at| {
        let call = &script[at + 2..script.floor_char_boundary(at + 128)];
        let mut parts = call.split(['"', '\'']);
        let (function, first, second) = (parts.next()?, parts.next()?, parts.nth(1)?);
        match function {
            "C(" | "R(" => Some((first, second)),
            "S(" => Some((second, first)),
            _ => None,
        }
    })
}

/// A tag's id, if it is one of these letters, a colon and a number, after any prefix.
fn id<'a>(tag: StartTag<'a>, letters: &[char]) -> Option<&'a str> {
    let id = tag.inside.contains(':').then(|| tag.raw("id"))??;
    let (start, number) = id.rsplit_once(':')?;
    (start.ends_with(letters) && u32::from_str_radix(number, 16).is_ok()).then_some(id)
}
