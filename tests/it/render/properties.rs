//! What holds for any spec that a maintainer might write.

use platspec::internals::render::SpecInput;
use platspec::internals::spec::Spec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::quill::{self, renew, subject};

#[rustfmt::skip]
const LINES: &[&str] = &[
    "", "", "", "Some words.", "  indented", "    code", "\ttab", "# Quill", "## Hooks",
    "## Hook System", "### Skills", "## 3. Agents — ✅", "## Capability Summary", "## Sources",
    "## Rules and MCP", "Commands", "---", "===", "***", "```", "~~~", "  ```", "- item", "1. item",
    "> quote", "> ```", "<details>", "</details>", "<pre>", "<!-- open", "-->", "[a]: /b",
    "<!-- platspec-ignore: why -->", "| Hooks | MCP |", "|---|---|", "| ✅ | ✅ |", "é\u{a0}",
];

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(20_260_304);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn documents() -> impl Strategy<Value = String> {
    let start = select(&["", "\u{feff}", "---\na: b\n---\n", "\u{feff}---\r\n---\r\n"][..]);
    let lines = prop::collection::vec((select(LINES), select(&["\n", "\n", "\r\n"][..])), 0..14);
    (start, lines, select(LINES)).prop_map(|(start, lines, last)| {
        let lines = lines.into_iter().flat_map(|(line, end)| [line, end]);
        [start].into_iter().chain(lines).chain([last]).collect()
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn render_is_idempotent_and_keeps_every_line(text in documents(), stamped: bool) {
        prop_assume!(Spec::parse(text.clone()).is_ok());
        let snapshot = quill::snapshot();
        let subject = SpecInput { stamp: stamped.then_some(snapshot.date), ..subject(&snapshot) };
        let once = renew(&text, subject).text;
        quill::assert_lines_kept(&text, &once);
        let twice = renew(&once, subject);
        prop_assert_eq!((&twice.text, twice.findings), (&once, vec![]));

        let changed = quill::saying("changed");
        let drifted = renew(&once, SpecInput { snapshot: &changed, ..subject }).text;
        prop_assert_eq!(quill::hand_written(&drifted), quill::hand_written(&once));
        prop_assert_eq!(renew(&drifted, subject).text, once);
    }
}
