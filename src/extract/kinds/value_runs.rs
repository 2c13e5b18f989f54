//! The runs of values in a sentence, and whose values they are.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::value_lists::{ValueList, is_value, split};
use crate::extract::contract::{SIGNS, Sign, meaning, signs, without_remarks};
use crate::extract::layout::at_most;
use crate::extract::words::Word;
use crate::fact::Evidence;
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence, Stance};

/// How many words before a list can announce it, or stand between it and its name.
const ANNOUNCING: usize = 5;
/// What can make one term a list, or the start of one.
const BEFORE_ONE: [Sign; 5] = [Sign::Must, Sign::Only, Sign::Matches, Sign::Choice, Sign::Using];

/// Adds the runs of values in a sentence, from a byte on. Each belongs to the terms just before it.
/// A line that `describes` a name and opens with one value can go on to explain the others.
pub(super) fn runs(
    sentence: &Sentence<'_>,
    from: usize,
    describes: bool,
    found: &mut Vec<ValueList>,
) {
    let text = sentence.text;
    let coded: Vec<_> = sentence.code.iter().filter(|at| at.start >= from).cloned().collect();
    let in_plain_words = coded.is_empty();
    let mut terms = if in_plain_words { plain_values(text, from) } else { coded };
    terms.retain(|term| !explains_a_value(text, term));
    let mut last = &terms[..0];
    for own in terms.chunk_by(|a, b| only_joins(&text[a.end..b.start])) {
        let (run, earlier) = (TermRun::new(sentence, from, own), std::mem::replace(&mut last, own));
        let can_go_on = describes && !found.is_empty();
        if run.is_lone() && !can_go_on || run.is_denied() {
            continue;
        }
        let remarked = run.remarked(&terms).filter(|_| !describes);
        let Some(list) = run.list(remarked.or_else(|| run.named(earlier))) else { continue };
        let can_join = describes || remarked.is_some();
        match found.iter_mut().find(|opener| can_join && goes_on_with(opener, &list)) {
            Some(opener) => {
                let mut values = list.values;
                values.retain(|value| !opener.values.contains(value));
                opener.values.extend(values);
                opener.alternatives |= list.before.has(Sign::Alternative);
            }
            None => found.push(ValueList { in_plain_words, ..list }),
        }
    }
}

/// A path or a command in brackets, or after "for".
fn explains_a_value(text: &str, term: &Range<usize>) -> bool {
    let before = &text[..term.start];
    text[term.clone()].contains('/')
        && (before.ends_with('(') || before.ends_with(' ') && Word::For.ends(before))
}

/// Whether the words between two terms are only commas, conjunctions and whole remarks.
fn only_joins(gap: &str) -> bool {
    let bare = without_remarks(gap);
    !bare.contains([':', ';'])
        && gap.matches('(').count() == gap.matches(')').count()
        && words(&bare).all(|at| signs(&bare[at]).has(Sign::Conjunction))
}

/// Whether a later list is more of one that has been opened.
fn goes_on_with(opener: &ValueList, later: &ValueList) -> bool {
    let is_open = opener.set_apart || opener.before.any(&[Sign::Choice, Sign::Using]);
    let takes_one_more = !opener.alternatives && !opener.by_itself;
    let is_next = later.values.len() == 1 && !later.is_aside && takes_one_more;
    is_open
        && (&opener.owners, opener.quoted) == (&later.owners, later.quoted)
        && (later.quoted || is_next)
}

fn is_quoted(term: &str) -> bool {
    term.starts_with(['"', '\''])
}

/// Terms that are joined to each other, and the words on both sides.
struct TermRun<'a> {
    sentence: &'a Sentence<'a>,
    terms: &'a [Range<usize>],
    span: Range<usize>,
    before: &'a str,
    /// The last few words of `before`.
    near: &'a str,
    after: &'a str,
}

impl<'a> TermRun<'a> {
    fn new(sentence: &'a Sentence<'a>, from: usize, terms: &'a [Range<usize>]) -> Self {
        let span = terms[0].start..terms[terms.len() - 1].end;
        let before = sentence.text[from.min(span.start)..span.start].trim();
        let near = before.rsplit([')', ';']).next().unwrap_or_default();
        let near = &near[near.rmatch_indices(' ').nth(ANNOUNCING - 1).map_or(0, |it| it.0)..];
        Self { sentence, terms, before, near, after: sentence.text[span.end..].trim(), span }
    }

