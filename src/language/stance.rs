//! What a sentence does with a term, in one word. It is taken from the sentence's statements.

use std::ops::Range;

use super::grammar::{GrammarWord, Phrasing};
use super::reader::Reader;
use super::statement::{Limit, Says, Statement};
use super::token::{KnownNames, Token, settle};
use super::{Context, Sentence};
use crate::fact::Status;

/// What a sentence does with a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// Speaks of it as something that is there.
    Asserts,
    /// Calls it legacy or deprecated.
    Deprecates,
    /// Says that it is not read or supported.
    Denies,
    /// Says that it is gone, or speaks of it in the past.
    Removes,
    /// Announces it.
    Plans,
    /// Gives it as an example.
    Example,
    /// Gives it to another product.
    Foreign,
}

impl Stance {
    /// The status of a fact that is stated this way; none where it states no fact.
    pub fn status(self) -> Option<Status> {
        match self {
            Self::Asserts => Some(Status::Current),
            Self::Deprecates => Some(Status::Deprecated),
            Self::Denies => Some(Status::Ignored),
            Self::Removes => Some(Status::Removed),
            Self::Plans => Some(Status::Planned),
            Self::Example | Self::Foreign => None,
        }
    }
}

impl Stance {
    /// The stance that some statements on one term add up to.
    pub(crate) fn of<'s>(statements: impl Iterator<Item = &'s Statement> + Clone) -> Self {
        let firmly = |there| {
            statements.clone().any(|said| said.is_firm() && said.says.presence() == Some(there))
        };
        let (affirmed, denied) = (firmly(true), firmly(false));
        // A narrowed statement counts only where a loose wording finds it too.
        let counted = statements.filter(|said| said.is_firm() || !said.sure);
        let ranked = counted.filter_map(|said| {
            let stands = denied || !affirmed && said.limit != Some(Limit::Condition);
            Some(match said.says {
                Says::Legacy(false) if !denied => (0, Self::Asserts),
                Says::Planned if denied || !affirmed => (1, Self::Plans),
                Says::Removed if stands => (2, Self::Removes),
                says if says.presence() == Some(false) && stands => (3, Self::Denies),
                Says::Legacy(true) => (4, Self::Deprecates),
                Says::Foreign => (5, Self::Foreign),
                Says::Example => (6, Self::Example),
                _ => return None,
            })
        });
        ranked.min().map_or(Self::Asserts, |(_, stance)| stance)
    }
}

impl Sentence<'_> {
    /// What the sentence does with the term at this range. An empty range at its end stands for
    /// the list that it leads into.
    pub fn stance(&self, term: Range<usize>) -> Stance {
        if term.is_empty() {
            return Stance::of(on(&self.read(true), term));
        }
        Stance::of(on(self.statements.get_or_init(|| self.read(false)), term))
    }

    /// Whether the sentence calls the term required (`true`) or optional (`false`).
    pub fn requires(&self, term: Range<usize>) -> Option<bool> {
        let said = on(self.statements.get_or_init(|| self.read(false)), term);
        let needs = said.filter(|said| said.limit != Some(Limit::Condition)).filter_map(|said| {
            let required = matches!(said.says, Says::Required(true) | Says::OnlyRequired);
            (required || said.says == Says::Required(false)).then_some((!said.is_firm(), required))
        });
        needs.min_by_key(|&(unsure, _)| unsure).map(|(_, required)| required)
    }

    /// The statements that bear on a stance or a need, when the sentence is read by itself.
    fn read(&self, leads_in: bool) -> Vec<Statement> {
        let mut tokens = KnownNames::default().unsettled_tokens(self);
        // Most sentences have no word that could make a term anything but asserted.
        if !tokens.chunks(1).any(|word| Phrasing::Telling.pattern().starts(word)) {
            return Vec::new();
        }
        if leads_in {
            tokens.pop_if(|last| last.is(GrammarWord::Colon));
            tokens.push(Token::new("", self.text.len(), GrammarWord::Term.into()));
        }
        settle(&mut tokens);
        Reader::new(&Context::default()).sentence(&mut tokens)
    }
}

/// The statements on the phrase that a term stands in.
fn on(statements: &[Statement], term: Range<usize>) -> impl Iterator<Item = &Statement> + Clone {
    statements.iter().filter(move |said| {
        said.about.iter().any(|name| name.phrase.start <= term.start && term.end <= name.phrase.end)
    })
}
