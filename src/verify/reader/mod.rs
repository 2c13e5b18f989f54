//! Walks a document, and hands each sentence to the grammar with what its surroundings tell.

mod table;

use std::ops::Range;

use super::assertion::{Assertion, Form, Mention, Says, Statement};
use super::grammar::{self, Context, Parser, label};
use super::token::{Token, has, source_range};
use super::tokenizer::Tokenizer;
use super::word::Word;
use crate::language::tree;
use crate::page::{Block, Code, Document, Text};

/// A label is read again for each cell or item under it, so only this many tokens of it count.
const LONGEST_LABEL: usize = 64;

/// What a document says, and where its blocks are.
#[derive(Debug, Default)]
pub(super) struct Reading {
    pub statements: Vec<Statement>,
    /// The bytes of each heading, paragraph, table and sample, in reading order.
    pub blocks: Vec<Range<usize>>,
    /// The bytes of each sample, in reading order.
    pub samples: Vec<Range<usize>>,
}

struct Reader<'a> {
    source: &'a str,
    tokenizer: &'a Tokenizer<'a>,
    reading: Reading,
    /// What the last sentence would say if it is a question, and the answer is yes.
    asked: Vec<Assertion>,
}

/// Reads a document that was parsed from `source`.
pub(super) fn read(document: &Document, source: &str, tokenizer: &Tokenizer<'_>) -> Reading {
    let mut reader = Reader { source, tokenizer, reading: Reading::default(), asked: Vec::new() };
    for (key, value) in &document.frontmatter {
        reader.frontmatter(key, value);
    }
    let mut contexts: Vec<Context> = Vec::new();
    for section in &document.sections {
        let outer =
            section.parent.and_then(|parent| contexts.get(parent)).cloned().unwrap_or_default();
        let mut context = under(&outer, &reader.tokens(&section.heading));
        let start = reader.reading.statements.len();
        reader.paragraph(
            &section.heading,
            &Context {
                topic: context.topic,
                aside: outer.aside,
                doubted: true,
                ..Context::default()
            },
        );
        grade(&mut reader.reading.statements[start..]);
        if section.parent.is_none() {
            // A title names products and surfaces to introduce them, not to leave this one out.
            context.aside = outer.aside;
        }
        reader.blocks(&section.blocks, &context);
        contexts.push(context);
    }
    // A writer who has a sign for "partial" means more by a tick than "there is such a thing".
    if source.contains('⚠') {
        grade(&mut reader.reading.statements);
    }
    reader.reading
}

/// Takes symbols as ratings.
fn grade(statements: &mut [Statement]) {
    for assertion in statements.iter_mut().flat_map(|statement| &mut statement.assertions) {
        if let Says::Marked(level) = assertion.says {
            assertion.says = Says::Rated(level);
        }
    }
}

/// The context under a heading, a lead-in or a cell with these words.
fn under(outer: &Context, words: &[Token]) -> Context {
    Context {
        topic: label::topic(words).unwrap_or(outer.topic),
        aside: outer.aside.under(words),
        listed: label::says(words),
        ..Context::default()
    }
}

fn as_label(sentences: &[Vec<Token>]) -> Vec<Token> {
    sentences.iter().flatten().take(LONGEST_LABEL).cloned().collect()
}

fn whole_range(text: &Text) -> Range<usize> {
    source_range(text, 0..text.plain.len())
}

