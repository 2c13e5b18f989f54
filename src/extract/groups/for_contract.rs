//! The keys in sections on hooks and MCP, with what their surroundings say that they are part of.
//! One section often shows a hook's entry, its input and its output, so the nearest word counts.

use std::collections::BTreeMap;
use std::ops::Range;

use super::from_series::series;
use super::{
    Group, Member, Shape, from_blocks, from_samples, from_sentences, is_compound, names_at_start,
    parts,
};
use crate::extract::contract::{SIGNS, Sign, Signs, meaning, signs};
use crate::extract::layout::{Body, Layout, Line, Passage};
use crate::extract::topic::{PageRole, SectionContext};
use crate::fact::{Capability, Kind};
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Sentence};
use crate::page::Code;

/// The capabilities whose keys these are.
const WITH_KEYS: [Capability; 2] = [Capability::Hooks, Capability::Mcp];
/// The languages of samples that are no programs, and the marks of one that is.
const DATA: [&str; 4] = ["json", "yaml", "yml", "toml"];
const OF_PROGRAMS: [&str; 5] = ["=>", ");", ") {", "):", ") ->"];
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
    /// Whether its sample is a program, or its heading a function's signature.
    pub in_program: bool,
    /// Whether it is the object that a script answers with.
    pub in_script: bool,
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
    // The keys in the reference of an SDK or an API are its own, and not those of a server's entry.
    let with_keys = |it: &SectionContext| match it.role {
        PageRole::Aside => &[Capability::Hooks][..],
        _ => &WITH_KEYS[..],
    };
    let is_concerned = |it: &SectionContext| with_keys(it).iter().any(|&own| it.concerns(own));
    let (mut groups, mut of_processes, mut item) = (Vec::new(), false, "");
    for (passage, context) in layout.stating() {
        let code = if let Body::Code(code) = passage.body { &code.text.plain } else { "" };
        if !is_concerned(context)
            && !with_keys(context).iter().any(|own| code.contains(own.as_str()))
        {
            continue;
        }
        let on_hooks = context.concerns(Capability::Hooks);
        let says_so = |line: &Line<'_>| signs(line.plain()).has(Sign::Process);
        of_processes = of_processes || on_hooks && passage.lines().any(says_so);
        KeyFinder { layout, passage, on_hooks, around: None, groups: &mut groups }.read(item);
        let last = passage.lines().last().filter(|_| !passage.is_prose());
        item = last.map(Line::plain).filter(|it| it.ends_with(':')).unwrap_or_default();
    }
    if !groups.is_empty() {
        groups.extend(
            from_blocks::headings(layout).into_iter().filter(|it| is_concerned(&it.context)),
        );
    }
    groups.retain(|group| group.any(|member| member.name.starts_with(char::is_lowercase)));
    groups.iter_mut().for_each(|group| group.around.of_processes = of_processes);
    groups
}

/// Finds the keys of one passage.
struct KeyFinder<'a> {
    layout: &'a Layout<'a>,
    passage: &'a Passage<'a>,
    on_hooks: bool,
    around: Option<Surroundings>,
    groups: &'a mut Vec<Group>,
}

