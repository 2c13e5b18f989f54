//! The git commands of the scheduled job, run in a temporary work tree so that the checkout stays
//! as it is.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;
use url::Url;

use super::ProposeError;
use super::forge::Forge;
use crate::model::address;
use crate::project::platform::web_url;

/// The author and committer of the job's own commits. Every other commit is a person's.
const NAME: &str = "platspec";
const EMAIL: &str = "platspec@noreply.invalid";

/// Answers git from the environment, which keeps the token out of arguments and files.
const CREDENTIAL_HELPER: &str =
    r#"!f() { echo username=x-access-token; echo "password=$PLATSPEC_GIT_TOKEN"; }; f"#;

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).stdin(Stdio::null()).envs([
        ("GIT_AUTHOR_NAME", NAME),
        ("GIT_AUTHOR_EMAIL", EMAIL),
        ("GIT_COMMITTER_NAME", NAME),
        ("GIT_COMMITTER_EMAIL", EMAIL),
        ("GIT_LITERAL_PATHSPECS", "1"),
        ("GIT_TERMINAL_PROMPT", "0"),
    ]);
    command
}

/// Runs git, and gives what it printed without the last line break.
fn run(mut command: Command, args: &[&str]) -> Result<String, ProposeError> {
    let failed = |cause| ProposeError::Git { command: args[0].to_owned(), cause };
    let output = command.args(args).output().map_err(|error| {
        failed(format!("{error}; check that git is installed and the project's folder exists"))
    })?;
    if !output.status.success() {
        let words = String::from_utf8_lossy(&output.stderr);
        return Err(failed(words.split_whitespace().collect::<Vec<_>>().join(" ")));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches('\n').to_owned())
}

/// The checkout that the job was started in, and its remote.
pub(super) struct Checkout<'a> {
    pub root: &'a Path,
    pub forge: &'a Forge,
}

impl Checkout<'_> {
    fn local(&self, args: &[&str]) -> Result<String, ProposeError> {
        run(git(self.root), args)
    }

    /// Runs a command whose options are followed by the remote, and then by `references`.
    fn remote(&self, args: &[&str], references: &[&str]) -> Result<String, ProposeError> {
        let (mut command, forge) = (git(self.root), self.forge);
        // An empty value drops the configured ones: helpers that could store the token, and the
        // header in which a checkout keeps its own.
        let helper = format!("credential.{}.helper={CREDENTIAL_HELPER}", forge.server);
        command.args(["-c", "credential.helper=", "-c", &helper]);
        let url = self.url_on_server()?;
        if let Some(url) = &url {
            command.args(["-c", &format!("http.{url}.extraHeader=")]);
            if let Some(file) = &forge.server_ca {
                command.args(["-c", &format!("http.{url}.sslCAInfo={file}")]);
            }
        }
        command.env("PLATSPEC_GIT_TOKEN", forge.token());
        run(
            command,
            &[args, &[url.as_ref().map_or(&*forge.remote, Url::as_str)], references].concat(),
        )
    }

    /// Runs a command that changes nothing on the remote, and so can be tried again.
    fn read_remote(&self, args: &[&str], references: &[&str]) -> Result<String, ProposeError> {
        self.forge.retry_read(|| self.remote(args, references))
    }

    /// The remote's URL if it is on the forge's server, without the token that a runner puts in it.
    fn url_on_server(&self) -> Result<Option<Url>, ProposeError> {
        let (remote, server) = (&self.forge.remote, web_url(&self.forge.server));
        let rewrite = |remote: &str| self.local(&["ls-remote", "--get-url", remote]);
        // What git reaches by SSH or as a folder needs no token.
        let Some(rewritten) = web_url(&rewrite(remote)?) else { return Ok(None) };
        let is_on_server =
            |url: &Url| server.as_ref().is_some_and(|own| own.origin() == url.origin());
        let url = web_url(remote).into_iter().chain([rewritten]).find(is_on_server);
        let Some(mut url) = url.map(address::anonymous) else { return Ok(None) };
        // GitLab's runner puts it in by `insteadOf`, which a URL with a user name does not match.
        if rewrite(url.as_str())? != url.as_str() {
            _ = url.set_username("x-access-token");
        }
        Ok(Some(url))
    }

    /// The branch that is checked out, if one is.
    pub fn branch(&self) -> Result<Option<String>, ProposeError> {
        Ok(Some(self.local(&["branch", "--show-current"])?).filter(|name| !name.is_empty()))
    }

    /// Fetches a branch and gives its tip, if the remote has it.
    pub fn fetch(&self, branch: &str) -> Result<Option<String>, ProposeError> {
        let reference = format!("refs/heads/{branch}");
        if self.read_remote(&["ls-remote"], &[&reference])?.is_empty() {
            return Ok(None);
        }
        self.read_remote(&["fetch", "--quiet", "--no-tags"], &[&reference])?;
        self.local(&["rev-parse", "FETCH_HEAD"]).map(Some)
    }

    /// Fetches the history that a shallow clone lacks, which tells where two branches parted.
    pub fn unshallow(&self) -> Result<(), ProposeError> {
        if self.local(&["rev-parse", "--is-shallow-repository"])? == "true" {
            self.read_remote(&["fetch", "--quiet", "--no-tags", "--unshallow"], &[])?;
        }
        Ok(())
    }

    /// Whether a person wrote, amended or merged a commit that `tip` has and `base` lacks.
    pub fn has_foreign_commits(&self, base: &str, tip: &str) -> Result<bool, ProposeError> {
        let range = format!("{base}..{tip}");
        let addresses =
            self.local(&["rev-list", "--no-commit-header", "--format=%ae%n%ce", &range])?;
        Ok(addresses.lines().any(|address| address != EMAIL))
    }

    /// Pushes a commit that follows the branch's tip.
    pub fn push(&self, commit: &str, branch: &str) -> Result<(), ProposeError> {
        let update = format!("{commit}:refs/heads/{branch}");
        self.remote(&["push", "--quiet", "--no-verify"], &[&update]).map(drop)
    }

    /// Sets a branch to a commit, unless someone has moved it since it was `seen`.
    pub fn replace(
        &self,
        commit: &str,
        branch: &str,
        seen: Option<&str>,
    ) -> Result<(), ProposeError> {
        let lease = format!("--force-with-lease=refs/heads/{branch}:{}", seen.unwrap_or_default());
        let update = format!("{commit}:refs/heads/{branch}");
        self.remote(&["push", "--quiet", "--no-verify", &lease], &[&update]).map(drop)
    }

    /// Checks a commit out into a temporary folder.
    pub fn work_tree(&self, commit: &str) -> Result<WorkTree, ProposeError> {
        let folder = tempfile::tempdir()
            .map_err(|error| ProposeError::Write("a temporary folder", error))?;
        let project = folder.path().join(self.local(&["rev-parse", "--show-prefix"])?);
        let path = folder.path().to_string_lossy();
        self.local(&["worktree", "add", "--quiet", "--detach", &path, commit])?;
        Ok(WorkTree { checkout: self.root.to_owned(), folder, project })
    }
}

