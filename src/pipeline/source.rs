//! Where a platform's docs are read from in this run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::crawl::{Crawler, Plan, Reading, Source, SourceKind};
use crate::error::{Error, Result};
use crate::extract::{Extractor, Hints};
use crate::finding::{Finding, Rule, Severity};
use crate::model::address;
use crate::project::Project;
use crate::project::platform::{Platform, web_url};
use crate::snapshot::Origin;

/// Docs to read in place of those at `docs_url`.
#[derive(Clone, Debug, Default)]
pub struct Docs {
    /// A URL, a folder of pages or a gald3r crawl snapshot.
    pub from: Option<String>,
    /// Whether to draw a progress bar on a terminal.
    pub progress: bool,
}

impl Docs {
    pub(super) fn crawler(&self, project: &Project) -> Crawler {
        Crawler::new(project.settings.crawl.clone(), self.progress)
    }

    pub(super) fn plan(&self, project: &Project, platform: &Platform) -> Result<Plan> {
        let mut secondary = platform.secondary.clone();
        let source = match (&self.from, &platform.docs_url) {
            (Some(from), _) => given(from, platform)?,
            (None, Some(url)) => Source::Site(url.clone()),
            (None, None) => {
                let name = &platform.name;
                return Err(Error::Usage(format!(
                    "{name} has no docs_url: give --from with a URL or a folder, or set docs_url under [platforms.{name}] in platspec.toml"
                )));
            }
        };
        // The crawler rebases secondary URLs onto another source, but cannot know that
        // `--from` named `docs_url` itself.
        if let (Some(_), Source::Site(url)) = (&self.from, &source) {
            let origin = platform.docs_url.as_ref().unwrap_or(url).origin();
            secondary.retain(|own| own.origin() == origin);
        }
        // Headers hold credentials for the host of `docs_url`, and `--from` can name any other.
        let headers = match (&source, &platform.docs_url) {
            (Source::Site(url), Some(own)) if url.origin() != own.origin() => Default::default(),
            (Source::Site(_), _) => platform.settings.headers()?,
            _ => Default::default(),
        };
        let is_folder = matches!(source, Source::Folder(_));
        Ok(Plan {
            own_files: if is_folder { own_files(project, platform) } else { Vec::new() },
            platform: platform.name.clone(),
            source,
            docs_url: platform.docs_url.clone(),
            secondary,
            include: platform.settings.include.clone(),
            exclude: platform.settings.exclude.clone(),
            headers,
            cited: Vec::new(),
            allow_shrink: false,
            keep_unread: false,
            ignored: platform.settings.ignore.clone(),
            keep_term: None,
        })
    }

    /// Reads the docs with no regard to an earlier scan.
    pub(super) fn read(
        &self,
        project: &Project,
        platform: &Platform,
        plan: &Plan,
    ) -> Result<Reading> {
        Ok(self.crawler(project).read(plan, &extractor(platform), None)?)
    }
}

/// The specs, snapshots and templates. Only each platform's own folder counts under `specs/` and
/// `snapshots/`, since docs at the project's root can have such folders too.
fn own_files(project: &Project, platform: &Platform) -> Vec<PathBuf> {
    let mut files: Vec<_> = project.spec_files().chain([project.status_file()]).collect();
    for name in project.platforms().iter().chain([&platform.name]) {
        files.extend([format!("specs/{name}"), format!("snapshots/{name}")]);
    }
    if project.store.list("templates").iter().any(|name| name.ends_with(".tera") || name == "spec")
    {
        files.push("templates".to_owned());
    }
    files.iter().map(|file| project.store.path(file)).collect()
}

fn given(from: &str, platform: &Platform) -> Result<Source> {
    let as_file = url::Url::parse(from)
        .ok()
        .and_then(|url| url.to_file_path().ok().filter(|_| url.scheme() == "file"));
    let path = as_file.unwrap_or_else(|| PathBuf::from(from));
    match web_url(from) {
        Some(url) => Ok(Source::Site(url)),
        None if path.is_dir() => Ok(Source::Folder(path)),
        None if path.exists() => Ok(Source::CrawlFile(path, platform.names())),
        // What looks like a URL is not repeated, since it may hold a password or a token.
        None if from.contains(['@', '?']) => {
            Err(Error::Usage("--from is no http(s) URL, folder or crawl snapshot".into()))
        }
        None => Err(Error::Usage(format!(
            "--from {} is no http(s) URL, folder or crawl snapshot",
            Path::new(from).display()
        ))),
    }
}

pub(super) fn extractor(platform: &Platform) -> Arc<Extractor> {
    Arc::new(Extractor::new(&Hints {
        nouns: platform.settings.nouns.clone(),
        answers: platform.settings.answers.clone(),
    }))
}

/// What a plan reads, as it may be written down.
pub(super) fn origin(plan: &Plan) -> Origin {
    match &plan.source {
        Source::Site(url) => {
            Origin { kind: SourceKind::Site, url: Some(address::public(url.as_str()).into()) }
        }
        Source::Folder(_) => Origin { kind: SourceKind::Folder, url: None },
        Source::CrawlFile(..) => Origin { kind: SourceKind::CrawlFile, url: None },
    }
}

/// Says so if this scan reads something other than the last one did.
pub(super) fn change_of_source(last: &Origin, now: &Origin) -> Option<Finding> {
    let [last, now] = [last, now].map(|origin| match &origin.url {
        Some(url) => format!("the site at {}", url.trim_end_matches('/')),
        None => format!("a {}", origin.kind.as_str().replace('_', " ")),
    });
    let message = format!("this scan reads {now}, and the last one read {last}");
    (last != now).then(|| Finding::new(Severity::Note, Rule::SourceChanged, message))
}
