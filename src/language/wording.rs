//! A wording: a pattern around a list of names, and what it says of them.

use std::ops::Range;

use serde::Deserialize;

use super::grammar::{GRAMMAR, GrammarWord::*, Phrasing};
use super::pattern::Pattern;
use super::phrase::NameList;
use super::statement::{Limit, Says};
use super::token::{Token, has, holder_in};
use crate::fact::Capability;
use crate::rating::Level;

/// What a wording says where it has no negation and no "only". The part `[wordings]` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Meaning {
    Exists, Listed, Absent, Removed, Planned, Only, Required, Optional, Legacy, Current, Early, Stable,
    Partial, Native, Marked, Packaged, Counts, Precedes, Follows, Outranks, Same, Successor,
    Example, Foreign,
}

/// Who a clause is about. The part `[subjects]` tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    /// The product, or a capability's files, as in "subagents have no `model`".
    #[default]
    Product,
    /// The author, whose habits are no claim.
    Author,
    Reader,
    /// Whoever the last clause was about.
    Same,
    /// Anything else, such as the author's tool.
    Stranger,
}

/// The subject that these words end with, and the capability that it names.
pub fn subject(before: &[Token<'_>]) -> (Actor, Option<Capability>) {
    let found =
        GRAMMAR.subjects.iter().find_map(|(actor, it)| Some((*actor, it.start_in(before)?)));
    found.map_or((Actor::Stranger, None), |(actor, start)| (actor, holder_in(&before[start..])))
}

pub struct Wording {
    pub meaning: Meaning,
    pub sure: bool,
    /// Whether the words before it are its subject.
    pub has_subject: bool,
    /// Whether it means the same whatever follows.
    open_ended: bool,
    pattern: Pattern,
}

/// A wording that matches.
pub struct Match {
    pub wording: &'static Wording,
    /// Its tokens, with the list's.
    pub span: Range<usize>,
    /// The end of the harmless words after it, if nothing else follows.
    pub ending: Option<usize>,
}

impl Wording {
    pub fn new(
        meaning: Meaning,
        text: &str,
        sure: bool,
        pattern: impl Fn(&str) -> Pattern,
    ) -> Self {
        Self {
            meaning,
            sure,
            has_subject: text.starts_with('@'),
            open_ended: text.ends_with("..."),
            pattern: pattern(&text.trim_end_matches("...").replace('@', "!HELP")),
        }
    }

    /// Every wording that matches around a list.
    pub fn matches(
        tokens: &[Token<'_>],
        present: super::grammar::Words,
        list: &NameList,
    ) -> Vec<Match> {
        let as_token = Token::new("", 0, list.words);
        let apt = GRAMMAR.wordings.iter().filter(|wording| {
            (wording.meaning == Meaning::Counts) == list.words.has(Count)
                && wording.pattern.is_possible(present | list.words)
        });
        let matched = |wording: &'static Self| {
            let (start, mut ends) = wording.pattern.around(tokens, &list.span, &as_token)?;
            let ending =
                |end: usize| Some((end, end + Phrasing::Ending.pattern().length(&tokens[end..])?));
            let (end, ending) = match ends.clone().find_map(ending) {
                Some((end, ending)) => (end, Some(ending)),
                None => (ends.next()?, None),
            };
            Some(Match { wording, span: start..end, ending })
        };
        apt.filter_map(matched).collect()
    }
}

impl Match {
    /// Its tokens before and after the list.
    pub fn words<'t, 'a>(
        &self,
        tokens: &'t [Token<'a>],
        list: &NameList,
    ) -> impl Iterator<Item = &'t Token<'a>> + Clone + use<'t, 'a> {
        tokens[self.span.start..list.span.start].iter().chain(&tokens[list.span.end..self.span.end])
    }

    /// What it says, with its negations and its "only". `last` is what was said before it.
    pub fn says(&self, tokens: &[Token<'_>], list: &NameList, last: Option<Says>) -> Option<Says> {
        let words = self.words(tokens, list);
        let any = |class| words.clone().any(|word| word.is(class));
        let negated =
            words.clone().filter(|it| it.any(&[Not, No, Without, Besides])).count() % 2 == 1;
        let mut says = match self.wording.meaning {
            Meaning::Exists => Says::Exists(true),
            Meaning::Listed => Says::Listed,
            Meaning::Absent => Says::Exists(false),
            Meaning::Removed => Says::Removed,
            Meaning::Planned => Says::Planned,
            Meaning::Only => Says::Only,
            Meaning::Required => Says::Required(true),
            Meaning::Optional => Says::Required(false),
            Meaning::Legacy => Says::Legacy(true),
            Meaning::Current | Meaning::Successor => Says::Legacy(false),
            Meaning::Early => Says::Early(true),
            Meaning::Stable => Says::Early(false),
            Meaning::Partial => Says::Rated(Level::Partial),
            Meaning::Native => Says::Rated(Level::Native),
            Meaning::Marked => Says::Marked(words.clone().find_map(Token::level)?),
            Meaning::Packaged => Says::Packaged(true),
            Meaning::Counts => Says::Counts,
            Meaning::Precedes | Meaning::Follows => Says::InOrder,
            Meaning::Outranks => Says::Outrank,
            Meaning::Example => Says::Example,
            Meaning::Foreign => Says::Foreign,
            // "Not `b`" denies, whether `a` was just affirmed or denied.
            Meaning::Same => last.filter(|&last| !negated || last != Says::Required(false))?,
        };
        if !self.wording.sure {
            return Some(says);
        }
        if negated && (self.wording.meaning != Meaning::Same || says.presence() != Some(false)) {
            says = says.negated()?;
        }
        if any(Only) || any(Limited) || any(Besides) || any(Enough) || list.words.has(NoMore) {
            says = says.exclusive()?;
        }
        Some(if says == Says::Exists(false) && any(NoLonger) { Says::Removed } else { says })
    }

    /// What limits it: the words that it stands under, or those that follow it.
    pub fn limit(&self, tokens: &[Token<'_>], says: Says) -> Option<Limit> {
        let (own, after) = (&tokens[self.span.clone()], &tokens[self.span.end..]);
        let qualifier =
            Phrasing::Qualified.pattern().length(after).map(|length| &after[length - 1]);
        // That a thing is there stays true whatever follows. One unknown word can narrow a denial.
        let affirms = matches!(says, Says::Exists(true) | Says::Listed | Says::Packaged(true));
        let may_be_left_out = says == Says::Required(false) && self.wording.sure;
        let qualifier = qualifier.filter(|it| !may_be_left_out || it.is(Surface));
        let holds = self.ending.is_some()
            || may_be_left_out && after.first().is_some_and(|it| it.is(Supposed))
            || self.wording.open_ended
            || affirms && !has(own, Count) && Phrasing::OpenEnding.pattern().starts(after);
        let limits = own.iter().chain(qualifier).filter_map(|word| word.limit);
        limits.max().or((!holds || qualifier.is_some()).then_some(Limit::Narrowed))
    }
}
