//! gald3r's files: where its specs lie, its roster, its curated cells and its crawl ledger.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::fact::Capability;
use crate::finding::{Finding, Rule, Severity};
use crate::rating::Level;
use crate::store::Store;
use crate::time::Date;

const SKILL: &str = "g-skl-platform-";
/// The folders that hold one folder for each platform, and what its name starts with.
pub(super) const SPEC_FOLDERS: [(&str, &str); 3] =
    [(".gald3r_sys/platforms", "."), (".claude/skills", SKILL), (".cursor/skills", SKILL)];
pub(crate) const FOLDER: &str = ".gald3r";
pub(crate) const MATRIX: &str = "PLATFORM_CAPABILITY_MATRIX.md";
/// The platform that gald3r compares the others with.
pub(super) const REFERENCE: &str = "cursor";

/// `PLATFORM_REGISTRY.yaml`.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Registry {
    platforms: Vec<RegistryEntry>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct RegistryEntry {
    name: String,
    pub display_name: Option<String>,
    spec_path: Option<String>,
    lifecycle: Option<String>,
    alias_of: Option<String>,
}

impl RegistryEntry {
    /// Its name, and that of its spec's folder.
    fn names(&self) -> impl Iterator<Item = String> {
        let folder = self
            .spec_path
            .as_deref()
            .and_then(|path| path.split(['/', '\\']).find_map(|part| part.strip_prefix(SKILL)));
        [Some(self.name.as_str()), folder].into_iter().flatten().map(str::to_ascii_lowercase)
    }

    fn canonical(&self) -> String {
        self.alias_of.as_ref().unwrap_or(&self.name).to_ascii_lowercase()
    }

    /// Its lifecycle, unless that is `active`.
    pub fn retirement(&self) -> Option<&str> {
        self.lifecycle.as_deref().filter(|lifecycle| !lifecycle.eq_ignore_ascii_case("active"))
    }
}

impl Registry {
    pub fn read(store: &Store) -> Result<Self> {
        let mut folders = ["platforms", ".gald3r_sys/platforms"].into_iter();
        let Some(file) = folders.find_map(|folder| store.find(folder, "PLATFORM_REGISTRY.yaml"))
        else {
            return Ok(Self::default());
        };
        serde_saphyr::from_str(&store.text(&file)?.unwrap_or_default())
            .map_err(|error| Error::in_file(&file, error))
    }

    /// The platform that a name, an alias or a folder's name stands for.
    pub fn canonical(&self, name: &str) -> String {
        let by_name = self.platforms.iter().find(|entry| same(&entry.name, name));
        let entry = by_name.or_else(|| {
            self.platforms.iter().find(|entry| entry.names().any(|own| same(&own, name)))
        });
        entry.map_or_else(|| name.to_owned(), RegistryEntry::canonical)
    }

    pub fn entry(&self, name: &str) -> Option<&RegistryEntry> {
        self.platforms.iter().find(|entry| same(&entry.name, name))
    }

    pub fn aliases(&self, name: &str) -> Vec<String> {
        let entries = self.platforms.iter().filter(|entry| entry.canonical() == name);
        let mut aliases: Vec<_> =
            entries.flat_map(RegistryEntry::names).filter(|alias| alias != name).collect();
        aliases.dedup();
        aliases
    }
}

/// gald3r spells one name with a hyphen here and an underscore there.
fn same(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.trim().bytes().map(fold).eq(b.trim().bytes().map(fold))
}

fn json<T: DeserializeOwned>(store: &Store, file: &str) -> Result<Option<T>> {
    let parsed = store.text(file)?.map(|text| serde_json::from_str(&text));
    parsed.transpose().map_err(|error| Error::in_file(file, error))
}

/// The curated cells that differ from the docs. gald3r's own generator lets them win.
pub(crate) fn overrides(store: &Store, name: &str, edition: &Edition) -> Result<Vec<Finding>> {
    #[derive(Deserialize)]
    struct Curated {
        platforms: BTreeMap<String, BTreeMap<String, serde_json::Value>>,
    }
    let mut findings = Vec::new();
    for (skills, _) in &SPEC_FOLDERS[1..] {
        let file = format!("{skills}/{SKILL}monitor/scripts/platform_matrix_data.json");
        let curated =
            json::<Curated>(store, &file)?.into_iter().flat_map(|curated| curated.platforms);
        for (column, cell) in
            curated.filter(|(own, _)| same(own, name)).flat_map(|(_, cells)| cells)
        {
            let (Ok(capability), Some(shown)) =
                (column.parse::<Capability>(), cell.as_str().and_then(Level::from_symbol))
            else {
                continue;
            };
            let level = edition.level(capability);
            if level != Level::Unknown && level != shown {
                let message = format!(
                    "{file} rates {capability} {shown} for {name}, but the docs make it {level}"
                );
                let help =
                    "mend that cell, or gald3r's own generator will put it back into the matrix";
                findings
                    .push(Finding::new(Severity::Warning, Rule::Override, message).with_help(help));
            }
        }
    }
    Ok(findings)
}

/// The day of a platform's latest crawl in a ledger. A crawl that failed is incomplete.
pub(crate) fn crawl_date(ledger: &Path, names: &[String], today: Date) -> Result<Date> {
    #[derive(Deserialize)]
    struct Ledger {
        registry: Vec<LedgerEntry>,
    }
    #[derive(Deserialize)]
    struct LedgerEntry {
        platform: String,
        last_crawled_at: Option<String>,
        pages_count: Option<u64>,
        crawl_status: Option<String>,
    }
    let file = ledger.to_string_lossy();
    let read = json::<Ledger>(&Store::new(Path::new("")), &file)?
        .ok_or_else(|| Error::in_file(&file, "there is no such file"))?;
    let incomplete = |cause: &str| {
        let finding = Finding::new(
            Severity::Error,
            Rule::Incomplete,
            format!("{file} {cause} of {}", names[0]),
        );
        Error::Incomplete(vec![
            finding.with_help("crawl it again, or scan its site without the crawl files"),
        ])
    };
    let own =
        read.registry.iter().filter(|crawl| names.iter().any(|name| same(name, &crawl.platform)));
    let crawl = own
        // A date that cannot be read sorts last, so that it is reported.
        .max_by_key(|crawl| crawl.last_crawled_at.as_deref().map(Date::of_timestamp))
        .ok_or_else(|| incomplete("records no crawl"))?;
    let status = crawl.crawl_status.as_deref().unwrap_or("success").trim().to_lowercase();
    if !["success", "succeeded", "ok", "complete", "completed", "done"].contains(&status.as_str()) {
        return Err(incomplete(&format!("gives `{status}` for the last crawl")));
    }
    if crawl.pages_count == Some(0) {
        return Err(incomplete("counts no page in the last crawl"));
    }
    let stamp = crawl
        .last_crawled_at
        .as_deref()
        .ok_or_else(|| incomplete("does not date the last crawl"))?;
    match Date::of_timestamp(stamp).map_err(|error| Error::in_file(&file, error))?.0 {
        date if date > today => {
            Err(Error::in_file(&file, format!("the crawl is dated {date}, after today ({today})")))
        }
        date => Ok(date),
    }
}
