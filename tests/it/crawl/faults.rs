//! Pages and indexes that fail or are gone.

use platspec::internals::crawl::Plan;

use super::site::{Site, page, redirect, status};
use super::wren::*;

#[test]
fn a_passing_fault_is_retried() {
    let site = Site::listed();
    let first = site.scanned();
    for (path, code) in
        [("/robots.txt", 500), ("/sitemap.xml", 502), ("/docs/hooks", 503), ("/docs/skills", 429)]
    {
        site.answer_first(path, 3, status(code));
    }
    assert_eq!(scan(&site.plan()).unwrap().edition, first.edition);
}

#[test]
fn a_lasting_fault_on_any_page_is_incomplete() {
    for code in [500, 503, 429, 408, 304] {
        let site = Site::listed();
        site.answer("/docs/billing", status(code));
        assert_incomplete(
            scan(&site.plan()),
            &[&site.url("/docs/billing"), &code.to_string(), "exclude"],
        );
        assert!(scan(&Plan { exclude: vec!["billing".into()], ..site.plan() }).is_ok());
    }
}

#[test]
fn a_redirect_loop_is_incomplete() {
    let site = Site::listed();
    site.answer("/docs/billing", redirect(302, "install"));
    site.answer("/docs/install", redirect(302, "billing"));
    assert_incomplete(scan(&site.plan()), &["loop", "max_redirects"]);
}

#[test]
fn a_listed_page_that_matters_and_is_refused_is_incomplete() {
    for (site, code) in [(Site::listed(), 404), (Site::listed(), 403), (Site::linked(), 410)] {
        let first = site.scanned();
        site.answer("/docs/hooks", page(code, "<h1>Checking your browser</h1>"));
        let expected = [&*site.url("/docs/hooks"), &code.to_string(), "exclude"];
        assert_incomplete(rescan(&Plan { allow_shrink: true, ..site.plan() }, &first), &expected);
        assert_incomplete(scan(&site.plan()), &expected);
        let excluded = Plan { exclude: vec!["hooks".into()], ..site.plan() };
        assert!(events(&rescan(&excluded, &first).unwrap()).is_empty());
    }
}

#[test]
fn a_listed_page_that_the_frontmatter_names_matters() {
    let site = Site::listed();
    site.remove("/docs/billing");
    let plan = Plan { secondary: vec![site.url("/docs/billing").parse().unwrap()], ..site.plan() };
    assert_incomplete(scan(&plan), &["/docs/billing", "404", "docs_url_secondary"]);
}

#[test]
fn a_dead_page_that_never_held_a_fact_is_mentioned() {
    for site in [Site::listed(), Site::linked()] {
        let first = site.scanned();
        site.remove("/docs/billing");
        let second = rescan(&site.plan(), &first).unwrap();
        assert_eq!(second.edition, first.edition);
        assert_eq!(mentions(&second), site.url("/docs/billing answers 404 Not Found\n"));
        assert_eq!(rescan(&site.plan(), &second).unwrap().mentions, second.mentions);
    }
}

#[test]
fn a_dead_page_with_a_longer_name_stops_a_scan_only_if_the_capability_has_no_other() {
    let site = Site::listed();
    site.list(&["hooks", "old-hooks"]);
    assert!(mentions(&site.scanned()).contains("old-hooks"));
    site.list(&["skills", "cli-hooks"]);
    assert_incomplete(scan(&site.plan()), &["/docs/cli-hooks", "404"]);
}

#[test]
fn a_page_that_is_gone_and_unlisted_is_removed_whatever_names_it() {
    let site = Site::listed();
    site.link(&["hooks"]);
    let first = site.scanned();
    site.list(&PAGES[1..]);
    site.remove("/docs/hooks");
    let plan = Plan { secondary: vec![site.url("/docs/hooks").parse().unwrap()], ..site.plan() };
    assert!(events(&rescan(&plan, &first).unwrap()).is_empty());
}

#[test]
fn an_unlisted_page_is_asked_for_before_its_facts_are_removed() {
    let site = Site::listed();
    let first = site.scanned();
    site.list(&PAGES[1..]);
    assert_eq!(rescan(&site.plan(), &first).unwrap().edition, first.edition);
    site.answer("/docs/hooks", status(403));
    assert_incomplete(rescan(&site.plan(), &first), &["/docs/hooks", "403", "--allow-shrink"]);
}

#[test]
fn a_failing_index_is_harmless_only_while_the_pages_that_matter_are_reached() {
    let site = Site::listed();
    let first = site.scanned();
    let cut = site.sitemap("/docs/", &["skills"]).replace("</urlset>", "<url><lo");
    let shell = "<!doctype html><html><script src=a.js></script><a href=/docs/nowhere></a></html>";
    for failure in [status(401), status(404), status(500), page(200, shell), page(200, &cut)] {
        site.answer("/sitemap.xml", failure.clone());
        site.answer("/llms.txt", failure);
        site.link(&[]);
        assert_incomplete(
            rescan(&site.plan(), &first),
            &["/sitemap.xml", "/docs/hooks", "--allow-shrink"],
        );
        site.link(&PAGES);
        assert_eq!(rescan(&site.plan(), &first).unwrap().edition, first.edition);
    }
}

#[test]
fn secondary_urls_do_not_cover_for_a_failing_index_on_a_first_scan() {
    let site = Site::listed();
    site.answer("/sitemap.xml", status(503));
    let plan = Plan { secondary: vec![site.url("/docs/skills").parse().unwrap()], ..site.plan() };
    assert_incomplete(scan(&plan), &["/sitemap.xml", "503"]);
}

#[test]
fn a_dead_link_that_the_index_does_not_list_is_asked_for_once() {
    let site = Site::listed();
    site.put("/docs/billing", html(&content("billing"), &["en/hooks"]));
    assert!(mentions(&scan(&site.plan()).unwrap()).contains("/docs/en/hooks answers 404"));
    assert_eq!(site.paths().iter().filter(|path| *path == "/docs/en/hooks").count(), 1);
}
