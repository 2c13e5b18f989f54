//! Writes a [`Text`] piece by piece, keeping its white space, spans and origins in order.

use std::ops::Range;

use super::{Span, Style, Text};

/// Characters that show nothing. Generators scatter them through headings and long words.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' | '\0')
}

/// Whether the text is printable ASCII with single spaces. Most is, and this test has no branches.
fn is_tidy(bytes: &[u8]) -> bool {
    let printable = bytes.iter().fold(true, |tidy, byte| tidy & (b' '..=b'~').contains(byte));
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    printable && pairs.fold(true, |tidy, (&first, &second)| tidy & (first | second != b' '))
}

/// Where `part` starts in `source`, if it is a slice of it.
pub(super) fn offset_in(source: &str, part: &str) -> Option<usize> {
    part.as_ptr().addr().checked_sub(source.as_ptr().addr()).filter(|&at| at < source.len())
}

impl Text {
    /// Adds characters as they are.
    pub(super) fn push_verbatim(&mut self, piece: &str, origin: Option<usize>) {
        if piece.is_empty() {
            return;
        }
        if let Some(origin) = origin {
            let at = self.plain.len();
            if self.origins.last().is_none_or(|&(plain, source)| source + (at - plain) != origin) {
                self.origins.push((at, origin));
            }
        }
        self.plain.push_str(piece);
    }

