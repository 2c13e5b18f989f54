//! Nesting is bounded, and nothing within the bound overflows a small stack.

use platspec::internals::page::{self, Format, MAX_NESTING};

use super::promises::check;

#[test]
fn deep_nesting_is_refused() {
    let html = ["<div>", "<b>", "<ul><li>", "<span><div></span>", "<table><td>", "<svg>", "<div/>"];
    let markdown = ["> ", "- ", "1. > ", "<Tabs>\n", "<div>", ":::note\n", "{% hint %}\n"];
    let pages = html
        .map(|tag| (tag, Format::Html))
        .into_iter()
        .chain(markdown.map(|mark| (mark, Format::Markdown)));
    for (opening, format) in pages {
        let page = opening.repeat(100_000) + "x";
        assert!(page::parse(&page, format, MAX_NESTING).is_err(), "{opening:?}");
    }
}

#[test]
fn elements_that_need_no_end_tag_do_not_nest() {
    for (parent, child) in [
        ("", "<p>x"),
        ("<ul>", "<li><p>x"),
        ("<dl>", "<dt>x<dd>y"),
        ("<table>", "<tr><td>x<td>y"),
        ("", "x<br>"),
    ] {
        for format in [Format::Html, Format::Markdown] {
            let page = format!("{parent}\n{}", format!("{child}\n").repeat(2 * MAX_NESTING));
            assert!(page::parse(&page, format, MAX_NESTING).is_ok(), "{child} in {format:?}");
        }
    }
}

#[test]
fn the_limit_is_the_callers() {
    let page = "<div>".repeat(600) + "<a href=next>x";
    assert!(page::parse(&page, Format::Html, 600).is_err());
    assert!(page::parse(&page, Format::Html, 601).is_ok());
    assert_eq!(page::skim(&page, Format::Html, &super::promises::CUES).links, ["next"]);
}

#[test]
fn the_deepest_page_fits_a_small_stack() {
    let read = || {
        for (opening, format) in [("<blockquote>x", Format::Html), ("> ", Format::Markdown)] {
            let cell = if format == Format::Html { "<table><td>" } else { "" };
            let page = format!("{cell}{}x", opening.repeat(MAX_NESTING - 2));
            assert!(page::parse(&page, format, MAX_NESTING).is_ok());
            check(&page, format);
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(read).unwrap().join().unwrap();
}

#[test]
fn what_surrounds_many_blocks_is_not_repeated_in_each() {
    let long = "word ".repeat(2_000);
    let around = format!(
        "<a href=\"{long}\">{}",
        format!("<details><summary>{long}</summary><b><code>").repeat(3)
    );
    let page = around + &"<h2>x</h2><p>y</p>".repeat(100);
    let document = page::parse(&page, Format::Html, MAX_NESTING).unwrap();
    assert!(format!("{document:?}").len() < 4 * page.len());
}

#[test]
fn a_raised_limit_keeps_the_words_and_not_the_depth() {
    let page = "<blockquote>x".repeat(2 * MAX_NESTING);
    let document = page::parse(&page, Format::Html, usize::MAX).unwrap();
    assert_eq!(super::promises::contents(&document).0.len(), 1 + 2 * MAX_NESTING);
    assert!(format!("{document:?}").matches("Note(").count() <= MAX_NESTING);
}
