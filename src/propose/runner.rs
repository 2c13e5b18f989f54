//! What GitHub's runner is told: the step's outputs, and the job summary.

use std::fs::OpenOptions;
use std::io::Write;

use super::{Proposal, ProposeError};
use crate::environment::variable;
use crate::report::{self, OutputFormat, Report, plain};

/// Appends to the files that `GITHUB_OUTPUT` and `GITHUB_STEP_SUMMARY` name, where they are set.
pub fn tell_runner(proposal: &Proposal) -> Result<(), ProposeError> {
    let outputs = [
        ("outcome", Some(proposal.outcome.as_str())),
        ("commit", proposal.commit.as_deref()),
        ("pull-request", proposal.pull_request.as_deref()),
        ("issue", proposal.issue.as_deref()),
    ];
    append("GITHUB_OUTPUT", |file| {
        outputs.iter().try_for_each(|(name, value)| {
            writeln!(file, "{name}={}", plain(value.unwrap_or_default()))
        })
    })?;
    append("GITHUB_STEP_SUMMARY", |file| {
        report::write(file, Report::Propose(proposal), OutputFormat::Markdown, false, None)
    })
}

fn append(
    name: &'static str,
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Result<(), ProposeError> {
    let Some(path) = variable(name) else { return Ok(()) };
    let file = OpenOptions::new().append(true).create(true).open(path);
    file.and_then(|mut file| write(&mut file)).map_err(|error| ProposeError::Write(name, error))
}
