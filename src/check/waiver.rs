//! Lets a finding stand, for a reason: by a comment in its file, or by a setting.

use serde::Deserialize;

use super::ShippedFolder;
use crate::finding::{Finding, Location, Rule, Severity};
use crate::model::{lines, place};

const KEYWORD: &str = "platspec-ignore";
const COMMENT_STARTS: [&str; 4] = ["<!--", "#", "//", "/*"];

/// One entry of a platform's `waive`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaiverSetting {
    /// The file, or a folder above it, as findings name it or from a shipped folder.
    pub file: String,
    /// The finding's rule.
    pub rule: Rule,
    /// The name that the finding is about, where the file has several of that rule.
    pub name: Option<String>,
    /// Why the file is right.
    pub reason: String,
}

impl WaiverSetting {
    /// Whether it is about something in one of the folders.
    pub(crate) fn lies_in(&self, folders: &[ShippedFolder]) -> bool {
        folders.iter().any(|folder| {
            folder.name.is_empty()
                || place::is_under(&self.file, &folder.name)
                || folder.path.join(&self.file).exists()
        })
    }

    /// Takes out the findings that it waives. Gives a warning if it cannot.
    pub(crate) fn apply(
        &self,
        folders: &[ShippedFolder],
        findings: &mut Vec<Finding>,
    ) -> Option<Finding> {
        let own = self.file.trim_start_matches("./").trim_end_matches('/');
        let names = folders.iter().map(|folder| folder.name_of(own));
        let names: Vec<_> = names.chain([own.to_owned()]).collect();
        let waives = |finding: &Finding| {
            let file = finding.location.as_ref().map_or("", |place| &place.file);
            finding.rule == self.rule
                && names.iter().any(|own| file == own || place::is_under(file, own))
                && self.name.iter().all(|name| finding.message.contains(&format!("`{name}`")))
        };
        let subject = format!("the waiver of {} in `{own}`", self.rule);
        waive(findings, &subject, &self.reason, waives)
    }
}

fn waive(
    findings: &mut Vec<Finding>,
    subject: &str,
    reason: &str,
    waives: impl Fn(&Finding) -> bool,
) -> Option<Finding> {
    if reason.trim().is_empty() {
        let message = format!("{subject} gives no reason, so it waives nothing");
        let finding = Finding::new(Severity::Warning, Rule::WaiverWithoutReason, message);
        return Some(finding.with_help("say why the file is right"));
    }
    let before = findings.len();
    findings.retain(|finding| !waives(finding));
    let unused =
        Finding::new(Severity::Warning, Rule::UnusedWaiver, format!("{subject} waives nothing"));
    (findings.len() == before).then(|| unused.with_help("remove it"))
}

/// Applies a file's `platspec-ignore: reason` comments. One covers its own line, or else the next,
/// or else what is said of the whole file.
pub(super) fn by_comments(file: &str, text: &str, findings: &mut Vec<Finding>) {
    if !text.contains(KEYWORD) {
        return;
    }
    let mut warnings = Vec::new();
    for (number, line) in (1..).zip(lines::of(text)) {
        let Some((before, after)) = line.text.split_once(KEYWORD) else { continue };
        // One in backticks is only on show.
        let mut starts =
            COMMENT_STARTS.iter().filter_map(|own| before.trim_end().strip_suffix(own));
        let Some(code) = starts.find(|code| !code.ends_with('`')) else { continue };
        let reason = after.trim_start().strip_prefix(':').unwrap_or_default();
        let reason =
            reason.split("-->").next().unwrap_or_default().trim_end().trim_end_matches("*/");
        let line_of = |finding: &Finding| finding.location.as_ref().map(|place| place.line);
        let covered = number + usize::from(code.trim().is_empty());
        let is_there = findings.iter().any(|own| line_of(own) == Some(covered));
        let waives = |own: &Finding| line_of(own) == Some(if is_there { covered } else { 1 });
        let place = Location { line: number, ..super::places::whole(file) };
        warnings.extend(waive(findings, "this waiver", reason, waives).map(|own| own.at(place)));
    }
    findings.extend(warnings);
}
