//! Finds a code fence, a comment or raw HTML that is never closed. It would swallow the lines
//! after it, which then are neither checked nor renewed.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::block;
use crate::model::lines::{self, TextLine};

const COMMENT_FAULT: &str =
    "this comment is never closed, and hides the lines after it: end it with `-->`";

/// The first such construct among a document's events.
#[derive(Default)]
pub(super) struct UnclosedFinder {
    /// Its first byte, and what to say.
    pub found: Option<(usize, String)>,
    /// In a fenced block, where its opening line and the code so far end.
    code_end: Option<usize>,
}

impl UnclosedFinder {
    /// Takes the next event of a document, with its bytes. `is_last` is whether it reaches over
    /// the document's end.
    pub fn note(&mut self, event: &Event<'_>, text: &str, bytes: Range<usize>, is_last: bool) {
        if self.found.is_some() {
            return;
        }
        let (at, source) = (bytes.start, &text[bytes.clone()]);
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => {
                self.code_end = Some(lines::after(text, at));
            }
            Event::Text(_) => self.code_end = self.code_end.map(|_| bytes.end),
            Event::End(TagEnd::CodeBlock) => {
                let fault = self.code_end.take().and_then(|end| open_fence(source, end - at));
                self.found = fault.map(|fault| (at, fault));
            }
            Event::Start(Tag::HtmlBlock) => {
                let comment = lines::within(text, bytes).find(|line| opens_comment(text, line));
                self.found = match comment {
                    Some(line) => Some((line.start, COMMENT_FAULT.into())),
                    None => open_html(source, is_last).map(|fault| (at, fault)),
                };
            }
            _ => {}
        }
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
/// A damaged marker has a message of its own.
fn opens_comment(text: &str, line: &TextLine<'_>) -> bool {
    let Some(own) = line.text.trim_start().strip_prefix("<!--") else { return false };
    let closed = || text[line.next..].split_once("-->");
    !own.contains("-->")
        && !block::is_marker(line.text)
        && closed().is_none_or(|(inside, _)| inside.contains("<!--"))
}

/// `<pre>` and its like are open if nothing closes them, and `<!X` also if a comment seems to.
fn open_html(source: &str, is_last: bool) -> Option<String> {
    let (first, rest) = source.trim_start().split_once('\n')?;
    let name = first.split_inclusive([' ', '>']).next()?.trim_end();
    let is_declaration = name.starts_with("<!") || name.starts_with("<?");
    let is_open = is_last || is_declaration && rest.contains("<!--");
    (is_open && !name.starts_with("<!--")).then(|| {
        format!("this `{name}` is never closed, and hides the lines after it: close it, or set it as code")
    })
}
