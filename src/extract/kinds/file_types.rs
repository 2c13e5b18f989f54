//! The extensions of the files that are read from a folder of rules, commands or subagents.

use std::collections::{BTreeMap, BTreeSet};

use crate::extract::Survey;
use crate::extract::contract::{SIGNS, Sign};
use crate::extract::layout::Layout;
use crate::extract::paths::capability_of_file;
use crate::extract::signal::{Score, signals};
use crate::extract::statements::Statements;
use crate::extract::topic::Authority;
use crate::fact::{Capability, Kind};
use crate::language::place::{self, Place};
use crate::language::{Cue, Sentence, Stance};

/// The capabilities whose folders hold plain files.
const IN_FOLDERS: [Capability; 3] = [Capability::Rules, Capability::Commands, Capability::Agents];
/// The formats that the docs name in words.
const FORMATS: [(Sign, &str); 4] =
    [(Sign::Md, "md"), (Sign::Json, "json"), (Sign::Toml, "toml"), (Sign::Yaml, "yaml")];

/// An extension that a sentence on a capability names.
#[derive(Clone, Debug)]
pub struct FileType {
    extension: String,
    /// The paths in that sentence.
    beside: Vec<String>,
    in_words: bool,
    denied: bool,
    /// The capability for all of whose folders it speaks.
    general: Option<Capability>,
}

/// What the docs say of one extension, for one folder.
#[derive(Default)]
struct Support {
    shown_inside: bool,
    shown_in_sibling: bool,
    written_beside: bool,
    named_beside: bool,
    written: bool,
    named: bool,
    denied: bool,
    /// Whether the folder has an extension of its own, by a sample or a sentence.
    has_rival: bool,
    /// Whether a longer one, such as `prompt.md`, ends in it.
    has_longer: bool,
}

signals! { SUPPORT: Support = |&Support { shown_inside, shown_in_sibling, written_beside, named_beside, written, named, denied, has_rival, has_longer }| {
    /// Most extensions are those of other files.
    presumption: -2 if true;
    /// The docs show such a file in the folder.
    shown_inside: 8 if shown_inside;
    /// They show one in the folder of the same name, in another scope.
    shown_in_sibling: 6 if shown_in_sibling;
    /// One sentence names the folder and the extension, or its format.
    said_of_the_folder: 8 if written_beside || named_beside;
    /// The capability's own page gives the extension.
    written_on_own_page: 4 if written;
    /// The capability's own page names the format of its files.
    named_on_own_page: 3 if named;
    /// The docs give the folder another extension, and this one only elsewhere.
    outranked: -5 if has_rival && !shown_inside && !written_beside && !named_beside;
    /// It is only the end of a longer extension.
    part_of_longer: -9 if has_longer && !written_beside;
    /// The docs say that such files are not read.
    denied: -40 if denied;
}}

pub fn collect(layout: &Layout<'_>) -> Vec<FileType> {
    let mut found = Vec::new();
    for (passage, context) in layout.stating().filter(|(_, context)| context.topic.is_some()) {
        for sentence in passage.sentences() {
            for (extension, in_words, denied) in in_sentence(sentence) {
                // A double ending counts wherever it names its capability.
                let general = match extension.contains('.') {
                    true => capability_of_file(&format!(".{extension}"), layout.vocabulary),
                    false => {
                        context.topic.filter(|&own| context.authority(own) == Authority::OwnPage)
                    }
                };
                let beside =
                    sentence.terms().filter_map(Place::parse).map(|place| place.path).collect();
                found.push(FileType {
                    extension: extension.to_owned(),
                    beside,
                    general,
                    in_words,
                    denied,
                });
            }
        }
    }
    found
}

/// Each extension, whether it is named in words ("Markdown files"), and whether it is denied.
fn in_sentence<'a>(sentence: &Sentence<'a>) -> Vec<(&'a str, bool, bool)> {
    let hits = SIGNS.scan(sentence.text, &sentence.code);
    let is_denied = |term: &std::ops::Range<usize>| {
        let rest = term.end..sentence.clause(term.clone()).end;
        let is_subject = sentence.code.first() == Some(term) && !sentence.cues.has(Cue::Condition);
        matches!(sentence.stance(term.clone()), Stance::Denies | Stance::Removes)
            || is_subject && sentence.cues_in(rest).has(Cue::NotAfter)
    };
    let written = sentence.code.iter().filter_map(|term| {
        let ending = sentence.text[term.clone()].trim_start_matches('*');
        let extension = extension(ending).filter(|own| own.len() + 1 == ending.len())?;
        Some((extension, false, is_denied(term)))
    });
    let named = hits.windows(2).filter(|pair| {
        pair[1].classes.has(Sign::File) && pair[0].range.end + 1 == pair[1].range.start
    });
    let named =
        named.filter_map(|pair| FORMATS.iter().find(|(sign, _)| pair[0].classes.has(*sign)));
    written.chain(named.map(|&(_, extension)| (extension, true, false))).collect()
}

