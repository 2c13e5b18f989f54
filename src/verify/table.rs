//! Reads tables: a cell speaks of its row's first cell, or of its column's header.

use super::walk::{ProsePassage, Walker, as_label, source_range};
use crate::fact::Capability;
use crate::language::{
    Context, Form, GrammarWord::*, Limit, Phrasing, Product, Reader, Says, Statement, Token,
    doubts, has, is_plain, label_names, label_says, topic,
};
use crate::page::Table;
use crate::rating::Level;

/// How many tokens at a cell's start can limit its mark.
const CELL_OPENING: usize = 4;

impl Walker<'_> {
    pub(super) fn table(&mut self, table: &Table, context: &Context) {
        let cells = table.header.iter().chain(table.rows.iter().flatten());
        let ranges =
            cells.filter(|it| !it.plain.is_empty()).map(|it| source_range(it, 0..it.plain.len()));
        self.contents.blocks.extend(ranges.reduce(|all, cell| all.start..cell.end));
        let headers: Vec<Vec<Token<'_>>> =
            table.header.iter().map(|cell| self.label(cell)).collect();
        headers.iter().for_each(|header| self.add(0..0, header, Vec::new()));
        let labels = table.rows.iter().filter_map(|row| row.first());
        let members: Vec<_> = labels.map(|cell| label_names(&self.label(cell))).collect();
        // Among the names of keys, "Hooks" is one more key and not the capability.
        let of_keys = members.iter().flatten().any(|name| name.form == Form::Name);
        let first_row = self.contents.passages.len();
        for row in &table.rows {
            let cells: Vec<Vec<Vec<Token<'_>>>> =
                row.iter().map(|cell| self.sentences(cell)).collect();
            let words: Vec<Vec<Token<'_>>> = cells.iter().map(|cell| as_label(cell)).collect();
            let first = words.iter().position(|cell| !matches!(&cell[..], [it] if it.is(Number)));
            let Some(first) = first else { continue };
            let doubted = words.iter().any(|cell| doubts(cell));
            // A row of bare symbols, as in a capability summary, has no label.
            let label = if answer(&words[first]).is_some() { &[][..] } else { &words[first][..] };
            let start = self.contents.passages.len();
            for (column, cell) in cells.into_iter().enumerate().skip(first) {
                let header = headers.get(column).map_or(&[][..], Vec::as_slice);
                if column == first && !label.is_empty() {
                    let mut inner = context.under(header);
                    // Beside the platform's own column, the first one has another product's names.
                    if !has(header, Own) && headers.iter().any(|it| has(it, Own)) {
                        inner.product = Product::Other;
                    }
                    // A column of names says that they are there only if no other column is asked.
                    let asked = words.iter().any(|cell| answer(cell).is_some());
                    let listed = inner
                        .listed
                        .or(context.listed)
                        .filter(|it| !asked || it.0 != Says::Exists(true));
                    self.parse(cell, &Context { listed, doubted, ..inner });
                } else {
                    let of_product = has(header, Own) || has(label, Own);
                    let doubted = doubted && !of_product || doubts(header) || doubts(label);
                    self.cell(cell, label, header, &Context { doubted, ..context.clone() });
                }
            }
            if label.is_empty() {
                self.grade(start);
            } else {
                self.join_row(start, of_keys);
            }
        }
        self.leave_other_keys(first_row, &members);
    }

    /// Makes one passage of a row's cells, from the passage at `start` on.
    fn join_row(&mut self, start: usize, of_keys: bool) {
        let row = self.contents.passages.drain(start..).reduce(|mut row, cell| {
            row.statements.extend(cell.statements);
            row.unread |= cell.unread;
            ProsePassage { range: row.range.start..cell.range.end, ..row }
        });
        if let Some(mut row) = row {
            row.statements.retain(|said| {
                !of_keys
                    || !matches!(said.says, Says::Exists(_) | Says::Marked(_))
                    || said.about[0].is_term()
            });
            self.contents.passages.push(ProsePassage {
                is_row: true,
                is_tools_legend: false,
                ..row
            });
        }
    }

    fn cell(
        &mut self,
        mut cell: Vec<Vec<Token<'_>>>,
        label: &[Token<'_>],
        header: &[Token<'_>],
        outer: &Context,
    ) {
        let by_row = label_names(label);
        // The other of the two says what is asked about the subject.
        let (subject, question) =
            if by_row.is_empty() { (label_names(header), label) } else { (by_row, header) };
        let question: Vec<_> = question.iter().filter(|word| !word.is(Question)).cloned().collect();
        let row = outer.under(label);
        let mut context = row.under(header);
        if row.topic != outer.topic {
            (context.topic, context.is_overview) = (row.topic, row.is_overview);
        }
        if has(label, Other) && !has(label, Own) {
            context.product = Product::Other;
        }
        (context.narrowed, context.doubted) = (!is_plain(&question), outer.doubted);
        // In a table of products, the column says what the names in a cell are.
        let about = if has(label, Own) { header } else { &question };
        context.listed = outer.under(about).listed;
        // Less the product's name, the row and the column ask a question.
        let mut asked: Vec<_> = label
            .iter()
            .chain(header)
            .filter(|_| has(label, Own) || has(header, Own))
            .cloned()
            .collect();
        asked.retain(|word| !word.any(&[Own, Question, Open, Close]));
        // "Events | 8" reads as "Events: 8".
        if matches!(&cell.concat()[..], [figure] if figure.is(Number))
            && [label, header].iter().all(|it| is_plain(it))
            && (has(label, Event) && header.iter().all(|it| it.any(&[Own, Heading]))
                || has(&asked, Event))
        {
            cell[0][0].words |= [Count, Event].into_iter().map(Into::into).collect();
            context.narrowed = false;
        }
        let answer = cell.first().and_then(|first| answer(first));
        let says = answer.and_then(|level| self::asked(&question, level, cell[0][0].is(Symbol)));
        let said = match (says.filter(|_| !subject.is_empty()), answer) {
            (Some(says), _) => vec![context.statement(says, subject.clone(), &subject[0])],
            (None, Some(level)) => {
                let mut said = Reader::new(&Context {
                    topic: context.topic,
                    product: context.product,
                    limit: context.limit,
                    ..Context::default()
                })
                .sentence(&mut asked);
                said.retain_mut(|said| {
                    said.says.answered(level).map(|says| said.says = says).is_some()
                });
                said
            }
            _ => Vec::new(),
        };
        if !said.is_empty() {
            let (words, range) = (cell.concat(), cell[0].remove(0).range);
            let limited =
                words.iter().take(CELL_OPENING).any(|word| word.any(&[Surface, Supposed]));
            let placed = |said: Statement| Statement {
                range: range.clone(),
                limit: said.limit.or(limited.then_some(Limit::Narrowed)),
                ..said
            };
            self.add(
                range.start..words[words.len() - 1].range.end,
                &words,
                said.into_iter().map(placed).collect(),
            );
        } else if answer.is_none()
            && !context.narrowed
            && !question.iter().any(|it| it.any(&[Field, Noun, Feature]))
        {
            context.subject = subject;
        }
        context.listed = context.listed.filter(|_| answer.is_none());
        self.parse(cell, &context);
    }
}

/// The yes, no or symbol that a cell answers with.
pub(super) fn answer(cell: &[Token<'_>]) -> Option<Level> {
    let first = cell.first()?;
    let spelled = if first.is(Yes) { Level::Native } else { Level::Unsupported };
    first.level().or(Phrasing::Answer.pattern().starts(cell).then_some(spelled))
}

/// What an answer says, given the question that its column or row asks.
fn asked(question: &[Token<'_>], level: Level, symbol: bool) -> Option<Says> {
    let says = match label_says(question) {
        _ if !is_plain(question) => return None,
        _ if topic(question) == Some(Some(Capability::Extensions)) => Says::Packaged(true),
        Some(says) if says != Says::Exists(true) => says,
        _ if question.iter().any(|word| word.any(&[Feature, Field, Event, Noun, Kind])) => {
            return None;
        }
        _ if symbol => return Some(Says::Marked(level)),
        _ => Says::Exists(true),
    };
    says.answered(level)
}
