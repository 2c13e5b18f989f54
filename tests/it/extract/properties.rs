//! What holds for any pages: order does not matter, quotes are real, and nothing panics.

use platspec::internals::extract::{Extractor, Hints};
use platspec::internals::language::lexicon::words;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{edition, parsed};

/// Pieces of pages, which chance puts together in ways that no writer would.
const PIECES: &[&str] = &[
    "\n\n# Hooks\n\n",
    "\n\n# Skills\n\n",
    "\n\n## Rules\n\n",
    "\n\n## Events\n\n",
    "\n\n### DeskOpened\n\n",
    "\n\n## Frontmatter\n\n",
    "\n\n# Extensions\n\n",
    "\n\n# Settings\n\n",
    "\n\n| Event | Required |\n|-|-|\n",
    "\n| `tool_queued` | Yes |\n",
    "\n| `a`<br>`long_name_here` | é |\n",
    "\n- ",
    "\n1. ",
    "`stepCap` ",
    "`.wren/skills/` ",
    "`~/.wren/hooks.json` ",
    "`WREN.md` ",
    "WREN.md ",
    "is required ",
    "are not supported ",
    "(legacy) ",
    "for example ",
    "fires ",
    "matcher ",
    "frontmatter ",
    "events ",
    "can package ",
    "hooks ",
    "are experimental ",
    "defaults to ",
    "does not read ",
    ". ",
    ": ",
    ", ",
    "; ",
    " — ",
    "( ",
    ") ",
    "’ ",
    "日本 ",
    "`é` ",
    "` ` ",
    "\n\n",
    "\n\n> ",
    "\n\n```json\n{\"hooks\": {\"Lull\": [\n",
    "\n\n```md\n---\nmotto: é\n",
    "\n\n```\n.wren/\n└── agents/\n",
    "\n```\n\n",
    "\" ",
];

fn page() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn page_order_does_not_matter(a in page(), b in page(), c in page()) {
        prop_assert_eq!(edition(&[("a", &a), ("b", &b), ("c", &c)]), edition(&[("c", &c), ("a", &a), ("b", &b)]));
    }

    #[test]
    fn every_quote_is_whole_words_of_its_page(body in page()) {
        let edition = edition(&[("a", &body)]);
        let on_page: Vec<_> = words(&body).map(|word| &body[word]).collect();
        for evidence in edition.evidence().chain(edition.notes.iter().map(|note| &note.evidence)) {
            let quote = &evidence.quote;
            prop_assert!(!quote.is_empty() && words(quote).all(|word| on_page.contains(&&quote[word])), "{quote}");
        }
    }
}

#[test]
fn explain_says_why_a_term_was_taken_or_left() {
    let pages = parsed(&[
        ("hooks", "# Hooks\n\n| Event | When |\n|-|-|\n| `DeskOpened` | Once. |"),
        ("news", "# Changelog\n\nAdded the `DeskOpened` hook."),
    ]);
    let found = Extractor::new(&Hints::default()).explain("deskopened", &pages);
    let [taken, left] = &found[..] else { panic!("{found:#?}") };
    assert!(taken.taken && taken.reason.starts_with("current hook event: score "));
    let header = taken.signals.iter().find(|signal| signal.name == "header_says_events").unwrap();
    assert_eq!(header.reason, "The column's header says events.");
    let sum: i32 = taken.signals.iter().map(|signal| signal.weight).sum();
    assert!(taken.reason.ends_with(&format!(" {sum}")));
    assert_eq!(
        (left.taken, &*left.reason),
        (false, "changelog, migration and telemetry text states no facts")
    );
}
