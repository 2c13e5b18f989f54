//! Folders of pages and gald3r's crawl snapshots.

use platspec::internals::crawl::{Failure, Plan, Source};
use serde_json::json;

use super::site::Site;
use super::wren::*;
use crate::sandbox::Sandbox;

pub fn folder(files: &[(&str, &str)]) -> (Sandbox, Plan) {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, body)| sandbox.write(name, body));
    let plan = plan(Source::Folder(sandbox.root().into()));
    (sandbox, plan)
}

fn wren_folder() -> (Sandbox, Plan) {
    let (skills, subagents) = (content("skills"), content("subagents"));
    folder(&[
        ("Hooks.MD", &hooks_markdown(&EVENTS)),
        ("skills/index.html", &skills),
        ("subagents.htm", &subagents),
    ])
}

#[test]
fn a_folder_and_a_site_have_the_same_pages_and_can_follow_each_other() {
    let ((_folder, plan), site) = (wren_folder(), Site::listed());
    let (read, crawled) = (scan(&plan).unwrap(), site.scanned());
    assert!(read.pages.iter().map(|page| &page.id).eq(crawled.pages.iter().map(|page| &page.id)));
    assert_eq!(facts(&rescan(&plan, &crawled).unwrap()), facts(&crawled));
    site.list(&PAGES[1..]);
    assert_eq!(facts(&rescan(&site.plan(), &read).unwrap()), facts(&read));
    let upgraded = platspec::internals::crawl::Previous { upgraded: true, ..applied(&read) };
    let again = scan_with(quick(), &plan, Some(&upgraded)).unwrap();
    assert_eq!(again.drift.unwrap().baseline, read.edition);
}

#[test]
fn evidence_links_under_the_docs_url_as_its_site_would() {
    let (markdown, topic) =
        (hooks_markdown(&EVENTS), hooks_markdown(&EVENTS) + "\n<show-structure/>\n");
    for (body, docs_url, expected) in [
        (&markdown, "", "cli/Our Hooks.md"),
        (
            &markdown,
            "https://me:pw@wren.example/docs/en/intro",
            "https://wren.example/docs/en/cli/Our%20Hooks",
        ),
        (&topic, "https://wren.example/docs", "https://wren.example/docs/our%20hooks.html"),
        (
            &markdown,
            "https://github.com/wren/cli/tree/main/docs",
            "https://github.com/wren/cli/blob/main/docs/cli/Our%20Hooks.md",
        ),
    ] {
        let (_folder, plan) = folder(&[("cli/Our Hooks.md", body)]);
        let reading = scan(&Plan { docs_url: docs_url.parse().ok(), ..plan }).unwrap();
        assert_eq!(hooks_link(&reading), format!("{expected}#hook-events"));
    }
}

#[test]
fn a_page_as_people_save_it_gives_the_same_facts() {
    let clean = hooks_markdown(&EVENTS);
    let (sandbox, plan) = folder(&[
        ("hooks.md", &clean),
        ("._hooks.md", "\0"),
        ("ja/hooks.md", &hooks_markdown(&["A1", "B2"])),
    ]);
    let expected = scan(&plan).unwrap().edition;
    let windows = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
    for saved in [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()]
    {
        sandbox.write("hooks.md", saved);
        assert_eq!(scan(&plan).unwrap().edition, expected);
    }
}

#[test]
fn a_folder_is_its_own_index() {
    let (sandbox, plan) = wren_folder();
    let first = scan(&plan).unwrap();
    sandbox.write("Hooks.MD", "# Hooks\n");
    assert_incomplete(rescan(&plan, &first), &["Hooks.MD", "--allow-shrink"]);
    std::fs::remove_file(sandbox.path("Hooks.MD")).unwrap();
    assert!(events(&rescan(&plan, &first).unwrap()).is_empty());
}

#[test]
fn an_empty_folder_is_incomplete_and_a_missing_one_is_wrong_usage() {
    let (sandbox, empty) = folder(&[("logo.png", "")]);
    assert_incomplete(scan(&empty), &["has no pages"]);
    assert!(matches!(scan(&plan(Source::Folder(sandbox.path("missing")))), Err(Failure::Usage(_))));
}

#[test]
fn a_crawl_snapshot_gives_one_platforms_pages_with_their_chunks_joined() {
    let page = hooks_markdown(&EVENTS);
    let (first, second) = page.split_at(page.find("## Hook events").unwrap());
    let entry = |content: &str, platform| json!({"content": content, "title": "Hooks", "url": "https://wren.example/docs/hooks", "platform": platform});
    let entries = json!([
        entry(first, "wren_code"),
        entry(&hooks_markdown(&["A1", "B2"]), "kite"),
        entry(second, " Wren ")
    ]);
    let sandbox = Sandbox::new();
    let plan = plan(Source::CrawlFile(
        sandbox.path("crawl.json"),
        vec!["wren".into(), "wren-code".into()],
    ));
    for file in [json!({"results": entries}), json!({"chunks": entries}), entries] {
        sandbox.write("crawl.json", format!("\u{feff}{file}"));
        let reading = scan(&plan).unwrap();
        assert_eq!((events(&reading), &*reading.pages[0].id), (EVENTS.to_vec(), "hooks"));
    }
    sandbox.write("crawl.json", json!([entry(&page, "kite")]).to_string());
    assert_incomplete(scan(&plan), &["no entry whose `platform` is wren or wren-code"]);
    sandbox.write("crawl.json", "{\"registry\": []}");
    assert!(matches!(scan(&plan), Err(Failure::Usage(message)) if message.contains("crawl.json")));
}
