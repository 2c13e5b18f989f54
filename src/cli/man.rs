//! `platspec man`.

use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;
use platspec::outcome::Exit;

use super::{Cli, Global};

/// Print the man page, or write one for each command
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  platspec man | man -l -
  platspec man --dir ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write platspec.1, platspec-scan.1 and the rest into this folder
    #[arg(long)]
    dir: Option<PathBuf>,
}

impl ManArgs {
    pub fn run(self, _: &Global) -> anyhow::Result<Exit> {
        match self.dir {
            None => super::unless_closed(
                clap_mangen::Man::new(Cli::command()).render(&mut std::io::stdout()),
            )?,
            Some(dir) => std::fs::create_dir_all(&dir)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &dir))
                .with_context(|| format!("cannot write man pages to {}", dir.display()))?,
        }
        Ok(Exit::Clean)
    }
}
