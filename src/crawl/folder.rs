//! Reads a folder of pages. A folder is its own index.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use url::Url;
use walkdir::WalkDir;

use super::harvest::Harvest;
use super::scope::Scope;
use super::{
    Failure, Job, Limits, SourceKind, github, incomplete, limits, naming, root, writerside,
};
use crate::page::{Format, Page};

/// How many Markdown files are looked at to tell whether they are Writerside's.
const SAMPLE: usize = 64;

struct File {
    path: PathBuf,
    /// Its path in the folder, with forward slashes.
    name: String,
    format: Format,
}

pub(super) fn read(folder: &Path, job: Job) -> Result<Harvest, Failure> {
    let Job { plan, scope, examiner, limits, .. } = job;
    let files = list(folder, scope, limits)?;
    let root = plan.docs_url.as_ref().map(root::presumed);
    let topics = root.is_some() && are_topics(&files, limits);
    let pages = files.into_par_iter().map(|(id, file)| {
        let url = root.as_ref().map_or_else(|| file.name.clone(), |root| link(root, &file, topics));
        let body = text(&file.path, limits)?;
        examiner.examine_alone(Page { id, url, format: file.format, body })
    });
    let pages: Vec<_> = pages.collect();
    let mut harvest = Harvest::of(SourceKind::Folder, folder.display().to_string(), pages)?;
    if let Ok(config) = text(&folder.join(writerside::CONFIG), limits) {
        harvest.log.labels = writerside::labels(&config);
    }
    Ok(harvest)
}

/// The pages in scope by id, each in its best form.
fn list(folder: &Path, scope: &Scope, limits: &Limits) -> Result<BTreeMap<String, File>, Failure> {
    let place = folder.display().to_string();
    if !folder.is_dir() {
        let advice = "give --from a URL, a folder of pages or a crawl snapshot";
        return Err(Failure::Usage(format!("cannot read {place}: no such folder; {advice}")));
    }
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    });
    let mut files = BTreeMap::<String, File>::new();
    for entry in visible {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => return Err(unreadable(error.path().unwrap_or(folder), &error)),
        };
        let parts = entry.path().strip_prefix(folder).unwrap_or(entry.path()).iter();
        let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let Some(format) = naming::format_of(&name) else { continue };
        let id = naming::id_of(&name);
        let better = files.get(&id).is_none_or(|other| rank(format) < rank(other.format));
        if entry.file_type().is_file() && better && scope.admits(&name) {
            files.insert(id, File { path: entry.into_path(), name, format });
        }
        if files.len() > limits.max_pages {
            let cause = format!("has more than {} pages", limits.max_pages);
            return Err(incomplete(&place, cause, limits::raise("max_pages")).into());
        }
    }
    Ok(files)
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

fn text(path: &Path, limits: &Limits) -> Result<String, Failure> {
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
    sample.any(|file| text(&file.path, limits).is_ok_and(|body| writerside::is_topic(&body)))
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
