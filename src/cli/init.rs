//! `platspec init`.

use std::path::PathBuf;

use platspec::internals::init::{Agent, InitOptions, Workflow, init};
use platspec::internals::report::Report;
use platspec::outcome::Exit;

use super::Global;

/// Start a project: settings, and on request a scheduled job and an agent command
#[derive(Debug, clap::Args)]
#[command(after_help = "It overwrites nothing, and contacts no site.

Examples:
  platspec init junie --workflow github
  platspec init acme --from https://acme.example/docs
  platspec init --agent claude")]
pub struct InitArgs {
    /// A platform to track
    name: Option<String>,
    /// Its docs_url, which a built-in profile makes unnecessary
    #[arg(long, visible_alias = "url", value_name = "URL", requires = "name")]
    from: Option<String>,
    /// Write a daily job for this CI service
    #[arg(long, value_enum, value_name = "SERVICE", num_args = 0..=1, default_missing_value = "github")]
    workflow: Option<Workflow>,
    /// Write the slash command and the skill where this agent's snapshot says it reads them
    #[arg(long, value_name = "NAME")]
    agent: Option<String>,
    /// Write them under DIR/commands and DIR/skills instead
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl InitArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let dir = self.dir.map(|dir| global.in_project(dir));
        let agent = dir.map(Agent::Folder).or(self.agent.map(Agent::Platform));
        let options = InitOptions {
            platform: self.name,
            docs_url: self.from,
            workflow: self.workflow,
            agent,
        };
        global.print(Report::Init(&init(&global.project()?, &options)?))?;
        Ok(Exit::Clean)
    }
}
