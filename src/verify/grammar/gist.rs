//! Reads a list that the grammar could not place, by the cues that stand nearest to it.
//!
//! Unknown words may stand between a name and its cue. What stops a reading is a kind of word that
//! narrows it: a preposition with an unknown object, a relative clause, a subject of its own.

use super::Parser;
use super::actor::Actor;
use super::ending::{demands, ending, is_qualified, narrows, restatement};
use super::listing::{Phrase, mentions, span};
use crate::fact::Capability;
use crate::verify::assertion::{Form, Says};
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::{self, *};

/// A cue counts this many tokens from a name at most.
const REACH: usize = 9;

const JOINTS: &[Word] = &[Comma, And, Closes];

/// The words on either side of a list, up to the next joint.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    before: &'a [Token],
    names: &'a [Token],
    after: &'a [Token],
}

impl Parser {
    /// `narrowed` tells that the clause stands under a label such as "Blocking:".
    pub(super) fn gist(&mut self, tokens: &[Token], listing: &[Phrase], narrowed: bool) {
        let whole = span(listing);
        let (mut earlier, mut later) = (&tokens[..whole.start], &tokens[whole.end..]);
        let actor = Actor::opening(earlier, self.memory.pronoun).unwrap_or(self.memory.implied);
        let before = earlier.pass_back_while(|word| !word.any(JOINTS));
        let after = later.pass_while(|word| !word.any(JOINTS));
        let stretch = Stretch { before, names: &tokens[whole.clone()], after };
        let apart = stretch.words().any(|word| word.aside || word.any(&[Import, Narrowing]))
            || has(before, We) && !has(before, Can);
        if apart || is_qualified(&tokens[whole.end..]) || before.len().min(after.len()) > REACH {
            return;
        }
        let about = mentions(listing);
        let ours = !matches!(actor, Actor::Stranger | Actor::Author)
            || before.is_empty()
            || has(before, Own)
            || has(before, There);
        let says = match about[0].form {
            Form::Whole(_) => stretch.packaging().or_else(|| stretch.maturity()),
            Form::Part(_) => stretch.packaging(),
            Form::Path => stretch.denial().filter(|_| ours && !stretch.names.starts(&[Indefinite])),
            _ if narrowed => stretch.denial().filter(|_| ours),
            _ => stretch.sole().or_else(|| stretch.need().or(stretch.denial()).filter(|_| ours)),
        };
        let Some(says) = says else { return };
        let packaged = matches!(says, Says::Packaged(_) | Says::OnlyPackaged);
        let holder = holder_in(before).or(holder_in(after));
        let holder = holder.filter(|_| !packaged && about[0].is_term());
        let range = about[0].range.start..about[about.len() - 1].range.end;
        self.push(says, about, holder, range);
    }
}

