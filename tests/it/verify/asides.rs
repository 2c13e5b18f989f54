//! What is no claim about the platform as it is today.

use super::{flags, leaves};

#[test]
fn other_products_are_left_alone() {
    leaves(
        "Hooks",
        &[
            "Candle has no `WickOut` event. It also lacks `Flicker`.",
            "There is no `WickOut` in Torch Studio.",
            "Compared with Candle, which has no `WickOut` event, this is plenty.",
            "In Candle:\n\n- no `WickOut`\n- skills are in beta",
            "Gaslight has no skills.",
        ],
    );
    leaves("Candle", &["There is no `WickOut` event."]);
    flags(
        "Parity with Candle",
        &["There is no `WickOut` event.", "Candle has it, but Lantern has no `WickOut`."],
    );
}

#[test]
fn the_past_is_left_alone() {
    leaves(
        "Hooks",
        &[
            "Hooks were WickLit-only until June.",
            "An early draft said that `WickLit` is the only event.",
            "`WickLit` is no longer the only event.",
            "Hooks moved from none to partial (WickLit-only).",
            "~~There is no `WickOut` event.~~ There is now.",
        ],
    );
    leaves("History", &["- 0.1: no `WickOut` event."]);
    flags("Hooks", &["We had hoped to clean up, but there is no `WickOut` event."]);
}

#[test]
fn the_authors_own_tool_and_habits_are_left_alone() {
    leaves(
        "Hooks",
        &[
            "We only use `WickLit`.",
            "Our installer has no `WickOut` hook.",
            "Moth Lint supports two events: `WickLit` and `Flicker`.",
            "The installer writes a `WickLit` hook and nothing else.",
            "Do not use `Flicker` for cleanup.",
            "`Flicker` is not used here.",
        ],
    );
}

#[test]
fn conditions_questions_and_symptoms_are_left_alone() {
    leaves(
        "Hooks",
        &[
            "If there is no `WickOut` hook, the session just ends.",
            "With no `WickOut` hook, the session just ends.",
            "Is there really no `WickOut` event?",
            "Set `quiet` and no hooks run.",
        ],
    );
    leaves("Troubleshooting", &["### `LANTERN.md` is ignored"]);
}

#[test]
fn statements_about_one_surface_or_scope_are_left_alone() {
    leaves(
        "Hooks",
        &[
            "The IDE plugin has no hooks.",
            "On Windows, `Flicker` is not supported.",
            "No hooks (in the IDE).",
            "Project hooks are ignored.",
            "Skills are not available to subagents.",
            "In subagents, skills are not supported.",
        ],
    );
}
