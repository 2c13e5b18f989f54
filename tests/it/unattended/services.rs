//! The job on runners and APIs that behave as GitHub's and GitLab's do.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_http::{Header, Request, Response};

use super::job::{BRANCH, DUE, FIRST_DAY, Job, SPEC, STALE};
use super::scanned_project;
use super::stand_in::{StandIn, TOKEN};
use crate::crawl::wire::listen_privately;
use crate::sandbox::Run;

/// The token that a runner checks out with. It can read, and cannot push.
const JOB_TOKEN: &str = "job-token-7";

/// Serves the repositories in a folder over HTTP, through git's own backend.
fn git_server(folder: &mut PathBuf, request: &mut Request) -> Response<Cursor<Vec<u8>>> {
    let headers = request.headers().to_vec();
    let values = |name| {
        headers.iter().filter(move |own| own.field.equiv(name)).map(|own| own.value.as_str())
    };
    let logins = values("authorization")
        .filter_map(|value| BASE64_STANDARD.decode(value.split_once(' ')?.1).ok());
    let logins: Vec<_> = logins.map(|login| String::from_utf8(login).unwrap()).collect();
    let all_have = |token| logins.iter().all(|login| login.ends_with(token));
    let url = request.url().to_owned();
    if logins.is_empty() || !(all_have(TOKEN) || all_have(JOB_TOKEN)) {
        let challenge = Header::from_bytes("www-authenticate", "Basic realm=\"git\"").unwrap();
        return Response::from_data([]).with_status_code(401).with_header(challenge);
    } else if all_have(JOB_TOKEN) && url.contains("receive-pack") {
        return Response::from_data([]).with_status_code(403);
    }
    let (path, query) = url.split_once('?').unwrap_or((&url, ""));
    let body = folder.join("request");
    std::io::copy(request.as_reader(), &mut std::fs::File::create(&body).unwrap()).unwrap();
    let mut backend = Command::new("git");
    backend.arg("http-backend").env("GIT_PROJECT_ROOT", &*folder).envs([
        ("GIT_HTTP_EXPORT_ALL", "1"),
        ("REMOTE_USER", "job"),
        ("REQUEST_METHOD", request.method().as_str()),
        ("PATH_INFO", path),
        ("QUERY_STRING", query),
        ("CONTENT_TYPE", values("content-type").next().unwrap_or_default()),
        ("HTTP_CONTENT_ENCODING", values("content-encoding").next().unwrap_or_default()),
    ]);
    let output = backend.stdin(std::fs::File::open(body).unwrap()).output().unwrap().stdout;
    let end = output.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
    let headers = str::from_utf8(&output[..end]).unwrap().lines();
    headers.fold(Response::from_data(&output[end + 4..]), |response, line| {
        response.with_header(line.parse::<Header>().unwrap())
    })
}

/// `propose` in the person's clone, with the variables of GitHub or of GitLab.
fn propose(job: &Job, gitlab: bool, server: &str, today: &str) -> Command {
    let mut command = job.person.command(&["propose", "--base", "main", "--today", today]);
    command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    let project = format!("{server}/origin");
    match gitlab {
        true => command.envs([
            ("GITLAB_CI", "true"),
            ("GITLAB_TOKEN", TOKEN),
            ("CI_API_V4_URL", &job.api.url),
            ("CI_PROJECT_ID", "7"),
            ("CI_SERVER_URL", server),
            ("CI_PROJECT_URL", &project),
        ]),
        false => command.envs([
            ("GITHUB_TOKEN", TOKEN),
            ("GITHUB_API_URL", &job.api.url),
            ("GITHUB_REPOSITORY", "owner/specs"),
            ("GITHUB_SERVER_URL", server),
        ]),
    };
    command
}

