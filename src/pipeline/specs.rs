//! Brings a platform's specs in line with its snapshot, and stamps those that are then true.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::crawl::Reading;
use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::finding::{Finding, Rule, Severity};
use crate::model::address;
use crate::outcome::Exit;
use crate::project::platform::{Platform, SpecFile};
use crate::project::{Project, names_but};
use crate::render::{Rendered, Renderer, SpecInput};
use crate::snapshot::Snapshot;
use crate::spec::Spec;
use crate::store::Edit;
use crate::time::Date;
use crate::verify::{self, Verification};

/// Editions at hand, by platform. They take the place of the stored ones.
pub(super) type Editions = BTreeMap<String, Edition>;

/// What one run renews every platform's specs with.
pub(super) struct Renewal<'a> {
    pub renderer: &'a Renderer,
    pub editions: Editions,
    /// The editions that this run replaces.
    pub replaced: Editions,
    pub force: bool,
    pub today: Date,
    /// Listed once, and not for each platform.
    pub known_names: OnceLock<BTreeMap<String, String>>,
}

/// What a scan makes of a platform's specs.
#[derive(Default)]
pub(super) struct Renewed {
    /// From each spec as it is to its final text.
    pub edits: Vec<Edit>,
    /// The same in two steps: all but the date, and then the date.
    pub steps: (Vec<Edit>, Vec<Edit>),
    pub checked: Verification,
    pub stamped: bool,
}

/// What stays the same for every copy of one platform's spec.
struct Basis<'a> {
    renewal: &'a Renewal<'a>,
    platform: &'a Platform,
    snapshot: Snapshot,
    docs_url: Option<String>,
    secondary: Vec<String>,
    reference: Option<Cow<'a, Edition>>,
    /// Why the reference could not be read.
    remark: Option<Finding>,
}

impl Basis<'_> {
    /// What a spec is rendered from, with its date and its Docs Fresh cell left as they are.
    fn input(&self) -> SpecInput<'_> {
        let Self { renewal, platform, .. } = self;
        let reference = platform.reference.as_deref();
        SpecInput {
            display_name: &platform.display_name,
            docs_url: self.docs_url.as_deref(),
            secondary: &self.secondary,
            max_age_days: platform.max_age_days,
            surface_names: &platform.surface_names,
            snapshot: &self.snapshot,
            last: None,
            reference: reference.map(|name| (name, self.reference.as_deref())),
            last_reference: reference.and_then(|name| renewal.replaced.get(name)),
            stamp: None,
            today: None,
            force: renewal.force,
        }
    }

    /// The same for a spec that gets the snapshot's date.
    fn stamping(&self) -> SpecInput<'_> {
        let (stamp, today) = (Some(self.snapshot.date), Some(self.renewal.today));
        SpecInput { stamp, today, ..self.input() }
    }

    /// Renders one copy, or a new spec, and names its file.
    fn render(&self, copy: Option<&SpecFile>, input: SpecInput<'_>) -> Result<(String, Rendered)> {
        let new = || Project::new_spec_file(&self.platform.name);
        let file = copy.map_or_else(new, |copy| copy.file.clone());
        let mut rendered = self.renewal.renderer.spec(&file, copy.map(|copy| &copy.spec), input)?;
        if copy.is_some_and(|copy| copy.spec.is_flattened()) {
            let message = format!(
                "a formatter has turned the frontmatter of {file} into Markdown, which only platspec reads"
            );
            let help = "restore the frontmatter, and give mdformat its plugin mdformat-frontmatter";
            let finding = Finding::new(Severity::Warning, Rule::FlattenedFrontmatter, message);
            rendered.findings.push(finding.with_help(help));
        }
        Ok((file, rendered))
    }
}

/// Each copy of a spec, or where there is none, the one to be made.
fn copies(platform: &Platform) -> impl Iterator<Item = Option<&SpecFile>> {
    platform.specs.iter().map(Some).chain(platform.specs.is_empty().then_some(None))
}

/// A platform's specs as they are after one edit to each of its [`copies`].
fn edited(specs: Vec<SpecFile>, edits: &[Edit]) -> Result<Vec<SpecFile>> {
    let mut specs = specs.into_iter();
    let parse = |edit: &Edit| {
        if let Some(unchanged) = specs.next().filter(|_| !edit.differs()) {
            return Ok(unchanged);
        }
        let spec = Spec::parse(edit.after.clone().unwrap_or_default())
            .map_err(|fault| Error::unreadable(&edit.file, fault))?;
        Ok(SpecFile { file: edit.file.clone(), spec })
    };
    edits.iter().map(parse).collect()
}

impl<'r> Renewal<'r> {
    /// A renewal from the stored editions alone.
    pub fn new(renderer: &'r Renderer, force: bool, today: Date) -> Self {
        let (editions, replaced, known_names) = Default::default();
        Self { renderer, editions, replaced, force, today, known_names }
    }

