//! The cheap pass of the crawl.

use platspec::internals::page::{self, Format, Skim};

use super::promises::CUES;

fn skim(html: &str) -> Skim<'_> {
    page::skim(html, Format::Html, &CUES)
}

#[test]
fn links_come_from_the_whole_page_but_not_from_scripts_or_comments() {
    let page = "<nav><A HREF=a>x</A></nav><main><a title='>' href=\"b?x=1&amp;y\"></main>\
                <script>'<a href=c>'</script><!-- <a href=d> -->";
    assert_eq!(skim(page).links, ["a", "b?x=1&y"]);
}

#[test]
fn markdown_links_include_cards_and_not_samples() {
    let page = "[a](a.md) [b][r] `[c](c.md)`\n\n<Card title=\"D\" href=\"/d\" />\n\n[r]: b.md\n";
    assert_eq!(page::skim(page, Format::Markdown, &CUES).links, ["a.md", "b.md", "/d"]);
}

#[test]
fn the_head_gives_base_refresh_and_markdown_copy() {
    let found = skim(
        "<base href=/docs/><meta content=\"0; URL='new.html'\" http-equiv=Refresh>\
         <link rel=alternate type=text/markdown href=page.md>",
    );
    let found = [found.base, found.refresh, found.markdown].map(Option::unwrap);
    assert_eq!(found, ["/docs/", "new.html", "page.md"]);
    assert_eq!(
        skim("<noscript><meta http-equiv=refresh content='0;url=x'></noscript>").refresh,
        None
    );
}

#[test]
fn a_shell_has_scripts_and_next_to_no_text() {
    assert!(skim("<div id=app></div><noscript>This site needs JavaScript to show you anything at all.</noscript><script></script>").shell);
    assert!(
        !skim("<p>A page with enough words on it to be read as a page.</p><script></script>").shell
    );
    assert!(!skim("<p>Short.</p>").shell);
}

#[test]
fn cues_around_the_content_do_not_count() {
    let page = "<title>Hooks</title><script>hook()</script><nav>Hooks</nav><div>Skills</div>\
                <main><h1>Billing</h1><a href=hooks.html class=hook>Next &amp; last</a></main>";
    assert!(!skim(page).cued);
}

#[test]
fn cues_count_however_they_are_written() {
    for content in [
        "HO<b>OK</b>",
        "ho<!-- -->ok",
        "h&#111;ok",
        "h&#x6fok",
        "ho&shy;ok",
        "r&egrave;gle",
        "<table>ho<tr><td>x</tr>ok</table>",
        "<div role=tabpanel data-title=Hooks>x</div>",
        "<title>Hooks</title>x",
    ] {
        assert!(skim(content).cued, "{content}");
    }
}

#[test]
fn the_digest_follows_the_content_and_not_the_build() {
    for (open, close) in [("<main>", "</main>"), ("<div>", "</div>")] {
        let digest = |build: u8, event: &str| {
            skim(&format!(
                "<script src=a{build}.js></script><ul><li><a href=a>Page {build}</a></ul>{open}<h1>T</h1>\
                 <p class=x{build}>Events:<table><td><a href=#a>{event}</a></table><p>Last updated on {build} May\
                 <div><a href=b><div>Next</div>Page {build}</a></div>{close}<footer>Built in 203{build}</footer>"
            ))
            .digest
        };
        assert_eq!(digest(1, "Stop"), digest(2, "Stop"));
        assert_ne!(digest(1, "Stop"), digest(1, "Start"));
    }
    let digest = |page| page::skim(page, Format::Markdown, &CUES).digest;
    let first = digest("---\norder: 1\n---\n# T\nOne [two](a).\n");
    assert_eq!(first, digest("---\r\norder: 2\r\n---\r\n# T\r\nOne\r\n[two](b)."));
    assert_ne!(first, digest("# T\nOne three.\n"));
}

/// Snapshots store digests, so one that changes makes every page look changed.
#[test]
fn the_digest_is_xxh64_of_the_lines_of_text() {
    let expected = twox_hash::XxHash64::oneshot(0, b"T\nOne.\n");
    assert_eq!(skim("<h1>T</h1><p>One.").digest, expected);
    assert_eq!(page::skim("# T\nOne.\n", Format::Markdown, &CUES).digest, expected);
}
