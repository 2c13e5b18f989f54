//! What the reader finds: who says what of which names, within which limit, and how surely.

use std::ops::Range;

use serde::Deserialize;

use crate::fact::{Capability, Kind, Moment, Scope};
use crate::rating::Level;

/// One thing that a sentence says.
#[derive(Clone, Debug)]
pub struct Statement {
    pub says: Says,
    pub about: Vec<Mention>,
    /// The bytes of the words that say it.
    pub range: Range<usize>,
    /// The capability that the text around it is about.
    pub topic: Option<Capability>,
    pub product: Product,
    pub limit: Option<Limit>,
    /// Whether a wording accounts for its words. Else a telling word only stands near the name.
    pub sure: bool,
}

impl Statement {
    /// Whether it is sure and holds without a limit, so that facts can prove it false.
    pub fn is_firm(&self) -> bool {
        self.sure && self.limit.is_none()
    }

    /// What a later "…, not `b`" or "so is `b`" takes up.
    pub fn repeated(&self) -> Option<Says> {
        let says = if self.says == Says::Only { Says::Exists(true) } else { self.says };
        Some(says).filter(|it| self.is_firm() && it.negated().is_some())
    }
}

/// The product that a statement is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Product {
    /// None is named.
    #[default]
    Unnamed,
    /// The one that the text is read for.
    Own,
    /// Another agent, the author's tool, or the author.
    Other,
}

/// What keeps a statement from holding everywhere today. A later one outlasts an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    /// Further words narrow it: "does not fire after a crash".
    Narrowed,
    Condition,
    Past,
    /// It holds for one surface: "in the IDE".
    Surface,
    /// It is somebody's words, or a symptom.
    Reported,
}

/// A term or a capability, as a sentence names it.
#[derive(Clone, Debug)]
pub struct Mention {
    /// The term or the noun, as written.
    pub name: String,
    /// The bytes of the name.
    pub range: Range<usize>,
    /// The bytes of its noun phrase.
    pub phrase: Range<usize>,
    pub form: Form,
    /// What it is called, as in "the `Stop` event". A field stands for any kind of key.
    pub kind: Option<Kind>,
    /// The capability that it is said to belong to, as in "the subagent field `model`".
    pub holder: Option<Capability>,
    /// The one scope that it means, as in "global rules".
    pub scope: Option<Scope>,
}

impl Mention {
    pub fn new(name: &str, range: Range<usize>, form: Form) -> Self {
        Self {
            name: name.into(),
            phrase: range.clone(),
            range,
            form,
            kind: None,
            holder: None,
            scope: None,
        }
    }

    /// Whether it is a name or a path, and not a noun.
    pub fn is_term(&self) -> bool {
        matches!(self.form, Form::Path | Form::Name | Form::Word | Form::Moment(_))
    }
}

/// What a mention can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A capability as a whole.
    Whole(Capability),
    /// Some of a capability, as in "project hooks".
    Part(Capability),
    Path,
    /// A name in code, or with a coined spelling.
    Name,
    /// A word that could be a name.
    Word,
    /// An event told by its time, as in "a pre-tool hook".
    Moment(Moment),
    /// So many of a kind, as in "twelve events".
    Count(usize),
}

/// What is said of the things mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Says {
    /// They are taken for granted.
    Named,
    /// They exist and work, or do not.
    Exists(bool),
    /// They are there, and are given as if there were no others.
    Listed,
    Removed,
    Planned,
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
    /// That is how many there are.
    Counts,
    /// They are looked up in this order.
    InOrder,
    /// Each wins over the next.
    Outrank,
    /// The first takes the others as its values.
    Values,
    Example,
    /// They come from another product.
    Foreign,
}

impl Says {
    /// The same, with an "only".
    pub fn exclusive(self) -> Option<Self> {
        match self {
            Self::Exists(true) | Self::Listed | Self::Only => Some(Self::Only),
            Self::Required(true) => Some(Self::OnlyRequired),
            Self::Packaged(true) => Some(Self::OnlyPackaged),
            Self::Counts | Self::Early(true) => Some(self),
            _ => None,
        }
    }

    /// The opposite, where there is one.
    pub fn negated(self) -> Option<Self> {
        match self {
            Self::Exists(yes) => Some(Self::Exists(!yes)),
            Self::Listed => Some(Self::Exists(false)),
            Self::Required(yes) => Some(Self::Required(!yes)),
            Self::Packaged(yes) => Some(Self::Packaged(!yes)),
            Self::Early(yes) => Some(Self::Early(!yes)),
            Self::Legacy(true) => Some(Self::Legacy(false)),
            _ => None,
        }
    }

    /// What is said if it is asked, and gets this answer.
    pub fn answered(self, answer: Level) -> Option<Self> {
        match answer {
            Level::Native => Some(self),
            Level::Unsupported => self.negated(),
            Level::Partial | Level::Unknown => None,
        }
    }

    /// Whether it says that they are there (`true`), or that they are not.
    pub fn presence(self) -> Option<bool> {
        match self {
            Self::Exists(yes) | Self::Packaged(yes) => Some(yes),
            Self::Only | Self::OnlyPackaged | Self::Marked(Level::Native) => Some(true),
            Self::Listed | Self::Rated(Level::Native) | Self::Legacy(false) => Some(true),
            Self::Removed | Self::Planned => Some(false),
            Self::Marked(Level::Unsupported) | Self::Rated(Level::Unsupported) => Some(false),
            _ => None,
        }
    }
}
