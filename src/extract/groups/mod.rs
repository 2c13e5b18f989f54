//! Events, fields, tools and keys come in groups: a table's column, list items, sibling headings,
//! the keys of a sample, or a run of code terms in a sentence. This finds the groups and what
//! labels them. The signals of each kind of fact then weigh them.

mod attributes;
pub mod for_contract;
mod from_blocks;
mod from_samples;
mod from_sentences;
mod from_series;
mod name;

use attributes::need_in;
pub use name::{Spelling, is_compound, names_at_start, parts};

use super::labels;
use super::layout::{Body, Layout, Passage, at_most};
use super::sample::Syntax;
use super::topic::{PageRole, SectionContext, only};
use super::words::Word;
use crate::fact::{Attributes, Capability, Evidence};
use crate::language::lexicon::Set;
use crate::language::{Cue, Cues, Sentence, Stance};
use crate::model::doubt::GroupAddress;

/// The capabilities that are files with frontmatter.
pub const WITH_FIELDS: [Capability; 4] =
    [Capability::Agents, Capability::Skills, Capability::Commands, Capability::Rules];
/// Stands for a list in the path of a sample's key.
pub const LIST: &str = "[]";
/// The most words of a lead-in that is about its list alone.
const ANNOUNCEMENT: usize = 16;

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

/// How closely a lead-in is tied to the group after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    /// It only comes before.
    Loose,
    /// It ends in a colon.
    Colon,
    /// It ends in a colon and is about one name, whose values or parts then follow.
    OneName,
    /// It ends in a colon, is short, and is about nothing else.
    Announcement,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    /// Whether it is set in code font.
    pub coded: bool,
    pub stance: Stance,
    pub attributes: Attributes,
    pub summary: Option<String>,
    /// The start of its value in a sample; an opening bracket where more keys follow under it.
    pub value: String,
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
            value: String::new(),
            cues: Cues::default(),
            evidence,
        }
    }

    pub fn is_compound(&self) -> bool {
        is_compound(&self.name)
    }

    /// Whether a sample gives it a list or an object.
    pub fn holds_more(&self) -> bool {
        self.value.starts_with(['[', '{'])
    }

    /// Whether it is a name, and not just a word that starts a line.
    pub fn is_name(&self) -> bool {
        self.coded || self.is_compound()
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub shape: Shape,
    pub members: Vec<Member>,
    pub address: GroupAddress,
    pub context: SectionContext,
    /// What names the members outright: a column's header, the noun beside a run, a sample's key.
    pub label: Cues,
    /// The cues of the lead-in, or for a run, of its sentence.
    pub lead: Cues,
    /// The small words of the lead-in.
    pub lead_words: Set<Word>,
    pub tie: Tie,
    /// The status that its lead-in gives all members.
    announced: Option<Stance>,
    /// The cues of the whole paragraph of that sentence, and for a run in prose, of its heading.
    pub paragraph: Cues,
    /// The names that it stands under: headings, an enclosing item, the subject of its lead-in.
    pub under: Vec<String>,
    /// The keys and [`LIST`]s above it in a sample, nearest first.
    pub parents: Vec<String>,
    /// In a table of old and new names, the new ones.
    pub successors: Vec<String>,
    /// Whose file its lead-in or title says that it shows.
    pub file_of: Option<Capability>,
    /// Only for the keys of hooks and servers, exit codes and placeholders.
    pub around: for_contract::Surroundings,
}

