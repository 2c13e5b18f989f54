//! A document as a snapshot stores it: its text and structure as JSON, with none of the page's
//! scripts, metadata or navigation, where a site can echo a secret.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Block, Document, Span, Style, Text};
use crate::model::address;

/// How deep stored blocks nest. A list takes four levels of JSON, of which the reader allows 128.
const DEEPEST: usize = 24;

/// Puts the content of lists, notes and panels that lie over `room` levels deep in their place.
fn flatten(blocks: &mut Vec<Block>, room: usize) {
    let mut waiting: Vec<_> = blocks.drain(..).rev().collect();
    while let Some(mut block) = waiting.pop() {
        match (&mut block, room.checked_sub(1)) {
            (Block::List(list), Some(room)) => {
                list.items.iter_mut().for_each(|item| flatten(item, room))
            }
            (Block::Note(own) | Block::Panel(own), Some(room)) => flatten(&mut own.blocks, room),
            (Block::List(list), None) => {
                waiting.extend(list.items.drain(..).flatten().rev());
                continue;
            }
            (Block::Note(own) | Block::Panel(own), None) => {
                waiting.extend(own.blocks.drain(..).rev());
                block = Block::Paragraph(own.label.as_str().into());
            }
            _ => {}
        }
        blocks.push(block);
    }
}

impl Document {
    /// The body of a page in [`Format::Stored`](super::Format::Stored), with a block on each line.
    pub fn into_stored(mut self) -> String {
        // Inside a string a quote is escaped, so these stand only where an object starts.
        const STARTS: [&str; 4] = ["{\"heading\":", "{\"paragraph\":", "{\"table\":", "{\"code\":"];
        static FINDER: LazyLock<AhoCorasick> =
            LazyLock::new(|| AhoCorasick::new(STARTS).expect("a few short patterns"));
        self.sections.iter_mut().for_each(|section| flatten(&mut section.blocks, DEEPEST));
        let json = serde_json::to_string(&self).expect("plain data");
        FINDER.replace_all(&json, &STARTS.map(|start| format!("\n{start}"))) + "\n"
    }

    /// Reads [`into_stored`](Self::into_stored) text back.
    pub(super) fn restored(body: &str) -> Option<Self> {
        let document: Self = serde_json::from_str(body).ok()?;
        let mut sections = document.sections.iter().enumerate();
        sections.all(|(own, section)| section.parent.is_none_or(|up| up < own)).then_some(document)
    }
}

/// A text is its words, or its words and its spans. A span's style is one letter, or a link's
/// target behind `>`.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredText<S> {
    Plain(S),
    Marked(S, Vec<(usize, usize, String)>),
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let span = |Span { range, style }: &Span| {
            let style = match style {
                Style::Code => "c".to_owned(),
                Style::Strong => "b".to_owned(),
                Style::Struck => "s".to_owned(),
                Style::Link(target) => format!(">{}", address::public(target)),
            };
            (range.start, range.end, style)
        };
        match self.spans.is_empty() {
            true => StoredText::Plain(&self.plain),
            false => StoredText::Marked(&self.plain, self.spans.iter().map(span).collect()),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (plain, spans) = match StoredText::<String>::deserialize(deserializer)? {
            StoredText::Plain(plain) => (plain, Vec::new()),
            StoredText::Marked(plain, spans) => (plain, spans),
        };
        let span = |(start, end, style): (usize, usize, String)| {
            plain.get(start..end)?;
            let style = match style.as_str() {
                "c" => Style::Code,
                "b" => Style::Strong,
                "s" => Style::Struck,
                link => Style::Link(link.strip_prefix('>')?.to_owned()),
            };
            Some(Span { range: start..end, style })
        };
        let spans = spans.into_iter().map(span).collect::<Option<_>>();
        let spans = spans.ok_or_else(|| de::Error::custom("a span does not fit its text"))?;
        Ok(Self { plain, spans, ..Self::default() })
    }
}
