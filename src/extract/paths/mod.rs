//! Paths: which capability each mention can be for, and what all mentions of one path add up to.

mod finder;
mod folder;
mod layouts;
mod mention;
mod naming;
mod places;
mod signals;

use std::collections::{BTreeMap, BTreeSet};

pub use finder::mentions;
use mention::PathForm;
pub use mention::PathMention;
use naming::{Homes, Naming};
pub use naming::{capability_of_file, is_instruction_file};
use places::Places;
pub use signals::all_signals;
use signals::{PathClaim, PathStanding};

use super::signal::Score;
use super::statements::{Credence, ScoredName, Statements};
use super::topic::{Authority, only};
use crate::fact::{Capability, Fact, Kind, Scope, Status};
use crate::language::endings::is_plural;
use crate::language::{Cue, Stance, Vocabulary, place};

/// A product has a few settings files; more bare names than this are something else.
const BARE_NAMES: usize = 32;
/// "The config file" can mean any of so many names.
const SETTINGS_FILES: usize = 2;

/// How a mention bears on a place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Itself,
    /// It is of something inside the place, such as an example file.
    Inside,
    /// It gives only the settings file's name, whose places the docs give elsewhere.
    ByName,
}

/// One mention, read as a place of one capability.
#[derive(Clone)]
struct PathReading<'a> {
    mention: &'a PathMention,
    naming: Naming,
    relation: Relation,
    score: Score,
}

type Readings<'a> = BTreeMap<(Capability, String), Vec<PathReading<'a>>>;

pub fn weigh<'a>(
    mentions: &[&'a PathMention],
    vocabulary: &Vocabulary,
    statements: &mut Statements<'a>,
) {
    let homes = Homes::infer(mentions);
    let mut events =
        statements.judgements.iter().filter(|j| j.kind == Kind::HookEvent && j.score.is_taken());
    let in_plugins = events.next().is_some_and(|first| first.score.has("in_plugin_api"));
    let (mut readings, mut bare) = (Readings::new(), Vec::new());
    for &mention in mentions {
        let Some(written) = homes.resolve(&mention.place.path) else { continue };
        let (naming, path) = naming::read(&written, &mention.place.rest, &homes, vocabulary);
        let path = if naming == Naming::Other {
            example_folder(mention, path).unwrap_or(path)
        } else {
            path
        };
        let relation = if path == written { Relation::Itself } else { Relation::Inside };
        for capability in capabilities(mention, (naming, path), in_plugins) {
            let read = |relation| {
                let claim =
                    PathClaim { capability, path, mention, naming, relation, homes: &homes };
                PathReading { mention, naming, relation, score: claim.score() }
            };
            // "In `.tool/settings.json` or in your user settings" names a second file by its scope.
            let and_personal = path.starts_with('.') && mention.near.has(Cue::Personal);
            if naming == Naming::Settings && (and_personal || !path.contains('/')) {
                bare.push((capability, read(Relation::ByName)));
            }
            if !path.is_empty() {
                readings.entry((capability, path.to_owned())).or_default().push(read(relation));
            }
        }
    }
    complete_bare_names(&mut readings, bare);
    let places = Places::of(&readings, &homes);
    let patterns = layouts::patterns(&readings, mentions, vocabulary);
    for (&(capability, ref path), readings) in &readings {
        let rival = PathStanding { capability, path, readings, places: &places, homes: &homes };
        let (standing, status) = (rival.score(), status(readings));
        let layout = layouts::layout(path, readings, patterns.get(&capability));
        let scores: Vec<_> =
            readings.iter().map(|reading| reading.score.clone().plus(&standing)).collect();
        let taken = scores.iter().any(Score::is_taken);
        for (index, (&PathReading { mention, relation, .. }, score)) in
            readings.iter().zip(scores).enumerate()
        {
            // A mention that is too weak to give the place can still be the one that retires it.
            let retires = status != Status::Current && mention.stance.status() == Some(status);
            if score.is_taken() || taken && retires {
                let mut fact = Fact::new(capability, Kind::Path, path, mention.evidence.clone());
                (fact.status, fact.scope, fact.layout) =
                    (status, place::scope(path), layout.clone());
                let is_own = mention.context.topic == Some(capability)
                    && relation == Relation::Itself
                    && mention.context.authority(capability) <= Authority::LikelyPage;
                fact.attributes.order = mention.order.filter(|_| is_own);
                fact.attributes.surfaces.clone_from(&mention.surfaces);
                statements.take(rank(capability, mention, relation, status, index), fact);
            }
            let (name, evidence) = (path.clone().into(), &mention.evidence);
            let status = Some(status);
            statements.note(ScoredName {
                capability,
                kind: Kind::Path,
                name,
                evidence,
                group: None,
                score,
                status,
            });
        }
    }
}

/// The folder of an example such as `.tool/fledglings/scout.md`, on the page "Fledglings".
fn example_folder<'a>(mention: &PathMention, path: &'a str) -> Option<&'a str> {
    let (folder, file) = path.rsplit_once('/')?;
    (mention.eponymous && place::extension(file).is_some() && is_plural(folder)).then_some(folder)
}

