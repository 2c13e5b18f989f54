//! Questions for the maintainer: the groups and the lone paths whose scores are near the line.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::signal::{Effect, MARGIN, Score};
use super::statements::ScoredName;
use super::topic::is_rated;
use crate::fact::{Capability, Kind, Scope, Status};
use crate::language::place;
use crate::model::doubt::{Doubt, GroupAddress};

/// How far from the line a group can be asked about, where the docs disagree with the facts.
const REACH: i32 = 3 * MARGIN;
/// How many groups are asked about for one such disagreement.
const LIKELIEST: usize = 2;

/// How many other names an event, a field or a path counts for.
const VITAL: usize = 8;

/// A reason to ask about one kind of fact although no score is near the line.
pub struct Disagreement {
    pub capability: Capability,
    pub kind: Kind,
    /// Whether there are more facts than the docs lead one to expect, or else fewer.
    pub too_many: bool,
    pub reason: String,
}

/// A question is on one kind of fact in one section. Paths of a section share one if the same
/// signals decide them.
type QuestionKey<'a> = (Capability, Kind, Result<&'a GroupAddress, (&'a str, Vec<&'static str>)>);

/// For each subject that is taken or within reach, the names that rest on it and are nearest to the line.
fn questions<'a>(
    judgements: &'a [ScoredName<'a>],
) -> BTreeMap<QuestionKey<'a>, Vec<&'a ScoredName<'a>>> {
    let mut best = BTreeMap::new();
    for judgement in judgements.iter().filter(|j| j.status.is_some() && is_worth_asking(j)) {
        let identity = (judgement.capability, judgement.kind, &*judgement.name);
        let other: &mut &ScoredName<'_> = best.entry(identity).or_insert(judgement);
        if judgement.score.certainty() > other.score.certainty() {
            *other = judgement;
        }
    }
    let mut questions = BTreeMap::<_, Vec<_>>::new();
    for judgement in best.into_values() {
        if is_within_reach(&judgement.score) && judgement.status.is_some_and(Status::in_force) {
            let place = judgement.group.ok_or_else(|| {
                let deciding =
                    judgement.score.signals.iter().filter(|signal| signal.weight.abs() > MARGIN);
                (judgement.evidence.url.as_str(), deciding.map(|signal| signal.name).collect())
            });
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

pub fn is_within_reach(score: &Score) -> bool {
    score.is_taken() || score.distance() <= REACH
}

/// Docs name many paths in passing, so one that was left must be on the line itself.
fn is_near(ScoredName { kind, score, .. }: &ScoredName<'_>) -> bool {
    score.distance() <= if *kind == Kind::Path && !score.is_taken() { 1 } else { MARGIN }
}

/// Nothing that a project ships goes to a system-wide path, or to one of no rated capability.
fn is_worth_asking(ScoredName { capability, kind, name, .. }: &ScoredName<'_>) -> bool {
    *kind != Kind::Path || is_rated(*capability) && place::scope(name) != Some(Scope::System)
}

/// The names that an answer on a section is about. Where the docs count the names, any that were
/// taken can have been asked about.
pub fn answered(judgements: &[ScoredName<'_>], group: &GroupAddress, counted: bool) -> Vec<String> {
    let asked = questions(judgements).into_iter().filter(|((.., place), _)| *place == Ok(group));
    let asked = asked.flat_map(|(_, names)| names);
    let asked =
        asked.filter(|name| name.score.distance() <= REACH || counted && name.score.is_taken());
    asked.map(|name| name.name.to_string()).collect()
}

/// The open doubts, first those whose answer is likely to change the most.
pub fn ask(judgements: &[ScoredName<'_>], disagreements: &[Disagreement]) -> Vec<Doubt> {
    let mut questions: Vec<_> = questions(judgements).into_values().collect();
    questions.sort_by_key(|names| names[0].score.distance());
    let mut reasons: Vec<_> = questions
        .iter()
        .map(|names| is_near(names[0]).then(|| for_and_against(names[0])))
        .collect();
    for Disagreement { capability, kind, too_many, reason } in disagreements {
        let is_about = |name: &ScoredName<'_>| (name.capability, name.kind) == (*capability, *kind);
        let answered = judgements.iter().filter(|name| is_about(name) && name.score.is_answered());
        let answers = answered.map(|name| name.group).collect::<BTreeSet<_>>().len();
        let likeliest = questions.iter().zip(&mut reasons).filter(|(names, _)| {
            let score = &names[0].score;
            is_about(names[0])
                && !score.is_answered()
                && score.is_taken() == *too_many
                && (*too_many || score.distance() <= REACH)
        });
        // Of too many names, the least certain group is the one to ask about.
        let most = if *too_many { 1 } else { LIKELIEST };
        likeliest
            .take(most.saturating_sub(answers))
            .for_each(|(_, own)| *own = Some(reason.clone()));
    }
    let doubt = |(names, reason): (Vec<&ScoredName<'_>>, Option<String>)| {
        let ScoredName { capability, kind, evidence, group, ref score, .. } = *names[0];
        // Each point from the line makes a wrong verdict about half as likely.
        let gain = (names.len() * if is_vital(kind) { VITAL } else { 1 })
            << (MARGIN + 1 - score.distance()).max(0);
        let (reason, mut names) =
            (reason?, names.iter().map(|name| name.name.to_string()).collect::<Vec<_>>());
        names.sort();
        let doubt = Doubt::new(capability, kind, group.cloned(), names, evidence.clone());
        Some((gain, Doubt { taken: score.is_taken(), reason, ..doubt }))
    };
    let mut doubts: Vec<_> = questions.into_iter().zip(reasons).filter_map(doubt).collect();
    doubts.sort_by_key(|&(gain, _)| Reverse(gain));
    doubts.into_iter().map(|(_, doubt)| doubt).collect()
}

/// An event, a field or a path decides whether a file works at all, and a key only a part of it.
pub fn is_vital(kind: Kind) -> bool {
    matches!(kind, Kind::HookEvent | Kind::Field | Kind::Path)
}

/// The weightiest signal on each side. The first signal of a list is its presumption.
pub fn for_and_against(judgement: &ScoredName<'_>) -> String {
    let signals = || judgement.score.signals.iter().copied().skip(1);
    let pro = signals().max_by_key(|signal| signal.weight).filter(|signal| signal.weight > 0);
    let pro = pro.filter(|signal| signal.effect != Effect::Asks);
    let contra = signals().min_by_key(|signal| signal.weight).filter(|signal| signal.weight < 0);
    let contra = judgement.score.with(Effect::Asks).next().or(contra);
    let contra = contra.map_or("Little else speaks for it.", |signal| signal.reason);
    pro.map(|signal| signal.reason).into_iter().chain([contra]).collect::<Vec<_>>().join(" ")
}
