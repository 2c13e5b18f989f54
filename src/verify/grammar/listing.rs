//! Finds the noun phrases of a clause, and the lists that they form.

use std::ops::Range;

use crate::fact::Capability;
use crate::verify::assertion::{Form, Mention};
use crate::verify::token::{Token, has};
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

/// Where the phrase that starts at a token ends, and what it mentions.
fn phrase(tokens: &[Token], start: usize) -> (usize, Option<Mention>) {
    let mut end = start;
    let mut named = false;
    while let Some(token) = tokens.get(end) {
        let (so_far, next) = (&tokens[start..end], tokens.get(end + 1));
        let after_noun = so_far.last().is_some_and(|last| last.any(AFTER_A_NAME));
        let owner = token.is(Own) && next.is_some_and(|next| next.any(&[Possessive, Feature]));
        // "Rules in `x`" and "a file at `x`" are about the path.
        let path_follows = || tokens[end + 1..].iter().find(|t| !t.any(&[Filler, Scope, Possessive, Legacy])).is_some_and(|t| t.is(Path));
        let belongs = if named {
            token.any(AFTER_A_NAME)
        } else {
            named = token.is(Term);
            let in_place = so_far.iter().any(|token| token.is(InPlace));
            let restarts = after_noun && !in_place && token.any(&[Filler, Legacy]) && !token.any(AFTER_A_NAME);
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
    phrase.iter().any(names) && phrase.iter().all(leaves_whole)
}
