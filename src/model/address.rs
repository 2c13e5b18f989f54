//! The one place where a URL loses what may be a secret: its user, password and parameters.

use std::borrow::Cow;

use url::Url;

/// A URL without user and password. It can still be requested, so it keeps its query.
pub(crate) fn anonymous(mut url: Url) -> Url {
    if !url.username().is_empty() || url.password().is_some() {
        // Only a URL with no host refuses these, and that has no credentials.
        let _ = (url.set_password(None), url.set_username(""));
    }
    url
}

/// The URL of a page itself: without user, password, parameters or fragment.
pub(crate) fn bare(mut url: Url) -> Url {
    if let Cow::Owned(path) = without_parameters(url.path()) {
        url.set_path(&path);
    }
    url.set_query(None);
    url.set_fragment(None);
    anonymous(url)
}

/// A URL or a link's target, absolute or not, as it may be stored or shown: without user, password
/// or parameters. Its fragment stays if that is an anchor, and not parameters such as `#token=…`.
pub(crate) fn public(link: &str) -> Cow<'_, str> {
    let (rest, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
    let anchor = fragment.split('?').next().filter(|part| !part.contains('=')).unwrap_or_default();
    let place = rest.split('?').next().unwrap_or_default();
    let is_slash = |c: char| matches!(c, '/' | '\\');
    let (scheme, rest) = match place.find(is_slash) {
        Some(at) if place[..at].ends_with(':') || place.starts_with("//") => {
            place.split_at(place.len() - place[at..].trim_start_matches(is_slash).len())
        }
        _ => (place, ""),
    };
    let authority = rest.split(is_slash).next().unwrap_or_default();
    let rest = &rest[authority.rfind('@').map_or(0, |at| at + 1)..];
    let (scheme, rest) = (without_parameters(scheme), without_parameters(rest));
    if scheme.len() + rest.len() + anchor.len() == link.len() {
        Cow::Borrowed(link)
    } else {
        Cow::Owned([&*scheme, &*rest, anchor].concat())
    }
}

/// The parameters in a path's segments, such as `jsessionid=1` in `/hooks;jsessionid=1`.
pub(crate) fn path_parameters(path: &str) -> impl Iterator<Item = &str> {
    let parts = path.split('/').flat_map(|segment| segment.split(';').skip(1));
    parts.filter(|part| part.contains('='))
}

fn without_parameters(path: &str) -> Cow<'_, str> {
    if path_parameters(path).next().is_none() {
        return path.into();
    }
    let segments = path.split('/').map(|segment| {
        let parts = segment.split(';').enumerate();
        let kept = parts.filter(|(at, part)| *at == 0 || !part.contains('=')).map(|(_, part)| part);
        kept.collect::<Vec<_>>().join(";")
    });
    segments.collect::<Vec<_>>().join("/").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_link_keeps_its_place_and_its_anchor() {
        for (link, expected) in [
            ("https://me:p@ss@wren.example/a?key=1#events", "https://wren.example/a#events"),
            ("//me@wren.example?key=1", "//wren.example"),
            ("../hooks.md?key=1#é", "../hooks.md#é"),
            ("https://wren.example/a;s=1/b.html;jsessionid=2#c", "https://wren.example/a/b.html#c"),
            ("a;b;id=1", "a;b"),
            ("/a#access_token=1", "/a"),
            ("/#/hooks?key=1", "/#/hooks"),
            ("https://wren.example/@wren/cli", "https://wren.example/@wren/cli"),
            ("packages/@wren//a@b", "packages/@wren//a@b"),
            ("mailto:help@wren.example", "mailto:help@wren.example"),
        ] {
            assert_eq!(public(link), expected);
        }
    }
}
