//! The one form that HTML and Markdown both become. Nothing downstream sees markup.

use serde::{Deserialize, Serialize};

use super::Text;
use crate::fact::named;

/// A page's content, without its navigation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    /// The page's own frontmatter, as top-level keys with their values. Never a sample's.
    pub frontmatter: Vec<(String, Text)>,
    /// The sections in reading order. The first is the page itself: its heading is the title
    /// (possibly empty), its blocks are the introduction, and all others descend from it.
    pub sections: Vec<Section>,
    /// Whether the source stops in the middle of something, as a body that was cut off does.
    pub ends_early: bool,
}

impl Document {
    /// The section at `index` and then its ancestors, nearest first.
    pub fn path(&self, index: usize) -> impl Iterator<Item = &Section> {
        std::iter::successors(self.sections.get(index), |section| {
            self.sections.get(section.parent?)
        })
    }
}

/// A heading and the blocks before the next heading.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Section {
    /// The heading, without permalinks and badges.
    pub heading: Text,
    /// The index of the enclosing section; absent only for the first.
    pub parent: Option<usize>,
    /// The fragment that links to it, without `#`. Never an id that changes with each build.
    pub anchor: Option<String>,
    /// Badges and maturity labels on the heading. Writerside's are ids, which the site names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    /// The content.
    pub blocks: Vec<Block>,
    /// What stands in it and cannot be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

named! {
    /// Why a part of a page cannot be read.
    UnreadKind {
        /// A component, shortcode or expression that the site's build or a browser expands.
        Component = "component",
        /// A picture or other embedded media.
        Image = "image",
        /// A script, or an empty element that one fills.
        Script = "script",
        /// What a page shows while its content loads.
        Placeholder = "placeholder",
        /// Another file, which the site's build puts here.
        Include = "include",
        /// A tab whose panel is empty.
        Tab = "tab",
    }
}

/// A part of a page that may hold content, and gives no text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Unread {
    /// What it is.
    pub kind: UnreadKind,
    /// Its tag, label or file name. A rebuild of the site does not change it.
    pub name: String,
}

impl std::fmt::Display for Unread {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "an unnamed {}", self.kind),
            name => write!(f, "the {} `{name}`", self.kind),
        }
    }
}

/// A piece of a section. A block's lead-in is the paragraph before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    /// Running text.
    Paragraph(Text),
    /// A list. Definition lists, steps and parameter components become one too: the term is the
    /// item's first paragraph, as in "`name` (string, required, default: `x`)".
    List(List),
    /// A table.
    Table(Table),
    /// A sample or a directory tree.
    Code(Code),
    /// A callout or a block quote. The label is its kind and title, as in `warning Experimental`.
    Note(LabelledBlocks),
    /// A tab, a card or a collapsed block, hidden or not. The label is its title.
    Panel(LabelledBlocks),
}

/// A list and its items.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct List {
    /// Whether the items are numbered.
    pub ordered: bool,
    /// Each item's blocks; nested lists are among them.
    pub items: Vec<Vec<Block>>,
}

/// A table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    /// The column headers; empty if there are none.
    pub header: Vec<Text>,
    /// The cells of each row. A row can be shorter than the header.
    pub rows: Vec<Vec<Text>>,
}

/// A code block.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Code {
    /// The declared language, in lower case; empty if there is none.
    pub language: String,
    /// The title or file name shown on it, or its tab's label; empty if there is none.
    pub title: String,
    /// The code, with `\n` line ends. Its only spans are what is struck out.
    pub text: Text,
}

/// Blocks under a label.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LabelledBlocks {
    /// The label; possibly empty.
    pub label: String,
    /// The content.
    pub blocks: Vec<Block>,
}
