//! A link that takes the place of facts, and leads to nothing that was really read.

use platspec::internals::crawl::{Plan, Reading, Source};

use super::absent::for_both_sources;
use super::site::{Site, page, redirect};
use super::wren::*;

const CHALLENGE: &str = "<h1>Just a moment</h1><p>Checking your browser.</p>";
const READABLE: &str = "<h1>Appendix</h1><p>Nothing more happens than is listed.</p>";

/// Wren's site, on which a link has taken the place of two events since its first scan.
fn pointing_to(target: &str) -> (Site, Reading) {
    let site = Site::listed();
    let first = site.scanned();
    site.write(
        "/docs/hooks",
        &format!("{}<p>See <a href={target}>more</a>.</p>", hooks(&EVENTS[2..])),
    );
    site.write("/login", "<h1>Sign in</h1><p>Please sign in.</p>");
    site.write("/docs/login", "<h1>Login</h1><p>Please sign in.</p>");
    (site, first)
}

#[test]
fn a_link_to_a_page_that_is_not_really_read_is_incomplete_and_has_ways_out() {
    let grid = "<h1>Appendix</h1><p>All of them:</p><event-grid></event-grid>";
    for (answer, cause) in [
        (page(200, &html(CHALLENGE, &[])), "a few words on something else"),
        (
            page(200, "<html><body><div id=app></div><script src=a.js></script></body></html>"),
            "appendix",
        ),
        (page(200, &html(grid, &[])), "event-grid"),
        (redirect(302, "/login"), "/login"),
        (redirect(302, "/docs/login"), "/docs/login"),
        (redirect(301, "/docs/"), "redirects to"),
    ] {
        let (site, first) = pointing_to("appendix");
        site.answer("/docs/appendix", answer);
        assert_incomplete(rescan(&site.plan(), &first), &["/docs/appendix", cause]);
        let dropped = rescan(&Plan { allow_shrink: true, ..site.plan() }, &first).unwrap();
        assert_eq!(events(&rescan(&site.plan(), &dropped).unwrap()), EVENTS[2..], "{cause}");
        let kept = rescan(&Plan { keep_unread: true, ..site.plan() }, &first).unwrap();
        assert_eq!(events(&rescan(&site.plan(), &kept).unwrap()), EVENTS, "{cause}");
    }
}

#[test]
fn a_link_out_of_the_docs_root_is_incomplete_until_it_is_included() {
    let (site, first) = pointing_to("/reference/hooks");
    site.write("/reference/hooks", &hooks(&EVENTS));
    assert_incomplete(rescan(&site.plan(), &first), &["/reference/hooks", "`include`"]);
    let wider = Plan { include: vec!["/reference".into()], ..site.plan() };
    assert_eq!(events(&rescan(&wider, &first).unwrap()), EVENTS);
}

#[test]
fn a_link_to_a_readable_page_that_lacks_the_names_hides_no_removal() {
    for target in
        ["appendix", "earlier/appendix", "billing", "skills", "#setup", "https://other.example/a"]
    {
        let (site, first) = pointing_to(target);
        site.write("/docs/appendix", READABLE);
        site.answer("/docs/earlier/appendix", redirect(301, "/docs/appendix"));
        assert_eq!(events(&rescan(&site.plan(), &first).unwrap()), EVENTS[2..], "{target}");
    }
}

#[test]
fn a_linked_file_that_holds_only_an_unread_part_is_incomplete() {
    for_both_sources(|source, ending| {
        let first = scan(&source(&[("hooks", &hooks_markdown(&EVENTS))])).unwrap();
        let hooks = format!("{}\nSee [more](hook-events{ending}).\n", hooks_markdown(&EVENTS[2..]));
        let linked = |content: &str| {
            let page = format!("# Hook events\n\n{content}\n");
            rescan(&source(&[("hooks", &hooks), ("hook-events", &page)]), &first)
        };
        assert_incomplete(linked("<EventGrid />"), &["hook-events", "EventGrid"]);
        assert_incomplete(linked("![All of them](all.png)"), &["hook-events", "All of them"]);
        assert_eq!(events(&linked("There are fewer now.").unwrap()), EVENTS[2..]);
    });
}

#[test]
fn a_crawl_snapshots_page_may_be_cut_short_or_point_out_of_the_docs() {
    for_both_sources(|source, _| {
        let first = scan(&source(&[("hooks", &hooks_markdown(&EVENTS))])).unwrap();
        let cut = source(&[("hooks", &hooks_markdown(&EVENTS[..3]))]);
        if matches!(cut.source, Source::Folder(_)) {
            return assert_eq!(events(&rescan(&cut, &first).unwrap()), EVENTS[..3]);
        }
        assert_incomplete(rescan(&cut, &first), &["ends early", "`TurnEnd`"]);
        let pointer = format!("{}\nSee [more](/api/all).\n", hooks_markdown(&EVENTS[2..]));
        assert_incomplete(rescan(&source(&[("hooks", &pointer)]), &first), &["/api/all"]);
    });
}
