//! Generated blocks: their markers, and whether they were edited by hand.

use std::ops::Range;

use super::layout::SpecLayout;
use super::{Unreadable, hash};
use crate::model::lines::{self, TextLine};

/// What every marker starts with, inside its comment.
pub(crate) const PREFIX: &str = "platspec:";

/// Generated text between two markers.
#[derive(Clone, Debug)]
pub(crate) struct GeneratedBlock {
    pub name: String,
    /// The hashes that its first marker records; a marker typed by hand has none.
    hash: Option<String>,
    /// From the first marker to the end of the second, without the last line end.
    pub whole: Range<usize>,
    /// The lines between the markers.
    pub body: Range<usize>,
}

impl GeneratedBlock {
    /// The recorded hashes of its text and, where the marker has one, of what that says.
    fn hashes(&self) -> Option<(&str, &str)> {
        self.hash.as_ref()?.split_at_checked(hash::TEXT_DIGITS)
    }

    /// Whether platspec wrote the same text into both.
    pub fn is_written_as(&self, other: &Self) -> bool {
        self.hashes().zip(other.hashes()).is_some_and(|(own, other)| own.0 == other.0)
    }

    /// Whether its marker vouches for what stands in the file, formatted or not.
    pub fn is_intact(&self, text: &str) -> bool {
        let body = &text[self.body.clone()];
        let is_same = |(of_text, of_content): (&str, &str)| {
            of_text == hash::of_text(body) || of_content == hash::of_content(body)
        };
        body.trim().is_empty() && self.hash.is_none() || self.hashes().is_some_and(is_same)
    }

    /// Whether it says in the file what a block that was just rendered says.
    pub fn reads_as(&self, text: &str, rendered: &Self) -> bool {
        let content = hash::of_content(&text[self.body.clone()]);
        rendered.hashes().is_some_and(|(_, of_content)| of_content == content)
    }
}

enum Marker<'a> {
    Begin { name: &'a str, hash: Option<&'a str> },
    End { name: &'a str },
}

impl<'a> Marker<'a> {
    /// The marker on a line; an error for one that is damaged.
    fn on(line: &'a str) -> Option<Result<Self, ()>> {
        let inside = line.trim().strip_prefix("<!--")?.trim_start().strip_prefix(PREFIX)?;
        let closed = inside.strip_suffix("-->");
        let words: Vec<_> = closed.unwrap_or(inside).split_whitespace().collect();
        let marker = match words[..] {
            ["begin", name] => Self::Begin { name, hash: None },
            ["begin", name, hash] => Self::Begin { name, hash: Some(hash) },
            ["end", name] => Self::End { name },
            ["begin" | "end", ..] => return Some(Err(())),
            _ => return None,
        };
        Some(closed.map(|_| marker).ok_or(()))
    }
}

/// Whether a line is a marker, sound or damaged.
pub(super) fn is_marker(line: &str) -> bool {
    Marker::on(line).is_some()
}

/// Whether a comment is platspec's and no marker, such as a waiver. It belongs to the text that
/// follows it, so nothing may come between them.
pub(super) fn is_directive(comment: &str) -> bool {
    let inside = comment.trim_start().strip_prefix("<!--").unwrap_or_default();
    inside.trim_start().starts_with("platspec") && !is_marker(comment)
}

/// The blocks of a file. A marker inside a code block is a sample, not a marker.
pub(crate) fn find(text: &str, layout: &SpecLayout) -> Result<Vec<GeneratedBlock>, Unreadable> {
    let refuse = |line: TextLine<'_>, fault: String| {
        let help = "restore the marker, or delete the whole block and run `platspec render`";
        Err(Unreadable::at(text, line.start, format!("{fault}: {help}")))
    };
    let unclosed =
        |line, name| refuse(line, format!("the generated block `{name}` has no end marker"));
    let mut blocks: Vec<GeneratedBlock> = Vec::new();
    let mut names = std::collections::BTreeSet::new();
    let mut open = None;
    for line in lines::of(text) {
        let Some(marker) = Marker::on(line.text).filter(|_| !layout.is_code(&line)) else {
            continue;
        };
        match (marker, open.take()) {
            (Err(()), _) => return refuse(line, "this block marker is damaged".into()),
            (Ok(Marker::Begin { name, hash }), None) => {
                if !names.insert(name) {
                    return refuse(line, format!("there is a second generated block `{name}`"));
                }
                open = Some((line, name, hash));
            }
            (Ok(Marker::End { name }), Some((first, begun, hash))) if name == begun => {
                blocks.push(GeneratedBlock {
                    name: name.to_owned(),
                    hash: hash.map(str::to_owned),
                    whole: first.start..line.bytes().end,
                    body: first.next..line.start,
                });
            }
            (Ok(Marker::End { name }), None) => {
                return refuse(line, format!("the generated block `{name}` has no begin marker"));
            }
            (Ok(_), Some((first, name, _))) => return unclosed(first, name),
        }
    }
    open.map_or(Ok(blocks), |(first, name, _)| unclosed(first, name))
}

/// Whether some code holds a block just as platspec wrote it, which the file otherwise lacks.
/// That is no sample: two stray fences have met around it.
pub(super) fn is_swallowed(code: &str, blocks: &[GeneratedBlock]) -> bool {
    let is_lost = |block: &GeneratedBlock| {
        block.hash.is_some()
            && block.is_intact(code)
            && blocks.iter().all(|other| other.name != block.name)
    };
    code.contains(PREFIX)
        && find(code, &SpecLayout::default()).is_ok_and(|inside| inside.iter().any(is_lost))
}

/// A body between its markers, with LF line ends and none after the last marker.
pub(crate) fn wrap(name: &str, body: &str) -> String {
    let body = body.trim_matches('\n');
    let hash = hash::of_text(body) + &hash::of_content(body);
    format!("<!-- {PREFIX}begin {name} {hash} -->\n\n{body}\n\n<!-- {PREFIX}end {name} -->")
}
