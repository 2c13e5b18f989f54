//! The extensions of the files that are read from a folder of rules, commands or subagents. Any
//! ending can be one, since a list of known endings would pass a new one on as some other.

use std::collections::BTreeMap;
use std::ops::Range;

use super::details;
use crate::extract::Survey;
use crate::extract::contract::{SIGNS, Sign, signs};
use crate::extract::layout::{Layout, Passage};
use crate::extract::paths::{PathMention, capability_of_file};
use crate::extract::signal::{Score, signals};
use crate::extract::statements::Statements;
use crate::extract::topic::Authority;
use crate::fact::{Capability, Evidence, Fact, Kind};
use crate::language::place::{self, Place};
use crate::language::{Cue, Sentence, Stance};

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
    ShownInTwin,
    Shown,
    Beside,
    Denied,
}

/// All that speaks of one extension for one folder, and the strongest that speaks of any other.
pub struct Support<'a> {
    forms: &'a [(TypeForm, &'a Evidence)],
    rival: Option<TypeForm>,
    /// Whether a longer one, such as `prompt.md`, ends in it.
    has_longer: bool,
}

impl Support<'_> {
    fn has(&self, form: TypeForm) -> bool {
        self.forms.iter().any(|&(own, _)| own == form)
    }
}

signals! { pub SUPPORT: Support<'_> = |it @ &Support { rival, has_longer, .. }| {
    /// Most extensions are those of other files.
    presumption: -3 if true;
    /// The docs show such a file in the folder, or in that of the same name in another scope.
    shown: 6 if it.has(TypeForm::Shown) || it.has(TypeForm::ShownInTwin);
    /// One sentence names the folder and the extension, or its format.
    said_of_the_folder: 8 if it.has(TypeForm::Beside);
    /// The capability's own page gives it, or names its format.
    on_own_page: 6 if it.has(TypeForm::Named) || it.has(TypeForm::Written) || it.has(TypeForm::Listed);
    /// The docs give the folder another extension, and this one only in passing.
    outranked: -5 if rival >= Some(TypeForm::ShownInTwin) && it.forms.iter().all(|own| own.0 < TypeForm::Listed);
    /// Only a sample has it, and a sentence gives the folder another.
    only_shown: -1 if rival == Some(TypeForm::Beside) && it.forms.iter().all(|own| matches!(own.0, TypeForm::Shown | TypeForm::ShownInTwin));
    /// It is only the end of a longer extension.
    part_of_longer: -20 if has_longer && !it.has(TypeForm::Beside);
    /// The docs say that such files are not read.
    denied: -40 if it.has(TypeForm::Denied);
}}

