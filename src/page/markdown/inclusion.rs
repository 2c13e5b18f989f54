//! Reads what an include asks for, and puts that in its place. The caller finds the files.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::excerpt::Excerpt;
use super::{frontmatter, includes, lines, prepare};
use crate::page::writer::offset_in;
use crate::page::{MAX_NESTING, with_line_feeds};

/// The most includes that are looked at in one text.
const MAX_CALLS: usize = 1024;

/// Where a file's text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placement {
    /// Among the page's lines, where it can go on with a table or a sentence.
    Lines,
    /// In blocks of its own.
    Blocks,
    /// In a sample of its own.
    Sample,
    /// Among the lines of a sample.
    InSample,
}

/// An include in a page's source.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    /// All of it, as a slice of the source.
    pub written: &'a str,
    /// The text that names the file and then the part of it.
    pub arguments: &'a str,
    pub placement: Placement,
}

/// A file that a page includes.
#[derive(Debug)]
pub struct Inclusion<'a> {
    /// Its path as written.
    pub file: &'a str,
    /// Whether its syntax takes a plain path to start at the project, and not at the page.
    pub from_top: bool,
    /// The part of it that is wanted.
    pub excerpt: Excerpt<'a>,
    bytes: Range<usize>,
    /// What stands before it on its line.
    lead: &'a str,
    placement: Placement,
}

/// A page with the text that `read` gives in the place of each include, unless it gives none at all.
pub fn with_inclusions(
    source: &str,
    mut read: impl FnMut(&Inclusion) -> Option<String>,
) -> Option<String> {
    static SIGNS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let signs = "--8<-- <<< {{# {! {% {{< @include #include <include include} !include \
            ::include .md' .mdx' .md\" .mdx\" file= src= @[code ![[";
        let mut finder = AhoCorasick::builder();
        finder.ascii_case_insensitive(true).build(signs.split(' ')).expect("a few short patterns")
    });
    let source = &*SIGNS.is_match(source).then(|| with_line_feeds(source))?;
    let calls = prepare::prepare(source, frontmatter::split(source).1, MAX_NESTING).ok()?.calls;
    let (mut page, mut done) = (String::new(), 0);
    for inclusion in
        calls.into_iter().take(MAX_CALLS).filter_map(|call| Inclusion::of(call, source))
    {
        if inclusion.bytes.start >= done
            && let Some(text) = read(&inclusion)
        {
            page.push_str(&source[done..inclusion.bytes.start]);
            inclusion.write(&text, &mut page);
            done = inclusion.bytes.end;
        }
    }
    (done > 0).then(|| page + &source[done..])
}

impl<'a> Inclusion<'a> {
    fn of(call: Call<'a>, source: &'a str) -> Option<Self> {
        let Call { written, arguments, mut placement } = call;
        let named = includes::first_file(arguments);
        let file = named.split('#').next()?;
        let (before, after) = arguments.split_at(offset_in(arguments, file)?);
        let start = offset_in(source, written)?;
        let shows_code = ["<<<", "@[code", "<code", "<Code", "{{#playground"];
        let opening = written.lines().next()?;
        if shows_code.iter().any(|start| written.starts_with(start))
            || opening.contains("{literalinclude}")
        {
            placement = Placement::Sample;
        }
        let is_liquid = written.starts_with("{%") && !written.contains("include_relative");
        Some(Self {
            file,
            from_top: is_liquid || written.starts_with("--8<--") || written.starts_with("{!"),
            excerpt: Excerpt::of(written, before, &after[file.len()..])?,
            bytes: start..start + written.trim_end().len(),
            lead: source[..start].rsplit('\n').next()?,
            placement,
        })
    }

    /// Whether the file is shown as code, so that its own includes stay as they are.
    pub fn is_sample(&self) -> bool {
        matches!(self.placement, Placement::Sample | Placement::InSample)
    }

    /// How far into its line it stands.
    pub fn column(&self) -> usize {
        self.lead.len()
    }

    /// What it takes from its file's text, if that has the part that it names.
    pub fn take(&self, file: &str) -> Option<String> {
        let file = &*with_line_feeds(file);
        let is_whole_page = !self.is_sample() && self.excerpt.is_whole();
        self.excerpt.take(&file[if is_whole_page { frontmatter::split(file).1 } else { 0 }..])
    }

    /// Writes the text, with each line in the list items and quotes that the include stands in.
    fn write(&self, text: &str, page: &mut String) {
        let before = self.lead;
        let mut words = before.trim_start_matches([' ', '\t', '>']);
        let mut opens_item = false;
        while let Some(length) = lines::list_marker(words) {
            (words, opens_item) = (words[length..].trim_start_matches([' ', '\t', '>']), true);
        }
        let margin = before[..before.len() - words.len()].chars();
        let margin = margin.map(|c| if matches!(c, '>' | '\t') { c } else { ' ' });
        let next_line: String = ['\n'].into_iter().chain(margin).collect();
        let text = match self.placement {
            Placement::Sample => {
                let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
                let fence = "`".repeat(longest.max(2) + 1);
                let language = self.file.rsplit('.').next().unwrap_or_default();
                &format!("{fence}{language}\n{text}\n{fence}")
            }
            _ => text,
        };
        let stands_apart =
            matches!(self.placement, Placement::Blocks | Placement::Sample) && text.contains('\n');
        let gap = if stands_apart { next_line.repeat(2) } else { String::new() };
        let opening = if opens_item && words.is_empty() { "" } else { &gap };
        page.extend([opening, &text.replace('\n', &next_line), &gap]);
    }
}
