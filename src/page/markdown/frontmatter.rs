//! Reads a page's frontmatter line by line, so that each value keeps its place in the source.

use crate::page::Text;
use crate::page::writer::offset_in;

/// The top-level keys and their values, and the offset where the page's body starts.
pub(super) fn split(source: &str) -> (Vec<(String, Text)>, usize) {
    let start = source.len() - source.trim_start_matches('\u{feff}').len();
    read(source, source[start..].trim_start()).unwrap_or((Vec::new(), start))
}

fn read(source: &str, page: &str) -> Option<(Vec<(String, Text)>, usize)> {
    let mut lines = page.split_inclusive('\n');
    let fence = lines.next()?.trim_end();
    let separator = match fence {
        "---" => ':',
        "+++" => '=',
        _ => return None,
    };
    let mut entries: Vec<(String, Text)> = Vec::new();
    for line in lines {
        let words = line.trim();
        if [fence, "..."].contains(&line.trim_end()) {
            let entries = entries.into_iter().map(|(key, value)| (key, value.finish()));
            return Some((entries.collect(), offset_in(source, line)? + line.len()));
        }
        if words.is_empty() || words.starts_with('#') {
            continue;
        }
        let entry = line.split_once(separator).filter(|(key, _)| {
            !key.starts_with([' ', '\t', '-']) && key.split_whitespace().count() <= 3
        });
        let mut value = words;
        if let Some((key, rest)) = entry {
            entries.push((scalar(key).to_owned(), Text::default()));
            value = rest.trim();
        }
        let (_, text) = entries.last_mut()?;
        if let Some(item) = value.strip_prefix("- ") {
            text.push_break();
            value = item;
        }
        text.push_space();
        let value = scalar(value);
        text.push_ticked(value, offset_in(source, value));
    }
    None
}

/// A value without its quotes, comment or block indicator.
fn scalar(value: &str) -> &str {
    let value = value.trim();
    let quoted = |quote| {
        let (inside, after) = value.strip_prefix(quote)?.rsplit_once(quote)?;
        (after.is_empty() || after.trim_start().starts_with('#')).then_some(inside)
    };
    match ['"', '\''].into_iter().find_map(quoted) {
        Some(inside) => inside,
        None if matches!(value.trim_end_matches(['-', '+']), "|" | ">") => "",
        None if value.starts_with("# ") => "",
        None => value.split_once(" #").map_or(value, |(value, _)| value),
    }
}
