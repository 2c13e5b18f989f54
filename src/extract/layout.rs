//! A document laid out for the rules: a flat run of passages, each in sentences, with its lead-in
//! and its section's topic.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::groups::parts;
use super::paths::is_instruction_file;
use super::topic::{self, PageRole, SectionContext};
use crate::fact::Evidence;
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Sentence, Stance, Vocabulary, sentences};
pub use crate::model::excerpt::{QUOTE, excerpt};
use crate::page::{Block, Code, Document, Page, Style, Text};

/// The longest heading that can label a link, in bytes.
const HEADING: usize = 80;
/// The most words of a line that only labels a variant, and of an item that is only a term.
const LABEL: usize = 2;
const TERM: usize = 8;
/// How many sentences are looked at for the product's name.
const FIRST_SENTENCES: usize = 40;

/// A paragraph, a heading, a list item or a cell.
pub struct Line<'a> {
    pub text: &'a Text,
    pub sentences: Vec<Sentence<'a>>,
    pub cues: Cues,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a Text, vocabulary: &Vocabulary) -> Self {
        let sentences = sentences(text, vocabulary);
        Self { text, cues: sentences.iter().map(|sentence| sentence.cues).collect(), sentences }
    }

    /// In a heading, an instruction file's name stands for the capability.
    fn heading(text: &'a Text, vocabulary: &Vocabulary) -> Self {
        let mut line = Self::new(text, vocabulary);
        let mut names = text.plain.split([' ', '(', ')', ',', '?', ':']);
        if names.any(|name| is_instruction_file(name, vocabulary)) {
            line.cues |= Cue::Rules.into();
        }
        // A settings page heads its sections with keys, such as `mcpServers`.
        if !line.plain().contains(' ')
            && line.plain().starts_with(char::is_lowercase)
            && vocabulary.classes(&parts(line.plain())).has(Cue::Mcp)
        {
            line.cues |= Cue::Mcp.into();
        }
        line
    }

    pub fn plain(&self) -> &'a str {
        self.text.plain.trim()
    }

    /// What one of its sentences does with a term. One that is struck out is not current.
    pub fn stance(&self, sentence: &Sentence<'_>, term: Range<usize>) -> Stance {
        let at = sentence.offset + term.start;
        let mut struck = self.text.spans.iter().filter(|span| span.style == Style::Struck);
        let next = self.sentences.iter().find(|next| next.offset > sentence.offset);
        match sentence.stance(term) {
            Stance::Asserts | Stance::Example if struck.any(|span| span.range.contains(&at)) => {
                Stance::Removes
            }
            // "It was replaced. The old one still works."
            Stance::Removes if next.is_some_and(|next| next.cues.has(Cue::StillWorks)) => {
                Stance::Deprecates
            }
            stance => stance,
        }
    }
}

pub enum Body<'a> {
    Prose(Rc<Line<'a>>),
    /// The first paragraph of each item. What follows it is a passage of its own.
    List {
        ordered: bool,
        items: Vec<Rc<Line<'a>>>,
        /// By item: the paragraph that defines it, where the item itself is only a term.
        definitions: Vec<Option<Line<'a>>>,
    },
    Table {
        header: Vec<Line<'a>>,
        rows: Vec<Vec<Line<'a>>>,
    },
    Code(&'a Code),
}

/// What introduces a passage.
#[derive(Clone, Default)]
pub struct Lead<'a> {
    /// The paragraph before it, or the list item that it stands in.
    pub line: Option<Rc<Line<'a>>>,
    /// The cues of that line's last sentence, and of the labels of enclosing tabs and notes.
    pub cues: Cues,
    /// The cues of the list item or items that it stands in, and of their lead-in.
    pub outer: Cues,
    pub in_item: bool,
    /// The label of the note that it stands in.
    pub callout: Option<&'a str>,
}

impl<'a> Lead<'a> {
    pub fn sentence(&self) -> Option<&Sentence<'a>> {
        self.line.as_ref()?.sentences.last()
    }
}

