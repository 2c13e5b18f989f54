//! The keys of a sample, and how they nest. Samples are fragments with ellipses and comments,
//! which strict parsers refuse, so these readers only follow brackets and indentation.

use crate::page::{Code, YamlLine};

/// One key of a sample.
#[derive(Clone, Debug)]
pub struct Key<'a> {
    pub name: &'a str,
    /// The index of the key that it stands under.
    pub parent: Option<usize>,
    /// Whether a list stands between it and its parent.
    pub listed: bool,
    /// What follows it on its line.
    pub value: &'a str,
    /// Its whole line.
    pub line: &'a str,
}

impl<'a> Key<'a> {
    /// Its value without quotes, trailing comma or comment.
    pub fn scalar(&self) -> &'a str {
        let value = self.value.split([',', '#', '}']).next().unwrap_or_default();
        value.trim().trim_matches(['"', '\''])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Frontmatter,
    Yaml,
    Toml,
    /// JSON, or an object in a script.
    Braces,
}

/// A sample's lines, from the first that is no comment.
fn content(code: &Code) -> impl Iterator<Item = &str> {
    let is_remark =
        |line: &str| line.is_empty() || ["#", "//", "<!--"].iter().any(|m| line.starts_with(m));
    code.text.plain.lines().skip_while(move |line| is_remark(line.trim()))
}

pub fn is_frontmatter(code: &Code) -> bool {
    content(code).next().is_some_and(|first| matches!(first.trim(), "---" | "+++"))
}

/// The keys of a sample that has any.
pub fn keys(code: &Code) -> Option<(Syntax, Vec<Key<'_>>)> {
    let text = code.text.plain.as_str();
    let mut lines = content(code);
    let first = lines.next()?.trim();
    let until = |fence| lines.take_while(move |line| line.trim() != fence);
    Some(match (first, code.language.as_str()) {
        ("---", _) => (Syntax::Frontmatter, indented(until("---"))),
        ("+++", _) => (Syntax::Frontmatter, tables(until("+++"))),
        (_, "yaml" | "yml") => (Syntax::Yaml, indented(text.lines())),
        (_, "toml") => (Syntax::Toml, tables(text.lines())),
        (_, "json" | "jsonc" | "json5" | "js" | "javascript" | "ts" | "typescript") => {
            (Syntax::Braces, braces(text))
        }
        _ if first.starts_with(['{', '"']) => (Syntax::Braces, braces(text)),
        _ => return None,
    })
}

/// YAML.
fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Key<'a>> {
    let (mut keys, mut open) = (Vec::<Key<'a>>::new(), Vec::<(usize, usize, bool)>::new());
    let mut margin = None;
    for line in lines {
        let Some(YamlLine { indent, item: mut listed, key: Some(name), value }) =
            YamlLine::read(line)
        else {
            continue;
        };
        if name.contains(' ') {
            continue;
        }
        while let Some((depth, _, in_list)) = open.pop_if(|&mut (depth, ..)| depth >= indent) {
            listed |= depth == indent && in_list;
        }
        let parent = open.last().map(|&(_, index, _)| index);
        let in_scalar = parent.is_some_and(|at| !keys[at].value.is_empty());
        if in_scalar || parent.is_none() && indent > *margin.get_or_insert(indent) {
            continue;
        }
        open.push((indent, keys.len(), listed));
        keys.push(Key { name, parent, listed, value, line });
    }
    keys
}

/// TOML.
fn tables<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Key<'a>> {
    let (mut keys, mut table, mut listed, mut in_string) = (Vec::new(), None, false, false);
    for line in lines {
        let content = line.trim();
        let was_in_string = in_string;
        in_string ^= (content.matches("\"\"\"").count() + content.matches("'''").count()) % 2 == 1;
        if was_in_string || content.starts_with('#') {
            continue;
        }
        if let Some((header, _)) =
            content.trim_start_matches('[').split_once(']').filter(|_| content.starts_with('['))
        {
            (table, listed) = (None, content.starts_with("[["));
            for name in header.split('.').map(|name| name.trim_matches(['"', ' '])) {
                keys.push(Key { name, parent: table, listed: false, value: "[", line });
                table = Some(keys.len() - 1);
            }
        } else if let Some((name, value)) = content.split_once('=') {
            keys.push(Key {
                name: name.trim_matches(['"', ' ']),
                parent: table,
                listed,
                value: value.trim(),
                line,
            });
        }
    }
    keys
}

/// JSON and script objects.
fn braces(text: &str) -> Vec<Key<'_>> {
    let (mut keys, mut open, mut last) = (Vec::new(), Vec::<(Option<usize>, bool)>::new(), None);
    for line in text.lines() {
        let mut rest = line;
        while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
            let word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
            let (token, after) = match first {
                '"' | '\'' | '`' => quoted(&rest[1..], first),
                _ if word(first) => rest.split_at(rest.find(|c| !word(c)).unwrap_or(rest.len())),
                _ => ("", &rest[first.len_utf8()..]),
            };
            let (parent, listed) = open.last().copied().unwrap_or_default();
            match first {
                '{' | '[' => open.push(match last.take() {
                    Some(key) => (Some(key), first == '['),
                    None => (parent, listed || first == '['),
                }),
                '}' | ']' => (_, last) = (open.pop(), None),
                ',' => last = None,
                _ => {}
            }
            if let Some(value) = after
                .trim_start_matches([' ', '\t', '?'])
                .strip_prefix(':')
                .filter(|_| !token.is_empty())
            {
                last = Some(keys.len());
                let line = if line.len() > LONG_LINE { start_of(rest) } else { line };
                keys.push(Key {
                    name: token,
                    parent,
                    listed,
                    value: start_of(value.trim_start()),
                    line,
                });
            }
            rest = after;
        }
    }
    keys
}

/// Minified JSON is one endless line, of which each key keeps only its own part.
const LONG_LINE: usize = 300;

/// The start of a line, up to the end of a word.
fn start_of(line: &str) -> &str {
    let start = &line[..line.floor_char_boundary(LONG_LINE)];
    if start.len() < line.len() { start.trim_end_matches(char::is_alphanumeric) } else { line }
}

/// The content of a string whose opening quote is gone, and what follows its end.
fn quoted(text: &str, quote: char) -> (&str, &str) {
    let mut escaped = false;
    let end = text.find(|c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    });
    end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}
