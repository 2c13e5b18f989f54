//! Events that are told by their time: in words, as in "a hook for when a session ends", or in the
//! parts of a name, as in `BeforeTool`. The order of the words does not matter.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::grammar::{GrammarWord, Phrasing, Words};
use super::lexicon::{Class, Lexicon, Set, name_parts, part};
use super::token::Token;
use crate::fact::Moment;

/// A class of the part `[times]` of `vocabulary.toml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
enum TimeWord {
    Before, After, Start, End, Fail, Submit, Permission, Notify, Compact,
    Session, Turn, Tool, Model, Prompt, Subagent, Hook, Link, NamePart,
}
use TimeWord::*;

impl Class for TimeWord {
    fn index(self) -> u32 {
        self as u32
    }
}

static TIMES: LazyLock<Lexicon<TimeWord>> = LazyLock::new(|| Lexicon::of(part("times")));
static MOMENTS: LazyLock<BTreeMap<Moment, Vec<TimeWord>>> = LazyLock::new(|| part("moments"));

/// Whether a name is made of the words that agents name their events with, in their order.
pub fn is_event_name(name: &str) -> bool {
    let parts: Vec<_> = name_parts(name).map(|part| TIMES.classes(part)).collect();
    let timed = [Start, End, Fail, Submit, Notify];
    parts.iter().all(|&part| part != Set::default())
        && (parts.first().is_some_and(|part| part.any(&[Before, After, Permission]))
            || parts.last().is_some_and(|part| part.any(&timed)))
        && name.starts_with(|first: char| {
            first.is_uppercase() || first.is_alphabetic() && parts.len() > 1
        })
}

/// Makes one term of each run of words that tells an event by its time. It needs a word such as
/// "hook", unless it is a label by itself.
pub fn join(tokens: &mut Vec<Token<'_>>) {
    let times = |token: &Token<'_>| {
        if token.is(GrammarWord::Literal) { Set::default() } else { TIMES.classes(token.text) }
    };
    let tells = |token: &Token<'_>| times(token).without(NamePart.into()) != Set::default();
    let links = |token: &Token<'_>| Phrasing::Timing.pattern().starts(std::slice::from_ref(token));
    // "Pre-tool" is said of nothing but hooks.
    let is_coined =
        |token: &Token<'_>| times(token).has(Tool) && times(token).any(&[Before, After]);
    let mut at = 0;
    while at < tokens.len() {
        let length = tokens[at..].iter().take_while(|it| tells(it) || links(it)).count();
        let run = &tokens[at..at + length];
        let all: Set<TimeWord> = run.iter().map(times).collect();
        let fitting = MOMENTS.iter().filter(|(_, needed)| needed.iter().all(|&it| all.has(it)));
        let opens =
            |it: &Token<'_>| tells(it) && times(it) != Link.into() && !it.is(GrammarWord::Not);
        let of_a_name = at > 0 && tokens[at - 1].is(GrammarWord::Literal);
        // In "a failed call triggers no hook" the denial stands among the words.
        let hook = run.iter().position(|it| times(it).has(Hook)).unwrap_or_default();
        let denial = run.iter().rposition(|it| it.is(GrammarWord::Not));
        if denial.is_none_or(|denial| denial <= hook)
            && let Some((&moment, needed)) = fitting.max_by_key(|(_, needed)| needed.len())
            && ((all.has(Hook) || run.iter().any(is_coined)) && !of_a_name
                || length == tokens.len() && (needed.len() > 1 || all.has(Before)))
            && let (Some(first), Some(last)) =
                (run.iter().position(opens), run.iter().rposition(tells))
        {
            let words = [GrammarWord::Term, GrammarWord::Event, GrammarWord::Moment];
            let words: Words = words.into_iter().map(Into::into).collect();
            let range = run[first].range.start..run[last].range.end;
            let term = Token::new(moment.describe(), 0, words);
            let no = denial.filter(|&denial| denial > first).map(|_| Token {
                words: [GrammarWord::No, GrammarWord::Not].into_iter().map(Into::into).collect(),
                ..run[first].clone()
            });
            let terms = Vec::from_iter(no.into_iter().chain([Token { range, ..term }]));
            let added = terms.len();
            tokens.splice(at + first..=at + last, terms);
            at += first + added - 1;
        } else {
            at += length;
        }
        at += 1;
    }
}
