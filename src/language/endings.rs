//! The endings of words, from the part `[endings]` of `vocabulary.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::lexicon::part;

#[derive(Deserialize)]
struct Endings {
    plural: String,
    past: String,
}

static ENDINGS: LazyLock<Endings> = LazyLock::new(|| part("endings"));

/// A noun without the ending of a plural.
pub fn singular(noun: &str) -> &str {
    match noun.split_at_checked(noun.len().saturating_sub(ENDINGS.plural.len())) {
        Some((stem, ending)) if ending.eq_ignore_ascii_case(&ENDINGS.plural) => stem,
        _ => noun,
    }
}

/// A noun with the ending of a plural.
pub fn plural(noun: &str) -> String {
    [singular(noun), &ENDINGS.plural].concat()
}

pub fn is_plural(noun: &str) -> bool {
    singular(noun).len() < noun.len()
}

/// Whether two words are one noun, in any number and letter case.
pub fn is_same_noun(one: &str, other: &str) -> bool {
    singular(one).eq_ignore_ascii_case(singular(other))
}

/// Whether a word ends as a verb's past does.
pub fn is_past(word: &str) -> bool {
    word.ends_with(&ENDINGS.past)
}
