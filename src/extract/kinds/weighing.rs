//! Weighs the groups of one kind. The most authoritative and plainest go first, and the names that
//! they give beyond doubt then speak for the groups that share them.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Known, Rules};
use crate::extract::groups::{Group, Member, Shape};
use crate::extract::signal::{Score, signals};
use crate::extract::statements::{Credence, ScoredName, Statements};
use crate::extract::topic::Authority;
use crate::extract::{Signal, doubts};
use crate::fact::{Capability, Fact, Kind, Status};
use crate::language::{Cue, Stance};
use crate::model::doubt::Answer;

/// A group as a list of one kind of fact.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub group: &'a Group,
    pub capability: Capability,
    pub kind: Kind,
    pub known: &'a Known<'a>,
    /// How many of its members are known.
    pub shared: usize,
    /// What the earlier kinds took.
    pub earlier: &'a Statements<'a>,
}

impl Candidate<'_> {
    /// Whether half of a listing or a sample is known, or more than half of a sentence's names.
    /// One shared name can be chance.
    pub fn is_mostly_known(&self) -> bool {
        let is_loose = matches!(self.group.shape, Shape::Run | Shape::Values);
        let all = self.group.members.len();
        self.shared == all || self.shared > 1 && 2 * self.shared >= all + usize::from(is_loose)
    }
}

/// One member of such a group.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub member: &'a Member,
    pub group: &'a Group,
    pub capability: Capability,
    pub known: &'a Known<'a>,
    pub earlier: &'a Statements<'a>,
    /// The maintainer's word on it.
    pub answer: Option<bool>,
}

signals! { ANY_GROUP: Candidate<'_> = |candidate @ &Candidate { group, capability, known, shared, .. }| {
    /// It has new names, and a page that is more about the capability has a list.
    lesser_page: -5, Asks if !candidate.is_mostly_known() && known.is_listed_on_own_page() && known.listed < Some(group.context.authority(capability));
    /// They are the old names of known ones.
    renamed_to_known: 20 if group.successors.iter().any(|name| known.has(name));
    /// It is on an SDK's page or another aside, and the capability's own page has a list.
    aside: -14 if group.context.authority(capability) == Authority::Aside && known.is_listed_on_own_page();
    /// It stands under one of the known names, whose parts or values it lists.
    under_known_name: -10 if group.is_listing() && 2 * shared < group.members.len() && group.under.iter().any(|name| known.has(name));
}}

signals! { SUPPORT: Support<'_> = |&Support { is_listed, sections, group, authority, listed }| {
    /// Only one sentence gives it, or one sample beside a list that lacks it.
    lone_statement: 0, Asks if !is_listed && sections == 1 && (group.shape == Shape::Run || listed.is_some() && !group.context.heading.any(&[Cue::Format, Cue::Frontmatter]));
    /// A page that is more about the capability has a list, which lacks it.
    only_on_lesser_pages: 0, Asks if listed.is_some_and(|listed| listed < authority);
}}

/// What all the statements that take a name have to show for it.
struct Support<'a> {
    is_listed: bool,
    sections: usize,
    group: &'a Group,
    /// The best of their pages, and that of the first listing.
    authority: Authority,
    listed: Option<Authority>,
}

signals! { ANY_NAME: Name<'_> = |&Name { answer, .. }| {
    /// The maintainer said yes to its group.
    accepted: 40, Decides if answer == Some(true);
    /// The maintainer said no to its group.
    rejected: -40, Decides if answer == Some(false);
}}

pub fn all_signals() -> impl Iterator<Item = &'static Signal> {
    let names = ANY_NAME.iter().map(|test| test.0).chain(SUPPORT.iter().map(|test| test.0));
    ANY_GROUP.iter().map(|test| test.0).chain(names)
}

/// `counted` is whether the docs say how many names there are.
pub fn weigh<'a>(
    rules: &Rules,
    capability: Capability,
    mut groups: Vec<&'a Group>,
    (answers, counted): (&[Answer], bool),
    statements: &mut Statements<'a>,
) {
    let unknown = Known::new(rules.key, capability, &groups);
    let mut weighing = Weighing { rules, capability, earlier: statements, answered: Vec::new() };
    groups.sort_by_cached_key(|group| {
        (
            group.context.authority(capability),
            Reverse(weighing.score(group, &unknown).sum),
            order(group),
        )
    });
    let (mut known, mut judgements) = weighing.run(&groups, unknown.clone());
    let answers = answers
        .iter()
        .filter(|answer| (answer.capability, answer.kind) == (capability, rules.kind));
    weighing.answered = answers
        .map(|answer| (answer, doubts::answered(&judgements, &answer.group, counted)))
        .collect();
    if !weighing.answered.is_empty() {
        (known, judgements) = weighing.run(&groups, unknown);
    }
    let members =
        groups.iter().flat_map(|&group| group.members.iter().map(move |member| (group, member)));
    for ((group, member), judgement) in members.zip(judgements) {
        if let Some(status) = judgement.status.filter(|_| judgement.score.is_taken()) {
            let mut fact =
                Fact::new(capability, rules.kind, &*judgement.name, member.evidence.clone());
            (fact.status, fact.summary) = (status, member.summary.clone());
            let authority = group.context.authority(capability);
            fact.closed =
                is_closed(group, member) && judgement.score.is_firm() && status.in_force();
            rules
                .kind
                .row()
                .attributes
                .iter()
                .for_each(|&a| fact.attributes.copy(a, &member.attributes));
            (rules.describe)(
                &Name {
                    member,
                    group,
                    capability,
                    known: &known,
                    earlier: statements,
                    answer: None,
                },
                &mut fact,
            );
            // A denial in one sentence, or of a whole list, may hold only somewhere.
            let yields = status == Status::Ignored
                && (group.shape == Shape::Run || member.stance != Stance::Denies)
                || group.is_exception();
            // A listing that retires a name overrules the page's others, which are slower to change.
            let within =
                if status == Status::Removed && group.is_listing() { (0, 0) } else { order(group) };
            statements.take(Credence { yields, authority, within }, fact);
        }
        statements.note(judgement);
    }
}

