//! Hook keys, exit codes, MCP keys, arguments, values, file types and moments.

use platspec::edition::Edition;
use platspec::fact::{Capability, Kind, Status};

use super::{edition, fact, names};

fn wren() -> Edition {
    of_fixture(include_str!("fixtures/contract.md"))
}

fn of_fixture(text: &str) -> Edition {
    let text = text.replace('\r', "");
    edition(&text.split("<!-- page: ").filter_map(|p| p.split_once(" -->\n")).collect::<Vec<_>>())
}

#[track_caller]
fn assert_names(edition: &Edition, by_kind: &[(Kind, &str)]) {
    for &(kind, expected) in by_kind {
        assert_eq!(names(edition, kind.row().capability.unwrap(), kind), expected);
    }
}

#[test]
fn each_name_goes_to_its_own_part_of_the_contract() {
    let wren = wren();
    assert_names(
        &wren,
        &[
            (Kind::HookOption, "command env label matcher patient retries steps timeout type"),
            (
                Kind::HookInput,
                "call_depth call_id cwd event is_first model_name origin session_id tool_input tool_name twigs",
            ),
            (Kind::HookOutput, "decision eventOutput newInput reason urgency"),
            (Kind::BlockingExitCode, "2"),
            (Kind::McpKey, "command env headers lazy timeout_ms transport url"),
            (Kind::Argument, "$1 $ARGUMENTS {{<name>}}"),
        ],
    );
}

#[test]
fn the_contract_can_stand_in_cells_types_scripts_and_plain_words() {
    let wren = of_fixture(include_str!("fixtures/contract_forms.md"));
    assert_names(
        &wren,
        &[
            (Kind::HookInput, "model_name origin session_id tool_name user_email"),
            (Kind::HookOutput, "cancel decision extraContext user_note"),
            (Kind::AgentTool, "fly hop peck sing"),
            (Kind::Argument, "{input}"),
        ],
    );
    let values = |name| fact(&wren, name).attributes.values.join(" ");
    assert_eq!(
        ["mode", "memory", "approval"].map(values),
        ["helper lead", "local project user", "ask auto"]
    );
    assert_eq!(fact(&wren, ".wren/agents").attributes.file_types, ["md", "yml"]);
    assert_eq!(fact(&wren, "PreTool").attributes.blocks, Some(true));
}

fn by_type() -> Edition {
    of_fixture(include_str!("fixtures/contract_types.md"))
}

#[test]
fn keys_can_be_listed_by_type_of_entry_or_follow_a_variable() {
    let wren = by_type();
    assert_names(
        &wren,
        &[
            (Kind::HookEvent, "Perch PostTool PreTool Roost"),
            (Kind::HookOption, "address bearer command detach matcher only_once patience spinner"),
            (Kind::HookInput, "session_id stage tool_name"),
            // The reply of a model is no script's output.
            (Kind::HookOutput, "additionalContext wrenOutput"),
            (Kind::McpKey, "args command headers log_path type url"),
        ],
    );
    assert_eq!(fact(&wren, "stage").attributes.events, [""; 0]);
    assert_eq!(fact(&wren, "log_path").attributes.within.as_deref(), Some("toolServers"));
}

#[test]
fn words_on_something_else_give_a_key_no_attribute() {
    let wren = by_type();
    assert_eq!(fact(&wren, "type").attributes.values, ["http", "stdio"]);
    assert_eq!(fact(&wren, "matcher").attributes.value_type, None);
    assert_eq!(fact(&wren, "url").attributes.required, None);
    let retired = wren.facts.iter().filter(|fact| fact.status != Status::Current);
    assert_eq!(retired.map(|fact| &fact.name).collect::<Vec<_>>(), [""; 0]);
    assert!(wren.notes.iter().any(|note| note.evidence.quote.starts_with("2: Refusal. The call")));
}

#[test]
fn a_written_ending_outranks_a_format_and_a_double_one_needs_no_noun() {
    let wren = by_type();
    assert_eq!(fact(&wren, ".wren/commands").attributes.file_types, ["mdx"]);
    assert_eq!(fact(&wren, ".wren/agents").attributes.file_types, ["agent.md", "agent.yaml"]);
}

