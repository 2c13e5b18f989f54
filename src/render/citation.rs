//! What templates see of the docs' own words: links, notes by section, and the pages cited.

use std::collections::BTreeMap;

use serde::Serialize;

use super::wording::SpecWording;
use crate::edition::{Edition, Note, NoteRole, SampleOf};
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::model::doubt::Doubt;

/// The kinds of a capability's `events`, `fields`, `paths`, `tools`, `components` and `keys`.
pub(super) const NAMED_LISTS: [Kind; 6] = [
    Kind::HookEvent,
    Kind::Field,
    Kind::Path,
    Kind::AgentTool,
    Kind::ExtensionComponent,
    Kind::ConfigKey,
];

/// Evidence, with a label for its link.
#[derive(Default, Serialize)]
pub(super) struct SourceView<'a> {
    url: &'a str,
    page: &'a str,
    /// The section that the link leads to, or else the page.
    label: String,
    quote: &'a str,
}

impl<'a> SourceView<'a> {
    pub fn of(evidence: &'a Evidence, wording: &SpecWording<'_>) -> Self {
        let Evidence { url, page, quote, .. } = evidence;
        Self { url, page, label: wording.section(evidence), quote }
    }
}

/// The passages of one section. Read together, each gives the next its context.
#[derive(Serialize)]
pub(super) struct NoteView<'a> {
    source: SourceView<'a>,
    language: &'a str,
    of: SampleOf,
    shape: Option<&'a str>,
    /// Empty without the vendor's words.
    passages: Vec<PassageView<'a>>,
    terms: Vec<&'a str>,
}

#[derive(Serialize)]
struct PassageView<'a> {
    quote: &'a str,
    terms: &'a [String],
}

impl<'a> NoteView<'a> {
    pub fn all(
        role: NoteRole,
        notes: impl Iterator<Item = &'a Note>,
        wording: &SpecWording<'_>,
    ) -> Vec<Self> {
        let mut views: Vec<Self> = Vec::new();
        for Note { language, of, shape, terms, evidence, .. } in notes {
            let of = of.unwrap_or(SampleOf::File);
            let joins = |view: &Self| {
                role != NoteRole::Sample && view.source.url == evidence.url && view.of == of
            };
            let view = find_or_push(&mut views, joins, || Self {
                source: SourceView::of(evidence, wording),
                language: language.as_deref().unwrap_or("text"),
                of,
                shape: shape.as_deref(),
                passages: Vec::new(),
                terms: Vec::new(),
            });
            view.terms.extend(terms.iter().map(String::as_str));
            // A colon would promise what the spec does not quote.
            if !evidence.quote.is_empty() {
                view.passages
                    .push(PassageView { quote: evidence.quote.trim_end_matches(':'), terms });
            }
        }
        views
    }
}

/// An open question on some names.
#[derive(Serialize)]
pub(super) struct DoubtView<'a> {
    id: &'a str,
    noun: &'static str,
    names: &'a [String],
    taken: bool,
    reason: &'a str,
    source: SourceView<'a>,
}

impl<'a> DoubtView<'a> {
    pub fn all(
        capability: Capability,
        edition: &'a Edition,
        wording: &SpecWording<'_>,
    ) -> Vec<Self> {
        let view = |doubt: &'a Doubt| Self {
            id: &doubt.id,
            noun: doubt.kind.row().noun,
            names: &doubt.names,
            taken: doubt.taken,
            reason: &doubt.reason,
            source: doubt
                .evidence
                .first()
                .map(|it| SourceView::of(it, wording))
                .unwrap_or_default(),
        };
        edition.doubts.iter().filter(|doubt| doubt.capability == capability).map(view).collect()
    }
}

/// A page that a capability's rating or facts rest on.
#[derive(Serialize)]
pub(super) struct PageCited<'a> {
    source: SourceView<'a>,
    rating: bool,
    /// How many facts in force it proves.
    count: usize,
    /// The same for each kind that a capability has a named list of.
    facts: BTreeMap<&'static str, usize>,
}

impl<'a> PageCited<'a> {
    pub fn all(rating: &'a [Evidence], facts: &[&'a Fact], wording: &SpecWording<'_>) -> Vec<Self> {
        let extracted = (facts.iter())
            .filter(|fact| fact.status.in_force() && !fact.by_maintainer && !fact.unconfirmed);
        let facts = extracted.filter_map(|fact| Some((fact.evidence.first()?, Some(fact.kind))));
        let mut pages: Vec<Self> = Vec::new();
        for (evidence, kind) in rating.iter().map(|evidence| (evidence, None)).chain(facts) {
            let page = find_or_push(
                &mut pages,
                |page| page.source.page == evidence.page,
                || Self {
                    source: SourceView::of(evidence, wording),
                    rating: false,
                    count: 0,
                    facts: BTreeMap::new(),
                },
            );
            page.rating |= kind.is_none();
            page.count += usize::from(kind.is_some());
            if let Some(kind) = kind.filter(|kind| NAMED_LISTS.contains(kind)) {
                *page.facts.entry(kind.as_str()).or_default() += 1;
            }
        }
        pages
    }
}

fn find_or_push<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, new: impl Fn() -> T) -> &mut T {
    let index = list.iter().position(is_it).unwrap_or_else(|| {
        list.push(new());
        list.len() - 1
    });
    &mut list[index]
}
