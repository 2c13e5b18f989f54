//! `compare`: what several platforms' snapshots state, side by side.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::compare::{Compared, PlatformFact};
use crate::error::{Error, Result};
use crate::fact::{Capability, Kind};
use crate::model::doubt::Doubt;
use crate::model::nearest::nearest;
use crate::outcome::{CompareReport, NameLists};
use crate::project::Project;
use crate::snapshot::Snapshot;

impl Project {
    /// Compares the platforms named, or with no names all, on some capabilities or on all.
    pub fn compare(&self, names: &[String], capabilities: &[Capability]) -> Result<CompareReport> {
        let (platforms, unknown): (Vec<_>, _) =
            self.chosen(names)?.into_iter().partition(|name| Snapshot::exists(&self.store, name));
        self.refuse_mistyped(&unknown)?;
        let editions: Vec<_> = platforms.par_iter().map(|name| self.edition(name)).collect();
        let editions = editions.into_iter().collect::<Result<Vec<_>>>()?;
        let compared = Compared(platforms.iter().map(String::as_str).zip(&editions).collect());
        let capabilities = if capabilities.is_empty() { Capability::ALL } else { capabilities };

        let (mut moments, mut unplaced) = (BTreeMap::new(), NameLists::new());
        if capabilities.contains(&Capability::Hooks) {
            for (moment, events) in compared.by_moment() {
                let names = moment.map_or(&mut unplaced, |it| moments.entry(it).or_default());
                for (platform, event) in events {
                    names.entry(platform.to_owned()).or_default().push(event.name.clone());
                }
            }
        }
        let who_has = |kind| {
            let row = |(name, facts): (&str, Vec<PlatformFact<'_>>)| {
                (name.to_owned(), facts.into_iter().map(|own| own.0.to_owned()).collect())
            };
            let rows =
                |own| compared.by_name(own, kind).into_iter().map(row).collect::<NameLists>();
            let tables = capabilities.iter().map(|&capability| (capability, rows(capability)));
            tables.filter(|(_, rows)| !rows.is_empty()).collect()
        };
        let (paths, fields) = (who_has(Kind::Path), who_has(Kind::Field));
        let bears = |doubt: &&Doubt| {
            capabilities.contains(&doubt.capability)
                && matches!(doubt.kind, Kind::HookEvent | Kind::Path | Kind::Field)
        };
        let open_doubts = (compared.0.iter())
            .map(|(name, edition)| (name.to_string(), edition.doubts.iter().filter(bears).count()))
            .filter(|&(_, count)| count > 0)
            .collect();
        Ok(CompareReport { platforms, unknown, moments, unplaced, paths, fields, open_doubts })
    }

    /// Fails on a name that neither the project nor a built-in profile has.
    fn refuse_mistyped(&self, names: &[String]) -> Result<()> {
        let known = self.known_names();
        let Some(wrong) = names.iter().find(|name| !known.contains_key(*name)) else {
            return Ok(());
        };
        let nearest = nearest(wrong, known.keys().map(String::as_str));
        let advice = nearest.map(|name| format!("; the nearest is `{name}`")).unwrap_or_default();
        Err(Error::Usage(format!(
            "`{wrong}` is neither a platform of this project nor a built-in profile{advice}"
        )))
    }
}
