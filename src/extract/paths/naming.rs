//! What a path's own segments say: whose folder it is in, and which capability it is named for.

use std::collections::{BTreeMap, BTreeSet};

use super::PathMention;
use crate::extract::groups::parts;
use crate::extract::topic::only;
use crate::extract::words::Word;
use crate::fact::Capability;
use crate::language::endings::is_plural;
use crate::language::lexicon::{name_parts, words};
use crate::language::place::{self, Place};
use crate::language::{Cue, Cues, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Named for a capability.
    Named(Capability),
    /// Named with an everyday word for one, such as `prompts`.
    Hinted(Capability),
    /// A Markdown file in capitals, as instruction files are.
    Instructions,
    /// A general settings file.
    Settings,
    /// Logs, caches, credentials, another program's files.
    Unrelated,
    Other,
}

impl Naming {
    /// Whether the name itself ties the path to a capability.
    pub fn is_telling(self) -> bool {
        matches!(self, Self::Named(_) | Self::Hinted(_) | Self::Instructions)
    }
}

/// Even a product that was renamed has no more folders of its own.
const MOST_HOMES: usize = 4;
/// A folder of the product's is named at least once for so many mentions, and pages, of its main one.
const RAREST_HOME: usize = 3;
/// How many segments can lead to the product's folder, as in `/Library/Application Support/Tool`.
const HOME_DEPTH: usize = 4;
/// The fewest letters of a name that is short for the product's.
const SHORT_NAME: usize = 4;

/// The names of the product's own folders, such as `tool` for `.tool` and `~/.config/tool`.
#[derive(Default)]
pub struct Homes {
    /// The most spoken of first.
    names: Vec<String>,
    /// The last segments of the paths in any dot folder.
    leaves: BTreeSet<String>,
    /// The names that one sentence gives both alone and in the home folder.
    in_both: BTreeSet<String>,
}

impl Homes {
    /// The product's folders are those that the docs speak of most, and on the most pages.
    pub fn infer(mentions: &[&PathMention]) -> Self {
        let (mut counts, mut leaves) =
            (BTreeMap::<_, (usize, BTreeSet<_>)>::new(), BTreeSet::new());
        for PathMention { place: Place { path, .. }, evidence, .. } in mentions {
            let Some((name, end)) = owner(path) else { continue };
            leaves.insert(place::leaf(path).to_owned());
            // A folder named for a capability is shared between products, and a dot file is no folder.
            let counted = name.parse::<Capability>().is_err() && end < path.len();
            let (count, pages) = counts.entry(name).or_default();
            *count += usize::from(counted);
            pages.extend(counted.then_some(&evidence.page));
        }
        let mut counts: Vec<_> =
            counts.into_iter().map(|(name, (count, pages))| (count, pages.len(), name)).collect();
        counts.sort_by(|a, b| b.cmp(a));
        let (most, widest) = counts.first().map_or((0, 0), |&(count, pages, _)| (count, pages));
        counts.retain(|&(count, pages, _)| {
            count * RAREST_HOME >= most && pages * RAREST_HOME >= widest
        });
        let in_both = mentions.windows(2).filter_map(|pair| {
            let mut paths = [&pair[0].place.path, &pair[1].place.path];
            paths.sort();
            let is_twin = paths[1].strip_prefix("~/") == Some(paths[0]);
            (is_twin && pair[0].evidence == pair[1].evidence).then(|| paths[0].clone())
        });
        let names = counts.into_iter().take(MOST_HOMES).map(|(.., name)| name).collect();
        Self { names, leaves, in_both: in_both.collect() }
    }

    pub fn has_in_both(&self, name: &str) -> bool {
        self.in_both.contains(name)
    }

    /// Whether the docs put a file of this name into some dot folder.
    pub fn places(&self, name: &str) -> bool {
        self.leaves.contains(name)
    }

    /// Whether a path lies in one of them, or is named after the product.
    pub fn holds(&self, path: &str) -> bool {
        let segments = path
            .split('/')
            .take(HOME_DEPTH)
            .filter(|&segment| {
                segment == path && !segment.contains('_') || !place::is_capital_markdown(segment)
            })
            .map(|segment| segment.trim_start_matches('.').to_lowercase());
        segments.into_iter().any(|segment| self.names.iter().any(|home| segment.starts_with(home)))
    }

    /// Whether a path has the name of the one that the docs speak of most.
    pub fn is_main(&self, path: &str) -> bool {
        self.names.first().is_some_and(|name| path.to_lowercase().contains(name))
    }

    /// Whether a path is one of them.
    pub fn is_home(&self, path: &str) -> bool {
        owner(path).is_some_and(|(name, end)| end == path.len() && self.names.contains(&name))
    }

