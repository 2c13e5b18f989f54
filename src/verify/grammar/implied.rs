//! Reads claims that are made in few words, or only by their consequences.

use super::Parser;
use super::ending::{ending, restatement};
use super::listing::{Phrase, bare_listing, listings, mentions, span};
use super::role::opens_clause;
use super::verb;
use crate::verify::assertion::{Form, Says};
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::*;

impl Parser {
    /// Reads "not `b`" as the opposite of what was just said of `a`.
    pub(super) fn contrast(&mut self, mut tokens: &[Token]) {
        let Some(not) =
            tokens.eat(&[Not]).filter(|not| !not.any(&[Auxiliary, Be, Can, No]) && !not.aside)
        else {
            return;
        };
        let earlier =
            self.found.iter().rev().take(16).filter(|said| said.range.end <= not.range.start);
        let Some(last) = earlier.max_by_key(|said| said.range.end) else { return };
        let (Says::Exists(true) | Says::Packaged(true) | Says::Required(true), Some(first)) =
            (last.says, last.about.first())
        else {
            return;
        };
        tokens.eat(&[InPlace]);
        let denied = listings(tokens).into_iter().next().filter(|listing| span(listing).start == 0);
        let Some(denied) = denied.filter(|listing| ending(&tokens[span(listing).end..]).is_some())
        else {
            return;
        };
        let range = not.range.start..tokens[span(&denied).end - 1].range.end;
        if let Some(says) = last.says.negated() {
            self.push(says, mentions(&denied), first.holder, range);
        }
    }

    /// Reads what is said to come of leaving a field out: "without `x` it fails".
    pub(super) fn by_omission(&mut self, before: &[Token], listing: &[Phrase], after: &[Token]) {
        let omitted = before
            .last()
            .is_some_and(|last| last.any(&[Without, Omits]) || last.is(Lacks) && !last.is(Ignores));
        let missed = matches!(after, [is, ..] if is.any(&[Gone, Omits]) && is.is(Lacks))
            && before.ends(&[Supposed]);
        if missed && has(before, Fails) && !has(before, We) && !self.context.aside.holds() {
            let range = listing[0].mention.range.start..after[0].range.end;
            return self.push(Says::Required(true), mentions(listing), None, range);
        }
        let narrowed =
            before.iter().chain(after).any(|word| word.any(&[We, Other, Surface, Past, Reported]));
        let outcome = after.iter().take(8).find(|word| {
            word.any(&[Fails, Harmless]) || word.is(Not) && after.ends(&[Reads, Available])
        });
        let permitted =
            before.iter().rev().take(3).find(|word| word.is(Harmless) && !has(before, Not));
        let outcome = outcome.or(permitted.filter(|_| ending(after).is_some()));
        if let Some(outcome) =
            outcome.filter(|_| omitted && !narrowed && !self.context.aside.holds())
        {
            let name = &listing[0].mention.range;
            let range = name.start..outcome.range.end.max(name.end);
            self.push(Says::Required(!outcome.is(Harmless)), mentions(listing), None, range);
        }
    }

    /// Reads paths that are only implied to work: "put them in `y`", "`y` holds the rules".
    pub(super) fn by_use(&mut self, mut before: &[Token], listing: &[Phrase], mut after: &[Token]) {
        let about = mentions(listing);
        let range = about[0].range.start..about[about.len() - 1].range.end;
        let holder = holder_in(before).filter(|_| about.len() == 1);
        let ours = !has(before, We) && !has(after, We);
        let bidden = before.pass_back_while(|word| !word.any(&[Comma, And]));
        let placed = ours
            && bidden
                .iter()
                .find(|word| !word.any(&[Adverb, You, Can]))
                .is_some_and(|verb| verb.is(Places));
        let holds = before.is_empty()
            && bidden.is_empty()
            && after.eat(&[Packs]).is_some()
            && !has(after, Unknown);
        if (placed || holds)
            && !self.doubted
            && about.iter().all(|mention| mention.form == Form::Path)
        {
            self.push(Says::Exists(true), about, holder, range);
        }
    }

