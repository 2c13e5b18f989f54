//! Paths: which capability each mention is for, and what all mentions of one path add up to.

mod mention;
mod naming;

use std::collections::BTreeMap;

pub use mention::{Mention, mentions};
pub use naming::capability_of_file;
use naming::{Homes, Name};

use super::groups::parts;
use super::rulings::Rulings;
use super::topic::only;
use crate::fact::{Capability, Fact, Kind, Scope, Status};
use crate::language::place::{self, Place, is_under};
use crate::language::{Cue, Stance, Vocabulary};

/// One mention, read as a place for one capability.
struct Vote<'a> {
    mention: &'a Mention,
    /// Whether the mention is of something inside the place, such as an example file.
    implied: bool,
    /// Whether only the context, and not the path's own name, ties it to the capability.
    by_context: bool,
}

type Ballot<'a> = BTreeMap<(Capability, String), Vec<Vote<'a>>>;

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
    let layouts = layouts(&ballot);
    for ((capability, path), votes) in &ballot {
        match count(*capability, path, votes, &ballot, &homes) {
            Ok(status) => take(
                *capability,
                path,
                status,
                votes,
                layouts.get(capability).map_or("/", String::as_str),
                rulings,
            ),
            Err(why) => {
                votes.iter().for_each(|vote| rulings.leave(path, &vote.mention.evidence, why))
            }
        }
    }
}

/// The capability, the place, and whether it took the context to tell.
fn classify(
    mention: &Mention,
    path: &str,
    name: Name,
    homes: &Homes,
) -> Result<(Capability, String, bool), &'static str> {
    let about = |capability| mention.setting.concerns(capability) || mention.cues.touch(capability);
    let elsewhere = mention
        .setting
        .topic
        .is_some_and(|topic| topic != Capability::Rules && Capability::RATED.contains(&topic));
    let scope = place::scope(path);
    let anchored = path.starts_with(['.', '~'])
        || scope == Some(Scope::System) && homes.holds(path)
        || homes.is_root_file(path);
    let at_root =
        mention.place.rooted && mention.setting.page_topic != Some(Capability::Extensions);
    match name {
        _ if name == Name::State => {
            Err("holds none of the capabilities: state, or another program's files")
        }
        _ if mention.near.has(Cue::Writes) && name != Name::Settings => {
            Err("a place that the product writes to")
        }
        Name::Instructions if path.contains('/') && !anchored => Err("a nested example"),
        Name::Instructions
            if about(Capability::Rules) && (!elsewhere || mention.near.has(Cue::Rules)) =>
        {
            Ok((Capability::Rules, path.to_owned(), false))
        }
        Name::Instructions => Err("a Markdown file outside the docs on instructions"),
        Name::Of(capability, ref place)
            if anchored || at_root && mention.cues.has(Cue::Root) || mention.placeholder_root =>
        {
            // An everyday word, such as `prompts`, needs its context unless the page is on no capability.
            let everyday =
                !Vocabulary::english().classes(&parts(place::leaf(place))).has(Cue::of(capability));
            let rated =
                mention.setting.topic.is_some_and(|topic| Capability::RATED.contains(&topic));
            let own = homes.holds(path)
                && capability != Capability::Extensions
                && !(everyday && rated && !mention.in_code);
            let on_topic = if mention.setting.topic.is_some() {
                about(capability)
            } else {
                mention.cues.has(Cue::of(capability))
            };
            if own || on_topic {
                Ok((capability, place.clone(), false))
            } else {
                Err("another product's folder, named in passing")
            }
        }
        _ if !anchored => Err("not written from the project root or the home folder"),
        Name::Settings | Name::Other if homes.holds(path) || homes.is_root_file(path) => {
            let capability =
                subject(mention, &name).ok_or("nothing says that a capability is read from it")?;
            Ok((capability, path.to_owned(), true))
        }
        _ => Err("not in the product's own folders"),
    }
}

