//! What labels tell about the text under them: headings, lead-ins, column headers, and the words
//! before a colon.

use super::clause::mark_bounds;
use super::grammar::{GrammarWord::*, Phrasing};
use super::phrase::{kind_in, label_names};
use super::statement::{Form, Limit, Mention, Product, Says, Statement};
use super::token::{Token, classes, has};
use crate::fact::{Capability, Kind};
use crate::rating::Level;

/// The most tokens of a label whose everyday word sets the topic.
const LONGEST_LOOSE_TOPIC: usize = 2;

/// What the text before a sentence tells about it.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The capability that the text is about.
    pub topic: Option<Capability>,
    /// Whether it is about all of that capability, and not some feature of it.
    pub is_overview: bool,
    pub product: Product,
    pub limit: Option<Limit>,
    /// What a label says of the names that are listed under it, and what it calls them.
    pub listed: Option<(Says, Option<Kind>)>,
    /// What words with no subject are about: a row's first cell, an entry of a tree.
    pub subject: Vec<Mention>,
    /// Whether a row's first cell or a column narrows what is said under it.
    pub narrowed: bool,
    /// Whether the label names something, such as one event, that a denial with no subject is about.
    pub particular: bool,
    /// Whether the rest of the row speaks against the names in this cell.
    pub doubted: bool,
    /// Whether it is on troubleshooting, where a heading or a label tells a symptom.
    pub troubled: bool,
}

impl Context {
    /// The context under a label.
    pub fn under(&self, label: &[Token<'_>]) -> Self {
        let (product, mut limit) = mark_bounds(&mut label.to_vec(), (self.product, self.limit));
        // "Tool (CLI and IDE)" is about all of it. A condition governs the list that it leads
        // into, and not a section that it heads.
        if limit == Some(Limit::Surface) && has(label, Platform)
            || limit == Some(Limit::Condition) && !label.last().is_some_and(|last| last.is(Colon))
        {
            limit = self.limit.filter(|&outer| outer != Limit::Surface);
        }
        // "Hooks (Tool)" names its product in brackets.
        let bracketed = label.iter().rfind(|word| word.any(&[Own, Other]));
        let product = match bracketed.filter(|_| product == self.product) {
            Some(name) if name.is(Own) => Product::Own,
            Some(_) if !has(label, Own) => Product::Other,
            _ => product,
        };
        let listed = label_says(label).map(|says| (says, kind_in(label)));
        Self {
            topic: topic(label).unwrap_or(self.topic),
            is_overview: is_plain(label) && (self.is_overview || topic(label).is_some())
                || label_names(label).iter().any(|name| matches!(name.form, Form::Whole(_))),
            product,
            limit,
            listed,
            troubled: self.troubled || has(label, Trouble),
            particular: has(label, Literal)
                && label_names(label).iter().any(|it| it.form == Form::Name)
                || label.last().is_some_and(|it| it.is(Colon)) && !is_plain(label),
            ..Self::default()
        }
    }

    /// A sure statement that is made here.
    pub fn statement(&self, says: Says, about: Vec<Mention>, at: &Mention) -> Statement {
        let Self { topic, product, limit, .. } = *self;
        Statement { says, about, range: at.range.clone(), topic, product, limit, sure: true }
    }
}

/// Whether these words leave what follows them as wide as it is: "Limitations", "Events available".
pub fn is_plain(label: &[Token<'_>]) -> bool {
    label.chunks(1).all(|word| Phrasing::Plain.pattern().starts(word))
}

/// Whether some word could take back a name that stands among these.
pub fn doubts(tokens: &[Token<'_>]) -> bool {
    let crossed = |token: &Token<'_>| token.level().is_some_and(|level| level != Level::Native);
    tokens.chunks(1).any(|word| Phrasing::Doubt.pattern().starts(word) || crossed(&word[0]))
}

/// What a label says of the names that are listed under it.
pub fn label_says(label: &[Token<'_>]) -> Option<Says> {
    let words = classes(label);
    let (affirmed, any) = (!words.has(Not), |classes| words.any(classes));
    let packaged = label.iter().any(|word| word.capability == Some(Capability::Extensions));
    Some(match () {
        () if !is_plain(label) || words.has(Symbol) && words.has(Feature) => return None,
        () if words.has(Required) && words.has(Optional) => return None,
        () if any(&[Required, Optional]) => Says::Required(words.has(Required) == affirmed),
        () if packaged => return any(&[Packs, Has]).then_some(Says::Packaged(affirmed)),
        () if any(&[Gone, Lacks, Planned]) => Says::Exists(!affirmed),
        () if words.has(Legacy) => Says::Legacy(affirmed),
        () if any(&[Early, Stable]) => Says::Early(words.has(Early) == affirmed),
        () if words.has(Order) => Says::InOrder,
        () if words.has(Only) && any(&[Event, Field]) && affirmed => Says::Only,
        () if any(&[Available, Has, Reads, Event, Noun, Field, Kind]) => Says::Exists(affirmed),
        () => return None,
    })
}

/// The capability that a label is about. One that names several is about none of them.
pub fn topic(label: &[Token<'_>]) -> Option<Option<Capability>> {
    // Among other words, "agent" is more often the product than a subagent.
    let is_sure = |token: &&Token<'_>| label.len() <= LONGEST_LOOSE_TOPIC || !token.is(Everyday);
    let head = label.iter().take_while(|token| !token.any(&[Colon, Open])).filter(is_sure);
    let mut named =
        head.filter_map(|token| token.capability).filter(|&it| it != Capability::Config);
    let first = named.next()?;
    Some(named.all(|capability| capability == first).then_some(first))
}
