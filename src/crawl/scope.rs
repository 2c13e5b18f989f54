//! Which pages under the docs root belong to today's docs in their own language.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::naming::{self, among};
use super::{Failure, Plan};

const LANGUAGES: &str = "ar bg bn bs ca cn cs da de el es et fa fi fr he hi hr hu id it ja jp ko \
    kr lt lv nb nl no pl pt ro ru sk sl sr sv ta th tr tw uk ur vi zh";
const OTHER_EDITIONS: &str = "next legacy archive archived archives old previous nightly canary \
    unreleased unstable versioned_docs i18n translations";
const NEWS: &str = "blog blogs news changelog changelogs release-notes release_notes releasenotes \
    releases whats-new";
/// What generators add to the pages: error pages, search, and copies of the whole site.
const FURNITURE: &str =
    "404 search genindex print llms llms-full llms-small llms-ctx llms-ctx-full";
const MACHINERY: &str = "_sources _static _modules _next _astro _llms-txt cdn-cgi";

/// The language of a segment such as `ja`, `zh-cn`, `pt_BR` or `zh-Hans`.
fn language(segment: &str) -> &str {
    match segment.split_once(['-', '_']) {
        Some((language, region))
            if region.len() == 2 || among("hans hant latn 419 hans-cn hant-tw", region) =>
        {
            language
        }
        _ => segment,
    }
}

/// Whether a segment names English.
fn is_english(segment: &str) -> bool {
    language(segment).eq_ignore_ascii_case("en")
}

/// Whether a segment names another language.
pub(super) fn is_translation(segment: &str) -> bool {
    let language = language(segment);
    language.len() == 2 && among(LANGUAGES, language)
}

/// The numbers of a version segment, such as `v1`, `0.9`, `2.x` or `version-1.2-beta`.
pub(super) fn version(segment: &str) -> Option<Vec<u64>> {
    let marked = ["version-", "v", "V"].iter().find_map(|prefix| segment.strip_prefix(prefix));
    let rest = marked.unwrap_or(segment);
    let (digits, suffix) = rest.split_once('-').unwrap_or((rest, ""));
    let stage = suffix.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.');
    let is_version = digits.starts_with(|first: char| first.is_ascii_digit())
        && (marked.is_some() || digits.contains('.'))
        && (stage.is_empty() || among("alpha beta rc dev pre preview", stage));
    is_version
        .then(|| digits.split('.').map(|part| part.replace('x', "0").parse().ok()).collect())?
}

/// Whether a folder holds one language or one version of the docs.
pub(super) fn is_edition(segment: &str) -> bool {
    is_english(segment)
        || is_translation(segment)
        || version(segment).is_some()
        || among(OTHER_EDITIONS, segment)
        || among("latest stable current", segment)
}

/// Whether a path under the docs root is a translation, another version, news, or no page at all.
pub(super) fn is_aside(path: &str) -> bool {
    let stem = naming::stem(path);
    let name = stem.rsplit('/').next().unwrap_or_default();
    let set_apart =
        |segment| is_translation(segment) || version(segment).is_some() || among(NEWS, segment);
    let mut folders = path.rsplit('/').skip(1);
    folders.any(|folder| among(OTHER_EDITIONS, folder) || among(MACHINERY, folder))
        || stem.split('/').any(set_apart)
        || among(FURNITURE, stem)
        || name.rsplit_once('.').is_some_and(|(_, suffix)| is_translation(suffix))
}

/// The guessed scope, and the globs that correct it.
#[derive(Debug)]
pub(super) struct CrawlScope {
    include: GlobSet,
    exclude: GlobSet,
    /// `--explain` reads the news too, in order to say why a term there was left.
    reads_news: bool,
}

impl CrawlScope {
    pub fn new(plan: &Plan) -> Result<Self, Failure> {
        Ok(Self {
            include: globs("include", &plan.include)?,
            exclude: globs("exclude", &plan.exclude)?,
            reads_news: plan.keep_term.is_some(),
        })
    }

    /// Whether the page at this path under the docs root is to be read.
    pub fn admits(&self, path: &str) -> bool {
        !self.excludes(path) && (self.guesses(path) || self.includes(path))
    }

    /// Whether it is to be read, but for the globs.
    pub fn guesses(&self, path: &str) -> bool {
        !is_aside(path) || (self.reads_news && among(NEWS, naming::stem(path)))
    }

    pub fn includes(&self, path: &str) -> bool {
        matches(&self.include, path)
    }

    pub fn excludes(&self, path: &str) -> bool {
        matches(&self.exclude, path)
    }
}

fn matches(globs: &GlobSet, path: &str) -> bool {
    !globs.is_empty() && (globs.is_match(path) || globs.is_match(naming::id_of(path)))
}

/// A glob matches a page with or without its extension, and everything under a folder.
fn globs(setting: &str, patterns: &[String]) -> Result<GlobSet, Failure> {
    let wrong = |error| Failure::Usage(format!("cannot use `{setting}` in platspec.toml: {error}"));
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        let folder = pattern.trim_end_matches("/**").trim_matches('/');
        for form in [folder, &format!("{folder}/**")] {
            set.add(GlobBuilder::new(form).case_insensitive(true).build().map_err(wrong)?);
        }
    }
    set.build().map_err(wrong)
}
