//! `platspec propose`.

use platspec::internals::propose::{ProposeOptions, propose, tell_runner};
use platspec::internals::report::Report;
use platspec::outcome::Exit;

use super::{FromOption, Global};

/// In a CI job: scan what is due, then push dates, or open a pull request or an issue
#[derive(Debug, clap::Args)]
#[command(after_help = "\
It takes the repository and the token from the job's variables: GITHUB_REPOSITORY and
GITHUB_TOKEN, or on GitLab its own and GITLAB_TOKEN. `platspec init --workflow` writes such a job.

Examples:
  platspec propose
  platspec propose --all --base main")]
pub struct ProposeArgs {
    /// The platforms to scan [default: those that are due]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Scan every platform, due or not
    #[arg(long, env = "PLATSPEC_ALL", hide_env_values = true, value_parser = switch)]
    all: bool,
    #[command(flatten)]
    from: FromOption,
    /// Accept that pages or most facts are really gone, and propose that
    #[arg(long, env = "PLATSPEC_ALLOW_SHRINK", hide_env_values = true, value_parser = switch)]
    allow_shrink: bool,
    /// Keep facts whose place can no longer be read, as unconfirmed, and propose that
    #[arg(long, env = "PLATSPEC_KEEP_UNREAD", hide_env_values = true, value_parser = switch)]
    keep_unread: bool,
    /// The branch to keep true [default: the one checked out]
    #[arg(long, value_name = "BRANCH")]
    base: Option<String>,
    /// The pull request's branch
    #[arg(long, default_value = "platspec/update")]
    branch: String,
}

/// A flag's variable. A workflow's input that nobody gave is empty.
fn switch(value: &str) -> Result<bool, std::str::ParseBoolError> {
    match value.trim() {
        "" => Ok(false),
        value => value.parse(),
    }
}

impl ProposeArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let Self { names, all, from, allow_shrink, keep_unread, base, branch } = self;
        let (root, today) = (global.root(), global.today());
        let proposal = propose(&ProposeOptions {
            root,
            names,
            all,
            docs: from.docs(),
            allow_shrink,
            keep_unread,
            base,
            branch,
            today,
        })?;
        global.print(Report::Propose(&proposal))?;
        tell_runner(&proposal)?;
        Ok(proposal.exit())
    }
}
