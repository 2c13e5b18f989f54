//! Draws a document as indented lines, so that a test can state a whole page at a glance.

use std::fmt::Write;

use platspec::internals::page::{self, Block, Document, Format, MAX_NESTING, Style, Text};

pub fn parse(body: &str, format: Format) -> Document {
    page::parse(body, format, MAX_NESTING).expect("the page is shallow")
}

pub fn sketch(body: &str, format: Format) -> String {
    let document = parse(body, format);
    let mut out = String::new();
    for (index, section) in document.sections.iter().enumerate() {
        let mut line =
            format!("{} {}", "#".repeat(document.path(index).count()), marked(&section.heading));
        section.anchor.iter().for_each(|anchor| write!(line, " @{anchor}").unwrap());
        section.labels.iter().for_each(|label| write!(line, " [{label}]").unwrap());
        writeln!(out, "{}", line.trim_end()).unwrap();
        draw(&section.blocks, "", &mut out);
    }
    out
}

fn draw(blocks: &[Block], indent: &str, out: &mut String) {
    let deeper = format!("{indent}  ");
    for block in blocks {
        match block {
            Block::Paragraph(text) => writeln!(out, "{indent}{}", marked(text)).unwrap(),
            Block::List(list) => {
                for item in &list.items {
                    let mut lines = String::new();
                    draw(item, &deeper, &mut lines);
                    write!(
                        out,
                        "{indent}{} {}",
                        if list.ordered { '+' } else { '-' },
                        lines.trim_start()
                    )
                    .unwrap();
                }
            }
            Block::Table(table) => {
                let row = |cells: &[Text]| cells.iter().map(marked).collect::<Vec<_>>().join(" | ");
                writeln!(out, "{indent}table({})", row(&table.header)).unwrap();
                table
                    .rows
                    .iter()
                    .for_each(|cells| writeln!(out, "{deeper}{}", row(cells).trim_end()).unwrap());
            }
            Block::Code(code) => {
                writeln!(out, "{indent}code({}|{})", code.language, code.title).unwrap();
                code.text.plain.lines().for_each(|line| writeln!(out, "{deeper}:{line}").unwrap());
            }
            Block::Note(group) | Block::Panel(group) => {
                let kind = if matches!(block, Block::Note(_)) { "note" } else { "panel" };
                writeln!(out, "{indent}{kind}({})", group.label).unwrap();
                draw(&group.blocks, &deeper, out);
            }
        }
    }
}

fn marked(text: &Text) -> String {
    let sign = |style: &Style| match style {
        Style::Code => "`",
        Style::Strong => "*",
        Style::Struck => "~",
        Style::Link(_) => "^",
    };
    let mut out = String::new();
    for (at, c) in text.plain.char_indices().chain([(text.plain.len(), ' ')]) {
        out.extend(
            text.spans
                .iter()
                .rev()
                .filter(|span| span.range.end == at)
                .map(|span| sign(&span.style)),
        );
        out.extend(
            text.spans.iter().filter(|span| span.range.start == at).map(|span| sign(&span.style)),
        );
        out.push(if c == '\n' { '⏎' } else { c });
    }
    out.trim_end().to_owned()
}
