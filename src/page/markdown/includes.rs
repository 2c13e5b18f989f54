//! Finds where Markdown calls for content that its generator brings in: includes, partials,
//! shortcodes, expressions and components.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tag::{self, Tag};
use crate::page::role::{Element, Role};
use crate::page::unreadable::{self, named};
use crate::page::writer::offset_in;
use crate::page::{Unread, UnreadKind, classes};

/// How an include starts in the generators that have a syntax of their own for it.
const INCLUDES: &[&str] = &[
    "--8<--",
    "<<< ",
    "<<<@",
    "{{#include",
    "{{ #include",
    "{{#rustdoc_include",
    "{{#playground",
    "{{#template",
    "{!",
    "!include",
    "[!include",
    "::include",
    "include::",
    ".. include::",
    ".. literalinclude::",
    "@[code",
    "![[",
];

/// The words in the names of tags and directives that bring in a file.
const INCLUDERS: &[&str] =
    &["include", "literalinclude", "import", "partial", "readfile", "render", "reuse", "snippet"];

const MEDIA: &[&str] = &[
    "img", "image", "picture", "figure", "iframe", "object", "embed", "video", "canvas", "youtube",
];

/// Template tags that steer the template, or write no more than a link.
const CONTROLS: &[&str] = &[
    "", "assign", "break", "comment", "continue", "elif", "else", "elsif", "if", "link",
    "post_url", "raw", "ref", "relref", "set", "unless", "when",
];

/// The include that a line starts with.
pub(super) fn include(text: &str) -> Option<Unread> {
    let starts = |start: &&&str| {
        text.as_bytes()
            .get(..start.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(start.as_bytes()))
    };
    let start =
        text.starts_with(|c| "-<{![:i.@".contains(c)).then(|| INCLUDES.iter().find(starts))??;
    let arguments = &text[start.len()..text.floor_char_boundary(512)];
    // A snippet's markers name a part of the file that they stand in.
    let marks_part =
        ["[start:", "[end:"].iter().any(|mark| arguments.trim_start().starts_with(mark));
    (!marks_part).then(|| included(arguments))
}

/// The include that `text` starts with, up to its closing mark or else the end of the line.
pub(super) fn extent(text: &str) -> &str {
    let pairs = [("{{", "}}"), ("{!", "!}"), ("{%", "%}"), ("![[", "]]")];
    let close = pairs.into_iter().find(|(open, _)| text.starts_with(open));
    let end = close.and_then(|(_, close)| Some(text.find(close)? + close.len()));
    &text[..end.unwrap_or(text.len())]
}

/// The include that a comment is, as `<!--@include: a.md-->` is.
pub(super) fn in_comment(text: &str) -> Option<Unread> {
    let arguments = text.trim_start_matches(['@', '#', ' ']).strip_prefix("include")?;
    let names_file =
        arguments.trim_start_matches(':').split_whitespace().next()?.contains(['.', '/']);
    names_file.then(|| included(arguments))
}

/// The include in a line of a sample.
pub(super) fn in_sample(line: &str) -> Option<Unread> {
    let line = Some(line.trim_ascii_start()).filter(|line| line.starts_with(['-', '{', '.']))?;
    let templated = || {
        let (name, arguments) = tag::split_name(tag::template(line)?.0);
        classes::says(name, INCLUDERS).then(|| included(arguments))
    };
    // The other forms mean something in code.
    let expands = ["--8<--", "{{", "{!", ".. "].iter().any(|start| line.starts_with(start));
    expands.then(|| include(line)).flatten().or_else(templated)
}

/// What a fence's info string or a `:::` line brings in, as in MyST's `{include} a.md`.
pub(super) fn directive(text: &str) -> Option<Unread> {
    let (name, arguments) = text.strip_prefix('{')?.split_once('}')?;
    by_name(name, arguments)
}

/// The file that an empty fence's info string names, as in `js file=./a.js`.
pub(super) fn in_info(info: &str) -> Option<Unread> {
    ["file=", "src="].iter().find_map(|key| Some(included(info.split_once(key)?.1)))
}

/// The expression that `text` starts with, if it can write more than a word: one that loops, or
/// one that is `alone` on its line and is a name or a call.
pub(super) fn expression(text: &str, alone: bool) -> Option<Unread> {
    let text = &text[..text.floor_char_boundary(256)];
    let code = text.trim_start_matches(|c: char| c.is_whitespace() || "{-".contains(c));
    let in_name = |c: char| c.is_ascii_alphanumeric() || "_.$?".contains(c);
    let (name, rest) = code.split_at(code.find(|c| !in_name(c)).unwrap_or(code.len()));
    let called = rest.starts_with('(') && name.contains(char::is_alphabetic);
    let loops = text
        .split('}')
        .next()
        .is_some_and(|code| code.contains(".map(") || code.contains(".join("))
        || alone && code.starts_with('[');
    let rest = rest.lines().next().unwrap_or_default();
    let whole = name.starts_with(char::is_alphabetic)
        && rest.trim_matches(['}', ' ', '-']).is_empty()
        && rest.contains('}');
    let name = name.split('.').next().filter(|name| !name.is_empty()).unwrap_or("expression");
    (loops || alone && (called || whole)).then(|| named(UnreadKind::Component, name))
}

/// What a page has imported, and the shortcodes that it closes.
pub(super) struct Declarations<'a> {
    /// The file or package of each imported name, and whether it stands for all of that.
    imports: FxHashMap<&'a str, (&'a str, bool)>,
    closed: FxHashSet<&'a str>,
}