#[test]
fn our_token_wins_over_the_one_that_a_checkout_keeps() {
    for kept_as in ["insteadOf", "header", "password"] {
        let job = Job::new();
        let server = StandIn::serve(job.runner.root().to_owned(), git_server);
        let url = format!("{}/origin.git", server.url);
        let with_token = url.replace("//", &format!("//gitlab-ci-token:{JOB_TOKEN}@"));
        let header =
            format!("AUTHORIZATION: basic {}", BASE64_STANDARD.encode(format!("x:{JOB_TOKEN}")));
        job.git(&["remote", "set-url", "origin", &url]);
        match kept_as {
            "insteadOf" => job.git(&["config", &format!("url.{with_token}.insteadOf"), &url]),
            "header" => job.git(&["config", &format!("http.{}/.extraheader", server.url), &header]),
            _ => job.git(&["remote", "set-url", "origin", &with_token]),
        };
        let mut push = Command::new("git");
        push.args(["push", "origin", "main"]).current_dir(job.person.root()).env("no_proxy", "*");
        assert!(Run::from(&mut push).stderr.contains("403"), "the kept token cannot push");

        job.quill.add_event("SessionClose");
        let run = Run::from(&mut propose(&job, kept_as == "insteadOf", &server.url, DUE)).exits(0);
        assert!(job.show(BRANCH, SPEC).contains("SessionClose"), "{kept_as}: {run:?}");
        assert_eq!(job.api.state().all.len(), 1);
    }
}

#[test]
fn a_passing_502_ends_no_job_and_opens_nothing_twice() {
    for takes_effect in [false, true] {
        let job = Job::new();
        job.nib.add_event("SessionClose");
        job.api.state().hiccups = vec![("GET", false), ("POST", takes_effect)];
        job.run(DUE).exits(0);
        job.nib.add_event("BeforeCompact");
        job.api.state().hiccups.push(("PATCH", takes_effect));
        job.run(STALE).exits(0);
        assert!(job.api.state().hiccups.is_empty());
        assert!(job.api.only("pulls")["body"].as_str().unwrap().contains("BeforeCompact"));
    }
}

/// A job that has an issue to open, and no pull request.
fn job_with_a_false_line() -> Job {
    let job = Job::new();
    job.person.write("platspec.toml", "[crawl]\nretry_wait_ms = 1\n");
    job.git(&["add", "platspec.toml"]);
    job.git(&["commit", "--message", "Wait less"]);
    job.git(&["push", "origin", "main"]);
    job.edit_spec("main", |spec| spec + "\n`SessionOpen` is the only hook event.\n");
    job
}

#[test]
fn an_issue_that_may_have_been_opened_is_not_posted_again() {
    for (takes_effect, lag, is_found) in [(true, 2, true), (true, 99, false), (false, 0, false)] {
        let job = job_with_a_false_line();
        job.api.state().hiccups = vec![("POST", takes_effect)];
        job.api.state().lag = lag;
        let run = job.run(DUE);
        assert_eq!(job.api.threads("issues").len(), usize::from(takes_effect), "{run:?}");
        let is_told = format!("{run:?}").contains("may have been opened");
        assert_eq!((run.code == 0, is_told), (is_found, !is_found), "{run:?}");
        job.api.state().lag = 0;
        job.run(STALE).exits(0);
        job.api.only("issues");
    }
}

#[test]
fn an_issue_that_a_rate_limit_refused_is_still_opened() {
    let job = job_with_a_false_line();
    job.api.state().limited = 2;
    job.run(DUE).exits(0);
    job.api.only("issues");
}

#[test]
fn a_passing_fault_of_the_remote_ends_no_job() {
    let job = Job::new();
    // Of the reads that begin, the first is `ls-remote` and the third is `fetch`.
    let state = (job.runner.root().to_owned(), 0);
    let server = StandIn::serve(state, |(folder, reads), request| {
        let response = git_server(folder, request);
        let begins = request.url().ends_with("=git-upload-pack") && response.status_code() == 200;
        *reads += usize::from(begins);
        if begins && matches!(*reads, 1 | 3) { response.with_status_code(503) } else { response }
    });
    job.git(&["remote", "set-url", "origin", &format!("{}/origin.git", server.url)]);
    job.quill.add_event("SessionClose");
    Run::from(&mut propose(&job, false, &server.url, DUE)).exits(0);
    assert!(server.state().1 > 3 && job.show(BRANCH, SPEC).contains("SessionClose"));
}