    /// Reads "there are no other events" as an "only" on the last list.
    pub(super) fn no_more(&mut self, tokens: &[Token], listings: &[Vec<Phrase>]) {
        let Some(at) = tokens.iter().position(|token| token.is(NoMore) && !token.aside) else {
            return;
        };
        let (before, mut after) = (&tokens[..at], &tokens[at + 1..]);
        let stated = verb::verb(before, self.memory.implied, self.memory.pronoun)
            .is_some_and(|verb| verb.says == Says::Exists(true));
        let restated = !restatement(&mut after).is_empty() && opens_clause(before)
            || before.ends(&[And, Comma])
                && self.found.last().is_some_and(|said| said.says == Says::Exists(true));
        let earlier = listings
            .iter()
            .rfind(|listing| span(listing).end <= at && listing[0].mention.is_term());
        let about = earlier.map_or_else(|| self.memory.names.clone(), |listing| mentions(listing));
        if (stated || restated) && ending(after).is_some() && !has(tokens, We) {
            self.push(Says::Only, about, None, tokens[at].range.clone());
        }
    }

    /// Reads "all but `a` are optional" and "apart from `a`, there are no events".
    pub(super) fn by_exception(
        &mut self,
        mut before: &[Token],
        listing: &[Phrase],
        mut after: &[Token],
    ) {
        let Some(besides) = before.eat_back(&[Besides]) else { return };
        if self.context.aside.holds()
            || before.iter().chain(after).any(|word| word.any(&[We, Other, Past, Unknown]))
        {
            return;
        }
        after.eat(&[Comma]);
        let words = || before.iter().chain(after);
        let says = match () {
            () if words().any(|word| word.is(Optional)) => Says::OnlyRequired,
            () if words().any(|word| word.is(There))
                && words().any(|word| word.any(&[No, NoMore])) =>
            {
                Says::Only
            }
            () => return,
        };
        let range = besides.range.start..listing[listing.len() - 1].mention.range.end;
        self.push(says, mentions(listing), None, range);
    }

    /// Reads "so is `b`" and "the same goes for `b`" as what was last said.
    pub(super) fn likewise(&mut self, mut tokens: &[Token]) {
        let verb = tokens.eat(&[Be, Auxiliary, Must, Likewise]);
        let Some(verb) = verb.filter(|verb| !verb.is(Not) && !verb.aside) else { return };
        let repeats = |says: &Says| says.negated().is_some();
        if let (Some(says), Some(names), Some(last)) =
            (self.memory.said.filter(repeats), bare_listing(tokens), tokens.last())
        {
            self.push(says, names, None, verb.range.start..last.range.end);
        }
    }

    /// Reads "there isn't one" and "it does not have one" as said of the last name.
    pub(super) fn anaphor(&mut self, tokens: &[Token], listings: &[Vec<Phrase>]) {
        let Some(at) = tokens.iter().rposition(|token| token.is(Anaphor) && !token.aside) else {
            return;
        };
        let last = match listings {
            [] => self.memory.names.last(),
            [only] if span(only).start == 0 && !only[0].mention.is_term() => {
                self.memory.antecedent.last()
            }
            [only] if span(only).end < at && only[0].mention.is_term() => {
                only.last().map(|phrase| &phrase.mention)
            }
            _ => None,
        };
        let last = last.cloned();
        let mut after = &tokens[at + 1..];
        restatement(&mut after);
        let verb = verb::verb(&tokens[..at], self.memory.implied, self.memory.pronoun)
            .filter(|_| ending(after).is_some());
        let Some((verb, last)) = verb.zip(last) else { return };
        let says = if tokens[at].is(Gone) { verb.says.negated() } else { Some(verb.says) };
        if let Some(says @ (Says::Exists(false) | Says::Packaged(false) | Says::Required(_))) = says
        {
            self.push(says, vec![last], verb.holder, verb.start..tokens[at].range.end);
        }
    }
}
