//! JSON, TOML, YAML and frontmatter as one kind of tree, in which each node knows its bytes.

use std::collections::BTreeSet;
use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde_saphyr::granit_parser::{Event, Parser};
use toml::de::{DeTable, DeValue};

use crate::model::lines;
use crate::page::YamlLine;

const TABS: &str = "it is indented with tabs";

/// A value, and where it stands.
#[derive(Debug)]
pub(super) struct DataNode {
    pub bytes: Range<usize>,
    pub content: NodeContent,
}

#[derive(Debug)]
pub(super) enum NodeContent {
    /// A string. A null is an empty one.
    Text(String),
    List(Vec<DataNode>),
    /// Keys with their values.
    Map(Vec<(DataNode, DataNode)>),
    /// A number, a boolean, a date or an alias.
    Other,
}

/// Why a parser refuses a text. The cause never quotes the text, which can hold a secret.
#[derive(Debug)]
pub(super) struct SyntaxFault {
    pub byte: usize,
    pub cause: String,
}

/// A tree, with the fault that a strict parser finds in it if only a lenient one can read it.
pub(super) type Parsed = Result<(DataNode, Option<SyntaxFault>), SyntaxFault>;

impl DataNode {
    pub fn empty() -> Self {
        Self { bytes: 0..0, content: NodeContent::Map(Vec::new()) }
    }

    pub fn text(&self) -> Option<&str> {
        if let NodeContent::Text(text) = &self.content { Some(text) } else { None }
    }

    /// A map's keys and values; none for anything else.
    pub fn entries(&self) -> &[(DataNode, DataNode)] {
        if let NodeContent::Map(entries) = &self.content { entries } else { &[] }
    }

    /// A list's items. Anything else is a list of itself.
    pub fn items(&self) -> &[DataNode] {
        if let NodeContent::List(items) = &self.content {
            items
        } else {
            std::slice::from_ref(self)
        }
    }

    pub fn entry(&self, key: &str) -> Option<&(DataNode, DataNode)> {
        self.entries().iter().rfind(|(own, _)| own.text() == Some(key))
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.entry(key).is_some())
    }
}

/// Reads JSON. Comments show that the writer means JSON with comments, so a lenient parser may then
/// be at work; a comma too many in a file with none is a slip.
pub(super) fn json(text: &str, ending: &str, comments_are_read: bool) -> Parsed {
    let parse = |comments, commas| {
        let all = ending == "json5";
        let options = ParseOptions {
            allow_comments: comments,
            allow_trailing_commas: commas,
            allow_missing_commas: false,
            allow_loose_object_property_names: all,
            allow_single_quoted_strings: all,
            allow_hexadecimal_numbers: all,
            allow_unary_plus_numbers: all,
            allow_bare_decimal_point_numbers: all,
            allow_non_finite_numbers: all,
            allow_extended_string_escapes: all,
        };
        let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options)?;
        Ok(parsed.value.map_or_else(DataNode::empty, from_json))
    };
    let fault = |error: jsonc_parser::errors::ParseError| {
        let cause = match error.kind() {
            ParseErrorKind::String(_) => "a string has a bad escape, or is not closed".to_owned(),
            kind => kind.to_string().to_lowercase(),
        };
        SyntaxFault { byte: error.range().start, cause }
    };
    let lenient = comments_are_read || ending != "json";
    match parse(lenient, lenient) {
        Ok(tree) => Ok((tree, None)),
        Err(strict) if lenient || parse(false, true).is_ok() => Err(fault(strict)),
        Err(strict) => Ok((parse(true, true).map_err(fault)?, Some(fault(strict)))),
    }
}

fn from_json(value: ast::Value<'_>) -> DataNode {
    let bytes = value.start()..value.end();
    let entry = |property: ast::ObjectProp<'_>| {
        let bytes = property.name.start()..property.name.end();
        let key = DataNode { bytes, content: NodeContent::Text(property.name.into_string()) };
        (key, from_json(property.value))
    };
    let content = match value {
        ast::Value::StringLit(text) => NodeContent::Text(text.value.into_owned()),
        ast::Value::NullKeyword(_) => NodeContent::Text(String::new()),
        ast::Value::Array(list) => {
            NodeContent::List(list.elements.into_iter().map(from_json).collect())
        }
        ast::Value::Object(map) => {
            NodeContent::Map(map.properties.into_iter().map(entry).collect())
        }
        ast::Value::NumberLit(_) | ast::Value::BooleanLit(_) => NodeContent::Other,
    };
    DataNode { bytes, content }
}

pub(super) fn toml(text: &str) -> Parsed {
    let table = DeTable::parse(text).map_err(|error| SyntaxFault {
        byte: error.span().map_or(0, |span| span.start),
        cause: error.message().trim().to_owned(),
    })?;
    Ok((from_toml(table.span(), DeValue::Table(table.into_inner())), None))
}

