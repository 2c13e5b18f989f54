//! How well a platform supports a capability, and why.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fact::{Evidence, named};

named! {
    /// How well a capability is supported.
    Level {
        /// Documented as available.
        Native = "native",
        /// Documented, but early access, deprecated, or (hooks) with no event before a tool call.
        Partial = "partial",
        /// The docs say that it is not supported.
        Unsupported = "unsupported",
        /// The docs do not say.
        Unknown = "unknown",
    }
}

impl Level {
    /// The symbol in specs and tables.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Native => "✅",
            Self::Partial => "⚠️",
            Self::Unsupported => "❌",
            Self::Unknown => "❓",
        }
    }

    /// The level of a cell that holds one symbol, with or without a variation selector.
    pub fn from_symbol(cell: &str) -> Option<Self> {
        fn bare(symbol: &str) -> &str {
            symbol.trim().trim_end_matches(['\u{fe0f}', '\u{fe0e}'])
        }
        Self::ALL.iter().copied().find(|level| bare(level.symbol()) == bare(cell))
    }
}

named! {
    /// A ground for a rating.
    Reason {
        /// The docs describe the feature.
        Documented = "documented",
        /// The feature as a whole is early access, experimental, preview or beta.
        EarlyAccess = "early_access",
        /// The feature as a whole is deprecated.
        Deprecated = "deprecated",
        /// No hook event fires before a tool call.
        NoEventBeforeTool = "no_event_before_tool",
        /// The docs say that the feature is not supported.
        Denied = "denied",
    }
}

impl Reason {
    /// The reason in platspec's own words.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Documented => "documented as available",
            Self::EarlyAccess => "marked as early access or experimental",
            Self::Deprecated => "marked as deprecated",
            Self::NoEventBeforeTool => "no event fires before a tool call",
            Self::Denied => "documented as not supported",
        }
    }
}

/// A capability's level, with its grounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Rating {
    /// How well it is supported.
    pub level: Level,
    /// Why. Empty only for `unknown`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Reason>,
    /// The surfaces that the docs name for it, such as `CLI` and `IDE`; sorted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surfaces: Vec<String>,
    /// Where the docs say so. Empty only for `unknown`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
}

impl Rating {
    /// The rating of a capability that the docs are silent on.
    pub const UNKNOWN: Self =
        Self { level: Level::Unknown, reasons: vec![], surfaces: vec![], evidence: vec![] };
}
