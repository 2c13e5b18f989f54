//! Docs that are Markdown files in a GitHub repository.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use url::Url;

use super::naming::{self, among};
use super::{Limits, other_formats};
use crate::environment::variable;
use crate::page::Format;

const WEB: &str = "https://github.com/";
const API: &str = "https://api.github.com/";
const RAW: &str = "https://raw.githubusercontent.com/";
const DEFAULT_BRANCH: &str = "HEAD";
/// Folders and files of a repository that are not written for the product's users.
const INTERNAL: &str = "node_modules vendor third_party test tests testdata fixtures __tests__ \
    examples templates prompts AGENTS.md CLAUDE.md GEMINI.md SKILL.md CONTRIBUTING.md";

fn fixed(url: &str) -> Url {
    Url::parse(url).expect("a constant URL")
}

/// Where the API and the raw files answer.
#[derive(Debug)]
pub(super) struct Endpoints {
    pub api: Url,
    pub raw: Url,
}

impl Endpoints {
    pub fn new(limits: &Limits) -> Self {
        let or = |set: &Option<Url>, usual| set.clone().unwrap_or_else(|| fixed(usual));
        Self { api: or(&limits.github_api, API), raw: or(&limits.github_raw, RAW) }
    }

    /// The page on github.com that shows a raw file.
    pub fn page_of(&self, raw: &Url) -> Option<Url> {
        let [owner, name, rest] =
            naming::within(&self.raw, raw)?.splitn(3, '/').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Url::parse(&format!("{WEB}{owner}/{name}/blob/{rest}")).ok()
    }
}

/// `GITHUB_TOKEN`, which lifts the limit of 60 requests an hour and opens private repositories.
pub(super) struct GitHubToken {
    pub value: String,
    /// The hosts that it is for.
    pub hosts: Vec<Url>,
}

impl GitHubToken {
    /// The token, if the repository is listed by the API that gave it out.
    pub fn from_environment(endpoints: &Endpoints) -> Option<Self> {
        Self::new(variable("GITHUB_TOKEN")?, variable("GITHUB_API_URL").as_deref(), endpoints)
    }

    fn new(value: String, issuer: Option<&str>, endpoints: &Endpoints) -> Option<Self> {
        let issuer = Url::parse(issuer.unwrap_or(API)).ok()?;
        // An enterprise server's token is no more github.com's business than any other host's.
        let hosts = match issuer.origin() == fixed(API).origin() {
            true => vec![issuer, fixed(RAW)],
            false => vec![issuer],
        };
        Some(Self { value, hosts }).filter(|token| token.is_for(&endpoints.api))
    }

    pub fn is_for(&self, url: &Url) -> bool {
        self.hosts.iter().any(|host| host.origin() == url.origin())
    }
}

/// A place in a repository.
#[derive(Debug)]
pub(super) struct Repository {
    /// `owner/name`.
    name: String,
    revision: String,
    /// The folder, with a final slash unless it is the top.
    folder: String,
    file: Option<String>,
}

/// A repository's files, as the API lists them.
#[derive(Deserialize)]
pub(super) struct Tree {
    tree: Vec<RepositoryEntry>,
    #[serde(default)]
    pub truncated: bool,
    /// Its address in the API, under the repository's present name.
    pub url: Option<Url>,
}

#[derive(Deserialize)]
struct RepositoryEntry {
    path: String,
    /// A symbolic link's content is only its target's name.
    #[serde(default)]
    mode: String,
    #[serde(rename = "type")]
    kind: String,
}

impl Repository {
    /// The place that a github.com URL shows: a repository, a `tree` or a `blob`.
    pub fn at(url: &Url) -> Option<Self> {
        if !matches!(url.host_str()?, "github.com" | "www.github.com") {
            return None;
        }
        let path = naming::decoded(url.path());
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        let (owner, name, revision, folder, file) = match parts[..] {
            [owner, name] => (owner, name, DEFAULT_BRANCH, &[][..], None),
            [owner, name, "blob", revision, ref folder @ .., file] => {
                (owner, name, revision, folder, Some(file))
            }
            [owner, name, "tree" | "blob", revision, ref folder @ ..] => {
                (owner, name, revision, folder, None)
            }
            _ => return None,
        };
        Some(Self {
            name: format!("{owner}/{}", name.trim_end_matches(".git")),
            revision: revision.to_owned(),
            folder: folder.iter().flat_map(|part| [part, "/"]).collect(),
            file: file.map(str::to_owned),
        })
    }

