//! Rewrites any dialect's blocks as plain CommonMark. Indentation is normalised, and whatever
//! CommonMark would misread is lifted out and leaves a mark in its place.

use rustc_hash::FxHashMap;

use super::directives;
use super::fences::{Fence, FenceLines};
use super::includes::{self, Declarations};
use super::inclusion::Placement;
use super::lines::{self, split_indent, split_line};
use super::rewritten::{LiftedMark, Rewritten};
use crate::page::role::note_label;
use crate::page::writer::offset_in;
use crate::page::{Code, Text, TooDeep};

/// What a line stands in.
pub(super) enum Enclosure<'a> {
    /// A list item whose content starts at this column of the source.
    Item(usize),
    /// An admonition whose content starts at this column.
    Indented(usize),
    /// A block between `:::` lines.
    Colons,
    /// An element.
    Tag(&'a str),
}

/// The state of the rewriting.
pub(super) struct Preparer<'a> {
    pub source: &'a str,
    /// What is still to be read.
    pub rest: &'a str,
    pub out: Rewritten<'a>,
    /// The open scopes, each with the indentation that its lines are given.
    pub scopes: Vec<(Enclosure<'a>, usize)>,
    /// What continues the current line's containers on a new line.
    pub lead: String,
    /// The offsets of the end tags of each name.
    pub end_tags: FxHashMap<&'a str, Vec<usize>>,
    pub declarations: Declarations<'a>,
    fences: FenceLines<'a>,
    /// How many more bytes may be searched in vain. It keeps the pass linear.
    pub patience: usize,
    /// The number of pipes in the current table's header.
    pub pipes: Option<usize>,
    in_paragraph: bool,
    pub max_nesting: usize,
}

/// Rewrites `source` from the offset `start`.
pub(super) fn prepare(
    source: &str,
    start: usize,
    max_nesting: usize,
) -> Result<Rewritten<'_>, TooDeep> {
    let mut preparer = Preparer {
        source,
        rest: &source[start..],
        out: Rewritten::new(source),
        scopes: Vec::new(),
        lead: String::new(),
        end_tags: super::elements::end_tags(source),
        declarations: Declarations::of(source),
        fences: FenceLines::of(source),
        patience: source.len() * 8 + (1 << 20),
        pipes: None,
        in_paragraph: false,
        max_nesting,
    };
    while !preparer.rest.is_empty() {
        preparer.line()?;
    }
    preparer.out.cut |= preparer.scopes.iter().any(|(scope, _)| matches!(scope, Enclosure::Colons));
    Ok(preparer.out)
}

impl<'a> Preparer<'a> {
    /// Searches ahead in `text`: all of it, until too many searches have failed.
    pub(super) fn search<T>(
        &mut self,
        text: &'a str,
        find: impl FnOnce(&'a str) -> Option<T>,
    ) -> Option<T> {
        let text = &text[..text.floor_char_boundary(self.patience.max(256))];
        let found = find(text);
        if found.is_none() {
            self.patience = self.patience.saturating_sub(text.len());
        }
        found
    }

    /// The source from the start of `part`, which is a slice of it, to its end.
    pub(super) fn from(&self, part: &str) -> &'a str {
        &self.source[offset_in(self.source, part).unwrap_or(self.source.len())..]
    }

