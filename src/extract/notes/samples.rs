//! The samples that show how to write a file: small, whole, and made of the documented keys.

use std::cmp::Reverse;

use super::shape::{self, Focus};
use super::{NoteSources, NoteWord, Topic, WORDS, classes_of_name, names_in};
use crate::edition::{Note, NoteRole, SampleOf};
use crate::extract::groups::parts;
use crate::extract::layout::Body;
use crate::extract::sample::{self, Syntax};
use crate::fact::{Capability, Evidence, Fact, Kind, Moment};
use crate::page::Code;

/// The most lines that are quoted, and the most of a sample that is looked at.
const QUOTED_LINES: usize = 24;
const LONGEST: usize = 160;
/// How many lines are quoted after a file's frontmatter.
const BODY_LINES: usize = 3;
/// How deep the keys of a server's entry stand in a file of its own, and how far depth is counted.
const SERVER_DEPTH: usize = 2;
const DEEPEST: usize = 8;

/// A sample, before the facts are known.
#[derive(Clone, Debug)]
pub(super) struct QuotableSample {
    note: Note,
    /// None for what a user types.
    syntax: Option<Syntax>,
    /// Its keys, each with how many others it stands under.
    keys: Vec<(String, usize)>,
    /// Whether a key at its top names the capability, as in a whole settings file.
    is_wrapped: bool,
    /// The words of its headings and its lead-in.
    around: Vec<String>,
}

pub(super) fn collect(topic: &Topic<'_>) -> Vec<QuotableSample> {
    let mut found = Vec::new();
    if topic.capability == Capability::Extensions {
        return found;
    }
    for (passage, _) in topic.passages() {
        let Body::Code(code) = passage.body else { continue };
        for text in objects(&code.text.plain).filter(|text| text.lines().count() <= LONGEST) {
            let code =
                Code { language: code.language.clone(), text: text.into(), ..Code::default() };
            let (syntax, keys) = sample::keys(&code).unzip();
            let keys = keys.unwrap_or_default();
            let is_call = topic.capability == Capability::Commands && is_call(text);
            if keys.is_empty() && !is_call {
                continue;
            }
            let names_it =
                |name| topic.layout.vocabulary.classes(&parts(name)).touch(topic.capability);
            let is_wrapped = keys
                .iter()
                .filter_map(|key| key.parent)
                .any(|parent| keys[parent].parent.is_none() && names_it(keys[parent].name));
            let depth = |parent| {
                std::iter::successors(parent, |&at: &usize| keys[at].parent).take(DEEPEST).count()
            };
            let keys = keys.iter().map(|key| (key.name.to_owned(), depth(key.parent))).collect();
            let mut around = topic.names_above(passage.section);
            let lead = passage.lead.sentence().into_iter().flat_map(|lead| names_in(lead.text));
            around.extend(lead.map(str::to_owned));
            let evidence =
                Evidence { quote: text.into(), ..topic.layout.evidence(passage.section, "") };
            let language = Some(code.language.clone()).filter(|language| !language.is_empty());
            let note = Note { language, ..topic.note(NoteRole::Sample, evidence) };
            found.push(QuotableSample { note, syntax, keys, is_wrapped, around });
        }
    }
    found
}

/// The objects of a block that holds several, such as an input and an output; else the block.
fn objects(text: &str) -> impl Iterator<Item = &str> {
    let is_json = text.starts_with(['{', '/']);
    let ends = text.match_indices("}\n\n").map(|(at, end)| at + end.len());
    let ends = ends.filter(move |&end| is_json && text[end..].starts_with(['{', '/']));
    let mut start = 0;
    ends.chain([text.len()])
        .map(move |end| text[std::mem::replace(&mut start, end)..end].trim_end())
}

/// Whether a sample is one line with a slash command and something after it.
fn is_call(text: &str) -> bool {
    let line = text.trim_start_matches(['>', ' ']);
    let command = line.strip_prefix('/').and_then(|rest| rest.split_once(' '));
    !line.contains('\n') && command.is_some_and(|(name, _)| !name.is_empty() && !name.contains('/'))
}

fn has_argument(text: &str, sources: &NoteSources<'_>) -> bool {
    sources.in_force(Kind::Argument).any(|argument| uses(text, argument))
}

fn uses(text: &str, argument: &Fact) -> bool {
    match argument.name.split_once('<') {
        Some((sign, _)) => text.split(sign).skip(1).any(|it| it.starts_with(char::is_lowercase)),
        None => text.contains(&argument.name),
    }
}

