//! Role, then topic: whether a section states facts, and which capability it is about.

use std::ops::Range;

use super::layout::{Body, Layout, Line};
use super::paths::{capability_of_file, is_instruction_file};
use crate::fact::Capability;
use crate::language::lexicon::words;
use crate::language::place::Place;
use crate::language::{Cue, Cues, Sentence};

/// What the page and the headings above a section say of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setting {
    /// Changelogs, telemetry and migration guides state no facts.
    pub silent: bool,
    /// An SDK page counts only where the user docs are silent.
    pub sdk: bool,
    /// What the section is about.
    pub topic: Option<Capability>,
    /// Whether only an everyday word or the page's drift gave that topic.
    pub loose: bool,
    /// The capability whose word the page uses for something else.
    pub homonym: Option<Capability>,
    /// What its page is about.
    pub page_topic: Option<Capability>,
    /// The cues of its own heading.
    pub heading: Cues,
    /// The cues of its heading and those above it, short of the title.
    pub headings: Cues,
    /// The cues of the page's title and file name.
    pub title: Cues,
}

impl Setting {
    /// Whether it is about a capability, on its own page or by a heading on another.
    pub fn concerns(&self, capability: Capability) -> bool {
        self.topic == Some(capability) || self.headings.has(Cue::of(capability))
    }
}

/// The setting of each section.
pub fn settings(layout: &Layout<'_>) -> Vec<Setting> {
    let Some(title) = layout.headings.first() else { return Vec::new() };
    let file = layout.vocabulary.classes(&layout.page.id.replace(['_', '/'], " "));
    let page_topic = page_topic(layout, title, file);
    let homonym = page_topic.filter(|&topic| is_homonym(layout, topic, title));
    let page_topic = page_topic.filter(|_| homonym.is_none());
    let cues = title.cues | file;
    let page = Setting {
        silent: cues.has(Cue::Silent),
        sdk: cues.has(Cue::Sdk),
        topic: page_topic,
        page_topic,
        loose: page_topic.is_some_and(|topic| !cues.has(Cue::of(topic))),
        homonym,
        title: cues,
        ..Setting::default()
    };
    let mut settings = vec![page];
    for (section, line) in layout.document.sections.iter().zip(&layout.headings).skip(1) {
        let above = section.parent.and_then(|parent| settings.get(parent)).copied().unwrap_or(page);
        // Within one capability, a heading that names another mostly tells how the two combine.
        let settled = above.topic.is_some_and(|topic| Capability::RATED.contains(&topic));
        let own = named(line.cues).filter(|_| !settled || extra_words(layout, line) == 0);
        let own = own.or_else(|| loosely_named(layout, line).filter(|_| !settled));
        let own = own
            .filter(|&own| (Capability::RATED.contains(&own) || !settled) && homonym != Some(own));
        settings.push(Setting {
            silent: above.silent || line.cues.has(Cue::Silent),
            sdk: above.sdk || line.cues.has(Cue::Sdk),
            topic: own.filter(|&own| own != Capability::Config).or(above.topic).or(own),
            loose: own.map_or(above.loose, |own| !line.cues.has(Cue::of(own))),
            heading: line.cues,
            headings: above.headings | line.cues,
            ..above
        });
    }
    settings
}

/// What a page is about, by its title, then its file name, then what it says.
fn page_topic(layout: &Layout<'_>, title: &Line<'_>, file: Cues) -> Option<Capability> {
    if title.cues.capabilities().count() > 1 {
        return None;
    }
    let leaf = layout.page.id.rsplit('/').find(|&segment| segment != "index").unwrap_or_default();
    let leaf = layout.vocabulary.classes(&leaf.replace('_', " "));
    let by_name = only(title.cues.capabilities())
        .or_else(|| loosely_named(layout, title))
        .or_else(|| only(leaf.capabilities()))
        .or_else(|| only(file.capabilities()).filter(|_| named(title.cues).is_none()));
    by_name
        .or_else(|| extensions_as_mcp(layout, title.cues))
        .or_else(|| by_content(layout, title.cues | leaf))
        .or_else(|| named(title.cues | leaf))
}

