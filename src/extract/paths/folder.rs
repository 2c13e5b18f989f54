//! File names that their sentence or lead-in puts into a folder, as in "a `name.md` in `.tool`".

use std::ops::Range;

use super::naming::is_rc;
use crate::extract::layout::at_most;
use crate::extract::words::Word;
use crate::language::endings::is_plural;
use crate::language::place::{Place, extension};
use crate::language::{Cue, Sentence};

/// The most words between a file and its folder, and between that folder and another.
const HOLDING: usize = 9;
const JOINING: usize = 5;

/// Reads a term as a path, in two more ways than [`Place::parse`] dares without a context.
pub fn parse(term: &str) -> Option<Place> {
    // Whatever `<dir>` is in `<dir>/.tool/rules`, a project can be one.
    let in_any_folder = || {
        let (_, rest) =
            term.strip_prefix('<')?.split_once(">/.").filter(|(_, rest)| rest.contains('/'))?;
        Place::parse(&format!("./.{rest}"))
    };
    let is_rc = is_rc(term) && term.bytes().all(|b| b.is_ascii_lowercase());
    let rc = || is_rc.then(|| Place { path: term.to_owned(), rest: String::new(), rooted: false });
    Place::parse(term).or_else(in_any_folder).or_else(rc)
}

/// The paths that a term stands for: itself, or its name in each folder that is said to hold it.
pub fn spelled_out(
    sentence: &Sentence<'_>,
    term: &Range<usize>,
    lead: Option<&Sentence<'_>>,
) -> Vec<String> {
    let name = &sentence.text[term.clone()];
    if name.starts_with('.')
        && !name.starts_with("./")
        && name.contains('/')
        && is_at_home(sentence, term)
    {
        return vec![format!("~/{name}")];
    }
    let is_subfolder = is_plural(name) && Word::Folder.starts(&sentence.text[term.end..]);
    let relative =
        !name.starts_with(['~', '/', '.', '-', '$', '<', '%', '{']) && !name.contains(' ');
    let place = parse(name);
    if !relative || place.as_ref().map_or(!is_subfolder, |place| place.rooted) {
        return Vec::from_iter(place.map(|_| name.to_owned()));
    }
    let listed_in =
        lead.filter(|lead| lead.code.len() == 1 && lead.cues.has(Cue::Package) && term.start == 0);
    let listed_in = listed_in.and_then(|lead| folder(lead.terms().next()?));
    let mut paths: Vec<_> =
        holders(sentence, term).chain(listed_in).map(|folder| format!("{folder}/{name}")).collect();
    if paths.is_empty() || is_also_at_root(sentence, term) {
        paths.push(name.to_owned());
    }
    paths
}

/// The path of a term that names a folder from the project root or the home folder.
fn folder(term: &str) -> Option<String> {
    let Place { path, rest, .. } = Place::parse(term)?;
    (path.starts_with(['.', '~']) && extension(&path).is_none() && rest.len() < 2).then_some(path)
}

/// The folders that follow an "in", in the term's clause and with no other file in between.
fn holders<'a>(
    sentence: &'a Sentence<'_>,
    term: &Range<usize>,
) -> impl Iterator<Item = String> + 'a {
    let (clause, run) = (sentence.clause(term.clone()), sentence.run(term.clone()));
    let (mut from, mut holds) = (clause.start, false);
    let terms = sentence.code.iter().filter(move |code| clause.contains(&code.start));
    let own = term.start;
    terms.filter_map(move |code| {
        let gap =
            &sentence.text[std::mem::replace(&mut from, code.end).min(code.start)..code.start];
        let cues = sentence.cues_in(code.start - gap.len()..code.start);
        let inside = Word::Inside.is_in(gap) && !cues.has(Cue::Not);
        let also = holds && at_most(JOINING, gap) && cues.has(Cue::Joiner);
        let folder = folder(&sentence.text[code.clone()]);
        // A folder that comes first holds the file only if it is the product's home.
        let near = if code.start > own {
            at_most(HOLDING, gap) && (also || from_term(sentence, run.end, code.start))
        } else {
            folder.as_ref().is_some_and(|f| f.starts_with('~') && f.matches('/').count() == 1)
        };
        holds = folder.is_some() && (inside || also) && near;
        folder.filter(|_| holds)
    })
}

/// Whether no other code term stands between two places.
fn from_term(sentence: &Sentence<'_>, from: usize, to: usize) -> bool {
    !sentence.code.iter().any(|code| code.start >= from && code.end <= to)
}

/// "At the project root or in `.tool`".
fn is_also_at_root(sentence: &Sentence<'_>, term: &Range<usize>) -> bool {
    let next = sentence.code.iter().find(|code| code.start > term.end);
    let gap = sentence.cues_in(term.end..next.map_or(sentence.text.len(), |code| code.start));
    gap.has(Cue::Root) && gap.has(Cue::Joiner)
}

/// "In your home folder under `.tool/x`", or "`.tool/x` in your home folder" with no other root.
fn is_at_home(sentence: &Sentence<'_>, term: &Range<usize>) -> bool {
    let beside = sentence.hits.iter().filter(|hit| hit.classes.has(Cue::Home)).any(|home| {
        let gap = if home.range.end <= term.start {
            home.range.end..term.start
        } else {
            term.end..home.range.start
        };
        sentence.text.get(gap).is_some_and(|gap| at_most(1, gap) && !gap.contains([',', '(']))
    });
    beside && !sentence.cues.has(Cue::Root)
}
