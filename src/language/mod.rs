//! The English that extraction and verification share: words, sentences, stance and paths.

pub mod lexicon;
pub mod place;
mod sentence;
mod stance;
pub mod tree;
mod vocabulary;

pub use sentence::{Sentence, sentences};
pub use stance::Stance;
pub use vocabulary::{Cue, Cues, Vocabulary};
