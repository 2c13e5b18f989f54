//! Finds what the docs themselves call the product, which the settings may not know.

use std::collections::BTreeMap;

use super::token::{Cursor, Token};
use super::word::Word::*;

/// The capitalised name that these sentences use most, as in "skills extend Glow Code".
pub(super) fn nickname(sentences: impl Iterator<Item = Vec<Token>>) -> Option<String> {
    let is_proper = |word: &Token| {
        word.any(&[Unknown, Own, Compared]) && word.text.starts_with(char::is_uppercase)
    };
    let mut counts = BTreeMap::<String, usize>::new();
    for tokens in sentences {
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let before = rest.pass_while(|word| !is_proper(word));
            let words: Vec<&str> = rest.pass_while(is_proper).iter().map(|it| &*it.text).collect();
            let name = words.join(" ");
            // Any word is capitalised at the start, and "JSON" is no product.
            let acts = rest.starts(&[Has, Reads, Auxiliary, Can, Possessive, Adverb]);
            let inside = !before.is_empty() && !before.ends(&[Colon, Break]);
            if (acts || inside) && name.contains(char::is_lowercase) {
                *counts.entry(name).or_default() += 1;
            }
        }
    }
    let (name, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    (count > 1).then_some(name)
}
