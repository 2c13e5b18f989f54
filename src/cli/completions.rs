//! `platspec completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use platspec::outcome::Exit;

use super::{Cli, Global};

/// Print a completion script for a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  platspec completions zsh > ~/.zfunc/_platspec")]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self, _: &Global) -> anyhow::Result<Exit> {
        // The generator panics if a write fails, as on a closed pipe, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "platspec", &mut script);
        super::print(&String::from_utf8(script)?)?;
        Ok(Exit::Clean)
    }
}
