//! Hook events, in each way that writers give them.

use platspec::fact::{Capability, Kind};

use super::{Pages, edition, fact, names};

fn events(pages: &Pages<'_>) -> String {
    names(&edition(pages), Capability::Hooks, Kind::HookEvent)
}

fn on_hooks_page(body: &str) -> String {
    events(&[(
        "hooks",
        &format!("# Hooks\n\nA hook is a script that Wren runs for you.\n\n{body}"),
    )])
}

#[test]
fn every_form_gives_the_same_events() {
    let forms = [
        "| Event | When |\n|-|-|\n| `DeskOpened` | At the start. |\n| `Lull` | When idle. |\n| `ToolQueued` | Before a tool. |",
        "| Stage | Name of the event |\n|-|-|\n| Early on | DeskOpened |\n| Later on | Lull |\n| Each call | ToolQueued |",
        "The events are:\n\n- `DeskOpened`: at the start\n- `Lull`: when idle\n- `ToolQueued`: before a tool",
        "## Events\n\n- **DeskOpened** - at the start\n- **Lull** - when idle\n- **ToolQueued** - before a tool",
        "## Events\n\n### DeskOpened\n\nAt the start.\n\n### Lull\n\nFires when idle.\n\n### ToolQueued\n\nBefore a tool.",
        "## Events\n\n### `DeskOpened` / `ToolQueued`\n\nBoth can block.\n\n### The `Lull` hook\n\nWhen idle.",
        "Wren has the `DeskOpened`, `Lull` and `ToolQueued` events.",
        "```json\n{\"hooks\": {\n\"DeskOpened\": [{\"run\": \"a\"}],\n\"Lull\": [],\n\"ToolQueued\": [\n...\n```",
        "```yaml\nhooks:\n  DeskOpened:\n    - run: a\n  Lull:\n    - run: b\n  ToolQueued:\n    - run: c\n```",
    ];
    for form in forms {
        assert_eq!(on_hooks_page(form), "DeskOpened Lull ToolQueued", "{form}");
    }
}

#[test]
fn events_can_have_any_spelling() {
    for [first, second] in [
        ["desk_opened", "tool_queued"],
        ["desk.opened", "tool.run.queued"],
        ["desk:opened", "tool:queued"],
        ["deskOpened", "toolQueued"],
    ] {
        let table =
            format!("| Event | When |\n|-|-|\n| `{first}` | Once. |\n| `{second}` | Often. |");
        assert_eq!(on_hooks_page(&table), format!("{first} {second}"));
    }
}

#[test]
fn an_event_is_spelled_as_the_configuration_spells_it() {
    let page = "## Events\n\n### DeskOpened\n\nFires once.\n\n```json\n{\"hooks\": {\"deskOpened\": []}}\n```";
    assert_eq!(on_hooks_page(page), "deskOpened");
}

#[test]
fn matchers_and_payload_fields_belong_to_their_event() {
    let page = "# Hooks\n\n## Events\n\n### DeskOpened\n\nFires once, with one of these sources:\n\n\
        | Source | When |\n|-|-|\n| `cold_boot` | New. |\n| `warm_boot` | Resumed. |\n\n\
        ### ToolQueued\n\nFires before a tool. It receives:\n\n- `tool_name` (string): the tool\n- `tool_args` (object): its arguments";
    assert_eq!(events(&[("hooks", page)]), "DeskOpened ToolQueued");
    assert_eq!(
        fact(&edition(&[("hooks", page)]), "DeskOpened").attributes.values,
        ["cold_boot", "warm_boot"]
    );
}

#[test]
fn plans_denials_and_placeholders_are_not_in_force() {
    let page = "| Event | When |\n|-|-|\n| `DeskOpened` | Once. |\n| `DeskTidied` | Deprecated. Use the other. |\n\n\
        A future `DeskMoved` event will cover renames. The `DeskSold` event is not supported.\n\n\
        ```json\n{\"hooks\": {\"EventName\": [], \"DeskOpened\": []}}\n```";
    assert_eq!(
        on_hooks_page(page),
        "DeskMoved!planned DeskOpened DeskSold!ignored DeskTidied!deprecated"
    );
}

#[test]
fn a_heading_or_a_lead_in_speaks_for_all_that_it_lists() {
    let page = "## Events\n\n- `DeskOpened`: once\n\nThese events are planned:\n\n- `DeskMoved`: later\n\n## Removed events\n\n- `DeskSold`: gone";
    assert_eq!(on_hooks_page(page), "DeskMoved!planned DeskOpened DeskSold!removed");
}

#[test]
fn a_later_column_and_a_question_name_no_events() {
    let page = "| Event | When | Context |\n|-|-|-|\n| `desk_opened` | Before all. | `desk_name` |\n\nIs there a `desk_closed` event?";
    assert_eq!(on_hooks_page(page), "desk_opened");
}

#[test]
fn changelogs_telemetry_and_migration_tables_state_no_events() {
    let table = |name| format!("| Event | When |\n|-|-|\n| `{name}` | Once. |\n");
    let hooks = format!(
        "# Hooks\n\n{}\n## Migrating from Finch\n\n{}",
        table("DeskOpened"),
        table("FinchWoke")
    );
    let telemetry = format!("# Telemetry\n\n## Hook events\n\n{}", table("HookTimed"));
    let changelog = "# Changelog\n\n- Added the `DeskDusted` hook event.";
    assert_eq!(
        events(&[("hooks", &hooks), ("usage", &telemetry), ("news", changelog)]),
        "DeskOpened"
    );
}