    /// The source from the start of `part` to what is still to be read.
    pub(super) fn up_to_rest(&self, part: &str) -> &'a str {
        let from = self.from(part);
        &from[..from.len().saturating_sub(self.rest.len())]
    }

    /// The indentation that lines are given here.
    pub(super) fn margin(&self) -> usize {
        self.scopes.last().map_or(0, |&(_, margin)| margin)
    }

    /// Writes a mark on a line of its own.
    pub(super) fn mark_line(&mut self, mark: LiftedMark<'a>) {
        self.out.start_line(&self.lead);
        self.out.mark(mark);
        self.in_paragraph = false;
    }

    /// Leaves all scopes but the first `kept`.
    pub(super) fn leave(&mut self, kept: usize) {
        while self.scopes.len() > kept {
            if let Some((Enclosure::Indented(_) | Enclosure::Colons, margin)) = self.scopes.pop() {
                self.out.start_line(&" ".repeat(margin));
                self.out.mark(LiftedMark::Close);
                self.in_paragraph = false;
            }
        }
    }

    fn line(&mut self) -> Result<(), TooDeep> {
        let (line, next) = split_line(self.rest);
        let (indent, text) = split_indent(line);
        if text.trim_start().is_empty() {
            self.out.insert("\n");
            (self.rest, self.in_paragraph, self.pipes) = (next, false, None);
            return Ok(());
        }
        let lazy = self.in_paragraph && text.starts_with(char::is_alphabetic);
        while let Some(&(Enclosure::Item(column) | Enclosure::Indented(column), _)) =
            self.scopes.last()
            && indent < column
            && !lazy
        {
            self.leave(self.scopes.len() - 1);
        }
        self.lead.clear();
        self.lead.extend(std::iter::repeat_n(' ', self.margin()));
        if !self.in_paragraph {
            if indent == 0 && lines::is_module_code(line) {
                let statement = self.rest;
                self.skip_module_code();
                self.declarations.import(&statement[..statement.len() - self.rest.len()]);
                return Ok(());
            }
            if let Some(column) = self.code_column(indent, text) {
                self.indented_code(column);
                return Ok(());
            }
        }
        self.rest = next;
        let text = self.containers(indent, text)?;
        self.leaf(indent, text);
        Ok(())
    }

    /// Writes the line's quote and list markers, and returns what follows them.
    fn containers(&mut self, mut column: usize, mut text: &'a str) -> Result<&'a str, TooDeep> {
        self.out.start_line(&self.lead);
        let (mut quoted, mut depth) = (false, self.scopes.len());
        let rule = lines::is_rule(text);
        loop {
            if depth > self.max_nesting {
                return Err(TooDeep(self.max_nesting));
            }
            depth += 1;
            let quote = text.starts_with('>');
            let Some(length) = lines::list_marker(text).filter(|_| !rule).or(quote.then_some(1))
            else {
                return Ok(text);
            };
            let (gap, after) = split_indent(&text[length..]);
            quoted |= quote;
            self.in_paragraph &= quote;
            let written = if quoted { &text[..text.len() - after.len()] } else { &text[..=length] };
            self.out.insert(&written.replace('\t', " "));
            self.lead.extend(written.chars().map(|c| if c == '>' { c } else { ' ' }));
            if !quoted {
                column += length + gap.min(4);
                self.scopes.push((Enclosure::Item(column), self.lead.len()));
            }
            text = after;
        }
    }

    fn leaf(&mut self, indent: usize, text: &'a str) {
        if let Some((fence, info)) = lines::fence(text) {
            self.fenced_code(indent, fence, info);
        } else if let Some(include) = includes::include(text) {
            let written = includes::extent(text);
            self.out.call(Some(&include), (written, written), Placement::Lines);
            self.mark_line(LiftedMark::Omitted(Some(include)));
        } else if self.generated(text) {
            self.in_paragraph = false;
        } else if let Some(directive) = text.strip_prefix(":::") {
            self.directive(directive.trim_start_matches(':').trim());
        } else if let Some(role) = lines::admonition(text) {
            self.mark_line(LiftedMark::Open(role));
            self.scopes.push((Enclosure::Indented(indent + 2), self.margin()));
        } else if let Some((kind, title)) =
            text.strip_prefix("[!").and_then(|rest| rest.split_once(']'))
            && self.lead.contains('>')
            && kind.bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            self.mark_line(LiftedMark::Alert(note_label(kind, "")));
            self.in_paragraph = self.inline(title.trim_start_matches(['-', '+', ' ']));
        } else {
            let prose = !text.starts_with('#') && !lines::is_rule(text);
            self.in_paragraph = self.inline(text) && prose;
        }
    }

    fn directive(&mut self, directive: &str) {
        if let Some(unread) = includes::directive(directive) {
            self.mark_line(LiftedMark::Omitted(Some(unread)));
        }
        if !directive.is_empty() {
            self.mark_line(LiftedMark::Open(lines::directive(directive)));
            return self.scopes.push((Enclosure::Colons, self.margin()));
        }
        self.out.drop_line();
        if let Some(open) =
            self.scopes.iter().rposition(|(scope, _)| matches!(scope, Enclosure::Colons))
        {
            self.leave(open);
        }
    }

    /// Where the line's code starts, if it is indented code. Components have none.
    fn code_column(&self, indent: usize, text: &str) -> Option<usize> {
        let column = match self.scopes.last() {
            None => 4,
            Some((Enclosure::Item(_), _)) if lines::list_marker(text).is_some() => return None,
            Some((Enclosure::Item(column) | Enclosure::Indented(column), _)) => column + 4,
            Some(_) => return None,
        };
        let component =
            text.strip_prefix('<').is_some_and(|name| name.starts_with(char::is_uppercase));
        (indent >= column && !component && lines::fence(text).is_none()).then_some(column)
    }

    fn indented_code(&mut self, column: usize) {
        let mut code = Vec::new();
        while let (line, next) = split_line(self.rest)
            && !self.rest.is_empty()
            && (line.trim().is_empty() || split_indent(line).0 >= column)
        {
            code.push(line);
            self.rest = next;
        }
        self.code(Code::default(), &code);
    }

    fn fenced_code(&mut self, indent: usize, marks: &'a str, info: &'a str) {
        let code = lines::describe(info);
        if code.language == "mdx-code-block" {
            return self.out.insert("\n");
        }
        let quotes = self.lead.matches('>').count();
        let fence = Fence { marks, quotes, indent: indent.max(self.lead.len()) };
        let fenced = fence.read(self.source, self.rest, &self.fences);
        self.rest = fenced.rest;
        self.out.cut |= fenced.cut;
        let is_empty = fenced.lines.iter().all(|line| line.trim().is_empty());
        let named = || includes::in_info(info).filter(|_| is_empty);
        let generated = || directives::fenced(info, &fenced.lines);
        if let Some(unread) = includes::directive(info).or_else(named).or_else(generated) {
            let placement =
                if info.starts_with('{') { Placement::Blocks } else { Placement::Sample };
            let arguments = self.up_to_rest(info);
            self.out.call(Some(&unread), (self.up_to_rest(marks), arguments), placement);
            self.mark_line(LiftedMark::Omitted(Some(unread)));
        }
        self.code(code, &fenced.lines);
    }

    fn code(&mut self, code: Code, lines: &[&'a str]) {
        for line in lines {
            let Some(include) = includes::in_sample(line) else { continue };
            // A directive in reStructuredText gives no Markdown.
            if let written = includes::extent(line.trim_ascii_start())
                && !written.starts_with('.')
            {
                self.out.call(Some(&include), (written, written), Placement::InSample);
            }
            self.mark_line(LiftedMark::Omitted(Some(include)));
        }
        let text = Text::sample(lines.iter().map(|line| (*line, offset_in(self.source, line))));
        self.mark_line(LiftedMark::Code(Box::new(Code { text, ..code })));
    }

    /// A statement that opens a bracket runs to the unindented line that closes it.
    fn skip_module_code(&mut self) {
        let (first, next) = split_line(self.rest);
        self.rest = next;
        if first.matches(['{', '(', '[']).count() <= first.matches(['}', ')', ']']).count() {
            return;
        }
        let length = self.search(next, |code| {
            let mut length = 0;
            code.split_inclusive('\n').find_map(|line| {
                length += line.len();
                let following = split_line(&code[length..]).0;
                let closes =
                    line.starts_with(['}', ')', ']']) && !line.contains(['`', '{', '(', '[']);
                (closes && (following.trim().is_empty() || lines::is_module_code(following)))
                    .then_some(length)
            })
        });
        self.rest = &next[length.unwrap_or(0)..];
    }
}
