//! Each rule, where it must fire and where it must not.

use platspec::fact::{Capability, Kind};
use platspec::finding::Rule;
use platspec::outcome::Doubt;
use serde_json::json;

use super::{NOTHING, brief, check_in, fact, found, with_files, wren};

const HOOKS: &str = ".wren/hooks.json";
const AGENT: &str = ".wren/agents/a.md";

fn hook(event: &str, matcher: &str) -> String {
    format!(
        "{{\"hooks\": {{\n\"{event}\": [\n{{\"matcher\": \"{matcher}\", \"command\": \"x\"}}]}}}}"
    )
}

fn agent(line: &str) -> Vec<String> {
    found(AGENT, &format!("---\ndescription: Helps.\n{line}\n---\nHelp.\n"))
}

#[test]
fn a_wrong_event_gets_the_docs_words_and_the_nearest_name() {
    let checked = check_in(&with_files(&[(HOOKS, &hook("RunClosed", ""))]), &wren());
    assert_eq!(brief(&checked), ["error unknown-event 2"]);
    assert_eq!(checked.findings[0].label.as_deref(), Some("did you mean `RunClose`?"));
    assert_eq!(checked.findings[0].evidence[0].quote, "So it is.");
    assert_eq!(found(HOOKS, &hook("RunIdle", "")), ["error unknown-event 2"]);
}

#[test]
fn an_open_list_or_an_open_doubt_makes_it_a_warning() {
    let project = with_files(&[(HOOKS, &hook("RunClosed", ""))]);
    let (mut open, mut doubted) = (wren(), wren());
    open.facts.iter_mut().for_each(|fact| fact.closed = false);
    let evidence = open.facts[0].evidence[0].clone();
    doubted.doubts.push(Doubt::new(
        Capability::Hooks,
        Kind::HookEvent,
        None,
        vec!["X".into()],
        evidence,
    ));
    for edition in [open, doubted] {
        assert_eq!(brief(&check_in(&project, &edition)), ["warning unknown-event 2"]);
    }
}

#[test]
fn hooks_are_found_in_each_form() {
    for (file, text) in [
        (HOOKS, "{\"version\": 1,\n\"Wrong\": [{\"command\": \"x\"}]}"),
        (HOOKS, "{\"guard\": {\"RunClose\": [],\n\"Wrong\": [{\"command\": \"x\"}]}}"),
        (HOOKS, "{\"hooks\": [\n{\"event\": \"Wrong\", \"type\": \"prompt\"}]}"),
        (".wren/hooks.toml", "[[hooks]]\ntype = \"Wrong\"\ncommand = \"x\""),
        (".wren/hooks.toml", "# Ours.\n[[hooks.Wrong]]\ncommand = \"x\""),
        (".wren/hooks.yaml", "hooks:\n  Wrong:\n    - command: x"),
        (".wren/hooks.yaml", "name: ours\nevents: [RunOpen, 'Run*', Wrong]"),
        (".wren/plugins/a/hooks/hooks.json", &hook("Wrong", "")),
        (AGENT, "---\nhooks: {Wrong: [{command: x}]}\ndescription: Helps.\n---"),
    ] {
        assert_eq!(found(file, text), ["error unknown-event 2"], "{text}");
    }
    let switches = r#"{"hooks": {"enabled": true, "disabled": ["guard"], "log": {"level": 1}}}"#;
    assert_eq!(found(HOOKS, switches), NOTHING);
}

#[test]
fn a_matcher_is_tested_word_by_word_unless_it_is_a_pattern_or_for_tools() {
    assert_eq!(found(HOOKS, &hook("RunOpen", "startup|compact")), ["error unknown-value 3"]);
    assert_eq!(found(HOOKS, &hook("RunOpen", "start")), ["warning unknown-value 3"]);
    for (event, matcher) in
        [("RunOpen", "startup|resume"), ("RunOpen", "*"), ("RunOpen", ""), ("BeforeTool", "Mine")]
    {
        assert_eq!(found(HOOKS, &hook(event, matcher)), NOTHING, "{matcher}");
    }
}

