//! The shared tables: a new `PLATFORM_STATUS.md`, and our cells in an existing one or in the matrix.

use std::collections::BTreeMap;

use serde::Serialize;

use super::edits::Edits;
use super::{RenderError, escape, rows, tally};
use crate::fact::Capability;
use crate::outcome::PlatformStatus;
use crate::rating::Level;
use crate::spec::layout::SpecLayout;
use crate::spec::table::{LAST_SCAN, PipeTable, leading_date};

const PLATFORM: &str = "platform";

/// The variables of `status.md.tera`.
#[derive(Serialize)]
pub(super) struct TableView<'a> {
    platforms: Vec<RowView<'a>>,
}

#[derive(Serialize)]
struct RowView<'a> {
    platform: &'a str,
    display_name: &'a str,
    status: &'static str,
    last_doc_scan: String,
    symbols: BTreeMap<&'static str, &'static str>,
}

impl<'a> TableView<'a> {
    pub fn of(platforms: &'a [PlatformStatus]) -> Self {
        let row = |platform: &'a PlatformStatus| RowView {
            platform: &platform.platform,
            display_name: &platform.display_name,
            status: first_status(platform).symbol(),
            last_doc_scan: last_scan(platform),
            symbols: Capability::RATED.map(|c| (c.as_str(), level(platform, c).symbol())).into(),
        };
        Self { platforms: platforms.iter().map(row).collect() }
    }
}

/// Sets the ratings and dates of these platforms, adding the rows that are missing. The rows of
/// the project's `others` stay as they are.
pub(super) fn renew(
    text: &str,
    platforms: &[PlatformStatus],
    others: &[String],
) -> Result<String, RenderError> {
    let (layout, table) = platform_table(text)?;
    // The matrix spells ⚠ without the variation selector that specs give it.
    let rows = &text[table.header.line.start..table.end];
    let is_bare = rows.contains('⚠') && !rows.contains(Level::Partial.symbol());
    let symbol = |level: Level| level.symbol().trim_end_matches(|c| is_bare && c == '\u{fe0f}');
    let names: Vec<_> = (table.rows.iter())
        .map(|row| {
            table.cell(row, PLATFORM).map(|cell| rows::name_in(&text[cell])).unwrap_or_default()
        })
        .collect();

    let assigned = rows::assign(&names, platforms, others);

    let mut edits = Edits::of(text);
    for platform in platforms {
        let Some(&index) = assigned.get(platform.platform.as_str()) else {
            let cells = table.columns.iter().map(|column| match (&**column, column.parse()) {
                (_, Ok(capability)) => symbol(level(platform, capability)).to_owned(),
                (PLATFORM, _) => escape::text(&platform.platform),
                (LAST_SCAN, _) => last_scan(platform),
                (tally::STATUS, _) => symbol(first_status(platform)).to_owned(),
                _ => String::new(),
            });
            let row = cells.fold("|".to_owned(), |row, cell| {
                format!("{row} {cell}").trim_end().to_owned() + " |"
            });
            let later = names.iter().position(|name| *name > platform.platform);
            edits.add_lines(later.map_or(table.end, |at| table.rows[at].line.start), &row);
            continue;
        };
        for (column, bytes) in table.columns.iter().zip(&table.rows[index].cells) {
            let shown = &text[bytes.clone()];
            let (new, is_known) = match column.parse().map(|c| level(platform, c)) {
                Ok(level) if Level::from_symbol(shown) == Some(level) => continue,
                // A cell with words in it is the maintainer's.
                Ok(_) if Level::from_symbol(shown).is_none() && !shown.is_empty() => continue,
                Ok(level) => (symbol(level).to_owned(), level != Level::Unknown),
                Err(_) if column == LAST_SCAN => {
                    (with_date(shown, platform), platform.last_doc_scan.is_some())
                }
                Err(_) => continue,
            };
            if is_known || table.is_ours(text) {
                edits.replace(bytes.clone(), new);
            }
        }
    }
    let renewed = edits.apply();
    let before = tally::Counts::of(text, &table);
    let (layout, table) = if renewed == text { (layout, table) } else { platform_table(&renewed)? };
    Ok(tally::renew(&renewed, &layout, &before, &tally::Counts::of(&renewed, &table)))
}

fn platform_table(text: &str) -> Result<(SpecLayout, PipeTable), RenderError> {
    let layout = SpecLayout::of(text);
    layout.refuse_conflicts(text).map_err(|error| RenderError(error.to_string()))?;
    let is_rated = |column: &String| column.parse::<Capability>().is_ok();
    let tables = PipeTable::all(text, crate::model::lines::start(text)..text.len(), &layout);
    let table = (tables.into_iter())
        .find(|table| table.column(PLATFORM).is_some() && table.columns.iter().any(is_rated))
        .ok_or_else(|| {
            if let Err(unclosed) = layout.refuse_unclosed(text) {
                return RenderError(unclosed.to_string());
            }
            let header = "`| Platform | Hooks | Rules | Skills | Commands | MCP |`";
            RenderError(format!(
                "it has no table with the columns {header}: restore it, or delete the file"
            ))
        })?;
    Ok((layout, table))
}

/// A date cell with the platform's date at its start. Any words in it are the maintainer's.
fn with_date(shown: &str, platform: &PlatformStatus) -> String {
    let date = last_scan(platform);
    match leading_date(shown) {
        Some(old) => [&shown[..old.start], &date, &shown[old.end..]].concat(),
        None if !shown.contains(char::is_alphanumeric) => date,
        None if shown.starts_with('(') => format!("{date} {shown}"),
        None => format!("{date} ({shown})"),
    }
}

pub(super) fn level(platform: &PlatformStatus, capability: Capability) -> Level {
    platform.ratings.get(&capability).copied().unwrap_or(Level::Unknown)
}

fn last_scan(platform: &PlatformStatus) -> String {
    platform.last_doc_scan.map_or_else(|| "never".to_owned(), |date| date.to_string())
}

/// The Status cell of a new row. From then on it is the maintainer's.
fn first_status(platform: &PlatformStatus) -> Level {
    platform.status.unwrap_or(Level::Unknown)
}
