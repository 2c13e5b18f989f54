//! Decides whether the words after a claim leave it as wide as it sounds.
//!
//! Every word up to the end of the remark must be accounted for, since one unknown word can
//! narrow it: "does not fire" is a denial, and "does not fire for failed calls" is not.

use crate::fact::Capability;
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::*;

/// The end of a claim that nothing narrows, but perhaps a capability: "in subagents".
#[derive(Default)]
pub(super) struct Ending<'a> {
    pub holder: Option<Capability>,
    pub rest: &'a [Token],
}

/// Reads the words after a claim. There is no ending if they narrow it.
pub(super) fn ending(mut tokens: &[Token]) -> Option<Ending<'_>> {
    let passed = pass_harmless(&mut tokens);
    let holder = holder_in(passed);
    // "On the switch" is an occasion, whatever the noun.
    if holder.is_none() && passed.windows(2).any(|pair| pair[0].is(Upon) && pair[1].is(Definite)) {
        return None;
    }
    let ends = tokens.first().is_none_or(|next| next.any(&[Comma, And, Or, Closes, Symbol]));
    (ends && !is_qualified(tokens)).then_some(Ending { holder, rest: tokens })
}

/// Whether a condition, a surface or a time follows before the next subject.
pub(super) fn is_qualified(tokens: &[Token]) -> bool {
    let next_subject = tokens
        .windows(2)
        .position(|pair| pair[0].is(Comma) && pair[1].any(&[And, Closes, With, Without]));
    let tokens = &tokens[..next_subject.unwrap_or(tokens.len())];
    tokens.iter().any(|token| token.any(&[Supposed, Surface, Past, Question]) && !token.is(Modal))
}

/// Whether a preposition or a relative clause brings in something unknown: "for remote lamps".
pub(super) fn narrows(tokens: &[Token]) -> bool {
    let mut tail =
        tokens.iter().skip_while(|word| !word.any(&[Preposition, Purpose, Precedes, Follows]));
    tail.any(|word| word.any(&[Unknown, Scope]) || word.is(Term) && word.capability.is_none())
}

/// Takes the words that can follow a claim without narrowing it, as in "in the frontmatter yet".
pub(super) fn pass_harmless<'a>(tokens: &mut &'a [Token]) -> &'a [Token] {
    tokens.pass_while(|token| {
        let glue = token.any(&[Adverb, Filler, Own, Platform, Possessive, Preposition]);
        let noun = token.any(&[Feature, Field, Event, Whole, Noun, Status]);
        let file = token.is(Path) && token.capability.is_some();
        (glue || noun) && !token.any(&[Closes, Be]) || file
    })
}

/// Takes the words that only repeat that a thing exists: "that it supports", "you can hook".
pub(super) fn restatement<'a>(tokens: &mut &'a [Token]) -> &'a [Token] {
    let mut rest = *tokens;
    rest.eat(&[Purpose]);
    let subject =
        rest.pass(&[Filler, Feature, Field, Own, Platform, Pronoun, You, We, Can, Adverb]);
    let linked = !rest.starts(&[Has]) && rest.eat(&[Be]).is_some();
    rest.pass(&[Adverb]);
    // With no subject of its own, "that reads input" tells what the thing does.
    let acted_on = linked || subject.iter().any(|word| !word.is(Adverb));
    let verb = rest
        .eat(&[Has, Reads, Handles, Packs, Available, Required, Demands])
        .filter(|verb| acted_on || verb.any(&[Available, Required]));
    // "The only event we use" is a habit, where "the only event we can use" is a limit.
    let habit = has(subject, We) && !has(subject, Can);
    if habit || verb.is_none() && !(linked && has(subject, There)) {
        return &[];
    }
    let passed = &tokens[..tokens.len() - rest.len()];
    *tokens = rest;
    passed
}

/// Whether the words say that something is required.
pub(super) fn demands(tokens: &[Token]) -> bool {
    has(tokens, Required) || has(tokens, Demands)
}
