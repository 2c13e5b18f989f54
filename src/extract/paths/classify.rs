//! Which capability one mention of a path is for, by its segments and its sentence.

use super::Mention;
use super::naming::{Homes, Name};
use crate::extract::groups::parts;
use crate::extract::topic::only;
use crate::fact::{Capability, Scope};
use crate::language::{Cue, Stance, Vocabulary, place};

/// The capability, the place, and whether it took the context to tell.
pub fn classify(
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
        Name::Of(capability, _) if mention.setting.homonym == Some(capability) => {
            Err("the page uses that word for something else")
        }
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
        Name::Instructions
            if !elsewhere
                && mention.near.has(Cue::Root)
                && (mention.read || mention.near.has(Cue::RulesDescribed)) =>
        {
            Ok((Capability::Rules, path.to_owned(), false))
        }
        Name::Instructions => Err("a Markdown file outside the docs on instructions"),
        Name::Of(capability, ref place)
            if anchored || at_root && mention.cues.has(Cue::Root) || mention.placeholder_root =>
        {
            // `prompts` or `workflows` needs its context, unless the page is on no capability.
            let leaf = place::leaf(place).to_lowercase();
            let everyday = !leaf.contains(capability.as_str())
                && !Vocabulary::english().classes(&parts(&leaf)).has(Cue::of(capability));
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
        Name::Settings
            if !path.contains('/') && mention.near.has(Cue::Root) && !homes.places(path) =>
        {
            Ok((
                subject(mention, &name).ok_or("nothing says that a capability is read from it")?,
                path.to_owned(),
                true,
            ))
        }
        _ if !anchored => Err("not written from the project root or the home folder"),
        Name::Settings | Name::Other
            if homes.holds(path)
                || name == Name::Settings
                    && mention.listed
                    && mention.setting.heading.has(Cue::Location)
                    && elsewhere
                || homes.is_root_file(path) =>
        {
            let capability =
                subject(mention, &name).ok_or("nothing says that a capability is read from it")?;
            Ok((capability, path.to_owned(), true))
        }
        _ => Err("not in the product's own folders"),
    }
}

/// The capability that a path with no telling name is said to hold.
pub fn subject(mention: &Mention, name: &Name) -> Option<Capability> {
    let (cues, setting) = (mention.cues, &mention.setting);
    let leaf = mention.place.leaf();
    let in_settings = [Capability::Hooks, Capability::Mcp];
    let definable = [Capability::Hooks, Capability::Mcp, Capability::Commands, Capability::Agents];
    let shown = definable.into_iter().find(|&c| {
        mention.defines.touch(c)
            && setting.concerns(c)
            && (in_settings.contains(&c)
                || *name == Name::Settings && !setting.headings.has(Cue::Example))
    });
    if shown.is_some()
        && (leaf.is_empty()
            || place::extension(leaf)
                .is_some_and(|extension| extension.starts_with(['j', 'y', 't'])))
    {
        return shown;
    }
    let said = only(mention.near.capabilities());
    let topic = setting
        .topic
        .filter(|&topic| said.is_none_or(|said| said == topic) || mention.near.touch(topic));
    if !(cues | setting.heading).any(&[Cue::Location, Cue::Config])
        && !mention.listed
        && mention.stance != Stance::Denies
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
                || mention.eponymous
                || mention.near.has(Cue::of(topic))
                || mention.cues.touch(topic) && setting.heading.has(Cue::Location))
    })?;
    let fits = match place::extension(leaf) {
        Some(extension) if place::holds_data(extension) => in_settings.contains(&topic),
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
    (fits && !setting.heading.has(Cue::Payload)).then_some(topic)
}