#[test]
fn matchers_from_a_snapshot_that_marks_no_list_as_closed_give_no_error() {
    let mut edition = wren();
    edition.facts.iter_mut().for_each(|own| (own.closed, own.attributes.moment) = (false, None));
    let on = |event| brief(&check_in(&with_files(&[(HOOKS, &hook(event, "Mine"))]), &edition));
    assert_eq!(on("RunOpen"), ["warning unknown-value 3"]);
    assert_eq!(on("BeforeTool"), NOTHING);
}

#[test]
fn values_are_tested_in_frontmatter_and_in_servers() {
    assert_eq!(agent("mode: second"), ["error unknown-value 3"]);
    assert_eq!(agent("mode: Main"), ["warning unknown-value 3"]);
    assert_eq!(agent("mode: 'main'"), NOTHING);
    assert_eq!(agent("mode:"), NOTHING);
    let server =
        |kind| format!("{{\"mcpServers\": {{\"a\":\n{{\"type\": \"{kind}\", \"url\": \"u\"}}}}}}");
    assert_eq!(found(".wren/mcp/mcp.json", &server("stdio")), ["error unknown-value 2"]);
    assert_eq!(found(".wren/mcp/mcp.json", &server("remote")), NOTHING);
}

#[test]
fn only_built_in_tools_are_tested() {
    assert_eq!(agent("tools: Read, Shell"), ["error unknown-tool 3"]);
    assert_eq!(agent("tools:\n  - Read\n  - Shell"), ["error unknown-tool 5"]);
    assert_eq!(agent("tools: Read Bash(git diff, ls), mcp__db__query, db/*, '*'"), NOTHING);
}

#[test]
fn a_field_that_the_docs_do_not_name_is_a_warning() {
    assert_eq!(agent("colour: red"), ["warning unknown-field 3"]);
}

#[test]
fn a_required_field_must_be_there_and_have_a_value() {
    assert_eq!(found(AGENT, "---\nmode: main\n---"), ["error missing-field 1"]);
    assert_eq!(found(AGENT, "---\ndescription:\n---"), ["error missing-field 2"]);
    assert_eq!(found(AGENT, ""), ["error missing-field 1"]);
    assert_eq!(found(".wren/skills/team/a/SKILL.md", "Do it."), ["error missing-field 1"]);
    assert_eq!(found(".wren/commands/a.toml", "hint = 'x'"), ["error missing-field 1"]);
    assert_eq!(found(".wren/commands/a.md", "The body is the prompt."), NOTHING);
    assert_eq!(found(".wren/agents/README.md", "# Ours"), ["warning missing-field 1"]);
}

#[test]
fn another_agents_placeholder_is_wrong() {
    let command = ".wren/commands/a.toml";
    assert_eq!(found(command, "prompt = '''\nFix $ARGUMENTS.'''"), ["error unknown-argument 2"]);
    assert_eq!(found(".wren/commands/a.md", "Fix ${input:file}"), ["error unknown-argument 1"]);
    assert_eq!(found(command, "prompt = 'Fix $1'"), ["error unknown-argument 1"]);
    assert_eq!(found(command, "prompt = 'Run `f $1`'"), ["warning unknown-argument 1"]);
    assert_eq!(found(command, "prompt = '{{args}} | awk $1' # $ARGUMENTS"), NOTHING);
    assert_eq!(found(command, "prompt = 'It costs $1.50, or $10. {{verdict}}'"), NOTHING);
}

#[test]
fn with_named_arguments_a_word_for_all_of_them_is_only_one_more_name() {
    let mut edition = wren();
    let argument = edition.facts.iter_mut().find(|fact| fact.kind == Kind::Argument);
    argument.unwrap().name = "$<name>".into();
    let project = with_files(&[(".wren/commands/a.md", "$ARGUMENTS\n{{args}}\n$file")]);
    let expected = ["warning unknown-argument 1", "error unknown-argument 2"];
    assert_eq!(brief(&check_in(&project, &edition)), expected);
}

