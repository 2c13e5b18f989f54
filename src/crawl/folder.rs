//! Reads a folder of pages. A folder is its own index.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use url::Url;
use walkdir::WalkDir;

use super::absent::Target;
use super::harvest::Harvest;
use super::own_files::{OwnFiles, is_generated};
use super::partials::Partials;
use super::secrets::Secrets;
use super::{
    Failure, Job, Limits, SourceKind, absent, github, incomplete, limits, naming, other_formats,
    root, writerside,
};
use crate::page::{self, Format, Page};

/// How many Markdown files are looked at to tell whether they are Writerside's.
const SAMPLE: usize = 64;
/// Where links start from in a folder that stands for no site. It is never requested.
const NO_SITE: &str = "https://folder.invalid/-/";

struct File {
    path: PathBuf,
    /// Its path in the folder, with forward slashes.
    name: String,
    format: Format,
}

/// The pages in scope, by id.
#[derive(Default)]
struct FolderContents {
    /// Each in its best form.
    files: BTreeMap<String, File>,
    /// The paths of those that exist in no readable format.
    other_formats: BTreeMap<String, String>,
    /// The paths in the folder of all visible files, in scope or not.
    names: Vec<String>,
}

pub(super) fn read(folder: &Path, job: Job) -> Result<Harvest, Failure> {
    let Job { plan, limits, .. } = job;
    let own = OwnFiles::new(&plan.own_files, folder);
    let FolderContents { files, other_formats, names } = list(folder, &own, job)?;
    let partials = Partials::new(folder, &own, &names, limits);
    let root = plan.docs_url.as_ref().map(root::presumed);
    let topics = root.is_some() && are_topics(&files, limits);
    let base = root.clone().unwrap_or_else(|| Url::parse(NO_SITE).expect("a constant URL"));
    let secrets = Secrets::of(plan, []);
    let pages = files.par_iter().filter_map(|(id, file)| {
        let url = root.as_ref().map_or_else(|| file.name.clone(), |root| link(root, file, topics));
        let page = |body| {
            let is_markdown = file.format == Format::Markdown;
            let body = if is_markdown { partials.expand(&file.name, body) } else { body };
            let body = secrets.blank(body).into_owned();
            let page = Page { id: id.clone(), url, format: file.format, body };
            (naming::under(&base, &file.name), page)
        };
        let body = text(&file.path, limits);
        (!body.as_ref().is_ok_and(|body| is_generated(body))).then(|| body.map(page))
    });
    let held = absent::held(job);
    let tails: BTreeSet<&str> = files.keys().flat_map(|id| tails(id)).collect();
    let locate = |link: &Url| {
        let inside = naming::within(&base, link);
        let path = inside.or_else(|| naming::same_site(&base, link).then(|| link.path()))?;
        let path = naming::decoded(path.trim_start_matches('/'));
        let id = other_formats::id_of(&path, job.scope).or_else(|| {
            (!naming::is_asset(&path) && job.scope.admits(&path)).then(|| naming::id_of(&path))
        })?;
        // The folder can be above or below the one that its site's links start from.
        let mut forms = self::tails(&id).take(if inside.is_some() { 1 } else { usize::MAX });
        let known = forms.find(|&form| held.contains(form) || tails.contains(form));
        let id = known.unwrap_or(&id);
        let is_there = files.contains_key(id) || (tails.contains(id) && !held.contains(id));
        Some(Target { id: id.to_owned(), missing: (!is_there).then(|| path.into_owned()) })
    };
    let source = (SourceKind::Folder, folder.display().to_string());
    let mut harvest = absent::examine(source, pages, locate, job)?;
    // A partial has no URL of its own, and is read where it is included.
    let is_partial = |file: &File| partials.is_partial(&file.name);
    harvest.examined.retain(|own| !files.get(&own.page.id).is_some_and(is_partial));
    harvest.page_count -= files.values().filter(|file| is_partial(file)).count();
    other_formats::note(other_formats, &mut harvest, job);
    if let Ok(config) = text(&folder.join(writerside::CONFIG), limits) {
        harvest.log.labels = writerside::labels(&config);
    }
    Ok(harvest)
}

