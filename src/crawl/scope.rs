//! Which pages under the docs root belong to today's docs in their own language.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::{Failure, Plan, naming};

const LANGUAGES: &str = "ar bg bn bs ca cn cs da de el es et fa fi fr he hi hr hu id it ja jp ko kr \
    lt lv nb nl no pl pt ro ru sk sl sr sv ta th tr tw uk ur vi zh";
const OTHER_EDITIONS: &str = "next legacy archive archived archives old previous nightly canary \
    unreleased unstable versioned_docs i18n translations";
const NEWS: &str = "blog blogs news changelog changelogs release-notes release_notes releasenotes \
    releases whats-new";

fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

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
pub(super) fn is_english(segment: &str) -> bool {
    language(segment).eq_ignore_ascii_case("en")
}

/// Whether a segment names another language.
pub(super) fn is_translation(segment: &str) -> bool {
    let language = language(segment);
    language.len() == 2 && among(LANGUAGES, language)
}

/// Whether a segment is a version, such as `v1`, `0.9`, `2.x` or `version-1.2-beta`.
pub(super) fn is_version(segment: &str) -> bool {
    let number = ["version-", "v", "V"].iter().find_map(|prefix| segment.strip_prefix(prefix));
    let (digits, _) =
        number.unwrap_or(segment).split_once('-').unwrap_or((number.unwrap_or(segment), ""));
    digits.starts_with(|first: char| first.is_ascii_digit())
        && digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'x'))
        && (number.is_some() || digits.contains('.'))
}

/// Whether a path under the docs root is a translation, another version, or news.
fn is_aside(path: &str) -> bool {
    let stem = naming::stem(path);
    let name = stem.rsplit('/').next().unwrap_or_default();
    let mut folders = path.rsplit('/').skip(1);
    folders.any(|folder| among(OTHER_EDITIONS, folder) || is_version(folder))
        || stem.split('/').any(|segment| is_translation(segment) || among(NEWS, segment))
        || (is_version(name) && !name.contains('-'))
        || name.rsplit_once('.').is_some_and(|(_, suffix)| is_translation(suffix))
}

/// The guessed scope, and the globs that correct it.
#[derive(Debug)]
pub(super) struct Scope {
    include: GlobSet,
    exclude: GlobSet,
}

impl Scope {
    pub fn new(plan: &Plan) -> Result<Self, Failure> {
        Ok(Self {
            include: globs("include", &plan.include)?,
            exclude: globs("exclude", &plan.exclude)?,
        })
    }

    /// Whether the page at this path under the docs root is to be read.
    pub fn admits(&self, path: &str) -> bool {
        !self.excludes(path) && (!is_aside(path) || self.includes(path))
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
