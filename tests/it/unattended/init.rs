//! `platspec init`.

use serde_json::json;

use super::scanned_project;
use super::stand_in::Site;
use crate::sandbox::Sandbox;

fn created(project: &Sandbox, args: &[&str]) -> serde_json::Value {
    project.run(&[&["init", "--format", "json"], args].concat()).exits(0).json()["created"].clone()
}

/// A project whose agent documents its commands in these words.
fn with_commands_page(text: &str) -> Sandbox {
    let project = scanned_project("quill");
    project.write("docs/commands.md", format!("# Custom slash commands\n\n{text}\n"));
    project.run(&["scan", "quill", "--from", "docs", "--apply", "--allow-shrink"]).exits(0);
    project
}

#[test]
fn a_platform_and_its_url_are_enough_for_a_scan() {
    let (project, site) = (Sandbox::new(), Site::quill());
    let url = format!("{}/docs/", site.url);
    assert_eq!(created(&project, &["quill", "--from", &url]), json!(["platspec.toml"]));
    project.run(&["scan", "--apply"]).exits(0);
    assert!(project.read("specs/quill/PLATFORM_SPEC.md").contains("BeforeTool"));
}

#[test]
fn it_overwrites_nothing_and_says_what_is_left_to_add() {
    let project = Sandbox::new();
    let files = ["platspec.toml", ".github/workflows/platspec.yml", "x/skills/platspec/SKILL.md"];
    files.iter().for_each(|file| project.write(file, "# mine\n"));
    let run = project.run(&["init", "junie", "--workflow", "--dir", "x"]).exits(0);
    files.iter().for_each(|file| assert_eq!(project.read(file), "# mine\n"));
    assert!(project.path("x/commands/platspec-scan.md").exists());
    assert!(run.stdout.contains("[platforms.junie]"), "{}", run.stdout);
}

#[test]
fn the_command_and_the_skill_go_where_the_snapshot_says() {
    assert_eq!(
        created(&scanned_project("quill"), &["--agent", "quill"]).as_array().unwrap().last_chunk(),
        Some(&[
            json!(".quill/commands/platspec-scan.md"),
            json!(".quill/skills/platspec/SKILL.md")
        ])
    );
}

#[test]
fn an_agents_own_folder_and_file_format_are_chosen() {
    let project = with_commands_page(
        "Quill loads custom commands from `.ab/commands/*.toml` and from `.quill/commands/*.toml`.",
    );
    created(&project, &["--agent", "quill"]);
    let command: toml::Table = project.read(".quill/commands/platspec-scan.toml").parse().unwrap();
    assert!(command["prompt"].as_str().unwrap().contains("platspec scan NAME"));
}

#[test]
fn a_documented_path_never_leads_out_of_the_project() {
    let project = scanned_project("quill");
    let snapshot = "snapshots/quill/snapshot.json";
    project
        .write(snapshot, project.read(snapshot).replace("\".quill/commands\"", "\"../commands\""));
    let report = project.run(&["init", "--agent", "quill", "--format", "json"]).exits(0).json();
    assert!(!report["created"].to_string().contains("commands"), "{report}");
    assert_eq!(report["findings"][0]["rule"], "no-folder");
}

#[test]
fn wrong_usage_writes_nothing() {
    for (args, advice) in [
        (&["--agent", "quill"][..], "platspec scan quill"),
        (&["quill"], "--from"),
        (&["../up", "--from", "https://quill.example"], "../up"),
        (&["quill", "--from", "https://me:secret@quill.example"], "credentials"),
        (&["quill", "--from", "ftp://quill.example"], "http"),
    ] {
        let project = Sandbox::new();
        let run = project.run(&[&["init", "--workflow=github"], args].concat()).exits(2);
        assert!(run.stderr.contains(advice) && !run.stderr.contains("secret"), "{}", run.stderr);
        assert_eq!(project.root().read_dir().unwrap().count(), 0);
    }
}

/// A project whose snapshot has these facts on commands, and no others.
fn with_command_facts(facts: serde_json::Value) -> Sandbox {
    let (project, file) = (scanned_project("quill"), "snapshots/quill/snapshot.json");
    let mut snapshot: serde_json::Value = project.read(file).parse().unwrap();
    let all = snapshot["facts"].as_array_mut().unwrap();
    all.retain(|fact| fact["capability"] != "commands");
    all.extend(facts.as_array().unwrap().iter().map(|own| crate::check::fact("commands", own)));
    project.write(file, snapshot.to_string());
    project
}

#[test]
fn the_command_takes_its_argument_as_the_agent_does_and_passes_check() {
    for (ending, argument, written, typed) in [
        ("md", "$ARGUMENTS", "$ARGUMENTS", "`/platspec-scan NAME`"),
        ("toml", "{{args}}", "{{args}}", "`/platspec-scan NAME`"),
        ("md", "$<name>", "$platform", "`/platspec-scan platform=NAME`"),
        ("prompt.md", "${input:<name>}", "${input:platform}", "`/platspec-scan platform=NAME`"),
    ] {
        let project = with_command_facts(json!([
            {"kind": "path", "name": ".quill/commands", "file_types": [ending]},
            {"kind": "argument", "name": argument},
            {"kind": "field", "name": "name", "required": true},
        ]));
        let run = project.run(&["init", "--agent", "quill"]).exits(0);
        assert!(run.stdout.contains(typed), "{}", run.stdout);
        assert!(project.read(&format!(".quill/commands/platspec-scan.{ending}")).contains(written));
        let report = project.run(&["check", "--format", "json"]).exits(0).json();
        assert_eq!(report["findings"], json!([]));
        assert_eq!(report["platforms"][0]["files"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn a_folder_of_scripts_gets_no_command_and_none_is_to_be_typed() {
    let project =
        with_command_facts(json!([{"kind": "path", "name": ".quill/flows", "file_types": ["js"]}]));
    let run = project.run(&["init", "--agent", "quill"]).exits(0);
    assert!(!project.path(".quill/flows").exists() && !run.stdout.contains("/platspec-scan"));
    assert!(run.stdout.contains("In your agent, ask it"), "{}", run.stdout);
}
