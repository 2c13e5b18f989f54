//! One place where a page names a path, with what is said around it.

use super::naming::{Homes, Naming, read};
use crate::extract::layout::Layout;
use crate::extract::topic::SectionContext;
use crate::fact::{Capability, Evidence};
use crate::language::place::Place;
use crate::language::{Cue, Cues, Stance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathForm {
    Prose,
    /// An entry of a list or a table of places.
    Entry,
    /// In a tree, or on a sample.
    Sample,
}

/// How the start of a path is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    Unwritten,
    /// `./skills`, or the home folder.
    Dot,
    /// `<workspace>/skills`.
    Placeholder,
}

#[derive(Clone, Debug)]
pub struct PathMention {
    /// Its path is empty where a sentence only says "the config file".
    pub place: Place,
    pub root: Root,
    pub form: PathForm,
    pub stance: Stance,
    /// Whether that stance holds only under an "if", or somewhere: "not read in cloud sessions".
    pub hedged: bool,
    pub context: SectionContext,
    /// The cues of its own sentence, row or comment.
    pub near: Cues,
    /// Those, and the cues of its lead-in and column header.
    pub cues: Cues,
    /// The cues of the top-level keys of a sample of it.
    pub defines: Cues,
    /// Its step in a numbered lookup order.
    pub order: Option<u32>,
    /// The surface that a remark confines it to.
    pub surfaces: Vec<String>,
    /// Whether the page's title names its last folder.
    pub eponymous: bool,
    /// Whether a "while" sets it against what its sentence says of a capability.
    pub contrasted: bool,
    /// Whether the product is said to read it.
    pub read: bool,
    pub evidence: Evidence,
}

impl PathMention {
    /// Takes what a label says, unless its own words have said something.
    pub(super) fn label(&mut self, stance: Option<Stance>, cues: Cues) {
        let sorts = [(Cue::Example, Stance::Example), (Cue::Import, Stance::Foreign)];
        let sort = sorts.into_iter().find(|&(cue, _)| cues.has(cue)).map(|(_, stance)| stance);
        self.stance =
            stance.or(sort).filter(|_| self.stance == Stance::Asserts).unwrap_or(self.stance);
    }

    pub(super) fn could_count(&self, layout: &Layout<'_>) -> bool {
        let (naming, _) =
            read(&self.place.path, &self.place.rest, &Homes::default(), layout.vocabulary);
        let SectionContext { topic, page_topic, .. } = self.context;
        let on_topic = match topic {
            Some(Capability::Config) => naming == Naming::Settings || page_topic.is_some(),
            topic => topic.is_some(),
        };
        naming.is_telling()
            || naming != Naming::Unrelated
                && (on_topic || self.near.capabilities().next().is_some())
    }
}
