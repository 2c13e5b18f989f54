//! Which capability a whole page is about, and whether it only shares that capability's word.

use std::cmp::Reverse;

use super::layout::{Layout, Line, Passage, at_most};
use super::paths::{capability_of_file, is_instruction_file};
use super::signal::{Score, signals};
use super::words::Word;
use crate::fact::Capability;
use crate::language::endings::{is_plural, is_same_noun};
use crate::language::lexicon::words;
use crate::language::place::Place;
use crate::language::{Cue, Cues, Sentence};

use super::topic::{is_rated, loosely_named, named, only};

/// How many sentences open a page.
const OPENING: usize = 4;
/// A page keeps to a subject that it names in at least one sentence of so many.
const RECURRING: usize = 12;

/// The most words between "are" and the noun that defines a title.
const BEFORE_DEFINITION: usize = 3;

/// The score of each capability as a page's topic.
pub fn scores(layout: &Layout<'_>) -> Vec<Score> {
    let profile = layout.headings.first().map(|title| PageProfile::of(layout, title));
    profile.iter().flat_map(PageProfile::scores).map(|(score, _)| score).collect()
}

signals! { pub TOPIC: PossibleTopic<'_> = |&PossibleTopic { page, capability, named: outright }| {
    /// Most pages are on none of the capabilities.
    presumption: -4 if true;
    /// The title names it.
    in_title: 28 if is_rated(capability) && page.title.cues.has(outright);
    /// The title names several.
    several_in_title: -60 if page.title.cues.capabilities().count() > 1;
    /// The title is an everyday word for it.
    everyday_title: 24 if loosely_named(page.layout, page.title) == Some(capability);
    /// The file's name names it.
    in_file_name: 20 if only(page.file.capabilities()) == Some(capability);
    /// A folder's name names it, and the title nothing else.
    in_folder_name: 12 if only(page.path.capabilities()) == Some(capability) && named(page.title.cues).is_none();
    /// The title or the file's name says settings or extensions.
    general_title: 5 if !is_rated(capability) && named(page.name()) == Some(capability);
    /// The opening says that the title's extensions are MCP servers.
    servers_by_another_name: 10 if capability == Capability::Mcp && page.equates_extensions();
    /// The title hints at it, and most files on the page are its own.
    its_files: 9 if page.shows_files_of(capability) && !page.name().has(Cue::Extensions);
    /// The opening names it, and the page keeps to it.
    keeps_to_it: 7 if page.keeps_to(capability) && is_rated(capability);
    /// The opening names settings or extensions, and the page keeps to them.
    keeps_to_general: 5 if page.keeps_to(capability) && !is_rated(capability);
    /// The opening says what it does, and the page gives a path.
    described: 6 if page.describes(capability);
    /// The opening speaks of hooks, and a heading of events.
    lists_events: 6 if capability == Capability::Hooks && page.lists_events();
    /// The first sentence says that the title's things are it.
    defined_as_it: 8 if page.defines_title() == Some(capability);
}}

/// Whether a section, with those under it, uses a capability's word for something else: rules that
/// permit or lint much more than they instruct, or prompts that are built in and that nobody invokes.
pub fn is_homonym(layout: &Layout<'_>, section: usize, capability: Capability) -> bool {
    let sections = layout.document.sections.iter().enumerate().skip(section + 1);
    let below = sections.take_while(|(_, own)| own.parent >= Some(section)).map(|(at, _)| at);
    let passages = below.chain([section]).flat_map(|at| layout.passages_of(at));
    let count = |test: fn(&Sentence<'_>) -> bool| {
        passages.clone().flat_map(Passage::sentences).filter(|sentence| test(sentence)).count()
    };
    match capability {
        Capability::Rules => count(|s| s.cues.has(Cue::Permitting)) > 2 * count(instructs),
        Capability::Commands if Word::Prompt.is_in(layout.headings[section].plain()) => {
            count(|s| s.cues.has(Cue::BuiltIn)) > 0 && count(invokes) == 0
        }
        _ => false,
    }
}

