//! Each command from end to end, as a method of [`Project`](crate::Project).

mod check;
mod compare;
mod documents;
mod facts;
mod judge;
mod render;
mod review;
mod scan;
mod source;
mod specs;
mod status;
mod tables;

pub use check::CheckOptions;
pub use render::RenderOptions;
pub use scan::ScanOptions;
pub use source::Docs;

use crate::outcome::FileChange;
use crate::store::Edit;

/// The files that edits change. With `diffs`, specs and tables that exist show how.
fn file_changes<'a>(edits: impl IntoIterator<Item = &'a Edit>, diffs: bool) -> Vec<FileChange> {
    let change = |edit: &Edit| {
        let shown = diffs && !edit.file.starts_with("snapshots/");
        let diff = edit.before.as_deref().zip(edit.after.as_deref()).filter(|_| shown).map(
            |(before, after)| {
                let before = String::from_utf8_lossy(before);
                let diff = similar::TextDiff::from_lines(&*before, after);
                diff.unified_diff().context_radius(1).header(&edit.file, &edit.file).to_string()
            },
        );
        // The pages are many and of no interest one by one.
        let file = edit
            .file
            .find("/pages/")
            .filter(|_| !edit.durable)
            .map_or(&*edit.file, |at| &edit.file[..at + "/pages".len()]);
        FileChange { file: file.to_owned(), diff }
    };
    let mut changes: Vec<_> = edits.into_iter().filter(|edit| edit.differs()).map(change).collect();
    changes.dedup();
    changes
}
