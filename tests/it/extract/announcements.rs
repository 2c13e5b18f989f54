//! Changes, in the ways that vendors announce them.

use platspec::fact::{Capability, Kind};
use platspec::rating::Level;

use super::{edition, fact, names};

const EVENTS: &str =
    "# Hooks\n\n## Events\n\n| Event | When |\n|-|-|\n| `RunOpen` | At the start. |\n";

fn events(more: &str) -> String {
    names(&edition(&[("hooks", &format!("{EVENTS}{more}"))]), Capability::Hooks, Kind::HookEvent)
}

fn subagents(body: &str) -> (String, Level) {
    let edition = edition(&[(
        "subagents",
        &format!("# Subagents\n\nSubagents take on side tasks.\n\n{body}"),
    )]);
    (names(&edition, Capability::Agents, Kind::Path), edition.level(Capability::Agents))
}

#[test]
fn a_table_of_old_and_new_names_retires_the_old() {
    let table = "| Old event | New event |\n|-|-|\n| `RunOpen` | `RunBegin` |";
    for (words, expected) in [
        ("The old names are rejected.", "RunBegin RunOpen!removed"),
        ("## The old names are rejected", "RunBegin RunOpen!removed"),
        ("## Renamed events", "RunBegin RunOpen!removed"),
        ("The old names still work.", "RunBegin RunOpen!deprecated"),
        ("They are accepted until 3.0, when they will be rejected.", "RunBegin RunOpen!deprecated"),
    ] {
        assert_eq!(events(&format!("\n{words}\n\n{table}")), expected, "{words}");
    }
    let moved = "| Old location | New location |\n|-|-|\n| `.wren/subagents/` | `.wren/agents/` |";
    assert_eq!(subagents(moved).0, ".wren/agents .wren/subagents!removed");
}

#[test]
fn a_legacy_path_is_deprecated_and_its_capability_is_not() {
    for form in [
        "They live in `.wren/subagents/`. The legacy `.wren/agents/` folder is still read as a fallback.",
        "| Path | Status |\n|-|-|\n| `.wren/subagents/` | Current |\n| `.wren/agents/` | Legacy |",
        "```\n.wren/\n  subagents/\n  agents/  # deprecated\n```",
        "They live in `.wren/subagents/`. `.wren/agents/` was replaced by `.wren/subagents/`. It still works.",
        "| Path | Deprecated in |\n|-|-|\n| `.wren/subagents/` | — |\n| `.wren/agents/` | v2.1 |",
        "| Scope | Path |\n|-|-|\n| Project | `.wren/subagents/` |\n| Project (legacy) | `.wren/agents/` |",
        "They live in `.wren/subagents/`.\n\n## Legacy location\n\nWren still reads `.wren/agents/`.",
        "They live in `.wren/subagents/`.\n\nFor backward compatibility, Wren also reads `.wren/agents/`.",
        "They live in `.wren/subagents/`.\n\nFiles in the old location, `.wren/agents/`, continue to load.",
    ] {
        assert_eq!(
            subagents(form),
            (".wren/agents!deprecated .wren/subagents".into(), Level::Native),
            "{form}"
        );
    }
}

#[test]
fn a_status_column_speaks_for_its_row_and_a_surfaces_column_does_not() {
    let table = |head| {
        format!("\n| Event | {head} | When |\n|-|-|-|\n| `RunIdle` | Not supported | In a pause. |")
    };
    assert_eq!(events(&table("Status")), "RunIdle!ignored RunOpen");
    assert_eq!(events(&table("IDE")), "RunIdle RunOpen");
}

#[test]
fn what_one_surface_lacks_is_in_force_on_the_other() {
    for row in [
        "| `Idle` (not supported in the IDE) | In a pause. |",
        "| `Idle` (CLI only) | In a pause. |",
        "| `Idle` | In a pause. Not available in the IDE. |",
    ] {
        let edition = edition(&[("hooks", &format!("{EVENTS}{row}"))]);
        let idle = fact(&edition, "Idle");
        assert!(idle.status.in_force(), "{row}");
        assert_eq!(idle.attributes.surfaces, ["CLI"], "{row}");
        assert!(fact(&edition, "RunOpen").attributes.surfaces.is_empty());
    }
}

