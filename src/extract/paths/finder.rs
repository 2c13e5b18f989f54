//! Finds the paths that a page names.

use std::ops::Range;

use super::folder::{parse, spelled_out};
use super::mention::{PathForm, PathMention, Root};
use super::naming::capability_of_file;
use crate::extract::groups::parts;
use crate::extract::labels;
use crate::extract::layout::{Body, Layout, Lead, Line, Passage, at_most, excerpt, row_quote};
use crate::extract::ratings::Denial;
use crate::extract::renames::Renaming;
use crate::extract::sample;
use crate::extract::topic::{PageRole, SectionContext, extra_words};
use crate::extract::words::Word;
use crate::fact::{Capability, Evidence};
use crate::language::endings::is_same_noun;
use crate::language::lexicon::words;
use crate::language::place::{Place, extension, is_capital_markdown, is_data_file, leaf};
use crate::language::{Cue, Cues, Sentence, Stance, tree};
use crate::page::{Code, Style, Text};

/// The most words of a paragraph that is only an entry, before its path, and of a label on that.
const ENTRY: usize = 12;
const BEFORE_ENTRY: usize = 3;
const ENTRY_LABEL: usize = 6;
/// The most words between "reads" and its object.
const BEFORE_OBJECT: usize = 2;
/// The languages of code blocks that can hold a tree.
const OF_TREES: [&str; 11] =
    ["", "text", "txt", "plaintext", "plain", "tree", "bash", "sh", "shell", "none", "console"];

pub fn mentions(layout: &Layout<'_>, denials: &[Denial]) -> Vec<PathMention> {
    let (mut found, mut previous) = (Vec::<PathMention>::new(), 0);
    for (passage, _) in layout.stating() {
        let (finder, start) = (Finder { layout, passage }, found.len());
        match &passage.body {
            Body::Prose(line) => {
                found.extend(finder.in_line(line, passage.lead.outer));
                let of_file = |s: &&Sentence<'_>| {
                    s.cues.has(Cue::Config)
                        && (s.cues.capabilities().next().is_some()
                            || finder.context().heading.has(Cue::Mcp))
                        && Word::SettingsFile.is_in(s.text)
                };
                let unnamed = line.sentences.iter().find(of_file).filter(|_| start == found.len());
                found.extend(unnamed.map(|sentence| PathMention {
                    form: PathForm::Prose,
                    ..finder.unnamed_settings(sentence)
                }));
            }
            Body::List { ordered, items, .. } => {
                let is_order =
                    *ordered && (finder.lead() | finder.context().heading).has(Cue::Order);
                for (item, step) in items.iter().zip(1..) {
                    let numbered = |m: PathMention| PathMention {
                        order: (is_order && m.form == PathForm::Entry).then_some(step),
                        ..m
                    };
                    found.extend(finder.in_line(item, finder.lead()).into_iter().map(numbered));
                }
            }
            Body::Table { header, rows } => {
                let renamed = Renaming::of(layout, passage, header);
                found.extend(rows.iter().flat_map(|row| finder.in_row(header, row, renamed)))
            }
            Body::Code(code) => {
                found.extend(finder.in_code(code));
                // A sample shows the file that its title or its lead-in names.
                let from = if passage.lead.line.is_some() { previous } else { start };
                let lead = passage
                    .lead
                    .sentence()
                    .filter(|_| from == found.len() && finder.lead().has(Cue::Config));
                found.extend(lead.map(|lead| finder.unnamed_settings(lead)));
                if from < found.len() {
                    let defines = defined_in(code, layout);
                    found[from..].iter_mut().for_each(|mention| mention.defines = defines);
                }
            }
        }
        found[start..].iter_mut().for_each(|mention| finder.inherit(mention));
        // Any later path of a paragraph on something old can be what replaces it.
        if let Some(first) = found.get_mut(start).filter(|first| finder.is_on_legacy(first)) {
            first.label(Some(Stance::Deprecates), Cues::default());
        }
        // Under "Commands", "Commands have been removed" is about their places too.
        if !denials.is_empty() && extra_words(layout, &layout.headings[passage.section]) == 0 {
            for mention in &mut found[start..] {
                let denied =
                    denials.iter().any(|it| it.is_of(mention.context.topic, &mention.evidence));
                mention.label(denied.then_some(Stance::Removes), Cues::default());
            }
        }
        previous = start;
    }
    // A heading can be an entry of a list of places.
    for (section, heading) in layout.headings.iter().enumerate() {
        if layout.contexts[section].role != PageRole::History && heading.plain().contains('/') {
            let body = Body::Table { header: Vec::new(), rows: Vec::new() };
            let passage = &Passage { section, body, lead: Lead::default() };
            found.extend(Finder { layout, passage }.in_line(heading, heading.cues));
        }
    }
    // A page that could give no place is not kept for its paths.
    if !found.iter().any(|mention| mention.could_count(layout)) {
        found.clear();
    }
    found
}

