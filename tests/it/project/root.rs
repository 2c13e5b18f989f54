//! Which folder a command takes for the project.

use super::heron::*;
use crate::sandbox::{Run, Sandbox};

fn run_in(project: &Sandbox, folder: &str, line: &str) -> Run {
    std::fs::create_dir_all(project.path(folder)).unwrap();
    let mut command = project.command(&line.split(' ').collect::<Vec<_>>());
    Run::from(command.current_dir(project.path(folder)))
}

#[test]
fn a_check_in_a_subfolder_fails_as_at_the_root() {
    let project = Sandbox::heron_scanned();
    project.substitute(TABLE, FIRST, "2029-01-01");
    for line in ["status --check", "render --check"] {
        let line = format!("{line} --today {LATER}");
        let at_the_root = project.line(&line).exits(1);
        for folder in ["docs", "specs", "specs/heron", "snapshots/heron/pages", "a/b/c"] {
            let below = run_in(&project, folder, &line).exits(1).telling("using the project in");
            assert_eq!(below.stdout, at_the_root.stdout);
        }
    }
}

#[test]
fn any_one_of_a_projects_files_marks_it() {
    let snapshot = Sandbox::heron_scanned().read(SNAPSHOT);
    for (file, text) in [
        ("platspec.toml", "[platforms.heron]\n".to_owned()),
        (SNAPSHOT, snapshot),
        (SPEC, written_spec("heron", "")),
        (".claude/skills/g-skl-platform-heron/PLATFORM_SPEC.md", written_spec("heron", "")),
        (".gald3r_sys/platforms/.heron/PLATFORM_SPEC.md", written_spec("heron", "")),
    ] {
        let project = Sandbox::new();
        project.write(file, text);
        let line = format!("status --check --today {LATER}");
        run_in(&project, "src", &line).exits(1).telling("heron is stale");
    }
}

#[test]
fn paths_count_from_where_the_user_stands() {
    let project = Sandbox::heron_scanned();
    project.grow();
    run_in(&project, "src", &format!("scan heron --from ../docs --apply --today {LATER}")).exits(0);
    assert_eq!(project.stamp_of(SPEC), LATER);

    project.write("notes.md", "Heron has only two hook events.\n");
    let run = run_in(&project, "src", "verify ../notes.md --platform heron --format json");
    assert_eq!(lines(&run.exits(1).json()["claims"], &["file"]), ["notes.md"]);

    run_in(&project, "src", "init --dir agent").exits(0);
    assert!(project.path("platspec.toml").exists() && project.path("src/agent/skills").exists());
}

#[test]
fn the_root_option_and_the_nearest_project_win() {
    let project = Sandbox::heron_scanned();
    run_in(&project, "inner", "status --check -C .").exits(1).telling("no project here");
    run_in(&project, "inner", "init -C .").exits(0);
    assert!(!run_in(&project, "inner/src", "status").exits(0).stdout.contains("heron"));
}

#[test]
fn with_no_project_no_check_passes_and_a_first_scan_starts_one() {
    let folder = Sandbox::heron();
    folder.write("specs/login/plan.md", "# Plan\n");
    folder.write("snapshots/login/snapshot.json", "{}");
    for line in ["status --check", "render --check", "scan"] {
        run_in(&folder, "new", line).exits(1).telling("no project here");
    }
    run_in(&folder, "new", "scan heron --from ../docs --apply").exits(0);
    run_in(&folder, "other", "init").exits(0);
    assert!(folder.path("new").join(SPEC).exists() && folder.path("other/platspec.toml").exists());
}

#[cfg(unix)]
#[test]
fn skills_in_the_home_folder_make_no_project_of_it() {
    let home = Sandbox::heron();
    home.write(".claude/skills/g-skl-platform-heron/PLATFORM_SPEC.md", written_spec("heron", ""));
    let mut status = home.command(&["status", "--check"]);
    status.current_dir(home.path("docs")).env("HOME", home.root());
    Run::from(&mut status).exits(1).telling("no project here");
}
