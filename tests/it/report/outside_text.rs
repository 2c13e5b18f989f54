//! A vendor's words stay words in every format.

use platspec::internals::report::{OutputFormat, Report};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::samples::saying;
use super::{coloured, written};

const FORMATS: [OutputFormat; 5] = [
    OutputFormat::Text,
    OutputFormat::Json,
    OutputFormat::Markdown,
    OutputFormat::Github,
    OutputFormat::Sarif,
];

const ESCAPES: &str =
    "a\u{1b}[2J\u{1b}]0;title\u{7}\u{9b}31m\r\u{8}\u{7f}\u{202e}\u{2066}\u{e0041}z";
const COMMANDS: &str =
    "::add-mask::a\n  ::add-mask::b\r::add-mask::c ##[add-mask]d %0A::add-mask::e";

#[test]
fn no_escape_or_direction_mark_gets_through() {
    let own_colours = regex::Regex::new("\u{1b}\\[[0-9;]*m").unwrap();
    let hidden = regex::Regex::new(r"[\p{Cc}\p{Cf}--\n]").unwrap();
    for format in FORMATS {
        let text = coloured(Report::Scan(&saying(ESCAPES)), format);
        assert_eq!(hidden.find(&own_colours.replace_all(&text, "")), None, "{format:?}");
    }
}

#[test]
fn no_line_becomes_a_workflow_command() {
    for format in FORMATS {
        let text = written(Report::Scan(&saying(COMMANDS)), format);
        assert!(text.contains("add-mask") && !text.contains("##["), "{format:?}: {text}");
        let commands = text.lines().filter(|line| line.trim_start().starts_with("::")).count();
        assert_eq!(
            commands,
            if format == OutputFormat::Github { 4 } else { 0 },
            "{format:?}: {text}"
        );
    }
}

#[test]
fn annotations_escape_their_properties_and_data() {
    let mut scan = saying("100%0A");
    scan.platforms[0].claims[0].location.file = "a,b::c.md".into();
    let text = written(Report::Scan(&scan), OutputFormat::Github);
    assert!(text.contains("::error file=a%2Cb%3A%3Ac.md,line=135,"), "{text}");
    assert!(text.contains("::quill: 100%250A%0A"), "{text}");
}

#[test]
fn json_keeps_the_exact_words() {
    for words in [ESCAPES, COMMANDS] {
        let text = coloured(Report::Scan(&saying(words)), OutputFormat::Json);
        let report: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!(report["platforms"][0]["changes"][0]["name"], words);
    }
}

#[test]
fn markdown_gains_no_mention_link_or_markup() {
    let words =
        "`@ada` @ada fixes #12 `` <img src=x> ![a](https://x.example) ` -->\n```\n# @ada\n/close";
    let markdown = written(Report::Scan(&saying(words)), OutputFormat::Markdown);
    let (mut prose, mut in_code) = (String::new(), false);
    for event in Parser::new(&markdown) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Text(text) if !in_code => prose += &text,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                assert!(dest_url.starts_with("https://quill.example/"), "{markdown}");
            }
            Event::Html(html) | Event::InlineHtml(html) => assert!(html.contains("details>")),
            _ => {}
        }
    }
    assert!(prose.contains("ada") && !prose.contains("@ada") && !prose.contains("#12"), "{prose}");
}
