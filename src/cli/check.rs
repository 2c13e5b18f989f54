//! `platspec check`.

use std::path::PathBuf;

use platspec::CheckOptions;
use platspec::internals::report::Report;
use platspec::outcome::Exit;

use super::{FromOption, Global};

/// Test the hooks, subagents, skills, commands and MCP settings that you ship
#[derive(Debug, clap::Args)]
#[command(after_help = "It runs nothing and changes nothing. Finding no file is an error.

Examples:
  platspec check
  platspec check out/junie --platform junie --home out/home")]
pub struct CheckArgs {
    /// A folder that is laid out like a user's project [default: each platform's `ships`, else the project's folder]
    dir: Option<PathBuf>,
    /// The agent that reads the files [default: each one with a snapshot]
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
    /// Also check this folder, as the user's home folder
    #[arg(long, value_name = "DIR")]
    home: Option<PathBuf>,
    #[command(flatten)]
    from: FromOption,
}

impl CheckArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let Self { dir: folder, platform, home, from } = self;
        let options = CheckOptions { folder, platform, home, docs: from.docs() };
        let report = global.project()?.check(&options)?;
        global.print(Report::Check(&report))?;
        Ok(report.exit())
    }
}
