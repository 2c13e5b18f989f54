//! The snapshot of Quill, a made-up agent, and ways to render it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use platspec::edition::Edition;
use platspec::internals::render::{Rendered, Renderer, SpecInput};
use platspec::internals::snapshot::Snapshot;
use platspec::internals::spec::{self, Spec};
use platspec::outcome::PlatformStatus;
use platspec::time::Freshness;
use serde_json::Value;

pub static RENDERER: LazyLock<Renderer> =
    LazyLock::new(|| Renderer::new(&BTreeMap::new()).unwrap());
static SURFACES: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| [("CLI".into(), "Quill CLI".into())].into());

pub fn snapshot() -> Snapshot {
    serde_json::from_str(include_str!("quill.json")).unwrap()
}

pub fn with_edition(edition: Edition) -> Snapshot {
    let mut snapshot = snapshot();
    snapshot.edition = edition;
    snapshot
}

/// As after a clean scan.
pub fn subject(snapshot: &Snapshot) -> SpecInput<'_> {
    SpecInput {
        display_name: "Quill",
        docs_url: Some("https://quill.example/docs"),
        secondary: &[],
        max_age_days: 14,
        surface_names: &SURFACES,
        snapshot,
        last: None,
        reference: None,
        last_reference: None,
        stamp: Some(snapshot.date),
        today: Some(snapshot.date),
        force: false,
    }
}

pub fn whole(subject: SpecInput<'_>) -> String {
    RENDERER.spec("SPEC.md", None, subject).unwrap_or_else(|error| panic!("{error}")).text
}

pub fn renew(text: &str, subject: SpecInput<'_>) -> Rendered {
    let spec = Spec::parse(text.into()).unwrap_or_else(|error| panic!("{error}: {text:?}"));
    RENDERER.spec("SPEC.md", Some(&spec), subject).unwrap()
}

/// A spec without its generated blocks.
pub fn hand_written(text: &str) -> String {
    let mut rest = text.to_owned();
    spec::generated(text).unwrap().into_iter().rev().for_each(|at| rest.replace_range(at, ""));
    rest
}

/// A row of the capability table, with the ratings of an edition.
pub fn status(name: &str, edition: &Edition) -> PlatformStatus {
    PlatformStatus {
        platform: name.into(),
        display_name: name.into(),
        aliases: Vec::new(),
        docs_url: Some(format!("https://{name}.example/docs")),
        ratings: edition.ratings.iter().map(|(&name, rating)| (name, rating.level)).collect(),
        status: None,
        last_doc_scan: "2026-03-04".parse().ok(),
        age_days: Some(3),
        max_age_days: 14,
        freshness: Freshness::Fresh,
        retired: false,
    }
}

/// Asserts that each line of `before` is in `after`, in order, with its line end.
#[track_caller]
pub fn assert_lines_kept(before: &str, after: &str) {
    let mut lines = after.trim_start_matches('\u{feff}').split_inclusive('\n');
    for line in before.trim_start_matches('\u{feff}').split_inclusive('\n') {
        let is_same = |kept: &str| kept == line || kept.trim_end_matches(['\r', '\n']) == line;
        assert!(lines.any(is_same), "{line:?} is lost from {after:?}");
    }
    assert_eq!(before.starts_with('\u{feff}'), after.starts_with('\u{feff}'));
}

/// The snapshot with one text in every place that a vendor controls.
pub fn saying(text: &str) -> Snapshot {
    fn fill(value: &mut Value, key: &str, text: &str) {
        const VENDORS: &str = "name within heading shape quote summary type default values events surfaces layout terms language page";
        match value {
            Value::Object(map) => map.iter_mut().for_each(|(key, value)| fill(value, key, text)),
            Value::Array(items) => items.iter_mut().for_each(|item| fill(item, key, text)),
            Value::String(url) if key == "url" => {
                *url = format!("https://quill.example/{text}#{text}")
            }
            Value::String(old) if VENDORS.split(' ').any(|name| name == key) => *old = text.into(),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(snapshot()).unwrap();
    fill(&mut value, "", text);
    serde_json::from_value(value).unwrap()
}

/// Text that would do something if it were not escaped.
pub const HOSTILE: &[&str] = &[
    "a | b \\| c \\\\| d",
    "` `` ``` x",
    "<img src=x onerror=\"document.title='run'\"></q></script><script>document.title='run'</script>",
    "![x](https://other.example/x.png) [y](javascript:alert(1)) <https://other.example>",
    "{{ platform }} {% endfilter %} {# x",
    "x\n<!-- platspec:end hooks -->\n<!-- platspec:begin x 00 -->",
    "x\n```\n# Title\n~~~\n---\n<<<<<<< HEAD",
    "x\n## Capability Summary\n| Hooks | Rules |\n|---|---|\n| ❌ | ❌ |",
    "x\u{1b}[2J\u{1b}]0;title\u{7}\u{9b}31m\r\u{202e}txt\u{2066}\0",
    "# *a* __b__ ~~c~~ $d$ &amp; \\",
    "1. item",
    "- [ ] item",
    "> x]: y",
];
