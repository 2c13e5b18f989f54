//! A spec that a hook, a command and a server's entry can be written from, made from whole pages.

use platspec::edition::Edition;
use platspec::fact::{Kind, Moment};
use platspec::internals::render::SpecInput;

use super::quill::{self, subject, whole};
use crate::extract::edition;

const MCP: &str = r#"# MCP servers

MCP servers give Wren more tools. List them in `.wren/mcp.json`.

## Local

```json
{"mcpServers": {"files": {"command": "file-server", "args": ["--quiet"]}}}
```

## Remote

```json
{"mcpServers": {"tickets": {"type": "http", "url": "https://tickets.example/mcp"}}}
```
"#;

const COMMANDS: &str = "# Custom commands

Custom commands are prompts that you keep in `.wren/commands/`.

```markdown
---
description: Greets
---
Say hello.
```

## Arguments

Wren replaces `$ARGUMENTS` in a command with what you type after its name.

```markdown
---
description: Mends a ticket
---
Mend $ARGUMENTS.
```

```text
/mend 41
```
";

fn wren() -> Edition {
    edition(&[("hooks", include_str!("wren-hooks.md")), ("mcp", MCP), ("commands", COMMANDS)])
}

fn block(edition: Edition, name: &str) -> String {
    between(&whole(subject(&quill::with_edition(edition))), name)
}

fn between(spec: &str, name: &str) -> String {
    let (_, rest) = spec.split_once(&format!("platspec:begin {name} ")).unwrap();
    rest.split_once("-->").unwrap().1.split("<!--").next().unwrap().trim().to_owned()
}

#[test]
fn hooks_come_in_the_order_of_a_session_with_their_contract() {
    insta::assert_snapshot!(block(wren(), "hooks"));
}

#[test]
fn a_quote_that_leans_on_its_neighbours_or_sells_is_left_out() {
    let text = block(wren(), "hooks");
    assert!(text.contains("“Hooks do not run in a remote session.”"), "{text}");
    for left_out in ["Contact sales", "without it", "They cannot"] {
        assert!(!text.contains(left_out), "{left_out}");
    }
}

#[test]
fn a_key_is_shown_in_the_object_that_it_stands_in() {
    let mut edition = wren();
    let reason = edition.facts.iter().position(|fact| fact.name == "reason").unwrap();
    edition.facts[reason].attributes.within = Some("details".into());
    assert!(block(edition.clone(), "hooks").contains("| `decision`; in `details`: `reason` |"));
    edition.facts[reason].attributes.events.clear();
    assert!(block(edition, "hooks").contains("`details.reason`"));
}

#[test]
fn a_link_has_the_headings_own_words() {
    assert!(block(wren(), "hooks").contains("[Setting up hooks.json](https://docs.example/hooks#"));
}

#[test]
fn a_server_has_a_local_and_a_remote_sample() {
    let text = block(wren(), "mcp");
    let (local, remote) = text.split_once("**A remote server**").unwrap();
    assert!(local.contains("**A local server**") && local.contains("file-server"), "{text}");
    assert!(remote.contains("https://tickets.example/mcp"), "{text}");
}

#[test]
fn a_command_shows_how_arguments_are_written_and_passed() {
    let text = block(wren(), "commands");
    for shown in ["replaces `$ARGUMENTS` in a command", "\nMend $ARGUMENTS.\n", "\n/mend 41\n"] {
        assert!(text.contains(shown), "{shown}: {text}");
    }
}

#[test]
fn without_vendor_text_a_sample_keeps_its_keys_and_loses_its_values() {
    let text = whole(subject(&quill::with_edition(wren().without_vendor_text())));
    for shape in [
        r#"{"tool_name": "shell", "tool_input": {"command": "…"}}"#,
        r#"{"decision": "deny", "reason": "…"}"#,
        r#"{"mcpServers": {"<name>": {"type": "http", "url": "…"}}}"#,
    ] {
        assert!(text.contains(shape), "{shape}: {text}");
    }
    for own in ["Friday", "tickets", "make clean", "guard-the-shell", "Mend"] {
        assert!(!text.contains(own), "{own}");
    }
}

#[test]
fn where_the_docs_disagree_on_blocking_the_cell_is_empty() {
    let page = include_str!("wren-hooks.md").replace(
        "## Limitations",
        "## Blocking\n\n| Event | Can block? |\n|---|---|\n| `SessionEnd` | Yes |\n\n## Limitations",
    );
    let text = block(edition(&[("hooks", &page)]), "hooks");
    let row = text.lines().find(|row| row.contains("When a session ends.")).unwrap();
    assert!(!row.contains("[yes]") && !row.contains("[no]"), "{row}");
}

#[test]
fn parity_matches_events_by_moment() {
    let (snapshot, mut lumen) = (quill::with_edition(wren()), wren());
    for event in lumen.facts.iter_mut().filter(|fact| fact.kind == Kind::HookEvent) {
        match event.attributes.moment {
            Some(Moment::BeforeTool) => event.name = "guard".into(),
            // As in a snapshot from before there were moments.
            Some(Moment::SessionStart) => event.attributes.moment = None,
            _ => (event.name, event.attributes.moment) = ("idle".into(), Some(Moment::Other)),
        }
    }
    let reference = Some(("lumen", Some(&lumen)));
    let text = between(&whole(SpecInput { reference, ..subject(&snapshot) }), "parity");
    let rows = "| Session start | `SessionStart` | `SessionStart` |
| Before a tool call | `BeforeTool` | `guard` |
| Session end | `SessionEnd` |  |
| Another time |  | `idle` |";
    assert!(text.contains(rows), "{text}");
}

#[test]
fn the_reference_is_not_compared_with_itself() {
    let snapshot = quill::with_edition(wren());
    let reference = Some((&*snapshot.platform, Some(&snapshot.edition)));
    let parity = between(&whole(SpecInput { reference, ..subject(&snapshot) }), "parity");
    assert_eq!(parity, "This is the reference platform, which others are compared with.");
}

#[test]
fn the_streams_and_an_exit_code_that_fails_to_block_are_told() {
    let page = "# Hooks\n\nEach hook reads one JSON object from stdin. \
                A script must not print anything but JSON to stdout. \
                Whatever goes to stderr becomes the reason that Wren gives.\n\n\
                ## Hook events\n\n| Event | Can block? | Notes |\n|---|---|---|\n\
                | `NestBuilt` | Yes | Fires first. |\n\
                | `NestLeft` | No | The exit code is lost. Deny it in the reply. |\n";
    let wren = edition(&[("hooks", page)]);
    let hooks = block(wren.clone(), "hooks");
    assert!(hooks.contains("anything but JSON") && hooks.contains("becomes the reason"), "{hooks}");
    let bare = block(wren.without_vendor_text(), "hooks");
    assert!(bare.contains("A hook gets its input on stdin"), "{bare}");
    let excepted: Vec<_> = bare.lines().filter(|it| it.contains("not by exit code")).collect();
    assert!(matches!(excepted[..], [row] if row.contains("NestLeft")), "{bare}");
}
