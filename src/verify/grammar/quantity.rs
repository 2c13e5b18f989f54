//! Reads counts ("twelve events") and lookup orders ("`a` before `b`").

use std::ops::Range;

use super::actor::Actor;
use super::ending::{demands, ending, is_qualified, restatement};
use super::listing::Phrase;
use super::verb;
use crate::fact::Capability;
use crate::verify::assertion::{Form, Mention, Says};
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::*;
use crate::verify::word::number;

/// A count, the capability that it is about if it says so, and its bytes in the file.
pub(super) type Count = (Says, Option<Capability>, Range<usize>);

/// The count that starts at a token, if it counts all that the platform has.
pub(super) fn count(tokens: &[Token], at: usize, implied: Actor, pronoun: Actor) -> Option<Count> {
    let (mut before, token, mut after) = (&tokens[..at], &tokens[at], &tokens[at + 1..]);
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
    let verb = verb::verb(before, implied, pronoun)
        .filter(|verb| matches!(verb.says, Says::Exists(true) | Says::Only));
    let stressed = single || has(before.pass_back(&[Only, Adverb]), Only);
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
    let partial = demands(restated);
    holder = holder_in(restated)
        .or(holder)
        .or(verb.and_then(|verb| verb.holder))
        .or(ending(after)?.holder);
    // "One event, `X`, can block" picks one out.
    let picks_out = verb.is_none()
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

/// The count in "Events (12)" or "Supported events: 12".
pub(super) fn tally(label: &[Token], figure: &[Token]) -> Option<Count> {
    let [figure, rest @ ..] = figure else { return None };
    let counts_all = label.iter().all(|word| {
        word.any(&[Event, Available, Filler, Own, Possessive])
            || word.capability == Some(Capability::Hooks)
    });
    let amount = number(&figure.text).filter(|_| {
        figure.is(Number) && !figure.aside && rest.iter().all(|word| word.is(Adverb))
    })?;
    let holder = label.iter().find_map(|word| word.capability);
    (counts_all && has(label, Event)).then(|| (Says::Events(amount), holder, figure.range.clone()))
}

/// The pairs of paths that a clause puts in order.
pub(super) fn orders(tokens: &[Token], listings: &[Vec<Phrase>]) -> Vec<(Says, [Mention; 2])> {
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
