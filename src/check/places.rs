//! Finds the shipped files, by the paths that the docs give.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::conventions::{OTHER_FOLDERS, PLUGIN_HOOKS, PROSE_TYPES, SKILL_FILE};
use super::documented::Documented;
use super::{Shipment, ShippedFolder, near};
use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind};
use crate::finding::{Finding, Location, Rule, Severity};
use crate::model::place;

/// How many folders below a documented one are searched.
const DEPTH: usize = 8;

/// A file in a documented place.
pub(super) struct ShippedFile<'a> {
    pub path: PathBuf,
    /// Its name in findings.
    pub name: String,
    /// Each path that covers it, and what the agent makes of it there.
    pub roles: Vec<(&'a Fact, FileRole)>,
    /// Whether it lies in one of the agent's own folders, and not in one that it shares with others.
    pub is_own: bool,
    /// Whether it lies in a subfolder of the documented one, or in a folder beside that.
    pub is_nested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileRole {
    /// The path names this very file.
    Named,
    /// One of a folder's commands, rules, skills or the like.
    Member,
    /// In a folder whose files have another name or ending.
    Stray,
}

impl ShippedFile<'_> {
    /// The capabilities that the agent reads it for.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> {
        let is_read = |own: &&(&Fact, _)| own.0.status.in_force() && own.1 != FileRole::Stray;
        self.roles.iter().filter(is_read).map(|(path, _)| path.capability)
    }

    pub fn is_read(&self) -> bool {
        self.capabilities().next().is_some()
    }

    pub fn ending(&self) -> &str {
        place::extension(place::leaf(&self.name)).unwrap_or_default()
    }
}

/// The files, by name, and the warnings on what was not opened.
pub(super) struct FoundFiles<'a> {
    pub files: Vec<ShippedFile<'a>>,
    pub findings: Vec<Finding>,
}

struct Search<'s, 'a> {
    folder: &'s ShippedFolder,
    /// The documented paths, from this folder.
    paths: Vec<(&'a str, &'a Fact)>,
    /// The real folders that a link may lead into.
    bounds: &'s [PathBuf],
    /// The linked folders that were entered for the current path.
    entered: BTreeSet<PathBuf>,
    is_own: bool,
    /// Whether the current path is only near a documented one.
    is_near: bool,
    files: &'s mut BTreeMap<String, ShippedFile<'a>>,
    findings: &'s mut Vec<Finding>,
}

pub(super) fn survey<'a>(shipment: &Shipment<'_>, documented: &Documented<'a>) -> FoundFiles<'a> {
    let bounds = shipment.folders.iter().map(|folder| &*folder.path).chain([shipment.root]);
    let bounds: Vec<_> = bounds.filter_map(|path| path.canonicalize().ok()).collect();
    let (mut files, mut findings) = (BTreeMap::new(), Vec::new());
    for folder in shipment.folders {
        let paths = documented.edition.facts.iter().filter(|fact| {
            fact.kind == Kind::Path && place::scope(&fact.name) == Some(folder.scope)
        });
        // A path comes from a vendor's page, so it must not lead out of the folder.
        let paths: Vec<_> = (paths.map(|fact| (fact.name.trim_start_matches("~/"), fact)))
            .filter(|(path, _)| path.split(['/', '\\']).all(|part| !matches!(part, "" | "..")))
            .collect();
        let misses = near::misses(folder, &paths, documented);
        let mut search = Search {
            folder,
            paths: paths.clone(),
            bounds: &bounds,
            entered: BTreeSet::new(),
            is_own: false,
            is_near: false,
            files: &mut files,
            findings: &mut findings,
        };
        for (path, fact) in paths {
            search.is_own = is_own(documented.edition, documented.platform, &fact.name);
            search.start(path, fact);
        }
        (search.is_own, search.is_near) = (true, true);
        for (finding, path, meant) in misses {
            search.findings.push(finding);
            // Some agents also read `agent` for `agents`. A file that is broken there fails either way.
            if meant.name.trim_start_matches("~/").strip_prefix(&path) == Some("s") {
                search.start(&path, meant);
            }
        }
    }
    findings.sort_by(|a, b| super::position(a).cmp(&super::position(b)));
    findings.dedup();
    FoundFiles { files: files.into_values().collect(), findings }
}

/// Whether a path is the agent's own: it is named after the agent, or lies under the folder that
/// most of its paths share. Agents also read each other's folders, where other rules apply.
pub(crate) fn is_own(edition: &Edition, platform: &str, path: &str) -> bool {
    let word = platform.split(['-', '_', '.']).next().unwrap_or(platform);
    let mut counts = BTreeMap::<&str, usize>::new();
    edition.in_force(Kind::Path).for_each(|fact| *counts.entry(top(&fact.name)).or_default() += 1);
    path.to_lowercase().contains(word) || counts.get(top(path)) == counts.values().max()
}

/// The first folder of a path, in the project or the home folder.
pub(super) fn top(path: &str) -> &str {
    path.trim_start_matches("~/").split('/').next().unwrap_or_default()
}

/// The endings of a folder's files, as the docs state or show them; none where they do neither.
pub(crate) fn endings(folder: &Fact) -> Vec<&str> {
    let stated = folder.attributes.file_types.iter().map(String::as_str);
    let shown = folder.layout.as_deref().and_then(|layout| layout.rsplit_once(['*', '>']));
    let shown = shown.and_then(|(_, ending)| ending.strip_prefix('.'));
    stated.chain(shown.filter(|_| folder.attributes.file_types.is_empty())).collect()
}

/// A finding's place where it is about a whole file or folder.
pub(super) fn whole(name: &str) -> Location {
    Location::of(name, "", 0..0)
}