    fn basis<'a>(&'a self, project: &Project, platform: &'a Platform) -> Result<Basis<'a>> {
        let mut snapshot =
            platform.snapshot.clone().ok_or_else(|| Snapshot::lacking(&platform.name))?;
        snapshot.edition = project.writable(platform.settings.corrected(snapshot.edition));
        let reference =
            platform.reference.as_ref().and_then(|name| match self.editions.get(name) {
                Some(newer) => Some(Ok(Cow::Borrowed(newer))),
                None => Snapshot::exists(&project.store, name)
                    .then(|| project.edition(name).map(Cow::Owned)),
            });
        // A fault in another platform's file does not stop this one.
        let (reference, remark) = match reference.transpose() {
            // Parity shows only its names and ratings, which are no vendor's text.
            Ok(edition) => (edition, None),
            Err(error) => {
                let message = format!("parity with the reference platform is left out: {error}");
                (None, Some(Finding::new(Severity::Warning, Rule::Reference, message)))
            }
        };
        let public = |url: &url::Url| address::public(url.as_str()).into_owned();
        let docs_url = platform.docs_url.as_ref().map(public);
        let secondary = platform.secondary.iter().map(public).collect();
        Ok(Basis { renewal: self, platform, snapshot, docs_url, secondary, reference, remark })
    }

    /// A spec from the template alone.
    pub fn whole(&self, project: &Project, platform: &Platform) -> Result<String> {
        let basis = self.basis(project, platform)?;
        Ok(basis.render(None, basis.stamping())?.1.text)
    }

    /// Renews the specs from the stored snapshot. Only a new spec gets a date. `ages` is whether
    /// Docs Fresh follows the calendar.
    pub fn offline(
        &self,
        project: &Project,
        platform: &mut Platform,
        ages: bool,
    ) -> Result<(Vec<Edit>, Vec<Finding>)> {
        // Older facts must not come to stand under a newer date.
        if let Some(why) = platform.older_snapshot() {
            return Ok((Vec::new(), vec![why]));
        }
        let basis = self.basis(project, platform)?;
        let (mut edits, mut findings) = (Vec::new(), Vec::from_iter(basis.remark.clone()));
        for copy in copies(platform) {
            let stamp = copy.is_none().then_some(basis.snapshot.date);
            let (last, today) = (Some(&basis.snapshot.edition), ages.then_some(self.today));
            let (file, rendered) =
                basis.render(copy, SpecInput { last, stamp, today, ..basis.input() })?;
            edits.push(Edit::new(file, copy.map(|copy| &*copy.spec.text), rendered.text));
            findings.extend(rendered.findings);
        }
        platform.specs = edited(std::mem::take(&mut platform.specs), &edits)?;
        Ok((edits, findings))
    }

    /// Renews the specs after a scan. Claims are placed in each file as it will be on the disk.
    pub fn scanned(
        &self,
        project: &Project,
        platform: &mut Platform,
        last: Option<&Edition>,
        reading: &Reading,
        apply: bool,
    ) -> Result<Renewed> {
        let basis = self.basis(project, platform)?;
        let (edition, nothing) =
            (platform.settings.corrected(reading.edition.clone()), Edition::default());
        let known = self.known_names.get_or_init(|| project.known_names());
        let (names, others) = (platform.names(), names_but(known, &platform.name));
        let check = |file: &str, text: &str, renewing| {
            let subject = verify::Subject {
                names: &names,
                others: &others,
                nouns: &platform.settings.nouns,
                about: verify::About::Declared,
                edition: &edition,
                pages: &reading.pages,
                outlines: &reading.outlines,
                links: &reading.links,
                renewing,
            };
            verify::verify(file, text, subject).map_err(|fault| Error::unreadable(file, fault))
        };
        let mut renewed = Renewed { stamped: true, ..Renewed::default() };
        renewed.checked.findings.extend(basis.remark.clone());
        for copy in copies(platform) {
            let before = copy.map(|copy| copy.spec.text.as_str());
            let (file, Rendered { text: dated, undated, findings }) =
                basis.render(copy, SpecInput { last, ..basis.stamping() })?;
            let checked = check(&file, &dated, None)?;
            // A block that could not be renewed holds the date back, as a false line does.
            let is_true = Exit::of(&checked.claims, &findings) == Exit::Clean;
            let after = if is_true { dated.clone() } else { undated.clone() };

            let on_disk = if apply { Some(after.as_str()) } else { before };
            renewed.checked.absorb(match on_disk {
                None => Verification::default(),
                Some(text) if text == dated => checked,
                Some(text) => check(&file, text, (!apply).then_some(last.unwrap_or(&nothing)))?,
            });
            renewed.checked.findings.extend(findings);
            renewed.stamped &= is_true;

            // A new spec has no old date to keep, and is written once.
            let halfway = before.map(|before| if before == after { before } else { &undated });
            renewed.steps.0.extend(halfway.map(|text| Edit::new(&file, before, text.to_owned())));
            renewed.steps.1.push(Edit::new(&file, halfway, after.clone()));
            renewed.edits.push(Edit::new(file, before, after));
        }
        platform.specs = edited(std::mem::take(&mut platform.specs), &renewed.edits)?;
        Ok(renewed)
    }
}
