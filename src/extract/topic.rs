//! Role, then topic: whether a section states facts, and which capability it is about.

use std::ops::Range;

use super::labels;
use super::layout::{Body, Layout, Line};
use super::page_topic::{PageProfile, is_homonym};
use super::sample;
use super::words::Word;
use crate::fact::{Capability, Kind};
use crate::language::endings::is_plural;
use crate::language::lexicon::{Set, words};
use crate::language::{Cue, Cues, GRAMMAR, Sentence, Stance};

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

pub fn is_rated(capability: Capability) -> bool {
    Capability::RATED.contains(&capability)
}

/// The one capability that these cues name outright.
pub fn named(cues: Cues) -> Option<Capability> {
    if cues.capabilities().next().is_some() {
        return only(cues.capabilities());
    }
    [Capability::Extensions, Capability::Config].into_iter().find(|&c| cues.has(Cue::of(c)))
}

/// The capability of a heading that is just an everyday word for it, such as "Workflows".
pub fn loosely_named(layout: &Layout<'_>, line: &Line<'_>) -> Option<Capability> {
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