#[test]
fn a_folder_in_default_settings_and_a_fallback_file_are_places() {
    let wren = by_type();
    assert_eq!(names(&wren, Capability::Skills, Kind::Path), ".wren/skills");
    assert_eq!(names(&wren, Capability::Rules, Kind::Path), "AGENTS.md FLOCK.md");
}

#[test]
fn a_key_has_its_type_default_need_and_events() {
    let wren = wren();
    let timeout = &fact(&wren, "timeout").attributes;
    assert_eq!(
        (timeout.value_type.as_deref(), timeout.default.as_deref(), timeout.required),
        (Some("number"), Some("30"), Some(false))
    );
    for (name, events) in [
        ("timeout", ""),
        ("patient", "PreTool"),
        ("session_id", ""),
        ("tool_input", "PreTool"),
        ("model_name", "SessionStart"),
        ("reason", "PreTool"),
    ] {
        assert_eq!(fact(&wren, name).attributes.events.join(" "), events, "{name}");
    }
    let within = |name| fact(&wren, name).attributes.within.as_deref();
    assert_eq!((within("newInput"), within("decision")), (Some("eventOutput"), None));
    assert!(fact(&wren, "timeout").closed && !fact(&wren, "steps").closed);
}

#[test]
fn a_value_that_only_a_sample_shows_joins_those_that_are_listed() {
    let wren = wren();
    assert_eq!(fact(&wren, "transport").attributes.values, ["http", "sse", "stdio"]);
    assert!(fact(&wren, "reason").attributes.values.is_empty());
}

#[test]
fn what_one_type_of_server_requires_is_not_required_of_all() {
    let page = "# MCP\n\n## Server configuration\n\n| Key | Required | Description |\n|---|---|---|\n\
                | `name` | Yes | Its name. |\n| `command` | Yes | Starts it. |\n| `url` | Yes | Finds it. |\n";
    let edition = edition(&[("mcp", page)]);
    let required = ["name", "command", "url"].map(|name| fact(&edition, name).attributes.required);
    assert_eq!(required, [Some(true), None, None]);
}

#[test]
fn matcher_values_can_stand_in_brackets_after_their_events() {
    let page = "# Hooks\n\n## Hook events\n\n| Event | When |\n|---|---|\n\
                | `NestBuilt` | Fires first. |\n| `NestLeft` | Fires last. |\n\n\
                The matcher tests the cause of `NestLeft` (`storm` or `spring`), \
                and the place of `NestBuilt` (`tree`, `roof`, …).\n";
    let edition = edition(&[("hooks", page)]);
    assert_eq!(fact(&edition, "NestLeft").attributes.values, ["spring", "storm"]);
    assert!(fact(&edition, "NestBuilt").attributes.values.is_empty());
}

#[test]
fn the_keys_beside_a_wrapped_one_are_output_too() {
    let page = "# Hooks\n\n## Output\n\nA hook prints `{\"reason\": \"No.\"}` to stdout.\n\n\
                It may use `eventOutput.urgency`, `reason` and `note`.\n";
    let found = names(&edition(&[("hooks", page)]), Capability::Hooks, Kind::HookOutput);
    assert_eq!(found, "note reason urgency");
}

#[test]
fn hooks_that_are_functions_have_no_input_or_output() {
    let page = "# Hooks\n\nA hook is a function in your plugin.\n\n## Input\n\n\
                | Field | Description |\n|---|---|\n| `run_id` | Names the run. |\n";
    assert_eq!(names(&edition(&[("hooks", page)]), Capability::Hooks, Kind::HookInput), "");
}

#[test]
fn an_exit_code_blocks_only_where_its_own_words_say_so() {
    for (sentence, expected) in [
        ("Exit with code 3 to block the call.", "3"),
        ("Exit with code 42 to block the call.", "42"),
        ("Any non-zero exit code cancels the action.", "nonzero"),
        ("Exit code 1 is logged, and exit code 2 denies the call.", "2"),
        ("A non-zero exit code does not block the call.", ""),
        ("Exit code 1 is a non-blocking error.", ""),
    ] {
        let page = format!("# Hooks\n\nHooks run your scripts. {sentence}\n");
        let found = names(&edition(&[("hooks", &page)]), Capability::Hooks, Kind::BlockingExitCode);
        assert_eq!(found, expected, "{sentence}");
    }
}