/// The capability that a path with no telling name is said to hold.
fn subject(mention: &Mention, name: &Name) -> Option<Capability> {
    let (cues, setting) = (mention.cues, &mention.setting);
    let leaf = mention.place.leaf();
    let in_settings = [Capability::Hooks, Capability::Mcp];
    let definable = [Capability::Hooks, Capability::Mcp, Capability::Commands, Capability::Agents];
    let shown = definable.into_iter().find(|&c| {
        mention.defines.touch(c)
            && setting.concerns(c)
            && (in_settings.contains(&c) || *name == Name::Settings)
    });
    if shown.is_some()
        && place::extension(leaf).is_some_and(|extension| extension.starts_with(['j', 'y', 't']))
    {
        return shown;
    }
    let said = only(mention.near.capabilities());
    let topic = setting
        .topic
        .filter(|&topic| said.is_none_or(|said| said == topic) || mention.near.touch(topic));
    if !(cues | setting.heading).any(&[Cue::Location, Cue::Config]) && !mention.listed
        || mention.near.has(Cue::State) && !mention.listed
    {
        return None;
    }
    if *name == Name::Settings {
        let defined = topic.filter(|topic| in_settings.contains(topic)).or(said.filter(|said| {
            in_settings.contains(said) && mention.near.has(Cue::Location) && setting.topic.is_none()
        }));
        let general = (setting.topic == Some(Capability::Config)).then_some(Capability::Config);
        return defined.filter(|_| !(mention.near | setting.heading).has(Cue::Toggle)).or(general);
    }
    let topic = topic.filter(|&topic| {
        Capability::RATED.contains(&topic)
            && (!setting.loose
                || mention.near.has(Cue::of(topic))
                || mention.cues.touch(topic) && setting.heading.has(Cue::Location))
    })?;
    let fits = match place::extension(leaf) {
        Some("json" | "jsonc" | "json5" | "yaml" | "yml" | "toml") => in_settings.contains(&topic),
        Some("md") => {
            topic == Capability::Rules
                && mention.place.path.matches('/').count() <= 2
                && (mention.listed || mention.read || mention.near.has(Cue::Root))
        }
        Some(_) => false,
        None => {
            mention.place.path.contains('/')
                || topic == Capability::Rules
                || topic == Capability::Agents
        }
    };
    fits.then_some(topic)
}

