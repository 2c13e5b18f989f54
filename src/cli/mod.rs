//! The command line. Each subcommand has a file with its arguments, and no logic.

mod check;
mod compare;
mod completions;
mod demo;
mod facts;
mod init;
mod man;
mod propose;
mod render;
mod review;
mod scan;
mod schema;
mod status;
mod verify;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use platspec::Docs;
use platspec::internals::report::{self, OutputFormat, Report};
use platspec::outcome::{Exit, VerifyReport};
use platspec::time::Date;
use platspec::{Error, Project};

/// Keeps a PLATFORM_SPEC.md true to a coding agent's docs
#[derive(Debug, Parser)]
#[command(
    version,
    after_help = "Examples:
  platspec demo                 the whole job, offline, on a sample
  platspec scan junie --apply   read Junie's docs, and write its spec
  platspec status               what is fresh, and what is stale

Exit codes: 0 clean or applied, 1 findings, 2 wrong usage or an unreadable file, 3 incomplete"
)]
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
    /// The project's folder [default: the nearest project from here upwards]
    #[arg(long, short = 'C', global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    /// The output format
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: OutputFormat,
    /// The date to take for today [default: the UTC date]
    #[arg(long, global = true, value_name = "YYYY-MM-DD")]
    pub today: Option<Date>,
    /// Also list confirmed claims, unnamed facts and the evidence of a first scan
    #[arg(long, short, global = true)]
    pub verbose: bool,
}

impl Global {
    pub fn project(&self) -> platspec::Result<Project> {
        Project::open(self.root())
    }

    /// The folder that `--root` names, else the current one.
    pub fn folder(&self) -> &Path {
        self.root.as_deref().unwrap_or(Path::new("."))
    }

    /// The project's folder. One above the current folder is named, since reports count from it.
    pub fn root(&self) -> PathBuf {
        let Some((root, _)) = self.root_above() else { return self.folder().to_owned() };
        let name = report::plain(&root.to_string_lossy());
        _ = writeln!(io::stderr(), "note: using the project in {name}");
        root
    }

    /// A path that the user gave for a file in the project, counted from the project's folder.
    pub fn in_project(&self, path: PathBuf) -> PathBuf {
        self.root_above().map(|(_, below)| below.join(&path)).unwrap_or(path)
    }

    /// With no `--root`, the project that the current folder lies inside, and the way down from it.
    fn root_above(&self) -> Option<(PathBuf, PathBuf)> {
        let here = std::env::current_dir().ok().filter(|_| self.root.is_none())?;
        let root = Project::find(&here).filter(|root| *root != here)?;
        let below = here.strip_prefix(&root).ok()?.to_owned();
        Some((root, below))
    }

    pub fn today(&self) -> Date {
        self.today.unwrap_or_else(Date::today)
    }

    /// Prints a report in the chosen format.
    pub fn print(&self, report: Report<'_>) -> io::Result<()> {
        let mut out: Box<dyn Write> = if self.format == OutputFormat::Text {
            Box::new(anstream::stdout())
        } else {
            Box::new(io::stdout())
        };
        let root = self.root_above().map_or_else(|| self.folder().to_owned(), |(root, _)| root);
        unless_closed(report::write(&mut out, report, self.format, self.verbose, Some(&root)))
    }
}

/// Prints text as it is.
pub fn print(text: &str) -> io::Result<()> {
    unless_closed(io::stdout().write_all(text.as_bytes()))
}

/// A reader that has seen enough, as `head` has, is no error.
fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// The option of the commands that can read docs.
#[derive(Debug, clap::Args)]
pub struct FromOption {
    /// Read these docs in place of docs_url: a URL, a folder of pages, or a gald3r crawl snapshot
    #[arg(long, value_name = "SOURCE")]
    from: Option<String>,
}

impl FromOption {
    pub fn docs(self) -> Docs {
        Docs { from: self.from, progress: true }
    }
}

#[derive(Debug, Subcommand)]
enum Command {
    Demo(demo::DemoArgs),
    Init(init::InitArgs),
    Scan(scan::ScanArgs),
    Review(review::ReviewArgs),
    Facts(facts::FactsArgs),
    Verify(verify::VerifyArgs),
    Check(check::CheckArgs),
    Render(render::RenderArgs),
    Status(status::StatusArgs),
    Compare(compare::CompareArgs),
    Propose(propose::ProposeArgs),
    Schema(schema::SchemaArgs),
    Completions(completions::CompletionsArgs),
    Man(man::ManArgs),
}

pub fn main() -> ExitCode {
    let Cli { command, global } = Cli::parse();
    let result = match command {
        _ if global.format == OutputFormat::Html && !matches!(command, Command::Status(_)) => {
            Err(anyhow::anyhow!("only `status` has --format html; try --format markdown"))
        }
        Command::Scan(args) => args.run(&global),
        Command::Review(args) => args.run(&global),
        Command::Facts(args) => args.run(&global),
        Command::Verify(args) => args.run(&global),
        Command::Check(args) => args.run(&global),
        Command::Render(args) => args.run(&global),
        Command::Status(args) => args.run(&global),
        Command::Compare(args) => args.run(&global),

        Command::Demo(args) => args.run(&global),
        Command::Init(args) => args.run(&global),
        Command::Propose(args) => args.run(&global),
        Command::Schema(args) => args.run(&global),
        Command::Completions(args) => args.run(&global),
        Command::Man(args) => args.run(&global),
    };
    ExitCode::from(result.unwrap_or_else(|error| fail(error, &global)) as u8)
}

/// Says why a command failed. Docs that could not be read are findings, in any format.
fn fail(error: anyhow::Error, global: &Global) -> Exit {
    let error = error.downcast().unwrap_or_else(|other| Error::Usage(format!("{other:#}")));
    let message = error.to_string();
    let lines: Vec<_> = message.lines().map(report::plain).collect();
    _ = writeln!(io::stderr(), "error: {}", lines.join("\n  "));
    let exit = error.exit();
    if let Error::Incomplete(findings) = error {
        let mut ways_out: Vec<_> =
            findings.iter().filter_map(|finding| finding.help.as_deref()).collect();
        ways_out.dedup();
        ways_out
            .into_iter()
            .for_each(|help| _ = writeln!(io::stderr(), "help: {}", report::plain(help)));
        if global.format != OutputFormat::Text {
            _ = global.print(Report::Verify(&VerifyReport { findings, ..VerifyReport::default() }));
        }
    }
    exit
}
