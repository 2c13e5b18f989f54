//! Every place where a page names a path, with what is said around it.

use std::ops::Range;

use super::folder::spelled_out;
use super::naming::{Homes, Name, capability_of_file, read};
use crate::extract::groups::parts;
use crate::extract::layout::{Body, Layout, Line, Passage, excerpt, row_quote};
use crate::extract::sample;
use crate::extract::topic::Setting;
use crate::fact::{Capability, Evidence};
use crate::language::lexicon::words;
use crate::language::place::{Place, is_capital_markdown};
use crate::language::{Cue, Cues, Sentence, Stance, tree};
use crate::page::Code;

#[derive(Clone, Debug)]
pub struct Mention {
    /// Its path is empty where a sample's lead-in only says "the config file".
    pub place: Place,
    pub stance: Stance,
    pub setting: Setting,
    /// The cues of its own sentence, row or comment.
    pub near: Cues,
    /// Those, and the cues of its lead-in and column header.
    pub cues: Cues,
    /// The cues of the top-level keys of a sample of it.
    pub defines: Cues,
    /// Whether it is an entry of a list or a table of places.
    pub listed: bool,
    /// Its step in a numbered lookup order.
    pub order: Option<u32>,
    /// Whether the page's title names its last segment, as the vendor's own noun would.
    pub eponymous: bool,
    /// Whether the product is said to read it.
    pub read: bool,
    /// Whether it stands in an "if".
    pub conditional: bool,
    /// Whether a denial of it holds only somewhere: "not read in cloud sessions".
    pub qualified: bool,
    /// Whether it starts at a placeholder for the project, as `<workspace>/skills` does.
    pub placeholder_root: bool,
    /// Whether it stands in a tree or on a sample.
    pub in_code: bool,
    pub evidence: Evidence,
}

pub fn mentions(layout: &Layout<'_>) -> Vec<Mention> {
    let (mut found, mut start) = (Vec::<Mention>::new(), 0);
    for (passage, setting) in layout.stating().filter(|(_, setting)| !setting.sdk) {
        let lead = passage.lead.cues | passage.lead.outer;
        let previous = std::mem::replace(&mut start, found.len());
        match &passage.body {
            Body::Prose(line) => found.extend(in_line(layout, passage, line, passage.lead.outer)),
            Body::List { ordered, items, .. } => {
                let is_order = *ordered && (lead | setting.heading).has(Cue::Order);
                for (item, step) in items.iter().zip(1..) {
                    let order = is_order.then_some(step);
                    let entries = in_line(layout, passage, item, lead);
                    found.extend(entries.into_iter().map(|mention| Mention {
                        order: order.filter(|_| mention.listed),
                        ..mention
                    }));
                }
            }
            Body::Table { header, rows } => {
                for row in rows {
                    let near: Cues = row.iter().map(|cell| cell.cues).collect();
                    for (column, cell) in row.iter().enumerate() {
                        let head = header.get(column).map(|head| head.cues).unwrap_or_default();
                        for mut mention in in_line(layout, passage, cell, lead | head | near) {
                            if mention.listed {
                                mention.near |= row[0].cues;
                                mention.evidence.quote = Some(excerpt(&row_quote(row), 0))
                                    .filter(|q| q.contains(mention.place.leaf()))
                                    .unwrap_or(mention.evidence.quote);
                                mention.stance = inherited(mention.stance, head | row[0].cues);
                            }
                            found.push(mention);
                        }
                    }
                }
            }
            Body::Code(code) => {
                found.extend(in_code(layout, passage, code));
                let from = if passage.lead.line.is_some() { previous } else { start };
                let speaks_of_settings = passage
                    .lead
                    .sentence()
                    .filter(|_| from == found.len() && lead.has(Cue::Config));
                if let Some(sentence) = speaks_of_settings {
                    let place = Place { path: String::new(), rest: String::new(), rooted: false };
                    found.push(Mention::new(layout, passage, place, excerpt(sentence.text, 0)));
                }
                if from < found.len() {
                    let keys = sample::keys(code).map(|(_, keys)| keys).unwrap_or_default();
                    let holders = keys
                        .iter()
                        .filter_map(|key| Some(&keys[key.parent?]))
                        .filter(|key| key.parent.is_none());
                    let defines =
                        holders.map(|key| layout.vocabulary.classes(&parts(key.name))).collect();
                    found[from..].iter_mut().for_each(|mention| mention.defines = defines);
                }
            }
        }
        let introduced = !matches!(passage.body, Body::Prose(_));
        for mention in found[start..]
            .iter_mut()
            .filter(|mention| introduced && (mention.listed || mention.in_code))
        {
            let ends_in_colon =
                passage.lead.line.as_ref().is_some_and(|line| line.plain().ends_with(':'));
            let sentence = passage.lead.sentence().filter(|_| ends_in_colon && !mention.in_code);
            let end = |s: &Sentence<'_>| s.text.len()..s.text.len();
            let announced = sentence
                .map(|s| s.stance(end(s)))
                .filter(|&stance| stance != Stance::Foreign || lead.has(Cue::Import));
            let announced = announced.unwrap_or(Stance::Asserts);
            if mention.stance == Stance::Asserts {
                mention.stance = inherited(announced, setting.heading);
            }
        }
    }
    // A page that could give no place is not kept for its paths.
    if !found.iter().any(|mention| mention.could_count(layout)) {
        found.clear();
    }
    found
}

