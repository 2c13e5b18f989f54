//! Conditional requests, which must never make a rescan differ from a fresh scan.

use platspec::internals::crawl::{Plan, Previous, Reading};

use super::site::{Site, status};
use super::wren::*;

/// Pages that are reached through a chain of pages with no facts.
fn chained() -> Site {
    let site = Site::unlinked("/docs/");
    site.link(&["install", "skills", "subagents"]);
    site.put("/docs/install", html(&content("install"), &["billing", "later"]));
    site.put("/docs/billing", html(&content("billing"), &["hooks", "skills"]));
    site
}

/// The pages that were sent whole since the last look.
fn downloaded(site: &Site) -> Vec<String> {
    let asked =
        site.asked().into_iter().filter(|asked| !asked.unchanged && !asked.path.contains('.'));
    let mut paths: Vec<_> = asked.map(|asked| asked.path).collect();
    paths.sort();
    paths
}

#[track_caller]
fn assert_equals_fresh(site: &Site, rescan: &Reading) {
    let fresh = scan(&site.plan()).unwrap();
    assert_eq!(
        (&rescan.edition, &rescan.pages, &rescan.log),
        (&fresh.edition, &fresh.pages, &fresh.log)
    );
    assert_eq!((rescan.page_count, &rescan.mentions), (fresh.page_count, &fresh.mentions));
}

#[test]
fn an_unchanged_site_sends_no_page_again() {
    for (site, dead) in
        [(Site::listed(), vec![]), (Site::linked(), vec![]), (chained(), vec!["/docs/later"])]
    {
        let first = site.scanned();
        let second = rescan(&site.plan(), &first).unwrap();
        assert_eq!(downloaded(&site), dead);
        assert_equals_fresh(&site, &second);
    }
}

#[test]
fn a_change_behind_unchanged_pages_is_found() {
    let site = chained();
    let first = site.scanned();
    site.write("/docs/hooks", &hooks(&EVENTS[1..]));
    site.write(
        "/docs/later",
        "<h1>Rules</h1><p>Wren reads rules from <code>.wren/rules/</code>.</p>",
    );
    let second = rescan(&site.plan(), &first).unwrap();
    assert!(facts(&second).contains("rules path .wren/rules current"));
    assert_equals_fresh(&site, &second);
}

#[test]
fn a_page_that_only_an_unchanged_page_still_links_to_is_listed() {
    let site = chained();
    let first = site.scanned();
    site.link(&["install", "subagents"]);
    assert_equals_fresh(&site, &rescan(&site.plan(), &first).unwrap());
    site.remove("/docs/skills");
    assert_incomplete(rescan(&site.plan(), &first), &["/docs/skills", "404"]);
}

#[test]
fn relevant_pages_that_are_not_stored_are_asked_for_whole() {
    let site = Site::listed();
    let first = site.scanned();
    let previous = Previous { pages: Vec::new(), ..applied(&first) };
    assert_eq!(scan_with(quick(), &site.plan(), Some(&previous)).unwrap().edition, first.edition);
    assert_eq!(downloaded(&site), ["/docs/hooks", "/docs/skills", "/docs/subagents"]);
}

#[test]
fn every_page_is_asked_for_whole_after_an_upgrade_or_a_change_of_scope() {
    let site = Site::listed();
    let first = site.scanned();
    scan_with(quick(), &site.plan(), Some(&Previous { upgraded: true, ..applied(&first) }))
        .unwrap();
    assert_eq!(downloaded(&site).len(), first.page_count);
    rescan(&Plan { include: vec!["v1".into()], ..site.plan() }, &first).unwrap();
    assert_eq!(downloaded(&site).len(), first.page_count);
}

#[test]
fn a_page_is_read_in_the_form_that_it_was_read_in() {
    let site = Site::listed();
    site.put("/llms.txt", "- [Hooks](/docs/hooks.md)");
    site.put("/docs/hooks.md", hooks_markdown(&EVENTS));
    site.write("/docs/hooks", &hooks(&EVENTS[..2]));
    let first = site.scanned();
    site.answer("/llms.txt", status(401));
    assert_eq!(rescan(&site.plan(), &first).unwrap().edition, first.edition);
}
