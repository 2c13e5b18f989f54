//! The scheduled job as a runner runs it: the YAML's own steps, in a new shallow clone of a bare
//! repository, with no git identity.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::stand_in::{Api, Site, TOKEN};
use crate::sandbox::{Run, Sandbox};

pub const BRANCH: &str = "platspec/update";
pub const SPEC: &str = "specs/quill/PLATFORM_SPEC.md";
/// The day of the scan that the repository starts with.
pub const FIRST_DAY: &str = "2026-06-01";
/// The day that it is due again, and the next one.
pub const DUE: &str = "2026-06-15";
pub const STALE: &str = "2026-06-16";

/// A repository that tracks `quill` and `nib`, a person's clone of it, and the servers.
pub struct Job {
    pub person: Sandbox,
    pub runner: Sandbox,
    pub quill: Site,
    pub nib: Site,
    pub api: Api,
}

fn git(folder: &Path, args: &[&str]) -> String {
    let mut command = Command::new("git");
    command.current_dir(folder).env("GIT_CONFIG_GLOBAL", "/dev/null");
    command.args(["-c", "user.name=A Person", "-c", "user.email=person@example.com"]);
    Run::from(command.args(args)).exits(0).stdout.trim_end().to_owned()
}

impl Job {
    pub fn new() -> Self {
        let (person, runner) = (Sandbox::new(), Sandbox::new());
        let job =
            Self { person, runner, quill: Site::quill(), nib: Site::quill(), api: Api::new() };
        for (name, site) in [("quill", &job.quill), ("nib", &job.nib)] {
            let url = format!("{}/docs/", site.url);
            job.person
                .run(&["scan", name, "--from", &url, "--apply", "--today", FIRST_DAY])
                .exits(0);
        }
        git(job.runner.root(), &["init", "--bare", "--initial-branch=main", "origin.git"]);
        job.git(&["init", "--initial-branch=main"]);
        job.git(&["remote", "add", "origin", &job.origin().to_string_lossy()]);
        job.git(&["add", "."]);
        job.git(&["commit", "--message", "Start"]);
        job.git(&["push", "origin", "main"]);
        job
    }

    fn origin(&self) -> PathBuf {
        self.runner.path("origin.git")
    }

    /// Runs git in the person's clone.
    pub fn git(&self, args: &[&str]) -> String {
        git(self.person.root(), args)
    }

    /// Runs git in the bare repository.
    pub fn remote(&self, args: &[&str]) -> String {
        git(&self.origin(), args)
    }

    pub fn tip(&self, branch: &str) -> String {
        self.remote(&["rev-parse", branch])
    }

    pub fn show(&self, branch: &str, file: &str) -> String {
        self.remote(&["show", &format!("{branch}:{file}")])
    }

    /// As the person, changes Quill's spec on a branch and pushes it. Gives the commit.
    pub fn edit_spec(&self, branch: &str, edit: impl Fn(String) -> String) -> String {
        self.git(&["fetch", "origin", branch]);
        self.git(&["checkout", "-B", branch, "FETCH_HEAD"]);
        self.person.write(SPEC, edit(self.person.read(SPEC)));
        self.git(&["commit", "--all", "--message", "Edit the spec"]);
        self.git(&["push", "origin", branch]);
        self.tip(branch)
    }

    /// Makes the bare repository refuse pushes to `main`.
    pub fn protect_main(&self) {
        self.remote(&["config", "receive.hideRefs", "refs/heads/main"]);
    }

    /// Runs the steps of `action.yml`.
    pub fn run(&self, today: &str) -> Run {
        let action: Value = serde_saphyr::from_str(include_str!("../../../action.yml")).unwrap();
        self.run_steps(&action["runs"]["steps"], today, |expression| {
            let input = expression.strip_prefix("inputs.")?;
            action["inputs"][input]["default"].as_str()
        })
    }

    /// Runs the `run` steps of a workflow until one fails. `lookup` gives expressions their values.
    pub fn run_steps<'a>(
        &self,
        steps: &Value,
        today: &str,
        lookup: impl Fn(&str) -> Option<&'a str>,
    ) -> Run {
        let evaluate = |value: &str| {
            let mut value = value.to_owned();
            while let Some(expression) =
                value.strip_prefix("${{ ").and_then(|v| v.strip_suffix(" }}"))
            {
                let token = (expression == "github.token").then_some(TOKEN);
                let (name, fallback) = expression.split_once(" || ").unwrap_or((expression, ""));
                value = token.or_else(|| lookup(name)).unwrap_or(fallback).to_owned();
            }
            value
        };
        self.check_out();
        let mut last = None;
        for step in steps.as_array().unwrap().iter().filter(|step| step["run"].is_string()) {
            let mut shell = self.shell(step["run"].as_str().unwrap(), today);
            shell.env("GITHUB_API_URL", &self.api.url).env("GITHUB_REPOSITORY", "owner/specs");
            shell.env("GITHUB_OUTPUT", self.runner.path("outputs"));
            shell.env("GITHUB_STEP_SUMMARY", self.runner.path("summary"));
            for (name, value) in step["env"].as_object().into_iter().flatten() {
                shell.env(name, evaluate(value.as_str().unwrap()));
            }
            if last.insert(Run::from(&mut shell)).code != 0 {
                break;
            }
        }
        last.expect("a step runs a command")
    }

    /// Runs a script as GitLab's runner does, on a detached head.
    pub fn run_on_gitlab(&self, script: &str, today: &str) -> Run {
        self.check_out();
        git(&self.runner.path("checkout"), &["checkout", "--detach"]);
        let mut shell = self.shell(script, today);
        shell.env("CI_PROJECT_URL", self.runner.path("origin")).envs([
            ("GITLAB_CI", "true"),
            ("GITLAB_TOKEN", TOKEN),
            ("CI_API_V4_URL", &self.api.url),
            ("CI_SERVER_URL", &self.api.url),
            ("CI_PROJECT_ID", "7"),
            ("CI_COMMIT_BRANCH", "main"),
        ]);
        Run::from(&mut shell)
    }

    fn check_out(&self) {
        let _ = std::fs::remove_dir_all(self.runner.path("checkout"));
        let origin = format!("file://{}", self.origin().display());
        git(self.runner.root(), &["clone", "--depth=1", &origin, "checkout"]);
        self.runner.write("outputs", "");
        self.runner.write("summary", "");
    }

    /// A shell with nothing of this machine but its programs, and the binary under test first.
    fn shell(&self, script: &str, today: &str) -> Command {
        let binary = Path::new(env!("CARGO_BIN_EXE_platspec")).parent().unwrap();
        let path = format!("{}:{}", binary.display(), std::env::var("PATH").unwrap());
        // The steps name no date, so a function adds the test's.
        let dated = format!("platspec() {{ command platspec --today {today} \"$@\"; }}\n{script}");
        let mut shell = Command::new("bash");
        shell.args(["-eo", "pipefail", "-c", &dated]).current_dir(self.runner.path("checkout"));
        shell.env_clear().env("PATH", path).env("HOME", self.runner.root());
        shell
    }
}
