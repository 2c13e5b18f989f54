//! Finds the files that a folder's pages include. None outside the folder is ever read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::naming::{self, among};
use super::own_files::{OwnFiles, is_generated};
use super::{Limits, folder};
use crate::page::{self, Inclusion};

/// How deep includes may nest, and how many one page may have in all.
const MAX_DEPTH: usize = 8;
const MAX_INCLUDES: usize = 1024;
/// The folders in which generators look for a file, and whose files are no pages.
const FOLDERS: &str =
    "_includes includes snippets .snippets _snippets partials _partials codeSnippets";

pub(super) struct Partials<'a> {
    /// The folder's real path.
    top: PathBuf,
    own: &'a OwnFiles,
    /// The paths in the folder of all its visible files.
    names: &'a [String],
    limits: &'a Limits,
    included: Mutex<BTreeSet<PathBuf>>,
}

/// What one page has included so far.
struct Expansion {
    /// The files that are being read, outermost first, each with the part of it that is wanted.
    open: Vec<(PathBuf, String)>,
    bytes_left: usize,
    includes_left: usize,
}

impl<'a> Partials<'a> {
    pub fn new(top: &Path, own: &'a OwnFiles, names: &'a [String], limits: &'a Limits) -> Self {
        let top = top.canonicalize().unwrap_or_else(|_| top.to_owned());
        Self { top, own, names, limits, included: Mutex::default() }
    }

    /// The Markdown of the page with this name, with the files that it includes. An include that is
    /// not found, loops or passes a limit stays as it is written.
    pub fn expand(&self, name: &str, body: String) -> String {
        let path = self.top.join(name);
        let mut expansion = Expansion {
            open: vec![(path.clone(), format!("{:?}", page::Excerpt::default()))],
            bytes_left: self.limits.max_page_bytes.saturating_sub(body.len()),
            includes_left: MAX_INCLUDES,
        };
        self.fill(&path, body, &mut expansion)
    }

    /// Whether a file has been included, and its path says that it is no page besides.
    pub fn is_partial(&self, name: &str) -> bool {
        name.split('/').any(|part| part.starts_with('_') || among(FOLDERS, part))
            && self.included.lock().expect("no panic holds it").contains(&self.top.join(name))
    }

    fn fill(&self, path: &Path, text: String, expansion: &mut Expansion) -> String {
        page::with_inclusions(&text, |inclusion| self.read(path, inclusion, expansion))
            .unwrap_or(text)
    }

    fn read(
        &self,
        from: &Path,
        inclusion: &Inclusion,
        expansion: &mut Expansion,
    ) -> Option<String> {
        expansion.includes_left = expansion.includes_left.checked_sub(1)?;
        let path = self.find(from, inclusion)?;
        let part = (path.clone(), format!("{:?}", inclusion.excerpt));
        if expansion.open.len() > MAX_DEPTH || expansion.open.contains(&part) {
            return None;
        }
        let size = usize::try_from(path.metadata().ok()?.len()).ok()?;
        expansion.bytes_left = expansion.bytes_left.checked_sub(size)?;
        let file = folder::text(&path, self.limits).ok().filter(|file| !is_generated(file))?;
        let mut text = inclusion.take(&file)?;
        // Each line is indented as the include is.
        let margins = inclusion.column().saturating_mul(text.lines().count());
        expansion.bytes_left = expansion.bytes_left.checked_sub(margins)?;
        if !inclusion.is_sample() {
            expansion.open.push(part);
            text = self.fill(&path, text, expansion);
            expansion.open.pop();
        }
        self.included.lock().expect("no panic holds it").insert(path);
        Some(text)
    }

    /// The real path of an included file. A generator's settings say where a path starts, so each
    /// folder from the page's up is tried.
    fn find(&self, from: &Path, inclusion: &Inclusion) -> Option<PathBuf> {
        let written = Some(inclusion.file).filter(|file| !file.starts_with("//"))?;
        let beside = from.parent()?;
        if written.starts_with("./") || written.starts_with("../") {
            return self.admit(&beside.join(written), inclusion);
        }
        let file = written.strip_prefix("@site/").unwrap_or(written);
        let file = file.trim_start_matches(['@', '~', '/']);
        let mut starts: Vec<_> =
            beside.ancestors().filter(|up| up.starts_with(&self.top)).collect();
        if inclusion.from_top || file != written {
            starts.reverse();
        }
        let usual = starts.iter().flat_map(|up| FOLDERS.split(' ').map(|name| up.join(name)));
        // The project can start above the folder, with a path that leads back into it.
        let above = self.top.ancestors().skip(1).map(Path::to_owned);
        let starts = starts.iter().map(|&up| up.to_owned()).chain(usual).chain(above);
        let by_name = || {
            let mut named = self.names.iter().filter(|name| name.rsplit('/').next() == Some(file));
            named.next().filter(|_| named.next().is_none())
        };
        { starts }
            .find_map(|start| self.admit(&start.join(file), inclusion))
            .or_else(|| self.admit(&self.top.join(by_name()?), inclusion))
    }

    /// A file's real path, if it may be read. Hidden files and the project's own can hold secrets,
    /// so a hidden folder gives only pages.
    fn admit(&self, path: &Path, inclusion: &Inclusion) -> Option<PathBuf> {
        let real = path.canonicalize().ok().filter(|real| real.is_file())?;
        let mut parts = real.strip_prefix(&self.top).ok()?.iter().map(|own| own.to_string_lossy());
        let name = parts.next_back()?;
        let is_page = naming::format_of(&name).is_some();
        let is_hidden = name.starts_with('.')
            || !is_page && parts.any(|part| part.starts_with('.') && !among(FOLDERS, &part));
        let is_readable = is_page || inclusion.is_sample() || name.ends_with(".topic");
        (is_readable && !is_hidden && !self.own.holds(&real)).then_some(real)
    }
}
