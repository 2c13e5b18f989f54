//! What a path's own segments say: whose folder it is in, and which capability it is named for.

use std::collections::{BTreeMap, BTreeSet};

use crate::extract::groups::parts;
use crate::fact::Capability;
use crate::language::lexicon::words;
use crate::language::place::{self, Place};
use crate::language::{Cue, Cues, Vocabulary};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    /// Named for a capability: the place is the path up to the segment that says so.
    Of(Capability, String),
    /// A Markdown file in capitals, as instruction files are.
    Instructions,
    /// A general settings file.
    Settings,
    /// Logs, caches, credentials.
    State,
    Other,
}

/// Even a product that was renamed has no more folders of its own.
const MOST_HOMES: usize = 4;

/// The names of the product's own folders, such as `tool` for `.tool` and `~/.config/tool`.
#[derive(Default)]
pub struct Homes {
    names: BTreeSet<String>,
    /// The last segments of the paths in any dot folder.
    leaves: BTreeSet<String>,
}

impl Homes {
    /// The product's folders are those that the docs speak of most.
    pub fn infer<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let (mut counts, mut leaves) = (BTreeMap::<String, usize>::new(), BTreeSet::new());
        for (path, (name, _)) in paths.filter_map(|path| Some((path, owner(path)?))) {
            leaves.insert(place::leaf(path).to_owned());
            // A folder named for a capability is shared between products.
            *counts.entry(name.clone()).or_default() +=
                usize::from(name.parse::<Capability>().is_err());
        }
        let most = counts.values().copied().max().unwrap_or(0);
        let mut counts: Vec<_> =
            counts.into_iter().filter(|&(_, count)| count * 3 >= most).collect();
        counts.sort_by_key(|&(_, count)| usize::MAX - count);
        let names = counts.into_iter().take(MOST_HOMES).map(|(name, _)| name).collect();
        Self { names, leaves }
    }

    /// Whether the docs put a file of this name into some dot folder.
    pub fn places(&self, name: &str) -> bool {
        self.leaves.contains(name)
    }

    /// Whether a path lies in one of them, or is named after the product.
    pub fn holds(&self, path: &str) -> bool {
        let segments =
            path.split('/').take(4).map(|segment| segment.trim_start_matches('.').to_lowercase());
        segments.into_iter().any(|segment| self.names.iter().any(|home| segment.starts_with(home)))
    }

    /// Whether a path is one of them.
    pub fn is_home(&self, path: &str) -> bool {
        owner(path).is_some_and(|(name, end)| end == path.len() && self.names.contains(&name))
    }

    /// Whether a bare name is the product's own file, as `tool.json` or `.tool.yml` is.
    pub fn is_root_file(&self, path: &str) -> bool {
        let stem = path.trim_start_matches('.').split('.').next().unwrap_or_default();
        let shortened = stem.len() > 3 && self.names.iter().any(|home| home.starts_with(stem));
        !path.contains('/') && place::extension(path).is_some() && (self.holds(path) || shortened)
    }

    /// Puts the product's folder in place of a variable such as `$TOOL_HOME`.
    pub fn resolve(&self, path: &str) -> Option<String> {
        let Some((variable, rest)) = path.strip_prefix('$').and_then(|path| path.split_once('/'))
        else {
            return Some(path.to_owned());
        };
        let name = variable.strip_suffix("_HOME")?.to_lowercase();
        self.names.contains(&name).then(|| format!("~/.{name}/{rest}"))
    }
}

/// The name of the dot folder that a path starts in, and where that folder's name ends.
fn owner(path: &str) -> Option<(String, usize)> {
    let rest = ["~/.config/", "~/.", "."].iter().find_map(|start| path.strip_prefix(start))?;
    let name = rest.split('/').next().filter(|name| !name.contains('.') && !name.is_empty())?;
    Some((name.to_lowercase(), path.len() - rest.len() + name.len()))
}

