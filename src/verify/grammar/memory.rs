//! What a paragraph has spoken of so far, and so what "it", "one" and a missing subject stand for.

use super::actor::Actor;
use super::listing::{Phrase, mentions, span};
use super::predicate::predicates;
use crate::verify::assertion::{Form, Mention, Says};
use crate::verify::token::{Cursor, Token, has};
use crate::verify::word::Word::*;

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// The last subject, as an actor.
    pub pronoun: Actor,
    /// The last subject, as names.
    pub antecedent: Vec<Mention>,
    /// The subject of a clause that leaves its own out.
    pub implied: Actor,
    /// The names that head the item or the row, as in "`x`: what it is for".
    pub entry: Vec<Mention>,
    /// The last terms of the clause before.
    pub names: Vec<Mention>,
    /// What the clause before said, which "… but `b` does not" leaves out.
    pub said: Option<Says>,
}

impl Memory {
    /// Takes in a clause and the last thing that it said, and gives its subject if it has one.
    pub fn take_in(
        &mut self,
        tokens: &[Token],
        listings: &[Vec<Phrase>],
        said: Option<Says>,
    ) -> Option<Actor> {
        self.said = said;
        let is_name = |mention: &Mention| mention.is_term() && mention.form != Form::Word;
        let ours = !has(tokens, Other) && !has(tokens, Surface);
        let last = listings.iter().rfind(|listing| ours && is_name(&listing[0].mention));
        self.names = last.map(|listing| mentions(listing)).unwrap_or_default();

        // After "we tried `x`" or "skip `x`", "it" is the object.
        if tokens.starts(&[We, You, Bidding, Omits, Places, Handles]) {
            let object = last.or(listings.last().filter(|_| ours && tokens.starts(&[We])));
            let is_meant = |name: &Mention| {
                is_name(name) || matches!(name.form, Form::Whole(_)) && !has(tokens, Ours)
            };
            self.antecedent =
                object.into_iter().flat_map(|it| mentions(it)).filter(is_meant).collect();
        } else if !tokens.starts(&[Pronoun, Be, Auxiliary, Can]) && predicates(tokens).is_empty() {
            let opening = listings.first().filter(|listing| span(listing).start == 0);
            // With no names for a subject, "it" is the last name: "all hangs on `x`, as it is …".
            self.antecedent = opening.map_or_else(|| self.names.clone(), |it| mentions(it));
        }

        self.pronoun = Actor::opening(tokens, self.pronoun)?;
        // "We cannot log (no `x` event)" gives the platform's reason.
        let hindered = tokens.iter().take(3).any(|word| word.any(&[Can, Past, Supposed]));
        self.implied = match self.pronoun {
            Actor::Reader => Actor::Platform,
            Actor::Author if hindered => Actor::Platform,
            actor => actor,
        };
        Some(self.pronoun)
    }
}
