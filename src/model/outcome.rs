//! What each command comes to, as plain data. `--format json` prints these as they are.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::edition::Note;
use crate::fact::{Capability, Fact, Moment, named};
use crate::finding::{Finding, Rule, Severity};
pub use crate::model::change::{Change, ChangeKind, Difference, SectionChange};
pub use crate::model::claim::{Claim, Missing, Verdict};
pub use crate::model::doubt::{Doubt, GroupAddress};
pub use crate::model::origin::{Origin, SourceKind};
use crate::rating::{Level, Rating};
use crate::time::{Date, Freshness};

/// An exit code. With several platforms the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Clean, or the changes were applied.
    #[default]
    Clean = 0,
    /// Drift that was not applied, a contradicted line, or a failed check.
    Findings = 1,
    /// Wrong usage, or a project file that cannot be read.
    Usage = 2,
    /// The docs could not be read well enough to judge.
    Incomplete = 3,
}

impl Exit {
    /// The code that these claims and findings call for.
    pub fn of(claims: &[Claim], findings: &[Finding]) -> Self {
        let false_lines = claims
            .iter()
            .filter(|claim| claim.verdict == Verdict::Contradicted)
            .map(|_| Self::Findings);
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
        // A shipped file that cannot be read has a place, and is a finding like any other.
        let is_usage = |own: &Finding| own.rule == Rule::Unreadable && own.location.is_none();
        let errors = errors.map(|own| if is_usage(own) { Self::Usage } else { Self::Findings });
        false_lines.chain(errors).max().unwrap_or_default()
    }
}

named! {
    /// What the scan of one platform came to.
    Outcome {
        /// Nothing changed, and no line is false.
        Clean = "clean",
        /// Facts or ratings changed.
        Drift = "drift",
        /// No drift, but a line of the spec is false.
        Contradicted = "contradicted",
        /// The docs could not be read well enough to judge.
        Incomplete = "incomplete",
        /// Not due, or retired.
        Skipped = "skipped",
        /// One of its project files cannot be read or written.
        Error = "error",
    }
}

/// A file that was written, or would be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FileChange {
    /// The file, from the project root, with forward slashes.
    pub file: String,
    /// A unified diff, for a spec or table that exists and was not written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

/// The scan of one platform.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct PlatformScan {
    /// The platform's name.
    pub platform: String,
    /// What it came to.
    pub outcome: Outcome,
    /// What was read.
    pub source: Option<Origin>,
    /// How many pages were read.
    pub pages: usize,
    /// The date of the snapshot that it was compared with; absent on a first scan.
    pub since: Option<Date>,
    /// Whether its files were written.
    pub applied: bool,
    /// Whether `last_doc_scan` was stamped.
    pub stamped: bool,
    /// What the vendor changed.
    pub changes: Vec<Change>,
    /// What differs only because platspec's rules changed. Never drift.
    pub rule_changes: Vec<Change>,
    /// Changed sections and new code terms. Never drift.
    pub sections: Vec<SectionChange>,
    /// Whether a person should read the result although no fact changed: words that the spec quotes
    /// or rests on differ, or there is a new doubt. `propose` then pushes no date.
    #[serde(default)]
    pub needs_review: bool,
    /// The open doubts, the most useful first.
    #[serde(default)]
    pub doubts: Vec<Doubt>,
    /// The claims of its specs.
    pub claims: Vec<Claim>,
    /// The facts that its spec never names.
    pub missing: Vec<Missing>,
    /// All else: why it is incomplete or skipped, dead links, edited blocks. The rule
    /// `source-changed` is shown first.
    pub findings: Vec<Finding>,
    /// Its files that were written, or that `--apply` would write.
    pub files: Vec<FileChange>,
}

