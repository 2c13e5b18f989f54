//! What templates see of an edition: every key always present, and every list in reading order.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::citation::{DoubtView, NAMED_LISTS, NoteView, PageCited, SourceView};
use super::parity::Parity;
use super::wording::SpecWording;
use super::{SpecInput, tree};
use crate::edition::{Edition, NoteRole};
use crate::fact::{Capability, Evidence, Fact, Kind, Moment, Scope, Status};
use crate::rating::Level;
use crate::snapshot::Origin;
use crate::spec::Front;
use crate::time::{Date, Freshness};

/// The variables of the spec's templates.
#[derive(Serialize)]
pub(super) struct SpecView<'a> {
    platform: &'a str,
    display_name: &'a str,
    docs_url: Option<&'a str>,
    docs_url_secondary: &'a [String],
    crawl_max_age_days: u32,
    last_doc_scan: Option<Date>,
    docs_fresh: &'static str,
    source: &'a Origin,
    reference: Option<&'a str>,
    parity: Option<Parity<'a>>,
    tree: String,
    open_doubts: usize,
    rated: [Capability; 6],
    capabilities: BTreeMap<&'static str, CapabilityView<'a>>,
}

impl<'a> SpecView<'a> {
    pub fn of(input: SpecInput<'a>, front: Option<&Front>) -> Self {
        let SpecInput { snapshot, max_age_days, .. } = input;
        let edition = &snapshot.edition;
        let last_doc_scan = input.stamp.or(front.and_then(|front| front.last_doc_scan));
        let today = input.today.unwrap_or(snapshot.date);
        let wording = SpecWording::new(input.display_name, input.surface_names, edition);
        let view = |&capability: &Capability| {
            (capability.as_str(), CapabilityView::of(capability, edition, &wording))
        };
        let other = input.reference.filter(|&(name, _)| name != snapshot.platform);
        Self {
            platform: &snapshot.platform,
            display_name: input.display_name,
            docs_url: input.docs_url,
            docs_url_secondary: input.secondary,
            crawl_max_age_days: max_age_days,
            last_doc_scan,
            docs_fresh: Freshness::of(last_doc_scan, max_age_days, today).symbol(),
            source: &snapshot.source,
            reference: input.reference.map(|(name, _)| name),
            parity: other.and_then(|(_, theirs)| Some(Parity::of(edition, theirs?))),
            tree: tree::draw(edition, &wording),
            open_doubts: edition.doubts.len(),
            rated: Capability::RATED,
            capabilities: Capability::ALL.iter().map(view).collect(),
        }
    }
}

/// All that the docs say on one capability.
#[derive(Serialize)]
pub(super) struct CapabilityView<'a> {
    name: Capability,
    label: &'static str,
    level: Level,
    symbol: &'static str,
    reasons: Vec<&'static str>,
    surfaces: Vec<String>,
    evidence: Vec<SourceView<'a>>,
    events: Vec<FactView<'a>>,
    fields: Vec<FactView<'a>>,
    paths: Vec<FactView<'a>>,
    tools: Vec<FactView<'a>>,
    components: Vec<FactView<'a>>,
    keys: Vec<FactView<'a>>,
    /// The facts in force, for each kind that it has any of.
    kinds: Vec<KindView<'a>>,
    not_in_force: Vec<FactView<'a>>,
    notes: BTreeMap<&'static str, Vec<NoteView<'a>>>,
    pages: Vec<PageCited<'a>>,
    doubts: Vec<DoubtView<'a>>,
}

impl<'a> CapabilityView<'a> {
    pub fn of(name: Capability, edition: &'a Edition, wording: &SpecWording<'_>) -> Self {
        let rating = edition.ratings.get(&name);
        let mut facts: Vec<_> = edition.facts.iter().filter(|f| f.capability == name).collect();
        let evidence = rating.map_or(&[][..], |rating| &rating.evidence);
        facts.sort_by_key(|fact| {
            let step = fact.attributes.order.unwrap_or(u32::MAX);
            let is_optional = fact.attributes.required != Some(true);
            // The place that the capability's own page names most is the one to reach for.
            let on_own_page = |found: &&Evidence| evidence.iter().any(|own| own.page == found.page);
            let mentions = || Reverse(fact.evidence.iter().filter(on_own_page).count());
            let place = (fact.kind == Kind::Path).then(|| (scope(fact), fact.status, mentions()));
            let moment = fact.attributes.moment.unwrap_or(Moment::Other);
            (step, moment, place, fact.status, is_optional)
        });
        let list = |keep: &dyn Fn(&Fact) -> bool| {
            facts
                .iter()
                .filter(|fact| keep(fact))
                .map(|fact| FactView::of(fact, edition, wording))
                .collect()
        };
        let in_force = |kind| list(&|fact| fact.kind == kind && fact.status.in_force());
        let [events, fields, paths, tools, components, keys] = NAMED_LISTS.map(in_force);
        let kinds = Kind::ALL.iter().map(|&name| {
            let row = name.row();
            KindView { name, title: row.title, noun: row.noun, facts: in_force(name) }
        });
        let notes = |&role: &NoteRole| {
            let notes = edition.notes.iter().filter(|n| n.capability == name && n.role == role);
            (role.as_str(), NoteView::all(role, notes, wording))
        };
        Self {
            name,
            label: name.label(),
            level: edition.level(name),
            symbol: edition.level(name).symbol(),
            reasons: rating.iter().flat_map(|r| &r.reasons).map(|r| r.describe()).collect(),
            surfaces: rating.map_or_else(Vec::new, |rating| wording.surfaces(&rating.surfaces)),
            evidence: evidence.iter().map(|evidence| SourceView::of(evidence, wording)).collect(),
            events,
            fields,
            paths,
            tools,
            components,
            keys,
            kinds: kinds.filter(|kind| !kind.facts.is_empty()).collect(),
            not_in_force: list(&|fact| !fact.status.in_force()),
            notes: NoteRole::ALL.iter().map(notes).collect(),
            pages: PageCited::all(evidence, &facts, wording),
            doubts: DoubtView::all(name, edition, wording),
        }
    }
}

