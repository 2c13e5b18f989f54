//! Reads counts ("twelve events") and lookup orders ("`a` before `b`").

use std::ops::Range;

use super::actor::Actor;
use super::ending::{demands, ending, is_qualified, restatement};
use super::listing::{Phrase, bare_listing};
use super::{Parser, names_hooks, verb};
use crate::fact::Capability;
use crate::verify::assertion::{Assertion, Form, Mention, Says};
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::*;
use crate::verify::word::number;

/// A count, the capability that it is about if it says so, and its bytes in the file.
type Count = (Says, Option<Capability>, Range<usize>);

impl Parser {
    /// Reads the counts and lookup orders of a clause.
    pub(super) fn quantities(
        &mut self,
        tokens: &[Token],
        listings: &[Vec<Phrase>],
        label: Option<&[Token]>,
        narrowed: bool,
    ) {
        let implied =
            if narrowed && !names_hooks(tokens) { Actor::Stranger } else { self.memory.implied };
        let figures = (0..tokens.len()).filter(|&at| tokens[at].any(&[Number, Only]));
        let counts = figures.filter_map(|at| count(tokens, at, implied, self.memory.pronoun));
        // "The event count is nine" has its label before the verb.
        let linked = tokens.iter().position(|word| word.is(Be) && !word.is(Not));
        let labelled =
            linked.map(|at| (&tokens[..at], &tokens[at + 1..])).or(label.zip(Some(tokens)));
        let tally = labelled.and_then(|(label, value)| tally(label, value));
        for (says, holder, range) in counts.chain(tally) {
            self.found.push(Assertion {
                says,
                about: Vec::new(),
                range,
                topic: holder.or(self.topic),
            });
        }
        for (says, pair) in orders(tokens, listings) {
            let range = pair[0].range.start.min(pair[1].range.start)
                ..pair[0].range.end.max(pair[1].range.end);
            self.push(says, pair.into(), None, range);
        }
    }
}

/// The count that starts at a token, if it counts all that the platform has.
fn count(tokens: &[Token], at: usize, implied: Actor, pronoun: Actor) -> Option<Count> {
    let (mut before, token, mut after) = (&tokens[..at], &tokens[at], &tokens[at + 1..]);
    // "The only shipped event" counts them too.
    let sole = before.ends(&[Definite])
        && token.is(Only)
        && matches!(after, [shipped, event, rest @ ..] if shipped.is(Available) && event.is(Event) && !event.is_plural() && !rest.starts(&[Purpose, Preposition]));
    if sole && !token.aside && implied != Actor::Author && !has(before, We) {
        return Some((Says::Events(1), None, token.range.start..after[1].range.end));
    }
    let single = token.text == "single";
    let amount = if single { 1 } else { number(&token.text).filter(|_| token.is(Number))? };
    after.pass(&[Filler, Available]);
    let nouns = after.pass(&[Feature, Event, Field]);
    let mut holder = nouns.iter().find_map(|noun| noun.capability);
    let last = nouns.last().filter(|_| !token.aside)?;
    let owned = before.pass_back(&[Filler, Possessive, Own, Available]);
    // "Its five events" are all that it has. So are "all ten", while "the two" were just named.
    let definite = |word: &Token| word.any(&[Possessive, Its]) || amount > 5 && word.is(Both);
    if owned.iter().any(definite)
        && last.is(Event)
        && !has(before, Other)
        && implied == Actor::Platform
        && !after.first().is_some_and(|next| next.any(&[Purpose, Preposition]))
    {
        return Some((Says::Events(amount), holder, token.range.start..last.range.end));
    }
    let open = is_total(&tokens[..at], implied) && amount > 2;
    let verb = verb::verb(before, implied, pronoun)
        .filter(|verb| matches!(verb.says, Says::Exists(true) | Says::Only));
    let marks = before.pass_back(&[Only, Adverb]);
    let stressed = after.eat(&[Only]).is_some()
        || single
        || marks.iter().any(|mark| mark.is(Only) || mark.text == "exactly");
    let alone =
        before.last().is_none_or(|word| word.any(&[Comma, Symbol])) && implied != Actor::Stranger;
    let restated = restatement(&mut after);
    // "Nine events to work with" counts all, where "two events to log with" need not.
    if verb.is_some()
        && (stressed || amount > 3)
        && after.first().is_some_and(|next| next.text == "to")
        && !is_qualified(after)
    {
        after = &[];
    }
    // "Each of the nine events takes …" has counted them before its verb.
    let counted = open && has(owned, Definite) && after.starts(&[Be, Has, Reads, Can, Auxiliary]);
    if (counted || after.starts(&[Elaborates])) && !is_qualified(after) {
        after = &[];
    }
    let partial = demands(restated);
    holder = holder_in(restated)
        .or(holder)
        .or(verb.and_then(|verb| verb.holder))
        .or(ending(after)?.holder);
    // "One event, `X`, can block" picks one out.
    let picks_out = verb.is_none()
        && !open
        && (!alone || after.first().is_some_and(|next| next.is(Comma)) && has(after, Can));
    let says = match () {
        () if partial || picks_out || amount == 1 && !stressed => return None,
        () if last.is(Field) && !last.text.starts_with("option") => Says::Fields(amount),
        () if last.is(Event) => Says::Events(amount),
        () if last.capability == Some(Capability::Hooks) && verb.is_some() => Says::Events(amount),
        () => return None,
    };
    Some((says, holder, token.range.start..last.range.end))
}

