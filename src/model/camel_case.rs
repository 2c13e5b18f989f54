//! Splits a name that is written in camel case.

/// The parts of a run of letters: `preToolUse` has three, and `HTMLPage` one.
pub(crate) fn parts(mut run: &str) -> impl Iterator<Item = &str> {
    let turns = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    std::iter::from_fn(move || {
        let end = run.as_bytes().windows(2).position(turns).map_or(run.len(), |at| at + 1);
        let part;
        (part, run) = run.split_at(end);
        (!part.is_empty()).then_some(part)
    })
}
