//! Writes keep permissions and links, stay in their folder, and fail without loss.

use std::fs;

use serde_json::json;

use super::heron::*;
use crate::sandbox::Sandbox;

#[test]
fn a_read_only_file_stops_every_write_and_the_next_run_finishes() {
    for file in [SPEC, SNAPSHOT, "snapshots/heron/pages/hooks.json"] {
        let project = Sandbox::heron_scanned();
        project.grow();
        let before = project.project_files();
        let writable = fs::metadata(project.path(file)).unwrap().permissions();
        let mut read_only = writable.clone();
        read_only.set_readonly(true);
        fs::set_permissions(project.path(file), read_only).unwrap();
        project.apply_on(LATER).exits(2).telling(file).telling("read-only");
        assert_eq!(project.project_files(), before);
        fs::set_permissions(project.path(file), writable).unwrap();
        project.apply_on(LATER).exits(0);
        assert_eq!(project.stamp_of(SPEC), LATER);
    }
}

#[test]
fn a_table_that_could_not_be_written_is_finished_though_nothing_is_due() {
    let project = Sandbox::heron_scanned();
    let table = project.read(TABLE);
    project.apply_on(LATER).exits(0);
    let finished = project.project_files();
    project.write(TABLE, table);
    project.line(&format!("scan --apply --today {LATER}")).exits(0).telling("not due");
    assert_eq!(project.project_files(), finished);
}

/// A limit on the size of files makes a write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_every_file_as_it_was() {
    let project = Sandbox::heron_scanned();
    project.grow();
    let before = project.project_files();
    let script = format!(
        "trap '' XFSZ; ulimit -f 2; exec \"$0\" scan heron --from docs --apply --today {LATER}"
    );
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_platspec")]).current_dir(project.root());
    crate::sandbox::Run::from(&mut shell).exits(2).telling("cannot write it");
    assert_eq!(project.project_files(), before);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Sandbox::heron_scanned();
    fs::rename(project.path(SPEC), project.path("real.md")).unwrap();
    symlink("../../real.md", project.path(SPEC)).unwrap();
    fs::set_permissions(project.path("real.md"), fs::Permissions::from_mode(0o640)).unwrap();
    project.apply_on(LATER).exits(0);
    assert!(project.path(SPEC).is_symlink());
    assert_eq!(project.stamp_of("real.md"), LATER);
    assert_eq!(fs::metadata(project.path("real.md")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_page_is_not_written_through_a_link() {
    let project = Sandbox::heron_scanned();
    let page = project.path("snapshots/heron/pages/hooks.json");
    project.write("diary.md", "Dear diary");
    fs::remove_file(&page).unwrap();
    std::os::unix::fs::symlink(project.path("diary.md"), page).unwrap();
    project.apply_on(LATER).exits(0);
    assert_eq!(project.read("diary.md"), "Dear diary");
}

#[test]
fn any_url_gives_a_portable_file_name_of_its_own() {
    let long = "long".repeat(90);
    let paths = ["con", "up/hooks", "up--hooks", "a%3Ab%2A", "..%2F..%2Fout", "dot./x", &long];
    let page = |(number, path): (usize, &&str)| {
        let url = format!("https://heron.example/docs/{path}");
        json!({"url": url, "content": hooks(&[&format!("Moment{number}"), "TurnEnd"])})
    };
    let project = Sandbox::new();
    project.write(
        "docs/crawl.json",
        json!(paths.iter().enumerate().map(page).collect::<Vec<_>>()).to_string(),
    );
    project.line("scan heron --from docs/crawl.json --apply").exits(0);
    let files = project.project_files();
    let stored: Vec<_> =
        files.keys().filter_map(|f| f.strip_prefix("snapshots/heron/pages/")).collect();
    assert_eq!((stored.len(), files.len()), (paths.len(), paths.len() + 4), "{stored:?}");
    let portable = regex::Regex::new("^[a-z0-9][a-z0-9._-]{3,99}\\.json$").unwrap();
    assert!(stored.iter().all(|name| portable.is_match(name)), "{stored:?}");
}
