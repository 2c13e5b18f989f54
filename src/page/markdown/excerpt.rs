//! The part of a file that an include takes: some lines, a named region, or an element.

use super::lines::split_indent;
use super::tag::{self, Tag};
use crate::page::role::Element;

/// The options that change how a file looks, and not which of its words are shown.
const LOOKS: &str = "caption class comments dedent emphasize-lines encoding lang language linenos \
    lineno-start name preserve-includer-indent relative-docs relative-images \
    rewrite-relative-urls title trailing-newlines";

/// A part of a file. The default is all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt<'a> {
    /// The first line and the last, counted from 1.
    lines: (Option<usize>, Option<usize>),
    /// The texts that it starts after and ends before.
    between: (Option<&'a str>, Option<&'a str>),
    region: Option<&'a str>,
    /// The id of a Writerside element.
    element: Option<&'a str>,
    /// How many levels its headings go down.
    heading_offset: usize,
}

impl<'a> Excerpt<'a> {
    /// Reads the arguments before and after an include's file. With one that is not understood there
    /// is no excerpt, since the whole file may say what the page does not.
    pub(super) fn of(written: &str, before: &'a str, after: &'a str) -> Option<Self> {
        let mut excerpt = Self::default();
        let suffix = after.split(|c: char| c.is_whitespace() || "\"'}>".contains(c)).next()?;
        let (name, braced) = suffix.split_once('{').unwrap_or((suffix, ""));
        match name.strip_prefix([':', '#']).map(|part| part.trim_end_matches("--")) {
            Some(part) if part.starts_with(|c: char| c == ':' || c.is_ascii_digit()) => {
                // A lone number is one line to mdBook, and the first of the rest to MkDocs.
                let alone = (part, if written.starts_with("--8<--") { "" } else { part });
                excerpt.set_lines(part.split_once(':').unwrap_or(alone))?;
            }
            part => excerpt.region = part,
        }
        // After `<<<`, braces say which lines stand out.
        if !braced.is_empty() && !written.starts_with("<<<") {
            excerpt.set_lines(braced.split_once(',')?)?;
        }
        // VuePress puts a range of lines before the file.
        if let Some((lines, _)) =
            written.strip_prefix("@[code{").and_then(|own| own.split_once('}'))
        {
            excerpt.set_lines(lines.split_once('-')?)?;
        }
        let below = after.lines().skip(1);
        let fields = below.filter_map(|line| line.trim().strip_prefix(':')?.split_once(':'));
        let fields = fields.filter(|(key, _)| !key.is_empty());
        for (key, value) in fields.chain(assigned(before)).chain(assigned(after)) {
            excerpt.set(key, tag::unquote(value))?;
        }
        Some(excerpt)
    }

    fn set(&mut self, key: &str, value: &'a str) -> Option<()> {
        match key {
            "start" | "start-after" => self.between.0 = Some(value),
            "end" | "end-before" => self.between.1 = Some(value),
            "start-line" => self.lines.0 = Some(value.parse::<usize>().ok()?.checked_add(1)?),
            "end-line" => self.lines.1 = Some(value.parse().ok()?),
            "lines" | "include-lines" => {
                self.set_lines(value.split_once('-').unwrap_or((value, value)))?;
            }
            "element-id" => self.element = Some(value),
            "heading-offset" => self.heading_offset = value.parse().ok().filter(|&by| by < 6)?,
            "file" | "from" | "src" | "path" | "source" => {}
            _ => return LOOKS.split(' ').any(|known| known == key).then_some(()),
        }
        Some(())
    }

    fn set_lines(&mut self, (first, last): (&str, &str)) -> Option<()> {
        let number = |text: &str| (!text.is_empty()).then(|| text.parse()).transpose().ok();
        self.lines = (number(first)?, number(last)?);
        Some(())
    }

    pub(super) fn is_whole(&self) -> bool {
        *self == Self { heading_offset: self.heading_offset, ..Self::default() }
    }

    /// Its lines in a file, without their common indentation and the marks of regions.
    pub(super) fn take(&self, mut text: &str) -> Option<String> {
        if let Some(id) = self.element {
            text = element(text, id)?;
        }
        if let Some(start) = self.between.0 {
            text = text.split_once(start)?.1;
        }
        if let Some(end) = self.between.1 {
            text = text.split_once(end)?.0;
        }
        let mut lines: Vec<&str> = text.lines().collect();
        if let Some(name) = self.region {
            lines.drain(..=lines.iter().position(|line| mark(line) == Some((true, name)))?);
            let ends = |line: &&str| {
                mark(line).is_some_and(|end| [(false, name), (false, "")].contains(&end))
            };
            lines.truncate(lines.iter().position(ends)?);
        }
        lines.truncate(self.lines.1.unwrap_or(usize::MAX));
        let lines = lines.get(self.lines.0.unwrap_or(1).saturating_sub(1)..)?;
        let lines = || lines.iter().filter(|line| mark(line).is_none());
        let filled = lines().filter(|line| !line.trim().is_empty());
        let margin = filled.map(|line| line.len() - split_indent(line).1.len()).min().unwrap_or(0);
        let (mut taken, mut in_fence) = (String::new(), false);
        for line in lines().map(|line| line.get(margin..).unwrap_or_default()) {
            in_fence ^= super::lines::fence(line).is_some();
            let deeper = if line.starts_with('#') && !in_fence { self.heading_offset } else { 0 };
            taken.extend([&"#".repeat(deeper), line, "\n"]);
        }
        Some(taken.trim_matches('\n').to_owned())
    }
}

/// Each `key=value` in a text.
fn assigned(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (before, after) = text.split_once('=')?;
        // The value that names the file is cut off at its opening quote.
        let (value, rest) = tag::value(after).unwrap_or_default();
        text = rest;
        Some((before.rsplit(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next()?, value))
    })
}

/// Whether a line opens or closes a region, and that region's name.
fn mark(line: &str) -> Option<(bool, &str)> {
    let marks = [
        ("8<-- [start:", true),
        ("8<-- [end:", false),
        ("ANCHOR:", true),
        ("ANCHOR_END:", false),
        ("#region", true),
        ("#endregion", false),
    ];
    let (opens, rest) =
        marks.into_iter().find_map(|(mark, opens)| Some((opens, line.split_once(mark)?.1)))?;
    let name =
        rest.trim_start().split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next()?;
    Some((opens, name.trim_end_matches("--")))
}

/// The element with this id, from the start of its line. Of a snippet, only the content.
fn element<'t>(text: &'t str, id: &str) -> Option<&'t str> {
    let start = text[..text.find(&format!(" id=\"{id}\""))?].rfind('<')?;
    let (tag, content) = Tag::angled(&text[start..])?;
    if tag.empty || tag.attribute("id")? != id {
        return None;
    }
    let mut depth = 1usize;
    let (end, after) = content.match_indices('<').find_map(|(at, _)| {
        let near = &content[at..content.floor_char_boundary(at + 512)];
        let (inner, rest) = Tag::angled(near).filter(|(inner, _)| inner.name == tag.name)?;
        depth = if inner.closing { depth - 1 } else { depth + usize::from(!inner.empty) };
        (depth == 0).then_some((at, at + near.len() - rest.len()))
    })?;
    let line = text[..start].trim_end_matches([' ', '\t']).len();
    let whole = &text[line..text.len() - content.len() + after];
    Some(if tag.name == "snippet" { &content[..end] } else { whole })
}
