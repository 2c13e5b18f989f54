//! `platspec verify`.

use std::path::PathBuf;

use platspec::internals::report::Report;
use platspec::outcome::Exit;

use super::{FromOption, Global};

/// Check hand-written documents line by line
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  platspec verify specs/junie/PLATFORM_SPEC.md
  platspec verify README.md docs
  platspec verify notes.txt --platform junie --from ./junie-docs")]
pub struct VerifyArgs {
    /// Markdown or plain text, or a folder of such files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The platform that they speak of [default: `platform` in each file's frontmatter, else each one that a statement is about]
    #[arg(long, value_name = "NAME")]
    platform: Option<String>,
    #[command(flatten)]
    from: FromOption,
}

impl VerifyArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let report =
            global.project()?.verify(&self.files, self.platform.as_deref(), &self.from.docs())?;
        global.print(Report::Verify(&report))?;
        Ok(Exit::of(&report.claims, &report.findings))
    }
}
