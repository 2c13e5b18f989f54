//! Plain text, as a browser's copy of a page gives it: a paragraph a line, headings set off by `¶`
//! or blank lines, and tables parted by tabs.

use super::builder::Builder;
use super::markdown::{self, lines};
use super::role::Role;
use super::sections::{Sections, Slugs};
use super::writer::offset_in;
use super::{Block, Code, Document, Table, Text, TooDeep, with_line_feeds};

pub(super) fn parse(source: &str, max_nesting: usize) -> Result<Document, TooDeep> {
    let source = &*with_line_feeds(source);
    let all: Vec<_> = source.trim_start_matches('\u{feff}').lines().collect();
    if is_markdown(&all) {
        return markdown::parse(source, max_nesting);
    }
    let mut reader = PlainReader {
        source,
        builder: Builder::new(Sections::new(Text::default(), Slugs::GitHub), max_nesting),
        pilcrows: all.iter().any(|line| line.trim_end().ends_with('¶')),
        started: false,
        introduced: false,
    };
    for stanza in all.split(|line| line.trim().is_empty()) {
        let mut rest = stanza;
        while !rest.is_empty() {
            rest = &rest[reader.block(rest, rest.len() == stanza.len())?..];
            reader.started = true;
        }
    }
    Ok(reader.builder.finish())
}

/// Whether the text is Markdown under another name. A page copied from a browser can hold a sample
/// of Markdown, but does not open with it, and has more tabs and bare titles than pipes and `#`s.
fn is_markdown(all: &[&str]) -> bool {
    let is_heading =
        |line: &str| line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    let count = |test: &dyn Fn(&str) -> bool| all.iter().filter(|line| test(line.trim())).count();
    let mut filled = all.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let opens = filled
        .next()
        .is_some_and(|first| is_heading(first) || first == "---" || first.starts_with(['<', '>']));
    let marked = count(&|line| {
        line.starts_with("```")
            || line.contains("](")
            || line.starts_with('|') && line.contains("---")
    });
    let copied = count(&|line| line.ends_with('¶') || line.contains('\t'));
    let titles = all.split(|line| line.trim().is_empty());
    let titles = titles.filter(|stanza| matches!(stanza, [line] if is_title(line))).count();
    opens || marked > copied || count(&is_heading) > copied + titles.saturating_sub(1)
}

struct PlainReader<'a> {
    source: &'a str,
    builder: Builder,
    /// Whether this page's headings end in `¶`.
    pilcrows: bool,
    started: bool,
    /// Whether the last line ended in a colon.
    introduced: bool,
}

impl PlainReader<'_> {
    /// Reads one block from the start of a run of lines, and returns how many it takes.
    fn block(&mut self, stanza: &[&str], opens: bool) -> Result<usize, TooDeep> {
        let run = |test: &dyn Fn(&str) -> bool| stanza.iter().take_while(|line| test(line)).count();
        let (first, second) = (stanza[0].trim(), stanza.get(1).map_or("", |line| line.trim()));
        let introduced = std::mem::take(&mut self.introduced);
        if first == "---" && opens && stanza.len() > 1 {
            let end = stanza[1..].iter().position(|line| line.trim() == "---");
            return Ok(self.code(&stanza[..end.map_or(stanza.len(), |end| end + 2)], "markdown"));
        }
        if is_branch(first) || is_branch(second) && !first.ends_with(':') {
            let length = 1 + stanza[1..]
                .iter()
                .take_while(|line| is_branch(line) || line.starts_with(' '))
                .count();
            return Ok(self.code(&stanza[..length], ""));
        }
        if first == "{" || first.starts_with("{\"") || first.starts_with("{ \"") {
            return Ok(self.code(stanza, "json"));
        }
        if let rows @ 2.. = run(&|line| line.trim().contains('\t') && item(line.trim()).is_none()) {
            let cells =
                |line: &&str| line.trim_end().split('\t').map(|cell| self.text(cell)).collect();
            let table = Table {
                header: cells(&stanza[0]),
                rows: stanza[1..rows].iter().map(cells).collect(),
            };
            self.builder.block(Block::Table(table));
            return Ok(rows);
        }
        let underlined = second.len() >= 3 && lines::is_rule(second);
        let alone = opens && stanza.len() == 1 && !self.pilcrows && !introduced;
        if let Some(heading) =
            first.strip_suffix('¶').or((underlined || alone && is_title(first)).then_some(first))
        {
            self.heading(heading)?;
            return Ok(1 + usize::from(underlined));
        }
        let wraps = |pair: &&[&str]| is_wrapped(pair[0].trim_end(), pair[1].trim_start());
        let length = 1 + stanza.windows(2).take_while(wraps).count();
        let marked = item(first);
        let mut text = self.text(marked.map_or(first, |(_, words)| words));
        for line in &stanza[1..length] {
            text.push_space();
            text.append(self.text(line));
        }
        self.introduced = text.plain.ends_with(':');
        // A browser drops the bullets, which leaves lines that stand together after a colon.
        let unmarked = introduced && (!opens || length < stanza.len());
        if marked.is_some() || unmarked {
            self.introduced = unmarked && length < stanza.len();
            let ordered = marked.is_some_and(|(ordered, _)| ordered);
            let item = self.builder.open(Role::Item { term: text, ordered })?;
            self.builder.close(item);
        } else if !text.plain.is_empty() && !lines::is_rule(first) {
            self.builder.block(Block::Paragraph(text));
        }
        Ok(length)
    }

    fn text(&self, words: &str) -> Text {
        Text::ticked(words, offset_in(self.source, words))
    }

    fn code(&mut self, lines: &[&str], language: &str) -> usize {
        let text = Text::sample(lines.iter().map(|line| (*line, offset_in(self.source, line))));
        self.builder.code(Code { language: language.to_owned(), title: String::new(), text });
        lines.len()
    }

    /// The first line is the title. Other headings are one level down for each part of their number.
    fn heading(&mut self, heading: &str) -> Result<(), TooDeep> {
        let number =
            heading.split(' ').next().filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let parts =
            number.map_or(1, |number| number.trim_end_matches('.').split('.').count().min(5));
        let level = if self.started || number.is_some() { 1 + parts } else { 1 };
        let handle = self.builder.open(Role::Heading { level, anchor: None })?;
        self.builder.block(Block::Paragraph(self.text(heading)));
        self.builder.close(handle);
        Ok(())
    }
}

/// Whether the line is part of a drawn tree.
fn is_branch(line: &str) -> bool {
    ["├", "└", "│", "|--", "`--", "+--"].iter().any(|branch| line.trim_start().starts_with(branch))
}

/// Whether a list item is numbered, and its words.
fn item(line: &str) -> Option<(bool, &str)> {
    let marked = lines::list_marker(line).map(|length| (length > 1, &line[length..]));
    marked.or_else(|| Some((false, line.strip_prefix(['•', '◦', '▪'])?)))
}

/// Whether a line that stands alone is short and unpunctuated enough to be a heading.
fn is_title(line: &str) -> bool {
    let words = line.split_whitespace().count();
    line.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit())
        && words <= 8
        && !line.ends_with(['.', ':', ',', ';', '!'])
        && !line.contains([':', '=', '\t'])
}

/// Whether a line goes on in the next, as text wrapped by hand does.
fn is_wrapped(line: &str, next: &str) -> bool {
    let unfinished = !line.ends_with(['.', '!', '?', ':', '¶']);
    let plain = item(next).is_none()
        && !is_branch(next)
        && !next.contains('\t')
        && !next.trim_end().ends_with('¶');
    unfinished && plain && (55..=120).contains(&line.len())
}
