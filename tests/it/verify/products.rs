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

#[test]
fn what_is_said_of_another_agent_can_be_turned_on_this_one() {
    marked(
        "notes.md",
        "\
# Notes

Candle reads `LANTERN.md`; Lantern does not.¬

Candle reads `HOUSE.md`; Lantern does not.

Candle supports skills over HTTP; Lantern does not.

`Flicker` is a Candle event that Lantern doesn't support.¬

Unlike Lantern, it has a `BeforeModel` event.

| Agent | Rules |
|---|---|
| Lantern | Never loads `LANTERN.md` |¬
| Candle | Never loads `LANTERN.md` |
",
    );
}

#[test]
fn a_table_of_what_the_authors_tool_covers_denies_nothing() {
    let table = "| Agent | Skills |\n|---|---|\n| Lantern | no |¬\n| Candle | no |\n";
    marked("README.md", &format!("# Support\n\n## Agents\n\n{table}"));
    for lead in [
        "# Support\n\n## What Moth installs",
        "# Support\n\n## What gets installed",
        "# Support\n\n## What we install",
        "# moth\n\n## Setup\n\n`moth install` sets up these:",
        "# Support\n\n## Agents\n\nA no means that we have not got to it.",
        "# Moth design notes\n\nMoth is our scanner.\n\n## Agents\n\nThe table shows what Moth checks.",
    ] {
        marked("README.md", &format!("{lead}\n\n{}", table.replace('¬', "")));
    }
}

#[test]
fn a_name_that_runs_its_words_together_is_known_apart() {
    marked(
        "notes.md",
        "# Lantern\n\n## Can Dle\n\nSkills are in beta.\n\n## More\n\nSkills are in beta.¬\n",
    );
}
