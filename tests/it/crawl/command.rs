//! Crawls through the binary: exit codes, what is written, and proxy variables.

use super::site::{Site, status};
use super::wren::*;
use crate::sandbox::{Run, Sandbox};

#[test]
fn an_incomplete_scan_exits_3_and_leaves_the_snapshot_alone() {
    let (site, sandbox) = (Site::listed(), Sandbox::new());
    let scan = ["scan", "wren", "--from", &site.url("/docs/"), "--apply", "--format", "json"];
    sandbox.run(&scan).exits(0);
    let snapshot = sandbox.read("snapshots/wren/snapshot.json");
    site.asked();
    sandbox.run(&scan).exits(0);
    assert_eq!(site.asked().iter().filter(|asked| asked.unchanged).count(), PAGES.len() + 1);

    site.answer("/docs/hooks", status(404));
    let report = &sandbox.run(&scan).exits(3).json()["platforms"][0];
    assert_eq!(
        (&report["outcome"], &report["changes"]),
        (&"incomplete".into(), &serde_json::json!([]))
    );
    assert_eq!(sandbox.read("snapshots/wren/snapshot.json"), snapshot);
}

#[test]
fn proxy_variables_are_followed() {
    let (origin, proxy, sandbox) = (Site::empty(), Site::linked(), Sandbox::new());
    let mut command = sandbox.command(&["facts", "wren", "--from", &origin.url("/docs/")]);
    let run = Run::from(command.env("http_proxy", proxy.url(""))).exits(0);
    assert!(run.stdout.contains(EVENTS[0]) && origin.asked().is_empty(), "{run:?}");
}
