//! Splits HTML into tags and text, without copying. The crawl does this to every page, and
//! html5gum, which follows the standard state by state, takes three to six times the instructions.

use std::borrow::Cow;

use memchr::{memchr, memmem};

use crate::page::role::Element;

/// A piece of HTML. Entities are not decoded.
pub(super) enum HtmlToken<'a> {
    Text(&'a str),
    Start(StartTag<'a>),
    /// An end tag's name, as written.
    End(&'a str),
    /// A comment, a doctype or a processing instruction.
    Comment,
}

/// A start tag.
#[derive(Clone, Copy)]
pub(super) struct StartTag<'a> {
    /// The name, as written.
    pub name: &'a str,
    /// All that stands between the name and the `>`.
    pub inside: &'a str,
}

impl<'a> StartTag<'a> {
    /// The attributes' names and raw values.
    pub(super) fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let (inside, bytes, mut at) = (self.inside, self.inside.as_bytes(), 0);
        std::iter::from_fn(move || {
            let start = skip(bytes, at, |byte| byte.is_ascii_whitespace() || byte == b'/');
            let end = skip(bytes, start, |byte| {
                !byte.is_ascii_whitespace() && byte != b'=' && byte != b'/'
            });
            at = skip(bytes, end, |byte| byte.is_ascii_whitespace());
            if bytes.get(at) != Some(&b'=') {
                return (start < end).then(|| (&inside[start..end], ""));
            }
            let (value, after) = value(inside, at + 1)?;
            at = after;
            Some((&inside[start..end], value))
        })
    }

    /// An attribute's value, as written.
    pub(super) fn raw(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// An attribute's value, with entities decoded.
    pub(super) fn attribute(self, name: &str) -> Option<Cow<'a, str>> {
        let value = self.raw(name)?;
        Some(if value.contains('&') {
            html_escape::decode_html_entities(value)
        } else {
            value.into()
        })
    }
}

impl Element for StartTag<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        StartTag::attribute(*self, name)
    }
}

/// The tokens of a page.
pub(super) struct HtmlTokens<'a> {
    html: &'a str,
    at: usize,
}

impl<'a> HtmlTokens<'a> {
    pub(super) fn new(html: &'a str) -> Self {
        Self { html, at: 0 }
    }

    /// Where the next token starts.
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    /// Takes the content of an element that holds no tags, such as a script.
    pub(super) fn raw_text(&mut self, name: &str) -> &'a str {
        let rest = &self.html[self.at..];
        let ends = |&at: &usize| {
            let tag = rest.as_bytes().get(at + 1..at + 2 + name.len());
            tag.is_some_and(|tag| tag[0] == b'/' && tag[1..].eq_ignore_ascii_case(name.as_bytes()))
        };
        let end = memchr::memchr_iter(b'<', rest.as_bytes()).find(ends).unwrap_or(rest.len());
        self.at += end;
        &rest[..end]
    }

    /// Reads the tag whose name starts at `start`. One that the page ends in is lost, as in browsers.
    #[inline]
    fn tag(&mut self, start: usize) -> Option<StartTag<'a>> {
        let bytes = self.html.as_bytes();
        let end = skip(bytes, start, |byte| byte > b' ' && byte != b'>' && byte != b'/');
        let mut at = end;
        loop {
            at = skip(bytes, at, |byte| byte != b'>' && byte != b'=');
            if *bytes.get(at)? == b'>' {
                self.at = at + 1;
                return Some(StartTag {
                    name: &self.html[start..end],
                    inside: &self.html[end..at],
                });
            }
            at = value(self.html, at + 1)?.1;
        }
    }
}

impl<'a> Iterator for HtmlTokens<'a> {
    type Item = HtmlToken<'a>;

    #[inline]
    fn next(&mut self) -> Option<HtmlToken<'a>> {
        let start = self.at;
        let rest = &self.html.as_bytes()[start..];
        let past =
            |found: Option<usize>, length| start + found.map_or(rest.len(), |at| at + length);
        match rest {
            [] => return None,
            [b'<', first, ..] if first.is_ascii_alphabetic() => {
                return self.tag(start + 1).map(HtmlToken::Start);
            }
            [b'<', b'/', first, ..] if first.is_ascii_alphabetic() => {
                return self.tag(start + 2).map(|tag| HtmlToken::End(tag.name));
            }
            [b'<', b'!', b'-', b'-', ..] => self.at = past(memmem::find(&rest[2..], b"-->"), 5),
            [b'<', b'!' | b'?' | b'/', ..] => self.at = past(memchr(b'>', rest), 1),
            [_, text @ ..] => {
                self.at = past(find(b'<', text), 1);
                return Some(HtmlToken::Text(&self.html[start..self.at]));
            }
        }
        Some(HtmlToken::Comment)
    }
}

/// The attribute value that starts at `start`, and the offset after it.
#[inline]
fn value(html: &str, start: usize) -> Option<(&str, usize)> {
    let bytes = html.as_bytes();
    let start = skip(bytes, start, |byte| byte.is_ascii_whitespace());
    if let Some(&quote @ (b'"' | b'\'')) = bytes.get(start) {
        let end = start + 1 + find(quote, &bytes[start + 1..])?;
        return Some((&html[start + 1..end], end + 1));
    }
    let end = skip(bytes, start, |byte| !byte.is_ascii_whitespace() && byte != b'>');
    Some((&html[start..end], end))
}

/// `memchr`, but without its set-up for what is near, as most of what is sought in a tag is.
#[inline]
fn find(needle: u8, bytes: &[u8]) -> Option<usize> {
    const ONES: u128 = u128::MAX / 255;
    let Some((near, far)) = bytes.split_first_chunk::<16>() else { return memchr(needle, bytes) };
    let differences = u128::from_le_bytes(*near) ^ (ONES * u128::from(needle));
    match differences.wrapping_sub(ONES) & !differences & (ONES << 7) {
        0 => memchr(needle, far).map(|at| at + near.len()),
        equal => Some(equal.trailing_zeros() as usize / 8),
    }
}

#[inline]
fn skip(bytes: &[u8], mut at: usize, over: impl Fn(u8) -> bool) -> usize {
    while at < bytes.len() && over(bytes[at]) {
        at += 1;
    }
    at
}
