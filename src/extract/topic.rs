//! Role, then topic: whether a section states facts, and which capability it is about.

use std::cmp::Reverse;
use std::ops::Range;

use super::labels;
use super::layout::{Body, Layout, Line, Passage, at_most};
use super::paths::{capability_of_file, is_instruction_file};
use super::sample;
use super::signal::{Score, signals};
use super::words::Word;
use crate::fact::{Capability, Kind};
use crate::language::endings::{is_plural, is_same_noun};
use crate::language::lexicon::{Set, words};
use crate::language::place::Place;
use crate::language::{Cue, Cues, GRAMMAR, Sentence, Stance};

/// How many sentences open a page.
const OPENING: usize = 4;
/// A page keeps to a subject that it names in at least one sentence of so many.
const RECURRING: usize = 12;

/// The most words between "are" and the noun that defines a title.
const BEFORE_DEFINITION: usize = 3;

/// Whom a page or a section is written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum PageRole {
    #[default]
    Manual,
    /// The reference of an SDK or an API, or notes for contributors.
    Aside,
    /// Changelogs, plans, telemetry and migration guides, which state no facts.
    History,
}

impl PageRole {
    fn of(cues: Cues) -> Self {
        match cues {
            _ if cues.has(Cue::Silent) => Self::History,
            _ if cues.has(Cue::Sdk) => Self::Aside,
            _ => Self::Manual,
        }
    }

    /// Some words tell a role only in a page's path.
    fn of_path(id: &str) -> Self {
        let path = id.replace('_', " ");
        let mut folders = path.rsplit('/').skip(1);
        let name = id.rsplit('/').next().unwrap_or(id).as_bytes();
        match () {
            // A post's name starts with its date.
            () if matches!(name, [b'2', b'0', _, _, b'-', b'0' | b'1', _, b'-', ..]) => {
                Self::History
            }
            () if Word::Unreleased.is_in(&path)
                || folders.any(|name| !name.is_empty() && Word::Drafts.fills(name)) =>
            {
                Self::History
            }
            () if Word::Aside.is_in(&path) => Self::Aside,
            () => Self::Manual,
        }
    }
}

/// How much a section's word on a capability counts, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Authority {
    OwnPage,
    /// A page that is on the capability, and does not say so in its name, or is on some part of it.
    LikelyPage,
    OtherPage,
    Aside,
}

/// What the page and the headings above a section say of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SectionContext {
    pub role: PageRole,
    /// What the section is about.
    pub topic: Option<Capability>,
    /// Whether only an everyday word or the page's drift gave that topic.
    pub loose: bool,
    /// Whether the page's title has more to it than a capability's name.
    pub narrow: bool,
    /// The capability whose word the page uses for something else.
    pub homonym: Option<Capability>,
    /// What its page is about.
    pub page_topic: Option<Capability>,
    /// The cues of its own heading.
    pub heading: Cues,
    /// The kinds of fact whose noun stands in its own heading.
    pub heading_kinds: Set<Kind>,
    /// The cues of the last phrase of its heading: "Input events" is on events.
    pub last_noun: Cues,
    /// What its heading does with the names under it.
    pub stance: Option<Stance>,
    /// The cues of its heading and those above it, short of the title.
    pub headings: Cues,
    /// The cues of the page's title and file name.
    pub title: Cues,
    /// The cues of its text, and that of the sections before and above it.
    pub nearby: Cues,
    /// The cues of the whole page.
    pub page: Cues,
}

impl SectionContext {
    /// Whether it is about a capability, on its own page or by a heading on another.
    pub fn concerns(&self, capability: Capability) -> bool {
        self.topic == Some(capability) || self.headings.has(Cue::of(capability))
    }

    pub fn authority(&self, capability: Capability) -> Authority {
        match self.role {
            PageRole::Manual if self.page_topic != Some(capability) => Authority::OtherPage,
            PageRole::Manual if self.title.has(Cue::of(capability)) && !self.narrow => {
                Authority::OwnPage
            }
            PageRole::Manual => Authority::LikelyPage,
            _ => Authority::Aside,
        }
    }
}

/// The score of each capability as a page's topic.
pub fn scores(layout: &Layout<'_>) -> Vec<Score> {
    let profile = layout.headings.first().map(|title| PageProfile::of(layout, title));
    profile.iter().flat_map(PageProfile::scores).map(|(score, _)| score).collect()
}

