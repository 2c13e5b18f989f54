//! A site grows two events, and the spec follows.

use serde_json::json;

use super::heron::*;
use crate::crawl::site::{Site, status};
use crate::sandbox::Sandbox;

pub fn publish(site: &Site, events: &[&str]) {
    let pages = pages(events);
    let links = pages.iter().map(|(name, _)| format!("- [{name}]({name}.md)\n"));
    site.put("/docs/llms.txt", format!("# Heron\n\n{}", links.collect::<String>()));
    site.write("/docs/", "<h1>Heron</h1><p>Welcome to the manual.</p>");
    for (name, page) in pages {
        site.put(&format!("/docs/{name}.md"), page);
    }
}

fn scanned_site() -> (Site, Sandbox) {
    let (site, project) = (Site::empty(), Sandbox::new());
    publish(&site, &EARLY);
    let url = site.url("/docs/");
    project.line(&format!("scan heron --from {url} --apply --today {FIRST}")).exits(0);
    (site, project)
}

fn shown(site: &Site, output: &str) -> String {
    output.replace(&site.url(""), "https://heron.example")
}

#[test]
fn new_events_are_named_then_applied_and_then_clean() {
    let (site, project) = scanned_site();
    project.add_to(SPEC, "\nOur installer copies three files.\n");
    let before = project.project_files();
    assert!(before[TABLE].contains("| heron |"));
    publish(&site, &GROWN);

    let report = project.line(&format!("scan heron --today {LATER}")).exits(1);
    let up_to_the_diff = report.stdout.split("\n--- ").next().unwrap();
    insta::assert_snapshot!("report", shown(&site, up_to_the_diff));
    assert_eq!(project.project_files(), before);

    project.line(&format!("scan --apply --today {LATER}")).exits(0);
    let spec = project.read(SPEC);
    assert!(spec.contains("BeforeTool") && spec.contains("Our installer copies three files."));
    assert_eq!(project.stamp_of(SPEC), LATER);
    assert!(project.read(TABLE).contains(LATER));

    let scan = project.line(&format!("scan heron --format json --today {LATER}")).exits(0).json();
    assert_eq!(lines(&scan["platforms"], &["outcome", "files"]), ["clean []"]);
    assert_eq!(scan["files"], json!([]));
    project.line("render --check --today 2031-01-01").exits(0);
}

#[test]
fn the_facts_of_a_site_link_to_their_words() {
    let (site, project) = scanned_site();
    let facts = project.line("facts heron --format json").exits(0).json();
    let facts = json!({"ratings": facts["ratings"], "facts": facts["facts"]});
    insta::assert_snapshot!("facts", shown(&site, &format!("{facts:#}")));
}

#[test]
fn a_clean_scan_on_a_later_day_changes_only_dates() {
    let (_site, project) = scanned_site();
    let mut expected = project.project_files();
    let since = |day| format!("\"since\": \"{day}");
    for text in expected.values_mut() {
        *text = text.replace(FIRST, LATER).replace(&since(LATER), &since(FIRST));
    }
    project.line(&format!("scan --apply --today {LATER}")).exits(0);
    assert_eq!(project.project_files(), expected);
}

#[test]
fn an_incomplete_scan_writes_nothing_and_does_not_stop_the_others() {
    let (site, project) = scanned_site();
    let other = Site::empty();
    publish(&other, &EARLY);
    publish(&site, &GROWN);
    site.answer("/docs/skills.md", status(503));
    let url = other.url("/docs/");
    let settings = format!("[crawl]\nretries = 0\n[platforms.egret]\ndocs_url = \"{url}\"\n");
    project.write("platspec.toml", settings);
    let mut before = project.project_files();
    before.remove(TABLE);

    let run = project.line(&format!("scan --apply --format json --today {LATER}")).exits(3);
    let report = run.telling("skills.md").telling("503").json();
    let outcomes = lines(&report["platforms"], &["platform", "outcome", "applied"]);
    assert_eq!(outcomes, ["egret drift true", "heron incomplete false"]);
    let mut after = project.project_files();
    after.retain(|file, _| !file.contains("egret") && file != TABLE);
    assert_eq!(after, before);
}

#[test]
fn from_replaces_docs_url_for_one_run_only() {
    let (site, project) = scanned_site();
    let mirror = Site::empty();
    publish(&mirror, &EARLY);
    site.asked();
    let url = mirror.url("/docs/");
    project.line(&format!("scan heron --from {url} --apply --today {LATER}")).exits(0);
    assert!(site.paths().is_empty());
    assert!(project.read(SPEC).contains(&format!("docs_url: {}", site.url("/docs"))));
    mirror.asked();
    project.line(&format!("scan heron --today {LATER}")).exits(0).telling("the last one read");
    assert!(mirror.paths().is_empty());
}