#[test]
fn an_sdk_page_counts_only_where_the_user_docs_are_silent() {
    let sdk = ("sdk", "# SDK\n\nThe available hooks are `beforeStep`, `afterStep` and `onFault`.");
    let user = ("hooks", "# Hooks\n\n| Event | When |\n|-|-|\n| `DeskOpened` | Once. |");
    assert_eq!(events(&[sdk]), "afterStep beforeStep onFault");
    assert_eq!(events(&[sdk, user]), "DeskOpened");
}

#[test]
fn hooks_can_be_provided_through_plugins() {
    let page = "# Plugins\n\nA plugin hooks into Wren. Put it in `.wren/plugins/`.\n\n## Events\n\n- `desk.opened`\n- `tool.run.before`";
    let edition = edition(&[("plugins", page)]);
    assert_eq!(names(&edition, Capability::Hooks, Kind::HookEvent), "desk.opened tool.run.before");
    assert_eq!(names(&edition, Capability::Hooks, Kind::Path), ".wren/plugins");
}

#[test]
fn a_name_that_is_struck_out_is_not_current() {
    let sample = "\n\n```json\n{\"hooks\": {\"DeskSold\": []}}\n```";
    for form in [
        "| Event | When |\n|-|-|\n| `DeskOpened` | Once. |\n| ~~`DeskSold`~~ | Twice. |",
        "## Events\n\n- `DeskOpened`: once\n- <del>`DeskSold`: twice</del>",
        "## Events\n\n### DeskOpened\n\nOnce.\n\n### ~~DeskSold~~\n\nTwice.",
    ] {
        assert_eq!(
            on_hooks_page(&format!("{form}{sample}")),
            "DeskOpened DeskSold!removed",
            "{form}"
        );
    }
}

#[test]
fn a_passing_section_does_not_displace_a_plugin_pages_events() {
    let plugins = (
        "plugins",
        "# Plugins\n\nA plugin hooks into Wren.\n\n## Events\n\n- `desk_opened`\n- `tool_queued`",
    );
    let other = (
        "sessions",
        "# Sessions\n\n## Hooks\n\n| Event | When |\n|-|-|\n| `before_fork` | Before a fork. |",
    );
    assert_eq!(events(&[plugins, other]), "before_fork desk_opened tool_queued");
}

#[test]
fn a_table_of_exceptions_describes_no_event() {
    let page = "# Hooks\n\n## Hooks not available in the cloud\n\n| Hook | Reason |\n|-|-|\n| `deskOpened` | It has no desk. |\n\n\
        ## Events\n\n### deskOpened\n\nFires when a session starts.\n\n### toolQueued\n\nFires before a tool.";
    let edition = edition(&[("hooks", page)]);
    assert_eq!(
        fact(&edition, "deskOpened").summary.as_deref(),
        Some("Fires when a session starts.")
    );
}

#[test]
fn a_page_with_a_noun_of_its_own_is_on_hooks_if_it_opens_so_and_lists_events() {
    let page = "# Mods\n\nA mod adds tools and event hooks. Mods live in `~/.wren/mods/`.\n\n## Events\n\n- `turn_start`\n- `turn_end`";
    assert_eq!(events(&[("mods", page)]), "turn_end turn_start");
}

#[test]
fn a_remark_that_ends_a_description_confines_its_event() {
    let page = "# Hooks\n\n## Events\n\n| Event | When |\n|-|-|\n\
        | `BeforePeck` | Before a tool runs (CLI only) |\n\
        | `AfterPeck` | After `peck` or `dig` (CLI only) |";
    let edition = super::edition(&[("hooks", page)]);
    assert_eq!(super::fact(&edition, "BeforePeck").attributes.surfaces, ["CLI"]);
    assert!(super::fact(&edition, "AfterPeck").attributes.surfaces.is_empty());
}

#[test]
fn settings_types_and_errors_beside_the_events_are_none() {
    let page = "# Hooks\n\n## Events\n\n| Event | When |\n|-|-|\n| `run_start` | First. |\n| `run_end` | Last. |\n\n\
        ## Failures\n\n- `fail_closed = true`: the turn stops.\n- `fail_closed = false`: it goes on.\n\n\
        An error names its row or event: `row_fault`, `key_fault`.\n\n\
        ## Replies\n\n### `run_start_reply` fields\n\n### `run_end_reply` fields";
    let edition = super::edition(&[("hooks", page)]);
    assert_eq!(super::names(&edition, Capability::Hooks, Kind::HookEvent), "run_end run_start");
}

#[test]
fn a_matcher_that_is_ignored_leaves_its_event_in_force_and_a_parity_page_adds_none() {
    let hooks = "# Hooks\n\n## Events\n\n- `RunOpen`\n- `RunClose`\n\n## Matchers\n\n\
        | Event | Matcher input |\n|-|-|\n| `RunOpen` | The source of the run |\n| `RunClose` | ignored |";
    let parity = "# Parity matrix\n\n## Plugin hooks\n\n| Hook | State |\n|-|-|\n| `BeforeChat` | To do |\n| `AfterChat` | To do |";
    let edition = super::edition(&[("hooks", hooks), ("parity", parity)]);
    assert_eq!(super::names(&edition, Capability::Hooks, Kind::HookEvent), "RunClose RunOpen");
}

#[test]
fn a_heading_takes_the_spelling_of_a_samples_value_and_can_be_a_signature() {
    let page = "# Hooks\n\n## Events\n\n### RunOpen\n\n```json\n{\"event\": \"runOpen\"}\n```\n\n### `runClose(run, why)`\n\nFires last.";
    let edition = super::edition(&[("hooks", page)]);
    assert_eq!(super::names(&edition, Capability::Hooks, Kind::HookEvent), "runClose runOpen");
}
