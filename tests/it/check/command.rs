//! The command: which folders and platforms it takes, and what it prints.

use serde_json::json;

use crate::sandbox::Sandbox;
use crate::unattended::scanned_project;

const WRONG: &str =
    "{\"token\": \"s3cret\", \"hooks\": {\"PreTool\": [{\"command\": \"s3cret\"}]}}\n";

#[test]
fn it_names_the_files_and_shows_the_wrong_name_alone() {
    let project = scanned_project("quill");
    project.write(".quill/hooks.json", WRONG);
    project.write(".quill/commands/test.md", "Run the tests.\n");
    insta::assert_snapshot!(project.run(&["check"]).exits(1).stdout);
    for format in ["json", "markdown", "github", "sarif"] {
        let output = project.run(&["check", "--format", format]).exits(1).stdout;
        assert!(output.contains("PreTool") && output.contains("hooks.md"), "{output}");
        assert!(!output.contains("s3cret"), "{output}");
    }
}

#[test]
fn a_broken_file_is_a_finding_and_not_wrong_usage() {
    let project = scanned_project("quill");
    project.write(".quill/hooks.json", "{");
    assert!(project.run(&["check"]).exits(1).stdout.contains("error[unreadable]"));
}

#[test]
fn finding_no_file_is_not_a_pass() {
    let project = scanned_project("quill");
    let report = project.run(&["check", "--format", "json"]).exits(1).json();
    assert_eq!(report["findings"][0]["rule"], "no-files");
    project.run(&["check", "absent"]).exits(2);
}

#[test]
fn a_folder_and_a_home_can_be_checked_against_docs_with_no_snapshot() {
    let (docs, project) = (scanned_project("quill"), Sandbox::new());
    project.write("out/.quill/commands/a.md", "Run.");
    project.write("me/.quill/commands/b.md", "Run.");
    let from = docs.path("docs");
    let args = ["check", "./out/", "--home", "me", "--platform", "quill", "--format", "json"];
    let run = project.run(&[&args[..], &["--from", from.to_str().unwrap()]].concat()).exits(0);
    let files = json!(["me/.quill/commands/b.md", "out/.quill/commands/a.md"]);
    assert_eq!(run.json()["platforms"], json!([{"platform": "quill", "files": files}]));
}

#[test]
fn with_no_snapshot_it_names_the_scan_to_run() {
    let project = Sandbox::new();
    project.write(".junie/AGENTS.md", "Be brief.");
    assert!(project.run(&["check"]).exits(2).stderr.contains("platspec scan junie --apply"));
}

#[test]
fn a_setting_waives_one_finding_and_is_reported_once_it_does_not() {
    let project = scanned_project("quill");
    let waiver = r#"{ file = ".quill/hooks.json", rule = "unknown-event", name = "PreTool", reason = "beta" }"#;
    project.write("platspec.toml", format!("[platforms.quill]\nwaive = [{waiver}]"));
    project.write(".quill/hooks.json", WRONG);
    assert!(project.run(&["check"]).exits(0).stdout.contains("Nothing to mend"));
    project.write(".quill/hooks.json", WRONG.replace("PreTool", "PostTool"));
    assert!(project.run(&["check"]).exits(1).stdout.contains("warning[unused-waiver]"));
}

#[test]
fn a_waiver_can_name_its_file_from_the_shipped_folder() {
    let project = scanned_project("quill");
    let waiver = r#"{ file = ".quill/hooks.json", rule = "unknown-event", reason = "beta" }"#;
    project
        .write("platspec.toml", format!("[platforms.quill]\nships = ['out']\nwaive = [{waiver}]"));
    project.write("out/.quill/hooks.json", WRONG);
    assert!(project.run(&["check"]).exits(0).stdout.contains("Nothing to mend"));
    project.write("out/.quill/hooks.json", "{}");
    assert!(project.run(&["check"]).exits(0).stdout.contains("warning[unused-waiver]"));
}

#[test]
fn a_file_that_was_too_large_does_not_count_as_checked() {
    let project = scanned_project("quill");
    project.write(".quill/hooks.json", " ".repeat(9 << 20));
    let output = project.run(&["check"]).exits(1).stdout;
    assert!(output.contains("warning[unchecked]") && output.contains("no-files"), "{output}");
}

#[test]
fn a_misnamed_file_is_told_once() {
    let project = Sandbox::new();
    let rules = "# Rules\n\nProject rules live in `.quill/rules/`. Rule files in `.quill/rules/` must use the `.mdc` extension.";
    project.write("docs/rules.md", rules);
    project.write("out/.quill/rules/a.md", "Be brief.\n");
    for (settings, folder) in [("", &["out"][..]), ("ships = ['out']", &[])] {
        project.write("platspec.toml", format!("[platforms.quill]\n{settings}"));
        let args = [&["check", "--platform", "quill", "--from", "docs"], folder].concat();
        let output = project.run(&args).exits(1).stdout;
        assert!(output.contains("error[unread-file]") && !output.contains("no-files"), "{output}");
    }
}
