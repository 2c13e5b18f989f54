//! The extensions of the files that are read from a folder of rules, commands or subagents. Any
//! ending can be one, since a list of known endings would pass a new one on as some other.

use std::collections::BTreeMap;
use std::ops::Range;

use super::details;
use crate::extract::Survey;
use crate::extract::contract::{SIGNS, Sign, Signs, signs};
use crate::extract::layout::{Layout, Passage};
use crate::extract::paths::PathMention;
use crate::extract::signal::{Score, signals};
use crate::extract::statements::Statements;
use crate::extract::topic::Authority;
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::language::place::{self, Place};
use crate::language::{Cue, Sentence, Stance, Vocabulary};
use TypeForm::*;

/// The capabilities whose folders hold plain files.
const IN_FOLDERS: [Capability; 3] = [Capability::Rules, Capability::Commands, Capability::Agents];
/// The formats that the docs name in words.
const FORMATS: [(Sign, &str); 4] =
    [(Sign::Md, "md"), (Sign::Json, "json"), (Sign::Toml, "toml"), (Sign::Yaml, "yaml")];
/// The most letters of an extension.
const LONGEST: usize = 8;

/// An extension that a sentence gives for some files.
#[derive(Clone, Debug)]
pub struct FileType {
    extension: String,
    /// The paths in that sentence.
    beside: Vec<String>,
    /// The capability for all of whose folders it speaks.
    general: Option<Capability>,
    form: TypeForm,
    evidence: Evidence,
}

/// What the docs do with an extension, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum TypeForm {
    Named,
    Written,
    Listed,
    Shown,
    Beside,
    Denied,
}

/// The strongest that speaks of one extension for one folder, and of any other.
#[derive(Clone, Copy)]
pub struct TypeSupport<'a> {
    form: TypeForm,
    evidence: &'a Evidence,
    /// Whether a sentence gives it, and not only a sample.
    is_stated: bool,
    rival: Option<TypeForm>,
    /// Whether a longer one, such as `prompt.md`, ends in it.
    has_longer: bool,
}

signals! { pub SUPPORT: TypeSupport<'_> = |&TypeSupport { form, is_stated, rival, has_longer, .. }| {
    /// Most extensions are those of other files.
    presumption: -3 if true;
    /// The docs show such a file in the folder, or in that of the same name in another scope.
    shown: 6 if form == Shown;
    /// One sentence names the folder and the extension, or its format.
    said_of_the_folder: 8 if form == Beside;
    /// The capability's own page gives it, or names its format.
    on_own_page: 6 if form <= Listed;
    /// The docs give the folder another extension more plainly.
    outranked: -5 if form < Listed && rival > Some(form);
    /// Only a sample has it, and a sentence gives the folder another.
    only_shown: -1 if !is_stated && rival == Some(Beside);
    /// It is only the end of a longer extension.
    part_of_longer: -20 if has_longer && form < Beside;
    /// The docs say that such files are not read.
    denied: -40 if form == Denied;
}}

pub fn collect(layout: &Layout<'_>) -> Vec<FileType> {
    let mut found = Vec::new();
    for (passage, context) in layout.stating().filter(|(_, context)| context.topic.is_some()) {
        let own = context.topic.filter(|it| IN_FOLDERS.contains(it));
        let own = own.filter(|&it| context.authority(it) <= Authority::LikelyPage);
        let has_ending = |it: &Sentence<'_>| it.terms().any(|term| term.starts_with(['.', '*']));
        for sentence in passage.sentences().filter(|it| own.is_some() || has_ending(it)) {
            for (ending, form) in in_sentence(passage, sentence) {
                // A double ending looks like a dot file, unless it names its capability or is called one.
                let named = capability_of_ending(ending);
                let is_plain = !ending.contains('.') || signs(sentence.text).has(Sign::Ending);
                // So can a new one, which only the capability's own page can give.
                let is_known = place::extension(&format!("x.{ending}")).is_some();
                let own = own.filter(|&it| is_known || context.authority(it) == Authority::OwnPage);
                let paths = sentence.terms().filter_map(Place::parse).map(|place| place.path);
                found.push(FileType {
                    extension: ending.to_owned(),
                    beside: paths.collect(),
                    general: named.or(own.filter(|_| is_plain)),
                    form,
                    evidence: layout.evidence(passage.section, sentence.text),
                });
            }
        }
    }
    found
}

