//! What a finding can be about. Reports show each rule's name, and SARIF its sentence too.

use super::named::named;

macro_rules! rules {
    ($(#[doc = $about:literal] $variant:ident = $text:literal,)+) => {
        named! {
            /// What a finding is about. The names are stable, and a release can add more.
            Rule { $(#[doc = $about] $variant = $text,)+ }
        }

        impl Rule {
            /// What it means, in one sentence.
            pub fn describe(self) -> &'static str {
                match self { $(Self::$variant => $about.trim_ascii()),+ }
            }
        }
    };
}

rules! {
    /// The docs say otherwise than a hand-written line.
    Contradicted = "contradicted",
    /// The docs say the same as a hand-written line.
    Confirmed = "confirmed",
    /// The docs do not touch a hand-written line.
    NotFound = "not-found",
    /// The vendor has changed a fact or a rating.
    Drift = "drift",
    /// platspec reads the same words differently than at the last scan.
    RuleChange = "rule-change",
    /// The words of a section of the docs have changed.
    SectionChanged = "section-changed",
    /// platspec is unsure whether some names are facts.
    Doubt = "doubt",
    /// A fact is no longer found, and the docs have not dropped it.
    Unconfirmed = "unconfirmed",
    /// The docs describe a capability, and gave no fact on it.
    NoFacts = "no-facts",
    /// A fact that `--require` names is not in force.
    Required = "required",
    /// A correction or an answer in the settings no longer applies.
    StaleCorrection = "stale-correction",
    /// platspec cannot tell its own changes from the vendor's.
    Upgrade = "upgrade",
    /// The docs could not be read well enough to judge.
    Incomplete = "incomplete",
    /// A page that may hold facts could not be read.
    UnreadPage = "unread-page",
    /// A tab has no content until a script runs.
    UnreadTab = "unread-tab",
    /// A page still answers, and nothing lists it any more.
    UnlistedPage = "unlisted-page",
    /// A page's facts are on other pages now.
    MovedPage = "moved-page",
    /// The docs have moved to another URL for good.
    MovedDocs = "moved-docs",
    /// A sitemap or another list of pages could not be read.
    IndexFailed = "index-failed",
    /// A link leads to no page.
    DeadLink = "dead-link",
    /// A link leads to a page that has moved.
    MovedLink = "moved-link",
    /// This scan reads another source than the last one did.
    SourceChanged = "source-changed",
    /// This crawl is older than the one that the project holds.
    OlderCrawl = "older-crawl",
    /// A platform is not due, or is retired.
    Skipped = "skipped",
    /// A spec is past its age limit.
    Stale = "stale",
    /// A spec is dated after its snapshot.
    OlderSnapshot = "older-snapshot",
    /// A file differs from what its snapshots give.
    OutOfDate = "out-of-date",
    /// A generated block was edited by hand.
    EditedBlock = "edited-block",
    /// A formatter has put a spec's frontmatter on one line.
    FlattenedFrontmatter = "flattened-frontmatter",
    /// The platform that parity compares with cannot be read.
    Reference = "reference",
    /// An entry in gald3r's files differs from the docs.
    Override = "override",
    /// A document is not checked, since its platform has no snapshot.
    NoSnapshot = "no-snapshot",
    /// A document is not checked, since it names no platform that has a snapshot.
    NoPlatform = "no-platform",
    /// A document speaks of other agents, so only what it says of the platform by name is checked.
    SeveralAgents = "several-agents",
    /// A waiver waives nothing.
    UnusedWaiver = "unused-waiver",
    /// A file cannot be read or written.
    Unreadable = "unreadable",
    /// There is no project here.
    NoProject = "no-project",
    /// The docs give no folder for a file that was asked for.
    NoFolder = "no-folder",
    /// A spec was behind its snapshot before the scan.
    Behind = "behind",
    /// The base branch refused the commit of dates.
    PushRefused = "push-refused",
    /// The pull request's branch conflicts with the base.
    Conflict = "conflict",
    /// A result could not be pushed or posted.
    Undelivered = "undelivered",
    /// A waiver gives no reason, so it waives nothing.
    WaiverWithoutReason = "waiver-without-reason",
    /// A shipped hook is on an event that the docs do not list.
    UnknownEvent = "unknown-event",
    /// A shipped matcher or field has a value that the docs do not list.
    UnknownValue = "unknown-value",
    /// A shipped subagent names a tool that the docs do not list.
    UnknownTool = "unknown-tool",
    /// A shipped file has a key that the docs do not name.
    UnknownField = "unknown-field",
    /// A shipped command has a placeholder that the docs do not give.
    UnknownArgument = "unknown-argument",
    /// A shipped file lacks a field that the docs require.
    MissingField = "missing-field",
    /// The agent does not read a shipped file where it is.
    UnreadFile = "unread-file",
    /// A shipped file relies on something that the docs call deprecated.
    Legacy = "legacy",
    /// A shipped file could not be checked.
    Unchecked = "unchecked",
    /// There was no shipped file to check.
    NoFiles = "no-files",
}
