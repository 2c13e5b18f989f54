//! Questions for the maintainer: the groups and the lone paths whose scores are near the line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::signal::MARGIN;
use super::statements::Judgement;
use super::topic::is_rated;
use crate::fact::{Capability, Kind, Scope, Status};
use crate::language::place;
use crate::model::doubt::{Doubt, GroupAddress};

/// How far from the line a group can be asked about, where the docs disagree with the facts.
const REACH: i32 = 3 * MARGIN;
/// How many groups are asked about for one such disagreement.
const LIKELIEST: usize = 2;

/// A reason to ask about one kind of fact although no score is near the line.
pub struct Disagreement {
    pub capability: Capability,
    pub kind: Kind,
    /// Whether there are more facts than the docs lead one to expect, or else fewer.
    pub too_many: bool,
    pub reason: String,
}

/// A question is on one kind of fact, in one section or of one path.
type Subject<'a> = (Capability, Kind, Result<&'a GroupAddress, &'a str>);

/// For each subject within reach, the names that rest on it and are nearest to the line.
fn questions<'a>(judgements: &'a [Judgement<'a>]) -> BTreeMap<Subject<'a>, Vec<&'a Judgement<'a>>> {
    let mut best = BTreeMap::new();
    for judgement in judgements.iter().filter(|j| j.status.is_some() && is_worth_asking(j)) {
        let identity = (judgement.capability, judgement.kind, &*judgement.name);
        let other: &mut &Judgement<'_> = best.entry(identity).or_insert(judgement);
        if judgement.score.sum > other.score.sum {
            *other = judgement;
        }
    }
    let mut questions = BTreeMap::<_, Vec<_>>::new();
    for judgement in best.into_values() {
        if judgement.score.distance() <= REACH && judgement.status.is_some_and(Status::in_force) {
            let place = judgement.group.ok_or(&*judgement.name);
            questions
                .entry((judgement.capability, judgement.kind, place))
                .or_default()
                .push(judgement);
        }
    }
    for names in questions.values_mut() {
        names.sort_by_key(|name| name.score.distance());
        let nearest = &names[0].score;
        let (taken, distance) = (nearest.is_taken(), nearest.distance().max(MARGIN));
        names.retain(|name| name.score.is_taken() == taken && name.score.distance() <= distance);
    }
    questions
}

/// Nothing that a project ships goes to a system-wide path, or to one of no rated capability.
fn is_worth_asking(Judgement { capability, kind, name, .. }: &Judgement<'_>) -> bool {
    *kind != Kind::Path || is_rated(*capability) && place::scope(name) != Some(Scope::System)
}

/// The names that an answer on a section is about.
pub fn answered(judgements: &[Judgement<'_>], group: &GroupAddress) -> Vec<String> {
    let asked = questions(judgements).into_iter().filter(|((.., place), _)| *place == Ok(group));
    asked.flat_map(|(_, names)| names).map(|name| name.name.to_string()).collect()
}

/// The open doubts, first those whose answer is likely to change the most.
pub fn ask(judgements: &[Judgement<'_>], disagreements: &[Disagreement]) -> Vec<Doubt> {
    let mut questions: Vec<_> = questions(judgements).into_values().collect();
    // Each point from the line makes a wrong verdict about half as likely.
    let gain = |names: &[&Judgement<'_>]| names.len() << (REACH - names[0].score.distance());
    questions.sort_by_key(|names| Reverse(gain(names)));
    let mut asked = vec![0; disagreements.len()];
    let doubt = |names: Vec<&Judgement<'_>>| {
        let Judgement { capability, kind, evidence, group, ref score, .. } = *names[0];
        let disputed = disagreements.iter().zip(&mut asked).find(|(other, asked)| {
            (other.capability, other.kind, other.too_many) == (capability, kind, score.is_taken())
                && **asked < LIKELIEST
        });
        let reason = match disputed {
            Some((disagreement, asked)) => {
                *asked += 1;
                disagreement.reason.clone()
            }
            None if score.distance() <= MARGIN => for_and_against(names[0]),
            None => return None,
        };
        let mut names: Vec<_> = names.iter().map(|name| name.name.to_string()).collect();
        names.sort();
        let doubt = Doubt::new(capability, kind, group.cloned(), names, evidence.clone());
        Some(Doubt { taken: score.is_taken(), reason, ..doubt })
    };
    questions.into_iter().filter_map(doubt).collect()
}

/// The weightiest signal on each side. The first signal of a list is its presumption.
fn for_and_against(judgement: &Judgement<'_>) -> String {
    let signals = || judgement.score.signals.iter().skip(1);
    let pro = signals().max_by_key(|signal| signal.weight).filter(|signal| signal.weight > 0);
    let contra = signals().min_by_key(|signal| signal.weight).filter(|signal| signal.weight < 0);
    let contra = contra.map_or("Little else speaks for it.", |signal| signal.reason);
    pro.map(|signal| signal.reason).into_iter().chain([contra]).collect::<Vec<_>>().join(" ")
}
