//! Wrong usage gives exit 2, says what to change, and writes nothing.

use super::heron::*;
use crate::sandbox::Sandbox;

#[test]
fn wrong_usage_says_what_to_change() {
    let project = Sandbox::heron();
    for (line, words) in [
        ("scan heron --apply", "--from"),
        ("scan --from docs --apply", "name one"),
        ("scan heron egret --from docs --apply", "one platform"),
        ("scan heron --from nowhere --apply", "nowhere"),
        ("scan heron --from docs --today 01-02-03", "YYYY-MM-DD"),
        ("scan heron --from docs --format html", "status"),
        ("facts heron", "platspec scan heron --apply"),
        ("render heron", "platspec scan heron --apply"),
        ("verify missing.md --platform heron", "missing.md"),
        ("verify docs/hooks.md", "--platform"),
        ("status -C nowhere", "nowhere"),
    ] {
        project.line(line).exits(2).telling(words);
    }
    assert!(project.project_files().is_empty());
}

#[test]
fn a_name_that_is_no_safe_folder_is_refused() {
    let project = Sandbox::heron();
    for name in
        ["../up", "a/b", "a\\b", "..", ".git", "con", "LPT1.x", "a:b", "end.", "", &"n".repeat(65)]
    {
        let run = project.run(&["scan", name, "--from", "docs", "--apply"]);
        run.exits(2).telling("cannot name a platform");
    }
    assert!(project.project_files().is_empty());
}

#[test]
fn spaces_accents_and_letter_case_give_the_same_files() {
    let plain = Sandbox::heron_scanned().project_files();
    let odd = Sandbox::heron();
    let (root, docs) = ("mon café", "docs/mes pages é");
    std::fs::create_dir(odd.path(root)).unwrap();
    pages(&EARLY).iter().for_each(|(name, page)| odd.write(&format!("{docs}/{name}.md"), page));
    odd.run(&["-C", root, "scan", "Heron", "--from", docs, "--apply", "--today", FIRST]).exits(0);
    let moved = plain.into_iter().map(|(file, text)| (format!("{root}/{file}"), text));
    assert_eq!(odd.project_files(), moved.collect());
}

#[test]
fn docs_that_state_nothing_are_incomplete_for_every_command() {
    let project = Sandbox::new();
    project.write("docs/billing.md", "# Billing\n\nInvoices go out monthly.\n");
    for line in ["scan heron --apply", "facts heron", "verify docs/billing.md --platform heron"] {
        let run = project.line(&format!("{line} --from docs --format json")).exits(3);
        assert!(run.json().to_string().contains("no fact"));
    }
    assert!(project.project_files().is_empty());
}

#[test]
fn verify_takes_the_platform_from_the_frontmatter() {
    let project = Sandbox::heron_scanned();
    project
        .write("notes.md", "---\nplatform: heron\n---\n\n`SessionOpen` is the only hook event.\n");
    let report = project.line("verify notes.md --format json").exits(1).json();
    assert_eq!(lines(&report["claims"], &["line", "verdict"]), ["5 contradicted"]);
}
