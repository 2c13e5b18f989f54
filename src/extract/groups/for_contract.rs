//! The keys in sections on hooks and MCP, with what their surroundings say that they are part of.
//! One section often shows a hook's entry, its input and its output, so the nearest word counts.

use std::collections::BTreeMap;
use std::ops::Range;

use super::from_series::series;
use super::{Group, Member, Shape, from_blocks, from_samples, from_sentences, is_compound};
use crate::extract::contract::{SIGNS, Sign, Signs, meaning, signs};
use crate::extract::layout::{Body, Layout, Line, Passage};
use crate::extract::topic::only;
use crate::fact::{Capability, Evidence, Kind};
use crate::language::{Cue, Sentence};
use crate::page::Code;

/// The signs that say which part of a hook's contract a key is in.
const SIDES: [(Sign, Kind); 3] = [
    (Sign::Input, Kind::HookInput),
    (Sign::Output, Kind::HookOutput),
    (Sign::Entry, Kind::HookOption),
];

/// What the words around a group say of it, from the nearest to the farthest.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// The signs of its column's header, its sample's comment, or its own sentence.
    pub own: Signs,
    pub lead: Signs,
    pub heading: Signs,
    /// The kind that each of those three speaks of, and the nearest heading above that does.
    pub sides: [Option<Kind>; 4],
    /// Whether it is what a word such as "receives" or "returns" is followed by.
    pub is_close: bool,
    /// Whether its page speaks of hooks as processes, and not only as functions.
    pub of_processes: bool,
    /// Whether its sample is a program, or it lists a function's parameters.
    pub in_program: bool,
    /// The names in its lead-in and its sample's event key, some of which may be events.
    pub names: Vec<String>,
}

impl Surroundings {
    /// The kind that the nearest words speak of.
    pub fn side(&self) -> Option<Kind> {
        self.sides.into_iter().flatten().next()
    }

    pub fn has(&self, sign: Sign) -> bool {
        (self.own | self.lead | self.heading).has(sign)
    }
}

impl Group {
    /// Names that are no identifiers, such as exit codes and placeholders, as a group of their own.
    pub fn of_terms(
        layout: &Layout<'_>,
        passage: &Passage<'_>,
        shape: Shape,
        terms: Vec<(String, Evidence)>,
    ) -> Self {
        let members = terms.into_iter().map(|(name, at)| Member::new(&name, at)).collect();
        let mut group = Self::within(layout, passage, shape, members);
        group.around.lead = passage.lead.sentence().map(|s| signs(s.text)).unwrap_or_default();
        group.around.heading = signs(layout.headings[passage.section].plain());
        group
    }
}

pub fn keys(layout: &Layout<'_>) -> Vec<Group> {
    let concerned = [Capability::Hooks, Capability::Mcp];
    let (mut groups, mut of_processes) = (Vec::new(), false);
    let mut after_program = None;
    for (passage, context) in layout.stating() {
        let code = if let Body::Code(code) = passage.body { &code.text.plain } else { "" };
        let is_shown = |c: Capability| code.contains(c.as_str());
        if !concerned.into_iter().any(|c| context.concerns(c) || is_shown(c)) {
            continue;
        }
        let on_hooks = context.concerns(Capability::Hooks);
        of_processes = of_processes
            || on_hooks && passage.lines().any(|line| signs(line.plain()).has(Sign::Process));
        // A table right after a function's signature lists its parameters.
        let of_function = after_program.take() == Some(passage.section)
            && matches!(passage.body, Body::Table { .. });
        if matches!(passage.body, Body::Code(code) if is_program(code)) {
            after_program = Some(passage.section);
        }
        let found = in_passage(layout, passage, on_hooks);
        if found.is_empty() {
            continue;
        }
        let around = surroundings(layout, passage);
        for (own, mut group) in found {
            // An object in code font belongs to its own sentence, and not to the list that it stands in.
            let lead = !passage.is_prose()
                && (!matches!(group.shape, Shape::Keys(_))
                    || matches!(passage.body, Body::Code(_)));
            let mut around = around.clone();
            (around.own, around.sides[0]) = (signs(own), last_side(own));
            around.in_program =
                group.around.in_program || of_function && around.own.has(Sign::Arguments);
            around.is_close = group.around.is_close;
            if !lead {
                (around.lead, around.sides[1], around.names) = Default::default();
            }
            around.names.append(&mut group.around.names);
            groups.extend(by_parent(Group { around, ..group }));
        }
    }
    let is_concerned = |group: &Group| concerned.into_iter().any(|c| group.context.concerns(c));
    if !groups.is_empty() {
        groups.extend(from_blocks::headings(layout).into_iter().filter(is_concerned));
    }
    groups.retain(|group| group.any(|member| member.name.starts_with(char::is_lowercase)));
    groups.iter_mut().for_each(|group| group.around.of_processes = of_processes);
    groups
}