/// Whether a number after these words counts all there are, whatever their verb: "the list runs
/// to", "you can pick from", "we use two of the".
fn is_total(mut before: &[Token], implied: Actor) -> bool {
    let articles = before.pass_back(&[Filler, Adverb]);
    if before.ends(&[Of]) || has(articles, Of) {
        return has(articles, Definite) || !has(before, We);
    }
    if before.ends(&[Roughly, Compared]) && !has(before, Can) || has(articles, Definite) {
        return false;
    }
    let words = before.pass_back_while(|word| !word.any(&[Comma, And]));
    let mut subject = words;
    subject.pass(&[Filler, Adverb]);
    let ours = subject.starts(&[Own, Platform, Whole, Event])
        || subject.starts(&[You]) && has(words, Can)
        || subject.starts(&[Anaphor]) && implied == Actor::Platform
        || subject
            .first()
            .is_some_and(|it| it.capability == Some(Capability::Hooks) && it.is_plural());
    let narrowed = words.iter().any(|word| word.any(&[We, Not, Term, Number, Scope]));
    ours && !narrowed && words.iter().filter(|word| word.is(Unknown)).count() <= 2
}

/// The count in "Events (12)", "Supported events: 12" or "Events: `a` and `b` only".
fn tally(label: &[Token], value: &[Token]) -> Option<Count> {
    let counts_all = label.iter().all(|word| {
        word.any(&[Event, Available, Filler, Own, Possessive])
            || word.capability == Some(Capability::Hooks)
    });
    let (first, last) = (value.first().filter(|first| !first.aside)?, value.last()?);
    let amount = if first.is(Number) && value[1..].iter().all(|word| word.is(Adverb)) {
        number(&first.text)?
    } else {
        // Names that the docs do not know still tell how many there are said to be.
        let (_, names) = value.split_last().filter(|_| last.is(Only))?;
        bare_listing(names).filter(|names| names.iter().all(|name| name.form == Form::Word))?.len()
    };
    let holder = label.iter().find_map(|word| word.capability);
    let range = first.range.start..last.range.end;
    (counts_all && has(label, Event)).then_some((Says::Events(amount), holder, range))
}

/// The pairs of paths that a clause puts in order.
fn orders(tokens: &[Token], listings: &[Vec<Phrase>]) -> Vec<(Says, [Mention; 2])> {
    let paths: Vec<&Phrase> =
        listings.iter().flatten().filter(|phrase| phrase.mention.form == Form::Path).collect();
    let ordered = |pair: &[&Phrase]| {
        let mut gap = &tokens[pair[0].span.end..pair[1].span.start];
        let first = gap.pass(&[Be, Adverb, Comma, And, Roughly]).iter().any(|word| word.is(Then));
        let word = gap.first().filter(|word| gap.len() == 1 && !word.aside);
        let (a, b) = (pair[0].mention.clone(), pair[1].mention.clone());
        match word {
            Some(word) if word.is(Outranks) => Some((Says::Outrank, [a, b])),
            Some(word) if word.is(Follows) => Some((Says::InOrder, [b, a])),
            Some(word) if word.any(&[Precedes, Then]) && !word.is(Colon) => {
                Some((Says::InOrder, [a, b]))
            }
            _ => (first && gap.is_empty() && !tokens[pair[1].span.start].aside)
                .then_some((Says::InOrder, [a, b])),
        }
    };
    paths.windows(2).filter_map(ordered).collect()
}
