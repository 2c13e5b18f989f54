//! The rule on placeholders: a command written for one agent keeps that agent's syntax.

use std::ops::Range;

use super::conventions::{ALL_ARGUMENTS, ANY_NAME, NAMED_INPUT};
use super::inspection::{Inspection, NameSpot, citing, error_if};
use super::parse::DataNode;
use crate::edition::Edition;
use crate::fact::{Capability, Fact, Kind, Status};
use crate::finding::{Finding, Rule};

/// How many placeholders of one file are looked at.
const MOST_PLACEHOLDERS: usize = 200;

/// The placeholder to write for one argument called `name`, and whether users type that name.
pub(crate) fn placeholder(edition: &Edition, name: &str) -> Option<(String, bool)> {
    let fact = preferred(edition.in_force(Kind::Argument))?;
    Some((fact.name.replace(ANY_NAME, name), fact.name.contains(ANY_NAME)))
}

/// Of the documented placeholders, the one for all arguments, else a named one, else the first.
fn preferred<'a>(facts: impl Iterator<Item = &'a Fact>) -> Option<&'a Fact> {
    facts.min_by_key(|fact| {
        let is_for_all = ALL_ARGUMENTS.contains(&&*fact.name);
        (
            fact.status != Status::Current,
            !is_for_all,
            !fact.name.contains(ANY_NAME),
            fact.name.len(),
        )
    })
}

/// How a placeholder starts, which tells one syntax from another.
fn syntax(placeholder: &str) -> Option<&'static str> {
    [NAMED_INPUT, "{{", "$"].into_iter().find(|start| placeholder.starts_with(start))
}

fn is_numbered(placeholder: &str) -> bool {
    matches!(placeholder.as_bytes(), [b'$', b'0'..=b'9'])
}

/// Whether a numbered placeholder is `$1`, outside code and braces. Others can be prices or a shell's.
fn is_first_in_prose(text: &str, spot: &NameSpot<'_>) -> bool {
    let before = &text[..spot.bytes.start];
    let count = |byte| memchr::memchr_iter(byte, before.as_bytes()).count();
    spot.word == "$1" && count(b'`').is_multiple_of(2) && count(b'{') == count(b'}')
}

/// The well-known placeholders in a part of a text.
fn placeholders(text: &str, part: Range<usize>) -> impl Iterator<Item = NameSpot<'_>> {
    let source = text.get(part.clone()).unwrap_or_default();
    memchr::memchr2_iter(b'$', b'{', source.as_bytes()).filter_map(move |at| {
        let rest = &source[at..];
        let word = match ALL_ARGUMENTS.into_iter().find(|own| rest.starts_with(own)) {
            Some(word) => word,
            None if rest.starts_with(NAMED_INPUT) => {
                &rest[..=rest.bytes().take(64).position(|byte| byte == b'}')?]
            }
            None => rest.get(..2).filter(|word| is_numbered(word))?,
        };
        // `$10`, `$1.50` and `$ARGUMENTS_FILE` are something else, and `\$1` is escaped.
        let after = &rest[word.len()..];
        let goes_on = after.starts_with(|c: char| c.is_alphanumeric() || c == '_')
            || after.strip_prefix(['.', ',']).is_some_and(|own| own.starts_with(char::is_numeric));
        let start = part.start + at;
        (!source[..at].ends_with('\\') && (word.ends_with('}') || !goes_on)).then(|| NameSpot {
            word,
            bytes: start..start + word.len(),
            shown_from: start,
        })
    })
}

/// Tests a command's body, or with none, its strings.
pub(super) fn check(inspection: &mut Inspection<'_>, tree: &DataNode, body: Option<usize>) {
    let Inspection { text, documented, file, .. } = *inspection;
    let known = documented.list(Capability::Commands, Kind::Argument).in_force();
    let Some(right) = preferred(known.clone()) else { return };
    let strings =
        tree.entries().iter().filter(|(_, value)| body.is_none() && value.text().is_some());
    let parts = strings.map(|(_, value)| value.bytes.clone()).chain(body.map(|at| at..text.len()));
    let fact_of = |word: &str| {
        let is_named = |fact: &&Fact| {
            fact.name.contains(ANY_NAME)
                && syntax(&fact.name) == syntax(word)
                && !word.starts_with("$A")
        };
        let mut facts = known.clone();
        match is_numbered(word) {
            true => facts.find(|fact| is_numbered(&fact.name)),
            false => facts.find(|fact| fact.name == word).or_else(|| known.clone().find(is_named)),
        }
    };
    let spots: Vec<_> =
        parts.flat_map(|part| placeholders(text, part)).take(MOST_PLACEHOLDERS).collect();
    // Beside the right placeholder, a foreign one is more likely a word about it, or for a shell.
    let has_right =
        spots.iter().any(|spot| fact_of(spot.word).is_some() && !is_numbered(spot.word));
    for spot in spots {
        if let Some(fact) = fact_of(spot.word) {
            inspection.uses(fact, spot.bytes.start);
            continue;
        }
        if has_right && is_numbered(spot.word) {
            continue;
        }
        let is_foreign = known.clone().all(|fact| syntax(&fact.name) != syntax(spot.word));
        let sure = is_foreign
            && !has_right
            && file.is_own
            && (!is_numbered(spot.word) || is_first_in_prose(text, &spot));
        let message = format!("the docs list no placeholder `{}`", spot.word);
        let finding = Finding::new(
            error_if(sure && documented.is_sure(right)),
            Rule::UnknownArgument,
            message,
        );
        let label = Some(format!("did you mean `{}`?", right.name));
        inspection.report(&spot, citing(right, Finding { label, ..finding }));
    }
}