/// The extension of a file's name or of a bare ending. A double one is whole: `prompt.md`.
fn extension(name: &str) -> Option<&str> {
    let (_, whole) = name.split_once('.').filter(|_| !name.contains(['/', ' ']))?;
    let last = whole.rsplit('.').next()?;
    let is_read = ["md", "mdc", "mdx", "markdown", "txt", "prompt"].contains(&last)
        || place::holds_data(last);
    let is_double = last == "md" && whole.matches('.').count() == 1;
    is_read.then_some(if is_double { whole } else { last })
}

pub fn attach(surveys: &[&Survey], statements: &mut Statements<'_>) {
    let mentions = surveys.iter().flat_map(|survey| &survey.paths);
    let shown: BTreeSet<_> = mentions
        .filter(|mention| mention.stance.status().is_none_or(|status| status.in_force()))
        .map(|mention| format!("{}/{}", mention.place.path, mention.place.rest))
        .filter_map(|file| {
            let (folder, name) = file.trim_end_matches('/').rsplit_once('/')?;
            let is_stock = place::is_capital_markdown(name);
            Some((folder.to_owned(), extension(name).filter(|_| !is_stock)?.to_owned()))
        })
        .collect();
    let said: Vec<_> = surveys.iter().flat_map(|survey| &survey.contract.file_types).collect();
    for mut facts in statements.of_kind(Kind::Path) {
        let (capability, folder) = (facts[0].capability, facts[0].name.clone());
        if !IN_FOLDERS.contains(&capability) || facts[0].layout.is_none() {
            continue;
        }
        let (types, only_shown) = of_folder(capability, &folder, &shown, &said);
        for fact in &mut facts {
            let is_stated = |layout: &String| {
                layout.starts_with('<') || types.iter().any(|own| *layout == format!("*.{own}"))
            };
            if let Some(first) =
                types.first().filter(|_| !fact.layout.as_ref().is_some_and(is_stated))
            {
                fact.layout = Some(format!("*.{first}"));
            }
            fact.attributes.file_types.clone_from(&types);
            fact.types_only_shown = only_shown;
        }
    }
}

/// A folder's file types, and whether no sentence states any of them.
fn of_folder<'a>(
    capability: Capability,
    folder: &str,
    shown: &'a BTreeSet<(String, String)>,
    said: &[&'a FileType],
) -> (Vec<String>, bool) {
    let mut support = BTreeMap::<&str, Support>::new();
    for (parent, extension) in shown {
        if parent == folder || place::is_under(parent, folder) {
            support.entry(extension).or_default().shown_inside = true;
        } else if place::leaf(parent) == place::leaf(folder) {
            support.entry(extension).or_default().shown_in_sibling = true;
        }
    }
    for FileType { extension, beside, in_words, denied, general, .. } in said {
        let (own, is_beside) = (
            support.entry(extension).or_default(),
            beside.iter().any(|path| path == folder || path == place::leaf(folder)),
        );
        let is_general = *general == Some(capability)
            && !denied
            && beside
                .iter()
                .all(|path| !path.contains('/') || place::leaf(path) == place::leaf(folder));
        own.denied |= *denied && is_beside;
        own.written_beside |= is_beside && !in_words;
        own.named_beside |= is_beside && *in_words;
        own.written |= is_general && !in_words;
        own.named |= is_general && *in_words;
    }
    let is_own =
        |it: &Support| !it.denied && (it.shown_inside || it.written_beside || it.named_beside);
    let has_rival = support.values().any(is_own);
    let has_own_double = support.iter().any(|(name, it)| name.contains('.') && is_own(it));
    let has_sibling = support.values().any(|it| it.shown_in_sibling);
    let has_longer =
        support.iter().any(|(name, it)| name.contains('.') && (is_own(it) || it.written));
    let taken = support.into_iter().filter_map(|(extension, own)| {
        let has_rival = (has_rival || has_sibling && !own.shown_in_sibling)
            && (has_own_double || !extension.contains('.'));
        let own = Support { has_rival, has_longer: has_longer && extension == "md", ..own };
        Score::of(SUPPORT, &own).is_taken().then(|| {
            (
                extension.to_owned(),
                own.written_beside || own.named_beside || own.written || own.named,
            )
        })
    });
    let (types, stated): (Vec<_>, Vec<_>) = taken.unzip();
    (types, !stated.is_empty() && !stated.contains(&true))
}
