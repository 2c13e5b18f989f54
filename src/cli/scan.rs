//! `platspec scan`.

use std::path::PathBuf;

use platspec::ScanOptions;
use platspec::internals::report::Report;
use platspec::outcome::Exit;

use super::{FromOption, Global};

/// Read the docs, report drift, and check the spec
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  platspec scan junie                     what has changed, without writing
  platspec scan junie --apply             take the changes
  platspec scan                           every platform that is due
  platspec scan wren --from ./wren-docs   any agent, from a URL or a folder")]
pub struct ScanArgs {
    /// The platforms to scan [default: those that are due]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Scan every platform that is not retired, due or not
    #[arg(long, conflicts_with = "names")]
    all: bool,
    #[command(flatten)]
    from: FromOption,
    /// Read a gald3r crawl snapshot in place of the site
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    crawl_snapshot: Option<String>,
    /// Take the scan's date, and whether the crawl worked, from a gald3r crawl ledger
    #[arg(long, value_name = "FILE")]
    crawl_ledger: Option<PathBuf>,
    /// Write the snapshot, the spec and the tables
    #[arg(long)]
    apply: bool,
    /// Write nothing, which is the default
    #[arg(long, conflicts_with = "apply")]
    dry_run: bool,
    /// Accept that pages or most facts are really gone
    #[arg(long)]
    allow_shrink: bool,
    /// Keep facts whose place can no longer be read, as unconfirmed
    #[arg(long)]
    keep_unread: bool,
    /// Overwrite generated blocks that were edited by hand
    #[arg(long)]
    force: bool,
}

impl ScanArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let Self {
            names,
            all,
            from,
            crawl_snapshot,
            crawl_ledger: ledger,
            apply,
            allow_shrink,
            keep_unread,
            force,
            ..
        } = self;
        let docs = FromOption { from: from.from.or(crawl_snapshot) }.docs();
        let options =
            ScanOptions { names, all, docs, ledger, apply, allow_shrink, keep_unread, force };
        let report = global.project()?.scan(&options, global.today())?;
        global.print(Report::Scan(&report))?;
        Ok(report.exit())
    }
}
