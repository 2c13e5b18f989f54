//! The docs root: the folder that a `docs_url` stands for.

use url::Url;

use super::{naming, scope};

/// Whether a segment is what sites call the folder of their docs.
fn names_docs(segment: &str) -> bool {
    ["docs", "doc", "documentation", "manual"].iter().any(|name| name.eq_ignore_ascii_case(segment))
}

/// The folder that holds the docs, as far as the URL alone tells. Its path ends with a slash.
pub(super) fn of(url: &Url) -> Url {
    let mut segments: Vec<&str> = url.path().split('/').filter(|part| !part.is_empty()).collect();
    if naming::format_of(url.path()).is_some() {
        segments.pop();
    }
    if let Some(docs) = segments.iter().position(|segment| names_docs(segment)) {
        let editions = segments[docs + 1..].iter().take_while(|segment| {
            scope::is_english(segment) || scope::is_version(segment) || **segment == "latest"
        });
        segments.truncate(docs + 1 + editions.count());
    }
    segments.push("");
    let mut root = url.clone();
    root.set_path(&segments.join("/"));
    root.set_query(None);
    root.set_fragment(None);
    root
}
