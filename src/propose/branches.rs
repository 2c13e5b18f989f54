//! What the job commits: dates on the base branch, and all else on the pull request's.

use super::body::ThreadBody;
use super::{Destination, Open, ProposeError, ProposeJob, steps};
use crate::finding::{Finding, Rule, Severity};
use crate::outcome::{Outcome, PlatformScan};

const INTRODUCTION: &str = "platspec brought the snapshots, specs and tables up to date with the \
    docs. Quotes are the vendors' own words.\n\nMend contradicted lines on this branch: your \
    commits stay, and the next run stamps `last_doc_scan` once no line is false. platspec rewrites \
    this text on each run.";

/// What became of the commit of dates.
pub(super) enum Dates {
    Unchanged,
    Pushed(String),
    Refused(String),
}

impl Dates {
    pub fn pushed(self) -> Option<String> {
        if let Self::Pushed(commit) = self { Some(commit) } else { None }
    }
}

fn wrote(scan: &PlatformScan, file: &str) -> bool {
    file.starts_with(&steps::snapshot_folder(&scan.platform))
        || scan.files.iter().any(|change| change.file == file)
}

impl ProposeJob<'_> {
    /// Renews the dates of the clean platforms, and every Docs Fresh cell.
    ///
    /// A clean scan can also bring new quotes, which nobody has reviewed. So
    /// the stamped specs are rendered again from the old snapshots.
    pub(super) fn push_dates(&mut self) -> Result<Dates, ProposeError> {
        let project = &self.tree.project;
        self.tree.reset(&self.tip)?;
        for scan in self.platforms(Destination::Dates) {
            let folder = steps::snapshot_folder(&scan.platform);
            let is_spec = |file: &str| wrote(scan, file) && !file.starts_with(&folder);
            self.tree.take(&self.scanned, is_spec)?;
            steps::redate(project, &scan.platform, self.options.today)?;
        }
        steps::render(project, self.options)?;
        self.tree.take(&self.tip, |file| self.behind.iter().any(|behind| behind == file))?;
        if !self.tree.commit(&format!("Renew the specs' dates for {}", self.options.today))? {
            return Ok(Dates::Unchanged);
        }
        let commit = self.tree.head()?;
        if let Err(refusal) = self.checkout.push(&commit, self.base) {
            let message =
                format!("`{}` refused the dates, so they join the pull request", self.base);
            let note = Finding::new(Severity::Note, Rule::PushRefused, message);
            self.report.findings.push(Finding { label: Some(refusal.to_string()), ..note });
            return Ok(Dates::Refused(commit));
        }
        self.tip.clone_from(&commit);
        Ok(Dates::Pushed(commit))
    }

    /// Opens, updates or closes the pull request, and gives its URL while it is open.
    pub(super) fn pull_request(
        &mut self,
        mut pull: Open<'_>,
        dates: &Dates,
    ) -> Result<Option<String>, ProposeError> {
        let (forge, branch) = (self.checkout.forge, &self.options.branch);
        let earlier: Vec<String> = pull.body.platforms().map(String::from).collect();
        let (start, fates) = match dates {
            Dates::Refused(commit) => {
                (commit.clone(), &[Destination::Review, Destination::Dates][..])
            }
            Dates::Unchanged | Dates::Pushed(_) => (self.tip.clone(), &[Destination::Review][..]),
        };
        self.update(&mut pull.body, fates);
        let idle = pull.body.is_empty() && start == self.tip;
        if idle && pull.thread.is_none() {
            return Ok(None);
        }

        let title = match pull.body.subject().as_str() {
            "" => "Update the specs' dates".to_owned(),
            subject => format!("Update the spec of {subject}"),
        };
        match self.checkout.fetch(branch)? {
            Some(seen) if self.must_keep(&pull, &seen)? => {
                self.extend(&seen, &mut pull.body, &earlier, &title)?;
            }
            _ if idle => return pull.close(forge).map(|()| None),
            seen => self.rebuild(&start, seen.as_deref(), &title)?,
        }
        pull.publish(forge, &title, INTRODUCTION).map(Some)
    }

    /// Whether the branch holds work that this run could not make again.
    fn must_keep(&self, pull: &Open<'_>, seen: &str) -> Result<bool, ProposeError> {
        self.checkout.unshallow()?;
        if !self.checkout.has_foreign_commits(&self.tip, seen)? {
            return Ok(pull.body.has_kept());
        }
        // A squash leaves the commits on the branch, though the base has their content.
        Ok(pull.thread.is_some() || !self.checkout.forge.was_merged(pull.topic, seen)?)
    }

    /// Makes the branch anew, so that it never conflicts with the base.
    fn rebuild(&self, start: &str, seen: Option<&str>, message: &str) -> Result<(), ProposeError> {
        self.tree.reset(start)?;
        let reviewed: Vec<_> = self.platforms(Destination::Review).collect();
        self.tree.take(&self.scanned, |file| reviewed.iter().any(|scan| wrote(scan, file)))?;
        steps::render(&self.tree.project, self.options)?;
        self.tree.commit(message)?;
        if seen.map_or(Ok(false), |seen| self.tree.repeats(seen))? {
            return Ok(());
        }
        self.checkout.replace(&self.tree.head()?, &self.options.branch, seen)
    }

    /// Adds to the branch. It is scanned itself, since a person may have mended its lines.
    fn extend(
        &mut self,
        seen: &str,
        body: &mut ThreadBody,
        earlier: &[String],
        message: &str,
    ) -> Result<(), ProposeError> {
        let branch = &self.options.branch;
        self.tree.reset(seen)?;
        if !self.tree.merge(&self.tip, &format!("Merge {} into {branch}", self.base))? {
            let message = format!("`{branch}` conflicts with `{}`", self.base);
            let conflict = Finding::new(Severity::Warning, Rule::Conflict, message);
            self.report
                .findings
                .push(conflict.with_help("merge by hand, then run `platspec render`"));
        }
        let proposed: Vec<String> = body.platforms().map(String::from).collect();
        let judged =
            self.report.platforms.iter().filter(|scan| self.fate(scan) != Destination::Unjudged);
        let names: Vec<String> = judged
            .map(|scan| scan.platform.clone())
            .filter(|name| proposed.contains(name) || earlier.contains(name))
            .collect();
        if !names.is_empty() {
            for again in steps::scan(&self.tree.project, self.options, names)?.platforms {
                let mut platforms = self.report.platforms.iter_mut();
                let Some(scan) = platforms.find(|s| s.platform == again.platform) else { continue };
                if matches!(again.outcome, Outcome::Incomplete | Outcome::Error) {
                    *scan = again;
                } else {
                    // The changes still count from the base; the lines to mend are the branch's.
                    (scan.claims, scan.stamped) = (again.claims, again.stamped);
                }
                if proposed.contains(&scan.platform) {
                    body.set(scan);
                }
            }
        }
        steps::render(&self.tree.project, self.options)?;
        self.tree.commit(message)?;
        self.checkout.push(&self.tree.head()?, branch)
    }
}
