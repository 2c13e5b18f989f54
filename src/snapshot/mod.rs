//! The snapshot format.

mod abridge;
pub(crate) mod memory;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::model::digest::digest;
pub use crate::model::origin::Origin;
use crate::store::{Edit, Store};
use crate::time::Date;

/// The version of the format that this release writes. Earlier ones are read as they are: format 2
/// abridges no page, and format 1 also has fewer keys and stores pages as they were sent.
pub const FORMAT_VERSION: u32 = 3;

/// `snapshots/NAME/snapshot.json`: what one complete scan found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Snapshot {
    /// The version of this format.
    pub format_version: u32,
    /// The platform's name.
    pub platform: String,
    /// The day of the crawl.
    pub date: Date,
    /// What was read.
    pub source: Origin,
    /// The fingerprint of the extraction rules.
    pub rules: String,
    /// What the docs stated.
    #[serde(flatten)]
    pub edition: Edition,
}

impl Snapshot {
    /// A platform's snapshot file.
    pub(crate) fn file(name: &str) -> String {
        format!("snapshots/{name}/snapshot.json")
    }

    pub(crate) fn exists(store: &Store, name: &str) -> bool {
        store.path(&Self::file(name)).exists()
    }

    /// The error for a command that needs a snapshot.
    pub(crate) fn lacking(name: &str) -> Error {
        Error::Usage(format!(
            "{name} has no snapshot: run `platspec scan {name} --apply` first, with --from if need be"
        ))
    }

    /// Reads a platform's snapshot. One that cannot be trusted is refused, never taken for empty.
    pub(crate) fn load(store: &Store, name: &str) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct VersionOnly {
            format_version: u32,
        }
        let file = Self::file(name);
        let Some(bytes) = store.bytes(&file)? else { return Ok(None) };
        let parsed = parse_json::<Self>(&file, &bytes);
        let format_version = match &parsed {
            Ok(snapshot) => snapshot.format_version,
            Err(_) => parse_json::<VersionOnly>(&file, &bytes)?.format_version,
        };
        if format_version > FORMAT_VERSION {
            let fault = format!(
                "it has format version {format_version}, from a newer platspec; this one reads {FORMAT_VERSION}: upgrade platspec"
            );
            return Err(Error::in_file(&file, fault));
        }
        let mut snapshot = parsed?;
        // Format 1 has no `since`.
        snapshot
            .edition
            .facts
            .iter_mut()
            .for_each(|fact| _ = fact.since.get_or_insert(snapshot.date));
        let Edition { ratings, facts, .. } = &snapshot.edition;
        let unproven = facts.iter().any(|fact| fact.evidence.is_empty());
        if format_version == 0 || ratings.is_empty() || unproven {
            return Err(Error::in_file(
                &file,
                format!("it is corrupt, as it lacks a version, ratings or evidence: {WAY_OUT}"),
            ));
        }
        // A folder that was renamed or copied gives its snapshot the new name.
        Ok(Some(Self { platform: name.to_owned(), ..snapshot }))
    }

    /// The edit that stores it.
    pub(crate) fn edit(&self, store: &Store) -> Result<Edit> {
        let file = Self::file(&self.platform);
        let json = serde_json::to_string_pretty(self).expect("plain data") + "\n";
        Ok(Edit::new(&file, store.bytes(&file)?, json).unless_only_line_ends())
    }
}

const WAY_OUT: &str = "restore it from version control, or delete it and scan again";

fn parse_json<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    serde_json::from_str(&text).map_err(|error| {
        match text.lines().position(|line| line.starts_with("<<<<<<<")) {
            Some(index) => Error::on_line(
                file,
                index + 1,
                "it has merge markers: take either side whole, and scan again",
            ),
            None => Error::in_file(file, format!("it is corrupt ({error}): {WAY_OUT}")),
        }
    })
}
