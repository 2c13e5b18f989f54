//! Generated blocks: their markers, and the hash that shows an edit by hand.

use std::ops::Range;

use sha2::{Digest, Sha256};

use super::layout::Layout;
use super::lines::{self, Line};
use super::{Unreadable, table};

/// What every marker starts with, inside its comment.
pub(crate) const PREFIX: &str = "platspec:";

/// Generated text between two markers.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub name: String,
    /// The hash that its first marker records; a marker typed by hand has none.
    pub hash: Option<String>,
    /// From the first marker to the end of the second, without the last line end.
    pub whole: Range<usize>,
    /// The lines between the markers.
    pub body: Range<usize>,
}

impl Block {
    /// Whether its text in a file is no longer what platspec wrote.
    pub fn is_edited(&self, text: &str) -> bool {
        match &self.hash {
            Some(recorded) => *recorded != self.actual_hash(text),
            None => !text[self.body.clone()].trim().is_empty(),
        }
    }

    /// The hash of its text in a file.
    pub fn actual_hash(&self, text: &str) -> String {
        hash(&text[self.body.clone()])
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

/// Whether a comment is platspec's and no marker, such as a waiver. It belongs to the text that
/// follows it, so nothing may come between them.
pub(super) fn is_directive(comment: &str) -> bool {
    let inside = comment.trim_start().strip_prefix("<!--").unwrap_or_default();
    inside.trim_start().starts_with("platspec") && Marker::on(comment).is_none()
}

/// The blocks of a file. A marker inside a code block is a sample, not a marker.
pub(crate) fn find(text: &str, layout: &Layout) -> Result<Vec<Block>, Unreadable> {
    let refuse = |line: Line<'_>, fault: String| {
        let help = "restore the marker, or delete the whole block and run `platspec render`";
        Err(Unreadable::at(text, line.start, format!("{fault}: {help}")))
    };
    let unclosed =
        |line, name| refuse(line, format!("the generated block `{name}` has no end marker"));
    let mut blocks: Vec<Block> = Vec::new();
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
                blocks.push(Block {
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

/// A body between its markers, with LF line ends and none after the last marker.
pub(crate) fn wrap(name: &str, body: &str) -> String {
    let (hash, body) = (hash(body), body.trim_matches('\n'));
    format!("<!-- {PREFIX}begin {name} {hash} -->\n\n{body}\n\n<!-- {PREFIX}end {name} -->")
}

/// The hash of a body. It leaves out what editors and formatters change by themselves: line ends,
/// blank lines, trailing spaces and the padding of tables.
fn hash(body: &str) -> String {
    let mut hasher = Sha256::new();
    for line in lines::of(body).filter(|line| !line.is_blank()) {
        if table::is_rule(line.text) {
            hasher.update("|-|");
        } else if line.text.starts_with('|') {
            for cell in table::Row::of(line).cells {
                hasher.update("|");
                hasher.update(&body[cell]);
            }
        } else {
            hasher.update(line.text.trim_end());
        }
        hasher.update("\n");
    }
    hasher.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