/// A temporary work tree, which is removed when dropped.
pub(super) struct WorkTree {
    checkout: PathBuf,
    folder: TempDir,
    /// The project's folder in it. Paths count from here.
    pub project: PathBuf,
}

impl WorkTree {
    fn git(&self, args: &[&str]) -> Result<String, ProposeError> {
        let mut command = git(&self.project);
        // The project's hooks and signing key belong to its people.
        command.args(["-c", "core.hooksPath=/dev/null", "-c", "commit.gpgSign=false"]);
        run(command, args)
    }

    pub fn head(&self) -> Result<String, ProposeError> {
        self.git(&["rev-parse", "HEAD"])
    }

    /// Records the files as they are now, and gives the name of that tree.
    pub fn record(&self) -> Result<String, ProposeError> {
        self.git(&["add", "--all", "."])?;
        self.git(&["write-tree"])
    }

    /// Makes the files equal to a commit's, and builds on that commit from now on.
    pub fn reset(&self, commit: &str) -> Result<(), ProposeError> {
        self.git(&["reset", "--quiet", "--hard", commit])?;
        self.git(&["clean", "--quiet", "-fdx"]).map(drop)
    }

    /// Makes the files that `wanted` picks equal to those of a tree or commit.
    pub fn take(&self, tree: &str, wanted: impl Fn(&str) -> bool) -> Result<(), ProposeError> {
        let now = self.record()?;
        let differing =
            self.git(&["diff-tree", "-r", "-z", "--relative", "--name-only", &now, tree])?;
        let files: Vec<&str> = differing.split_terminator('\0').filter(|f| wanted(f)).collect();
        // In batches, since a command line has a limit.
        files.chunks(50).try_for_each(|files| {
            let restore = ["restore", "--staged", "--worktree", "--source", tree, "--"];
            self.git(&[&restore, files].concat()).map(drop)
        })
    }

    /// Commits whatever differs, and says whether anything did.
    pub fn commit(&self, message: &str) -> Result<bool, ProposeError> {
        let differs = self.record()? != self.git(&["rev-parse", "HEAD^{tree}"])?;
        if differs {
            self.git(&["commit", "--quiet", "--message", message])?;
        }
        Ok(differs)
    }

    /// Merges a commit in. On a conflict it changes nothing, and says no.
    pub fn merge(&self, commit: &str, message: &str) -> Result<bool, ProposeError> {
        let merged = self.git(&["merge", "--quiet", "--ff", "--message", message, commit]).is_ok();
        if !merged {
            self.reset("HEAD")?;
        }
        Ok(merged)
    }

    /// Whether a commit has the same files as the last one here, and the same parents.
    pub fn repeats(&self, commit: &str) -> Result<bool, ProposeError> {
        let content =
            |commit| self.git(&["rev-list", "-1", "--no-commit-header", "--format=%T %P", commit]);
        Ok(content(commit)? == content("HEAD")?)
    }
}

impl Drop for WorkTree {
    fn drop(&mut self) {
        // If this fails, git forgets the work tree by itself once the folder is gone.
        let path = self.folder.path().to_string_lossy();
        let _ = run(git(&self.checkout), &["worktree", "remove", "--force", &path]);
    }
}
