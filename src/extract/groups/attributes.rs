//! A member's type, default and need, from its row's columns or from the words after its name.

use std::ops::Range;

use super::Member;
use crate::extract::layout::{Line, excerpt};
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence, Stance};

const TYPES: [&str; 14] = [
    "string", "str", "boolean", "bool", "number", "integer", "int", "float", "array", "list",
    "object", "map", "enum", "table",
];

impl Member {
    /// Reads the cells that follow the name's own.
    pub(super) fn read_row(&mut self, header: &[Line<'_>], row: &[Line<'_>], own: usize) {
        let mut described: Option<(bool, &Line<'_>)> = None;
        for (column, cell) in row.iter().enumerate().filter(|&(column, _)| column != own) {
            let head = header.get(column).map(|head| head.cues).unwrap_or_default();
            if head.any(&[Cue::Required, Cue::Optional]) && !head.has(Cue::Default) {
                self.attributes.required = need(cell, head.has(Cue::Required));
            } else if head.has(Cue::Default) {
                let demanded = cell.cues.has(Cue::Required);
                self.attributes.required = self.attributes.required.or(demanded.then_some(true));
                self.attributes.default = short_value(cell).filter(|_| !demanded);
            } else if head.has(Cue::Type) {
                self.attributes.value_type = short_value(cell);
                self.attributes.required = self.attributes.required.or(cell
                    .cues
                    .any(&[Cue::Required, Cue::Optional])
                    .then(|| !cell.cues.any(&[Cue::Optional, Cue::Condition])));
            } else if described.is_none_or(|(labelled, _)| !labelled && head.has(Cue::Description))
            {
                described = Some((head.has(Cue::Description), cell));
            }
        }
        if let Some((_, cell)) = described {
            self.read_description(&cell.sentences);
        }
    }

    /// Reads what a line says after the name at `term`, as in "`x` (string, required): what it is".
    pub(super) fn read_line(&mut self, line: &Line<'_>, term: Range<usize>) {
        let Some(first) =
            line.sentences.first().filter(|first| first.text.get(term.clone()).is_some())
        else {
            return;
        };
        self.coded = first.in_code(term.start);
        self.stance = first.stance(term.clone());
        self.attributes.required = first.requires(term.clone());
        let rest = first.text[first.run(term).end..].trim_start_matches([' ', ':']);
        let (remark, rest) =
            rest.strip_prefix('(').and_then(|rest| rest.split_once(')')).unwrap_or(("", rest));
        self.attributes.value_type = type_in(remark);
        if first.cues.has(Cue::Required)
            && remark.to_lowercase().contains("required")
            && !first.cues.has(Cue::Optional)
        {
            self.attributes.required = self.attributes.required.or(Some(!remark.contains(" if ")));
        }
        let rest = rest.trim_start_matches([':', '-', '—', '–', ' ', ',', '*']);
        if words(rest).nth(1).is_some() {
            self.summary = Some(summary(rest));
        }
        self.cues |= line.cues;
        self.attributes.default = line.sentences.iter().take(8).find_map(default);
    }

    /// Reads sentences that are about the member and do not repeat its name.
    pub(super) fn read_description(&mut self, sentences: &[Sentence<'_>]) {
        let Some(first) = sentences.first() else { return };
        self.cues |= first.cues;
        // A description can open with a label such as "String, required."
        let value_type = type_in(first.text.trim_end_matches('.'))
            .filter(|_| words(first.text).nth(3).is_none());
        let labels = usize::from(value_type.is_some());
        self.attributes.value_type = self.attributes.value_type.take().or(value_type);
        let mut full =
            sentences[labels..].iter().filter(|sentence| words(sentence.text).nth(1).is_some());
        self.summary = self.summary.take().or_else(|| Some(summary(full.next()?.text)));
        self.attributes.default =
            self.attributes.default.take().or_else(|| sentences.iter().find_map(default));
        self.attributes.required =
            self.attributes.required.or_else(|| sentences.iter().find_map(need_said));
        for sentence in sentences.iter().take(if self.stance == Stance::Asserts { 2 } else { 0 }) {
            let opening = sentence
                .hits
                .first()
                .filter(|hit| words(&sentence.text[..hit.range.start]).next().is_none());
            let alone =
                |end: usize| !sentence.text[end..].trim_start().starts_with(char::is_alphabetic);
            self.stance = match opening {
                Some(hit) if hit.classes.has(Cue::Legacy) => Stance::Deprecates,
                Some(hit) if hit.classes.has(Cue::RemovedAfter) => Stance::Removes,
                Some(hit) if hit.classes.has(Cue::Planned) && alone(hit.range.end) => Stance::Plans,
                Some(hit) if hit.classes.has(Cue::NotAfter) && alone(hit.range.end) => {
                    Stance::Denies
                }
                _ => continue,
            };
        }
    }
}

/// The part of a remark such as "string, required" that is a type.
fn type_in(remark: &str) -> Option<String> {
    let is_type = |part: &&str| {
        words(part).next().is_some_and(|w| TYPES.contains(&part[w].to_lowercase().as_str()))
    };
    remark.split(',').map(str::trim).find(is_type).map(str::to_owned)
}

/// A description, with an ellipsis where it only leads into something.
fn summary(text: &str) -> String {
    text.strip_suffix(':').map_or_else(|| excerpt(text, 0), |lead| excerpt(lead, 0) + " …")
}

/// A cell under "Required" or "Optional". A footnote or a condition makes a yes a maybe.
fn need(cell: &Line<'_>, under_required: bool) -> Option<bool> {
    let text = cell.plain();
    let plain = words(text).nth(1).is_none() && !text.ends_with(['*', '†']);
    if cell.cues.any(&[Cue::Required, Cue::Optional]) {
        return Some(plain && !cell.cues.has(Cue::Optional));
    }
    let yes = cell.cues.has(Cue::Yes) || text.starts_with(['✓', '✔', '✅', '☑']);
    Some((yes && plain) == under_required)
}

/// "Required." at the start of a description, "(optional)" in it, or "This is a required option".
fn need_said(sentence: &Sentence<'_>) -> Option<bool> {
    let hit = sentence.hits.iter().find(|hit| hit.classes.any(&[Cue::Required, Cue::Optional]))?;
    let (before, after) = (&sentence.text[..hit.range.start], &sentence.text[hit.range.end..]);
    let opens = words(before).next().is_none();
    if hit.classes.has(Cue::Optional) {
        return (opens || before.ends_with(['(', ' ']) && after.starts_with([')', '.']))
            .then_some(false);
    }
    let closes = !after.trim_start().starts_with(char::is_alphabetic)
        || after.starts_with(' ') && after[1..].starts_with(char::is_uppercase);
    let stands_alone = closes && (opens || before.ends_with('(') || before.ends_with(", "));
    let of_this = before.starts_with("This ")
        && words(before).nth(4).is_none()
        && words(after).nth(2).is_none();
    ((stands_alone || of_this) && !hit.classes.has(Cue::Demands)).then_some(true)
}

/// The value after "default:" or "defaults to".
fn default(sentence: &Sentence<'_>) -> Option<String> {
    let hit = sentence.hits.iter().find(|hit| hit.classes.has(Cue::Default))?;
    let rest = sentence.text[hit.range.end..].trim_start_matches([':', ' ', '=']);
    let start = sentence.text.len() - rest.len();
    let announced = sentence.text[hit.range.clone()].contains(' ')
        || sentence.text[hit.range.end..].starts_with(':');
    let value = match sentence.code.iter().find(|code| code.start == start) {
        Some(code) => &sentence.text[code.clone()],
        None => rest.split([' ', ')', ',']).next()?.trim_end_matches('.'),
    };
    let literal =
        sentence.in_code(start) || value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok();
    (announced && literal).then(|| value.to_owned())
}

/// A cell that holds a value and not a sentence.
fn short_value(cell: &Line<'_>) -> Option<String> {
    let text = cell.plain();
    let blank = !text.contains(|c: char| c.is_alphanumeric() || "[{\"".contains(c))
        || text.eq_ignore_ascii_case("n/a");
    (!blank && text.len() <= 48 && words(text).nth(4).is_none()).then(|| excerpt(text, 0))
}
