//! `platspec status`.

use platspec::internals::report::{OutputFormat, Report};
use platspec::outcome::Exit;

use super::{Global, print};

/// Show the capability table and each platform's age
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  platspec status --check
  platspec status --format html > status.html")]
pub struct StatusArgs {
    /// Exit 1 if a platform is stale
    #[arg(long)]
    check: bool,
}

impl StatusArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let project = global.project()?;
        let report = project.status(self.check, global.today());
        match global.format {
            OutputFormat::Html => print(&project.status_page(&report)?)?,
            _ => global.print(Report::Status(&report))?,
        }
        Ok(Exit::of(&[], &report.findings))
    }
}