/// The context of each section.
pub fn contexts(layout: &Layout<'_>) -> Vec<SectionContext> {
    let Some(title) = layout.headings.first() else { return Vec::new() };
    let mut texts: Vec<_> = layout.headings.iter().map(|heading| heading.cues).collect();
    for passage in &layout.passages {
        texts[passage.section] |= match passage.body {
            Body::Code(code) if sample::is_frontmatter(code) => Cue::Frontmatter.into(),
            _ => passage.lines().map(|line| line.cues).collect(),
        };
    }
    let profile = PageProfile::of(layout, title);
    let (topic, homonym) = profile.topic();
    let cues = title.cues | profile.path;
    let page = SectionContext {
        role: PageRole::of(cues).max(PageRole::of_path(&layout.page.id)),
        topic,
        page_topic: topic,
        loose: topic.is_some_and(|topic| !cues.has(Cue::of(topic))),
        narrow: extra_words(layout, title) > 1,
        homonym,
        title: cues,
        nearby: texts[0],
        page: texts.iter().copied().collect(),
        ..SectionContext::default()
    };
    let mut contexts = vec![page];
    for (index, line) in layout.headings.iter().enumerate().skip(1) {
        let parent = layout.document.sections[index].parent.unwrap_or(0);
        let above = contexts[parent];
        // Within one capability, a heading that names another mostly tells how the two combine.
        let own = if above
            .topic
            .is_some_and(|topic| is_rated(topic) && (cues | above.headings).touch(topic))
        {
            let in_title = loosely_named(layout, line)
                .filter(|&own| title.cues.touch(own) && above.topic != Some(own));
            only(line.cues.capabilities()).filter(|_| extra_words(layout, line) == 0).or(in_title)
        } else {
            named(line.cues).or_else(|| loosely_named(layout, line))
        };
        let leaves_rules = line.cues.has(Cue::Unrelated) && above.topic == Some(Capability::Rules);
        let homonym = own.filter(|&own| is_homonym(layout, index, own)).or(above.homonym);
        let homonym = homonym.or(above.topic.filter(|_| leaves_rules && own.is_none()));
        let own = own.filter(|&own| {
            homonym != Some(own) && (is_rated(own) || !above.topic.is_some_and(is_rated))
        });
        contexts.push(SectionContext {
            role: above.role.max(PageRole::of(line.cues)),
            topic: own.filter(|&own| own != Capability::Config).or(above.topic).or(own),
            loose: own.map_or(above.loose, |own| !line.cues.has(Cue::of(own))),
            homonym,
            heading: line.cues,
            heading_kinds: GRAMMAR.kinds.classes(line.plain()),
            stance: labels::heading_stance(line),
            last_noun: line
                .sentences
                .iter()
                .flat_map(|s| &s.hits)
                .last()
                .map(|hit| hit.classes)
                .unwrap_or_default(),
            headings: above.headings | line.cues,
            nearby: texts[index] | texts[index - 1] | texts[parent],
            ..above
        });
    }
    contexts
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
fn is_homonym(layout: &Layout<'_>, section: usize, capability: Capability) -> bool {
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
struct PageProfile<'a> {
    layout: &'a Layout<'a>,
    title: &'a Line<'a>,
    /// The cues of its file's name, and of its whole path.
    file: Cues,
    path: Cues,
    sentences: Vec<&'a Sentence<'a>>,
    /// The classes of each phrase in its opening and its description.
    opening: Vec<Cues>,
    /// The capability of each file that it names.
    files: Vec<Capability>,
}

impl<'a> PageProfile<'a> {
    fn of(layout: &'a Layout<'a>, title: &'a Line<'a>) -> Self {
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
    fn topic(&self) -> (Option<Capability>, Option<Capability>) {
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

pub fn is_rated(capability: Capability) -> bool {
    Capability::RATED.contains(&capability)
}

/// The one capability that these cues name outright.
fn named(cues: Cues) -> Option<Capability> {
    if cues.capabilities().next().is_some() {
        return only(cues.capabilities());
    }
    [Capability::Extensions, Capability::Config].into_iter().find(|&c| cues.has(Cue::of(c)))
}

/// The capability of a heading that is just an everyday word for it, such as "Workflows".
fn loosely_named(layout: &Layout<'_>, line: &Line<'_>) -> Option<Capability> {
    let capability =
        only(Capability::RATED.into_iter().filter(|&c| line.cues.has(Cue::loosely(c))))?;
    let configured = line.cues.any(&[Cue::Config, Cue::Field]) || Word::Format.is_in(line.plain());
    // "The agent" is the product itself.
    let is_product = capability == Capability::Agents
        && !line.sentences.iter().any(|sentence| names_several(sentence, Cue::AgentsLoosely));
    let fits = extra_words(layout, line) <= usize::from(configured) && (configured || !is_product);
    fits.then_some(capability)
}

/// Whether a sentence has a noun of a class in the plural.
pub fn names_several(sentence: &Sentence<'_>, cue: Cue) -> bool {
    let mut nouns = sentence.hits.iter().filter(|hit| hit.classes.has(cue));
    nouns.any(|hit| is_plural(&sentence.text[hit.range.clone()]))
}

/// How many of a heading's words go beyond naming a capability, its maturity and the product.
pub fn extra_words(layout: &Layout<'_>, line: &Line<'_>) -> usize {
    line.sentences.iter().map(|s| extra_words_in(layout, s, 0..s.text.len())).sum()
}

/// The same, for a part of a sentence.
pub fn extra_words_in(layout: &Layout<'_>, sentence: &Sentence<'_>, range: Range<usize>) -> usize {
    const PLAIN: [Cue; 7] = [
        Cue::Filler,
        Cue::Early,
        Cue::Legacy,
        Cue::Opening,
        Cue::Cli,
        Cue::Feature,
        Cue::Extensions,
    ];
    let plain = |cues: Cues| cues.any(&PLAIN) || Capability::RATED.iter().any(|&c| cues.touch(c));
    let text = sentence.text;
    let is_extra = |word: &Range<usize>| {
        let covered =
            sentence.hits.iter().any(|hit| hit.range.contains(&word.start) && plain(hit.classes));
        let is_file = text[word.end..].starts_with(".md") || text[..word.end].ends_with(".md");
        !covered && !is_file && !layout.is_proper_noun(&text[word.clone()])
    };
    let all =
        words(&text[range.clone()]).map(|word| range.start + word.start..range.start + word.end);
    all.filter(is_extra).count()
}

/// The item of a sequence that has exactly one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