/// Each group, with the words that are its own label.
fn in_passage<'a>(
    layout: &Layout<'_>,
    passage: &Passage<'a>,
    on_hooks: bool,
) -> Vec<(&'a str, Group)> {
    let mut found = Vec::new();
    match &passage.body {
        Body::Table { header, rows } => {
            let head = header.first().map(Line::plain).unwrap_or_default();
            let first = from_blocks::table(layout, passage, header, rows).into_iter().next();
            found.extend(first.map(|group| (head, group)));
            for row in rows.iter().filter(|_| on_hooks) {
                for (head, cell) in header.iter().zip(row).skip(1) {
                    found.extend(in_cell(layout, passage, &row[0], head, cell));
                }
            }
        }
        Body::List { items, definitions, .. } => {
            found.extend(from_blocks::list(layout, passage, items, definitions).map(|g| ("", g)))
        }
        Body::Code(code) => {
            for (comment, part) in commented_parts(&code.text.plain) {
                let (language, title) = (code.language.clone(), code.title.clone());
                let label = if comment.is_empty() { &code.title } else { comment };
                let part = Code { language, title, text: part.into() };
                found.extend(in_sample(layout, passage, &part).map(|group| (label, group)));
            }
        }
        Body::Prose(_) => {}
    }
    for line in passage.lines().filter(|_| !matches!(passage.body, Body::Table { .. })) {
        let mut loose = from_sentences::runs(layout, passage, line);
        for sentence in line.sentences.iter().filter(|_| on_hooks) {
            loose.extend(in_terms(layout, passage, sentence));
            found.extend(series(layout, passage, line, sentence));
        }
        for mut group in loose {
            let Some(first) = group.members.first() else { continue };
            let place = line.sentences.iter().find_map(|sentence| {
                let is_it =
                    |&term: &&Range<usize>| sentence.text[term.clone()].contains(&first.name);
                Some((sentence, sentence.code.iter().find(is_it)?.start))
            });
            let Some((sentence, at)) = place else { continue };
            group.around.names.extend(names_in(sentence));
            found.push((&sentence.text[sentence.clause(at..at).start..at], group));
        }
    }
    found.retain(|(_, group)| !group.members.is_empty());
    found
}

/// The keys in a cell under a header such as "Input", which are those of its row's event.
fn in_cell<'a>(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    first: &Line<'_>,
    head: &Line<'a>,
    cell: &Line<'_>,
) -> Vec<(&'a str, Group)> {
    if last_side(head.plain()).is_none() {
        return Vec::new();
    }
    let each = cell.sentences.iter().filter_map(|sentence| series(layout, passage, cell, sentence));
    let mut groups: Vec<_> = each.map(|(_, group)| group).collect();
    groups.extend(cell.sentences.iter().flat_map(|sentence| in_terms(layout, passage, sentence)));
    for group in &mut groups {
        group.around.names.extend(first.sentences.iter().flat_map(names_in));
    }
    groups.into_iter().map(|group| (head.plain(), group)).collect()
}

/// The objects that a sentence shows in code font.
fn in_terms(layout: &Layout<'_>, passage: &Passage<'_>, sentence: &Sentence<'_>) -> Vec<Group> {
    let objects = sentence.terms().filter(|term| term.starts_with('{'));
    let sample = |term: &str| Code { text: term.into(), ..Code::default() };
    objects.flat_map(|term| in_sample(layout, passage, &sample(term))).collect()
}

