//! The keys in sections on hooks and MCP, with what their surroundings say that they are part of.
//! One section often shows a hook's entry, its input and its output, so the nearest word counts.

use std::collections::BTreeMap;
use std::mem::{replace, take};
use std::ops::Range;

use super::from_series::series;
use super::{
    Group, Member, Shape, from_blocks, from_samples, from_sentences, is_compound, names_at_start,
    parts,
};
use crate::extract::contract::{SIGNS, Sign, Signs, meaning, signs};
use crate::extract::layout::{Body, Layout, Line, Passage};
use crate::fact::{Capability, Kind};
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Sentence};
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
    /// Whether its sample is a program.
    pub in_program: bool,
    /// Its own clause, row or comment, which may name events.
    pub words: String,
    /// The names in its lead-in, and those that open that or its paragraph, or are its sample's event.
    pub lead_names: Vec<String>,
    pub subjects: Vec<String>,
}

impl Surroundings {
    /// The kind that the nearest words speak of.
    pub fn side(&self) -> Option<Kind> {
        self.sides.into_iter().flatten().next()
    }

    /// That kind, where it is input or output and no heading further up tells it.
    pub fn near_side(&self) -> Option<Kind> {
        self.sides[..3].iter().flatten().next().copied().filter(|&side| side != Kind::HookOption)
    }

    pub fn has(&self, sign: Sign) -> bool {
        (self.own | self.lead | self.heading).has(sign)
    }
}

impl Group {
    /// A name that is no identifier, such as an exit code or a placeholder, as a group of its own.
    pub fn of_term(
        layout: &Layout<'_>,
        passage: &Passage<'_>,
        shape: Shape,
        (name, quote): (&str, &str),
    ) -> Self {
        let member = Member::new(name, layout.evidence(passage.section, quote));
        let around = surroundings(layout, passage);
        Self { around, ..Self::within(layout, passage, shape, vec![member]) }
    }
}

pub fn keys(layout: &Layout<'_>) -> Vec<Group> {
    let concerned = [Capability::Hooks, Capability::Mcp];
    let (mut groups, mut of_processes) = (Vec::new(), false);
    let mut last_item = "";
    for (passage, context) in layout.stating() {
        let code = if let Body::Code(code) = passage.body { &code.text.plain } else { "" };
        if !concerned.into_iter().any(|c| context.concerns(c) || code.contains(c.as_str())) {
            continue;
        }
        let on_hooks = context.concerns(Capability::Hooks);
        of_processes = of_processes
            || on_hooks && passage.lines().any(|line| signs(line.plain()).has(Sign::Process));
        // An item that ends in a colon can lead into the sample after its list.
        let item = passage.lines().last().filter(|_| matches!(passage.body, Body::List { .. }));
        let item = replace(&mut last_item, item.map_or("", Line::plain));
        let mut shared = None;
        for (own, mut group) in in_passage(layout, passage, on_hooks) {
            let own =
                if own.is_empty() && !code.is_empty() && item.ends_with(':') { item } else { own };
            let mut around = shared.get_or_insert_with(|| surroundings(layout, passage)).clone();
            // An object in code font belongs to its own sentence, and not to the list that it stands in.
            if passage.is_prose() || code.is_empty() && matches!(group.shape, Shape::Keys(_)) {
                (around.lead, around.sides[1], around.lead_names) = Default::default();
                group.lead = if group.shape == Shape::Run { group.lead } else { Cues::default() };
            }
            let line = if passage.is_prose() {
                passage.lines().next()
            } else {
                passage.lead.line.as_deref()
            };
            group
                .around
                .subjects
                .extend(line.into_iter().flat_map(names_at_start).map(|it| it.0.to_owned()));
            let Surroundings { is_close, in_program, words, subjects, .. } =
                take(&mut group.around);
            let own = if code.is_empty() { own } else { &parts(own) };
            (around.own, around.sides[0]) = (signs(own), last_side(own, &[]));
            let around = Surroundings { is_close, in_program, words, subjects, ..around };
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
            let first = from_blocks::table(layout, passage, header, rows).into_iter().next();
            found.extend(first.map(|group| (header.first().map_or("", Line::plain), group)));
            // The keys in a cell under a header such as "Input" or "Fields" are those of its row's event.
            let holds_keys = |head: &Line<'_>| {
                head.cues.has(Cue::Field) || last_side(head.plain(), &[]).is_some()
            };
            for (at, head) in
                header.iter().enumerate().skip(1).filter(|it| on_hooks && holds_keys(it.1))
            {
                for row in rows.iter().filter(|row| at < row.len()) {
                    for (_, mut group) in in_line(layout, passage, &row[at], true) {
                        (group.around.words, group.paragraph) =
                            (row[0].plain().to_owned(), head.cues);
                        found.push((head.plain(), group));
                    }
                }
            }
            return found;
        }
        Body::List { items, definitions, .. } => {
            found.extend(from_blocks::list(layout, passage, items, definitions).map(|g| ("", g)))
        }
        Body::Code(code) => {
            for (comment, part) in commented_parts(&code.text.plain) {
                let label = if comment.is_empty() { &code.title } else { comment };
                let (language, title) = (code.language.clone(), code.title.clone());
                for mut group in
                    in_sample(layout, passage, &Code { language, title, text: part.into() })
                {
                    group.around.words = comment.to_owned();
                    found.push((label, group));
                }
            }
        }
        Body::Prose(_) => {}
    }
    found.extend(passage.lines().flat_map(|line| in_line(layout, passage, line, on_hooks)));
    found
}

