//! Tells what may hold content that cannot be read from what only decorates a page, in any markup,
//! and gives it a name that a rebuild of the site does not change.

use super::classes::{self, says};
use super::role::Element;
use super::{Text, Unread, UnreadKind};

/// The most bytes in a name.
const MAX_NAME: usize = 80;

/// The most pixels on a side of an icon.
const ICON_SIZE: f32 = 64.0;

const ICONS: &[&str] = &[
    "icon", "icons", "codicon", "octicon", "lucide", "favicon", "emoji", "twemoji", "badge",
    "badges", "shields", "logo", "logos", "avatar", "avatars", "spacer", "pixel",
];

/// Words for what lays out a page or leads around it.
const FURNITURE: &[&str] = &[
    "anchor",
    "arrow",
    "backdrop",
    "break",
    "breadcrumb",
    "breadcrumbs",
    "button",
    "btn",
    "caret",
    "chevron",
    "clear",
    "clearfix",
    "copy",
    "divider",
    "feedback",
    "footer",
    "gap",
    "indicator",
    "line",
    "nav",
    "overlay",
    "pager",
    "pagination",
    "permalink",
    "restore",
    "scroll",
    "sentinel",
    "separator",
    "shadow",
    "sidebar",
    "space",
    "spacing",
    "target",
    "toc",
    "tocinline",
    "toggle",
    "tooltip",
];

/// How the classes start that only set a box's place, size or look.
const LAYOUT: &[&str] = &[
    "absolute",
    "align",
    "aspect",
    "block",
    "border",
    "bottom",
    "col",
    "d",
    "fixed",
    "flex",
    "float",
    "grow",
    "hidden",
    "inline",
    "inset",
    "items",
    "justify",
    "left",
    "m",
    "max",
    "mb",
    "min",
    "ml",
    "mr",
    "mt",
    "mx",
    "my",
    "opacity",
    "overflow",
    "p",
    "pb",
    "pl",
    "pointer",
    "pr",
    "pt",
    "px",
    "py",
    "relative",
    "right",
    "rounded",
    "row",
    "shrink",
    "size",
    "sticky",
    "top",
    "transition",
    "z",
];

const WAITING: &[&str] = &["loading", "loader", "skeleton", "spinner", "shimmer", "pulse"];

pub(super) fn named(kind: UnreadKind, name: &str) -> Unread {
    Unread { kind, name: Text::running(&name[..name.floor_char_boundary(MAX_NAME)]).plain }
}

/// A tab whose panel is empty or absent.
pub(super) fn tab(label: &str) -> Unread {
    named(UnreadKind::Tab, if label.is_empty() { "tab" } else { label })
}

/// An image, a drawing, a film or an embedded page, unless it is an icon or the like.
pub(super) fn media(tag: &str, element: &impl Element) -> Option<Unread> {
    let sides = || ["width", "height", "size"].into_iter().filter_map(|side| pixels(element, side));
    let small = sides().next().is_some() && sides().all(|side| side <= ICON_SIZE);
    if small || is_decoration(element) || has_class(element, ICONS) {
        return None;
    }
    let label = element.first_of(&["alt", "title", "aria-label"]).unwrap_or_default();
    let source = element.first_of(&["data-src", "src", "data", "url"]).unwrap_or_default();
    image(tag, &label, &source)
}

/// An image with these words and this address, unless they call it an icon or the like.
pub(super) fn image(tag: &str, label: &str, source: &str) -> Option<Unread> {
    let source = if source.starts_with("data:") { "" } else { source };
    let (label, file) = (label.trim(), built_file(source));
    // A longer text describes a picture, in which an icon may well be seen.
    let names_icon = |name: &str| classes::words(name).count() <= 4 && says(name, ICONS);
    let is_emoji = !label.is_empty() && !label.contains(char::is_alphanumeric)
        || label.starts_with(':') && label.ends_with(':');
    if is_emoji || names_icon(label) || names_icon(&file) || path(source).split('/').any(names_icon)
    {
        return None;
    }
    Some(named(
        UnreadKind::Image,
        [label, &file].into_iter().find(|name| !name.is_empty()).unwrap_or(tag),
    ))
}

