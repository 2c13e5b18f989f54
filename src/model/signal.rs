//! A signal: one reason for or against taking a name as a fact.

use schemars::JsonSchema;
use serde::Serialize;

/// One reason for or against a candidate.
#[derive(Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Signal {
    /// The list that it stands in, as a path of modules.
    #[serde(skip)]
    pub list: &'static str,
    /// Its name in that list.
    pub name: &'static str,
    /// What it adds to the score. A score above 0 takes the name.
    pub weight: i32,
    /// What it found, in one line.
    pub reason: &'static str,
}