/// Whether a page's "rules" are permissions, or its "prompts" are the product's own.
fn is_homonym(layout: &Layout<'_>, topic: Capability, title: &Line<'_>) -> bool {
    let count = |test: &dyn Fn(&Sentence<'_>) -> bool| {
        layout.passages.iter().flat_map(|p| p.sentences()).filter(|s| test(s)).count()
    };
    match topic {
        Capability::Rules => {
            let instructs = count(&|s| {
                s.cues.any(&[Cue::RulesDescribed, Cue::Markdown])
                    || s.text.contains(".md")
                    || s.text.contains("nstructions")
            });
            count(&|s| s.cues.has(Cue::Permitting)) > 2 * instructs
        }
        Capability::Commands if title.plain().to_lowercase().contains("prompt") => {
            count(&|s| s.cues.has(Cue::BuiltIn)) > 0
                && count(&|s| {
                    s.cues.has(Cue::Invoking)
                        || s.text.contains("lash command")
                        || s.terms().any(|term| term.starts_with('/'))
                }) == 0
        }
        _ => false,
    }
}

/// Some vendors' "extensions" are MCP servers, and their page opens by saying so.
fn extensions_as_mcp(layout: &Layout<'_>, title: Cues) -> Option<Capability> {
    let opening = || layout.passages_of(0).iter().flat_map(|passage| passage.sentences()).take(5);
    let equates = opening()
        .any(|s| s.cues.has(Cue::Extensions) && s.cues.has(Cue::Mcp) && !s.cues.has(Cue::Package));
    only(opening().map(|s| s.cues).collect::<Cues>().capabilities())
        .filter(|_| equates && title.has(Cue::Extensions))
}

/// The capability that a page's opening describes and that the page then keeps to.
fn by_content(layout: &Layout<'_>, title: Cues) -> Option<Capability> {
    let sentences = || layout.passages.iter().flat_map(|passage| passage.sentences());
    let prose = layout.passages.iter().filter(|passage| matches!(passage.body, Body::Prose(_)));
    let description = layout.document.frontmatter.iter().filter(|(key, _)| key == "description");
    let described = description.flat_map(|(_, text)| layout.vocabulary.scan(&text.plain, &[]));
    let opening: Vec<_> = prose
        .flat_map(|passage| passage.sentences())
        .take(4)
        .flat_map(|s| s.hits.clone())
        .chain(described)
        .collect();
    let files: Vec<_> = sentences()
        .flat_map(Sentence::terms)
        .filter_map(|term| {
            is_instruction_file(term, layout.vocabulary)
                .then_some(Capability::Rules)
                .or_else(|| capability_of_file(term, layout.vocabulary))
        })
        .collect();
    let weigh = |&capability: &Capability| {
        let in_opening = |cue| opening.iter().filter(|hit| hit.classes.has(cue)).count();
        let (outright, described) =
            (in_opening(Cue::of(capability)), in_opening(Cue::described(capability)));
        let own_files = files.iter().filter(|&&own| own == capability).count();
        // "Agent" and "command" are everyday words, so they count only beside another sign.
        let hinted = title.touch(capability) && (capability != Capability::Agents || own_files > 0)
            || own_files > 0 && in_opening(Cue::loosely(capability)) > 0;
        let names = |cues: Cues| cues.has(Cue::of(capability)) || hinted && cues.touch(capability);
        let mentions = sentences().filter(|sentence| names(sentence.cues)).count() + 2 * own_files;
        let defined = described > 1
            && Cue::described(capability) != Cue::of(capability)
            && sentences().any(|s| s.terms().any(|term| Place::parse(term).is_some()));
        (
            capability,
            mentions,
            outright > 0
                || hinted && sentences().any(|s| s.cues.has(Cue::of(capability)))
                || hinted && own_files > 0,
            defined,
        )
    };
    let weights: Vec<_> = Capability::ALL.iter().map(weigh).collect();
    let rated = |capability| Capability::RATED.contains(&capability);
    let total: usize = weights.iter().filter(|weight| rated(weight.0)).map(|weight| weight.1).sum();
    let dominant = weights.iter().filter(|&&(capability, mentions, opens, _)| {
        let others = if rated(capability) { total - mentions } else { total / 3 };
        opens && mentions > 2 * others.max(1) && mentions * 12 >= sentences().count()
    });
    let dominant = dominant.max_by_key(|&&(capability, mentions, ..)| {
        (mentions << usize::from(rated(capability)), rated(capability))
    });
    let titled = only(Capability::RATED.into_iter().filter(|&c| title.touch(c)))
        .filter(|c| files.iter().filter(|own| *own == c).count() * 2 > files.len());
    if titled.is_some() && !title.has(Cue::Extensions) {
        return titled;
    }
    // A page of tools that opens on subagents lists the tools that those can be given.
    if title.has(Cue::Tool)
        && sentences().next().and_then(|first| only(first.cues.capabilities()))
            == Some(Capability::Agents)
    {
        return Some(Capability::Agents);
    }
    let defined = || only(weights.iter().filter(|weight| weight.3));
    let general = title.any(&[Cue::Config, Cue::Extensions]);
    dominant
        .filter(|weight| rated(weight.0))
        .or_else(defined)
        .or(dominant)
        .map(|weight| weight.0)
        .filter(|_| !general)
}

