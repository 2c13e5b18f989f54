//! The phrases that every format shares.

use std::fmt;

use crate::fact::{Capability, Kind};
use crate::model::change::{Change, SectionChange};
use crate::model::doubt::Doubt;
use crate::render::escape::visible;

/// How many shipped lines a change names. JSON has them all.
const USERS_NAMED: usize = 10;

/// A piece of a line. Either may hold a vendor's words, so every format escapes both.
#[derive(Clone, Debug)]
pub(super) enum LinePart {
    Text(String),
    Code(String),
    Link(String),
}

/// One line of words, names and links.
#[derive(Clone, Debug, Default)]
pub(super) struct ReportLine(pub Vec<LinePart>);

impl ReportLine {
    pub fn new(text: impl Into<String>) -> Self {
        Self::default().text(text)
    }

    /// A sentence that sets its names between backticks, as a compiler does.
    pub fn sentence(text: &str) -> Self {
        let parts: Vec<&str> = text.split('`').collect();
        // An empty part between backticks would join its neighbours, unescaped.
        let mut inner = parts.iter().skip(1).rev().skip(1);
        if parts.len().is_multiple_of(2) || inner.any(|part| visible(part).is_empty()) {
            return Self::new(text);
        }
        parts.iter().enumerate().fold(Self::default(), |line, (index, &part)| {
            if index % 2 == 0 { line.text(part) } else { line.code(part) }
        })
    }

    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.0.push(LinePart::Text(text.into()));
        self
    }

    pub fn code(mut self, code: impl Into<String>) -> Self {
        self.0.push(LinePart::Code(code.into()));
        self
    }

    pub fn link(mut self, url: impl Into<String>) -> Self {
        self.0.push(LinePart::Link(url.into()));
        self
    }

    /// Adds names with commas between them.
    pub fn names<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        names.into_iter().enumerate().fold(self, |line, (index, name)| {
            if index == 0 { line.code(name) } else { line.text(", ").code(name) }
        })
    }
}

impl fmt::Display for ReportLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            LinePart::Text(text) | LinePart::Link(text) => f.write_str(text),
            LinePart::Code(code) => write!(f, "`{code}`"),
        })
    }
}

/// "1 page", "2 pages".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// What a fact of this sort is called, as in "hook event" or "agents field".
pub(super) fn noun(capability: Capability, kind: &str) -> String {
    kind.parse()
        .map_or_else(|_| format!("{capability} {kind}"), |own: Kind| own.noun_for(capability))
}

/// Whether a change is to a rating rather than to a fact.
pub(super) fn is_rating(change: &Change) -> bool {
    change.kind.parse::<Kind>().is_err()
}

/// A change, as in "agents field `model`: required no → yes", the shipped lines that use it, and
/// when a removed fact was first found.
pub(super) fn change(change: &Change) -> ReportLine {
    let line = change_and_users(change);
    match change.since {
        Some(since) => line.text(format!(" (first found on {since})")),
        None => line,
    }
}

fn change_and_users(change: &Change) -> ReportLine {
    let mut line = ReportLine::new(noun(change.capability, &change.kind));
    if !is_rating(change) {
        line = line.text(" ").code(&change.name);
    }
    let side = |line: ReportLine, value: &str| match value {
        "" => line.text("undocumented"),
        value => line.code(value),
    };
    for (index, difference) in change.differences.iter().enumerate() {
        line =
            line.text(format!("{} {} ", if index == 0 { ":" } else { ";" }, difference.attribute));
        line = side(side(line, &difference.before).text(" → "), &difference.after);
    }
    let (users, rest) = change.used_by.split_at(change.used_by.len().min(USERS_NAMED));
    if users.is_empty() {
        return line;
    }
    let users: Vec<_> = users.iter().map(|own| format!("{}:{}", own.file, own.line)).collect();
    line = line.text("; ").names(users.iter().map(String::as_str));
    line.text(match (users.len(), rest.len()) {
        (1, _) => " uses it".to_owned(),
        (_, 0) => " use it".to_owned(),
        (_, more) => format!(" and {} use it", count(more, "more line")),
    })
}

/// The words that a section lost and gained, under their labels.
pub(super) fn before_and_after(section: &SectionChange) -> Vec<(&'static str, String)> {
    let sides = [("before", &section.before), ("after", &section.after)].into_iter();
    sides
        .filter(|(_, words)| !words.is_empty())
        .map(|(label, words)| (label, words.clone()))
        .collect()
}

/// A doubt's question, as in "Are `RunPause`, `RunResume` hook events?".
pub(super) fn question(doubt: &Doubt) -> ReportLine {
    let noun = doubt.kind.noun_for(doubt.capability);
    let names = doubt.names.iter().map(String::as_str);
    if let Some(owner) = doubt.owner() {
        let what = if doubt.kind == Kind::Path { "file types" } else { "values" };
        let line =
            ReportLine::new(format!("Are these among the {what} of the {noun} ")).code(owner);
        return line.text(": ").names(names.filter_map(|it| it.rsplit('=').next())).text("?");
    }
    match doubt.names.len() {
        1 => ReportLine::new("Is ").names(names).text(format!(" one of the {noun}s?")),
        many => ReportLine::new(format!("Are these {many} names {noun}s: ")).names(names).text("?"),
    }
}

/// What holds until a doubt is answered, and why it is one.
pub(super) fn meanwhile(doubt: &Doubt) -> String {
    let state = if doubt.taken { "Taken for now" } else { "Left out for now" };
    if doubt.reason.is_empty() {
        format!("{state}.")
    } else {
        format!("{state}: {}.", doubt.reason.trim_end_matches('.'))
    }
}
