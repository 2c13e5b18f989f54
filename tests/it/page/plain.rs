//! Text as a browser copies it.

use platspec::internals::page::Format;

use super::sketch::sketch;

#[test]
fn pilcrows_mark_headings_and_numbers_give_their_levels() {
    let page =
        "Kit¶\n\nA short line\n\n1. Files¶\n\n.kit/\n└── a.md\n\n1.1 Keys¶\n\nKey\tUse\n`a`\tOne\n";
    assert_eq!(
        sketch(page, Format::Text),
        "# Kit\nA short line\n## 1. Files @1-files\ncode(|)\n  :.kit/\n  :└── a.md\n\
         ### 1.1 Keys @11-keys\ntable(Key | Use)\n  `a` | One\n"
    );
}

#[test]
fn lone_titles_lost_bullets_and_samples_are_recovered() {
    let page = "Helpers\n\nWhere they live\n\nIn two places:\n\nHere.\nThere.\n\n---\nname: x\n---\n\nThe end.\n";
    assert_eq!(
        sketch(page, Format::Text),
        "# Helpers\n## Where they live @where-they-live\nIn two places:\n- Here.\n- There.\n\
         code(markdown|)\n  :---\n  :name: x\n  :---\nThe end.\n"
    );
}

#[test]
fn a_wrapped_sentence_stays_whole() {
    let first = "Kit reads the files in this folder when it starts, and it does not";
    assert_eq!(
        sketch(&format!("{first}\nwatch them.\n"), Format::Text),
        format!("#\n{first} watch them.\n")
    );
}

#[test]
fn markdown_under_another_name_is_markdown() {
    for page in [
        "# Kit\n\n- **a**\n",
        "Intro.\n\n## Keys\n\n| K |\n|---|\n| a |\n",
        "Intro.\n\n## Keys\n\nSome *text*.\n",
    ] {
        assert_eq!(sketch(page, Format::Text), sketch(page, Format::Markdown));
    }
}
