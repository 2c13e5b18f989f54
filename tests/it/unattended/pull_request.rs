//! Drift becomes one pull request.

use serde_json::{Value, json};

use super::job::{BRANCH, DUE, Job, SPEC, STALE};

const FALSE_LINE: &str =
    "\nThe only hook events are `SessionOpen`, `BeforeTool` and `AfterTool`.\n";

fn body(job: &Job) -> String {
    job.api.only("pulls")["body"].as_str().unwrap().to_owned()
}

#[test]
fn twice_with_the_drift_unmerged_gives_one_pull_request() {
    let job = Job::new();
    job.quill.add_event("SessionClose");
    job.run(DUE).exits(0);
    let first = job.tip(BRANCH);
    job.run(DUE).exits(0);
    assert_eq!(job.tip(BRANCH), first, "nothing new, so nothing is pushed");
    job.quill.add_event("BeforeCompact");
    job.run(STALE).exits(0);

    let pull = job.api.only("pulls");
    assert_eq!((&pull["head"]["ref"], &pull["base"]), (&json!(BRANCH), &json!("main")));
    for wanted in
        ["**added** hook event `SessionClose`", "`BeforeCompact`", "says so", &job.quill.url]
    {
        assert!(body(&job).contains(wanted), "{wanted}: {}", body(&job));
    }
    assert!(!body(&job).contains("@ada"));
    assert!(job.show(BRANCH, SPEC).contains("BeforeCompact"));
    assert!(!job.show("main", SPEC).contains("SessionClose"));
    assert_eq!(job.remote(&["rev-parse", &format!("{BRANCH}^")]), job.tip("main"));
    assert_eq!(
        job.runner.read("outputs"),
        format!(
            "outcome=drift\ncommit={}\npull-request=https://forge.example/pulls/1\nissue=\n",
            job.tip("main")
        )
    );
    assert!(job.runner.read("summary").contains("`BeforeCompact`"));
}

#[test]
fn a_persons_commit_survives_and_its_mended_line_counts() {
    let job = Job::new();
    job.edit_spec("main", |spec| spec + FALSE_LINE);
    job.quill.add_event("SessionClose");
    job.run(DUE).exits(0);
    assert!(body(&job).contains(FALSE_LINE.trim()), "{}", body(&job));
    assert!(job.api.threads("issues").is_empty());

    let mended = job.edit_spec(BRANCH, |spec| spec.replace(FALSE_LINE, "\nMended by hand.\n"));
    job.quill.add_event("BeforeCompact");
    job.run(STALE).exits(0);
    job.remote(&["merge-base", "--is-ancestor", &mended, BRANCH]);
    let spec = job.show(BRANCH, SPEC);
    for wanted in ["Mended by hand.", "BeforeCompact", &format!("last_doc_scan: {STALE}")] {
        assert!(spec.contains(wanted), "{wanted}: {spec}");
    }
    assert!(body(&job).contains("`SessionClose`") && !body(&job).contains("(contradicted)"));
}

#[test]
fn a_persons_commit_survives_a_conflict_with_the_base() {
    let job = Job::new();
    job.quill.add_event("SessionClose");
    job.run(DUE).exits(0);
    let theirs = job.edit_spec(BRANCH, |spec| spec + "\nOne note.\n");
    job.edit_spec("main", |spec| spec + "\nAnother note.\n");
    job.run(STALE).exits(0);
    job.remote(&["merge-base", "--is-ancestor", &theirs, BRANCH]);
    let spec = job.show(BRANCH, SPEC);
    assert!(spec.contains("One note.") && !spec.contains("<<<<<<<"), "{spec}");
}

#[test]
fn a_branch_left_over_from_a_squash_merge_starts_afresh() {
    let job = Job::new();
    job.quill.add_event("SessionClose");
    job.run(DUE).exits(0);
    let tip = job.edit_spec(BRANCH, |spec| spec + "\nOne note.\n");
    job.git(&["fetch", "origin"]);
    job.git(&["checkout", "-B", "main", "origin/main"]);
    job.git(&["merge", "--squash", BRANCH]);
    job.git(&["commit", "--message", "Take the drift"]);
    job.git(&["push", "origin", "main"]);
    job.api.state().all[0] = json!({"in": "pulls", "number": 1, "state": "closed",
        "merged_at": "2026-06-15T09:00:00Z", "head": {"ref": BRANCH, "sha": tip}});

    job.quill.add_event("BeforeCompact");
    job.run("2026-06-29").exits(0);
    assert_eq!(job.remote(&["rev-list", "--count", &format!("main..{BRANCH}")]), "1");
    assert!(job.show(BRANCH, SPEC).contains("One note."));
    assert_eq!(job.api.threads("pulls").len(), 2);
}

#[test]
fn it_is_closed_when_the_vendor_takes_the_change_back() {
    let job = Job::new();
    job.quill.add_event("SessionClose");
    job.run(DUE).exits(0);
    job.quill.set("hooks.md", Some(include_str!("docs/hooks.md").into()));
    job.run(STALE).exits(0);
    assert_eq!(job.api.only("pulls")["state"], "closed");
}

#[test]
fn the_workflow_that_init_writes_opens_it() {
    let job = Job::new();
    job.person.run(&["init", "--workflow", "github"]).exits(0);
    let workflow = job.person.read(".github/workflows/platspec.yml");
    let workflow: Value = serde_saphyr::from_str(&workflow).unwrap();
    job.quill.add_event("SessionClose");
    job.run_steps(&workflow["jobs"]["scan"]["steps"], DUE, |_| None).exits(0);
    assert!(body(&job).contains("`SessionClose`"));
}

#[test]
fn on_gitlab_two_runs_give_one_merge_request() {
    let job = Job::new();
    job.person.run(&["init", "--workflow", "gitlab"]).exits(0);
    let pipeline: Value = serde_saphyr::from_str(&job.person.read(".gitlab/platspec.yml")).unwrap();
    let script: Vec<String> =
        serde_json::from_value(pipeline["platspec"]["script"].clone()).unwrap();
    for (event, day) in [("SessionClose", DUE), ("BeforeCompact", STALE)] {
        job.quill.add_event(event);
        job.run_on_gitlab(&script.join("\n"), day).exits(0);
        let request = job.api.only("merge_requests");
        assert_eq!(request["source_branch"], BRANCH);
        assert!(request["description"].as_str().unwrap().contains(event));
    }
}

#[test]
fn it_names_the_shipped_line_that_a_change_breaks() {
    let job = Job::new();
    job.person.write("platspec.toml", "[platforms.quill]\nships = [\"out\"]\n");
    job.person
        .write("out/.quill/hooks.json", "{\"hooks\": {\n\"AfterTool\": [{\"command\": \"x\"}]}}");
    job.git(&["add", "."]);
    job.edit_spec("main", |spec| spec);
    let page = job.quill.set("hooks.md", None).unwrap();
    job.quill.set("hooks.md", Some(page.replace("AfterTool", "ToolDone")));
    job.run(DUE).exits(0);
    for wanted in ["`AfterTool`; `out/.quill/hooks.json:2` uses it", "error (unknown-event)"] {
        assert!(body(&job).contains(wanted), "{wanted}: {}", body(&job));
    }
}
