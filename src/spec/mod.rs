//! A spec as a file: its frontmatter, its generated blocks and its summary row.

pub(crate) mod block;
pub(crate) mod front;
pub(crate) mod layout;
pub(crate) mod lines;
pub(crate) mod table;

use std::ops::Range;

use self::block::Block;
pub use self::front::Front;
use self::layout::Layout;
use self::table::Table;
pub use crate::error::Unreadable;
use crate::fact::Capability;
use crate::rating::Level;

impl Unreadable {
    /// A fault on the line that holds a byte.
    pub(crate) fn at(text: &str, byte: usize, message: impl Into<String>) -> Self {
        Self { line: lines::number(text, byte), message: message.into() }
    }
}

/// A readable spec.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The whole file, with its BOM and line ends.
    pub text: String,
    /// Its frontmatter.
    pub front: Front,
    pub(crate) layout: Layout,
    pub(crate) blocks: Vec<Block>,
}

impl Spec {
    /// Reads a spec, refusing broken frontmatter, broken markers and merge conflicts.
    pub fn parse(text: String) -> Result<Self, Unreadable> {
        let layout = Layout::of(&text);
        layout.refuse_conflicts(&text)?;
        let front = Front::read(&text)?;
        let blocks = block::find(&text, &layout)?;
        Ok(Self { text, front, layout, blocks })
    }

    /// The cells of the Capability Summary row, with their bytes; empty if there is no such row.
    pub fn summary(&self) -> Vec<(Capability, Level, Range<usize>)> {
        let cell = |capability: Capability, table: &Table| {
            let bytes = table.cell(table.rows.first()?, capability.as_str())?;
            Some((capability, Level::from_symbol(&self.text[bytes.clone()])?, bytes))
        };
        let Some(table) = self.summary_table() else { return Vec::new() };
        Capability::RATED.into_iter().filter_map(|capability| cell(capability, &table)).collect()
    }

    /// The first table of capabilities under a Capability Summary heading.
    pub(crate) fn summary_table(&self) -> Option<Table> {
        let sections = self.layout.sections.iter();
        sections.filter(|section| section.title.contains("capability summary")).find_map(
            |section| {
                Table::all(&self.text, section.own.clone(), &self.layout).into_iter().find(
                    |table| {
                        !self.is_generated(table.header.line.start)
                            && Capability::RATED.iter().any(|c| table.column(c.as_str()).is_some())
                    },
                )
            },
        )
    }

    /// The generated block of a name.
    pub(crate) fn block(&self, name: &str) -> Option<&Block> {
        self.blocks.iter().find(|block| block.name == name)
    }

    /// Whether a byte lies in a generated block.
    pub(crate) fn is_generated(&self, byte: usize) -> bool {
        self.blocks.iter().any(|block| block.whole.contains(&byte))
    }
}

/// The bytes of each generated block in any document, markers included.
pub fn generated(text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
    if !text.contains(block::PREFIX) {
        return Ok(Vec::new());
    }
    Ok(block::find(text, &Layout::of(text))?.into_iter().map(|block| block.whole).collect())
}
