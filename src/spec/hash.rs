//! The two hashes in a block's marker. One covers its text, and tells whether it is up to date.
//! The other covers what it says, and tells a formatter's work from an edit by hand.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag, TagEnd};

use super::table;
use crate::model::digest::digest;
use crate::model::lines;

/// How many hex digits of a marker's hash cover the text. The rest cover what it says.
pub(super) const TEXT_DIGITS: usize = 12;
const CONTENT_DIGITS: usize = 8;

/// What a formatter may add or drop in a sample of code, and in one of Markdown.
const CODE_STYLE: &str = "\"',;()\\$|";
const MARKDOWN_STYLE: &str = "\"',;()\\$|*_-+:#=~`<>";

/// The hash of a text, but for its line ends, blank lines, trailing spaces and table padding.
pub(super) fn of_text(body: &str) -> String {
    let mut plain = String::with_capacity(body.len());
    for line in lines::of(body).filter(|line| !line.is_blank()) {
        if table::is_rule(line.text) {
            plain.push_str("|-|");
        } else if line.text.starts_with('|') {
            for cell in table::PipeRow::of(line).cells {
                plain.push('|');
                plain.push_str(&body[cell]);
            }
        } else {
            plain.push_str(line.text.trim_end());
        }
        plain.push('\n');
    }
    digest(plain.as_bytes())[..TEXT_DIGITS].to_owned()
}

/// The hash of a text's words, links, emphasis and code, however Markdown spells and wraps them.
/// Tables are read as paragraphs, as a formatter that does not know them reads them.
pub(super) fn of_content(body: &str) -> String {
    let source: String = lines::of(body).flat_map(|line| [line.text, "\n"]).collect();
    let mut content = PlainContent::default();
    let mut sample: Option<(String, String)> = None;
    for event in Parser::new(&source) {
        match (event, &mut sample) {
            (Event::Text(code), Some((_, sample))) => sample.push_str(&code),
            (Event::End(TagEnd::CodeBlock), _) => {
                let (language, code) = sample.take().unwrap_or_default();
                content.add_sample(&language, &code);
            }
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))), _) => {
                sample = Some((language.into_string(), String::new()));
            }
            (Event::Start(Tag::CodeBlock(_)), _) => sample = Some(Default::default()),
            (Event::Text(text) | Event::Html(text) | Event::InlineHtml(text), _) => {
                content.add(&text, "\\");
            }
            (Event::Code(code), _) => ["`", &code, "`"].iter().for_each(|s| content.add(s, "")),
            // Angle brackets around a bare address change nothing.
            (
                Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }),
                _,
            )
            | (Event::End(TagEnd::Link), _) => {}
            (Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }), _) => {
                let url = percent_encoding::percent_decode_str(&dest_url).decode_utf8_lossy();
                ["[", &url, "]"].iter().for_each(|part| content.add(part, ""));
            }
            (Event::Start(Tag::Strong) | Event::End(TagEnd::Strong), _) => content.add("**", ""),
            (Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis), _) => content.add("*", ""),
            (Event::Start(Tag::Item), _) => content.add("-", ""),
            (Event::Start(Tag::Heading { .. }), _) => content.add("#", ""),
            (Event::Start(Tag::BlockQuote(_)), _) => content.add(">", ""),
            (Event::Rule, _) => content.add("---", ""),
            _ => content.add(" ", ""),
        }
    }
    let mut plain = Vec::with_capacity(content.text.len());
    let is_sign = |byte: &u8| b"|-:".contains(byte);
    for run in content.text.as_bytes().chunk_by(|a, b| is_sign(a) == is_sign(b)) {
        // The rule under a table's header can have any width.
        plain.extend(if run.contains(&b'|') && run.contains(&b'-') { b"|-|" } else { run });
    }
    digest(&plain)[..CONTENT_DIGITS].to_owned()
}

/// Text in which a space counts only between two ASCII words: a formatter may put one anywhere else.
#[derive(Default)]
struct PlainContent {
    text: String,
    after_space: bool,
}

impl PlainContent {
    /// Adds a text, in which the `ignored` signs count as spaces.
    fn add(&mut self, text: &str, ignored: &str) {
        let is_word = |c: char| c.is_ascii_alphanumeric();
        for c in text.chars() {
            if !is_word(c) && (c.is_whitespace() || ignored.contains(c)) {
                self.after_space = true;
                continue;
            }
            if std::mem::take(&mut self.after_space) && is_word(c) && self.text.ends_with(is_word) {
                self.text.push(' ');
            }
            self.text.push(c);
        }
    }

    /// Adds a code block. Prettier rewrites those in the languages that it knows.
    fn add_sample(&mut self, language: &str, code: &str) {
        self.add(&format!("```{language}\n"), "");
        for line in code.split_inclusive('\n') {
            match language {
                "" | "text" => self.add(line, "$"),
                "markdown" | "md" | "mdx" => self.add(without_list_number(line), MARKDOWN_STYLE),
                // YAML needs no marker at the start of its first document, or the end of its last.
                _ if line.trim() == "---" => {}
                _ => self.add(&plain_numbers(line), CODE_STYLE),
            }
        }
        self.add("```", "");
    }
}

fn without_list_number(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(". ").or(rest.strip_prefix(") ")).unwrap_or(line)
}

/// A line of code with each fraction in its shortest spelling: `0.50` and `.5` are one number.
fn plain_numbers(line: &str) -> String {
    let is_gap = |c: char| !c.is_ascii_digit() && c != '.';
    let mut plain = String::with_capacity(line.len());
    for piece in line.split_inclusive(is_gap) {
        let number = piece.trim_end_matches(is_gap);
        match number.parse::<f64>() {
            Ok(value) if number.contains('.') => plain.push_str(&value.to_string()),
            _ => plain.push_str(number),
        }
        plain.push_str(&piece[number.len()..]);
    }
    plain
}