/// The runs of terms in a line and, on hooks, its objects in code font and its series of keys.
fn in_line<'a>(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    line: &Line<'a>,
    on_hooks: bool,
) -> Vec<(&'a str, Group)> {
    let mut groups = from_sentences::runs(layout, passage, line);
    for sentence in line.sentences.iter().filter(|_| on_hooks) {
        let objects = sentence.terms().filter(|term| term.starts_with('{'));
        let samples = objects.map(|term| Code { text: term.into(), ..Code::default() });
        groups.extend(samples.flat_map(|sample| in_sample(layout, passage, &sample)));
        groups.extend(series(layout, passage, line, sentence));
    }
    let label = |mut group: Group| {
        let Member { name, evidence, .. } = group.members.first()?;
        let places = line.sentences.iter().flat_map(|it| it.code.iter().map(move |at| (it, at)));
        let places = places.filter(|(it, at)| it.text[(*at).clone()].contains(name));
        let is_quoted =
            |it: &Sentence<'_>| it.text.contains(evidence.quote.trim_matches(['…', ' ']));
        let (sentence, at) = places.min_by_key(|(sentence, _)| !is_quoted(sentence))?;
        let clause = sentence.clause(at.clone());
        group.around.words = sentence.text[clause.clone()].to_owned();
        Some((
            &sentence.text[if group.around.is_close { 0 } else { clause.start }..at.start],
            group,
        ))
    };
    groups.into_iter().filter_map(label).collect()
}

/// The objects of a sample. Of a script, that is the first which opens with a verdict.
fn in_sample(layout: &Layout<'_>, passage: &Passage<'_>, code: &Code) -> Vec<Group> {
    let (text, language) = (&code.text.plain, &code.language);
    let is_data = ["json", "yaml", "yml", "toml"].iter().any(|data| language.starts_with(data));
    let mut in_program =
        !is_data && ["=>", ");", ") {", "):", ") ->"].iter().any(|it| text.contains(it));
    let mut groups = from_samples::groups(layout, passage, code);
    if groups.is_empty() {
        let is_verdict =
            |it: &&str| words(it).next().is_some_and(|key| meaning(&it[key]).has(Sign::VerdictKey));
        let object = text.match_indices('{').map(|(at, _)| &text[at..]).find(is_verdict);
        let text = object.and_then(|it| it.split('}').next()).unwrap_or_default().into();
        groups = from_samples::groups(layout, passage, &Code { text, ..Code::default() });
        // Its values can be the script's variables.
        groups
            .iter_mut()
            .flat_map(|it| &mut it.members)
            .for_each(|it| it.value.retain(|c| c == '{'));
        in_program = false;
    }
    groups.retain(|group| group.shape != Shape::Values);
    let keys = groups.iter().flat_map(|group| &group.members);
    let event =
        keys.filter(|key| meaning(&key.name).has(Sign::EventKey)).map(|key| key.value.clone());
    let event: Vec<_> = event.collect();
    for group in &mut groups {
        (group.around.in_program, group.around.subjects) = (in_program, event.clone());
    }
    groups
}

