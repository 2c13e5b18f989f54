//! Docs in a GitHub repository, with the API and the raw files on loopback.

use platspec::internals::crawl::{Limits, Plan, Reading};
use serde_json::json;

use super::site::{Asked, Site, redirect, status};
use super::wren::*;
use crate::sandbox::{Run, Sandbox};

fn repository(revision: &str, files: &[(&str, &str)]) -> (Site, Limits) {
    let site = Site::empty();
    let tree: Vec<_> =
        files.iter().map(|(path, _)| json!({"path": path, "type": "blob"})).collect();
    site.put(
        &format!("/api/repos/wren/cli/git/trees/{revision}"),
        json!({"tree": tree}).to_string(),
    );
    files
        .iter()
        .for_each(|(path, body)| site.put(&format!("/raw/wren/cli/{revision}/{path}"), *body));
    let [github_api, github_raw] = ["/api", "/raw/"].map(|base| site.url(base).parse().ok());
    (site, Limits { github_api, github_raw, ..quick() })
}

fn ids(reading: &Reading) -> Vec<&str> {
    reading.pages.iter().map(|page| page.id.as_str()).collect()
}

#[test]
fn a_repository_is_its_docs_folder_and_its_readme() {
    let (docs, other) = (hooks_markdown(&EVENTS), hooks_markdown(&["OldStart", "OldStop"]));
    let readme = "# Wren\n\n## Skills\n\nWren loads skills from `.wren/skills/`.";
    let strays = ["docs/ja/hooks.md", "test/docs/hooks.md", "src/hooks.md", ".wren/hooks.md"]
        .map(|path| (path, &*other));
    let (_site, limits) = repository(
        "HEAD",
        &[&strays[..], &[("README.md", readme), ("docs/hooks.md", &docs)]].concat(),
    );
    let plan = plan_at("https://github.com/wren/cli");
    let reading = scan_with(limits.clone(), &plan, None).unwrap();
    assert_eq!(ids(&reading), ["github.com/wren/cli/blob/head/readme", "hooks"]);
    assert_eq!(
        hooks_link(&reading),
        "https://github.com/wren/cli/blob/HEAD/docs/hooks.md#hook-events"
    );
    assert_eq!(
        scan_with(limits, &plan, Some(&applied(&reading))).unwrap().edition,
        reading.edition
    );
}

#[test]
fn a_tree_url_is_read_at_its_revision_and_in_its_folder() {
    let (docs, other) = (hooks_markdown(&EVENTS), hooks_markdown(&["KiteStart", "KiteStop"]));
    let (_site, limits) =
        repository("v2", &[("wren/docs/hooks.md", &docs), ("kite/docs/hooks.md", &other)]);
    let reading =
        scan_with(limits, &plan_at("https://github.com/wren/cli/tree/v2/wren/docs"), None).unwrap();
    assert_eq!((ids(&reading), events(&reading)), (vec!["hooks"], EVENTS.to_vec()));
}

#[test]
fn a_secondary_url_on_github_is_read_as_its_raw_file() {
    let (_github, limits) = repository("main", &[("hooks.md", &hooks_markdown(&EVENTS))]);
    let site = Site::unlinked("/docs/");
    let blob = "https://github.com/wren/cli/blob/main/hooks.md";
    let plan = Plan { secondary: vec![blob.parse().unwrap()], ..site.plan() };
    assert_eq!(hooks_link(&scan_with(limits, &plan, None).unwrap()), format!("{blob}#hook-events"));
}

#[test]
fn a_repository_that_cannot_be_listed_whole_is_incomplete() {
    let (site, limits) = repository("HEAD", &[]);
    let partial = status(200).set_body_json(json!({"tree": [], "truncated": true}));
    for (answer, cause) in [(status(403), "403"), (partial, "part of its files")] {
        site.answer("/api/repos/wren/cli/git/trees/HEAD", answer);
        let scan = scan_with(limits.clone(), &plan_at("https://github.com/wren/cli"), None);
        assert_incomplete(scan, &["https://github.com/wren/cli", cause, "--from"]);
    }
}

