//! Names that become file names, and so must be safe on every system.

use crate::error::{Error, Result};

/// A platform's name in lower case, if it can name a folder.
pub fn platform_name(given: &str) -> Result<String> {
    let name = given.trim().to_ascii_lowercase();
    is_portable(&name).then_some(name).ok_or_else(|| {
        Error::Usage(format!(
            "`{given}` cannot name a platform: use up to 64 letters, digits, `-`, `_` and `.`, \
             starting with a letter or a digit, and no name that Windows reserves"
        ))
    })
}

/// Whether a lower-case name is one file in its folder on Linux, macOS and Windows alike.
pub(crate) fn is_portable(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    let numbered = stem.strip_suffix(|last: char| last.is_ascii_digit());
    let device =
        ["con", "prn", "aux", "nul"].contains(&stem) || matches!(numbered, Some("com" | "lpt"));
    let plain =
        name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b"-_.".contains(&b));
    plain
        && !device
        && name.len() <= 64
        && !name.ends_with('.')
        && name.starts_with(|c: char| c.is_ascii_alphanumeric())
}
