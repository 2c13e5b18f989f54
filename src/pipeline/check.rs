//! `check`: the files that a project ships, against each platform's facts.

use std::path::{Path, PathBuf};

use super::Docs;
use crate::check::{self, Checked, Shipment, ShippedFolder};
use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::fact::{Kind, Scope};
use crate::finding::{Finding, Rule, Severity};
use crate::model::change::Change;
use crate::outcome::{CheckReport, CheckedFiles};
use crate::project::Project;
use crate::project::platform::Platform;
use crate::snapshot::Snapshot;

/// How many documented places the finding `no-files` names.
const PLACES_NAMED: usize = 6;

/// What to check, and against what.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// The folder to check. With none, each platform's `ships`, or else the project's root.
    pub folder: Option<PathBuf>,
    /// The platform. With none, each that has a snapshot and is not retired.
    pub platform: Option<String>,
    /// A folder that stands for the home folder. The real one is never read unasked.
    pub home: Option<PathBuf>,
    /// Docs to read in place of the snapshot.
    pub docs: Docs,
}

impl Project {
    /// Tests shipped hooks, subagents, skills, commands, rules and MCP settings against the docs.
    ///
    /// ```no_run
    /// let report = platspec::Project::open(".")?.check(&Default::default())?;
    /// assert_eq!(report.exit(), platspec::outcome::Exit::Clean, "{:#?}", report.findings);
    /// # Ok::<(), platspec::Error>(())
    /// ```
    pub fn check(&self, options: &CheckOptions) -> Result<CheckReport> {
        let given = |path: &Option<PathBuf>, scope| match path {
            Some(path) if !path.is_dir() => {
                Err(Error::Usage(format!("{} is not a folder", path.display())))
            }
            _ => Ok(path.as_ref().map(|path| self.shipped_folder(path, scope))),
        };
        let (folder, home) =
            (given(&options.folder, Scope::Project)?, given(&options.home, Scope::User)?);
        let platforms = self.platforms_to_check(options)?;
        let mut report = CheckReport { platforms: Vec::new(), findings: Vec::new() };
        let mut nothing_found = Vec::new();
        for platform in &platforms {
            let edition = match &options.docs.from {
                Some(_) => {
                    let reading =
                        options.docs.read(self, platform, &options.docs.plan(self, platform)?)?;
                    platform.settings.corrected(reading.edition)
                }
                None => platform.edition().ok_or_else(|| Snapshot::lacking(&platform.name))?,
            };
            let mut folders = folder.clone().map_or_else(|| self.ships(platform), |own| vec![own]);
            let is_declared = folder.is_none() && !folders.is_empty();
            if folders.is_empty() {
                folders.push(self.shipped_folder(&self.store.path("."), Scope::Project));
            }
            folders.extend(home.clone());
            let Checked { files, findings, .. } =
                self.checked(platform, &edition, &folders, is_declared);
            if files.is_empty() && !is_declared {
                if platforms.len() > 1 || !findings.iter().any(is_misnamed) {
                    nothing_found.push(no_files(&platform.name, &edition, &folders[0]));
                }
                // Of several agents, the folder may well be meant for another.
                if platforms.len() > 1 {
                    continue;
                }
            }
            report.findings.extend(findings);
            report.platforms.push(CheckedFiles { platform: platform.name.clone(), files });
        }
        report.findings.sort_by(|a, b| {
            (check::position(a), &a.message).cmp(&(check::position(b), &b.message))
        });
        // Agents share folders, and a broken file there is broken once.
        report.findings.dedup_by(|a, b| {
            (&a.location, &a.message, a.severity) == (&b.location, &b.message, b.severity)
        });
        if nothing_found.len() == platforms.len() {
            report.findings.extend(nothing_found);
        }
        Ok(report)
    }

    /// For a scan: the findings on a platform's `ships`. Each of `changes` learns which lines rely
    /// on what the docs stated `before`.
    pub(super) fn check_ships(
        &self,
        platform: &Platform,
        before: Option<&Edition>,
        edition: &Edition,
        changes: &mut [Change],
    ) -> Vec<Finding> {
        let (folders, root) = (self.ships(platform), self.store.path("."));
        if folders.is_empty() {
            return Vec::new();
        }
        if let Some(before) = before {
            Shipment { platform: &platform.name, folders: &folders, root: &root }
                .trace(before, changes);
        }
        self.checked(platform, edition, &folders, true).findings
    }