    /// Adds running text, with its white space collapsed.
    pub(super) fn push_words(&mut self, words: &str, origin: Option<usize>) {
        let bytes = words.as_bytes();
        if is_tidy(bytes) {
            let starts_line = self.plain.is_empty() || self.plain.ends_with([' ', '\n']);
            let skip = usize::from(starts_line && words.starts_with(' '));
            return self.push_verbatim(&words[skip..], origin.map(|origin| origin + skip));
        }
        let (mut start, mut at) = (0, 0);
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii_graphic()
                || byte == b' ' && at > start && bytes.get(at + 1).is_some_and(u8::is_ascii_graphic)
            {
                at += 1;
                continue;
            }
            let c = words[at..].chars().next().unwrap_or_default();
            if c.is_whitespace() || is_invisible(c) {
                self.push_verbatim(&words[start..at], origin.map(|origin| origin + start));
                if c.is_whitespace() {
                    self.push_space();
                }
                start = at + c.len_utf8();
            }
            at += c.len_utf8();
        }
        self.push_verbatim(&words[start..], origin.map(|origin| origin + start));
    }

    /// Adds running text in which backticks mark code, as in an attribute or a text file.
    pub(super) fn push_ticked(&mut self, words: &str, origin: Option<usize>) {
        let place = |part: &str| Some(origin? + offset_in(words, part)?);
        let mut rest = words;
        while let Some((before, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`')
        {
            self.push_words(before, place(before));
            let start = self.plain.len();
            self.push_words(code, place(code));
            self.mark(start, Style::Code);
            rest = after;
        }
        self.push_words(rest, place(rest));
    }

    /// Ends the word.
    pub(super) fn push_space(&mut self) {
        if !self.plain.is_empty() && !self.plain.ends_with([' ', '\n']) {
            self.plain.push(' ');
        }
    }

    /// Ends the line.
    pub(super) fn push_break(&mut self) {
        self.plain.truncate(self.plain.trim_end().len());
        if !self.plain.is_empty() {
            self.plain.push('\n');
        }
    }

    /// Adds another text, with its spans and origins.
    pub(super) fn append(&mut self, other: Text) {
        let shift = self.plain.len();
        self.plain.push_str(&other.plain);
        self.origins.extend(other.origins.into_iter().map(|(at, source)| (at + shift, source)));
        self.spans.extend(other.spans.into_iter().map(|Span { range, style }| Span {
            range: range.start + shift..range.end + shift,
            style,
        }));
    }

    /// Marks the words from `start` to the end.
    pub(super) fn mark(&mut self, start: usize, style: Style) {
        let words = self.plain.get(start..).unwrap_or_default().trim_start();
        let start = self.plain.len() - words.len();
        let range = start..start + words.trim_end().len();
        let span = Span { range, style };
        if !span.range.is_empty() && self.spans.last() != Some(&span) {
            self.spans.push(span);
        }
    }

    /// Strikes out what stands between `~~` and `~~`, which a generator has left as it was typed,
    /// and drops the tildes.
    pub(super) fn strike_tildes(&mut self) {
        let text = self.plain.as_str();
        let (mut cuts, mut open) = (Vec::new(), None);
        for at in memchr::memchr_iter(b'~', text.as_bytes()) {
            let (before, Some(after)) = (&text[..at], text[at..].strip_prefix("~~")) else {
                continue;
            };
            let touches = |c: Option<char>| c.is_some_and(|c| !c.is_whitespace() && c != '~');
            match open {
                Some(start) if touches(before.chars().next_back()) && at > start + 2 => {
                    cuts.extend([start, at]);
                    open = None;
                }
                _ if !before.ends_with('~') && touches(after.chars().next()) => open = Some(at),
                _ => {}
            }
        }
        if cuts.is_empty() {
            return;
        }
        let struck =
            cuts.chunks(2).map(|pair| Span { range: pair[0]..pair[1], style: Style::Struck });
        self.spans.extend(struck);
        let resumed =
            cuts.iter().filter_map(|cut| Some((cut + 2, self.source_offset(cut + 1)? + 1)));
        let mut origins: Vec<_> = resumed.chain(self.origins.iter().copied()).collect();
        origins.sort_by_key(|&(at, _)| at);
        let moved = |at: usize| {
            let before = cuts.partition_point(|&cut| cut < at);
            at + usize::from(before > 0 && cuts[before - 1] + 1 == at) - 2 * before
        };
        self.origins = origins.into_iter().map(|(at, source)| (moved(at), source)).collect();
        self.spans.retain_mut(|Span { range, .. }| {
            *range = moved(range.start)..moved(range.end);
            range.start < range.end
        });
        let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut + 2));
        let ends = cuts.iter().copied().chain([text.len()]);
        self.plain = starts.zip(ends).map(|(start, end)| &text[start..end]).collect();
    }

    /// Takes back what was written from `start` on.
    pub(super) fn truncate(&mut self, start: usize) {
        self.plain.truncate(start);
        while self.spans.pop_if(|span| span.range.end > start).is_some() {}
        while self.origins.pop_if(|(at, _)| *at >= start).is_some() {}
    }

    /// The text without its trailing white space, and with its spans in order, outermost first.
    pub(super) fn finish(mut self) -> Self {
        self.truncate(self.plain.trim_end().len());
        self.spans.sort_by_key(|Span { range: Range { start, end }, style }| {
            (*start, usize::MAX - end, *style == Style::Code)
        });
        self
    }

    /// Running text from one string.
    pub(super) fn running(words: &str) -> Self {
        let mut text = Self::default();
        text.push_words(words, None);
        text.finish()
    }

    /// Running text from one string, in which backticks mark code.
    pub(super) fn ticked(words: &str, origin: Option<usize>) -> Self {
        let mut text = Self::default();
        text.push_ticked(words, origin);
        text.finish()
    }

    /// A sample from its lines and their origins, without blank ends or shared indentation.
    pub(super) fn sample<'a>(
        lines: impl Iterator<Item = (&'a str, Option<usize>)> + Clone,
    ) -> Self {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let filled = lines.clone().filter(|(line, _)| !line.trim().is_empty());
        let margin = filled.map(|(line, _)| indent(line)).min().unwrap_or(0);
        let mut text = Self::default();
        for (line, origin) in lines {
            if !text.plain.is_empty() {
                text.plain.push('\n');
            }
            let line = line.trim_end().get(margin..).unwrap_or_default();
            text.push_verbatim(line, origin.map(|origin| origin + margin));
        }
        text.finish()
    }
}
