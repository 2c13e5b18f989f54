//! Reads a gald3r crawl snapshot: pages that another crawler has already turned into Markdown.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::harvest::Harvest;
use super::{Failure, Job, SourceKind, incomplete, naming, root};
use crate::page::{Format, Page};

/// A page, or one chunk of it.
#[derive(Deserialize)]
struct Entry {
    content: Option<String>,
    title: Option<String>,
    url: Option<String>,
    platform: Option<String>,
}

pub(super) fn read(file: &Path, names: &[String], job: Job) -> Result<Harvest, Failure> {
    let Job { plan, scope, examiner, .. } = job;
    let fold = |name: &str| name.trim().to_lowercase().replace('_', "-");
    let mut entries = entries(file).map_err(|cause| {
        let expected = r#"expected {"results": [{"content", "title", "url", "platform"}]}"#;
        Failure::Usage(format!(
            "cannot read the crawl snapshot {}: {cause}; {expected}",
            file.display()
        ))
    })?;
    entries.retain(|entry| {
        let platform = entry.platform.as_deref().filter(|platform| !platform.is_empty());
        platform.is_none_or(|platform| names.iter().any(|name| fold(name) == fold(platform)))
    });
    if entries.is_empty() {
        let cause = format!("has no entry whose `platform` is {}", names.join(" or "));
        let way_out = "give --from a snapshot that covers this platform";
        return Err(incomplete(&file.display().to_string(), cause, way_out).into());
    }
    let first_url = || entries.iter().find_map(|entry| Url::parse(entry.url.as_ref()?).ok());
    let root = plan.docs_url.clone().or_else(first_url).as_ref().map(root::presumed);
    let mut pages = BTreeMap::<String, Page>::new();
    for entry in entries {
        let title = entry.title.unwrap_or_default();
        let url = entry.url.filter(|url| !url.is_empty()).unwrap_or_else(|| title.clone());
        let url = url.split('#').next().unwrap_or_default();
        let path = Url::parse(url).map_or_else(|_| url.to_owned(), |url| url.path().to_owned());
        let path = root.as_ref().and_then(|root| path.strip_prefix(root.path())).unwrap_or(&path);
        if !scope.admits(path) {
            continue;
        }
        let content = entry.content.unwrap_or_default();
        let page = pages.entry(naming::id_of(path)).or_insert_with_key(|id| {
            let titled = title.is_empty()
                || content.trim_start().starts_with("# ")
                || content.starts_with("---");
            let body = if titled { String::new() } else { format!("# {title}\n\n") };
            Page { id: id.clone(), url: url.to_owned(), format: Format::Markdown, body }
        });
        page.body.extend([content.as_str(), "\n\n"]);
    }
    let pages: Vec<_> =
        pages.into_par_iter().map(|(_, page)| examiner.examine_alone(page)).collect();
    Harvest::of(SourceKind::CrawlFile, file.display().to_string(), pages)
}

fn entries(file: &Path) -> Result<Vec<Entry>, Box<dyn std::error::Error>> {
    let bytes = std::fs::read(file)?;
    let list = match serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)? {
        Value::Object(mut keys) => {
            keys.remove("results").or_else(|| keys.remove("chunks")).ok_or("it lists no pages")?
        }
        bare => bare,
    };
    Ok(serde_json::from_value(list)?)
}
