//! Pages that a source lacks, or has in a form that cannot be read.

use platspec::internals::crawl::{Plan, Source};
use serde_json::json;

use super::files::folder;
use super::site::{Site, redirect, status};
use super::wren::*;
use crate::sandbox::Sandbox;

const SKILLS: &str = "# Skills\n\nWren loads skills from `.wren/skills/` and `~/.wren/skills/`.\n\n\
    ## Frontmatter fields\n\n| Field | Required |\n|---|---|\n| `name` | No |\n| `summary` | No |\n\
    | `paths` | No |\n| `model` | No |\n";
const POINTER: &str = "# Hooks\n\nHooks run your own shell commands at fixed moments of a session.\n\n\
    ## Set up\n\nWren reads hooks from `.wren/hooks.json`.\n\n## Hook events\n\nSee ";

/// Gives the same pages as a crawl snapshot and as a folder, with this extension in their links.
pub fn for_both_sources(test: impl Fn(&dyn Fn(&[(&str, &str)]) -> Plan, &str)) {
    let sandbox = Sandbox::new();
    let snapshot = |pages: &[(&str, &str)]| {
        let entry = |(name, content): &(&str, &str)| json!({"content": content, "url": format!("https://wren.example/docs/{name}")});
        sandbox.write("crawl.json", json!(pages.iter().map(entry).collect::<Vec<_>>()).to_string());
        plan(Source::CrawlFile(sandbox.path("crawl.json"), vec!["wren".into()]))
    };
    test(&snapshot, "");
    let folder = |pages: &[(&str, &str)]| {
        _ = std::fs::remove_dir_all(sandbox.path("docs"));
        pages.iter().for_each(|(name, body)| sandbox.write(&format!("docs/{name}.md"), body));
        plan(Source::Folder(sandbox.path("docs")))
    };
    test(&folder, ".md");
}

#[test]
fn a_linked_page_that_held_facts_stops_a_snapshots_scan_and_is_named_in_a_folders() {
    for_both_sources(|source, ending| {
        let hooks = hooks_markdown(&EVENTS);
        for link in ["hooks", "./hooks", "/docs/hooks"] {
            let start = format!("# Start\n\nRead [on]({link}{ending}?tab=1#events).\n");
            let rest = [("skills", SKILLS), ("start", &*start)];
            let first = scan(&source(&[rest[0], rest[1], ("hooks", &hooks)])).unwrap();
            let lacking = source(&rest);
            if matches!(lacking.source, Source::Folder(_)) {
                assert!(
                    mentions(&rescan(&lacking, &first).unwrap()).contains("held facts, is linked")
                );
            } else {
                assert_incomplete(rescan(&lacking, &first), &["hooks", "linked", "--allow-shrink"]);
            }
            assert!(
                events(&rescan(&Plan { allow_shrink: true, ..lacking }, &first).unwrap())
                    .is_empty()
            );
            let moved = source(&[rest[0], rest[1], ("lifecycle", &hooks)]);
            assert_eq!(events(&rescan(&moved, &first).unwrap()), EVENTS);
            assert!(events(&rescan(&source(&rest[..1]), &first).unwrap()).is_empty());
        }
    });
}

#[test]
fn facts_may_have_moved_to_a_newly_linked_page_that_is_absent() {
    for_both_sources(|source, ending| {
        let first =
            scan(&source(&[("skills", SKILLS), ("hooks", &hooks_markdown(&EVENTS))])).unwrap();
        let link = format!("the [reference](appendix{ending}).\n");
        for page in [("hooks", format!("{POINTER}{link}")), ("start", format!("# Start\n\n{link}"))]
        {
            let split = source(&[("skills", SKILLS), (page.0, &page.1)]);
            if page.0 == "hooks" || !matches!(split.source, Source::Folder(_)) {
                assert_incomplete(rescan(&split, &first), &["appendix", "is not in"]);
            }
            assert!(rescan(&Plan { allow_shrink: true, ..split }, &first).is_ok());
        }
    });
}

#[test]
fn a_link_that_always_led_nowhere_hides_no_removal() {
    for_both_sources(|source, ending| {
        let hooks = |events| format!("{}\nSee the [FAQ](faq{ending}).\n", hooks_markdown(events));
        let first = scan(&source(&[("hooks", &hooks(&EVENTS))])).unwrap();
        let second = rescan(&source(&[("hooks", &hooks(&EVENTS[1..]))]), &first).unwrap();
        assert_eq!(events(&second), EVENTS[1..]);
    });
}

#[test]
fn facts_may_have_moved_to_a_page_of_a_site_that_does_not_answer() {
    let site = Site::listed();
    let first = site.scanned();
    site.write(
        "/docs/hooks",
        &format!("{}<p>See <a href=appendix>more</a>.</p>", hooks(&EVENTS[2..])),
    );
    assert_incomplete(rescan(&site.plan(), &first), &["/docs/appendix", "cannot be read"]);
}

#[test]
fn a_secondary_url_does_not_cover_for_a_dead_docs_url() {
    let other = Site::unlinked("/help/");
    for answer in [status(404), status(403), redirect(302, &other.url("/login"))] {
        let site = Site::unlinked("/docs/");
        site.answer("/docs/", answer);
        for url in [site.url("/docs/skills"), other.url("/help/skills")] {
            let plan = Plan { secondary: vec![url.parse().unwrap()], ..site.plan() };
            assert_incomplete(scan(&plan), &[&site.url("/docs/ "), "--from"]);
        }
    }
}