fn weigh_support(
    groups: &[&Group],
    judgements: &mut [ScoredName<'_>],
    capability: Capability,
    listed: Option<Authority>,
) {
    let of_members = groups.iter().flat_map(|&group| group.members.iter().map(move |_| group));
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    for (group, ScoredName { name, score, .. }) in of_members.zip(judgements) {
        by_name.entry(&*name).or_default().extend(score.is_taken().then_some((group, score)));
    }
    for taken in by_name.into_values() {
        let is_listed = taken.iter().any(|(group, _)| group.is_listing());
        let sections =
            taken.iter().map(|(group, _)| &group.address).collect::<FxHashSet<_>>().len();
        let best = taken.iter().map(|(group, _)| group.context.authority(capability)).min();
        let authority = best.unwrap_or(Authority::Aside);
        for (group, score) in taken {
            let support = Support { is_listed, sections, group, authority, listed };
            *score = std::mem::take(score).and(SUPPORT, &support);
        }
    }
}

/// A table that describes its rows is believed first and a sample last, and of two, the longer.
fn order(group: &Group) -> (u8, usize) {
    let shape = match group.shape {
        Shape::Table if group.any(|m| m.summary.is_some() || m.attributes.required.is_some()) => 0,
        Shape::Headings => 1,
        Shape::Table | Shape::List => 2,
        Shape::Run => 3,
        Shape::Keys(_) | Shape::Values => 4,
    };
    (shape, usize::MAX - group.members.len())
}

/// Whether a group presents its names as all that there are.
fn is_closed(group: &Group, member: &Member) -> bool {
    let examples = (group.label | group.lead | group.context.heading).has(Cue::Example);
    group.is_listing()
        && group.members.len() > 1
        && !examples
        && !group.is_exception()
        && member.stance != Stance::Example
}

struct Weighing<'w> {
    rules: &'w Rules,
    capability: Capability,
    earlier: &'w Statements<'w>,
    /// Each answer, with the names that it is about.
    answered: Vec<(&'w Answer, Vec<String>)>,
}

impl Weighing<'_> {
    /// A judgement for each member of each group, in their order.
    fn run<'a>(
        &self,
        groups: &[&'a Group],
        mut known: Known<'a>,
    ) -> (Known<'a>, Vec<ScoredName<'a>>) {
        let mut scores: Vec<_> =
            groups.iter().map(|group| self.scores(group, &mut known)).collect();
        // A later group can vouch for an earlier one, and never against it.
        for (group, scores) in groups.iter().zip(&mut scores) {
            if scores.iter().all(Score::is_firm) || !group.any(|member| known.has(&member.name)) {
                continue;
            }
            for (again, score) in self.scores(group, &mut known).into_iter().zip(scores) {
                if !score.is_firm() && again.certainty() > score.certainty() {
                    *score = again;
                }
            }
        }
        let members = groups
            .iter()
            .flat_map(|&group| group.members.iter().map(move |member| (group, member)));
        let judgements =
            members.zip(scores.into_iter().flatten()).map(|((group, member), score)| ScoredName {
                capability: self.capability,
                kind: self.rules.kind,
                name: known.spelling(member).into(),
                evidence: &member.evidence,
                group: Some(&group.address),
                status: group.stance(member).status(),
                score,
            });
        let mut judgements: Vec<_> = judgements.collect();
        if doubts::is_vital(self.rules.kind) {
            weigh_support(groups, &mut judgements, self.capability, known.listed);
        }
        (known, judgements)
    }

    fn score(&self, group: &Group, known: &Known<'_>) -> Score {
        let shared = group.count(|member| known.has(&member.name));
        let candidate = Candidate {
            group,
            known,
            shared,
            capability: self.capability,
            kind: self.rules.kind,
            earlier: self.earlier,
        };
        Score::of(self.rules.group, &candidate).and(ANY_GROUP, &candidate)
    }

    /// The score of each member. Those beyond doubt become known.
    fn scores<'a>(&self, group: &'a Group, known: &mut Known<'a>) -> Vec<Score> {
        let whole = self.score(group, known);
        let score = |member| {
            let name = Name {
                member,
                group,
                capability: self.capability,
                known,
                earlier: self.earlier,
                answer: self.answer(group, known.spelling(member)),
            };
            whole.clone().and(self.rules.name, &name).and(ANY_NAME, &name)
        };
        let scores: Vec<_> = group.members.iter().map(score).collect();
        for (member, _) in group.members.iter().zip(&scores).filter(|(_, score)| score.is_firm()) {
            known.add(member);
            let authority = group.context.authority(self.capability);
            known.first = known.first.or(Some(authority));
            known.listed = known.listed.or(group.is_listing().then_some(authority));
        }
        scores
    }

    /// A yes holds for its own group. A no follows the names, or the question would only move on.
    fn answer(&self, group: &Group, name: &str) -> Option<bool> {
        let mut about =
            self.answered.iter().filter(|(_, names)| names.iter().any(|own| own == name));
        about
            .find(|(answer, _)| !answer.accept || answer.group == group.address)
            .map(|(answer, _)| answer.accept)
    }
}