#[derive(Serialize)]
struct KindView<'a> {
    name: Kind,
    title: &'static str,
    noun: &'static str,
    facts: Vec<FactView<'a>>,
}

#[derive(Serialize)]
struct FactView<'a> {
    name: &'a str,
    /// The name as it is written in a project: a folder with what it holds, or a key after those
    /// that it stands in.
    written: String,
    within: Option<&'a str>,
    within_for: &'a BTreeMap<String, String>,
    blocks: Option<bool>,
    kind: Kind,
    status: Status,
    required: Option<bool>,
    r#type: Option<&'a str>,
    default: Option<&'a str>,
    order: Option<u32>,
    values: &'a [String],
    events: &'a [String],
    file_types: &'a [String],
    moment: Option<Moment>,
    when: Option<&'static str>,
    surfaces: Vec<String>,
    scope: Option<Scope>,
    summary: Option<&'a str>,
    by_maintainer: bool,
    unconfirmed: bool,
    in_doubt: bool,
    source: SourceView<'a>,
}

impl<'a> FactView<'a> {
    fn of(fact: &'a Fact, edition: &Edition, wording: &SpecWording<'_>) -> Self {
        let attributes = &fact.attributes;
        Self {
            name: &fact.name,
            written: match (layout(fact), &attributes.within) {
                (Some(layout), _) => format!("{}/{}", fact.name, layout.trim_start_matches('/')),
                (None, Some(within)) if fact.kind == Kind::HookOutput => {
                    format!("{within}.{}", fact.name)
                }
                (None, _) => fact.name.clone(),
            },
            within: attributes.within.as_deref(),
            within_for: &attributes.within_for,
            blocks: attributes.blocks,
            kind: fact.kind,
            status: fact.status,
            required: attributes.required,
            r#type: attributes.value_type.as_deref(),
            default: attributes.default.as_deref(),
            order: attributes.order,
            values: &attributes.values,
            events: &attributes.events,
            file_types: &attributes.file_types,
            moment: attributes.moment,
            when: attributes.moment.filter(|&it| it != Moment::Other).map(Moment::describe),
            surfaces: wording.surfaces(&attributes.surfaces),
            scope: (fact.kind == Kind::Path).then(|| scope(fact)),
            summary: fact.summary.as_deref().or_else(|| described_in_row(fact)),
            by_maintainer: fact.by_maintainer,
            unconfirmed: fact.unconfirmed,
            in_doubt: !edition.is_sure(fact),
            source: fact.evidence.first().map(|e| SourceView::of(e, wording)).unwrap_or_default(),
        }
    }
}

/// A placeholder's name says nothing, so the row that states it has to.
fn described_in_row(fact: &Fact) -> Option<&str> {
    let quote = &fact.evidence.first().filter(|_| fact.kind == Kind::Argument)?.quote;
    quote.rsplit_once(" | ").map(|(_, description)| description)
}

/// What a folder holds. Its file types, which a correction can set, outweigh what the docs show.
pub(super) fn layout(path: &Fact) -> Option<Cow<'_, str>> {
    let shown = path.layout.as_deref();
    match &path.attributes.file_types[..] {
        [] => shown.map(Cow::from),
        _ if shown.is_some_and(|shown| shown.starts_with('<')) => shown.map(Cow::from),
        [only] => Some(format!("*.{only}").into()),
        types => Some(format!("*.{{{}}}", types.join(",")).into()),
    }
}

/// A path's scope. One that the maintainer added states none, and shows it by its start.
pub(super) fn scope(path: &Fact) -> Scope {
    path.scope.unwrap_or(match path.name.chars().next() {
        Some('~') => Scope::User,
        Some('/') => Scope::System,
        _ => Scope::Project,
    })
}
