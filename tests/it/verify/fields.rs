//! Frontmatter fields: whether they exist, and whether they are required.

use super::{flags, leaves};

#[test]
fn calling_an_optional_field_required_is_false() {
    flags(
        "Subagents",
        &[
            "The `hue` field is mandatory too.",
            "Every subagent needs a `title` and a `hue`.",
            "You must set `hue`.",
            "`title` is required, and so is `hue`.",
            "`hue` can't be left out.",
            "Required: `title`, `hue`.",
            "Frontmatter: `title` (required), `hue` (string, required).",
            "A subagent without a `hue` fails to load.",
        ],
    );
}

#[test]
fn calling_a_required_field_optional_is_false() {
    flags(
        "Subagents",
        &[
            "`purpose` can be omitted.",
            "`purpose` is recommended but not required.",
            "You don't need a `purpose`.",
            "Only `title` is required.",
            "Leaving out `purpose` is fine.",
        ],
    );
}

#[test]
fn true_and_unsettled_requirements_are_left_alone() {
    leaves(
        "Subagents",
        &[
            "`title` and `purpose` are required; `hue` is optional.",
            "Frontmatter: `hue`, `title` (required).",
            "`tags` is required.",
            "Our linter requires `hue`.",
            "`hue` is required if the lamp is coloured.",
        ],
    );
}

#[test]
fn a_field_belongs_to_the_capability_that_the_text_is_about() {
    leaves("Skills", &["`title` is optional.", "There is no `hue` field."]);
    flags("Skills", &["For a subagent, `title` is optional.", "Subagents have no `hue` field."]);
}

#[test]
fn denying_a_documented_field_is_false() {
    flags(
        "Subagents",
        &[
            "The format lacks a `maxBurn`\nfield.",
            "`hue` can't be set in the frontmatter.",
            "There is no `maxBurn` key to cap it.",
        ],
    );
    leaves(
        "Subagents",
        &["A subagent that has no `hue` is white.", "- `hue`: none, `red` or `blue`"],
    );
}

#[test]
fn a_need_can_be_told_in_passing() {
    flags(
        "Subagents",
        &[
            "You can leave `purpose` out of a subagent.",
            "Each subagent is required to have a `hue` field.",
            "If you add one, remember that `hue` is a required field.",
            "| Field | Do I need it? |\n|---|---|\n| `purpose` | Optional |",
        ],
    );
}

#[test]
fn the_keys_of_hooks_and_servers_count_like_fields() {
    flags("Hooks", &["Lantern offers no `failShut` setting.", "Every hook must have a `label`."]);
    leaves("Hooks", &["These only observe, and `failShut` has no effect."]);
    flags("Questions", &["Lantern's server entries don't have a `port` key."]);
    leaves("Subagents", &["There is no `failShut` setting.", "There is no `port` key."]);
}

#[test]
fn an_everyday_word_in_a_heading_sets_no_topic() {
    flags("Porting to another agent", &["There is no `failShut` setting."]);
}