/// An id, and then the same without its first folders.
fn tails(id: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(id), |id| Some(id.split_once('/')?.1))
}

fn list(folder: &Path, own: &OwnFiles, job: Job) -> Result<FolderContents, Failure> {
    let Job { scope, limits, .. } = job;
    let place = folder.display().to_string();
    if !folder.is_dir() {
        let advice = "give --from a URL, a folder of pages or a crawl snapshot";
        return Err(Failure::Usage(format!("cannot read {place}: no such folder; {advice}")));
    }
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with('.') || name == "node_modules"
    };
    let name_of = |path: &Path| {
        let parts = path.strip_prefix(folder).unwrap_or(path).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let visible = walk
        .filter_entry(|entry| entry.depth() == 0 || !(is_hidden(entry.path()) || own.has(entry)));
    let FolderContents { mut files, mut other_formats, mut names } = FolderContents::default();
    for entry in visible {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|&path| path != folder) {
                Some(path) if is_hidden(path) || !scope.admits(&name_of(path)) => continue,
                path => return Err(unreadable(path.unwrap_or(folder), &error)),
            },
        };
        if !entry.file_type().is_file() {
            continue;
        }
        let name = name_of(entry.path());
        names.push(name.clone());
        let Some(format) = naming::format_of(&name) else {
            let id = other_formats::id_of(&name, scope);
            other_formats.extend(id.map(|id| (id, entry.path().display().to_string())));
            continue;
        };
        let id = naming::id_of(&name);
        let better = files.get(&id).is_none_or(|other| rank(format) < rank(other.format));
        if better && scope.admits(&name) {
            files.insert(id, File { path: entry.into_path(), name, format });
        }
        if files.len() > limits.max_pages {
            let cause = format!("has more than {} pages", limits.max_pages);
            return Err(incomplete(&place, cause, limits::raise("max_pages")).into());
        }
    }
    other_formats.retain(|id, _| !files.contains_key(id));
    Ok(FolderContents { files, other_formats, names })
}

fn rank(format: Format) -> u8 {
    match format {
        Format::Markdown => 0,
        Format::Html => 1,
        Format::Text | Format::Stored => 2,
    }
}

fn unreadable(path: &Path, error: &dyn std::error::Error) -> Failure {
    let way_out = "make it readable, or leave it out with `exclude` in platspec.toml";
    incomplete(&path.display().to_string(), format!("cannot be read: {error}"), way_out).into()
}

pub(super) fn text(path: &Path, limits: &Limits) -> Result<String, Failure> {
    let size = fs::metadata(path).map_err(|error| unreadable(path, &error))?.len();
    if size > limits.max_page_bytes as u64 {
        let cause = format!("is larger than {} bytes", limits.max_page_bytes);
        return Err(incomplete(
            &path.display().to_string(),
            cause,
            limits::raise("max_page_bytes"),
        )
        .into());
    }
    let bytes = fs::read(path).map_err(|error| unreadable(path, &error))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn are_topics(files: &BTreeMap<String, File>, limits: &Limits) -> bool {
    let mut sample = files.values().filter(|file| file.format == Format::Markdown).take(SAMPLE);
    sample.any(|file| text(&file.path, limits).is_ok_and(|body| page::is_writerside(&body)))
}

/// Where a site under `root` publishes a file.
fn link(root: &Url, file: &File, topics: bool) -> String {
    let stem = naming::stem(&file.name);
    let path = match file.format {
        _ if github::Repository::at(root).is_some() => file.name.clone(),
        Format::Html => file.name.strip_suffix("index.html").unwrap_or(&file.name).to_owned(),
        Format::Markdown if topics && !stem.is_empty() => {
            format!("{}.html", stem.rsplit('/').next().unwrap_or(stem).to_lowercase())
        }
        _ => stem.to_owned(),
    };
    naming::under(root, &path).into()
}