pub struct Passage<'a> {
    pub section: usize,
    pub body: Body<'a>,
    pub lead: Lead<'a>,
}

impl<'a> Passage<'a> {
    pub fn is_prose(&self) -> bool {
        matches!(self.body, Body::Prose(_))
    }

    /// Its paragraph, items or cells.
    pub fn lines(&self) -> Box<dyn Iterator<Item = &Line<'a>> + '_> {
        match &self.body {
            Body::Prose(line) => Box::new(std::iter::once(&**line)),
            Body::List { items, .. } => Box::new(items.iter().map(|item| &**item)),
            Body::Table { rows, .. } => Box::new(rows.iter().flatten()),
            Body::Code(_) => Box::new(std::iter::empty()),
        }
    }

    pub fn sentences(&self) -> impl Iterator<Item = &Sentence<'a>> {
        self.lines().flat_map(|line| &line.sentences)
    }
}

pub struct Layout<'a> {
    pub page: &'a Page,
    pub document: &'a Document,
    pub vocabulary: &'a Vocabulary,
    proper_nouns: OnceCell<FxHashMap<String, i32>>,
    /// By section.
    pub headings: Vec<Line<'a>>,
    /// By section.
    pub contexts: Vec<SectionContext>,
    /// In reading order.
    pub passages: Vec<Passage<'a>>,
}

impl<'a> Layout<'a> {
    pub fn new(page: &'a Page, document: &'a Document, vocabulary: &'a Vocabulary) -> Self {
        let headings =
            document.sections.iter().map(|s| Line::heading(&s.heading, vocabulary)).collect();
        let mut layout = Self {
            page,
            document,
            vocabulary,
            proper_nouns: OnceCell::new(),
            headings,
            contexts: vec![],
            passages: vec![],
        };
        for (index, section) in document.sections.iter().enumerate() {
            layout.flatten(index, &section.blocks, Lead::default());
        }
        layout.contexts = topic::contexts(&layout);
        layout
    }

    fn flatten(&mut self, section: usize, blocks: &'a [Block], mut lead: Lead<'a>) {
        let vocabulary = self.vocabulary;
        let line = |text| Line::new(text, vocabulary);
        for block in blocks {
            let mut push = |body| self.passages.push(Passage { section, body, lead: lead.clone() });
            match block {
                Block::Paragraph(text) => {
                    let line = Rc::new(line(text));
                    push(Body::Prose(line.clone()));
                    let last = line.sentences.last().map(|s| s.cues).unwrap_or_default();
                    // A word or two on a line of their own label a variant, as a tab does.
                    let is_label = at_most(LABEL, &text.plain);
                    lead.cues = if is_label { lead.cues | last } else { last };
                    lead.line = Some(line);
                }
                Block::Code(code) => push(Body::Code(code)),
                Block::Table(table) => push(Body::Table {
                    header: table.header.iter().map(line).collect(),
                    rows: table.rows.iter().map(|row| row.iter().map(line).collect()).collect(),
                }),
                Block::List(list) => {
                    let parts = list.items.iter().map(|item| match item.split_first() {
                        Some((Block::Paragraph(text), rest)) => (Some(Rc::new(line(text))), rest),
                        _ => (None, item.as_slice()),
                    });
                    let parts: Vec<_> = parts.collect();
                    let items = parts.iter().filter_map(|(head, _)| head.clone()).collect();
                    let definitions = parts.iter().filter_map(|(head, rest)| {
                        let is_term = at_most(TERM, head.as_ref()?.plain());
                        Some(match rest.first() {
                            Some(Block::Paragraph(text)) if is_term => Some(line(text)),
                            _ => None,
                        })
                    });
                    push(Body::List {
                        ordered: list.ordered,
                        items,
                        definitions: definitions.collect(),
                    });
                    for (head, rest) in parts {
                        let cues = head.as_ref().map(|head| head.cues).unwrap_or_default();
                        let outer = lead.outer | lead.cues | cues;
                        let inner = Lead { line: head, cues, outer, in_item: true, ..lead };
                        self.flatten(section, rest, inner);
                    }
                }
                Block::Note(group) | Block::Panel(group) => {
                    let mut inner = lead.clone();
                    inner.cues |= vocabulary.classes(&group.label);
                    if matches!(block, Block::Note(_)) {
                        inner.callout = Some(&group.label);
                    }
                    self.flatten(section, &group.blocks, inner);
                }
            }
        }
    }

