//! Any text gets an answer of a sane size.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::lantern::keeps_its_promises;
use super::{check, false_lines};

const PIECES: &str = "no |not |only |is |are |has |there |the |and |but |it |required |two |events |hooks |plugins |\
    Lantern |Candle |'s |`WickLit`|`hue` |`LANTERN.md`|.lantern/skills/ |oil:low|-only|(|)|, |: |; |. |? | — | → |\
    ✅|⚠️|é|*|`|~~|\n|\n\n|\n- |\n## |\n```\n|---\n|\t|&amp;|<!-- platspec-ignore: x -->|<!--|https://l.test/";

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_claim_lies_on_its_line(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').chain([" | ", "\n|-|-|\n"]).collect::<Vec<_>>()), 0..40),
        file in prop::sample::select(&["notes.md", "notes.txt"][..]),
    ) {
        keeps_its_promises(file, &pieces.concat());
    }
}

#[test]
fn a_crowded_line_keeps_its_contradiction_and_few_other_claims() {
    let verification =
        check(&format!("{}There is no `WickOut`.", "Lantern fires `WickLit`. ".repeat(200)));
    assert_eq!((verification.claims.len(), false_lines(&verification)), (32, vec![1]));
}
