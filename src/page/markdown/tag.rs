//! Reads the tags that stand in Markdown: HTML, JSX, Liquid, and attribute lists in braces.

use std::borrow::Cow;

use crate::page::role::{Element, NOTE_KINDS};

/// A tag as written.
#[derive(Clone, Debug, Default)]
pub(super) struct Tag<'a> {
    pub name: &'a str,
    /// Names and values. A flag's value is empty; an expression's has lost its braces.
    pub attributes: Vec<(&'a str, &'a str)>,
    /// Whether it is an end tag.
    pub closing: bool,
    /// Whether it closes itself.
    pub empty: bool,
}

impl Element for Tag<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(html_escape::decode_html_entities(value))
    }
}

impl<'a> Tag<'a> {
    /// Reads `<name …>` or `</name>` from the start of `text`, and returns what follows it.
    pub(super) fn angled(text: &'a str) -> Option<(Self, &'a str)> {
        let rest = text.strip_prefix('<')?;
        let closing = rest.starts_with('/');
        let (name, rest) = split_name(&rest[usize::from(closing)..]);
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.contains([':', '@']) {
            return None;
        }
        let (attributes, rest) = attributes(rest)?;
        let empty = rest.starts_with('/');
        let rest = rest[usize::from(empty)..].strip_prefix('>')?;
        Some((Self { name, attributes, closing, empty }, rest))
    }

    /// Reads a template's tag: `{% name … %}`, or Hugo's `{{< name … >}}`. Those that give a page
    /// no structure, such as includes, come without a name.
    pub(super) fn templated(text: &'a str) -> Option<(Self, &'a str)> {
        let (inside, rest) = template(text)?;
        let closed = closed_name(inside);
        let (name, arguments) = split_name(closed.unwrap_or(inside));
        let attributes = match arguments.trim_start() {
            quoted if quoted.starts_with('"') => vec![("title", value(quoted)?.0)],
            named => attributes(named).map(|(found, _)| found).unwrap_or_default(),
        };
        let name = match name {
            "code" => "tab",
            "hint" | "tab" | "tabs" | "step" | "callout" | "note" | "tip" | "warning" | "alert"
            | "details" => name,
            _ => "",
        };
        let empty = inside.ends_with('/');
        let tag = Self { name, attributes, closing: closed.is_some(), empty };
        Some((tag, rest))
    }

    /// Whether it is an element, or an attribute list, that only Writerside has.
    pub(super) fn is_writersides(&self) -> bool {
        let elements = [
            "show-structure",
            "tldr",
            "primary-label",
            "secondary-label",
            "procedure",
            "chapter",
            "deflist",
            "ui-path",
            "shortcut",
            "code-block",
            "link-summary",
            "web-summary",
            "seealso",
        ];
        elements.contains(&self.name)
            || self.name.is_empty()
                && (self.attribute("collapsible").is_some()
                    || self.attribute("style").is_some_and(|style| NOTE_KINDS.contains(&&*style)))
    }

    /// Reads `{#id .class key="value"}`, or kramdown's `{: …}`. Prose in braces is none.
    pub(super) fn braced(text: &'a str) -> Option<(Self, &'a str)> {
        let rest = text.strip_prefix('{')?;
        let kramdown = rest.starts_with(':');
        let (mut attributes, rest) = attributes(&rest[usize::from(kramdown)..])?;
        for attribute in &mut attributes {
            if let Some(id) = attribute.0.strip_prefix('#') {
                *attribute = ("id", id);
            } else if let Some(class) = attribute.0.strip_prefix('.') {
                *attribute = ("class", class);
            }
        }
        let valued =
            !attributes.is_empty() && attributes.iter().all(|(_, value)| !value.is_empty());
        (kramdown || valued)
            .then_some((Self { attributes, ..Self::default() }, rest.strip_prefix('}')?))
    }
}

