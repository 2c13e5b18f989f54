//! Reads YAML a line at a time. Unlike a parser, that copes with the fragments and placeholders in
//! docs, and each part is a slice of its line, so it keeps its place in the source.

/// A line of YAML that is neither blank nor a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct YamlLine<'a> {
    /// The bytes before its key or value, the dashes of list items included.
    pub indent: usize,
    /// Whether it starts a list item.
    pub item: bool,
    /// Its key, without quotes.
    pub key: Option<&'a str>,
    /// Its value as written, without a comment.
    pub value: &'a str,
}

impl<'a> YamlLine<'a> {
    /// Reads `key: value`, `- value`, or a line that goes on with a value.
    pub fn read(line: &'a str) -> Option<Self> {
        Self::parted_by(':', line)
    }

    /// Reads a line whose key ends at `separator`, which for TOML is `=`.
    pub(super) fn parted_by(separator: char, line: &'a str) -> Option<Self> {
        let (mut rest, mut item) = (line.trim_start(), false);
        while let Some(after) =
            rest.strip_prefix('-').filter(|after| after.starts_with([' ', '\t']))
        {
            (rest, item) = (after.trim_start(), true);
        }
        if rest.is_empty() || rest.starts_with('#') {
            return None;
        }
        let indent = line.len() - rest.len();
        let content = without_comment(rest);
        // People leave out the space after a top-level key, though YAML asks for it.
        let ends_key = |&(at, _): &(usize, &str)| {
            separator != ':'
                || indent == 0 && !content[at + 1..].starts_with("//")
                || content[at + 1..].chars().next().is_none_or(char::is_whitespace)
        };
        let start = quoted(content).map_or(0, |inside| inside.len() + 2);
        let mut ends = content.match_indices(separator).skip_while(|&(at, _)| at < start);
        Some(match ends.find(ends_key) {
            Some((at, _)) => {
                let (key, value) =
                    (content[..at].trim_end(), without_comment(rest[at + 1..].trim_start()));
                Self { indent, item, key: Some(quoted(key).unwrap_or(key)), value }
            }
            None => Self { indent, item, key: None, value: content },
        })
    }

    /// Its value without quotes. The `|` or `>` that announces a block is no value.
    pub fn scalar(&self) -> &'a str {
        match quoted(self.value) {
            Some(inside) if inside.len() + 2 == self.value.len() => inside,
            _ if matches!(self.value.trim_end_matches(['-', '+']), "|" | ">") => &self.value[..0],
            _ => self.value,
        }
    }
}

/// The content of the string in quotes that `text` starts with.
fn quoted(text: &str) -> Option<&str> {
    let quote = text.bytes().next().filter(|quote| b"\"'".contains(quote))?;
    let mut at = 1;
    loop {
        match (quote, &text.as_bytes().get(at..)?) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (_, [byte, ..]) if *byte == quote => return Some(&text[1..at]),
            _ => at += 1,
        }
    }
}

fn without_comment(text: &str) -> &str {
    let start = quoted(text).map_or(0, |inside| inside.len() + 2);
    let opens =
        |&(at, _): &(usize, &str)| at >= start && (at == 0 || text[..at].ends_with([' ', '\t']));
    text[..text.match_indices('#').find(opens).map_or(text.len(), |(at, _)| at)].trim_end()
}