    /// Checks folders and applies the waivers. Each folder that `is_declared` must hold a file.
    fn checked(
        &self,
        platform: &Platform,
        edition: &Edition,
        folders: &[ShippedFolder],
        is_declared: bool,
    ) -> Checked {
        let root = self.store.path(".");
        let mut checked =
            Shipment { platform: &platform.name, folders, root: &root }.check(edition);
        for waiver in &platform.settings.waive {
            let warning = waiver.apply(folders, &mut checked.findings);
            checked.findings.extend(warning.filter(|_| waiver.lies_in(folders)));
        }
        for folder in folders.iter().filter(|own| is_declared && own.scope == Scope::Project) {
            let misnamed = checked.findings.iter().filter(|own| is_misnamed(own));
            let misnamed = misnamed.filter_map(|own| Some(check::position(own)?.0));
            let mut files = checked.files.iter().map(String::as_str).chain(misnamed);
            if !files.any(|file| Path::new(file).starts_with(&folder.name)) {
                checked.findings.push(no_files(&platform.name, edition, folder));
            }
        }
        checked
    }

    fn ships(&self, platform: &Platform) -> Vec<ShippedFolder> {
        let folders = platform.settings.ships.iter();
        folders.map(|own| self.shipped_folder(&self.store.path(own), Scope::Project)).collect()
    }

    fn shipped_folder(&self, path: &Path, scope: Scope) -> ShippedFolder {
        let name = self.name_of(path).trim_end_matches('/').to_owned();
        ShippedFolder { path: path.to_owned(), name, scope }
    }

    fn platforms_to_check(&self, options: &CheckOptions) -> Result<Vec<Platform>> {
        if let Some(name) = &options.platform {
            return Ok(vec![self.platform(name)?]);
        }
        let has_docs = options.docs.from.is_some();
        let platforms = self.load_all(&self.platforms()).into_iter();
        let mut platforms = platforms.collect::<Result<Vec<_>>>()?;
        platforms.retain(|own| {
            own.retired.is_none()
                && (has_docs || own.snapshot.is_some() || !own.settings.ships.is_empty())
        });
        if has_docs && platforms.len() != 1 {
            let message = "--from reads the docs of one platform: give --platform NAME";
            return Err(Error::Usage(message.into()));
        }
        if platforms.is_empty() {
            let folder = options.folder.clone().unwrap_or_else(|| self.store.path("."));
            let mut names = self.known_names().into_keys();
            return Err(match names.find(|name| folder.join(format!(".{name}")).is_dir()) {
                Some(name) => Snapshot::lacking(&name),
                None => Error::Usage(
                    "there is no snapshot to check against: run `platspec scan NAME --apply` first"
                        .into(),
                ),
            });
        }
        Ok(platforms)
    }
}

/// An error on a file that the agent passes over already says why a folder has nothing to check.
fn is_misnamed(finding: &Finding) -> bool {
    finding.rule == Rule::UnreadFile && finding.severity == Severity::Error
}

/// Says that a folder holds nothing to check, and where files were looked for.
fn no_files(platform: &str, edition: &Edition, folder: &ShippedFolder) -> Finding {
    let paths = edition.in_force(Kind::Path).filter(|path| path.scope == Some(Scope::Project));
    let mut paths: Vec<_> = paths.map(|path| format!("`{}`", path.name)).collect();
    paths.sort();
    paths.dedup();
    paths.truncate(PLACES_NAMED);
    let name = if folder.name.is_empty() { "." } else { &folder.name };
    let state = if folder.path.is_dir() {
        "holds no file that"
    } else {
        "is no folder, so has nothing that"
    };
    let finding =
        Finding::new(Severity::Error, Rule::NoFiles, format!("`{name}` {state} {platform} reads"));
    let label =
        (!paths.is_empty()).then(|| format!("its docs name places such as {}", paths.join(", ")));
    let help = "name the folder that is laid out like a user's project, as DIR or under `ships` in platspec.toml";
    Finding { label, ..finding.with_help(help) }
}
