//! Picks out the text that is a page's own, without a tree: not its menus, its dates or the site's
//! footer, all of which change while the page does not.

use std::hash::Hasher;
use std::ops::Range;

use twox_hash::XxHash64;

use super::furniture;
use super::kinds::ElementKind;

/// The blocks of a page's text that are its own.
#[derive(Default)]
pub(super) struct OwnText {
    blocks: Vec<Range<usize>>,
    /// Where the current block starts.
    start: usize,
    /// Whether it has words that are not a menu's.
    worded: bool,
    /// How many elements of each sort are open.
    links: isize,
    data: isize,
    landmarks: isize,
    footers: isize,
}

impl OwnText {
    /// Notes a start tag (`step` is 1) or an end tag (-1), after `text`.
    pub(super) fn tag(&mut self, name: &str, kind: ElementKind, step: isize, text: &str) {
        if !kind.is_inline() {
            self.end_block(text);
        }
        match (kind, name) {
            (ElementKind::Link, _) => self.links += step,
            (ElementKind::Cell | ElementKind::Heading, _) | (_, "code") => self.data += step,
            (ElementKind::Block, "main" | "article") => self.landmarks += step,
            (ElementKind::Block, "footer") if self.landmarks == 0 => self.footers += step,
            _ => {}
        }
    }

    pub(super) fn words(&mut self, words: &str) {
        self.worded = self.worded
            || (self.links == 0 || self.data > 0)
                && self.footers == 0
                && words.contains(char::is_alphanumeric);
    }

    /// The hash of the blocks in a range of `text`.
    pub(super) fn digest(mut self, text: &str, content: &Range<usize>) -> u64 {
        self.end_block(text);
        let mut hasher = XxHash64::with_seed(0);
        for block in &self.blocks {
            if block.start < content.end && content.start < block.end {
                hasher.write(text[block.clone()].trim_ascii().as_bytes());
                hasher.write(b"\n");
            }
        }
        hasher.finish()
    }

    fn end_block(&mut self, text: &str) {
        let block = std::mem::replace(&mut self.start, text.len())..text.len();
        if std::mem::take(&mut self.worded)
            && (self.data > 0 || !furniture::opens_with_stamp(text[block.clone()].trim_ascii()))
        {
            self.blocks.push(block);
        }
    }
}
