//! `compare`, and the date on which each fact was first found.

use serde_json::{Value, json};

use super::heron::*;
use crate::sandbox::Sandbox;

/// Heron, a platform with other names for some things, and one that was never scanned.
fn three_platforms() -> Sandbox {
    let project = Sandbox::heron();
    project.grow();
    project.apply_on(FIRST).exits(0);
    for (name, page) in pages(&GROWN) {
        let page =
            page.replace("BeforeTool", "PreToolUse").replace(".heron/agents", ".egret/agents");
        project.write(&format!("egret/{name}.md"), page);
    }
    project.line("scan egret --from egret --apply").exits(0);
    project.write("platspec.toml", "[platforms.stork]\ndocs_url = \"https://stork.example\"\n");
    project
}

fn compared(project: &Sandbox, arguments: &str) -> Value {
    project.line(&format!("compare --format json {arguments}")).exits(0).json()
}

#[test]
fn events_go_by_moment_and_paths_and_fields_by_name() {
    let project = three_platforms();
    let report = compared(&project, "");
    assert_eq!(
        report["moments"]["before_tool"],
        json!({"egret": ["PreToolUse"], "heron": ["BeforeTool"]})
    );
    assert_eq!(report["paths"]["agents"][".egret/agents"], json!(["egret"]));
    assert_eq!(report["fields"]["agents"]["name"], json!(["egret", "heron"]));
    assert_eq!(
        (&report["platforms"], &report["unknown"]),
        (&json!(["egret", "heron"]), &json!(["stork"]))
    );
    insta::assert_snapshot!(project.line("compare").exits(0).stdout);
    project
        .line("compare --format markdown")
        .telling("| before a tool call | `BeforeTool` | heron |");
}

#[test]
fn it_is_narrowed_to_platforms_and_a_capability() {
    let project = three_platforms();
    let report = compared(&project, "Heron --capability agents");
    assert_eq!((&report["moments"], &report["unknown"]), (&json!({}), &json!([])));
    assert_eq!(report["paths"].as_object().unwrap().keys().collect::<Vec<_>>(), ["agents"]);
    assert_eq!(report["fields"]["agents"]["name"], json!(["heron"]));
    project.line("compare stork").exits(0).telling("Unknown, with no snapshot: stork.");
    project.line("compare --capability hook").exits(2).telling("hooks");
}

#[test]
fn a_mistyped_name_is_wrong_usage_and_a_built_in_profile_is_not() {
    let project = Sandbox::heron_scanned();
    project.line("compare heron herron").exits(2).telling("the nearest is `heron`");
    project.line("compare cluade").exits(2).telling("the nearest is `claude`");
    project.line("compare nonesuch").exits(2).telling("`nonesuch` is neither a platform");
    assert_eq!(compared(&project, "heron claude")["unknown"], json!(["claude"]));
}

#[test]
fn the_formats_for_findings_are_refused() {
    let project = Sandbox::heron_scanned();
    for format in ["sarif", "github"] {
        let line = format!("compare --format {format}");
        project.line(&line).exits(2).telling("text, markdown and json");
    }
}

#[test]
fn a_fact_that_is_not_in_force_is_left_out() {
    let project = Sandbox::heron_scanned();
    project.add_to("docs/subagents.md", "\nHeron does not read subagents from `.other/agents/`.\n");
    project.apply_on(LATER).exits(0);
    assert!(project.read(SNAPSHOT).contains(".other/agents"));
    assert!(!compared(&project, "").to_string().contains(".other/agents"));
}

/// Makes the snapshot one that has neither moments nor dates on its facts.
fn make_older(project: &Sandbox) {
    let mut snapshot: Value = serde_json::from_str(&project.read(SNAPSHOT)).unwrap();
    for fact in snapshot["facts"].as_array_mut().unwrap() {
        fact.as_object_mut().unwrap().retain(|key, _| key != "moment" && key != "since");
    }
    project.write(SNAPSHOT, snapshot.to_string());
}

#[test]
fn an_event_with_no_moment_is_not_put_at_one() {
    let project = Sandbox::heron_scanned();
    make_older(&project);
    let report = compared(&project, "");
    assert_eq!(report["moments"], json!({}));
    assert_eq!(report["unplaced"]["heron"].as_array().unwrap().len(), EARLY.len());
}

fn since(project: &Sandbox, name: &str) -> Value {
    let facts = project.line("facts heron --format json").json()["facts"].take();
    facts.as_array().unwrap().iter().find(|fact| fact["name"] == name).unwrap()["since"].clone()
}

#[test]
fn a_fact_keeps_the_date_of_the_scan_that_first_found_it() {
    let project = Sandbox::heron_scanned();
    project.grow();
    project.apply_on(LATER).exits(0);
    assert_eq!([since(&project, "TurnEnd"), since(&project, "AfterTool")], [FIRST, LATER]);

    let day = "2031-01-01";
    assert!(changes(&project.scan_on(day).exits(0).scanned()).is_empty());
    project.substitute("docs/hooks.md", "| `AfterTool` | Fires after a tool call. |\n", "");
    assert_eq!(
        lines(&project.scan_on(day).scanned()["changes"], &["name", "since"]),
        [format!("AfterTool {LATER}")]
    );
    let report = project.line(&format!("scan heron --from docs --today {day}"));
    report.telling(&format!("AfterTool (first found on {LATER})"));
}

#[test]
fn a_fact_of_an_older_snapshot_takes_that_snapshots_date() {
    let project = Sandbox::heron_scanned();
    make_older(&project);
    assert_eq!(since(&project, "name"), FIRST);
    project.apply_on(LATER).exits(0);
    assert_eq!(since(&project, "name"), FIRST);
}