#[test]
fn a_field_has_values_where_the_docs_list_them_all() {
    let own_table = "## Role\n\n| Value | Meaning |\n|---|---|\n| `builder` | Writes. |\n| `reviewer` | Reads. |";
    for (description, more, expected) in [
        ("One of `reviewer` or `builder`.", "", "builder reviewer"),
        ("`reviewer` (default) or `builder`.", "", "builder reviewer"),
        ("Its part: `\"reviewer\"` to read, `\"builder\"` to write.", "", "builder reviewer"),
        (
            "Its part.",
            "The `role` field can be set to `reviewer` or `builder`.",
            "builder reviewer",
        ),
        ("Its part (`reviewer`, `builder`, `tester`).", "", "builder reviewer tester"),
        ("Its part. Options: reviewer, builder", "", "builder reviewer"),
        ("Its part.", "```yaml\nrole: builder  # reviewer | builder\n```", "builder reviewer"),
        ("What it does (reading, writing, testing).", "", ""),
        ("Shown for `\"reviewer\"` and `\"builder\"`.", "", ""),
        ("One of `2x`, `dry.run` or `user:own`.", "", "2x dry.run user:own"),
        ("Its part.", own_table, "builder reviewer"),
        ("Its part, such as `reviewer` or `builder`.", "", ""),
        ("Its part: `reviewer`, `builder`, etc.", "", ""),
        ("Either `true` or `false`.", "", ""),
        ("Cannot be combined with `name` or `tone`.", "", ""),
    ] {
        let page = format!(
            "# Subagents\n\n## Frontmatter fields\n\n| Field | Description |\n|---|---|\n\
             | `name` | Its name. |\n| `tone` | Its tone. |\n| `role` | {description} |\n\n{more}\n"
        );
        let edition = edition(&[("subagents", &page)]);
        assert_eq!(fact(&edition, "role").attributes.values.join(" "), expected, "{description}");
    }
}

#[test]
fn tool_names_are_no_closed_set_of_matcher_values() {
    let page = "# Hooks\n\n## Hook events\n\n| Event | Matcher values |\n|---|---|\n\
                | `PreTool` | `Shell`, `Edit` |\n| `SessionStart` | `fresh`, `resumed` |\n";
    let edition = edition(&[("hooks", page)]);
    assert!(fact(&edition, "PreTool").attributes.values.is_empty());
    assert_eq!(fact(&edition, "SessionStart").attributes.values, ["fresh", "resumed"]);
}

#[test]
fn a_folder_has_the_file_types_that_are_read_from_it() {
    for (more, types, layout) in [
        ("Each rule is a Markdown file.", "md", "*.md"),
        ("It reads all `.md` and `.txt` files in `.wren/rules/`.", "md txt", "*.md"),
        ("One is `.wren/rules/style.toml`.", "toml", "*.toml"),
        (
            "Rules use the `.mdc` extension. A `.md` file in `.wren/rules/` is ignored, \
             so rename `.wren/rules/style.md`.",
            "mdc",
            "*.mdc",
        ),
        ("They are Markdown files with the `.rules.md` extension.", "rules.md", "*.rules.md"),
        ("They are Markdown files with the `.ask.mdx` extension.", "ask.mdx", "*.ask.mdx"),
        ("They apply to every chat.", "", "/"),
    ] {
        let page = format!("# Rules\n\nWren loads rules from `.wren/rules/`.\n\n{more}\n");
        let edition = edition(&[("rules", &page)]);
        let folder = fact(&edition, ".wren/rules");
        let found = (folder.attributes.file_types.join(" "), folder.layout.as_deref());
        assert_eq!(found, (types.to_owned(), Some(layout)), "{more}");
    }
}

