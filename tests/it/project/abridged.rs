//! Docs too large to store whole: the snapshot stays small, and drift stays right.

use serde_json::{Value, json};

use super::heron::*;
use crate::crawl::site::Site;
use crate::sandbox::Sandbox;

const NOUNS: &str = "[platforms.heron]\nnouns = { commands = [\"perch\", \"perches\"] }\n";
const PERCHES: &str = "\n## Perches\n\nHeron loads perches from `.heron/perches/`.\n";

/// A section of 800 kB that bears on no fact.
fn bulk() -> String {
    format!("\n## Appendix\n\n```log\n{}\n```\n", format!("{}\n", "0".repeat(7999)).repeat(100))
}

/// Heron's docs, in which the page on hooks is too large, and one more page on them is not cited.
fn docs(events: &[&str]) -> Vec<(&'static str, String)> {
    let mut pages = pages(events).to_vec();
    pages[1].1 += &bulk();
    pages.push(("tips", "# Tips on hooks\n\nKeep your hooks short.\n".into()));
    pages
}

fn project() -> Sandbox {
    let project = Sandbox::new();
    for (name, page) in docs(&EARLY) {
        project.write(&format!("docs/{name}.md"), page);
    }
    project
}

fn publish(site: &Site, events: &[&str]) {
    let pages = docs(events);
    let links: String = pages.iter().map(|(name, _)| format!("- [Page]({name}.md)\n")).collect();
    site.write("/docs/", "<h1>Heron</h1><p>Welcome.</p>");
    site.put("/docs/llms.txt", format!("# Heron\n\n{links}"));
    pages.into_iter().for_each(|(name, page)| site.put(&format!("/docs/{name}.md"), page));
}

/// The pages that were sent whole since the last look.
fn downloaded(site: &Site) -> Vec<String> {
    let asked = site.asked().into_iter().filter(|own| !own.unchanged && own.path.ends_with(".md"));
    let mut paths: Vec<_> = asked.map(|own| own.path).collect();
    paths.sort();
    paths
}

#[test]
fn cited_sections_are_stored_and_show_their_old_words() {
    let project = project();
    project.apply_on(FIRST).exits(0);
    let files = project.project_files();
    assert!(files.values().map(String::len).sum::<usize>() < 100_000);
    assert!(files.keys().all(|file| !file.ends_with("tips.json")));
    assert_eq!(project.apply_on(FIRST).exits(0).scanned()["files"], json!([]));
    project.line("facts heron --explain TurnEnd").exits(0).telling("only a part of the text");

    project.substitute("docs/hooks.md", "| `TurnEnd` | Fires at its own moment. |\n", "");
    let scan = project.scan_on(LATER).exits(1).scanned();
    assert_eq!(changes(&scan), ["removed hook_event TurnEnd"]);
    assert_eq!(lines(&scan["sections"], &["before"]), ["TurnEnd | Fires at its own moment."]);
}

#[test]
fn pages_that_are_not_stored_are_downloaded_only_once_something_has_changed() {
    let (site, project) = (Site::empty(), Sandbox::new());
    publish(&site, &EARLY);
    let scan = format!("scan heron --from {} --apply --format json", site.url("/docs/"));
    project.line(&scan).exits(0);
    let before = project.project_files();
    site.asked();
    project.line(&scan).exits(0);
    assert_eq!((downloaded(&site), project.project_files()), (vec![], before));

    site.put(
        "/docs/tips.md",
        "# Tips on hooks\n\nHeron also reads hooks from `~/.heron/hooks.json`.\n",
    );
    let report = project.line(&scan).exits(0).scanned();
    assert_eq!(changes(&report), ["added path ~/.heron/hooks.json"]);
    assert_eq!(downloaded(&site), ["/docs/hooks.md", "/docs/tips.md"]);
}

#[test]
fn an_upgrade_is_told_from_an_edit_of_the_same_pages() {
    for page in ["docs/hooks.md", "docs/tips.md"] {
        let project = project();
        project.add_to(page, PERCHES);
        project.apply_on(FIRST).exits(0);
        project.write("platspec.toml", NOUNS);
        project.add_to(page, "\nAsk us if you are unsure.\n");
        project.substitute(
            "docs/hooks.md",
            "| `TurnEnd`",
            "| `TurnStart` | Fires early. |\n| `TurnEnd`",
        );
        let scan: Value = project.scan_on(LATER).exits(1).scanned();
        assert_eq!(changes(&scan), ["added hook_event TurnStart"], "{page}");
        assert!(
            lines(&scan["rule_changes"], &["name"]).contains(&".heron/perches".into()),
            "{page}"
        );
        assert_eq!(rules(&scan), ["upgrade"]);
    }
}

#[test]
fn a_path_that_only_an_unstored_page_names_is_not_called_undocumented() {
    let project = project();
    project.write("docs/tips.md", "# Tips on hooks\n\nSome people keep a copy in `.heron/kit/`.\n");
    project.apply_on(FIRST).exits(0);
    for (folder, code) in [("kit", 0), ("gear", 1)] {
        project.write("notes.md", format!("Heron's skills go in `.heron/{folder}/`.\n"));
        project.line("verify notes.md --platform heron").exits(code);
    }
}