    /// Whether a bare name is the product's own file, as `tool.json` or `.tool.yml` is.
    pub fn is_root_file(&self, path: &str) -> bool {
        let stem = path.trim_start_matches('.').split('.').next().unwrap_or_default();
        let shortened =
            stem.len() >= SHORT_NAME && self.names.iter().any(|home| home.starts_with(stem));
        !path.contains('/')
            && (place::extension(path).is_some() || is_rc(path))
            && (self.holds(path) || shortened)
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

/// A settings file by the convention of Unix, such as `.toolrc`.
pub fn is_rc(name: &str) -> bool {
    name.strip_suffix("rc").is_some_and(|stem| stem.len() >= SHORT_NAME)
}

/// The name of the dot folder that a path starts in, and where that folder's name ends.
fn owner(path: &str) -> Option<(String, usize)> {
    let rest = ["~/.config/", "~/.", "."].iter().find_map(|start| path.strip_prefix(start))?;
    let name = rest.split('/').next().filter(|name| !name.contains('.') && !name.is_empty())?;
    Some((name.to_lowercase(), path.len() - rest.len() + name.len()))
}

/// Reads a path's segments from the left, and gives the place: the path up to the one that tells.
pub fn read<'a>(
    path: &'a str,
    rest: &str,
    homes: &Homes,
    vocabulary: &Vocabulary,
) -> (Naming, &'a str) {
    if is_unrelated(path, rest, vocabulary) {
        return (Naming::Unrelated, path);
    }
    let (mut found, mut end) =
        (if path.is_empty() { Naming::Settings } else { Naming::Other }, path.len());
    let (mut at, mut after_home, mut in_shared_home) = (0, false, false);
    for segment in path.split('/') {
        let is_home = segment.starts_with('.') || path[..at].ends_with(".config/");
        at += segment.len() + 1;
        let extension = place::extension(segment).filter(|_| at > path.len() && rest.is_empty());
        let own = read_segment(segment, extension, after_home, homes, vocabulary);
        let of_entries = matches!(found, Naming::Named(Capability::Mcp | Capability::Hooks))
            && !segment.starts_with(char::is_uppercase);
        match own {
            // A dot folder such as `.agents` is a home too, when more than a file follows it.
            _ if in_shared_home && (extension.is_none() || own.is_telling()) => {
                (found, end) = (own, at - 1)
            }
            // In `mcp/servers.json` the file is the place.
            Naming::Settings | Naming::Named(_)
                if of_entries && extension.is_some() && at - end == segment.len() + 2 =>
            {
                end = at - 1
            }
            _ if found != Naming::Other => break,
            Naming::Other => {}
            _ => (found, end) = (own, at - 1),
        }
        after_home = is_home;
        in_shared_home = is_home && own.is_telling() && own == found;
    }
    (found, if found.is_telling() { &path[..end] } else { path })
}

/// Whether the path, or what lies below it, is state or another program's.
fn is_unrelated(path: &str, rest: &str, vocabulary: &Vocabulary) -> bool {
    let cues = |text| vocabulary.classes(&parts(text));
    let mut below = rest.split('/').filter(|segment| !place::is_placeholder(segment));
    let of_files = rest.contains("**") || rest.ends_with(".md") || rest.ends_with(".json");
    let deep = rest.trim_end_matches('/').matches('/').count() > 1 && !of_files;
    deep || below.any(|segment| cues(segment).has(Cue::State)) || cues(path).has(Cue::Unrelated)
}

fn read_segment(
    segment: &str,
    extension: Option<&str>,
    after_home: bool,
    homes: &Homes,
    vocabulary: &Vocabulary,
) -> Naming {
    let stem =
        extension.map_or(segment, |extension| &segment[..segment.len() - extension.len() - 1]);
    let (cues, plain) = cues_of(stem, homes, vocabulary);
    // An instruction file can be named for the product in any way: `tool-instructions.md`.
    let plain = plain || after_home && extension == Some("md") && cues.touch(Capability::Rules);
    match capability(cues, stem, extension).filter(|_| plain) {
        _ if place::is_capital_markdown(segment)
            && cues.has(Cue::Stock)
            && !stem.split('.').skip(1).any(|part| homes.is_main(part)) =>
        {
            Naming::Unrelated
        }
        _ if place::is_capital_markdown(segment) => Naming::Instructions,
        // A hidden folder in the product's own is for its state, and `.prompt.md` only an ending.
        Some(_)
            if stem.starts_with('.')
                && after_home
                && extension.is_none()
                && !cues.has(Cue::Rules) =>
        {
            Naming::Unrelated
        }
        None if stem.starts_with('.')
            && extension == Some("md")
            && Capability::RATED.iter().any(|&c| cues.touch(c)) =>
        {
            Naming::Unrelated
        }
        Some(own) if cues.has(Cue::of(own)) || stem.to_lowercase().contains(own.as_str()) => {
            Naming::Named(own)
        }
        Some(own) => Naming::Hinted(own),
        None if cues.has(Cue::State) => Naming::Unrelated,
        // `mcp_services.json` is some file of servers.
        None if after_home
            && extension.is_some_and(place::holds_data)
            && matches!(name_parts(stem).collect::<Vec<_>>()[..], [first, _] if first == Capability::Mcp.as_str()) =>
        {
            Naming::Hinted(Capability::Mcp)
        }
        None if (plain || homes.is_root_file(segment))
            && extension.is_some_and(place::holds_data) =>
        {
            Naming::Settings
        }
        // `agent-cards` is some kind of agents.
        None if after_home && extension.is_none() && is_plural(stem) => {
            capability(cues, stem, None).map_or(Naming::Other, Naming::Hinted)
        }
        None if is_rc(segment) && homes.holds(segment) => Naming::Settings,
        None => Naming::Other,
    }
}

/// The cues of a segment's words, and whether it has no words but those and the product's name.
fn cues_of(stem: &str, homes: &Homes, vocabulary: &Vocabulary) -> (Cues, bool) {
    let text = parts(stem.trim_start_matches('.'));
    // `.toolrules` is a product's name and a noun, run together.
    let endings = (1..text.len())
        .filter(|_| stem.starts_with('.') && !text.contains(' '))
        .map(|at| &text[at..]);
    let fused = endings.into_iter().find(|ending| Word::Fused.is_in(ending));
    let text = fused.unwrap_or(&text);
    let hits = vocabulary.scan(text, &[]);
    let telling = |cues: Cues| {
        Capability::ALL.iter().any(|&c| cues.touch(c)) || cues.any(&[Cue::Qualifier, Cue::Cli])
    };
    let plain = words(text).all(|word| {
        hits.iter().any(|hit| hit.range.contains(&word.start) && telling(hit.classes))
            || homes.names.iter().any(|name| *name == text[word.clone()])
    });
    (hits.iter().map(|hit| hit.classes).collect(), plain)
}

/// The capability that a segment is named for, where its kind of file suits that capability.
fn capability(cues: Cues, stem: &str, extension: Option<&str>) -> Option<Capability> {
    let candidates = Capability::RATED.into_iter().chain([Capability::Extensions]);
    let capability = only(candidates.filter(|&c| cues.touch(c)))?;
    let (outright, plural) = (cues.has(Cue::of(capability)), is_plural(stem));
    let holds_data = extension.is_some_and(place::holds_data);
    let suits = match (capability, extension) {
        // A folder of memories is the product's to write.
        (Capability::Rules, None) if !outright => Word::Instructions.is_in(stem),
        (Capability::Extensions, None) => plural,
        (_, None) => plural || outright && !stem.starts_with('.'),
        (Capability::Rules, Some("md" | "mdc" | "txt")) => {
            (plural || outright) && !stem.starts_with('.')
        }
        (Capability::Hooks | Capability::Mcp, _) => holds_data,
        (Capability::Agents, _) => holds_data && outright,
        (Capability::Commands, _) => holds_data && plural,
        _ => false,
    };
    suits.then_some(capability)
}

/// Whether a path with no telling name is the sort of file or folder that a capability has.
pub fn suits(capability: Capability, path: &str) -> bool {
    match (capability, place::extension(place::leaf(path))) {
        (Capability::Config | Capability::Extensions, _) => false,
        (Capability::Hooks | Capability::Mcp, Some(extension)) => place::holds_data(extension),
        (Capability::Rules, Some(extension)) => extension == "md",
        (Capability::Rules | Capability::Agents, None) => true,
        (_, extension) => extension.is_none() && path.contains('/'),
    }
}

/// Whether a term names a Markdown file in capitals that is not there for another purpose.
pub fn is_instruction_file(term: &str, vocabulary: &Vocabulary) -> bool {
    let name = place::leaf(term);
    place::is_capital_markdown(name)
        && !vocabulary.classes(name).any(&[Cue::Stock, Cue::Hooks, Cue::Mcp])
}

/// The capability whose file a term names, such as `.tool/agents/x.md`, `x.prompt.md` or `SKILL.md`.
pub fn capability_of_file(term: &str, vocabulary: &Vocabulary) -> Option<Capability> {
    let stem = place::leaf(term).strip_suffix(".md");
    let ending = stem.and_then(|stem| {
        stem.rsplit_once('.').map(|(_, ending)| ending).or((stem == "SKILL").then_some(stem))
    });
    let cues = ending.map(|word| vocabulary.classes(word)).unwrap_or_default();
    let is_path =
        term.contains('/') && (stem.is_some() || term.starts_with(['.', '~', '<', '$', '{', '%']));
    let by_folder = || match read(&Place::parse(term)?.path, "", &Homes::default(), vocabulary).0 {
        Naming::Named(capability) | Naming::Hinted(capability) => Some(capability),
        _ => None,
    };
    Capability::RATED.into_iter().find(|&c| cues.touch(c)).or_else(|| is_path.then(by_folder)?)
}
