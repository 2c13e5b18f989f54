//! Splits a sentence into clauses, and marks the product and the limit that each word falls under.

use super::grammar::GrammarWord::*;
use super::statement::{Limit, Product};
use super::token::{Token, has};

/// A clause keeps this many tokens at most, which keeps each step linear.
const LONGEST: usize = 240;
/// How many tokens at a remark's start can limit the clause around it.
const REMARK_OPENING: usize = 3;
/// How many tokens at a sentence's start can name its product or surface.
const OPENING: usize = 4;

/// How a clause hangs on the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// It opens the sentence, or follows a semicolon or a "but".
    Free,
    /// It follows a colon or a dash, so that the clause before is its label.
    Labelled,
    /// It stands in brackets, after so many tokens of the clause with this index.
    Remark { host: usize, after: usize },
}

pub struct Clause<'a> {
    pub tokens: Vec<Token<'a>>,
    pub joint: Joint,
}

/// The product and the limit that hold at some point of a text.
pub type Bounds = (Product, Option<Limit>);

/// Marks each token, starting from what holds around the sentence, and gives what holds at its end.
pub fn mark_bounds(tokens: &mut [Token<'_>], outer: Bounds) -> Bounds {
    let asks = tokens.last().is_some_and(|last| last.is(Question));
    let base = outer.1.max(asks.then_some(Limit::Condition));
    let ((mut product, mut limit), mut brackets) = ((outer.0, base), Vec::new());
    // What a sentence opens with holds past its "but".
    let opening = &tokens[..tokens.len().min(OPENING)];
    let (of_product, of_surface) =
        (has(opening, Other) || has(opening, Own), has(opening, Surface));
    let (mut may_open, mut names_other) = (true, false);
    for token in tokens {
        if token.is(Open) {
            brackets.push((product, limit));
        } else if token.is(Close) {
            (product, limit) = brackets.pop().unwrap_or((product, limit));
        }
        let ends = match limit {
            Some(Limit::Condition) => token.any(&[Break, Anew, Ends]),
            Some(Limit::Past) => token.any(&[Break, Anew, Turn, Now]),
            Some(Limit::Surface) => {
                token.is(Own) && may_open || token.is(Turn) && token.is(Ends) && !of_surface
            }
            _ => token.is(Now),
        };
        if ends {
            limit = base.filter(|_| asks || !token.any(&[Now, Own]));
        }
        if token.is(Other) {
            (product, names_other) = (Product::Other, true);
        } else if token.is(Own) && (may_open || !names_other || product != Product::Other) {
            product = Product::Own;
        } else if token.any(&[Turn, Break]) && !of_product {
            product = outer.0;
        }
        let limits = [
            (Reported, Limit::Reported),
            (Surface, Limit::Surface),
            (Past, Limit::Past),
            (Supposed, Limit::Condition),
        ];
        limit = limit.max(limits.iter().find(|it| token.is(it.0)).map(|it| it.1));
        (token.product, token.limit) = (product, token.limit.max(limit));
        // In "Other reads Own's `x`" the second name opens nothing.
        may_open = token.any(&[Comma, Colon, Break, Turn, Preposition, Purpose, Open, And, Beside]);
    }
    (product, limit)
}

/// The clauses of a sentence, each after its host.
pub fn split<'a>(tokens: &[Token<'a>]) -> Vec<Clause<'a>> {
    let mut clauses = vec![Clause { tokens: Vec::new(), joint: Joint::Free }];
    let (mut current, mut hosts) = (0, Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let words = &mut clauses[current].tokens;
        let joint = if token.is(Open) {
            let after = words.len();
            // "No hooks (in the IDE)" is limited by its remark.
            let limits = [Surface, Supposed, Other, Close];
            let limit = tokens[at + 1..].iter().take(REMARK_OPENING).find(|word| word.any(&limits));
            words.extend(limit.filter(|word| !word.is(Close) && after < LONGEST).cloned());
            hosts.push(current);
            Joint::Remark { host: current, after }
        } else if token.is(Close) {
            current = hosts.pop().unwrap_or(current);
            continue;
        } else if token.is(Colon) {
            Joint::Labelled
        } else if token.any(&[Break, Turn]) && !token.any(&[Supposed, Besides]) {
            Joint::Free
        } else {
            words.extend((words.len() < LONGEST).then(|| token.clone()));
            continue;
        };
        current = clauses.len();
        clauses.push(Clause { tokens: Vec::new(), joint });
    }
    clauses
}
