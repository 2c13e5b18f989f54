//! What the status page's template sees: each platform's cells, and comparisons across them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::tables;
use super::view::CapabilityView;
use super::wording::SpecWording;
use crate::compare::{Compared, PlatformFact, grouped};
use crate::edition::Edition;
use crate::fact::{Capability, Kind, Moment, Status};
use crate::outcome::{PlatformStatus, StatusReport};
use crate::rating::Level;
use crate::time::Date;

/// The variables of `status.html.tera`.
#[derive(Serialize)]
pub(super) struct PageView<'a> {
    date: Date,
    labels: [&'static str; 6],
    platforms: Vec<PlatformView<'a>>,
    moments: Vec<MomentView<'a>>,
    comparisons: Vec<ComparisonView<'a>>,
    path_comparisons: Vec<ComparisonView<'a>>,
    problems: Vec<&'a str>,
}

#[derive(Serialize)]
struct PlatformView<'a> {
    status: &'a PlatformStatus,
    /// How much of its age limit is used up, from 0 to 100.
    age_percent: i64,
    has_snapshot: bool,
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

/// The events of one moment, under each name that they go by.
#[derive(Serialize)]
struct MomentView<'a> {
    when: &'static str,
    /// How many platforms have one.
    count: usize,
    names: Vec<Vec<SpellingView<'a>>>,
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

#[derive(Serialize)]
struct SpellingView<'a> {
    platform: &'a str,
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
            let docs =
                edition.map(|e| (e, SpecWording::new(&status.display_name, &surface_names, e)));
            let cell = |name| CellView {
                name,
                label: name.label(),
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
            PlatformView {
                status,
                age_percent,
                has_snapshot: edition.is_some(),
                cells: Capability::RATED.map(cell).into(),
            }
        };
        let scanned: Vec<_> = (report.platforms.iter())
            .filter_map(|status| Some((&*status.platform, editions.get(&status.platform)?)))
            .collect();
        let compared = Compared(scanned);
        let tables = |kinds: &[Kind]| {
            let all = kinds.iter().flat_map(|&kind| Capability::RATED.map(|name| (name, kind)));
            let all = all.map(|(name, kind)| ComparisonView::of(name, kind, &compared));
            all.filter(|comparison| !comparison.rows.is_empty()).collect()
        };
        Self {
            date: report.date,
            labels: Capability::RATED.map(Capability::label),
            platforms: report.platforms.iter().map(platform).collect(),
            moments: compared.by_moment().into_iter().map(MomentView::of).collect(),
            comparisons: tables(&[Kind::HookEvent, Kind::Field]),
            path_comparisons: tables(&[Kind::Path]),
            problems: report.findings.iter().map(|finding| &*finding.message).collect(),
        }
    }
}

impl<'a> MomentView<'a> {
    fn of((moment, events): (Option<Moment>, Vec<PlatformFact<'a>>)) -> Self {
        let names = grouped(events.iter().map(|own| (&own.1.name, SpellingView::of(own))));
        Self {
            when: moment.map_or("moment not known", Moment::describe),
            count: events.chunk_by(|a, b| a.0 == b.0).count(),
            names: names.into_iter().map(|(_, spellings)| spellings).collect(),
        }
    }
}

impl<'a> ComparisonView<'a> {
    fn of(capability: Capability, kind: Kind, compared: &Compared<'a>) -> Self {
        let names = compared.by_name(capability, kind);
        let with_any: BTreeSet<_> = names.iter().flat_map(|row| &row.1).map(|own| own.0).collect();
        let platforms = compared.0.iter().map(|own| own.0).filter(|name| with_any.contains(name));
        let platforms: Vec<_> = platforms.collect();
        let row = |(name, facts): (&'a str, Vec<PlatformFact<'a>>)| {
            let cell = |name: &&str| facts.iter().find(|own| own.0 == *name).map(SpellingView::of);
            ComparisonRow { name, count: facts.len(), cells: platforms.iter().map(cell).collect() }
        };
        let rows = names.into_iter().map(row).collect();
        Self { capability, label: capability.label(), kind, platforms, rows }
    }
}

impl<'a> SpellingView<'a> {
    fn of(&(platform, fact): &PlatformFact<'a>) -> Self {
        Self {
            platform,
            name: &fact.name,
            url: fact.evidence.first().map_or("", |evidence| &evidence.url),
            required: fact.attributes.required == Some(true),
            deprecated: fact.status == Status::Deprecated,
        }
    }
}
