use super::*;

const SITE: &str = "https://www.wren.example";

fn urls(paths: &str) -> Vec<Url> {
    paths.split_whitespace().map(|path| Url::parse(SITE).unwrap().join(path).unwrap()).collect()
}

/// Where the crawl of `given` goes, for a first page with these links and an index of these pages.
fn root(given: &str, links: &str, listed: &str) -> String {
    let signs = RootSigns { links: &urls(links), listed: &urls(listed), named: &[] };
    let given = &urls(given)[0];
    let root = signs.root(given);
    signs.docs_elsewhere(given, &root).unwrap_or(root).as_str().replace(SITE, "")
}

#[test]
fn a_page_in_the_middle_stands_for_its_docs_in_its_language_and_version() {
    for (given, expected) in [
        ("/docs", "/docs/"),
        ("/docs/home", "/docs/"),
        ("/docs/en/overview", "/docs/en/"),
        ("/en/docs/agents", "/en/docs/"),
        ("/docs/latest/usage", "/docs/latest/"),
        ("/code/docs/en", "/code/docs/en/"),
        ("/docs/v2/guide/hooks.html", "/docs/v2/"),
        ("/wren-docs/", "/wren-docs/"),
        ("/manual", "/manual/"),
        ("https://wren.github.io/cli/intro", "https://wren.github.io/cli/"),
        ("https://docs.wren.example/start/intro", "https://docs.wren.example/"),
    ] {
        assert_eq!(root(given, "", ""), expected, "{given}");
    }
}

#[test]
fn a_chapter_is_not_taken_for_the_whole() {
    let tab = "/docs/guides/intro /docs/guides/skills /docs/guides/rules";
    assert_eq!(root("/docs/guides/intro", tab, "/docs/reference/hooks"), "/docs/");
    assert_eq!(root("/docs/hooks/", "/docs/hooks/events /docs/skills", ""), "/docs/");
    assert_eq!(root("/docs/start/", "/docs/start/a /docs/start/b /docs/skills", ""), "/docs/");
    assert_eq!(root("/start/intro", "/start/a /start/b /start/c /more/hooks", ""), "/");
}

#[test]
fn a_products_corner_of_a_large_site_is_kept_to() {
    let others = "/en/kite/hooks /en/kite/skills /en/billing/plans";
    let sidebar = "/en /en/wren/how/hooks /en/wren/about/skills /en/wren/reference/keys";
    assert_eq!(root("/en/wren/reference/cheat-sheet", sidebar, others), "/en/wren/");
    assert_eq!(root("/wren", "/a /b /c /d /wren/hooks", "/kite/hooks"), "/wren/");
    assert_eq!(root("/wren/", "/a /b /c /wren/start/", ""), "/wren/");
    assert_eq!(root("/docs/cli", "/docs/hooks /docs/cli/hooks /docs/cli/skills", ""), "/docs/cli/");
}

#[test]
fn a_marketing_page_leads_to_its_docs() {
    assert_eq!(root("/", "/pricing /features/agents /ja/docs/ /docs/intro", ""), "/docs/");
    assert_eq!(root("/", "/pricing", "/en/docs/intro"), "/en/docs/");
    assert_eq!(root("/products/wren", "/pricing /docs/", ""), "/docs/");
    let links = "https://docs.other.example/ https://docs.wren.example/intro";
    assert_eq!(root("/", links, ""), "https://docs.wren.example/intro");
}

#[test]
fn docs_at_the_top_of_a_host_are_not_narrowed_to_a_stray_docs_folder() {
    assert_eq!(root("/", "/hooks /skills /sdk/docs/classes /api-docs/", ""), "/");
}

#[test]
fn a_root_that_holds_only_versions_stands_for_the_newest() {
    assert_eq!(root("/docs/", "/docs/v9/ /docs/v10/intro", ""), "/docs/v10/");
    assert_eq!(root("/docs/", "/docs/v9/ /docs/intro", ""), "/docs/");
}
