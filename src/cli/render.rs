//! `platspec render`.

use platspec::RenderOptions;
use platspec::internals::report::{OutputFormat, Report};
use platspec::outcome::Exit;

use super::{Global, print};

/// Regenerate specs and tables from the snapshots, offline
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  platspec render
  platspec render --check
  platspec render --whole junie > PLATFORM_SPEC.new.md")]
pub struct RenderArgs {
    /// The platforms to render [default: all that have a snapshot]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Write nothing, and exit 1 if a file differs
    #[arg(long)]
    check: bool,
    /// Overwrite generated blocks that were edited by hand
    #[arg(long)]
    force: bool,
    /// Print this platform's spec from the template alone, and write nothing
    #[arg(long, value_name = "NAME", conflicts_with_all = ["names", "check", "force"])]
    whole: Option<String>,
}

impl RenderArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let Self { names, check, force, whole } = self;
        let project = global.project()?;
        if let Some(name) = whole {
            let spec = project.whole_spec(&name, global.today())?;
            print(&match global.format {
                OutputFormat::Json => {
                    format!("{:#}\n", serde_json::json!({"platform": name, "spec": spec}))
                }
                _ => spec,
            })?;
            return Ok(Exit::Clean);
        }
        let report = project.render(&RenderOptions { names, check, force }, global.today())?;
        global.print(Report::Render(&report))?;
        Ok(report.exit())
    }
}
