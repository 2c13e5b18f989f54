//! The English that extraction and verification share: words, sentences, stance and paths.
