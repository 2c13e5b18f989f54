//! A project on disk: its settings, its platforms and where their files are.

mod answers;
mod corrections;
pub(crate) mod gald3r;
pub(crate) mod platform;
mod profile;
mod root;
pub(crate) mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub use corrections::Selector;
use gald3r::Registry;

pub use crate::model::file_name::platform_name;
use platform::{Platform, SpecFile};
use profile::PROFILES;
use settings::{PlatformSettings, Settings};

use rayon::prelude::*;

use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::render::Renderer;
use crate::snapshot::Snapshot;
use crate::spec::Spec;
use crate::store::Store;

pub(crate) const SPEC: &str = "PLATFORM_SPEC.md";
const STATUS: &str = "PLATFORM_STATUS.md";

/// A folder with specs, snapshots and settings, any of which can be missing.
#[derive(Debug)]
pub struct Project {
    pub(crate) store: Store,
    pub(crate) settings: Settings,
    registry: Registry,
}

impl Project {
    /// Reads a project's settings and gald3r's registry. Its other files are read when needed.
    pub fn open(root: impl AsRef<Path>) -> Result<Self> {
        let root = root.as_ref();
        if !root.is_dir() {
            return Err(Error::Usage(format!("{} is not a folder", root.display())));
        }
        let store = Store::new(root);
        Ok(Self { settings: Settings::read(&store)?, registry: Registry::read(&store)?, store })
    }

