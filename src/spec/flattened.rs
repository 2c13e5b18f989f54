//! Frontmatter as mdformat leaves it without its plugin: taken for Markdown, its first `---` has
//! become a long rule, and its keys a heading on one line, or paragraphs and lists.
//!
//! Every value that platspec reads is one word, or a list of words, so it can still be found.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;

use crate::model::lines::{self, TextLine};

/// How many underscores mdformat writes for a rule.
const RULE: usize = 70;

/// The bytes of a text's flattened frontmatter, if it starts with one.
pub(super) fn find(text: &str) -> Option<Range<usize>> {
    let is_rule =
        |line: &TextLine<'_>| line.text.len() == RULE && line.text.bytes().all(|byte| byte == b'_');
    let mut lines = lines::of(text).filter(|line| !line.is_blank());
    let first = lines.next().filter(is_rule)?;
    // The closing `---` made a heading of the last keys, or after a list became a rule.
    let last = lines.find(|line| is_rule(line) || line.text.starts_with("## "))?;
    let bytes = first.start..last.next;
    let has = |key| value_bytes(text, bytes.clone(), key).is_some();
    (has("platform") || has(super::front::STAMP)).then_some(bytes)
}

/// A key, and the words up to the next one.
struct FlatKey {
    name: String,
    bytes: Range<usize>,
    words: Vec<Range<usize>>,
}

fn keys(text: &str, front: Range<usize>) -> Vec<FlatKey> {
    let mut keys: Vec<FlatKey> = Vec::new();
    let mut start = front.start;
    for piece in text[front].split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        let bytes = start..start + word.len();
        start += piece.len();
        let is_key = |key: &&str| key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        match (word.strip_suffix(':').filter(is_key), keys.last_mut()) {
            (Some(key), _) => keys.push(FlatKey { name: key.to_lowercase(), bytes, words: vec![] }),
            (None, Some(key)) if word.contains(|c| !"-#_".contains(c)) => key.words.push(bytes),
            _ => {}
        }
    }
    keys
}

/// The values, as YAML would have given them.
pub(super) fn entries(text: &str, front: Range<usize>) -> BTreeMap<String, Value> {
    let word = |bytes: Range<usize>| {
        Value::from(text[bytes].replace('\\', "").trim_matches(|c| "\"'[],<>".contains(c)))
    };
    let mut entries = BTreeMap::new();
    for FlatKey { name: key, words, .. } in keys(text, front) {
        let mut words = words.into_iter().map(word);
        let is_list = key == super::front::SECONDARY;
        let value = if is_list { words.collect() } else { words.next().unwrap_or_default() };
        entries.entry(key).or_insert(value);
    }
    entries
}

/// The bytes of a key's value.
pub(super) fn value_bytes(text: &str, front: Range<usize>, key: &str) -> Option<Range<usize>> {
    let FlatKey { bytes: own, words, .. } =
        keys(text, front).into_iter().find(|own| own.name == key)?;
    Some(words.into_iter().next().unwrap_or(own.end..own.end))
}

/// Where a further key can go: before the first.
pub(super) fn first_key(text: &str, front: Range<usize>) -> usize {
    keys(text, front.clone()).first().map_or(front.end, |key| key.bytes.start)
}
