//! What a scan read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::named::named;

named! {
    /// What kind of source was really read.
    SourceKind {
        /// A site.
        Site = "site",
        /// A folder of pages.
        Folder = "folder",
        /// A gald3r crawl snapshot.
        CrawlFile = "crawl_file",
    }
}

/// What a scan really read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Origin {
    /// The kind of source.
    pub kind: SourceKind,
    /// For a site, its URL without credentials. A local path is never stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}
