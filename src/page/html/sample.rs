//! Reads a code block, however its lines, title and language are marked up.

use scraper::ElementRef;

use super::kinds::Kind;
use super::measure::{Measure, Measures, Node};
use crate::page::role::Element;
use crate::page::{Code, Text};

/// The sample that the element is, or frames with a title and buttons.
pub(super) fn read(node: &Node, measure: Measure, measures: &Measures) -> Option<Code> {
    let bare = node.name() == "div"
        && measure.sampled == 0
        && !measure.prose
        && node.is(&["code-block", "code-collapse"]);
    let frames = measure.samples == 1
        && !measure.prose
        && measure.text - measure.sampled < 120
        && (node.name() == "figure"
            || node.says(&[
                "code",
                "codeblock",
                "highlight",
                "highlighttable",
                "language",
                "literal",
            ]));
    let body = if bare || node.name() == "pre" {
        node.element
    } else if frames {
        let is_sample =
            |inner: &ElementRef| inner.value().name() == "pre" && measures.get(*inner).samples == 1;
        node.element.descendent_elements().find(is_sample)?
    } else {
        return None;
    };
    let around = body.ancestors().filter_map(ElementRef::wrap).take(3);
    let near = || {
        body.child_elements()
            .take(2)
            .chain([body])
            .chain(around.clone())
            .chain([node.element])
            .map(Node::new)
    };
    let language = near().find_map(|node| language(&node)).unwrap_or_default();
    let title = match node.first_of(&["data-title", "data-filename"]) {
        Some(title) => Text::running(&title).plain,
        None => caption(node.element, body, &language),
    };
    Some(Code { language, title, text: Text::sample(lines(body).lines().map(|line| (line, None))) })
}

fn language(node: &Node) -> Option<String> {
    let prefixes = ["language-", "lang-", "highlight-source-", "highlight-"];
    let mut classes = node.element.attr("class").unwrap_or_default().split_ascii_whitespace();
    let by_class =
        classes.find_map(|class| prefixes.iter().find_map(|prefix| class.strip_prefix(prefix)));
    let declared = node.first_of(&["data-lang", "data-language", "language"]);
    let language = declared.as_deref().or(by_class)?.to_lowercase();
    Some(if ["none", "default"].contains(&language.as_str()) { String::new() } else { language })
}

/// The words in a frame that are not the sample, its language or a button.
fn caption(frame: ElementRef, body: ElementRef, language: &str) -> String {
    let (mut caption, mut pending) = (Text::default(), vec![*frame]);
    while let Some(next) = pending.pop() {
        if let Some(words) = next.value().as_text().map(|words| words.trim()) {
            if !words.eq_ignore_ascii_case(language) && words.contains(char::is_alphabetic) {
                caption.push_space();
                caption.push_words(words, None);
            }
        } else if let Some(node) =
            ElementRef::wrap(next).filter(|&inner| inner != body).map(Node::new)
            && !is_decoration(&node)
        {
            pending.extend(next.children().rev());
        }
    }
    caption.finish().plain
}

fn is_decoration(node: &Node) -> bool {
    node.name() == "button" || node.is_unseen() || node.aria() == "tooltip" || node.says(&["copy"])
}

/// The sample's text. A line ends at a line feed, a `<br>`, or the end of an element for one line.
fn lines(body: ElementRef) -> String {
    let (mut code, mut ended) = (String::new(), false);
    let mut pending: Vec<_> = body.children().rev().map(Some).collect();
    while let Some(next) = pending.pop() {
        let at_start = ended || code.is_empty() || code.ends_with('\n');
        let Some(next) = next else {
            ended |= !at_start;
            continue;
        };
        if let Some(text) = next.value().as_text() {
            if std::mem::take(&mut ended) && !text.starts_with('\n') {
                code.push('\n');
            }
            code.extend(text.chars().map(|c| if c == '\u{a0}' { ' ' } else { c }));
        } else if let Some(node) = ElementRef::wrap(next).map(Node::new) {
            let numbers = at_start
                && node.says(&["lineno", "linenos", "linenumber", "gutter", "ln", "lnt", "number"])
                && !node.says(&["token", "hljs"])
                && node.element.text().take(4).all(|text| {
                    text.trim().bytes().all(|byte| byte.is_ascii_digit() || byte == b'\n')
                });
            if node.name() == "br" {
                code.push('\n');
                ended = false;
            } else if numbers || is_decoration(&node) {
                ended |= !at_start;
            } else {
                let is_block = !Kind::of(node.element.value().name()).is_inline();
                if is_block
                    || node.says(&["line"]) && !node.says(&["comment"])
                    || node.attribute("data-line").is_some()
                {
                    // A line feed inside this line is a blank line, not the end of the one before.
                    if ended {
                        code.push('\n');
                    }
                    ended = !at_start;
                    pending.push(None);
                }
                pending.extend(next.children().rev().map(Some));
            }
        }
    }
    code
}
