//! Builds a [`Document`] from elements that open and close, in any markup and however ill nested.

use std::mem::take;

use super::group::{MAX_LABEL, group, with_title};
use super::role::{Role, note_label};
use super::sections::Sections;
use super::{
    Block, Code, Document, List, MAX_NESTING, Style, Table, Text, TooDeep, Unread, UnreadKind,
    flatten, unreadable,
};

/// The most panels that are repeated in each section that starts inside them.
const MAX_PANELS: usize = 4;

/// Names an open element. Closing it twice is harmless.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Handle {
    depth: usize,
    serial: usize,
}

/// An open element, and what it has gathered.
struct Frame {
    role: Role,
    serial: usize,
    /// Where its words start in the running text; for a chapter, the level around it.
    start: usize,
    /// How much was unread in its section before it.
    unread: usize,
    blocks: Vec<Block>,
    items: Vec<Vec<Block>>,
    table: Table,
}

/// A document under construction.
pub(super) struct Builder {
    sections: Sections,
    frames: Vec<Frame>,
    /// The running text of the current paragraph.
    text: Text,
    /// An image in an unfinished sentence. It is an icon if the sentence goes on.
    inline_image: Option<Unread>,
    /// The badges of the heading being read.
    labels: Vec<String>,
    /// The level of the last heading or enclosing chapter.
    level: usize,
    /// The depth of the outermost skipped element.
    skipping: Option<usize>,
    serial: usize,
    max_nesting: usize,
}

impl Builder {
    pub(super) fn new(sections: Sections, max_nesting: usize) -> Self {
        let (frames, text, inline_image, labels) = Default::default();
        Self {
            sections,
            frames,
            text,
            inline_image,
            labels,
            level: 1,
            skipping: None,
            serial: 0,
            max_nesting,
        }
    }

    /// Adds running text.
    pub(super) fn words(&mut self, words: &str, origin: Option<usize>) {
        if self.skipping.is_none() {
            self.inline_image.take_if(|_| !words.trim().is_empty());
            self.text.push_words(words, origin);
        }
    }

    /// Notes what cannot be read. In a heading, all such things are ornaments.
    pub(super) fn unread(&mut self, unread: Option<Unread>) {
        let Some(unread) = unread.filter(|_| self.skipping.is_none() && !self.in_heading()) else {
            return;
        };
        let last = self.text.plain.trim_end_matches(' ').chars().next_back();
        if unread.kind == UnreadKind::Image && last.is_some_and(|last| !".:!?\n".contains(last)) {
            self.inline_image = Some(unread);
        } else {
            self.sections.current().unread.push(unread);
        }
    }

    /// The index of the section being read.
    pub(super) fn section(&self) -> usize {
        self.sections.index()
    }

    /// Adds a finished block.
    pub(super) fn block(&mut self, block: Block) {
        self.end_paragraph();
        if self.skipping.is_none() {
            self.add(block);
        }
    }

    /// Adds a finished paragraph.
    pub(super) fn term(&mut self, term: Text) {
        self.block(Block::Paragraph(self.styled(term)));
    }

    /// Adds a sample, unless it is empty.
    pub(super) fn code(&mut self, mut code: Code) {
        code.text = self.styled(code.text);
        if !code.text.plain.is_empty() {
            self.block(Block::Code(code));
        }
    }