fn instructs(sentence: &Sentence<'_>) -> bool {
    sentence.cues.any(&[Cue::RulesDescribed, Cue::Markdown])
        || sentence.text.contains(".md")
        || Word::Instructions.is_in(sentence.text)
}

fn invokes(sentence: &Sentence<'_>) -> bool {
    sentence.cues.has(Cue::Invoking) || sentence.terms().any(|term| term.starts_with('/'))
}

/// A capability as the possible topic of a page.
pub struct PossibleTopic<'a> {
    page: &'a PageProfile<'a>,
    capability: Capability,
    /// The class of its nouns.
    named: Cue,
}

/// What a page's names and words point to.
pub struct PageProfile<'a> {
    layout: &'a Layout<'a>,
    title: &'a Line<'a>,
    /// The cues of its file's name, and of its whole path.
    file: Cues,
    pub path: Cues,
    sentences: Vec<&'a Sentence<'a>>,
    /// The classes of each phrase in its opening and its description.
    opening: Vec<Cues>,
    /// The capability of each file that it names.
    files: Vec<Capability>,
}

impl<'a> PageProfile<'a> {
    pub fn of(layout: &'a Layout<'a>, title: &'a Line<'a>) -> Self {
        let (vocabulary, id) = (layout.vocabulary, &layout.page.id);
        let cues = |name: &str| vocabulary.classes(&name.replace(['_', '/'], " "));
        let sentences: Vec<_> = layout.passages.iter().flat_map(Passage::sentences).collect();
        let description =
            layout.document.frontmatter.iter().filter(|(key, _)| key == "description");
        let described = description.flat_map(|(_, text)| vocabulary.scan(&text.plain, &[]));
        let opening = layout.prose().take(OPENING).flat_map(|sentence| &sentence.hits);
        let file_of = |term| match is_instruction_file(term, vocabulary) {
            true => Some(Capability::Rules),
            false => capability_of_file(term, vocabulary),
        };
        Self {
            layout,
            title,
            file: cues(id.trim_end_matches("/index").rsplit('/').next().unwrap_or(id)),
            path: cues(id),
            opening: opening
                .map(|hit| hit.classes)
                .chain(described.map(|hit| hit.classes))
                .collect(),
            files: sentences.iter().flat_map(|s| s.terms()).filter_map(file_of).collect(),
            sentences,
        }
    }

    fn scores(&self) -> Vec<(Score, Capability)> {
        let subject =
            |capability| PossibleTopic { page: self, capability, named: Cue::of(capability) };
        Capability::ALL.iter().map(|&c| (Score::of(TOPIC, &subject(c)), c)).collect()
    }

    /// The one capability with the best score: as the topic, or as a word for something else.
    pub fn topic(&self) -> (Option<Capability>, Option<Capability>) {
        let mut scores = self.scores();
        scores.sort_by_key(|(score, _)| Reverse(score.sum));
        let (best, capability) = &scores[0];
        let topic = Some(*capability).filter(|_| best.is_taken() && best.sum > scores[1].0.sum);
        let homonym = topic.filter(|&topic| is_homonym(self.layout, 0, topic));
        (topic.xor(homonym), homonym)
    }

    fn name(&self) -> Cues {
        self.title.cues | self.file
    }

