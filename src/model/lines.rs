//! The lines of a file as people save it: after a BOM, and ending in LF, CRLF, CR or nothing.

use std::ops::Range;

/// One line of a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextLine<'a> {
    /// Its text, without its line end.
    pub text: &'a str,
    /// Its first byte.
    pub start: usize,
    /// The first byte of the next line.
    pub next: usize,
}

impl TextLine<'_> {
    /// Its bytes, without its line end.
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The first byte after the BOM.
pub(crate) fn start(text: &str) -> usize {
    text.len() - text.trim_start_matches('\u{feff}').len()
}

/// Every line of a text.
pub(crate) fn of(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    within(text, start(text)..text.len())
}

/// The lines of a part of a text.
pub(crate) fn within(text: &str, part: Range<usize>) -> impl Iterator<Item = TextLine<'_>> {
    let mut start = part.start;
    std::iter::from_fn(move || {
        let rest = text.get(start..part.end).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        let line =
            TextLine { text: &rest[..length], start, next: part.end.min(start + length + ending) };
        start = line.next;
        Some(line)
    })
}

/// The start of the line after the one that holds a byte.
pub(crate) fn after(text: &str, byte: usize) -> usize {
    within(text, byte..text.len()).next().map_or(byte, |line| line.next)
}

/// The number, from 1, of the line that holds a byte, and that line.
pub(crate) fn at(text: &str, byte: usize) -> (usize, TextLine<'_>) {
    let mut number = 1;
    for line in of(text) {
        if byte < line.next || line.next == line.bytes().end {
            return (number, line);
        }
        number += 1;
    }
    (number, TextLine { text: "", start: text.len(), next: text.len() })
}

/// The number, from 1, of the line that holds a byte.
pub(crate) fn number(text: &str, byte: usize) -> usize {
    at(text, byte).0
}

/// The line end that most lines of a text have, for the lines that are added to it.
pub(crate) fn ending(text: &str) -> &'static str {
    let crlf = memchr::memmem::find_iter(text.as_bytes(), "\r\n").count();
    let alone = |byte| memchr::memchr_iter(byte, text.as_bytes()).count() - crlf;
    let counts = [("\r", alone(b'\r')), ("\r\n", crlf), ("\n", alone(b'\n'))];
    counts.into_iter().max_by_key(|&(_, count)| count).map_or("\n", |(ending, _)| ending)
}
