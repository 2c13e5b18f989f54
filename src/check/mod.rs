//! Tests the files that a project ships against what an agent's docs state. It reads them and
//! nothing more: nothing is run, and no line is shown beyond the name that is wrong.
//!
//! `places` finds the files, `parse` reads them, and `hooks`, `servers`, `fields` and `arguments`
//! hold the rules. An error needs a closed list or a plain statement in the docs; all else is a
//! warning.

pub(crate) mod arguments;
mod conventions;
mod documented;
mod fields;
mod file;
mod hooks;
mod inspection;
mod near;
mod parse;
pub(crate) mod places;
mod servers;
mod waiver;

use std::collections::BTreeSet;
use std::path::PathBuf;

use aho_corasick::AhoCorasick;
use rayon::prelude::*;

use self::documented::Documented;
use self::places::{FoundFiles, ShippedFile};
pub use self::waiver::WaiverSetting;
use crate::edition::Edition;
use crate::fact::{Capability, Kind, Scope};
use crate::finding::Finding;
use crate::model::change::{Change, ChangeKind, ShippedLine};
use crate::model::place;

/// A folder that is laid out like a user's project, or like their home folder.
#[derive(Clone, Debug)]
pub struct ShippedFolder {
    /// Where it is.
    pub path: PathBuf,
    /// What findings call it; empty for the project's root.
    pub name: String,
    /// Which of the two it is.
    pub scope: Scope,
}

/// One platform's shipped files.
#[derive(Clone, Copy, Debug)]
pub struct Shipment<'a> {
    /// The platform's name.
    pub platform: &'a str,
    /// The folders to look in.
    pub folders: &'a [ShippedFolder],
    /// The project's root. A link that leads out of it and of the folders is not followed.
    pub root: &'a std::path::Path,
}

/// What a check came to.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// The files that the agent reads and that were checked, sorted.
    pub files: Vec<String>,
    /// What is wrong, by file and line.
    pub findings: Vec<Finding>,
    /// The lines that use a fact that was asked about.
    uses: Vec<(Capability, Kind, String, ShippedLine)>,
}

impl Shipment<'_> {
    /// Tests the files against an edition of the docs.
    pub fn check(&self, edition: &Edition) -> Checked {
        self.inspect(edition, &[])
    }

    /// Lists, under each change, the lines that rely on what the docs stated `before` it.
    pub fn trace(&self, before: &Edition, changes: &mut [Change]) {
        if changes.iter().all(|change| change.change == ChangeKind::Added) {
            return;
        }
        let uses = self.inspect(before, changes).uses;
        for change in changes {
            let own = uses.iter().filter(|own| concerns(change, own.0, own.1, &own.2));
            let lines: BTreeSet<_> = own.map(|(.., line)| line.clone()).collect();
            change.used_by = lines.into_iter().collect();
        }
    }

    fn inspect(&self, edition: &Edition, changes: &[Change]) -> Checked {
        let documented = Documented::new(self.platform, edition);
        let FoundFiles { files, findings } = places::survey(self, &documented);
        let (read, unread): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.is_read());

        // A file that the agent passes over is no mistake if another file includes it.
        let references = unread.iter().flat_map(|file| {
            ['/', '@'].map(|before| format!("{before}{}", place::leaf(&file.name)))
        });
        let references = AhoCorasick::new(references).ok().filter(|_| !unread.is_empty());
        let inspect = |file: &&ShippedFile<'_>| {
            let text = file::read(file);
            let included: BTreeSet<_> = (references.iter().zip(&text))
                .flat_map(|(references, text)| references.find_overlapping_iter(text))
                .map(|found| found.pattern().as_usize() / 2)
                .collect();
            (file::inspect(file, text, &documented, changes), included)
        };
        let (mut results, included): (Vec<_>, Vec<_>) = read.par_iter().map(inspect).unzip();
        let included: BTreeSet<_> = included.into_iter().flatten().collect();
        let unread = unread.par_iter().enumerate().filter(|(at, _)| !included.contains(at));
        let served: BTreeSet<_> = read.iter().flat_map(|file| file.capabilities()).collect();
        results.par_extend(unread.map(|(_, file)| file::passed_over(file, &documented, &served)));

        let mut all = Checked { findings, ..Checked::default() };
        for result in results {
            all.files.extend(result.files);
            all.findings.extend(result.findings);
            all.uses.extend(result.uses);
        }
        all.findings.sort_by(|a, b| position(a).cmp(&position(b)));
        all
    }
}

/// What findings are sorted by.
pub(crate) fn position(finding: &Finding) -> Option<(&str, usize, usize)> {
    finding.location.as_ref().map(|place| (&*place.file, place.line, place.column))
}

/// Whether a line that uses a fact relies on what changed. A rating is about all of its files.
fn concerns(change: &Change, capability: Capability, kind: Kind, name: &str) -> bool {
    change.capability == capability
        && match change.kind.parse::<Kind>() {
            Ok(own) => own == kind && change.name == name,
            Err(_) => kind == Kind::Path,
        }
}
