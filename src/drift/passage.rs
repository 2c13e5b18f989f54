//! Passages: the pieces in which two editions of a page are compared.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::language::each_sentence;
use crate::page::{Block, Section, Span, Style, Text};

/// A heading, a label, a sentence, a table's row or a sample's line.
pub(super) struct HashedPassage<'a> {
    /// A row has one for each cell.
    parts: Vec<Part<'a>>,
    pub is_sample: bool,
    pub digest: Digest,
    /// The digest of the whole sample that it is a line of, or else its own.
    pub whole: Digest,
}

struct Part<'a> {
    plain: &'a str,
    spans: &'a [Span],
    range: Range<usize>,
}

/// A short hash of a passage's words and signs. Markup, white space, quotation marks and the stops
/// between words do not show in it; striking out does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(u32);

/// How many hex digits a digest is stored in.
const DIGITS: usize = 7;

impl Digest {
    /// FNV-1a, which no release of a library can change.
    pub(super) fn of<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let bytes = words.into_iter().flat_map(|word| word.bytes().chain([b' ']));
        let hash = bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Self((hash ^ (hash >> 32)) as u32 >> (32 - 4 * DIGITS))
    }
}

/// A hash of several digests in any order.
impl std::iter::Sum for Digest {
    fn sum<I: Iterator<Item = Self>>(digests: I) -> Self {
        Self(digests.fold(0, |sum: u32, Self(hash)| sum.wrapping_add(hash)) % (1 << (4 * DIGITS)))
    }
}

/// Digests in order, stored as one string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digests(pub(super) Vec<Digest>);

impl Digests {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Digests> for String {
    fn from(digests: Digests) -> Self {
        digests.0.iter().map(|Digest(hash)| format!("{hash:0DIGITS$x}")).collect()
    }
}

impl TryFrom<String> for Digests {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digest = |hex| u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok().map(Digest);
        let digests = text.as_bytes().chunks(DIGITS).map(digest).collect::<Option<_>>();
        digests.map(Self).ok_or("a hash is not in hex")
    }
}

/// The runs of letters and digits in a text.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What stands between spaces, signs and all, so that `< 60` is not `> 60` nor `.tool` `~/.tool`.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_quote = |c: char| matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’');
    let pieces = text.split(move |c: char| c.is_whitespace() || is_quote(c));
    pieces
        .map(|piece| piece.trim_end_matches(['.', ',', ';', ':']))
        .filter(|piece| !piece.is_empty())
}

impl<'a> Part<'a> {
    fn whole(text: &'a Text) -> Self {
        Self { plain: &text.plain, spans: &text.spans, range: 0..text.plain.len() }
    }

    fn unmarked(plain: &'a str) -> Self {
        Self { plain, spans: &[], range: 0..plain.len() }
    }

    fn text(&self) -> &'a str {
        &self.plain[self.range.clone()]
    }

    /// Its marked parts, cut to fit.
    fn marked(&self) -> impl Iterator<Item = (Range<usize>, &'a Style)> {
        let cut = |span: &'a Span| {
            (
                span.range.start.max(self.range.start)..span.range.end.min(self.range.end),
                &span.style,
            )
        };
        self.spans.iter().map(cut).filter(|(range, _)| !range.is_empty())
    }
}

impl<'a> HashedPassage<'a> {
    fn new(parts: Vec<Part<'a>>) -> Self {
        let struck = parts.iter().flat_map(|part| {
            let struck = part.marked().filter(|(_, style)| **style == Style::Struck);
            struck.map(|(range, _)| &part.plain[range])
        });
        let digest = Digest::of(parts.iter().flat_map(|part| tokens(part.text())).chain(struck));
        Self { parts, is_sample: false, digest, whole: digest }
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.parts.iter().flat_map(|part| words(part.text()))
    }

    pub fn tokens(&self) -> impl Iterator<Item = &'a str> {
        self.parts.iter().flat_map(|part| tokens(part.text()))
    }

    pub fn is_row(&self) -> bool {
        self.parts.len() > 1
    }

    pub fn contains(&self, text: &str) -> bool {
        self.parts.iter().any(|part| part.text().contains(text))
    }

    /// Its inline code terms.
    pub fn code(&self) -> impl Iterator<Item = &'a str> {
        self.parts.iter().flat_map(|part| {
            let code = part.marked().filter(|(_, style)| **style == Style::Code);
            code.map(|(range, _)| &part.plain[range])
        })
    }

    /// The targets of its links.
    pub fn links(&self) -> impl Iterator<Item = &'a str> {
        self.parts.iter().flat_map(Part::marked).filter_map(|(_, style)| match style {
            Style::Link(target) => Some(target.as_str()),
            _ => None,
        })
    }

    /// The passage as one text, with bars between a row's cells.
    pub fn text(&self) -> Text {
        let mut text = Text::default();
        for part in self.parts.iter().filter(|part| !part.range.is_empty()) {
            text.plain += if text.plain.is_empty() { "" } else { " | " };
            let shift = |at: usize| at - part.range.start + text.plain.len();
            let span = |(range, style): (Range<usize>, &Style)| Span {
                range: shift(range.start)..shift(range.end),
                style: style.clone(),
            };
            let spans: Vec<_> = part.marked().map(span).collect();
            text.spans.extend(spans);
            text.plain += part.text();
        }
        text
    }
}

/// A section's passages in reading order, without those that have no word.
pub(super) fn passages(section: &Section) -> Vec<HashedPassage<'_>> {
    let mut found = vec![HashedPassage::new(vec![Part::whole(&section.heading)])];
    found
        .extend(section.labels.iter().map(|label| HashedPassage::new(vec![Part::unmarked(label)])));
    gather(&section.blocks, &mut found);
    found.retain(|passage| passage.is_row() || passage.words().next().is_some());
    found
}

fn gather<'a>(blocks: &'a [Block], found: &mut Vec<HashedPassage<'a>>) {
    for block in blocks {
        match block {
            Block::Paragraph(text) => {
                each_sentence(text, |range, _| {
                    found.push(HashedPassage::new(vec![Part { range, ..Part::whole(text) }]))
                });
            }
            Block::Code(code) => {
                let whole = Digest::of(tokens(&code.text.plain));
                found.extend([&*code.title].into_iter().chain(code.text.plain.lines()).map(
                    |line| {
                        let line = HashedPassage::new(vec![Part::unmarked(line.trim())]);
                        HashedPassage { is_sample: true, whole, ..line }
                    },
                ));
            }
            Block::Table(table) => {
                let rows = [&table.header].into_iter().chain(&table.rows);
                found.extend(
                    rows.map(|row| HashedPassage::new(row.iter().map(Part::whole).collect())),
                );
            }
            Block::List(list) => list.items.iter().for_each(|item| gather(item, found)),
            Block::Note(group) | Block::Panel(group) => {
                found.push(HashedPassage::new(vec![Part::unmarked(&group.label)]));
                gather(&group.blocks, found);
            }
        }
    }
}
