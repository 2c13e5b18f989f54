//! One file under inspection: what the rules ask about names, and how a finding gets its place.

use std::cell::OnceCell;
use std::ops::Range;

use super::conventions::{FREE_KEYS, LOCAL_TRANSPORT, REMOTE_TRANSPORT};
use super::documented::Documented;
use super::parse::DataNode;
use super::places::ShippedFile;
use super::{Checked, concerns, waiver};
use crate::fact::{Capability, Evidence, Fact, Kind, Status};
use crate::finding::{Finding, Location, Rule, Severity};
use crate::model::change::{Change, ShippedLine};
use crate::model::lines;
use crate::model::nearest::nearest;

/// The most findings on one file.
const MOST_FINDINGS: usize = 100;
/// The most bytes of a line that are shown, or stood in for by spaces.
const WIDTH: usize = 200;
/// The longest name. Anything longer is something else, and may be a secret.
const LONGEST_NAME: usize = 32;
/// The most digits in a name. Keys and tokens have more.
const MOST_DIGITS: usize = 2;
/// What a message says in place of a word that is no name.
const HIDDEN: &str = "like this one (not shown, since it may be a secret)";
/// The most right names that a help lists.
const NAMES_LISTED: usize = 12;

/// A word in a file.
#[derive(Clone, Debug)]
pub(super) struct NameSpot<'t> {
    pub word: &'t str,
    pub bytes: Range<usize>,
    /// The first byte that may be shown with it, such as that of its key.
    pub shown_from: usize,
}

impl NameSpot<'_> {
    /// The word as a message gives it, and the place to show. What is no name is left out of both.
    fn shown(&self, kind: Kind) -> (String, Self) {
        let is_event = kind == Kind::HookEvent && self.word.splitn(2, ':').all(is_name);
        if is_event || is_name(self.word) {
            return (format!("`{}`", self.word), self.clone());
        }
        let start = self.bytes.start;
        (HIDDEN.to_owned(), Self { bytes: start..start, ..self.clone() })
    }
}

/// Whether a word looks like a name, and not like an address, a header or a token.
fn is_name(word: &str) -> bool {
    word.len() <= LONGEST_NAME
        && word.chars().all(|c| c.is_alphanumeric() || "_-.$".contains(c))
        && word.bytes().filter(u8::is_ascii_digit).count() <= MOST_DIGITS
}

pub(super) struct Inspection<'a> {
    pub file: &'a ShippedFile<'a>,
    pub text: &'a str,
    pub documented: &'a Documented<'a>,
    /// The changes whose uses are wanted.
    changes: &'a [Change],
    line_starts: OnceCell<Vec<usize>>,
    result: Checked,
}

/// An error if the docs are sure, and else a warning.
pub(super) fn error_if(sure: bool) -> Severity {
    if sure { Severity::Error } else { Severity::Warning }
}

/// A finding with the docs' words on a fact.
pub(super) fn citing(fact: &Fact, finding: Finding) -> Finding {
    Finding { evidence: fact.evidence.iter().take(1).cloned().collect(), ..finding }
}

/// How the docs say that a fact is not in force.
pub(super) fn fate(status: Status) -> &'static str {
    match status {
        Status::Planned => "is only planned",
        Status::Removed => "was removed",
        _ => "is ignored",
    }
}

impl<'a> Inspection<'a> {
    pub fn new(
        file: &'a ShippedFile<'a>,
        text: &'a str,
        documented: &'a Documented<'a>,
        changes: &'a [Change],
    ) -> Self {
        let (line_starts, result) = <_>::default();
        Self { file, text, documented, changes, line_starts, result }
    }

    pub fn finish(mut self) -> Checked {
        waiver::by_comments(&self.file.name, self.text, &mut self.result.findings);
        self.result
    }