#[test]
fn a_moment_comes_from_the_name_and_then_the_description() {
    let events = [
        ("post_tool_error", "Fires on its own.", "tool_failure"),
        ("beforeShellRun", "Fires on its own.", "before_tool"),
        ("afterLLMCall", "Fires on its own.", "after_model"),
        ("PreCompress", "Fires before the session ends.", "before_compact"),
        ("NestLeft", "Fires when the session ends.", "session_end"),
        ("AgentStart", "Fires when the user submits a prompt.", "prompt_submit"),
        ("AgentOpen", "Fires when a session begins.", "session_start"),
        ("AfterAgent", "Fires after a turn that left no tool waiting.", "turn_end"),
        ("SessionBeforeFork", "Fires on a fork.", "other"),
        ("NestCleared", "Fires when old twigs are cleared at session exit.", "other"),
        ("FeatherLost", "Fires when a feather is lost during a tool call.", "other"),
    ];
    let rows: String =
        events.iter().map(|(name, when, _)| format!("| `{name}` | {when} |\n")).collect();
    let page = format!("# Hooks\n\n## Hook events\n\n| Event | When |\n|---|---|\n{rows}");
    let edition = edition(&[("hooks", &page)]);
    for (name, _, moment) in events {
        assert_eq!(fact(&edition, name).attributes.moment.unwrap().as_str(), moment, "{name}");
    }
}

#[test]
fn any_ending_can_be_a_file_type() {
    let page = "# Rules\n\nWren loads rules from `.wren/rules/` as `.qrx` files.\n\n\
                A rule can apply to some files, such as `*.mdx`. It skips the `.git` folder.\n";
    let edition = edition(&[("rules", page)]);
    assert_eq!(fact(&edition, ".wren/rules").attributes.file_types, ["qrx"]);
}

#[test]
fn unsure_values_and_file_types_are_doubts_that_close_no_list() {
    let wren = wren();
    let doubts = wren.doubts.iter().filter(|doubt| doubt.owner().is_some());
    let doubts: Vec<_> = doubts.map(|doubt| (doubt.names.join(" "), doubt.taken)).collect();
    for (names, taken) in [(".wren/rules=txt", true), ("mood=calm mood=eager", false)] {
        assert!(doubts.contains(&(names.to_owned(), taken)), "{doubts:?}");
    }
    assert!(fact(&wren, "mood").attributes.values.is_empty());
    assert!(wren.is_closed(Capability::Agents, Kind::Field));
}

#[test]
fn a_default_is_the_keys_own_and_names_its_cases() {
    let page = "# Hooks\n\n## Hook fields\n\n| Field | Default | Description |\n|---|---|---|\n\
                | `command` | required | What is started. |\n| `label` | none | What is shown. |\n\n\
                - `command`: What is started.\n\
                - `timeout`: How long. Defaults to 10 for `PreTool`, and 60 for `Stop`.\n";
    let settings = "# Settings\n\nThey are in `~/.wren/settings.json`.\n\n## Available settings\n\n### `ide`\n\n- `ide.enabled` (boolean):\n\
                    \x20 - Default: `false`\n\n### `theme`\n\nIts colours. Default: `dark`\n";
    let edition = edition(&[("hooks", page), ("settings", settings)]);
    let default = |name| fact(&edition, name).attributes.default.as_deref();
    assert_eq!(["label", "ide", "theme"].map(default), [None, None, Some("dark")]);
    assert_eq!(default("timeout"), Some("10 (PreTool), 60 (Stop)"));
    assert_eq!(fact(&edition, "command").attributes.required, Some(true));
}

#[test]
fn a_key_belongs_to_the_event_that_the_nearest_words_name() {
    let page = r#"# Hooks

Hooks get JSON on stdin.

## Hook events

| Event | Can block? |
|---|---|
| `PreShell` | Yes |
| `PreFetch` | No |
| `PostShell` | No |

## PreShell / PreFetch

`dry_run` calls cannot be blocked.

```json
// PreShell input
{"command_line": "ls"}

// PreFetch input
{"address": "https://wren.example"}

// PreShell output
{"eventOutput": {"decision": {"newInput": "pwd"}}}

// PreFetch output
{"eventOutput": {"newInput": "https://nest.example"}}
```

## PostShell

Its input is built like that of `PreShell`:

```json
{"exit_status": 0, "command_line": "ls"}
```
"#;
    let edition = edition(&[("hooks", page)]);
    let events = |name| fact(&edition, name).attributes.events.join(" ");
    assert_eq!(["address", "exit_status"].map(events), ["PreFetch", "PostShell"]);
    let key = &fact(&edition, "newInput").attributes;
    assert_eq!(key.within.as_deref(), Some("eventOutput"));
    assert_eq!(key.within_for, [("PreShell".into(), "eventOutput.decision".into())].into());
    let blocks = |name| fact(&edition, name).attributes.blocks;
    assert_eq!(["PreShell", "PreFetch"].map(blocks), [Some(true), Some(false)]);
}