    /// Whether the page's first sentences write a word with a capital, as a product's name is.
    pub fn is_proper_noun(&self, word: &str) -> bool {
        let capitals = self.proper_nouns.get_or_init(|| {
            let mut capitals = FxHashMap::default();
            for sentence in self.prose().take(FIRST_SENTENCES) {
                for word in
                    words(sentence.text).skip(1).filter(|word| !sentence.in_code(word.start))
                {
                    let word = &sentence.text[word];
                    *capitals.entry(word.to_lowercase()).or_default() +=
                        if word.starts_with(char::is_uppercase) { 1 } else { -2 };
                }
            }
            capitals
        });
        capitals.get(&word.to_lowercase()).is_some_and(|&balance| balance > 1)
    }

    /// The sentences of its paragraphs.
    pub fn prose(&self) -> impl Iterator<Item = &Sentence<'a>> {
        self.passages.iter().filter(|passage| passage.is_prose()).flat_map(Passage::sentences)
    }

    /// The passages that can state facts, each with its section's context.
    pub fn stating(&self) -> impl Iterator<Item = (&Passage<'a>, &SectionContext)> {
        let all = self.passages.iter().map(|passage| (passage, &self.contexts[passage.section]));
        all.filter(|(_, context)| context.role != PageRole::History)
    }

    /// The passages directly under one heading.
    pub fn passages_of(&self, section: usize) -> &[Passage<'a>] {
        let start = self.passages.partition_point(|passage| passage.section < section);
        let end = self.passages.partition_point(|passage| passage.section <= section);
        &self.passages[start..end]
    }

    /// Every heading, sentence and line of code, with its section.
    pub fn texts(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let headings = self.headings.iter().map(Line::plain).enumerate();
        headings.chain(self.passages.iter().flat_map(|passage| {
            let code = match passage.body {
                Body::Code(code) => code.text.plain.as_str(),
                _ => "",
            };
            let texts = passage.sentences().map(|sentence| sentence.text).chain(code.lines());
            texts.map(|text| (passage.section, text))
        }))
    }

    /// The fragment that links to a section, or to the nearest one above it that has any.
    pub fn anchor(&self, section: usize) -> Option<&'a str> {
        let mut titled = self.document.path(section).filter(|section| section.parent.is_some());
        titled.find_map(|section| section.anchor.as_deref())
    }

    /// A deep link to a section, with some of its words.
    pub fn evidence(&self, section: usize, quote: &str) -> Evidence {
        let url = match self.anchor(section) {
            Some(anchor) => [&self.page.url, "#", anchor].concat(),
            None => self.page.url.clone(),
        };
        let mut path = self.document.path(section);
        let linked = path.find(|section| section.anchor.is_some() || section.parent.is_none());
        let heading = linked.map(|section| section.heading.plain.trim());
        let heading = heading.filter(|heading| heading.len() <= HEADING).unwrap_or_default().into();
        Evidence { url, page: self.page.id.clone(), heading, quote: excerpt(quote, 0) }
    }
}

/// Whether a text has no more than so many words.
pub fn at_most(most: usize, text: &str) -> bool {
    words(text).nth(most).is_none()
}

/// A table row as one quote: the first sentence of each cell.
pub fn row_quote(row: &[Line<'_>]) -> String {
    let cells = row.iter().filter_map(|cell| Some(cell.sentences.first()?.text));
    cells.collect::<Vec<_>>().join(" | ")
}