impl Group {
    fn new(layout: &Layout<'_>, section: usize, shape: Shape, members: Vec<Member>) -> Self {
        let above = std::iter::successors(Some(section), |&at| layout.document.sections[at].parent);
        let under =
            above.take_while(|&at| at > 0).map(|at| &layout.headings[at]).flat_map(|heading| {
                let named = name::names_in_heading(heading).into_iter().map(|(name, _)| name);
                named.chain(
                    heading.sentences.iter().flat_map(Sentence::terms).filter_map(name::name_in),
                )
            });
        let anchor = layout.anchor(section).unwrap_or_default();
        Self {
            shape,
            members,
            address: GroupAddress { page: layout.page.id.clone(), section: anchor.to_owned() },
            context: layout.contexts[section],
            label: Cues::default(),
            lead: Cues::default(),
            lead_words: Set::default(),
            tie: Tie::Loose,
            announced: None,
            paragraph: Cues::default(),
            under: under.map(str::to_owned).collect(),
            parents: Vec::new(),
            successors: Vec::new(),
            file_of: None,
            around: Default::default(),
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
        let (Some(line), Some(lead)) = (&passage.lead.line, passage.lead.sentence()) else {
            return group;
        };
        (group.paragraph, group.lead_words) = (line.cues, Word::all_in(lead.text));
        group.file_of = from_sentences::file_of(layout, lead);
        if passage.lead.in_item {
            group.under.extend(names_at_start(line).into_iter().map(|(name, _)| name.to_owned()));
        }
        let colon = lead.text.ends_with(':');
        let subject = only(lead.terms()).and_then(name::name_in).filter(|_| colon);
        let is_bare = lead.code.is_empty() && !lead.text.contains([',', ';', '(']);
        group.under.extend(subject.map(str::to_owned));
        group.tie = match colon || passage.lead.in_item && !lead.text.ends_with('.') {
            false => Tie::Loose,
            true if subject.is_some() => Tie::OneName,
            true if is_bare && at_most(ANNOUNCEMENT, lead.text) => Tie::Announcement,
            true => Tie::Colon,
        };
        if group.tie == Tie::Announcement && group.is_listing() {
            group.announced = labels::lead_stance(lead).filter(|stance| stance.status().is_some());
        }
        group
    }

    /// Whether the page sets the members out one by one.
    pub fn is_listing(&self) -> bool {
        matches!(self.shape, Shape::Table | Shape::Headings | Shape::List)
    }

    /// Whether its heading makes it a list of exceptions, or a comparison with another product.
    pub fn is_exception(&self) -> bool {
        self.context.headings.any(&[Cue::Compare, Cue::NotAfter])
    }

    /// Whether it is the top level of a sample in one of these syntaxes.
    pub fn is_top_of(&self, syntaxes: &[Syntax]) -> bool {
        self.parents.is_empty() && syntaxes.iter().any(|&syntax| self.shape == Shape::Keys(syntax))
    }

    /// The capability whose files this would describe.
    pub fn owner(&self) -> Option<Capability> {
        let SectionContext { topic, page_topic, heading, .. } = self.context;
        let by_heading = only(WITH_FIELDS.into_iter().filter(|&c| heading.touch(c)));
        // The section "Hooks" of a page on subagents is about their files still.
        let by_topic =
            topic.into_iter().chain(page_topic).find(|topic| WITH_FIELDS.contains(topic));
        self.file_of.or(by_topic).or(by_heading.filter(|&c| heading.has(Cue::of(c))))
    }

    pub fn count(&self, test: impl Fn(&Member) -> bool) -> usize {
        self.members.iter().filter(|member| test(member)).count()
    }

    /// Whether at least half of the members pass a test.
    pub fn most(&self, test: impl Fn(&Member) -> bool) -> bool {
        2 * self.count(test) >= self.members.len()
    }

    pub fn any(&self, test: impl Fn(&Member) -> bool) -> bool {
        self.members.iter().any(test)
    }

    pub fn all(&self, test: impl Fn(&Member) -> bool) -> bool {
        self.members.iter().all(test)
    }

    /// Whether the members of a listing that say nothing themselves are required.
    pub fn need_of_the_rest(&self) -> Option<bool> {
        if !self.is_listing() || self.any(|member| member.attributes.required.is_some()) {
            // A listing that marks its required members leaves the others optional.
            return (self.is_listing() && self.any(|m| m.attributes.required == Some(true)))
                .then_some(false);
        }
        // "Required fields:" speaks for each member, unless it also speaks of optional ones.
        let cues = [self.label, self.lead, self.context.heading]
            .into_iter()
            .find(|&cues| need_in(cues).is_some())?;
        // "Only `a` is required." speaks for that one.
        let of_some = cues.has(Cue::Limit) && self.tie == Tie::Loose;
        let of_members = !of_some
            && (!cues.has(Cue::Demands) || cues.has(Cue::Field) || self.tie == Tie::Announcement);
        need_in(cues).filter(|_| of_members && cues.has(Cue::Required) != cues.has(Cue::Optional))
    }

    /// What the docs do with a member: in its own words, or else in the heading or the lead-in.
    pub fn stance(&self, member: &Member) -> Stance {
        let listed = self.announced.or(self.context.stance).filter(|_| self.is_listing());
        let planned = self.context.stance.filter(|&stance| stance == Stance::Plans);
        match member.stance {
            Stance::Asserts | Stance::Example => listed.or(planned).unwrap_or(Stance::Asserts),
            own => own,
        }
    }
}

/// All groups of a page.
pub fn collect(layout: &Layout<'_>) -> Vec<Group> {
    let mut groups = from_blocks::headings(layout);
    let states_facts = |section: usize| layout.contexts[section].role != PageRole::History;
    for passage in layout.passages.iter().filter(|_| states_facts(0)) {
        match &passage.body {
            Body::Table { header, rows } => {
                groups.extend(from_blocks::table(layout, passage, header, rows))
            }
            _ if !states_facts(passage.section) => {}
            Body::List { items, definitions, .. } => {
                groups.extend(from_blocks::list(layout, passage, items, definitions))
            }
            Body::Code(code) => groups.extend(from_samples::groups(layout, passage, code)),
            Body::Prose(_) => {}
        }
        let lines = passage.lines().filter(|_| states_facts(passage.section));
        groups.extend(lines.flat_map(|line| from_sentences::runs(layout, passage, line)));
    }
    groups.retain(|group| !group.members.is_empty());
    groups
}