pub fn collect(layout: &Layout<'_>) -> Vec<FileType> {
    let mut found = Vec::new();
    for (passage, context) in layout.stating() {
        let Some(topic) = context.topic else { continue };
        let is_own =
            IN_FOLDERS.contains(&topic) && context.authority(topic) <= Authority::LikelyPage;
        let has_ending = |it: &Sentence<'_>| it.terms().any(|term| term.starts_with(['.', '*']));
        for sentence in passage.sentences().filter(|sentence| is_own || has_ending(sentence)) {
            for (extension, form) in in_sentence(passage, sentence) {
                // A double ending counts wherever it names its capability.
                let named = || capability_of_file(&format!(".{extension}"), layout.vocabulary);
                let paths = sentence.terms().filter_map(Place::parse).map(|place| place.path);
                found.push(FileType {
                    extension: extension.to_owned(),
                    beside: paths.collect(),
                    general: if extension.contains('.') {
                        named()
                    } else {
                        is_own.then_some(topic)
                    },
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
    let text = sentence.text;
    let hits = SIGNS.scan(text, &sentence.code);
    let of_files = hits.iter().any(|hit| hit.classes.has(Sign::File));
    let written = |term: &Range<usize>| {
        let ending = text[term.clone()].trim_start_matches('*');
        let extension = extension(ending).filter(|own| own.len() + 1 == ending.len())?;
        // A dot file's name is written as an ending is.
        let noun = hits.iter().find(|hit| hit.range.start == sentence.run(term.clone()).end + 1);
        let is_ending = place::extension(&format!("x{ending}")).is_some()
            || extension.len() <= LONGEST / 2 && noun.is_some_and(|it| it.classes.has(Sign::File));
        let rest = sentence.cues_in(term.end..sentence.clause(term.clone()).end);
        let is_subject = sentence.code[0] == *term && !sentence.cues.has(Cue::Condition);
        let lead = passage.lead.sentence().filter(|_| term.len() == text.len());
        let form = match sentence.stance(term.clone()) {
            Stance::Denies | Stance::Removes => TypeForm::Denied,
            _ if is_subject && rest.has(Cue::NotAfter) => TypeForm::Denied,
            _ if lead.is_some_and(|it| names_format(it.text)) => TypeForm::Listed,
            // The patterns in an example are for the user's own files.
            _ if sentence.cues.has(Cue::Example) && text[term.clone()].starts_with('*') => {
                return None;
            }
            _ if of_files => TypeForm::Written,
            _ => return None,
        };
        is_ending.then_some((extension, form))
    };
    let named = hits.windows(2).filter_map(|pair| {
        let is_noun =
            pair[1].classes.has(Sign::File) && pair[0].range.end + 1 == pair[1].range.start;
        let format = FORMATS.iter().find(|(sign, _)| is_noun && pair[0].classes.has(*sign))?;
        Some((format.1, TypeForm::Named))
    });
    sentence.code.iter().filter_map(written).chain(named).collect()
}

fn names_format(lead: &str) -> bool {
    lead.ends_with(':') && signs(lead).any(&FORMATS.map(|(sign, _)| sign))
}

/// The extension of a file's name or of a bare ending. A double one is whole: `prompt.md`.
fn extension(name: &str) -> Option<&str> {
    let (_, whole) = name.split_once('.').filter(|_| !name.contains(['/', ' ']))?;
    let last = whole.rsplit('.').next()?;
    let is_double = last == "md" && whole.matches('.').count() == 1;
    let is_ending = last.len() <= LONGEST && last.starts_with(char::is_lowercase);
    (is_ending && last.chars().all(char::is_alphanumeric)).then_some(if is_double {
        whole
    } else {
        last
    })
}

/// The folder and the extension of a file that the docs show.
fn shown(mention: &PathMention) -> Option<(String, String, &Evidence)> {
    let file = format!("{}/{}", mention.place.path, mention.place.rest.trim_start_matches("**/"));
    let (folder, name) = file.trim_end_matches('/').rsplit_once('/')?;
    let is_read = mention.stance.status().is_none_or(|status| status.in_force());
    let is_plain = !place::is_capital_markdown(name) && !name.starts_with('.');
    let extension = extension(name).filter(|_| is_read && is_plain)?;
    Some((folder.to_owned(), extension.to_owned(), &mention.evidence))
}

impl FileType {
    /// What it does for one folder: nothing, where its sentence is about another.
    fn form_for(&self, folder: &Fact) -> Option<TypeForm> {
        let leaf = place::leaf(&folder.name);
        let is_other = |path: &String| path.contains('/') && place::leaf(path) != leaf;
        let is_general = self.general == Some(folder.capability)
            && !self.beside.iter().any(is_other)
            || self.beside.iter().any(|path| path == leaf);
        match self.form {
            form if self.beside.contains(&folder.name) => Some(form.max(TypeForm::Beside)),
            form => Some(form).filter(|_| is_general && form != TypeForm::Denied),
        }
    }
}

pub fn attach<'a>(surveys: &[&'a Survey], statements: &mut Statements<'a>) {
    let shown: Vec<_> = surveys.iter().flat_map(|survey| &survey.paths).filter_map(shown).collect();
    let mut judgements = Vec::new();
    for mut facts in statements.of_kind(Kind::Path) {
        let folder = &*facts[0];
        if !IN_FOLDERS.contains(&folder.capability) || folder.layout.is_none() {
            continue;
        }
        let mut by_type = BTreeMap::<&str, Vec<_>>::new();
        for (parent, extension, evidence) in &shown {
            let is_twin =
                parent.rsplit(['/', '.']).take(2).eq(folder.name.rsplit(['/', '.']).take(2));
            let form = if *parent == folder.name { TypeForm::Shown } else { TypeForm::ShownInTwin };
            if is_twin || place::is_under(parent, &folder.name) {
                by_type.entry(extension).or_default().push((form, *evidence));
            }
        }
        for said in surveys.iter().flat_map(|survey| &survey.contract.file_types) {
            if let Some(form) = said.form_for(folder) {
                by_type.entry(&said.extension).or_default().push((form, &said.evidence));
            }
        }
        by_type.values_mut().for_each(|forms| forms.sort_by(|a, b| b.0.cmp(&a.0)));
        let (mut types, mut is_stated) = (Vec::new(), false);
        for (&extension, forms) in &by_type {
            let others = by_type
                .iter()
                .filter(|(other, it)| **other != extension && it[0].0 != TypeForm::Denied);
            let is_longer = |other: &str| other.split_once('.').is_some_and(|it| it.1 == extension);
            let has_longer = others.clone().any(|(other, _)| is_longer(other));
            let rivals =
                others.filter(|(other, _)| other.contains('.') || !extension.contains('.'));
            let support = Support { forms, rival: rivals.map(|(_, it)| it[0].0).max(), has_longer };
            let score = Score::of(SUPPORT, &support);
            types.extend(score.is_taken().then(|| extension.to_owned()));
            is_stated |=
                score.is_taken() && (score.has("on_own_page") || support.has(TypeForm::Beside));
            judgements.push(details::judged(folder, extension, forms[0].1, score));
        }
        for fact in facts.iter_mut().filter(|_| !types.is_empty()) {
            let is_own = |layout: &String| types.iter().any(|own| *layout == format!("*.{own}"));
            let kept = fact.layout.take().filter(|it| it.starts_with('<') || is_own(it));
            fact.layout = kept.or_else(|| Some(format!("*.{}", types[0])));
            (fact.attributes.file_types, fact.types_only_shown) = (types.clone(), !is_stated);
        }
    }
    statements.judgements.extend(judgements);
}