#[test]
fn a_callout_that_points_elsewhere_deprecates_its_pages_capability() {
    for callout in [
        ":::warning[Deprecated]\nUse skills instead.\n:::",
        "<Warning title=\"Deprecated\">\nUse skills instead.\n</Warning>",
        "> **Deprecated**\n>\n> Use skills instead.",
    ] {
        let page =
            format!("# Custom commands\n\n{callout}\n\nCustom commands live in `.wren/commands/`.");
        assert_eq!(
            edition(&[("commands", &page)]).level(Capability::Commands),
            Level::Partial,
            "{callout}"
        );
    }
}

#[test]
fn the_old_column_is_found_under_any_headers_and_the_new_one_stays() {
    for (words, header, row) in [
        (
            "## Migration\n\nThe old names are rejected.",
            "Old event | New event",
            "`RunBegin` | `RunOpen`",
        ),
        ("## Upgrading", "Before | After", "`RunBegin` | `RunOpen`"),
        ("The 1.x names no longer work.", "1.x | 2.0", "`RunBegin` | `RunOpen`"),
        ("## Names", "Event | Formerly", "`RunOpen` | `RunBegin`"),
        ("## Removed events", "Event | Use instead", "`RunBegin` | `RunOpen`"),
    ] {
        let more = format!("\n{words}\n\n| {header} |\n|-|-|\n| {row} |");
        assert_eq!(events(&more), "RunBegin!removed RunOpen", "{header}");
    }
    let pairs = "\n## Pairs\n\n| Before | After |\n|-|-|\n| `RunOpen` | `RunShut` |";
    assert!(!events(pairs).contains('!'));
}

#[test]
fn what_is_denied_in_one_place_is_in_force() {
    let row = |remark| events(&format!("| `RunIdle` {remark} | In a pause. |"));
    for remark in
        ["(not supported on Windows)", "— unavailable in Finch", "(removed from the web app)"]
    {
        assert_eq!(row(remark), "RunIdle RunOpen", "{remark}");
    }
    assert_eq!(row("(removed in 2.0)"), "RunIdle!removed RunOpen");
}

#[test]
fn a_capability_that_its_section_calls_removed_has_no_place_in_force() {
    let page = "# Manual\n\n## Custom commands\n\n\
        Custom commands have been removed. Move anything in `.wren/commands/` into a skill.";
    let edition = edition(&[("manual", page)]);
    assert_eq!(edition.level(Capability::Commands), Level::Unsupported);
    assert_eq!(names(&edition, Capability::Commands, Kind::Path), ".wren/commands!removed");
}

#[test]
fn a_flag_or_a_notice_deprecates_a_capability() {
    for start in [
        "---\ndeprecated: true\n---\n# Custom commands",
        "# Custom commands\n\nCustom commands are being phased out.",
        "# Custom commands\n\n**Deprecation notice:** Please migrate to skills.",
    ] {
        let page = format!("{start}\n\nPut custom commands in `.wren/commands/`.");
        assert_eq!(
            edition(&[("commands", &page)]).level(Capability::Commands),
            Level::Partial,
            "{start}"
        );
    }
}

#[test]
fn a_sentence_that_names_a_successor_retires_only_the_old_name() {
    for (words, old) in [
        ("`.wren/subagents/` replaces the deprecated `.wren/agents/`.", "deprecated"),
        ("`.wren/agents/` was replaced by `.wren/subagents/`.", "removed"),
        ("`.wren/agents/` is now called `.wren/subagents/`, and still works.", "deprecated"),
    ] {
        let found = subagents(&format!("They live in `.wren/subagents/`.\n\n{words}")).0;
        assert_eq!(found, format!(".wren/agents!{old} .wren/subagents"), "{words}");
    }
}

#[test]
fn built_in_subagents_do_not_outweigh_a_denial_of_custom_ones() {
    assert_eq!(subagents("You cannot define custom subagents.").1, Level::Unsupported);
}

#[test]
fn a_lead_that_requires_only_some_fields_does_not_require_the_table() {
    let page = "# Subagents\n\n## Frontmatter fields\n\nOnly `name` is required.\n\n\
        | Field | Purpose |\n|-|-|\n| `name` | Its name. |\n| `color` | Its badge. |";
    assert_ne!(fact(&edition(&[("subagents", page)]), "color").attributes.required, Some(true));
}
