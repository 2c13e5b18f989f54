//! Splits a name that is written in camel case.

/// The parts of a run of letters: `preToolUse` and `beforeLLMCall` have three each, and `URLs` one.
pub(crate) fn parts(mut run: &str) -> impl Iterator<Item = &str> {
    let turns = |rest: &[u8]| {
        matches!(
            rest,
            [b'a'..=b'z', b'A'..=b'Z', ..]
                | [b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]
        )
    };
    std::iter::from_fn(move || {
        let end =
            (0..run.len()).find(|&at| turns(&run.as_bytes()[at..])).map_or(run.len(), |at| at + 1);
        let part;
        (part, run) = run.split_at(end);
        (!part.is_empty()).then_some(part)
    })
}