impl PlatformScan {
    /// A scan with nothing in it but findings.
    pub(crate) fn new(platform: &str, outcome: Outcome, findings: Vec<Finding>) -> Self {
        Self {
            platform: platform.to_owned(),
            outcome,
            source: None,
            pages: 0,
            since: None,
            applied: false,
            stamped: false,
            changes: vec![],
            rule_changes: vec![],
            sections: vec![],
            needs_review: false,
            doubts: vec![],
            claims: vec![],
            missing: vec![],
            findings,
            files: vec![],
        }
    }

    /// The exit code that it calls for.
    pub fn exit(&self) -> Exit {
        let own = match self.outcome {
            Outcome::Incomplete => Exit::Incomplete,
            Outcome::Drift if !self.applied => Exit::Findings,
            _ => Exit::Clean,
        };
        own.max(Exit::of(&self.claims, &self.findings))
    }
}

/// The result of `scan`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ScanReport {
    /// The day of the scan.
    pub date: Date,
    /// Each platform, by name.
    pub platforms: Vec<PlatformScan>,
    /// The shared tables that were written, or that `--apply` would write.
    pub files: Vec<FileChange>,
    /// Findings that belong to no one platform.
    pub findings: Vec<Finding>,
}

impl ScanReport {
    /// The highest exit code of any platform.
    pub fn exit(&self) -> Exit {
        self.platforms.iter().map(PlatformScan::exit).fold(Exit::of(&[], &self.findings), Exit::max)
    }
}

/// The result of `facts`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FactsReport {
    /// The platform's name.
    pub platform: String,
    /// The day that the docs were read.
    pub date: Date,
    /// What was read.
    pub source: Origin,
    /// Each capability's level.
    pub ratings: BTreeMap<Capability, Level>,
    /// The grounds for each level.
    pub rating_details: BTreeMap<Capability, Rating>,
    /// The facts.
    pub facts: Vec<Fact>,
    /// The quoted notes.
    pub notes: Vec<Note>,
    /// The open questions, the most useful first.
    pub doubts: Vec<Doubt>,
    /// Unmet `--require`s, stale corrections, and capabilities that gave no fact.
    pub findings: Vec<Finding>,
}

/// One place where a term occurs, and what became of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Occurrence {
    /// A deep link.
    pub url: String,
    /// The words around the term.
    pub quote: String,
    /// Whether it gave a fact.
    pub taken: bool,
    /// Why it was taken or left.
    pub reason: String,
    /// The signals that add up to its score; none where it was no candidate.
    pub signals: Vec<&'static super::signal::Signal>,
}

/// The result of `facts --explain`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ExplainReport {
    /// The platform's name.
    pub platform: String,
    /// The term asked about.
    pub term: String,
    /// Where it occurs.
    pub occurrences: Vec<Occurrence>,
    /// Whether it was sought in a snapshot that stores only a part of the text.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(default)]
    pub abridged: bool,
}

/// A doubt, and what the maintainer said to it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Answered {
    /// The question.
    #[serde(flatten)]
    pub doubt: Doubt,
    /// Whether its names are facts.
    pub accept: bool,
}

/// The result of `review`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ReviewReport {
    /// The platform's name.
    pub platform: String,
    /// The doubts that are still open, the most useful first.
    pub doubts: Vec<Doubt>,
    /// The answers that this run recorded.
    pub answered: Vec<Answered>,
    /// The file that they went into.
    pub files: Vec<FileChange>,
}

/// Lists of names, each under a name.
pub type NameLists = BTreeMap<String, Vec<String>>;

/// The result of `compare`. It holds facts in force only.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CompareReport {
    /// The platforms that were compared.
    pub platforms: Vec<String>,
    /// Those with no snapshot, of which nothing is known.
    pub unknown: Vec<String>,
    /// For each moment, each platform's events.
    pub moments: BTreeMap<Moment, NameLists>,
    /// Each platform's events that have no known moment.
    pub unplaced: NameLists,
    /// For each capability, the platforms that read each path.
    pub paths: BTreeMap<Capability, NameLists>,
    /// For each capability, the platforms that have each field.
    pub fields: BTreeMap<Capability, NameLists>,
    /// For each platform that has any, how many open doubts bear on this comparison.
    pub open_doubts: BTreeMap<String, usize>,
}

