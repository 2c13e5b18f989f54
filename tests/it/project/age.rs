//! When a spec is due or stale, and when its date moves.

use super::heron::*;
use crate::sandbox::Sandbox;

fn nameless_scan(project: &Sandbox, day: &str, more: &str) -> String {
    let run = project.line(&format!("scan --from docs --format json --today {day} {more}"));
    lines(&run.exits(0).json()["platforms"], &["outcome"]).concat()
}

#[test]
fn a_spec_is_due_from_day_14_and_stale_from_day_15() {
    let project = Sandbox::heron_scanned();
    for (day, outcome, code) in
        [("2030-03-14", "skipped", 0), ("2030-03-15", "clean", 0), ("2030-03-16", "clean", 1)]
    {
        assert_eq!(nameless_scan(&project, day, ""), outcome, "{day}");
        project.line(&format!("status --check --today {day}")).exits(code);
        project.line(&format!("status --today {day}")).exits(0);
    }
    assert_eq!(nameless_scan(&project, FIRST, "--all"), "clean");
    assert_eq!(project.scan_on(FIRST).scanned()["outcome"], "clean");
}

#[test]
fn never_and_a_future_date_are_due_and_stale_and_get_stamped() {
    for stamp in ["never", "2099-01-01"] {
        let project = Sandbox::heron_scanned();
        project.substitute(SPEC, &format!("scan: {FIRST}"), &format!("scan: {stamp}"));
        project.line("status --check --today 2030-03-02").exits(1).telling("heron is stale");
        assert_eq!(nameless_scan(&project, "2030-03-02", "--apply"), "clean");
        assert_eq!(project.stamp_of(SPEC), "2030-03-02");
    }
}

#[test]
fn the_limit_comes_from_the_platforms_settings_then_its_spec_then_the_project() {
    let project = Sandbox::heron();
    let limit =
        || lines(&project.line("status --format json").json()["platforms"], &["max_age_days"]);
    project.write(SPEC, written_spec("heron", ""));
    assert_eq!(limit(), ["14"]);
    project.write("platspec.toml", "crawl_max_age_days = 30\n");
    assert_eq!(limit(), ["30"]);
    project.substitute(SPEC, "last_doc", "crawl_max_age_days: 7\nlast_doc");
    assert_eq!(limit(), ["7"]);
    project.add_to("platspec.toml", "[platforms.heron]\ncrawl_max_age_days = 3\n");
    assert_eq!(limit(), ["3"]);
}

#[test]
fn a_changed_limit_applies_to_a_spec_that_platspec_wrote() {
    let project = Sandbox::heron_scanned();
    project.write("platspec.toml", "[platforms.heron]\ncrawl_max_age_days = 30\n");
    project.line(&format!("status --check --today {LATER}")).exits(0);
}

#[test]
fn a_retired_platform_is_listed_and_never_due_or_stale() {
    let project = Sandbox::heron_scanned();
    project.write("platspec.toml", "[platforms.heron]\nenabled = false\n");
    project.line("status --check --today 2035-01-01").exits(0).telling("heron");
    let report = project.line("scan --all --format json --today 2035-01-01").exits(0).json();
    assert_eq!(lines(&report["platforms"], &["platform", "outcome"]), ["heron skipped"]);
}

#[test]
fn render_turns_docs_fresh_with_age_and_never_moves_the_date() {
    let project = Sandbox::heron_scanned();
    assert!(project.read(SPEC).contains("| ❓ | ❓ | ✅ |"));
    project.line(&format!("render --check --today {LATER}")).exits(0);
    project.line(&format!("render --today {LATER}")).exits(0);
    assert!(project.read(SPEC).contains("| ❓ | ❓ | ⚠️ |"));
    assert_eq!(project.stamp_of(SPEC), FIRST);
    project.line(&format!("render --check --today {LATER}")).exits(0);
}

#[test]
fn a_false_line_holds_the_date_back_until_it_is_mended() {
    let project = Sandbox::heron_scanned();
    project.add_to(SPEC, "\nHeron has only two hook events.\n");
    project.grow();
    assert_eq!(project.apply_on(LATER).exits(1).scanned()["outcome"], "drift");
    assert!(project.read(SPEC).contains("BeforeTool"));
    assert_eq!(project.stamp_of(SPEC), FIRST);

    let scan = project.scan_on(LATER).exits(1).scanned();
    assert_eq!(scan["outcome"], "contradicted");
    let last_line = format!("{} contradicted", project.read(SPEC).lines().count());
    assert_eq!(lines(&scan["claims"], &["line", "verdict"]), [last_line]);

    project.substitute(SPEC, "only two hook", "four hook");
    project.apply_on(LATER).exits(0);
    assert_eq!(project.stamp_of(SPEC), LATER);
}

#[test]
fn a_date_newer_than_the_snapshot_is_due_and_stale_and_render_says_why() {
    let project = Sandbox::heron_scanned();
    let older = project.read(SNAPSHOT);
    project.grow();
    project.apply_on("2030-03-03").exits(0);
    project.write(SNAPSHOT, older);
    let merged = project.project_files();

    let why = format!("{SNAPSHOT} is older, of {FIRST}");
    for (line, code) in [("status", 0), ("status --check", 1), ("render --check", 1), ("render", 1)]
    {
        project.line(&format!("{line} --today 2030-03-04")).exits(code).telling(&why);
    }
    assert_eq!(project.project_files(), merged);
    assert_eq!(nameless_scan(&project, "2030-03-04", "--apply"), "drift");
    project.line("status --check --today 2030-03-04").exits(0);
    project.line("render --check").exits(0);
}
