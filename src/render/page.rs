//! What the status page's template sees: each platform's cells, and comparisons across them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::view::CapabilityView;
use super::wording::{Wording, label};
use super::{parity, tables};
use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind, Status};
use crate::outcome::{PlatformStatus, StatusReport};
use crate::rating::Level;
use crate::time::Date;

/// The variables of `status.html.tera`.
#[derive(Serialize)]
pub(super) struct PageView<'a> {
    date: Date,
    labels: [&'static str; 6],
    platforms: Vec<PlatformView<'a>>,
    comparisons: Vec<ComparisonView<'a>>,
    problems: Vec<&'a str>,
}

#[derive(Serialize)]
struct PlatformView<'a> {
    status: &'a PlatformStatus,
    /// How much of its age limit is used up, from 0 to 100.
    age_percent: i64,
    cells: Vec<CellView<'a>>,
}

#[derive(Serialize)]
struct CellView<'a> {
    name: Capability,
    label: &'static str,
    /// The level in the spec's summary row, which the maintainer may have set.
    level: Level,
    /// How many of its facts are in force.
    facts: usize,
    /// What the snapshot holds, if there is one.
    docs: Option<CapabilityView<'a>>,
}

/// One kind of name across the platforms that document any.
#[derive(Serialize)]
struct ComparisonView<'a> {
    capability: Capability,
    label: &'static str,
    kind: Kind,
    platforms: Vec<&'a str>,
    /// The names, the most widely shared first.
    rows: Vec<ComparisonRow<'a>>,
}

#[derive(Serialize)]
struct ComparisonRow<'a> {
    name: &'a str,
    count: usize,
    cells: Vec<Option<SpellingView<'a>>>,
}

#[derive(Clone, Serialize)]
struct SpellingView<'a> {
    name: &'a str,
    url: &'a str,
    required: bool,
    deprecated: bool,
}

impl<'a> PageView<'a> {
    pub fn of(report: &'a StatusReport, editions: &'a BTreeMap<String, Edition>) -> Self {
        let platform = |status: &'a PlatformStatus| {
            let edition = editions.get(&status.platform);
            let surface_names = BTreeMap::new();
            let docs = edition.map(|e| (e, Wording::new(&status.display_name, &surface_names, e)));
            let cell = |name| CellView {
                name,
                label: label(name),
                level: tables::level(status, name),
                facts: (edition.iter().flat_map(|edition| &edition.facts))
                    .filter(|fact| fact.capability == name && fact.status.in_force())
                    .count(),
                docs: docs
                    .as_ref()
                    .map(|(edition, wording)| CapabilityView::of(name, edition, wording)),
            };
            let age = status.age_days.filter(|_| !status.retired).unwrap_or(0);
            let age_percent = (age * 100 / i64::from(status.max_age_days.max(1))).clamp(0, 100);
            PlatformView { status, age_percent, cells: Capability::RATED.map(cell).into() }
        };
        let scanned: Vec<_> = (report.platforms.iter())
            .filter_map(|status| Some((&*status.display_name, editions.get(&status.platform)?)))
            .collect();
        let fields = Capability::RATED.map(|capability| (capability, Kind::Field));
        let comparisons = [(Capability::Hooks, Kind::HookEvent)].into_iter().chain(fields);
        let comparisons = comparisons.map(|(name, kind)| ComparisonView::of(name, kind, &scanned));
        Self {
            date: report.date,
            labels: Capability::RATED.map(label),
            platforms: report.platforms.iter().map(platform).collect(),
            comparisons: comparisons.filter(|comparison| !comparison.rows.is_empty()).collect(),
            problems: report.findings.iter().map(|finding| &*finding.message).collect(),
        }
    }
}

impl<'a> ComparisonView<'a> {
    fn of(capability: Capability, kind: Kind, editions: &[(&'a str, &'a Edition)]) -> Self {
        let facts = |edition: &'a Edition| {
            edition.in_force(kind).filter(move |fact| fact.capability == capability)
        };
        let columns: Vec<_> = editions.iter().filter(|(_, e)| facts(e).next().is_some()).collect();
        let mut concepts: BTreeMap<String, Vec<Option<SpellingView<'a>>>> = BTreeMap::new();
        for (column, (_, edition)) in columns.iter().enumerate() {
            for fact in facts(edition) {
                let row = concepts.entry(parity::concept(fact));
                row.or_insert_with(|| vec![None; columns.len()])[column] =
                    Some(SpellingView::of(fact));
            }
        }
        let mut rows: Vec<_> = concepts.into_values().map(ComparisonRow::of).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.count));
        let platforms = columns.iter().map(|(name, _)| *name).collect();
        Self { capability, label: label(capability), kind, platforms, rows }
    }
}

impl<'a> ComparisonRow<'a> {
    /// A row is named by its commonest spelling.
    fn of(cells: Vec<Option<SpellingView<'a>>>) -> Self {
        let names: Vec<_> = cells.iter().flatten().map(|spelling| spelling.name).collect();
        let uses = |name: &&&str| names.iter().filter(|other| other == name).count();
        let name = names.iter().rev().max_by_key(uses).copied().unwrap_or_default();
        Self { name, count: names.len(), cells }
    }
}

impl<'a> SpellingView<'a> {
    fn of(fact: &'a Fact) -> Self {
        Self {
            name: &fact.name,
            url: fact.evidence.first().map_or("", |evidence| &evidence.url),
            required: fact.attributes.required == Some(true),
            deprecated: fact.status == Status::Deprecated,
        }
    }
}
