//! Reads a list of names as the object of the words before it, or as the subject of those after it.

use super::actor::Actor;
use super::ending::{ending, is_qualified, restatement};
use super::listing::{Phrase, mentions, span};
use super::predicate::{Predicate, predicates};
use super::verb::{self, Verb, announced};
use super::{Parser, label};
use crate::fact::Capability;
use crate::verify::assertion::{Assertion, Form, Mention, Says};
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::*;

impl Parser {
    /// `narrowed` tells that the clause stands under a label such as "Blocking:".
    pub(super) fn listing(&mut self, tokens: &[Token], listing: &[Phrase], narrowed: bool) {
        let whole = span(listing);
        let (before, after) = (&tokens[..whole.start], &tokens[whole.end..]);
        self.by_omission(before, listing, after);
        self.by_exception(before, listing, after);
        if tokens[whole.start].aside {
            return;
        }
        let opening = Actor::opening(before, self.memory.pronoun);
        let pronoun =
            opening.filter(|&actor| actor == Actor::Stranger).unwrap_or(self.memory.pronoun);
        let verb = verb::verb(before, opening.unwrap_or(self.memory.implied), pronoun)
            .or_else(|| announced(before));
        // In "a disabled plugin is skipped, so its hooks do not run" they are that plugin's.
        let owned = tokens[whole.start].is(Its) && has(&tokens[whole.clone()], Feature);
        if verb.is_some_and(|verb| self.object(tokens, listing, verb)) || owned {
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
        if let ([only, rest @ ..], Some(exclusive)) = (after, says.exclusive())
            && only.is(Only)
            && ending(rest).is_some()
        {
            (says, after) = (exclusive, rest);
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
                    && !has(after, Early)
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

    fn subject(
        &mut self,
        mut before: &[Token],
        listing: &[Phrase],
        mut after: &[Token],
        narrowed: bool,
    ) {
        let about = mentions(listing);
        let (start, end) = (about[0].range.start, about[about.len() - 1].range.end);
        // In "no `a`, only `b`" the "only" sets one name against the other.
        let denied = |said: &Assertion| {
            said.says == Says::Exists(false)
                && said.about.iter().any(|name| matches!(name.form, Form::Name | Form::Event))
        };
        let narrowed = narrowed || self.found.last().is_some_and(denied);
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
        // "The docs still call hooks experimental".
        if before.last().is_some_and(|verb| verb.is(Calls)) && !has(before, Not) && !has(before, We)
        {
            after.eat(&[Preposition]);
            let mut said = predicates(after);
            said.retain(|said| {
                matches!(said.says, Says::Early(_) | Says::Legacy(_) | Says::Required(_))
            });
            return self.push_predicates(&about, said, start);
        }
        let marks = before.pass_back(&[Only, No, Adverb]);
        // "With only `X` available" and "putting them in `x` does nothing" have a subject too.
        let absolute = has(marks, Only) && before.ends(&[With]) && after.starts(&[Available]);
        let gerund = before.first().is_some_and(|verb| verb.text.ends_with("ing"))
            && about[0].form == Form::Path
            && !has(before, We)
            && after.starts(&[Gone]);
        let apposed = matches!(after, [comma, _, only, ..] if comma.is(Comma) && only.is(Only));
        // "Set `x` and no hooks run" tells what follows from a setting.
        if !(opens_clause(before) || absolute || gerund || apposed)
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
            let says = self.memory.said.and_then(Says::denied);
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
            said = said
                .into_iter()
                .chain(bare)
                .take(1)
                .filter_map(|said| Some(Predicate { says: said.says.exclusive()?, ..said }))
                .collect();
        } else if has(marks, No) {
            said = said
                .into_iter()
                .filter_map(|said| Some(Predicate { says: said.says.negated()?, ..said }))
                .collect();
        }
        self.push_predicates(&about, said, marks.first().map_or(start, |mark| mark.range.start));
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
}

/// Whether a subject can start after these words.
pub(super) fn opens_clause(mut before: &[Token]) -> bool {
    before.pass_back(&[Adverb, Only, No]);
    before.last().is_none_or(|last| {
        last.any(&[Comma, And, Symbol, Number, Closes]) || last.is(Purpose) && last.is(Anaphor)
    })
}
