//! Claims with unknown words between their parts, and the like sentences that claim nothing.

use super::{flags, leaves};

#[test]
fn a_denial_may_have_any_verb() {
    flags(
        "Hooks",
        &[
            "Lantern does not surface a `WickOut` event.",
            "Lantern never grew any `Flicker` hook.",
            "`WickOut` does not appear in the event list.",
            "`WickOut` is not something Lantern offers.",
            "`WickOut` is conspicuously absent.",
            "The hook runner has no `WickOut` event.",
            "Lantern's event roster lacks `Flicker`.",
        ],
    );
    leaves(
        "Hooks",
        &[
            "Lantern does not retry a `WickOut` hook that fails.",
            "Lantern does not wait for a `WickOut` hook.",
            "Never register a `WickOut` hook.",
            "`WickOut` does not reliably fire.",
            "`WickOut` is rarely fired.",
            "`WickOut` does not block in Lantern.",
            "You do not need a `WickOut` hook.",
        ],
    );
}

#[test]
fn a_need_may_stand_apart_from_its_field() {
    flags(
        "Subagents",
        &[
            "`hue` is one of the mandatory keys.",
            "`title` is a wholly optional courtesy.",
            "Each subagent is required to spell out `hue`.",
        ],
    );
    leaves(
        "Subagents",
        &[
            "`hue` requires a colour name.",
            "Subagents without a `hue` field are loaded unconditionally.",
            "`title` takes an optional suffix.",
            "`hue` is required for tinted lamps.",
        ],
    );
}

#[test]
fn maturity_may_have_any_verb() {
    flags("Overview", &["Skills still wear a beta label.", "Hooks have finally come out of beta."]);
    leaves("Overview", &["Skills can call experimental tools.", "Skills have come out of beta."]);
}

#[test]
fn packaging_may_have_any_verb() {
    flags(
        "Plugins",
        &["There is no way to tuck hooks into a plugin.", "A plugin cannot smuggle in hooks."],
    );
    leaves("Plugins", &["We cannot tuck hooks into the plugin."]);
}

#[test]
fn each_false_line_of_one_statement_is_shown() {
    let text = "## Hooks\n\nThere is no `WickOut` event;\nskills are in beta; `Flicker` is gone.\n";
    assert_eq!(super::false_lines(&super::check(text)), [3, 4]);
}

#[test]
fn a_denial_may_follow_a_motive_or_an_insertion() {
    flags(
        "Hooks",
        &[
            "If you need to tidy up, there is no `WickOut` event.",
            "We wanted to tidy up, only there is no `WickOut`.",
            "Lantern, unlike Candle, has no `WickOut` event.",
            "`Flicker`, which we would love, is not implemented.",
            "Lantern has no `WickOut` hook that we could use.",
            "Soot builds up for lack of a `WickOut` event.",
            "With no `WickOut` hook on the platform, soot builds up.",
            "What it lacks is a `WickOut` event.",
            "Other events (`WickOut`, `Flicker`) are not supported.",
            "`Flicker` is Candle-only.",
            "| Event | Available |\n|---|---|\n| `Flicker` | not yet |",
        ],
    );
    leaves(
        "Hooks",
        &[
            "Our installer, moth, only writes a `WickLit` hook and has no skills.",
            "If you have a `WickLit` hook, `Flicker` is ignored.",
            "Lantern does not show a `Flicker` hook's output.",
            "Its `WickOut` hook is not fired on the switch.",
        ],
    );
}

#[test]
fn a_count_may_have_any_verb() {
    flags(
        "Hooks",
        &[
            "The list runs to nine events.",
            "You can pick from nine events.",
            "We use two of the nine events.",
            "Each of the nine events takes a filter.",
            "You get three events to play with.",
            "Nine events across two groups.",
            "The event count is nine.",
            "There is exactly one event.",
            "Only a single lifecycle point shipped.",
            "The only shipped event comes too late.",
            "Events available: after-dark only.",
            "| Item | Value |\n|---|---|\n| Hook events | 9 |",
        ],
    );
    leaves(
        "Hooks",
        &[
            "The dashboard shows five events.",
            "We register three of the events.",
            "Hooks log three events per turn.",
            "Two of the five events that we use can block.",
        ],
    );
}

#[test]
fn an_only_may_be_implied() {
    flags(
        "Hooks",
        &[
            "We make do with `WickLit`, the only event on offer.",
            "All rests on `WickLit`, since it is the only event.",
            "Apart from `WickLit`, there are no events.",
            "Hooks fire on `WickLit` and nowhere else.",
            "`WickLit` and `Flicker` make up the entire event list.",
            "A plugin can subscribe to just `WickLit`.",
        ],
    );
    leaves("Hooks", &["The guard script handles `WickLit` only."]);
}

#[test]
fn a_need_may_be_implied() {
    flags(
        "Subagents",
        &[
            "Frontmatter: `title`, `purpose` and `hue`, all three required.",
            "`title` must be set. So must `hue`.",
            "A file without a `hue` is invalid.",
            "A subagent is rejected if `hue` is missing.",
            "Everything except `title` is optional.",
            "Feel free to leave out `purpose`.",
            "There is no need to write a `purpose`.",
            "`title` alone is enough.",
            "- `hue`: the colour of the flame (required)",
            "- `hue`: the colour of the flame. Required.",
        ],
    );
    leaves(
        "Subagents",
        &["Team policy: `hue` is required.", "Our checklist requires a `hue` on each."],
    );
}

#[test]
fn maturity_may_be_said_of_a_pronoun() {
    flags(
        "Skills",
        &[
            "This feature is still in beta.",
            "We rely on skills even though they are still in beta.",
            "The experimental skills feature needs a flag.",
        ],
    );
    leaves("Skills", &["This feature will not work in a draught."]);
}

#[test]
fn a_path_may_be_put_to_use_in_any_words() {
    flags("Hooks", &["To share hooks, commit them in `.lantern/config.json`."]);
}

#[test]
fn the_type_of_a_capability_is_no_rating() {
    leaves("Hooks", &["- **Type**: native"]);
    flags("Hooks", &["- **Rating**: native"]);
}
