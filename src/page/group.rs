//! Makes notes and panels, with one kind of label however a page writes it.

use super::role::{NOTE_KINDS, Role};
use super::{Block, LabelledBlocks, Span, Style, Text};

/// The most bytes in a label. A panel's is repeated for each of its samples and sections.
pub(super) const MAX_LABEL: usize = 256;

/// A note or a panel. One with no content is kept only for its title, and only while it is `whole`.
pub(super) fn group(role: &Role, mut blocks: Vec<Block>, whole: bool) -> Option<Block> {
    let (Role::Note(label) | Role::Panel(label) | Role::Tab(label)) = role else { return None };
    if blocks.is_empty() && (!whole || label.is_empty() || NOTE_KINDS.contains(&label.as_str())) {
        return None;
    }
    for block in &mut blocks {
        if let (Role::Tab(_), Block::Code(code)) = (role, block)
            && code.title.is_empty()
        {
            code.title.clone_from(label);
        }
    }
    let mut group = LabelledBlocks { label: label.clone(), blocks };
    if !matches!(role, Role::Note(_)) {
        return Some(Block::Panel(group));
    }
    if let [Block::Paragraph(icon), _, ..] = group.blocks.as_slice()
        && !icon.plain.contains(|c: char| c.is_ascii() || c.is_alphanumeric())
    {
        group.blocks.remove(0);
    }
    if let [Block::Paragraph(first), _, ..] = group.blocks.as_slice()
        && is_title(first)
    {
        group.label = with_title(&group.label, first.plain.trim_end_matches(':'));
        group.blocks.remove(0);
    }
    Some(Block::Note(group))
}

/// A label with a title added, unless that only repeats it. It keeps as many whole words as fit.
pub(super) fn with_title(label: &str, title: &str) -> String {
    let title = if title.eq_ignore_ascii_case(label) { "" } else { title };
    let mut joined = String::new();
    for word in label.split_whitespace().chain(title.split_whitespace()) {
        if joined.len() + word.len() > MAX_LABEL {
            break;
        }
        joined.extend([if joined.is_empty() { "" } else { " " }, word]);
    }
    joined
}

/// Whether a paragraph is a word or two in bold, which is how plain Markdown titles a note.
fn is_title(text: &Text) -> bool {
    text.spans == [Span { range: 0..text.plain.len(), style: Style::Strong }]
        && text.plain.split(' ').count() <= 2
}
