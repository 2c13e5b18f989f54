//! What the start of a line of Markdown says: its indentation, list marker, fence or admonition.

use super::tag::{self, Tag};
use crate::page::Code;
use crate::page::role::{Element, NOTE_KINDS, Role, note_label};

/// The first line of `text`, without its end, and the lines after it.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    match memchr::memchr(b'\n', text.as_bytes()) {
        Some(end) => (text[..end].trim_end_matches('\r'), &text[end + 1..]),
        None => text.split_at(text.len()),
    }
}

/// A line's indentation in columns, and the rest of it.
pub(super) fn split_indent(line: &str) -> (usize, &str) {
    let rest = line.trim_start_matches([' ', '\t']);
    let step = |column, byte| if byte == b'\t' { column + 4 - column % 4 } else { column + 1 };
    (line[..line.len() - rest.len()].bytes().fold(0, step), rest)
}

/// The length of the list marker that `text` starts with.
pub(in crate::page) fn list_marker(text: &str) -> Option<usize> {
    let digits = text.bytes().take(9).take_while(u8::is_ascii_digit).count();
    let marks: &[u8] = if digits == 0 { b"-*+" } else { b".)" };
    let bytes = text.as_bytes();
    let spaced = matches!(bytes.get(digits + 1), Some(b' ' | b'\t'));
    (spaced && marks.contains(&bytes[digits])).then_some(digits + 1)
}

/// Whether the line is a rule, or the underline of a heading.
pub(in crate::page) fn is_rule(text: &str) -> bool {
    let Some(mark) = text.bytes().next().filter(|mark| b"-*_=".contains(mark)) else {
        return false;
    };
    text.bytes().all(|byte| byte == mark || byte == b' ')
}

/// How many pipes in a table's row are not escaped.
pub(super) fn pipes(row: &str) -> usize {
    memchr::memchr_iter(b'|', row.as_bytes()).filter(|&at| !row[..at].ends_with('\\')).count()
}

/// The fence that `text` starts with, and its info string.
pub(super) fn fence(text: &str) -> Option<(&str, &str)> {
    let mark = text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (fence, info) = text.split_at(text.len() - text.trim_start_matches(mark).len());
    (fence.len() >= 3 && !info.contains(mark) || fence.len() >= 3 && mark == '~')
        .then(|| (fence, info.trim()))
}

/// The language and title in a fence's info string.
pub(super) fn describe(info: &str) -> Code {
    let info = info.trim_start_matches(['{', '.', ' ']);
    let end = info.find([' ', '\t', ':', '{', '}', '[', ',']).unwrap_or(info.len());
    let (language, rest) = if info[..end].contains('=') { ("", info) } else { info.split_at(end) };
    if rest.is_empty() {
        return Code { language: language.to_lowercase(), ..Code::default() };
    }
    let named = ["title=", "filename=", "file=", "tab=", "label=", "name="]
        .iter()
        .find_map(|key| Some(tag::value(rest.split_once(key)?.1)?.0));
    let bracketed = || Some(rest.split_once('[')?.1.split_once(']')?.0);
    let is_option = |word: &str| {
        word.contains(['=', '{', '}', '"', '\'', '['])
            || ["lines", "wrap", "expandable", "copy", "showLineNumbers", "twoslash"]
                .contains(&word)
    };
    let bare = || {
        let words = rest.trim_start_matches(':').split_whitespace();
        words
            .take_while(|word| !is_option(word) && !word.starts_with(','))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let title = named.or_else(bracketed).map_or_else(bare, str::to_owned);
    Code { language: language.to_lowercase(), title, ..Code::default() }
}

/// The role of `:::kind title`, given what follows the colons.
pub(super) fn directive(text: &str) -> Role {
    let text = text.trim_start_matches([' ', '{']);
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(text.len());
    let (kind, rest) = text.split_at(end);
    let braced = Tag::braced(rest).and_then(|(tag, _)| Some(tag.attribute("title")?.into_owned()));
    let title = braced.as_deref().unwrap_or(rest).trim_matches([' ', '\\', '[', ']', '}', '"']);
    let title = title.replace('`', "");
    match kind {
        "code-group" | "tabs" | "tab-set" | "steps" => Role::Block,
        "tab" | "tab-item" => Role::Tab(title),
        "details" | "dropdown" => Role::Panel(title),
        _ => Role::Note(note_label(kind, &title)),
    }
}

/// The role of a line that opens an indented block: `!!! note`, `??? note` or `=== "tab"`.
pub(super) fn admonition(text: &str) -> Option<Role> {
    let mark = text.get(..3).filter(|mark| ["!!!", "???", "==="].contains(mark))?;
    let rest = text[3..].trim_start_matches(['+', '!']).trim();
    let (kind, title) = rest.split_once(' ').unwrap_or((rest, ""));
    if mark == "===" {
        return Some(Role::Tab(rest.strip_prefix('"')?.strip_suffix('"')?.replace('`', "")));
    }
    let named = kind.starts_with(char::is_alphabetic) && (title.is_empty() || title.contains('"'));
    (named || NOTE_KINDS.contains(&kind.to_lowercase().as_str())).then(|| {
        let title = title.split('"').nth(1).unwrap_or(title);
        Role::Note(note_label(kind, &title.replace('`', "")))
    })
}

/// Whether the line starts one of MDX's `import` or `export` statements.
pub(super) fn is_module_code(line: &str) -> bool {
    if let Some(rest) = line.strip_prefix("import ") {
        return rest.starts_with(['{', '"', '\''])
            || rest.contains(" from '")
            || rest.contains(" from \"");
    }
    let declarations = ["const ", "let ", "default ", "function ", "async function ", "{"];
    line.strip_prefix("export ")
        .is_some_and(|rest| declarations.iter().any(|word| rest.starts_with(word)))
}
