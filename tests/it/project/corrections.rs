//! Ignoring and adding facts in the settings.

use super::heron::*;
use crate::sandbox::Sandbox;

const CORRECTIONS: &str = r#"[platforms.heron]
ignore = ["field:agents:turns"]
add = [{ fact = "hook_event:AfterTool", source = "https://heron.example/blog" }]
"#;

#[test]
fn corrections_reach_the_facts_and_the_spec_and_are_no_drift() {
    let project = Sandbox::heron_scanned();
    project.write("platspec.toml", CORRECTIONS);
    project.line("facts heron --require hook_event:AfterTool").exits(0);
    project.line("facts heron --require field:turns").exits(1);
    project.line("render --check").exits(1);
    let scan = project.apply_on(LATER).exits(0).scanned();
    assert!(changes(&scan).is_empty() && rules(&scan).is_empty(), "{scan:#}");
    let spec = project.read(SPEC);
    let row =
        spec.lines().find(|line| line.starts_with("| ") && line.contains("`AfterTool`")).unwrap();
    assert!(row.contains("maintainer") && row.contains("https://heron.example/blog"), "{row}");
    assert!(!spec.contains("`turns`"));
}

#[test]
fn a_correction_that_no_longer_applies_is_reported() {
    let project = Sandbox::heron_scanned();
    project.write("platspec.toml", CORRECTIONS);
    project.grow();
    project.substitute("docs/subagents.md", "`turns`", "`rounds`");
    let run = project.scan_on(LATER).telling("`field:agents:turns` is ignored, but");
    let scan = run.telling("`hook_event:AfterTool` is added, but").scanned();
    assert_eq!(rules(&scan), ["stale-correction"; 2]);
    assert!(!changes(&scan).iter().any(|change| change.contains("turns")));
}

#[test]
fn an_addition_needs_its_source_and_capability() {
    let project = Sandbox::heron_scanned();
    for (addition, words) in [
        (r#"{ fact = "hook_event:Nap" }"#, "source"),
        (r#"{ fact = "hook_event:Nap", source = " " }"#, "source"),
        (r#"{ fact = "field:nap", source = "a test" }"#, "field:agents:nap"),
    ] {
        project.write("platspec.toml", format!("[platforms.heron]\nadd = [{addition}]\n"));
        project.line("facts heron").exits(2).telling("platspec.toml:2").telling(words);
    }
}
