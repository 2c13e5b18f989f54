//! Finding the pages of a site, and staying out of the rest.

use std::io::Write;

use platspec::internals::crawl::{LinkFate, Plan};

use super::site::{Site, page, redirect, status};
use super::wren::*;

const SHELL: &str =
    "<!doctype html><html><body><div id=app></div><script src=app.js></script></body></html>";

#[test]
fn a_crawl_asks_for_each_page_once_and_logs_it() {
    let site = Site::listed();
    site.link(&[
        "hooks#events",
        "./skills?tab=1",
        "/docs/hooks/",
        "logo.png",
        "/pricing",
        "mailto:a@b",
    ]);
    let reading = scan(&site.plan()).unwrap();
    let log = serde_json::to_string_pretty(&reading.log.visits).unwrap().replace(&site.url(""), "");
    insta::with_settings!({filters => [(r#""\\"\w+\\"""#, "ETAG")].to_vec()}, {
        insta::assert_snapshot!(format!("{}\n{log}", site.paths().join("\n")));
    });
}

#[test]
fn every_kind_of_index_finds_what_links_do() {
    let expected = facts(&Site::linked().scanned());
    let indexes: [fn(&Site); 7] = [
        |site| site.list(&PAGES),
        |site| site.put("/docs/sitemap.xml", site.sitemap("/docs/", &PAGES)),
        |site| {
            site.put(
                "/llms.txt",
                PAGES.map(|page| format!("- [{page}](/docs/{page}): About it\n")).concat(),
            )
        },
        |site| {
            site.put(
                "/docs/llms.txt",
                PAGES.map(|page| site.url(&format!("/docs/{page}\n"))).concat(),
            )
        },
        |site| {
            let pages = PAGES.map(|page| format!(r#""{page}": {{"url": "{page}"}}"#)).join(",");
            site.put(
                "/docs/HelpTOC.json",
                format!(r#"{{"entities": {{"pages": {{"a": {{}}, {pages}}}}}}}"#),
            );
        },
        |site| {
            site.put("/robots.txt", format!("Sitemap: {}", site.url("/maps/all.xml")));
            let child =
                format!("<sitemap><loc><![CDATA[{}]]></loc></sitemap>", site.url("/maps/1.xml.gz"));
            site.put("/maps/all.xml", format!("\u{feff}<sitemapindex>{child}</sitemapindex>"));
            let mut zipped = flate2::write::GzEncoder::new(Vec::new(), <_>::default());
            zipped.write_all(site.sitemap("/docs/", &PAGES).as_bytes()).unwrap();
            site.put("/maps/1.xml.gz", zipped.finish().unwrap());
        },
        // A preview's sitemap names the real site.
        |site| {
            site.put(
                "/sitemap.xml",
                site.sitemap("/docs/", &PAGES).replace(&site.url(""), "https://wren.invalid"),
            )
        },
    ];
    for (number, index) in indexes.iter().enumerate() {
        let site = Site::unlinked("/docs/");
        index(&site);
        assert_eq!(facts(&scan(&site.plan()).unwrap()), expected, "index {number}");
    }
}

#[test]
fn indexes_and_links_add_up() {
    let site = Site::unlinked("/docs/");
    site.list(&["hooks"]);
    site.put("/llms.txt", "- [Skills](/docs/skills)");
    site.put("/docs/hooks", html(&hooks(&EVENTS), &["subagents"]));
    assert_eq!(facts(&site.scanned()), facts(&Site::linked().scanned()));
}

#[test]
fn writersides_forwarding_start_and_labels_are_understood() {
    let site = Site::empty();
    site.answer("/docs", redirect(301, "/docs/"));
    site.put("/docs/", r#"<meta http-equiv="refresh" content="0; url=start.html">"#);
    site.put("/docs/start.html", SHELL);
    site.put("/docs/HelpTOC.json", r#"{"entities": {"pages": {"h": {"url": "hooks.html"}}}}"#);
    site.write("/docs/hooks.html", &hooks(&EVENTS).replace("<h1>", "<h1 data-label-id=x1>"));
    site.put("/docs/config.json", r#"{"labels": {"x1": {"name": "Early access"}}}"#);
    let plan = Plan { cited: vec![site.url("/docs")], ..plan_at(&site.url("/docs")) };
    let first = scan(&plan).unwrap();
    assert_eq!(first.links[&site.url("/docs")], LinkFate::Alive);
    assert_eq!(
        (events(&first), &*first.log.labels["x1"], mentions(&first).contains("moved")),
        (EVENTS.to_vec(), "Early access", false)
    );
    site.answer("/docs/config.json", status(403));
    assert_eq!(rescan(&plan, &first).unwrap().edition, first.edition);
}

#[test]
fn a_listed_markdown_copy_is_read_instead_of_its_page() {
    let site = Site::listed();
    site.put(
        "/llms.txt",
        "- [Hooks](/docs/hooks.md)\n- [Skills](/docs/skills.md)\n- [All](/docs/llms-full.txt)",
    );
    site.put("/docs/hooks.md", hooks_markdown(&EVENTS));
    let reading = scan(&site.plan()).unwrap();
    let paths = site.paths();
    assert!(!paths.iter().any(|path| path == "/docs/hooks" || path.contains("full")), "{paths:?}");
    assert_eq!(hooks_link(&reading), site.url("/docs/hooks#hook-events"));
    assert_eq!(
        facts(&reading),
        facts(&Site::linked().scanned()),
        "a missing copy gives way to the page"
    );
}

#[test]
fn a_site_that_needs_javascript_is_read_through_markdown_or_not_at_all() {
    let site = Site::empty();
    site.list(&["hooks", "intro"]);
    site.answer_others(page(200, SHELL));
    assert_incomplete(scan(&site.plan()), &["JavaScript", "--from"]);
    site.put("/docs/hooks.md", hooks_markdown(&EVENTS));
    assert_eq!(events(&scan(&site.plan()).unwrap()), EVENTS);
}

#[test]
fn translations_versions_and_news_are_never_asked_for() {
    let site = Site::linked();
    let first = site.scanned();
    let asides = "ja/hooks zh-cn/hooks pt_BR/ v1/hooks 0.9/hooks 2.x/hooks next/hooks legacy/hooks \
        archive/hooks hooks.ko.html blog/hooks changelog release-notes/june print.html";
    let asides: Vec<_> = asides.split(' ').collect();
    asides
        .iter()
        .for_each(|path| site.write(&format!("/docs/{path}"), &hooks(&["OldStart", "OldStop"])));
    site.list(&asides);
    site.link(&[&PAGES, &asides[..]].concat());
    assert_eq!(rescan(&site.plan(), &first).unwrap().edition, first.edition);
    assert!(site.paths().iter().all(|path| !asides.contains(&path.trim_start_matches("/docs/"))));
}

#[test]
fn globs_correct_the_guessed_scope() {
    let site = Site::unlinked("/docs/");
    site.link(&["hooks", "v2/hooks", "/help/skills"]);
    site.write("/docs/v2/hooks", &hooks(&["BeforeTool", "NewStop"]));
    site.write("/help/skills", &content("skills"));
    let globs = |list: &[&str]| list.iter().map(|glob| glob.to_string()).collect();
    let plan =
        Plan { include: globs(&["v2/**", "/help/*"]), exclude: globs(&["hooks"]), ..site.plan() };
    let reading = scan(&plan).unwrap();
    assert_eq!(events(&reading), ["BeforeTool", "NewStop"]);
    assert!(facts(&reading).contains("skills path .wren/skills current"));
}

#[test]
fn a_middle_page_and_a_marketing_page_both_lead_to_the_docs_alone() {
    let site = Site::listed();
    let expected = site.scanned().edition;
    site.put("/", html("<h1>Wren</h1>", &["/features/hooks", "/docs/install"]));
    site.write("/features/hooks", &hooks(&["SalesPitch", "Upsell"]));
    for start in ["/", "/docs/install", "/docs"] {
        assert_eq!(scan(&plan_at(&site.url(start))).unwrap().edition, expected, "{start}");
    }
}

#[test]
fn a_products_corner_leaves_the_other_products_unread() {
    let site = Site::unlinked("/en/wren/");
    site.put("/sitemap.xml", site.sitemap("/en/", &["wren/hooks", "wren/skills", "kite/hooks"]));
    site.write("/en/kite/hooks", &hooks(&["KiteStart", "KiteStop"]));
    assert_eq!(events(&scan(&plan_at(&site.url("/en/wren/install"))).unwrap()), EVENTS);
}

#[test]
fn a_root_that_has_moved_for_good_is_followed_and_reported() {
    let (old, new) = (Site::listed(), Site::unlinked("/manual/"));
    new.put("/sitemap.xml", new.sitemap("/manual/", &PAGES));
    let first = old.scanned();
    let notice = format!("{} has moved for good to {}\n", old.url("/docs/"), new.url("/manual/"));
    for (code, said) in [(301, notice), (302, String::new())] {
        old.answer("/docs/", redirect(code, &new.url("/manual/")));
        let reading = rescan(&old.plan(), &first).unwrap();
        assert_eq!((facts(&reading), mentions(&reading)), (facts(&first), said));
    }
}

#[test]
fn a_secondary_url_is_read_wherever_it_points_unless_from_replaces_the_docs() {
    let (docs, other, mirror) =
        (Site::unlinked("/docs/"), Site::linked(), Site::unlinked("/docs/"));
    let secondary =
        [docs.url("/docs/skills"), other.url("/docs/hooks")].map(|url| url.parse().unwrap());
    let spec = Plan {
        docs_url: docs.url("/docs").parse().ok(),
        secondary: secondary.into(),
        ..docs.plan()
    };
    let first = scan(&spec).unwrap();
    assert_eq!(events(&first), EVENTS);
    assert_eq!(other.paths(), ["/docs/hooks", "/robots.txt"]);

    docs.asked();
    let from = Plan { source: mirror.plan().source, ..spec };
    assert!(facts(&scan(&from).unwrap()).iter().all(|fact| fact.starts_with("skills")));
    assert_incomplete(
        rescan(&from, &first),
        &[&other.url("/docs/hooks"), "--from leaves it unread"],
    );
    assert_eq!((docs.paths(), other.paths()), (vec![], vec![]));
}

#[test]
fn cited_links_are_settled_without_being_read() {
    let site = Site::listed();
    site.answer("/docs/old", redirect(301, "/docs/hooks"));
    site.write("/docs/unlisted", &hooks(&["Hidden", "Secret"]));
    let cited = ["/docs/hooks#events", "/docs/unlisted", "/docs/old", "/docs/gone", "/pricing"]
        .map(|path| site.url(path));
    let reading = scan(&Plan { cited: cited.to_vec(), ..site.plan() }).unwrap();
    let moved = LinkFate::Moved(site.url("/docs/hooks"));
    let expected =
        [Some(&LinkFate::Alive), Some(&LinkFate::Alive), Some(&moved), Some(&LinkFate::Dead), None];
    assert_eq!(cited.map(|link| reading.links.get(&link)), expected);
    assert_eq!(events(&reading), EVENTS);
}

#[test]
fn a_link_that_has_moved_on_a_mirror_is_given_under_the_docs_url() {
    let mirror = Site::listed();
    mirror.answer("/docs/old", redirect(301, "/docs/hooks"));
    let cited = "https://wren.invalid/manual/old".to_owned();
    let docs_url = "https://wren.invalid/manual".parse().ok();
    let reading = scan(&Plan { docs_url, cited: vec![cited.clone()], ..mirror.plan() }).unwrap();
    assert_eq!(reading.links[&cited], LinkFate::Moved("https://wren.invalid/manual/hooks".into()));
}