    /// The URL under which github.com shows the folder's files.
    pub fn browsable(&self) -> Url {
        let folder = &self.folder;
        naming::under(&fixed(WEB), &format!("{}/blob/{}/{folder}", self.name, self.revision))
    }

    pub fn tree_url(&self, endpoints: &Endpoints) -> Url {
        let mut url = naming::under(
            &endpoints.api,
            &format!("repos/{}/git/trees/{}", self.name, self.revision),
        );
        url.set_query(Some("recursive=1"));
        url
    }

    /// This place's URL `shown` under the name that an address in the API has, if that is another.
    pub fn renamed(&self, shown: &Url, in_api: &Url) -> Option<Url> {
        let mut parts = in_api.path_segments()?.skip_while(|part| *part != "repos").skip(1);
        let name = format!("{}/{}", parts.next()?, parts.next()?);
        let rest = shown.path_segments()?.filter(|part| !part.is_empty()).skip(2);
        let rest: String = rest.flat_map(|part| ["/", part]).collect();
        let url = Url::parse(&format!("{WEB}{name}{rest}")).ok();
        url.filter(|_| !name.eq_ignore_ascii_case(&self.name))
    }

    fn raw(&self, endpoints: &Endpoints, path: &str) -> Url {
        naming::under(&endpoints.raw, &format!("{}/{}/{path}", self.name, self.revision))
    }

    /// The one file that the URL shows: the blob, or the folder's README.
    pub fn shown(&self, endpoints: &Endpoints) -> Url {
        let file = self.file.as_deref().unwrap_or("README.md");
        self.raw(endpoints, &format!("{}{file}", self.folder))
    }

    /// The raw URLs of the docs root and of the files that document the product, readable or not.
    pub fn docs(&self, tree: &Tree, endpoints: &Endpoints) -> (Url, Vec<Url>) {
        let files = tree.tree.iter().filter(|entry| entry.kind == "blob" && entry.mode != "120000");
        let pages: Vec<&str> = files
            .map(|entry| entry.path.as_str())
            .filter(|path| {
                naming::format_of(path) == Some(Format::Markdown)
                    || other_formats::split(path).is_some()
            })
            .filter_map(|path| path.strip_prefix(&self.folder))
            .filter(|path| !path.split('/').any(|part| part.starts_with('.')))
            .collect();
        let in_docs = self.folder.split('/').any(super::root::names_docs);
        let docs = if in_docs { Some("") } else { docs_folder(&pages) };
        let wanted = pages.iter().filter(|path| match docs {
            Some(docs) => path.starts_with(docs) || path.eq_ignore_ascii_case("README.md"),
            None => !path.split('/').any(|part| INTERNAL.split(' ').any(|name| name == part)),
        });
        let raw = |path: &str| self.raw(endpoints, &format!("{}{path}", self.folder));
        (raw(docs.unwrap_or_default()), wanted.map(|path| raw(path)).collect())
    }
}

/// Of the docs folders, the one whose pages name the most capabilities; then the shallowest.
fn docs_folder<'a>(pages: &[&'a str]) -> Option<&'a str> {
    let mut folders = BTreeMap::<&str, BTreeSet<_>>::new();
    for path in pages {
        let mut end = 0;
        let found = path
            .split_inclusive('/')
            .take_while(|part| !among(INTERNAL, part.trim_end_matches('/')))
            .any(|part| {
                end += part.len();
                part.strip_suffix('/').is_some_and(super::root::names_docs)
            });
        if found {
            folders.entry(&path[..end]).or_default().extend(naming::capability(
                other_formats::split(path).map_or(path, |(stem, _)| stem),
            ));
        }
    }
    let best =
        folders.into_iter().max_by_key(|(folder, named)| (named.len(), Reverse(folder.len())));
    best.map(|(folder, _)| folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_only_for_the_github_that_gave_it_out() {
        let public = Endpoints::new(&Limits::default());
        let token = |issuer| GitHubToken::new("t".into(), issuer, &public);
        for issuer in [None, Some("https://api.github.com")] {
            let urls = [API, RAW, "http://api.github.com/", "https://api.github.com.wren.example/"];
            let token = token(issuer).unwrap();
            assert_eq!(urls.map(|url| token.is_for(&fixed(url))), [true, true, false, false]);
        }
        assert!(token(Some("https://git.wren.example/api/v3")).is_none());
    }
}
