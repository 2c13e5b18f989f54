//! What a crawl remembers for the next one.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use url::Url;

use super::Validators;
use crate::drift::Glimpse;

/// What a crawl remembers for the next one. It is stored apart from the facts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Log {
    /// The docs root of a site.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root: Option<Url>,
    /// A hash of the URLs and globs that set the scope.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub scope: String,
    /// The names of the site's label ids.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// The indexes that listed pages, sorted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub indexes: Vec<String>,
    /// The pages that held facts and cannot be read, and whose facts the maintainer keeps.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unread_pages: BTreeSet<String>,
    /// The pages that bear on no fact, sorted by id.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub glimpses: Vec<Glimpse>,
    /// The ids of the pages that a folder or a crawl file linked to or had, and that were not read.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub absent: BTreeSet<String>,
    /// Every page's URL, sorted.
    pub visits: Vec<Visit>,
}

/// One page's URL, and how the crawl came to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visit {
    /// The URL, without credentials.
    pub url: String,
    /// Its `ETag` and `Last-Modified`.
    #[serde(flatten)]
    pub validators: Validators,
    /// The page's id, if it bears on a fact.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// The URL for people, where this is that of a Markdown copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copy_of: Option<String>,
    /// The page whose link led here, if no index did. An unchanged page still leads here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// Whether it was asked for only because the spec or the last scan names it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unlisted: bool,
    /// Whether it gave no page.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dead: bool,
}
