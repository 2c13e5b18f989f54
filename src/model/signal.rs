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
    /// What else it does.
    #[serde(skip)]
    pub effect: Effect,
    /// What it found, in one line.
    pub reason: &'static str,
}

/// What a signal does besides adding its weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing.
    Adds,
    /// Its weight is a guess, so a name that is taken with it, or would be without it, is a doubt.
    Asks,
    /// It is the maintainer's word, which leaves no doubt.
    Decides,
}