/// The endings that a sentence gives for files, as in "`.md` files" and "Markdown files".
fn in_sentence<'a>(passage: &Passage<'_>, sentence: &Sentence<'a>) -> Vec<(&'a str, TypeForm)> {
    let (text, hits) = (sentence.text, SIGNS.scan(sentence.text, &sentence.code));
    let is_before_noun =
        |end: usize| hits.iter().any(|it| it.classes.has(Sign::File) && it.range.start == end + 1);
    let of_files =
        hits.iter().any(|hit| hit.classes.has(Sign::File) || format(hit.classes).is_some());
    let is_coined = |ending: &str| capability_of_ending(ending).is_some();
    let written = |term: &Range<usize>| {
        let ending = text[term.clone()].trim_start_matches('*');
        let extension = extension(ending).filter(|own| own.len() + 1 == ending.len())?;
        // A dot file's name is written as an ending is.
        let is_short = extension.rsplit('.').next()?.len() <= LONGEST / 2;
        let is_known = place::extension(&format!("x{ending}")).is_some();
        (is_known || is_short && is_before_noun(sentence.run(term.clone()).end)).then_some(())?;
        let is_subject = sentence.code[0] == *term && !sentence.cues.has(Cue::Condition);
        let rest = sentence.cues_in(term.end..sentence.clause(term.clone()).end);
        let lead = passage.lead.sentence().filter(|_| term.len() == text.len());
        // The patterns in an example are for the user's own files.
        let is_example = sentence.cues.has(Cue::Example) && ending.len() < term.len();
        match sentence.stance(term.clone()) {
            Stance::Denies | Stance::Removes => Some((extension, Denied)),
            _ if is_subject && rest.has(Cue::NotAfter) => Some((extension, Denied)),
            _ if lead.is_some_and(|it| format(signs(it.text)).is_some()) => {
                Some((extension, Listed))
            }
            _ => ((of_files || is_coined(ending)) && !is_example).then_some((extension, Written)),
        }
    };
    let named = hits.iter().filter(|hit| is_before_noun(hit.range.end));
    let named = named.filter_map(|hit| Some((format(hit.classes)?, Named)));
    sentence.code.iter().filter_map(written).chain(named).collect()
}

/// The capability that a double ending is named for, as `agent.yaml` is.
fn capability_of_ending(ending: &str) -> Option<Capability> {
    let cues = Vocabulary::english().classes(ending.rsplit('.').nth(1)?);
    IN_FOLDERS.into_iter().find(|&capability| cues.touch(capability))
}

fn format(signs: Signs) -> Option<&'static str> {
    FORMATS.into_iter().find(|&(sign, _)| signs.has(sign)).map(|(_, extension)| extension)
}

/// The extension of a file's name or of a bare ending. A double one is whole: `prompt.md`.
fn extension(name: &str) -> Option<&str> {
    let (_, whole) = name.split_once('.')?;
    let is_word =
        |it: &str| it.starts_with(char::is_lowercase) && it.chars().all(char::is_alphanumeric);
    let last = whole.rsplit('.').next().filter(|last| last.len() <= LONGEST && is_word(last))?;
    Some(if whole.splitn(2, '.').all(is_word) { whole } else { last })
}

/// A file that the docs show, as what it says of its folder. `*.{a,b}` stands for two.
fn shown(mention: &PathMention) -> Option<Vec<(String, String, &Evidence)>> {
    let file = format!("{}/{}", mention.place.path, mention.place.rest.trim_start_matches("**/"));
    let (folder, name) = file.trim_end_matches('/').rsplit_once('/')?;
    let is_read = mention.stance.status().is_none_or(|status| status.in_force());
    let is_settings = Vocabulary::english().classes(name).has(Cue::Config);
    let is_stock = place::is_capital_markdown(name) || name.starts_with('.') || is_settings;
    (is_read && !is_stock).then_some(())?;
    let (stem, endings) =
        name.strip_suffix('}').and_then(|it| it.rsplit_once('{')).unwrap_or(("", name));
    let typed = |ending: &str| {
        let name = format!("{stem}{}", ending.trim());
        Some((folder.to_owned(), extension(&name)?.to_owned(), &mention.evidence))
    };
    endings.split(',').map(typed).collect()
}

