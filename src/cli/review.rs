//! `platspec review`.

use std::io::{self, IsTerminal};

use platspec::Project;
use platspec::internals::report::{self, OutputFormat, Report};
use platspec::outcome::{Exit, ReviewReport};

use super::Global;

/// List what platspec is unsure of, and record your answers
#[derive(Debug, clap::Args)]
#[command(after_help = "\
On a terminal, with no --accept or --reject, it asks each question in turn.

Examples:
  platspec review junie
  platspec review junie --accept 3fa2c1 --reject 90be44")]
pub struct ReviewArgs {
    /// The platform
    name: String,
    /// Answer yes: the doubt's names are facts
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    accept: Vec<String>,
    /// Answer no: they are not
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    reject: Vec<String>,
}

impl ReviewArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let project = global.project()?;
        let accepted = self.accept.into_iter().map(|id| (id, true));
        let answers: Vec<_> =
            accepted.chain(self.reject.into_iter().map(|id| (id, false))).collect();
        let is_attended =
            io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal();
        if answers.is_empty() && is_attended && global.format == OutputFormat::Text {
            global.print(Report::Review(&ask(&project, &self.name)?))?;
        } else {
            global.print(Report::Review(&project.review(&self.name, &answers)?))?;
        }
        Ok(Exit::Clean)
    }
}

/// Saves each answer as it is given, so that an interruption loses none.
fn ask(project: &Project, name: &str) -> anyhow::Result<ReviewReport> {
    let mut report = project.review(name, &[])?;
    let doubts = report.doubts.clone();
    for (number, doubt) in (1..).zip(&doubts) {
        // An earlier answer can have settled it.
        if !report.doubts.contains(doubt) {
            continue;
        }
        anstream::eprint!("\n{}", report::question(doubt));
        let prompt = format!("{number} of {}: [y]es, [n]o, [s]kip, or [q]uit", doubts.len());
        let is_choice = |typed: &String| {
            typed
                .trim()
                .starts_with(['y', 'Y', 'n', 'N', 's', 'S', 'q', 'Q'])
                .then_some(())
                .ok_or("type y, n, s or q")
        };
        let typed: String =
            dialoguer::Input::new().with_prompt(prompt).validate_with(is_choice).interact()?;
        match typed.trim().to_lowercase().chars().next() {
            Some('q') => break,
            Some(choice @ ('y' | 'n')) => {
                let mut saved = project.review(name, &[(doubt.id.clone(), choice == 'y')])?;
                report.answered.append(&mut saved.answered);
                report = ReviewReport { answered: report.answered, ..saved };
            }
            _ => {}
        }
    }
    Ok(report)
}