/// The result of `verify`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct VerifyReport {
    /// The claims of every document given.
    pub claims: Vec<Claim>,
    /// The facts that they never name.
    pub missing: Vec<Missing>,
    /// Those of them that a spec never names. Other documents need not name every fact.
    #[serde(skip)]
    pub missing_in_specs: Vec<Missing>,
    /// Warnings.
    pub findings: Vec<Finding>,
}

/// The files that were checked for one platform.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CheckedFiles {
    /// The platform's name.
    pub platform: String,
    /// The files that it reads, from the project root, sorted.
    pub files: Vec<String>,
}

/// The result of `check`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CheckReport {
    /// What was checked.
    pub platforms: Vec<CheckedFiles>,
    /// What is wrong, by file and line. A `source` holds only the name that is meant, and its key.
    pub findings: Vec<Finding>,
}

impl CheckReport {
    /// The exit code that it calls for.
    pub fn exit(&self) -> Exit {
        Exit::of(&[], &self.findings)
    }
}

/// The result of `render`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RenderReport {
    /// Whether the files were written; false under `--check`.
    pub applied: bool,
    /// The files that differed.
    pub files: Vec<FileChange>,
    /// Edited blocks, unreadable files and the like.
    pub findings: Vec<Finding>,
}

impl RenderReport {
    /// The exit code that it calls for.
    pub fn exit(&self) -> Exit {
        let differs = !self.applied && !self.files.is_empty();
        Exit::of(&[], &self.findings).max(if differs { Exit::Findings } else { Exit::Clean })
    }
}

/// One platform's row in the capability table.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlatformStatus {
    /// The platform's name.
    pub platform: String,
    /// Its name for people.
    pub display_name: String,
    /// Other spellings of its name, which a table may use.
    pub aliases: Vec<String>,
    /// Its `docs_url`.
    pub docs_url: Option<String>,
    /// Each capability's level: the spec's summary row, and the snapshot for the rest.
    pub ratings: BTreeMap<Capability, Level>,
    /// The maintainer's overall verdict: its spec's `status`.
    pub status: Option<Level>,
    /// Its `last_doc_scan`.
    pub last_doc_scan: Option<Date>,
    /// Days since then.
    pub age_days: Option<i64>,
    /// Its age limit.
    pub max_age_days: u32,
    /// Where it stands under the age policy.
    pub freshness: Freshness,
    /// A retired platform is never due or stale.
    pub retired: bool,
}

/// The result of `status`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct StatusReport {
    /// The day that ages count to.
    pub date: Date,
    /// Each platform, by name.
    pub platforms: Vec<PlatformStatus>,
    /// Stale platforms under `--check`, and unreadable files.
    pub findings: Vec<Finding>,
}

/// The result of `propose`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Proposal {
    /// The gravest outcome of any platform, or `error` if a result could not be delivered.
    pub outcome: Outcome,
    /// The commit of dates that was pushed to the base branch.
    pub commit: Option<String>,
    /// The URL of the open pull request.
    pub pull_request: Option<String>,
    /// The URL of the open issue.
    pub issue: Option<String>,
    /// The scan of the base branch.
    #[serde(flatten)]
    pub scan: ScanReport,
}

impl Proposal {
    /// What was found and delivered is no failure of the job; what could not be is.
    pub fn exit(&self) -> Exit {
        match self.outcome {
            Outcome::Incomplete => Exit::Incomplete,
            Outcome::Error => Exit::Usage,
            Outcome::Drift | Outcome::Contradicted | Outcome::Clean | Outcome::Skipped => {
                Exit::Clean
            }
        }
    }
}

/// The result of `init`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct InitReport {
    /// The files that were written.
    pub created: Vec<String>,
    /// The files that were there already, and are unchanged.
    pub kept: Vec<String>,
    /// What is left for the maintainer to do, in order.
    pub steps: Vec<String>,
    /// What was asked for and not written.
    pub findings: Vec<Finding>,
}
