//! The exit codes with which a hook blocks the action.

use std::ops::Range;

use super::{Candidate, Name, Rules, key_scope};
use crate::extract::contract::{SIGNS, Sign, column, entries, quotes, signs};
use crate::extract::groups::Group;
use crate::extract::groups::for_contract::names_in;
use crate::extract::layout::{Layout, at_most};
use crate::extract::signal::signals;
use crate::fact::{Capability, Kind};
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
    said_to_block: 10 if around.own.has(Sign::Blocks);
    /// The words on it say that the action goes on.
    said_to_pass: -12 if around.own.has(Sign::Passes);
}}

signals! { NAME: Name<'_> = |&Name { member, group, known, earlier, .. }| {
    /// It means success.
    success: -20 if member.name == "0";
    /// It is any code, where the docs single one out and give this no entry of its own for some event.
    beside_one_code: -8 if member.name == NONZERO && !(group.is_listing() && names_in(&group.around.words).any(|it| earlier.has(Capability::Hooks, Kind::HookEvent, it))) && (1..=u8::MAX).any(|code| known.has(&code.to_string()));
}}

/// Each code that a section on hooks names, with the words up to the next one.
pub fn collect(layout: &Layout<'_>) -> Vec<Group> {
    let mut groups = Vec::new();
    for (passage, _) in layout.stating().filter(|(_, it)| it.concerns(Capability::Hooks)) {
        let (shape, entries) = entries(passage);
        let label = column(passage, 0).or(passage.lead.line.as_deref());
        let mut labels = label.into_iter().chain([&layout.headings[passage.section]]);
        let announced = !passage.is_prose() && labels.any(|it| signs(it.plain()).has(Sign::Exit));
        for (entry, text) in
            entries.iter().flat_map(|it| quotes(shape, it).into_iter().map(move |text| (it, text)))
        {
            let codes = codes(&text, announced);
            for (index, (name, at)) in codes.iter().enumerate() {
                let start = if index == 0 { 0 } else { at.start };
                let end = codes.get(index + 1).map_or(text.len(), |(_, next)| next.start);
                let mut group = Group::of_term(layout, passage, shape, (name, &text));
                group.around.own = signs(&text[start..end]);
                group.around.words = entry[0].plain().to_owned();
                groups.push(group);
            }
        }
    }
    groups
}

/// The codes in a text: a number soon after "exit", or at its start where it is `announced`.
fn codes(text: &str, announced: bool) -> Vec<(&str, Range<usize>)> {
    let hits = SIGNS.scan(text, &[]);
    let exits = || hits.iter().filter(|hit| hit.classes.has(Sign::Exit));
    if !announced && exits().next().is_none() {
        return Vec::new();
    }
    let opens = |at: &Range<usize>| announced && at_most(0, &text[..at.start]);
    let numbers = words(text).filter(|at| {
        let mut gaps = exits().filter_map(|exit| text.get(exit.range.end..at.start));
        text[at.clone()].parse::<u8>().is_ok()
            && (opens(at) || gaps.any(|gap| at_most(BEFORE_CODE, gap)))
    });
    let others = hits.iter().filter(|hit| {
        hit.classes.has(Sign::Nonzero) || hit.classes.has(Sign::Other) && opens(&hit.range)
    });
    let mut codes: Vec<_> = others.map(|hit| (NONZERO, hit.range.clone())).collect();
    codes.extend(numbers.map(|at| (&text[at.clone()], at)));
    codes.sort_by_key(|(_, at)| at.start);
    codes
}
