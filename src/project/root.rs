//! Which folder is the project: the nearest one, from here upwards, that holds a project's files.

use std::env;
use std::path::{Path, PathBuf};

use super::{Project, SPEC, STATUS, gald3r, settings, spec_folders};
use crate::finding::{Finding, Rule, Severity};
use crate::snapshot::Snapshot;
use crate::store::Store;

impl Project {
    /// The folder of the project that `start`, an absolute path, lies in.
    pub fn find(start: &Path) -> Option<PathBuf> {
        let real = |folder: PathBuf| folder.canonicalize().ok();
        let (home, temporary) = (env::home_dir().and_then(real), real(env::temp_dir()));
        let is_root = |folder: &&Path| {
            let (store, folder) = (Store::new(folder), Some(*folder));
            if folder == Some(start) {
                is_project(&store)
            } else if folder == home.as_deref() {
                // Agents keep a user's own skills here, and gald3r's skills hold specs.
                has_settings(&store)
            } else {
                // Anyone can leave files in the temporary folder.
                folder != temporary.as_deref() && is_project(&store)
            }
        };
        start.ancestors().find(is_root).map(Path::to_owned)
    }

    /// Says so if this folder holds no project, where a check would pass for want of any file.
    pub(crate) fn absence(&self) -> Option<Finding> {
        let message = "there is no project here: no platspec.toml, spec or snapshot was found";
        let help = "name its folder with --root, or start one with `platspec init`";
        (!is_project(&self.store) && self.platforms().is_empty())
            .then(|| Finding::new(Severity::Error, Rule::NoProject, message).with_help(help))
    }
}

fn has_settings(store: &Store) -> bool {
    store.find("", settings::FILE).is_some()
}

/// A folder named `specs` or `snapshots` proves nothing: many tools have one.
fn is_project(store: &Store) -> bool {
    let is_ours = |name: &String| {
        let text = store.text(&Snapshot::file(name)).ok().flatten().unwrap_or_default();
        text.contains("\"format_version\"") && text.contains("\"ratings\"")
    };
    has_settings(store)
        || spec_folders(store).any(|(_, folder)| store.find(&folder, SPEC).is_some())
        || [STATUS, gald3r::MATRIX].iter().any(|table| store.find(gald3r::FOLDER, table).is_some())
        || store.list("snapshots").iter().any(is_ours)
}
