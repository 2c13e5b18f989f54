//! Arranges headings into sections, and gives each its anchor.

use rustc_hash::FxHashMap;

use super::{Block, Document, Section, Text, UnreadKind};

/// How a heading with no id of its own gets its anchor.
#[derive(Clone, Copy)]
pub(super) enum Slugs {
    /// It gets none.
    None,
    /// Punctuation is dropped: `SKILL.md format` is `skillmd-format`.
    GitHub,
    /// Punctuation parts words: `SKILL.md format` is `skill-md-format`.
    Writerside,
}

/// The sections so far.
pub(super) struct Sections {
    list: Vec<Section>,
    /// The level and index of each section that is still open, outermost first.
    open: Vec<(usize, usize)>,
    slugs: FxHashMap<String, usize>,
    /// Whether the title is a stand-in, which only a heading before all content replaces.
    titled: Option<bool>,
    style: Slugs,
}

impl Sections {
    /// Starts a page whose title, failing a leading `h1`, is `title`.
    pub(super) fn new(title: Text, style: Slugs) -> Self {
        Self {
            titled: (!title.plain.is_empty()).then_some(false),
            list: vec![Section { heading: title, ..Section::default() }],
            open: Vec::new(),
            slugs: FxHashMap::default(),
            style,
        }
    }

    /// The section being written.
    pub(super) fn current(&mut self) -> &mut Section {
        let last = self.index();
        &mut self.list[last]
    }

    /// The index of the section being written.
    pub(super) fn index(&self) -> usize {
        self.list.len() - 1
    }

    /// Starts a section.
    pub(super) fn start(&mut self, level: usize, heading: Text, anchor: Option<String>) {
        let anchor = anchor.or_else(|| self.slug(&heading.plain));
        // An empty element that is named for the heading after it is that heading's anchor.
        self.current().unread.pop_if(|unread| {
            let letters =
                |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            unread.kind == UnreadKind::Script && letters(&unread.name) == letters(&heading.plain)
        });
        if level == 1 && self.list.len() == 1 && self.titled != Some(true) {
            let page = &mut self.list[0];
            page.blocks.retain(|block| !points_at_index(block));
            if self.titled.is_none()
                || page.blocks.is_empty()
                || page.heading.plain == heading.plain
            {
                page.heading = heading;
                self.titled = Some(true);
                return;
            }
        }
        self.open.truncate(self.open.partition_point(|&(open, _)| open < level));
        let parent = Some(self.open.last().map_or(0, |&(_, index)| index));
        self.open.push((level, self.list.len()));
        self.list.push(Section { heading, parent, anchor, ..Section::default() });
    }

    pub(super) fn finish(self) -> Document {
        Document { sections: self.list, ..Document::default() }
    }

    /// A heading's slug. Repeats are numbered.
    fn slug(&mut self, heading: &str) -> Option<String> {
        let slug = match self.style {
            Slugs::None => return None,
            Slugs::GitHub => {
                let kept = heading.chars().filter(|&c| c.is_alphanumeric() || "-_ ".contains(c));
                kept.collect::<String>().replace(' ', "-")
            }
            Slugs::Writerside => {
                let words = heading.split(|c: char| !c.is_alphanumeric());
                words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
            }
        }
        .to_lowercase();
        let seen = self.slugs.entry(slug.clone()).or_default();
        *seen += 1;
        (!slug.is_empty()).then(|| if *seen == 1 { slug } else { format!("{slug}-{}", *seen - 1) })
    }
}

/// Markdown copies open with a quote that points at the site's index, in place of navigation.
fn points_at_index(block: &Block) -> bool {
    let names_index =
        |block: &Block| matches!(block, Block::Paragraph(text) if text.plain.contains("llms.txt"));
    matches!(block, Block::Note(note) if note.blocks.iter().any(names_index))
}
