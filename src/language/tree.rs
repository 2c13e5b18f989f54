//! Directory trees, drawn with box characters or just indented.

use std::ops::Range;

use super::place::is_placeholder;
use super::vocabulary::LISTS;

/// One line of a tree.
pub struct Entry<'a> {
    /// Its path from the tree's root; a folder's ends in a slash.
    pub path: String,
    /// The comment after it.
    pub comment: &'a str,
    /// Its line, from its name on.
    pub line: &'a str,
    /// The bytes of its name in the tree's text.
    pub name: Range<usize>,
}

/// No real tree is deeper, and the bound keeps the paths short.
const DEEPEST: usize = 12;

/// The entries of a code block that holds nothing but names, paths and comments.
pub fn entries(text: &str) -> Vec<Entry<'_>> {
    let (mut entries, mut open) = (Vec::<Entry<'_>>::new(), Vec::<(usize, String)>::new());
    let mut others = 0;
    let mut next = 0;
    for line in text.split('\n') {
        next += line.len() + 1;
        let content = line
            .trim_start_matches(|c: char| c.is_whitespace() || "│├└─┬┣┗┃━|`+-\\📁📂📄".contains(c));
        let indent = line[..line.len() - content.len()].chars().count();
        let (name, comment) = split(content);
        if name.is_empty() || name.starts_with('#') || name == "..." {
            continue;
        }
        let commented = comment.is_empty()
            || !comment.starts_with(|c: char| c.is_alphanumeric() || "\"'={$./~".contains(c));
        let aligned = content[name.len()..].starts_with("  ");
        if !commented && !aligned
            || name.ends_with([':', ',', ';', '{', '('])
            || name.contains(['"', '='])
        {
            others += 1;
            continue;
        }
        while open.pop_if(|(depth, _)| *depth >= indent).is_some() {}
        let above = open.last().map_or("", |(_, path)| path.as_str());
        let rooted = name.starts_with(['~', '/']);
        let path = if above.is_empty() || rooted {
            name.to_owned()
        } else {
            format!("{}/{name}", above.trim_end_matches('/'))
        };
        if let Some(folder) =
            entries.last_mut().filter(|last| last.path == above && !above.ends_with('/'))
        {
            folder.path.push('/');
        }
        if open.len() < DEEPEST {
            open.push((indent, path.clone()));
        }
        let start = next - 1 - content.len();
        entries.push(Entry { path, comment, line: content, name: start..start + name.len() });
    }
    if others > entries.len() / 2 {
        return Vec::new();
    }
    drop_project_folder(&mut entries);
    entries
}

/// A name, which can have spaces inside an absolute path, and the rest of its line.
fn split(content: &str) -> (&str, &str) {
    let spaced = content.starts_with(['~', '/'])
        && LISTS.spaced_folders.iter().any(|folder| content.contains(folder));
    let end = if spaced { content.find("  ") } else { content.find(char::is_whitespace) };
    let (name, comment) = content.split_at(end.unwrap_or(content.len()));
    (name, comment.trim())
}

/// A tree often starts at a stand-in for the project, which is no part of a path.
fn drop_project_folder(entries: &mut [Entry<'_>]) {
    let mut root = String::new();
    for entry in entries {
        if let Some(rest) = entry.path.strip_prefix(&root).filter(|_| !root.is_empty()) {
            entry.path = format!("./{rest}");
            continue;
        }
        let name = entry.path.trim_end_matches('/').to_lowercase();
        let stands_in = LISTS.project_folders.iter().any(|word| name.contains(word));
        let is_project =
            !name.contains('/') && !name.starts_with(['.', '~']) && entry.path.ends_with('/');
        let packaged = LISTS.package_folders.iter().any(|word| name.contains(word));
        root = if is_project && (stands_in || is_placeholder(&name)) && !packaged {
            entry.path.clone()
        } else {
            String::new()
        };
    }
}
