//! A spec as a file: its frontmatter, its generated blocks and its summary row.

pub(crate) mod block;
mod flattened;
pub(crate) mod front;
mod hash;
pub(crate) mod layout;
pub(crate) mod table;
mod unclosed;

use std::ops::Range;

use self::block::GeneratedBlock;
pub use self::front::Front;
use self::layout::SpecLayout;
use self::table::PipeTable;
pub use crate::error::Unreadable;
use crate::fact::Capability;
use crate::model::lines;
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
    pub(crate) layout: SpecLayout,
    pub(crate) blocks: Vec<GeneratedBlock>,
}

impl Spec {
    /// Reads a spec, refusing broken frontmatter or markers, merge conflicts and unclosed fences.
    pub fn parse(text: String) -> Result<Self, Unreadable> {
        let layout = SpecLayout::of(&text);
        layout.refuse_conflicts(&text)?;
        let front = Front::read(&text)?;
        layout.refuse_unclosed(&text)?;
        let blocks = block::find(&text, &layout)?;
        for code in &layout.code {
            let source = text[code.start..code.end.min(text.len())].trim_start();
            if let Some(fence) = source.get(..3).filter(|_| block::is_swallowed(source, &blocks)) {
                return Err(Unreadable::at(&text, code.start, unclosed::fence_fault(fence)));
            }
        }
        Ok(Self { text, front, layout, blocks })
    }

    /// Whether a formatter has turned its frontmatter into Markdown.
    pub(crate) fn is_flattened(&self) -> bool {
        flattened::find(&self.text).is_some()
    }

    /// The cells of the Capability Summary row, with their bytes; empty if there is no such row.
    pub fn summary(&self) -> Vec<(Capability, Level, Range<usize>)> {
        let cell = |capability: Capability, table: &PipeTable| {
            let bytes = table.cell(table.rows.first()?, capability.as_str())?;
            Some((capability, Level::from_symbol(&self.text[bytes.clone()])?, bytes))
        };
        let Some(table) = self.summary_table() else { return Vec::new() };
        Capability::RATED.into_iter().filter_map(|capability| cell(capability, &table)).collect()
    }

    /// The first table of capabilities under a Capability Summary heading.
    pub(crate) fn summary_table(&self) -> Option<PipeTable> {
        let sections = self.layout.sections.iter();
        sections.filter(|section| section.title.contains("capability summary")).find_map(
            |section| {
                PipeTable::all(&self.text, section.own.clone(), &self.layout).into_iter().find(
                    |table| {
                        !self.is_generated(table.header.line.start)
                            && Capability::RATED.iter().any(|c| table.column(c.as_str()).is_some())
                    },
                )
            },
        )
    }

    /// The generated block of a name.
    pub(crate) fn block(&self, name: &str) -> Option<&GeneratedBlock> {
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
    Ok(block::find(text, &SpecLayout::of(text))?.into_iter().map(|block| block.whole).collect())
}

/// Refuses a Markdown document in which a code fence, a comment or raw HTML is never closed.
pub fn refuse_unclosed(text: &str) -> Result<(), Unreadable> {
    SpecLayout::of(text).refuse_unclosed(text)
}
