//! Reads a list of names as the object of the words before it, or as the subject of those after it.

use super::Parser;
use super::label;
use super::listing::{Phrase, listings, mentions, span};
use super::predicate::{Predicate, announced, ending, is_qualified, predicates, restatement};
use super::verb::{self, Actor, Verb};
use crate::fact::Capability;
use crate::verify::assertion::{Form, Mention, Says};
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::*;

impl Parser {
    /// `narrowed` tells that the clause stands under a label such as "Blocking:".
    pub(super) fn listing(&mut self, tokens: &[Token], listing: &[Phrase], narrowed: bool) {
        let whole = span(listing);
        let (before, after) = (&tokens[..whole.start], &tokens[whole.end..]);
        self.by_omission(before, listing, after);
        if tokens[whole.start].aside {
            return;
        }
        let opening = verb::opening_actor(before, self.pronoun);
        let pronoun = opening.filter(|&actor| actor == Actor::Stranger).unwrap_or(self.pronoun);
        let verb = verb::verb(before, opening.unwrap_or(self.implied), pronoun)
            .or_else(|| announced(before));
        if verb.is_some_and(|verb| self.object(tokens, listing, verb)) {
            return;
        }
        // In "it reads `a` and `b` is ignored" the last "and" or comma starts a new clause.
        let starts_clause = |&at: &usize| tokens[listing[at - 1].span.end].any(&[And, Comma]);
        match (1..listing.len()).rfind(starts_clause).filter(|_| !opens_clause(before)) {
            Some(cut) => {
                verb.map(|verb| self.object(tokens, &listing[..cut], verb));
                self.subject(&tokens[..listing[cut].span.start], &listing[cut..], after, narrowed);
            }
            None => self.subject(before, listing, after, narrowed),
        }
        self.by_use(before, listing, after);
    }

    /// Tells whether the words after the list let it be this verb's object.
    fn object(&mut self, tokens: &[Token], listing: &[Phrase], mut verb: Verb) -> bool {
        let mut after = &tokens[span(listing).end..];
        let mut says = verb.says;
        if says == Says::Exists(true)
            && after.first().is_some_and(|next| next.is(Only))
            && ending(&after[1..]).is_some()
        {
            (says, after) = (Says::Only, &after[1..]);
        }
        if matches!(says, Says::Exists(false) | Says::Only) && verb.existential {
            verb.holder = holder_in(restatement(&mut after)).or(verb.holder);
        }
        // "No `X` event to log with" denies the event; "no hook that runs after an edit" only one sort.
        let terms = listing.iter().all(|phrase| phrase.mention.is_term());
        let rest = &tokens[span(listing).end..];
        let purpose = matches!(rest, [first, second, ..] if first.is(Purpose) || first.is(Preposition) && second.text.ends_with("ing"));
        let open_ended = match says {
            Says::Exists(true) | Says::Packaged(true) => {
                !has(after, Import)
                    && !after.first().is_some_and(|next| next.any(&[Be, Can, Auxiliary]))
            }
            Says::Exists(false) | Says::Required(true) => verb.existential && terms && purpose,
            _ => false,
        };
        let holder = match ending(after) {
            Some(ending) => ending.holder,
            None if open_ended && !is_qualified(after) => None,
            None => return false,
        };
        let range = verb.start..tokens[span(listing).end - 1].range.end;
        match says {
            Says::Exists(exists) if holder == Some(Capability::Extensions) => {
                self.push(Says::Packaged(exists), mentions(listing), None, range)
            }
            _ => self.push(says, mentions(listing), holder.or(verb.holder), range),
        }
        if after.pass(&[Comma, And]).len() + listing.len() > 1 {
            self.contrast(after);
        }
        true
    }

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

    fn subject(
        &mut self,
        mut before: &[Token],
        listing: &[Phrase],
        mut after: &[Token],
        narrowed: bool,
    ) {
        let about = mentions(listing);
        let (start, end) = (about[0].range.start, about[about.len() - 1].range.end);
        if let Some(mark) = after.eat(&[Only]).filter(|mark| !mark.is(Lives)) {
            // "`X`-only", unless the subject is something narrower: "blocking is `X`-only".
            before.pass_back(&[Adverb]);
            let linked = before
                .last()
                .is_some_and(|last| last.any(&[Be, Not, Preposition, Has, Reads, Unknown]));
            let unnarrowed = !linked
                || label::is_plain(before) && !has(before, Not) && !has(before, Preposition);
            after.pass(&[Feature, Whole]);
            let ends = ending(after).is_some()
                || matches!(after, [word, path, ..] if word.is(InPlace) && path.is(Path));
            if ends
                && unnarrowed
                && !narrowed
                && about.iter().all(|mention| mention.form != Form::Path)
            {
                self.push(Says::Only, about, None, start..mark.range.end);
            }
            return;
        }
        let marks = before.pass_back(&[Only, No, Adverb]);
        // "Set `x` and no hooks run" tells what follows from a setting.
        if !opens_clause(before)
            || has(marks, No)
                && before.last().is_some_and(|last| last.is(And))
                && !self.found.iter().any(|said| said.says == Says::Exists(false))
        {
            return;
        }
        let mut said = predicates(after);
        // "…, but `b` does not" denies what was just said of `a`.
        let verb = after.pass(&[Be, Auxiliary, Can, Not, Adverb]);
        if let [first, ..] = verb
            && first.any(&[Be, Auxiliary, Can])
            && has(verb, Not)
            && after.is_empty()
        {
            let says = self.last_said.and_then(Says::negated);
            said.extend(says.map(|says| Predicate {
                says,
                holder: None,
                end: verb[verb.len() - 1].range.end,
            }));
        }
        if has(marks, Only) {
            let bare = (verb.is_empty() && after.is_empty() && !narrowed).then_some(Predicate {
                says: Says::Exists(true),
                holder: None,
                end,
            });
            said = said.into_iter().chain(bare).take(1).filter_map(Predicate::exclusive).collect();
        } else if has(marks, No) {
            said = said
                .into_iter()
                .filter_map(|said| Some(Predicate { says: said.says.negated()?, ..said }))
                .collect();
        }
        self.push_predicates(&about, said, marks.first().map_or(start, |mark| mark.range.start));
    }

