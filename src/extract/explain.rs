//! Every place where a term occurs, with what the rules made of it.

use super::layout::{Layout, excerpt};
use super::rulings::Rulings;
pub use crate::outcome::Occurrence;

/// The rulings on a term, taken ones first, and one line for each other section that holds it.
pub fn occurrences<'a>(
    term: &str,
    rulings: Rulings,
    layouts: impl Iterator<Item = Layout<'a>>,
) -> Vec<Occurrence> {
    let mut ruled = rulings.explained;
    ruled.sort_by_key(|occurrence| !occurrence.taken);
    let mut seen = std::collections::BTreeSet::new();
    ruled.retain(|occurrence| seen.insert(occurrence.url.clone()));
    for layout in layouts {
        for (section, text) in layout.texts() {
            let Some(at) = whole_word(text, term) else { continue };
            let url = layout.evidence(section, "").url;
            let reason = match layout.settings[section] {
                setting if setting.silent => {
                    "changelog, migration and telemetry text states no facts"
                }
                setting if setting.topic.is_none() => {
                    "this section is about none of the capabilities"
                }
                _ => {
                    "named in passing: it heads no row, item or section, and is no key of a sample"
                }
            };
            if seen.insert(url.clone()) {
                ruled.push(Occurrence {
                    url,
                    quote: excerpt(text, at),
                    taken: false,
                    reason: reason.into(),
                });
            }
        }
    }
    ruled
}

fn whole_word(text: &str, term: &str) -> Option<usize> {
    let inside = |c: char| c.is_alphanumeric() || c == '_';
    let lower = text.to_ascii_lowercase();
    let mut starts = lower
        .match_indices(&term.to_ascii_lowercase())
        .map(|(at, _)| at)
        .collect::<Vec<_>>()
        .into_iter();
    starts.find(|&at| !text[..at].ends_with(inside) && !text[at + term.len()..].starts_with(inside))
}
