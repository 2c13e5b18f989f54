//! Reads what precedes a name: who is said to have, lack, read, need or package it.

use crate::fact::Capability;
use crate::verify::assertion::Says;
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::{self, *};

const VERBS: &[Word] = &[Has, Reads, Lacks, Handles, Omits, Packs, Demands, Lives, Limited, Be];

/// Who a clause is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Actor {
    Platform,
    /// A capability's files, as in "subagents have no `model`".
    Holder(Capability),
    /// The author, whose habits are no claim.
    Author,
    Reader,
    /// Anything else, such as the author's own tool.
    Stranger,
}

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

/// The subject that these words end with; none where they leave it out.
pub(super) fn actor(mut tokens: &[Token], pronoun: Actor) -> Option<Actor> {
    let words = [
        Own, Platform, Pronoun, We, You, Feature, Path, Filler, Possessive, Whole, Noun, Field,
        Event, Adverb,
    ];
    let subject = tokens.pass_back(&words);
    let clean = tokens
        .last()
        .is_none_or(|before| before.any(&[Comma, And, Or, Symbol, Purpose, Closes, Not]));

    Some(match () {
        () if subject.iter().all(|token| token.is(Adverb)) => {
            return (!clean).then_some(Actor::Stranger);
        }
        () if has(subject, We) => Actor::Author,
        () if has(subject, You) => Actor::Reader,
        () if !clean && !has(subject, Own) && !has(subject, Platform) => Actor::Stranger,
        () if is_particular(subject) => Actor::Stranger,
        () if let Some(capability) = holder_in(subject) => Actor::Holder(capability),
        () if has(subject, Own)
            || has(subject, Platform)
            || has(subject, Field) && !has(subject, Pronoun) =>
        {
            Actor::Platform
        }
        () if has(subject, Event) && !has(subject, Pronoun) => Actor::Platform,
        () if has(subject, Pronoun) => pronoun,
        // "Each must have …", "every definition needs …".
        () if ["each", "every", "all"]
            .iter()
            .any(|word| subject[0].text.to_lowercase().starts_with(word)) =>
        {
            Actor::Platform
        }
        () => Actor::Stranger,
    })
}

/// "The plugin" and "this hook" are one that somebody wrote.
fn is_particular(mut subject: &[Token]) -> bool {
    subject.pass_back(&[Adverb]);
    let [article, noun] = subject else { return false };
    let definite = ["the", "this"].iter().any(|word| article.text.eq_ignore_ascii_case(word));
    definite && noun.is(Feature) && !noun.text.ends_with('s')
}

/// The subject that a clause opens with.
pub(super) fn opening_actor(tokens: &[Token], pronoun: Actor) -> Option<Actor> {
    let is_verb =
        |token: &Token| token.any(VERBS) || token.any(&[Auxiliary, Can, Not, Only, Available]);
    let verb = tokens.iter().position(|token| is_verb(token) && !token.is(Filler))?;
    // What "cannot be done" is no actor, unlike a tool that "ships" or "has" things.
    let acts = |actor: &Actor| *actor != Actor::Stranger || !tokens[verb].any(&[Be, Can]);
    actor(&tokens[..verb], pronoun).filter(acts)
}

