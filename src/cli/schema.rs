//! `platspec schema`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use platspec::internals::report::Schema;
use platspec::outcome::Exit;

use super::Global;

/// Print the JSON Schema of the snapshot or of a report
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  platspec schema scan > scan.schema.json")]
pub struct SchemaArgs {
    /// The snapshot, or the command whose report is meant
    #[arg(value_parser = PossibleValuesParser::new(Schema::ALL.iter().map(|schema| schema.as_str()))
        .try_map(|name| name.parse::<Schema>()))]
    document: Schema,
}

impl SchemaArgs {
    pub fn run(self, _: &Global) -> anyhow::Result<Exit> {
        super::print(&self.document.text())?;
        Ok(Exit::Clean)
    }
}
