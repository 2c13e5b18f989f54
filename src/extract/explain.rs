//! Every place where a term occurs, with what the signals made of it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::layout::{Layout, excerpt};
use super::statements::ScoredName;
use super::topic::PageRole;
use crate::language::place::Place;
use crate::outcome::Occurrence;

/// The best judgement of a term in each section, and one line for each other section that holds it.
pub fn occurrences<'a>(
    term: &str,
    mut judgements: Vec<ScoredName<'_>>,
    layouts: impl Iterator<Item = Layout<'a>>,
) -> Vec<Occurrence> {
    let name = Place::parse(term).map_or_else(|| term.to_owned(), |place| place.path);
    let value = format!("={}", term.trim_start_matches(['*', '.']));
    judgements.retain(|it| it.name.eq_ignore_ascii_case(&name) || it.name.ends_with(&value));
    judgements.sort_by_key(|judgement| Reverse(judgement.score.sum));
    let judged = judgements.into_iter().map(
        |ScoredName { capability, kind, name, evidence, score, status, .. }| {
            let (noun, sum) = (kind.noun_for(capability), score.sum);
            let status = status.filter(|_| score.is_taken());
            let is_value = name.contains('=');
            let reason = match status {
                _ if is_value => format!("`{name}`, for that {noun}: score {sum}"),
                Some(status) => format!("{status} {noun}: score {sum}"),
                None if score.is_taken() => {
                    format!("no {noun}, since it is another product's: score {sum}")
                }
                None => format!("no {noun}: score {sum}"),
            };
            Occurrence {
                url: evidence.url.clone(),
                quote: evidence.quote.clone(),
                taken: status.is_some() || is_value && score.is_taken(),
                reason,
                signals: score.signals,
            }
        },
    );
    let mut found: Vec<_> = judged.collect();
    for layout in layouts {
        for (section, text) in layout.texts() {
            let Some(at) = whole_word(text, term) else { continue };
            let reason = match layout.contexts[section] {
                context if context.role == PageRole::History => {
                    "changelog, migration and telemetry text states no facts"
                }
                context if context.topic.is_none() => {
                    "this section is about none of the capabilities"
                }
                _ => {
                    "named in passing: it heads no row, item or section, and is no key of a sample"
                }
            };
            let url = layout.evidence(section, "").url;
            found.push(Occurrence {
                url,
                quote: excerpt(text, at),
                taken: false,
                reason: reason.into(),
                signals: Vec::new(),
            });
        }
    }
    let mut seen = BTreeSet::new();
    found.retain(|occurrence| seen.insert(occurrence.url.clone()));
    found
}

fn whole_word(text: &str, term: &str) -> Option<usize> {
    let inside = |c: char| c.is_alphanumeric() || c == '_';
    let (text, term) = (text.to_ascii_lowercase(), term.to_ascii_lowercase());
    let mut starts = text.match_indices(&term).map(|(at, _)| at);
    starts.find(|&at| !text[..at].ends_with(inside) && !text[at + term.len()..].starts_with(inside))
}
