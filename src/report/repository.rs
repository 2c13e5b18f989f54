//! Paths as a forge takes them: from the top of the repository, wherever the project lies in it.

use std::path::{Path, PathBuf};

use super::findings::FindingEntry;
use crate::environment::variable;

#[derive(Default)]
pub(super) struct RepositoryTop {
    top: PathBuf,
    project: PathBuf,
    /// A file outside the project is named as the user gave it, from the current folder.
    here: PathBuf,
}

impl RepositoryTop {
    /// The repository around a project. A checkout without `.git` is the job's workspace, or else
    /// the current folder.
    pub fn around(project: &Path) -> Option<Self> {
        let (project, here) = (project.canonicalize().ok()?, Path::new(".").canonicalize().ok()?);
        let by_git = project.ancestors().find(|folder| folder.join(".git").exists());
        let workspaces = ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].into_iter().filter_map(variable);
        let workspaces = workspaces.filter_map(|folder| Path::new(&folder).canonicalize().ok());
        let mut tops =
            by_git.map(Path::to_owned).into_iter().chain(workspaces).chain([here.clone()]);
        Some(Self { top: tops.find(|top| project.starts_with(top))?, project, here })
    }

    /// The file that a finding is about, if any.
    pub fn file_of(&self, entry: &FindingEntry<'_>) -> Option<String> {
        let Some(place) = &entry.finding.location else {
            return entry.file.as_deref().map(|file| self.path(file));
        };
        let has_line = |path: &Path| {
            let text = std::fs::read_to_string(path).unwrap_or_default();
            text.lines().nth(place.line - 1).is_some_and(|line| line.ends_with(&place.source))
        };
        let given = self.here.join(&place.file);
        let is_outside = self.here != self.project
            && given.is_file()
            && !has_line(&self.project.join(&place.file));
        let outside = is_outside.then(|| self.name(&given.canonicalize().ok()?)).flatten();
        Some(outside.unwrap_or_else(|| self.path(&place.file)))
    }

    /// The path of one of the project's files.
    pub fn path(&self, file: &str) -> String {
        self.name(&self.project.join(file)).unwrap_or_else(|| file.to_owned())
    }

    fn name(&self, path: &Path) -> Option<String> {
        let path = path.strip_prefix(&self.top).ok()?;
        Some(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }
}
