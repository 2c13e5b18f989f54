//! Reads what follows a name: "is not supported", "(required)", "is the only event".
//!
//! Every word up to the end of the remark must be accounted for, since one unknown word can
//! narrow it: "does not fire" is a denial, and "does not fire for failed calls" is not.

use super::verb::Verb;
use crate::fact::Capability;
use crate::rating::Level;
use crate::verify::assertion::Says;
use crate::verify::token::{Cursor, Token, has, holder_in};
use crate::verify::word::Word::{self, *};

/// Words that can follow a claim without narrowing it.
const HARMLESS: &[Word] = &[
    Adverb,
    Filler,
    Own,
    Platform,
    Possessive,
    Preposition,
    Feature,
    Field,
    Event,
    Whole,
    Noun,
    Status,
];

/// What some words say, and of which capability's part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Predicate {
    pub says: Says,
    pub holder: Option<Capability>,
    /// The byte in the file after its last word.
    pub end: usize,
}

impl Predicate {
    /// What it says after "only".
    pub fn exclusive(self) -> Option<Self> {
        let says = match self.says {
            Says::Exists(true) => Says::Only,
            Says::Required(true) => Says::OnlyRequired,
            Says::Packaged(true) => Says::OnlyPackaged,
            _ => return None,
        };
        Some(Self { says, ..self })
    }
}

/// The end of a claim that nothing narrows, but perhaps a capability: "in subagents".
pub(super) struct Ending<'a> {
    pub holder: Option<Capability>,
    pub rest: &'a [Token],
}

/// Reads the words after a claim. There is no ending if they narrow it.
pub(super) fn ending(mut tokens: &[Token]) -> Option<Ending<'_>> {
    let holder = pass_harmless(&mut tokens);
    let ends = tokens.first().is_none_or(|next| next.any(&[Comma, And, Or, Closes, Symbol]));
    (ends && !is_qualified(tokens)).then_some(Ending { holder, rest: tokens })
}

/// Whether a condition, a surface or a time follows before the next subject.
pub(super) fn is_qualified(tokens: &[Token]) -> bool {
    let next_subject =
        tokens.windows(2).position(|pair| pair[0].is(Comma) && pair[1].any(&[And, Closes]));
    let tokens = &tokens[..next_subject.unwrap_or(tokens.len())];
    tokens.iter().any(|token| token.any(&[Supposed, Surface, Past, Question]))
}

fn pass_harmless(tokens: &mut &[Token]) -> Option<Capability> {
    let harmless = |token: &&Token| {
        token.any(HARMLESS) && !token.any(&[Closes, Be])
            || token.is(Path) && token.capability.is_some()
    };
    let passed;
    (passed, *tokens) = tokens.split_at(tokens.iter().take_while(harmless).count());
    holder_in(passed)
}

