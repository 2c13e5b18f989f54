//! Paths: which capability each mention is for, and what all mentions of one path add up to.

mod ballot;
mod classify;
mod folder;
mod layouts;
mod mention;
mod naming;
mod tally;

use std::collections::BTreeSet;

use ballot::{Ballot, Index, Vote};
use classify::{classify, subject};
use layouts::Layouts;
pub use mention::{Mention, mentions};
use naming::{Homes, Name};
pub use naming::{capability_of_file, is_instruction_file};
use tally::Tally;

use super::rulings::Rulings;

use crate::fact::{Capability, Fact, Kind, Scope, Status};
use crate::language::place;
use crate::language::{Cue, Stance, Vocabulary};

/// A product has a few settings files; more bare names than this are something else.
const BARE_NAMES: usize = 32;

/// Takes the paths. `hooks_via` is the capability whose files carry hooks, if not their own.
pub fn rule(
    mentions: &[&Mention],
    hooks_via: Option<Capability>,
    vocabulary: &Vocabulary,
    rulings: &mut Rulings,
) {
    let homes = Homes::infer(mentions.iter().map(|mention| mention.place.path.as_str()));
    let mut ballot = Ballot::new();
    let mut bare = Vec::new();
    for &mention in mentions {
        if mention.place.path.is_empty() {
            bare.extend(subject(mention, &Name::Settings).map(|capability| (capability, mention)));
            continue;
        }
        let Some(path) = homes.resolve(&mention.place.path) else {
            rulings.leave(
                &mention.place.path,
                &mention.evidence,
                "under a variable with no known value",
            );
            continue;
        };
        let name = naming::read(&path, &mention.place.rest, &homes, vocabulary);
        if name == Name::Settings && !path.contains('/') && !homes.is_root_file(&path) {
            bare.extend(subject(mention, &name).map(|capability| (capability, mention)));
        }
        // "In `.tool/settings.json` or in your user settings" names a second file by its scope.
        if name == Name::Settings
            && path.starts_with('.')
            && mention.near.has(Cue::Personal)
            && mention.stance == Stance::Asserts
        {
            bare.extend(subject(mention, &name).map(|capability| (capability, mention)));
        }
        match classify(mention, &path, name, &homes) {
            Err(why) => rulings.leave(&path, &mention.evidence, why),
            Ok((capability, place, by_context)) => {
                let implied = place != path;
                if implied {
                    rulings.leave(&path, &mention.evidence, &format!("an example inside {place}"));
                }
                let listed_for_hooks = mention.listed
                    && mention.setting.topic == Some(Capability::Hooks)
                    && capability == Capability::Extensions;
                let carries_hooks = hooks_via == Some(capability) || listed_for_hooks;
                for capability in [Some(capability), carries_hooks.then_some(Capability::Hooks)]
                    .into_iter()
                    .flatten()
                {
                    ballot.entry((capability, place.clone())).or_default().push(Vote {
                        mention,
                        implied,
                        by_context,
                    });
                }
            }
        }
    }
    complete_bare_names(&mut ballot, &bare);
    let (layouts, index) = (Layouts::of(&ballot, mentions, vocabulary), Index::of(&ballot, &homes));
    for ((capability, path), votes) in &ballot {
        let tally = Tally { capability: *capability, path, votes, index: &index, homes: &homes };
        match tally.count() {
            Ok(status) => {
                take(*capability, path, status, votes, layouts.at(*capability, votes), rulings)
            }
            Err(why) => {
                votes.iter().for_each(|vote| rulings.leave(path, &vote.mention.evidence, why))
            }
        }
    }
}

/// "Add servers to `settings.json`", or to "the config file", means each place where the docs
/// say that this file lives.
fn complete_bare_names<'a>(ballot: &mut Ballot<'a>, bare: &[(Capability, &'a Mention)]) {
    let places =
        |capability| ballot.keys().filter(move |(own, _)| *own == capability).map(|(_, path)| path);
    let settings: Vec<_> = places(Capability::Config)
        .filter(|path| place::scope(path) != Some(Scope::System))
        .collect();
    let stems: BTreeSet<_> = settings
        .iter()
        .filter_map(|path| place::leaf(path).trim_start_matches('.').split('.').next())
        .collect();
    let mut completed = Vec::new();
    let mut seen = BTreeSet::new();
    for &(capability, mention) in
        bare.iter().filter(|(own, m)| seen.insert((*own, &m.place.path))).take(BARE_NAMES)
    {
        let name = &mention.place.path;
        let is_meant = |path: &&&String| match name.as_str() {
            "" => stems.len() == 1 && places(capability).next().is_none(),
            _ if name.contains('/') => {
                path.strip_prefix("~/") == Some(name) && places(capability).all(|own| own != **path)
            }
            _ => {
                place::leaf(path) == name && places(capability).all(|own| place::leaf(own) != name)
            }
        };
        completed.extend(
            settings.iter().filter(is_meant).map(|&path| ((capability, path.clone()), mention)),
        );
    }
    for (place, mention) in completed {
        ballot.entry(place).or_default().push(Vote { mention, implied: true, by_context: true });
    }
}

fn take(
    capability: Capability,
    path: &str,
    status: Status,
    votes: &[Vote<'_>],
    layout: &str,
    rulings: &mut Rulings,
) {
    let shown = votes
        .iter()
        .any(|vote| vote.implied && !vote.by_context || !vote.mention.place.rest.is_empty());
    let is_folder =
        place::extension(path).is_none() && (shown || !place::leaf(path).starts_with('.'));
    for (index, Vote { mention, implied, .. }) in votes.iter().enumerate() {
        let mut fact = Fact::new(capability, Kind::Path, path, mention.evidence.clone());
        fact.status = status;
        fact.scope = place::scope(path);
        let own_page = mention.setting.topic == Some(capability);
        fact.attributes.order = mention.order.filter(|_| own_page && !implied);
        fact.layout = is_folder.then(|| layout.to_owned());
        let agrees = mention.stance.status() == Some(status);
        let rank = [
            !agrees,
            *implied,
            !own_page,
            mention.in_code,
            !mention.listed && !mention.near.has(Cue::Location),
        ];
        let rank = rank.into_iter().fold(0, |rank, worse| rank * 2 + u8::from(worse));
        rulings.take((rank, index), fact, "a place where its files or settings are looked for");
    }
}
