//! The snapshot of Quill, a made-up agent, and ways to render it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use platspec::edition::Edition;
use platspec::outcome::PlatformStatus;
use platspec::render::{Rendered, Renderer, Subject};
use platspec::snapshot::Snapshot;
use platspec::spec::{self, Spec};
use platspec::time::Freshness;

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
pub fn subject(snapshot: &Snapshot) -> Subject<'_> {
    Subject {
        display_name: "Quill",
        docs_url: Some("https://quill.example/docs"),
        secondary: &[],
        max_age_days: 14,
        surface_names: &SURFACES,
        snapshot,
        last: None,
        reference: None,
        stamp: Some(snapshot.date),
        freshness: Some(Freshness::Fresh),
        force: false,
    }
}

pub fn whole(subject: Subject<'_>) -> String {
    RENDERER.spec("SPEC.md", None, subject).unwrap_or_else(|error| panic!("{error}")).text
}

pub fn renew(text: &str, subject: Subject<'_>) -> Rendered {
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
        last_doc_scan: "2026-03-04".parse().ok(),
        age_days: Some(3),
        max_age_days: 14,
        freshness: Freshness::Fresh,
        retired: false,
    }
}