/// Everything that the words say of the name before them, as in "is partial and in beta".
pub(super) fn predicates(mut tokens: &[Token]) -> Vec<Predicate> {
    let placed = tokens.first().is_some_and(|first| first.is(Preposition));
    let mut after_place = tokens;
    let holder = if placed { pass_harmless(&mut after_place) } else { None };
    if holder.is_some() {
        tokens = after_place;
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
pub(super) fn trait_of(tokens: &[Token]) -> Vec<Predicate> {
    let traits = tokens.split(|token| token.is(Comma)).skip(1).filter(|words| words.len() == 1);
    let said = traits.filter_map(predicate).map(|(said, _)| said);
    said.filter(|said| matches!(said.says, Says::Required(_))).collect()
}

fn predicate(mut tokens: &[Token]) -> Option<(Predicate, &[Token])> {
    let leads = |token: &&Token| {
        token.any(&[Be, Auxiliary, Can, Not, Adverb, Filler, Only])
            && !token.any(&[Required, Optional, Gone, Native, Everything, Packed])
            || token.text == "in"
    };
    let helpers;
    (helpers, tokens) = tokens.split_at(tokens.iter().take_while(leads).count());
    let affirmed = !has(helpers, Not);
    // "can't be set in the frontmatter".
    if has(helpers, Can)
        && let [verb, place @ ..] = tokens
        && verb.is(Lives)
        && (has(place, Field)
            || place.iter().any(|word| word.capability == Some(Capability::Extensions)))
    {
        let Ending { holder, rest } = ending(place)?;
        let (says, holder) = if holder == Some(Capability::Extensions) {
            (Says::Packaged(affirmed), None)
        } else {
            (Says::Exists(affirmed), holder)
        };
        return Some((Predicate { says, holder, end: verb.range.end }, rest));
    }
    if has(helpers, Only) && has(helpers, Be) && affirmed {
        return sole(helpers, tokens);
    }
    let mut word = tokens.first().filter(|_| !has(helpers, Only))?;
    tokens = &tokens[1..];
    if word.is(Native)
        && has(helpers, Be)
        && tokens.first().is_some_and(|next| next.any(&[Feature, Whole, Event]))
    {
        word = tokens.eat(&[Feature, Whole, Event])?;
    }
    let end = word.range.end;
    if let Some(level) = word.level() {
        let predicate = Predicate { says: Says::Marked(level), holder: None, end };
        return (!tokens.first().is_some_and(|next| next.any(&[Surface, Supposed])))
            .then_some((predicate, tokens));
    }
    if word.any(&[Lives, Available])
        && affirmed
        && tokens.first().is_some_and(|next| next.is(ByDefault))
    {
        tokens = &tokens[1..];
    }
    let restated =
        if word.any(&[Event, Field, Whole, Noun]) { restatement(&mut tokens) } else { &[] };
    // "is the current way to …".
    let purposed = word.is(Current)
        && tokens.first().is_some_and(|next| next.is(Purpose))
        && !is_qualified(tokens);
    // "is stable in 2.0".
    let withdrawn = ["removed", "dropped", "retired"].iter().any(|verb| word.text.ends_with(verb));
    let since = withdrawn
        && !has(tokens, We)
        && !has(tokens, Surface)
        && tokens.first().is_some_and(|next| next.text == "in" || next.any(&[Past, Roughly]));
    let dated = since
        || word.any(&[Early, Stable])
            && !is_qualified(tokens)
            && matches!(tokens, [word, when, ..] if word.text == "in" && when.text.starts_with(|c: char| !c.is_lowercase()) && when.any(&[Unknown, Number]));
    // "is read at startup" still says that it is read.
    let works = affirmed
        && word.is(Available)
        && !is_qualified(tokens)
        && !tokens.iter().any(|word| word.any(&[Import, Other, Only]) && !word.is(Adverb))
        && !tokens.first().is_some_and(|next| next.text == "by");
    let Ending { mut holder, rest } = ending(tokens)
        .or((works || dated || purposed).then_some(Ending { holder: None, rest: &[] }))?;
    holder = holder.or(holder_in(restated));
    let packaged = holder == Some(Capability::Extensions)
        || holder.is_none()
            && has(helpers, Can)
            && ["bundled", "packaged", "included"].contains(&word.text.as_str());
    let says = match () {
        () if packaged && word.any(&[Packed, Available, Whole]) => Says::Packaged(affirmed),
        () if packaged && word.any(&[Excluded, Gone]) => Says::Packaged(!affirmed),
        () if has(helpers, Can) && word.is(Handles) => Says::Exists(affirmed),
        () if has(helpers, Can) && !word.is(Available) => return None,
        () if word.is(Everything) && affirmed => Says::Only,
        () if word.is(Optional) => Says::Required(!affirmed),
        () if word.is(Required) && !word.is(Demands) => Says::Required(affirmed),
        () if word.is(Early) => Says::Early(affirmed),
        () if word.is(Stable) => Says::Early(!affirmed),
        () if word.is(Legacy) => Says::Legacy(affirmed),
        () if word.is(Current) && affirmed => Says::Legacy(false),
        () if word.is(Partial) && affirmed => Says::Rated(Level::Partial),
        () if word.is(Full) && affirmed => Says::Rated(Level::Native),
        () if word.is(Native) && helpers.is_empty() && rest.is_empty() && tokens.is_empty() => {
            Says::Rated(Level::Native)
        }
        () if word.is(Anaphor) && !rest.is_empty() => return None,
        () if word.is(Used) => Says::Used(affirmed),
        () if word.is(Gone) => Says::Exists(!affirmed),
        () if word.is(Available) || word.is(Packed) && word.is(Filler) => Says::Exists(affirmed),
        // "is not an event", "has no support".
        () if has(helpers, Be)
            && (word.any(&[Event, Field, Whole, Own])
                || word.is(Noun) && !restated.is_empty()
                || word.capability == Some(Capability::Hooks)) =>
        {
            Says::Exists(affirmed)
        }
        () if word.is(Whole) && has(helpers, No) => Says::Exists(false),
        () => return None,
    };
    holder = holder.filter(|_| !matches!(says, Says::Packaged(_)));
    Some((Predicate { says, holder, end }, rest))
}

/// "is the only event", "are the sole fields that it supports", "is the only required key".
fn sole<'a>(mut helpers: &[Token], mut tokens: &'a [Token]) -> Option<(Predicate, &'a [Token])> {
    helpers.pass_back(&[Filler, Only]).first().filter(|article| article.is(Filler))?;
    let nouns = tokens.pass(&[Required, Available, Feature, Event, Field, Noun, Whole, Filler]);
    let end = nouns.iter().rfind(|noun| !noun.any(&[Required, Available, Filler]))?.range.end;
    let restated = restatement(&mut tokens);
    let ending = ending(tokens)?;
    let holder = holder_in(nouns).or(holder_in(restated)).or(ending.holder);
    let (says, holder) = match holder {
        Some(Capability::Extensions) => (Says::OnlyPackaged, None),
        _ if demands(nouns) || demands(restated) => (Says::OnlyRequired, holder),
        _ => (Says::Only, holder),
    };
    Some((Predicate { says, holder, end }, ending.rest))
}

/// Whether the words say that something is required.
pub(super) fn demands(tokens: &[Token]) -> bool {
    has(tokens, Required) || has(tokens, Demands)
}

/// Takes the words that only repeat that a thing exists: "that it supports", "you can hook".
pub(super) fn restatement<'a>(tokens: &mut &'a [Token]) -> &'a [Token] {
    const VERBS: &[Word] = &[Has, Reads, Handles, Packs, Available, Required, Demands];
    let mut rest = *tokens;
    rest.eat(&[Purpose]);
    let subject =
        rest.pass(&[Filler, Feature, Field, Own, Platform, Pronoun, You, We, Can, Adverb]);
    let linked = rest.eat(&[Be]).is_some();
    rest.pass(&[Adverb]);
    let said = rest.eat(VERBS).is_some() || linked && has(subject, Platform);
    // "The only event we use" is a habit, where "the only event we can use" is a limit.
    if !said || has(subject, We) && !has(subject, Can) {
        return &[];
    }
    let passed = &tokens[..tokens.len() - rest.len()];
    *tokens = rest;
    passed
}

