//! Passages: the pieces in which two editions of a page are compared.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::language::each_sentence;
use crate::page::{Block, Section, Span, Style, Text};

/// A heading, a label, a sentence, a table's row or a sample's line.
pub(super) struct HashedPassage<'a> {
    first: Part<'a>,
    /// A row's other cells.
    cells: &'a [Text],
    pub is_sample: bool,
    pub digest: Digest,
    /// The digest of the whole sample that it is a line of, or else its own.
    pub whole: Digest,
}

#[derive(Clone)]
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
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = (words.into_iter())
            .fold(0xcbf2_9ce4_8422_2325, |hash, word| step(word.bytes().fold(hash, step), b' '));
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
        let mut text = Self::with_capacity(digests.0.len() * DIGITS);
        for Digest(hash) in digests.0 {
            let digit = |place: usize| b"0123456789abcdef"[(hash as usize >> (4 * place)) % 16];
            text.extend((0..DIGITS).rev().map(digit).map(char::from));
        }
        text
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
    runs(text, &IN_WORDS, char::is_alphanumeric)
}

/// What stands between spaces, signs and all, so that `< 60` is not `> 60` nor `.tool` `~/.tool`.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let other = |c: char| !c.is_whitespace() && !matches!(c, '“' | '”' | '‘' | '’');
    runs(text, &IN_TOKENS, other).filter_map(|piece| {
        let last = piece.bytes().rposition(|byte| !matches!(byte, b'.' | b',' | b';' | b':'))?;
        Some(&piece[..=last])
    })
}

/// For each ASCII character, whether a word can hold it, and whether a token can.
static IN_WORDS: [bool; 128] = ascii_classes().0;
static IN_TOKENS: [bool; 128] = ascii_classes().1;

const fn ascii_classes() -> ([bool; 128], [bool; 128]) {
    let (mut words, mut tokens, mut byte) = ([false; 128], [false; 128], 0u8);
    while byte < 128 {
        words[byte as usize] = byte.is_ascii_alphanumeric();
        tokens[byte as usize] = !matches!(byte, b'\t'..=b'\r' | b' ' | b'"' | b'\'' | b'`');
        byte += 1;
    }
    (words, tokens)
}

/// The longest runs of characters that pass a test, which for ASCII is a table.
fn runs<'a>(
    text: &'a str,
    ascii: &'static [bool; 128],
    other: fn(char) -> bool,
) -> impl Iterator<Item = &'a str> {
    #[inline(always)]
    fn past(
        text: &str,
        mut at: usize,
        ascii: &[bool; 128],
        other: fn(char) -> bool,
        is: bool,
    ) -> usize {
        while let Some(&byte) = text.as_bytes().get(at) {
            at += match ascii.get(usize::from(byte)) {
                Some(&passes) if passes == is => 1,
                Some(_) => break,
                None => match text[at..].chars().next() {
                    Some(c) if other(c) == is => c.len_utf8(),
                    _ => break,
                },
            };
        }
        at
    }
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = past(text, end, ascii, other, false);
        end = past(text, start, ascii, other, true);
        (start < end).then(|| &text[start..end])
    })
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
    fn marked(self) -> impl Iterator<Item = (Range<usize>, &'a Style)> {
        let cut = move |span: &'a Span| {
            (
                span.range.start.max(self.range.start)..span.range.end.min(self.range.end),
                &span.style,
            )
        };
        self.spans.iter().map(cut).filter(|(range, _)| !range.is_empty())
    }
}

impl<'a> HashedPassage<'a> {
    fn new(first: Part<'a>, cells: &'a [Text]) -> Self {
        let mut own = Self { first, cells, is_sample: false, digest: Digest(0), whole: Digest(0) };
        own.digest = Digest::of(own.tokens().chain(own.styled(Style::Struck)));
        Self { whole: own.digest, ..own }
    }

    fn parts(&self) -> impl Iterator<Item = Part<'a>> + use<'a> {
        std::iter::once(self.first.clone()).chain(self.cells.iter().map(Part::whole))
    }

    fn styled(&self, style: Style) -> impl Iterator<Item = &'a str> + use<'a> {
        let marked = self.parts().flat_map(|part| {
            let plain = part.plain;
            part.marked().map(move |(range, style)| (plain, range, style))
        });
        marked.filter(move |(.., own)| **own == style).map(|(plain, range, _)| &plain[range])
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.parts().flat_map(|part| words(part.text()))
    }

    /// How many words it has. In ASCII their starts are counted without a branch.
    pub fn word_count(&self) -> usize {
        let count = |text: &str| {
            let bytes = text.as_bytes();
            let Some((first, rest)) = bytes.split_first().filter(|_| text.is_ascii()) else {
                return words(text).count();
            };
            let starts = |(before, own): (&u8, &u8)| {
                u32::from(!before.is_ascii_alphanumeric() & own.is_ascii_alphanumeric())
            };
            let later: u32 = bytes.iter().zip(rest).map(starts).sum();
            usize::from(first.is_ascii_alphanumeric()) + later as usize
        };
        self.parts().map(|part| count(part.text())).sum()
    }

