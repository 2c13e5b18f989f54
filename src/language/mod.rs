//! The one reader of English, for extraction and verification alike.
//!
//! A text is cut into [`sentences`], a sentence into tokens, and the tokens into clauses and lists
//! of names. The wordings in `vocabulary.toml` then tell what is said of each list. Extraction asks
//! for a term's [`Stance`], and `verify` for the statements that the stance is taken from, and for
//! the names that a sentence takes for granted.

mod clause;
mod context;
pub(crate) mod endings;
mod grammar;
pub mod lexicon;
mod moment;
mod pattern;
mod phrase;
mod presupposition;
mod reader;
mod sentence;
mod stance;
mod statement;
mod token;
pub mod tree;
mod vocabulary;
mod wording;

pub use crate::model::place;
pub(crate) use context::{Context, doubts, is_plain};
pub(crate) use grammar::{GRAMMAR, GrammarWord, Phrasing, Words};
pub(crate) use moment::is_event_name;
pub(crate) use phrase::{label_names, number};
pub(crate) use presupposition::presupposed;
pub(crate) use reader::Reader;
pub use sentence::{Sentence, each_sentence, sentences};
pub use stance::Stance;
pub(crate) use statement::{Form, Limit, Mention, Product, Says, Statement};
pub(crate) use token::{KnownNames, Token, has};
pub use vocabulary::{Cue, Cues, Vocabulary};