/// Reads words that announce a name: "required", "the only event is", "the required fields are", "a feature limited to".
pub(super) fn announced(mut before: &[Token]) -> Option<Verb> {
    let verb = |says, holder, first: &Token| Verb {
        says,
        holder,
        existential: false,
        start: first.range.start,
    };
    if let Some(word) = before.eat_back(&[Required, Optional]).filter(|word| !word.is(Demands)) {
        let opens =
            before.last().is_none_or(|last| last.any(&[Comma, And, Filler, Preposition, Has]));
        return opens.then_some(verb(Says::Required(!word.is(Optional)), None, word));
    }
    if let Some(word) = before.eat_back(&[Limited]) {
        before.pass_back(&[Adverb, Be, Comma, And]);
        let noun = before.last().filter(|noun| {
            noun.any(&[Whole, Early, Partial]) || noun.capability == Some(Capability::Hooks)
        });
        return noun.map(|_| verb(Says::Only, None, word));
    }
    before.eat_back(&[Be]).filter(|verb| !verb.is(Not))?;
    let start = before.iter().rposition(|token| token.any(&[Comma, And])).map_or(0, |at| at + 1);
    let subject = &before[start..];
    let counted = subject.iter().any(|token| token.any(&[Event, Field, Noun, Feature]));
    let complete = has(subject, Only) || has(subject, Full);
    // "That you can hook" restates; "that can block" narrows, and has an unknown word.
    let plain = subject.iter().all(|token| {
        !token.any(&[Unknown, Term, Scope, Not, Gone]) && (!token.is(We) || has(subject, Can))
    });
    let says = match () {
        () if !counted || !plain => return None,
        () if has(subject, Required) || has(subject, Demands) => {
            if complete {
                Says::OnlyRequired
            } else {
                Says::Required(true)
            }
        }
        () if has(subject, Optional) => Says::Required(false),
        () if complete => Says::Only,
        () if has(subject, Event) || has(subject, Available) => Says::Exists(true),
        () if has(subject, Current) => Says::Legacy(false),
        () if has(subject, Feature) && !has(subject, We) => Says::Exists(true),
        () => return None,
    };
    Some(verb(says, subject.iter().find_map(|token| token.capability), &subject[0]))
}
