//! What the docs say of their own events: how many there are.

use crate::extract::layout::{Layout, at_most};
use crate::extract::words::Word;
use crate::fact::Capability;
use crate::language::endings::is_plural;
use crate::language::lexicon::words;
use crate::language::{Cue, Sentence, number};

/// The most words between a number and "events".
const BEFORE_NOUN: usize = 2;

/// The greatest number of events that a page's docs on hooks state: "there are eleven events".
pub fn stated(layout: &Layout<'_>) -> Option<usize> {
    let on_hooks = layout.stating().filter(|(passage, context)| {
        passage.is_prose() && context.topic == Some(Capability::Hooks)
    });
    on_hooks.flat_map(|(passage, _)| passage.sentences()).filter_map(in_sentence).max()
}

fn in_sentence(sentence: &Sentence<'_>) -> Option<usize> {
    let text = sentence.text;
    let noun = sentence
        .hits
        .iter()
        .find(|hit| hit.classes.has(Cue::Event) && is_plural(&text[hit.range.clone()]))?;
    let before = &text[..noun.range.start];
    let mut near = words(before).filter(|word| at_most(BEFORE_NOUN, &before[word.end..]));
    near.find_map(|word| {
        number(&before[word.clone()]).filter(|_| Word::Counting.ends(&before[..word.start]))
    })
}