/// The capabilities that a mention can be for. Plugins can be where hooks are written.
fn capabilities(
    mention: &PathMention,
    (naming, path): (Naming, &str),
    in_plugins: bool,
) -> Vec<Capability> {
    let topic = mention.context.topic;
    let said = only(mention.near.capabilities());
    let all = Capability::ALL.iter().copied();
    let can_be = |&capability: &Capability| match naming {
        Naming::Unrelated => false,
        Naming::Instructions => capability == Capability::Rules,
        Naming::Named(Capability::Extensions) if capability == Capability::Hooks => {
            in_plugins || mention.form == PathForm::Entry && topic == Some(capability)
        }
        Naming::Named(own) | Naming::Hinted(own) => capability == own,
        Naming::Settings => {
            capability != Capability::Extensions
                && (mention.context.concerns(capability) && capability != Capability::Config
                    || topic == Some(capability)
                    || said == Some(capability))
        }
        Naming::Other => topic == Some(capability) && naming::suits(capability, path),
    };
    all.filter(can_be).collect()
}

/// "Add servers to `settings.json`", or to "the config file", means each place where the docs
/// say that this file lives.
fn complete_bare_names<'a>(
    readings: &mut Readings<'a>,
    mut bare: Vec<(Capability, PathReading<'a>)>,
) {
    let places = |capability| {
        let own = readings.iter().filter(move |((own, _), all)| {
            *own == capability && all.iter().any(|r| r.score.is_taken())
        });
        own.map(|((_, path), _)| path.as_str())
    };
    let settings: Vec<_> = places(Capability::Config)
        .filter(|path| place::scope(path) != Some(Scope::System))
        .collect();
    let stems: BTreeSet<_> = settings
        .iter()
        .filter_map(|path| place::leaf(path).trim_start_matches('.').split('.').next())
        .collect();
    bare.sort_by_key(|(_, reading)| -reading.score.sum);
    let mut seen = BTreeSet::new();
    bare.retain(|(capability, reading)| seen.insert((*capability, &reading.mention.place.path)));
    let is_called = |path: &str, name: &str| {
        place::leaf(path).trim_start_matches('.') == name.trim_start_matches('.')
    };
    let mut completed = Vec::new();
    for (capability, reading) in bare.into_iter().take(BARE_NAMES) {
        let (name, own) = (reading.mention.place.path.as_str(), || places(capability));
        let is_meant = |path: &&&str| match name {
            "" => stems.len() <= SETTINGS_FILES && own().next().is_none(),
            _ if name.contains('/') => path.strip_prefix("~/") == Some(name),
            _ => {
                **path != name
                    && is_called(path, name)
                    && own().all(|own| own == name || !is_called(own, name))
            }
        };
        completed.extend(
            settings
                .iter()
                .filter(is_meant)
                .map(|&path| ((capability, path.to_owned()), reading.clone())),
        );
    }
    completed
        .into_iter()
        .for_each(|(place, reading)| readings.entry(place).or_default().push(reading));
}

/// The mentions of a place itself.
fn direct<'a>(readings: &'a [PathReading<'a>]) -> impl Iterator<Item = &'a PathMention> {
    readings
        .iter()
        .filter(|reading| reading.relation == Relation::Itself)
        .map(|reading| reading.mention)
}

/// One plain denial outweighs two mentions, since a denied path is often named again. An entry that
/// retires it outweighs all.
fn status(readings: &[PathReading<'_>]) -> Status {
    let said = |stance| direct(readings).filter(move |mention| mention.stance == stance);
    let plainly = |stance| said(stance).filter(|mention| !mention.hedged).count();
    let prevails = |&stance: &Stance| {
        2 * plainly(stance) >= plainly(Stance::Asserts).max(1)
            || said(stance).count() == readings.len()
            || stance == Stance::Removes
                && said(stance).any(|mention| mention.form == PathForm::Entry)
    };
    let retired = [Stance::Removes, Stance::Denies, Stance::Plans].into_iter().find(prevails);
    let deprecated = said(Stance::Deprecates).map(|mention| mention.stance).next();
    retired.or(deprecated).and_then(Stance::status).unwrap_or(Status::Current)
}

/// The best evidence gives the path's status, on the capability's page, as a place.
fn rank(
    capability: Capability,
    mention: &PathMention,
    relation: Relation,
    status: Status,
    index: usize,
) -> Credence {
    let flaws = [
        relation != Relation::Itself,
        mention.context.topic != Some(capability),
        mention.form == PathForm::Sample,
        mention.form != PathForm::Entry && !mention.near.has(Cue::Location),
    ];
    Credence {
        yields: mention.stance.status() != Some(status),
        authority: mention.context.authority(capability),
        within: (flaws.into_iter().fold(0, |rank, flaw| rank * 2 + u8::from(flaw)), index),
    }
}
