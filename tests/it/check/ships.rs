//! `ships`: a scan tests those folders, and says which lines each change touches.

use serde_json::json;

use crate::sandbox::Sandbox;
use crate::unattended::scanned_project;

const HOOKS: &str = "out/.quill/hooks.json";

fn shipping() -> Sandbox {
    let project = scanned_project("quill");
    project.write("platspec.toml", "[platforms.quill]\nships = [\"out\"]");
    project.write(
        HOOKS,
        "{\"hooks\": {\n\"BeforeTool\": [],\n\"AfterTool\": [{\"command\": \"x\"}]}}",
    );
    project.write(".quill/hooks.json", "not shipped");
    project
}

#[test]
fn a_removal_names_the_line_that_it_breaks() {
    let project = shipping();
    let scan = |format| project.run(&["scan", "quill", "--from", "docs", "--format", format]);
    scan("text").exits(0);
    project.write("docs/hooks.md", project.read("docs/hooks.md").replace("AfterTool", "ToolDone"));
    let report = scan("json").exits(1).json();
    let (changes, findings) =
        (&report["platforms"][0]["changes"], &report["platforms"][0]["findings"]);
    assert_eq!((&changes[0]["name"], &changes[1]["used_by"]), (&json!("AfterTool"), &json!(null)));
    assert_eq!(changes[0]["used_by"], json!([{"file": HOOKS, "line": 3}]));
    assert!(scan("markdown").stdout.contains(&format!("`AfterTool`; `{HOOKS}:3` uses it")));

    project.run(&["scan", "quill", "--from", "docs", "--apply"]).exits(1);
    let checked = project.run(&["check", "--format", "json"]).exits(1).json();
    assert_eq!(checked["findings"][0]["rule"], "unknown-event");
    assert_eq!(&checked["findings"], findings);
}

#[test]
fn a_place_that_moves_names_the_files_left_behind() {
    let project = shipping();
    project.write("out/.quill/commands/a.md", "Run.");
    project.write(
        "docs/commands.md",
        project.read("docs/commands.md").replace("/commands/", "/prompts/"),
    );
    let run = project.run(&["scan", "quill", "--from", "docs"]).exits(1);
    assert!(run.stdout.contains("out/.quill/commands/a.md:1 uses it"), "{}", run.stdout);
}

#[test]
fn a_field_that_many_files_have_is_told_once() {
    let project = shipping();
    let table = "\n## Frontmatter fields\n\n| Field | Description |\n|---|---|\n| `name` | Its name. |\n| `description` | When it helps. |\n";
    project.write("docs/skills.md", project.read("docs/skills.md") + table);
    for name in ["a", "b"] {
        project.write(&format!("out/.quill/skills/{name}/SKILL.md"), "---\nowner: us\n---");
    }
    let told = |args: &[&str]| project.run(args).exits(0).stdout.matches("field `owner`").count();
    assert_eq!(told(&["scan", "quill", "--from", "docs", "--apply"]), 1);
    assert_eq!((told(&["check"]), told(&["check", "--verbose"])), (1, 2));
}

#[test]
fn each_named_folder_must_hold_a_file() {
    let project = shipping();
    project.write("platspec.toml", "[platforms.quill]\nships = [\"out\", \"otu\"]");
    let run = project.run(&["check"]).exits(1);
    assert!(run.stdout.contains("error[no-files]: `otu`"), "{}", run.stdout);
}
