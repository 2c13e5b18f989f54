//! A snapshot that cannot be trusted is refused by name, and an old one always opens.

use platspec::Project;

use super::heron::*;
use crate::sandbox::Sandbox;

#[test]
fn a_corrupt_conflicted_or_newer_snapshot_is_refused_and_kept() {
    let project = Sandbox::heron_scanned();
    let good = project.read(SNAPSHOT);
    for (bad, words) in [
        (String::new(), "corrupt"),
        ("{}".into(), "corrupt"),
        (good[..good.len() / 2].into(), "corrupt"),
        (good.replace("\"facts\"", "\"fax\""), "corrupt"),
        (good.replace("\"format_version\": 3", "\"format_version\": 0"), "corrupt"),
        (good.replacen("\n", "\n<<<<<<< ours\n=======\n>>>>>>> theirs\n", 1), "merge markers"),
        (r#"{"format_version": 4, "facts": {}}"#.into(), "newer platspec"),
    ] {
        project.write(SNAPSHOT, bad);
        let before = project.project_files();
        for line in ["scan heron --from docs --apply", "facts heron", "render", "status"] {
            project.line(line).exits(2).telling(SNAPSHOT).telling(words);
        }
        assert_eq!(project.project_files(), before);
    }
}

#[test]
fn a_conflicted_crawl_log_is_refused() {
    let project = Sandbox::heron_scanned();
    project.substitute("snapshots/heron/crawl.json", "\n", "\n<<<<<<< ours\n");
    project.apply_on(LATER).exits(2).telling("crawl.json:2").telling("merge markers");
}

#[test]
fn lost_or_altered_pages_are_stored_again() {
    let project = Sandbox::heron_scanned();
    let before = project.project_files();
    project.write("snapshots/heron/pages/hooks.json", hooks(&GROWN));
    std::fs::remove_file(project.path("snapshots/heron/pages/skills.json")).unwrap();
    assert_eq!(project.apply_on(FIRST).exits(0).scanned()["outcome"], "clean");
    assert_eq!(project.project_files(), before);
}

/// Projects as a release wrote them, which are never regenerated.
const EARLIER_FORMATS: [&str; 2] = [
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/project/version-1"),
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/project/version-2"),
];

#[test]
fn earlier_formats_always_open() {
    EARLIER_FORMATS.into_iter().for_each(assert_opens);
}

#[test]
fn earlier_formats_become_the_current_one_and_lose_nothing() {
    EARLIER_FORMATS.into_iter().for_each(assert_becomes_current);
}

fn assert_opens(kept: &str) {
    assert!(Project::open(kept).unwrap().edition("heron").unwrap().documents("hook_event:TurnEnd"));
    let docs = Sandbox::heron();
    let run = docs.run(&[
        "-C", kept, "scan", "heron", "--from", "docs", "--format", "json", "--today", LATER,
    ]);
    let scan = run.exits(0).scanned();
    assert_eq!((&scan["since"], rules(&scan)), (&FIRST.into(), vec![]));
}

fn assert_becomes_current(kept: &str) {
    let project = Sandbox::heron();
    for entry in
        walkdir::WalkDir::new(kept).into_iter().flatten().filter(|e| e.file_type().is_file())
    {
        let name = entry.path().strip_prefix(kept).unwrap().to_str().unwrap();
        project.write(name, std::fs::read(entry.path()).unwrap());
    }
    let names =
        || lines(&project.line("facts heron --format json").json()["facts"], &["kind", "name"]);
    let before = names();
    project.grow();
    let scan = project.apply_on(LATER).exits(0).scanned();
    assert_eq!(lines(&scan["changes"], &["name"]), ["AfterTool", "BeforeTool", "hooks"]);
    assert!(before.iter().all(|name| names().contains(name)));
    assert!(project.read(SNAPSHOT).contains("\"format_version\": 3"));
    assert!(project.project_files().keys().all(|file| !file.ends_with("pages/hooks.md")));
    assert_eq!(project.scan_on(LATER).exits(0).scanned()["files"], serde_json::json!([]));
}
