//! What a sentence takes for granted by using a name: that the product has it. No wording is needed
//! for that. The name's shape and its neighbours tell what it is, and only a word that could take
//! it back keeps it from counting.

use super::clause::{self, Joint};
use super::context::{Context, doubts};
use super::grammar::{GrammarWord::*, Phrasing};
use super::moment::is_event_name;
use super::phrase::{NameList, lists};
use super::statement::{Form, Limit, Mention, Product, Says, Statement};
use super::token::{Token, has, holder_in};
use crate::fact::{self, Capability};

/// The names that a sentence uses, once the reader has marked its tokens.
pub fn presupposed(sentence: &[Token<'_>], context: &Context) -> Vec<Statement> {
    // The last event or key to be named, whose values may follow.
    let mut owner = context.subject.first().cloned();
    let clauses = clause::split(sentence);
    let mut found = Vec::new();
    for (at, clause) in clauses.iter().enumerate().filter(|it| has(&it.1.tokens, Literal)) {
        // A label or a host speaks of its clause, and so does a later one that names nothing itself.
        let label = match clause.joint {
            Joint::Free => None,
            Joint::Labelled => clauses.get(at - 1),
            Joint::Remark { host, .. } => clauses.get(host),
        };
        let later = clauses[at + 1..]
            .iter()
            .take_while(|it| !has(&it.tokens, Literal) || it.joint != Joint::Free);
        let doubted = context.doubted
            || context.listed.is_some_and(|it| it.0.presence() == Some(false))
            || later.chain(label).any(|it| doubts(&it.tokens));
        for list in lists(&clause.tokens).into_iter().filter(|it| it.words.has(Literal)) {
            let first = &clause.tokens[list.span.start];
            let start = list.mentions[0].range.start;
            let before = &sentence[..sentence.partition_point(|it| it.range.start < start)];
            let mut said = context.statement(Says::Named, Vec::new(), &list.mentions[0]);
            said.product = clause.tokens[list.span.end - 1].product;
            // A name is used even in a "when", but not where it is only supposed to be there.
            // A setting in a condition can move a path.
            let moves = |it: &Token<'_>| it.is(Literal) && it.limit == Some(Limit::Condition);
            let supposed = Phrasing::Supposing.pattern().start_in(before).is_some()
                || has(sentence, Question)
                || list.words.has(Path) && before.iter().any(|it| moves(it) && !it.is(Path));
            said.limit = first.limit.filter(|&it| it != Limit::Condition || supposed);
            // In "`x` in Tool" the product comes last.
            let after = &clause.tokens[list.span.end..];
            if Phrasing::Attributed.pattern().starts(after) {
                said.product = Product::Own;
            } else if has(after, Other) || has(after, Tooling) {
                said.product = Product::Other;
            }
            // A condition after a name is on something else, though it may be what makes a path work.
            let end = after.iter().position(|it| it.is(Supposed)).map(|at| list.span.end + at);
            let words = &clause.tokens[..end.unwrap_or(clause.tokens.len())];
            let doubted = doubted || doubts(words);
            let is_qualified = list.words.has(Path) && (end.is_some() || has(after, Only));
            let names = list.mentions.iter().filter(|name| name.is_term());
            let role = holder_in(after).filter(|_| Phrasing::Role.pattern().starts(after));
            let names = names.cloned().map(|name| match is_qualified {
                true => Mention { holder: None, ..name },
                false if name.form == Form::Path && role.is_some() => {
                    Mention { holder: role, ..name }
                }
                false => sorted(name, before, sentence, context),
            });
            let names: Vec<_> = names.collect();
            let Some(last) = names.last().cloned() else { continue };
            said.range.end = last.range.end;
            let is_valued = Phrasing::Valued.pattern().starts(after);
            if last.form == Form::Name && is_event_name(&last.name)
                || list.span.start == 0 && at == 0
            {
                owner = Some(last).filter(|_| names.len() == 1);
            } else if !doubted
                && (is_valued || Phrasing::Values.pattern().start_in(before).is_some())
            {
                // In "the `a` matcher of `Event`" the owner comes last.
                let event = after.iter().find(|it| is_valued && it.is_event());
                owner =
                    event.map(|it| Mention::new(it.text, it.range.clone(), Form::Name)).or(owner);
                let values = owner.iter().chain(&names).cloned().collect();
                found.extend(owner.is_some().then(|| Statement {
                    says: Says::Values,
                    about: values,
                    ..said.clone()
                }));
            }
            if !doubted && !is_renamed(words, &list) {
                found.push(Statement { about: names, ..said });
            }
        }
    }
    found
}

/// Whether a clause turns one name into another, and does not say that this one is the product's.
fn is_renamed(clause: &[Token<'_>], list: &NameList) -> bool {
    let (before, after) = (&clause[..list.span.start], &clause[list.span.end..]);
    let is_target = list.words.has(Path) && Phrasing::Target.pattern().start_in(before).is_some();
    let is_own = list.words.has(Own) || Phrasing::Attributed.pattern().starts(after);
    // Two events with no "and" between them are set against each other.
    let apart = |word: &&Token<'_>| !word.any(&[And, Or, Comma]);
    let mut beside = before.iter().rev().take_while(apart).chain(after.iter().take_while(apart));
    let is_paired =
        beside.any(Token::is_event) && clause[list.span.clone()].iter().any(Token::is_event);
    (is_paired || clause.iter().any(|word| word.any(&[Renames, Import]))) && !is_target && !is_own
}

/// A name with the kind and the capability that the words before it suggest.
fn sorted(
    mut name: Mention,
    before: &[Token<'_>],
    sentence: &[Token<'_>],
    context: &Context,
) -> Mention {
    let any = |phrasing: Phrasing| sentence.chunks(1).any(|word| phrasing.pattern().starts(word));
    if name.form == Form::Path && Phrasing::Located.pattern().start_in(before).is_some() {
        // Past an unknown word, a noun may no longer be what the path is for.
        let known = before.iter().rev().take_while(|word| !word.is(Unknown));
        let nouns =
            known.clone().filter(|word| word.is(Feature)).filter_map(|word| word.capability);
        let topic = context.topic.filter(|_| context.is_overview && known.count() == before.len());
        name.holder = name.holder.or(nouns.chain(topic).find(|&it| it != Capability::Config));
        name.kind = Some(fact::Kind::Path);
    } else if name.form == Form::Name && !is_event_name(&name.name) && !before.is_empty() {
        let of_hooks = any(Phrasing::Payload);
        if (of_hooks || any(Phrasing::Receives))
            && name.kind.is_none_or(|it| it == fact::Kind::Field)
        {
            name.kind = Some(fact::Kind::HookInput);
            let of_hooks = of_hooks
                || sentence
                    .iter()
                    .any(|it| it.capability == Some(Capability::Hooks) || it.is_event());
            name.holder = name.holder.or(of_hooks.then_some(Capability::Hooks));
        }
    }
    name
}
