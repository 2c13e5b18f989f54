//! The project's own commands, as the job runs them in its work tree.
//!
//! Each opens the project anew, since git changes the files in between.

use std::path::Path;

use super::ProposeOptions;
use crate::error::Result;
use crate::outcome::{FileChange, ScanReport};
use crate::pipeline::{RenderOptions, ScanOptions};
use crate::project::Project;
use crate::snapshot::Snapshot;
use crate::store::Store;
use crate::time::Date;

/// `scan --apply`, with the files named as git sees them.
pub(super) fn scan(
    project: &Path,
    options: &ProposeOptions,
    names: Vec<String>,
) -> Result<ScanReport> {
    let ProposeOptions { all, allow_shrink, keep_unread, .. } = *options;
    let docs = options.docs.clone();
    let scan = ScanOptions {
        names,
        all,
        docs,
        apply: true,
        allow_shrink,
        keep_unread,
        ..Default::default()
    };
    let mut report = Project::open(project)?.scan(&scan, options.today)?;
    for change in report.platforms.iter_mut().flat_map(|scan| &mut scan.files) {
        change.file = behind_links(project, change);
    }
    Ok(report)
}

/// `render`, which also brings the tables and the Docs Fresh cells up to date.
pub(super) fn render(project: &Path, options: &ProposeOptions) -> Result<()> {
    Project::open(project)?.render(&RenderOptions::default(), options.today).map(drop)
}

/// The files that fail `render --check`.
pub(super) fn behind(project: &Path, options: &ProposeOptions) -> Result<Vec<String>> {
    let check = RenderOptions { check: true, ..Default::default() };
    let report = Project::open(project)?.render(&check, options.today)?;
    Ok(report.files.iter().map(|change| behind_links(project, change)).collect())
}

/// Gives a snapshot a new date, and leaves the rest of it.
pub(super) fn redate(project: &Path, platform: &str, date: Date) -> Result<()> {
    let store = Store::new(project);
    let Some(snapshot) = Snapshot::load(&store, platform)? else { return Ok(()) };
    store.commit(&[Snapshot { date, ..snapshot }.edit(&store)?])
}

pub(super) fn snapshot_folder(platform: &str) -> String {
    Snapshot::file(platform).trim_end_matches(|c| c != '/').to_owned()
}

/// A write through a symbolic link changes its target, and that is the file that git names.
fn behind_links(project: &Path, change: &FileChange) -> String {
    let target = || {
        let target = project.join(&change.file).canonicalize().ok()?;
        Some(target.strip_prefix(project.canonicalize().ok()?).ok()?.to_str()?.replace('\\', "/"))
    };
    target().unwrap_or_else(|| change.file.clone())
}