impl<'a> Stretch<'a> {
    fn words(self) -> impl Iterator<Item = &'a Token> {
        self.before.iter().chain(self.after)
    }

    fn any(self, classes: &[Word]) -> bool {
        self.words().any(|word| word.any(classes))
    }

    /// Whether the negations cancel out.
    fn affirmed(self) -> bool {
        self.words().filter(|word| word.any(&[Not, Without, Lacks, Gone, Excluded])).count() % 2
            == 0
    }

    /// "You always have to spell out a required `x`", "`x` is, strictly speaking, optional".
    fn need(self) -> Option<Says> {
        let is_cue = |word: &&Token| word.any(&[Required, Optional, Demands]);
        let [cue] = self.words().filter(is_cue).collect::<Vec<_>>()[..] else { return None };
        // "`x` requires a number" and "`x` takes an optional unit" are about its value.
        let mut upto = self.after;
        let gap = upto.pass_while(|word| !is_cue(&word));
        let of_value = !upto.is_empty() && (cue.is(Demands) || !has(gap, Be));
        let subject =
            upto.is_empty() && self.after.starts(&[Be, Can, Auxiliary, Unknown, Possessive]);
        let another = self.words().any(|word| word.is(Term) && word.literal && !word.is(Path));
        let between = { self.before }.pass_back_while(|word| !is_cue(&word));
        let placed = between.iter().any(|word| word.is(Preposition) && !word.any(&[Purpose, Of]));
        if of_value || subject || another || placed || narrows(self.after) {
            return None;
        }
        let says = Says::Required(cue.is(Optional) != self.affirmed());
        if self.any(&[Only]) { says.exclusive() } else { Some(says) }
    }

    /// "Lantern never grew an `X` event", "`X` does not appear in the event list".
    fn denial(self) -> Option<Says> {
        if self.affirmed() || narrows(self.after) || self.any(&[Only, Required, Demands, Optional])
        {
            return None;
        }
        let mut before = self.before;
        let gap = before.pass_back_while(|word| !word.any(&[Not, Without, Lacks]));
        let denied = if let Some(negation) = before.last() {
            let indefinite = self.names.starts(&[Indefinite]) || negation.any(&[No, Without]);
            // "With no `X` hook, …" is a condition, unless it adds "on the platform".
            let of_platform = self.after.iter().any(|word| word.any(&[Own, Platform, Available]));
            let advice = before.len() == 1 && negation.any(&[Bidding, Without]) && !of_platform;
            let mut rest = self.after;
            restatement(&mut rest);
            let goes_on = has(rest, Possessive) || ending(rest).is_none() && !rest.starts(&[For]);
            // "Rules without `x`" and "rules that lack `x`" are some of them.
            let picks_out = before.len() > 1 && negation.is(Without) || has(before, Purpose);
            indefinite
                && !picks_out
                && gap.len() <= 4
                && !gap.ends(&[Preposition])
                && !advice
                && !goes_on
        } else {
            let mut after = self.after;
            let verb = after.pass(&[Be, Auxiliary, Adverb, Not, Has]);
            let among = after.iter().any(|word| word.any(&[In, Of]))
                && after.ends(&[Event, Field, Whole, Adverb])
                && after.iter().any(|word| word.any(&[Event, Field]));
            let kind = after.pass(&[Filler, Whole, Event, Field, Noun]);
            let offered =
                !kind.is_empty() && !restatement(&mut after).is_empty() && !has(after, Unknown);
            self.before.is_empty() && has(verb, Not) && (among || offered && has(verb, Be))
        };
        denied.then_some(Says::Exists(false))
    }

    /// "The event list boils down to just `X`".
    fn sole(self) -> Option<Says> {
        let of_events = self.words().any(|word| {
            word.is(Event) || word.capability == Some(Capability::Hooks) && word.is_plural()
        });
        let marked = self.before.ends(&[Only, Limited]) || self.after.starts(&[Only]);
        let narrowed = self.any(&[Can, Anaphor, Term, Which]) || has(self.after, Unknown);
        (of_events && marked && self.affirmed() && !narrowed && !self.any(&[Required, Demands]))
            .then_some(Says::Only)
    }

    /// "Hooks still wear a beta label", "beta software, like hooks".
    fn maturity(self) -> Option<Says> {
        if matches!(self.before, [the, early] if the.is(Definite) && early.is(Early)) {
            return self.names.ends(&[Whole]).then_some(Says::Early(true));
        }
        let mut after = self.after;
        let gap = after.pass_while(|word| !word.any(&[Early, Stable]));
        let cue = after.split_off_first().filter(|_| gap.len() <= 6 && self.before.is_empty())?;
        let another = gap.iter().any(|word| word.any(&[Term, Feature, Can, Packs]))
            || gap.starts(&[Preposition, Purpose])
            || gap.ends(&[Has, Reads]);
        let describes = after.starts(&[Term, Feature, Event, Field]) && !after.starts(&[Whole]);
        let left = gap.iter().any(|word| word.is(Leaves));
        let affirmed = self.affirmed() != left;
        (!another && !describes && !narrows(after)).then(|| Says::Early(cue.is(Early) == affirmed))
    }

    /// "There is no way to tuck hooks into a plugin".
    fn packaging(self) -> Option<Says> {
        let is_package = |word: &Token| word.capability == Some(Capability::Extensions);
        let mut after = self.after;
        let gap = after.pass_while(|word| !is_package(word));
        let mut inside = gap;
        inside.pass_back(&[Filler]);
        let contained = !after.is_empty() && inside.ends(&[Preposition]) && inside.len() <= 7;
        let mut before = self.before;
        let verb = before.pass_back_while(|word| !is_package(word));
        let holds = matches!(before, [.., package] if package.is_plural())
            || matches!(before, [.., article, _] if article.is(Indefinite));
        let holds = holds && verb.len() <= 6 && has(verb, Not) && !has(self.after, Unknown);
        let possible = self.any(&[Can, No, Packs, Packed]);
        let particular = gap.ends(&[Definite]) || self.any(&[Term, Scope, Outranks]);
        let denied = !self.affirmed() && !demands(self.before) && !narrows(after);
        ((contained || holds) && possible && denied && !particular).then_some(Says::Packaged(false))
    }
}
