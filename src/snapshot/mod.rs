//! The snapshot format, and the store that writes a project's files.

pub mod outline;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::crawl::SourceKind;
use crate::edition::Edition;
use crate::time::Date;

/// What a scan really read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Origin {
    /// The kind of source.
    pub kind: SourceKind,
    /// For a site, its URL without credentials. A local path is never stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// `snapshots/NAME/snapshot.json`: what one complete scan found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Snapshot {
    /// The version of this format.
    pub format_version: u32,
    /// The platform's name.
    pub platform: String,
    /// The day of the crawl.
    pub date: Date,
    /// What was read.
    pub source: Origin,
    /// The fingerprint of the extraction rules.
    pub rules: String,
    /// What the docs stated.
    #[serde(flatten)]
    pub edition: Edition,
}
