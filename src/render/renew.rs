//! Brings an existing spec up to date from a fresh one: its blocks, its summary row and its date.

use super::edits::Edits;
use super::{SpecInput, placement};
use crate::finding::{Finding, Location, Rule, Severity};
use crate::rating::Level;
use crate::spec::block::GeneratedBlock;
use crate::spec::{Spec, front};
use crate::time::{Date, Freshness};

/// The spec with all but its date renewed, and the blocks that had to be kept. `former` gives the
/// spec that the last scan's facts make.
pub(super) fn content<'a>(
    file: &str,
    spec: &Spec,
    fresh: &Spec,
    former: impl Fn() -> Option<&'a Spec>,
    input: SpecInput<'_>,
) -> (String, Vec<Finding>) {
    let mut edits = Edits::of(&spec.text);
    summary_row(spec, input, &mut edits);

    let mut findings = Vec::new();
    for block in &spec.blocks {
        let new = fresh.block(&block.name);
        // Where the marker cannot vouch for a formatted block, the templates can.
        let reads_as = |other: Option<&GeneratedBlock>| {
            other.is_some_and(|other| block.reads_as(&spec.text, other))
        };
        let is_current = new.is_some_and(|new| block.is_written_as(new));
        let is_ours = block.is_intact(&spec.text)
            || reads_as(new)
            || !is_current && reads_as(former().and_then(|former| former.block(&block.name)));
        if !is_ours && !input.force {
            findings.push(edited(file, spec, block));
        } else if !is_ours || !is_current {
            // A block that the templates no longer have goes, since nothing would keep it true.
            edits
                .replace(block.whole.clone(), new.map_or("", |new| &fresh.text[new.whole.clone()]));
        }
    }
    placement::add_missing(spec, fresh, &mut edits);
    (edits.apply(), findings)
}

/// The spec with this `last_doc_scan`, and the Docs Fresh that follows from it.
pub(super) fn dated(spec: &Spec, date: Option<Date>, input: SpecInput<'_>) -> String {
    let mut edits = Edits::of(&spec.text);
    if spec.front.last_doc_scan != date {
        let (bytes, new) = front::stamp(&spec.text, date);
        edits.replace(bytes, new);
    }
    let cell = || {
        let table = spec.summary_table()?;
        table.cell(table.rows.first()?, "Docs Fresh")
    };
    if let Some((today, bytes)) = input.today.and_then(|today| Some((today, cell()?))) {
        let symbol = Freshness::of(date, input.max_age_days, today).symbol();
        let shown = Level::from_symbol(&spec.text[bytes.clone()]);
        if bytes.is_empty() || shown.is_some_and(|shown| shown.symbol() != symbol) {
            edits.replace(bytes, symbol);
        }
    }
    edits.apply()
}

/// A cell follows the docs if it is ❓ or equals the last scan's rating.
fn summary_row(spec: &Spec, input: SpecInput<'_>, edits: &mut Edits<'_>) {
    let Some(table) = spec.summary_table() else { return };
    for (capability, shown, bytes) in spec.summary() {
        let level = input.snapshot.edition.level(capability);
        let last = input.last.map(|edition| edition.level(capability));
        let follows = shown == Level::Unknown || Some(shown) == last;
        if follows && level != shown && (level != Level::Unknown || table.is_ours(&spec.text)) {
            edits.replace(bytes, level.symbol());
        }
    }
}

fn edited(file: &str, spec: &Spec, block: &GeneratedBlock) -> Finding {
    let message = format!("the generated block `{}` was edited by hand, and is kept", block.name);
    Finding::new(Severity::Error, Rule::EditedBlock, message)
        .at(Location::of(file, &spec.text, block.whole.clone()))
        .with_help("move your text outside the markers, then overwrite the block with `--force`")
}