impl Reader<'_> {
    /// The words of a label.
    fn tokens(&self, text: &Text) -> Vec<Token> {
        as_label(&self.tokenizer.sentences(text))
    }

    fn blocks(&mut self, blocks: &[Block], context: &Context) {
        let mut led = None;
        for block in blocks {
            let here = led.take().unwrap_or_else(|| context.clone());
            match block {
                Block::Paragraph(text) => {
                    let last = self.paragraph(text, &Context { listed: None, ..context.clone() });
                    let leads =
                        last.last().is_some_and(|mark| mark.is(Word::Colon)) || last.len() <= 4;
                    led = leads.then(|| under(context, &last));
                }
                Block::List(list) => self.list(&list.items, list.ordered, &here),
                Block::Table(table) => self.table(table, &here),
                Block::Code(code) => self.sample(code, &here),
                Block::Note(group) | Block::Panel(group) => {
                    let words = self.tokens(&group.label.as_str().into());
                    self.blocks(&group.blocks, &under(context, &words));
                }
            }
        }
    }

    fn list(&mut self, items: &[Vec<Block>], ordered: bool, context: &Context) {
        let mut members = Vec::new();
        for item in items {
            let [Block::Paragraph(text), rest @ ..] = &item[..] else {
                self.blocks(item, context);
                continue;
            };
            members.push(grammar::names(&self.tokens(text)));
            let last = self.paragraph(text, context);
            self.blocks(rest, &under(context, &last));
        }
        // These are said of a list as a whole.
        let says =
            context.listed.filter(|&says| says == Says::Only || says == Says::InOrder && ordered);
        let about: Vec<Mention> = match says {
            Some(Says::InOrder) => {
                members.iter().filter_map(|names| names.first().cloned()).collect()
            }
            _ if members.iter().any(Vec::is_empty) => Vec::new(),
            _ => members.concat(),
        };
        if let (Some(says), Some(first), false) = (says, about.first(), context.aside.holds()) {
            let range = first.range.clone();
            self.state(range.clone(), vec![Assertion { says, about, range, topic: context.topic }]);
        }
    }

    /// Reads a paragraph or a heading, and gives its last sentence.
    fn paragraph(&mut self, text: &Text, context: &Context) -> Vec<Token> {
        let sentences = self.tokenizer.sentences(text);
        let last = sentences.last().cloned().unwrap_or_default();
        self.reading.blocks.extend((!text.plain.is_empty()).then(|| whole_range(text)));
        self.parse(sentences, context);
        last
    }

    fn parse(&mut self, sentences: Vec<Vec<Token>>, context: &Context) {
        let mut parser = Parser::new(context);
        for tokens in sentences {
            let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { continue };
            let range = first.range.start..last.range.end;
            let asked = std::mem::replace(&mut self.asked, grammar::question(&tokens, context));
            let mut assertions = grammar::answered(asked, &tokens);
            assertions.extend(parser.sentence(tokens));
            self.state(range, assertions);
        }
    }

    fn state(&mut self, range: Range<usize>, assertions: Vec<Assertion>) {
        if !assertions.is_empty() {
            self.reading.statements.push(Statement { range, assertions });
        }
    }

    /// Reads a value under its key, and each entry of a nested map as a sentence of its own.
    fn frontmatter(&mut self, key: &str, value: &Text) {
        let key = self.tokens(&key.replace('_', " ").as_str().into());
        let context = Context { subject: grammar::names(&key), ..under(&Context::default(), &key) };
        for mut tokens in self.tokenizer.sentences(value) {
            tokens.retain(|token| token.text != "\"");
            let mut entries = vec![Vec::<Token>::new()];
            for (at, token) in tokens.iter().enumerate() {
                let gap = at
                    .checked_sub(1)
                    .and_then(|last| self.source.get(tokens[last].range.end..token.range.start));
                if gap.is_some_and(|gap| gap.contains('\n'))
                    && tokens.get(at + 1).is_some_and(|next| next.text == ":")
                {
                    entries.push(Vec::new());
                }
                entries.last_mut().into_iter().for_each(|entry| entry.push(token.clone()));
            }
            entries.into_iter().for_each(|entry| self.parse(vec![entry], &context));
        }
    }

    /// Reads the entries of a directory tree. Other samples claim nothing.
    fn sample(&mut self, code: &Code, context: &Context) {
        let text = &code.text;
        self.reading.blocks.push(whole_range(text));
        self.reading.samples.push(whole_range(text));
        for entry in tree::entries(&text.plain) {
            let name = Token::term(&entry.path, source_range(text, entry.name.clone()));
            if !name.is(Word::Path) || context.aside.holds() {
                continue;
            }
            // The comment proper starts at its mark, after any pattern of file names.
            let mark = entry
                .line
                .find(['←', '#', '—', '('])
                .or_else(|| entry.line.find("<-").map(|at| at + 1))
                .or_else(|| entry.line.find(" // "));
            let from = mark.unwrap_or(entry.line.trim_end().len() - entry.comment.len());
            let words = entry.line[from..].trim_start_matches(['←', '#', '—', '-', '/', ' ']);
            let offset = text.source_offset(entry.name.start + entry.line.len() - words.len());
            let comment = Text { origins: vec![(0, offset.unwrap_or_default())], ..words.into() };
            let mut tokens = self.tokens(&comment);
            if let [open, .., close] = &tokens[..]
                && open.is(Word::Open)
                && close.is(Word::Close)
            {
                tokens = tokens[1..tokens.len() - 1].to_vec();
            }
            let subject = vec![Mention {
                name: entry.path,
                range: name.range.clone(),
                form: Form::Path,
                holder: None,
            }];
            // A tree also shows files that are merely there, such as the author's own.
            let in_use = [Word::Feature, Word::Reads, Word::Available]
                .iter()
                .any(|&word| has(&tokens, word));
            let says =
                if in_use && !grammar::doubts(&tokens) { Says::Exists(true) } else { Says::Named };
            let range =
                name.range.start..tokens.last().map_or(name.range.end, |last| last.range.end);
            let shown =
                Assertion { says, about: subject.clone(), range: name.range, topic: context.topic };
            let mut assertions =
                Parser::new(&Context { subject, listed: None, ..context.clone() }).sentence(tokens);
            assertions.push(shown);
            self.state(range, assertions);
        }
    }
}