/// Whether an `svg` is a picture by its own account. Icons declare no size, or a small one.
pub(super) fn is_picture(svg: &impl Element) -> bool {
    let is_wide = || {
        let view = svg.attribute("viewBox")?;
        let mut sides = view.split([' ', ',']).filter_map(|side| side.parse::<f32>().ok()).skip(2);
        let (width, height) = (sides.next()?, sides.next()?);
        Some(height > ICON_SIZE && (width > 1.3 * height || height > 1.3 * width))
    };
    pixels(svg, "width").is_some_and(|width| width > ICON_SIZE)
        || svg.attribute("role").is_some_and(|role| role == "img")
            && svg.first_of(&["aria-label"]).is_some_and(|label| label.contains(' '))
        || is_wide() == Some(true)
}

/// A script, unless it only describes the page to search engines.
pub(super) fn script(element: &impl Element) -> Option<Unread> {
    let file = built_file(&element.attribute("src").unwrap_or_default());
    let describes = element.attribute("type").is_some_and(|kind| kind.contains("ld+json"));
    (!describes).then(|| named(UnreadKind::Script, if file.is_empty() { "script" } else { &file }))
}

/// A component with nothing in it, unless it is an icon or furniture.
pub(super) fn component(name: &str, element: &impl Element) -> Option<Unread> {
    let small = pixels(element, "size").is_some_and(|size| size <= ICON_SIZE);
    let furniture = says(name, ICONS) || says(name, FURNITURE) || has_class(element, ICONS);
    let kind = if says(name, WAITING) { UnreadKind::Placeholder } else { UnreadKind::Component };
    (!small && !furniture && !is_decoration(element)).then(|| named(kind, name))
}

/// A standard element with nothing in it, if it waits for content. `marked` says that it has a
/// `data-` attribute, by which a script can find it.
pub(super) fn empty(tag: &str, element: &impl Element, marked: bool) -> Option<Unread> {
    let busy = element.attribute("aria-busy").is_some_and(|busy| busy == "true")
        || element.attribute("role").is_some_and(|role| role == "progressbar");
    if busy || has_class(element, WAITING) || has_class(element, &["placeholder"]) {
        return Some(named(UnreadKind::Placeholder, "loading"));
    }
    let id = element.first_of(&["id"]).unwrap_or_default();
    let all = element.first_of(&["class", "className"]).unwrap_or_default();
    let own = |class: &&str| {
        let first = classes::unprefixed(class).trim_start_matches('-').split('-').next();
        !LAYOUT.contains(&first.unwrap_or_default())
    };
    let class = classes::telling(&all).find(own).unwrap_or_default();
    let waits = match tag {
        "table" | "tbody" => true,
        "div" | "section" | "ul" | "ol" | "dl" | "pre" | "figure" => {
            marked || !id.is_empty() || !class.is_empty()
        }
        // With only an id, these are anchors.
        "span" | "p" | "code" => marked,
        _ => false,
    };
    let furniture =
        [ICONS, FURNITURE].iter().any(|words| says(&id, words) || has_class(element, words));
    if !waits || furniture || is_decoration(element) {
        return None;
    }
    let id = if id.contains(|c: char| c.is_ascii_digit() || ":«_".contains(c)) { "" } else { &id };
    // CSS modules end a class with `_` and a hash, and other tools make it of little else.
    let class = class.split('_').next().filter(|class| !class.contains(char::is_numeric));
    let mut names = [id, class.unwrap_or_default()].into_iter();
    Some(named(UnreadKind::Script, names.find(|name| !name.is_empty()).unwrap_or(tag)))
}

/// The attributes by which a library fills an element from elsewhere.
pub(super) const FETCHERS: &[&str] = &[
    "hx-get",
    "hx-post",
    "data-hx-get",
    "data-hx-post",
    "up-defer",
    "x-html",
    "v-html",
    "ng-include",
    "w3-include-html",
    "data-include",
    "data-load",
    "data-fetch",
];

