//! That an event, a path or a component exists, or does not.

use platspec::internals::verify::Verdict;

use super::{check, flags, leaves};

#[test]
fn denying_a_documented_event_is_false() {
    flags(
        "Hooks",
        &[
            "There is no `WickOut` event.",
            "There's no `WickOut` to go with it.",
            "Lantern lacks a `WickOut` hook.",
            "Neither `WickOut` nor `Flicker` exists.",
            "`WickOut` isn't available yet, so we poll.",
            "You can't hook `Flicker`.",
            "`BeforeGlow` is on the roadmap.",
            "`BeforeGlow` was removed in 2.0.",
            "`BeforeGlow` is not one of the supported events.",
            "`WickOut`, however, never fires.",
            "Nor does it emit `WickOut`.",
            "Unlike Candle, Lantern has no `WickOut` event.",
            "`WickLit` exists, but `WickOut` does not.",
            "We wanted a `WickOut` event, but there isn't one.",
            "Does Lantern have a `WickOut` event? No.",
            "No AfterGlow / pre-commit / WickOut events.",
            "There is no `lamp.env` event.",
            "The oil:low event is not supported.",
        ],
    );
}

#[test]
fn a_narrower_denial_is_left_alone() {
    leaves(
        "Hooks",
        &[
            "`WickOut` does not fire after a crash.",
            "`WickOut` hooks cannot veto anything.",
            "Filters are not supported on `Flicker`.",
            "The output of `Flicker` hooks is ignored.",
            "A failing `Flicker` hook is skipped.",
            "No `Flicker` hook is set up by default.",
            "There is no need for a `Flicker` hook.",
            "A muted lamp is skipped, so its hooks do not run.",
            "Lantern has no hook that runs at dawn.",
            "A dimmed lamp differs:\n\n- no `Flicker` event\n- no skills",
            "- `dimmer`: has no hooks",
        ],
    );
}

#[test]
fn using_what_the_docs_rule_out_is_false() {
    flags(
        "Hooks",
        &["Attach the logger to `OnSmoke`.", "Project hooks go in `.lantern/config.json`."],
    );
    flags(
        "Rules",
        &[
            "Lantern also picks up `HOUSE.md` without being told.",
            "`HOUSE.md` is read at startup.",
            "If there is no `LANTERN.md`, it falls back to `HOUSE.md`.",
            "Put the house style in `HOUSE.md`.",
        ],
    );
    leaves(
        "Rules",
        &[
            "Lantern reads `HOUSE.md` through an import.",
            "We keep a `HOUSE.md` for visitors.",
            "Lantern reads `LANTERN.md`, not `HOUSE.md`.",
        ],
    );
}

#[test]
fn denying_a_documented_path_is_false() {
    flags(
        "Skills",
        &[
            "`~/.lantern/skills/` is **not** read.",
            "Lantern does not load skills from `.lantern/skills/`.",
            "The cross-project `~/.lantern/skills/` folder is ignored by\nLantern.",
            "Lantern scans `.lantern/skills/` (not `$HOME/.lantern/skills/`).",
            "Personal skills (`~/.lantern/skills/`) are not supported.",
            "Nothing under `.lantern/skills/` is ever loaded.",
        ],
    );
    leaves(
        "Skills",
        &[
            "`.lantern/skills/` is not committed.",
            "`.lantern/skills/` is ignored by git.",
            "`.lantern/skills/*.txt` is not read.",
            "Subagents are not read from `.lantern/skills/`.",
        ],
    );
}

#[test]
fn a_settings_file_is_judged_for_the_capability_at_hand() {
    leaves(
        "Hooks",
        &["Hooks in `.lantern/config.json` are ignored.", "`.lantern/config.json` is ignored."],
    );
    leaves("Setup", &["Lantern reads `.lantern/config.json`."]);
    flags("Hooks", &["Hooks in `~/.lantern/config.json` are ignored."]);
}

#[test]
fn legacy_and_current_paths_are_told_apart() {
    flags(
        "Rules",
        &[
            "`.lanternrc.md` is the preferred location.",
            "`.lanternrc.md` is no longer read.",
            "`LANTERN.md` is deprecated.",
        ],
    );
    leaves(
        "Rules",
        &["`.lanternrc.md` is deprecated but still read.", "`.lantern/skills/` is legacy."],
    );
}

#[test]
fn denying_an_extension_component_is_false() {
    flags(
        "Plugins",
        &[
            "Plugins hold skills. They **cannot** bundle hooks.",
            "A plugin can carry skills, but not hooks.",
            "Hooks can't be packaged in a plugin.",
            "Skills can go in a plugin. Hooks can't.",
            "Plugins can only contain skills.",
        ],
    );
    leaves(
        "Plugins",
        &[
            "Plugins cannot bundle subagents.",
            "Our plugin has no hooks.",
            "The plugin doesn't include skills.",
        ],
    );
}

#[test]
fn what_the_docs_do_not_touch_is_not_found() {
    let verdicts = |text| check(text).claims.iter().map(|claim| claim.verdict).collect::<Vec<_>>();
    assert_eq!(verdicts("There is no `AfterGlow` event."), [Verdict::NotFound]);
    assert_eq!(verdicts("Lantern has no slash commands."), [Verdict::NotFound]);
    assert_eq!(verdicts("Lantern fires `WickLit`."), [Verdict::Confirmed]);
    assert_eq!(verdicts("The weather is fine."), []);
}

#[test]
fn a_denial_of_one_scope_is_belied_by_a_place_there() {
    flags(
        "Notes",
        &["Lantern has no global skills.", "Lantern has no project-level skills folder."],
    );
    leaves(
        "Notes",
        &[
            "Lantern has no global rules.",
            "Lantern has no project hooks.",
            "We ship no global skills.",
            "Conflicts between user and project level skills are not supported.",
            "Lantern ships with no global skills.",
            "Lantern has no global `LANTERN.md`.",
            "Lantern has no global hooks file.",
            "Put notes in `LANTERN.md`. It is ignored, so nobody else sees it.",
            "Move `.lanternrc.md` to `.lantern/NOTES.md`. It is deprecated.",
            "Markdown in `.lantern/skills` is ignored.",
            "This adds a skill, two hooks and a rule.",
        ],
    );
}

#[test]
fn words_beside_a_denial_that_do_not_narrow_it() {
    flags(
        "Rules",
        &[
            "Lantern never reads `LANTERN.md`, even when there is no other file.",
            "Lantern doesn't read `LANTERN.md`, so that one can stay where it is.",
            "Current versions don't read `LANTERN.md`.",
            "We skip Lantern, which does not read `LANTERN.md`.",
            "Don't register `Flicker`: Lantern has no such hook.",
            "`.lanternrc.md` is no longer read, so projects that still have one must rename it.",
            "You will see a `LANTERN.md`. That is for other tags, and Lantern ignores it.",
            "Things I wish I had known:\n\n- Lantern has no `WickOut` event.",
        ],
    );
}
