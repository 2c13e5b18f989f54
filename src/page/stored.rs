//! A document as a snapshot stores it: its text and structure as JSON, with none of the page's
//! scripts, metadata or navigation, where a site can echo a secret.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Block, Document, Span, Style, Text};
use crate::model::address;
use crate::model::json_lines::json_lines;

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
        self.sections.iter_mut().for_each(|section| flatten(&mut section.blocks, DEEPEST));
        json_lines(&self, &["heading", "paragraph", "table", "code"])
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
impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.spans.is_empty() {
            true => self.plain.serialize(serializer),
            false => (&self.plain, &self.spans).serialize(serializer),
        }
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let style: Cow<'_, str> = match &self.style {
            Style::Code => "c".into(),
            Style::Strong => "b".into(),
            Style::Struck => "s".into(),
            Style::Link(target) => format!(">{}", address::public(target)).into(),
        };
        (self.range.start, self.range.end, style).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StoredText)
    }
}

/// Reads either form at once, where an untagged enum would copy it and try each.
struct StoredText;

impl<'de> de::Visitor<'de> for StoredText {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("words, or words and spans that fit them")
    }

    fn visit_str<E>(self, plain: &str) -> Result<Text, E> {
        Ok(plain.into())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, parts: A) -> Result<Text, A::Error> {
        let (plain, spans): (String, Vec<(usize, usize, String)>) =
            Deserialize::deserialize(de::value::SeqAccessDeserializer::new(parts))?;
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
        Ok(Text { plain, spans, ..Text::default() })
    }
}