/// Cuts a sample at each comment or type in the margin that says input or output.
fn commented_parts(text: &str) -> Vec<(&str, &str)> {
    let (mut starts, mut at) = (vec![("", 0)], 0);
    for line in text.split_inclusive('\n') {
        let is_label =
            ["//", "interface ", "type ", "export "].iter().any(|it| line.starts_with(it));
        let side = is_label.then(|| last_side(&parts(line), &[])).flatten();
        starts.extend(side.filter(|&side| side != Kind::HookOption).map(|_| (line, at)));
        at += line.len();
    }
    let ends = starts.iter().skip(1).map(|&(_, end)| end).chain([text.len()]);
    starts.iter().zip(ends).map(|(&(comment, start), end)| (comment, &text[start..end])).collect()
}

/// Makes a key that is written `parent.key` one that stands under its parent.
fn by_parent(mut group: Group) -> Vec<Group> {
    let mut families = BTreeMap::<Vec<String>, Vec<Member>>::new();
    for mut member in take(&mut group.members) {
        let mut steps: Vec<_> = member.name.rsplit('.').map(str::to_owned).collect();
        member.name = steps.remove(0);
        families.entry([steps, group.parents.clone()].concat()).or_default().push(member);
    }
    families
        .into_iter()
        .map(|(parents, members)| Group { members, parents, ..group.clone() })
        .collect()
}

fn surroundings(layout: &Layout<'_>, passage: &Passage<'_>) -> Surroundings {
    let lead = passage.lead.sentence();
    let text = lead.map(|lead| lead.text).unwrap_or_default();
    let lead = lead.filter(|lead| !lead.cues.has(Cue::Fires) || text.ends_with(':'));
    // A key that is called `input` says nothing of what follows it.
    let mut keys = lead.map(|lead| lead.code.clone()).unwrap_or_default();
    keys.retain(|at| meaning(&text[at.clone()]).has(Sign::AllArguments));
    let mut headings = layout.document.path(passage.section).map(|it| signs(&it.heading.plain));
    let heading = headings.next().unwrap_or_default();
    let sole_side = |signs: Signs| match [Sign::Input, Sign::Output].map(|sign| signs.has(sign)) {
        [true, true] => None,
        _ => SIDES.into_iter().find(|&(sign, _)| signs.has(sign)).map(|side| side.1),
    };
    let is_name = |name: &&str| {
        is_compound(name) || lead.is_some_and(|it| it.terms().any(|term| term == *name))
    };
    let lead_names = names_in(text).filter(is_name).map(str::to_owned).collect();
    let by_lead = lead.and_then(|_| last_side(text, &keys));
    let sides = [None, by_lead, sole_side(heading), headings.find_map(sole_side)];
    Surroundings { lead: signs(text), heading, sides, lead_names, ..Default::default() }
}

/// The kind that a text speaks of last. Input and output outrank the vaguer words for an entry.
fn last_side(text: &str, skip: &[Range<usize>]) -> Option<Kind> {
    let hits = SIGNS.scan(text, skip);
    let sides = hits.iter().rev().filter_map(|hit| SIDES.iter().find(|s| hit.classes.has(s.0)));
    sides.map(|side| side.1).min_by_key(|&side| side == Kind::HookOption)
}

/// The words of a text, each with the signs that a name can hold.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split(|c: char| !c.is_alphanumeric() && !"_-.:".contains(c));
    names.map(|name| name.trim_matches(['.', ':', '-'])).filter(|name| !name.is_empty())
}