impl QuotableSample {
    fn text(&self) -> &str {
        &self.note.evidence.quote
    }

    fn is_short(&self) -> bool {
        self.text().lines().count() <= QUOTED_LINES
    }

    /// Whether it can be pasted as it is.
    fn is_whole(&self) -> bool {
        if self.syntax == Some(Syntax::Braces) {
            shape::is_json(self.text())
        } else {
            self.is_short()
        }
    }

    fn key_of(&self, class: NoteWord) -> Option<&(String, usize)> {
        self.keys.iter().find(|(name, _)| classes_of_name(name).has(class))
    }

    fn has_key(&self, fact: &Fact) -> bool {
        self.keys.iter().any(|(name, _)| *name == fact.name)
    }

    fn top_keys(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().filter(|(_, depth)| *depth == 0).map(|(name, _)| name.as_str())
    }

    fn sets(&self, event: &Fact) -> bool {
        names_in(self.text()).any(|own| own == event.name)
    }

    /// How many of its keys, or of those at its top, are facts of a kind, if at least half are.
    fn known(&self, sources: &NoteSources<'_>, kind: Kind, at_top: bool) -> Option<usize> {
        let keys = self.keys.iter().filter(|(_, depth)| *depth == 0 || !at_top);
        let known = keys.clone().filter(|(name, _)| sources.has(kind, name)).count();
        (known > 0 && 2 * known >= keys.count()).then_some(known)
    }

    /// As a note. `focus` is the key that its shape is cut down to.
    fn taken(&self, of: SampleOf, sources: &NoteSources<'_>, focus: Focus<'_>) -> Note {
        let mut note = Note { capability: sources.capability, of: Some(of), ..self.note.clone() };
        // A skill's sample names the skill, where a command is named by its file.
        let is_foreign = |key: &str| {
            key == "name"
                && self.note.capability != sources.capability
                && !sources.has(Kind::Field, key)
        };
        note.shape = match self.syntax {
            Some(Syntax::Braces) => shape::of_json(self.text(), focus, &sources.facts),
            Some(Syntax::Frontmatter) if self.text().starts_with("---") => {
                let argument = sources.in_force(Kind::Argument).find(|it| uses(self.text(), it));
                let keys = self.top_keys().filter(|key| !is_foreign(key));
                Some(shape::of_frontmatter(keys, argument.map(|it| it.name.as_str())))
            }
            _ => None,
        };
        // After the frontmatter, only the first lines and those with a placeholder show the form.
        let text = self.text();
        if let Some((at, _)) = text.match_indices("\n---\n").next().filter(|_| of == SampleOf::File)
        {
            let lines: Vec<_> = text[at + 1..].lines().collect();
            let last = lines.iter().rposition(|line| has_argument(line, sources)).unwrap_or(0);
            let kept = &lines[..lines.len().min(last.max(BODY_LINES) + 1)];
            let more = if kept.len() < lines.len() { "\n…" } else { "" };
            let head = text[..at].lines().filter(|it| !it.split(':').take(1).any(is_foreign));
            let head = head.collect::<Vec<_>>().join("\n");
            note.evidence.quote = format!("{head}\n{}{more}", kept.join("\n").trim_end());
        }
        if note.evidence.quote.lines().count() > QUOTED_LINES {
            let start = self.text().lines().take(QUOTED_LINES).chain(["…"]);
            note.evidence.quote = match (self.syntax, &note.shape) {
                (Some(Syntax::Braces), Some(_)) => String::new(),
                _ => start.collect::<Vec<_>>().join("\n"),
            };
        }
        note
    }
}

/// The first of the samples that `rank` puts highest, and of equals one that can be pasted whole.
fn best<'a, R: Ord>(
    sources: &NoteSources<'a>,
    rank: impl Fn(&QuotableSample) -> Option<R>,
) -> Option<&'a QuotableSample> {
    let all = sources.pages.iter().flat_map(|page| &page.samples);
    // Where commands are a kind of skill, a skill's sample shows their arguments.
    let own = all
        .filter(|it| it.note.capability == sources.capability || has_argument(it.text(), sources));
    let ranked =
        own.filter_map(|it| Some((Reverse((rank(it)?, it.is_whole(), it.is_short())), it)));
    ranked.min_by(|a, b| a.0.cmp(&b.0)).map(|(_, sample)| sample)
}

