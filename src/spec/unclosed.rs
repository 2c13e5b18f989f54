//! Finds a code fence, a comment or raw HTML that is never closed. It would swallow the lines
//! after it, which then are neither checked nor renewed.

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::block;
use crate::model::lines;

/// The first such construct among a document's events.
#[derive(Default)]
pub(super) struct UnclosedFinder {
    /// Its first byte, and what to say.
    pub found: Option<(usize, String)>,
    /// In a fenced block, where its opening line and the code so far end.
    code_end: Option<usize>,
}

impl UnclosedFinder {
    /// Takes the next event, which starts at byte `at` and spans `source`. `is_last` is whether it
    /// reaches over the end of the document.
    pub fn note(&mut self, event: &Event<'_>, at: usize, source: &str, is_last: bool) {
        let fault = match event {
            _ if self.found.is_some() => return,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                self.code_end = Some(at + lines::after(source, 0));
                return;
            }
            Event::Text(_) => {
                self.code_end = self.code_end.map(|_| at + source.len());
                return;
            }
            Event::End(TagEnd::CodeBlock) => {
                let Some(code_end) = self.code_end.take() else { return };
                open_fence(source, code_end - at)
            }
            Event::Start(Tag::HtmlBlock) => open_html(source, is_last),
            _ => return,
        };
        self.found = fault.map(|fault| (at, fault));
    }
}

/// A fence is open if nothing closes it, or if the one that seems to belongs to a later sample.
fn open_fence(source: &str, code_end: usize) -> Option<String> {
    let source_start = source.trim_start();
    let sign = source_start.chars().next()?;
    let fence = &source_start[..source_start.len() - source_start.trim_start_matches(sign).len()];
    let opens_another = |line: &str| {
        let info = line.trim_start_matches(' ');
        let is_fence = line.len() - info.len() < 4 && info.starts_with(fence);
        let info = info.trim_start_matches(sign).trim();
        is_fence && !info.is_empty() && !info.contains(sign)
    };
    let (code, closing) = source.split_at(code_end.min(source.len()));
    (!closing.contains(fence) || code.lines().skip(1).any(opens_another))
        .then(|| fence_fault(fence))
}

pub(super) fn fence_fault(fence: &str) -> String {
    format!(
        "this code fence is never closed, and hides the lines after it: end the code with {fence}"
    )
}

/// A comment is open if nothing closes it, or if the `-->` that seems to is a later comment's.
fn open_html(source: &str, is_last: bool) -> Option<String> {
    let (first, rest) = source.split_at(lines::after(source, 0));
    let first = first.trim();
    if !first.starts_with("<!--") {
        let name = first.split_inclusive([' ', '>']).next()?.trim_end();
        let is_declaration = first.starts_with("<!") || first.starts_with("<?");
        return (is_last || is_declaration && rest.contains("<!--")).then(|| {
            format!("this `{name}` is never closed, and hides the lines after it: close it, or set it as code")
        });
    }
    // A damaged marker has a message of its own.
    let is_open = !source.contains("-->") || rest.split("-->").next()?.contains("<!--");
    (is_open && !block::is_marker(first)).then(|| {
        "this comment is never closed, and hides the lines after it: end it with `-->`".into()
    })
}
