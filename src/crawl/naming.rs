//! What a path says about a page: its id, its format, and whether it is a page at all.

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::fact::Capability;
use crate::language::Vocabulary;
use crate::model::address;
use crate::page::Format;

const ASSETS: &str = "7z apk atom avif bat bz2 css csv deb dmg docx eot epub exe gif gz ico ipynb \
    jar jhm jpeg jpg js json jsonc jsonl map mjs mov mp3 mp4 msi otf pdf pkg png pptx ps1 py rar \
    rpm rss rst sh svg tar tgz toml ts ttf vsix wasm wav webm webmanifest webp whl woff woff2 xlsx \
    xml xsl xz yaml yml zip";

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
pub(super) fn split_extension(path: &str) -> Option<(&str, &str)> {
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

/// Whether a word is in a list of words that spaces divide.
pub(super) fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a path's extension shows it to be a download or a part of a page.
pub(super) fn is_asset(path: &str) -> bool {
    split_extension(path).is_some_and(|(_, extension)| among(ASSETS, extension))
}

/// The capability that a page or folder is named for, as `hooks` and `cli-hooks` are.
pub(super) fn capability(path: &str) -> Option<Capability> {
    let name = stem(path).rsplit('/').next()?.replace(['-', '_'], " ");
    let hits = Vocabulary::english().scan(&name, &[]);
    let last = hits.last().filter(|hit| hit.range.end == name.len())?;
    last.classes.capabilities().next().or_else(|| {
        let whole = last.range.start == 0 && name.ends_with('s');
        Capability::RATED.into_iter().find(|&capability| whole && last.classes.touch(capability))
    })
}

/// A URL's path with its escapes undone.
pub(super) fn decoded(path: &str) -> std::borrow::Cow<'_, str> {
    percent_decode_str(path).decode_utf8_lossy()
}

/// What every URL of one page has in common.
pub(super) fn key(url: &Url) -> String {
    let host = &url[Position::BeforeHost..Position::AfterPort];
    [host, "/", &id_of(&decoded(url.path()))].concat()
}

/// The URL of a file's path under a folder's URL.
pub(super) fn under(folder: &Url, path: &str) -> Url {
    let mut url = folder.clone();
    if let Ok(mut segments) = url.path_segments_mut() {
        segments.pop_if_empty().extend(path.split('/'));
    }
    url
}

/// Whether two URLs are on one host and port, over either scheme.
pub(super) fn same_site(a: &Url, b: &Url) -> bool {
    a[Position::BeforeHost..Position::AfterPort] == b[Position::BeforeHost..Position::AfterPort]
}

/// Whether `url` is on the host of `given`, over the same scheme or a safer one.
pub(super) fn is_at(given: &Url, url: &Url) -> bool {
    given.host() == url.host()
        && given.port() == url.port()
        && (given.scheme() == url.scheme() || url.scheme() == "https")
}

/// A URL's path under a folder's URL, if it is there. The folder's own is empty.
pub(super) fn within<'a>(folder: &Url, url: &'a Url) -> Option<&'a str> {
    let rest = url.path().strip_prefix(folder.path().trim_end_matches('/'))?;
    let rest = rest.strip_prefix('/').or(rest.is_empty().then_some(rest))?;
    same_site(folder, url).then_some(rest)
}

/// The same path under another folder.
pub(super) fn rebase(url: &Url, from: &Url, onto: &Url) -> Option<Url> {
    onto.join(&format!("./{}", within(from, url)?)).ok()
}

/// Whether a URL is that of a Markdown file.
pub(super) fn is_markdown(url: &Url) -> bool {
    format_of(url.path()) == Some(Format::Markdown)
}

/// Where a link or a redirect leads, if that is on the web.
pub(super) fn follow(base: &Url, target: &str) -> Option<Url> {
    let mut url = base.join(target).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.set_fragment(None);
    Some(address::anonymous(url))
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

    #[test]
    fn a_name_is_a_capabilitys_only_when_it_ends_in_its_noun() {
        let named = ["a/cli-hooks.html", "sub_agents/", "commands", "hooks-faq", "shell-commands"];
        let expected = [Capability::Hooks, Capability::Agents, Capability::Commands].map(Some);
        assert_eq!(named.map(capability), [expected[0], expected[1], expected[2], None, None]);
    }
}
