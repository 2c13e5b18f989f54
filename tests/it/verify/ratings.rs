//! Ratings and maturity, in prose, headings and the Capability Summary.

use std::collections::BTreeMap;

use platspec::fact::Capability;
use platspec::internals::verify::{Verdict, Verification};
use platspec::rating::Level;

use super::{check, check_as, edition, flags, leaves};

#[test]
fn a_wrong_maturity_or_rating_is_false() {
    flags(
        "Overview",
        &[
            "Skills are still in beta.",
            "The docs still call skills experimental.",
            "Hooks are generally available.",
            "Lantern does not support subagents.",
            "Lantern ships with MCP support.",
            "### 4. Skills Support — ⚠️ PARTIAL",
            "### Hooks ✅",
            "### Skills (preview)",
        ],
    );
    flags("Skills", &["- **Status**: experimental"]);
}

#[test]
fn a_right_unknown_or_narrower_rating_is_left_alone() {
    leaves(
        "Overview",
        &[
            "Hooks are in early access.",
            "Lantern natively supports hooks.",
            "### Skills — ❓ untested",
            "### Commands — ❌",
            "Remote skills are experimental.",
        ],
    );
}

#[test]
fn a_tick_in_a_table_means_supported_whatever_other_signs_stand_near() {
    let table = "| Feature | Status |\n|---|---|\n| Hooks | ✅ |\n";
    leaves("Overview", &[table, &format!("{table}| Commands | ⚠️ |\n")]);
}

#[test]
fn a_sign_for_partial_stands_if_its_reason_is_beside_it() {
    flags("Overview", &["### Skills ⚠️", "- Skills: ⚠️ partial", "### Skills — ⚠️ beta"]);
    leaves(
        "Overview",
        &[
            "### Skills — ⚠️ only through plugins",
            "| Feature | Status |\n|---|---|\n| Skills | ⚠️ no scripts run |",
            "| Skills |\n|---|\n| ⚠️ |\n\n- **Skills ⚠️** — they need a restart",
        ],
    );
}

const SUMMARY: &str = "---\nplatform: lantern\n---\n\n## Capability Summary\n\n\
    | Hooks | Rules | Skills | Commands | MCP | Docs Fresh |\n|---|---|---|---|---|---|\n\
    | ✅ | ❓ | ❌ | ❌ | ❌ | ✅ |\n";

fn messages(verification: Verification) -> Vec<String> {
    let contradicted =
        verification.claims.into_iter().filter(|claim| claim.verdict == Verdict::Contradicted);
    contradicted.map(|claim| claim.message).collect()
}

#[test]
fn each_summary_cell_is_a_claim_of_its_own() {
    assert_eq!(
        messages(check(SUMMARY)),
        ["the docs rate hooks as partial (⚠️)", "the docs rate skills as native (✅)"]
    );
}

#[test]
fn a_summary_cell_that_follows_the_docs_is_no_claim_during_a_scan() {
    let mut last = edition();
    last.ratings.get_mut(&Capability::Hooks).unwrap().level = Level::Native;
    let verification = check_as("PLATFORM_SPEC.md", SUMMARY, &BTreeMap::new(), Some(&last));
    assert_eq!(messages(verification), ["the docs rate skills as native (✅)"]);
}
