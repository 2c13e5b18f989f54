//! Small pages of a made-up product, with the facts that they state beside them.

mod announcements;
mod contract;
mod doubts;
mod events;
mod fields;
mod paths;
mod properties;
mod ratings;
mod settings;
mod signals;

use std::collections::BTreeMap;

use platspec::edition::Edition;
use platspec::fact::{Capability, Fact, Kind};
use platspec::internals::extract::{Extractor, Hints};
use platspec::internals::page::{self, Document, Format, Page};

/// Pages of Markdown, by id.
type Pages<'a> = [(&'a str, &'a str)];

fn parsed(pages: &Pages<'_>) -> Vec<(Page, Document)> {
    let parse = |&(id, body): &(&str, &str)| {
        let document = page::parse(body, Format::Markdown, page::MAX_NESTING).unwrap();
        let url = format!("https://docs.example/{id}");
        (Page { id: id.into(), url, format: Format::Markdown, body: body.into() }, document)
    };
    pages.iter().map(parse).collect()
}

fn edition_with(hints: &Hints, pages: &Pages<'_>) -> Edition {
    let extractor = Extractor::new(hints);
    let surveys: Vec<_> =
        parsed(pages).iter().filter_map(|(p, d)| extractor.survey(p, d)).collect();
    extractor.conclude(&surveys, &BTreeMap::new())
}

pub fn edition(pages: &Pages<'_>) -> Edition {
    edition_with(&Hints::default(), pages)
}

/// The names of the facts of one capability and kind, with any status but `current` after a `!`.
fn names(edition: &Edition, capability: Capability, kind: Kind) -> String {
    let facts = edition.facts.iter().filter(|f| f.capability == capability && f.kind == kind);
    let names = facts.map(|fact| format!("{}!{}", fact.name, fact.status).replace("!current", ""));
    names.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn fact<'a>(edition: &'a Edition, name: &str) -> &'a Fact {
    edition.facts.iter().find(|fact| fact.name == name).unwrap_or_else(|| panic!("no {name}"))
}
