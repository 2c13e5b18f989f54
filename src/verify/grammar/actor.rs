//! Tells who a clause is about: the platform, one of its capabilities, or somebody else.

use crate::fact::Capability;
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::{self, *};

/// The verbs that take a name as their object.
pub(super) const VERBS: &[Word] =
    &[Has, Reads, Lacks, Handles, Omits, Packs, Demands, Lives, Limited, Be];

/// Who a clause is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Actor {
    #[default]
    Platform,
    /// A capability's files, as in "subagents have no `model`".
    Holder(Capability),
    /// The author, whose habits are no claim.
    Author,
    Reader,
    /// Anything else, such as the author's own tool.
    Stranger,
}

impl Actor {
    /// The subject that these words end with; none where they leave it out.
    pub fn ending(mut tokens: &[Token], pronoun: Self) -> Option<Self> {
        let subject = tokens.pass_back_while(|token| {
            token.any(&[Own, Platform, Pronoun, We, You, Filler, Possessive, Adverb])
                || token.any(&[Feature, Path, Whole, Noun, Field, Event])
        });
        let clean =
            tokens.is_empty() || tokens.ends(&[Comma, And, Or, Symbol, Purpose, Closes, Not]);
        if subject.iter().all(|token| token.is(Adverb)) {
            // "A skill that has no …" is about some skills.
            return (!clean || tokens.ends(&[Purpose])).then_some(Self::Stranger);
        }
        let platform = has(subject, Own) || has(subject, Platform);
        Some(match () {
            () if has(subject, We) => Self::Author,
            () if has(subject, You) => Self::Reader,
            () if !clean && !platform || is_particular(subject) => Self::Stranger,
            () if let Some(capability) = holder_in(subject) => Self::Holder(capability),
            () if platform => Self::Platform,
            () if has(subject, They) && pronoun == Self::Platform => Self::Stranger,
            () if has(subject, Pronoun) => pronoun,
            // "The frontmatter has no …", "every definition needs …".
            () if has(subject, Field)
                || has(subject, Event)
                || subject.starts(&[Each, Indefinite]) =>
            {
                Self::Platform
            }
            () => Self::Stranger,
        })
    }

    /// The subject that a clause opens with.
    pub fn opening(tokens: &[Token], pronoun: Self) -> Option<Self> {
        if tokens.starts(&[Ours]) {
            return Some(Self::Author);
        }
        let verb = tokens.iter().position(|token| {
            let verb = token.any(VERBS) || token.any(&[Auxiliary, Can, Not, Only, Available]);
            verb && !token.any(&[Filler, Platform])
        })?;
        // What "cannot be done" is no actor, unlike a tool that "ships" or "has" things.
        let acts = |actor: &Self| *actor != Self::Stranger || !tokens[verb].any(&[Be, Can]);
        Self::ending(&tokens[..verb], pronoun).filter(acts)
    }

    /// The subject of "live in": files of any scope, so long as they are the platform's.
    pub fn resident(mut tokens: &[Token]) -> Self {
        let subject = tokens.pass_back(&[Feature, Scope, Filler, Whole, Noun, Pronoun]);
        let clean = tokens.is_empty() || tokens.ends(&[Comma, And, Closes, Own, Possessive]);
        match holder_in(subject) {
            _ if subject.is_empty() || !clean => Self::Stranger,
            Some(capability) => Self::Holder(capability),
            None => Self::Platform,
        }
    }

    pub fn holder(self) -> Option<Capability> {
        if let Self::Holder(capability) = self { Some(capability) } else { None }
    }
}

/// "The plugin" and "this hook" are one that somebody wrote.
fn is_particular(mut subject: &[Token]) -> bool {
    subject.pass_back(&[Adverb]);
    matches!(subject, [article, noun] if article.is(Definite) && noun.is(Feature) && !noun.is_plural())
}