impl FileType {
    /// What it does for one folder: nothing, where its sentence is about another.
    fn form_for(&self, folder: &Fact) -> Option<TypeForm> {
        if self.beside.contains(&folder.name) {
            return Some(self.form.max(Beside));
        }
        let leaf = place::leaf(&folder.name);
        let is_other = |path: &String| path.contains('/') && place::leaf(path) != leaf;
        let is_own = self.general == Some(folder.capability) && !self.beside.iter().any(is_other);
        Some(self.form).filter(|&it| it != Denied && (is_own || self.beside.contains(&leaf.into())))
    }
}

/// What speaks of each extension for a folder.
fn supports<'a>(
    folder: &Fact,
    surveys: &[&'a Survey],
    shown: &[(String, String, &'a Evidence)],
) -> BTreeMap<String, TypeSupport<'a>> {
    let end = |path| str::rsplit(path, ['/', '.']).take(2);
    let leaf = place::leaf(&folder.name);
    let is_inside = |it: &'_ str| {
        let is_twin = it.rsplit(['/', '.']).take(2).eq(end(&folder.name));
        is_twin && !it.starts_with(char::is_lowercase) || place::is_under(it, &folder.name)
    };
    // `rules/*.md` is about any folder of that name which has no file of its own shown.
    let has_own = shown.iter().any(|it| is_inside(&it.0));
    let inside = shown.iter().filter(|it| if has_own { is_inside(&it.0) } else { it.0 == leaf });
    let said = surveys.iter().flat_map(|survey| &survey.contract.file_types);
    let said: Vec<_> = said.filter_map(|it| Some((it, it.form_for(folder)?))).collect();
    // "Markdown files" are those that end in `.mdx`, where the docs write that.
    let is_refined = |format: &FileType| {
        let mut written = said.iter().filter(|(it, form)| it.form != Named && *form != Denied);
        format.form == Named
            && written.any(|(it, _)| {
                it.extension.strip_prefix(&format.extension).is_some_and(|rest| !rest.is_empty())
            })
    };
    let said = said.iter().filter(|(it, _)| !is_refined(it));
    let said = said.map(|&(it, form)| (&it.extension, form, &it.evidence));
    let mut found: Vec<_> = inside.map(|it| (&it.1, Shown, it.2)).chain(said).collect();
    // Docs often show a file in only one of several folders of the same name.
    if found.is_empty() {
        let alike = shown.iter().filter(|it| place::leaf(&it.0) == leaf);
        found.extend(alike.map(|it| (&it.1, Shown, it.2)));
    }
    let mut all = BTreeMap::new();
    for (extension, form, evidence) in found {
        let new = TypeSupport { form, evidence, is_stated: false, rival: None, has_longer: false };
        let own = all.entry(extension.clone()).or_insert(new);
        let is_stated = own.is_stated || form != Shown;
        *own = TypeSupport { is_stated, ..if form > own.form { new } else { *own } };
    }
    for (other, TypeSupport { form, .. }) in
        all.clone().into_iter().filter(|it| it.1.form != Denied)
    {
        for (extension, own) in all.iter_mut().filter(|(extension, _)| **extension != other) {
            own.has_longer |= other.split_once('.').is_some_and(|(_, end)| end == extension);
            own.rival =
                own.rival.max((other.contains('.') || !extension.contains('.')).then_some(form));
        }
    }
    all
}

pub fn attach<'a>(surveys: &[&'a Survey], statements: &mut Statements<'a>) {
    let shown: Vec<_> =
        surveys.iter().flat_map(|survey| &survey.paths).filter_map(shown).flatten().collect();
    let mut judgements = Vec::new();
    let folders = statements.of_kind(Kind::Path).filter(|facts| facts[0].layout.is_some());
    for facts in folders.filter(|facts| IN_FOLDERS.contains(&facts[0].capability)) {
        let (mut types, mut is_stated) = (Vec::new(), false);
        for (extension, support) in supports(facts[0], surveys, &shown) {
            let score = Score::of(SUPPORT, &support);
            is_stated |= score.is_taken() && support.is_stated;
            types.extend(score.is_taken().then(|| extension.clone()));
            judgements.push(details::judged(facts[0], &extension, support.evidence, score));
        }
        for fact in facts.into_iter().filter(|_| !types.is_empty()) {
            let is_own = |layout: &String| types.iter().any(|own| *layout == format!("*.{own}"));
            let kept = fact.layout.take().filter(|it| it.starts_with('<') || is_own(it));
            fact.layout = kept.or_else(|| Some(format!("*.{}", types[0])));
            (fact.attributes.file_types, fact.types_only_shown) = (types.clone(), !is_stated);
        }
    }
    statements.judgements.extend(judgements);
}
