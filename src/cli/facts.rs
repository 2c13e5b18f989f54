//! `platspec facts`.

use platspec::Selector;
use platspec::internals::report::Report;
use platspec::outcome::Exit;

use super::{FromOption, Global};

/// Print a platform's facts and their evidence
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  platspec facts junie
  platspec facts junie --require hook_event:Stop --require field:agents:model
  platspec facts junie --explain PostToolUse --from ./junie-docs")]
pub struct FactsArgs {
    /// The platform
    name: String,
    #[command(flatten)]
    from: FromOption,
    /// Exit 1 unless this is in force: KIND:NAME or KIND:CAPABILITY:NAME
    #[arg(long, value_name = "FACT")]
    require: Vec<Selector>,
    /// Say where a term occurs, and why it was taken or left
    #[arg(long, value_name = "TERM", conflicts_with = "require", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    explain: Option<String>,
}

impl FactsArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let (project, docs) = (global.project()?, self.from.docs());
        if let Some(term) = self.explain {
            global.print(Report::Explain(&project.explain(&self.name, &docs, &term)?))?;
            return Ok(Exit::Clean);
        }
        let report = project.facts(&self.name, &docs, &self.require, global.today())?;
        global.print(Report::Facts(&report))?;
        Ok(Exit::of(&[], &report.findings))
    }
}
