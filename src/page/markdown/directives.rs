//! Directives that hold no text of their own, and so stand for what a generator writes: MyST's,
//! Nuxt's `::name`, remark's leaves, and mkdocstrings' `::: module.Name`.

use super::includes;
use super::inclusion::Placement;
use super::lines::split_line;
use super::prepare::Preparer;
use super::rewritten::LiftedMark;
use super::tag::Tag;
use crate::page::role::NOTE_KINDS;
use crate::page::{Unread, unreadable};

/// The directives whose body is a program or another language, which gives the content.
const EVALUATED: &[&str] = &["eval-rst", "raw", "jinja", "exec", "argparse", "click"];
/// The directives that say all they have on their first line, or only lead around the docs.
const PLAIN: &[&str] = &[
    "admonition",
    "contents",
    "currentmodule",
    "deprecated",
    "details",
    "dropdown",
    "highlight",
    "index",
    "rubric",
    "seealso",
    "tab",
    "tab-item",
    "toctree",
    "versionadded",
    "versionchanged",
    "versionremoved",
];

/// What a fence such as MyST's `{eval-rst}` or an empty `{csv-table}` stands for.
pub(super) fn fenced(info: &str, lines: &[&str]) -> Option<Unread> {
    let name = info.strip_prefix('{')?.split_once('}')?.0;
    let is_empty = || lines.iter().all(|line| line.trim().is_empty() || is_option(line.trim()));
    let is_noted = || lines.iter().any(|line| includes::in_sample(line).is_some());
    component(name).filter(|_| (is_evaluated(name) || is_empty()) && !is_noted())
}

impl<'a> Preparer<'a> {
    /// Notes the directive that a line of colons opens, if it is generated. Tells whether it has been
    /// read to its end.
    pub(super) fn generated(&mut self, line: &'a str) -> bool {
        let opening = line.trim_start_matches(':');
        let colons = line.len() - opening.len();
        if colons == 0 {
            return false;
        }
        let named = opening.trim_start_matches([' ', '{']);
        let in_name = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        let (name, after) = named.split_at(named.find(|c| !in_name(c)).unwrap_or(named.len()));
        let is_alone = after.trim().is_empty() || after.starts_with(['{', '[']);
        // One colon or two also start words, such as an editor's `:quit` or C++'s `::std`.
        let is_directive = match colons {
            1 => opening == named && is_alone && (name.contains('-') || after.starts_with('{')),
            2 => opening == named && is_alone,
            _ => true,
        };
        let unread = includes::directive(opening.trim_start()).or_else(|| component(name));
        let Some(unread) = unread.filter(|_| is_directive) else { return false };
        let is_colons = |line: &str| !line.is_empty() && line.bytes().all(|byte| byte == b':');
        let (first, rest) = split_line(past_options(self.rest));
        if colons > 1 && is_colons(first.trim()) {
            self.rest = rest;
        } else if colons > 2 && !name.trim_end_matches('.').contains('.') && !is_evaluated(name)
            || colons == 2 && self.is_closed()
        {
            return false;
        }
        let written = self.up_to_rest(line);
        self.out.call(Some(&unread), (written, written), Placement::Blocks);
        self.mark_line(LiftedMark::Omitted(Some(unread)));
        true
    }

    /// Whether a `::` comes before the next directive of two colons.
    fn is_closed(&mut self) -> bool {
        let next = self.search(self.rest, |rest| {
            rest.lines()
                .map(str::trim)
                .find(|line| line.starts_with("::") && !line.starts_with(":::"))
        });
        next == Some("::")
    }
}

fn component(name: &str) -> Option<Unread> {
    let is_plain = PLAIN.iter().chain(NOTE_KINDS.iter()).any(|own| own.eq_ignore_ascii_case(name));
    let is_name = name.starts_with(char::is_alphabetic) && !name.contains(' ');
    (is_name && !is_plain).then(|| unreadable::component(name, &Tag::default()))?
}

/// Sphinx's `autoclass` and its kin write from source code.
fn is_evaluated(name: &str) -> bool {
    EVALUATED.contains(&name) || name.starts_with("auto")
}

/// Whether a line is MyST's `:key: value`.
fn is_option(line: &str) -> bool {
    let key = line.strip_prefix(':').and_then(|rest| rest.split_once(':'));
    key.is_some_and(|(key, _)| !key.is_empty() && !key.contains(' '))
}

/// A directive's body after its options, which are such lines or YAML between rules.
fn past_options(mut body: &str) -> &str {
    let mut in_yaml = false;
    // The bound keeps the pass linear.
    for _ in 0..64 {
        let (line, next) = split_line(body);
        let line = line.trim();
        in_yaml ^= line == "---";
        if !(in_yaml || line == "---" || line.is_empty() || is_option(line)) {
            break;
        }
        body = next;
    }
    body
}
