//! Groups that a page's structure shows: table columns, list items and sibling headings.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::name::{names_at_start, names_in_heading};
use super::{Group, Member, Shape, Tie};
use crate::extract::labels;
use crate::extract::layout::{Body, Layout, Line, Passage, row_quote};
use crate::extract::renames::Renaming;
use crate::extract::topic::PageRole;
use crate::extract::words::Word;
use crate::language::endings::is_plural;
use crate::language::{Cue, Stance};

/// The headers of columns that hold names.
const NAMING: [Cue; 5] = [Cue::Event, Cue::Hooks, Cue::Field, Cue::Frontmatter, Cue::Tool];
/// How many lines under a heading describe the name in it.
const DESCRIBING: usize = 4;

/// The first column of a table, and any other that is all code or whose header says that it names.
pub fn table(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    header: &[Line<'_>],
    rows: &[Vec<Line<'_>>],
) -> Vec<Group> {
    let label = |column: usize| header.get(column).map(|head| head.cues).unwrap_or_default();
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let renamed = Renaming::of(layout, passage, header);
    let is_code = |cell: &Line<'_>| cell.text.code().next() == Some(0..cell.text.plain.len());
    let holds_names = |&column: &usize| {
        let describes = label(column).any(&[Cue::Payload, Cue::Matcher, Cue::Description]);
        column == 0 || !describes && (label(column).any(&NAMING) || cells(column).all(is_code))
    };
    let first_is_named = cells(0).any(|cell| {
        cell.text.code().next().is_some()
            || label(0).any(&NAMING) && !names_at_start(cell).is_empty()
    });
    let group = |column: usize| {
        let mut members = Vec::new();
        for (row, cell) in rows.iter().filter_map(|row| Some((row, row.get(column)?))) {
            for (name, term) in names_at_start(cell) {
                let mut member =
                    Member::new(name, layout.evidence(passage.section, &row_quote(row)));
                member.read_line(cell, term.clone());
                member.stance = labels::unless_local(member.stance, cell, &term);
                member.inherit(renamed.and_then(|renamed| renamed.stance(column)));
                member.read_row(header, row, column);
                members.push(member);
            }
        }
        // A later column describes the row's own member, unless the first only sorts the rows.
        let describes = column > 0 && first_is_named && renamed.is_none();
        let label = if describes { label(column) | Cue::Value.into() } else { label(column) };
        let mut group = Group { label, ..Group::within(layout, passage, Shape::Table, members) };
        match renamed {
            // A section on migrating states no facts, but it does retire names.
            Some(Renaming { old, new, .. }) if old == column => {
                let successors = cells(new).flat_map(names_at_start);
                group.successors = successors.map(|(name, _)| name.to_owned()).collect();
                group.context.role = layout.contexts[0].role;
            }
            // Under "Removed events", the replacements are not.
            Some(_) => group.announced = Some(Stance::Asserts),
            None => {}
        }
        Some(group)
            .filter(|it| it.members.len() * 2 >= rows.len() && it.context.role != PageRole::History)
    };
    let in_history = layout.contexts[passage.section].role == PageRole::History;
    let columns = if in_history && renamed.is_none() { 0 } else { header.len().max(1) };
    (0..columns).filter(holds_names).filter_map(group).collect()
}

/// In a table with a row for each type of entry, the keys of all types.
pub fn keys_by_type(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    header: &[Line<'_>],
    rows: &[Vec<Line<'_>>],
) -> Option<Group> {
    header.first().filter(|head| head.cues.has(Cue::Type))?;
    let holds_keys = |head: &Line<'_>| head.cues.any(&[Cue::Field, Cue::Required, Cue::Optional]);
    let (mut members, mut seen) = (Vec::new(), BTreeSet::new());
    for row in rows {
        let cells = row.iter().zip(header).skip(1).filter(|(_, head)| holds_keys(head));
        for (name, _) in cells.flat_map(|(cell, _)| names_at_start(cell)) {
            if seen.insert(name) {
                members.push(Member::new(name, layout.evidence(passage.section, &row_quote(row))));
            }
        }
    }
    Some(Group {
        label: Cue::Field.into(),
        ..Group::within(layout, passage, Shape::Table, members)
    })
}

/// The names that a list's items start with.
pub fn list(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    items: &[Rc<Line<'_>>],
    definitions: &[Option<Line<'_>>],
) -> Option<Group> {
    let names: Vec<_> = items.iter().map(|item| names_at_start(item)).collect();
    let all_named = names.iter().all(|names| !names.is_empty());
    let mut members = Vec::new();
    for ((item, definition), names) in items.iter().zip(definitions).zip(names) {
        for (name, term) in names.into_iter().filter(|(_, term)| all_named || is_entry(item, term))
        {
            let mut member = Member::new(name, layout.evidence(passage.section, item.plain()));
            let written = item.sentences[0].text.get(term.clone()).unwrap_or_default();
            member.value = written.split_once(" = ").map_or("", |(_, value)| value).to_owned();
            member.read_line(item, term.clone());
            member.stance = labels::unless_local(member.stance, item, &term);
            member.read_description(item.sentences.get(1..).unwrap_or_default());
            definition.iter().for_each(|line| member.read_description(&line.sentences));
            members.push(member);
        }
    }
    (members.len() * 2 >= items.len()).then(|| Group::within(layout, passage, Shape::List, members))
}

/// An entry sets its name apart, or says when it fires. Other items just start with a name.
fn is_entry(item: &Line<'_>, term: &Range<usize>) -> bool {
    let first = &item.sentences[0];
    let end = first.run(term.clone()).end.min(first.text.len());
    let verb = first.hits.iter().find(|hit| hit.range.start > end);
    let verb = verb.filter(|hit| Word::Copula.fills(&first.text[end..hit.range.start]));
    !first.text[end..].trim_start().starts_with(char::is_lowercase)
        || verb.is_some_and(|hit| hit.classes.any(&[Cue::Fires, Cue::Required, Cue::Optional]))
}

/// For each section, the names that its direct subsections are headed by.
pub fn headings(layout: &Layout<'_>) -> Vec<Group> {
    let mut families = BTreeMap::<usize, Vec<Member>>::new();
    for (index, heading) in layout.headings.iter().enumerate() {
        let parent = layout.document.sections[index].parent;
        let Some(parent) = parent.filter(|_| layout.contexts[index].role != PageRole::History)
        else {
            continue;
        };
        let prose = layout
            .passages_of(index)
            .iter()
            .filter(|p| matches!(p.body, Body::Prose(_) | Body::List { .. }));
        let prose: Vec<_> = prose.flat_map(Passage::lines).take(DESCRIBING).collect();
        let opening = prose.first().and_then(|line| line.sentences.first());
        // "`Reply` fields" names what has them.
        let has_fields =
            layout.contexts[index].last_noun.has(Cue::Field) && is_plural(heading.plain());
        for (name, term) in names_in_heading(heading).into_iter().filter(|_| !has_fields) {
            // "Steps", whose text opens with the key itself: "Use the `steps` option".
            let spelled =
                opening.and_then(|s| s.terms().find(|term| term.eq_ignore_ascii_case(name)));
            let name = spelled.filter(|_| heading.text.code().next().is_none()).unwrap_or(name);
            let quote = opening.map(|s| s.text).filter(|text| text.contains(name));
            let mut member =
                Member::new(name, layout.evidence(index, quote.unwrap_or(heading.plain())));
            member.read_line(heading, term);
            member.coded |= spelled.is_some();
            member.cues = Default::default();
            prose.iter().for_each(|line| member.read_description(&line.sentences));
            families.entry(parent).or_default().push(member);
        }
    }
    let group = |(parent, members)| {
        let last = layout.passages_of(parent).iter().rfind(|passage| passage.is_prose());
        let lead = last.and_then(|passage| passage.sentences().last());
        let tie =
            if lead.is_some_and(|lead| lead.text.ends_with(':')) { Tie::Colon } else { Tie::Loose };
        let children = layout.contexts.iter().zip(&layout.document.sections);
        let mut children = children.filter(|(_, section)| section.parent == Some(parent));
        let are_fields = children.all(|(context, _)| context.last_noun.has(Cue::Field));
        Group {
            label: if are_fields { Cue::Field.into() } else { Default::default() },
            lead: lead.map(|lead| lead.cues).unwrap_or_default(),
            tie,
            ..Group::new(layout, parent, Shape::Headings, members)
        }
    };
    families.into_iter().map(group).collect()
}
