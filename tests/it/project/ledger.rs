//! gald3r's crawl ledger dates a scan, and says whether its crawl worked.

use serde_json::{Value, json};

use super::heron::*;
use crate::sandbox::{Run, Sandbox};

fn apply_with(project: &Sandbox, crawls: &[Value]) -> Run {
    project.write("docs/ledger.json", json!({"registry": crawls}).to_string());
    project.line(&format!(
        "scan heron --from docs --crawl-ledger docs/ledger.json --apply --today {LATER}"
    ))
}

fn crawl(platform: &str, at: &str, pages: u32, status: &str) -> Value {
    json!({"platform": platform, "last_crawled_at": at, "pages_count": pages, "crawl_status": status})
}

#[test]
fn the_utc_day_of_the_latest_crawl_is_stamped() {
    let project = Sandbox::heron();
    let crawls = [
        crawl("heron", "2030-03-10T23:30:00-05:00", 4, "success"),
        crawl("heron", "2030-03-11T01:00:00Z", 0, "failed"),
        crawl("egret", "2030-03-12", 0, "failed"),
    ];
    apply_with(&project, &crawls).exits(0);
    assert_eq!(project.stamp_of(SPEC), "2030-03-11");
}

#[test]
fn a_platform_can_stand_under_its_display_name() {
    let project = super::gald3r::project();
    apply_with(&project, &[crawl("heron_code", "2030-03-10 08:00:00", 4, "Success")]).exits(0);
    assert!(project.read(SNAPSHOT).contains("2030-03-10"));
}

#[test]
fn a_failed_empty_or_missing_crawl_is_incomplete() {
    let project = Sandbox::heron();
    for (crawl, words) in [
        (crawl("heron", FIRST, 4, "failed"), "`failed`"),
        (crawl("heron", FIRST, 4, "partial"), "`partial`"),
        (crawl("heron", FIRST, 0, "success"), "no page"),
        (crawl("egret", FIRST, 4, "success"), "no crawl"),
    ] {
        apply_with(&project, &[crawl]).exits(3).telling(words);
    }
    assert!(project.project_files().is_empty());
}

#[test]
fn an_ambiguous_or_future_date_is_refused() {
    let project = Sandbox::heron();
    apply_with(&project, &[crawl("heron", "01/02/2030", 4, "success")])
        .exits(2)
        .telling("YYYY-MM-DD");
    apply_with(&project, &[crawl("heron", "2031-01-01", 4, "success")])
        .exits(2)
        .telling("after today");
}

#[test]
fn an_older_crawl_replaces_nothing() {
    let project = Sandbox::heron_scanned();
    project.grow();
    let before = project.project_files();
    apply_with(&project, &[crawl("heron", "2030-02-01", 4, "success")])
        .exits(1)
        .telling("older than");
    assert_eq!(project.project_files(), before);
}
