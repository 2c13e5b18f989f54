//! Cuts a text down to a quote.

/// The longest quote, in bytes.
pub const QUOTE: usize = 320;

/// Whole words of a text, on one line and no longer than a quote, that include the byte `around`.
pub fn excerpt(text: &str, around: usize) -> String {
    let start = match around.checked_sub(QUOTE / 2).filter(|_| text.len() > QUOTE) {
        Some(early) => text[..text.floor_char_boundary(early)].rfind(' ').unwrap_or(0),
        None => 0,
    };
    let mut quote = String::with_capacity((text.len() - start).min(QUOTE + " …".len()));
    for word in text[start..].split_whitespace() {
        if !quote.is_empty() && quote.len() + word.len() > QUOTE {
            return quote + " …";
        }
        quote += if quote.is_empty() { "" } else { " " };
        quote += &word[..word.floor_char_boundary(4 * QUOTE)];
    }
    quote
}
