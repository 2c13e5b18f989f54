//! The tables that all platforms share: the capability table, and gald3r's matrix.

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::outcome::PlatformStatus;
use crate::project::platform::Platform;
use crate::project::{Project, gald3r};
use crate::render::Renderer;
use crate::store::Edit;
use crate::time::Date;

impl Project {
    /// Refuses a table that could not be updated, before any other file is written.
    pub(super) fn check_tables(&self, renderer: &Renderer) -> Result<()> {
        self.renewed_tables(renderer, &[], &[]).map(drop)
    }

    /// Updates the rows of the platforms that have a snapshot. A new table lists the others too.
    pub(super) fn table_edits<'a>(
        &self,
        renderer: &Renderer,
        platforms: impl Iterator<Item = &'a Platform>,
        today: Date,
    ) -> Result<Vec<Edit>> {
        let mut platforms: Vec<_> = platforms.collect();
        platforms.sort_by_key(|platform| &platform.name);
        let all: Vec<_> = platforms.par_iter().map(|platform| platform.status(today)).collect();
        let scanned =
            platforms.iter().zip(&all).filter(|(platform, _)| platform.snapshot.is_some());
        let scanned: Vec<_> = scanned.map(|(_, status)| status.clone()).collect();
        if scanned.is_empty() {
            Ok(Vec::new())
        } else {
            self.renewed_tables(renderer, &all, &scanned)
        }
    }

    fn renewed_tables(
        &self,
        renderer: &Renderer,
        all: &[PlatformStatus],
        scanned: &[PlatformStatus],
    ) -> Result<Vec<Edit>> {
        let mut edits = Vec::new();
        let names = if scanned.is_empty() { Vec::new() } else { self.platforms() };
        let file = self.status_file();
        let before = self.store.exact_text(&file)?;
        if before.is_some() || !all.is_empty() {
            let rows = if before.is_some() { scanned } else { all };
            let after = renderer
                .status_table(before.as_deref(), rows, &names)
                .map_err(|error| Error::in_file(&file, error))?;
            edits.push(Edit::new(file, before, after));
        }
        if let Some(file) = self.store.find(gald3r::FOLDER, gald3r::MATRIX) {
            let before = self.store.exact_text(&file)?.unwrap_or_default();
            let after = renderer
                .matrix(&before, scanned, &names)
                .map_err(|error| Error::in_file(&file, error))?;
            edits.push(Edit::new(file, Some(before), after));
        }
        Ok(edits)
    }
}
