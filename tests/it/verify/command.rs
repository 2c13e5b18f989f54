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
