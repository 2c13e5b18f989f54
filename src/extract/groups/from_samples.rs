//! Groups in samples: the keys of one object, and the values of an event key or a subscribing call.

use std::collections::BTreeMap;

use super::name::{is_compound, name_in, parts};
use super::{Group, Member, Shape, WITH_FIELDS};
use crate::extract::layout::{Layout, Passage};
use crate::extract::paths::capability_of_file;
use crate::extract::sample::{self, Key, Syntax};
use crate::language::{Cue, Cues};
use crate::page::Code;

pub fn groups(layout: &Layout<'_>, passage: &Passage<'_>, code: &Code) -> Vec<Group> {
    let member = |name: &str, line: &str| {
        Some(Member::new(name_in(name)?, layout.evidence(passage.section, line)))
    };
    let group = |shape, label: Cues, members| Group {
        label,
        ..Group::within(layout, passage, shape, members)
    };
    let mut groups = Vec::new();
    let subscribed = code.text.plain.lines().filter_map(|line| member(subscription(line)?, line));
    groups.push(group(Shape::Values, Cue::Event.into(), subscribed.collect()));
    let Some((syntax, keys)) = sample::keys(code) else { return groups };
    let cues_of = |key: &Key<'_>| layout.vocabulary.classes(&parts(key.name));
    let mut objects = BTreeMap::<Option<usize>, Vec<Member>>::new();
    let mut values = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let parent = key.parent.map(|at| &keys[at]);
        let holds_more = key.value.starts_with(['[', '{'])
            || keys.get(index + 1).is_some_and(|next| next.parent == Some(index));
        let under_hooks = parent.is_some_and(|parent| {
            parent.name.rsplit('.').next().is_some_and(|name| name.eq_ignore_ascii_case("hooks"))
        });
        let yaml = matches!(syntax, Syntax::Frontmatter | Syntax::Yaml);
        if !key.listed && (parent.is_none() || under_hooks)
            || parent.is_some() && yaml && !under_hooks
        {
            objects.entry(key.parent).or_default().extend(member(key.name, key.line).map(
                |mut member| {
                    let remark = key.value.split_once(" #").map_or("", |(_, remark)| remark);
                    let need = layout
                        .vocabulary
                        .scan(remark, &[])
                        .first()
                        .map(|hit| hit.classes)
                        .unwrap_or_default();
                    member.attributes.required =
                        need.any(&[Cue::Required, Cue::Optional]).then(|| need.has(Cue::Required));
                    member.cues = if holds_more { Cue::Package.into() } else { Cues::default() };
                    member
                },
            ));
        }
        let own = cues_of(key);
        // At any depth, a point in time that holds a list of entries is an event.
        let holds_entries =
            keys.get(index + 1).is_some_and(|next| next.parent == Some(index) && next.listed);
        if holds_entries && !under_hooks && own.has(Cue::Moment) && is_compound(key.name) {
            values.extend(member(key.name, key.line));
        }
        if own.has(Cue::Event) && !own.any(&[Cue::Value, Cue::Payload]) && !key.name.ends_with("id")
        {
            let listed = key.value.strip_prefix('[').and_then(|list| list.split(']').next());
            let names = listed.unwrap_or(key.scalar()).split([',', '|']);
            values.extend(names.filter_map(|name| member(name, key.line)));
        }
    }
    groups.push(group(Shape::Values, Cue::Event.into(), values));
    let title = code
        .title
        .split_whitespace()
        .chain(code.text.plain.lines().take(1).flat_map(str::split_whitespace));
    let titled = title
        .filter_map(|word| capability_of_file(word, layout.vocabulary))
        .find(|c| WITH_FIELDS.contains(c));
    for (parent, members) in objects {
        let mut group = group(
            Shape::Keys(syntax),
            parent.map(|at| cues_of(&keys[at])).unwrap_or_default(),
            members,
        );
        group.under = parent.map(|at| keys[at].name.to_owned()).into_iter().collect();
        group.file_of = titled.or(group.file_of);
        groups.push(group);
    }
    groups
}

/// The first argument of a call such as `api.on("name", …)` or `register_hook("name", …)`.
fn subscription(line: &str) -> Option<&str> {
    let (call, arguments) = line.split_once('(')?;
    let method = parts(call.rsplit(['.', ' ', '@']).next()?);
    let subscribes =
        method == "on" && call.ends_with(".on") || method.split(' ').any(|word| word == "hook");
    let quoted = arguments.trim_start().strip_prefix(['"', '\''])?;
    quoted.split(['"', '\'']).next().filter(|_| subscribes)
}