fn from_toml(bytes: Range<usize>, value: DeValue<'_>) -> DataNode {
    let inner = |value: toml::Spanned<DeValue<'_>>| from_toml(value.span(), value.into_inner());
    let content = match value {
        DeValue::String(text) => NodeContent::Text(text.into_owned()),
        DeValue::Array(items) => NodeContent::List(items.into_iter().map(inner).collect()),
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, value)| {
                (from_toml(key.span(), DeValue::String(key.into_inner())), inner(value))
            });
            NodeContent::Map(entries.collect())
        }
        _ => NodeContent::Other,
    };
    DataNode { bytes, content }
}

/// Reads the YAML in a part of a text.
pub(super) fn yaml(text: &str, part: Range<usize>) -> Parsed {
    let source = &text[part.clone()];
    strict_yaml(source, part.start).map(|tree| (tree, None)).or_else(|fault| {
        let (mended, first) = mended_yaml(source);
        let Some(SyntaxFault { byte, cause }) = first else { return Err(fault) };
        let first = SyntaxFault { byte: part.start + byte, cause };
        match strict_yaml(&mended, part.start) {
            Ok(tree) => Ok((tree, Some(first))),
            // How wide a tab was meant to be is a guess, so what fails after it says little.
            Err(fault) => Err(if first.cause == TABS { first } else { fault }),
        }
    })
}

/// The text with the habits taken out that YAML forbids and docs show, and the first of them. Every
/// byte keeps its place.
fn mended_yaml(source: &str) -> (String, Option<SyntaxFault>) {
    let (mut mended, mut first) = (source.to_owned(), None);
    let mut mend = |bytes: Range<usize>, with: &str, cause: &str| {
        first.get_or_insert_with(|| SyntaxFault { byte: bytes.start, cause: cause.to_owned() });
        mended.replace_range(bytes.clone(), &with.repeat(bytes.len()));
    };
    for line in lines::of(source) {
        let indent = line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
        if line.text[..indent].contains('\t') {
            mend(line.start..line.start + indent, " ", TABS);
        }
        let Some(YamlLine { value, .. }) = YamlLine::read(line.text) else { continue };
        let is_hint = value.starts_with('[')
            && value.matches('[').count() == value.matches(']').count()
            && value.split_once("] ").is_some_and(|(first, _)| first.matches('[').count() == 1);
        let is_glob = value.starts_with('*') && value.contains(['.', '/']) || value == "*";
        if let Some(at) = line.text.rfind(value).filter(|_| is_hint || is_glob) {
            let at = line.start + at;
            mend(at..at + value.len(), "$", "a value that starts with `*` or `[` has no quotes");
        }
    }
    (mended, first)
}

fn strict_yaml(source: &str, offset: usize) -> Result<DataNode, SyntaxFault> {
    // The collections that are open: where each starts, and what it holds so far.
    let mut open: Vec<(usize, Vec<DataNode>)> = Vec::new();
    let mut first = None;
    for event in Parser::new_from_str(source) {
        let (event, span) = event.map_err(|error| SyntaxFault {
            byte: offset + error.marker().byte_offset().unwrap_or(0).min(source.len().max(1) - 1),
            cause: error.info().split(": `").next().unwrap_or_default().to_owned(),
        })?;
        let bytes = span.byte_range().unwrap_or_default();
        let mut bytes = offset + bytes.start..offset + bytes.end;
        let content = match event {
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                open.push((bytes.start, Vec::new()));
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let (start, nodes) = open.pop().unwrap_or_default();
                bytes.start = start;
                if matches!(event, Event::SequenceEnd { .. }) {
                    NodeContent::List(nodes)
                } else {
                    refuse_repeats(nodes.iter().step_by(2))?;
                    let mut nodes = nodes.into_iter();
                    NodeContent::Map(
                        std::iter::from_fn(|| nodes.next().zip(nodes.next())).collect(),
                    )
                }
            }
            Event::Scalar { value, .. } => match &*value {
                "~" | "null" => NodeContent::Text(String::new()),
                "true" | "false" => NodeContent::Other,
                number if number.parse::<i64>().is_ok() => NodeContent::Other,
                _ => NodeContent::Text(value.into_owned()),
            },
            Event::Alias { .. } => NodeContent::Other,
            _ => continue,
        };
        match open.last_mut() {
            Some((_, nodes)) => nodes.push(DataNode { bytes, content }),
            None => _ = first.get_or_insert(DataNode { bytes, content }),
        }
    }
    Ok(first.unwrap_or_else(DataNode::empty))
}

fn refuse_repeats<'a>(mut keys: impl Iterator<Item = &'a DataNode>) -> Result<(), SyntaxFault> {
    let mut seen = BTreeSet::new();
    // `<<` merges another map in, and can stand more than once.
    match keys.find(|key| key.text().is_some_and(|own| own != "<<" && !seen.insert(own))) {
        Some(key) => {
            Err(SyntaxFault { byte: key.bytes.start, cause: "a key is given twice".into() })
        }
        None => Ok(()),
    }
}
