//! A member's type, default and need, from its row's columns or from the words after its name.

use std::ops::Range;

use super::Member;
use crate::extract::contract::{Sign, signs, without_remarks};
use crate::extract::labels;
use crate::extract::layout::{Line, at_most, excerpt};
use crate::extract::topic::only;
use crate::extract::words::Word;
use crate::language::{Cue, Cues, Sentence, Stance};

/// The most words and bytes of a cell that holds a value, and the most words of a label on a type.
const VALUE_WORDS: usize = 4;
const VALUE_BYTES: usize = 48;
const TYPE_LABEL: usize = 3;
/// How many of a description's sentences can give a status.
const STATUS_SENTENCES: usize = 2;

impl Member {
    /// Reads the cells that follow the name's own.
    pub(super) fn read_row(&mut self, header: &[Line<'_>], row: &[Line<'_>], own: usize) {
        self.inherit(labels::row_stance(header, row, own));
        let mut described: Option<(bool, &Line<'_>)> = None;
        for (column, cell) in row.iter().enumerate().filter(|&(column, _)| column != own) {
            let head = header.get(column).map(|head| head.cues).unwrap_or_default();
            let attributes = &mut self.attributes;
            if head.has(Cue::Default) {
                let demanded = cell.cues.has(Cue::Required);
                attributes.required = attributes.required.or(demanded.then_some(true));
                let is_none =
                    cell.text.code().next().is_none() && signs(cell.plain()).has(Sign::Absent);
                attributes.default = short_value(cell).filter(|_| !demanded && !is_none);
            } else if need_in(head).is_some() {
                attributes.required = need_in_cell(cell, head.has(Cue::Required));
                if attributes.required.is_none() {
                    self.cues |= Cue::Required.into();
                }
            } else if head.has(Cue::Type) {
                let need = need_in(cell.cues);
                self.cues |=
                    if need == Some(true) { Cue::Required.into() } else { Cues::default() };
                let bare = |text: String| without_remarks(&text).trim().to_owned();
                attributes.value_type =
                    short_value(cell).map(|it| if need.is_some() { bare(it) } else { it });
                attributes.required = attributes.required.or(plain_need(cell.cues));
            } else if !head.has(Cue::Matcher)
                && described.is_none_or(|(labelled, _)| !labelled && head.has(Cue::Description))
            {
                described = Some((head.has(Cue::Description), cell));
            }
        }
        described.into_iter().for_each(|(_, cell)| self.read_description(&cell.sentences));
    }

    /// Reads what a line says after the name at `term`, as in "`x` (string, required): what it is".
    pub(super) fn read_line(&mut self, line: &Line<'_>, term: Range<usize>) {
        let Some(first) =
            line.sentences.first().filter(|first| first.text.get(term.clone()).is_some())
        else {
            return;
        };
        self.coded = first.in_code(term.start);
        self.stance = line.stance(first, term.clone());
        self.cues |= line.cues;
        let end = first.run(term.clone()).end;
        let (remark, rest) = labels::remark(&first.text[end..]);
        self.confine(remark);
        let remarked = first.cues_in(end..first.text.len() - rest.len());
        self.attributes.required = first.requires(term).or(plain_need(remarked));
        self.attributes.value_type = type_in(remark);
        self.attributes.default = line.sentences.iter().find_map(default);
        let rest = rest.trim_start_matches([':', '-', '—', '–', ' ', ',', '*']);
        self.summary = Some(summary(rest)).filter(|_| !at_most(1, rest));
    }

    /// Reads sentences that are about the member and do not repeat its name.
    pub(super) fn read_description(&mut self, sentences: &[Sentence<'_>]) {
        let Some(first) = sentences.first() else { return };
        // From an entry such as "`name.key`" or "`key` (string)" on, the words are about the keys inside it.
        if let Some(term) = first.terms().next().filter(|&it| first.in_code(0) && it != self.name) {
            let is_inner = term.strip_prefix(&self.name).is_some_and(|rest| rest.starts_with('.'));
            if is_inner || type_in(labels::remark(&first.text[term.len()..]).0).is_some() {
                self.value = "{".to_owned();
            }
        }
        if self.holds_more() {
            return;
        }
        self.cues |= first.cues;
        // A description can open with a label such as "String, required."
        let value_type =
            type_in(first.text.trim_end_matches('.')).filter(|_| at_most(TYPE_LABEL, first.text));
        let mut full =
            sentences[usize::from(value_type.is_some())..].iter().filter(|s| !at_most(1, s.text));
        self.summary = self.summary.take().or_else(|| Some(summary(full.next()?.text)));
        let attributes = &mut self.attributes;
        attributes.value_type = attributes.value_type.take().or(value_type);
        attributes.default =
            attributes.default.take().or_else(|| sentences.iter().find_map(default));
        attributes.default = attributes.default.take().or_else(|| marked_default(first));
        attributes.required = attributes.required.or_else(|| sentences.iter().find_map(need_said));
        let opening = || sentences.iter().take(STATUS_SENTENCES);
        self.inherit(opening().find_map(labels::opening_stance));
        opening().filter(|s| s.cues.any(&[Cue::Cli, Cue::Ide])).for_each(|sentence| {
            self.confine(sentence.text);
            // A closing remark is about the member, unless it can be about a term before it.
            let closing = sentence.text.trim_end_matches('.').strip_suffix(')');
            let remark = closing.and_then(|text| text.rsplit_once('(')).map(|(_, remark)| remark);
            remark
                .filter(|it| sentence.code.is_empty() && !at_most(1, it))
                .into_iter()
                .for_each(|it| self.confine(it));
        });
    }

    /// Takes a label's stance, unless its own words have given one.
    pub(super) fn inherit(&mut self, stance: Option<Stance>) {
        self.stance = stance.filter(|_| self.stance == Stance::Asserts).unwrap_or(self.stance);
    }

    /// What is denied on one surface is in force on the other.
    fn confine(&mut self, remark: &str) {
        let surfaces = labels::confined_to(remark);
        if !surfaces.is_empty() {
            self.stance = if self.stance == Stance::Denies { Stance::Asserts } else { self.stance };
            self.attributes.surfaces = surfaces;
        }
    }
}

/// The part of a remark such as "string, required" that is a type.
fn type_in(remark: &str) -> Option<String> {
    remark.split(',').map(str::trim).find(|part| Word::TypeName.starts(part)).map(str::to_owned)
}

/// A description, with an ellipsis where it only leads into something.
fn summary(text: &str) -> String {
    text.strip_suffix(':').map_or_else(|| excerpt(text, 0), |lead| excerpt(lead, 0) + " …")
}

/// Whether these cues say required (`true`) or optional (`false`).
pub fn need_in(cues: Cues) -> Option<bool> {
    cues.any(&[Cue::Required, Cue::Optional]).then(|| !cues.has(Cue::Optional))
}

/// What is required under a condition is neither required nor optional.
fn plain_need(cues: Cues) -> Option<bool> {
    need_in(cues).filter(|&need| !need || !cues.has(Cue::Condition))
}

/// A cell under "Required" or "Optional". A footnote or a condition makes a yes a maybe.
fn need_in_cell(cell: &Line<'_>, under_required: bool) -> Option<bool> {
    let text = cell.plain();
    let plain = at_most(1, text) && !text.ends_with(['*', '†']);
    let yes = cell.cues.has(Cue::Yes) || text.starts_with(['✓', '✔', '✅', '☑']);
    let no = Word::Blank.fills(text) || Word::No.starts(text);
    let said = (yes || no || at_most(0, text)).then_some(yes == under_required);
    need_in(cell.cues).or(said).filter(|&need| plain || !need)
}

/// "Required." at the start of a description, "(optional)" in it, or "This is a required option".
fn need_said(sentence: &Sentence<'_>) -> Option<bool> {
    let hit = sentence.hits.iter().find(|hit| need_in(hit.classes).is_some())?;
    let (before, after) = (&sentence.text[..hit.range.start], &sentence.text[hit.range.end..]);
    let opens = at_most(0, before);
    if hit.classes.has(Cue::Optional) {
        return (opens || after.starts_with([')', '.'])).then_some(false);
    }
    let closes = !after.trim_start().starts_with(char::is_lowercase);
    let stands_alone = closes && (opens || before.trim_end().ends_with(['(', ',']));
    let of_this = Word::Leaning.starts(before) && at_most(VALUE_WORDS, before) && at_most(2, after);
    ((stands_alone || of_this) && !hit.classes.has(Cue::Demands)).then_some(true)
}

/// The value after "default:" or "defaults to". Numbers that each hold "for `a`" come with their cases.
fn default(sentence: &Sentence<'_>) -> Option<String> {
    let hit = sentence.hits.iter().find(|hit| hit.classes.has(Cue::Default))?;
    let (text, after) = (sentence.text, &sentence.text[hit.range.end..]);
    (text[hit.range.clone()].contains(' ') || after.starts_with(':')).then_some(())?;
    let rest = after.trim_start_matches([':', ' ', '=']);
    let is_number = |word: &str| word.trim_start_matches('-').starts_with(char::is_numeric);
    let mut cases = Vec::<(&str, Vec<&str>)>::new();
    for word in rest.split(' ').map(|word| word.trim_end_matches(['.', ',', ';', ')'])) {
        match cases.last_mut() {
            Some((_, names)) if !is_number(word) => {
                names.extend(sentence.terms().find(|&it| it == word))
            }
            _ => cases.push((word, Vec::new())),
        }
    }
    let (first, start) = (cases[0].0, text.len() - rest.len());
    if is_number(first) && cases.len() > 1 && cases.iter().all(|(_, names)| !names.is_empty()) {
        let cases = cases.iter().map(|(value, names)| format!("{value} ({})", names.join(", ")));
        return Some(cases.collect::<Vec<_>>().join(", "));
    }
    let coded = sentence.code.iter().find(|code| code.start == start).map(|it| &text[it.clone()]);
    let literal = (is_number(first) || first.parse::<bool>().is_ok()).then_some(first);
    coded.or(literal).map(str::to_owned)
}

/// The one term that "(default)" follows.
fn marked_default(sentence: &Sentence<'_>) -> Option<String> {
    let marks = sentence.hits.iter().filter(|hit| hit.classes.has(Cue::Default));
    let terms =
        marks.filter(|it| sentence.text[it.range.end..].starts_with(')')).filter_map(|it| {
            sentence.code.iter().find(|at| sentence.text.get(at.end..it.range.start) == Some(" ("))
        });
    only(terms.map(|at| &sentence.text[at.clone()])).map(str::to_owned)
}

/// A cell that holds a value and not a sentence.
fn short_value(cell: &Line<'_>) -> Option<String> {
    let text = cell.plain();
    let blank = Word::Blank.fills(text) && !text.contains(['[', '{', '"']);
    (!blank && text.len() <= VALUE_BYTES && at_most(VALUE_WORDS, text)).then(|| excerpt(text, 0))
}