    /// The platforms with a spec, a snapshot or an entry in the settings, sorted.
    pub fn platforms(&self) -> Vec<String> {
        let specified = spec_folders(&self.store)
            .filter(|(_, folder)| self.store.find(folder, SPEC).is_some())
            .map(|(name, _)| name);
        let scanned = self
            .store
            .list("snapshots")
            .into_iter()
            .filter(|name| Snapshot::exists(&self.store, name));
        let all = specified.chain(scanned).chain(self.settings.platforms.keys().cloned());
        all.filter_map(|name| self.resolve(&name).ok())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// The platform that a name or an alias stands for.
    pub fn resolve(&self, name: &str) -> Result<String> {
        platform_name(&self.registry.canonical(&platform_name(name)?))
    }

    /// What a platform's docs stated at its last applied scan, with the maintainer's corrections.
    pub fn edition(&self, name: &str) -> Result<Edition> {
        let name = self.resolve(name)?;
        let snapshot =
            Snapshot::load(&self.store, &name)?.ok_or_else(|| Snapshot::lacking(&name))?;
        Ok(self.settings_of(&name).cloned().unwrap_or_default().corrected(snapshot.edition))
    }

    pub(crate) fn platform(&self, name: &str) -> Result<Platform> {
        let name = self.resolve(name)?;
        Platform::load(self, &name, self.specs_of(&name)?)
    }

    /// Several platforms at once, for which the specs' folders are listed only once.
    pub(crate) fn load_all(&self, names: &[String]) -> Vec<Result<Platform>> {
        let folders: Vec<_> = spec_folders(&self.store).collect();
        let load = |name: &String| {
            let name = self.resolve(name)?;
            Platform::load(self, &name, self.specs_among(&folders, &name)?)
        };
        names.par_iter().map(load).collect()
    }

    /// The platforms named, or with no names, all of the project's.
    pub(crate) fn chosen(&self, names: &[String]) -> Result<Vec<String>> {
        let named = names.iter().map(|name| self.resolve(name)).collect::<Result<BTreeSet<_>>>()?;
        Ok(if named.is_empty() { self.platforms() } else { named.into_iter().collect() })
    }

    fn settings_of(&self, name: &str) -> Option<&PlatformSettings> {
        let mut entries = self.settings.platforms.iter();
        let by_alias = || Some(entries.find(|(own, _)| self.registry.canonical(own) == name)?.1);
        self.settings.platforms.get(name).or_else(by_alias)
    }

    fn display_name(&self, name: &str) -> String {
        (self.settings_of(name).and_then(|settings| settings.display_name.clone()))
            .filter(|given| !given.trim().is_empty())
            .or_else(|| self.registry.entry(name)?.display_name.clone())
            .or_else(|| Some(PROFILES.get(name)?.display_name.clone()))
            .unwrap_or_else(|| name.to_owned())
    }

    /// The names of all known platforms but one, by which `verify` tells other products.
    pub(crate) fn other_names(&self, own: &str) -> Vec<String> {
        names_but(&self.known_names(), own)
    }

    /// The display name of each platform that the project or a profile knows.
    pub(crate) fn known_names(&self) -> BTreeMap<String, String> {
        let names = self.platforms().into_iter().chain(PROFILES.keys().cloned());
        names.map(|name| (name.clone(), self.display_name(&name))).collect()
    }

    /// Every copy of a platform's spec. Two links to one file are one copy.
    pub(crate) fn specs_of(&self, name: &str) -> Result<Vec<SpecFile>> {
        self.specs_among(&Vec::from_iter(spec_folders(&self.store)), name)
    }

    /// The files of all specs, whether or not they can be read.
    pub(crate) fn spec_files(&self) -> impl Iterator<Item = String> {
        spec_folders(&self.store).filter_map(|(_, folder)| self.store.find(&folder, SPEC))
    }

    fn specs_among(&self, folders: &[(String, String)], name: &str) -> Result<Vec<SpecFile>> {
        let (mut specs, mut seen) = (Vec::new(), BTreeSet::new());
        let (aliases, is_registered) =
            (self.registry.aliases(name), self.registry.entry(name).is_some());
        let is_own = |own: &String| {
            own == name
                || aliases.contains(own)
                || is_registered && own.contains('_') && own.replace('_', "-") == name
        };
        for file in folders
            .iter()
            .filter(|(own, _)| is_own(own))
            .filter_map(|(_, folder)| self.store.find(folder, SPEC))
        {
            let Some(text) = self.store.exact_text(&file)? else { continue };
            if seen.insert(self.store.path(&file).canonicalize().ok()) {
                let spec = Spec::parse(text).map_err(|fault| Error::unreadable(&file, fault))?;
                specs.push(SpecFile { file, spec });
            }
        }
        Ok(specs)
    }

    /// Where a platform's first spec goes.
    pub(crate) fn new_spec_file(name: &str) -> String {
        format!("specs/{name}/{SPEC}")
    }

    /// Where the capability table is, or goes.
    pub(crate) fn status_file(&self) -> String {
        let folder = if self.store.path(gald3r::FOLDER).is_dir() { gald3r::FOLDER } else { "" };
        self.store
            .find(folder, STATUS)
            .unwrap_or_else(|| format!("{folder}/{STATUS}").trim_start_matches('/').to_owned())
    }

    /// Whether pages and quotes may be written to files.
    pub(crate) fn keeps_vendor_text(&self) -> bool {
        self.settings.vendor_text.unwrap_or(true)
    }

    /// An edition as it may be written to a file.
    pub(crate) fn writable(&self, edition: Edition) -> Edition {
        if self.keeps_vendor_text() { edition } else { edition.without_vendor_text() }
    }

    /// The templates, with the project's own in place of the embedded ones.
    pub(crate) fn renderer(&self) -> Result<Renderer> {
        let (folder, mut overrides) = (self.store.path("templates"), BTreeMap::new());
        for entry in
            walkdir::WalkDir::new(&folder).max_depth(3).follow_links(true).into_iter().flatten()
        {
            let name = entry
                .path()
                .strip_prefix(&folder)
                .unwrap_or(entry.path())
                .to_string_lossy()
                .replace('\\', "/");
            if name.ends_with(".tera") && entry.file_type().is_file() {
                overrides.extend(
                    self.store.text(&format!("templates/{name}"))?.map(|text| (name, text)),
                );
            }
        }
        Ok(Renderer::new(&overrides)?)
    }
}

/// Each folder that may hold a spec, with the name that it gives. gald3r's come first.
fn spec_folders(store: &Store) -> impl Iterator<Item = (String, String)> {
    gald3r::SPEC_FOLDERS.into_iter().chain([("specs", "")]).flat_map(|(parent, prefix)| {
        store.list(parent).into_iter().filter_map(move |folder| {
            let name = folder.to_ascii_lowercase().strip_prefix(prefix)?.to_owned();
            Some((name, format!("{parent}/{folder}")))
        })
    })
}

/// Both names of each known platform but one.
pub(crate) fn names_but(known: &BTreeMap<String, String>, own: &str) -> Vec<String> {
    let others = known.iter().filter(|(name, _)| *name != own);
    others.flat_map(|(name, display_name)| [display_name.clone(), name.clone()]).collect()
}
