//! What it takes to write a working file, beyond its names and places: what a page offers of it,
//! and the attributes that facts get once all names are known.

use std::sync::LazyLock;

use serde::Deserialize;

use super::groups::{Group, for_contract, parts};
use super::kinds::{self, file_types, key_scope, matchers, moments, value_lists, values};
use super::layout::Layout;
use super::statements::Statements;
use crate::language::lexicon::{self, Class, Lexicon, Set};

/// A class of the word file's part on contracts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Sign {
    Input, Output, Entry, NotTheHooks, Process, Environment, Common, Particular, Holding, Only, Must, Supported,
    Runs, TypeKey, Matches, Connects, WithAStart, EventKey, SessionKey, VerdictKey, Verdict, Servers, Cause, Secrets, Transport, Local, ServerEntry,
    Exit, Nonzero, Other, Blocks, Passes,
    Arguments, AllArguments, Substituted, AnyName, Named,
    Choice, ValueColumn, Alternative, Conjunction, OpenEnded, OpenKey, NoValue, OpenMatcher,
    File, Md, Json, Toml, Yaml,
    Session, Prompt, Model, Tool, Permission, Subagent, Compaction, Notification, Turn,
    Before, After, Begins, Ends, Fails, Opens, Submits, Waits, Plain,
}

pub type Signs = Set<Sign>;

impl Class for Sign {
    fn index(self) -> u32 {
        self as u32
    }
}

pub static SIGNS: LazyLock<Lexicon<Sign>> =
    LazyLock::new(|| Lexicon::of(lexicon::part("contract")));

/// The signs in a text.
pub fn signs(text: &str) -> Signs {
    SIGNS.classes(text)
}

/// The classes of the one phrase that a whole name is: `hookEventName`, and not `eventCount`.
pub fn meaning(name: &str) -> Signs {
    let parts = parts(name);
    let whole = SIGNS.scan(&parts, &[]).into_iter().find(|hit| hit.range.len() == parts.len());
    whole.map(|hit| hit.classes).unwrap_or_default()
}

/// A key without the one that only wraps a hook's output.
pub fn unwrapped(key: &str) -> &str {
    let split = key.rsplit_once('.').filter(|(outer, _)| signs(&parts(outer)).has(Sign::Output));
    split.map_or(key, |(_, inner)| inner)
}

/// A text without what stands in brackets.
pub fn without_remarks(text: &str) -> String {
    let mut parts = text.split('(');
    let first = parts.next().into_iter();
    first.chain(parts.filter_map(|part| Some(part.split_once(')')?.1))).collect()
}

/// The candidates of one page.
#[derive(Clone, Debug)]
pub struct Contract {
    /// The keys in sections on hooks and MCP.
    pub keys: Vec<Group>,
    pub exit_codes: Vec<Group>,
    pub placeholders: Vec<Group>,
    pub values: Vec<value_lists::ValueList>,
    pub matchers: Vec<matchers::Matchers>,
    pub file_types: Vec<file_types::FileType>,
}

impl Contract {
    pub fn of(layout: &Layout<'_>) -> Self {
        Self {
            keys: for_contract::keys(layout),
            exit_codes: kinds::exit_codes::collect(layout),
            placeholders: kinds::arguments::collect(layout),
            values: value_lists::collect(layout),
            matchers: matchers::collect(layout),
            file_types: file_types::collect(layout),
        }
    }

    /// Whether it offers no name.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.exit_codes.is_empty() && self.placeholders.is_empty()
    }
}

/// Gives the statements that were taken their events, values, moments and file types.
pub fn attach(surveys: &[&super::Survey], statements: &mut Statements<'_>) {
    let contracts = || surveys.iter().map(|survey| &survey.contract);
    key_scope::resolve_events(statements);
    moments::attach(statements);
    let lists: Vec<_> = contracts().flat_map(|contract| &contract.values).collect();
    values::attach(&lists, statements);
    matchers::attach(contracts().flat_map(|contract| &contract.matchers), &lists, statements);
    values::unite(statements);
    key_scope::unite(statements);
    file_types::attach(surveys, statements);
}
