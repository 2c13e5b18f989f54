//! Turns blocks into one text, where a Document has no room for blocks.

use super::writer::offset_in;
use super::{Block, Style, Text};

/// No real tree is deeper, and the indentation of one that is would dwarf its page.
const MAX_INDENT: usize = 32;

/// The blocks' words, a line for each paragraph, as in a table cell.
pub(super) fn lines(mut blocks: Vec<Block>) -> Text {
    if let [Block::Paragraph(text)] = blocks.as_mut_slice() {
        return std::mem::take(text);
    }
    let mut text = Text::default();
    add_lines(blocks, &mut text);
    text.finish()
}

fn add_lines(blocks: Vec<Block>, text: &mut Text) {
    for block in blocks {
        text.push_break();
        match block {
            Block::Paragraph(paragraph) => text.append(paragraph),
            Block::Code(code) => {
                let start = text.plain.len();
                for line in code.text.plain.lines() {
                    let at = offset_in(&code.text.plain, line);
                    text.push_space();
                    text.push_words(line, at.and_then(|at| code.text.source_offset(at)));
                }
                text.mark(start, Style::Code);
            }
            Block::List(list) => list.items.into_iter().for_each(|item| add_lines(item, text)),
            Block::Note(group) | Block::Panel(group) => add_lines(group.blocks, text),
            Block::Table(table) => {
                for row in std::iter::once(table.header).chain(table.rows) {
                    text.push_break();
                    for cell in row {
                        text.push_space();
                        text.append(cell);
                    }
                }
            }
        }
    }
}

/// Nested lists as a directory tree, indented by two spaces a level.
pub(super) fn tree(blocks: Vec<Block>) -> Text {
    let mut text = Text::default();
    add_entries(blocks, 0, &mut text);
    text.spans.clear();
    text.finish()
}

fn add_entries(blocks: Vec<Block>, depth: usize, text: &mut Text) {
    for block in blocks {
        match block {
            Block::List(list) => {
                list.items.into_iter().for_each(|item| add_entries(item, depth + 1, text));
            }
            Block::Panel(folder) => {
                add_entries(vec![Block::Paragraph(folder.label.as_str().into())], depth, text);
                add_entries(folder.blocks, depth, text);
            }
            entry => {
                text.push_break();
                text.plain.push_str(&"  ".repeat(depth.clamp(1, MAX_INDENT) - 1));
                text.append(lines(vec![entry]));
            }
        }
    }
}
