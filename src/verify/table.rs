//! Reads tables: a cell speaks of its row's first cell, or of its column's header.

use super::walk::{ProsePassage, Walker, as_label, source_range};
use crate::language::{
    Context, Form, GrammarWord::*, Limit, Phrasing, Product, Reader, Says, Statement, Token, Words,
    doubts, has, is_plain, label_names,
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
            // A "no" under "Can block" does not doubt that the event is there.
            let is_aside = |column: usize| {
                headers.get(column).is_some_and(|it| it.first().is_some_and(|it| it.is(Can)))
            };
            let doubted = words.iter().enumerate().any(|(at, cell)| doubts(cell) && !is_aside(at));
            // A row of bare symbols, as in a capability summary, has no label.
            let label = if answer(&words[first]).is_some() { &[][..] } else { &words[first][..] };
            let start = self.contents.passages.len();
            // A bare mark says all that a row says of the platform.
            let is_marked = headers.iter().zip(&words).any(|(header, cell)| {
                has(header, Own) && matches!(&cell[..], [it] if it.is(Symbol))
            });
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
                    // A row that gives another event for this one, or a dash, translates it.
                    let translates =
                        |cell: &Vec<Token<'_>>| cell.iter().all(|it| it.is(Colon) || it.is_event());
                    let doubted =
                        doubted || !has(header, Own) && words[first + 1..].iter().any(translates);
                    self.parse(cell, &Context { listed, doubted, ..inner });
                } else if !is_marked
                    || !has(header, Other)
                    || has(header, Own)
                    || has(&words[column], Own)
                {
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
        let row = outer.under(label);
        let mut context = row.under(header);
        if row.topic != outer.topic {
            (context.topic, context.is_overview) = (row.topic, row.is_overview);
        }
        if has(label, Other) && !has(label, Own) {
            context.product = Product::Other;
        }
        // One of the two names the subject, and the other says what is asked about it.
        let [first, second] =
            if label_names(label).is_empty() { [header, label] } else { [label, header] };
        let asked = [without_product(first), without_product(second)].concat();
        let words = cell.concat();
        let answer = cell.first().and_then(|first| answer(first));
        if let Some(answer) = answer {
            let range = cell[0].remove(0).range;
            let limited = words.iter().take(CELL_OPENING).any(|it| it.any(&[Surface, Supposed]));
            let mut said = answers(asked, answer, words[0].is(Symbol), &context);
            for said in &mut said {
                (said.range, said.limit) =
                    (range.clone(), said.limit.or(limited.then_some(Limit::Narrowed)));
            }
            self.add(range.start..words[words.len() - 1].range.end, &words, said);
        } else if let [event] = &label_names(label)[..]
            && Phrasing::Values.pattern().start_in(header).is_some()
            && let values @ [first, ..] = &label_names(&words)[..]
        {
            let about = [std::slice::from_ref(event), values].concat();
            let range = first.range.start..words[words.len() - 1].range.end;
            let said =
                Statement { range: range.clone(), ..row.statement(Says::Values, about, first) };
            return self.add(
                range,
                &words,
                Vec::from_iter(values.iter().all(|it| it.form == Form::Name).then_some(said)),
            );
        } else if matches!(&words[..], [figure] if figure.is(Number))
            && has(&asked, Event)
            && is_plain(&asked)
        {
            // "Events | 8" reads as "Events: 8".
            cell[0][0].words |= Words::from(Count) | Event.into();
        } else {
            // "Optional" answers any header that names nothing, such as "Do I need it?".
            let is_need = words.first().is_some_and(|it| it.any(&[Required, Optional]))
                && second.last().is_some_and(|it| it.is(Question));
            context.narrowed = !is_plain(second) && !is_need;
            if !context.narrowed && !second.iter().any(|it| it.any(&[Field, Noun, Feature])) {
                context.subject = label_names(first);
            }
        }
        // In a table of products, the column says what the names in a cell are.
        let about = if has(label, Own) { header } else { second };
        let listed = outer.under(about).listed.filter(|_| answer.is_none());
        self.parse(cell, &Context { listed, doubted: outer.doubted, ..context });
    }
}

/// The words of a label that ask something: not the platform's name, and not "Feature".
fn without_product<'t>(label: &[Token<'t>]) -> Vec<Token<'t>> {
    let of_name = |word: &Token<'_>| has(label, Own) && word.any(&[Own, Capital, Open, Close]);
    let asks =
        |word: &&Token<'_>| word.is(Feature) || !of_name(word) && !word.any(&[Question, Heading]);
    label.iter().filter(asks).cloned().collect()
}

/// The yes, no or symbol that a cell answers with.
pub(super) fn answer(cell: &[Token<'_>]) -> Option<Level> {
    let first = cell.first()?;
    let spelled = if first.is(Yes) { Level::Native } else { Level::Unsupported };
    first.level().or(Phrasing::Answer.pattern().starts(cell).then_some(spelled))
}

/// What an answer says to the question of its row and its column. A bare name asks if it is there.
fn answers(
    mut asked: Vec<Token<'_>>,
    answer: Level,
    is_symbol: bool,
    context: &Context,
) -> Vec<Statement> {
    let end = asked.len() - usize::from(asked.last().is_some_and(|last| last.is(Available)));
    let named = label_names(&asked[..end]);
    let mut said = match named.first().cloned() {
        Some(name) if is_symbol => {
            return vec![context.statement(Says::Marked(answer), named, &name)];
        }
        Some(name) => vec![context.statement(Says::Exists(true), named, &name)],
        None if has(&asked, Unknown) => Vec::new(),
        None => Reader::new(&Context { listed: None, ..context.clone() }).sentence(&mut asked),
    };
    said.retain_mut(|said| said.says.answered(answer).map(|says| said.says = says).is_some());
    said
}
