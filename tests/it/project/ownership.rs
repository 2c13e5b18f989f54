//! Which bytes of a spec are platspec's, and which the maintainer's.

use super::heron::*;
use crate::sandbox::Sandbox;

#[test]
fn a_written_spec_keeps_its_lines_however_it_was_saved() {
    let clean = written_spec("heron", "We wire up `SessionOpen` in the installer.");
    for saved in [clean.clone(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))] {
        let project = Sandbox::heron();
        project.write(SPEC, &saved);
        project.apply_on(FIRST).exits(0);
        let once = project.project_files();
        assert_prose_kept(&saved, &once[SPEC]);
        assert!(once[SPEC].contains("TurnEnd"));
        let ends = |end| once[SPEC].matches(end).count();
        assert_eq!(ends("\r\n"), if saved == clean { 0 } else { ends("\n") });
        project.apply_on(FIRST).exits(0);
        assert_eq!(project.project_files(), once);
    }
}

#[test]
fn a_checkout_with_crlf_is_clean() {
    let project = Sandbox::heron_scanned();
    for (file, text) in project.project_files() {
        project.write(&file, text.replace('\n', "\r\n"));
    }
    project.line("render --check").exits(0);
    let before = project.project_files();
    assert_eq!(project.apply_on(FIRST).exits(0).scanned()["outcome"], "clean");
    assert_eq!(project.project_files(), before);
}

#[test]
fn an_edited_block_stays_and_fails_until_forced() {
    let project = Sandbox::heron_scanned();
    project.substitute(SPEC, "| `TurnEnd`", "| `TurnEnd` (our favourite)");
    project.grow();
    project.apply_on(LATER).exits(1).telling("--force");
    project.line("render").exits(1);
    assert!(project.read(SPEC).contains("our favourite"));
    assert_eq!(project.stamp_of(SPEC), FIRST);
    project.line(&format!("scan heron --from docs --apply --force --today {LATER}")).exits(0);
    assert!(!project.read(SPEC).contains("our favourite"));
}

#[test]
fn a_summary_cell_follows_the_docs_while_it_equals_the_last_rating() {
    let project = Sandbox::heron();
    project.write(SPEC, written_spec("heron", ""));
    project.apply_on(FIRST).exits(0);
    assert!(project.read(SPEC).contains("| ⚠️ | ✅ | ✅ | ❓ | ❓ | ✅ |"));
    project.grow();
    project.apply_on(LATER).exits(0);
    assert!(project.read(SPEC).contains("| ✅ | ✅ | ✅ | ❓ | ❓ | ✅ |"));
}

#[test]
fn any_other_summary_cell_is_kept_and_is_a_finding() {
    let project = Sandbox::heron_scanned();
    project.substitute(SPEC, "| ⚠️ | ❓ | ✅ |", "| ⚠️ | ❓ | ❌ |");
    project.apply_on(LATER).exits(1);
    assert!(project.read(SPEC).contains("| ⚠️ | ❓ | ❌ |"));
    assert_eq!(project.stamp_of(SPEC), FIRST);
}

#[test]
fn a_spec_that_cannot_be_read_is_refused_with_its_line_and_nothing_is_written() {
    for (old, new) in [("2030-02-01", "01/02/2030"), ("last_doc_scan", "crawl_max_age_days")] {
        let project = Sandbox::heron();
        project.write(SPEC, written_spec("heron", "").replace(old, new));
        let before = project.project_files();
        project.apply_on(FIRST).exits(2).telling(&format!("{SPEC}:4"));
        project.line("status").exits(2).telling(&format!("{SPEC}:4"));
        assert_eq!(project.project_files(), before);
    }
}

#[test]
fn a_dry_run_shows_the_diff_of_what_apply_would_write() {
    let project = Sandbox::heron_scanned();
    project.grow();
    let scan = project.scan_on(LATER).exits(1).scanned();
    let spec = scan["files"].as_array().unwrap().iter().find(|file| file["file"] == SPEC).unwrap();
    let added = spec["diff"].as_str().unwrap().lines().skip(2).filter_map(|l| l.strip_prefix('+'));
    let added: Vec<_> = added.collect();
    project.apply_on(LATER).exits(0);
    assert!(added.iter().any(|line| line.contains("BeforeTool")));
    assert!(added.iter().all(|line| project.read(SPEC).contains(line)));
}

#[test]
fn render_restores_a_deleted_spec_and_table_from_the_snapshot() {
    let project = Sandbox::heron_scanned();
    let before = project.project_files();
    [SPEC, TABLE].iter().for_each(|file| std::fs::remove_file(project.path(file)).unwrap());
    project.line(&format!("render --check --today {FIRST}")).exits(1).telling(SPEC);
    assert_eq!(project.line(&format!("render --whole heron --today {FIRST}")).stdout, before[SPEC]);
    assert!(!project.path(SPEC).exists());
    project.line(&format!("render --today {FIRST}")).exits(0);
    assert_eq!(project.project_files(), before);
}

#[test]
fn parity_follows_a_scan_of_the_reference() {
    let project = Sandbox::heron();
    project.write("platspec.toml", "reference = \"heron\"\n");
    project.line(&format!("scan egret --from docs --apply --today {FIRST}")).exits(0);
    let before = project.read("specs/egret/PLATFORM_SPEC.md");
    project.grow();
    project.apply_on(FIRST).exits(0);
    assert_ne!(project.read("specs/egret/PLATFORM_SPEC.md"), before);
    project.line("render --check").exits(0);

    project.write(SNAPSHOT, "{");
    let line = format!("scan egret --from docs --apply --today {LATER}");
    project.line(&line).exits(0).telling(SNAPSHOT);
}
