//! `render`: specs and tables from the snapshots, offline.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::file_changes;
use super::specs::{Editions, Renewal};
use crate::error::Result;
use crate::outcome::RenderReport;
use crate::project::Project;
use crate::project::platform::Platform;
use crate::time::Date;

/// What to render.
#[derive(Clone, Debug, Default)]
pub struct RenderOptions {
    /// The platforms to render. With none, all that have a snapshot and are not retired.
    pub names: Vec<String>,
    /// Write nothing, and report what differs. Age alone is no difference.
    pub check: bool,
    /// Overwrite generated blocks that were edited by hand.
    pub force: bool,
}

impl Project {
    /// Regenerates specs and tables from the snapshots.
    pub fn render(&self, options: &RenderOptions, today: Date) -> Result<RenderReport> {
        let _lock = (!options.check).then(|| self.store.lock()).transpose()?;
        let renderer = self.renderer()?;
        let named = !options.names.is_empty();
        let chosen = self.chosen(&options.names)?;
        let mut names = if named { self.platforms() } else { Vec::new() };
        names.extend(
            chosen.iter().filter(|name| !names.contains(name)).cloned().collect::<Vec<_>>(),
        );
        let ((), loaded) = rayon::join(|| renderer.prepare(), || self.load_all(&names));
        let readable = || loaded.iter().flatten();
        let references: BTreeSet<_> = readable().flat_map(|own| &own.reference).collect();
        let editions: Editions = readable()
            .filter(|platform| references.contains(&platform.name))
            .filter_map(|platform| Some((platform.name.clone(), platform.edition()?)))
            .collect();
        let renewal = Renewal { editions, ..Renewal::new(&renderer, options.force, today) };
        let renew = |platform: Result<Platform>| {
            let mut platform = platform?;
            let wanted =
                if named { chosen.contains(&platform.name) } else { platform.is_maintained() };
            let renewed =
                wanted.then(|| renewal.offline(self, &mut platform, !options.check)).transpose()?;
            Ok((platform, renewed.unwrap_or_default()))
        };
        let (mut platforms, mut edits) = (Vec::new(), Vec::new());
        let mut findings = Vec::from_iter(options.check.then(|| self.absence()).flatten());
        for (name, renewed) in
            names.iter().zip(loaded.into_par_iter().map(renew).collect::<Vec<Result<_>>>())
        {
            match renewed {
                Ok((platform, (own, remarks))) => {
                    platforms.push(platform);
                    edits.extend(own);
                    findings.extend(remarks);
                }
                Err(error) if chosen.contains(name) => findings.extend(error.into_findings()),
                Err(_) => {}
            }
        }
        edits.extend(self.table_edits(&renderer, platforms.iter(), today)?);
        if !options.check {
            self.store.commit(&edits)?;
        }
        Ok(RenderReport {
            applied: !options.check,
            files: file_changes(&edits, options.check),
            findings,
        })
    }

    /// A platform's spec from the template alone, whatever the project's own says.
    pub fn whole_spec(&self, name: &str, today: Date) -> Result<String> {
        let renderer = self.renderer()?;
        Renewal::new(&renderer, false, today).whole(self, &self.platform(name)?)
    }
}