impl ShippedFolder {
    /// What findings call something inside it.
    pub(super) fn name_of(&self, inside: &str) -> String {
        if self.name.is_empty() { inside.to_owned() } else { format!("{}/{inside}", self.name) }
    }
}

impl<'a> Search<'_, 'a> {
    fn start(&mut self, inside: &str, fact: &'a Fact) {
        self.entered.clear();
        if self.folder.path.join(inside).symlink_metadata().is_err() {
            return;
        }
        let Some(real) = self.follow(inside) else { return };
        if real.is_file() {
            self.add(inside, fact, FileRole::Named, 0);
        } else if self.entered.insert(real) && holds_documents(fact) {
            self.descend(inside, fact, 0);
        } else if fact.capability == Capability::Hooks {
            // A folder of hooks can be one of plugins.
            for (name, _) in entries(&self.folder.path.join(inside)).unwrap_or_default() {
                let path = format!("{inside}/{name}{PLUGIN_HOOKS}");
                if self.folder.path.join(&path).is_file() && self.follow(&path).is_some() {
                    self.add(&path, fact, FileRole::Named, 0);
                }
            }
        }
    }

    /// Where a path really is, unless that is nowhere or out of bounds.
    fn follow(&mut self, inside: &str) -> Option<PathBuf> {
        let cause = match self.folder.path.join(inside).canonicalize() {
            Ok(real) if self.bounds.iter().any(|bound| real.starts_with(bound)) => {
                return Some(real);
            }
            Ok(_) => "it is a link that leads out of the project",
            Err(_) => "it is a link that leads nowhere",
        };
        self.leave(inside, cause);
        None
    }

    fn leave(&mut self, inside: &str, cause: &str) {
        let finding =
            Finding::new(Severity::Warning, Rule::Unchecked, format!("not checked: {cause}"));
        self.findings.push(finding.at(whole(&self.folder.name_of(inside))));
    }

    fn descend(&mut self, inside: &str, fact: &'a Fact, depth: usize) {
        let entries = match entries(&self.folder.path.join(inside)) {
            Ok(entries) => entries,
            Err(error) => return self.leave(inside, &error.to_string()),
        };
        let of_skills = fact.capability == Capability::Skills;
        // All else in a skill's folder is the skill's own material.
        let is_skill = depth > 0 && entries.iter().any(|(name, _)| name == SKILL_FILE);
        // A shared top folder, such as `.agents`, has subfolders for everything.
        let is_flat = depth == DEPTH || !of_skills && !self.is_own && !fact.name.contains('/');
        for (name, kind) in entries {
            if name.starts_with('.') || is_skill && !(of_skills && name == SKILL_FILE) {
                continue;
            }
            let path = format!("{inside}/{name}");
            let (mut is_file, mut is_folder) = (kind.is_file(), kind.is_dir());
            if kind.is_symlink() {
                let Some(real) = self.follow(&path) else { continue };
                (is_file, is_folder) = (real.is_file(), real.is_dir() && self.entered.insert(real));
            }
            if self.paths.iter().any(|(own, _)| *own == path) {
                continue;
            }
            if is_file && let Some(role) = role(fact, &name, depth) {
                self.add(&path, fact, role, depth);
            } else if is_folder && !is_flat && !OTHER_FOLDERS.contains(&&*name) {
                self.descend(&path, fact, depth + 1);
            }
        }
    }

    fn add(&mut self, inside: &str, fact: &'a Fact, role: FileRole, depth: usize) {
        if self.is_near && role != FileRole::Member {
            return;
        }
        let name = self.folder.name_of(inside);
        let file = self.files.entry(name.clone()).or_insert_with(|| ShippedFile {
            path: self.folder.path.join(inside),
            name,
            roles: Vec::new(),
            is_own: self.is_own,
            is_nested: self.is_near || depth > usize::from(fact.capability == Capability::Skills),
        });
        file.roles.push((fact, role));
    }
}

/// The names in a folder, sorted, and what each is.
pub(super) fn entries(folder: &Path) -> std::io::Result<Vec<(String, fs::FileType)>> {
    let named =
        |entry: fs::DirEntry| entry.file_name().into_string().ok().zip(entry.file_type().ok());
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(named).collect();
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    Ok(entries)
}

/// Whether a folder holds files that can be checked, and not scripts or whole extensions.
fn holds_documents(folder: &Fact) -> bool {
    match folder.capability {
        Capability::Rules | Capability::Skills | Capability::Commands | Capability::Agents => true,
        Capability::Hooks | Capability::Mcp => endings(folder).into_iter().any(place::holds_data),
        Capability::Extensions | Capability::Config => false,
    }
}

/// What a file in a documented folder is. Scripts, images and notes for people are nothing.
fn role(folder: &Fact, name: &str, depth: usize) -> Option<FileRole> {
    let ending = place::extension(name)?;
    let is_prose = PROSE_TYPES.iter().any(|own| own.eq_ignore_ascii_case(ending));
    let is_note = place::is_capital_markdown(name);
    if folder.capability == Capability::Skills {
        let is_stray = name.eq_ignore_ascii_case(SKILL_FILE) || depth == 0 && is_prose && !is_note;
        return match name {
            SKILL_FILE if depth > 0 => Some(FileRole::Member),
            _ => is_stray.then_some(FileRole::Stray),
        };
    }
    let endings = endings(folder);
    let fits = |own: &&str| name.strip_suffix(own).is_some_and(|stem| stem.ends_with('.'));
    if !is_prose && !place::holds_data(ending) {
        None
    } else if endings.iter().any(fits) || endings.is_empty() && (is_prose || depth == 0) {
        Some(FileRole::Member)
    } else {
        let is_settings = matches!(folder.capability, Capability::Hooks | Capability::Mcp);
        (!is_note && !is_settings).then_some(FileRole::Stray)
    }
}
