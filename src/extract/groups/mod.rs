//! Events, fields, tools and keys come in groups: a table's column, list items, sibling headings,
//! the keys of a sample, or a run of code terms in a sentence. This finds the groups and what
//! labels them; the rules for each kind of fact then accept or refuse a group as a whole.

mod attributes;
mod from_blocks;
mod from_samples;
mod from_sentences;
mod name;

pub use name::{Spelling, is_compound, names_at_start, parts};

use super::layout::{Body, Layout, Passage};
use super::rulings::{Rank, Rulings};
use super::sample::Syntax;
use super::topic::{Setting, only};
use crate::fact::{Attributes, Capability, Evidence, Fact, Kind, Status};
use crate::language::{Cue, Cues, Stance};

/// The capabilities that are files with frontmatter.
pub const WITH_FIELDS: [Capability; 4] =
    [Capability::Agents, Capability::Skills, Capability::Commands, Capability::Rules];

/// How a group is written, from the most believable to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Table,
    Headings,
    List,
    /// Code terms in a sentence.
    Run,
    /// The keys of one object in a sample.
    Keys(Syntax),
    /// The values that one key or call takes in a sample.
    Values,
}

impl Shape {
    /// Whether the page sets the members out one by one.
    pub fn is_listing(self) -> bool {
        matches!(self, Self::Table | Self::Headings | Self::List)
    }
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    /// Whether it is set in code font.
    pub coded: bool,
    pub stance: Stance,
    pub attributes: Attributes,
    pub summary: Option<String>,
    /// The cues of what is said about it.
    pub cues: Cues,
    pub evidence: Evidence,
}