#[test]
fn an_index_covers_for_a_dead_docs_url_and_the_last_scan_does_not() {
    let (listed, linked) = (Site::listed(), Site::linked());
    listed.remove("/docs/");
    listed.scanned();
    let first = linked.scanned();
    linked.remove("/docs/");
    assert_incomplete(rescan(&linked.plan(), &first), &["/docs/ answers 404"]);
}

#[test]
fn a_capabilitys_page_in_another_format_is_incomplete() {
    for (file, format, excluded) in [
        ("hooks.rst", "reStructuredText", "hooks"),
        ("cli/Hooks.ADOC", "AsciiDoc", "cli/hooks.adoc"),
        ("hooks/index.org", "Org", "hooks"),
        ("hooks/events.ipynb", "notebook", "hooks"),
    ] {
        let (sandbox, plan) = folder(&[("skills.md", SKILLS), (file, "Hooks\n=====\n")]);
        assert_incomplete(scan(&plan), &[format, "pandoc", "exclude"]);
        assert!(scan(&Plan { exclude: vec![excluded.into()], ..plan.clone() }).is_ok());
        let (stem, _) = file.rsplit_once('.').unwrap();
        sandbox.write(&format!("{stem}.md"), hooks_markdown(&EVENTS));
        assert_eq!(events(&scan(&plan).unwrap()), EVENTS);
    }
}

#[test]
fn any_other_page_in_another_format_is_mentioned_unless_facts_went_with_it() {
    for converted in ["lifecycle.rst", "renamed.rst"] {
        let hooks = hooks_markdown(&EVENTS);
        let (sandbox, plan) =
            folder(&[("skills.md", SKILLS), ("lifecycle.md", &hooks), ("faq.rst", "")]);
        let first = scan(&plan).unwrap();
        assert!(mentions(&first).contains("faq.rst was not read"));
        std::fs::rename(sandbox.path("lifecycle.md"), sandbox.path(converted)).unwrap();
        assert_incomplete(rescan(&plan, &first), &[converted, "reStructuredText"]);
    }
    assert_incomplete(scan(&folder(&[("faq.rst", "")]).1), &["reStructuredText"]);
}

#[test]
fn a_stale_copy_of_a_moved_page_is_named_and_vouches_for_nothing() {
    let site = Site::listed();
    let first = site.scanned();
    site.write("/docs/guide/lifecycle", &hooks(&EVENTS[1..]));
    site.list(&[&PAGES[1..], &["guide/lifecycle"]].concat());
    let second = rescan(&site.plan(), &first).unwrap();
    assert_eq!(events(&second), EVENTS[1..]);
    assert!(mentions(&second).contains(&site.url("/docs/hooks still answers")));
    let third = rescan(&site.plan(), &second).unwrap();
    assert_eq!((events(&third), mentions(&third)), (EVENTS[1..].to_vec(), String::new()));
}

#[test]
fn an_unlisted_page_with_no_successor_is_named_until_the_settings_decide() {
    let site = Site::listed();
    let first = site.scanned();
    site.list(&PAGES[1..]);
    let second = rescan(&site.plan(), &rescan(&site.plan(), &first).unwrap()).unwrap();
    assert_eq!(events(&second), EVENTS);
    let said = mentions(&second);
    assert!(said.contains("/docs/hooks still answers") && said.contains("`TurnEnd`"), "{said}");
    let named = Plan { secondary: vec![site.url("/docs/hooks").parse().unwrap()], ..site.plan() };
    assert_eq!(mentions(&rescan(&named, &second).unwrap()), "");
}

#[cfg(unix)]
#[test]
fn exclude_gets_past_a_file_that_cannot_be_read() {
    let (sandbox, plan) = folder(&[("skills.md", SKILLS)]);
    std::os::unix::fs::symlink("nowhere", sandbox.path("faq.md")).unwrap();
    assert_incomplete(scan(&plan), &["faq.md", "exclude"]);
    assert!(scan(&Plan { exclude: vec!["faq".into()], ..plan }).is_ok());
}

#[test]
fn a_page_that_matters_is_asked_for_again_after_a_404() {
    let site = Site::listed();
    site.put("/llms.txt", "- [Events](/docs/lifecycle.md)");
    site.put("/docs/lifecycle.md", hooks_markdown(&["RunPause", "RunResume"]));
    site.answer_first("/docs/hooks", 2, status(404));
    let first = scan(&site.plan()).unwrap();
    site.answer_first("/docs/lifecycle.md", 2, status(404));
    site.remove("/docs/billing");
    site.asked();
    assert_eq!(rescan(&site.plan(), &first).unwrap().edition, first.edition);
    assert_eq!(site.paths().iter().filter(|path| *path == "/docs/billing").count(), 1);
}

#[test]
fn docs_url_itself_is_asked_for_again_after_a_404() {
    let site = Site::linked();
    let warm = site.scanned();
    site.answer_first("/docs/", 2, status(404));
    assert_eq!(scan(&site.plan()).unwrap().edition, warm.edition);
    site.answer_first("/docs/", 2, status(404));
    assert_eq!(rescan(&site.plan(), &warm).unwrap().edition, warm.edition);
}
