//! `platspec verify`, from the docs' pages to the exit code.

use crate::sandbox::{Run, Sandbox};

const HOOKS_PAGE: &str = "# Hooks\n\nHooks run your commands at set moments.\n\n## Events\n\n\
    | Event | When it fires |\n|---|---|\n| `WickLit` | A session starts. |\n\
    | `BeforeGlow` | Before a tool call. |\n| `WickOut` | A session ends. |\n";

fn verify(notes: &str, format: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("docs/hooks.md", HOOKS_PAGE);
    sandbox.write("notes.md", notes);
    sandbox.run(&[
        "verify",
        "notes.md",
        "--platform",
        "lantern",
        "--from",
        "docs",
        "--format",
        format,
    ])
}

#[test]
fn a_false_line_fails_and_is_shown_with_its_evidence() {
    let notes = "# Notes\n\nWe can only hook WickLit.\n";
    let shown = verify(notes, "text").exits(1).stdout;
    for part in [
        "WickLit is not the only hook event",
        "notes.md:3:4",
        "^ the docs list 3 events",
        "#events",
    ] {
        assert!(shown.contains(part), "{part} in {shown}");
    }
    let report = verify(notes, "json").exits(1).json();
    assert_eq!(report["claims"][0]["verdict"], "contradicted");
    assert_eq!(report["missing"][0]["name"], "BeforeGlow");
}

#[test]
fn a_mended_or_waived_line_passes() {
    verify("Lantern has three events.\n", "text").exits(0);
    verify("We can only hook WickLit. <!-- platspec-ignore: we pin an old release -->\n", "text")
        .exits(0);
}

#[test]
fn an_unclosed_generated_block_is_refused_with_its_line() {
    let run = verify("# Notes\n\n<!-- platspec:begin hooks 00000000 -->\n", "text").exits(2);
    assert!(run.stderr.contains("notes.md") && run.stderr.contains('3'), "{run:#?}");
}

/// A project with snapshots of Lantern and of Candle, which has `WaxLit` for `WickLit`.
fn two_agents() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, event) in [("lantern", "WickLit"), ("candle", "WaxLit")] {
        sandbox.write(&format!("{name}/hooks.md"), HOOKS_PAGE.replace("WickLit", event));
        sandbox.run(&["scan", name, "--from", name, "--apply"]).exits(0);
    }
    sandbox
}

fn pairs(list: &serde_json::Value, first: &str, second: &str) -> Vec<String> {
    let pair = |it: &serde_json::Value| format!("{} {}", it[first], it.pointer(second).unwrap());
    list.as_array().unwrap().iter().map(|it| pair(it).replace('"', "")).collect()
}

#[test]
fn each_statement_in_a_folder_is_checked_against_the_agent_that_it_is_about() {
    let project = two_agents();
    let both = "Lantern has no `WickLit` event.\n\nCandle has no `WaxLit` event.\n\n\
        Candle has no `WickOut` event. <!-- platspec-ignore: we pin an old release -->\n";
    project.write("notes/both.md", both);
    project.write("notes/deep/torch.md", "---\nplatform: torch\n---\n\nIt has no hooks.\n");
    project.write("notes/plain.txt", "There is no WickLit event.\n");
    project.write("notes/script.sh", "Lantern has no WickLit event.\n");
    let report = project.run(&["verify", "notes", "--format", "json"]).exits(1).json();
    assert_eq!(pairs(&report["claims"], "platform", "/line"), ["lantern 1", "candle 3"]);
    assert_eq!(
        pairs(&report["findings"], "rule", "/location/file"),
        ["no-snapshot notes/deep/torch.md", "no-platform notes/plain.txt"]
    );
    let alone = project.run(&["verify", "notes/deep"]).exits(2);
    assert!(alone.stderr.contains("torch has no snapshot"), "{alone:#?}");
}

#[test]
fn a_file_in_a_folder_that_cannot_be_read_fails_and_hides_no_other() {
    let project = two_agents();
    project.write("notes/PLATFORM_SPEC.md", "```\nnever closed\n");
    project.write("notes/b.md", "Lantern has no `WickLit` event.\n");
    let report = project.run(&["verify", "notes", "--format", "json"]).exits(2).json();
    assert_eq!(pairs(&report["findings"], "rule", "/severity"), ["unreadable error"]);
    assert_eq!(pairs(&report["claims"], "verdict", "/file"), ["contradicted notes/b.md"]);
}

#[test]
fn an_open_fence_does_not_keep_a_plain_document_from_being_checked() {
    let report = verify("There is no `WickLit` event.\n\n```\nopen\n", "json").exits(1).json();
    assert_eq!(pairs(&report["claims"], "verdict", "/file"), ["contradicted notes.md"]);
}

#[test]
fn a_document_on_other_agents_says_that_only_parts_are_checked() {
    let shown = verify("Cursor is fine.\n\nThere is no `WickLit` event.\n", "text").exits(0).stdout;
    assert!(shown.contains("several-agents"), "{shown}");
}

#[test]
fn the_text_report_lists_unnamed_facts_only_for_a_spec() {
    let project = two_agents();
    for (file, listed) in [("notes.md", false), ("draft/PLATFORM_SPEC.md", true)] {
        project.write(file, "Lantern fires `WickLit`.\n");
        let shown = project.run(&["verify", file, "--platform", "lantern"]).exits(0).stdout;
        assert_eq!(shown.contains("BeforeGlow"), listed, "{shown}");
    }
}

#[test]
fn with_no_stored_text_no_path_is_called_undocumented() {
    for (vendor_text, code) in [(true, 1), (false, 0)] {
        let project = Sandbox::new();
        project.write("platspec.toml", format!("vendor_text = {vendor_text}\n"));
        project
            .write("docs/skills.md", "# Skills\n\nLantern loads skills from `.lantern/skills/`.\n");
        project.run(&["scan", "lantern", "--from", "docs", "--apply"]).exits(0);
        project.write("notes.md", "Put Lantern's skills in `.lantern/abilities/`.\n");
        project.run(&["verify", "notes.md"]).exits(code);
    }
}

#[test]
fn each_agent_has_its_own_missing_facts_and_its_own_note() {
    let project = two_agents();
    project.write("platspec.toml", "[platforms.torch]\n");
    project.write("notes/a.md", "Lantern fires `WickLit` and `WickOut`.\n");
    project.write("notes/b.md", "Candle fires `WaxLit` and `WickOut`.\n");
    project.write("notes/c.md", "Torch has no hooks.\n");
    let report = project.run(&["verify", "notes", "--format", "json"]).exits(0).json();
    let missing = pairs(&report["missing"], "platform", "/name");
    assert_eq!(missing, ["lantern BeforeGlow", "candle BeforeGlow"]);
    assert_eq!(pairs(&report["findings"], "rule", "/location/file"), ["no-snapshot notes/c.md"]);
}

#[test]
fn an_agent_is_also_known_by_the_name_in_its_docs_addresses_and_paths() {
    let project = Sandbox::new();
    project.write("docs/wisp-hooks.md", HOOKS_PAGE);
    project.write("docs/wisp-skills.md", "# Skills\n\nSkills are loaded from `.wisp/skills/`.\n");
    project.write("notes.md", "Wisp has no `WickLit` event.\n");
    project.run(&["verify", "notes.md", "--platform", "lantern", "--from", "docs"]).exits(1);
}
