//! What a label says of the names under it or beside it: a heading, a header, a cell, a remark.

use std::ops::Range;

use super::layout::{Line, at_most};
use super::words::Word;
use crate::language::lexicon::words;
use crate::language::{Cue, Cues, Sentence, Stance, Vocabulary, sentences};
use crate::page::{Span, Style, Text};

/// A label with none of these leaves a name as it is.
const TELLING: [Cue; 5] =
    [Cue::Legacy, Cue::RemovedBefore, Cue::RemovedAfter, Cue::Planned, Cue::NotAfter];
/// The most words of a cell that only gives a status.
const STATUS: usize = 4;
/// The most words of a remark on a surface.
const SURFACE: usize = 6;
/// The most words of a heading that does.
const HEADING: usize = 5;

/// What the reader makes of a name with this label in brackets after it, unless it is asserted.
pub fn stance(label: &Sentence<'_>) -> Option<Stance> {
    if !label.cues.any(&TELLING) {
        return None;
    }
    let name = Span { range: 0..1, style: Style::Code };
    let plain = format!("x ({})", label.text.trim_end_matches(['.', ':']));
    let text = Text { plain, spans: vec![name], ..Text::default() };
    let stance = sentences(&text, Vocabulary::english()).first()?.stance(0..1);
    let is_legacy = label.cues.has(Cue::Legacy) && !label.cues.any(&[Cue::Not, Cue::Successor]);
    Some(stance)
        .filter(|&stance| stance != Stance::Asserts)
        .or(is_legacy.then_some(Stance::Deprecates))
}

/// The same, for a description that opens with its label: "Deprecated. Use the other."
pub fn opening_stance(description: &Sentence<'_>) -> Option<Stance> {
    let first =
        description.hits.first().filter(|hit| at_most(0, &description.text[..hit.range.start]))?;
    // "Ignored for remote agents" is about some cases, and "Deprecated since 2.0" about all.
    let alone = !description.text[first.range.end..].trim_start().starts_with(char::is_alphabetic);
    let opens = first.classes.any(&[Cue::Legacy, Cue::RemovedAfter])
        || alone && first.classes.any(&TELLING);
    opens.then(|| stance(description))?
}

/// The same, for a heading that is a label, and no sentence or question.
pub fn heading_stance(heading: &Line<'_>) -> Option<Stance> {
    stance(heading.sentences.first().filter(|label| {
        at_most(HEADING, label.text) && !label.is_question() && !Word::Copula.is_in(label.text)
    })?)
}

/// What a lead-in that ends in a colon does with the entries after it.
pub fn lead_stance(lead: &Sentence<'_>) -> Option<Stance> {
    let end = lead.text.len();
    let stance = lead.text.ends_with(':').then(|| lead.stance(end..end));
    stance.filter(|&stance| stance != Stance::Asserts)
}

/// What a column's header, or a cell such as "Legacy" beside it, does with a name in a row.
pub fn row_stance(header: &[Line<'_>], row: &[Line<'_>], column: usize) -> Option<Stance> {
    let is_status = |at: &usize| {
        *at != column && row[*at].text.code().next().is_none() && at_most(STATUS, row[*at].plain())
    };
    // Under "IDE", a "not supported" is about that alone.
    let is_general = |at: &usize| {
        *at == 0
            || header.get(*at).is_none_or(|head| {
                Word::Badge.is_in(head.plain()) || head.cues.has(Cue::Description)
            })
    };
    // Under "Deprecated", a yes or a version stands for that word.
    let is_ticked = |at: &usize| {
        let cell = &row[*at];
        cell.cues.has(Cue::Yes)
            || cell.plain().contains(|c: char| c.is_ascii_digit() || "✓✔✅".contains(c))
    };
    let ticked = (0..row.len()).filter(is_status).filter(is_ticked).filter_map(|at| header.get(at));
    let cells =
        (0..row.len()).filter(is_status).filter(is_general).map(|at| &row[at]).chain(ticked);
    header.get(column).into_iter().chain(cells).find_map(|label| stance(label.sentences.first()?))
}

/// An entry's stance, unless it holds only somewhere: "`x` (not supported on Windows)".
pub fn unless_local(stance: Stance, entry: &Line<'_>, name: &Range<usize>) -> Stance {
    let text = entry.sentences[0].text.get(name.end..).unwrap_or_default();
    let place = words(text).find(|word| Word::Somewhere.is_in(&text[word.clone()]));
    let is_place =
        |rest: &str| !rest.contains(|c: char| c.is_ascii_digit()) && !Word::Version.is_in(rest);
    let is_local = matches!(stance, Stance::Denies | Stance::Removes)
        && entry.text.spans.iter().all(|span| span.style != Style::Struck)
        && place.is_some_and(|word| {
            is_place(&text[word.end..]) && at_most(STATUS, &text[..word.start])
        });
    if is_local { Stance::Asserts } else { stance }
}

/// The surfaces that these cues name.
pub fn surfaces(cues: Cues) -> Vec<String> {
    SURFACES.iter().filter(|(cue, _)| cues.has(*cue)).map(|&(_, name)| name.to_owned()).collect()
}

const SURFACES: [(Cue, &str); 2] = [(Cue::Cli, "CLI"), (Cue::Ide, "IDE")];

/// The surface that a remark confines a name to: "CLI only", "not supported in the IDE".
pub fn confined_to(remark: &str) -> Vec<String> {
    let cues = Vocabulary::english().classes(remark);
    let [named] = &surfaces(cues)[..] else { return Vec::new() };
    let denied = cues.any(&[Cue::Not, Cue::NotAfter, Cue::NotBefore]);
    let confines = Word::Confining.fills(remark) || denied && at_most(SURFACE, remark);
    let left = SURFACES.iter().filter(|(_, name)| confines && (name == named) != denied);
    left.map(|&(_, name)| name.to_owned()).collect()
}

/// The words in brackets that a text starts with, and what follows them.
pub fn remark(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', ':']);
    text.strip_prefix('(').and_then(|rest| rest.split_once(')')).unwrap_or(("", text))
}
