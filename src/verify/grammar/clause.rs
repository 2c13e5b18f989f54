//! Splits a sentence into clauses, and marks the parts that make no claim about the platform today.

use crate::verify::token::{Cursor, Token, has};
use crate::verify::word::Word::*;

/// A clause keeps this many tokens at most, which keeps each step linear.
const LONGEST: usize = 240;

/// How a clause hangs on the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    /// It opens the sentence, or follows a semicolon or a "but".
    Free,
    /// It follows a colon or a dash, so that the clause before is its label.
    Labelled,
    /// It stands in brackets or after "which", behind the token of its host that ends at this byte.
    Remark { host: usize, after: usize },
}

#[derive(Clone, Debug)]
pub(super) struct Clause {
    pub tokens: Vec<Token>,
    pub link: Link,
}

/// Why a stretch of text is left alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::verify) struct Aside {
    /// It is about another product, or about one surface of this one.
    pub elsewhere: bool,
    past: bool,
    reported: bool,
    supposed: bool,
}

impl Aside {
    /// What holds under a heading, a lead-in or a column with these words.
    pub fn under(mut self, label: &[Token]) -> Self {
        for at in 0..label.len() {
            self.step(label, at);
        }
        // "Tool (CLI and IDE)" is about all of it, and "Tool or Other" about either.
        let whole = has(label, Platform) && !has(label, Other)
            || names_product(label) && !has(label, Other);
        self.elsewhere &= !whole;
        // A condition governs the list that it leads into, and not a section that it heads.
        self.supposed = label.last().is_some_and(|last| last.is(Colon))
            && (self.supposed || opens_with_a_limit(label));
        self
    }

    fn step(&mut self, tokens: &[Token], at: usize) {
        let (mut before, token) = (&tokens[..at], &tokens[at]);
        before.pass_back(&[Filler, Other, Or, And]);
        let compared = before.last().is_some_and(|word| word.is(Compared));
        let relative =
            token.is(Which) && matches!(&tokens[..at], [.., product, _] if product.is(Other));
        if token.is(Surface) || token.is(Other) && !compared || relative {
            self.elsewhere = true;
        } else if token.is(Own)
            && !compared
            && before
                .last()
                .is_none_or(|word| word.any(&[Comma, Colon, Break, Turn, Preposition, Number]))
        {
            self.elsewhere = false;
        }
        self.past = token.is(Past) || self.past && !token.is(Now);
        self.reported = token.is(Reported) || self.reported && !token.is(Now);
        self.supposed = token.is(Supposed)
            || self.supposed
                && !token.is(Break)
                && token.text != "—"
                && !breaks_off(token)
                && !(token.is(Then) && token.is(Reads));
    }

    pub fn holds(self) -> bool {
        self.elsewhere || self.past || self.reported || self.supposed
    }
}

/// Whether a word ends the reach of a condition. What follows "so" still depends on it.
fn breaks_off(token: &Token) -> bool {
    token.is(Turn) && !token.is(So)
}

fn names_product(tokens: &[Token]) -> bool {
    let surface_follows = |at: usize| tokens.get(at + 1).is_some_and(|next| next.is(Surface));
    (0..tokens.len()).any(|at| tokens[at].is(Own) && !surface_follows(at))
}

/// Marks the tokens that stand aside, and gives what holds at the end of the sentence.
pub(super) fn set_aside(tokens: &mut [Token], mut aside: Aside) -> Aside {
    let outermost = aside;
    aside.supposed |=
        opens_with_a_limit(tokens) || tokens.last().is_some_and(|last| last.is(Question));
    let (base, mut outer) = (aside, Vec::new());
    let about_other = tokens.iter().take(4).any(|token| token.any(&[Other, Surface]));
    let back_here = has(tokens, Here);
    let main = after_a_motive(tokens);
    for at in 0..tokens.len() {
        if main == Some(at) {
            aside = outermost;
        }
        // In "we tried it in CI, but there is no …" the second clause stands on its own.
        if starts_anew(&tokens[..at], &tokens[at..]) {
            (aside.past, aside.supposed) = (base.past, base.supposed);
        } else if tokens[at].is(Break) {
            aside.past = base.past;
        } else if breaks_off(&tokens[at]) {
            aside.past = base.past;
            aside.elsewhere &= base.elsewhere || about_other && !back_here;
        }
        if tokens[at].is(Open) {
            outer.push(aside);
        } else if tokens[at].is(Close) {
            aside = outer.pop().unwrap_or(aside);
        }
        aside.step(tokens, at);
        tokens[at].aside |= aside.holds();
    }
    aside
}

