//! `verify`: hand-written documents against the facts of the platforms that they speak of.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Docs;
use crate::crawl::Plan;
use crate::error::{Error, Result};
use crate::finding::{Finding, Location, Rule, Severity};
use crate::language::lexicon::words;
use crate::outcome::VerifyReport;
use crate::project::{Project, SPEC};
use crate::snapshot::Snapshot;
use crate::snapshot::memory::Memory;
use crate::spec::{self, Front, Spec};
use crate::store::Store;
use crate::verify::{About, Coverage, Subject, Verification, cited_links, verify};

/// A document, and what came of checking it against each platform.
struct UserDocument {
    file: String,
    text: String,
    /// The platform that its frontmatter names.
    declared: Option<String>,
    /// The platforms that it is about, and that have no snapshot.
    unscanned: Vec<String>,
    results: Vec<Verification>,
}

impl Project {
    /// Checks documents, and those in folders: against one platform, else each against the
    /// `platform` in its frontmatter, else each statement against the platform that it is about.
    pub fn verify(
        &self,
        paths: &[PathBuf],
        platform: Option<&str>,
        docs: &Docs,
    ) -> Result<VerifyReport> {
        let given = platform.map(|name| self.resolve(name)).transpose()?;
        let mut report = VerifyReport::default();
        let mut documents = self.documents(paths, given.is_some(), &mut report.findings)?;
        let mut platforms: BTreeSet<String> = match &given {
            Some(name) => [name.clone()].into(),
            None => documents.iter().filter_map(|it| it.declared.clone()).collect(),
        };
        let undeclared = documents.iter().any(|it| given.is_none() && it.declared.is_none());
        if docs.from.is_none() {
            platforms.extend(self.platforms().into_iter().filter(|_| undeclared));
            for name in platforms
                .extract_if(.., |name| given.is_none() && !Snapshot::exists(&self.store, name))
            {
                let is_named =
                    |text: &str| words(text).any(|at| text[at].eq_ignore_ascii_case(&name));
                for it in &mut documents {
                    let is_about =
                        it.declared.as_ref().map_or_else(|| is_named(&it.text), |it| *it == name);
                    it.unscanned.extend(is_about.then(|| name.clone()));
                }
            }
        } else if platforms.len() != 1 {
            return Err(Error::Usage(
                "--from reads the docs of one platform: give --platform NAME".into(),
            ));
        }
        for name in &platforms {
            self.verify_against(name, given.is_some(), &mut documents, docs)?;
        }
        if documents.iter().all(|it| it.results.is_empty()) {
            return Err(match documents[0].unscanned.first() {
                Some(name) => Snapshot::lacking(name),
                None => Error::in_file(&documents[0].file, format!("{NO_PLATFORM}: {NAME_ONE}")),
            });
        }
        documents.into_iter().for_each(|document| document.add_to(&mut report, given.as_deref()));
        Ok(report)
    }

    fn verify_against(
        &self,
        name: &str,
        given: bool,
        documents: &mut [UserDocument],
        docs: &Docs,
    ) -> Result<()> {
        let platform = self.platform(name)?;
        let (names, others) = (platform.names(), self.other_names(name));
        let is_named = |text: String| names.iter().any(|name| text.contains(&name.to_lowercase()));
        let concerned = documents.iter_mut().filter(|it| {
            given
                || it
                    .declared
                    .as_ref()
                    .map_or_else(|| is_named(it.text.to_lowercase()), |it| it == name)
        });
        let concerned: Vec<_> = concerned.collect();
        let cited: Vec<_> = concerned.iter().flat_map(|it| cited_links(&it.text)).collect();
        let (edition, links, pages, outlines) = if docs.from.is_some() {
            let reading =
                docs.read(self, &platform, &Plan { cited, ..docs.plan(self, &platform)? })?;
            (
                platform.settings.corrected(reading.edition),
                reading.links,
                reading.pages,
                reading.outlines,
            )
        } else {
            let edition = platform.edition().ok_or_else(|| Snapshot::lacking(name))?;
            let memory = Memory::load(&self.store, name)?;
            let pages =
                if concerned.is_empty() { Vec::new() } else { memory.pages(&self.store, name)? };
            (edition, memory.fates(&cited), pages, memory.outlines)
        };
        for document in concerned {
            let about = match &document.declared {
                Some(declared) if declared == name => About::Declared,
                None if given => About::Given,
                _ => About::Unknown,
            };
            let (nouns, edition, links) = (&platform.settings.nouns, &edition, &links);
            let subject = Subject {
                names: &names,
                others: &others,
                nouns,
                about,
                edition,
                pages: &pages,
                outlines: &outlines,
                links,
                renewing: None,
            };
            let mut checked = verify(&document.file, &document.text, subject)
                .map_err(|fault| Error::unreadable(&document.file, fault))?;
            if !given && document.declared.is_none() {
                checked
                    .claims
                    .iter_mut()
                    .for_each(|it| it.message = format!("{name}: {}", it.message));
                checked.missing.retain(|_| checked.coverage == Coverage::Whole);
            }
            document
                .results
                .extend(Some(checked).filter(|it| given || it.coverage != Coverage::Nothing));
        }
        Ok(())
    }

