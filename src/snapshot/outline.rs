//! A page's outline: enough to say which sections changed, with none of the vendor's sentences.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::page::{Block, Document, Page, Section, Text};

/// The sections of one relevant page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outline {
    /// The page's id.
    pub page: String,
    /// The page's URL.
    pub url: String,
    /// A hash of its title.
    pub title: String,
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

/// Whether a piece of code is a name: no number or lone sign, and no phrase or literal.
fn is_term(code: &str) -> bool {
    (2..=64).contains(&code.len())
        && code.contains(char::is_alphabetic)
        && !code.contains(|c: char| c.is_whitespace() || c == '"')
}

impl Outline {
    /// Outlines a page. The order of rows, items and paragraphs in a section does not show in it.
    pub fn of(page: &Page, document: &Document) -> Self {
        let mut seen = BTreeSet::new();
        let section = |section: &Section| {
            let mut texts = vec![&section.heading];
            gather(&section.blocks, &mut texts);
            let mut all: Vec<_> = texts
                .iter()
                .flat_map(|text| text.plain.split(|c: char| !c.is_alphanumeric()))
                .filter(|word| !word.is_empty())
                .collect();
            all.sort_unstable();
            let terms = texts.iter().flat_map(|text| text.code().map(|range| &text.plain[range]));
            let terms = terms.filter(|term| is_term(term));
            let mut terms: Vec<_> =
                terms.map(str::to_owned).filter(|term| seen.insert(term.clone())).collect();
            terms.sort();
            SectionOutline {
                anchor: section.anchor.clone().unwrap_or_default(),
                digest: super::digest(all.join(" ").as_bytes()),
                words: all.len(),
                terms,
            }
        };
        Self {
            page: page.id.clone(),
            url: page.url.clone(),
            title: super::digest(
                document.sections.first().map_or("", |first| &first.heading.plain).as_bytes(),
            ),
            sections: document.sections.iter().map(section).collect(),
        }
    }
}

fn gather<'a>(blocks: &'a [Block], texts: &mut Vec<&'a Text>) {
    for block in blocks {
        match block {
            Block::Paragraph(text) => texts.push(text),
            Block::Code(code) => texts.push(&code.text),
            Block::Table(table) => {
                texts.extend(table.header.iter().chain(table.rows.iter().flatten()))
            }
            Block::List(list) => list.items.iter().for_each(|item| gather(item, texts)),
            Block::Note(group) | Block::Panel(group) => gather(&group.blocks, texts),
        }
    }
}
