//! Walks a document, and hands each sentence to the reader with what its surroundings tell.

use std::collections::BTreeSet;
use std::ops::Range;

use super::table::answer;
use super::{About, Coverage, partly_supported};
use crate::fact::{Capability, Kind};
use crate::language::{
    Context, Form, GrammarWord::*, KnownNames, Limit, Mention, Phrasing, Product, Reader, Says,
    Statement, Token, Vocabulary, doubts, has, label_names, place::Place, presupposed, sentences,
    tree,
};
use crate::page::{Block, Code, Document, Style, Text};

/// A label is read again for each cell or item under it, so only this many tokens of it count.
const LONGEST_LABEL: usize = 64;
/// How deep styles are taken to nest.
const STYLE_DEPTH: usize = 8;
/// The most tokens of a line that leads into a list without a colon.
const LONGEST_LEAD_IN: usize = 4;

/// Sentences are cut at spaces well before this many bytes, so a longer one is not prose.
const LONGEST_SENTENCE: usize = 4096;

/// A sentence, a heading, a table's row, a line of a tree or of the frontmatter.
#[derive(Debug, Default)]
pub(super) struct ProsePassage {
    /// Its bytes in the file.
    pub range: Range<usize>,
    /// Its firm statements.
    pub statements: Vec<Statement>,
    /// Whether it has words that say something, and that no firm statement accounts for.
    pub unread: bool,
    /// Whether it is a row of a table.
    pub is_row: bool,
    /// Whether it says that marks stand for what the author's tool does.
    pub is_tools_legend: bool,
}

/// What a document says, and where its blocks are.
#[derive(Debug, Default)]
pub(super) struct Contents {
    pub passages: Vec<ProsePassage>,
    /// The bytes of each heading, paragraph, table and sample, in reading order.
    pub blocks: Vec<Range<usize>>,
    /// The bytes of each sample, in reading order.
    pub samples: Vec<Range<usize>>,
    /// The product that the title names.
    titled: Product,
    /// How often the platform is named, and how often other agents are.
    named: (usize, usize),
    /// The capabilities that it rates as partial with a reason beside the rating.
    pub explained: BTreeSet<Capability>,
}

impl Contents {
    /// How much of the document is about the platform.
    pub fn coverage(&self, known: About) -> Coverage {
        let (own, others) = self.named;
        let is_whole = match self.titled {
            _ if known == About::Declared => true,
            Product::Unnamed => own > 2 * others || others == 0 && known == About::Given,
            titled => titled == Product::Own,
        };
        match () {
            () if is_whole => Coverage::Whole,
            () if own > 0 => Coverage::Parts,
            () => Coverage::Nothing,
        }
    }
}

pub(super) struct Walker<'a> {
    source: &'a str,
    known: &'a KnownNames<'a>,
    vocabulary: &'a Vocabulary,
    pub contents: Contents,
    /// What the last sentence would say if it is a question, and the answer is yes.
    asked: Vec<Statement>,
    /// The product that the last sentence opened with, which a paragraph may call "it".
    opened_with: Product,
}

/// Reads a document that was parsed from `source`.
pub(super) fn read(
    document: &Document,
    source: &str,
    known: &KnownNames<'_>,
    vocabulary: &Vocabulary,
) -> Contents {
    let mut walker = Walker {
        source,
        known,
        vocabulary,
        contents: Contents::default(),
        asked: Vec::new(),
        opened_with: Product::Unnamed,
    };
    for (key, value) in &document.frontmatter {
        walker.frontmatter(key, value);
    }
    let mut contexts: Vec<Context> = Vec::new();
    for section in &document.sections {
        let outer = section.parent.and_then(|it| contexts.get(it)).cloned().unwrap_or_default();
        let heading = walker.label(&section.heading);
        let mut context = outer.under(&heading);
        let start = walker.contents.passages.len();
        let limit = outer.limit.max(outer.troubled.then_some(Limit::Reported));
        let of_heading =
            Context { topic: context.topic, listed: None, doubted: true, limit, ..outer };
        walker.paragraph(&section.heading, &of_heading);
        walker.grade(start);
        if let Some(passage) = walker.contents.passages.get_mut(start) {
            let is_tools =
                has(&heading, Tooling) || Phrasing::ToolsLegend.pattern().starts(&heading);
            passage.is_tools_legend = is_tools && !has(&heading, Own);
        }
        if section.parent.is_none() {
            // A title names products and surfaces to introduce them, not to leave this one out.
            if !(has(&heading, Own) && has(&heading, Other)) {
                walker.contents.titled = context.product;
            }
            context.product = Product::Unnamed;
            context.limit = context.limit.filter(|&limit| limit != Limit::Surface);
        }
        walker.blocks(&section.blocks, &context);
        // The title names the author's tool to introduce it.
        walker.leave_coverage(start + usize::from(section.parent.is_none()));
        contexts.push(context);
    }
    walker.contents
}