impl KeyFinder<'_> {
    /// `item` is the end of a list just before, which can lead into a sample.
    fn read(&mut self, item: &str) {
        let Self { layout, passage, on_hooks, .. } = *self;
        match &passage.body {
            Body::Table { header, rows } => {
                let first = from_blocks::table(layout, passage, header, rows).into_iter().take(1);
                first.for_each(|group| self.add(group, header.first().map_or("", Line::plain), ""));
                let by_type = from_blocks::keys_by_type(layout, passage, header, rows);
                by_type.into_iter().for_each(|group| self.add(group, "", ""));
                // The keys in a cell under "Input" or "Fields" are those of its row's event.
                for (at, head) in header.iter().enumerate().skip(1).filter(|_| on_hooks) {
                    if head.cues.has(Cue::Field) || last_side(head.plain(), &[]).is_some() {
                        for row in rows.iter().filter(|row| at < row.len()) {
                            self.read_line(&row[at], Some((head, &row[0])));
                        }
                    }
                }
                return;
            }
            Body::List { items, definitions, .. } => {
                let group = from_blocks::list(layout, passage, items, definitions);
                group.into_iter().for_each(|group| self.add(group, "", ""));
            }
            Body::Code(code) => {
                for (comment, text) in commented_parts(&code.text.plain) {
                    let label = [comment, &code.title, item].into_iter().find(|it| !it.is_empty());
                    let mut part = Code { language: code.language.clone(), ..sample(text) };
                    if part.language.is_empty() && opens_as_yaml(text) {
                        part.language = "yaml".into();
                    }
                    for group in in_sample(layout, passage, &part) {
                        self.add(group, &parts(label.unwrap_or_default()), comment);
                    }
                }
            }
            Body::Prose(_) => {}
        }
        passage.lines().for_each(|line| self.read_line(line, None));
    }

    /// Adds a line's runs of terms, its series of keys and, on hooks, its objects in code font.
    /// A `cell` has its column's header and the start of its row.
    fn read_line(&mut self, line: &Line<'_>, cell: Option<(&Line<'_>, &Line<'_>)>) {
        let Self { layout, passage, on_hooks, .. } = *self;
        let mut groups = from_sentences::wanted_runs(layout, passage, line, |_| true);
        for sentence in &line.sentences {
            let objects = sentence.terms().filter(|term| on_hooks && term.starts_with('{'));
            groups.extend(objects.flat_map(|term| in_sample(layout, passage, &sample(term))));
            groups.extend(series(layout, passage, line, sentence));
        }
        for mut group in groups {
            let Some((sentence, at)) = place(line, &group) else { continue };
            let (text, clause) = (sentence.text, sentence.clause(at..at));
            let from = if group.around.is_close { 0 } else { clause.start };
            group.paragraph = cell.map_or(group.paragraph, |(head, _)| head.cues);
            // A sentence in a row on several events can open with those that it is about.
            let narrows = |row: &str| {
                names_in(row).any(|it| {
                    names_in(text).next() == Some(it) && it.starts_with(char::is_uppercase)
                })
            };
            let of_cell = cell.map(|(head, row)| {
                (head.plain(), if narrows(row.plain()) { &text[..at] } else { row.plain() })
            });
            let (label, words) = of_cell.unwrap_or((&text[from..at], &text[clause]));
            self.add(group, label, words);
        }
    }

    /// Gives a group its surroundings, and makes a key that is written `parent.key` one that stands
    /// under its parent.
    fn add(&mut self, mut group: Group, label: &str, words: &str) {
        let Self { layout, passage, .. } = *self;
        let mut around = self.around.get_or_insert_with(|| surroundings(layout, passage)).clone();
        // An object in code font belongs to its own sentence, and not to the list that it stands in.
        let is_inline = matches!(group.shape, Shape::Keys(_)) && passage.lines().next().is_some();
        if is_inline || passage.is_prose() {
            (around.lead, around.sides[1], around.lead_names) = Default::default();
        }
        group.lead = if is_inline { Cues::default() } else { group.lead };
        (around.own, around.sides[0]) = (signs(label), last_side(label, &[]));
        around.subjects.append(&mut group.around.subjects);
        let (is_close, in_program) =
            (group.around.is_close, group.around.in_program || around.in_program);
        let in_script = group.around.in_script;
        group.around =
            Surroundings { is_close, in_program, in_script, words: words.to_owned(), ..around };
        let mut families = BTreeMap::<Vec<String>, Vec<Member>>::new();
        for mut member in std::mem::take(&mut group.members) {
            let mut steps: Vec<_> = member.name.rsplit('.').map(str::to_owned).collect();
            member.name = steps.remove(0);
            families.entry([steps, group.parents.clone()].concat()).or_default().push(member);
        }
        let family = |(parents, members)| Group { members, parents, ..group.clone() };
        self.groups.extend(families.into_iter().map(family));
    }
}

