//! Files that a folder's pages include.

use platspec::internals::crawl::{Limits, Plan, Source};
use platspec::internals::page::with_inclusions;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::files::folder;
use super::wren::*;

const EVENTS_HEADING: &str = "## Hook events\n\n";
/// A table that no excerpt is to take.
const OTHER: &str = "| Event | When |\n|---|---|\n| `NeverShown` | Runs at its moment. |\n";

fn table(events: &[&str]) -> String {
    hooks_markdown(events).split_once(EVENTS_HEADING).unwrap().1.to_owned()
}

fn page(include: &str) -> String {
    hooks_markdown(&EVENTS).replace(&table(&EVENTS), &format!("{include}\n\nThat is all.\n"))
}

#[test]
fn an_included_table_is_read_in_its_place_and_its_new_event_is_found() {
    for (include, file, around) in [
        ("import Ev from './_ev.mdx'\n\n<Ev />", "guide/_ev.mdx", "---\ntitle: Ev\n---\n\nTABLE"),
        (
            "import E from '/snippets/e.mdx';\n\n<Tab title=\"A\"><E/></Tab>",
            "snippets/e.mdx",
            "TABLE",
        ),
        ("import E from '@site/docs/_p/e.md';\n\n- All:\n\n  <E></E>", "_p/e.md", "TABLE"),
        ("--8<-- \"e.md\"", ".snippets/e.md", "\u{feff}TABLE"),
        ("=== \"All\"\n\n    --8<-- \"docs/.parts/e.md:4\"", ".parts/e.md", "OTHERTABLE"),
        (
            "--8<-- \"e.md:all\"",
            "_includes/e.md",
            "OTHER<!-- --8<-- [start:all] -->\nTABLE<!-- --8<-- [end:all] -->\nOTHER",
        ),
        (
            "{%\n  include-markdown \"../.p/e.md\"\n  start=\"<!--a-->\"\n  end=\"<!--b-->\"\n%}",
            ".p/e.md",
            "OTHER<!--a-->\nTABLE<!--b-->\nOTHER",
        ),
        ("<!--@include: ./_e.md{4,}-->", "guide/_e.md", "OTHERTABLE"),
        (
            "<!--@include: @/_e.md#all-->",
            "_e.md",
            "<!-- #region all -->\nTABLE<!-- #endregion all -->\nOTHER",
        ),
        (
            "{{#include _e.md:all}}",
            "guide/_e.md",
            "OTHER<!-- ANCHOR: all -->\nTABLE<!-- ANCHOR_END: all -->",
        ),
        ("{{#include ../_e.md:4:}}", "_e.md", "OTHERTABLE"),
        (
            "<include from=\"_lib.md\" element-id=\"all\"/>",
            "shared/_lib.md",
            "OTHER\n<snippet id=\"all\">\n\nTABLE\n</snippet>",
        ),
        ("```{include} ../_e.md\n:start-after: (all)\n```", "_e.md", "OTHER(all)\nTABLE"),
        (":::{include} /_e.md\n:::", "_e.md", "TABLE"),
        ("{% include e.md %}", "_includes/e.md", "TABLE"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let (sandbox, _) = folder(&[("docs/guide/hooks.mdx", &hooks_markdown(&EVENTS[..3]))]);
            let plan = plan(Source::Folder(sandbox.path("docs")));
            let mut last = scan(&plan).unwrap();
            sandbox.write("docs/guide/hooks.mdx", page(include).replace('\n', line_end));
            for listed in [&EVENTS[..3], &EVENTS] {
                let text = around.replace("OTHER", OTHER).replace("TABLE", &table(listed));
                sandbox.write(&format!("docs/{file}"), text.replace('\n', line_end));
                last = rescan(&plan, &last).unwrap_or_else(|why| panic!("{include}: {why:?}"));
                assert_eq!(events(&last), listed, "{include}");
                assert!(last.edition.facts.iter().all(|fact| !fact.unconfirmed), "{include}");
                assert!(last.edition.evidence().all(|own| own.page == "guide/hooks"), "{include}");
            }
        }
    }
}