/// Reads a path's segments from the left; the first that tells decides.
pub fn read(path: &str, rest: &str, homes: &Homes, vocabulary: &Vocabulary) -> Name {
    let is_folder = !rest.is_empty();
    let holds_state = rest.split('/').any(|segment| {
        !place::is_placeholder(segment) && vocabulary.classes(&parts(segment)).has(Cue::State)
    });
    let deep = rest.trim_end_matches('/').matches('/').count() > 1
        && !rest.contains("**")
        && !rest.ends_with(".md")
        && !rest.ends_with(".json");
    let is_pipeline = format!("{path}/{rest}")
        .split_once("workflows/")
        .is_some_and(|(_, file)| file.contains(".yml"));
    if holds_state || deep || is_pipeline || vocabulary.classes(&parts(path)).has(Cue::Unrelated) {
        return Name::State;
    }
    let segments: Vec<_> = path.split('/').collect();
    let upto = |index: usize| segments[..=index].join("/");
    let is_home =
        |at: usize| segments[at].starts_with('.') || at > 0 && segments[at - 1] == ".config";
    let mut found: Option<(Capability, usize)> = None;
    for (index, segment) in segments.iter().enumerate() {
        let last = index + 1 == segments.len();
        let extension = place::extension(segment).filter(|_| last && !is_folder);
        let stem =
            extension.map_or(*segment, |extension| &segment[..segment.len() - extension.len() - 1]);
        let (cues, plain) = cues_of(stem, homes, vocabulary);
        let capitals = place::is_capital_markdown(segment);
        let named = capability(cues, stem, extension).filter(|_| {
            plain
                || extension == Some("md")
                    && cues.touch(Capability::Rules)
                    && index > 0
                    && segments[index - 1].starts_with('.')
                    && found.is_none()
        });
        match (found, named) {
            (Some((Capability::Mcp | Capability::Hooks, _)), Some(own))
                if extension.is_some() && stem.contains(char::is_lowercase) =>
            {
                return Name::Of(own, upto(index));
            }
            // A dot folder such as `.agents` is a home too, when a capability's folder follows it.
            (Some((_, at)), Some(own)) if at + 1 == index && is_home(at) && extension.is_none() => {
                return Name::Of(own, upto(index));
            }
            (Some((_, at)), _) if !(is_home(at) && at + 1 == index && capitals) => {
                let foreign_part = is_home(at) && extension.is_none();
                return found
                    .filter(|_| !foreign_part)
                    .map_or(Name::Other, |(capability, at)| Name::Of(capability, upto(at)));
            }
            _ if capitals => {
                return if cues.has(Cue::Stock) { Name::State } else { Name::Instructions };
            }
            (_, Some(_))
                if index > 0
                    && segment.starts_with('.')
                    && extension.is_none()
                    && segments[index - 1].starts_with('.')
                    && segments[index - 1] != ".config" =>
            {
                return Name::State;
            }
            (_, Some(own)) => found = Some((own, index)),
            _ if cues.has(Cue::State) => return Name::State,
            _ if (plain || homes.is_root_file(segment))
                && extension.is_some_and(place::holds_data) =>
            {
                return Name::Settings;
            }
            _ => {}
        }
    }
    found.map_or(Name::Other, |(capability, at)| Name::Of(capability, upto(at)))
}

/// The cues of a segment's words, and whether it has no words but those and the product's name.
fn cues_of(stem: &str, homes: &Homes, vocabulary: &Vocabulary) -> (Cues, bool) {
    let mut text = parts(stem.trim_start_matches('.'));
    // `.toolrules` is the product's name and a noun, run together.
    let fused = ["rules", "hints", "modes", "ignore"]
        .iter()
        .find(|noun| stem.starts_with('.') && text.len() > noun.len() && text.ends_with(**noun));
    if let Some(noun) = fused {
        text = if *noun == "modes" { "custom modes" } else { noun }.to_string();
    }
    let hits = vocabulary.scan(&text, &[]);
    let telling =
        |cues: Cues| Capability::ALL.iter().any(|&c| cues.touch(c)) || cues.has(Cue::Qualifier);
    let known = |word: std::ops::Range<usize>| {
        homes.names.contains(&text[word.clone()])
            || hits.iter().any(|hit| hit.range.contains(&word.start) && telling(hit.classes))
    };
    let plain = words(&text).all(known);
    (hits.iter().map(|hit| hit.classes).collect(), plain)
}

/// The capability that a segment is named for, where its kind of file suits that capability.
fn capability(cues: Cues, stem: &str, extension: Option<&str>) -> Option<Capability> {
    let candidates = Capability::RATED.into_iter().chain([Capability::Extensions]);
    let mut touched = candidates.filter(|&c| cues.touch(c));
    let capability = touched.next().filter(|_| touched.next().is_none())?;
    let outright = cues.has(Cue::of(capability));
    let plural = stem.to_lowercase().ends_with('s');
    let suits = match extension {
        // A folder of memories is the product's to write.
        None if capability == Capability::Rules && !outright => {
            stem.to_lowercase().contains("instructions")
        }
        None => {
            plural || outright && capability != Capability::Extensions && !stem.starts_with('.')
        }
        Some("md" | "mdc" | "txt") => {
            capability == Capability::Rules && (plural || outright) && !stem.starts_with('.')
        }
        Some(extension) if place::holds_data(extension) => {
            matches!(capability, Capability::Hooks | Capability::Mcp)
                || outright && capability == Capability::Agents
                || plural && capability == Capability::Commands
        }
        Some(_) => false,
    };
    suits.then_some(capability)
}

/// Whether a term names a Markdown file in capitals that is not there for another purpose.
pub fn is_instruction_file(term: &str, vocabulary: &Vocabulary) -> bool {
    let name = place::leaf(term);
    place::is_capital_markdown(name)
        && !vocabulary.classes(name).any(&[Cue::Stock, Cue::Hooks, Cue::Mcp])
}

/// The capability whose file a term names, such as `.tool/agents/x.md` or `SKILL.md`.
pub fn capability_of_file(term: &str, vocabulary: &Vocabulary) -> Option<Capability> {
    let suffix = term.strip_suffix(".md").and_then(|stem| {
        stem.rsplit(['.', '/']).next().filter(|s| *s == "SKILL" || stem.ends_with(&format!(".{s}")))
    });
    let by_suffix = suffix.map(|word| vocabulary.classes(word));
    let by_suffix =
        by_suffix.and_then(|cues| Capability::RATED.into_iter().find(|&c| cues.touch(c)));
    by_suffix.or_else(|| match read(&Place::parse(term)?.path, "", &Homes::default(), vocabulary) {
        Name::Of(capability, _)
            if term.contains('/')
                && (term.starts_with(['.', '~', '<', '$', '{', '%']) || term.ends_with(".md")) =>
        {
            Some(capability)
        }
        _ => None,
    })
}