fn opens_as_yaml(text: &str) -> bool {
    text.lines().next().and_then(|it| it.strip_suffix(':')).is_some_and(|it| !it.contains(' '))
}

fn sample(text: &str) -> Code {
    Code { text: text.into(), ..Code::default() }
}

/// The sentence of a line in which a group starts, and the byte at which it does.
fn place<'l>(line: &'l Line<'_>, group: &Group) -> Option<(&'l Sentence<'l>, usize)> {
    let Member { name, evidence, .. } = group.members.first()?;
    let quote = evidence.quote.trim_matches(['…', ' ']);
    let sentence = line.sentences.iter().find(|sentence| sentence.text.contains(quote))?;
    let term = sentence.code.iter().find(|&at| sentence.text[at.clone()].contains(name))?;
    Some((sentence, term.start))
}

/// The objects of a sample. Of a script, that is the first which opens as a hook's output.
fn in_sample(layout: &Layout<'_>, passage: &Passage<'_>, code: &Code) -> Vec<Group> {
    let mut groups = from_samples::groups(layout, passage, code);
    let (text, is_script) = (&code.text.plain, groups.is_empty());
    if is_script {
        let mut objects = text.match_indices('{').map(|(at, _)| &text[at..]);
        let object = objects.find(|it| opens_as_output(it));
        let object = object.and_then(|it| it.split('}').next()).unwrap_or_default();
        groups = from_samples::groups(layout, passage, &sample(object));
        // Its values can be the script's variables.
        let keys = groups.iter_mut().flat_map(|group| &mut group.members);
        keys.for_each(|key| key.value.retain(|c| c == '{'));
    }
    groups.retain(|group| group.shape != Shape::Values);
    let is_data = is_script || DATA.iter().any(|data| code.language.starts_with(data));
    let in_program = !is_data && OF_PROGRAMS.iter().any(|mark| text.contains(mark));
    let keys = groups.iter().flat_map(|group| &group.members);
    let events = keys.filter(|key| meaning(&key.name).has(Sign::EventKey));
    let events: Vec<_> = events.map(|key| key.value.clone()).collect();
    for group in &mut groups {
        (group.around.in_program, group.around.subjects) = (in_program, events.clone());
        group.around.in_script = is_script;
    }
    groups
}

/// Whether an object's first key is a verdict, or has any name and wraps a verdict or an event.
fn opens_as_output(object: &str) -> bool {
    let mut keys = words(object);
    let Some(first) = keys.next() else { return false };
    let wraps = |next: Range<usize>| {
        let mut gap = object[first.end..next.start]
            .matches(|c: char| !c.is_whitespace() && !"\"'\\".contains(c));
        [gap.next(), gap.next()] == [Some(":"), Some("{")]
            && meaning(&object[next]).any(&[Sign::VerdictKey, Sign::EventKey])
    };
    meaning(&object[first.clone()]).has(Sign::VerdictKey) || keys.next().is_some_and(wraps)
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
    let is_name = |name: &&str| is_compound(name) || name.starts_with(char::is_uppercase);
    let terms = lead.into_iter().flat_map(Sentence::terms);
    let lead_names = terms.chain(names_in(text).filter(is_name)).map(str::to_owned).collect();
    let line =
        if let Body::Prose(own) = &passage.body { Some(own) } else { passage.lead.line.as_ref() };
    let subjects =
        line.iter().flat_map(|it| names_at_start(it)).map(|it| it.0.to_owned()).collect();
    let by_lead = lead.and_then(|_| last_side(text, &keys));
    let sides = [None, by_lead, sole_side(heading), headings.find_map(sole_side)];
    let called = layout.headings[passage.section].plain().split_once('(').map(|it| it.0);
    let in_program = passage.lines().next().is_some()
        && called.is_some_and(|it| it.starts_with(char::is_lowercase) && !it.contains(' '));
    let lead = signs(text);
    Surroundings { lead, heading, sides, in_program, lead_names, subjects, ..Default::default() }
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
