//! What a document says, before the docs are asked.

use std::ops::Range;

use crate::fact::Capability;
use crate::rating::Level;

/// A term or a capability, as a statement names it.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    /// The term or the capability's noun, as written.
    pub name: String,
    /// Its bytes in the file.
    pub range: Range<usize>,
    pub form: Form,
    /// The capability that it is said to belong to, as in "the subagent field `model`".
    pub holder: Option<Capability>,
}

impl Mention {
    /// Whether it is a name or a path, and not a capability's noun.
    pub fn is_term(&self) -> bool {
        !matches!(self.form, Form::Whole(_) | Form::Part(_))
    }
}

/// What a mention can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// A capability as a whole.
    Whole(Capability),
    /// Some of a capability, as in "project hooks".
    Part(Capability),
    Path,
    /// A name that is called an event.
    Event,
    /// A name that is called a field or a key.
    Field,
    /// A name in code, or with a coined spelling.
    Name,
    /// A word that could be a name.
    Word,
}

/// What is said of the things mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Says {
    /// They are taken for granted.
    Named,
    /// They exist and work, or do not.
    Exists(bool),
    /// They are in use, or not. Of a path that says whether it is read; of a name, only a habit.
    Used(bool),
    /// There are no others.
    Only,
    Required(bool),
    /// No others are required.
    OnlyRequired,
    /// They are legacy, or are the current way.
    Legacy(bool),
    /// They are in early access, or generally available.
    Early(bool),
    Rated(Level),
    /// They bear a symbol, on a scale that may know only yes and no.
    Marked(Level),
    /// An extension can package them, or cannot.
    Packaged(bool),
    /// An extension can package nothing else.
    OnlyPackaged,
    /// There are this many events.
    Events(usize),
    /// There are this many fields.
    Fields(usize),
    /// They are looked up in this order.
    InOrder,
    /// Each wins over the next.
    Outrank,
}

impl Says {
    /// The same, with an "only".
    pub fn exclusive(self) -> Option<Self> {
        match self {
            Self::Exists(true) => Some(Self::Only),
            Self::Required(true) => Some(Self::OnlyRequired),
            Self::Packaged(true) => Some(Self::OnlyPackaged),
            _ => None,
        }
    }

    /// The negative form, whichever form this is.
    pub fn denied(self) -> Option<Self> {
        match self {
            Self::Exists(_) => Some(Self::Exists(false)),
            Self::Required(true) => Some(Self::Required(false)),
            Self::Packaged(_) => Some(Self::Packaged(false)),
            Self::Early(true) => Some(Self::Early(false)),
            _ => None,
        }
    }

    /// The opposite, where there is one.
    pub fn negated(self) -> Option<Self> {
        match self {
            Self::Exists(exists) => Some(Self::Exists(!exists)),
            Self::Required(required) => Some(Self::Required(!required)),
            Self::Packaged(packaged) => Some(Self::Packaged(!packaged)),
            Self::Early(early) => Some(Self::Early(!early)),
            _ => None,
        }
    }
}

/// One thing that a statement says.
#[derive(Clone, Debug)]
pub(super) struct Assertion {
    pub says: Says,
    pub about: Vec<Mention>,
    /// The bytes in the file of the words that say it.
    pub range: Range<usize>,
    /// The capability that the text around it is about.
    pub topic: Option<Capability>,
}

/// A sentence, a heading, a table cell, a line of a tree or of the frontmatter.
#[derive(Clone, Debug)]
pub(super) struct Statement {
    /// Its bytes in the file.
    pub range: Range<usize>,
    pub assertions: Vec<Assertion>,
}
