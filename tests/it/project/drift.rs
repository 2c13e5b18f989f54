//! What counts as a change, and what does not.

use serde_json::{Value, json};

use super::heron::*;
use super::story::publish;
use crate::crawl::site::Site;
use crate::sandbox::Sandbox;

/// The scan after one edit of a page.
fn after_edit(page: &str, old: &str, new: &str, code: i32) -> Value {
    let project = Sandbox::heron_scanned();
    project.substitute(&format!("docs/{page}.md"), old, new);
    project.scan_on(LATER).exits(code).scanned()
}

#[test]
fn a_first_scan_lists_every_fact_as_added_and_writes_nothing() {
    let project = Sandbox::heron();
    let scan = project.scan_on(FIRST).exits(1).scanned();
    let facts = project.line("facts heron --from docs --format json").exits(0).json();
    let all = lines(&facts["facts"], &["kind", "name"]);
    assert_eq!(changes(&scan), all.iter().map(|fact| format!("added {fact}")).collect::<Vec<_>>());
    assert_eq!((&scan["outcome"], all.len()), (&json!("drift"), 9));
    assert!(project.project_files().is_empty());
}

#[test]
fn a_changed_attribute_is_shown_before_and_after() {
    for (old, new, expected) in [
        ("| string | No |", "| string | Yes |", "model required false true"),
        ("| number |", "| string |", "turns type number string"),
        ("`10`", "`25`", "turns default 10 25"),
        ("Which model", "Deprecated. Which model", "model status current deprecated"),
    ] {
        let scan = after_edit("subagents", old, new, 1);
        let (name, difference) = expected.split_once(' ').unwrap();
        assert_eq!(changes(&scan), [format!("changed field {name}")]);
        let differences = &scan["changes"][0]["differences"];
        assert_eq!(lines(differences, &["attribute", "before", "after"]), [difference]);
    }
}

#[test]
fn a_changed_rating_is_drift() {
    let scan = after_edit("skills", "# Skills\n", "# Skills\n\nSkills are experimental.\n", 1);
    assert_eq!(changes(&scan), ["changed rating skills"]);
    assert_eq!(lines(&scan["changes"][0]["differences"], &["before", "after"]), ["native partial"]);
}

#[test]
fn a_removed_fact_shows_where_it_stood() {
    let scan = after_edit(
        "subagents",
        "| `turns` | number | No | `10` | How long it may go on. |\n",
        "",
        1,
    );
    assert_eq!(changes(&scan), ["removed field turns"]);
    assert_eq!(scan["changes"][0]["evidence"][0]["page"], "subagents");
}

#[test]
fn a_planned_fact_is_added_only_when_it_comes_into_force() {
    let project = Sandbox::heron_scanned();
    project.substitute(
        "docs/hooks.md",
        "| `TurnEnd`",
        "| `PlanReady` | Coming soon. |\n| `TurnEnd`",
    );
    assert_eq!(project.apply_on(LATER).exits(0).scanned()["outcome"], "clean");
    project.substitute("docs/hooks.md", "Coming soon.", "Fires once a plan is made.");
    let scan = project.scan_on(LATER).exits(1).scanned();
    assert_eq!(changes(&scan), ["added hook_event PlanReady"]);
}

#[test]
fn a_moved_page_is_no_change() {
    let project = Sandbox::heron_scanned();
    project.write("docs/extend/hooks.md", project.read("docs/hooks.md"));
    std::fs::remove_file(project.path("docs/hooks.md")).unwrap();
    let scan = project.apply_on(LATER).exits(0).scanned();
    assert_eq!((&scan["outcome"], &scan["sections"]), (&json!("clean"), &json!([])));
    assert!(!project.path("snapshots/heron/pages/hooks.json").exists());
}

#[test]
fn a_reworded_section_and_its_new_terms_are_shown_and_are_no_drift() {
    let scan = after_edit("hooks", "the transcript.", "the transcript, after `scrub()`.", 0);
    let expected = json!({"change": "changed", "url": "hooks.md#output", "new_terms": ["scrub()"],
        "before": "Whatever the script prints goes into the transcript.",
        "after": "Whatever the script prints goes into the transcript, after scrub()."});
    assert_eq!((&scan["outcome"], &scan["sections"]), (&json!("clean"), &json!([expected])));
}

#[test]
fn a_renamed_page_is_compared_with_its_old_self() {
    let project = Sandbox::heron_scanned();
    project.write("docs/events.md", project.read("docs/hooks.md").replace("transcript", "log"));
    std::fs::remove_file(project.path("docs/hooks.md")).unwrap();
    let scan = project.scan_on(LATER).exits(0).scanned();
    assert_eq!(lines(&scan["sections"], &["change", "url"]), ["changed events.md#output"]);
}

