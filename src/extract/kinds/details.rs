//! Judgements and doubts on the details of a fact: its values, or a folder's file types. Each is
//! named `fact=value`, as in a correction.

use std::collections::BTreeMap;

use crate::extract::signal::{MARGIN, Score};
use crate::extract::statements::ScoredName;
use crate::fact::{Evidence, Fact, Kind};
use crate::model::doubt::Doubt;

pub fn judged<'a>(
    fact: &Fact,
    value: &str,
    evidence: &'a Evidence,
    score: Score,
) -> ScoredName<'a> {
    let (capability, kind, name) = (fact.capability, fact.kind, format!("{}={value}", fact.name));
    ScoredName { capability, kind, name: name.into(), evidence, group: None, score, status: None }
}

/// For each fact, one question on the details that were only just taken, and one on those left.
pub fn doubts(judgements: &[ScoredName<'_>]) -> Vec<Doubt> {
    let mut best = BTreeMap::<_, &ScoredName<'_>>::new();
    for judged in judgements.iter().filter(|judged| judged.name.contains('=')) {
        let own = best.entry((judged.capability, judged.kind, &judged.name)).or_insert(judged);
        *own = std::cmp::max_by_key(judged, own, |it| it.score.sum);
    }
    let mut questions = BTreeMap::<_, Vec<_>>::new();
    for judged in best.into_values().filter(|judged| judged.score.distance() <= MARGIN) {
        let (owner, is_left) = (judged.name.split('=').next(), !judged.score.is_taken());
        // Settings pages have lists of every sort, and nothing that is shipped rests on them.
        if is_left && judged.kind == Kind::ConfigKey {
            continue;
        }
        questions.entry((is_left, judged.capability, judged.kind, owner)).or_default().push(judged);
    }
    let doubt = |all: Vec<&ScoredName<'_>>| {
        let ScoredName { capability, kind, evidence, ref score, .. } = *all[0];
        let names = all.iter().map(|judged| judged.name.to_string()).collect();
        let reason = crate::extract::doubts::for_and_against(all[0]);
        let doubt = Doubt::new(capability, kind, None, names, evidence.clone());
        Doubt { taken: score.is_taken(), reason, ..doubt }
    };
    questions.into_values().map(doubt).collect()
}
