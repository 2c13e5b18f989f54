//! `platspec.toml`.

use std::collections::BTreeMap;
use std::ops::Range;

use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use serde::Deserialize;
use toml::de::{DeTable, DeValue};

use super::corrections::{Addition, Selector};
use super::platform_name;
use crate::check::WaiverSetting;
use crate::crawl::Limits;
use crate::error::{Error, Result};
use crate::fact::Capability;
use crate::finding::Location;
use crate::model::doubt::Answer;
use crate::model::nearest::nearest;
use crate::store::Store;

pub(crate) const FILE: &str = "platspec.toml";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub vendor_text: Option<bool>,
    pub crawl_max_age_days: Option<u32>,
    pub reference: Option<String>,
    pub crawl: Limits,
    pub platforms: BTreeMap<String, PlatformSettings>,
}

/// One `[platforms.NAME]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlatformSettings {
    pub enabled: Option<bool>,
    pub display_name: Option<String>,
    pub docs_url: Option<String>,
    pub docs_url_secondary: Option<Vec<String>>,
    pub crawl_max_age_days: Option<u32>,
    pub reference: Option<String>,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    pub headers: BTreeMap<String, String>,
    pub nouns: BTreeMap<Capability, Vec<String>>,
    pub ignore: Vec<Selector>,
    pub add: Vec<Addition>,
    pub answers: Vec<Answer>,
    pub ships: Vec<String>,
    pub waive: Vec<WaiverSetting>,
}

impl Settings {
    pub fn read(store: &Store) -> Result<Self> {
        let Some(file) = store.find("", FILE) else { return Ok(Self::default()) };
        let text = store.text(&file)?.unwrap_or_default();
        let at = |span: Option<Range<usize>>, fault: &str| {
            let line = span.map(|span| Location::of(&file, &text, span).line);
            Error::File { file: file.clone(), line, fault: fault.to_owned() }
        };
        // The message alone, since the line that a parser quotes can hold a secret.
        let refusal = |error: toml::de::Error| at(error.span(), &reworded(error.message()));
        let mut table = DeTable::parse(&text).map_err(refusal)?;
        lower_keys(table.get_mut()).map_err(|span| {
            at(Some(span), "this key is given twice, in different letter case: keep one")
        })?;
        let mut settings =
            Self::deserialize(toml::de::Deserializer::from(table)).map_err(refusal)?;
        for name in settings.platforms.keys() {
            platform_name(name).map_err(|error| Error::in_file(&file, error))?;
        }
        settings.crawl.ca_file = settings.crawl.ca_file.map(|ca_file| store.path("").join(ca_file));
        Ok(settings)
    }
}

/// Letter case means nothing in a key. Fails with the place of a key that is then given twice.
fn lower_keys(table: &mut DeTable<'_>) -> Result<(), Range<usize>> {
    fn descend(value: &mut DeValue<'_>) -> Result<(), Range<usize>> {
        match value {
            DeValue::Table(inner) => lower_keys(inner),
            DeValue::Array(items) => items.iter_mut().try_for_each(|item| descend(item.get_mut())),
            _ => Ok(()),
        }
    }
    for (mut key, mut value) in std::mem::take(table) {
        descend(value.get_mut())?;
        key.get_mut().to_mut().make_ascii_lowercase();
        let span = key.span();
        if table.insert(key, value).is_some() {
            return Err(span);
        }
    }
    Ok(())
}

/// serde's message in the words of a settings file, and without a string that it quotes, which
/// can be a secret.
fn reworded(message: &str) -> String {
    let wanted = message.strip_prefix("invalid ").and_then(|rest| rest.rsplit_once(", expected "));
    let Some((_, wanted)) = wanted else { return with_suggestion(message) };
    let wanted = match wanted.trim() {
        "a sequence" => "a list in square brackets",
        "a boolean" => "true or false, without quotes",
        "a string" | "path string" => "a string in quotes",
        "u32" | "u64" | "usize" => "a whole number of 0 or more, without quotes",
        "f64" => "a number, without quotes",
        table if table == "a map" || table.starts_with("struct ") => "a table of keys and values",
        other => other,
    };
    format!("this value must be {wanted}")
}

/// Adds the nearest key to serde's "unknown field `a`, expected one of `b`, `c`".
fn with_suggestion(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let Some(unknown) = quoted.next().filter(|_| message.starts_with("unknown ")) else {
        return message.trim().to_owned();
    };
    let known: Vec<_> = quoted.collect();
    let guess = nearest(unknown, known.iter().copied());
    let guess = guess.map_or(".".to_owned(), |key| format!("; did you mean `{key}`?"));
    format!("unknown key `{unknown}`{guess} The keys here are {}", known.join(", "))
}

impl PlatformSettings {
    /// The request headers, with each `${VARIABLE}` filled in. No message shows a value.
    pub fn headers(&self) -> Result<HeaderMap> {
        let header = |(name, template): (&String, &String)| {
            let wrong = |why: &str| Error::in_file(FILE, format!("the header `{name}` {why}"));
            let mut parts = template.split("${");
            let mut value = parts.next().unwrap_or_default().to_owned();
            for part in parts {
                let (variable, rest) =
                    part.split_once('}').ok_or_else(|| wrong("has a `${` with no `}`"))?;
                value += &std::env::var(variable)
                    .map_err(|_| wrong(&format!("needs the variable {variable}: set it")))?;
                value += rest;
            }
            let mut value = HeaderValue::try_from(value.trim())
                .map_err(|_| wrong("has a value that HTTP does not allow"))?;
            value.set_sensitive(true);
            Ok((
                HeaderName::try_from(name)
                    .map_err(|_| wrong("has a name that HTTP does not allow"))?,
                value,
            ))
        };
        self.headers.iter().map(header).collect()
    }
}
