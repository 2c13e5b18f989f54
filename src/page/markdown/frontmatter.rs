//! Reads a page's frontmatter line by line, so that each value keeps its place in the source.

use crate::page::writer::offset_in;
use crate::page::{Text, YamlLine};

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
        if [fence, "..."].contains(&line.trim_end()) {
            let entries = entries.into_iter().map(|(key, value)| (key, value.finish()));
            return Some((entries.collect(), offset_in(source, line)? + line.len()));
        }
        let Some(mut read) = YamlLine::parted_by(separator, line) else { continue };
        match read.key {
            Some(key) if read.indent == 0 && key.split_whitespace().count() <= 3 => {
                entries.push((key.to_owned(), Text::default()));
            }
            // What stands under a top-level key is all its value.
            Some(_) => read.value = line[read.indent..].trim_end(),
            None => {}
        }
        let (_, text) = entries.last_mut()?;
        if read.item {
            text.push_break();
        }
        text.push_space();
        text.push_ticked(read.scalar(), offset_in(source, read.scalar()));
    }
    None
}
