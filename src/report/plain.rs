//! Makes outside text safe to print: on a terminal, and in a CI log that obeys commands.

use crate::render::escape::is_hidden;

/// The text as one harmless line with as many characters, so that columns still hold.
///
/// GitHub's runner takes `::` at the start of a line, and `##[` anywhere, for a command. Each gets
/// a look-alike character.
pub fn plain(text: &str) -> String {
    let printable = |character: char| match character {
        _ if !is_hidden(character) => character,
        _ if character.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    let line = text.chars().map(printable).collect::<String>().replace("##[", "##［");
    if line.trim_start().starts_with("::") { line.replacen(':', "∶", 1) } else { line }
}
