//! Links that a document cites.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What became of a link that a document cites.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum LinkFate {
    /// It answers.
    Alive,
    /// It leads to this URL now.
    Moved(String),
    /// It is gone.
    Dead,
}
