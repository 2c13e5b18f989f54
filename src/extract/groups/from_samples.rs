//! Groups in samples: the keys of one object, and the values of an event key or a subscribing call.

use std::collections::BTreeMap;

use super::attributes::need_in;
use super::name::{name_in, parts};
use super::{Group, LIST, Member, Shape, WITH_FIELDS};
use crate::extract::layout::{Layout, Passage};
use crate::extract::paths::capability_of_file;
use crate::extract::sample::{self, Key};
use crate::extract::words::Word;
use crate::language::Cue;
use crate::page::Code;

/// How many of the keys above an object are kept.
const PARENTS: usize = 6;

pub fn groups(layout: &Layout<'_>, passage: &Passage<'_>, code: &Code) -> Vec<Group> {
    let member = |name: &str, line: &str| {
        Some(Member::new(name_in(name)?, layout.evidence(passage.section, line)))
    };
    let cues_of = |key: &Key<'_>| layout.vocabulary.classes(&parts(key.name));
    let lines = code.text.plain.lines();
    let mut values: Vec<_> =
        lines.clone().filter_map(|line| member(subscription(line)?, line)).collect();
    let (syntax, keys) = sample::keys(code).unzip();
    let keys = keys.unwrap_or_default();
    let mut objects = BTreeMap::<(Option<usize>, bool), Vec<Member>>::new();
    for (index, key) in keys.iter().enumerate() {
        let Some(mut own) = member(key.name, key.line) else { continue };
        let remark = key.line.split_once(" #").map_or("", |(_, remark)| remark);
        own.attributes.required =
            layout.vocabulary.scan(remark, &[]).first().and_then(|hit| need_in(hit.classes));
        own.value = match keys.get(index + 1).filter(|next| next.parent == Some(index)) {
            Some(next) => if next.listed { "[" } else { "{" }.to_owned(),
            None => key.scalar().to_owned(),
        };
        objects.entry((key.parent, key.listed)).or_default().push(own);
        let cues = cues_of(key);
        if cues.has(Cue::Event)
            && !cues.any(&[Cue::Value, Cue::Payload])
            && !Word::Id.ends(&parts(key.name))
        {
            let listed = key.value.strip_prefix('[').and_then(|list| list.split(']').next());
            values.extend(
                listed
                    .unwrap_or(key.scalar())
                    .split([',', '|'])
                    .filter_map(|name| member(name, key.line)),
            );
        }
    }
    if objects.is_empty() && values.is_empty() {
        return Vec::new();
    }
    let mut sample = Group::within(layout, passage, Shape::Values, Vec::new());
    let title = code.title.split_whitespace().chain(lines.take(1).flat_map(str::split_whitespace));
    let mut titled = title.filter_map(|word| capability_of_file(word, layout.vocabulary));
    sample.file_of = titled.find(|c| WITH_FIELDS.contains(c)).or(sample.file_of);
    let object = |((parent, listed), members): ((Option<usize>, bool), _)| {
        let above =
            std::iter::successors(parent.map(|at| &keys[at]), |key| Some(&keys[key.parent?]));
        let steps = above.flat_map(|key| [Some(key.name), key.listed.then_some(LIST)]);
        let parents = [listed.then_some(LIST)].into_iter().chain(steps).flatten().take(PARENTS);
        Some(Group {
            shape: Shape::Keys(syntax?),
            members,
            label: parent.map(|at| cues_of(&keys[at])).unwrap_or_default(),
            parents: parents.map(str::to_owned).collect(),
            ..sample.clone()
        })
    };
    let mut groups: Vec<_> = objects.into_iter().filter_map(object).collect();
    groups.push(Group { members: values, label: Cue::Event.into(), ..sample });
    groups
}

/// The first argument of a call such as `api.on("name", …)` or `register_hook("name", …)`.
fn subscription(line: &str) -> Option<&str> {
    let (call, arguments) = line.split_once('(')?;
    let quoted = arguments.trim_start().strip_prefix(['"', '\''])?;
    quoted.split(['"', '\'']).next().filter(|_| Word::Subscribing.ends(&parts(call)))
}
