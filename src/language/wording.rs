//! A wording: a pattern around a list of names, and what it says of them.

use std::ops::Range;

use serde::Deserialize;

use super::grammar::{GRAMMAR, GrammarWord::*, Phrasing};
use super::pattern::Pattern;
use super::phrase::NameList;
use super::statement::{Limit, Says};
use super::token::{Token, has, holder_in};
use crate::fact::Capability;

/// The patterns of the part `[[wordings]]` that say one thing.
#[derive(Deserialize)]
pub struct WordingGroup {
    #[serde(flatten)]
    meaning: Meaning,
    patterns: Vec<String>,
}

/// What a wording says where it has no negation and no "only".
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Meaning {
    /// None repeats what was last said.
    pub says: Option<Says>,
    /// Whether it only finds a telling word near the names.
    pub loose: bool,
    /// Whether it gives an order from last to first.
    pub reversed: bool,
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

impl WordingGroup {
    pub fn wordings(&self, pattern: impl Fn(&str) -> Pattern) -> impl Iterator<Item = Wording> {
        self.patterns.iter().map(move |text| Wording {
            meaning: self.meaning,
            has_subject: text.starts_with('@'),
            open_ended: text.ends_with("..."),
            pattern: pattern(&text.trim_end_matches("...").replace('@', "!HELP")),
        })
    }
}

impl Wording {
    /// Every wording that matches around a list.
    pub fn matches(
        tokens: &[Token<'_>],
        present: super::grammar::Words,
        list: &NameList,
    ) -> Vec<Match> {
        let as_token = Token::new("", 0, list.words);
        let apt = GRAMMAR.wordings.iter().filter(|wording| {
            (wording.meaning.says == Some(Says::Counts)) == list.words.has(Count)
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
        let Meaning { says: given, loose, .. } = self.wording.meaning;
        let mut says = match given {
            Some(Says::Marked(_)) => Says::Marked(words.clone().find_map(Token::level)?),
            Some(says) => says,
            // "Not `b`" denies, whether `a` was just affirmed or denied.
            None => last.filter(|&last| !negated || last != Says::Required(false))?,
        };
        if loose {
            return Some(says);
        }
        if negated && (given.is_some() || says.presence() != Some(false)) {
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
        let may_be_left_out = says == Says::Required(false) && !self.wording.meaning.loose;
        let qualifier = qualifier.filter(|it| !may_be_left_out || it.is(Surface));
        let holds = self.ending.is_some()
            || may_be_left_out && after.first().is_some_and(|it| it.is(Supposed))
            || self.wording.open_ended
            || affirms && !has(own, Count) && Phrasing::OpenEnding.pattern().starts(after);
        // "Rules live in `a`, and `b` links to it" does not say that `a` is read.
        let holds = holds
            && !(affirms
                && has(after, Import)
                && !after.iter().any(|word| word.any(&[Not, Without])));
        let limits = own.iter().chain(qualifier).filter_map(|word| word.limit);
        limits.max().or((!holds || qualifier.is_some()).then_some(Limit::Narrowed))
    }
}
