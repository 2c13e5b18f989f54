//! Names that a document only uses, and events that it tells by their time.

use platspec::edition::Edition;
use platspec::internals::page::{Format, Page};
use platspec::internals::verify::{About, Subject, Verdict, verify};

use super::structure::marked;
use super::{check, edition, false_lines, flags, leaves};

#[test]
fn using_an_event_outside_the_list_is_false_in_any_words() {
    flags(
        "Setup",
        &[
            "The formatter runs from Lantern's `PostToolUse` hook.",
            "Lantern fires an `afterFileEdit` event.",
            "Our trail leans on `SessionEnd`.",
            "If the wick smokes, wire the alarm to `AfterFileEdit`.",
            "Candle's `WaxLit` becomes `SessionStart` in Lantern.",
        ],
    );
    leaves(
        "Hooks",
        &[
            "We would love a `PostToolUse` hook.",
            "If Lantern gains `PostToolUse`, we will move.",
            "`PostToolUse` (not here yet)",
            "I looked for `PostToolUse`, but there is none.",
            "Candle fires `PostToolUse`.",
            "Replace `PreToolUse` with `BeforeGlow`.",
            "`PreToolUse` is known as `BeforeTool`.",
            "| Ours | Native |\n|---|---|\n| `PreCompact` | — |",
            "The shop publishes `InvoicePaid`.",
            "The `SendMessage` tool is slow.",
        ],
    );
}

#[test]
fn a_key_or_a_value_is_known_by_its_neighbours() {
    flags(
        "Hooks",
        &[
            "The size arrives as `flame_size`.",
            "Each payload has `wick_id` and `oil_level`.",
            "`WickOut` gets a `reason`, which is one of `snuffed` or `drowned`.",
        ],
    );
    leaves("Hooks", &["Our script logs `flame_size`.", "`WickOut` can match `snuffed|draught`."]);
}

#[test]
fn a_path_is_false_only_in_the_platforms_own_folder() {
    flags(
        "Setup",
        &[
            "Open `.lantern/user-skills/` first.",
            "Lantern keeps skills in `~/.config/lantern/kit/`.",
        ],
    );
    leaves(
        "Skills",
        &[
            "Screenshots pile up in `.lantern/shots/`.",
            "Skills go in `.moth/skills/`.",
            "Skills go in `.lantern/skill/`.",
        ],
    );
}

#[test]
fn a_key_or_a_path_that_a_page_names_is_not_called_undocumented() {
    let flagged = |edition: &Edition, body: &str| {
        let (id, url) = ("hooks".into(), "https://lantern.test/docs/hooks".into());
        let subject = Subject {
            names: &["lantern".to_owned()],
            others: &[],
            nouns: &Default::default(),
            about: About::Given,
            edition,
            pages: &[Page { id, url, format: Format::Markdown, body: body.into() }],
            outlines: &[],
            links: &Default::default(),
            renewing: None,
        };
        let text = "Each payload has `oil_level`.\n\nSkills go in `.lantern/kit/`.\n";
        false_lines(&verify("notes.md", text, subject).unwrap())
    };
    assert_eq!(flagged(&edition(), "See `oil_level_max` and `~/.lantern/kit`."), [1, 3]);
    assert_eq!(flagged(&edition(), "See `oil_level` and `.lantern/kit/`."), [0; 0]);
}

#[test]
fn an_event_may_be_told_by_its_time_in_any_order() {
    flags(
        "Setup",
        &[
            "Lantern still lacks a hook for just before a tool runs.",
            "Lantern can't run anything ahead of a tool call.",
            "Nothing fires before a tool call.",
        ],
    );
    leaves(
        "Hooks",
        &["We have no hook before a tool call.", "There is no hook before a tool is removed."],
    );
}

#[test]
fn a_cell_is_read_with_its_row_and_its_column() {
    marked(
        "notes.md",
        "\
| | Candle | Lantern |
|---|---|---|
| Before a tool | `PreToolUse` | none |¬
| After a tool | `PostToolUse` | none |
| Session ends | none | `SessionEnd` |¬
| Skills folder | `.candle/kit/` | `.lantern/kit/` |¬
| Reads `LANTERN.md` | yes | no |¬
| Hook events | 2 | 9 |¬
",
    );
}

#[test]
fn what_the_authors_tool_covers_is_no_claim() {
    let table = "| Target | Skills |\n|---|---|\n| Lantern | ❌ |";
    marked("README.md", &format!("# moth\n\n## Agents\n\n{table}¬\n"));
    marked("README.md", &format!("# moth\n\n## What moth writes\n\n{table}\n"));
    marked(
        "README.md",
        &format!("# moth\n\n## Agents\n\n{table}\n\n❌ means that moth skips it.\n"),
    );
    leaves(
        "Lantern",
        &["The Lantern adapter does not support subagents.", "- [ ] Skills (not yet supported)"],
    );
}

#[test]
fn neither_and_nor_deny_it_of_each_agent() {
    flags(
        "Setup",
        &["Neither Lantern nor Candle has skills.", "Neither Candle nor Lantern has skills."],
    );
}

#[test]
fn troubleshooting_holds_claims_beside_its_symptoms() {
    flags("Troubleshooting", &["Lantern lacks a `WickOut` hook."]);
    leaves("Troubleshooting", &["`LANTERN.md` is ignored: check its name."]);
}

#[test]
fn a_part_on_another_agent_or_a_short_list_is_not_confirmed() {
    for text in [
        "Candle and Lantern both have a `WickOut` hook.",
        "Lantern's hook events are `WickLit` and `Flicker`.",
        "| Event | Fires |\n|---|---|\n| `WickOut` | before each tool call |",
    ] {
        let verdicts = Vec::from_iter(check(text).claims.iter().map(|claim| claim.verdict));
        assert_eq!(verdicts, [Verdict::NotFound], "{text}");
    }
}
