//! The JSON format, and the schemas that describe it and the snapshot.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;

use crate::fact::named;
use crate::outcome::Proposal;
use crate::outcome::{CheckReport, CompareReport, InitReport};
use crate::outcome::{
    ExplainReport, FactsReport, RenderReport, ReviewReport, ScanReport, StatusReport, VerifyReport,
};
use crate::render::escape::is_hidden;
use crate::snapshot::Snapshot;

/// The version of the JSON reports. New fields leave it alone; any other change raises it.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, JsonSchema)]
struct Versioned<T> {
    /// The version of this format.
    #[schemars(extend("const" = FORMAT_VERSION))]
    format_version: u32,
    #[serde(flatten)]
    report: T,
}

/// Indented JSON that is safe in a terminal or a CI log, and still parses to the same value.
pub(super) fn pretty(value: &impl Serialize) -> serde_json::Result<String> {
    let json = serde_json::to_string_pretty(value)?;
    let mut safe = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        let starts_command = character == '[' && safe.ends_with("##");
        if starts_command || (character != '\n' && is_hidden(character)) {
            let units = character.encode_utf16(&mut [0; 2]).to_vec();
            safe.extend(units.iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            safe.push(character);
        }
    }
    Ok(safe + "\n")
}

pub(super) fn report(report: impl Serialize) -> serde_json::Result<String> {
    pretty(&Versioned { format_version: FORMAT_VERSION, report })
}

named! {
    /// A JSON document that has a published schema.
    Schema {
        /// `snapshots/NAME/snapshot.json`.
        Snapshot = "snapshot",
        /// The report of `scan`.
        Scan = "scan",
        /// The report of `facts`.
        Facts = "facts",
        /// The report of `facts --explain`.
        Explain = "explain",
        /// The report of `review`.
        Review = "review",
        /// The report of `verify`.
        Verify = "verify",
        /// The report of `check`.
        Check = "check",
        /// The report of `render`.
        Render = "render",
        /// The report of `status`.
        Status = "status",
        /// The report of `compare`.
        Compare = "compare",
        /// The report of `propose`.
        Propose = "propose",
        /// The report of `init`.
        Init = "init",
    }
}

impl Schema {
    /// The JSON Schema (draft 2020-12), as `schemas/` holds it.
    pub fn text(self) -> String {
        let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
        let mut schema = match self {
            Self::Snapshot => generator.into_root_schema_for::<Snapshot>(),
            Self::Scan => generator.into_root_schema_for::<Versioned<ScanReport>>(),
            Self::Facts => generator.into_root_schema_for::<Versioned<FactsReport>>(),
            Self::Explain => generator.into_root_schema_for::<Versioned<ExplainReport>>(),
            Self::Review => generator.into_root_schema_for::<Versioned<ReviewReport>>(),
            Self::Verify => generator.into_root_schema_for::<Versioned<VerifyReport>>(),
            Self::Check => generator.into_root_schema_for::<Versioned<CheckReport>>(),
            Self::Render => generator.into_root_schema_for::<Versioned<RenderReport>>(),
            Self::Status => generator.into_root_schema_for::<Versioned<StatusReport>>(),
            Self::Compare => generator.into_root_schema_for::<Versioned<CompareReport>>(),
            Self::Propose => generator.into_root_schema_for::<Versioned<Proposal>>(),
            Self::Init => generator.into_root_schema_for::<Versioned<InitReport>>(),
        };
        schema.insert("$id".into(), format!("urn:platspec:v{FORMAT_VERSION}:{self}").into());
        schema.insert("title".into(), format!("platspec {self}, version {FORMAT_VERSION}").into());
        pretty(&schema).expect("a schema is JSON already")
    }
}
