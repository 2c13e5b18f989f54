//! Reads what follows a name: "is not supported", "(required)", "is the only event".

use super::ending::{Ending, demands, ending, is_qualified, pass_harmless, restatement};
use crate::fact::Capability;
use crate::rating::Level;
use crate::verify::assertion::Says;
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::*;

/// What some words say, and of which capability's part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Predicate {
    pub says: Says,
    pub holder: Option<Capability>,
    /// The byte in the file after its last word.
    pub end: usize,
}

/// Everything that the words say of the name before them, as in "is partial and in beta".
pub(super) fn predicates(mut tokens: &[Token]) -> Vec<Predicate> {
    let holder = pass_place(&mut tokens);
    if matches!(tokens, [comma, all, ..] if comma.is(Comma) && all.is(Both)) {
        tokens = &tokens[2..];
        tokens.eat(&[Number]);
    }
    // "`X`, the only event on offer".
    if let [comma, the, only, rest @ ..] = tokens
        && comma.is(Comma)
        && the.any(&[Definite, Its])
        && only.is(Only)
    {
        return sole(rest).map(|(said, _)| said).into_iter().collect();
    }
    // In "`x` is an old name and does not exist" the later verb has the same subject.
    let verb_follows = |pair: &[Token]| pair[0].is(And) && pair[1].any(&[Be, Auxiliary]);
    if tokens.starts(&[Be])
        && predicate(tokens).is_none()
        && let Some(at) = tokens.windows(2).position(verb_follows)
        && !is_qualified(&tokens[..at])
    {
        tokens = &tokens[at + 1..];
    }
    let mut found = Vec::new();
    while let Some((predicate, rest)) = predicate(tokens) {
        found.push(Predicate { holder: predicate.holder.or(holder), ..predicate });
        tokens = rest;
        tokens.pass(&[Comma, And, Or]);
    }
    found
}

/// The "required" in a list of traits, as in "string, required, no default".
pub(super) fn traits(tokens: &[Token]) -> Vec<Predicate> {
    let traits = tokens.split(|token| token.is(Comma)).skip(1).filter(|words| words.len() == 1);
    let said = traits.filter_map(predicate).map(|(said, _)| said);
    said.filter(|said| matches!(said.says, Says::Required(_))).collect()
}

/// Passes a place between a name and its verb: "in subagents", "at the project root".
fn pass_place(tokens: &mut &[Token]) -> Option<Capability> {
    let mut rest = Some(*tokens).filter(|tokens| tokens.starts(&[Preposition]))?;
    let place = pass_harmless(&mut rest);
    let holder = holder_in(place);
    let rooted = has(rest.pass(&[Scope, Noun, Preposition, Filler]), Scope);
    if holder.is_some() || rooted || has(place, Field) {
        *tokens = rest;
    }
    holder
}

/// One predicate, and the words after it.
fn predicate(mut tokens: &[Token]) -> Option<(Predicate, &[Token])> {
    let helpers = tokens.pass_while(|token| {
        let helps = token.any(&[Be, Auxiliary, Can, Not, Adverb, Filler, Only, In]);
        helps && !token.any(&[Required, Optional, Gone, Native, Everything, Packed])
    });
    if has(helpers, Only) {
        let definite = { helpers }.pass_back(&[Filler, Only]).starts(&[Filler]);
        return sole(tokens).filter(|_| definite && has(helpers, Be) && !has(helpers, Not));
    }
    // What is "Other-only" is not here.
    if let [product, only, rest @ ..] = tokens
        && product.is(Other)
        && only.is(Only)
        && has(helpers, Be)
        && !has(helpers, Not)
    {
        let says = Says::Exists(false);
        return Some((Predicate { says, holder: None, end: only.range.end }, rest));
    }
    let (word, mut after) = tokens.split_first()?;
    let end = word.range.end;
    if let Some(level) = word.level() {
        let predicate = Predicate { says: Says::Marked(level), holder: None, end };
        return (!after.starts(&[Surface, Supposed])).then_some((predicate, after));
    }
    let affirmed = !has(helpers, Not);
    let restated =
        if word.any(&[Event, Field, Whole, Noun]) { restatement(&mut after) } else { &[] };
    let open = || is_open_ended(word, affirmed, after).then(Ending::default);
    let Ending { holder, rest } = ending(after).or_else(open)?;
    let holder = holder.or(holder_in(restated));

    let packaged = holder == Some(Capability::Extensions)
        || word.capability == Some(Capability::Extensions) && after.starts(&[Whole])
        || holder.is_none() && has(helpers, Can) && word.is(Bundled);
    let says = match () {
        () if packaged && word.any(&[Packed, Available, Whole, Feature]) => {
            Says::Packaged(affirmed)
        }
        () if packaged && word.is(Lives) && has(helpers, Can) => Says::Packaged(affirmed),
        () if packaged && word.any(&[Excluded, Gone]) => Says::Packaged(!affirmed),
        () if has(helpers, Can) => {
            let possible = word.any(&[Handles, Available]) || word.is(Lives) && has(after, Field);
            possible.then_some(Says::Exists(affirmed))?
        }
        // Alone it is a rating; in a sentence it only says that the thing is there.
        () if word.is(Native) && helpers.is_empty() && after.is_empty() => {
            Says::Rated(Level::Native)
        }
        // "None, `user` or `project`" lists values.
        () if word.is(Anaphor) && !rest.is_empty() => return None,
        () if word.is(Noun) && !restated.is_empty() => Says::Exists(affirmed),
        () => meaning(word, helpers)?,
    };
    let holder = holder.filter(|_| !matches!(says, Says::Packaged(_)));
    Some((Predicate { says, holder, end }, rest))
}

