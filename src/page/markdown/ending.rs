//! Tells from its last line whether a page of Markdown was cut short.

use super::lines;
use super::tag::Tag;

/// Whether the page stops inside a tag, or with no final line break inside a row or a sentence.
pub(super) fn stops_short(body: &str) -> bool {
    let stanza = body.trim_end().rsplit("\n\n").next().unwrap_or_default();
    let stanza = stanza.rsplit("\n\r\n").next().unwrap_or_default();
    let mut above = stanza.lines().rev().map(|line| line.trim_start_matches([' ', '\t', '>']));
    let last = above.next().unwrap_or_default();
    if body.trim_end_matches([' ', '\t']).ends_with('\n') {
        return in_tag(stanza);
    }
    if last.starts_with('|') {
        return above.take_while(|row| row.starts_with('|')).last().is_none_or(|header| {
            lines::pipes(last) < lines::pipes(header)
                || header.trim_end().ends_with('|') && !last.ends_with('|')
        });
    }
    let is_markup = last.is_empty()
        || lines::fence(last).is_some()
        || lines::is_rule(last) && last.len() >= 3
        || last.starts_with(":::")
        || last.starts_with('[') && last.contains("]: ");
    let ends_in_url = last
        .rsplit(' ')
        .next()
        .is_some_and(|word| word.starts_with("http") && word.contains("://"));
    let unpaired =
        last.matches('`').count() % 2 == 1 || last.matches('[').count() > last.matches(']').count();
    // An item is often a bare term, where a sentence would go on.
    let closes_term = lines::list_marker(last).is_some() && last.ends_with(['`', '*', '~']);
    let words = last.trim_end_matches(['*', '_', '"', '\'', '”', '’', '~']);
    let finished = closes_term
        || ends_in_url
        || !words.ends_with(|c: char| c.is_alphanumeric() || ",:;-–—(/`<{=".contains(c));
    !is_markup && (unpaired || !finished) || in_tag(stanza)
}

/// Whether the last component that starts a line has no `>`.
fn in_tag(stanza: &str) -> bool {
    let opens = |&(at, _): &(usize, &str)| {
        stanza[at + 1..].starts_with(|c: char| c.is_ascii_uppercase())
            && stanza[..at]
                .trim_end_matches([' ', '\t'])
                .chars()
                .next_back()
                .is_none_or(|c| c == '\n')
    };
    let tag = stanza.rmatch_indices('<').find(opens).map(|(at, _)| &stanza[at..]);
    tag.is_some_and(|tag| {
        !tag.ends_with('>')
            && Tag::angled(tag).is_none()
            && (tag.contains('=') || !tag.contains('>'))
    })
}
