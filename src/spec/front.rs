//! A spec's frontmatter: the keys that platspec reads, and the one that it writes.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;

use super::{Unreadable, flattened};
use crate::model::lines::{self, TextLine};
use crate::page::YamlLine;
use crate::rating::Level;
use crate::time::Date;

pub(super) const STAMP: &str = "last_doc_scan";
pub(super) const SECONDARY: &str = "docs_url_secondary";

/// The keys of a spec's frontmatter that platspec reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Front {
    /// `platform`.
    pub platform: Option<String>,
    /// `docs_url`.
    pub docs_url: Option<String>,
    /// `docs_url_secondary`.
    pub docs_url_secondary: Vec<String>,
    /// `crawl_max_age_days`.
    pub crawl_max_age_days: Option<u32>,
    /// `last_doc_scan`; absent for `never`.
    pub last_doc_scan: Option<Date>,
    /// `reference`, as a platform's name.
    pub reference: Option<String>,
    /// `status`, where it is one of the four symbols.
    pub status: Option<Level>,
}

impl Front {
    pub(crate) fn read(text: &str) -> Result<Self, Unreadable> {
        let (mut front, mut seen) = (Self::default(), std::collections::BTreeSet::new());
        for (key, value) in entries(text)? {
            let key = key.to_lowercase();
            let set = if seen.insert(key.clone()) {
                front.set(&key, &value)
            } else {
                Err("it is given twice, in different letter case: keep one".into())
            };
            set.map_err(|fault| {
                let at = place(text, &key).map_or(0, |at| at.start);
                Unreadable::at(text, at, format!("cannot read `{key}`: {fault}"))
            })?;
        }
        Ok(front)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match key {
            "platform" => self.platform = scalar(value)?.map(|name| name.to_lowercase()),
            "docs_url" => self.docs_url = scalar(value)?,
            SECONDARY => {
                let urls = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
                let urls = urls.iter().filter_map(|url| scalar(url).transpose());
                self.docs_url_secondary = urls.collect::<Result<_, _>>()?;
            }
            "crawl_max_age_days" => {
                self.crawl_max_age_days = scalar(value)?.as_deref().map(days).transpose()?;
            }
            STAMP => {
                let given = scalar(value)?.filter(|date| !date.eq_ignore_ascii_case("never"));
                self.last_doc_scan = given.as_deref().map(date).transpose()?;
            }
            "reference" => {
                // gald3r names a platform by the folder of its skill.
                self.reference = scalar(value)?.map(|name| {
                    name.to_lowercase().trim_start_matches("g-skl-platform-").to_owned()
                });
            }
            "status" => self.status = value.as_str().and_then(Level::from_symbol),
            _ => {}
        }
        Ok(())
    }
}

/// Every key of the frontmatter, with its value.
fn entries(text: &str) -> Result<BTreeMap<String, Value>, Unreadable> {
    let Some((first, last)) = fences(text) else {
        return Ok(flattened::find(text)
            .map(|at| flattened::entries(text, at))
            .unwrap_or_default());
    };
    let last = last.ok_or_else(|| {
        Unreadable::at(text, first.start, "the frontmatter never ends: close it with `---`")
    })?;
    let yaml = first.next..last.start;
    let entries: Option<BTreeMap<String, Value>> = serde_saphyr::from_str(&text[yaml.clone()])
        .map_err(|error| Unreadable {
            line: lines::number(text, first.start)
                + error.location().map_or(1, |location| location.line() as usize),
            message: yaml_fault(&error),
        })?;
    if let Some((line, _)) = content(text, yaml.clone()).next()
        && line.text.trim_start().starts_with('{')
    {
        // A date could not be stamped into it, and gald3r could not read it.
        let message = "the frontmatter is in braces: write one `key: value` on each line";
        return Err(Unreadable::at(text, line.start, message));
    }
    Ok(entries.unwrap_or_default())
}

/// The parser's complaint, without its position, which counts from the frontmatter's start.
fn yaml_fault(error: &serde_saphyr::Error) -> String {
    let fault = error.without_snippet().render_with_formatter(&serde_saphyr::UserMessageFormatter);
    let fault = fault.rsplit_once(" at line ").map_or(&*fault, |(fault, _)| fault);
    format!("the frontmatter is not valid YAML ({fault}): mend the line, or quote its value")
}

fn scalar(value: &Value) -> Result<Option<String>, String> {
    match value {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty())),
        Value::Bool(_) | Value::Number(_) => Ok(Some(value.to_string())),
        Value::Array(_) | Value::Object(_) => Err("write one plain value".into()),
    }
}