/// Whether a statement in the present follows a wish or an attempt: "we wanted to, only there is …".
fn starts_anew(before: &[Token], after: &[Token]) -> bool {
    let joined = before.ends(&[Comma]) && after.starts(&[And, So, Only, Adverb])
        || after.first().is_some_and(|mark| mark.text == ":");
    let present = || after.iter().take(6).any(|word| word.any(&[Be, Auxiliary, Has, Lacks]));
    let conditional = || {
        let mut earlier = before.iter().rev().take(LONGEST);
        earlier.any(|word| word.is(Supposed) && !word.is(Modal))
    };
    let personal = || before.iter().take(3).any(|word| word.any(&[We, You, Modal]));
    joined && present() && personal() && !conditional()
}

/// Where the main clause starts, if the opening only gives the reader's reason to care, as
/// "If you want to tidy up, …" and "For tidying up, there is …" do.
fn after_a_motive(tokens: &[Token]) -> Option<usize> {
    let comma = tokens.iter().position(|token| token.is(Comma))?;
    let (opening, main) = (&tokens[..comma], &tokens[comma + 1..]);
    let wished = opening.starts(&[Supposed])
        && (has(opening, You) && has(opening, Wishes) || has(opening, Everything));
    let aimed = opening.starts(&[For]) && (main.starts(&[There, Places, Handles]));
    let limited = has(opening, Surface) || has(opening, Not) || tokens.ends(&[Question]);
    // "If you have `a`, `b` is ignored" is a condition all the same.
    let rivals = has(opening, Term) && main.iter().any(|word| word.any(&[Term, Feature]));
    ((wished || aimed) && !limited && !rivals).then_some(comma)
}

/// "In review sessions, …" and "For large repositories, …", but not "In Tool, …" or "For skills, …".
fn opens_with_a_limit(mut tokens: &[Token]) -> bool {
    let limits = tokens.eat(&[Preposition]).is_some_and(|word| !word.any(&[Compared, Purpose]));
    tokens.pass(&[Filler, Own, Platform, Possessive, Feature, Field, Noun, Whole]);
    limits && tokens.first().is_some_and(|next| !next.any(&[Comma, Colon]))
}

/// The clauses of a sentence, each after its host.
pub(super) fn split(tokens: &[Token]) -> Vec<Clause> {
    let mut clauses = vec![Clause { tokens: Vec::new(), link: Link::Free }];
    let (mut current, mut outer) = (0, Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let last = clauses[current].tokens.last();
        let remark = Link::Remark { host: current, after: last.map_or(0, |last| last.range.end) };
        let next = tokens.get(at + 1);
        let between_paths = last.is_some_and(|last| last.is(Path))
            && next.is_some_and(|next| next.any(&[Path, Scope]));
        let link = if token.is(Open) {
            // "No hooks (in the IDE)" is limited by its remark.
            let limit =
                tokens[at + 1..].iter().take(3).find(|word| word.any(&[Surface, Supposed, Close]));
            clauses[current].tokens.extend(limit.filter(|word| !word.is(Close)).cloned());
            outer.push(current);
            remark
        } else if token.is(Close) {
            current = outer.pop().unwrap_or(current);
            continue;
        } else if token.is(Comma) && next.is_some_and(|next| next.is(Which)) {
            remark
        } else if token.is(Comma)
            && next.is_some_and(|next| next.any(&[Be, Auxiliary, Can]))
            && let Link::Remark { host, .. } = clauses[current].link
            && clauses[current].tokens.first().is_some_and(|first| first.is(Which))
        {
            current = host;
            continue;
        } else if token.is(Colon) && !(token.is(Then) && between_paths) {
            Link::Labelled
        } else if token.any(&[Break, Turn]) && !token.any(&[Supposed, Besides]) {
            // A final "though" or "however" ends a clause, and a leading one changes nothing.
            Link::Free
        } else {
            if clauses[current].tokens.len() < LONGEST {
                clauses[current].tokens.push(token.clone());
            }
            continue;
        };
        current = clauses.len();
        clauses.push(Clause { tokens: Vec::new(), link });
    }
    clauses
}
