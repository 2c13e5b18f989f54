//! `platspec compare`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use platspec::fact::Capability;
use platspec::internals::report::{OutputFormat, Report};
use platspec::outcome::Exit;

use super::Global;

/// Show events by moment, and who reads each path and has each field
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  platspec compare --capability hooks
  platspec compare claude cursor --capability skills --format markdown")]
pub struct CompareArgs {
    /// The platforms to compare [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Show only this capability
    #[arg(long, value_delimiter = ',', ignore_case = true,
        value_parser = PossibleValuesParser::new(Capability::ALL.iter().map(|it| it.as_str()))
            .try_map(|name| name.parse::<Capability>()))]
    capability: Vec<Capability>,
}

impl CompareArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        anyhow::ensure!(
            !matches!(global.format, OutputFormat::Github | OutputFormat::Sarif),
            "`compare` has no findings to annotate; its formats are text, markdown and json"
        );
        let report = global.project()?.compare(&self.names, &self.capability)?;
        global.print(Report::Compare(&report))?;
        Ok(Exit::Clean)
    }
}