/// The cues of a sample's top-level keys that hold others.
fn defined_in(code: &Code, layout: &Layout<'_>) -> Cues {
    let keys = sample::keys(code).map(|(_, keys)| keys).unwrap_or_default();
    let holders =
        keys.iter().filter_map(|key| Some(&keys[key.parent?])).filter(|key| key.parent.is_none());
    holders.map(|key| layout.vocabulary.classes(&parts(key.name))).collect()
}

/// Finds the paths of one passage.
struct Finder<'a> {
    layout: &'a Layout<'a>,
    passage: &'a Passage<'a>,
}

impl Finder<'_> {
    fn lead(&self) -> Cues {
        self.passage.lead.cues | self.passage.lead.outer
    }

    fn context(&self) -> SectionContext {
        self.layout.contexts[self.passage.section]
    }

    fn mention(&self, term: &str, quote: &str, around: usize) -> Option<PathMention> {
        let place = parse(term)?;
        let root = match place.rooted {
            true if term.starts_with(['<', '{', '[', '$']) => Root::Placeholder,
            true => Root::Dot,
            false => Root::Unwritten,
        };
        Some(PathMention { root, ..self.of_place(place, excerpt(quote, around)) })
    }

    fn of_place(&self, place: Place, quote: String) -> PathMention {
        let title = self.layout.headings.first().map_or("", Line::plain);
        let last =
            place.path.rsplit('/').find(|segment| extension(segment).is_none()).unwrap_or_default();
        let is_leaf = |word: &str| is_same_noun(word, last) && !last.is_empty();
        PathMention {
            eponymous: words(title).any(|word| is_leaf(&title[word])),
            place,
            root: Root::Unwritten,
            form: PathForm::Sample,
            stance: Stance::Asserts,
            hedged: false,
            context: self.context(),
            near: self.passage.lead.cues,
            cues: self.passage.lead.cues,
            defines: Cues::default(),
            order: None,
            surfaces: Vec::new(),
            contrasted: false,
            read: false,
            evidence: Evidence { quote, ..self.layout.evidence(self.passage.section, "") },
        }
    }

    /// "Add this to your config file:"
    fn unnamed_settings(&self, sentence: &Sentence<'_>) -> PathMention {
        let place = Place { path: String::new(), rest: String::new(), rooted: false };
        PathMention {
            near: sentence.cues,
            cues: sentence.cues,
            ..self.of_place(place, excerpt(sentence.text, 0))
        }
    }

    /// An entry or a sample has the stance of its lead-in, or else of its heading.
    fn inherit(&self, mention: &mut PathMention) {
        if !self.passage.is_prose() && mention.form != PathForm::Prose {
            let lead = self.passage.lead.sentence().filter(|_| mention.form == PathForm::Entry);
            let announced = lead.and_then(labels::lead_stance);
            let announced = announced
                .filter(|&stance| stance != Stance::Foreign || self.lead().has(Cue::Import));
            // Under "Tools (deprecated)", a sample's title only says where that setting is written.
            let is_settings = mention.form == PathForm::Sample && is_data_file(&mention.place.path);
            mention.label(
                announced.or(mention.context.stance.filter(|_| !is_settings)),
                mention.context.heading,
            );
        }
    }

    /// Whether a paragraph's heading, note or first words say that its subject is old.
    fn is_on_legacy(&self, mention: &PathMention) -> bool {
        let vocabulary = self.layout.vocabulary;
        let note = self.passage.lead.callout.map(|label| vocabulary.classes(label));
        let before =
            mention.evidence.quote.split(mention.place.path.as_str()).next().unwrap_or_default();
        let is_old =
            vocabulary.scan(before, &[]).iter().take(2).any(|hit| hit.classes.has(Cue::Legacy))
                || Word::Old.is_in(before) && mention.near.has(Cue::StillWorks);
        let is_labelled = mention.context.stance == Some(Stance::Deprecates)
            || note.is_some_and(|it| it.has(Cue::Legacy));
        // "Legacy keys in `file`" leaves the file as it is.
        self.passage.is_prose()
            && !vocabulary.classes(before).has(Cue::Field)
            && !mention.near.has(Cue::Successor)
            && !Word::Instead.is_in(&mention.evidence.quote)
            && (is_old || is_labelled)
    }

    fn in_row(
        &self,
        header: &[Line<'_>],
        row: &[Line<'_>],
        renamed: Option<Renaming>,
    ) -> Vec<PathMention> {
        let near: Cues = row.iter().map(|cell| cell.cues).collect();
        let mut found = Vec::new();
        for (column, cell) in row.iter().enumerate() {
            let head = header.get(column).map(|head| head.cues).unwrap_or_default();
            for mut mention in self.in_line(cell, self.lead() | head | near) {
                if mention.form == PathForm::Entry {
                    mention.near |= row[0].cues;
                    let quote = Some(excerpt(&row_quote(row), 0))
                        .filter(|quote| quote.contains(mention.place.leaf()));
                    mention.evidence.quote = quote.unwrap_or(mention.evidence.quote);
                    let old = renamed.and_then(|renamed| renamed.stance(column));
                    mention.label(
                        old.or_else(|| labels::row_stance(header, row, column)),
                        head | row[0].cues,
                    );
                }
                found.push(mention);
            }
        }
        found
    }

    fn in_line(&self, line: &Line<'_>, around: Cues) -> Vec<PathMention> {
        let mut found = Vec::new();
        // What a paragraph on importing says is read, is read once.
        let imports = if line.cues.has(Cue::Import) { Cue::Import.into() } else { Cues::default() };
        let can_be_entry = !self.passage.is_prose() || at_most(ENTRY, line.plain());
        let lead = self.passage.lead.sentence().filter(|_| !self.passage.is_prose());
        for sentence in line.sentences.iter().filter(|sentence| !sentence.is_question()) {
            let terms = sentence.code.iter().cloned().chain(unmarked(sentence));
            for term in terms.filter(|term| !links_to_page(line, sentence, term)) {
                let paths = spelled_out(sentence, &term, lead);
                for mention in
                    paths.iter().filter_map(|path| self.mention(path, sentence.text, term.start))
                {
                    let (run, clause) = (sentence.run(term.clone()), sentence.clause(term.clone()));
                    let before = sentence.text[..run.start].trim_end();
                    let most = if before.ends_with([':', '-', '—', '–', '(']) {
                        ENTRY_LABEL
                    } else {
                        BEFORE_ENTRY
                    };
                    let stance = line.stance(sentence, term.clone());
                    let after = &sentence.text[run.end.min(clause.end)..clause.end];
                    let is_entry = can_be_entry && at_most(most, before);
                    found.push(PathMention {
                        stance,
                        hedged: match stance {
                            Stance::Asserts => sentence.is_conditional(term.clone()),
                            _ => Word::Somewhere.is_in(after),
                        },
                        surfaces: labels::confined_to(labels::remark(&sentence.text[term.end..]).0),
                        contrasted: is_contrasted(sentence, term.start),
                        near: sentence.cues,
                        cues: sentence.cues | around | imports,
                        form: if is_entry { PathForm::Entry } else { PathForm::Prose },
                        read: is_read(sentence, run, clause)
                            || is_entry && lead.is_some_and(|lead| lead.cues.has(Cue::Reads)),
                        ..mention
                    });
                }
            }
        }
        found
    }

    /// A sample's title, a path in its first comment, the folders that it makes, and the entries of a tree.
    fn in_code(&self, code: &Code) -> Vec<PathMention> {
        let (text, vocabulary) = (code.text.plain.as_str(), self.layout.vocabulary);
        let remark = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# ").or(line.strip_prefix("// ")));
        let made = text
            .lines()
            .filter_map(|line| line.trim_start_matches(['$', ' ']).strip_prefix("mkdir "));
        let made = made
            .flat_map(str::split_whitespace)
            .filter(|folder| capability_of_file(folder, vocabulary).is_some());
        let titles = [code.title.as_str()].into_iter().chain(remark).chain(made);
        let titled = titles.filter_map(|title| self.mention(title, title, 0));
        let titled = titled
            .map(|mention| PathMention { cues: mention.cues | Cue::Location.into(), ..mention });
        let entries = if OF_TREES.contains(&code.language.as_str()) {
            tree::entries(text)
        } else {
            Vec::new()
        };
        let entries = entries.into_iter().filter_map(|entry| {
            let mut mention = self.mention(&entry.path, entry.line, 0)?;
            let comment = Text::from(entry.comment.trim_matches(|c: char| !c.is_alphanumeric()));
            let comment = Line::new(&comment, vocabulary);
            mention.label(comment.sentences.first().and_then(labels::stance), comment.cues);
            Some(PathMention { near: comment.cues, cues: comment.cues | mention.cues, ..mention })
        });
        titled.chain(entries).chain(self.in_settings(text)).collect()
    }

    /// The folders that a sample sets on their capability's page, as in `paths = [".tool/skills"]`.
    /// They may be the defaults, or only an example.
    fn in_settings(&self, text: &str) -> impl Iterator<Item = PathMention> {
        let noun = self.context().page_topic.map(Capability::as_str);
        let folders = text.split('"').filter(move |value| {
            noun.is_some_and(|noun| is_same_noun(leaf(value), noun)) && !value.starts_with("./")
        });
        folders.filter_map(|folder| self.mention(folder, folder, 0)).map(|mention| PathMention {
            stance: Stance::Example,
            cues: mention.cues | Cue::Location.into(),
            ..mention
        })
    }
}

/// "See [SKILLS.md](SKILLS.md)" names a page of the docs.
fn links_to_page(line: &Line<'_>, sentence: &Sentence<'_>, term: &Range<usize>) -> bool {
    let name = &sentence.text[term.clone()];
    line.text.spans.iter().filter(|span| span.range.contains(&(sentence.offset + term.start))).any(|span| {
        matches!(&span.style, Style::Link(target) if !target.contains("://") && name.ends_with(".md") && target.contains(name))
    })
}

fn is_contrasted(sentence: &Sentence<'_>, term: usize) -> bool {
    let mut turns = sentence.hits_in(0..term).filter(|hit| hit.classes.has(Cue::Turn));
    let names = |range| sentence.cues_in(range).capabilities().next().is_some();
    turns.any(|turn| {
        let at = turn.range.start;
        Word::Contrast.starts(&sentence.text[at..])
            && names(0..at)
            && !names(at..sentence.text.len())
    })
}

/// "Reads `x`", or "`x` is loaded".
fn is_read(sentence: &Sentence<'_>, run: Range<usize>, clause: Range<usize>) -> bool {
    let text = sentence.text;
    let passive = sentence
        .hits_in(run.end..clause.end)
        .find(|hit| hit.classes.has(Cue::Reads))
        .is_some_and(|hit| {
            Word::Copula.starts(&text[hit.range.clone()])
                && at_most(1, &text[run.end..hit.range.start])
        });
    let mut before = sentence.hits_in(clause.start..run.start);
    passive
        || before.any(|hit| {
            hit.classes.has(Cue::Reads)
                && text[hit.range.end..run.start]
                    .split_whitespace()
                    .filter(|word| !word.contains('.'))
                    .count()
                    <= BEFORE_OBJECT
        })
}

/// Paths that a writer left out of code font. Only those that can be nothing else count.
fn unmarked(sentence: &Sentence<'_>) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    sentence.text.split(' ').filter_map(move |token| {
        let start = at + token.len() - token.trim_start_matches(['(', '"']).len();
        at += token.len() + 1;
        let word = sentence.text[start..at - 1].trim_end_matches(['.', ',', ';', ':', ')', '"']);
        let dotted = word.starts_with("~/") || word.starts_with('.') && word.contains('/');
        ((dotted || is_capital_markdown(word)) && !sentence.in_code(start))
            .then_some(start..start + word.len())
    })
}
