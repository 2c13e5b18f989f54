//! Makes outside text safe to print: on a terminal, and in a CI log that obeys commands.

/// Whether a character moves the cursor, reorders its neighbours or hides text.
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}'
                | '\u{200e}'..='\u{200f}'
                | '\u{2028}'..='\u{202e}'
                | '\u{2066}'..='\u{2069}'
                | '\u{e0000}'..='\u{e007f}'
        )
}

/// The text as one harmless line with as many characters, so that columns still hold.
///
/// GitHub's runner takes `::` at the start of a line, and `##[` anywhere, for a command. Each gets
/// a look-alike character.
pub fn plain(text: &str) -> String {
    let printable = |character: char| match character {
        _ if !is_unprintable(character) => character,
        _ if character.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    let line = text.chars().map(printable).collect::<String>().replace("##[", "##［");
    if line.trim_start().starts_with("::") { line.replacen(':', "∶", 1) } else { line }
}
