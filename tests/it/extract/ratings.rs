//! Ratings and notes.

use platspec::edition::NoteRole;
use platspec::fact::Capability;
use platspec::rating::{Level, Reason};

use super::edition;

fn skills(opening: &str) -> Level {
    let page = format!(
        "{opening}\n\nA skill is a folder of instructions.\n\n## Place\n\nSkills live in `.wren/skills/`."
    );
    edition(&[("skills", &page)]).level(Capability::Skills)
}

#[test]
fn a_mark_on_the_whole_feature_makes_it_partial() {
    for opening in [
        "# Skills (Preview)",
        "# Skills\n\nSkills are in beta.",
        "# Skills\n\nSkills are currently an experimental feature, and must be turned on.",
        "# Skills\n\nSupport for skills is in public preview and subject to change.",
        "# Skills\n\nThis is an experimental feature.",
        "# Skills\n\nAgent skills are available as a research preview.",
        "# Skills\n\nExperimental. Expect changes.",
        "# Team skills\n\nTeam skills are experimental.",
        "# Skills\n\n> This feature is experimental and may change.",
        "# Skills\n\n> **Beta**\n>\n> The format of skills may change.",
        "# Skills\n\nNote: Skills are deprecated.",
        "---\ntitle: Skills\ntag: Beta\n---",
    ] {
        assert_eq!(skills(opening), Level::Partial, "{opening}");
    }
}

#[test]
fn a_mark_on_one_part_does_not() {
    for opening in [
        "# Skills\n\nRemote skills are experimental.",
        "# Skills\n\nSkills are in beta for the IDE.",
        "# Skills\n\nThe `shelf` option is deprecated.",
        "# Skills\n\nSkills are no longer experimental.",
        "# Skills\n\nSkills teach Wren a task.\n\n## Sharing\n\nThis feature is in beta.",
    ] {
        assert_eq!(skills(opening), Level::Native, "{opening}");
    }
}

#[test]
fn hooks_with_no_event_before_a_tool_are_partial() {
    let rated = |row| {
        edition(&[("hooks", &format!("# Hooks\n\n| Event | When |\n|-|-|\n{row}"))]).ratings
            [&Capability::Hooks]
            .clone()
    };
    assert_eq!(rated("| `DeskOpened` | At the start. |").reasons, [Reason::NoEventBeforeTool]);
    assert_eq!(rated("| `Gatekeeper` | Before a tool runs. |").level, Level::Native);
}

#[test]
fn silence_is_unknown_and_only_a_plain_denial_is_unsupported() {
    let mcp = |text| edition(&[("about", &format!("# About\n\n{text}"))]).level(Capability::Mcp);
    assert_eq!(mcp("Wren edits files."), Level::Unknown);
    assert_eq!(mcp("If no MCP server answers, Wren goes on."), Level::Unknown);
    for part in [
        "Wren does not support MCP sampling.",
        "Remote MCP servers are not supported.",
        "There is no timeout on MCP.",
        "The status line is small. It exposes no MCP servers.",
    ] {
        assert_eq!(mcp(part), Level::Unknown, "{part}");
    }
    assert_eq!(mcp("MCP is not supported yet."), Level::Unsupported);
    assert_eq!(mcp("Wren does not support MCP."), Level::Unsupported);
    assert_eq!(mcp("**No MCP.** Write a script."), Level::Unsupported);
}

#[test]
fn built_in_commands_and_git_hooks_are_not_ours() {
    let commands = ("commands", "# Slash commands\n\nType `/undo` to take a change back.");
    let edition =
        edition(&[commands, ("git", "# Git hooks\n\nWren skips git hooks when it commits.")]);
    assert_eq!(
        [Capability::Commands, Capability::Hooks].map(|c| edition.level(c)),
        [Level::Unknown; 2]
    );
}

#[test]
fn the_opening_gives_surfaces_and_notes() {
    let page = "# Subagents\n\nSubagents take on side tasks in the CLI and in the IDE.\n\n## Limits\n\n\
        A subagent cannot start another one.\n\n```md\n---\nmotto: a\n---\n```";
    let edition = edition(&[("subagents", page)]);
    assert_eq!(edition.ratings[&Capability::Agents].surfaces, ["CLI", "IDE"]);
    let notes: Vec<_> =
        edition.notes.iter().map(|note| (note.role, note.evidence.quote.as_str())).collect();
    assert_eq!(
        notes,
        [
            (NoteRole::Introduction, "Subagents take on side tasks in the CLI and in the IDE."),
            (NoteRole::Limit, "A subagent cannot start another one."),
            (NoteRole::Sample, "---\nmotto: a\n---"),
        ]
    );
    assert_eq!(edition.notes[1].evidence.url, "https://docs.example/subagents#limits");
}

#[test]
fn a_sections_rating_does_not_turn_on_the_letters_of_its_heading() {
    for heading in ["Hook usage", "Hook guide"] {
        let page = format!("# Automation\n\n## {heading}\n\nHooks run your own scripts.");
        assert_eq!(
            edition(&[("automation", &page)]).level(Capability::Hooks),
            Level::Native,
            "{heading}"
        );
    }
}