/// "Add servers to `settings.json`" means each place where the docs say that file lives.
fn complete_bare_names<'a>(ballot: &mut Ballot<'a>, bare: &[(Capability, &'a Mention)]) {
    let is_placed = |capability, name: &str| {
        ballot.keys().any(|(own, path)| *own == capability && place::leaf(path) == name)
    };
    let wanting: Vec<_> = bare
        .iter()
        .filter(|&&(capability, mention)| !is_placed(capability, &mention.place.path))
        .collect();
    let settings: Vec<_> = ballot
        .keys()
        .filter(|(own, _)| *own == Capability::Config)
        .map(|(_, path)| path.clone())
        .collect();
    for &(capability, mention) in wanting {
        for path in settings.iter().filter(|path| {
            place::leaf(path) == mention.place.path && place::scope(path) != Some(Scope::System)
        }) {
            let vote = Vote { mention, implied: true, by_context: true };
            ballot.entry((capability, path.clone())).or_default().push(vote);
        }
    }
}

/// The status that a path's mentions add up to.
fn count(
    capability: Capability,
    path: &str,
    votes: &[Vote<'_>],
    ballot: &Ballot<'_>,
    homes: &Homes,
) -> Result<Status, &'static str> {
    let direct = || votes.iter().filter(|vote| !vote.implied).map(|vote| vote.mention);
    let said = |stance| direct().filter(|mention| mention.stance == stance).count();
    let places = || ballot.iter().filter(|((own, other), _)| *own == capability && other != path);
    let by_context = votes.iter().all(|vote| vote.by_context);
    let is_folder = place::extension(place::leaf(path)).is_none();
    if by_context
        && ballot.iter().any(|((own, other), _)| {
            is_under(path, other)
                && !homes.is_home(other)
                && (*own == capability || *own != Capability::Config)
        })
    {
        return Err("an example inside a folder that is already a place");
    }
    let is_collection = path.ends_with('s');
    let holds_file = !is_collection && places().any(|((_, other), _)| is_under(other, path));
    let has_named_place = places()
        .any(|((_, other), votes)| homes.holds(other) && votes.iter().any(|vote| !vote.by_context));
    let telling = |m: &Mention| {
        !matches!(m.stance, Stance::Asserts | Stance::Example)
            || m.near.touch(capability)
                && (m.listed && !m.in_code || m.read || m.near.has(Cue::StillWorks))
    };
    if by_context && is_folder && has_named_place && !direct().any(telling) {
        return Err("an unrelated folder, where another is named for the capability");
    }
    if homes.is_home(path) && by_context
        || is_folder && holds_file
        || by_context
            && ballot.keys().any(|(_, other)| {
                is_under(other, path)
                    && place::extension(other).is_none()
                    && !votes.iter().any(|v| !v.mention.place.rest.is_empty() || v.mention.listed)
            })
    {
        return Err("the folder above the place itself");
    }
    // Where hooks are declared in a file, a folder of that name only holds their scripts.
    let declared_in_file = places().any(|((_, other), _)| place::extension(other).is_some());
    let holds_declarations = votes.iter().any(|vote| {
        vote.mention.place.rest.contains(".json") || vote.mention.place.leaf().ends_with(".json")
    });
    if capability == Capability::Hooks
        && is_folder
        && declared_in_file
        && !holds_declarations
        && said(Stance::Asserts) < 2
    {
        return Err("a folder for the scripts that hooks run");
    }
    let asserted = direct().filter(|m| m.stance == Stance::Asserts && !m.conditional).count();
    for (stance, status) in [
        (Stance::Removes, Status::Removed),
        (Stance::Denies, Status::Ignored),
        (Stance::Plans, Status::Planned),
    ] {
        let firm = direct().filter(|m| m.stance == stance && !m.qualified).count();
        if firm > 0 && firm * 2 >= asserted || said(stance) > 0 && said(stance) == votes.len() {
            return Ok(status);
        }
    }
    let rootless = !path.contains('/') && !path.starts_with('.') && !homes.is_root_file(path);
    let twins: Vec<_> = places()
        .filter(|((_, other), _)| place::leaf(other) == path)
        .flat_map(|(_, votes)| votes)
        .collect();
    // A list can name a file by its name alone, unless that is short for a longer path elsewhere.
    let apart = |m: &Mention| {
        twins.is_empty()
            || twins.iter().any(|twin| {
                twin.mention.evidence == m.evidence
                    && m.evidence.quote.contains(&format!("{path}, "))
            })
    };
    let at_root = |m: &Mention| {
        m.near.has(Cue::Root)
            || m.place.rooted
            || m.read
            || m.listed && (m.cues.has(Cue::Root) || !m.setting.loose && apart(m))
    };
    if rootless && !direct().any(|m| m.stance.status().is_some() && at_root(m)) {
        return Err("a file name that is not said to lie at the project root");
    }
    let implied = votes.iter().any(|vote| {
        vote.implied
            && vote.mention.stance != Stance::Foreign
            && (homes.holds(path) && vote.mention.setting.concerns(capability) || vote.by_context)
    });
    let exemplified =
        said(Stance::Example) > 0 && !by_context && homes.holds(path) && path.contains('/');
    let foreign = !homes.holds(path) && said(Stance::Foreign) > asserted;
    match () {
        () if said(Stance::Deprecates) > 0 => Ok(Status::Deprecated),
        () if foreign => Err("another product's, offered for import"),
        () if said(Stance::Asserts) > 0 || implied || exemplified => Ok(Status::Current),
        () => Err("only given as an example"),
    }
}

/// For each capability, the pattern of files that the docs show most often inside its folders.
fn layouts(ballot: &Ballot<'_>) -> BTreeMap<Capability, String> {
    let mut counts = BTreeMap::<(Capability, String), usize>::new();
    for ((capability, path), votes) in ballot {
        for Place { path: named, rest, .. } in votes.iter().map(|vote| &vote.mention.place) {
            let inside =
                format!("{}/{rest}", named.strip_prefix(path.as_str()).unwrap_or_default());
            naming::layout(&inside)
                .into_iter()
                .for_each(|layout| *counts.entry((*capability, layout)).or_default() += 1);
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|((_, layout), count)| (layout.ends_with(".md"), *count));
    counts.into_iter().map(|(key, _)| key).collect()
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
