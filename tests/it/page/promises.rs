//! What holds for every page, however broken. The fuzz targets check the same.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use platspec::internals::page::{self, Block, Document, Format, MAX_NESTING, Text};

/// Words to look for, as the extraction gives them.
pub static CUES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let cues = ["hook", "skill", "mcp", ".md", "règle"];
    AhoCorasick::builder().ascii_case_insensitive(true).build(cues).expect("a few short words")
});

/// Skims and parses a page, and panics where a promise is broken.
pub fn check(body: &str, format: Format) {
    let page::Skim { cued, document: skimmed, .. } = page::skim(body, format, &CUES);
    let Ok(document) = page::parse(body, format, MAX_NESTING) else { return };
    assert!(skimmed.is_none_or(|skimmed| skimmed == document));
    for (index, section) in document.sections.iter().enumerate() {
        assert!(section.parent.map_or(index == 0, |parent| parent < index));
    }
    let (texts, labels) = contents(&document);
    for words in texts.iter().map(|text| &text.plain).chain(labels) {
        assert!(cued || !CUES.is_match(words), "the skim misses a cue in {words:?}");
    }
    for text in texts {
        assert!(text.spans.is_sorted_by_key(|span| span.range.start), "{text:?}");
        for span in &text.spans {
            assert!(
                text.plain.get(span.range.clone()).is_some_and(|words| !words.is_empty()),
                "{text:?}"
            );
        }
        assert!(text.origins.is_sorted_by_key(|&(at, _)| at), "{text:?}");
        for &(at, origin) in &text.origins {
            assert!(text.plain.is_char_boundary(at) && body.is_char_boundary(origin), "{text:?}");
        }
    }
}

/// Every text of a document, and every label and title.
pub fn contents(document: &Document) -> (Vec<&Text>, Vec<&String>) {
    let sections = || document.sections.iter();
    let mut texts: Vec<_> = document.frontmatter.iter().map(|(_, value)| value).collect();
    texts.extend(sections().map(|section| &section.heading));
    let mut labels: Vec<_> = sections().flat_map(|section| &section.labels).collect();
    let mut pending: Vec<_> = sections().flat_map(|section| &section.blocks).collect();
    while let Some(block) = pending.pop() {
        match block {
            Block::Paragraph(text) => texts.push(text),
            Block::List(list) => pending.extend(list.items.iter().flatten()),
            Block::Table(table) => {
                texts.extend(table.header.iter().chain(table.rows.iter().flatten()))
            }
            Block::Code(code) => {
                texts.push(&code.text);
                labels.push(&code.title);
            }
            Block::Note(group) | Block::Panel(group) => {
                labels.push(&group.label);
                pending.extend(&group.blocks);
            }
        }
    }
    (texts, labels)
}
