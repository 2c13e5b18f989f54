//! What holds for any site and any set of faults.

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::site::{Site, status};
use super::wren::*;

fn runner() -> TestRunner {
    TestRunner::new(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })
}

#[test]
fn whatever_answers_5xx_the_scan_is_incomplete_or_right() {
    let site = Site::listed();
    site.link(&["hooks", "install"]);
    site.put("/llms.txt", "[Skills](/docs/skills) [Subagents](/docs/subagents)");
    let healthy = site.scanned();
    let others =
        ["/robots.txt", "/sitemap.xml", "/llms.txt", "/docs/llms.txt", "/docs/"].map(String::from);
    let paths = [others, PAGES.map(|page| format!("/docs/{page}"))].concat();
    let property = |broken: Vec<String>| {
        site.mend();
        broken.iter().for_each(|path| site.answer(path, status(503)));
        match rescan(&site.plan(), &healthy) {
            Ok(reading) => assert_eq!(reading.edition, healthy.edition),
            failed => assert_incomplete(failed, &["503"]),
        }
        Ok(())
    };
    runner().run(&subsequence(paths, 0..=3), property).unwrap();
}

#[test]
fn the_order_of_pages_does_not_matter() {
    let site = Site::listed();
    let first = site.scanned();
    let property = |pages: Vec<&str>| {
        site.list(&pages);
        let reading = scan(&site.plan()).unwrap();
        prop_assert_eq!(
            (&reading.edition, &reading.log.visits.len()),
            (&first.edition, &first.log.visits.len())
        );
        Ok(())
    };
    runner().run(&Just(PAGES.to_vec()).prop_shuffle(), property).unwrap();
}

#[test]
fn however_the_links_change_a_rescan_finds_all_that_a_fresh_scan_does() {
    let site = Site::unlinked("/docs/");
    site.link(&["hooks", "install"]);
    let links = || subsequence(PAGES.to_vec(), 0..=2);
    let relink = |page: &str, links: &[&str]| {
        site.put(&format!("/docs/{page}"), html(&content(page), links))
    };
    let property = |(before, changed, after): ([Vec<&str>; 5], usize, Vec<&str>)| {
        PAGES.iter().zip(&before).for_each(|(page, links)| relink(page, links));
        let first = site.scanned();
        relink(PAGES[changed], &after);
        let (again, fresh) = (rescan(&site.plan(), &first).unwrap(), site.scanned());
        prop_assert_eq!(facts(&again), &facts(&fresh) | &facts(&first));
        let reached =
            again.log.visits.iter().filter(|visit| !visit.unlisted).map(|visit| &visit.url);
        prop_assert!(reached.eq(fresh.log.visits.iter().map(|visit| &visit.url)));
        Ok(())
    };
    runner()
        .run(&([links(), links(), links(), links(), links()], 0..5_usize, links()), property)
        .unwrap();
}