pub(super) fn choose(sources: &NoteSources<'_>) -> Vec<Note> {
    let notes = match sources.capability {
        Capability::Hooks => of_hooks(sources).to_vec(),
        Capability::Mcp => vec![
            of_server(sources, SampleOf::Local, NoteWord::Process),
            of_server(sources, SampleOf::Remote, NoteWord::Address),
        ],
        _ => of_files(sources).to_vec(),
    };
    notes.into_iter().flatten().collect()
}

/// An entry, and what its hook receives and returns, for the moment before a tool call.
fn of_hooks(sources: &NoteSources<'_>) -> [Option<Note>; 3] {
    let events = || sources.in_force(Kind::HookEvent);
    let guards = || events().filter(|event| event.attributes.moment == Some(Moment::BeforeTool));
    let is_entry = |sample: &QuotableSample| {
        sample.syntax != Some(Syntax::Frontmatter)
            && (events().any(|event| sample.has_key(event))
                || sample.is_wrapped && sample.known(sources, Kind::HookOutput, false).is_none())
    };
    let entry = best(sources, |sample| {
        // A second key at the top, such as a version, may well be needed.
        let is_complete = sample.is_whole() && sample.top_keys().count() == 2;
        is_entry(sample)
            .then(|| (sample.is_wrapped, guards().any(|it| sample.sets(it)), is_complete))
    });
    let on_shell = guards().filter(|event| classes_of_name(&event.name).has(NoteWord::Shell));
    let event =
        on_shell.chain(guards()).chain(events()).find(|it| entry.is_some_and(|own| own.sets(it)));
    let message = |of, (kind, other), class| {
        let sample = best(sources, |sample| {
            let known = sample.known(sources, kind, kind == Kind::HookInput);
            let is_on = |event: &Fact| sample.sets(event) || sample.around.contains(&event.name);
            let shows_it = names_in(sample.text()).any(|name| classes_of_name(name).has(class));
            let is_own = known > sample.known(sources, other, false) && !is_entry(sample);
            let mut keys = sources.in_force(kind).filter(|key| !key.attributes.events.is_empty());
            let is_apt = guards().any(is_on) && (shows_it || keys.any(|key| sample.has_key(key)));
            (is_own && is_apt).then(|| (event.is_some_and(is_on), shows_it))
        });
        sample.map(|sample| sample.taken(of, sources, Focus::All))
    };
    let focus = event.map_or(Focus::All, |event| Focus::Event(&event.name));
    [
        entry.map(|sample| sample.taken(SampleOf::File, sources, focus)),
        message(SampleOf::Input, (Kind::HookInput, Kind::HookOutput), NoteWord::Shell),
        message(SampleOf::Output, (Kind::HookOutput, Kind::HookInput), NoteWord::Refusal),
    ]
}

/// The entry of a server that has a key of this class.
fn of_server(sources: &NoteSources<'_>, of: SampleOf, class: NoteWord) -> Option<Note> {
    let sample = best(sources, |sample| {
        let (key, depth) =
            sample.key_of(class).filter(|_| sample.syntax != Some(Syntax::Frontmatter))?;
        let signs_in = of == SampleOf::Remote && sample.key_of(NoteWord::Credentials).is_some();
        (sources.has(Kind::McpKey, key) || sample.is_wrapped)
            .then(|| (sample.is_wrapped, *depth <= SERVER_DEPTH, sample.is_whole(), signs_in))
    })?;
    Some(sample.taken(of, sources, Focus::Server(&sample.key_of(class)?.0)))
}

/// A file with the required fields and, for a command, an argument; and a call with arguments.
fn of_files(sources: &NoteSources<'_>) -> [Option<Note>; 2] {
    let required = sources.in_force(Kind::Field).filter(|it| it.attributes.required == Some(true));
    let file = best(sources, |sample| {
        matches!(sample.syntax, Some(Syntax::Frontmatter | Syntax::Toml)).then(|| {
            let is_known = sample.known(sources, Kind::Field, true).is_some();
            let is_complete = required.clone().all(|field| sample.has_key(field));
            (
                is_known,
                is_complete,
                has_argument(sample.text(), sources),
                !sample.text().ends_with("---"),
            )
        })
    });
    let call = best(sources, |sample| {
        let mut around = sample.around.iter().filter(|_| sample.keys.is_empty());
        around.any(|it| WORDS.classes(it).has(NoteWord::Argument)).then_some(())
    });
    [(file, SampleOf::File), (call, SampleOf::Call)]
        .map(|(it, of)| Some(it?.taken(of, sources, Focus::All)))
}
