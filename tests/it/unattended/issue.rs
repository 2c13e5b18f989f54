//! False lines with no drift become one issue.

use serde_json::json;

use super::job::{DUE, FIRST_DAY, Job, SPEC, STALE};

const FALSE_LINE: &str = "\n`SessionOpen` is the only hook event.\n";

#[test]
fn false_lines_give_one_issue_which_closes_once_they_are_mended() {
    let job = Job::new();
    job.edit_spec("main", |spec| spec + FALSE_LINE);
    job.run(DUE).exits(0);
    job.run(STALE).exits(0);
    let issue = job.api.only("issues");
    assert!(issue["body"].as_str().unwrap().contains(FALSE_LINE.trim()), "{issue}");
    assert!(job.api.threads("pulls").is_empty());
    assert!(job.show("main", SPEC).contains(&format!("last_doc_scan: {FIRST_DAY}")));
    assert!(job.runner.read("outputs").ends_with("issue=https://forge.example/issues/1\n"));

    job.edit_spec("main", |spec| spec.replace(FALSE_LINE, ""));
    job.run(STALE).exits(0);
    assert_eq!(job.api.only("issues")["state"], "closed");
    assert!(job.show("main", SPEC).contains(&format!("last_doc_scan: {STALE}")));
}

#[test]
fn a_persons_issue_with_the_same_label_is_left_alone() {
    let job = Job::new();
    let theirs = json!({"in": "issues", "number": 1, "state": "open", "labels": ["platspec"], "body": "Hello"});
    job.api.state().all.push(theirs.clone());
    job.edit_spec("main", |spec| spec + FALSE_LINE);
    job.run(DUE).exits(0);
    let issues = job.api.threads("issues");
    assert_eq!((issues.len(), &issues[0]), (2, &theirs));
}
