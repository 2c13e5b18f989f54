//! Sections whose words differ, which can change a fact's meaning while the fact stays.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::grounds;
use super::outline::SectionOutline;
use super::passage::Digest;
use super::texts::{PageText, Spot, Texts};
use crate::edition::Edition;
use crate::model::change::{ChangeKind, SectionChange};

/// How many passages of a section are shown on each side, and how many words of each.
const PASSAGES_SHOWN: usize = 3;
const WORDS_SHOWN: usize = 30;
/// How many of those words come before the first one that differs.
const WORDS_BEFORE: usize = 12;

/// What differs on relevant pages. A page that either edition cites is shown by section, and a new
/// or removed one in one line. Any other page gets one line, if it has new code terms.
pub(super) fn changed<'a>(texts: &'a Texts<'a>, edition: &Edition) -> Vec<SectionChange> {
    if texts.old.is_empty() {
        return Vec::new();
    }
    let cited: BTreeSet<_> = [texts.last_edition, edition]
        .into_iter()
        .flat_map(Edition::citations)
        .map(|own| &*own.page)
        .collect();
    // A section that only moved, within its page or to another, is no change.
    let [old_sections, new_sections] = [&texts.old, &texts.new].map(|pages| {
        let sections = pages.values().flat_map(|page| &page.outline.sections);
        sections.map(|section| (section.content(), section)).collect::<FxHashMap<_, _>>()
    });
    let differing = |page: &PageText<'_>,
                     other: Option<&PageText<'_>>,
                     all: &FxHashMap<Digest, &SectionOutline>| {
        let is_kept = |own: &SectionOutline| {
            let mut beside = other.iter().flat_map(|other| &other.outline.sections);
            all.get(&own.content()).is_some_and(|it| it.reads_as(own))
                || beside.any(|it| it.reads_as(own))
        };
        let sections = &page.outline.sections;
        (0..sections.len()).filter(|&index| !is_kept(&sections[index])).collect::<Vec<_>>()
    };
    let whole = |change, page: &PageText<'_>, new_terms| SectionChange {
        new_terms,
        ..SectionChange::new(change, page.outline.url.clone())
    };

    let mut changes = Vec::new();
    for new in texts.new.values().filter(|page| texts.has_changed(page)) {
        let old = texts.before(new);
        let mut sections = differing(new, old, &old_sections);
        // A page that bore on no fact has no outline from then, and is not new for that.
        let spots = old.is_none().then(|| new.spots()).into_iter().flatten();
        let kept: Vec<_> = spots.filter(|spot| texts.was_there(spot)).collect();
        if !kept.is_empty() {
            sections.retain(|&index| !new.spots_in(index).all(|spot| texts.was_there(&spot)));
        }
        let is_whole =
            old.is_none() && kept.is_empty() && sections.len() == new.outline.sections.len();
        let terms = old.iter().flat_map(|old| &old.outline.sections).flat_map(|own| &own.terms);
        let terms: FxHashSet<&str> = terms
            .map(String::as_str)
            .chain(kept.iter().flat_map(|spot| spot.passage.code()))
            .collect();
        let new_terms = |index: usize| -> Vec<String> {
            new.outline.sections[index]
                .terms
                .iter()
                .filter(|own| !terms.contains(own.as_str()))
                .cloned()
                .collect()
        };
        let is_cited = cited.contains(new.id()) || old.is_some_and(|old| cited.contains(old.id()));
        if is_cited && !is_whole {
            for index in sections {
                let was =
                    old.and_then(|old| Some((old, new.outline.same_section(index, old.outline)?)));
                let change = section(was, Some((new, index)), texts);
                changes.push(SectionChange { new_terms: new_terms(index), ..change });
            }
            continue;
        }
        let new_terms: Vec<_> = sections.into_iter().flat_map(new_terms).collect();
        if is_cited || (old.is_some() || is_whole || !kept.is_empty()) && !new_terms.is_empty() {
            changes.push(whole(
                if is_whole { ChangeKind::Added } else { ChangeKind::Changed },
                new,
                new_terms,
            ));
        }
    }
    for old in texts.old.values().filter(|page| cited.contains(page.id())) {
        let new = texts.after(old.id());
        let sections = differing(old, new, &new_sections);
        if texts.known.unread_pages.contains(old.id()) {
            continue;
        } else if new.is_none() && sections.len() == old.outline.sections.len() {
            changes.push(whole(ChangeKind::Removed, old, Vec::new()));
            continue;
        }
        let is_lone = |&index: &usize| {
            new.is_none_or(|new| old.outline.same_section(index, new.outline).is_none())
        };
        changes.extend(
            sections
                .into_iter()
                .filter(is_lone)
                .map(|index| section(Some((old, index)), None, texts)),
        );
    }
    changes
}

