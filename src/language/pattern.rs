//! Patterns over tokens. The part `[groups]` of `vocabulary.toml` explains their notation.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::grammar::{GrammarWord, Words};
use super::token::Token;

/// The lengths that a match can have, one bit each. So no side of a match is longer than 63 tokens.
type Lengths = u64;

/// What stands before, in and after the angle brackets.
#[derive(Debug)]
pub struct Pattern {
    /// From the brackets backwards.
    before: Vec<Step>,
    centre: Vec<Step>,
    after: Vec<Step>,
    /// A text can only match if it has a class of each of these sets.
    needs: Vec<Words>,
}

#[derive(Debug)]
struct Step {
    /// All must hold.
    tests: Vec<TokenTest>,
    times: Times,
}

#[derive(Clone, Copy, Debug)]
enum Times {
    Between(u8, u8),
    /// The next token passes, or does not, and is not taken.
    Next(bool),
}

#[derive(Debug, Default)]
struct TokenTest {
    negated: bool,
    classes: Words,
    texts: Vec<String>,
    endings: Vec<String>,
}

impl Pattern {
    /// Reads a pattern of the word file. One with no brackets lies wholly after them.
    pub fn new(text: &str, groups: &BTreeMap<String, String>) -> Self {
        let text = expand(text, groups);
        let (before, rest) = text.split_once('<').unwrap_or(("", &text));
        let (centre, after) = rest.split_once('>').unwrap_or(("", rest));
        let [mut before, centre, after] =
            [before, centre, after].map(|side| Vec::from_iter(side.split_whitespace().map(step)));
        before.reverse();
        let taken = before.iter().chain(&centre).chain(&after);
        let taken = taken.filter(|step| matches!(step.times, Times::Between(1, _)));
        let by_class = |test: &&TokenTest| test.texts.is_empty() && test.endings.is_empty();
        let needs = taken.map(|step| &step.tests[0]).filter(by_class).map(|test| test.classes);
        Self { needs: needs.collect(), before, centre, after }
    }

    /// Whether a text with these classes could match.
    pub fn is_possible(&self, classes: Words) -> bool {
        self.needs.iter().all(|need| need.meets(classes))
    }

    /// Whether these tokens start with it.
    pub fn starts(&self, tokens: &[Token<'_>]) -> bool {
        self.length(tokens).is_some()
    }

    /// The length of its longest match at the start of these tokens.
    pub fn length(&self, tokens: &[Token<'_>]) -> Option<usize> {
        longest_first(lengths(&self.after, |at| tokens.get(at))).next()
    }

    /// Where its match starts, if these tokens end with what stands before the brackets.
    pub fn start_in(&self, tokens: &[Token<'_>]) -> Option<usize> {
        let back = lengths(&self.before, |at| tokens.get(tokens.len().checked_sub(at + 1)?));
        Some(tokens.len() - longest_first(back).next()?)
    }

    /// The start and the possible ends of its match around a list, which counts as one token.
    pub fn around(
        &self,
        tokens: &[Token<'_>],
        list: &Range<usize>,
        as_token: &Token<'_>,
    ) -> Option<(usize, impl Iterator<Item = usize> + Clone)> {
        self.centre.iter().all(|step| step.passes(as_token)).then_some(())?;
        let (start, end) = (self.start_in(&tokens[..list.start])?, list.end);
        let ends = longest_first(lengths(&self.after, |at| tokens.get(end + at)));
        Some((start, ends.map(move |length| end + length)))
    }

    /// The end of the tokens in the brackets, if it matches with them starting at this one.
    pub fn centre_end(&self, tokens: &[Token<'_>], start: usize) -> Option<usize> {
        // Nearly every token fails the first step.
        if let Some(first @ Step { times: Times::Between(1, _), .. }) = self.centre.first()
            && !first.passes(tokens.get(start)?)
        {
            return None;
        }
        let mut ends = longest_first(lengths(&self.centre, |at| tokens.get(start + at)) & !1);
        let length = ends.find(|length| self.starts(&tokens[start + length..]))?;
        self.start_in(&tokens[..start]).map(|_| start + length)
    }
}

impl Step {
    fn passes(&self, token: &Token<'_>) -> bool {
        let ends_with = |ending: &String| {
            let start = token.text.len().saturating_sub(ending.len());
            token.text.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes())
        };
        self.tests.iter().all(|test| {
            test.negated
                != (token.words.meets(test.classes)
                    || test.texts.iter().any(|text| text.eq_ignore_ascii_case(token.text))
                    || test.endings.iter().any(ends_with))
        })
    }
}

/// Follows every way to match at once, so that no text makes it backtrack.
fn lengths<'t>(steps: &[Step], token: impl Fn(usize) -> Option<&'t Token<'t>>) -> Lengths {
    let mut reached: Lengths = 1;
    for step in steps {
        let passing = |from: Lengths| -> Lengths {
            let passes = |&at: &usize| token(at).is_some_and(|token| step.passes(token));
            longest_first(from).filter(passes).map(|at| 1 << at).sum()
        };
        reached = match step.times {
            Times::Next(true) => passing(reached),
            Times::Next(false) => reached & !passing(reached),
            Times::Between(least, most) => {
                let (mut all, mut front) = (if least == 0 { reached } else { 0 }, reached);
                for _ in 0..most {
                    front = passing(front) << 1;
                    all |= front;
                    if front == 0 {
                        break;
                    }
                }
                all
            }
        };
        if reached == 0 {
            break;
        }
    }
    reached
}

fn longest_first(mut lengths: Lengths) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let longest = lengths.checked_ilog2()?;
        lengths ^= 1 << longest;
        Some(longest as usize)
    })
}

/// Puts each group's text in the place of its name.
fn expand(text: &str, groups: &BTreeMap<String, String>) -> String {
    let in_name = |c: char| c.is_ascii_uppercase() || c == '^' || c == '$';
    let Some(start) = text.find(in_name) else { return text.to_owned() };
    let end = text[start..].find(|c| !in_name(c)).map_or(text.len(), |length| start + length);
    let group = groups.get(&text[start..end]).unwrap_or_else(|| panic!("no group in {text}"));
    [&text[..start], &expand(group, groups), &expand(&text[end..], groups)].concat()
}

fn step(text: &str) -> Step {
    let counted = text.strip_suffix('}').and_then(|text| text.rsplit_once('{'));
    let (text, times) = match (text.as_bytes(), counted) {
        (_, Some((text, most))) => (text, Times::Between(0, most.parse().expect("a count"))),
        ([b'!', ..], _) => (&text[1..], Times::Next(false)),
        ([b'=', ..], _) => (&text[1..], Times::Next(true)),
        ([.., b'?'], _) => (&text[..text.len() - 1], Times::Between(0, 1)),
        ([.., b'*'], _) => (&text[..text.len() - 1], Times::Between(0, 63)),
        ([.., b'+'], _) => (&text[..text.len() - 1], Times::Between(1, 63)),
        _ => (text, Times::Between(1, 1)),
    };
    let test = |text: &str| {
        let mut test = TokenTest { negated: text.starts_with('!'), ..TokenTest::default() };
        for choice in text.trim_start_matches('!').split('|') {
            match choice.split_at(1) {
                ("'", text) => test.texts.push(text.replace('_', " ")),
                ("~", ending) => test.endings.push(ending.into()),
                _ => test.classes |= class(choice),
            }
        }
        test
    };
    Step { tests: text.split('&').map(test).collect(), times }
}

/// The class of this name in the word file.
pub fn class(name: &str) -> Words {
    GrammarWord::deserialize(StrDeserializer::<Error>::new(name)).expect("a class of words").into()
}
