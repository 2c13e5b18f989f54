//! From a URL, a folder or a crawl file to a complete reading of the docs, or to the reason why
//! there is none. Only this module touches the docs' network.

mod absent;
mod completeness;
mod conclusion;
mod crawl_file;
mod dead_ends;
mod extraction;
mod folder;
mod github;
mod harvest;
mod limits;
mod links;
mod log;
mod naming;
mod net;
mod other_formats;
mod own_files;
mod partials;
mod resemblance;
mod root;
mod scope;
mod secret_values;
mod secrets;
mod site;
mod writerside;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use indicatif::{MultiProgress, ProgressDrawTarget};
use url::Url;

use self::harvest::Examiner;
pub use self::limits::Limits;
pub use self::log::{Log, Visit};
use self::net::Network;
pub use self::net::Validators;
pub(crate) use self::net::client;
use self::scope::CrawlScope;
use crate::drift::{Drift, Outline, UnreadPolicy};
use crate::edition::Edition;
use crate::error::Error;
use crate::extract::Extractor;
use crate::finding::{Finding, Rule, Severity};
pub use crate::model::link::LinkFate;
pub use crate::model::origin::SourceKind;
use crate::model::selector::Selector;
use crate::page::Page;

/// Where the docs are read from.
#[derive(Clone, Debug)]
pub enum Source {
    /// A site.
    Site(Url),
    /// A folder of pages.
    Folder(PathBuf),
    /// A gald3r crawl snapshot, and the names that the platform may have in it.
    CrawlFile(PathBuf, Vec<String>),
}

/// What to read for one platform.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The platform's name, for the progress bar and messages.
    pub platform: String,
    /// `--from`, or else the site at `docs_url`.
    pub source: Source,
    /// The platform's `docs_url`. Secondary URLs are rebased from it onto a different source.
    pub docs_url: Option<Url>,
    /// `docs_url_secondary`.
    pub secondary: Vec<Url>,
    /// Globs of pages to read although the guessed scope leaves them out.
    pub include: Vec<String>,
    /// Globs of pages to leave out.
    pub exclude: Vec<String>,
    /// Request headers for the source's own host. Their values are secrets.
    pub headers: reqwest::header::HeaderMap,
    /// The project's own files and folders, which are no docs even inside a folder of pages.
    pub own_files: Vec<PathBuf>,
    /// Links in the spec, whose fate is wanted in [`Reading::links`]. Only those in scope count.
    pub cited: Vec<String>,
    /// `--allow-shrink`.
    pub allow_shrink: bool,
    /// `--keep-unread`.
    pub keep_unread: bool,
    /// The facts that the maintainer has dropped, whose loss means nothing.
    pub ignored: Vec<Selector>,
    /// Also keep the pages that hold this term, for `--explain`.
    pub keep_term: Option<String>,
}

impl Plan {
    fn unreadable(&self) -> UnreadPolicy {
        match (self.keep_unread, self.allow_shrink) {
            (true, _) => UnreadPolicy::Keep,
            (_, true) => UnreadPolicy::Drop,
            _ => UnreadPolicy::Refuse,
        }
    }
}

/// The last applied scan, as a crawl needs it.
#[derive(Clone, Debug, Default)]
pub struct Previous {
    /// What was extracted, without the maintainer's corrections.
    pub edition: Edition,
    /// The outlines of the relevant pages.
    pub outlines: Vec<Outline>,
    /// The stored pages, of which some can be abridged; none where `vendor_text` is off.
    pub pages: Vec<Page>,
    /// What that crawl remembered.
    pub log: Log,
    /// Whether the rules have changed since, so that every page must be requested afresh.
    pub upgraded: bool,
}

/// A complete reading of the docs. Only this module can build one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// What the docs state.
    pub edition: Edition,
    /// How that stands to the last scan, if there was one.
    pub drift: Option<Drift>,
    /// The pages that bear on it, sorted by id. If none has changed, they are those that were stored.
    pub pages: Vec<Page>,
    /// Their outlines.
    pub outlines: Vec<Outline>,
    /// What to remember.
    pub log: Log,
    /// What kind of source it was.
    pub kind: SourceKind,
    /// How many pages were read in all.
    pub page_count: usize,
    /// The fate of each cited link that could be settled, by the link as given.
    pub links: BTreeMap<String, LinkFate>,
    /// Dead links and other things to mention.
    pub mentions: Vec<Finding>,
}

/// Why there is no reading.
#[derive(Debug)]
pub enum Failure {
    /// The docs could not be read well enough to judge: each URL, cause and way out. Exit 3.
    Incomplete(Vec<Finding>),
    /// The plan is wrong, such as a bad glob or a missing folder. Exit 2.
    Usage(String),
}

/// One reason why a scan is incomplete.
fn incomplete(place: &str, cause: impl std::fmt::Display, way_out: impl Into<String>) -> Finding {
    Finding::new(Severity::Error, Rule::Incomplete, format!("{place} {cause}")).with_help(way_out)
}

impl From<Finding> for Failure {
    fn from(reason: Finding) -> Self {
        Self::Incomplete(vec![reason])
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Usage(message) => Self::Usage(message),
            Failure::Incomplete(findings) => Self::Incomplete(findings),
        }
    }
}

/// The connections, pacing and progress bar that all platforms of one run share.
#[derive(Debug)]
pub struct Crawler {
    limits: Limits,
    progress: MultiProgress,
    network: OnceLock<Result<Network, String>>,
}

impl Crawler {
    /// Starts nothing until a site is read. `progress` draws a bar if standard error is a terminal.
    pub fn new(limits: Limits, progress: bool) -> Self {
        let target =
            if progress { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        Self { limits, progress: MultiProgress::with_draw_target(target), network: OnceLock::new() }
    }

    /// Reads one platform's docs. Blocks; call it from one thread for each platform.
    pub fn read(
        &self,
        plan: &Plan,
        extractor: &Arc<Extractor>,
        previous: Option<&Previous>,
    ) -> Result<Reading, Failure> {
        self.limits.check().map_err(Failure::Usage)?;
        let scope = CrawlScope::new(plan)?;
        let examiner = Arc::new(Examiner::new(extractor, plan, previous, &self.limits));
        let job = Job { plan, previous, scope: &scope, examiner: &examiner, limits: &self.limits };
        let harvest = match &plan.source {
            Source::Folder(path) => folder::read(path, job)?,
            Source::CrawlFile(path, names) => crawl_file::read(path, names, job)?,
            Source::Site(url) => {
                let network = self.network.get_or_init(|| Network::new(&self.limits));
                let network = network.as_ref().map_err(|error| Failure::Usage(error.clone()))?;
                site::read(url, job, network, &self.progress)?
            }
        };
        completeness::judge(harvest, extractor, job)
    }
}

/// What every kind of source needs in order to be read.
#[derive(Clone, Copy)]
struct Job<'a> {
    plan: &'a Plan,
    previous: Option<&'a Previous>,
    scope: &'a CrawlScope,
    examiner: &'a Arc<Examiner>,
    limits: &'a Limits,
}
