//! `facts`, and the same from the library.

use platspec::Project;

use super::heron::*;
use crate::sandbox::Sandbox;

#[test]
fn require_passes_for_facts_in_force() {
    let required =
        "--require hook_event:TurnEnd --require field:agents:model --require path:.heron/skills/";
    Sandbox::heron_scanned().line(&format!("facts heron {required}")).exits(0);
}

#[test]
fn require_names_each_fact_that_is_not_in_force() {
    let project = Sandbox::heron();
    project.substitute(
        "docs/hooks.md",
        "| `TurnEnd`",
        "| `PlanReady` | Coming soon. |\n| `TurnEnd`",
    );
    let required = "--require hook_event:PlanReady --require field:skills:model";
    let run = project.line(&format!("facts heron --from docs {required}")).exits(1);
    run.telling("`hook_event:PlanReady` is required, but is planned")
        .telling("`field:skills:model` is required, but is not documented");
    assert!(project.project_files().is_empty());
}

#[test]
fn a_slip_in_require_is_wrong_usage_and_no_missing_fact() {
    let project = Sandbox::heron_scanned();
    project.line("facts heron --require TurnEnd").exits(2).telling("KIND:NAME");
    project.line("facts heron --require event:TurnEnd").exits(2).telling("hook_event");
}

#[test]
fn explain_reads_the_stored_pages_or_the_docs() {
    let project = Sandbox::heron_scanned();
    project.line("facts heron --explain TurnEnd").exits(0).telling("hooks.md#hook-events");
    project.line("facts heron --explain Invoices --from docs").exits(0).telling("billing.md");
}

#[test]
fn the_library_answers_from_the_snapshot_alone() {
    let project = Sandbox::heron_scanned();
    project.write(SPEC, "---\nnever closed");
    let opened = Project::open(project.root()).unwrap();
    let heron = opened.edition("heron").unwrap();
    assert!(
        heron.documents("hook_event:TurnEnd") && heron.documents("path:agents:~/.heron/agents")
    );
    assert!(!heron.documents("hook_event:BeforeTool"));
    assert!(opened.edition("egret").unwrap_err().to_string().contains("egret has no snapshot"));
}
