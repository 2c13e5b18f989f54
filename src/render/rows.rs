//! Which row of a shared table is which platform's.

use std::collections::BTreeMap;

use crate::outcome::PlatformStatus;
use crate::spec::table::key;

/// Spellings of a name, from the strictest to the loosest.
const SPELLINGS: [fn(&str) -> String; 3] =
    [str::to_lowercase, |name| name.to_lowercase().replace(['_', ' ', '.'], "-"), key];

/// The name in a row's first cell, which may be a link, be emphasised or carry a remark.
pub(super) fn name_in(cell: &str) -> String {
    let name = cell.split([']', '(']).next().unwrap_or_default();
    let name = name.replace(['\\', '*', '`', '['], "").to_lowercase();
    let name = name.trim();
    let emphasised = name.strip_prefix('_').map(|rest| rest.trim_matches('_'));
    emphasised.unwrap_or(name).to_owned()
}

/// Gives each platform at most one row, and each row to at most one platform: the one that it
/// spells most exactly. The `others` of the project keep their rows too.
pub(super) fn assign<'a>(
    rows: &[String],
    platforms: &'a [PlatformStatus],
    others: &'a [String],
) -> BTreeMap<&'a str, usize> {
    let names = platforms.iter().map(|own| &own.platform).chain(others).map(|name| (name, name));
    let aliases = platforms.iter().flat_map(|own| own.aliases.iter().map(|a| (&own.platform, a)));
    let (mut assigned, mut taken) = (BTreeMap::new(), vec![false; rows.len()]);
    for claims in [names.collect::<Vec<_>>(), aliases.collect()] {
        for spell in SPELLINGS {
            let mut free = BTreeMap::new();
            for (index, row) in rows.iter().enumerate().filter(|(index, _)| !taken[*index]) {
                free.entry(spell(row)).or_insert(index);
            }
            for &(platform, name) in &claims {
                if !assigned.contains_key(platform.as_str())
                    && let Some(index) = free.remove(&spell(name))
                {
                    taken[index] = true;
                    assigned.insert(platform.as_str(), index);
                }
            }
        }
    }
    assigned
}