    /// Opens an element.
    pub(super) fn open(&mut self, mut role: Role) -> Result<Handle, TooDeep> {
        let depth = self.frames.len();
        if depth >= self.max_nesting {
            return Err(TooDeep(self.max_nesting));
        }
        let repeats = matches!(&role, Role::Style(style) if !matches!(style, Style::Link(_)))
            && self.frames.iter().any(|frame| frame.role == role);
        if self.skipping.is_some() || repeats {
            role = Role::Inline;
        } else if !role.is_inline() {
            self.end_paragraph();
            // Blocks are walked by recursion, so a raised limit admits a page but not its depth.
            if depth >= MAX_NESTING {
                role = Role::Block;
            }
        }
        let (mut start, mut blocks) = (self.text.plain.len(), Vec::new());
        match &mut role {
            Role::Skip => self.skipping = Some(depth),
            Role::Panel(label) | Role::Tab(label) => *label = with_title("", label),
            Role::Break => self.text.push_break(),
            Role::Badge(words) => {
                self.text.push_space();
                start = self.text.plain.len();
                self.text.push_words(words, None);
            }
            Role::Item { term, .. } if !term.plain.is_empty() => {
                blocks.push(Block::Paragraph(self.styled(take(term))));
            }
            Role::Chapter { title, anchor } => {
                start = self.level;
                self.heading(start.saturating_add(1), take(title), anchor.take());
            }
            _ => {}
        }
        self.serial += 1;
        let (serial, items, table) = (self.serial, Vec::new(), Table::default());
        let unread = self.sections.current().unread.len();
        self.frames.push(Frame { role, serial, start, unread, blocks, items, table });
        Ok(Handle { depth, serial })
    }

    /// Opens an element that a style may strike out as well.
    pub(super) fn open_struck(&mut self, role: Role, struck: bool) -> Result<Handle, TooDeep> {
        let outer = struck.then(|| self.open(Role::Style(Style::Struck))).transpose()?;
        let own = self.open(role)?;
        Ok(outer.unwrap_or(own))
    }

    pub(super) fn is_open(&self, handle: Handle) -> bool {
        self.frames.get(handle.depth).is_some_and(|frame| frame.serial == handle.serial)
    }

    /// Closes an element and all that is open inside it.
    pub(super) fn close(&mut self, handle: Handle) {
        while self.is_open(handle) {
            self.close_innermost();
        }
    }

    /// Gives the heading being read an id or a level, and tells whether there is one.
    pub(super) fn amend_heading(&mut self, id: Option<&str>, new_level: Option<usize>) -> bool {
        let Some(Frame { role: Role::Heading { level, anchor }, .. }) = self.container() else {
            return false;
        };
        *anchor = id.map(str::to_owned).or(anchor.take());
        *level = new_level.unwrap_or(*level);
        true
    }

    /// Gives a kind or a title to the sample or note just read, or else to the note being read.
    pub(super) fn annotate(&mut self, kind: &str, title: &str) {
        let relabel = |label: &mut String| {
            *label = note_label(kind, if title.is_empty() { label } else { title });
        };
        match self.blocks().last_mut() {
            Some(Block::Code(code)) if !title.is_empty() => code.title = title.to_owned(),
            Some(Block::Note(note)) => relabel(&mut note.label),
            _ => {
                if let Some(Frame { role: Role::Note(label), .. }) = self.container() {
                    relabel(label);
                }
            }
        }
    }

    /// Ends the running text.
    pub(super) fn end_paragraph(&mut self) {
        self.sections.current().unread.extend(self.inline_image.take());
        if self.text.plain.is_empty() {
            return;
        }
        for frame in self.frames.iter_mut().rev() {
            match &frame.role {
                // A link around several paragraphs marks the first, so its target is kept once.
                Role::Style(link @ Style::Link(_)) => {
                    self.text.mark(frame.start, link.clone());
                    frame.role = Role::Inline;
                }
                Role::Style(style) => self.text.mark(take(&mut frame.start), style.clone()),
                Role::Badge(_) => frame.start = 0,
                _ => {}
            }
        }
        self.text.strike_tildes();
        let text = take(&mut self.text).finish();
        if unreadable::is_waiting(&text.plain) {
            // The markup around the words may have said so already.
            let waiting = unreadable::named(UnreadKind::Placeholder, "loading");
            let is_noted = self.sections.current().unread.last() == Some(&waiting);
            self.unread((!is_noted).then_some(waiting));
        }
        self.add(Block::Paragraph(text));
    }

