//! One platform, as its settings, its specs, gald3r's registry, its profile and its snapshot
//! describe it, in that order of precedence.

use std::collections::BTreeMap;

use url::Url;

use super::profile::PROFILES;
use super::settings::PlatformSettings;
use super::{Project, gald3r};
use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::fact::Capability;
use crate::finding::{Finding, Location, Rule, Severity};
use crate::model::address;
use crate::outcome::PlatformStatus;
use crate::rating::Level;
use crate::snapshot::Snapshot;
use crate::spec::{Front, Spec, front};
use crate::time::{Date, Freshness};

/// One copy of a platform's spec.
#[derive(Clone, Debug)]
pub(crate) struct SpecFile {
    pub file: String,
    pub spec: Spec,
}

#[derive(Clone, Debug)]
pub(crate) struct Platform {
    pub name: String,
    pub display_name: String,
    pub aliases: Vec<String>,
    /// Can hold credentials.
    pub docs_url: Option<Url>,
    pub secondary: Vec<Url>,
    pub max_age_days: u32,
    pub reference: Option<String>,
    pub surface_names: BTreeMap<String, String>,
    /// Why it is retired, if it is.
    pub retired: Option<String>,
    pub settings: PlatformSettings,
    pub specs: Vec<SpecFile>,
    /// As it is stored, without the corrections.
    pub snapshot: Option<Snapshot>,
}

impl Platform {
    pub(super) fn load(project: &Project, name: &str, specs: Vec<SpecFile>) -> Result<Self> {
        let settings = project.settings_of(name).cloned().unwrap_or_default();
        let (entry, profile) = (project.registry.entry(name), PROFILES.get(name));
        let snapshot = Snapshot::load(&project.store, name)?;
        let fronts = || specs.iter().map(|copy| &copy.spec.front);
        let from_specs =
            |key: fn(&Front) -> &Option<String>| fronts().find_map(|front| key(front).clone());
        // A stub spec has a word such as `unknown` in place of a URL.
        let in_spec = from_specs(|front| &front.docs_url).and_then(|url| web_url(&url));
        let last_read = || snapshot.as_ref()?.source.url.clone();
        let by_default =
            || web_url(&profile.map(|profile| profile.docs_url.clone()).or_else(last_read)?);
        let configured = |url: &String| {
            web_url(url).ok_or_else(|| {
                Error::in_file(
                    super::settings::FILE,
                    format!("a docs URL of {name} is no http(s) URL"),
                )
            })
        };
        let secondary = match &settings.docs_url_secondary {
            Some(urls) => urls.iter().map(configured).collect::<Result<_>>()?,
            None => fronts()
                .take(1)
                .flat_map(|front| &front.docs_url_secondary)
                .filter_map(|url| web_url(url))
                .collect(),
        };
        let reference = (settings.reference.clone())
            .or_else(|| from_specs(|front| &front.reference))
            .or_else(|| project.settings.reference.clone())
            .or_else(|| {
                (name == gald3r::REFERENCE || Snapshot::exists(&project.store, gald3r::REFERENCE))
                    .then(|| gald3r::REFERENCE.to_owned())
            });
        let by_registry = entry
            .and_then(|entry| entry.retirement())
            .map(|lifecycle| format!("`{lifecycle}` in gald3r's registry"));
        Ok(Self {
            name: name.to_owned(),
            display_name: project.display_name(name),
            aliases: project.registry.aliases(name),
            docs_url: settings
                .docs_url
                .as_ref()
                .map(configured)
                .transpose()?
                .or(in_spec)
                .or_else(by_default),
            secondary,
            max_age_days: (settings.crawl_max_age_days)
                .or_else(|| fronts().filter_map(|front| front.crawl_max_age_days).min())
                .or(project.settings.crawl_max_age_days)
                .unwrap_or(Freshness::MAX_AGE_DAYS),
            reference: reference
                .map(|reference| project.registry.canonical(&reference.to_ascii_lowercase())),
            surface_names: profile.map(|profile| profile.surface_names.clone()).unwrap_or_default(),
            retired: settings
                .enabled
                .map_or(by_registry, |enabled| (!enabled).then(|| "`enabled = false`".to_owned())),
            settings,
            specs,
            snapshot,
        })
    }

    /// Every way that documents and gald3r's files name it, its own name first.
    pub fn names(&self) -> Vec<String> {
        let as_key = self.display_name.to_lowercase().replace(' ', "_");
        let own = [&self.name, &self.display_name, &as_key];
        own.into_iter().chain(&self.aliases).cloned().collect()
    }

    /// Whether its spec is rendered without being named: it has a snapshot, and is not retired.
    pub fn is_maintained(&self) -> bool {
        self.snapshot.is_some() && self.retired.is_none()
    }

    /// The snapshot's edition, with the corrections made.
    pub fn edition(&self) -> Option<Edition> {
        self.snapshot.as_ref().map(|snapshot| self.settings.corrected(snapshot.edition.clone()))
    }

    /// Says so if a copy is dated after the snapshot, as when a merge took each from another side.
    /// The facts at hand are then older than the date promises.
    pub fn older_snapshot(&self) -> Option<Finding> {
        let (name, stored) = (&self.name, self.snapshot.as_ref()?.date);
        let (SpecFile { file, spec }, stamp) = self.specs.iter().find_map(|copy| {
            Some((copy, copy.spec.front.last_doc_scan.filter(|&stamp| stamp > stored)?))
        })?;
        let message = format!(
            "{name} is stale: its last_doc_scan is {stamp}, but {} is older, of {stored}",
            Snapshot::file(name)
        );
        let help = format!("run `platspec scan {name} --apply`, or restore the newer snapshot");
        let place = Location::of(file, &spec.text, front::stamp_bytes(&spec.text).unwrap_or(0..0));
        Some(Finding::new(Severity::Error, Rule::OlderSnapshot, message).at(place).with_help(help))
    }

    /// Its row in the capability table. The date is that of its least fresh copy.
    pub fn status(&self, today: Date) -> PlatformStatus {
        let dates = self.specs.iter().map(|copy| copy.spec.front.last_doc_scan);
        let last_doc_scan =
            dates.min_by_key(|date| (date.is_some_and(|date| date <= today), *date)).flatten();
        let cells = self.specs.first().map(|copy| copy.spec.summary()).unwrap_or_default();
        let level = |capability| {
            let shown = cells
                .iter()
                .find(|cell| cell.0 == capability && cell.1 != Level::Unknown)
                .map(|cell| cell.1);
            shown
                .or_else(|| Some(self.snapshot.as_ref()?.edition.level(capability)))
                .unwrap_or(Level::Unknown)
        };
        PlatformStatus {
            platform: self.name.clone(),
            display_name: self.display_name.clone(),
            aliases: self.aliases.clone(),
            docs_url: self.docs_url.as_ref().map(|url| address::public(url.as_str()).into()),
            ratings: Capability::RATED.map(|capability| (capability, level(capability))).into(),
            status: self.specs.first().and_then(|copy| copy.spec.front.status),
            last_doc_scan,
            age_days: last_doc_scan.map(|date| today.days_since(date)),
            max_age_days: self.max_age_days,
            freshness: match self.older_snapshot() {
                Some(_) => Freshness::Stale,
                None => Freshness::of(last_doc_scan, self.max_age_days, today),
            },
            retired: self.retired.is_some(),
        }
    }
}

pub(crate) fn web_url(text: &str) -> Option<Url> {
    Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}
