//! The rules on hooks: their events, matchers and options.

use super::conventions::{ACTION_KEYS, COMMAND, EVENT_KEYS, EVENT_LIST, HANDLER_KEYS};
use super::conventions::{HANDLER_TYPES, HOOKS, MATCHER};
use super::inspection::Inspection;
use super::parse::{DataNode, NodeContent};
use crate::fact::{Capability, Fact, Kind};
use crate::finding::Rule;

const EVENTS: (Capability, Kind) = (Capability::Hooks, Kind::HookEvent);
const OPTIONS: (Capability, Kind) = (Capability::Hooks, Kind::HookOption);

/// Tests the hooks under a map's `hooks`. A file that is `dedicated` to hooks may do without that key.
pub(super) fn check(inspection: &mut Inspection<'_>, settings: &DataNode, dedicated: bool) {
    let Some(hooks) = settings.entry(HOOKS).map(|own| &own.1).or(dedicated.then_some(settings))
    else {
        return;
    };
    match &hooks.content {
        NodeContent::List(entries) => {
            entries.iter().for_each(|entry| naming_its_event(inspection, entry))
        }
        // The file is one hook, and its code lies beside it.
        _ if dedicated && hooks.entry(EVENT_LIST).is_some() => _ = events_of(inspection, hooks),
        _ => by_event(inspection, hooks, true),
    }
}

/// Tests a map from events to their entries. Switches can stand among the events, and at the `top`,
/// named sets of hooks.
fn by_event(inspection: &mut Inspection<'_>, hooks: &DataNode, top: bool) {
    let events = inspection.documented.list(EVENTS.0, EVENTS.1);
    let names = events.names();
    for (key, value) in hooks.entries() {
        let Some(spot) = inspection.spot(key, key) else { continue };
        let is_list = matches!(value.content, NodeContent::List(_));
        let is_hook = value.items().iter().any(|entry| entry.has_any(HANDLER_KEYS));
        if events.get(spot.word).is_some() || is_hook && is_list {
            let event =
                inspection.look_up(EVENTS, &spot, Rule::UnknownEvent, inspection.file.is_own);
            value.items().iter().for_each(|own| entry(inspection, event, own));
        } else if top && value.has_any(&names) {
            by_event(inspection, value, false);
        } else if is_hook {
            // With one entry, the key may as well be that hook's own name.
            naming_its_event(inspection, value);
        }
    }
}

/// Tests the events that an entry names. Gives the key that names them, and the fact if there is one.
fn events_of<'a, 't>(
    inspection: &mut Inspection<'a>,
    hook: &'t DataNode,
) -> Option<(&'t DataNode, Option<&'a Fact>)> {
    let is_event = |value: &DataNode| value.text().is_none_or(|own| !HANDLER_TYPES.contains(&own));
    let mut naming = EVENT_KEYS.iter().filter_map(|key| hook.entry(key));
    let (key, value) = naming.find(|(_, value)| is_event(value))?;
    let mut event = None;
    for item in value.items() {
        if let Some(spot) = inspection.spot(key, item).filter(|own| !own.word.contains('*')) {
            event = inspection.look_up(EVENTS, &spot, Rule::UnknownEvent, inspection.file.is_own);
        }
    }
    Some((key, event.filter(|_| value.items().len() == 1)))
}

/// Tests an entry that names its own event.
fn naming_its_event(inspection: &mut Inspection<'_>, hook: &DataNode) {
    let Some((naming, event)) = events_of(inspection, hook) else { return };
    matcher(inspection, event, hook);
    options(inspection, hook, naming.text());
}

fn entry(inspection: &mut Inspection<'_>, event: Option<&Fact>, hook: &DataNode) {
    matcher(inspection, event, hook);
    let handlers = hook.entry(HOOKS).map_or(&[][..], |(_, handlers)| handlers.items());
    for own in std::iter::once(hook).chain(handlers) {
        options(inspection, own, None);
    }
}

/// Tests a hook's keys, but for the one `naming` its event. Docs require each other key for one
/// type of hook or at one level, so only the command of a hook that does nothing else is missed.
fn options(inspection: &mut Inspection<'_>, hook: &DataNode, naming: Option<&str>) {
    let entries = || hook.entries().iter().filter(|(key, _)| key.text() != naming);
    inspection.keys(OPTIONS, entries(), HANDLER_KEYS);
    let is_other = |(key, value): &(DataNode, DataNode)| match key.text().unwrap_or_default() {
        "type" => value.text() != Some(COMMAND),
        key => key == COMMAND || ACTION_KEYS.contains(&key),
    };
    if !hook.entries().is_empty() && !entries().any(is_other) {
        inspection.lacks(OPTIONS, COMMAND, hook);
    }
}

/// Tests each word of a matcher such as `startup|resume`. A pattern could match anything.
fn matcher(inspection: &mut Inspection<'_>, event: Option<&Fact>, hook: &DataNode) {
    let Some((event, (key, value))) = event.zip(hook.entry(MATCHER)) else { return };
    let text = value.text().unwrap_or_default();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "_-|, ".contains(c));
    if is_plain && !inspection.documented.edition.matches_names(event) {
        for word in text.split(['|', ',']).map(str::trim) {
            let spot = inspection.spot_in(key, value, word);
            inspection.value(event, &spot);
        }
    }
}
