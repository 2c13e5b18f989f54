//! The scheduled job: scan what is due, and deliver each result where a maintainer will see it.
//!
//! Dates go straight to the base branch, anything else to the one pull request, and false lines
//! with no drift to the one issue.

mod body;
mod branches;
mod forge;
mod git;
mod runner;
mod steps;

use std::io;
use std::path::PathBuf;

use self::body::ThreadBody;
use self::forge::{Forge, Thread, ThreadKind};
use self::git::{Checkout, WorkTree};
use crate::finding::{Finding, Rule, Severity};
use crate::outcome::{Outcome, PlatformScan, Proposal, ScanReport};
use crate::pipeline::Docs;
use crate::report;
use crate::time::Date;

pub use runner::tell_runner;

const ISSUE_INTRODUCTION: &str = "The docs have not changed, but these lines of the spec or of \
    shipped files are wrong. Mend or waive each one. A false line in the spec holds `last_doc_scan` back. \
    platspec rewrites this text on each run, and closes the issue when nothing is left.";

/// What the job is asked to do.
#[derive(Clone, Debug)]
pub struct ProposeOptions {
    /// The project's folder, in a git checkout.
    pub root: PathBuf,
    /// The platforms to scan; with none, those that are due.
    pub names: Vec<String>,
    /// Whether to scan those that are not due too.
    pub all: bool,
    /// Where to read the docs.
    pub docs: Docs,
    /// Whether to accept that pages or most facts are really gone.
    pub allow_shrink: bool,
    /// Whether to keep, as unconfirmed, the facts whose place can no longer be read.
    pub keep_unread: bool,
    /// The branch to keep true; with none, the one that is checked out.
    pub base: Option<String>,
    /// The pull request's branch.
    pub branch: String,
    /// The day of the scan.
    pub today: Date,
}

/// Why the job, or one part of it, could not be done.
#[derive(Debug, thiserror::Error)]
pub enum ProposeError {
    /// A variable of the CI job is not set.
    #[error("{0} is not set: `propose` is for a CI job, and `scan --apply` for your own machine")]
    Variable(&'static str),
    /// No branch is checked out, or the remote lacks it, or it is the pull request's own.
    #[error("cannot take {0} as the base branch: name a branch of the remote with --base")]
    Base(String),
    /// A git command failed.
    #[error("`git {command}` failed: {cause}")]
    Git {
        /// The subcommand.
        command: String,
        /// What git said.
        cause: String,
    },
    /// A call of the API failed.
    #[error("the API call {call} failed: {cause}")]
    Api {
        /// The method and path.
        call: String,
        /// The status and answer, or why there was none.
        cause: String,
    },
    /// A temporary folder or one of the runner's files cannot be written.
    #[error("cannot write {0}: {1}")]
    Write(&'static str, io::Error),
    /// The project cannot be read.
    #[error(transparent)]
    Project(#[from] crate::Error),
}

/// Where one platform's result goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Destination {
    /// Skipped or incomplete: whatever was proposed for it before stands.
    Unjudged,
    /// Only its dates change.
    Dates,
    /// To the pull request.
    Review,
    /// To the issue.
    Mend,
}

/// The pull request or the issue, and what it says so far.
struct Open<'a> {
    topic: ThreadKind<'a>,
    thread: Option<Thread>,
    body: ThreadBody,
}

/// One run, once the base branch is scanned.
struct ProposeJob<'a> {
    options: &'a ProposeOptions,
    checkout: Checkout<'a>,
    tree: WorkTree,
    base: &'a str,
    /// The base branch's last commit.
    tip: String,
    /// The files that `render` would change there even with no scan.
    behind: Vec<String>,
    /// The git tree of all that the scan wrote.
    scanned: String,
    report: ScanReport,
}

/// Runs the job on the repository that the CI job's variables describe.
pub fn propose(options: &ProposeOptions) -> Result<Proposal, ProposeError> {
    let forge = Forge::from_environment(&options.root)?;
    let checkout = Checkout { root: &options.root, forge: &forge };
    let base = options.base.clone().or(checkout.branch()?).or(forge.job_branch.clone());
    let base = base.ok_or_else(|| ProposeError::Base("a detached head".into()))?;
    let tip = checkout.fetch(&base)?.filter(|_| base != options.branch);
    let tip = tip.ok_or_else(|| ProposeError::Base(format!("`{base}`")))?;

    let pull =
        Open::find(&forge, ThreadKind::PullRequest { branch: &options.branch, base: &base })?;
    let issue = Open::find(&forge, ThreadKind::Issue)?;
    let pending: Vec<&str> = pull.body.platforms().chain(issue.body.platforms()).collect();
    let mut job = ProposeJob::scan(options, checkout, &base, tip, &pending)?;

    let dates = job.attempt(ProposeJob::push_dates);
    let pull_request =
        dates.as_ref().and_then(|dates| job.attempt(|job| job.pull_request(pull, dates)));
    let issue = job.attempt(|job| job.issue(issue));
    Ok(job.finish(dates.and_then(branches::Dates::pushed), pull_request.flatten(), issue.flatten()))
}

impl<'a> Open<'a> {
    fn find(forge: &Forge, topic: ThreadKind<'a>) -> Result<Self, ProposeError> {
        let read = |thread: &Thread| ThreadBody::parse(thread.body.as_deref().unwrap_or_default());
        // The branch makes a pull request the job's own; a label alone does not.
        let own = |thread: &Thread| {
            !matches!(topic, ThreadKind::Issue) || (thread.is_issue() && !read(thread).is_empty())
        };
        let thread = forge.open_threads(topic)?.into_iter().find(own);
        Ok(Self { topic, body: thread.as_ref().map(read).unwrap_or_default(), thread })
    }

