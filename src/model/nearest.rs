//! The name that a mistyped one is most like.

/// Comparing takes time by length, and nothing longer than this is a slip.
const LONGEST: usize = 64;

/// The name that is most like a wrong one, if any is at all alike.
pub fn nearest<'a>(
    wrong: &str,
    names: impl DoubleEndedIterator<Item = &'a str>,
) -> Option<&'a str> {
    let fold = |name: &str| name.to_lowercase().replace(['_', '-'], "");
    let wrong = fold(Some(wrong).filter(|own| own.len() <= LONGEST)?);
    let likeness = |name: &str| {
        let name = fold(name);
        let likeness = strsim::normalized_damerau_levenshtein(&wrong, &name)
            .max(strsim::sorensen_dice(&wrong, &name));
        if name.contains(&wrong) { likeness.max(0.5) } else { likeness }
    };
    let alike = names.rev().map(|name| (likeness(name), name));
    alike.filter(|own| own.0 >= 0.5).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}
