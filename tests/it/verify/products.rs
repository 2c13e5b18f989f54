//! Whose claim it is, in documents about several agents.

use super::structure::marked;

#[test]
fn among_many_agents_a_statement_counts_only_where_the_platform_is_named() {
    marked(
        "README.md",
        "\
# Moth

Moth syncs Lantern, Candle and Torch Studio. It has no skills. There is no `WickOut` event.

Lantern has no `WickOut` event.¬

Its skills are in beta.¬

Candle and Lantern have no subagents.¬

Candle, Lantern and Torch Studio lack skills.¬

Other agents (Candle, Lantern, …) do not have comparable subagents.¬

> **Lantern note:** mind the gap. There is no `Flicker` event.¬

> **Candle note:** mind the gap. There are eleven events.

## Lantern

Skills are in beta.¬

Moth has no subagents.

## Candle

Skills are in beta.
",
    );
}

#[test]
fn an_agent_is_known_by_the_names_that_it_stands_beside() {
    let sections =
        "## Lantern\n\nThere are nine events.¬\n\n## Gaslight\n\nThere are nine events.\n";
    marked("notes.md", &format!("# Notes\n\nWe port hooks to Gaslight too.\n\n{sections}"));
    marked(
        "notes.md",
        "# Notes\n\n## Lantern\n\nIt is bright.\n\n## Caveats\n\nThere are nine events.¬\n",
    );
}

#[test]
fn a_title_gives_the_whole_document_to_its_agent() {
    let body = "Candle is dimmer. Torch Studio is dearer.\n\nThere is no `WickOut` event.";
    marked("notes.md", &format!("# Lantern tips\n\n{body}¬\n"));
    marked("notes.md", &format!("# Candle tips\n\n{body}\n"));
}
