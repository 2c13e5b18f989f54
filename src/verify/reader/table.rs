//! Reads tables: a cell speaks of its row's first cell, or of its column's header.

use super::{Reader, as_label, grade, under, whole_range};
use crate::fact::Capability;
use crate::page::Table;
use crate::rating::Level;
use crate::verify::assertion::{Assertion, Says};
use crate::verify::grammar::{self, Context, label};
use crate::verify::token::{Token, has};
use crate::verify::word::Word::*;

impl Reader<'_> {
    pub(super) fn table(&mut self, table: &Table, context: &Context) {
        let cells = table.header.iter().chain(table.rows.iter().flatten());
        let ranges = cells.filter(|cell| !cell.plain.is_empty()).map(whole_range);
        self.reading.blocks.extend(ranges.reduce(|all, cell| all.start..cell.end));
        let headers: Vec<Vec<Token>> = table.header.iter().map(|cell| self.tokens(cell)).collect();
        for row in &table.rows {
            let cells: Vec<Vec<Vec<Token>>> =
                row.iter().map(|cell| self.tokenizer.sentences(cell)).collect();
            let words: Vec<Vec<Token>> = cells.iter().map(|cell| as_label(cell)).collect();
            let first =
                words.iter().position(|cell| !matches!(&cell[..], [number] if number.is(Number)));
            let Some(first) = first else { continue };
            let doubted = grammar::doubts(words.iter().flatten());
            // A row of bare symbols, as in a capability summary, has no label.
            let label = if answer(&words[first]).is_some() { &[][..] } else { &words[first][..] };
            for (column, cell) in cells.into_iter().enumerate().skip(first) {
                let header = headers.get(column).map_or(&[][..], Vec::as_slice);
                if column == first && !label.is_empty() {
                    let listed = label::says(header)
                        .filter(|&says| says != Says::Exists(true))
                        .or(context.listed);
                    self.parse(cell, &Context { listed, doubted, ..under(context, header) });
                } else {
                    self.cell(cell, label, header, context);
                }
            }
        }
    }

    fn cell(&mut self, cell: Vec<Vec<Token>>, label: &[Token], header: &[Token], outer: &Context) {
        let by_row = grammar::names(label);
        // The other of the two says what is asked about the subject.
        let (subject, question) =
            if by_row.is_empty() { (grammar::names(header), label) } else { (by_row, header) };
        let question: Vec<Token> =
            question.iter().filter(|token| !token.is(Question)).cloned().collect();
        let (row, column) = (under(outer, label), under(outer, header));
        let mut context = under(&row, header);
        context.topic = if row.topic == outer.topic { column.topic } else { row.topic };
        if row.aside.holds() && row.aside != outer.aside {
            context.aside = row.aside;
        }
        context.narrowed = !label::is_plain(&question);
        context.listed = label::says(&question).filter(|_| !context.narrowed);
        // "Events | 8" reads as "Events: 8".
        if let [figure] = &cell.concat()[..]
            && figure.is(Number)
            && header.iter().all(|word| word.any(&[Own, Heading]))
        {
            let colon = Token::new(":", figure.range.clone(), Colon.into());
            return self.parse(vec![[label, &[colon, figure.clone()]].concat()], &context);
        }
        let Some((level, token)) = cell.first().and_then(|first| answer(first)) else {
            let about_subject =
                !context.narrowed && !question.iter().any(|word| word.any(&[Field, Noun, Feature]));
            context.subject = if about_subject { subject } else { Vec::new() };
            return self.parse(cell, &context);
        };
        let limited = cell[0].iter().take(4).any(|word| word.any(&[Surface, Supposed]));
        let says = asked(&question, level, token.is(Symbol))
            .filter(|_| !context.aside.holds() && !limited);
        if let Some(says) = says.filter(|_| !subject.is_empty()) {
            let range = token.range.clone();
            let start = self.reading.statements.len();
            self.state(
                range.clone(),
                vec![Assertion { says, about: subject, range, topic: context.topic }],
            );
            if label.is_empty() {
                grade(&mut self.reading.statements[start..]);
            }
        }
        self.parse(cell, &Context { listed: None, ..context });
    }
}

/// The yes, no or symbol that a cell answers with.
fn answer(cell: &[Token]) -> Option<(Level, &Token)> {
    let first = cell.first()?;
    let next = cell[1..].iter().find(|word| !word.is(Adverb));
    let alone = next.is_none_or(|next| next.any(&[Comma, Colon, Open, Break]));
    let spelled = match () {
        () if first.is(Yes) => Some(Level::Native),
        () if first.is(Not) && !first.any(&[Be, Can]) => Some(Level::Unsupported),
        () => None,
    };
    Some((first.level().or(spelled.filter(|_| alone))?, first))
}

/// What an answer says, given the question that its column or row asks.
fn asked(question: &[Token], level: Level, symbol: bool) -> Option<Says> {
    let yes = match level {
        Level::Native => Some(true),
        Level::Unsupported => Some(false),
        Level::Partial | Level::Unknown => None,
    };
    let packaged = label::topic(question) == Some(Some(Capability::Extensions));
    match label::says(question) {
        _ if !label::is_plain(question) => None,
        _ if packaged => yes.map(Says::Packaged),
        Some(Says::Required(asked)) => yes.map(|yes| Says::Required(yes == asked)),
        Some(Says::Early(asked)) => yes.map(|yes| Says::Early(yes == asked)),
        Some(Says::Legacy(asked)) => yes.map(|yes| Says::Legacy(yes == asked)),
        Some(Says::Exists(false)) => yes.map(|yes| Says::Exists(!yes)),
        _ if has(question, Stable) => yes.map(|yes| Says::Early(!yes)),
        _ if !question.iter().all(|word| {
            word.any(&[
                Own,
                Platform,
                Status,
                Available,
                Has,
                Reads,
                Whole,
                Preposition,
                Adverb,
                Open,
                Close,
            ])
        }) =>
        {
            None
        }
        _ if symbol => Some(Says::Marked(level)),
        _ => yes.map(Says::Exists),
    }
}