/// What a word says after these helping words.
fn meaning(word: &Token, helpers: &[Token]) -> Option<Says> {
    let affirmed = !has(helpers, Not);
    let is_kind =
        word.any(&[Event, Field, Whole, Own]) || word.capability == Some(Capability::Hooks);
    Some(match () {
        () if word.is(Everything) && affirmed => Says::Only,
        () if word.is(Enough) => Says::OnlyRequired,
        () if word.is(Optional) => Says::Required(!affirmed),
        () if word.is(Required) && !word.is(Demands) => Says::Required(affirmed),
        () if word.is(Early) => Says::Early(affirmed),
        () if word.is(Stable) => Says::Early(!affirmed),
        () if word.is(Legacy) => Says::Legacy(affirmed),
        () if word.is(Current) && affirmed => Says::Legacy(false),
        () if word.is(Partial) && affirmed => Says::Rated(Level::Partial),
        () if word.is(Full) && affirmed => Says::Rated(Level::Native),
        () if word.is(Used) => Says::Used(affirmed),
        () if word.is(Gone) => Says::Exists(!affirmed),
        () if word.is(Available) => Says::Exists(affirmed),
        // "Is not an event", "no support".
        () if is_kind && has(helpers, Be) => Says::Exists(affirmed),
        () if word.is(Whole) && has(helpers, No) => Says::Exists(false),
        () => return None,
    })
}

/// Whether a word means the same whatever follows: "is read at startup", "was removed in 2.0".
fn is_open_ended(word: &Token, affirmed: bool, after: &[Token]) -> bool {
    if word.is(Withdrawn) {
        return after.starts(&[In, Past, Roughly]) && !has(after, We) && !has(after, Surface);
    }
    let dated = matches!(after, [first, when, ..] if first.is(In) && when.any(&[Unknown, Number]) && !when.text.starts_with(char::is_lowercase));
    let indirect = after.starts(&[By])
        || after.iter().any(|word| word.any(&[Import, Other, Only]) && !word.is(Adverb));
    let open = word.any(&[Early, Stable])
        && (dated
            || after.starts(&[By])
            || matches!(after, [kind, that, ..] if kind.is(Whole) && that.is(Purpose)))
        || word.is(Current) && after.starts(&[Purpose])
        || word.is(Available) && affirmed && !indirect;
    open && !is_qualified(after)
}

/// What follows "the only": "event", "fields that it supports", "required key".
fn sole(mut tokens: &[Token]) -> Option<(Predicate, &[Token])> {
    let nouns = tokens.pass(&[Required, Available, Feature, Event, Field, Noun, Whole, Filler]);
    let end = nouns.iter().rfind(|noun| !noun.any(&[Required, Available, Filler]))?.range.end;
    let restated = restatement(&mut tokens);
    let ending = ending(tokens)?;
    let (says, holder) = match holder_in(nouns).or(holder_in(restated)).or(ending.holder) {
        Some(Capability::Extensions) => (Says::OnlyPackaged, None),
        holder if demands(nouns) || demands(restated) => (Says::OnlyRequired, holder),
        holder => (Says::Only, holder),
    };
    Some((Predicate { says, holder, end }, ending.rest))
}