#[test]
fn an_example_of_a_chosen_name_is_no_doubt() {
    let page = "# Custom commands\n\n## Arguments\n\nWrite `$argumentName` for an argument.\n\n\
                With `$file` in the text, the command takes that argument.\n";
    let edition = edition(&[("commands", page)]);
    assert_eq!(names(&edition, Capability::Commands, Kind::Argument), "$<name>");
    assert!(edition.doubts.iter().all(|doubt| doubt.kind != Kind::Argument));
}

fn in_prose() -> Edition {
    of_fixture(include_str!("fixtures/contract_prose.md"))
}

#[test]
fn keys_can_stand_in_prose_and_in_samples_without_a_language() {
    let wren = in_prose();
    assert_names(
        &wren,
        &[
            (Kind::HookOption, "command label matcher patient quiet timeout type"),
            (Kind::HookInput, "cwd depth event origin tool_input tool_name trigger"),
            (Kind::HookOutput, "permissionDecision updatedInput"),
            (Kind::McpKey, "args command headers url warmup"),
        ],
    );
    assert_eq!(fact(&wren, "origin").attributes.events, ["SessionStart"]);
    assert!(fact(&wren, "cwd").attributes.events.is_empty());
    assert_eq!(fact(&wren, "permissionDecision").attributes.events, ["PreTool"]);
}

#[test]
fn remarks_and_denials_are_no_values() {
    let wren = in_prose();
    let values = |name| fact(&wren, name).attributes.values.join(" ");
    assert_eq!(
        ["SessionStart", "PreCompact", "nest", "song"].map(values),
        ["dawn dusk", "asked full", "away home work", "high low"]
    );
    assert_eq!(fact(&wren, "pace").attributes.default.as_deref(), Some("slow"));
}

#[test]
fn file_types_can_stand_in_braces_or_with_a_folder_of_the_same_name() {
    let wren = in_prose();
    assert_eq!(fact(&wren, ".wren/rules").attributes.file_types, ["md", "mdc"]);
    assert_eq!(fact(&wren, ".wren/commands").attributes.file_types, ["md"]);
    let page = "# Custom commands\n\nWren reads custom commands from `.wren/commands/`. \
                Each of `commands/*.js` is one. They can load JSON files.\n";
    let scripts = edition(&[("commands", page)]);
    assert_eq!(fact(&scripts, ".wren/commands").attributes.file_types, ["js"]);
}

#[test]
fn a_need_under_a_condition_is_not_a_no() {
    let page = "# Hooks\n\n## Hook configuration fields\n\n| Field | Required | Description |\n|---|---|---|\n\
                | `type` | Yes | Its sort. |\n| `command` | Yes* | What runs. |\n\
                | `shell` | On Windows | What runs it. |\n| `timeout` | No | How long. |\n";
    let edition = edition(&[("hooks", page)]);
    let required = |name| fact(&edition, name).attributes.required;
    let expected = [Some(true), None, None, Some(false)];
    assert_eq!(["type", "command", "shell", "timeout"].map(required), expected);
}

#[test]
fn output_is_neither_inner_data_nor_another_events() {
    let page = "# Hooks\n\n## Hook events\n\n| Event | When |\n|---|---|\n\
                | `NestBuilt` | Fires first. |\n| `NestLeft` | Fires last. |\n| `ModelChanged` | After the model is swapped. |\n\n\
                ## Output\n\nA hook prints JSON to stdout:\n\n\
                ```json\n{\"hookSpecificOutput\": {\"newResult\": {\"isBinary\": false}}}\n```\n\n\
                | Events | Output fields |\n|---|---|\n\
                | NestBuilt, NestLeft | `decision`, `reason`. NestLeft also takes `hookSpecificOutput.farewell` |\n";
    let edition = edition(&[("hooks", page)]);
    assert!(edition.facts.iter().all(|fact| fact.name != "isBinary"));
    assert_eq!(fact(&edition, "farewell").attributes.events, ["NestLeft"]);
    assert_eq!(fact(&edition, "ModelChanged").attributes.moment.unwrap().as_str(), "other");
}

