//! The words in the names that a site gives its classes, components and files.

use crate::model::camel_case;

/// Splits `theme-admonition`, `admonitionHeading_x3` or `Tabs.Item` into words.
pub(crate) fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(['-', '_', '.', ' ']).flat_map(camel_case::parts)
}

/// Whether a name holds one of these words.
pub(super) fn says(name: &str, wanted: &[&str]) -> bool {
    words(name).any(|word| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(word)))
}

/// The classes in an attribute that say what an element is. Utility classes that only apply under
/// a condition, or that set a colour or a size, do not.
pub(super) fn telling(classes: &str) -> impl Iterator<Item = &str> {
    let utilities =
        ["text-", "bg-", "border-", "has-", "with-", "no-", "not-", "w-", "h-", "ring-"];
    classes.split_ascii_whitespace().filter(move |class| {
        !class.contains([':', '[', '/'])
            && !utilities.iter().any(|utility| unprefixed(class).starts_with(utility))
    })
}

/// A class without the prefix that a theme puts before every utility.
pub(super) fn unprefixed(class: &str) -> &str {
    ["_", "nx-", "tw-"].iter().find_map(|prefix| class.strip_prefix(prefix)).unwrap_or(class)
}
