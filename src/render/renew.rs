//! Brings an existing spec up to date from a fresh one: its blocks, its summary row and its date.

use super::edits::Edits;
use super::{Rendered, Subject, placement};
use crate::finding::{Finding, Location, Severity};
use crate::rating::Level;
use crate::spec::block::Block;
use crate::spec::{Spec, front};

pub(super) fn spec(file: &str, spec: &Spec, fresh: &Spec, subject: Subject<'_>) -> Rendered {
    let mut edits = Edits::of(&spec.text);
    if let Some(date) = subject.stamp.filter(|&date| spec.front.last_doc_scan != Some(date)) {
        let (bytes, new) = front::stamp(&spec.text, date);
        edits.replace(bytes, new);
    }
    summary_row(spec, subject, &mut edits);

    let mut findings = Vec::new();
    for block in &spec.blocks {
        let new = fresh.block(&block.name);
        let is_edited = block.is_edited(&spec.text);
        let is_current = |new: &Block| new.hash == Some(block.actual_hash(&spec.text));
        if is_edited && !subject.force && !new.is_some_and(is_current) {
            findings.push(edited(file, spec, block));
        } else if is_edited || new.is_none_or(|new| new.hash != block.hash) {
            // A block that the templates no longer have goes, since nothing would keep it true.
            edits
                .replace(block.whole.clone(), new.map_or("", |new| &fresh.text[new.whole.clone()]));
        }
    }
    placement::add_missing(spec, fresh, &mut edits);
    Rendered { text: edits.apply(), findings }
}

/// A cell follows the docs if it is ❓ or equals the last scan's rating.
fn summary_row(spec: &Spec, subject: Subject<'_>, edits: &mut Edits<'_>) {
    let Some(table) = spec.summary_table() else { return };
    for (capability, shown, bytes) in spec.summary() {
        let level = subject.snapshot.edition.level(capability);
        let last = subject.last.map(|edition| edition.level(capability));
        let follows = shown == Level::Unknown || Some(shown) == last;
        if follows && level != shown && (level != Level::Unknown || table.is_ours(&spec.text)) {
            edits.replace(bytes, level.symbol());
        }
    }
    let cell = table.rows.first().and_then(|row| table.cell(row, "Docs Fresh"));
    if let (Some(bytes), Some(freshness)) = (cell, subject.freshness) {
        let shown = Level::from_symbol(&spec.text[bytes.clone()]);
        if bytes.is_empty() || shown.is_some_and(|shown| shown.symbol() != freshness.symbol()) {
            edits.replace(bytes, freshness.symbol());
        }
    }
}

fn edited(file: &str, spec: &Spec, block: &Block) -> Finding {
    let message = format!("the generated block `{}` was edited by hand, and is kept", block.name);
    Finding::new(Severity::Error, "edited-block", message)
        .at(Location::of(file, &spec.text, block.whole.clone()))
        .with_help("move your text outside the markers, then overwrite the block with `--force`")
}
