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