    /// The files named, and the documents in the folders named. One of those that cannot be read
    /// is a finding, so that it does not keep the others from being checked.
    fn documents(
        &self,
        paths: &[PathBuf],
        given: bool,
        findings: &mut Vec<Finding>,
    ) -> Result<Vec<UserDocument>> {
        let snapshots = self.name_of(&self.store.path("snapshots"));
        let is_foreign = |entry: &DirEntry| {
            [".git", "node_modules"].iter().any(|name| entry.file_name() == *name)
                || self.name_of(entry.path()) == snapshots
        };
        let (mut documents, mut seen) = (Vec::new(), BTreeSet::new());
        for path in paths {
            if !path.is_dir() {
                documents.push(self.document(path, given)?);
                continue;
            }
            let walk = WalkDir::new(path).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_foreign(entry)) {
                let entry = entry
                    .map_err(|fault| Error::in_file(&self.name_of(path), fault.to_string()))?;
                let extension = entry.path().extension().unwrap_or_default().to_ascii_lowercase();
                if entry.file_type().is_file()
                    && ["md", "mdx", "markdown", "txt"].iter().any(|it| extension == *it)
                {
                    match self.document(entry.path(), given) {
                        Ok(document) => documents.push(document),
                        Err(fault) => findings.extend(fault.into_findings()),
                    }
                }
            }
        }
        documents.retain(|it| seen.insert(it.file.clone()));
        if documents.is_empty() {
            let fault = findings.first().map(|it| it.message.clone());
            return Err(Error::Usage(
                fault.unwrap_or("there is no Markdown or text file to check".into()),
            ));
        }
        Ok(documents)
    }

    /// With a platform `given`, a document needs no frontmatter that can be read.
    fn document(&self, path: &Path, given: bool) -> Result<UserDocument> {
        let file = self.name_of(path);
        let text = Store::new(Path::new(""))
            .text(&path.to_string_lossy())?
            .ok_or_else(|| Error::in_file(&file, "there is no such file"))?;
        let unreadable = |fault| Error::unreadable(&file, fault);
        // An open fence could hide a generated block, which other documents do not have.
        let front = if text.contains(spec::block::PREFIX) || is_spec(&file) {
            spec::refuse_unclosed(&text).map_err(unreadable)?;
            Spec::parse(text.clone()).map(|spec| spec.front)
        } else {
            // Prose is still read after an open fence, but not after an open comment.
            let is_plain = file.to_ascii_lowercase().ends_with(".txt");
            match spec::refuse_unclosed(&text) {
                Err(fault) if !is_plain && !fault.message.contains("fence") => {
                    return Err(unreadable(fault));
                }
                _ => Front::read(&text),
            }
        };
        let front = front.map_err(unreadable).map(|front| front.platform);
        let declared = front.and_then(|name| name.map(|name| self.resolve(&name)).transpose());
        let declared = if given { declared.unwrap_or_default() } else { declared? };
        Ok(UserDocument { file, text, declared, unscanned: Vec::new(), results: Vec::new() })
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

fn is_spec(file: &str) -> bool {
    file.rsplit('/').next() == Some(SPEC)
}

const NO_PLATFORM: &str = "it names no platform that has a snapshot";
const NAME_ONE: &str = "give --platform NAME, or put `platform` in its frontmatter";

impl UserDocument {
    /// Adds its results to the report, with a note if some or all of it was not checked.
    fn add_to(self, report: &mut VerifyReport, given: Option<&str>) {
        let note = |rule, message: String| {
            Finding::new(Severity::Note, rule, message).at(Location::of(
                &self.file,
                &self.text,
                0..0,
            ))
        };
        let lacking = |name: &String| note(Rule::NoSnapshot, Snapshot::lacking(name).to_string());
        report.findings.extend(self.unscanned.iter().map(lacking));
        report.findings.extend(match (self.results.first(), given) {
            (None, _) if self.unscanned.is_empty() => Some(note(Rule::NoPlatform, format!("not checked: {NO_PLATFORM}")).with_help(NAME_ONE)),
            (Some(result), Some(name)) if result.coverage != Coverage::Whole => {
                let message = format!("this document speaks of other agents, so only what it says of {name} by name is checked");
                let help = match &self.declared {
                    Some(other) => format!("its frontmatter gives it to {other}; leave out --platform"),
                    None => format!("if all of it is about {name}, put `platform: {name}` in its frontmatter"),
                };
                Some(note(Rule::SeveralAgents, message).with_help(help))
            }
            _ => None,
        });
        let all = Verification::of_one_document(self.results);
        if is_spec(&self.file) {
            report.missing_in_specs.retain(|fact| !all.missing.contains(fact));
            report.missing_in_specs.extend(all.missing.iter().cloned());
        }
        report.missing.retain(|fact| !all.missing.contains(fact));
        report.missing.extend(all.missing);
        report.claims.extend(all.claims);
        report.findings.extend(all.findings);
    }
}