/// The bytes in the file of a part of a text.
pub(super) fn source_range(text: &Text, range: Range<usize>) -> Range<usize> {
    let start = text.source_offset(range.start).unwrap_or_default();
    let last = text.source_offset(range.end.saturating_sub(1)).unwrap_or_default();
    start..start.max(last + 1)
}

pub(super) fn as_label<'t>(sentences: &[Vec<Token<'t>>]) -> Vec<Token<'t>> {
    sentences.iter().flatten().take(LONGEST_LABEL).cloned().collect()
}

fn is_struck(text: &Text, at: usize) -> bool {
    // Spans nest only a few deep, so the enclosing ones are among the last to start.
    let started = &text.spans[..text.spans.partition_point(|span| span.range.start <= at)];
    started
        .iter()
        .rev()
        .take(STYLE_DEPTH)
        .any(|span| span.style == Style::Struck && span.range.contains(&at))
}

impl Walker<'_> {
    /// The tokens of each sentence of a text, with their places in the file.
    pub fn sentences<'t>(&self, text: &'t Text) -> Vec<Vec<Token<'t>>> {
        let mut found = Vec::new();
        for sentence in
            sentences(text, self.vocabulary).iter().filter(|it| it.text.len() <= LONGEST_SENTENCE)
        {
            let mut tokens = self.known.tokens(sentence);
            for token in &mut tokens {
                let range = sentence.offset + token.range.start..sentence.offset + token.range.end;
                token.limit = is_struck(text, range.start).then_some(Limit::Past);
                token.range = source_range(text, range);
            }
            found.push(tokens);
        }
        found
    }

    pub fn label<'t>(&self, text: &'t Text) -> Vec<Token<'t>> {
        as_label(&self.sentences(text))
    }

    /// Takes the symbols in the passages from this one on as ratings, where ✅ means native.
    pub fn grade(&mut self, start: usize) {
        for said in self.contents.passages[start..].iter_mut().flat_map(|it| &mut it.statements) {
            if let Says::Marked(level) = said.says {
                said.says = Says::Rated(level);
            }
        }
    }

    /// A table of what the author's tool does for each agent denies nothing of the agents. Its
    /// section's passages begin at `start`.
    fn leave_coverage(&mut self, start: usize) {
        let section = self.contents.passages.get_mut(start..).unwrap_or_default();
        if section.iter().any(|it| it.is_tools_legend) {
            for row in section.iter_mut().filter(|it| it.is_row) {
                for said in row
                    .statements
                    .iter_mut()
                    .filter(|it| it.says == Says::Exists(true) && it.about[0].form == Form::Name)
                {
                    said.says = Says::Named;
                }
                row.statements.retain(|said| matches!(said.says, Says::Named | Says::Values));
                row.unread = true;
            }
        }
    }

    fn blocks(&mut self, blocks: &[Block], context: &Context) {
        let mut led = None;
        for block in blocks {
            let here = led.take().unwrap_or_else(|| context.clone());
            match block {
                Block::Paragraph(text) => {
                    let last = self.paragraph(text, &Context { listed: None, ..context.clone() });
                    let leads = last.last().is_some_and(|mark| mark.is(Colon))
                        || last.len() <= LONGEST_LEAD_IN;
                    led = leads.then(|| context.under(&last));
                }
                Block::List(list) => self.list(&list.items, list.ordered, &here),
                Block::Table(table) => self.table(table, &here),
                Block::Code(code) => self.sample(code, &here),
                Block::Note(group) | Block::Panel(group) => {
                    let inner = context.under(&self.label(&group.label.as_str().into()));
                    self.blocks(&group.blocks, &inner);
                }
            }
        }
    }

    fn list(&mut self, items: &[Vec<Block>], ordered: bool, context: &Context) {
        let (mut members, start) = (Vec::new(), self.contents.passages.len());
        for item in items {
            let [Block::Paragraph(text), rest @ ..] = &item[..] else {
                self.blocks(item, context);
                continue;
            };
            let last = self.paragraph(text, context);
            self.blocks(rest, &context.under(&last));
            members.push(label_names(&self.label(text)));
        }
        self.leave_other_keys(start, &members);
        // An "only" and an order are said of a list as a whole.
        let (says, about) = match context.listed {
            Some((Says::Only, _)) if !members.iter().any(Vec::is_empty) => {
                (Says::Only, members.concat())
            }
            Some((Says::InOrder, _)) if ordered => {
                (Says::InOrder, members.iter().filter_map(|names| names.first().cloned()).collect())
            }
            _ => return,
        };
        if let Some(first) = about.first().cloned() {
            self.add(first.range.clone(), &[], vec![context.statement(says, about, &first)]);
        }
    }

    /// Entries that mostly name no fact are the keys of something else, whose `name` may well be
    /// required. `start` is the first of their passages.
    pub fn leave_other_keys(&mut self, start: usize, entries: &[Vec<Mention>]) {
        let names = entries.iter().flatten().filter(|name| name.form == Form::Name);
        let known = names.clone().filter(|name| self.known.terms.contains(name.name.as_str()));
        if known.count() * 2 < names.count() {
            for passage in &mut self.contents.passages[start..] {
                passage.statements.retain(|said| !matches!(said.says, Says::Required(_)));
                passage.unread = true;
            }
        }
    }

    /// Reads a paragraph or a heading, and gives its last sentence.
    fn paragraph<'t>(&mut self, text: &'t Text, context: &Context) -> Vec<Token<'t>> {
        let mut sentences = self.sentences(text);
        // An open checkbox is a task. Its places, and the reasons after it, are still facts.
        let before =
            self.source.get(..text.source_offset(0).unwrap_or_default()).unwrap_or_default();
        if before.trim_end_matches([' ', '*', '`']).ends_with("[ ]") {
            for tokens in &mut sentences {
                let end =
                    (0..tokens.len()).find(|&at| Phrasing::Reason.pattern().starts(&tokens[at..]));
                let task = tokens.iter_mut().take(end.unwrap_or(usize::MAX));
                task.filter(|it| !it.is(Path) && (end.is_none() || !it.any(&[Literal, Article])))
                    .for_each(|it| it.limit = Some(Limit::Reported));
            }
        }
        let last = sentences.last().cloned().unwrap_or_default();
        self.contents
            .blocks
            .extend((!text.plain.is_empty()).then(|| source_range(text, 0..text.plain.len())));
        let goes_on = sentences.iter().flatten().next().is_some_and(|it| it.any(&[Pronoun, Owned]));
        let inherits = goes_on && context.product == Product::Unnamed;
        let product = if inherits { self.opened_with } else { context.product };
        self.parse(sentences, &Context { product, ..context.clone() });
        last
    }

    pub fn parse(&mut self, sentences: Vec<Vec<Token<'_>>>, context: &Context) {
        let mut reader = Reader::new(context);
        for mut tokens in sentences {
            let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { continue };
            let range = first.range.start..last.range.end;
            let asked = std::mem::replace(&mut self.asked, question(&tokens, context));
            let mut statements = answered(asked, &tokens);
            statements.extend(reader.sentence(&mut tokens));
            self.opened_with = tokens[0].product;
            // "Hooks do not run: check the path" tells a symptom.
            statements.retain(|said| {
                !context.troubled
                    || said.about[0].phrase.start > range.start
                    || !is_symptom(&tokens, said)
            });
            statements.extend(presupposed(
                &tokens,
                &Context { topic: reader.topic(), ..context.clone() },
            ));
            self.add(range, &tokens, statements);
        }
    }

    /// Adds a passage with these tokens. A name is taken for granted only if nothing else is said of it.
    pub fn add(
        &mut self,
        range: Range<usize>,
        tokens: &[Token<'_>],
        mut statements: Vec<Statement>,
    ) {
        let count = |word| tokens.iter().filter(|token| token.is(word)).count();
        self.contents.named = (
            self.contents.named.0 + count(Own),
            self.contents.named.1 + count(Other) + count(Beside),
        );
        let spoken = statements.iter().filter(|said| match said.says {
            Says::Named | Says::Example => false,
            // "The script hooks `x`" still uses an event, while any program can read a path.
            Says::Exists(true) if said.product == Product::Other => {
                said.about[0].form == Form::Path && said.range.contains(&said.about[0].range.start)
            }
            Says::Exists(true) | Says::Values => said.is_firm(),
            _ => true,
        });
        let spoken: Vec<usize> = spoken.flat_map(|it| &it.about).map(|it| it.range.start).collect();
        let partial =
            statements.iter().filter_map(|it| Some((partly_supported(it)?, it.range.end)));
        let partial: Vec<_> = partial.collect();
        let mut sorted = Vec::new();
        for said in statements.iter_mut().filter(|said| said.says == Says::Named) {
            sorted.extend(said.about.extract_if(.., |name| spoken.contains(&name.range.start)));
        }
        // A name's neighbours may tell better than a wording that it is a hook's input.
        sorted.retain(|name| name.kind == Some(Kind::HookInput) && name.holder.is_some());
        for said in statements.iter_mut().filter(|said| said.says == Says::Exists(true)) {
            for name in &mut said.about {
                *name = sorted.iter().find(|it| it.range == name.range).unwrap_or(name).clone();
            }
        }
        statements.retain(|said| said.is_firm() && !said.about.is_empty());
        let is_read = |word: &Token<'_>| {
            statements.iter().any(|said| {
                let phrases = said.about.iter().map(|name| &name.phrase);
                phrases.chain([&said.range]).any(|range| range.contains(&word.range.start))
            })
        };
        let reason = tokens
            .iter()
            .rfind(|it| !is_read(it) && !it.any(&[Open, Close, Colon, Partial, Early]));
        let explained =
            partial.iter().filter(|(_, end)| reason.is_some_and(|it| it.range.start >= *end));
        self.contents.explained.extend(explained.map(|(capability, _)| capability));
        let unread = tokens.chunks(1).any(|it| {
            Phrasing::Unchecked.pattern().starts(it)
                || !Phrasing::Idle.pattern().starts(it) && !is_read(&it[0])
        });
        let leads = Phrasing::Key.pattern().starts(tokens)
            || tokens.last().is_some_and(|last| last.is(Colon));
        let is_tools_legend = leads
            && tokens.iter().any(|it| {
                it.any(&[Tooling, We])
                    || it.is(Literal) && self.known.products.classes(it.text).has(Tooling)
            })
            && !Phrasing::Inherent.pattern().starts(tokens);
        let passage = ProsePassage { range, statements, unread, is_row: false, is_tools_legend };
        self.contents.passages.push(passage);
    }

    /// Reads a value under its key, and each entry of a nested map as a sentence of its own.
    fn frontmatter(&mut self, key: &str, value: &Text) {
        let key = key.replace('_', " ").as_str().into();
        let key = self.label(&key);
        let context = Context { subject: label_names(&key), ..Context::default().under(&key) };
        for mut tokens in self.sentences(value) {
            tokens.retain(|token| token.text != "\"");
            let mut start = 0;
            for at in 1..=tokens.len() {
                let gap =
                    |next: &Token<'_>| self.source.get(tokens[at - 1].range.end..next.range.start);
                let is_key = matches!(&tokens[at..], [key, colon, ..]
                    if colon.text == ":" && gap(key).is_some_and(|gap| gap.contains('\n')));
                if is_key || at == tokens.len() {
                    self.parse(
                        vec![tokens[std::mem::replace(&mut start, at)..at].to_vec()],
                        &context,
                    );
                }
            }
        }
    }

    /// Reads the entries of a directory tree. Other samples claim nothing.
    fn sample(&mut self, code: &Code, context: &Context) {
        let text = &code.text;
        let whole = source_range(text, 0..text.plain.len());
        self.contents.blocks.push(whole.clone());
        self.contents.samples.push(whole);
        for entry in tree::entries(&text.plain).iter().filter(|it| Place::parse(&it.path).is_some())
        {
            // The comment proper starts at its mark, after any pattern of file names.
            let line = entry.line.trim_end();
            let marks =
                ["←", "#", "—", "(", "<-", " // "].iter().filter_map(|mark| line.find(mark));
            let words = line[marks.min().unwrap_or(line.len() - entry.comment.len())..]
                .trim_start_matches(['←', '#', '—', '<', '-', '/', ' ', '(']);
            let offset = text.source_offset(entry.name.start + line.len() - words.len());
            let comment = Text { origins: vec![(0, offset.unwrap_or_default())], ..words.into() };
            let mut tokens = self.label(&comment);
            let name =
                Mention::new(&entry.path, source_range(text, entry.name.clone()), Form::Path);
            // A tree also shows files that are merely there, such as the author's own.
            let in_use =
                tokens.iter().any(|it| it.any(&[Feature, Reads, Available])) && !doubts(&tokens);
            let inner = Context { subject: vec![name.clone()], listed: None, ..context.clone() };
            let mut statements = Reader::new(&inner).sentence(&mut tokens);
            statements.retain(|said| said.about.iter().any(|it| it.range == name.range));
            let says = if in_use { Says::Exists(true) } else { Says::Named };
            let says = if doubts(&tokens) { Says::Example } else { says };
            statements.push(context.statement(says, inner.subject, &name));
            let end = tokens.last().map_or(name.range.end, |last| last.range.end);
            self.add(name.range.start..end, &tokens, statements);
        }
    }
}

