//! Sentences, stance and the normal form of paths.

use platspec::internals::language::lexicon::name_parts;
use platspec::internals::language::place::Place;
use platspec::internals::language::{Sentence, Stance, Vocabulary, sentences};
use platspec::internals::page::{self, Block, Format, Text};

fn text(markdown: &str) -> Text {
    let mut document = page::parse(markdown, Format::Markdown, page::MAX_NESTING).unwrap();
    match document.sections.remove(0).blocks.remove(0) {
        Block::Paragraph(text) => text,
        other => panic!("{other:?}"),
    }
}

/// What the first sentence makes of the term `x`.
fn of_x<T>(markdown: &str, ask: impl Fn(&Sentence<'_>, std::ops::Range<usize>) -> T) -> T {
    let text = text(markdown);
    let sentence = sentences(&text, Vocabulary::english()).remove(0);
    let term =
        sentence.code.iter().find(|&term| &sentence.text[term.clone()] == "x").unwrap().clone();
    ask(&sentence, term)
}

#[test]
fn stops_in_code_and_abbreviations_end_no_sentence() {
    let text = text("Use `a. b`, e.g. for AGENTS.md files. Then stop. `c` is next.");
    let found: Vec<_> = sentences(&text, Vocabulary::english()).iter().map(|s| s.text).collect();
    assert_eq!(found, ["Use a. b, e.g. for AGENTS.md files.", "Then stop.", "c is next."]);
}

#[test]
fn stance_follows_the_clause_of_the_term() {
    for (sentence, stance) in [
        ("Wren reads `x`, not `y`.", Stance::Asserts),
        ("Wren reads `y`, not `x`.", Stance::Denies),
        ("Wren doesn't read `y` or `x`.", Stance::Denies),
        ("`x` and `y` are not supported.", Stance::Denies),
        ("If `x` is not available, Wren asks.", Stance::Asserts),
        ("Wren reads `x`, but `y` is ignored.", Stance::Asserts),
        ("The legacy `x` still works.", Stance::Deprecates),
        ("`y` is deprecated in favor of `x`.", Stance::Asserts),
        ("`x` is no longer read.", Stance::Removes),
        ("We plan to add `x`.", Stance::Plans),
        ("Pick a name, such as `x`.", Stance::Example),
        ("Finch's `x` event has no equivalent.", Stance::Foreign),
        ("Shared with other agents: `x`.", Stance::Asserts),
        ("Wren can import `x`.", Stance::Foreign),
        ("`x` fires before a tool runs, and can reject it.", Stance::Asserts),
        ("`x` fires before a file is opened, and never reads it.", Stance::Asserts),
        ("`x` is parsed, and Wren ignores it.", Stance::Denies),
        ("A hook that rejects `x` ends the turn.", Stance::Asserts),
        ("`y` fires first and skips `x`.", Stance::Asserts),
        ("You can ignore `x`.", Stance::Asserts),
        ("`x` replaces the deprecated `y`.", Stance::Asserts),
        ("`x` overrides the legacy folder.", Stance::Asserts),
        ("`y` replaces the deprecated `x`.", Stance::Deprecates),
        ("`x` and `w` are now called `y` and `z`.", Stance::Removes),
        ("`y` and `z` are now called `w` and `x`.", Stance::Asserts),
        ("`x` was replaced by `y`.", Stance::Removes),
        ("`y` was renamed to `x`.", Stance::Asserts),
        ("`x` was renamed from `y`.", Stance::Asserts),
        ("`x` has been replaced by `y`, but still works.", Stance::Deprecates),
        ("`x` is replaced by the user's text.", Stance::Asserts),
        ("Ensure rules are in `y` (not `x`).", Stance::Denies),
        ("Ensure rules are in `x` (not `y`).", Stance::Asserts),
        ("Wren keeps a `y` (JSON, not `x`).", Stance::Denies),
        ("Wren does not probe the working directory for `x`.", Stance::Denies),
        ("Other fields (`y`, `x`) are currently not configurable via frontmatter.", Stance::Denies),
    ] {
        assert_eq!(of_x(sentence, |s, term| s.stance(term)), stance, "{sentence}");
    }
}

#[test]
fn a_need_goes_to_the_term_that_it_stands_by() {
    for (sentence, required) in [
        ("Only `x` and `y` are required.", Some(true)),
        ("The file must include `y` and `x`.", Some(true)),
        ("It has required `y`, optional `x`.", Some(false)),
        ("`y` (required), `x` (optional)", Some(false)),
        ("`x` is not required.", Some(false)),
        ("`x` is required if `y` is set.", None),
    ] {
        assert_eq!(of_x(sentence, |s, term| s.requires(term)), required, "{sentence}");
    }
}

#[test]
fn paths_have_one_normal_form() {
    for (written, normal) in [
        ("./.wren/rules/*.md", Some(".wren/rules")),
        ("${workspaceFolder}/.wren/mcp.json", Some(".wren/mcp.json")),
        ("your-project/.wren/skills/my-skill/", Some(".wren/skills")),
        (r"C:\Users\<you>\.wren\agents", Some("~/.wren/agents")),
        ("%USERPROFILE%.wren/agents", Some("~/.wren/agents")),
        ("$XDG_CONFIG_HOME/wren/wren.toml", Some("~/.config/wren/wren.toml")),
        (
            "/Library/Application Support/Wren/rules",
            Some("/Library/Application Support/Wren/rules"),
        ),
        ("https://example.com/a.md", None),
        ("/review", None),
        (".md", None),
        ("wren --config a.json", None),
    ] {
        assert_eq!(Place::parse(written).map(|place| place.path).as_deref(), normal, "{written}");
    }
}

#[test]
fn a_name_splits_into_its_words_in_any_spelling() {
    for name in ["preToolUse", "pre_Tool_Use", "pre-Tool.Use"] {
        assert_eq!(Vec::from_iter(name_parts(name)), ["pre", "Tool", "Use"]);
    }
}