#[test]
fn a_repository_whose_hooks_page_is_in_another_format_is_incomplete() {
    let readme = "# Wren\n\n## Skills\n\nWren loads skills from `.wren/skills/`.";
    let (_site, limits) = repository("HEAD", &[("README.md", readme), ("docs/hooks.rst", "Hooks")]);
    let scan = scan_with(limits, &plan_at("https://github.com/wren/cli"), None);
    assert_incomplete(scan, &["github.com/wren/cli/blob/HEAD/docs/hooks.rst", "reStructuredText"]);
}

const TREE: &str = "/api/repos/wren/cli/git/trees/HEAD";

#[test]
fn a_renamed_repository_is_read_and_its_new_url_is_told() {
    let (site, limits) = repository("HEAD", &[("docs/hooks.md", &hooks_markdown(&EVENTS))]);
    let by_number = "/api/repositories/7/git/trees/HEAD";
    let tree = json!({
        "url": site.url("/api/repos/kite/agent/git/trees/0a1b"),
        "tree": [{"path": "docs/hooks.md", "type": "blob"}],
    });
    site.put(by_number, tree.to_string());
    for (code, place) in [(301, ""), (301, "/tree/HEAD/docs"), (307, "")] {
        site.answer_first(TREE, 1, redirect(code, &site.url(by_number)));
        let plan = plan_at(&format!("https://github.com/wren/cli{place}"));
        let reading = scan_with(limits.clone(), &plan, None).unwrap();
        let notice = format!("has moved for good to https://github.com/kite/agent{place}");
        assert_eq!(mentions(&reading).contains(&notice), code == 301, "{}", mentions(&reading));
        assert_eq!(events(&reading), EVENTS);
    }
}

#[test]
fn a_rate_limit_is_waited_for_or_names_the_token() {
    let (site, limits) = repository("HEAD", &[("docs/hooks.md", &hooks_markdown(&EVENTS))]);
    let scan = || scan_with(limits.clone(), &plan_at("https://github.com/wren/cli"), None);
    let now = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let until = |code, reset: u64, left| {
        status(code)
            .insert_header("x-ratelimit-reset", reset)
            .insert_header("x-ratelimit-remaining", left)
    };
    for code in [403, 429] {
        site.answer_first(TREE, 1, status(code).insert_header("retry-after", "0"));
        assert_eq!(events(&scan().unwrap()), EVENTS);
        let reset = now() + 2;
        site.answer_first(TREE, 1, until(code, reset, 0));
        assert!(events(&scan().unwrap()) == EVENTS && now() >= reset);
        site.answer(TREE, until(code, now() + 3000, 0));
        assert_incomplete(scan(), &["asks for a wait", "GITHUB_TOKEN"]);
    }
    site.answer(TREE, until(403, now() + 3000, 59));
    assert_incomplete(scan(), &["cannot be listed", "403"]);
}

#[test]
fn the_token_goes_to_the_api_that_gave_it_out_and_nowhere_else() {
    let docs = format!("{}\nHooks never see ghs_sesame42.\n", hooks_markdown(&EVENTS));
    let [(api, _), (raw, _)] = [(); 2].map(|()| repository("HEAD", &[("docs/hooks.md", &docs)]));
    let sandbox = Sandbox::new();
    let settings =
        format!("[crawl]\ngithub_api = {:?}\ngithub_raw = {:?}", api.url("/api"), raw.url("/raw/"));
    sandbox.write("platspec.toml", settings);
    let tokens_sent = |issuer: &str| {
        let mut command =
            sandbox.command(&["scan", "wren", "--apply", "--from", "https://github.com/wren/cli"]);
        Run::from(command.env("GITHUB_TOKEN", "ghs_sesame42").env("GITHUB_API_URL", issuer))
            .exits(0);
        let has_token = |asked: &&Asked| {
            asked.headers.get("authorization").is_some_and(|sent| sent == "Bearer ghs_sesame42")
        };
        [&api, &raw].map(|site| site.asked().iter().filter(has_token).count())
    };
    assert_eq!(tokens_sent(&api.url("/api")), [1, 0]);
    assert!(!sandbox.read("snapshots/wren/pages/hooks.json").contains("sesame42"));
    assert_eq!(tokens_sent(""), [0, 0]);
    // A token that has expired gives way.
    api.answer_first(TREE, 1, status(401));
    assert_eq!(tokens_sent(&api.url("/api")), [1, 0]);
}
