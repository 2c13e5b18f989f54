//! Reads what precedes a name: who is said to have, lack, read, need or package it.

use super::actor::{Actor, VERBS};
use super::ending::demands;
use crate::fact::Capability;
use crate::verify::assertion::Says;
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::*;

/// What the words before a name say of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verb {
    pub says: Says,
    pub holder: Option<Capability>,
    /// Whether it is about there being such a thing, so that a purpose does not narrow it.
    pub existential: bool,
    /// The byte in the file of its first word.
    pub start: usize,
}

impl Verb {
    fn new(says: Says, holder: Option<Capability>, first: &Token) -> Self {
        let holder = holder.filter(|_| !matches!(says, Says::Packaged(_) | Says::OnlyPackaged));
        Self { says, holder, existential: false, start: first.range.start }
    }
}

/// Reads the words before a name. `implied` is the subject where they leave it out.
pub(super) fn verb(words: &[Token], implied: Actor, pronoun: Actor) -> Option<Verb> {
    let mut tokens = words;
    if let Some(lack) = tokens.eat_back(&[Absence]) {
        return Some(Verb { existential: true, ..Verb::new(Says::Exists(false), None, lack) });
    }
    let marks =
        tokens.pass_back_while(|token| token.any(&[Adverb, Only, No, Without]) && !token.is(Lives));
    if tokens.eat_back(&[Besides]).is_some() {
        // "Has no events other than" turns the denial into an "only".
        tokens.pass_back(&[Event, Feature, Field, Noun, Filler, Available]).first()?;
        let denial = verb(tokens, implied, pronoun).filter(|verb| verb.says == Says::Exists(false));
        return Some(Verb { says: Says::Only, existential: true, ..denial? });
    }
    // "Nor is there".
    let inverted = tokens.eat_back(&[There]).is_some();
    let Some(word) = tokens.eat_back(VERBS) else { return bare_denial(tokens, marks, implied) };
    tokens.pass_back(&[Adverb, Only, Not, Auxiliary, Can, Be]);
    let group = &words[tokens.len()..];
    let stated = match () {
        () if inverted => Some(Actor::Platform),
        () if word.is(Lives) => Some(Actor::resident(tokens)),
        () => Actor::ending(tokens, pronoun),
    };
    let actor = stated.unwrap_or(implied);
    // "Use `x`" and "do not use `x`" are advice.
    let bare = group.len() == 1 && !word.text.ends_with('s') && !word.is(Limited);
    let bids = stated.is_none() && (bare || has(group, Bidding)) && !word.is(Lacks);
    tokens.pass_back(&[Adverb]);
    let links = word.is(Be) && !word.any(&[Has, Lacks]) && !inverted && !tokens.ends(&[There]);
    if actor == Actor::Stranger || bids || links {
        return None;
    }
    let says = meaning(word, group, actor)?;
    let existential = word.any(&[Has, Be, Lacks]) && !word.is(Ignores) || says == Says::Only;
    Some(Verb { existential, ..Verb::new(says, actor.holder(), &group[0]) })
}

/// What a verb says, in its group of helping words, with this subject.
fn meaning(word: &Token, group: &[Token], actor: Actor) -> Option<Says> {
    let affirmed = !has(group, Not) && !has(group, Without);
    let able = has(group, Can);
    let packs = actor == Actor::Holder(Capability::Extensions);
    let possible = able && word.any(&[Handles, Packs]);
    let says = match actor {
        _ if packs && word.is(Lacks) => Says::Packaged(!affirmed),
        _ if packs && word.any(&[Packs, Has, Limited]) => Says::Packaged(affirmed),
        Actor::Author if word.is(Demands) => return None,
        _ if word.is(Demands) => Says::Required(affirmed),
        _ if word.is(Omits) && able => Says::Required(!affirmed),
        // What people can do, and what the reader gets, is up to the platform.
        Actor::Author if !possible => return None,
        Actor::Reader if !possible && !word.is(Gets) => return None,
        _ if word.is(Lacks) => Says::Exists(!affirmed),
        _ if possible || word.any(&[Has, Reads, Lives, Limited, Be]) => Says::Exists(affirmed),
        _ => return None,
    };
    if has(group, Only) || word.is(Limited) { says.exclusive() } else { Some(says) }
}

/// "No hooks", or "…, with no `X` event". An opening "Without `x`, …" is a condition.
fn bare_denial(before: &[Token], marks: &[Token], implied: Actor) -> Option<Verb> {
    let opens = before.is_empty() || before.ends(&[Comma, And, Symbol]);
    let denies = has(marks, No) || has(marks, Without) && !before.is_empty();
    let ours = !matches!(implied, Actor::Stranger | Actor::Author);
    let first = marks.first().filter(|_| opens && denies && ours && !has(marks, Only))?;
    let packs = implied == Actor::Holder(Capability::Extensions);
    let says = if packs { Says::Packaged(false) } else { Says::Exists(false) };
    Some(Verb::new(says, implied.holder(), first))
}

/// Reads words that announce a name: "required", "a feature limited to", "the only event is".
pub(super) fn announced(mut before: &[Token]) -> Option<Verb> {
    if let Some(word) = before.eat_back(&[Required, Optional]).filter(|word| !word.is(Demands)) {
        let opens = before.is_empty() || before.ends(&[Comma, And, Filler, Preposition, Has, Be]);
        return opens.then(|| Verb::new(Says::Required(!word.is(Optional)), None, word));
    }
    if let Some(word) = before.eat_back(&[Limited]) {
        before.pass_back(&[Adverb, Be, Comma, And]);
        let whole = before.ends(&[Whole, Early, Partial])
            || before.last()?.capability == Some(Capability::Hooks);
        return whole.then(|| Verb::new(Says::Only, None, word));
    }
    before.eat_back(&[Be]).filter(|verb| !verb.is(Not))?;
    let subject = before.pass_back_while(|token| !token.any(&[Comma, And]));
    // "What it lacks is", "the one thing missing is".
    if subject.ends(&[Lacks]) && !subject.iter().any(|word| word.any(&[We, Not, Term])) {
        return Some(Verb::new(Says::Exists(false), None, &subject[0]));
    }
    if let [everything] = subject
        && everything.is(Everything)
    {
        return Some(Verb::new(Says::Only, None, everything));
    }
    let counted = subject.iter().any(|token| token.any(&[Event, Field, Noun, Feature]));
    // "That you can hook" restates; "that can block" narrows, and has an unknown word.
    let narrowed = subject.iter().any(|token| token.any(&[Unknown, Term, Scope, Not, Gone]));
    let says = match () {
        () if !counted || narrowed || has(subject, We) && !has(subject, Can) => return None,
        () if demands(subject) => Says::Required(true),
        () if has(subject, Optional) => Says::Required(false),
        () if has(subject, Current) && !has(subject, Event) => Says::Legacy(false),
        () => Says::Exists(true),
    };
    let complete = has(subject, Only) || has(subject, Full);
    let says = if complete { says.exclusive()? } else { says };
    Some(Verb::new(says, holder_in(subject), &subject[0]))
}