/// The most bytes of text that an element shows while it waits for its content.
pub(super) const MAX_WAITING: usize = 80;

/// An element with a few words, if its markup says that they only stand in for its content.
pub(super) fn stand_in(tag: &str, element: &impl Element) -> Option<Unread> {
    let is_box = ["div", "section", "p", "span", "table", "tbody", "ul", "ol"].contains(&tag);
    let is_frame = tag.contains('-') && element.attribute("src").is_some();
    let waits = || {
        FETCHERS.iter().any(|name| element.attribute(name).is_some())
            || element.attribute("aria-busy").is_some_and(|busy| busy == "true")
            || has_class(element, WAITING)
    };
    (is_frame || (is_box || tag.contains('-')) && waits())
        .then(|| named(UnreadKind::Placeholder, "loading"))
}

/// Whether an attribute can tell a script what to put in its element.
pub(super) fn is_script_mark(attribute: &str) -> bool {
    let of_themes = ["as", "state", "orientation", "slot", "line", "astro", "v", "pagefind"];
    let name = attribute.strip_prefix("data-").and_then(|name| name.split('-').next());
    name.is_some_and(|name| !of_themes.contains(&name)) && !says(attribute, FURNITURE)
        || FETCHERS.contains(&attribute)
}

/// Whether a paragraph only asks the reader to wait, as "Loading events…" does.
pub(super) fn is_waiting(paragraph: &str) -> bool {
    let words = paragraph.trim_end_matches(['.', '…', '!', ' ']);
    let trails = paragraph.ends_with('…') || paragraph.ends_with("...");
    let opens = |start: &str| {
        words.get(..start.len()).is_some_and(|first| first.eq_ignore_ascii_case(start))
    };
    words.len() < 48
        && (trails && ["loading", "fetching", "please wait"].into_iter().any(opens)
            || ["Loading", "Please wait", "One moment", "Just a moment"].contains(&words))
}

/// The file at the end of an address.
pub(super) fn file(address: &str) -> &str {
    path(address).trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

fn path(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}

/// A file's name without the hash that a bundler adds: `a.4f2c9e1b.js` and `a-Bx_9-aZq.js` are `a.js`.
fn built_file(address: &str) -> String {
    let name = file(address);
    let (stem, rest) = name.split_once('.').unwrap_or((name, ""));
    let is_hash = |part: &str| {
        part.len() >= 5 && part.contains(|c: char| c.is_ascii_digit())
            || part.len() >= 8 && part.bytes().skip(1).any(|byte| byte.is_ascii_uppercase())
            || part.len() >= 6 && part.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let ending = stem.split_at_checked(stem.len().saturating_sub(9));
    let stem = match ending.and_then(|(start, end)| Some((start, end.strip_prefix('-')?))) {
        Some((start, end)) if is_hash(end) => start,
        _ => stem,
    };
    let kept: Vec<_> = stem.split(['-', '_']).take_while(|part| !is_hash(part)).collect();
    match rest.rsplit('.').next().unwrap_or_default() {
        _ if kept.is_empty() => String::new(),
        "" => kept.join("-"),
        extension => format!("{}.{extension}", kept.join("-")),
    }
}

fn has_class(element: &impl Element, words: &[&str]) -> bool {
    let all = element.first_of(&["class", "className"]).unwrap_or_default();
    classes::telling(&all).any(|class| says(class, words))
}

fn is_decoration(element: &impl Element) -> bool {
    element.attribute("aria-hidden").is_some_and(|hidden| hidden == "true")
        || element
            .attribute("role")
            .is_some_and(|role| ["presentation", "separator"].contains(&&*role))
}

fn pixels(element: &impl Element, side: &str) -> Option<f32> {
    let size = element.attribute(side)?;
    match size.strip_suffix("em") {
        Some(ems) => ems.trim_end_matches('r').parse().ok().map(|ems: f32| ems * 16.0),
        None => size.trim_end_matches("px").parse().ok(),
    }
}
