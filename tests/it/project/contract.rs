//! A hook's contract, values and file types in drift, `--require` and corrections.

use serde_json::json;

use super::heron::*;
use crate::sandbox::Sandbox;

const INPUT: &str = "\n## Input\n\nEach hook receives this on stdin:\n\n\
                     ```json\n{\"session_id\": \"s1\", \"turn_count\": 3}\n```\n";
const MCP: &str = "# MCP\n\nHeron starts the MCP servers in `.heron/mcp.json`.\n\n\
                   ```json\n{\"mcpServers\": {\"files\": {\"command\": \"serve\", \"args\": []}}}\n```\n";
const ROLE: &str = "| `role` | string | No | | One of `reviewer` or `builder`. |\n";

fn project() -> Sandbox {
    let project = Sandbox::heron();
    project.add_to("docs/hooks.md", INPUT);
    project.add_to("docs/subagents.md", ROLE);
    project.write("docs/mcp.md", MCP);
    project.apply_on(FIRST).exits(0);
    project
}

#[test]
fn a_renamed_key_or_value_is_drift() {
    for (page, old, new, expected) in [
        (
            "hooks",
            "turn_count",
            "turns",
            &["removed hook_input turn_count", "added hook_input turns"][..],
        ),
        ("mcp", "args", "argv", &["removed mcp_key args", "added mcp_key argv"]),
        ("subagents", "`builder`", "`maker`", &["changed field role"]),
    ] {
        let project = project();
        project.substitute(&format!("docs/{page}.md"), old, new);
        let mut found = changes(&project.scan_on(LATER).exits(1).scanned());
        found.sort_by(|a, b| b.cmp(a));
        assert_eq!(found, expected);
    }
}

/// The folder `before-contracts` is as a release wrote it, and is never regenerated.
#[test]
fn a_snapshot_without_the_contract_gains_it_as_a_change_of_reading() {
    let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/project/before-contracts");
    let docs = format!("{kept}/snapshots/heron/pages");
    let line = ["-C", kept, "scan", "heron", "--from", &docs, "--format", "json", "--today", LATER];
    let scan = Sandbox::new().run(&line).exits(0).scanned();
    assert!(changes(&scan).is_empty(), "{scan:#}");
    assert_eq!(
        lines(&scan["rule_changes"], &["change", "kind", "name"]),
        [
            "changed hook_event TurnEnd",
            "added hook_input session_id",
            "added hook_input turn_count"
        ]
    );
}

#[test]
fn a_value_and_a_file_type_can_be_required() {
    let project = project();
    for (fact, code) in [
        ("field:agents:role=builder", 0),
        ("field:role=maker", 1),
        ("path:agents:.heron/agents/=*.md", 0),
        ("path:.heron/agents=toml", 1),
        ("mcp_key:args", 0),
        ("field:role=", 2),
        ("agent_tool:Read=all", 2),
    ] {
        project.line(&format!("facts heron --require {fact}")).exits(code);
    }
}

#[test]
fn a_value_and_a_file_type_can_be_corrected() {
    let project = project();
    project.write(
        "platspec.toml",
        r#"[platforms.heron]
ignore = ["field:agents:role=builder", "path:.heron/agents=md"]
add = [
  { fact = "field:agents:role=maker", source = "a test" },
  { fact = "path:agents:.heron/agents", file_types = [".toml"], source = "a test" },
]
"#,
    );
    let facts = project.line("facts heron --format json").exits(0).json();
    let fact =
        |name| facts["facts"].as_array().unwrap().iter().find(|f| f["name"] == name).unwrap();
    assert_eq!(fact("role")["values"], json!(["maker", "reviewer"]));
    let folder = fact(".heron/agents");
    assert_eq!((&folder["file_types"], &folder["layout"]), (&json!(["toml"]), &json!("*.toml")));
    assert!(rules(&facts).is_empty(), "{facts:#}");

    project.substitute("docs/subagents.md", "`builder`", "`maker`");
    assert_eq!(rules(&project.scan_on(LATER).scanned()), ["stale-correction"; 2]);
}
