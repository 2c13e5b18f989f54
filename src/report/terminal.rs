//! The text format: a layout in colour, with findings shown as a compiler shows them.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::layout::{EVIDENCE_SHOWN, Item, ReportBlock, Tone};
use super::plain;
use super::wording::{LinePart, ReportLine};
use crate::drift::ChangeKind;
use crate::fact::Evidence;
use crate::finding::{Finding, Severity};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const RED: Style = AnsiColor::Red.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();

pub(super) fn text(blocks: &[ReportBlock]) -> String {
    let (mut text, mut was_remark) = (String::new(), false);
    for part in blocks {
        let lines = block(part).join("\n");
        // Findings of one line stand together, like a list.
        let is_remark = matches!(part, ReportBlock::Finding(_)) && !lines.contains('\n');
        if !lines.is_empty() {
            let adjoins = text.is_empty() || (is_remark && was_remark);
            text.extend([if adjoins { "" } else { "\n" }, &lines, "\n"]);
            was_remark = is_remark;
        }
    }
    text
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", plain(text))
}

fn block(block: &ReportBlock) -> Vec<String> {
    match block {
        ReportBlock::Heading { tone, title, detail } => {
            let style = match tone {
                Tone::Good => GREEN,
                Tone::Attention => YELLOW,
                Tone::Bad => RED,
                Tone::Neutral => Style::new(),
            };
            let detail = (!detail.0.is_empty()).then(|| line(detail));
            std::iter::once(paint(style.bold(), title)).chain(detail).collect()
        }
        ReportBlock::Paragraph(words) => vec![line(words)],
        ReportBlock::List { caption, items, .. } => {
            let caption = (!caption.0.is_empty()).then(|| format!("{}:", line(caption)));
            caption.into_iter().chain(items.iter().flat_map(item)).collect()
        }
        ReportBlock::Folded { .. } => vec![],
        ReportBlock::Finding(found) => vec![finding(found)],
        ReportBlock::Table { rows, .. } => table(rows),
        ReportBlock::Diff { diff, .. } => diff.lines().map(diff_line).collect(),
        ReportBlock::Next(words) => vec![paint(BOLD, &words.to_string())],
    }
}

fn line(line: &ReportLine) -> String {
    let span = |span: &LinePart| match span {
        LinePart::Text(text) => plain(text),
        // Without colour, nothing else shows where a command of several words ends.
        LinePart::Code(code) if code.contains(' ') => format!("`{}`", paint(BOLD, code)),
        LinePart::Code(code) => paint(BOLD, code),
        LinePart::Link(url) => paint(CYAN, url),
    };
    line.0.iter().map(span).collect()
}

fn quote(evidence: &Evidence) -> Option<String> {
    let words: Vec<_> = evidence.quote.split_whitespace().collect();
    (!words.is_empty()).then(|| plain(&format!("\"{}\"", words.join(" "))))
}

fn item(item: &Item) -> Vec<String> {
    let sign = match item.change {
        Some(ChangeKind::Added) => paint(GREEN.bold(), "+ "),
        Some(ChangeKind::Removed) => paint(RED.bold(), "- "),
        Some(ChangeKind::Changed) => paint(YELLOW.bold(), "~ "),
        None => String::new(),
    };
    let mut lines = vec![format!("  {sign}{}", line(&item.line))];
    for (label, words) in &item.words {
        lines.push(format!(
            "      {}",
            paint(DIM, &format!("{:8}\"{words}\"", format!("{label}:")))
        ));
    }
    if let Some(evidence) = &item.evidence {
        let when = if item.change == Some(ChangeKind::Removed) { "was: " } else { "" };
        lines.extend(quote(evidence).map(|quote| format!("      {DIM}{when}{quote}{DIM:#}")));
        lines.push(format!("      {}", paint(CYAN, &evidence.url)));
    }
    lines
}

fn finding(finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut group =
        Group::with_title(level.primary_title(plain(&finding.message)).id(finding.rule.as_str()));
    let label = finding.label.as_deref().map(plain);
    if let Some(place) = finding.location.as_ref().filter(|place| place.source.trim().is_empty()) {
        group = group.element(Origin::path(plain(&place.file)).line(place.line));
        group = group.elements(label.map(|label| Level::NOTE.message(label)));
    } else if let Some(place) = &finding.location {
        let source = plain(&place.source);
        let byte = |column: usize| {
            source.char_indices().nth(column.saturating_sub(1)).map_or(source.len(), |(at, _)| at)
        };
        let span = byte(place.column)..byte(place.end_column.max(place.column));
        let snippet = Snippet::source(source).line_start(place.line).path(plain(&place.file));
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(span).label(label)));
    } else {
        group = group.elements(label.map(|label| Level::NOTE.message(label)));
    }
    group = group.elements(finding.evidence.iter().take(EVIDENCE_SHOWN).map(|evidence| {
        let quote = quote(evidence).map(|quote| format!("\n{quote}")).unwrap_or_default();
        Level::NOTE.with_name("evidence").message(plain(&evidence.url) + &quote)
    }));
    group = group.elements(finding.help.iter().map(|help| Level::HELP.message(plain(help))));
    Renderer::styled().render(&[group])
}

fn table(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| plain(&row[column]).width()).max();
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter_map(width).collect();
    let row = |(index, row): (usize, &Vec<String>)| {
        let padded = row.iter().zip(&widths).map(|(cell, width)| {
            let cell = plain(cell);
            let padding = " ".repeat(width - cell.width() + 2);
            cell + &padding
        });
        paint(if index == 0 { BOLD } else { Style::new() }, padded.collect::<String>().trim_end())
    };
    rows.iter().enumerate().map(row).collect()
}

fn diff_line(line: &str) -> String {
    let style = match line.as_bytes() {
        [b'+', b'+', b'+', b' ', ..] | [b'-', b'-', b'-', b' ', ..] => BOLD,
        [b'+', ..] => GREEN,
        [b'-', ..] => RED,
        [b'@', ..] => CYAN,
        _ => Style::new(),
    };
    paint(style, line)
}
