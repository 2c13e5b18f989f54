//! robots.txt, pacing, and where credentials go.

use std::time::Duration;

use platspec::internals::crawl::{Crawler, Plan};

use super::site::{Asked, Site, redirect, status};
use super::wren::*;

/// The most requests that were under way at once, where each took at least `delay`.
fn most_at_once(asked: &[Asked], delay: Duration) -> usize {
    let pages: Vec<_> = asked.iter().filter(|asked| asked.path.starts_with("/docs/p")).collect();
    let overlapping = |first: &&Asked| {
        pages.iter().filter(|other| (first.at..first.at + delay).contains(&other.at)).count()
    };
    pages.iter().map(overlapping).max().unwrap()
}

fn wide_site(pages: usize, delay: Duration) -> Site {
    let site = Site::unlinked("/docs/");
    let names: Vec<_> = (0..pages).map(|number| format!("p{number}")).collect();
    names.iter().for_each(|name| site.write(&format!("/docs/{name}"), &content(name)));
    site.list(&PAGES.into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>());
    site.delay(delay);
    site
}

#[test]
fn the_most_specific_rule_of_our_own_group_holds_for_pages_and_redirects() {
    let site = Site::listed();
    site.put("/robots.txt", "\u{feff}User-agent: *\r\nDisallow: /\r\n\r\nUser-agent: PlatSpec\r\nDisallow: /docs/*ing$\r\nDisallow: /docs/s\r\nAllow: /docs/sk\r\n");
    site.answer("/docs/install", redirect(301, "billing"));
    let reading = scan(&site.plan()).unwrap();
    let asked = site.asked();
    let was_asked = |name| asked.iter().any(|asked| asked.path == format!("/docs/{name}"));
    assert_eq!(["skills", "subagents", "billing"].map(was_asked), [true, false, false]);
    assert!(mentions(&reading).contains("/docs/subagents is forbidden by robots.txt"));
    assert!(
        asked
            .iter()
            .all(|asked| asked.headers["user-agent"].to_str().unwrap().starts_with("platspec/"))
    );
}

#[test]
fn nothing_else_is_asked_where_robots_txt_forbids_all_or_cannot_be_read() {
    let site = Site::listed();
    let first = site.scanned();
    site.put("/robots.txt", "User-agent: *\nDisallow: /");
    assert_incomplete(rescan(&site.plan(), &first), &["robots.txt", "--from"]);
    site.answer("/robots.txt", status(503));
    assert_incomplete(scan(&site.plan()), &["/robots.txt", "503"]);
    assert!(site.paths().iter().all(|path| path == "/robots.txt"));
    site.answer("/robots.txt", status(403));
    site.scanned();
}

#[test]
fn crawl_delay_spaces_all_requests() {
    let site = Site::listed();
    site.put("/robots.txt", "User-agent: *\nCrawl-delay: 0.02");
    scan(&site.plan()).unwrap();
    let asked = site.asked();
    let gaps = asked.len() as u32 - 1;
    assert!(asked[asked.len() - 1].at - asked[0].at >= Duration::from_millis(20) * gaps);
    site.put("/robots.txt", "User-agent: *\nCrawl-delay: 1e30");
    assert_incomplete(scan(&site.plan()), &["between requests", "max_wait_seconds"]);
}

#[test]
fn retry_after_is_kept_to_or_refused_at_once() {
    let site = Site::listed();
    site.answer_first("/docs/hooks", 1, status(503).insert_header("retry-after", "1"));
    scan(&site.plan()).unwrap();
    let hooks: Vec<_> =
        site.asked().into_iter().filter(|asked| asked.path == "/docs/hooks").collect();
    assert!(hooks[1].at - hooks[0].at >= Duration::from_secs(1));
    for wait in ["3600", "18446744073709551615", "Fri, 01 Jan 2100 00:00:00 GMT"] {
        site.answer("/docs/hooks", status(429).insert_header("retry-after", wait));
        assert_incomplete(scan(&site.plan()), &["/docs/hooks", "429", "max_wait_seconds"]);
    }
}

#[test]
fn all_platforms_share_eight_connections_to_an_origin() {
    let delay = Duration::from_millis(40);
    let site = wide_site(16, delay);
    let (crawler, plan) = (Crawler::new(quick(), false), site.plan());
    std::thread::scope(|threads| {
        for _ in 0..3 {
            threads.spawn(|| crawler.read(&plan, extractor(), None).unwrap());
        }
    });
    assert!(most_at_once(&site.asked(), delay) <= 8);
}

#[test]
fn there_are_fewer_requests_at_once_after_a_429() {
    let delay = Duration::from_millis(40);
    let site = wide_site(16, delay);
    site.answer_first("/sitemap.xml", 1, status(429));
    scan(&site.plan()).unwrap();
    assert!(most_at_once(&site.asked(), delay) <= 4);
}

#[test]
fn credentials_go_to_their_own_host_and_into_nothing_that_is_kept() {
    let (own, other) = (Site::linked(), Site::linked());
    let mut plan = plan_at(&own.url("/docs/?key=s3cret").replace("//", "//me:s3cret@"));
    plan.headers.insert("x-token", "s3cret".parse().unwrap());
    let with_secondary =
        Plan { secondary: vec![other.url("/docs/hooks").parse().unwrap()], ..plan.clone() };
    assert!(!format!("{:?}", scan(&with_secondary).unwrap()).contains("s3cret"));

    own.answer("/docs/", redirect(301, &other.url("/docs/")));
    other.answer("/docs/skills", status(500));
    assert!(!format!("{:?}", scan(&plan).unwrap_err()).contains("s3cret"));
    let sent =
        |asked: &Asked| ["authorization", "x-token"].map(|name| asked.headers.contains_key(name));
    assert!(own.asked().iter().all(|asked| sent(asked) == [true, true]));
    assert!(other.asked().iter().all(|asked| sent(asked) == [false, false]));
}

#[test]
fn links_sitemaps_and_redirects_lead_to_no_other_host() {
    let (site, other) = (Site::listed(), Site::linked());
    site.put("/robots.txt", format!("Sitemap: {}", other.url("/sitemap.xml")));
    site.put("/llms.txt", format!("[a](/docs/hooks) [b]({})", other.url("/docs/hooks")));
    site.link(&[&other.url("/docs/skills")]);
    site.answer("/docs/billing", redirect(302, &other.url("/docs/billing")));
    site.scanned();
    assert!(other.asked().is_empty());
}
