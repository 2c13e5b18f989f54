//! A vendor's words stay text.

use platspec::internals::render::escape;
use platspec::internals::spec;
use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::properties::seeded;
use super::quill::{self, HOSTILE, subject, whole};

fn events(markdown: &str) -> Parser<'_> {
    let extensions = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    Parser::new_ext(markdown, extensions | Options::ENABLE_TASKLISTS)
}

/// What a reader of the Markdown builds, without the words.
fn structure(markdown: &str) -> Vec<String> {
    let part = |event| match event {
        Event::Text(_) | Event::Code(_) | Event::End(_) => None,
        Event::Start(Tag::Link { dest_url, .. }) => dest_url.split('/').nth(2).map(str::to_owned),
        Event::Start(Tag::CodeBlock(_)) => Some("code".into()),
        Event::Html(_) => Some("html".into()),
        other => Some(format!("{other:?}")),
    };
    events(markdown).filter_map(part).collect()
}

fn shown(markdown: &str) -> String {
    let words = events(markdown).filter_map(|event| match event {
        Event::Text(words) | Event::Code(words) => Some(words.replace('\u{2060}', "")),
        _ => None,
    });
    words.collect()
}

#[test]
fn hostile_text_builds_the_same_spec_as_plain_text() {
    let plain = whole(subject(&quill::saying("plain")));
    for text in HOSTILE {
        let snapshot = quill::saying(text);
        let spec = whole(subject(&snapshot));
        assert_eq!(structure(&spec), structure(&plain), "{text:?}");
        assert_eq!(quill::hand_written(&spec), quill::hand_written(&plain), "{text:?}");
        assert_eq!(quill::renew(&spec, subject(&snapshot)).text, spec, "{text:?}");
        assert!(!spec.contains(['\u{1b}', '\u{9b}', '\u{7}', '\r', '\0', '\u{202e}', '\u{2066}']));

        let blocks = spec::generated(&spec).unwrap().len();
        assert_eq!(spec.matches("<!-- platspec:").count(), 2 * blocks, "{text:?}");
        assert_eq!(spec.matches("\n## Capability Summary").count(), 1, "{text:?}");
    }
}

#[test]
fn mentions_references_and_bare_addresses_are_inert() {
    assert_eq!(
        escape::text("@all, #12, a/b#3, GH-4, !5, www.x.example, https://x.example"),
        "@&#8288;all, \\#&#8288;12, a/b#&#8288;3, GH-&#8288;4, !&#8288;5, www\\.x.example, \
         https\\://x.example"
    );
}

#[test]
fn ordinary_words_are_left_alone() {
    let text = "Set max_turns to 2.5 (or less), in C# & Rust: it's 100% safe!?";
    assert_eq!(escape::text(text), text);
}

#[test]
fn only_web_addresses_become_links() {
    assert_eq!(escape::link("x", "javascript:alert(1)"), "`javascript:alert(1)`");
    assert_eq!(escape::link("x", "guide/hooks.md#events"), "`guide/hooks.md#events`");
    assert_eq!(
        escape::link("x", "https://me:secret@x.example/a (b)|c#d`e"),
        "[x](https://x.example/a%20%28b%29%7Cc#d%60e)"
    );
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn escaped_text_reads_back_as_it_was(text in "[ -~é]{0,12}|[-_*#&.1a<\\[\\]()!`~ |\\\\]{0,10}") {
        let line = escape::visible(&text);
        for markdown in [escape::text(&text), escape::code(&text)] {
            prop_assert_eq!(shown(&markdown), line.clone());
            prop_assert!(structure(&markdown).len() <= 1, "{}", markdown);
        }
        for cell in [escape::text(&text), escape::code_cell(&text)] {
            let table = format!("| a | b |\n|---|---|\n| {cell} | z |");
            prop_assert_eq!(shown(&table).replace(' ', ""), format!("ab{line}z").replace(' ', ""));
        }
    }

    #[test]
    fn a_sample_reads_back_as_it_was(sample in "x([`~#<| ]{0,4}[a`]\n){0,5}y") {
        prop_assert_eq!(shown(&escape::fence(&sample, "a`b")), format!("{sample}\n"));
    }
}
