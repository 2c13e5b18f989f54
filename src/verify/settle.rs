//! Settles what a word is by its neighbours, and puts a sentence's words in their plain order.

use super::token::{Cursor, Token, has};
use super::word::Word::*;
use super::word::Words;

pub(super) fn settle(tokens: &mut Vec<Token>) {
    drop_insertions(tokens);
    drop_brackets(tokens);
    undo_inversion(tokens);
    settle_verbs(tokens);
    settle_adjectives(tokens);
    settle_owners(tokens);
}

/// "Skills, however, are …" reads as "Skills are …".
fn drop_insertions(tokens: &mut Vec<Token>) {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens.drain(..) {
        if token.any(&[Be, Auxiliary, Can, Not, Has, Lacks, Reads])
            && let [.., subject, open, insertion, close] = &kept[..]
            && subject.any(&[Term, Feature, Own, Noun, Field, Event, Whole])
            && open.is(Comma)
            && close.is(Comma)
            && insertion.any(&[Adverb, Turn])
        {
            kept.truncate(kept.len() - 3);
        }
        kept.push(token);
    }
    *tokens = kept;
}

/// In "personal skills (`x`) are ignored" the path is the thing meant.
fn drop_brackets(tokens: &mut Vec<Token>) {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens.drain(..) {
        let mut before = &kept[..];
        let path = token.is(Close) && before.eat_back(&[Path]).is_some();
        before.eat_back(&[InPlace]);
        match before {
            [.., scope, noun, open]
                if path && scope.is(Scope) && noun.any(&[Feature, Noun]) && open.is(Open) =>
            {
                kept.remove(before.len() - 1);
            }
            _ => kept.push(token),
        }
    }
    *tokens = kept;
}

/// In "it cannot read Other's `x`" the other product only says where the name is from.
fn settle_owners(tokens: &mut [Token]) {
    let about_us = has(tokens, Here);
    for at in 0..tokens.len().saturating_sub(1) {
        let object =
            tokens[..at].last().is_some_and(|last| last.any(&[Has, Reads, Lacks, No, Filler]));
        if tokens[at].is(Other) && tokens[at + 1].is(Possessive) && (object || about_us) {
            tokens[at].words = Scope.into();
        }
    }
}

/// "Nor can a plugin carry …" reads as "a plugin can not carry …".
fn undo_inversion(tokens: &mut [Token]) {
    let inverted = |pair: &[Token]| {
        pair[0].is(Not) && pair[0].any(&[Or, No]) && pair[1].any(&[Auxiliary, Can, Be])
    };
    let Some(at) = tokens.windows(2).position(inverted) else { return };
    let mut rest = &tokens[at + 2..];
    let subject = rest.pass(&[Filler, Feature, Own, Platform, Pronoun, You, We, Term]).len();
    if subject > 0 && !tokens[at + 2].is(There) {
        tokens[at].words = Not.into();
        tokens.swap(at, at + 1);
        tokens[at..at + 2 + subject].rotate_left(2);
    }
}

/// Passes over words that only describe a name, as in "the cross-tool `x` folder".
fn settle_adjectives(tokens: &mut [Token]) {
    let describes = |word: &&Token| {
        let unknown = word.any(&[Unknown, Term])
            && !word.literal
            && word.text.starts_with(char::is_lowercase);
        unknown && !word.is(Narrowing) && !word.text.ends_with("ing") && !word.text.ends_with("ed")
    };
    for at in 1..tokens.len() {
        let article = &tokens[at - 1];
        if !article.any(&[No, Article]) {
            continue;
        }
        let count = tokens[at..].iter().take(2).take_while(describes).count();
        let mut rest = &tokens[at + count..];
        rest.eat(&[Scope]);
        rest.eat(&[Noun, Field, Event]);
        if rest.first().is_some_and(|name| name.is(Term) && name.literal) {
            tokens[at..at + count].iter_mut().for_each(|word| word.words = Scope.into());
        }
    }
}

/// Decides whether words such as "support", "bundle" and "hook" are nouns or verbs.
fn settle_verbs(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let mut before = &tokens[..at];
        let helpers = before.pass_back(&[Adverb, Only, Not, Can, Auxiliary]);
        let helped = has(helpers, Can) || has(helpers, Auxiliary);
        let object = tokens.get(at + 1).is_some_and(|next| {
            next.any(&[Filler, Scope, Term, Feature, Only, No, Number])
                && !next.any(&[Be, Available])
        });
        let contracted = tokens[..at].last().is_some_and(|last| last.is(Pronoun) || last.is(There));
        let explains = tokens[..at].last().is_none_or(|last| last.is(Comma))
            && tokens[at].text.eq_ignore_ascii_case("as");
        let token = &mut tokens[at];
        if explains {
            token.words = Turn.into();
        }
        if contracted && token.is(Possessive) {
            token.words = Be.into();
        }
        if helped && token.text == "hook" {
            (token.words, token.capability) = (Handles.into(), None);
        } else if token.is(Whole) && token.any(&[Has, Packs]) {
            let verbs = [Has, Packs].into_iter().filter(|&verb| token.is(verb)).map(Words::from);
            token.words = if helped || object { verbs.collect() } else { Whole.into() };
        }
    }
}