#[test]
fn a_file_that_the_agent_passes_over_is_named() {
    for (file, text, expected) in [
        (".wren/rules/style.md", "Be brief.", "error unread-file 1"),
        (".wrenrules", "Be brief.", "error unread-file 1"),
        ("AGENTS.md", "Be brief.", "error unread-file 1"),
        (".wren/agents/a.json", r#"{"description": "Helps."}"#, "error unread-file 1"),
        (".wren/config.json", &hook("RunClose", ""), "error unread-file 1"),
        (".wren/agents/data.json", "[1]", "warning unread-file 1"),
        (".wren/skills/a/skill.md", "", "warning unread-file 1"),
        (".wren/skills/a.md", "", "warning unread-file 1"),
        (".wren/command/a.md", "", "warning unread-file 1"),
        (".wren/mcp.json", "{}", "warning unread-file 1"),
        ("wren.md", "", "warning unread-file 1"),
        (".wren/guide.md", "", "warning legacy 1"),
    ] {
        assert_eq!(found(file, text), [expected], "{file}");
    }
}

#[test]
fn a_file_in_a_folder_that_lacks_its_plural_is_still_tested() {
    let expected = ["warning unread-file 1", "error missing-field 1"];
    assert_eq!(found(".wren/agent/a.md", "---\nmode: main\n---"), expected);
    assert_eq!(found(".wren/agent/notes.md", "Notes.")[1], "warning missing-field 1");
}

#[test]
fn a_list_of_remote_transports_does_not_rule_out_the_local_one() {
    let mut edition = wren();
    let key = edition.facts.iter_mut().find(|fact| fact.name == "type").unwrap();
    key.attributes.values = vec!["http".into(), "sse".into()];
    let project = with_files(&[(
        ".wren/mcp/mcp.json",
        r#"{"servers": [{"type": "stdio", "command": "x"}]}"#,
    )]);
    assert_eq!(brief(&check_in(&project, &edition)), ["warning unknown-value 1"]);
}

#[test]
fn what_only_lies_beside_the_agents_files_is_left_alone() {
    let project = with_files(&[
        ("WREN.md", "---\nSee @AGENTS.md and .wren/rules/shared.md."),
        ("AGENTS.md", "Be brief."),
        (".wren/rules/shared.md", "Be brief."),
        (".wren/rules/README.md", "Our rules."),
        (".wren/config.json", r#"{"hooks": {}}"#),
        (".wren/commands/run.sh", "echo $ARGUMENTS"),
        (".wren/skills/a/SKILL.md", "---\nname: a\n---"),
        (".wren/skills/a/samples/b/SKILL.md", "---\n: ["),
        (".agents/rules/style.md", "Another agent's."),
        (".agents/theirs.toml", "description = 'Another agent reads this.'"),
    ]);
    let checked = check_in(&project, &wren());
    assert_eq!(brief(&checked), NOTHING);
    assert_eq!(checked.files, [".wren/config.json", ".wren/skills/a/SKILL.md", "WREN.md"]);
}

#[test]
fn a_comment_with_a_reason_waives_a_finding() {
    assert_eq!(agent("mode: second # platspec-ignore: in the beta"), NOTHING);
    assert_eq!(agent("# platspec-ignore: beta\nmode: second\ntools: X"), ["error unknown-tool 5"]);
    assert_eq!(found(".wren/rules/a.md", "Text.\n\n<!-- platspec-ignore: a draft -->"), NOTHING);
    assert_eq!(agent("mode: main # platspec-ignore: beta"), ["warning unused-waiver 3"]);
    let expected = ["warning waiver-without-reason 3", "error unknown-value 3"];
    assert_eq!(agent("mode: second # platspec-ignore"), expected);
}

#[test]
fn a_hook_that_does_nothing_lacks_its_command() {
    let on = |entry| found(HOOKS, &format!("{{\"RunOpen\": [\n{entry}]}}"));
    for entry in [r#"{"timeout": 1}"#, r#"{"hooks": [{"type": "command"}]}"#] {
        assert_eq!(on(entry), ["error missing-field 2"], "{entry}");
    }
    for entry in [r#"{"type": "prompt"}"#, r#"{"bash": "x"}"#, r#"{"hooks": []}"#, r#""x.sh""#] {
        assert_eq!(on(entry), NOTHING, "{entry}");
    }
    let flat = found(".wren/hooks.toml", "\n[[hooks]]\ntype = 'RunOpen'\ncomand = 'x'");
    assert_eq!(flat, ["error missing-field 2", "warning unknown-field 4"]);
}

#[test]
fn a_server_lacks_only_the_key_that_its_transport_needs() {
    for (server, key) in [
        (r#"{"type": "local"}"#, Some("`command`")),
        (r#"{"type": "remote"}"#, Some("`url`")),
        (r#"{"args": []}"#, Some("`command`")),
        (r#"{"url": "u"}"#, None),
        (r#"{"type": "builtin"}"#, None),
        (r#"{"enabled": false}"#, None),
    ] {
        let text = format!(r#"{{"mcp": {{"a": {server}}}}}"#);
        let findings = check_in(&with_files(&[(".wren/mcp/mcp.json", &text)]), &wren()).findings;
        let missing = findings.iter().find(|own| own.rule == Rule::MissingField);
        assert_eq!(missing.and_then(|own| own.message.split(' ').rev().nth(2)), key, "{server}");
    }
}

#[test]
fn a_field_that_is_required_on_a_condition_gives_no_error() {
    let mut edition = wren();
    edition.facts.iter_mut().for_each(|own| own.evidence[0].quote = "Required for YAML.".into());
    let project = with_files(&[(AGENT, "Help.")]);
    assert_eq!(brief(&check_in(&project, &edition)), ["warning missing-field 1"]);
}

#[test]
fn a_type_that_the_docs_may_only_have_left_out_gives_no_error() {
    let mut edition = wren();
    for (name, ending) in
        [(".wren/notes", "md"), ("~/.wren/notes", "yaml"), (".other/notes", "mdx")]
    {
        let folder = fact("rules", &json!({"kind": "path", "name": name, "file_types": [ending]}));
        edition.facts.push(serde_json::from_value(folder).unwrap());
    }
    let on = |ending| {
        let project = with_files(&[(&format!(".wren/notes/a.{ending}"), "a: b")]);
        brief(&check_in(&project, &edition))
    };
    for ending in ["markdown", "txt", "mdc"] {
        assert_eq!(on(ending), ["warning unread-file 1"], "{ending}");
    }
    assert_eq!(on("mdx"), ["error unread-file 1"]);
}

#[test]
fn an_event_that_a_closed_list_may_hold_gives_no_error() {
    let mut edition = wren();
    for (name, closed) in [("stop", true), ("task:open", false), ("job:open", true)] {
        let event = fact("hooks", &json!({"kind": "hook_event", "name": name, "closed": closed}));
        edition.facts.push(serde_json::from_value(event).unwrap());
    }
    let on = |event| brief(&check_in(&with_files(&[(HOOKS, &hook(event, ""))]), &edition));
    assert_eq!(on("task:close"), ["warning unknown-event 2"]);
    assert_eq!(on("job:close"), ["error unknown-event 2"]);
    assert_eq!(on("runOpen"), ["error unknown-event 2"]);
    edition.facts.retain(|own| !own.name.contains(':'));
    let project = with_files(&[(HOOKS, &hook("Stop", ""))]);
    assert_eq!(brief(&check_in(&project, &edition)), ["warning unknown-event 2"]);
}

#[test]
fn samples_of_a_command_and_names_beside_a_code_rule_nothing_out() {
    assert_eq!(agent("mode: '#ff0000'"), ["warning unknown-value 3"]);
    let mut edition = wren();
    let commands = edition.facts.iter_mut().filter(|own| own.name == "command");
    commands.for_each(|own| own.attributes.values = vec!["docker".into(), "npx".into()]);
    let project = with_files(&[(".wren/mcp/mcp.json", r#"{"servers": [{"command": "deno"}]}"#)]);
    assert_eq!(brief(&check_in(&project, &edition)), NOTHING);
}

#[test]
fn a_missing_command_that_the_docs_do_not_call_required_is_a_warning() {
    let mut edition = wren();
    edition.facts.iter_mut().for_each(|own| own.attributes.required = None);
    let project = with_files(&[(".wren/mcp/mcp.json", r#"{"servers": [{"type": "local"}]}"#)]);
    assert_eq!(brief(&check_in(&project, &edition)), ["warning missing-field 1"]);
}

#[test]
fn a_doubted_path_is_never_suggested() {
    let project = with_files(&[(".wren/guide.md", "")]);
    let mut wren = wren();
    assert!(check_in(&project, &wren).findings[0].help.is_some());
    let paths = wren.facts.iter().filter(|fact| fact.kind == Kind::Path);
    let names = paths.map(|fact| fact.name.clone()).collect();
    let evidence = wren.facts[0].evidence[0].clone();
    wren.doubts.push(Doubt::new(Capability::Rules, Kind::Path, None, names, evidence));
    assert_eq!(check_in(&project, &wren).findings[0].help, None);
}
