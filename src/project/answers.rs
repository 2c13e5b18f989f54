//! Writes answers to doubts into `platspec.toml`, and leaves the rest of the file as it is.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::Project;
use super::settings::FILE;
use crate::error::{Error, Result};
use crate::model::doubt::Doubt;
use crate::model::selector::Selector;
use crate::store::Edit;

impl Project {
    /// The edit that records a yes or a no to each of a platform's doubts.
    pub(crate) fn answers_edit(&self, platform: &str, answers: &[(&Doubt, bool)]) -> Result<Edit> {
        let file = self.store.find("", FILE).unwrap_or_else(|| FILE.to_owned());
        let before = self.store.exact_text(&file)?;
        let text = before.as_deref().unwrap_or_default();
        let (mark, text) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
        // The parser's message quotes a line, which can hold a secret.
        let unreadable = || Error::in_file(&file, "it changed during this run: run again");
        let mut document: DocumentMut = text.parse().map_err(|_| unreadable())?;
        // A new table would otherwise go above the comments of a file that has nothing else.
        let comments = document.trailing().as_str().unwrap_or_default().to_owned();
        let keeps_head = document.is_empty() && !comments.trim().is_empty();
        if keeps_head {
            document.set_trailing("");
        }
        let platforms = table(document.as_table_mut(), "platforms").ok_or_else(unreadable)?;
        let own = table(platforms, platform).ok_or_else(unreadable)?;
        for (key, entry) in answers.iter().flat_map(|&(doubt, accept)| entries(doubt, accept)) {
            append(own, key, entry).ok_or_else(unreadable)?;
        }
        let head = if keeps_head { format!("{}\n\n", comments.trim_end()) } else { String::new() };
        let after = format!("{mark}{head}{document}").replace("\r\n", "\n");
        let after = if text.contains("\r\n") { after.replace('\n', "\r\n") } else { after };
        Ok(Edit::new(file, before, after))
    }
}

/// What an answer adds to the platform's lists. One on a single name is a correction.
fn entries(doubt: &Doubt, accept: bool) -> Vec<(&'static str, Value)> {
    let inline = |pairs: Vec<(&str, Value)>| Value::from(InlineTable::from_iter(pairs));
    if let Some(group) = &doubt.group {
        let answer = vec![
            ("page", group.page.as_str().into()),
            ("section", group.section.as_str().into()),
            ("capability", doubt.capability.as_str().into()),
            ("kind", doubt.kind.as_str().into()),
            ("accept", accept.into()),
        ];
        return vec![("answers", inline(answer))];
    }
    let source = doubt.evidence.first().map_or("platspec review", |evidence| &evidence.url);
    let correction = |name: &String| {
        let fact = Value::from(Selector::new(doubt.capability, doubt.kind, name).to_string());
        match accept {
            true => ("add", inline(vec![("fact", fact), ("source", source.into())])),
            false => ("ignore", fact),
        }
    };
    doubt.names.iter().map(correction).collect()
}

/// The value of a key in any letter case, which is made if there is none.
fn item<'a>(parent: &'a mut dyn TableLike, key: &str, new: Item) -> Option<&'a mut Item> {
    let written =
        parent.iter().map(|(own, _)| own.to_owned()).find(|own| own.eq_ignore_ascii_case(key));
    if written.is_none() {
        parent.insert(key, new);
    }
    parent.get_mut(written.as_deref().unwrap_or(key))
}

fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    let mut new = Table::new();
    new.set_implicit(true);
    item(parent, key, new.into())?.as_table_like_mut()
}

/// Adds to a list in the way that it is written: on one line, an entry a line, or as tables.
fn append(parent: &mut dyn TableLike, key: &str, entry: Value) -> Option<()> {
    let mut new = Array::new();
    new.set_trailing("\n");
    new.set_trailing_comma(true);
    match item(parent, key, Item::Value(new.into()))? {
        Item::ArrayOfTables(tables) => tables.push(entry.as_inline_table()?.clone().into_table()),
        list => {
            let list = list.as_array_mut()?;
            let end = list.trailing().as_str().unwrap_or_default().to_owned();
            // A comment after the last entry stays on that entry's line.
            match end.rsplit_once('\n') {
                Some((comment, indent)) => {
                    list.push_formatted(entry.decorated(format!("{comment}\n{indent}  "), ""));
                    list.set_trailing(format!("\n{indent}"));
                }
                None => list.push(entry),
            }
        }
    }
    Some(())
}
