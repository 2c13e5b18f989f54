//! `vendor_text = false` keeps the vendor's words out of every file.

use super::heron::*;
use crate::sandbox::Sandbox;

/// The files that hold four words in a row from a sentence of the docs.
fn quoting(project: &Sandbox) -> Vec<String> {
    let docs = pages(&EARLY).map(|(_, page)| page).concat();
    let sentences =
        docs.split(['.', '|', '\n', '`']).map(|s| s.split_whitespace().collect::<Vec<_>>());
    let phrases: Vec<_> = sentences
        .flat_map(|words| words.windows(4).map(|w| w.join(" ")).collect::<Vec<_>>())
        .collect();
    let mut files = project.project_files();
    files.retain(|_, text| phrases.iter().any(|phrase| text.contains(phrase)));
    files.into_keys().collect()
}

#[test]
fn turning_it_off_takes_out_every_quote_and_page_and_leaves_links() {
    let project = Sandbox::heron_scanned();
    assert!(quoting(&project).len() > 2);
    project.write("snapshots/heron/pages/unlisted.md", hooks(&EARLY));
    project.write("platspec.toml", "vendor_text = false\n");
    assert_eq!(project.apply_on(LATER).exits(0).scanned()["outcome"], "clean");
    project.write("status.html", project.line("status --format html").exits(0).stdout);
    assert_eq!(quoting(&project), [""; 0]);
    assert!(project.read(SPEC).contains("hooks.md#hook-events"));
    project.line("render --check").exits(0);
}

#[test]
fn a_report_still_quotes_what_it_has_just_read() {
    let project = Sandbox::heron();
    project.write("platspec.toml", "vendor_text = false\n");
    project.apply_on(FIRST).exits(0);
    project.grow();
    project.apply_on(LATER).exits(0).telling("Fires before a tool call");
    assert!(project.project_files().values().all(|text| !text.contains("Fires before")));
}