impl<'a> Declarations<'a> {
    pub(super) fn of(source: &'a str) -> Self {
        let starts = ["{%", "{{<"].into_iter().flat_map(|start| {
            let found = memchr::memmem::find_iter(source.as_bytes(), start);
            found.map(move |at| source[at + start.len()..].trim_start_matches([' ', '-']))
        });
        let closed = starts.filter_map(tag::closed_name).map(|name| tag::split_name(name).0);
        Self { imports: FxHashMap::default(), closed: closed.collect() }
    }

    /// Notes the names in an `import` statement.
    pub(super) fn import(&mut self, statement: &'a str) {
        let parts = statement.strip_prefix("import ").and_then(|rest| rest.rsplit_once("from"));
        if let Some((names, origin)) = parts {
            let origin = origin.trim().trim_matches(['"', '\'', ';']);
            // What is imported by name is a value of the file, and not its text.
            let is_default = |name: &str| {
                let before = &names[..offset_in(names, name).unwrap_or_default()];
                !before.contains('{') || before.ends_with("default as ")
            };
            let all = names.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty());
            self.imports.extend(all.map(|name| (name, (origin, is_default(name)))));
        }
    }

    /// The Markdown file whose text a component shows.
    pub(super) fn partial(&self, name: &str) -> Option<&'a str> {
        let &(origin, is_whole) = self.imports.get(name)?;
        (is_whole && is_markdown(origin)).then_some(origin)
    }

    /// What the template tag with this text brings in. One that is closed later holds its content.
    pub(super) fn shortcode(&self, inside: &str) -> Option<Unread> {
        let (name, arguments) = tag::split_name(inside);
        if tag::closed_name(inside).is_some() || CONTROLS.contains(&name) {
            return None;
        }
        let wraps = self.closed.contains(name) && name != "for" && !inside.ends_with('/');
        match by_name(name, arguments) {
            None if !wraps => unreadable::component(name, &Tag::default()),
            found => found.filter(|found| !wraps || found.kind == UnreadKind::Include),
        }
    }

    /// What a start tag with this role and content stands for.
    pub(super) fn element(
        &self,
        tag: &Tag,
        role: Option<&Role>,
        content: Option<&str>,
    ) -> Option<Unread> {
        let name = tag.name.to_ascii_lowercase();
        let content = content.unwrap_or_default().trim();
        let origin = self.imports.get(tag.name.split('.').next()?).map_or("", |own| own.0);
        let file = tag.first_of(&["file", "from", "src", "path", "source"]);
        match name.as_str() {
            "script" => return unreadable::script(tag),
            "svg" if !unreadable::is_picture(tag) && !content.contains("<text") => return None,
            "picture" => {
                let image = Tag::angled(&content[content.find("<img")?..])?.0;
                return unreadable::media(&name, &image);
            }
            "figure" => {}
            name if name == "svg" || MEDIA.contains(&name) => return unreadable::media(name, tag),
            "include" => return Some(included(file.as_deref().unwrap_or(content))),
            _ if is_markdown(origin) => return Some(included(origin)),
            _ => {}
        }
        let is_variable = content.starts_with('{')
            && content.len() < 64
            && name == "codeblock"
            && expression(content, true).is_some();
        if (1..=unreadable::MAX_WAITING).contains(&content.len())
            && let Some(unread) = unreadable::stand_in(&name, tag)
        {
            return Some(unread);
        }
        if !content.is_empty() && !is_variable
            || classes::says(origin, &["icons", "lucide", "heroicons"])
        {
            return None;
        }
        let is_component = tag.name.starts_with(char::is_uppercase) || tag.name.contains('-');
        let lists_types = || tag.attribute("type").is_some_and(|types| types.starts_with('{'));
        match role {
            _ if file.is_some()
                && (classes::says(tag.name, INCLUDERS) || name.starts_with("code")) =>
            {
                Some(included(&file?))
            }
            Some(Role::Block) if name == "typetable" && lists_types() => None,
            Some(Role::Panel(label) | Role::Note(label)) if !label.is_empty() => None,
            Some(Role::Skip | Role::Break | Role::Badge(_) | Role::Tab(_) | Role::Item { .. }) => {
                None
            }
            Some(Role::Heading { .. } | Role::Chapter { .. } | Role::Cell { .. }) => None,
            None => unreadable::component(tag.name, tag)
                .filter(|_| !["source", "track", "meta"].contains(&tag.name)),
            Some(_) if is_component => unreadable::component(tag.name, tag),
            Some(_) => {
                let marked = tag.attributes.iter().any(|(name, _)| {
                    unreadable::is_script_mark(name) || *name == "dangerouslySetInnerHTML"
                });
                unreadable::empty(&name, tag, marked)
            }
        }
    }
}

fn is_markdown(file: &str) -> bool {
    [".md", ".mdx"].iter().any(|end| file.ends_with(end))
}

fn by_name(name: &str, arguments: &str) -> Option<Unread> {
    if MEDIA.contains(&name) {
        return unreadable::image(name, "", first_file(arguments));
    }
    classes::says(name, INCLUDERS).then(|| included(arguments))
}

fn included(arguments: &str) -> Unread {
    let file = unreadable::file(first_file(arguments));
    named(UnreadKind::Include, if file.is_empty() { "include" } else { file })
}

/// The first argument that looks like a file, or else the first.
pub(super) fn first_file(arguments: &str) -> &str {
    let parts = arguments.split(|c: char| c.is_whitespace() || "\"'=:,!{}[]()<>".contains(c));
    let mut parts = parts.filter(|part| part.contains(char::is_alphanumeric));
    parts
        .clone()
        .find(|part| part.contains(['.', '/']))
        .or_else(|| parts.next())
        .unwrap_or_default()
}