    fn count(&self, test: impl Fn(&Sentence<'_>) -> bool) -> usize {
        self.sentences.iter().filter(|sentence| test(sentence)).count()
    }

    fn in_opening(&self, cue: Cue) -> usize {
        self.opening.iter().filter(|classes| classes.has(cue)).count()
    }

    fn files_of(&self, capability: Capability) -> usize {
        self.files.iter().filter(|&&own| own == capability).count()
    }

    fn shows_files_of(&self, capability: Capability) -> bool {
        let hinted = only(Capability::RATED.into_iter().filter(|&c| self.name().touch(c)));
        hinted == Some(capability) && 2 * self.files_of(capability) > self.files.len()
    }

    /// "Agent" and "command" are everyday words, so they count only beside another sign.
    fn hints_at(&self, capability: Capability) -> bool {
        match self.files_of(capability) {
            0 => self.name().touch(capability) && capability != Capability::Agents,
            _ => self.name().touch(capability) || self.in_opening(Cue::loosely(capability)) > 0,
        }
    }

    /// How often it names a capability. One of its files counts twice.
    fn mentions(&self, capability: Capability) -> usize {
        let loosely = if self.hints_at(capability) { Cue::loosely } else { Cue::of };
        let nouns = [Cue::of(capability), loosely(capability)];
        self.count(|s| s.cues.any(&nouns)) + 2 * self.files_of(capability)
    }

    fn is_general(&self) -> bool {
        self.name().any(&[Cue::Config, Cue::Extensions])
    }

    fn keeps_to(&self, capability: Capability) -> bool {
        let named = self.files_of(capability) + self.count(|s| s.cues.has(Cue::of(capability)));
        let opens =
            self.in_opening(Cue::of(capability)) > 0 || self.hints_at(capability) && named > 0;
        if !opens || self.is_general() {
            return false;
        }
        let own = self.mentions(capability);
        let rivals = Capability::RATED.into_iter().filter(|&other| other != capability);
        let rivals: usize = rivals.map(|other| self.mentions(other)).sum();
        // A page on settings or extensions speaks of all capabilities in turn.
        let rivals = if is_rated(capability) { rivals } else { rivals / 3 };
        own > 2 * rivals.max(1) && own * RECURRING >= self.sentences.len()
    }

    fn describes(&self, capability: Capability) -> bool {
        let cue = Cue::described(capability);
        let places = self.sentences.iter().flat_map(|s| s.terms()).filter_map(Place::parse);
        // A folder that is named as the page is one more sign.
        let signs = |place: Place| {
            self.in_opening(cue) + usize::from(is_same_noun(place.leaf(), self.title.plain()))
        };
        cue != Cue::of(capability)
            && self.in_opening(cue) > 0
            && !self.is_general()
            && places.map(signs).any(|signs| signs > 1)
    }

    /// "Fledglings are subagents that…", on the page "Fledglings".
    fn defines_title(&self) -> Option<Capability> {
        let (first, title) = (self.layout.prose().next()?, self.title.plain());
        let noun = &title[words(title).last()?];
        let verb = words(first.text).find(|word| Word::Copula.is_in(&first.text[word.clone()]))?;
        let subject = &first.text[words(&first.text[..verb.start]).last()?];
        let object = first
            .hits_in(verb.end..first.text.len())
            .filter(|hit| is_plural(&first.text[hit.range.clone()]))
            .find_map(|hit| hit.classes.capabilities().next().zip(Some(hit.range.start)));
        let (capability, at) =
            object.filter(|_| is_same_noun(subject, noun) && !self.is_general())?;
        at_most(BEFORE_DEFINITION, &first.text[verb.end..at]).then_some(capability)
    }

    fn lists_events(&self) -> bool {
        let opens = self.in_opening(Cue::Hooks) + self.in_opening(Cue::HooksDescribed) > 0;
        let of_other = self.path.any(&[Cue::Sdk, Cue::Extensions, Cue::Unrelated])
            || self.title.cues.any(&[Cue::Config, Cue::Extensions]);
        opens
            && !of_other
            && self.layout.headings.iter().any(|heading| heading.cues.has(Cue::Event))
    }

    fn equates_extensions(&self) -> bool {
        let opening = || self.layout.prose().take(OPENING).map(|sentence| sentence.cues);
        let equates =
            |cues: Cues| cues.has(Cue::Extensions) && cues.has(Cue::Mcp) && !cues.has(Cue::Package);
        self.title.cues.has(Cue::Extensions)
            && opening().any(equates)
            && only(opening().collect::<Cues>().capabilities()).is_some()
    }
}
