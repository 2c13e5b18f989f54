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

#[test]
fn a_supposition_or_somebody_elses_lack_is_no_claim() {
    leaves(
        "Hooks",
        &[
            "All but Lantern have an `AfterGlow` event.",
            "Suppose Lantern gains more events. The linter then runs on `AfterGlow`.",
            "### Rejected alternatives\n\n- Lint on the `AfterGlow` event.",
            "With `skill-locations` set, skills load from `.lantern/vendor/skills/`.",
            "Three events are wired.",
            "Hooks get an extra `relay_id` field, added by the wrapper.",
            "We also tried Gaslight. It has no hooks.",
            "Sentinel status: no hooks shipped.",
            "No Lantern skills here.",
            "We ship a plugin for Lantern. It has no skills.",
            "The hook log goes to `.lantern/hook-log.json`.",
            "Rejections happen early, so they fire neither `WickLit` nor `WickOut`.",
            "If the file is bad, it is skipped, so all runs but Lantern has no `WickOut` event.",
            "- [ ] Add an `AfterGlow` event.",
        ],
    );
}

#[test]
fn a_reason_or_a_relative_clause_is_a_claim_of_its_own() {
    super::flags(
        "Hooks",
        &[
            "- [ ] Poll the log, as Lantern has no `WickOut` event.",
            "`WickOut` has a matcher, whose valid values are `snuffed` and `drowned`.",
            "Of the three events that Lantern has, one is enough.",
            "Lantern defines nine events at which a command may run.",
            "Nor does any hook fire before a tool runs.",
            "Two people use Lantern. Its skills are in a folder. It makes no use of `LANTERN.md`.",
            "Status ⚠️ EAP WickLit-only hooks in `config.json`.",
            "Lantern only supports rules, not skills.",
            "Hooks in Lantern are stable now.",
            "Skills are a feature Lantern doesn't have.",
            "The one thing Lantern lacks is skills.",
            "Lantern rejects a subagent without `hue`.",
            "`WickOut` reports `drowned` as a reason.",
            "`.lantern/abilities/` is Lantern's skills folder.",
            "The Lantern payload has a `flame_size` key.",
            "It is early days; no pre-tool/pre-commit.",
        ],
    );
}