#[test]
fn an_included_sample_stays_a_sample() {
    for include in [
        "<<< @/snippets/hooks.json{2}",
        "```json\n--8<-- \"hooks.json\"\n```",
        "```json\n{{#include snippets/hooks.json}}\n```",
        "```{literalinclude} snippets/hooks.json\n:language: json\n```",
        "```json file=./snippets/hooks.json\n```",
        "<code-block lang=\"json\" src=\"hooks.json\"/>",
    ] {
        let sample = "{\n  \"hooks\": {\"TurnEnd\": []}\n}\n";
        let (_kept, plan) =
            folder(&[("hooks.md", &page(include)), ("snippets/hooks.json", sample)]);
        let written = page(&format!("```json\n{sample}```"));
        let (_also, plain) = folder(&[("hooks.md", &written)]);
        assert_eq!(scan(&plan).unwrap().pages, scan(&plain).unwrap().pages, "{include}");
    }
}

#[test]
fn partials_nest_and_an_include_that_is_only_shown_is_not_read() {
    let include = "<!--@include: ./_a/one.md-->\n\nWrite `{{#include _other.md}}`:\n\n\
        ```md\n<!--@include: ./_other.md-->\n```";
    let (_kept, plan) = folder(&[
        ("hooks.md", &page(include)),
        ("_a/one.md", "<!--@include: ./two.md-->\n"),
        ("_a/two.md", &table(&EVENTS)),
        ("_other.md", "Unwanted words.\n"),
    ]);
    let reading = scan(&plan).unwrap();
    assert_eq!(events(&reading), EVENTS);
    assert!(!reading.pages[0].body.contains("Unwanted"));
}

#[test]
fn what_may_not_be_read_stays_an_unread_include() {
    let (sandbox, _) = folder(&[
        ("outside.md", OTHER),
        ("docs/.env", OTHER),
        ("docs/a.png", OTHER),
        ("docs/.git/config", OTHER),
        ("docs/platspec.toml", OTHER),
        ("docs/.p/e.md", OTHER),
        ("docs/.p/loop.md", "--8<-- \"./loop.md\"\n"),
        ("docs/.p/large.md", &OTHER.repeat(200)),
    ]);
    (0..10).for_each(|n| {
        sandbox
            .write(&format!("docs/.p/{n}.md"), format!("--8<-- \"./{}.md\"\n\n", n + 1).repeat(9));
    });
    sandbox.write("docs/.p/10.md", OTHER);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../outside.md", sandbox.path("docs/.p/link.md")).unwrap();
    let own_files = vec![sandbox.path("docs/platspec.toml")];
    let plan = Plan { own_files, ..plan(Source::Folder(sandbox.path("docs"))) };
    let limits = || Limits { max_page_bytes: 8192, ..quick() };
    let outside = sandbox.path("outside.md").display().to_string();
    let files = "../outside.md outside.md .p/link.md .env a.png .git/config platspec.toml .p/loop.md \
        hooks.md .p/large.md .p/0.md .p/e.md:absent missing.md https://wren.example/.p/e.md";
    let includes = files.split(' ').chain([&*outside]).map(|file| format!("--8<-- \"{file}\""));
    for include in includes.chain(["```{include} .p/e.md\n:pyobject: a\n```".into()]) {
        sandbox.write("docs/hooks.md", page(&include));
        let reading = scan_with(limits(), &plan, None).unwrap();
        let body = &reading.pages[0].body;
        assert!(body.contains("\"include\"") && !body.contains("NeverShown"), "{include}: {body}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn a_broken_include_takes_nothing_from_the_lines_around_it(
        include in r#"(--8<-- |<<< |\{\{#include |<!--@include: |<include from="|\{% include |:::\{include\} |```\{include\} |::a|@\[code\{)(a\.md|é|:|2|#|"|=|\{|\}|,|-->|/>|%\}| |\n|\r|```|:::|element-id="é"|start=){0,10}"#,
        file in r#"(é|\u{a0}| |\t|\n|---|#|```|<a id="é">|</a>|ANCHOR: é|#endregion){0,10}"#,
    ) {
        let source = format!("# Top\n\n{include}");
        let page = with_inclusions(&source, |inclusion| inclusion.take(&file));
        prop_assert!(page.is_none_or(|page| page.starts_with("# Top\n\n")));
    }
}