/// Whether a denial that opens a sentence stands as a label, or is of a whole capability.
fn is_symptom(tokens: &[Token<'_>], said: &Statement) -> bool {
    said.says.presence() == Some(false) && (has(tokens, Colon) || !said.about[0].is_term())
}

/// What a question would say if the answer were yes.
fn question(tokens: &[Token<'_>], context: &Context) -> Vec<Statement> {
    let [verb, words @ .., mark] = tokens else { return Vec::new() };
    if !mark.is(Question) || !Phrasing::Asking.pattern().starts(tokens) || doubts(tokens) {
        return Vec::new();
    }
    // "Can you hook `X`" says "you can hook `X`"; the other helping verbs add nothing.
    let mut statement = words.to_vec();
    if words.first().is_some_and(|subject| subject.any(&[You, We, Platform])) {
        statement.insert(1, Token { range: words[0].range.clone(), ..verb.clone() });
    }
    Reader::new(context).sentence(&mut statement)
}

/// What a sentence says by answering that question with a plain yes or no.
fn answered(asked: Vec<Statement>, tokens: &[Token<'_>]) -> Vec<Statement> {
    let qualified = tokens.iter().any(|word| word.any(&[Supposed, Surface, Import, Turn]));
    let Some(answer) = answer(tokens).filter(|_| !qualified) else { return Vec::new() };
    let range = &tokens[0].range;
    let said = |it: Statement| {
        Some(Statement { says: it.says.answered(answer)?, range: range.clone(), ..it })
    };
    asked.into_iter().filter_map(said).collect()
}
