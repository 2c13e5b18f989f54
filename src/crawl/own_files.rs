//! Tells the project's own files from docs, in a folder that holds both.

use std::path::{Path, PathBuf};

use walkdir::DirEntry;

/// What only platspec writes: a spec's blocks, the capability table and the status page.
const MARKS: [&str; 3] = ["<!-- platspec:", "<!-- Written by platspec.", ">Made by platspec from "];
/// The files that are a project's, whichever project it is.
const NAMES: [&str; 3] =
    ["PLATFORM_SPEC.md", "PLATFORM_STATUS.md", "PLATFORM_CAPABILITY_MATRIX.md"];

/// The real paths of the project's files and folders.
pub(super) struct OwnFiles(Vec<PathBuf>);

impl OwnFiles {
    /// Leaves out a path that holds `folder`, since the user asks for that one by name.
    pub fn new(paths: &[PathBuf], folder: &Path) -> Self {
        let folder = folder.canonicalize().unwrap_or_default();
        let real = paths.iter().filter_map(|path| path.canonicalize().ok());
        Self(real.filter(|path| !folder.starts_with(path)).collect())
    }

    /// Whether an entry is the project's, under its own name or through a link.
    pub fn has(&self, entry: &DirEntry) -> bool {
        // A plain file has its real name, and its folder has been looked at already.
        let may_be = entry.path_is_symlink()
            || entry.file_type().is_dir()
            || self.0.iter().any(|own| own.file_name() == Some(entry.file_name()));
        let is_own = |real: PathBuf| self.holds(&real);
        is_named(entry.path()) || (may_be && entry.path().canonicalize().is_ok_and(is_own))
    }

    /// Whether the file at this real path is the project's.
    pub fn holds(&self, real: &Path) -> bool {
        is_named(real) || self.0.iter().any(|own| real.starts_with(own))
    }
}

fn is_named(path: &Path) -> bool {
    path.file_name().is_some_and(|own| NAMES.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

/// Whether platspec wrote a text, as it did a copy of a spec under another name.
pub(super) fn is_generated(text: &str) -> bool {
    let mut names = memchr::memmem::find_iter(text.as_bytes(), "platspec");
    names.next().is_some() && MARKS.iter().any(|mark| text.contains(mark))
}