/// The one capability that these cues name outright.
pub fn named(cues: Cues) -> Option<Capability> {
    if cues.capabilities().next().is_some() {
        return only(cues.capabilities());
    }
    [Capability::Extensions, Capability::Config].into_iter().find(|&c| cues.has(Cue::of(c)))
}

/// The capability of a heading that is just an everyday word for it, such as "Workflows".
fn loosely_named(layout: &Layout<'_>, line: &Line<'_>) -> Option<Capability> {
    let singular = words(line.plain()).any(|w| line.plain()[w].eq_ignore_ascii_case("agent"));
    let touched = Capability::RATED.into_iter().filter(|&c| line.cues.has(Cue::loosely(c)));
    let configured =
        line.cues.any(&[Cue::Config, Cue::Field]) || line.plain().to_lowercase().contains("format");
    only(touched).filter(|_| {
        extra_words(layout, line) <= usize::from(configured) && (!singular || configured)
    })
}

/// How many of a heading's words go beyond naming a capability, its maturity and the product.
pub fn extra_words(layout: &Layout<'_>, line: &Line<'_>) -> usize {
    line.sentences
        .iter()
        .map(|sentence| extra_words_in(layout, sentence, 0..sentence.text.len()))
        .sum()
}

/// The same, for a part of a sentence.
pub fn extra_words_in(layout: &Layout<'_>, sentence: &Sentence<'_>, range: Range<usize>) -> usize {
    let plain = |cues: Cues| {
        Capability::ALL
            .iter()
            .any(|&capability| capability != Capability::Config && cues.touch(capability))
            || cues.any(&[
                Cue::Filler,
                Cue::Early,
                Cue::Legacy,
                Cue::Opening,
                Cue::Cli,
                Cue::Feature,
            ])
    };
    let covered =
        |at| sentence.hits.iter().any(|hit| hit.range.contains(&at) && plain(hit.classes));
    let all = words(&sentence.text[range.clone()])
        .map(|word| range.start + word.start..range.start + word.end);
    let is_file = |word: &Range<usize>| {
        sentence.text[word.end..].starts_with(".md") || sentence.text[..word.end].ends_with(".md")
    };
    all.filter(|word| {
        !covered(word.start)
            && !is_file(word)
            && !layout.is_proper_noun(&sentence.text[word.clone()])
    })
    .count()
}

/// The item of a sequence that has exactly one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