    fn tokens(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.parts().flat_map(|part| tokens(part.text()))
    }

    /// Its tokens that have a digit.
    pub fn numbers(&self) -> impl Iterator<Item = &'a str> {
        let may_be_digit = |has, byte: u8| has | byte.is_ascii_digit() | !byte.is_ascii();
        let parts = self.parts().filter(move |part| part.text().bytes().fold(false, may_be_digit));
        parts.flat_map(|part| tokens(part.text())).filter(|own| own.contains(char::is_numeric))
    }

    fn counts(&self) -> bool {
        self.is_row() || self.first.text().contains(char::is_alphanumeric)
    }

    pub fn is_row(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn contains(&self, text: &str) -> bool {
        self.parts().any(|part| part.text().contains(text))
    }

    /// Its inline code terms.
    pub fn code(&self) -> impl Iterator<Item = &'a str> {
        self.styled(Style::Code)
    }

    /// The targets of its links.
    pub fn links(&self) -> impl Iterator<Item = &'a str> {
        self.parts().flat_map(Part::marked).filter_map(|(_, style)| match style {
            Style::Link(target) => Some(target.as_str()),
            _ => None,
        })
    }

    /// The passage as one text, with bars between a row's cells.
    pub fn text(&self) -> Text {
        let mut text = Text::default();
        for part in self.parts().filter(|part| !part.range.is_empty()) {
            text.plain += if text.plain.is_empty() { "" } else { " | " };
            let shift = |at: usize| at - part.range.start + text.plain.len();
            let span = |(range, style): (Range<usize>, &Style)| Span {
                range: shift(range.start)..shift(range.end),
                style: style.clone(),
            };
            let spans: Vec<_> = part.clone().marked().map(span).collect();
            text.spans.extend(spans);
            text.plain += part.text();
        }
        text
    }
}

/// A section's passages in reading order, without those that have no word.
pub(super) fn passages(section: &Section) -> Vec<HashedPassage<'_>> {
    let mut found = vec![HashedPassage::new(Part::whole(&section.heading), &[])];
    found.extend(section.labels.iter().map(|label| unmarked(label)));
    gather(&section.blocks, &mut found);
    found.retain(HashedPassage::counts);
    found
}

/// Drops from a section whatever has a passage that is not `known`: a paragraph or a sample whole,
/// and of a table or a list, the rows and items.
pub(super) fn keep_known(section: &mut Section, known: &dyn Fn(Digest) -> bool) {
    fn keep(blocks: &mut Vec<Block>, is_known: &dyn Fn(&HashedPassage<'_>) -> bool) {
        blocks.retain_mut(|block| {
            match block {
                Block::Table(table) => table.rows.retain(|own| row(own).iter().all(is_known)),
                Block::List(list) => list.items.retain_mut(|item| {
                    keep(item, is_known);
                    !item.is_empty()
                }),
                Block::Note(group) | Block::Panel(group) => keep(&mut group.blocks, is_known),
                Block::Paragraph(_) | Block::Code(_) => {}
            }
            let mut left = Vec::new();
            gather(std::slice::from_ref(block), &mut left);
            left.iter().all(is_known)
        });
    }
    let is_known = |passage: &HashedPassage<'_>| !passage.counts() || known(passage.digest);
    if !is_known(&HashedPassage::new(Part::whole(&section.heading), &[])) {
        section.heading = Text::default();
    }
    section.labels.retain(|label| is_known(&unmarked(label)));
    keep(&mut section.blocks, &is_known);
}

fn unmarked(text: &str) -> HashedPassage<'_> {
    HashedPassage::new(Part::unmarked(text), &[])
}

fn row(cells: &[Text]) -> Option<HashedPassage<'_>> {
    cells.split_first().map(|(first, rest)| HashedPassage::new(Part::whole(first), rest))
}

fn gather<'a>(blocks: &'a [Block], found: &mut Vec<HashedPassage<'a>>) {
    for block in blocks {
        match block {
            Block::Paragraph(text) => each_sentence(text, |range, _| {
                found.push(HashedPassage::new(Part { range, ..Part::whole(text) }, &[]))
            }),
            Block::Code(code) => {
                let whole = Digest::of(tokens(&code.text.plain));
                let lines = [&*code.title].into_iter().chain(code.text.plain.lines());
                let lines = lines.map(|line| unmarked(line.trim()));
                found.extend(lines.map(|line| HashedPassage { is_sample: true, whole, ..line }));
            }
            Block::Table(table) => found
                .extend([&table.header].into_iter().chain(&table.rows).filter_map(|own| row(own))),
            Block::List(list) => list.items.iter().for_each(|item| gather(item, found)),
            Block::Note(group) | Block::Panel(group) => {
                found.push(unmarked(&group.label));
                gather(&group.blocks, found);
            }
        }
    }
}