#[test]
fn an_empty_variable_leaves_its_flag_off() {
    let job = Job::new();
    job.quill.add_event("SessionClose");
    for (value, code, pulls) in [("", 0, 0), ("false", 0, 0), ("flase", 2, 0), ("true", 0, 1)] {
        let flags = ["PLATSPEC_ALL", "PLATSPEC_ALLOW_SHRINK", "PLATSPEC_KEEP_UNREAD"];
        let mut command = propose(&job, false, &job.api.url, FIRST_DAY);
        Run::from(command.envs(flags.map(|flag| (flag, value)))).exits(code);
        assert_eq!(job.api.threads("pulls").len(), pulls, "{value:?}");
    }
}

#[test]
fn the_api_of_a_private_gitlab_is_trusted_by_either_setting() {
    let job = Job::new();
    let port = listen_privately(&job.runner, |mut stream| {
        let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
        lines.take_while(|line| !line.is_empty()).for_each(drop);
        _ = stream
            .write_all(b"HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: 2\r\n\r\n[]");
    });
    let (authority, folder) = (job.runner.path("ca.pem"), job.runner.root().display().to_string());
    let command = || {
        let mut command = propose(&job, true, &folder, FIRST_DAY);
        command.env("CI_API_V4_URL", format!("https://127.0.0.1:{port}"));
        command
    };
    let refused = Run::from(&mut command()).exits(2);
    assert!(
        refused.stderr.contains("certificate") && refused.stderr.contains("ca_file"),
        "{refused:?}"
    );
    Run::from(command().env("CI_SERVER_TLS_CA_FILE", &authority)).exits(0);
    job.person.write("platspec.toml", format!("[crawl]\nca_file = {authority:?}\n"));
    Run::from(&mut command()).exits(0);
}

#[test]
fn annotations_and_sarif_count_paths_from_the_top_of_the_repository() {
    let (project, repository) = (scanned_project("quill"), crate::sandbox::Sandbox::new());
    let false_line = "`SessionOpen` is the only hook event.\n";
    for file in ["snapshots/quill/snapshot.json", SPEC] {
        repository.write(&format!("sub/{file}"), project.read(file));
    }
    repository.write(".git/HEAD", "");
    repository.write("sub/README.md", format!("# Ours\n\n{false_line}"));
    repository.write("README.md", false_line);
    for (folder, root, file, expected) in [
        ("", "sub", "sub/README.md", "sub/README.md"),
        ("sub", ".", "README.md", "sub/README.md"),
        ("", "sub", "README.md", "README.md"),
    ] {
        let report = |format| {
            let args = ["verify", file, "--platform", "quill", "--root", root, "--format", format];
            Run::from(repository.command(&args).current_dir(repository.path(folder))).exits(1)
        };
        assert!(
            report("github").stdout.starts_with(&format!("::error file={expected},")),
            "{file}"
        );
        let log = &report("sarif").json()["runs"][0];
        assert_eq!(
            log["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
            expected
        );
        let rule = &log["tool"]["driver"]["rules"][0];
        assert!(rule["fullDescription"]["text"].is_string() && rule["help"]["text"].is_string());
    }
    let check = repository.run(&["render", "--check", "--root", "sub", "--format", "github"]);
    assert!(check.stdout.contains("file=sub/PLATFORM_STATUS.md,"), "{check:?}");
}

#[test]
fn each_install_from_git_names_the_package() {
    // Cargo searches the whole repository, and `fuzz/` has binaries too.
    for job in
        [include_str!("../../../src/init/github.yml"), include_str!("../../../src/init/gitlab.yml")]
    {
        let install = job.lines().find(|line| line.contains("cargo install")).unwrap();
        assert!(install.ends_with(concat!("\" ", env!("CARGO_PKG_NAME"))), "{install}");
    }
}
