//! A fact: one thing that a platform's docs state, with the words that prove it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use super::attribute::{Attribute, Attributes, Moment};
pub use super::kind::{Kind, KindRow};
pub(crate) use super::named::named;
use super::time::Date;

named! {
    /// What a fact is about.
    Capability {
        /// Commands that run at lifecycle events.
        Hooks = "hooks",
        /// Always-on instructions, guidelines and memory files.
        Rules = "rules",
        /// Instructions that are loaded on demand.
        Skills = "skills",
        /// User-defined slash commands, prompt files and workflows.
        Commands = "commands",
        /// Custom subagents.
        Agents = "agents",
        /// Model Context Protocol servers.
        Mcp = "mcp",
        /// Bundles of the other capabilities. Not rated.
        Extensions = "extensions",
        /// The general settings file. Not rated.
        Config = "config",
    }
}

impl Capability {
    /// The six capabilities that get a rating.
    pub const RATED: [Self; 6] =
        [Self::Hooks, Self::Rules, Self::Skills, Self::Commands, Self::Agents, Self::Mcp];

    /// Its name for people.
    pub fn label(self) -> &'static str {
        match self {
            Self::Hooks => "Hooks",
            Self::Rules => "Rules",
            Self::Skills => "Skills",
            Self::Commands => "Commands",
            Self::Agents => "Subagents",
            Self::Mcp => "MCP",
            Self::Extensions => "Extensions",
            Self::Config => "Settings",
        }
    }
}

named! {
    /// Whether a fact holds today.
    Status {
        /// Documented as working.
        Current = "current",
        /// Still works, and is called legacy or deprecated.
        Deprecated = "deprecated",
        /// Announced, and not there yet.
        Planned = "planned",
        /// Said to be gone.
        Removed = "removed",
        /// Said not to be read or supported.
        Ignored = "ignored",
    }
}

impl Status {
    /// Whether an integrator can rely on it today.
    pub fn in_force(self) -> bool {
        matches!(self, Self::Current | Self::Deprecated)
    }
}

named! {
    /// Whose files a path holds.
    Scope {
        /// Written from the project root.
        Project = "project",
        /// Written from the home folder.
        User = "user",
        /// An absolute path, for every user of a machine.
        System = "system",
    }
}

/// Where the docs say something.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Evidence {
    /// A deep link. For a folder with no known docs URL, the file's path in that folder.
    pub url: String,
    /// The page's path under the docs root, without extension.
    pub page: String,
    /// The heading that the link leads to, or the page's title. Empty where it is not known.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub heading: String,
    /// Whole words from that page. Empty where `vendor_text` is off.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub quote: String,
}

/// One documented thing. Its identity is its capability, kind and name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Fact {
    /// What it is about.
    pub capability: Capability,
    /// What sort of thing it is.
    pub kind: Kind,
    /// Its name as the docs spell it; a path is normalised.
    pub name: String,
    /// Whether it holds today.
    pub status: Status,
    /// What else the docs say of it.
    #[serde(flatten)]
    pub attributes: Attributes,
    /// For a path, whose files it holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scope: Option<Scope>,
    /// For a folder, what the docs show in it: `*.md`, `<name>/SKILL.md`, or `/` where they
    /// only show that it is a folder. Absent for a file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layout: Option<String>,
    /// The vendor's one-sentence description. Absent where `vendor_text` is off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// Added by a correction in `platspec.toml`, not extracted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_maintainer: bool,
    /// It stands in a list that the docs present as all there are, not in a sample or a "such as".
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closed: bool,
    /// For a folder, its `file_types` come from samples alone, so the agent may read others too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub types_only_shown: bool,
    /// The rules no longer find it, and the docs have not dropped it, so it stays.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unconfirmed: bool,
    /// The date of the scan that first found it. Absent where no scan stored it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<Date>,
    /// Where the docs say it, best first. Never empty.
    pub evidence: Vec<Evidence>,
}

impl Fact {
    /// A current fact with no attributes. There is no fact without evidence.
    pub fn new(
        capability: Capability,
        kind: Kind,
        name: impl Into<String>,
        evidence: Evidence,
    ) -> Self {
        Self {
            capability,
            kind,
            name: name.into(),
            status: Status::Current,
            attributes: Attributes::default(),
            scope: None,
            layout: None,
            summary: None,
            by_maintainer: false,
            closed: false,
            types_only_shown: false,
            unconfirmed: false,
            since: None,
            evidence: vec![evidence],
        }
    }

    /// What it is called, as in "hook event" or "agents field".
    pub fn noun(&self) -> String {
        self.kind.noun_for(self.capability)
    }

    /// What makes two facts the same fact, and the order that they are stored in.
    pub fn identity(&self) -> (Capability, Kind, &str) {
        (self.capability, self.kind, &self.name)
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.capability, self.kind, self.name)
    }
}