fn days(text: &str) -> Result<u32, String> {
    let whole = text.strip_suffix(".0").unwrap_or(text);
    whole.parse().map_err(|_| format!("`{text}` is not a whole number of days, such as 14"))
}

/// A date with its year first, which alone leaves no doubt about day and month.
fn date(text: &str) -> Result<Date, String> {
    let (day, time) = text.split_once(['T', ' ']).unwrap_or((text, ""));
    let parts: Vec<_> = day.split(['-', '/', '.']).collect();
    let time = time.trim_end_matches("+00:00").trim_end_matches('Z');
    let is_utc = time.chars().all(|c| c.is_ascii_digit() || ":.".contains(c));
    match parts[..] {
        [year, _, _] if year.len() == 4 && is_utc => parts.join("-").parse(),
        [year, _, _] if year.len() < 4 => {
            Err(format!("the date `{text}` is ambiguous: write it as YYYY-MM-DD"))
        }
        _ => Err(format!("`{text}` is not a UTC date: write it as YYYY-MM-DD, or `never`")),
    }
}

/// The lines that open and close the frontmatter.
pub(crate) fn fences(text: &str) -> Option<(TextLine<'_>, Option<TextLine<'_>>)> {
    let mut lines = lines::of(text).skip_while(TextLine::is_blank);
    let first = lines.next().filter(|line| line.text.trim_end() == "---")?;
    Some((first, lines.find(|line| matches!(line.text.trim_end(), "---" | "..."))))
}

/// The first byte after the frontmatter.
pub(crate) fn body_start(text: &str) -> usize {
    let end = fences(text).and_then(|(_, last)| Some(last?.next));
    end.or_else(|| Some(flattened::find(text)?.end)).unwrap_or(lines::start(text))
}

/// The lines of the frontmatter that are neither blank nor comments.
fn content(text: &str, yaml: Range<usize>) -> impl Iterator<Item = (TextLine<'_>, YamlLine<'_>)> {
    lines::within(text, yaml).filter_map(|line| YamlLine::read(line.text).map(|read| (line, read)))
}

/// The bytes of a top-level key's value, without a trailing comment.
fn value_bytes(text: &str, yaml: Range<usize>, key: &str) -> Option<Range<usize>> {
    let mut lines = content(text, yaml).peekable();
    let top = lines.peek()?.1.indent;
    let (line, own) = lines.find(|(_, own)| {
        own.indent == top && own.key.is_some_and(|name| name.eq_ignore_ascii_case(key))
    })?;
    let value = match lines.next_if(|(_, next)| own.value.is_empty() && next.indent > top) {
        Some((_, next)) => next.value,
        None if own.value.is_empty() => &line.text[line.text.find(':')? + 1..][..0],
        None => own.value,
    };
    let start = value.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + value.len())
}

/// The bytes of a key's value in a file.
fn place(text: &str, key: &str) -> Option<Range<usize>> {
    match fences(text) {
        Some((first, last)) => value_bytes(text, first.next..last?.start, key),
        None => flattened::value_bytes(text, flattened::find(text)?, key),
    }
}

/// The bytes of the value of `last_doc_scan`.
pub(crate) fn stamp_bytes(text: &str) -> Option<Range<usize>> {
    place(text, STAMP)
}

/// The bytes to replace, and their new text with LF line ends, so that `last_doc_scan` is `date`.
pub(crate) fn stamp(text: &str, date: Option<Date>) -> (Range<usize>, String) {
    let date = date.map_or_else(|| "never".to_owned(), |date| date.to_string());
    if let Some(bytes) = stamp_bytes(text) {
        let new = match text[bytes.clone()].chars().next() {
            None => format!(" {date}"),
            Some(quote @ ('"' | '\'')) => format!("{quote}{date}{quote}"),
            Some(_) => date,
        };
        return (bytes, new);
    }
    let (at, new) = if let Some((first, Some(last))) = fences(text) {
        let indent = content(text, first.next..last.start).next().map_or(0, |(_, own)| own.indent);
        (last.start, format!("{}{STAMP}: {date}\n", " ".repeat(indent)))
    } else if let Some(front) = flattened::find(text) {
        (flattened::first_key(text, front), format!("{STAMP}: {date} "))
    } else {
        (lines::start(text), format!("---\n{STAMP}: {date}\n---\n\n"))
    };
    (at..at, new)
}
