//! A project laid out as gald3r lays it out needs no settings.

use super::heron::*;
use crate::sandbox::Sandbox;

const COPIES: [&str; 3] = [
    ".gald3r_sys/platforms/.heron/PLATFORM_SPEC.md",
    ".claude/skills/g-skl-platform-heron/PLATFORM_SPEC.md",
    ".cursor/skills/g-skl-platform-heron/PLATFORM_SPEC.md",
];
const MATRIX: &str = ".gald3r/PLATFORM_CAPABILITY_MATRIX.md";
const EGRET: &str = ".claude/skills/g-skl-platform-egret/PLATFORM_SPEC.md";
const REGISTRY: &str = "platforms:
  - name: heron
    display_name: Heron Code
    lifecycle: active
  - name: wader
    lifecycle: redundant
    alias_of: heron
  - name: little-egret
    spec_path: g-skl-platform-egret/PLATFORM_SPEC.md
    lifecycle: active
  - name: dodo
    lifecycle: abandoned
";

pub fn project() -> Sandbox {
    let project = Sandbox::heron();
    project.write("platforms/PLATFORM_REGISTRY.yaml", REGISTRY);
    for (number, copy) in COPIES.iter().enumerate() {
        project.write(copy, written_spec("heron", &format!("This is copy {number}.")));
    }
    project.write(EGRET, written_spec("little-egret", ""));
    project.write(".claude/skills/g-skl-platform-dodo/PLATFORM_SPEC.md", written_spec("dodo", ""));
    project.write(
        MATRIX,
        "| Platform | Hooks | Rules | Skills | Commands | MCP | Engine tier | Rules ext |\n\
         |---|---|---|---|---|---|---|---|\n\
         | heron | ❓ | ❓ | ❓ | ❓ | ❓ | high | .md |\n\
         | little_egret | ❓ | ❓ | ❓ | ❓ | ❓ | low | .txt |\n",
    );
    project
}

#[test]
fn status_lists_each_platform_once_under_its_registry_name() {
    let report = project().line("status --format json").exits(0).json();
    let rows = lines(&report["platforms"], &["platform", "retired"]);
    assert_eq!(rows, ["dodo true", "heron false", "little-egret false"]);
}

#[test]
fn a_scan_by_alias_renews_every_copy_and_both_tables_and_nothing_else() {
    let project = project();
    let before = project.project_files();
    let line = format!("scan wader --from docs --apply --today {FIRST}");
    project.line(&line).exits(0);
    let after = project.project_files();
    for copy in COPIES {
        assert_prose_kept(&before[copy], &after[copy]);
        assert_eq!(project.stamp_of(copy), FIRST);
    }
    assert!(after[MATRIX].contains("| ✅ | ✅ | ❓ | ❓ | high | .md |"), "{}", after[MATRIX]);
    let changed = after.keys().filter(|file| before.get(*file) != after.get(*file));
    let others = changed
        .filter(|file| !COPIES.contains(&file.as_str()) && !file.starts_with("snapshots/heron/"));
    assert_eq!(others.collect::<Vec<_>>(), [MATRIX, ".gald3r/PLATFORM_STATUS.md"]);
    project.line(&line).exits(0);
    assert_eq!(project.project_files(), after);
}

#[test]
fn a_spec_in_a_folder_of_another_name_is_found() {
    let project = project();
    project.line(&format!("scan little-egret --from docs --apply --today {FIRST}")).exits(0);
    assert_eq!(project.stamp_of(EGRET), FIRST);
    assert!(project.read(MATRIX).contains("| ✅ | ✅ | ❓ | ❓ | low | .txt |"));
    assert!(!project.path("specs").exists());
}

#[test]
fn a_false_line_in_one_copy_keeps_the_platform_due() {
    let project = project();
    project.substitute(COPIES[2], "This is copy 2.", "`SessionOpen` is the only hook event.");
    project.apply_on(FIRST).exits(1).telling(COPIES[2]);
    assert_eq!(project.stamp_of(COPIES[2]), "2030-02-01");
    project.line(&format!("status --check --today {FIRST}")).exits(1).telling("heron is stale");
}

#[test]
fn a_new_row_takes_its_status_from_the_spec() {
    let project = project();
    project.substitute(EGRET, "last_doc_scan", "status: ✅\nlast_doc_scan");
    project.apply_on(FIRST).exits(0);
    assert!(
        project.read(".gald3r/PLATFORM_STATUS.md").contains("| little-egret | ✅ | 2030-02-01 |")
    );
}

#[test]
fn evidence_from_a_folder_links_under_the_specs_docs_url() {
    let project = project();
    project.line("facts heron --from docs").exits(0).telling("https://heron.example/docs/hooks");
}

#[test]
fn a_curated_cell_that_differs_from_the_docs_is_a_warning() {
    let project = project();
    project.write(
        ".claude/skills/g-skl-platform-monitor/scripts/platform_matrix_data.json",
        r#"{"platforms": {"heron": {"hooks": "⚠", "skills": "❌", "mcp": "✅"}}}"#,
    );
    let scan = project.apply_on(FIRST).exits(0).telling("rates skills unsupported").scanned();
    assert_eq!(rules(&scan), ["override"]);
}
