//! Brings a platform's specs in line with its snapshot, and stamps those that are then true.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::crawl::Reading;
use crate::edition::Edition;
use crate::error::{Error, Result};
use crate::finding::{Finding, Severity};
use crate::model::address;
use crate::outcome::Exit;
use crate::project::Project;
use crate::project::platform::{Platform, SpecFile};
use crate::render::{Rendered, Renderer, Subject};
use crate::snapshot::Snapshot;
use crate::spec::Spec;
use crate::store::Edit;
use crate::time::{Date, Freshness};
use crate::verify::{self, Verification};

/// Editions at hand, by platform. They take the place of the stored ones.
pub(super) type Editions = BTreeMap<String, Edition>;

pub(super) struct Renewal<'a> {
    pub renderer: &'a Renderer,
    pub editions: &'a Editions,
    pub force: bool,
    pub today: Date,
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
    reference: Option<Cow<'a, Edition>>,
    /// Why the reference could not be read.
    remark: Option<Finding>,
}

impl Basis<'_> {
    /// Renders one copy, or a new spec. `ages` is whether Docs Fresh follows the calendar.
    fn render(
        &self,
        copy: Option<&SpecFile>,
        last: Option<&Edition>,
        stamp: Option<Date>,
        ages: bool,
    ) -> Result<(String, Rendered)> {
        let Self { renewal, platform, snapshot, reference, .. } = self;
        let file =
            copy.map_or_else(|| Project::new_spec_file(&platform.name), |copy| copy.file.clone());
        let date = stamp.or_else(|| copy?.spec.front.last_doc_scan);
        let public = |url: &url::Url| address::public(url.as_str()).into_owned();
        let docs_url = platform.docs_url.as_ref().map(public);
        let subject = Subject {
            display_name: &platform.display_name,
            docs_url: docs_url.as_deref(),
            secondary: &platform.secondary.iter().map(public).collect::<Vec<_>>(),
            max_age_days: platform.max_age_days,
            surface_names: &platform.surface_names,
            snapshot,
            last,
            reference: platform.reference.as_deref().map(|name| (name, reference.as_deref())),
            stamp,
            freshness: ages.then(|| Freshness::of(date, platform.max_age_days, renewal.today)),
            force: renewal.force,
        };
        let rendered = renewal.renderer.spec(&file, copy.map(|copy| &copy.spec), subject)?;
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

impl Renewal<'_> {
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
                (None, Some(Finding::new(Severity::Warning, "reference", message)))
            }
        };
        Ok(Basis { renewal: self, platform, snapshot, reference, remark })
    }

    /// A spec from the template alone.
    pub fn whole(&self, project: &Project, platform: &Platform) -> Result<String> {
        let basis = self.basis(project, platform)?;
        Ok(basis.render(None, None, Some(basis.snapshot.date), true)?.1.text)
    }

    /// Renews the specs from the stored snapshot. Only a new spec gets a date.
    pub fn offline(
        &self,
        project: &Project,
        platform: &mut Platform,
        ages: bool,
    ) -> Result<(Vec<Edit>, Vec<Finding>)> {
        let basis = self.basis(project, platform)?;
        let (mut edits, mut findings) = (Vec::new(), Vec::from_iter(basis.remark.clone()));
        for copy in copies(platform) {
            let stamp = copy.is_none().then_some(basis.snapshot.date);
            let (file, rendered) =
                basis.render(copy, Some(&basis.snapshot.edition), stamp, ages)?;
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
        let (names, others) = (platform.names(), project.other_names(&platform.name));
        let check = |file: &str, text: &str, renewing| {
            let subject = verify::Subject {
                names: &names,
                others: &others,
                edition: &edition,
                links: &reading.links,
                renewing,
            };
            verify::verify(file, text, subject).map_err(|fault| Error::unreadable(file, fault))
        };
        let mut renewed = Renewed { stamped: true, ..Renewed::default() };
        renewed.checked.findings.extend(basis.remark.clone());
        for copy in copies(platform) {
            let before = copy.map(|copy| copy.spec.text.as_str());
            let (file, dated) = basis.render(copy, last, Some(basis.snapshot.date), true)?;
            let mut checked = check(&file, &dated.text, None)?;
            let is_true = Exit::of(&checked.claims, &dated.findings) == Exit::Clean;
            let moves = before.is_some_and(|before| before != dated.text);
            let undated = (moves || !is_true)
                .then(|| basis.render(copy, last, None, true))
                .transpose()?
                .map(|(_, undated)| undated.text);
            let after = undated.clone().filter(|_| !is_true).unwrap_or(dated.text);
            match before {
                Some(before) if !apply && moves => {
                    checked = check(&file, before, Some(last.unwrap_or(&nothing)))?
                }
                None if !apply => checked = Verification::default(),
                _ if !is_true => checked = check(&file, &after, None)?,
                _ => {}
            }
            renewed.stamped &= is_true;
            checked.findings.extend(dated.findings);
            renewed.checked.absorb(checked);
            renewed
                .steps
                .0
                .extend(undated.clone().map(|undated| Edit::new(&file, before, undated)));
            renewed.steps.1.push(Edit::new(&file, undated.as_deref().or(before), after.clone()));
            renewed.edits.push(Edit::new(file, before, after));
        }
        platform.specs = edited(std::mem::take(&mut platform.specs), &renewed.edits)?;
        Ok(renewed)
    }
}
