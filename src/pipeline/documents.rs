//! `verify`: hand-written documents against a platform's facts.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::Docs;
use crate::crawl::Plan;
use crate::error::{Error, Result};
use crate::outcome::VerifyReport;
use crate::project::Project;
use crate::snapshot::Snapshot;
use crate::snapshot::memory::Memory;
use crate::spec::{self, Spec};
use crate::store::Store;
use crate::verify::{About, Subject, Verification, cited_links, verify};

impl Project {
    /// Checks documents against one platform, or each against the `platform` in its frontmatter.
    pub fn verify(
        &self,
        files: &[PathBuf],
        platform: Option<&str>,
        docs: &Docs,
    ) -> Result<VerifyReport> {
        let mut by_platform = BTreeMap::<String, Vec<(String, String)>>::new();
        for path in files {
            let file = self.name_of(path);
            let text = Store::new(Path::new(""))
                .text(&path.to_string_lossy())?
                .ok_or_else(|| Error::in_file(&file, "there is no such file"))?;
            if !file.to_ascii_lowercase().ends_with(".txt") {
                spec::refuse_unclosed(&text).map_err(|fault| Error::unreadable(&file, fault))?;
            }
            let name = match platform {
                Some(name) => Some(name.to_owned()),
                None => {
                    Spec::parse(text.clone())
                        .map_err(|fault| Error::unreadable(&file, fault))?
                        .front
                        .platform
                }
            };
            let name = name.ok_or_else(|| {
                Error::in_file(&file, "its frontmatter names no `platform`: give --platform NAME")
            })?;
            by_platform.entry(self.resolve(&name)?).or_default().push((file, text));
        }
        if docs.from.is_some() && by_platform.len() > 1 {
            return Err(Error::Usage(
                "--from reads the docs of one platform: give --platform NAME".into(),
            ));
        }
        let mut all = Verification::default();
        for (name, documents) in by_platform {
            let platform = self.platform(&name)?;
            let cited: Vec<_> = documents.iter().flat_map(|(_, text)| cited_links(text)).collect();
            let (edition, links) = if docs.from.is_some() {
                let reading =
                    docs.read(self, &platform, &Plan { cited, ..docs.plan(self, &platform)? })?;
                (platform.settings.corrected(reading.edition), reading.links)
            } else {
                (
                    platform.edition().ok_or_else(|| Snapshot::lacking(&name))?,
                    Memory::load(&self.store, &name)?.fates(&cited),
                )
            };
            let (names, others) = (platform.names(), self.other_names(&name));
            let subject = Subject {
                names: &names,
                others: &others,
                nouns: &platform.settings.nouns,
                about: About::Given,
                edition: &edition,
                links: &links,
                renewing: None,
            };
            for (file, text) in documents {
                let checked = verify(&file, &text, subject)
                    .map_err(|fault| Error::unreadable(&file, fault))?;
                all.absorb(checked);
            }
        }
        let Verification { claims, missing, findings } = all;
        Ok(VerifyReport { claims, missing, findings })
    }

    /// A file's name in findings: from the project root, if it lies below it.
    pub(super) fn name_of(&self, path: &Path) -> String {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let climbs = path.components().any(|part| part == Component::ParentDir);
        let whole = path.canonicalize().ok().filter(|_| climbs).unwrap_or_else(|| absolute(path));
        let name = whole.strip_prefix(absolute(&self.store.path(""))).unwrap_or(path);
        name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }
}