    pub(super) fn finish(mut self) -> Document {
        while !self.frames.is_empty() {
            self.close_innermost();
        }
        self.end_paragraph();
        self.sections.finish()
    }

    fn close_innermost(&mut self) {
        if self.frames.last().is_some_and(|frame| !frame.role.is_inline()) {
            self.end_paragraph();
        }
        let Some(Frame { role, start, unread, mut blocks, items, table, .. }) = self.frames.pop()
        else {
            return;
        };
        match role {
            Role::Inline | Role::Block | Role::Break => {}
            Role::Skip => {
                self.skipping = None;
                self.text.push_space();
            }
            Role::Style(style) => self.text.mark(start, style),
            Role::Badge(_) => self.badge(start),
            Role::Heading { level, anchor } => self.heading(level, flatten::lines(blocks), anchor),
            Role::Chapter { .. } => self.level = start,
            Role::List { ordered } => {
                blocks.into_iter().for_each(|block| self.add(block));
                if !items.is_empty() {
                    self.add(Block::List(List { ordered, items }));
                }
            }
            Role::Item { ordered, .. } => self.item(blocks, ordered),
            Role::Cell { header } => match self.container() {
                Some(Frame { role: Role::Row, table: row, start: plain_cells, .. }) => {
                    let cell = flatten::lines(blocks);
                    *plain_cells += usize::from(!header && !cell.plain.is_empty());
                    row.header.push(cell);
                }
                _ => blocks.into_iter().for_each(|block| self.add(block)),
            },
            Role::Row => self.row(table.header, start == 0, blocks),
            Role::Table => {
                blocks.into_iter().for_each(|block| self.add(block));
                if !table.rows.is_empty() || !table.header.is_empty() {
                    self.add(Block::Table(table));
                }
            }
            Role::Caption => self.caption(flatten::lines(blocks)),
            Role::Tree => self.code(Code { text: flatten::tree(blocks), ..Code::default() }),
            Role::Note(_) | Role::Panel(_) | Role::Tab(_) => {
                if let (Role::Tab(label), 0) = (&role, start) {
                    self.note_empty_tab(label, &blocks, unread);
                }
                if let Some(block) = group(&role, take(&mut blocks), start == 0) {
                    self.add(block);
                }
            }
        }
    }

    /// A tab that shows a picture has been filled, and the picture is noted already.
    fn note_empty_tab(&mut self, label: &str, blocks: &[Block], unread_before: usize) {
        let waits = |block: &Block| matches!(block, Block::Paragraph(text) if unreadable::is_waiting(&text.plain));
        let mut inside = self.sections.current().unread.iter().skip(unread_before);
        if blocks.iter().all(waits) && !inside.any(|unread| unread.kind == UnreadKind::Image) {
            self.unread(Some(unreadable::tab(label)));
        }
    }

    /// A finished text, struck out if an element around it is.
    fn styled(&self, mut text: Text) -> Text {
        if self.frames.iter().any(|frame| frame.role == Role::Style(Style::Struck)) {
            text.mark(0, Style::Struck);
            text = text.finish();
        }
        text
    }

    fn in_heading(&self) -> bool {
        self.frames.iter().any(|frame| matches!(frame.role, Role::Heading { .. }))
    }

    /// The innermost element that gathers blocks.
    fn container(&mut self) -> Option<&mut Frame> {
        self.frames.iter_mut().rfind(|frame| gathers(&frame.role))
    }

    /// Where the next block goes. What follows an item in a list, such as a definition, joins it.
    fn blocks(&mut self) -> &mut Vec<Block> {
        match self.frames.iter_mut().rfind(|frame| gathers(&frame.role)) {
            Some(frame) => frame.items.last_mut().unwrap_or(&mut frame.blocks),
            None => &mut self.sections.current().blocks,
        }
    }