/// The text inside the template's tag that `text` starts with, and what follows that tag.
pub(super) fn template(text: &str) -> Option<(&str, &str)> {
    let delimiters = [("{%", "%}"), ("{{<", ">}}"), ("{{%", "%}}")];
    let (open, close) = delimiters.into_iter().find(|(open, _)| text.starts_with(open))?;
    let text = &text[open.len()..];
    let end = text[..text.floor_char_boundary(512)].find(close)?;
    Some((
        text[..end].trim_matches(|c: char| c.is_whitespace() || c == '-'),
        &text[end + close.len()..],
    ))
}

/// The text of a template's end tag, from the name on.
pub(super) fn closed_name(inside: &str) -> Option<&str> {
    inside.strip_prefix("end").or_else(|| inside.strip_prefix('/'))
}

pub(super) fn split_name(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_alphanumeric() && !"-_.:@#".contains(c));
    text.split_at(end.unwrap_or(text.len()))
}

type AttributePairs<'a> = Vec<(&'a str, &'a str)>;

/// Reads attributes for as long as there are any.
fn attributes(mut rest: &str) -> Option<(AttributePairs<'_>, &str)> {
    let mut found = Vec::new();
    loop {
        rest = rest.trim_start();
        if rest.starts_with("{...") {
            rest = value(rest)?.1;
            continue;
        }
        let (name, after) = split_name(rest);
        if name.is_empty() {
            return Some((found, rest));
        }
        let (value, after) = match after.trim_start_matches(' ').strip_prefix('=') {
            Some(after) => value(after.trim_start())?,
            None => ("", after),
        };
        found.push((name, value));
        rest = after;
    }
}

/// Reads one value: quoted, in braces, or bare.
pub(super) fn value(text: &str) -> Option<(&str, &str)> {
    match text.chars().next()? {
        quote @ ('"' | '\'') => text[1..].split_once(quote),
        '{' => {
            let end = expression_end(&text[1..], b"}")? + 1;
            Some((unquote(&text[1..end]), &text[end + 1..]))
        }
        _ => {
            let end = text.find(|c: char| c.is_whitespace() || "<>}".contains(c));
            let end = end.unwrap_or(text.len());
            let closes = text[..end].ends_with('/') && text[end..].starts_with('>');
            Some(text.split_at(end - usize::from(closes)))
        }
    }
}

/// A JavaScript string's content; any other expression as it is.
pub(super) fn unquote(expression: &str) -> &str {
    let expression = expression.trim();
    let inside = |quote| expression.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\'', '`'].into_iter().find_map(inside).unwrap_or(expression)
}

/// The offset of the first of `ends` that stands outside all brackets and strings.
fn expression_end(code: &str, ends: &[u8]) -> Option<usize> {
    let (mut depth, mut quote, mut previous) = (0usize, None, b' ');
    for (at, byte) in code.bytes().enumerate() {
        match (quote, byte) {
            (Some(open), _) if byte == open && previous != b'\\' => quote = None,
            (Some(b'"' | b'\''), b'\n') => quote = None,
            (Some(_), _) => {}
            (None, _) if depth == 0 && ends.contains(&byte) => return Some(at),
            // An apostrophe in JSX text opens no string.
            (None, b'"' | b'\'' | b'`') if !previous.is_ascii_alphanumeric() => quote = Some(byte),
            (None, b'{' | b'[' | b'(') => depth += 1,
            (None, b'}' | b']' | b')') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = if previous == b'\\' { b' ' } else { byte };
    }
    None
}

/// The members of a JavaScript array or object, as written.
pub(super) fn members(literal: &str) -> impl Iterator<Item = &str> {
    let mut rest = literal.trim().strip_prefix(['[', '{']).unwrap_or_default();
    std::iter::from_fn(move || {
        let end = expression_end(rest, b",]}")?;
        let member = rest[..end].trim();
        rest = &rest[end + 1..];
        Some(member)
    })
    .filter(|member| !member.is_empty())
}

/// A JavaScript object, as the attributes of a tag with no name.
pub(super) fn object(literal: &str) -> Tag<'_> {
    let pairs = members(literal).filter_map(|member| member.split_once(':'));
    Tag {
        attributes: pairs.map(|(key, value)| (unquote(key), unquote(value))).collect(),
        ..Tag::default()
    }
}
