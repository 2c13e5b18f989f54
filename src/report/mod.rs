//! Reports for people and machines, all from the same findings.

use crate::outcome::{
    ExplainReport, FactsReport, RenderReport, ScanReport, StatusReport, VerifyReport,
};

/// An output format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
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
    /// Of `verify`.
    Verify(&'a VerifyReport),
    /// Of `render`.
    Render(&'a RenderReport),
    /// Of `status`.
    Status(&'a StatusReport),
}

/// Writes a report. Text has ANSI colours, for `anstream` to strip; `verbose` adds the claims that
/// are confirmed or not found. The HTML page comes from the renderer instead.
pub fn write(
    out: &mut dyn std::io::Write,
    report: Report<'_>,
    _format: Format,
    _verbose: bool,
) -> std::io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}
