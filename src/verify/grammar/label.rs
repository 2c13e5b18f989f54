//! Reads labels: headings, lead-ins, column headers, and the words before a colon.

use crate::fact::Capability;
use crate::verify::assertion::Says;
use crate::verify::token::{Token, has};
use crate::verify::word::Word::*;

/// Whether these words leave what follows them as wide as it is: "Limitations", "Events available".
pub(in crate::verify) fn is_plain(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| {
        !token.any(&[Unknown, Term, Scope, Surface, Other, Can, We])
            || token.any(&[Filler, Feature])
    })
}

/// What a label says of the names that are listed under it.
pub(in crate::verify) fn says(tokens: &[Token]) -> Option<Says> {
    if !is_plain(tokens) || has(tokens, Symbol) && has(tokens, Feature) {
        return None;
    }
    let affirmed = !has(tokens, Not);
    let any = |words| tokens.iter().any(|token| token.any(words));
    let packaged = capabilities(tokens).any(|capability| capability == Capability::Extensions);
    Some(match () {
        () if has(tokens, Required) && has(tokens, Optional) => return None,
        () if has(tokens, Optional) => Says::Required(!affirmed),
        () if has(tokens, Required) => Says::Required(affirmed),
        () if packaged => return any(&[Packs, Has]).then_some(Says::Packaged(affirmed)),
        () if any(&[Gone, Lacks]) => Says::Exists(!affirmed),
        () if has(tokens, Legacy) => Says::Legacy(affirmed),
        () if has(tokens, Early) => Says::Early(affirmed),
        () if has(tokens, Order) => Says::InOrder,
        () if has(tokens, Only) && any(&[Event, Field]) && affirmed => Says::Only,
        () if any(&[Available, Has, Reads, Event, Noun]) => Says::Exists(affirmed),
        () => return None,
    })
}

fn capabilities(tokens: &[Token]) -> impl Iterator<Item = Capability> {
    tokens.iter().filter_map(|token| token.capability)
}

/// The capability that a label is about. One that names several is about none of them.
pub(in crate::verify) fn topic(tokens: &[Token]) -> Option<Option<Capability>> {
    let end = tokens.iter().position(|token| token.any(&[Colon, Open])).unwrap_or(tokens.len());
    let mut named =
        capabilities(&tokens[..end]).filter(|&capability| capability != Capability::Config);
    let first = named.next()?;
    Some(named.all(|capability| capability == first).then_some(first))
}
