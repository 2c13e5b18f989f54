//! The command line. Each subcommand has a file with its arguments, and no logic.

mod completions;
mod demo;
mod init;
mod man;
mod propose;
mod schema;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use platspec::outcome::Exit;
use platspec::report::Format;
use platspec::time::Date;

/// Keeps a PLATFORM_SPEC.md true to a coding agent's docs
#[derive(Debug, Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

/// The options that every subcommand takes.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Global {
    /// The project's folder
    #[arg(long, short = 'C', global = true, value_name = "DIR", default_value = ".")]
    pub root: PathBuf,
    /// The output format
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// The date to take for today [default: the UTC date]
    #[arg(long, global = true, value_name = "YYYY-MM-DD")]
    pub today: Option<Date>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Demo(demo::Args),
    Init(init::Args),
    Propose(propose::Args),
    Schema(schema::Args),
    Completions(completions::Args),
    Man(man::Args),
}

pub fn main() -> ExitCode {
    let Cli { command, global } = Cli::parse();
    let result = match command {
        Command::Demo(args) => args.run(&global),
        Command::Init(args) => args.run(&global),
        Command::Propose(args) => args.run(&global),
        Command::Schema(args) => args.run(&global),
        Command::Completions(args) => args.run(&global),
        Command::Man(args) => args.run(&global),
    };
    ExitCode::from(result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        Exit::Usage
    }) as u8)
}
