//! A broken shipped file with no drift becomes the issue too.

use super::job::{DUE, Job};

#[test]
fn the_issue_on_a_broken_shipped_file_does_not_blame_the_spec() {
    let job = Job::new();
    job.person.write("platspec.toml", "[platforms.quill]\nships = ['out']\n");
    job.person.write("out/.quill/hooks.json", "{");
    job.git(&["add", "."]);
    job.edit_spec("main", |spec| spec);
    job.run(DUE).exits(0);
    let issue = job.api.only("issues");
    assert_eq!(issue["title"], "Lines to mend for quill");
    let body = issue["body"].as_str().unwrap();
    assert!(body.contains("shipped files") && body.contains("out/.quill/hooks.json"), "{body}");
}
