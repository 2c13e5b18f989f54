//! A clean scan becomes a commit of dates.

use platspec::internals::report::Schema;

use super::job::{BRANCH, DUE, FIRST_DAY, Job, SPEC, STALE};
use super::schemas::assert_valid;

#[test]
fn nothing_is_pushed_before_a_platform_is_due() {
    let job = Job::new();
    let before = job.remote(&["show-ref"]);
    job.run("2026-06-14").exits(0);
    assert_eq!(job.remote(&["show-ref"]), before);
    assert_eq!(job.runner.read("outputs"), "outcome=skipped\ncommit=\npull-request=\nissue=\n");
}

#[test]
fn a_clean_scan_changes_only_dates_where_words_that_the_spec_does_not_rest_on_changed() {
    let job = Job::new();
    let start = job.tip("main");
    let reworded = include_str!("docs/hooks.md").to_owned() + "\nWe hope that you enjoy them.\n";
    job.quill.set("hooks.md", Some(reworded));
    job.run(DUE).exits(0);

    assert!(job.api.state().all.is_empty());
    assert!(job.show("main", SPEC).contains(&format!("last_doc_scan: {DUE}")));
    // A block's marker holds a hash of its text, and so of any date in it.
    let marker = regex::Regex::new("<!-- platspec.*-->").unwrap();
    for file in job.remote(&["diff", "--name-only", &start, "main"]).lines() {
        let (old, new) = (job.show(&start, file).replace(FIRST_DAY, DUE), job.show("main", file));
        let since = |day| format!("\"since\": \"{day}");
        let old = old.replace(&since(DUE), &since(FIRST_DAY));
        assert_eq!(marker.replace_all(&old, ""), marker.replace_all(&new, ""), "{file}");
    }
    job.git(&["pull", "origin", "main"]);
    job.person.run(&["render", "--check", "--today", DUE]).exits(0);
    job.person.run(&["status", "--check", "--today", STALE]).exits(0);
}

#[test]
fn no_date_is_pushed_over_a_changed_quote_code_term_or_number() {
    let page = include_str!("docs/hooks.md");
    for (edited, shown) in [
        (page.replace("A session starts", "A session resumes"), "A session resumes"),
        (format!("{page}\nAt most 3 run at once.\n"), "At most 3"),
        (format!("{page}\nSee also `quill doctor`.\n"), "quill doctor"),
    ] {
        let job = Job::new();
        job.quill.set("hooks.md", Some(edited));
        job.run(DUE).exits(0);
        assert!(job.show("main", SPEC).contains(&format!("last_doc_scan: {FIRST_DAY}")));
        assert!(job.show(BRANCH, SPEC).contains(&format!("last_doc_scan: {DUE}")));
        assert!(job.api.only("pulls")["body"].as_str().unwrap().contains(shown));
    }
}

#[test]
fn a_real_shrink_is_proposed_when_the_job_is_told_to_accept_it() {
    let job = Job::new();
    job.quill.set("hooks.md", Some("# Moved on\n\nThere is nothing here now.\n".into()));
    job.run(DUE).exits(3);
    assert!(job.api.state().all.is_empty());
    job.run_on_gitlab("platspec propose --allow-shrink", DUE).exits(0);
    assert!(!job.show(BRANCH, "snapshots/quill/snapshot.json").contains("SessionOpen"));
    assert!(job.show("main", "snapshots/quill/snapshot.json").contains("SessionOpen"));
}

#[test]
fn a_protected_branch_sends_the_dates_to_the_pull_request() {
    let job = Job::new();
    let start = job.tip("main");
    job.protect_main();
    job.run(DUE).exits(0);
    assert!(job.show(BRANCH, SPEC).contains(&format!("last_doc_scan: {DUE}")));
    job.nib.add_event("SessionClose");
    job.run(STALE).exits(0);

    assert_eq!(job.tip("main"), start);
    assert!(job.show(BRANCH, SPEC).contains(&format!("last_doc_scan: {STALE}")));
    assert!(job.api.only("pulls")["body"].as_str().unwrap().contains("`SessionClose`"));
}

#[test]
fn a_spec_that_needs_rendering_is_not_pushed_unreviewed() {
    let job = Job::new();
    let snapshot = "snapshots/quill/snapshot.json";
    job.person.write(snapshot, job.person.read(snapshot).replace("A session starts", "It starts"));
    job.git(&["commit", "--all", "--message", "Leave the spec behind its snapshot"]);
    job.git(&["push", "origin", "main"]);
    let spec = job.show("main", SPEC);
    job.run(DUE).exits(0);
    assert_eq!(job.show("main", SPEC), spec);
    assert!(job.api.only("pulls")["body"].to_string().contains("behind its snapshot"));
    assert!(job.show(BRANCH, SPEC).contains(&format!("last_doc_scan: {DUE}")));
}

#[test]
fn a_project_in_a_subfolder_with_a_linked_spec_gets_its_date() {
    let job = Job::new();
    job.person.write("tools/notes/.keep", "");
    job.git(&["mv", "specs", "snapshots", "PLATFORM_STATUS.md", "tools"]);
    job.git(&["mv", &format!("tools/{SPEC}"), "tools/notes/quill.md"]);
    job.person.write("tools/specs/quill/.keep", "");
    let link = job.person.path(&format!("tools/{SPEC}"));
    std::os::unix::fs::symlink("../../notes/quill.md", link).unwrap();
    job.git(&["add", "."]);
    job.git(&["commit", "--message", "Move the project"]);
    job.git(&["push", "origin", "main"]);

    let run = job.run_on_gitlab("platspec propose --root tools --format json", DUE).exits(0);
    assert_valid(Schema::Propose, &run.stdout);
    assert_eq!(run.json()["commit"], job.tip("main"));
    assert!(job.show("main", "tools/notes/quill.md").contains(&format!("last_doc_scan: {DUE}")));
}
