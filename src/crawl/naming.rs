//! What a path says about a page: its id, its format, and whether it is a page at all.

use crate::page::Format;

const FORMATS: [(&str, Format); 7] = [
    ("md", Format::Markdown),
    ("mdx", Format::Markdown),
    ("markdown", Format::Markdown),
    ("html", Format::Html),
    ("htm", Format::Html),
    ("xhtml", Format::Html),
    ("txt", Format::Text),
];

/// A path's last extension and what comes before it.
fn split_extension(path: &str) -> Option<(&str, &str)> {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'))
}

/// The format that a path's extension declares.
pub(super) fn format_of(path: &str) -> Option<Format> {
    let (_, extension) = split_extension(path)?;
    FORMATS.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension)).map(|known| known.1)
}

/// A path without what differs between the forms of one page: extension, `index`, final slash.
pub(super) fn stem(mut path: &str) -> &str {
    // `hooks.html.md` is the Markdown copy of `hooks.html`.
    while let Some((before, _)) = split_extension(path).filter(|_| format_of(path).is_some()) {
        path = before;
    }
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    if name.eq_ignore_ascii_case("index") { folder } else { path }.trim_matches('/')
}

/// The id of the page at a path under the docs root. Sites lower-case their sources' names.
pub(super) fn id_of(path: &str) -> String {
    match stem(path) {
        "" => "index".to_owned(),
        stem => stem.to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_a_page_has_one_id() {
        for path in ["cli/Hooks.MD", "cli/hooks/", "cli/hooks/index.html", "cli/hooks.html.md"] {
            assert_eq!(id_of(path), "cli/hooks", "{path}");
        }
        assert_eq!([id_of(""), id_of("index.md"), id_of("v1.2/a")], ["index", "index", "v1.2/a"]);
    }
}
