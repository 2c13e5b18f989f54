//! Reads a yes-or-no question together with its answer, as an FAQ has them.

use super::{Context, Parser, doubts};
use crate::verify::assertion::{Assertion, Says};
use crate::verify::token::Token;
use crate::verify::word::Word::*;

/// What a question would say if the answer were yes.
pub(in crate::verify) fn question(tokens: &[Token], context: &Context) -> Vec<Assertion> {
    let [verb, words @ .., mark] = tokens else { return Vec::new() };
    if !mark.is(Question) || !verb.any(&[Auxiliary, Be, Can]) || doubts(tokens) {
        return Vec::new();
    }
    // "Can you hook `X`" says "you can hook `X`"; the other helping verbs add nothing.
    let mut statement = words.to_vec();
    if words.first().is_some_and(|subject| subject.any(&[You, We, Platform])) {
        statement.insert(1, verb.clone());
    }
    let mut said = Parser::new(context).sentence(statement);
    said.retain(|assertion| assertion.says != Says::Named);
    said
}

/// What a sentence says by answering that question with a plain yes or no.
pub(in crate::verify) fn answered(asked: Vec<Assertion>, tokens: &[Token]) -> Vec<Assertion> {
    let [answer, rest @ ..] = tokens else { return Vec::new() };
    let qualified = rest.iter().any(|word| word.any(&[Supposed, Surface, Import, Only, Turn]));
    if !answer.any(&[Yes, No])
        || qualified
        || rest.first().is_some_and(|next| !next.any(&[Comma, Colon]))
    {
        return Vec::new();
    }
    let said = |assertion: Assertion| {
        let says = if answer.is(Yes) { assertion.says } else { assertion.says.negated()? };
        Some(Assertion { says, range: answer.range.clone(), ..assertion })
    };
    asked.into_iter().filter_map(said).collect()
}
