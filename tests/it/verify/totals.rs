//! "Only", counts and lookup orders.

use super::{check, flags, leaves};

#[test]
fn only_is_false_when_the_docs_list_more() {
    flags(
        "Hooks",
        &[
            "Only the `WickLit` event is supported.",
            "Hooks are an early feature limited to the **WickLit**\nevent.",
            "**Limitations**: WickLit-only.",
            "`WickLit` is the sole event.",
            "The only events you can hook are `WickLit` and `Flicker`.",
            "It supports no events other than `WickLit`.",
            "Available: `WickLit`, `Flicker`. There are no others.",
        ],
    );
    flags("Skills", &["Skills are loaded only from `.lantern/skills/`."]);
}

#[test]
fn only_about_an_ability_is_left_alone() {
    leaves(
        "Hooks",
        &[
            "Only `BeforeGlow` can veto.",
            "`BeforeGlow` is the only event that sees input.",
            "Vetoing is `BeforeGlow`-only.",
            "`retries`: `BeforeGlow` hooks only.",
            "`WickOut` fires only once.",
            "There is no `AfterGlow`, only `BeforeGlow`.",
        ],
    );
}

#[test]
fn a_claim_points_at_its_false_words_with_evidence() {
    let verification = check("Some prose first.\n\nWe can only hook WickLit.\n");
    let [claim] = &verification.claims[..] else { panic!("{verification:#?}") };
    let place = &claim.location;
    assert_eq!(
        (place.line, &place.source[place.column - 1..place.end_column - 1]),
        (3, "can only hook WickLit")
    );
    assert_eq!(claim.message, "WickLit is not the only hook event");
    assert_eq!(claim.label, "the docs list 6 events");
    assert_eq!(claim.evidence[0].url, "https://lantern.test/docs/hooks");
}

#[test]
fn a_wrong_count_is_false() {
    flags(
        "Hooks",
        &[
            "Lantern exposes **twelve** lifecycle\nevents.",
            "Only two events can be hooked, `WickLit` and `Flicker`.",
            "There are twenty-one events.",
            "**Events available** (3): see below.",
            "Lantern has a single event.",
            "Its four events cover our needs.",
        ],
    );
    flags("Subagents", &["Subagents have two frontmatter fields."]);
}

#[test]
fn a_right_rough_or_partial_count_is_left_alone() {
    leaves(
        "Hooks",
        &[
            "Lantern has six events.",
            "There are more than two events.",
            "Two events fire for each call.",
            "Of these, four events can block.",
            "We wire up three events.",
        ],
    );
}

#[test]
fn a_reversed_lookup_order_is_false() {
    flags(
        "Rules",
        &[
            "`LANTERN.md` takes precedence over `.lantern/NOTES.md`.",
            "Lantern checks `LANTERN.md` first, then `.lantern/NOTES.md`.",
            "Lookup order:\n\n1. `LANTERN.md`\n2. `.lantern/NOTES.md`",
        ],
    );
    leaves(
        "Rules",
        &[
            "`.lantern/NOTES.md` wins over `LANTERN.md`.",
            "`LANTERN.md` is checked after `.lantern/NOTES.md`.",
        ],
    );
}
