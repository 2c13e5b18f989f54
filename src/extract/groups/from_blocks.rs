//! Groups that a page's structure shows: table columns, list items and sibling headings.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::name::{names_at_start, names_in_heading};
use super::{Group, Member, Shape};
use crate::extract::layout::{Body, Layout, Line, Passage, row_quote};
use crate::language::{Cue, Cues};

/// The first column of a table, and any other whose header says that it names events or fields.
pub fn table(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    header: &[Line<'_>],
    rows: &[Vec<Line<'_>>],
) -> Vec<Group> {
    let label = |column: usize| header.get(column).map(|head| head.cues).unwrap_or_default();
    let naming = [Cue::Event, Cue::Hooks, Cue::Field, Cue::Frontmatter, Cue::Tool];
    let columns = (0..header.len().max(1)).filter(|&at| {
        let coded = rows.iter().all(|row| {
            row.get(at)
                .is_some_and(|cell| cell.text.code().next() == Some(0..cell.text.plain.len()))
        });
        at == 0
            || (coded || label(at).any(&naming))
                && !label(at).any(&[Cue::Payload, Cue::Matcher, Cue::Description])
    });
    let group = |column: usize| {
        let mut members = Vec::new();
        for (row, cell) in rows.iter().filter_map(|row| Some((row, row.get(column)?))) {
            for (name, term) in names_at_start(cell) {
                let mut member =
                    Member::new(name, layout.evidence(passage.section, &row_quote(row)));
                member.read_line(cell, term);
                member.read_row(header, row, column);
                members.push(member);
            }
        }
        let mostly_names = members.len() * 2 >= rows.len();
        let mut group = Group::within(layout, passage, Shape::Table, members);
        group.label = label(column);
        // A later column describes the row's own member, unless the first only sorts the rows.
        let firsts = || rows.iter().filter_map(|row| row.first());
        let first_is_named = label(0).any(&naming)
            && firsts().any(|cell| !names_at_start(cell).is_empty())
            || firsts().any(|cell| cell.text.code().next().is_some());
        if column > 0 && first_is_named {
            group.label |= Cue::Value.into();
        }
        mostly_names.then_some(group)
    };
    columns.filter_map(group).collect()
}

/// The names that a list's items start with.
pub fn list(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    items: &[Rc<Line<'_>>],
    definitions: &[Option<Line<'_>>],
) -> Option<Group> {
    let mut members = Vec::new();
    // An entry sets its name apart, or says when it fires. Other items just start with a name.
    let is_entry = |item: &Line<'_>, term: &Range<usize>| {
        let first = &item.sentences[0];
        let end = first.run(term.clone()).end.min(first.text.len());
        let verb = first
            .hits
            .iter()
            .find(|hit| hit.range.start > end)
            .filter(|hit| hit.range.start <= end + 4);
        !first.text[end..].trim_start().starts_with(char::is_lowercase)
            || verb.is_some_and(|hit| hit.classes.any(&[Cue::Fires, Cue::Required, Cue::Optional]))
    };
    let all_named = items.iter().all(|item| !names_at_start(item).is_empty());
    for (item, definition) in items.iter().zip(definitions) {
        for (name, term) in
            names_at_start(item).into_iter().filter(|(_, term)| all_named || is_entry(item, term))
        {
            let mut member = Member::new(name, layout.evidence(passage.section, item.plain()));
            member.read_line(item, term);
            member.read_description(item.sentences.get(1..).unwrap_or_default());
            definition.iter().for_each(|line| member.read_description(&line.sentences));
            members.push(member);
        }
    }
    (members.len() * 2 >= items.len()).then(|| Group::within(layout, passage, Shape::List, members))
}

/// For each section, the names that its direct subsections are headed by.
pub fn headings(layout: &Layout<'_>) -> Vec<(usize, Group)> {
    let mut families = BTreeMap::<usize, Vec<Member>>::new();
    for (index, section) in layout.document.sections.iter().enumerate() {
        let (heading, Some(parent)) = (&layout.headings[index], section.parent) else { continue };
        let prose = || {
            layout
                .passages_of(index)
                .iter()
                .filter(|passage| matches!(passage.body, Body::Prose(_) | Body::List { .. }))
                .flat_map(Passage::lines)
                .take(4)
        };
        let mut names = names_in_heading(heading);
        // "Max steps", whose text opens with the key itself: "Use the `steps` option".
        let opening = prose().next().and_then(|line| line.sentences.first());
        let spelled = |name: &str| opening?.terms().find(|term| term.eq_ignore_ascii_case(name));
        names
            .iter_mut()
            .filter(|_| heading.text.code().next().is_none())
            .for_each(|(name, _)| *name = spelled(name).unwrap_or(name));
        for (name, term) in names.into_iter().filter(|_| !layout.settings[index].silent) {
            let named_there = opening.filter(|sentence| sentence.text.contains(name));
            let quote = named_there.map_or(heading.plain(), |sentence| sentence.text);
            let mut member = Member::new(name, layout.evidence(index, quote));
            member.read_line(heading, term);
            member.coded |= spelled(name).is_some();
            member.cues = Cues::default();
            prose().for_each(|line| member.read_description(&line.sentences));
            families.entry(parent).or_default().push(member);
        }
    }
    let group = |(parent, members)| {
        let mut group = Group::new(layout, parent, Shape::Headings, members);
        let last = layout
            .passages_of(parent)
            .iter()
            .rfind(|passage| matches!(passage.body, Body::Prose(_)));
        group.lead =
            last.and_then(|passage| passage.sentences().last()).map(|s| s.cues).unwrap_or_default();
        (parent, group)
    };
    families.into_iter().map(group).collect()
}
