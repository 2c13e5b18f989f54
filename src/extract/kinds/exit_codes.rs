//! The exit codes with which a hook blocks the action.

use std::ops::Range;

use super::{Candidate, Name, Rules, key_scope};
use crate::extract::contract::{SIGNS, Sign, signs};
use crate::extract::groups::{Group, Shape, for_contract};
use crate::extract::layout::{Body, Layout, Line, Passage, at_most, row_quote};
use crate::extract::signal::signals;
use crate::extract::statements::Statements;
use crate::fact::{Capability, Kind};
use crate::language::Cue;
use crate::language::lexicon::words;

pub const RULES: Rules = Rules {
    kind: Kind::BlockingExitCode,
    among: |survey| &survey.contract.exit_codes,
    considers: |_, _| true,
    group: GROUP,
    name: NAME,
    describe: key_scope::describe_message,
    ..Rules::BASE
};

/// Any code but 0.
const NONZERO: &str = "nonzero";
/// The most words between "exit" and its code.
const BEFORE_CODE: usize = 2;

signals! { GROUP: Candidate<'_> = |&Candidate { group: group @ Group { shape, around, lead, .. }, .. }| {
    /// Most exit codes block nothing.
    presumption: -6 if true;
    /// The words on it say that it blocks.
    said_to_block: 9 if around.own.has(Sign::Blocks);
    /// It heads a row or an item of its own.
    listed: 2 if group.is_listing();
    /// It is one code, which is plainer than "any but 0".
    singled_out: 3 if around.own.has(Sign::Blocks) && group.all(|member| member.name != NONZERO);
    /// The words on it say that the action goes on.
    said_to_pass: -12 if around.own.has(Sign::Passes);
}}

signals! { NAME: Name<'_> = |&Name { member, group, known, earlier, .. }| {
    /// It means success.
    success: -20 if member.name == "0";
    /// It is any code, where the docs single one out and give this no entry of its own for some event.
    beside_one_code: -8 if member.name == NONZERO && !is_of_an_event(group, earlier) && (1..10).any(|code| known.has(&code.to_string()));
}}

/// Whether a row or an item names an event, and no option that it would depend on.
fn is_of_an_event(group: &Group, earlier: &Statements<'_>) -> bool {
    let names =
        |kind| group.around.names.iter().any(|name| earlier.has(Capability::Hooks, kind, name));
    group.is_listing() && names(Kind::HookEvent) && !names(Kind::HookOption)
}

/// Each code that a section on hooks names, with the words up to the next one.
pub fn collect(layout: &Layout<'_>) -> Vec<Group> {
    let mut groups = Vec::new();
    for (passage, _) in layout.stating().filter(|(_, context)| context.concerns(Capability::Hooks))
    {
        let mut add = |shape, text: &str, announced, line: &Line<'_>| {
            let codes = codes(text, announced);
            for (index, (name, at)) in codes.iter().enumerate() {
                let start = if index == 0 { 0 } else { at.start };
                let end = codes.get(index + 1).map_or(text.len(), |(_, next)| next.start);
                let term = (name.to_string(), layout.evidence(passage.section, text));
                let mut group = Group::of_terms(layout, passage, shape, vec![term]);
                group.around.own = signs(&text[start..end]);
                group.around.names =
                    line.sentences.iter().flat_map(for_contract::names_in).collect();
                groups.push(group);
            }
        };
        match &passage.body {
            Body::Table { header, rows } => {
                let announced =
                    header.first().is_some_and(|head| is_on_exits(layout, passage, head));
                for row in rows.iter().filter(|row| !row.is_empty()) {
                    add(Shape::Table, &row_quote(row), announced, &row[0]);
                }
            }
            Body::List { items, .. } => {
                let lead =
                    passage.lead.line.as_deref().unwrap_or(&layout.headings[passage.section]);
                let announced = is_on_exits(layout, passage, lead);
                items.iter().for_each(|item| add(Shape::List, item.plain(), announced, item));
            }
            Body::Prose(line) => {
                let stated = line.sentences.iter().filter(|s| !s.cues.has(Cue::Example));
                stated.for_each(|sentence| add(Shape::Run, sentence.text, false, line));
            }
            Body::Code(_) => {}
        }
    }
    groups
}

fn is_on_exits(layout: &Layout<'_>, passage: &Passage<'_>, label: &Line<'_>) -> bool {
    (signs(label.plain()) | signs(layout.headings[passage.section].plain())).has(Sign::Exit)
}

/// The codes in a text: a digit soon after "exit", or at its start where it is `announced`.
fn codes(text: &str, announced: bool) -> Vec<(&str, Range<usize>)> {
    let hits = SIGNS.scan(text, &[]);
    let exits = || hits.iter().filter(|hit| hit.classes.has(Sign::Exit));
    if !announced && exits().next().is_none() {
        return Vec::new();
    }
    let opens = |at: &Range<usize>| announced && at_most(0, &text[..at.start]);
    let digits = words(text).filter(|at| {
        let mut gaps = exits().filter_map(|exit| text.get(exit.range.end..at.start));
        at.len() == 1
            && text.as_bytes()[at.start].is_ascii_digit()
            && (opens(at) || gaps.any(|gap| at_most(BEFORE_CODE, gap)))
    });
    let others = hits.iter().filter(|hit| {
        hit.classes.has(Sign::Nonzero) || hit.classes.has(Sign::Other) && opens(&hit.range)
    });
    let others: Vec<_> = others.map(|hit| (NONZERO, hit.range.clone())).collect();
    let digits = digits.filter(|at| others.iter().all(|(_, other)| !other.contains(&at.start)));
    let mut codes: Vec<_> =
        digits.map(|at| (&text[at.clone()], at)).chain(others.clone()).collect();
    codes.sort_by_key(|(_, at)| at.start);
    codes
}