impl Member {
    fn new(name: &str, evidence: Evidence) -> Self {
        Self {
            name: name.to_owned(),
            coded: true,
            stance: Stance::Asserts,
            attributes: Attributes::default(),
            summary: None,
            cues: Cues::default(),
            evidence,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub shape: Shape,
    pub members: Vec<Member>,
    pub setting: Setting,
    /// What names the members outright: a column's header, the noun beside a run, a sample's key.
    pub label: Cues,
    /// The cues of the lead-in, or for a run, of its sentence.
    pub lead: Cues,
    /// The names that it stands under: headings, an enclosing item, a sample's key.
    pub under: Vec<String>,
    /// Whether its lead-in ends in a colon.
    pub led_in: bool,
    /// Whether its lead-in is about it alone: a short sentence that ends in a colon.
    pub announced: bool,
    /// Whether its lead-in is about one name, whose values or parts it then lists.
    pub of_one_name: bool,
    /// Whose file its lead-in or title says that it shows.
    pub file_of: Option<Capability>,
    /// Whether its page speaks of hooking into events anywhere.
    pub page_hooks: bool,
    /// Whether its page speaks of frontmatter anywhere.
    pub page_frontmatter: bool,
    /// Whether its section, the one before or the one above speaks of frontmatter or shows some.
    pub near_frontmatter: bool,
}

impl Group {
    fn new(layout: &Layout<'_>, section: usize, shape: Shape, members: Vec<Member>) -> Self {
        let above = std::iter::successors(Some(section), |&at| layout.document.sections[at].parent);
        let under = above
            .take_while(|&at| at > 0)
            .flat_map(|at| name::names_in_heading(&layout.headings[at]));
        Self {
            shape,
            members,
            setting: layout.settings[section],
            label: Cues::default(),
            lead: Cues::default(),
            under: under.map(|(name, _)| name.to_owned()).collect(),
            led_in: false,
            announced: false,
            of_one_name: false,
            file_of: None,
            page_hooks: false,
            page_frontmatter: false,
            near_frontmatter: false,
        }
    }

    /// A group in a passage, labelled by that passage's lead-in.
    fn within(
        layout: &Layout<'_>,
        passage: &Passage<'_>,
        shape: Shape,
        members: Vec<Member>,
    ) -> Self {
        let mut group = Self::new(layout, passage.section, shape, members);
        group.lead = passage.lead.cues;
        if let Some(lead) = passage.lead.sentence() {
            group.led_in =
                lead.text.ends_with(':') || passage.lead.in_item && !lead.text.ends_with('.');
            group.announced = group.led_in
                && lead.code.is_empty()
                && lead.text.len() < 100
                && !lead.text.contains([',', ';', '(']);
        }
        group.file_of = passage.lead.sentence().and_then(|s| from_sentences::file_of(layout, s));
        if let Some(item) = passage.lead.line.as_ref().filter(|_| passage.lead.in_item) {
            group.under.extend(names_at_start(item).into_iter().map(|(name, _)| name.to_owned()));
        }
        let lead =
            passage.lead.sentence().filter(|lead| lead.text.ends_with(':') && lead.code.len() == 1);
        let subject = lead.and_then(|lead| name::name_in(lead.terms().next()?));
        group.of_one_name = subject.is_some();
        group.under.extend(subject.map(str::to_owned));
        group
    }

    /// The capability whose files this would describe.
    pub fn owner(&self) -> Option<Capability> {
        let by_heading =
            || only(WITH_FIELDS.into_iter().filter(|&c| self.setting.heading.touch(c)));
        let by_topic = self.setting.topic.filter(|topic| WITH_FIELDS.contains(topic));
        self.file_of
            .or(by_topic)
            .or_else(|| by_heading().filter(|&c| self.setting.heading.has(Cue::of(c))))
    }

    /// The share of the members that pass a test.
    pub fn share(&self, test: impl Fn(&Member) -> bool) -> f32 {
        self.members.iter().filter(|member| test(member)).count() as f32 / self.members.len() as f32
    }

    /// A capability's own page beats a passing mention, and a table beats a sample.
    pub fn rank(&self, capability: Capability) -> Rank {
        let shape = match self.shape {
            Shape::Table
                if !self
                    .members
                    .iter()
                    .take(4)
                    .any(|m| m.summary.is_some() || m.attributes.required.is_some()) =>
            {
                2
            }
            Shape::Table => 0,
            Shape::Headings => 1,
            Shape::List => 2,
            Shape::Run => 3,
            Shape::Keys(_) | Shape::Values => 4,
        };
        let elsewhere = self.setting.page_topic != Some(capability);
        (shape + 5 * u8::from(elsewhere), usize::MAX - self.members.len())
    }

    /// What its heading, or a listing's lead-in, does with all of its members.
    fn stance(&self) -> Stance {
        let heading = self.setting.heading;
        let lead =
            if self.shape.is_listing() && self.announced { self.lead } else { Cues::default() };
        if (heading | lead).has(Cue::Planned) {
            Stance::Plans
        } else if self.shape == Shape::Run {
            Stance::Asserts
        } else if heading.has(Cue::RemovedBefore) || lead.has(Cue::RemovedAfter) {
            Stance::Removes
        } else if lead.has(Cue::NotAfter) && !lead.any(&[Cue::Turn, Cue::Joiner, Cue::Condition]) {
            Stance::Denies
        } else if (heading | lead).has(Cue::Legacy) {
            Stance::Deprecates
        } else {
            Stance::Asserts
        }
    }

    /// Takes a member as a fact, unless its sentence gives it away.
    pub fn take(
        &self,
        member: &Member,
        (capability, kind): (Capability, Kind),
        why: &str,
        rulings: &mut Rulings,
    ) {
        let stance = match member.stance {
            Stance::Asserts | Stance::Example => self.stance(),
            stance => stance,
        };
        let Some(status) = stance.status() else {
            return rulings.leave(&member.name, &member.evidence, "given to another product");
        };
        let mut fact = Fact::new(capability, kind, &member.name, member.evidence.clone());
        fact.status = status;
        fact.summary.clone_from(&member.summary);
        if matches!(kind, Kind::Field | Kind::ConfigKey) {
            fact.attributes = member.attributes.clone();
        }
        // One sentence that denies a name does not outweigh any statement that it is there.
        let (rank, size) = self.rank(capability);
        let doubted = status == Status::Ignored
            && (self.shape == Shape::Run || member.stance != Stance::Denies);
        rulings.take((rank + 10 * u8::from(doubted), size), fact, why);
    }

    pub fn leave(&self, why: &str, rulings: &mut Rulings) {
        self.members.iter().for_each(|member| rulings.leave(&member.name, &member.evidence, why));
    }
}

/// The groups of a page that could bear on a capability.
pub fn collect(layout: &Layout<'_>) -> Vec<Group> {
    let mut found = from_blocks::headings(layout);
    let mut frontmatter: Vec<_> =
        layout.headings.iter().map(|h| h.cues.has(Cue::Frontmatter)).collect();
    let mut page_hooks = false;
    for (passage, _) in layout.stating() {
        let mut groups = match &passage.body {
            Body::Table { header, rows } => from_blocks::table(layout, passage, header, rows),
            Body::List { items, definitions, .. } => {
                from_blocks::list(layout, passage, items, definitions).into_iter().collect()
            }
            Body::Code(code) => from_samples::groups(layout, passage, code),
            Body::Prose(_) => Vec::new(),
        };
        frontmatter[passage.section] |=
            groups.iter().any(|g| g.shape == Shape::Keys(Syntax::Frontmatter));
        for sentence in passage.sentences() {
            page_hooks |= sentence.cues.has(Cue::Hooks);
            frontmatter[passage.section] |= sentence.cues.has(Cue::Frontmatter);
            if !sentence.is_question() {
                groups.extend(from_sentences::runs(layout, passage, sentence));
            }
        }
        found.extend(groups.into_iter().map(|group| (passage.section, group)));
    }
    let relevant = |group: &Group| {
        let said = group.label | group.lead | group.setting.headings;
        let topic = group.setting.topic.filter(|&topic| {
            topic != Capability::Config || group.setting.page_topic == Some(topic)
        });
        let topical = topic.is_some() || group.file_of.is_some();
        !group.members.is_empty() && (topical || said.any(&[Cue::Hooks, Cue::Frontmatter]))
    };
    let page_frontmatter = frontmatter.contains(&true);
    let place = |(section, group): (usize, Group)| {
        let parent = layout.document.sections[section].parent;
        let near_frontmatter = frontmatter[section.saturating_sub(1)..=section].contains(&true)
            || parent.is_some_and(|at| frontmatter[at]);
        Group { page_hooks, page_frontmatter, near_frontmatter, ..group }
    };
    found.into_iter().map(place).filter(relevant).collect()
}
