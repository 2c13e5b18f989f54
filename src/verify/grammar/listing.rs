//! Finds the noun phrases of a clause, and the lists that they form.

use std::ops::Range;

use super::clause;
use crate::fact::Capability;
use crate::verify::assertion::{Form, Mention};
use crate::verify::token::{Cursor, Token, has};
use crate::verify::word::Word::{self, *};

const BEFORE_A_NAME: &[Word] = &[Filler, Scope, Feature, Field, Event, Noun, Legacy];
const AFTER_A_NAME: &[Word] = &[Feature, Field, Event, Noun, Whole];

/// A noun phrase, such as "the project's `hooks` key".
#[derive(Clone, Debug)]
pub(super) struct Phrase {
    /// Its tokens in the clause.
    pub span: Range<usize>,
    pub mention: Mention,
}

/// The lists of a clause. A phrase that stands alone is a list of one.
pub(super) fn listings(tokens: &[Token]) -> Vec<Vec<Phrase>> {
    let mut listings: Vec<Vec<Phrase>> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let (end, mention) = phrase(tokens, at);
        if let Some(mention) = mention {
            let phrase = Phrase { span: at..end, mention };
            let joins = |last: &Phrase| {
                let gap = &tokens[last.span.end..at];
                !gap.is_empty() && gap.iter().all(|token| token.any(&[Comma, And, Or]))
            };
            match listings.last_mut().filter(|listing| listing.last().is_some_and(joins)) {
                Some(listing) => listing.push(phrase),
                None => listings.push(vec![phrase]),
            }
        }
        at = end.max(at + 1);
    }
    listings
}

/// The tokens of a list in its clause.
pub(super) fn span(listing: &[Phrase]) -> Range<usize> {
    listing.first().map_or(0, |first| first.span.start)
        ..listing.last().map_or(0, |last| last.span.end)
}

pub(super) fn mentions(listing: &[Phrase]) -> Vec<Mention> {
    listing.iter().map(|phrase| phrase.mention.clone()).collect()
}

/// The mentions of a label that is nothing but names, such as "3. Hooks" or "`a` / `b`".
pub(in crate::verify) fn names(tokens: &[Token]) -> Vec<Mention> {
    let clauses = clause::split(tokens);
    bare_listing(&clauses[0].tokens).unwrap_or_default()
}

/// The mentions of a clause that is nothing but names.
pub(super) fn bare_listing(mut tokens: &[Token]) -> Option<Vec<Mention>> {
    tokens.pass(&[Number, Symbol, Adverb]);
    tokens.pass_back(&[Symbol, Status, Comma]);
    let [listing] = &listings(tokens)[..] else { return None };
    // "Hooks / Automation" gives a second name for the same thing.
    let synonym = matches!(&tokens[span(listing).end..], [slash, _] if slash.any(&[Or, And]));
    (span(listing).start == 0 && (span(listing).end == tokens.len() || synonym))
        .then(|| mentions(listing))
}

/// What a remark in brackets is about: the name before it, or with "both" the whole list.
pub(super) fn remarked(host: &[Token], after: usize, remark: &[Token]) -> Vec<Mention> {
    let mut before = &host[..host.partition_point(|token| token.range.end <= after)];
    before.pass_back(&[Symbol]);
    let Some(listing) = listings(before).pop().filter(|listing| span(listing).end == before.len())
    else {
        return Vec::new();
    };
    let qualified = span(&listing).start.checked_sub(1).is_some_and(|at| {
        before[at].any(&[Unknown, Term, Not, Without])
            || before[at].is(Preposition) && !listing[0].mention.is_term()
    });
    let all = remark.starts(&[Both]);
    let skipped = if all { 0 } else { listing.len() - 1 };
    if qualified && skipped == 0 { Vec::new() } else { mentions(&listing[skipped..]) }
}

/// Where the phrase that starts at a token ends, and what it mentions.
fn phrase(tokens: &[Token], start: usize) -> (usize, Option<Mention>) {
    let mut end = start;
    let mut named = false;
    while let Some(token) = tokens.get(end) {
        let (so_far, next) = (&tokens[start..end], tokens.get(end + 1));
        let after_noun = so_far.last().is_some_and(|last| last.any(AFTER_A_NAME));
        let owner = token.is(Own) && next.is_some_and(|next| next.any(&[Possessive, Feature]));
        // "Rules in `x`" and "a file at `x`" are about the path.
        let path_follows = || {
            tokens[end + 1..]
                .iter()
                .find(|t| !t.any(&[Filler, Scope, Possessive, Legacy]))
                .is_some_and(|t| t.is(Path))
        };
        let belongs = if named {
            token.any(AFTER_A_NAME)
        } else {
            named = token.is(Term);
            let in_place = so_far.iter().any(|token| token.is(InPlace));
            let restarts = after_noun
                && !in_place
                && token.any(&[Filler, Legacy])
                && !token.any(AFTER_A_NAME)
                && !token.text.ends_with(" own");
            named
                || owner
                || token.any(BEFORE_A_NAME) && !restarts
                || token.is(Whole) && after_noun
                || token.is(Possessive) && !so_far.is_empty()
                || token.is(InPlace) && after_noun && path_follows()
        };
        if !belongs {
            break;
        }
        end += 1;
    }
    (end, mention(&tokens[start..end]))
}

fn mention(phrase: &[Token]) -> Option<Mention> {
    let features = || phrase.iter().filter(|token| token.is(Feature));
    let proper = || features().filter(|token| token.capability != Some(Capability::Config));
    let term = phrase.iter().find(|token| token.is(Term));
    let head = term.or_else(|| proper().next_back()).or_else(|| features().next_back())?;
    let others = proper().filter(|token| term.is_some() || token.capability != head.capability);
    let holder = others.filter_map(|token| token.capability).next();
    let form = match head.capability.filter(|_| term.is_none()) {
        Some(capability) if is_whole(phrase, capability) => Form::Whole(capability),
        Some(capability) => Form::Part(capability),
        None if head.is(Path) => Form::Path,
        None if has(phrase, Field) => Form::Field,
        None if has(phrase, Event) || holder == Some(Capability::Hooks) => Form::Event,
        None if head.literal => Form::Name,
        None => Form::Word,
    };
    Some(Mention { name: head.text.clone(), range: head.range.clone(), form, holder })
}

/// Whether a phrase is a capability's own name. "Memory", "project hooks" and "a rules folder" are not.
fn is_whole(phrase: &[Token], capability: Capability) -> bool {
    let stems = [capability.as_str().trim_end_matches('s'), "lifecycle", "protocol", "plugin"];
    let names = |token: &Token| {
        let text = token.text.to_lowercase();
        let narrowed = ["project", "personal", "file"].iter().any(|word| text.contains(word));
        token.is(Feature) && stems.iter().any(|stem| text.contains(stem)) && !narrowed
    };
    let leaves_whole = |token: &Token| {
        token.any(&[Filler, Whole, Own, Possessive])
            || token.is(Event) && capability == Capability::Hooks
            || token.is(Feature) && token.capability == Some(capability)
    };
    // "No hook for that" is about one hook.
    let singular = phrase.last().is_some_and(|last| last.is(Feature) && !last.is_plural())
        && capability != Capability::Mcp;
    let scoped = phrase.iter().take_while(|token| !token.is(Feature)).any(|token| token.is(Scope));
    phrase.iter().any(names) && phrase.iter().all(leaves_whole) && !singular && !scoped
}
