//! The Markdown format: a layout for a pull request, an issue or a job summary, cut to fit.

use super::layout::{EVIDENCE_SHOWN, Item, ReportBlock};
use super::plain;
use super::wording::{LinePart, ReportLine, count};
use crate::fact::Evidence;
use crate::finding::{Finding, Severity};
use crate::render::escape;

/// Room for the sentence that says what was left out.
const NOTICE_BYTES: usize = 120;

/// What stays when there is too little room for all, first things first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Frame,
    Error,
    Main,
    Aside,
}

/// Whole lines of Markdown that are kept or left out together.
type Piece = (Rank, String);

/// The blocks in at most `limit` bytes. What does not fit is left out whole, and counted.
pub(super) fn within(blocks: &[ReportBlock], limit: usize) -> String {
    let pieces: Vec<Piece> = blocks.iter().flat_map(block).collect();
    let mut by_rank: Vec<usize> = (0..pieces.len()).collect();
    by_rank.sort_by_key(|&index| pieces[index].0);
    let mut room = limit.saturating_sub(NOTICE_BYTES);
    let mut kept = vec![None; pieces.len()];
    for index in by_rank {
        let text = defused(&pieces[index].1);
        if let Some(left) = room.checked_sub(text.len()) {
            (room, kept[index]) = (left, Some(text));
        }
    }
    let left_out = kept.iter().filter(|text| text.is_none()).count();
    let mut body: String = kept.into_iter().flatten().collect();
    if left_out > 0 {
        body += &format!(
            "\n_{} left out for size. The text and JSON formats have everything._\n",
            count(left_out, "more item")
        );
    }
    body.trim_start().to_owned()
}

/// Markdown reaches CI logs too, where a line of a code block could pass for a command.
fn defused(piece: &str) -> String {
    piece.lines().map(|line| plain(line) + "\n").collect()
}

fn block(block: &ReportBlock) -> Vec<Piece> {
    let paragraph = |rank, text: String| (rank, format!("\n{text}\n"));
    match block {
        ReportBlock::Heading { title, detail, .. } => {
            let detail = (!detail.0.is_empty()).then(|| paragraph(Rank::Main, line(detail)));
            let title = paragraph(Rank::Frame, format!("## {}", escape::text(title)));
            std::iter::once(title).chain(detail).collect()
        }
        ReportBlock::Paragraph(words) => vec![paragraph(Rank::Main, line(words))],
        ReportBlock::List { caption, items, aside } => {
            let rank = if *aside { Rank::Aside } else { Rank::Main };
            let caption = match line(caption) {
                words if words.is_empty() => (Rank::Frame, "\n".into()),
                words => paragraph(rank, format!("**{words}**\n")),
            };
            std::iter::once(caption).chain(items.iter().map(|entry| (rank, item(entry)))).collect()
        }
        ReportBlock::Finding(found) => {
            let rank = if found.severity == Severity::Error { Rank::Error } else { Rank::Aside };
            vec![paragraph(rank, finding(found))]
        }
        ReportBlock::Table { rows, code_column } => table(rows, *code_column),
        ReportBlock::Folded { caption, items } => {
            vec![folded(caption, &items.iter().map(item).collect::<String>())]
        }
        ReportBlock::Diff { file, diff } => {
            let (file, diff) = (escape::code(file), escape::fence(diff, "diff"));
            vec![folded("Diff", &format!("{file}\n\n{diff}\n"))]
        }
        ReportBlock::Next(words) => vec![paragraph(Rank::Frame, line(words))],
    }
}

fn folded(summary: &'static str, lines: &str) -> Piece {
    (Rank::Aside, format!("\n<details><summary>{summary}</summary>\n\n{lines}\n</details>\n"))
}

fn line(line: &ReportLine) -> String {
    let span = |span: &LinePart| match span {
        LinePart::Text(text) => {
            // Escaping trims, and the spaces between spans must stay.
            let space = |there: bool| if there { " " } else { "" };
            let before = space(text.starts_with(' '));
            let after = space(text.ends_with(' ') && !text.trim().is_empty());
            format!("{before}{}{after}", escape::text(text))
        }
        LinePart::Code(code) => escape::code(code),
        LinePart::Link(url) => link(url),
    };
    line.0.iter().map(span).collect()
}

fn link(url: &str) -> String {
    escape::link(url.split_once("://").map_or(url, |(_, address)| address), url)
}

/// A block quote of the vendor's words, and the link to them.
fn evidence(evidence: &Evidence) -> String {
    match escape::text(&evidence.quote) {
        quote if quote.is_empty() => format!("> {}", link(&evidence.url)),
        quote => format!("> “{quote}” — {}", link(&evidence.url)),
    }
}

fn item(item: &Item) -> String {
    let change = item.change.map(|change| format!("**{change}** ")).unwrap_or_default();
    let proof = item.evidence.iter().map(|proof| format!("  {}\n", evidence(proof)));
    let words =
        item.words.iter().map(|(label, words)| format!("  - {label}: “{}”\n", escape::text(words)));
    format!("- {change}{}\n{}", line(&item.line), words.chain(proof).collect::<String>())
}

fn sentence(text: &str) -> String {
    line(&ReportLine::sentence(text))
}

fn finding(finding: &Finding) -> String {
    let Finding { severity, rule, message, .. } = finding;
    let mut title =
        format!("**{severity} ({})**: {}", escape::text(rule.as_str()), sentence(message));
    title.extend(finding.label.iter().map(|label| format!(" ({})", sentence(label))));
    let mut parts = vec![title];
    if let Some(place) = &finding.location {
        let position = escape::code(&format!("{}:{}", place.file, place.line));
        parts.push(match place.source.trim() {
            "" => position,
            _ => format!("{position}\n{}", escape::fence(&place.source, "text")),
        });
    }
    parts.extend(finding.evidence.iter().take(EVIDENCE_SHOWN).map(evidence));
    parts.extend(finding.help.iter().map(|help| format!("Help: {}", sentence(help))));
    parts.join("\n\n")
}

fn table(rows: &[Vec<String>], code_column: Option<usize>) -> Vec<Piece> {
    let row = |cells: &Vec<String>, code_column| {
        let escape = |at| if Some(at) == code_column { escape::code_cell } else { escape::text };
        let cells: Vec<_> = cells.iter().enumerate().map(|(at, cell)| escape(at)(cell)).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let Some((header, rows)) = rows.split_first() else { return vec![] };
    let head = format!("\n{}|{}\n", row(header, None), "---|".repeat(header.len()));
    std::iter::once((Rank::Frame, head))
        .chain(rows.iter().map(|r| (Rank::Main, row(r, code_column))))
        .collect()
}