#[test]
fn a_page_that_bears_on_nothing_can_change_unseen() {
    assert_eq!(after_edit("billing", "monthly", "`weekly`", 0)["sections"], json!([]));
}

#[test]
fn a_new_or_removed_page_takes_one_line() {
    let project = Sandbox::heron_scanned();
    let page = "# MCP servers\n\nHeron connects to MCP servers.\n\n## Setup\n\n\
        Define MCP servers in `.heron/mcp.json`.\n\n## Costs\n\nEach server takes memory.\n";
    project.write("docs/mcp.md", page);
    let sections = |scan: Value| lines(&scan["sections"], &["change", "url", "new_terms"]);
    let scan = project.apply_on(LATER).exits(0).scanned();
    assert_eq!(sections(scan), ["added mcp.md null"]);
    std::fs::remove_file(project.path("docs/mcp.md")).unwrap();
    assert_eq!(sections(project.scan_on(LATER).exits(1).scanned()), ["removed mcp.md null"]);
}

/// A project whose snapshot has the fingerprint of other rules.
fn scanned_by_older_rules(settings: &str) -> Sandbox {
    let project = Sandbox::heron();
    project.write("platspec.toml", settings);
    project.apply_on(FIRST).exits(0);
    let mut snapshot: Value = serde_json::from_str(&project.read(SNAPSHOT)).unwrap();
    snapshot["rules"] = json!("older");
    project.write(SNAPSHOT, snapshot.to_string());
    project
}

const PERCHES: &str = "# Perches\n\nHeron loads perches from `.heron/perches/`.\n";
/// Changes the rules, so that they take an interest in that page.
const NOUNS: &str = "[platforms.heron]\nnouns = { commands = [\"perch\", \"perches\"] }\n";

#[test]
fn changed_rules_are_reported_apart_from_the_vendors_changes() {
    let (site, project) = (Site::empty(), Sandbox::new());
    let serve = |events| {
        publish(&site, events);
        site.put("/docs/billing.md", PERCHES);
    };
    serve(&EARLY);
    project.line(&format!("scan heron --from {} --apply", site.url("/docs/"))).exits(0);
    project.write("platspec.toml", NOUNS);
    serve(&GROWN);
    let scan = project.line("scan heron --format json").exits(1).scanned();
    assert_eq!(lines(&scan["rule_changes"], &["name"]), [".heron/perches", "commands"]);
    assert_eq!(lines(&scan["changes"], &["name"]), ["AfterTool", "BeforeTool", "hooks"]);
    assert_eq!(lines(&scan["sections"], &["url"]), [site.url("/docs/hooks.md#hook-events")]);
}

#[test]
fn a_page_that_only_the_new_rules_read_is_no_drift_with_or_without_stored_text() {
    for settings in ["", "vendor_text = false\n"] {
        let project = Sandbox::heron();
        project.write("platspec.toml", settings);
        project.write("docs/perches.md", PERCHES);
        project.apply_on(FIRST).exits(0);
        project.add_to("platspec.toml", NOUNS);
        let scan = project.apply_on(LATER).exits(0).scanned();
        assert_eq!(lines(&scan["rule_changes"], &["name"]), [".heron/perches", "commands"]);
        assert_eq!(scan["outcome"], "clean");

        project.write("platspec.toml", settings);
        let scan = project.scan_on(LATER).exits(0).scanned();
        let dropped = lines(&scan["rule_changes"], &["change", "name"]);
        assert_eq!(dropped, ["removed .heron/perches", "changed commands"]);
    }
}

#[test]
fn an_upgrade_alone_is_clean() {
    let scan = scanned_by_older_rules("").scan_on(LATER).exits(0).scanned();
    assert_eq!((&scan["outcome"], rules(&scan)), (&json!("clean"), vec![]));
}

#[test]
fn with_no_stored_pages_an_upgrade_says_that_it_cannot_tell() {
    let project = scanned_by_older_rules("vendor_text = false");
    project.grow();
    let scan = project.scan_on(LATER).exits(1).scanned();
    assert_eq!(rules(&scan), ["upgrade"]);
}

#[test]
fn a_different_kind_of_source_is_the_first_finding() {
    let project = Sandbox::heron_scanned();
    let results = pages(&EARLY).map(|(name, content)| {
        json!({"url": format!("https://heron.example/docs/{name}"), "content": content})
    });
    project.write("crawl.json", json!({"results": results}).to_string());
    let line = format!("scan heron --crawl-snapshot crawl.json --today {LATER} --format json");
    let scan = project.line(&line).exits(0).telling("the last one read a folder").scanned();
    assert_eq!(
        (&scan["source"]["kind"], &*rules(&scan)[0]),
        (&json!("crawl_file"), "source-changed")
    );
}
