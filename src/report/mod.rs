//! Reports for people and machines, all from the same findings.
//!
//! `layout` decides what a person is told, and `terminal` and `markdown` dress it. `findings`
//! flattens the same report for `github` and `sarif`. `json` prints it as it is.

mod findings;
mod github;
mod json;
mod layout;
mod markdown;
mod plain;
mod repository;
mod sarif;
mod terminal;
mod wording;

use std::io;

pub(crate) use findings::errors;
pub use json::{FORMAT_VERSION, Schema};
pub use plain::plain;

use crate::model::doubt::Doubt;
use crate::outcome::Proposal;
use crate::outcome::{CheckReport, CompareReport, InitReport};
use crate::outcome::{
    ExplainReport, FactsReport, PlatformScan, RenderReport, ReviewReport, ScanReport, StatusReport,
    VerifyReport,
};

/// GitHub refuses a body of more characters than this. Counting bytes errs on the safe side.
pub(crate) const BODY_LIMIT: usize = 65_536;

/// An output format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum OutputFormat {
    /// For a terminal
    #[default]
    Text,
    /// For programs; `platspec schema` describes it
    Json,
    /// For a pull request, an issue or a job summary
    Markdown,
    /// GitHub Actions annotations
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// One self-contained page (status only)
    Html,
}

/// Any command's result.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(untagged)]
pub enum Report<'a> {
    /// Of `scan`.
    Scan(&'a ScanReport),
    /// Of `facts`.
    Facts(&'a FactsReport),
    /// Of `facts --explain`.
    Explain(&'a ExplainReport),
    /// Of `review`.
    Review(&'a ReviewReport),
    /// Of `verify`.
    Verify(&'a VerifyReport),
    /// Of `check`.
    Check(&'a CheckReport),
    /// Of `render`.
    Render(&'a RenderReport),
    /// Of `status`.
    Status(&'a StatusReport),
    /// Of `compare`.
    Compare(&'a CompareReport),
    /// Of `propose`.
    Propose(&'a Proposal),
    /// Of `init`.
    Init(&'a InitReport),
}

/// Writes a report. Text has ANSI colours, for `anstream` to strip; `verbose` adds the claims that
/// are confirmed or not found. The HTML page comes from the renderer instead. Given the
/// `project`'s folder, annotations and SARIF count their paths from the top of its repository.
pub fn write(
    out: &mut dyn io::Write,
    report: Report<'_>,
    format: OutputFormat,
    verbose: bool,
    project: Option<&std::path::Path>,
) -> io::Result<()> {
    let repository = || project.and_then(repository::RepositoryTop::around).unwrap_or_default();
    let text = match format {
        OutputFormat::Text => terminal::text(&layout::of(report, verbose)),
        OutputFormat::Markdown => markdown::within(&layout::of(report, verbose), BODY_LIMIT),
        OutputFormat::Json => json::report(report)?,
        OutputFormat::Github => github::annotations(&findings::of(report, verbose), &repository()),
        OutputFormat::Sarif => {
            json::pretty(&sarif::log(&findings::of(report, verbose), &repository()))?
        }
        OutputFormat::Html => {
            let advice = "only `status` has --format html; try --format markdown";
            return Err(io::Error::new(io::ErrorKind::InvalidInput, advice));
        }
    };
    out.write_all(text.as_bytes())
}

/// One doubt as a terminal shows it, with ANSI colours.
pub fn question(doubt: &Doubt) -> String {
    terminal::text(&layout::of_doubt(doubt))
}

/// One platform's part of a pull request or an issue, in at most `limit` bytes.
pub(crate) fn platform_markdown(scan: &PlatformScan, limit: usize) -> String {
    markdown::within(&layout::of_platform(scan), limit)
}
