//! Reads a list of names as the object of the words before it, or as the subject of those after it.

use super::Parser;
use super::label;
use super::listing::{Phrase, listings, mentions, span};
use super::predicate::{Predicate, announced, ending, is_qualified, pass_restatement, predicates};
use super::verb::{self, Verb};
use crate::fact::Capability;
use crate::verify::assertion::{Form, Mention, Says};
use crate::verify::token::{Cursor, Token, has};
use crate::verify::word::Word::*;

impl Parser {
    /// `narrowed` tells that the clause stands under a label such as "Blocking:".
    pub(super) fn listing(&mut self, tokens: &[Token], listing: &[Phrase], narrowed: bool) {
        let whole = span(listing);
        let (before, after) = (&tokens[..whole.start], &tokens[whole.end..]);
        if tokens[whole.start].aside {
            return;
        }
        let implied = verb::opening_actor(before, self.pronoun).unwrap_or(self.implied);
        let verb = verb::verb(before, implied, self.pronoun).or_else(|| announced(before));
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
        self.by_consequence(before, listing, after);
    }

    /// Tells whether the words after the list let it be this verb's object.
    fn object(&mut self, tokens: &[Token], listing: &[Phrase], verb: Verb) -> bool {
        let mut after = &tokens[span(listing).end..];
        let mut says = verb.says;
        if says == Says::Exists(true)
            && after.first().is_some_and(|next| next.is(Only))
            && ending(&after[1..]).is_some()
        {
            (says, after) = (Says::Only, &after[1..]);
        }
        if matches!(says, Says::Exists(false) | Says::Only) && verb.existential {
            pass_restatement(&mut after);
        }
        // "No `X` event to log with" denies the event; "no hook that runs after an edit" only one sort.
        let terms = listing
            .iter()
            .all(|phrase| !matches!(phrase.mention.form, Form::Whole(_) | Form::Part(_)));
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
            let linked =
                before.last().is_some_and(|last| last.any(&[Be, Not, Preposition, Has, Reads]));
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
        if has(marks, Only) {
            let bare = (after.is_empty() && !narrowed).then_some(Predicate {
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

    /// Reads what is only implied: "without `x` it fails", "put them in `y`", "`y` holds the rules".
    fn by_consequence(&mut self, mut before: &[Token], listing: &[Phrase], mut after: &[Token]) {
        let about = mentions(listing);
        let range = about[0].range.start..about[about.len() - 1].range.end;
        let omitted = before.last().is_some_and(|last| last.any(&[Without, Omits, Lacks]));
        if omitted && after.iter().take(6).any(|word| word.is(Fails)) && !has(before, We) {
            return self.push(Says::Required(true), about, None, range);
        }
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

    /// Reads "there isn't one" and "it does not have one" as said of the last name.
    pub(super) fn anaphor(&mut self, tokens: &[Token]) {
        let Some(at) = tokens.iter().rposition(|token| token.is(Anaphor) && !token.aside) else {
            return;
        };
        let verb = verb::verb(&tokens[..at], self.implied, self.pronoun)
            .filter(|_| ending(&tokens[at + 1..]).is_some());
        let Some((verb, last)) = verb.zip(self.last_name.clone()) else { return };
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