/// Reads the words before a name. `implied` is the subject where they leave it out.
pub(super) fn verb(mut tokens: &[Token], implied: Actor, pronoun: Actor) -> Option<Verb> {
    let all = tokens;
    let mut helpers = if tokens.last()?.is(Lives) {
        Vec::new()
    } else {
        tokens.pass_back(&[Adverb, Only, No, Without]).to_vec()
    };
    // "has no events other than" turns the denial into an "only".
    if let Some(besides) = tokens.eat_back(&[Besides]) {
        tokens.pass_back(&[Event, Feature, Field, Noun, Filler, Available]).first()?;
        let denial =
            verb(tokens, implied, pronoun).filter(|verb| verb.says == Says::Exists(false))?;
        return Some(Verb {
            says: Says::Only,
            existential: true,
            start: denial.start.min(besides.range.start),
            ..denial
        });
    }
    // "Nor is there", "there is".
    let inverted = tokens.last().is_some_and(|last| last.text == "there") && tokens.len() > 1;
    tokens = &tokens[..tokens.len() - usize::from(inverted)];
    let word = tokens.eat_back(VERBS);
    if word.is_some() {
        helpers.extend_from_slice(tokens.pass_back(&[Adverb, Only, Not, Auxiliary, Can, Be]));
    }
    let start = all.get(tokens.len())?.range.start;
    let (affirmed, only) = {
        let said = |class| has(&helpers, class) || word.is_some_and(|word| word.is(class));
        (!said(Not) && !said(Without), said(Only))
    };
    let stated = match word {
        _ if inverted => Some(Actor::Platform),
        Some(word) if word.is(Lives) => Some(resident(tokens)),
        _ => actor(tokens, pronoun),
    };
    let Some(word) = word else {
        // "No hooks", "…, with no `X` event". "Without `x`, …" is a condition.
        let opens = tokens.last().is_none_or(|last| last.any(&[Comma, And, Symbol]));
        let denies = has(&helpers, No) || has(&helpers, Without) && !tokens.is_empty();
        let holder = if let Actor::Holder(capability) = implied { Some(capability) } else { None };
        let verb = Verb { says: Says::Exists(false), holder, existential: false, start };
        return (opens && denies && !only && !matches!(implied, Actor::Stranger | Actor::Author))
            .then_some(verb);
    };
    let actor = stated.unwrap_or(implied);
    let personal = matches!(actor, Actor::Author | Actor::Reader);
    let able = has(&helpers, Can);
    let bids = stated.is_none()
        && (has(&helpers, Bidding)
            || helpers.is_empty()
                && !word.text.ends_with('s')
                && !word.any(&[Lacks, Limited, Lives]));
    let there = || {
        inverted
            || has(&all[tokens.len().saturating_sub(2)..], Platform)
                && all.iter().any(|t| t.text.to_lowercase().starts_with("there"))
    };
    let packs = actor == Actor::Holder(Capability::Extensions);
    let says = match () {
        () if actor == Actor::Stranger || bids && !word.is(Lacks) => return None,
        () if packs && word.is(Lacks) => Says::Packaged(!affirmed),
        () if packs
            && word.any(&[Packs, Has, Limited])
            && (only || word.is(Limited))
            && affirmed =>
        {
            Says::OnlyPackaged
        }
        () if packs && word.any(&[Packs, Has]) && !only => Says::Packaged(affirmed),
        () if word.is(Demands) && actor == Actor::Author => return None,
        () if word.is(Demands) && only => Says::OnlyRequired,
        () if word.is(Demands) => Says::Required(affirmed),
        () if word.is(Omits) && able => Says::Required(!affirmed),
        () if personal
            && !(able && word.any(&[Handles, Packs])
                || word.text == "get"
                || actor == Actor::Reader && ["have", "find"].contains(&word.text.as_str())) =>
        {
            return None;
        }
        () if word.is(Lacks) => Says::Exists(!affirmed),
        () if word.is(Be) && !word.is(Has) && !there() => return None,
        () if !word.any(&[Has, Reads, Lives, Limited, Be])
            && !(word.any(&[Handles, Packs]) && able) =>
        {
            return None;
        }
        () if only || word.is(Limited) => {
            return affirmed.then(|| with_holder(Says::Only, actor, true, start));
        }
        () => Says::Exists(affirmed),
    };
    Some(with_holder(says, actor, word.any(&[Has, Be]) || word.text.starts_with("lack"), start))
}

/// The subject of "live in": files of any scope, so long as they are the platform's.
fn resident(mut tokens: &[Token]) -> Actor {
    let subject = tokens.pass_back(&[Feature, Scope, Filler, Whole, Noun, Pronoun]);
    match holder_in(subject) {
        _ if subject.is_empty()
            || tokens
                .last()
                .is_some_and(|last| !last.any(&[Comma, And, Closes, Own, Possessive])) =>
        {
            Actor::Stranger
        }
        Some(capability) => Actor::Holder(capability),
        None => Actor::Platform,
    }
}

fn with_holder(says: Says, actor: Actor, existential: bool, start: usize) -> Verb {
    let holder = match actor {
        Actor::Holder(capability) if !matches!(says, Says::Packaged(_) | Says::OnlyPackaged) => {
            Some(capability)
        }
        _ => None,
    };
    Verb { says, holder, existential, start }
}
