//! Settles what a word is by its neighbours, and puts a sentence's words in their plain order.

use super::token::{Cursor, Token, has};
use super::word::Word::*;
use super::word::Words;

/// An insertion and its subject are looked for among this many tokens.
const LONGEST_INSERTION: usize = 12;

pub(super) fn settle(tokens: &mut Vec<Token>) {
    settle_adverbs(tokens);
    drop_insertions(tokens);
    drop_brackets(tokens);
    unwrap_examples(tokens);
    undo_inversion(tokens);
    settle_verbs(tokens);
    settle_adjectives(tokens);
    settle_compounds(tokens);
    settle_owners(tokens);
}

/// A word in -ly changes nothing, unless it is a hedge or what a negation denies: "not reliably".
fn settle_adverbs(tokens: &mut [Token]) {
    let mut denied = false;
    for token in tokens {
        if token.is(Hedge) {
            token.words |= Unknown.into();
        } else if token.words == Unknown.into() && token.text.ends_with("ly") && !denied {
            token.words = Adverb.into();
        }
        denied = token.is(Not) || denied && !token.any(&[Comma, Colon, Break, Turn]);
    }
}

/// "Skills, however, are …" and "Our tool, moth, has …" read as if the commas and the insertion
/// between them were not there.
fn drop_insertions(tokens: &mut Vec<Token>) {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens.drain(..) {
        let mut before = &kept[..];
        if token.any(&[Be, Auxiliary, Can, Not, Has, Lacks, Reads, Only, Demands])
            && before.eat_back(&[Comma]).is_some()
        {
            before = &before[before.len().saturating_sub(LONGEST_INSERTION)..];
            let insertion = before.pass_back_while(|word| !word.is(Comma));
            let limits = insertion.iter().any(|word| {
                word.any(&[Surface, Supposed, Not, No, Past, Path, Close]) || word.literal
            }) || insertion.starts(&[Preposition, Which, And])
                && !insertion.starts(&[Compared]);
            let acts = insertion.iter().any(|word| word.any(&[Be, Has, Reads, Can, Auxiliary]));
            if before.eat_back(&[Comma]).is_some() && !limits && !acts && is_subject(before) {
                kept.truncate(kept.len() - insertion.len() - 2);
            }
        }
        kept.push(token);
    }
    *tokens = kept;
}

/// Whether these words end with a subject that has no verb yet.
fn is_subject(mut tokens: &[Token]) -> bool {
    let words = tokens.pass_back_while(|word| !word.any(&[Comma, Colon, Break, Turn, And]));
    let named =
        words.ends(&[Term, Feature, Own, Noun, Field, Event, Whole]) || words.starts(&[Ours]);
    named && !words.iter().any(|word| word.any(&[Be, Has, Reads, Lacks, Preposition, No]))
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
                if path
                    && (scope.is(Scope) || scope.is(Feature) && noun.is(Noun))
                    && noun.any(&[Feature, Noun])
                    && open.is(Open) =>
            {
                kept.remove(before.len() - 1);
            }
            _ => kept.push(token),
        }
    }
    *tokens = kept;
}

/// "Other events (`a`, `b`) are missing" reads as "events `a`, `b` are missing".
fn unwrap_examples(tokens: &mut Vec<Token>) {
    for at in 1..tokens.len() {
        let mut rest = &tokens[at..];
        if rest.eat(&[Open]).is_none() || !tokens[at - 1].any(&[Event, Field]) {
            continue;
        }
        let names = rest.pass(&[Term, Comma, And, Or]).len();
        if names > 0 && rest.eat(&[Close]).is_some() && rest.starts(&[Be, Auxiliary, Can, Gone]) {
            for bracket in [at, at + names + 1] {
                tokens[bracket].words = Words::default();
            }
            if at > 1 && tokens[at - 2].any(&[Roughly, Unknown, Term]) {
                tokens[at - 2].words = Filler.into();
            }
        }
    }
    tokens.retain(|token| token.words != Words::default());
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

/// "The hook runner has no …" and "Lantern's event roster lacks …" are about the platform.
fn settle_compounds(tokens: &mut [Token]) {
    for at in 2..tokens.len().saturating_sub(1) {
        let [owner, kind, noun, verb] = &tokens[at - 2..at + 2] else { continue };
        let ours = owner.is(Own) && kind.is(Possessive)
            || owner.any(&[Definite, Possessive, Its])
                && kind.any(&[Feature, Event, Field, Own])
                && !kind.is_plural();
        let unknown = noun.words == Unknown.into() && noun.text.starts_with(char::is_lowercase);
        if ours && unknown && verb.any(&[Has, Reads, Lacks, Auxiliary, Demands, Only, Adverb]) {
            tokens[at].words = Platform.into();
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
        let follows_a_name = (&tokens[..at]).ends(&[Term]);
        let token = &mut tokens[at];
        if follows_a_name && token.text == "hook on" {
            token.words = Event.into();
        }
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