    fn text(&self, range: &Range<usize>) -> &'a str {
        &self.sentence.text[range.clone()]
    }

    /// Whether a colon, a bracket or a dash leads into it.
    fn is_opened(&self) -> bool {
        self.before.ends_with([':', '(', '—', '–'])
    }

    fn is_one_in_running_text(&self) -> bool {
        self.terms.len() == 1 && !self.is_opened()
    }

    /// Most terms stand alone in the middle of a sentence.
    fn is_lone(&self) -> bool {
        self.is_one_in_running_text()
            && !self.before.is_empty()
            && !self.text(&self.span).contains(['|', '"'])
            && !signs(self.near).any(&BEFORE_ONE)
    }

    /// "…, never as `x`".
    fn is_denied(&self) -> bool {
        let before = &self.sentence.text[..self.span.start];
        let last_words = before.rmatch_indices(' ').nth(2).map_or(0, |it| it.0)..before.len();
        self.is_one_in_running_text()
            && !self.before.ends_with([',', ';', ')'])
            && self.sentence.cues_in(last_words).has(Cue::Not)
    }

    /// The term that it follows in brackets.
    fn remarked<'t>(&self, terms: &'t [Range<usize>]) -> Option<&'t [Range<usize>]> {
        let before = &self.sentence.text[..self.span.start];
        let bracket = before.rfind(['(', ')']).filter(|&at| before[at..].starts_with('('))?;
        terms.chunks(1).find(|term| term[0].end + 1 == bracket)
    }

    /// The last names of the run before, if they lead into this one.
    fn named<'t>(&self, earlier: &'t [Range<usize>]) -> Option<&'t [Range<usize>]> {
        let last = earlier.last()?;
        let (name, gap) = (self.text(last), self.text(&(last.end..self.span.start)));
        let is_near = at_most(1, gap) || at_most(ANNOUNCING, gap) && signs(gap).has(Sign::Choice);
        let names = earlier.chunk_by(|a, b| self.text(&(a.end..b.start)).trim() == "/").next_back();
        names.filter(|_| is_near && !is_quoted(name) && !meaning(name).has(Sign::NoValue))
    }

    /// Whether dots or an "and more" follow.
    fn is_unfinished(&self) -> bool {
        let next = self.after.trim_start_matches([',', ' ']);
        let word = SIGNS.longest(next, |_| true).filter(|it| it.range.start == 0);
        next.starts_with('…')
            || next.starts_with("...")
            || word.is_some_and(|it| it.classes.has(Sign::Further))
    }

    /// Whether it only says when something else holds.
    fn is_hedged(&self) -> bool {
        let first = &self.terms[0];
        signs(self.near.rsplit(' ').next().unwrap_or_default()).has(Sign::Circumstance)
            || self.sentence.is_conditional(first.clone())
            || self.terms.len() > 1 && self.sentence.stance(first.clone()) != Stance::Asserts
    }

    /// The list that it is, if all its terms can be values.
    fn list(&self, owners: Option<&[Range<usize>]>) -> Option<ValueList> {
        let Self { sentence, before, after, .. } = *self;
        let values: Vec<_> = self.terms.iter().flat_map(|term| split(self.text(term))).collect();
        values.iter().all(|value| is_value(value)).then_some(())?;
        let whole = self.text(&self.span);
        let quoted = self.terms.iter().all(|term| is_quoted(self.text(term)));
        let set_apart = self.is_opened() || at_most(0, &without_remarks(before));
        let in_brackets = after.starts_with(')') && before.ends_with('(');
        let is_default =
            values.len() == 1 && sentence.cues_in(0..self.span.start).has(Cue::Default);
        Some(ValueList {
            evidence: Evidence { quote: sentence.text.to_owned(), ..Evidence::default() },
            alternatives: whole.contains('|')
                || whole.contains('/') && set_apart
                || signs(whole).has(Sign::Alternative),
            by_itself: matches!(without_remarks(after).trim(), "" | ".")
                || in_brackets && (values.len() > 1 || quoted),
            is_aside: self.is_unfinished() || is_default || !self.is_opened() && self.is_hedged(),
            owners: owners.into_iter().flatten().map(|name| self.text(name).to_owned()).collect(),
            before: signs(self.near),
            sentence: signs(before) | signs(after),
            values,
            quoted,
            set_apart,
            ..ValueList::default()
        })
    }
}

/// The words of a list that is not in code font, as in "Level (low, medium, high)".
pub(super) fn plain_values(text: &str, from: usize) -> Vec<Range<usize>> {
    static LIST: LazyLock<Regex> = LazyLock::new(|| {
        let conjunction = SIGNS.phrases(Sign::Conjunction).collect::<Vec<_>>().join("|");
        let (value, joint) =
            (r#""?[a-z][0-9A-Za-z_-]*"?"#, format!("(?:,? (?:{conjunction}) |, | ?[|/] ?)"));
        Regex::new(&format!(
            r#"(?:^|\(|[:—–] ){value}(?:{joint}{value})+(?:\)|\.?$)|"{value}(?:{joint}"{value})+"#
        ))
        .expect("a valid pattern")
    });
    let Some(list) = LIST.find_at(text, from.min(text.len())) else { return Vec::new() };
    let mut at = list.start();
    let pieces = list.as_str().split([',', ' ', '|', '/', '(', ')', ':', '.']).map(|piece| {
        at += piece.len() + 1;
        at - piece.len() - 1..at - 1
    });
    pieces
        .filter(|at| {
            text[at.clone()].contains(char::is_alphabetic)
                && !signs(&text[at.clone()]).has(Sign::Conjunction)
        })
        .collect()
}
