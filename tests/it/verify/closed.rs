//! Names outside a closed list, what `confirmed` takes, and where a false part is underlined.

use std::collections::BTreeMap;

use platspec::internals::verify::Verdict;

use super::lantern::verified;
use super::{check, edition, false_lines, flags, leaves};

#[test]
fn a_name_outside_a_closed_list_is_false() {
    flags(
        "Hooks",
        &[
            "Lantern's hook events are `WickLit`, `Flicker` and `AfterGlow`.",
            "Lantern fires an `AfterGlow` event.",
            "Events:\n\n- `WickLit`\n- `AfterGlow`",
            "| Event | When |\n|---|---|\n| `AfterGlow` | At dusk. |",
            "`WickOut` matches on `snuffed` and `drowned`.",
            "A hook reads the flame's size from `flame_size`.",
            "Lantern has no pre-tool hook.",
            "`BeforeGlow` guards for our folder are **not yet supported**.",
        ],
    );
    flags("Skills", &["Put Lantern's skills in `.lantern/abilities/`."]);
}

#[test]
fn a_name_of_something_else_is_outside_no_list() {
    leaves(
        "Hooks",
        &[
            "Lantern fires `WickLit` and `wick_id`.",
            "Lantern supports the `wickLit` event.",
            "`WickOut` matches on `snuffed`.",
            "A hook reads its input from `stdin`.",
            "Lantern has no post-tool hook.",
            "`BeforeGlow` filters for remote lamps are not yet supported.",
        ],
    );
    leaves(
        "Skills",
        &["Put your skills in `docs/skills/`.", "Put skills in `.lantern/skills/a/`."],
    );
    leaves("MCP", &["Event types: `Ping`, `Pong`"]);
}

#[test]
fn a_list_that_is_not_closed_rules_out_no_name_and_no_higher_count() {
    let mut open = edition();
    open.facts.iter_mut().for_each(|fact| fact.closed = false);
    let text =
        "Lantern fires an `AfterGlow` event.\n\nIt has nine events.\n\nLantern has two events.\n";
    let lines = |it| false_lines(&verified("notes.md", text, it, &BTreeMap::new(), None).unwrap());
    assert_eq!((lines(&edition()), lines(&open)), (vec![1, 3, 5], vec![5]));
}

#[test]
fn a_statement_is_confirmed_only_if_all_of_it_is() {
    let verdicts = |text| Vec::from_iter(check(text).claims.iter().map(|claim| claim.verdict));
    for text in ["Lantern fires `WickLit` and `Flicker`.", "Skills live in `.lantern/skills/`."] {
        assert_eq!(verdicts(text), [Verdict::Confirmed], "{text}");
    }
    for text in [
        "Lantern fires `WickLit` twice a minute.",
        "`Flicker` can veto a call.",
        "Lantern reads `LANTERN.md` and `ATTIC.md`.",
        "Global skills live in `.lantern/skills/`.",
        "| Event | Can veto |\n|---|---|\n| `Flicker` | yes |",
    ] {
        assert_eq!(verdicts(text), [Verdict::NotFound], "{text}");
    }
}

#[test]
fn every_false_part_is_underlined_at_its_words() {
    let text = "Hooks are WickLit-only, with no `AfterGlow`,\n`WickOut` or `Flicker`, and skills are in beta.\n";
    let underlined = check(text).claims.into_iter().map(|claim| {
        let at = claim.location;
        (at.line, at.source[at.column - 1..at.end_column - 1].to_owned())
    });
    let expected = [(1, "WickLit-only"), (2, "WickOut"), (2, "Flicker"), (2, "skills are in beta")];
    assert_eq!(Vec::from_iter(underlined), expected.map(|(line, words)| (line, words.to_owned())));
}

#[test]
fn a_denial_after_a_remark_is_shown_in_the_same_run() {
    let text =
        "## Hooks (see NOTES.md)\n\n- Events: `WickLit` only (source: `match`) —\n  no `WickOut`\n";
    assert_eq!(false_lines(&check(text)), [3, 4]);
}

#[test]
fn samples_of_a_hooks_input_are_complete_if_every_event_has_one() {
    let flagged = |events: &str| {
        let mut sampled = edition();
        for key in sampled
            .facts
            .iter_mut()
            .filter(|fact| fact.name == "wick_id" || fact.name == "flame_height")
        {
            (key.closed, key.attributes.events) =
                (false, events.split(' ').map(Into::into).collect());
        }
        let text = "A hook reads the size from `flame_size`.";
        false_lines(&verified("notes.md", text, &sampled, &BTreeMap::new(), None).unwrap()).len()
    };
    assert_eq!(flagged("WickLit WickOut BeforeGlow Flicker lamp.env oil:low"), 1);
    assert_eq!(flagged("WickLit WickOut"), 0);
}

#[test]
fn a_file_that_bears_the_platforms_name_is_outside_its_places() {
    flags("Setup", &["Put rules in `LANTERN.local.md`.", "Put hooks in `.lantern/hooks.json`."]);
    leaves("Setup", &["Put rules in `ATTIC.md`."]);
}

#[test]
fn a_true_denial_and_a_mark_among_other_agents_are_confirmed() {
    for text in [
        "Lantern has no `AfterGlow` event.",
        "| Feature | Lantern | Candle |\n|-|-|-|\n| Skills | ✅ | ⚠️ by a plugin |",
    ] {
        let verdicts = Vec::from_iter(check(text).claims.iter().map(|claim| claim.verdict));
        assert_eq!(verdicts, [Verdict::Confirmed], "{text}");
    }
}

#[test]
fn a_column_of_matchers_and_a_file_in_the_wrong_folder() {
    let row = |values| format!("| Event | Matcher |\n|---|---|\n| `WickOut` | {values} |");
    flags(
        "Hooks",
        &[&row("`draught`, `doused`"), "`WickLit` delivers the height in `flame_size`."],
    );
    leaves("Hooks", &[&row("`draught`, `snuffed`"), &row("`\"\"`"), &row("`none`")]);
    flags("Skills", &["User skills live in `~/.config/lantern/skills/`."]);
}