    /// The place of a key, or of a value under its key.
    pub fn spot<'t>(&self, key: &DataNode, node: &'t DataNode) -> Option<NameSpot<'t>> {
        Some(self.spot_in(key, node, node.text()?))
    }

    /// The place of one word of a value. An escape can hide it, and the value's start then serves.
    pub fn spot_in<'t>(&self, key: &DataNode, node: &DataNode, word: &'t str) -> NameSpot<'t> {
        let source = self.text.get(node.bytes.clone()).unwrap_or_default();
        let source = &source[..source.floor_char_boundary(16 * WIDTH)];
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let is_whole = |&at: &usize| {
            !source[..at].ends_with(in_word) && !source[at + word.len()..].starts_with(in_word)
        };
        let found = source.match_indices(word).map(|(at, _)| at).find(is_whole);
        let start = node.bytes.start + found.unwrap_or(0);
        let bytes = start..start + found.map_or(0, |_| word.len());
        NameSpot { word, bytes, shown_from: key.bytes.start.min(start) }
    }

    /// The number and the first byte of the line that holds a byte.
    fn line(&self, byte: usize) -> (usize, usize) {
        let starts =
            self.line_starts.get_or_init(|| lines::of(self.text).map(|line| line.start).collect());
        let number = starts.partition_point(|&start| start <= byte).max(1);
        (number, starts.get(number - 1).copied().unwrap_or(0))
    }

    /// A place whose line is blank but for the word and its key, since the rest can be a secret.
    fn location(&self, spot: &NameSpot<'_>) -> Location {
        let [start, end] =
            [spot.bytes.start, spot.bytes.end].map(|at| self.text.floor_char_boundary(at));
        let (line, line_start) = self.line(start);
        let from = self.text.floor_char_boundary(spot.shown_from.max(line_start));
        // Comments, arguments and other values can stand between the key and the word.
        let is_mark = |c: char| c.is_whitespace() || "\"'[,:=|".contains(c);
        let is_plain = start - from <= WIDTH && self.text[from..start].split(is_mark).all(is_name);
        let from = if is_plain { from } else { start };
        let hidden = Some(&self.text[line_start..from]).filter(|hidden| hidden.len() <= WIDTH);
        let indent = hidden.map_or(0, |hidden| hidden.chars().count());
        let closing = self.text[end..].bytes().take(2).take_while(|byte| b"\"']".contains(byte));
        let closing = if start < end { closing.count() } else { 0 };
        let source = " ".repeat(indent) + &self.text[from..end + closing];
        let bytes = indent + start - from..indent + end - from;
        Location { line, ..Location::of(&self.file.name, &source, bytes) }
    }

    fn is_full(&self) -> bool {
        self.result.findings.len() >= MOST_FINDINGS
    }

    pub fn report(&mut self, spot: &NameSpot<'_>, finding: Finding) {
        // Warnings never crowd out the error that fails the check.
        let is_error = |own: &Finding| own.severity == Severity::Error;
        if !self.is_full() || is_error(&finding) && !self.result.findings.iter().any(is_error) {
            self.result.findings.push(finding.at(self.location(spot)));
        }
    }

    /// Reports a finding that shows nothing of its line.
    pub fn report_at(&mut self, byte: usize, finding: Finding) {
        self.report(&NameSpot { word: "", bytes: byte..byte, shown_from: byte }, finding);
    }

    /// Records that the line at a byte relies on a fact.
    pub fn uses(&mut self, fact: &Fact, byte: usize) {
        let (capability, kind, name) = fact.identity();
        if self.changes.iter().any(|change| concerns(change, capability, kind, name)) {
            let line = ShippedLine { file: self.file.name.clone(), line: self.line(byte).0 };
            self.result.uses.push((capability, kind, name.to_owned(), line));
        }
    }

    /// Looks a name up, and gives its fact if that is in force. Otherwise it reports `rule`: as an
    /// error if `strict` and the docs rule the name out.
    pub fn look_up(
        &mut self,
        (capability, kind): (Capability, Kind),
        spot: &NameSpot<'_>,
        rule: Rule,
        strict: bool,
    ) -> Option<&'a Fact> {
        let (list, name) = (self.documented.list(capability, kind), spot.word);
        let noun = || kind.noun_for(capability);
        let Some(fact) = list.get(name) else {
            let names = list.names();
            if names.is_empty() || self.is_full() && !strict {
                return None;
            }
            let (word, spot) = spot.shown(kind);
            let message = format!("the docs list no {} {word}", noun());
            let sure = strict && list.closed && !list.may_hold(name);
            let finding = Finding::new(error_if(sure), rule, message);
            let nearest = nearest(name, names.iter().copied());
            self.report(&spot, advised(finding, nearest, &names, list.evidence(nearest)));
            return None;
        };
        if !fact.status.in_force() {
            let message = format!("the {} `{name}` {}", noun(), fate(fact.status));
            let severity = error_if(strict && self.documented.is_sure(fact));
            self.report(spot, citing(fact, Finding::new(severity, rule, message)));
            return None;
        }
        if fact.status == Status::Deprecated {
            let message = format!("the {} `{name}` is deprecated", noun());
            self.report(spot, citing(fact, Finding::new(Severity::Warning, Rule::Legacy, message)));
        }
        self.uses(fact, spot.bytes.start);
        Some(fact)
    }

    /// Looks up each key of a map, and tests its value. A key that the docs do not name is a
    /// warning at most, and none where their list is open or the file is also another agent's.
    pub fn keys<'t>(
        &mut self,
        sort: (Capability, Kind),
        entries: impl IntoIterator<Item = &'t (DataNode, DataNode)>,
        structural: &[&str],
    ) {
        let list = self.documented.list(sort.0, sort.1);
        for (key, value) in entries {
            let Some(spot) = self.spot(key, key) else { continue };
            let warns = list.closed && self.file.is_own && !structural.contains(&spot.word);
            if (warns || list.get(spot.word).is_some())
                && let Some(fact) = self.look_up(sort, &spot, Rule::UnknownField, false)
                && !FREE_KEYS.contains(&&*fact.name)
            {
                for item in value.items() {
                    if let Some(spot) = self.spot(key, item) {
                        self.value(fact, &spot);
                    }
                }
            }
        }
    }

    /// Tests a value against those that the docs list for a fact.
    pub fn value(&mut self, fact: &Fact, spot: &NameSpot<'_>) {
        let (values, word) = (&fact.attributes.values, spot.word);
        let is_variable = word.contains(['$', '{']);
        if values.is_empty() || word.is_empty() || is_variable {
            return;
        }
        if values.iter().any(|own| own == word) {
            return self.uses(fact, spot.bytes.start);
        }
        // A matcher can be a pattern that matches a part, and one value alone may be a sample.
        let is_event = fact.kind == Kind::HookEvent;
        let may_pass =
            |own: &String| own.eq_ignore_ascii_case(word) || is_event && own.contains(word);
        let sure = values.len() > 1
            && !values.iter().any(may_pass)
            && self.documented.edition.has_sure_values(fact);
        // Docs often list the transports where they describe remote servers, without the local one.
        let is_local = word == LOCAL_TRANSPORT && values.iter().any(|own| own == REMOTE_TRANSPORT);
        let sure = sure && !is_local && (fact.closed || !is_event);
        // Beside their names, docs often allow a colour code, a path or an address.
        let sure = sure && is_name(word);
        let what = if is_event { "matcher" } else { "value" };
        let (shown, spot) = spot.shown(Kind::Field);
        let message = format!("the docs list no {what} {shown} for {}", fact.name);
        let finding = Finding::new(error_if(sure), Rule::UnknownValue, message);
        let values: Vec<_> = values.iter().map(String::as_str).collect();
        self.report(
            &spot,
            advised(finding, nearest(word, values.iter().copied()), &values, fact.evidence.first()),
        );
    }

    /// Reports that a hook or a server lacks the key that it cannot work without: as an error if
    /// the docs require that.
    pub fn lacks(&mut self, (capability, kind): (Capability, Kind), name: &str, entry: &DataNode) {
        let fact = self.documented.list(capability, kind).get(name);
        let Some(fact) =
            fact.filter(|own| own.status.in_force() && own.attributes.required != Some(false))
        else {
            return;
        };
        let message = format!("the {} `{name}` is missing", fact.noun());
        let is_required = fact.attributes.required == Some(true);
        let sure = is_required && self.file.is_own && self.documented.always_requires(fact);
        let finding = Finding::new(error_if(sure), Rule::MissingField, message);
        let finding = finding.with_help(format!("give `{name}` a value"));
        self.report_at(entry.bytes.start, citing(fact, finding));
    }
}

/// A finding on a wrong name, with the nearest right one and the others.
fn advised(
    finding: Finding,
    nearest: Option<&str>,
    names: &[&str],
    evidence: Option<&Evidence>,
) -> Finding {
    let more = match names.len().saturating_sub(NAMES_LISTED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let listed = names[..names.len().min(NAMES_LISTED)].join("`, `");
    Finding {
        label: nearest.map(|name| format!("did you mean `{name}`?")),
        evidence: evidence.into_iter().cloned().collect(),
        ..finding.with_help(format!("the docs list `{listed}`{more}"))
    }
}
