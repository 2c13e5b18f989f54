//! What it takes to write a working file, beyond its names and places: what a page offers of it,
//! and the attributes that facts get once all names are known.

use std::sync::LazyLock;

use serde::Deserialize;

use super::groups::{Group, Shape, for_contract, parts};
use super::kinds::{self, file_types, key_scope, moments, value_lists, values};
use super::layout::{Body, Layout, Line, Passage};
use super::statements::Statements;
use crate::language::lexicon::{self, Class, Lexicon, Set};

/// A class of the word file's part on contracts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Sign {
    Input, Output, Entry, NotTheHooks, Process, Environment, Common, Particular, ForOne, Keys, Adds, Holding, Only, Must, Switch,
    Runs, TypeKey, Matches, Connects, WithAStart, EventKey, SessionKey, ToolKey, VerdictKey, RewriteKey, Verdict, Servers, Cause, Transport, Local, ServerEntry,
    Exit, Nonzero, Other, Blocks, Passes,
    Arguments, AllArguments, Substituted, AnyName, Named,
    Choice, Using, ValueColumn, Alternative, Conjunction, Circumstance, OpenEnded, Further, OpenKey, NoValue, NoText, Nested, Absent, OpenMatcher,
    File, Ending, Md, Json, Toml, Yaml,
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
    let phrase = SIGNS.longest(&parts, |_| true);
    phrase.filter(|hit| hit.range.len() == parts.len()).map(|hit| hit.classes).unwrap_or_default()
}

/// Whether a key only wraps a hook's output.
pub fn is_wrapper(key: &str) -> bool {
    signs(&parts(key)).has(Sign::Output)
}

/// A key without the one that only wraps a hook's output.
pub fn unwrapped(key: &str) -> &str {
    key.rsplit_once('.').filter(|(outer, _)| is_wrapper(outer)).map_or(key, |(_, inner)| inner)
}

/// A text without what stands in brackets.
pub fn without_remarks(text: &str) -> String {
    let mut parts = text.split('(');
    let first = parts.next().into_iter();
    first.chain(parts.filter_map(|part| Some(part.split_once(')')?.1))).collect()
}

/// The lines of each row, of each item with its definition, or of a paragraph.
pub fn entries<'p, 'a>(passage: &'p Passage<'a>) -> (Shape, Vec<Vec<&'p Line<'a>>>) {
    match &passage.body {
        Body::Table { rows, .. } => {
            let rows = rows.iter().filter(|row| !row.is_empty());
            (Shape::Table, rows.map(|row| row.iter().collect()).collect())
        }
        Body::List { items, definitions, .. } => {
            let lines = items.iter().zip(definitions);
            let lines = lines.map(|(item, more)| [&**item].into_iter().chain(more).collect());
            (Shape::List, lines.collect())
        }
        Body::Prose(line) => (Shape::Run, vec![vec![line]]),
        Body::Code(_) => (Shape::Values, Vec::new()),
    }
}

/// An entry as it is quoted: a whole row or item, or each sentence of a paragraph.
pub fn quotes(shape: Shape, entry: &[&Line<'_>]) -> Vec<String> {
    let sentences = entry[0].sentences.iter().map(|sentence| sentence.text.to_owned());
    let cells = entry.iter().filter_map(|cell| Some(cell.sentences.first()?.text));
    match shape {
        Shape::Table => vec![cells.collect::<Vec<_>>().join(" | ")],
        Shape::List => vec![entry[0].plain().to_owned()],
        _ => sentences.collect(),
    }
}

/// The header of a table's column.
pub fn column<'p, 'a>(passage: &'p Passage<'a>, index: usize) -> Option<&'p Line<'a>> {
    let Body::Table { header, .. } = &passage.body else { return None };
    header.get(index)
}

/// The candidates of one page.
#[derive(Clone, Debug)]
pub struct Contract {
    /// The keys in sections on hooks and MCP.
    pub keys: Vec<Group>,
    pub exit_codes: Vec<Group>,
    pub placeholders: Vec<Group>,
    pub values: Vec<value_lists::ValueList>,
    pub file_types: Vec<file_types::FileType>,
}

impl Contract {
    pub fn of(layout: &Layout<'_>) -> Self {
        Self {
            keys: for_contract::keys(layout),
            exit_codes: kinds::exit_codes::collect(layout),
            placeholders: kinds::arguments::collect(layout),
            values: value_lists::collect(layout),
            file_types: file_types::collect(layout),
        }
    }

    /// Whether it offers no name.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty() && self.exit_codes.is_empty() && self.placeholders.is_empty()
    }
}

/// Gives the statements that were taken their events, values, moments and file types.
pub fn attach<'a>(surveys: &[&'a super::Survey], statements: &mut Statements<'a>) {
    moments::attach(statements);
    values::attach(surveys, statements);
    key_scope::unite(statements);
    file_types::attach(surveys, statements);
}
