//! What the vendor changed between two scans.
//!
//! Comparing two extractions is not enough, since the rules can lose or gain a name while the docs
//! say the same. A change needs a cause in the difference between the old text and the new.

mod changes;
mod former_place;
mod gone;
mod grounds;
mod mention;
mod outline;
mod passage;
mod revised;
mod sections;
mod texts;
mod upgrade;

use std::collections::{BTreeMap, BTreeSet};

pub use self::changes::changes;
use self::gone::Absence;
pub(crate) use self::grounds::mark as mark_grounds;
pub(crate) use self::mention::has_new_mention;
pub use self::outline::{Glimpse, Outline};
pub(crate) use self::texts::ScanText;
use self::texts::Texts;
use crate::edition::Edition;
use crate::extract::Extractor;
use crate::finding::Finding;
pub use crate::model::change::{Change, ChangeKind, SectionChange};
use crate::model::selector::Selector;

/// What a scan knows besides the two texts.
pub(crate) struct Circumstances<'a> {
    pub extractor: &'a Extractor,
    /// Whether the rules have changed since the last scan.
    pub upgraded: bool,
    /// Pages that the last scan passed over, and that are not known to have changed since.
    pub overlooked: &'a BTreeSet<String>,
    /// Pages that held facts and cannot be read, and whose facts the maintainer keeps.
    pub unread_pages: &'a BTreeSet<String>,
    /// Gives the reason why a link on a page, by that page's URL, leads to nothing readable.
    pub broken_link: &'a dyn Fn(&str, &str) -> Option<String>,
    /// The facts that the maintainer has dropped.
    pub ignored: &'a [Selector],
    pub unreadable: UnreadPolicy,
}

/// What to do with facts whose place in the docs can no longer be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnreadPolicy {
    /// Judge nothing: the scan is incomplete.
    #[default]
    Refuse,
    /// Keep them as unconfirmed.
    Keep,
    /// Let them go.
    Drop,
}

impl UnreadPolicy {
    /// The two ways out of a refusal.
    pub(crate) const WAYS_OUT: &str = "scan again later; if it lasts, scan once with \
        --keep-unread to keep those facts as unconfirmed, or with --allow-shrink to let them go";
}

/// How a scan stands to the last one.
#[derive(Clone, Debug, Default)]
pub struct Drift {
    /// The last edition with the changes of reading made. What differs from it is the vendor's.
    pub baseline: Edition,
    /// The sections whose words differ.
    pub sections: Vec<SectionChange>,
    /// Whether words that the spec quotes or rests on have changed, so that the old spec cannot
    /// simply get a new date.
    pub grounds_changed: bool,
    /// Says where platspec cannot tell its own changes from the vendor's.
    pub caveat: Option<Finding>,
}

/// Decides each difference between the last scan and this extraction, and gives the edition that
/// the docs now bear out. Fails with the places that held facts and cannot be read.
pub(crate) fn settle(
    last: ScanText<'_>,
    now: ScanText<'_>,
    known: &Circumstances<'_>,
) -> Result<(Edition, Drift), Vec<Finding>> {
    let reread = known.upgraded.then(|| upgrade::reread(last, now, known.extractor)).flatten();
    let old = reread.as_ref().map_or(last, |reread| reread.text(last));
    let texts = Texts::new(old, now, known);
    // Without the old text to read again, an upgrade shows in what differs on unchanged sections.
    let other_rules = known.upgraded && reread.is_none();

    let mut baseline = Edition { facts: Vec::new(), ..old.edition.clone() };
    let mut edition = Edition { facts: Vec::new(), ..now.edition.clone() };
    let mut unread = BTreeMap::<String, Vec<&str>>::new();
    for [was, is] in changes::pairs(Some(old.edition), now.edition) {
        let (mut before, mut after) = (was.cloned(), is.cloned());
        match [was, is].map(|fact| fact.filter(|fact| fact.status.in_force())) {
            [None, None] => {}
            [None, Some(new)] if revised::is_new_reading(was, new, &texts) => {
                before = after.clone()
            }
            [None, Some(_)] => {}
            [Some(old), _] if known.ignored.iter().any(|named| named.matches(old)) => {}
            [Some(old), Some(new)] => match revised::fact(old, new, &texts, other_rules) {
                Ok((read, kept)) => (before, after) = (Some(read), Some(kept)),
                Err(place) => unread.entry(place).or_default().push(&old.name),
            },
            [Some(old), None] if other_rules && !old.unconfirmed && texts.is_untouched(old) => {
                before = after.clone()
            }
            [Some(old), None] => match gone::explain(old, is, &texts) {
                Absence::Retired(fact) | Absence::Unconfirmed(fact) => after = Some(fact),
                Absence::Unread(place) => unread.entry(place).or_default().push(&old.name),
                Absence::Removed => {}
            },
        }
        baseline.facts.extend(before);
        edition.facts.extend(after);
    }
    if !unread.is_empty() {
        return Err(unread
            .into_iter()
            .map(|(place, names)| gone::refusal(&place, &names))
            .collect());
    }
    let stayed: Vec<_> = edition.facts.iter().filter_map(gone::doubt).collect();
    for doubt in &mut edition.doubts {
        let same_sort = stayed
            .iter()
            .filter(|own| (own.capability, own.kind) == (doubt.capability, doubt.kind));
        let asked: Vec<_> = same_sort.flat_map(|own| &own.names).collect();
        doubt.names.retain(|name| !asked.contains(&name));
    }
    edition.doubts.retain(|doubt| !doubt.names.is_empty());
    edition.doubts.splice(..0, stayed);
    revised::ratings(&mut baseline, &mut edition, &texts, other_rules);

    let sections = sections::changed(&texts, &edition);
    let grounds_changed = sections::have_grounds_changed(&texts);
    let has_gaps = reread.as_ref().is_some_and(|reread| reread.has_gaps);
    let lacks_text = other_rules || has_gaps && !changes(Some(&baseline), &edition).is_empty();
    let caveat =
        known.upgraded.then(|| upgrade::caveat(lacks_text, &edition, last, known)).flatten();
    Ok((edition, Drift { baseline, sections, grounds_changed, caveat }))
}
