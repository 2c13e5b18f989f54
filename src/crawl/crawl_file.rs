//! Reads a gald3r crawl snapshot: pages that another crawler has already turned into Markdown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::absent::Target;
use super::harvest::Harvest;
use super::secrets::Secrets;
use super::{Failure, Job, SourceKind, absent, incomplete, naming, root};
use crate::model::address;
use crate::page::{Format, Page};

/// A page, or one chunk of it.
#[derive(Deserialize)]
struct CrawlFileEntry {
    content: Option<String>,
    title: Option<String>,
    url: Option<String>,
    platform: Option<String>,
}

pub(super) fn read(file: &Path, names: &[String], job: Job) -> Result<Harvest, Failure> {
    let Job { plan, scope, .. } = job;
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
    let urls: Vec<Url> =
        entries.iter().filter_map(|entry| Url::parse(entry.url.as_ref()?).ok()).collect();
    let secrets = Secrets::of(plan, &urls);
    let shown = |url: &Url| secrets.blank_url(&address::bare(url.clone())).into_owned();
    let root = plan.docs_url.as_ref().or(urls.first()).map(|url| root::presumed(&shown(url)));
    let id_of = |path: &str| {
        let path = root.as_ref().and_then(|root| path.strip_prefix(root.path())).unwrap_or(path);
        scope.admits(path).then(|| naming::id_of(path))
    };
    let mut pages = BTreeMap::<String, Page>::new();
    for entry in entries {
        let title = secrets.blank(entry.title.unwrap_or_default());
        let url = entry.url.as_deref().filter(|url| !url.is_empty());
        let url = url.map_or_else(|| title.clone(), |url| secrets.blank(address::public(url)));
        let url = url.split('#').next().unwrap_or_default();
        let path = Url::parse(url).map_or_else(|_| url.to_owned(), |url| url.path().to_owned());
        let Some(id) = id_of(&path) else { continue };
        let content = secrets.blank(entry.content.unwrap_or_default());
        let page = pages.entry(id).or_insert_with_key(|id| {
            let titled = title.is_empty()
                || content.trim_start().starts_with("# ")
                || content.starts_with("---");
            let body = if titled { String::new() } else { format!("# {title}\n\n") };
            Page { id: id.clone(), url: url.to_owned(), format: Format::Markdown, body }
        });
        page.body.extend([&*content, "\n\n"]);
    }
    let ids: BTreeSet<String> = pages.keys().cloned().collect();
    let docs: BTreeSet<Url> = urls.iter().map(|url| root::ceiling(&shown(url))).collect();
    let locate = |link: &Url| {
        let in_docs = docs.iter().any(|docs| naming::within(docs, link).is_some());
        let id = id_of(link.path()).filter(|_| in_docs && !naming::is_asset(link.path()))?;
        Some(Target { missing: (!ids.contains(&id)).then(|| link.to_string()), id })
    };
    let nowhere = Url::parse("https://crawl.invalid/").expect("a constant URL");
    let pages = pages
        .into_par_iter()
        .map(|(_, page)| Ok((Url::parse(&page.url).unwrap_or_else(|_| nowhere.clone()), page)));
    let source = (SourceKind::CrawlFile, file.display().to_string());
    let mut harvest = absent::examine(source, pages, locate, job)?;
    // Nothing shows whether the other crawler got a page whole, or kept all of its chunks.
    harvest.examined.iter_mut().for_each(|own| own.outline.undelimited = true);
    Ok(harvest)
}

fn entries(file: &Path) -> Result<Vec<CrawlFileEntry>, Box<dyn std::error::Error>> {
    let bytes = std::fs::read(file)?;
    let list = match serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)? {
        Value::Object(mut keys) => {
            keys.remove("results").or_else(|| keys.remove("chunks")).ok_or("it lists no pages")?
        }
        bare => bare,
    };
    // serde would quote the value, which can be a URL with a token.
    Ok(serde_json::from_value(list)
        .map_err(|_| "its pages are not a list of objects with text values")?)
}