    /// Reads what is said to come of leaving a field out: "without `x` it fails".
    fn by_omission(&mut self, before: &[Token], listing: &[Phrase], after: &[Token]) {
        let omitted = before.last().is_some_and(|last| {
            last.any(&[Without, Omits]) || last.is(Lacks) && !last.text.starts_with("ignore")
        });
        let narrowed =
            before.iter().chain(after).any(|word| word.any(&[We, Other, Surface, Past, Reported]));
        let outcome = after.iter().take(8).find(|word| word.any(&[Fails, Harmless]));
        if let Some(outcome) =
            outcome.filter(|_| omitted && !narrowed && !self.context.aside.holds())
        {
            let range = listing[0].mention.range.start..outcome.range.end;
            self.push(Says::Required(outcome.is(Fails)), mentions(listing), None, range);
        }
    }

    /// Reads paths that are only implied to work: "put them in `y`", "`y` holds the rules".
    fn by_use(&mut self, mut before: &[Token], listing: &[Phrase], mut after: &[Token]) {
        let about = mentions(listing);
        let range = about[0].range.start..about[about.len() - 1].range.end;
        let placed = before.pass(&[Adverb]).len() < 2
            && before.eat(&[Places]).is_some()
            && before.iter().chain(after).all(|word| !word.is(We));
        let holds = before.is_empty() && after.eat(&[Packs]).is_some() && !has(after, Unknown);
        if (placed || holds)
            && !self.doubted
            && about.iter().all(|mention| mention.form == Form::Path)
        {
            self.push(Says::Exists(true), about, None, range);
        }
    }

    pub(super) fn push_predicates(
        &mut self,
        about: &[Mention],
        said: Vec<Predicate>,
        start: usize,
    ) {
        for predicate in said.into_iter().filter(|_| !about.is_empty()) {
            self.push(predicate.says, about.to_vec(), predicate.holder, start..predicate.end);
        }
    }

    /// Reads "there are no other events" as an "only" on the last list.
    pub(super) fn no_more(&mut self, tokens: &[Token], listings: &[Vec<Phrase>]) {
        let Some(at) = tokens.iter().position(|token| token.is(NoMore) && !token.aside) else {
            return;
        };
        let (before, mut after) = (&tokens[..at], &tokens[at + 1..]);
        let stated = verb::verb(before, self.implied, self.pronoun)
            .is_some_and(|verb| verb.says == Says::Exists(true));
        let restated = !restatement(&mut after).is_empty() && opens_clause(before);
        let earlier = listings
            .iter()
            .rfind(|listing| span(listing).end <= at && listing[0].mention.is_term());
        let about = earlier.map_or_else(|| self.last_names.clone(), |listing| mentions(listing));
        if (stated || restated) && ending(after).is_some() && !has(tokens, We) {
            self.push(Says::Only, about, None, tokens[at].range.clone());
        }
    }

    /// Reads "there isn't one" and "it does not have one" as said of the last name.
    pub(super) fn anaphor(&mut self, tokens: &[Token]) {
        let Some(at) = tokens.iter().rposition(|token| token.is(Anaphor) && !token.aside) else {
            return;
        };
        let mut after = &tokens[at + 1..];
        restatement(&mut after);
        let verb = verb::verb(&tokens[..at], self.implied, self.pronoun)
            .filter(|_| ending(after).is_some());
        let Some((verb, last)) = verb.zip(self.last_names.last().cloned()) else { return };
        let says = if tokens[at].is(Gone) { verb.says.negated() } else { Some(verb.says) };
        if let Some(says @ (Says::Exists(false) | Says::Required(_))) = says {
            self.push(says, vec![last], verb.holder, verb.start..tokens[at].range.end);
        }
    }
}

/// Whether a subject can start after these words.
fn opens_clause(mut before: &[Token]) -> bool {
    before.pass_back(&[Adverb, Only, No]);
    before
        .last()
        .is_none_or(|last| last.any(&[Comma, And, Symbol, Number, Closes]) || last.text == "that")
}