#[test]
fn a_script_shows_where_a_key_stands_whatever_its_wrapper_is_called() {
    for wrapper in ["hookSpecificOutput", "eventOutput", "nest"] {
        let page = format!(
            "# Hooks\n\nA hook reads JSON on stdin.\n\n## Output\n\n| Field | Use |\n|-|-|\n\
            | `shownText` | What the user sees. |\n| `reason` | Why. |\n\n## Example\n\nSave this:\n\n\
            ```bash\n#!/bin/sh\njq '{{{wrapper}: {{hookEventName: \"Show\", shownText: .text}}}}'\n```"
        );
        let edition = edition(&[("hooks", &page)]);
        assert_eq!(fact(&edition, "shownText").attributes.within.as_deref(), Some(wrapper));
    }
}

#[test]
fn the_reference_of_an_sdk_gives_no_key_of_a_server() {
    let page = "# MCP\n\n## Server fields\n\n| Field | Use |\n|-|-|\n| `command` | What to run. |\n\
        | `args` | Its arguments. |\n\n```json\n{\"mcpServers\": {\"a\": {\"command\": \"b\", \"args\": []}}}\n```";
    let keys = |id, page| names(&edition(&[(id, page)]), Capability::Mcp, Kind::McpKey);
    assert_eq!(keys("mcp", page), "args command");
    assert_eq!(keys("sdk/mcp", &page.replace("# MCP", "# MCP in the SDK")), "");
}

#[test]
fn a_skills_sample_stands_for_a_command_with_its_placeholder_and_without_its_name() {
    let skills = "# Skills\n\nPut skills in `.wren/skills/`.\n\n\
        ## Example\n\n```md\n---\nname: sing\ndescription: Sings\n---\n\nSing $ARGUMENTS\n```\n\n\
        ## Custom commands\n\nPut commands in `.wren/commands/`.\n\n### Arguments\n\n\
        | Placeholder | Meaning |\n|-|-|\n| `$ARGUMENTS` | All arguments. |\n| `$1` | The first argument. |";
    let edition = edition(&[("skills", skills)]);
    let sample = |capability| {
        edition.notes.iter().find(|it| it.capability == capability && it.shape.is_some()).unwrap()
    };
    let command = sample(Capability::Commands);
    assert_eq!(command.evidence.quote, "---\ndescription: Sings\n---\n\nSing $ARGUMENTS");
    assert_eq!(command.shape.as_deref(), Some("---\ndescription: …\n---\n… $ARGUMENTS …"));
    assert!(sample(Capability::Skills).evidence.quote.contains("name: sing"));
}

#[test]
fn a_field_that_one_value_switches_on_has_that_value() {
    let page = "# Subagents\n\n## Frontmatter\n\n| Field | Use |\n|-|-|\n| `name` | Its name. |\n\
        | `description` | Its job. |\n| `nest` | Set to `apart` to give it a copy. |\n\
        | `song` | What it sings. Set to `silent` to stop it. |\n| `perch` | Set to `high` to see far. |\n\n\
        ```md\n---\nname: a\nperch: low\n---\n```";
    let edition = edition(&[("subagents", page)]);
    let values = |name| fact(&edition, name).attributes.values.join(" ");
    assert_eq!(["nest", "song", "perch"].map(values), ["apart", "", ""]);
}

#[test]
fn a_limit_is_not_quoted_again_as_a_denial() {
    let page = "# MCP\n\nWren connects to MCP servers.\n\n## Server fields\n\n| Field | Use |\n|-|-|\n\
        | `command` | What to run. |\n| `args` | Its arguments. |\n| `nestDir` | A folder. |\n\n\
        Setting `nestDir` only works with a stdio server. \
        A server that Wren reaches over SSE does not accept `nestDir`.";
    let edition = edition(&[("mcp", page)]);
    let quotes = edition.notes.iter().map(|note| &note.evidence.quote);
    let quotes: Vec<_> = quotes.filter(|quote| quote.contains("nestDir")).collect();
    assert_eq!(quotes, ["Setting nestDir only works with a stdio server."]);
}
