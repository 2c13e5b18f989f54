//! The facts that a document never names.

use platspec::fact::Kind;

use super::check;

fn missing(text: &str, kind: Kind) -> Vec<String> {
    check(text).missing.into_iter().filter(|fact| fact.kind == kind).map(|fact| fact.name).collect()
}

#[test]
fn any_whole_word_in_the_same_case_names_a_fact() {
    let text = "WickLit-only, no `WickOut`, a flicker, BeforeGlowing, lamp.env and oil:low.";
    assert_eq!(missing(text, Kind::HookEvent), ["BeforeGlow", "Flicker"]);
}

#[test]
fn a_path_is_named_in_any_spelling_but_not_by_its_twin_in_the_home_folder() {
    let text = "Use `%USERPROFILE%\\.lantern\\skills\\` or `~/.lantern/config.json`.\n\n```\n.lantern/\n└── NOTES.md\n```\n";
    assert_eq!(
        missing(text, Kind::Path),
        [".lantern/config.json", "LANTERN.md", ".lanternrc.md", ".lantern/skills"]
    );
}
