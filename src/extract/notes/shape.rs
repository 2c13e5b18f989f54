//! The shape of a sample: its keys as they nest, with `…` for every value that is the vendor's own.

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::{NoteWord, classes_of_name};
use crate::fact::Fact;

/// A wider object or list takes a line for each member.
const WIDTH: usize = 72;
/// A sample with more brackets has no shape, which bounds the recursion.
const BRACKETS: usize = 200;

/// The part of a sample that its shape keeps.
#[derive(Clone, Copy)]
pub(super) enum Focus<'a> {
    All,
    /// One event, and none beside it.
    Event(&'a str),
    /// The first server that has this key.
    Server(&'a str),
}

fn parse(text: &str) -> Option<Value<'_>> {
    (text.matches(['{', '[']).count() <= BRACKETS).then_some(())?;
    parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default()).ok()?.value
}

pub(super) fn is_json(text: &str) -> bool {
    parse(text).is_some()
}

pub(super) fn of_json(text: &str, focus: Focus<'_>, facts: &[&Fact]) -> Option<String> {
    Some(ShapeWriter { focus, facts }.value(&parse(text)?, "", 0))
}

pub(super) fn of_frontmatter<'a>(
    keys: impl Iterator<Item = &'a str>,
    placeholder: Option<&str>,
) -> String {
    let body = placeholder.map_or_else(|| "…".to_owned(), |name| format!("… {name} …"));
    keys.fold("---\n".to_owned(), |text, key| text + key + ": …\n") + "---\n" + &body
}

struct ShapeWriter<'a> {
    focus: Focus<'a>,
    facts: &'a [&'a Fact],
}

impl ShapeWriter<'_> {
    fn value(&self, value: &Value<'_>, key: &str, depth: usize) -> String {
        let member = |name: &str, property: &ObjectProp<'_>| {
            format!("{}: {}", quoted(name), self.value(&property.value, name, depth + 1))
        };
        match value {
            Value::Object(object) => {
                let mut properties = object.properties.iter();
                let focused = match self.focus {
                    Focus::All => None,
                    Focus::Event(event) => object.get(event).map(|it| member(event, it)),
                    Focus::Server(key) => (properties.clone().filter(|_| depth > 0))
                        .find(|it| it.value.as_object().is_some_and(|it| it.get(key).is_some()))
                        .filter(|_| object.get(key).is_none())
                        .map(|it| member("<name>", it)),
                };
                let members = match focused {
                    Some(member) => vec![member],
                    None => properties.by_ref().map(|it| member(it.name.as_str(), it)).collect(),
                };
                enclosed(["{", "}"], &members, depth)
            }
            Value::Array(list) => {
                let first = list.elements.first().map(|first| self.value(first, key, depth + 1));
                enclosed(["[", "]"], first.as_slice(), depth)
            }
            Value::StringLit(text) if self.is_prescribed(key, &text.value) => quoted(&text.value),
            Value::StringLit(_) => quoted("…"),
            Value::NumberLit(number) => number.value.to_owned(),
            Value::BooleanLit(flag) => flag.value.to_string(),
            Value::NullKeyword(_) => "null".to_owned(),
        }
    }

    /// Whether a value is a name of the product's, and not one that the writer chose.
    fn is_prescribed(&self, key: &str, value: &str) -> bool {
        let is_name = value.chars().all(|c| c.is_alphanumeric() || "_-|*".contains(c));
        is_name && classes_of_name(key).has(NoteWord::Choice)
            || self.facts.iter().any(|fact| {
                fact.attributes.moment.is_some() && fact.name == value
                    || fact.name == key && fact.attributes.values.iter().any(|own| own == value)
            })
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn enclosed([open, close]: [&str; 2], members: &[String], depth: usize) -> String {
    let line = members.join(", ");
    if !line.contains('\n') && line.len() + 2 * depth <= WIDTH {
        return format!("{open}{line}{close}");
    }
    let indent = "  ".repeat(depth);
    format!("{open}\n{indent}  {}\n{indent}{close}", members.join(&format!(",\n{indent}  ")))
}