type Side<'a> = Option<(&'a PageText<'a>, usize)>;

/// One section with the words that it lost and gained, those that are quoted first.
fn section<'a>(old: Side<'a>, new: Side<'a>, texts: &Texts<'_>) -> SectionChange {
    let differing = |side: Side<'a>, other: Side<'a>| -> Vec<String> {
        let Some((page, index)) = side else { return Vec::new() };
        let theirs =
            other.map_or(&[][..], |(page, index)| &page.outline.sections[index].passages.0);
        let is_quoted =
            |digest: Digest| page.outline.grounds.values().any(|own| own.0.contains(&digest));
        let mut spots: Vec<Spot<'_>> =
            page.spots_in(index).filter(|own| !theirs.contains(&own.passage.digest)).collect();
        spots.sort_by_key(|spot| !is_quoted(spot.passage.digest));
        spots.iter().map(|spot| spot.passage.text().plain).collect()
    };
    let (lost, gained) = (differing(old, new), differing(new, old));
    let (change, (page, index)) = match (old, new) {
        (Some(_), Some(new)) => (ChangeKind::Changed, new),
        (None, Some(new)) => (ChangeKind::Added, new),
        (Some(old), _) => (ChangeKind::Removed, old),
        (None, None) => unreachable!("a section is on one side at least"),
    };
    SectionChange {
        before: shown(&lost, &gained),
        after: shown(&gained, &lost),
        quoted: old.is_some_and(|(page, index)| has_lost_ground(page, index, texts)),
        ..SectionChange::new(change, page.outline.link(&page.outline.sections[index]))
    }
}

/// The first few passages, each cut down to where it differs from the likest one of the `others`.
fn shown(passages: &[String], others: &[String]) -> String {
    let cut = |passage: &String| {
        let words: Vec<_> = passage.split_whitespace().collect();
        let agreement = |other: &String| {
            let other: Vec<_> = other.split_whitespace().collect();
            match capture_diff_slices(Algorithm::Myers, &words, &other).first() {
                Some(&DiffOp::Equal { len, .. }) => len,
                _ => 0,
            }
        };
        let same = others.iter().take(PASSAGES_SHOWN).map(agreement).max().unwrap_or(0);
        let start = same.saturating_sub(WORDS_BEFORE).min(words.len().saturating_sub(WORDS_SHOWN));
        let end = words.len().min(start + WORDS_SHOWN);
        let gap = |is_cut: bool| is_cut.then_some("…");
        let shown = gap(start > 0).into_iter().chain(words[start..end].iter().copied());
        shown
            .chain(gap(end < words.len()))
            .map(|word| &word[..word.floor_char_boundary(200)])
            .collect::<Vec<_>>()
            .join(" ")
    };
    let more = passages.len().checked_sub(PASSAGES_SHOWN).filter(|&more| more > 0);
    let shown = passages.iter().take(PASSAGES_SHOWN).map(cut);
    shown.chain(more.map(|more| format!("({more} more)"))).collect::<Vec<_>>().join(" ¶ ")
}

/// Whether the old spec would be false on today's docs, or might be.
pub(super) fn have_grounds_changed(texts: &Texts<'_>) -> bool {
    let is_read = |page: &&str| !texts.known.unread_pages.contains(*page);
    let cited: BTreeSet<_> =
        texts.last_edition.citations().map(|own| &*own.page).filter(is_read).collect();
    cited.into_iter().any(|id| {
        texts.old.get(id).is_none_or(|page| {
            (0..page.outline.sections.len()).any(|index| has_lost_ground(page, index, texts))
        })
    })
}

/// Whether a section that the spec quotes or rests on has left its place, lost one of those
/// sentences, or lost or gained a code term or a number.
fn has_lost_ground(page: &PageText<'_>, index: usize, texts: &Texts<'_>) -> bool {
    let old = &page.outline.sections[index];
    let grounds = page.outline.grounds.values().flat_map(|own| &own.0);
    let held: Vec<_> = grounds.filter(|own| old.passages.0.contains(own)).collect();
    let mut citations = texts.last_edition.citations();
    let is_linked =
        citations.any(|own| own.page == page.id() && grounds::anchor(own) == old.anchor);
    if !is_linked && (held.is_empty() || !old.anchor.is_empty()) {
        return false;
    }
    let now = texts.new.get(page.id());
    let Some(new) = now.and_then(|now| {
        Some(&now.outline.sections[page.outline.same_section(index, now.outline)?])
    }) else {
        return true;
    };
    // Where the quoted sentences are not known, any difference may be in one of them.
    !new.reads_as(old)
        && (held.is_empty()
            || new.values != old.values
            || held.iter().any(|own| !new.passages.0.contains(own)))
}
