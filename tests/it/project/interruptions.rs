//! Kills, two runs at once, and a maintainer who saves during a scan.

use std::collections::BTreeMap;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::heron::*;
use super::story::publish;
use crate::crawl::site::Site;
use crate::sandbox::Sandbox;

const NOTE: &str = "Our installer copies three files.";

fn start(project: &Sandbox, line: &str) -> Child {
    let mut command = project.command(&line.split(' ').collect::<Vec<_>>());
    command.stdout(Stdio::null()).spawn().unwrap()
}

fn project_of(files: &BTreeMap<String, String>) -> Sandbox {
    let project = Sandbox::heron();
    project.grow();
    files.iter().for_each(|(file, text)| project.write(file, text));
    project
}

/// Kills runs at moments spread over their writing, and returns how many were cut short in it.
/// Wherever a kill lands, the same must hold, so timing decides what is covered and not the verdict.
fn kill_runs(kills: u32) -> usize {
    let scanned = Sandbox::heron_scanned();
    scanned.add_to(SPEC, &format!("\n{NOTE}\n"));
    let before = scanned.project_files();
    let line = format!("scan --from docs --apply --today {LATER}");
    let writing = |project: &Sandbox| {
        let mut run = start(project, &line);
        let draft = project.path("specs/heron/.PLATFORM_SPEC.md.platspec-tmp");
        while !draft.exists() && run.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        run
    };
    let whole = project_of(&before);
    let (mut run, began) = (writing(&whole), Instant::now());
    assert!(run.wait().unwrap().success());
    let (span, after) = (began.elapsed(), whole.project_files());

    let cut_short = |kill: &u32| {
        let project = project_of(&before);
        let mut run = writing(&project);
        std::thread::sleep(span * *kill / kills);
        run.kill().unwrap();
        run.wait().unwrap();
        let left = project.project_files();
        for file in before.keys().filter(|file| *file != SPEC) {
            assert!([&before[file], &after[file]].contains(&&left[file]), "{file} is torn");
        }
        assert!(left[SPEC].ends_with(&format!("{NOTE}\n")));
        if project.stamp_of(SPEC) == LATER || left[TABLE].contains(LATER) {
            assert_eq!((&left[SPEC], &left[SNAPSHOT]), (&after[SPEC], &after[SNAPSHOT]));
        }
        project.line(&line).exits(0);
        assert_eq!(project.project_files(), after);
        left != before && left != after
    };
    (0..kills).filter(cut_short).count()
}

#[test]
fn a_kill_loses_nothing_and_the_next_run_finishes() {
    // On a busy machine every kill of a round can come too late, which would prove nothing.
    assert!((0..10).any(|_| kill_runs(12) > 0), "no kill landed in a write");
}

#[test]
#[ignore = "the long form of the test above"]
fn two_hundred_kills_lose_nothing() {
    let cut_short = kill_runs(200);
    println!("{cut_short} of 200 kills cut the writing short");
    assert!(cut_short > 0, "no kill landed in a write");
}

#[test]
fn drafts_of_a_killed_run_are_cleared_even_where_nothing_changes() {
    let project = Sandbox::heron_scanned();
    let before = project.project_files();
    for file in
        ["specs/heron/.PLATFORM_SPEC.md", ".PLATFORM_STATUS.md", "snapshots/heron/pages/.gone.md"]
    {
        project.write(&format!("{file}.platspec-tmp"), "half");
    }
    project.apply_on(FIRST).exits(0);
    assert_eq!(project.project_files(), before);
}

#[test]
fn runs_at_once_give_the_files_of_runs_in_turn() {
    let lines = ["heron", "egret", "heron", "ibis"]
        .map(|name| format!("scan {name} --from docs --apply --today {FIRST}"));
    let (at_once, in_turn) = (Sandbox::heron(), Sandbox::heron());
    for mut run in lines.each_ref().map(|line| start(&at_once, line)) {
        assert!(run.wait().unwrap().success());
    }
    lines.iter().for_each(|line| _ = in_turn.line(line).exits(0));
    assert_eq!(at_once.project_files(), in_turn.project_files());
}

#[test]
fn a_line_saved_during_the_crawl_is_kept() {
    let (site, project) = (Site::empty(), Sandbox::heron_scanned());
    publish(&site, &GROWN);
    site.delay(Duration::from_millis(150));
    let mut run = start(
        &project,
        &format!("scan heron --from {} --apply --today {LATER}", site.url("/docs/")),
    );
    while site.asked().is_empty() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    project.add_to(SPEC, &format!("\n{NOTE}\n"));
    assert!(run.wait().unwrap().success());
    let spec = project.read(SPEC);
    assert!(spec.contains(NOTE) && spec.contains("BeforeTool"));
}