/// The stance that a header or a heading lends to the paths under it.
fn inherited(own: Stance, cues: Cues) -> Stance {
    match own {
        Stance::Asserts if cues.has(Cue::Legacy) => Stance::Deprecates,
        Stance::Asserts if cues.has(Cue::Example) => Stance::Example,
        Stance::Asserts if cues.has(Cue::Import) => Stance::Foreign,
        own => own,
    }
}

impl Mention {
    fn could_count(&self, layout: &Layout<'_>) -> bool {
        let named = read(&self.place.path, &self.place.rest, &Homes::default(), layout.vocabulary);
        let of_settings = self.setting.topic == Some(Capability::Config);
        let said = self.setting.topic.is_some()
            && (!of_settings || named == Name::Settings || self.setting.page_topic.is_some())
            || self.near.capabilities().next().is_some();
        named != Name::State && (said || matches!(named, Name::Of(..) | Name::Instructions))
    }

    fn new(layout: &Layout<'_>, passage: &Passage<'_>, place: Place, quote: String) -> Self {
        let title = layout.headings.first().map_or("", Line::plain);
        let noun = |word: &str| word.trim_end_matches('s').to_lowercase();
        Self {
            eponymous: words(title).any(|word| noun(&title[word]) == noun(place.leaf())),
            placeholder_root: false,
            place,
            stance: Stance::Asserts,
            setting: layout.settings[passage.section],
            near: Cues::default(),
            cues: Cues::default(),
            defines: Cues::default(),
            listed: false,
            order: None,
            read: false,
            conditional: false,
            qualified: false,
            in_code: false,
            evidence: Evidence { quote, ..layout.evidence(passage.section, "") },
        }
    }
}

fn mention(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    term: &str,
    quote: String,
) -> Option<Mention> {
    let place = Place::parse(term)?;
    let placeholder_root = place.rooted && term.starts_with(['<', '{', '[', '$']);
    Some(Mention { placeholder_root, ..Mention::new(layout, passage, place, quote) })
}

