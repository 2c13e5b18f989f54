//! Pages in a format that platspec does not read, such as reStructuredText. Their silence must not
//! pass for the vendor's.

use std::collections::{BTreeMap, BTreeSet};

use super::absent::{self, Absent};
use super::completeness::Fate;
use super::harvest::Harvest;
use super::scope::CrawlScope;
use super::{Job, incomplete, naming};
use crate::finding::{Finding, Rule, Severity};

/// Each format's name, and its extensions.
const FORMATS: [(&str, &str); 17] = [
    ("reStructuredText", "rst rest"),
    ("AsciiDoc", "adoc asciidoc asc"),
    ("Org", "org"),
    ("Textile", "textile"),
    ("wiki markup", "wiki mediawiki creole"),
    ("POD", "pod"),
    ("RDoc", "rdoc"),
    ("TeX", "tex texi texinfo"),
    ("Typst", "typ"),
    ("DITA", "dita"),
    ("DocBook", "dbk docbook"),
    ("Writerside XML", "topic"),
    ("Markdoc", "mdoc"),
    ("notebook", "ipynb qmd rmd"),
    ("PDF", "pdf"),
    ("EPUB", "epub"),
    ("word processor", "doc docx odt rtf"),
];
const CONVERT: &str = "build the docs to HTML, or convert them to Markdown (pandoc can), and give \
    that folder or the published site to --from; or leave the page out with `exclude` in platspec.toml";

/// A path without its extension, and the name of its format, if that is one of these.
pub(super) fn split(path: &str) -> Option<(&str, &'static str)> {
    let (stem, extension) = naming::split_extension(path)?;
    FORMATS.iter().find(|(_, known)| naming::among(known, extension)).map(|(name, _)| (stem, *name))
}

/// The id of the page at a path under the docs root, if it is in such a format and in scope.
pub(super) fn id_of(path: &str, scope: &CrawlScope) -> Option<String> {
    let (stem, _) = split(path)?;
    (scope.admits(stem) && !scope.excludes(path)).then(|| naming::id_of(stem))
}

/// Accounts for the pages that exist in no readable form, given as their places by id.
pub(super) fn note(pages: BTreeMap<String, String>, harvest: &mut Harvest, job: Job) {
    let (held, mut others) = (absent::held(job), Vec::new());
    for (id, place) in pages {
        let Some((stem, format)) = split(&place) else { continue };
        let extension = &place[stem.len()..];
        let cause = format!("is in {format} format (`{extension}`), which platspec does not read");
        let reason = incomplete(&place, &cause, CONVERT);
        harvest.obstacle.get_or_insert_with(|| reason.clone());
        if held.contains(id.as_str()) {
            harvest.fates.insert(id.clone(), Fate::Barred(reason));
        } else if is_about_a_capability(&id, harvest) {
            harvest.faults.push(reason);
            continue;
        } else {
            others.push((place.clone(), format));
        }
        let linked_from = harvest.absent.remove(&id).map(|linked| linked.linked_from);
        let linked_from = linked_from.unwrap_or_default();
        harvest.log.absent.insert(id.clone());
        harvest.absent.insert(id, Absent { place, cause, way_out: CONVERT, linked_from });
    }
    if let Some((first, _)) = others.first() {
        let formats: BTreeSet<_> = others.iter().map(|(_, format)| *format).collect();
        let formats = Vec::from_iter(formats).join(", ");
        let message = match others.len() - 1 {
            0 => format!("{first} was not read, because of its format ({formats})"),
            more => format!(
                "{first} and {more} more were not read, because of their format ({formats})"
            ),
        };
        harvest
            .mentions
            .push(Finding::new(Severity::Warning, Rule::UnreadPage, message).with_help(CONVERT));
    }
}

/// Whether a page is named for a capability, or lies in a folder that is and that gave no fact.
fn is_about_a_capability(id: &str, harvest: &Harvest) -> bool {
    let is_unread = |folder: &str| {
        let mut pages = harvest.examined.iter().map(|examined| examined.page.id.as_str());
        !pages.any(|page| {
            page.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        })
    };
    let mut folders = id.match_indices('/').map(|(end, _)| &id[..end]);
    naming::capability(id).is_some()
        || folders.any(|folder| naming::capability(folder).is_some() && is_unread(folder))
}