fn in_sample(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    code: &Code,
) -> impl Iterator<Item = Group> + use<> {
    let mut groups = from_samples::groups(layout, passage, code);
    groups.retain(|group| group.shape != Shape::Values);
    let members = groups.iter().flat_map(|group| &group.members);
    let events = members.filter(|member| meaning(&member.name).has(Sign::EventKey));
    let names: Vec<_> = events.map(|member| member.value.clone()).collect();
    let in_program = is_program(code);
    groups.into_iter().map(move |group| Group {
        around: Surroundings { names: names.clone(), in_program, ..Surroundings::default() },
        ..group
    })
}

fn is_program(code: &Code) -> bool {
    let is_data =
        ["json", "yaml", "yml", "toml"].iter().any(|data| code.language.starts_with(data));
    !is_data && ["=>", ");", ") {", "):", ") ->"].iter().any(|mark| code.text.plain.contains(mark))
}

/// Cuts a sample at each comment in the margin that says input or output.
fn commented_parts(text: &str) -> Vec<(&str, &str)> {
    let (mut starts, mut at) = (vec![("", 0)], 0);
    for line in text.split_inclusive('\n') {
        let side = line.strip_prefix("//").and_then(last_side);
        starts.extend(side.filter(|&side| side != Kind::HookOption).map(|_| (line, at)));
        at += line.len();
    }
    let ends = starts.iter().skip(1).map(|&(_, end)| end).chain([text.len()]);
    starts.iter().zip(ends).map(|(&(comment, start), end)| (comment, &text[start..end])).collect()
}

/// Makes a key that is written `parent.key` one that stands under its parent.
fn by_parent(mut group: Group) -> Vec<Group> {
    let mut families = BTreeMap::<Vec<String>, Vec<Member>>::new();
    for mut member in std::mem::take(&mut group.members) {
        let mut steps: Vec<_> = member.name.rsplit('.').map(str::to_owned).collect();
        member.name = steps.remove(0);
        families.entry(steps).or_default().push(member);
    }
    let family = |(steps, members): (Vec<_>, _)| Group {
        members,
        parents: [steps, group.parents.clone()].concat(),
        ..group.clone()
    };
    families.into_iter().map(family).collect()
}

fn surroundings(layout: &Layout<'_>, passage: &Passage<'_>) -> Surroundings {
    let lead = passage.lead.sentence();
    let text = lead.map(|lead| lead.text).unwrap_or_default();
    let says_when = lead.is_some_and(|lead| lead.cues.has(Cue::Fires) && !text.ends_with(':'));
    let sections = &layout.document.sections;
    let above = std::iter::successors(Some(passage.section), |&at| sections[at].parent);
    let mut headings = above.map(|at| layout.headings[at].plain());
    let heading = headings.next().unwrap_or_default();
    let sole_side = |heading: &str| {
        let signs = signs(heading);
        let mut sides = SIDES.into_iter().filter(|&(sign, _)| signs.has(sign)).map(|side| side.1);
        only(sides.clone().filter(|&side| side != Kind::HookOption))
            .or_else(|| sides.next().filter(|&side| side == Kind::HookOption))
    };
    Surroundings {
        lead: signs(text),
        heading: signs(heading),
        sides: [
            None,
            last_side(text).filter(|_| !says_when),
            sole_side(heading),
            headings.find_map(sole_side),
        ],
        names: lead.into_iter().flat_map(names_in).collect(),
        ..Surroundings::default()
    }
}

/// The kind that a text speaks of last. Input and output outrank the vaguer words for an entry.
fn last_side(text: &str) -> Option<Kind> {
    let hits = SIGNS.scan(text, &[]);
    let sides = hits.iter().rev().filter_map(|hit| SIDES.iter().find(|s| hit.classes.has(s.0)));
    sides.map(|side| side.1).min_by_key(|&side| side == Kind::HookOption)
}

/// A sentence's code terms, and its words that are no English.
pub fn names_in(sentence: &Sentence<'_>) -> Vec<String> {
    let words = sentence.text.split(|c: char| !c.is_alphanumeric() && c != '_');
    sentence.terms().chain(words.filter(|word| is_compound(word))).map(str::to_owned).collect()
}