fn in_line(
    layout: &Layout<'_>,
    passage: &Passage<'_>,
    line: &Line<'_>,
    around: Cues,
) -> Vec<Mention> {
    let mut found = Vec::new();
    let entry = !matches!(passage.body, Body::Prose(_)) || words(line.plain()).nth(12).is_none();
    for sentence in line.sentences.iter().filter(|sentence| !sentence.is_question()) {
        let lead = passage.lead.sentence().filter(|_| !matches!(passage.body, Body::Prose(_)));
        let terms = sentence.code.iter().cloned().chain(unmarked(sentence));
        for (term, text) in terms.flat_map(|term| {
            spelled_out(sentence, &term, lead).into_iter().map(move |text| (term.clone(), text))
        }) {
            let Some(mention) = mention(layout, passage, &text, excerpt(sentence.text, term.start))
            else {
                continue;
            };
            let (run, clause) = (sentence.run(term.clone()), sentence.clause(term.clone()));
            let before = &sentence.text[..run.start];
            let labelled = before.trim_end().ends_with([':', '-', '—', '–', '('])
                && words(before).nth(6).is_none();
            let mut after = words(&sentence.text[run.end.min(clause.end)..clause.end])
                .map(|w| &sentence.text[run.end..][w]);
            found.push(Mention {
                stance: sentence.stance(term.clone()),
                near: sentence.cues,
                cues: sentence.cues | around,
                listed: entry && (labelled || words(before).nth(3).is_none()),
                read: sentence.hits_in(run.end..clause.end).next().is_some_and(|hit| {
                    hit.classes.has(Cue::Reads)
                        && hit.range.start <= run.end + 7
                        && sentence.text[hit.range.clone()].contains(' ')
                        && !sentence.text[hit.range.end..].starts_with(" from")
                }) || sentence.hits_in(clause.start..run.start).any(|hit| {
                    hit.classes.has(Cue::Reads) && words(&before[hit.range.end..]).nth(2).is_none()
                }),
                conditional: sentence.is_conditional(term),
                qualified: after
                    .any(|word| ["in", "on", "inside", "during", "from"].contains(&word)),
                ..mention
            });
        }
    }
    found
}

/// Paths that a writer left out of code font. Only those that can be nothing else count.
fn unmarked(sentence: &Sentence<'_>) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    sentence.text.split(' ').filter_map(move |token| {
        let start = at + token.len() - token.trim_start_matches(['(', '"']).len();
        at += token.len() + 1;
        let word = sentence.text[start..at - 1].trim_end_matches(['.', ',', ';', ':', ')', '"']);
        let capitals = is_capital_markdown(word);
        let dotted = word.starts_with("~/") || word.starts_with('.') && word.contains('/');
        ((capitals || dotted) && !sentence.in_code(start)).then_some(start..start + word.len())
    })
}

/// A sample's title, a path in its first comment, the folders that it makes, and the entries of a tree.
fn in_code(layout: &Layout<'_>, passage: &Passage<'_>, code: &Code) -> Vec<Mention> {
    let text = code.text.plain.as_str();
    let lead = passage.lead.cues;
    let remark =
        text.lines().next().and_then(|line| line.strip_prefix("# ").or(line.strip_prefix("// ")));
    let titles = [Some(code.title.as_str()), remark].into_iter().flatten();
    let made = text
        .lines()
        .filter_map(|line| line.trim_start_matches(['$', ' ']).strip_prefix("mkdir "))
        .flat_map(str::split_whitespace);
    let titles =
        titles.chain(made.filter(|folder| capability_of_file(folder, layout.vocabulary).is_some()));
    let titled = titles.filter_map(|title| mention(layout, passage, title, excerpt(title, 0)));
    let mut found: Vec<_> = titled
        .map(|mention| Mention { cues: lead | Cue::Location.into(), near: lead, ..mention })
        .collect();
    if matches!(
        code.language.as_str(),
        "" | "text"
            | "txt"
            | "plaintext"
            | "plain"
            | "tree"
            | "bash"
            | "sh"
            | "shell"
            | "none"
            | "console"
    ) {
        for entry in tree::entries(text) {
            let near = layout.vocabulary.classes(entry.comment);
            let Some(mention) = mention(layout, passage, &entry.path, excerpt(entry.line, 0))
            else {
                continue;
            };
            let stance = inherited(Stance::Asserts, near);
            found.push(Mention {
                near,
                cues: near | lead,
                stance,
                listed: text.lines().nth(1).is_none(),
                ..mention
            });
        }
    }
    found.iter_mut().for_each(|mention| mention.in_code = true);
    found
}
