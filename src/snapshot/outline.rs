//! A page's outline: enough to say which sections changed, with none of the vendor's sentences.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::page::{Document, Page};

/// The sections of one relevant page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outline {
    /// The page's id.
    pub page: String,
    /// The page's URL.
    pub url: String,
    /// Its sections in reading order.
    pub sections: Vec<SectionOutline>,
}

/// One section of an outline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SectionOutline {
    /// Its anchor; empty for the introduction.
    pub anchor: String,
    /// A hash of its words.
    pub digest: String,
    /// How many words it has.
    pub words: usize,
    /// The code terms that first occur in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<String>,
}

impl Outline {
    /// Outlines a page.
    pub fn of(page: &Page, _document: &Document) -> Self {
        Self { page: page.id.clone(), url: page.url.clone(), sections: Vec::new() }
    }
}
