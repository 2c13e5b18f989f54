//! Text from outside, made safe to stand in Markdown: it stays text, wherever it is shown.
//!
//! Every function drops terminal escapes and invisible controls, and all but [`fence`] give one line.

use std::fmt::Write;

use crate::model::address;

/// Stands between a sign and a name that a forge would make a mention or a reference of.
const JOINER: &str = "&#8288;";

/// Whether a character steers a terminal, reorders text, or hides in it.
pub(crate) fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{061c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

/// The visible characters of a text, on one line with single spaces. Nothing is escaped.
pub fn visible(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !text.contains("  ") {
        return text.trim().to_owned();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace().filter(|word| !word.chars().all(is_hidden)) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.extend(word.chars().filter(|&c| !is_hidden(c)));
    }
    line
}

/// Running text: safe in a paragraph, a heading, a list item, a link's label or a table cell.
pub fn text(text: &str) -> String {
    let line = visible(text);
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut out = String::with_capacity(line.len() + 8);
    let mut copied = 0;
    for (at, sign) in line.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_punctuation()) {
        out.push_str(&line[copied..at]);
        copied = at + 1;
        let (c, before, after) = (char::from(sign), &line[..at], &line[copied..]);
        let follows_word = before.ends_with(char::is_alphanumeric);
        let precedes_word = after.starts_with(char::is_alphanumeric);
        let escaped = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '$' => true,
            '_' => !(follows_word && precedes_word),
            '&' => precedes_word || after.starts_with('#'),
            '#' => !follows_word,
            '-' | '+' | '=' => at == 0,
            ')' => at == digits && at > 0,
            // A list's number, or an address that would become a link by itself.
            '.' => (at == digits && at > 0 && !precedes_word) || before.ends_with("www"),
            ':' => after.starts_with("//"),
            '{' => after.starts_with(['{', '%']) || before.ends_with('{'),
            '%' => before.ends_with('{'),
            '!' => after.is_empty(),
            _ => false,
        };
        if escaped {
            out.push('\\');
        }
        match c {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            _ => out.push(c),
        }
        let numbered = after.starts_with(|c: char| c.is_ascii_digit());
        if (c == '@' && precedes_word)
            || (numbered && (c == '#' || c == '!' || (c == '-' && before.ends_with("GH"))))
        {
            out.push_str(JOINER);
        }
    }
    out + &line[copied..]
}

/// A code span, with its backticks. In a table, use [`code_cell`].
pub fn code(text: &str) -> String {
    let line = defuse_markers(&visible(text));
    if line.is_empty() {
        return line;
    }
    let ticks = "`".repeat(longest_ticks(&line) + 1);
    let space = if line.starts_with('`') || line.ends_with('`') { " " } else { "" };
    format!("{ticks}{space}{line}{space}{ticks}")
}

/// A code span for a table cell, where even a code span's pipe would end the cell.
pub fn code_cell(text: &str) -> String {
    // Readers disagree on a pipe after a backslash, so that pair is kept apart.
    let span = code(text);
    if span.contains('|') { span.replace("\\|", "\\ |").replace('|', "\\|") } else { span }
}

/// A link's target, or nothing if it is not an http(s) URL. Credentials are dropped.
pub fn url(url: &str) -> Option<String> {
    let url = address::anonymous(url::Url::parse(url).ok()?);
    matches!(url.scheme(), "http" | "https").then_some(())?;
    let (origin, rest) = url.as_str().split_at(url[..url::Position::BeforePath].len());
    if origin.contains(|c: char| !c.is_ascii_alphanumeric() && !":/.-_[]".contains(c)) {
        return None;
    }
    let mut out = String::with_capacity(url.as_str().len());
    out.push_str(origin);
    for c in rest.chars() {
        if c.is_ascii_alphanumeric() || "-._~:/?#@!$&+,;=%".contains(c) {
            out.push(c);
        } else {
            let _ = write!(out, "%{:02X}", u32::from(c));
        }
    }
    Some(out)
}

/// A link with a label of plain text. What is no http(s) URL is shown as code, not linked.
pub fn link(label: &str, target: &str) -> String {
    url(target).map_or_else(|| code_cell(target), |url| format!("[{}]({url})", text(label)))
}

/// A fenced code block that nothing inside it can close, with no line end after it.
pub fn fence(sample: &str, language: &str) -> String {
    let shown = |c: &char| matches!(c, '\n' | '\t') || !is_hidden(*c);
    let sample = defuse_markers(&sample.chars().filter(shown).collect::<String>());
    let ticks = "`".repeat(longest_ticks(&sample).max(2) + 1);
    // A forge runs or draws some languages, and shows only the others as text.
    let is_drawn = ["mermaid", "math", "geojson", "topojson", "stl", "suggestion"];
    let language = language.to_ascii_lowercase();
    let is_name = language.chars().all(|c| c.is_ascii_alphanumeric() || "+-_".contains(c));
    let language = if is_name && !is_drawn.contains(&&*language) { &language } else { "text" };
    // Tools that read by line know no fences. An indent, which Markdown takes off again, keeps
    // a line from passing for a heading, a row or a merge conflict there.
    let lines = sample.trim_end().trim_start_matches('\n').lines();
    let misleads = lines.clone().any(|line| line.starts_with(['#', '|', '<', '>', '=']));
    let indent = if misleads { "  " } else { "" };
    let mut out = format!("{indent}{ticks}{language}\n");
    for line in lines {
        let _ = writeln!(out, "{}", format!("{indent}{line}").trim_end());
    }
    format!("{out}{indent}{ticks}")
}

/// Breaks platspec's own markers, so that not even a search for one finds it in code.
fn defuse_markers(code: &str) -> String {
    if code.contains(':') { code.replace("platspec:", "platspec :") } else { code.to_owned() }
}

fn longest_ticks(text: &str) -> usize {
    let runs = text.bytes().scan(0, |run, byte| {
        *run = if byte == b'`' { *run + 1 } else { 0 };
        Some(*run)
    });
    runs.max().unwrap_or(0)
}