    /// Opens or updates it, and gives its URL.
    fn publish(
        &self,
        forge: &Forge,
        title: &str,
        introduction: &str,
    ) -> Result<String, ProposeError> {
        let body = self.body.markdown(introduction);
        Ok(forge.publish(self.topic, self.thread.as_ref(), title, &body)?.url)
    }

    fn close(&self, forge: &Forge) -> Result<(), ProposeError> {
        self.thread.iter().try_for_each(|thread| forge.close(self.topic, thread))
    }
}

impl<'a> ProposeJob<'a> {
    /// Scans what is due, and the `pending` platforms too, so that no open thread goes out of date.
    fn scan(
        options: &'a ProposeOptions,
        checkout: Checkout<'a>,
        base: &'a str,
        tip: String,
        pending: &[&str],
    ) -> Result<Self, ProposeError> {
        let tree = checkout.work_tree(&tip)?;
        let behind = steps::behind(&tree.project, options)?;
        let mut report = steps::scan(&tree.project, options, options.names.clone())?;
        let waits =
            |s: &PlatformScan| s.outcome == Outcome::Skipped && pending.contains(&&*s.platform);
        let names: Vec<String> =
            report.platforms.extract_if(.., |scan| waits(scan)).map(|scan| scan.platform).collect();
        if !names.is_empty() {
            report.platforms.extend(steps::scan(&tree.project, options, names)?.platforms);
            report.platforms.sort_by(|a, b| a.platform.cmp(&b.platform));
        }
        for scan in &mut report.platforms {
            for change in scan.files.iter().filter(|change| behind.contains(&change.file)) {
                let message =
                    format!("`{}` was behind its snapshot, and is rendered again", change.file);
                scan.findings.push(Finding::new(Severity::Note, Rule::Behind, message));
            }
        }
        let scanned = tree.record()?;
        Ok(Self { options, checkout, tree, base, tip, behind, scanned, report })
    }

    fn fate(&self, scan: &PlatformScan) -> Destination {
        let more_than_dates = scan.needs_review
            || !scan.rule_changes.is_empty()
            || scan
                .findings
                .iter()
                .any(|finding| [Rule::SourceChanged, Rule::Behind].contains(&finding.rule));
        let faulty = scan.findings.iter().any(|finding| finding.severity == Severity::Error);
        match scan.outcome {
            _ if !scan.applied => Destination::Unjudged,
            Outcome::Drift => Destination::Review,
            _ if more_than_dates => Destination::Review,
            Outcome::Clean if !faulty => Destination::Dates,
            _ => Destination::Mend,
        }
    }

    fn platforms(&self, fate: Destination) -> impl Iterator<Item = &PlatformScan> {
        self.report.platforms.iter().filter(move |scan| self.fate(scan) == fate)
    }

    /// Puts the platforms of these fates into a body, in place of all that this run has judged.
    fn update(&self, body: &mut ThreadBody, fates: &[Destination]) {
        body.retain(|name| match self.report.platforms.iter().find(|scan| scan.platform == name) {
            Some(scan) => self.fate(scan) == Destination::Unjudged,
            // With no names given, a platform that is not even listed has left the project.
            None => !self.options.names.is_empty(),
        });
        fates.iter().flat_map(|&fate| self.platforms(fate)).for_each(|scan| body.set(scan));
    }

    fn issue(&mut self, mut issue: Open<'_>) -> Result<Option<String>, ProposeError> {
        self.update(&mut issue.body, &[Destination::Mend]);
        if issue.body.is_empty() {
            return issue.close(self.checkout.forge).map(|()| None);
        }
        let title = format!("Lines to mend for {}", issue.body.subject());
        issue.publish(self.checkout.forge, &title, ISSUE_INTRODUCTION).map(Some)
    }

    /// Turns the failure of one delivery into a finding, so that the others are still made.
    fn attempt<T>(
        &mut self,
        delivery: impl FnOnce(&mut Self) -> Result<T, ProposeError>,
    ) -> Option<T> {
        let failure = |error: ProposeError| {
            Finding::new(Severity::Error, Rule::Undelivered, error.to_string()).with_help(
                "check that the token may write contents, pull requests and issues, and on GitHub \
                 that Actions may create pull requests; the next run tries again",
            )
        };
        delivery(self).map_err(|error| self.report.findings.push(failure(error))).ok()
    }

    fn finish(
        self,
        commit: Option<String>,
        pull_request: Option<String>,
        issue: Option<String>,
    ) -> Proposal {
        let mut scan = self.report;
        // They were written in the temporary tree, and the commits show what became of them.
        scan.files.clear();
        scan.platforms.iter_mut().for_each(|platform| platform.files.clear());
        let failed = report::errors(&scan.findings) > 0;
        let outcome = [
            Outcome::Incomplete,
            Outcome::Error,
            Outcome::Drift,
            Outcome::Contradicted,
            Outcome::Clean,
        ]
        .into_iter()
        .find(|&outcome| {
            (failed && outcome == Outcome::Error)
                || scan.platforms.iter().any(|s| s.outcome == outcome)
        });
        Proposal { outcome: outcome.unwrap_or(Outcome::Skipped), commit, pull_request, issue, scan }
    }
}
