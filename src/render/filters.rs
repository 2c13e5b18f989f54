//! The filters that templates use. Whatever passes through none of them is escaped as text.

use std::collections::BTreeMap;

use tera::{Kwargs, State, Tera, TeraResult, Value};

use super::escape;
use crate::spec::block;

pub(super) fn for_markdown(tera: &mut Tera) {
    tera.set_escape_fn(|text, out| out.write_all(escape::text(text).as_bytes()));
    tera.register_filter("code", |value: &Value, args: Kwargs, _: &State| {
        let span =
            if args.get("cell")?.unwrap_or(false) { escape::code_cell } else { escape::code };
        let url = args.get::<&str>("url")?.and_then(escape::url);
        let items = value.as_array().unwrap_or(std::slice::from_ref(value));
        let spans = items.iter().map(|item| span(&item.to_string())).collect::<Vec<_>>().join(", ");
        safe(&url.map_or_else(|| spans.clone(), |url| format!("[{spans}]({url})")))
    });
    tera.register_filter("link", |label: &str, args: Kwargs, _: &State| {
        safe(&escape::link(label, args.must_get("url")?))
    });
    tera.register_filter("prose", |text: &str, args: Kwargs, _: &State| {
        let terms = args.get::<&[Value]>("terms")?.unwrap_or_default();
        safe(&prose(text, &terms.iter().filter_map(Value::as_str).collect::<Vec<_>>()))
    });
    tera.register_filter("fence", |sample: &str, args: Kwargs, _: &State| {
        safe(&escape::fence(sample, args.get("language")?.unwrap_or("text")))
    });
    tera.register_filter("main_source", |facts: &[Value], _: Kwargs, _: &State| main_source(facts));
    tera.register_filter("yaml", |text: &str, _: Kwargs, _: &State| safe(&yaml(text)));
    tera.register_filter("generated", |body: &str, args: Kwargs, _: &State| {
        safe(&block::wrap(args.must_get("name")?, body))
    });
}

pub(super) fn for_html(tera: &mut Tera) {
    tera.set_escape_fn(|text, out| tera::escape_html(&escape::visible(text), out));
    tera.register_filter("href", |url: &str, _: Kwargs, _: &State| {
        escape::url(url).unwrap_or_default()
    });
}

fn safe(markdown: &str) -> TeraResult<Value> {
    Ok(Value::safe_string(markdown))
}

/// The source that most of these facts have, and of several the first.
fn main_source(facts: &[Value]) -> Value {
    let url = |fact: &Value| fact.get_from_path("source.url").map(Value::to_string);
    let mut counts = BTreeMap::<_, usize>::new();
    facts.iter().for_each(|fact| *counts.entry(url(fact)).or_default() += 1);
    let fact = facts.iter().rev().max_by_key(|fact| counts[&url(fact)]);
    fact.and_then(|fact| fact.get_from_path("source")).cloned().unwrap_or_else(Value::none)
}

/// A quote with its code terms, which come in order, set as code again.
fn prose(quote: &str, terms: &[&str]) -> String {
    let quote = escape::visible(quote);
    let spaced = |part: &str| match part.trim() {
        "" => part.to_owned(),
        words => {
            let (start, end) = (part.len() - part.trim_start().len(), part.trim_end().len());
            [&part[..start], &escape::text(words), &part[end..]].concat()
        }
    };
    let mut out = String::new();
    let mut rest = quote.as_str();
    for term in terms.iter().filter(|term| !term.trim().is_empty()) {
        let is_word = |c: char| c.is_alphanumeric() || "_-/`".contains(c);
        let whole = rest.match_indices(term).map(|(at, _)| at).find(|&at| {
            // Two spans that touch would read as one with longer backticks.
            (at > 0 || out.is_empty())
                && !rest[..at].ends_with(is_word)
                && !rest[at + term.len()..].starts_with(is_word)
        });
        let Some(at) = whole else { continue };
        out.push_str(&spaced(&rest[..at]));
        out.push_str(&escape::code(term));
        rest = &rest[at + term.len()..];
    }
    out + &spaced(rest)
}

/// A YAML scalar: plain where every reader takes it for the same string, else quoted.
fn yaml(text: &str) -> String {
    let text = escape::visible(text);
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-._~:/?#&=%+".contains(c))
        && !text.ends_with(':')
        && !["null", "true", "false", "yes", "no", "on", "off", "y", "n"]
            .contains(&&*text.to_ascii_lowercase());
    if is_plain { text } else { serde_json::Value::from(text).to_string() }
}
