//! The job fails visibly, and keeps what it can.

use super::job::{BRANCH, DUE, FIRST_DAY, Job, SPEC, STALE};
use super::stand_in::TOKEN;
use crate::sandbox::Sandbox;

#[test]
fn an_incomplete_platform_fails_the_job_and_the_others_are_kept() {
    let job = Job::new();
    job.quill.set("hooks.md", None);
    job.nib.add_event("SessionClose");
    let run = job.run(STALE).exits(3);

    assert!(run.stdout.contains("hooks.md"), "{}", run.stdout);
    assert!(job.runner.read("outputs").starts_with("outcome=incomplete\n"));
    assert!(job.api.only("pulls")["body"].as_str().unwrap().contains("`SessionClose`"));
    let spec = job.show("main", SPEC);
    assert!(spec.contains(&format!("last_doc_scan: {FIRST_DAY}")), "{spec}");
    assert!(spec.lines().any(|row| row.starts_with("| ✅ |") && row.ends_with("| ⚠️ |")), "{spec}");
}

#[test]
fn a_bad_day_at_one_site_keeps_its_earlier_drift_in_the_pull_request() {
    let job = Job::new();
    job.quill.add_event("SessionClose");
    job.run(DUE).exits(0);
    job.quill.set("hooks.md", None);
    job.nib.add_event("BeforeCompact");
    job.run("2026-06-29").exits(3);

    let body = job.api.only("pulls")["body"].to_string();
    assert!(body.contains("`SessionClose`") && body.contains("`BeforeCompact`"), "{body}");
    assert!(job.show(BRANCH, SPEC).contains("SessionClose"));
    assert!(job.show(BRANCH, "specs/nib/PLATFORM_SPEC.md").contains("BeforeCompact"));
    job.remote(&["merge-base", "--is-ancestor", "main", BRANCH]);
}

#[test]
fn a_refusal_by_the_api_fails_the_job_with_the_token_in_no_log_or_file() {
    let job = Job::new();
    job.api.state().refuses_writes = true;
    job.quill.add_event("SessionClose");
    let run = job.run(DUE).exits(2);
    assert!(run.stdout.contains("403") && run.stdout.contains("SessionClose"), "{}", run.stdout);
    assert!(!format!("{run:?}").contains(TOKEN));
    for entry in walkdir::WalkDir::new(job.runner.root()) {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&bytes).contains(TOKEN));
    }
}

#[test]
fn outside_a_ci_job_it_names_the_variable_that_it_lacks() {
    let run = Sandbox::new().run(&["propose"]).exits(2);
    assert!(run.stderr.contains("GITHUB_REPOSITORY"), "{}", run.stderr);
}
