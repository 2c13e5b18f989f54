//! The English that extraction and verification share: words, sentences, stance and paths.

pub mod lexicon;
mod sentence;
mod stance;
pub mod tree;
mod vocabulary;

pub use crate::model::place;
pub use sentence::{Sentence, sentences};
pub use stance::Stance;
pub use vocabulary::{Cue, Cues, Vocabulary};