    fn add(&mut self, block: Block) {
        let blocks = self.blocks();
        // Most cells and items are one block.
        blocks.reserve_exact(usize::from(blocks.is_empty()));
        blocks.push(block);
    }

    /// A caption titles its note or panel. One that is too long for that, or has neither, is a paragraph.
    fn caption(&mut self, caption: Text) {
        match self.container().map(|frame| &mut frame.role) {
            _ if caption.plain.is_empty() => {}
            Some(Role::Note(label) | Role::Panel(label) | Role::Tab(label))
                if label.len() + caption.plain.len() < MAX_LABEL =>
            {
                *label = with_title(label, &caption.plain);
            }
            _ => self.add(Block::Paragraph(caption)),
        }
    }

    fn item(&mut self, blocks: Vec<Block>, ordered: bool) {
        if blocks.is_empty() {
            return;
        }
        if let Some(Frame { role: Role::List { .. }, items, .. }) = self.container() {
            return items.push(blocks);
        }
        match self.blocks().last_mut() {
            Some(Block::List(list)) if list.ordered == ordered => list.items.push(blocks),
            _ => self.add(Block::List(List { ordered, items: vec![blocks] })),
        }
    }

    fn row(&mut self, cells: Vec<Text>, heads: bool, strays: Vec<Block>) {
        strays.into_iter().for_each(|block| self.add(block));
        if cells.iter().all(|cell| cell.plain.is_empty()) {
            return;
        }
        match self.container() {
            Some(Frame { role: Role::Table, table, .. }) => {
                if heads && table.header.is_empty() && table.rows.is_empty() {
                    table.header = cells;
                } else {
                    table.rows.push(cells);
                }
            }
            _ => cells.into_iter().for_each(|cell| self.add(Block::Paragraph(cell))),
        }
    }

    /// A badge in a heading, or first under it, labels the section. Elsewhere it is a word.
    fn badge(&mut self, start: usize) {
        let in_heading = self.in_heading();
        let leads = start == 0 && self.container().is_none() && self.blocks().is_empty();
        let label = self.text.plain.get(start..).unwrap_or_default().trim().to_owned();
        if label.is_empty() || !in_heading && !leads {
            return self.text.push_space();
        }
        self.text.truncate(start);
        if in_heading { &mut self.labels } else { &mut self.sections.current().labels }.push(label);
    }

    /// A heading in a panel starts a section, in which the panel goes on. In a list, note or table
    /// it is only a bold line.
    fn heading(&mut self, level: usize, mut heading: Text, anchor: Option<String>) {
        let mut labels = take(&mut self.labels);
        if heading.plain.is_empty() {
            heading = labels.pop().as_deref().unwrap_or_default().into();
        }
        if heading.plain.is_empty() {
            return;
        }
        heading.plain = heading.plain.replace('\n', " ");
        let is_panel = |role: &Role| matches!(role, Role::Panel(_) | Role::Tab(_));
        let around = self.frames.iter().filter(|frame| gathers(&frame.role));
        if around.enumerate().any(|(depth, frame)| depth >= MAX_PANELS || !is_panel(&frame.role)) {
            heading.mark(0, Style::Strong);
            for label in labels {
                heading.push_space();
                heading.push_words(&label, None);
            }
            return self.add(Block::Paragraph(heading.finish()));
        }
        let mut inner = None;
        for frame in self.frames.iter_mut().rev().filter(|frame| is_panel(&frame.role)) {
            frame.blocks.extend(inner);
            inner = group(&frame.role, take(&mut frame.blocks), false);
            frame.start = 1;
        }
        self.sections.current().blocks.extend(inner);
        self.sections.start(level, heading, anchor);
        self.sections.current().labels.append(&mut labels);
        self.level = level;
    }
}

fn gathers(role: &Role) -> bool {
    !role.is_inline() && !matches!(role, Role::Block | Role::Chapter { .. })
}
