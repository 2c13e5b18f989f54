//! What a page holds that cannot be read, and whether the page is whole.

use platspec::internals::page::Format::{self, Html, Markdown};

use super::sketch::parse;

/// What is unread in a section that holds `content`, between two sections that hold nothing unread.
#[track_caller]
fn unread(content: &str, format: Format) -> String {
    let page = match format {
        Html => format!(
            "<main><h1>T</h1><p>One.</p><h2>A</h2><p>Two:</p>{content}<h2>Next up</h2></main>"
        ),
        _ => format!("# T\n\nOne.\n\n## A\n\nTwo:\n\n{content}\n\n## Next up\n"),
    };
    let document = parse(&page, format);
    let [before, own, after] = &document.sections[..] else { panic!("{document:?}") };
    assert!(before.unread.is_empty() && after.unread.is_empty(), "{document:?}");
    let found = own.unread.iter().map(|unread| format!("{} {}", unread.kind, unread.name));
    found.collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn finds(formats: &[Format], cases: &[(&str, &str)]) {
    for &format in formats {
        for (content, expected) in cases {
            assert_eq!(unread(content, format), *expected, "{content} in {format}");
        }
    }
}

#[test]
fn a_component_with_nothing_to_read_is_unread() {
    finds(
        &[Html, Markdown],
        &[
            ("<EventGrid />", "component EventGrid"),
            ("<event-grid src=\"a.json\"></event-grid>", "component event-grid"),
            ("<event-grid>Words.</event-grid>", ""),
        ],
    );
    finds(
        &[Markdown],
        &[
            ("<Grid\n  data={rows}\n/>", "component Grid"),
            ("<Table title=\"Events\" rows={rows} />", "component Table"),
            ("<TypeTable type={events} />", "component TypeTable"),
            ("They are <EventList />.", "component EventList"),
            ("- <Grid>\n\n  </Grid>", "component Grid"),
            ("{rows.map(row => <Row {...row} />)}", "component rows, component Row"),
            ("{\n  rows.map(row => row.name)\n}", "component rows"),
            ("They are {names.join(', ')}.", "component names"),
            ("{{ read_csv('events.csv') }}", "component read_csv"),
            ("{{< event-table kind=\"all\" >}}", "component event-table"),
            ("{% for row in rows %}\n- a\n{% endfor %}", "component for"),
        ],
    );
}

#[test]
fn pictures_and_embedded_pages_are_unread() {
    finds(
        &[Html, Markdown],
        &[
            ("<img src=\"/a/events.png\" alt=\"The events\">", "image The events"),
            ("<picture><source srcset=\"a.webp\"><img src=\"a.png\"></picture>", "image a.png"),
            ("<svg viewBox=\"0 0 20 20\"><text>Stop</text></svg>", "image svg"),
            ("<svg width=\"600\"><path d=\"M0\"/></svg>", "image svg"),
            ("<iframe src=\"https://a.example/events?x=1\"></iframe>", "image events"),
            ("<object data=\"events.pdf\"></object>", "image events.pdf"),
            ("<embed src=\"events.pdf\">", "image events.pdf"),
            ("<video src=\"tour.mp4\"></video>", "image tour.mp4"),
            ("<canvas></canvas>", "image canvas"),
        ],
    );
    finds(
        &[Markdown],
        &[
            ("![](img/events.png)", "image events.png"),
            ("They are shown here ![All events](a.png)", "image All events"),
            ("```{figure} events.png\n```", "image events.png"),
        ],
    );
}

#[test]
fn a_rebuild_keeps_the_names() {
    for file in ["events.4f2c9e1b.png", "events-Bx_9-aZq.png", "events-0a1b2c3d4e5f6a7b.png?v=3"] {
        assert_eq!(unread(&format!("<img src=/assets/{file}>"), Html), "image events.png");
    }
    assert_eq!(unread("<div id=:r4: class='mt-4 grid_x8Kq'></div>", Html), "script grid");
}

#[test]
fn scripts_and_what_they_fill_are_unread() {
    finds(
        &[Html, Markdown],
        &[
            ("<div id=\"events\"></div>", "script events"),
            ("<div class=\"event-table\"></div>", "script event-table"),
            ("<div data-src=\"events.json\"></div>", "script div"),
            ("<table><tr><th>Event</th></tr><tbody id=\"rows\"></tbody></table>", "script rows"),
            ("<script src=\"/js/events.1a2b3c4d.js\"></script>", "script events.js"),
            ("<script>draw()</script>", "script script"),
        ],
    );
}

#[test]
fn placeholders_are_unread() {
    finds(
        &[Html, Markdown],
        &[
            ("<p>Loading events…</p>", "placeholder loading"),
            ("<div class=\"skeleton\"></div>", "placeholder loading"),
        ],
    );
    finds(
        &[Html],
        &[
            (
                "<div class=animate-pulse><div class=bar></div><div class=bar></div></div>",
                "placeholder loading",
            ),
            ("<!--$?--><template id=B:0></template><!--/$-->", "placeholder template"),
            ("<p>Loading a skill takes a second.</p>", ""),
        ],
    );
}

#[test]
fn words_that_a_library_replaces_are_a_placeholder() {
    for element in [
        "<div hx-get=\"/events\" hx-trigger=\"load\">Please wait</div>",
        "<div data-hx-get=\"/events\"><p>Einen Augenblick</p></div>",
        "<turbo-frame src=\"/events\">Soon here</turbo-frame>",
        "<div class=\"spinner\">Wird geladen</div>",
        "<div aria-busy=\"true\">Events</div>",
        "<p>Please wait.</p>",
    ] {
        finds(&[Html, Markdown], &[(element, "placeholder loading")]);
    }
    let others = [
        ("<div hx-get=\"/e\"></div>", "script div"),
        ("<a hx-get=\"/e\" href=\"/e\">More</a>", ""),
    ];
    finds(&[Html, Markdown], &others);
}

#[test]
fn a_directive_that_generates_its_content_is_unread() {
    finds(
        &[Markdown],
        &[
            ("::event-table\n::", "component event-table"),
            ("::event-table{kind=\"all\"}\n\n::note\nOne.\n::", "component event-table"),
            ("::event-table\n---\nkind: all\n---\n::", "component event-table"),
            (":event-table{kind=\"all\"}", "component event-table"),
            (":::event-table\n:::", "component event-table"),
            ("::: wren.hooks.Event", "component wren.hooks.Event"),
            ("```{eval-rst}\n.. autoclass:: wren.Event\n```", "component eval-rst"),
            ("```{autoclass} wren.Event\n:members:\n```", "component autoclass"),
            (":::{csv-table} Events\n:file: events.csv\n:::", "component csv-table"),
            ("::card\nOne.\n::", ""),
            (":::custom\nOne.\n:::", ""),
            (":::tip Only a title\n:::", ""),
            ("```{toctree}\n:glob:\n```", ""),
            ("```{code-block} json\n{}\n```", ""),
            (":quit\n\n:white-check-mark: Done.", ""),
        ],
    );
}

#[test]
fn includes_are_unread() {
    for include in [
        "import Events from '../parts/events.md';\n\n<Events />",
        "--8<-- \"parts/events.md:table\"",
        "{% include \"parts/events.md\" %}",
        "{%\n  include-markdown \"../events.md\"\n  start=\"a\"\n%}",
        "{% include_relative events.md %}",
        "{!parts/events.md!}",
        "<!--@include: ./parts/events.md{3,}-->",
        "<<< @/parts/events.md",
        "{{% readfile file=\"/parts/events.md\" %}}",
        "<include from=\"events.md\" element-id=\"table\"/>",
        "<include>./events.md</include>",
        "<Snippet file=\"events.md\" />",
        "<code-block src=\"events.md\"/>",
        "```{include} ../events.md\n```",
        ":::{literalinclude} events.md\n:::",
        "```{eval-rst}\n.. include:: events.md\n```",
        "{{#include ../events.md:2:10}}",
        "```md\n{{#include events.md}}\n```",
        "```md file=./events.md\n```",
        "[!INCLUDE [all](../events.md)]",
    ] {
        assert_eq!(unread(include, Markdown), "include events.md", "{include}");
    }
}

#[test]
fn a_tab_with_an_empty_or_absent_panel_is_unread() {
    let tabs = "<div role=tablist><button role=tab>CLI</button><button role=tab>IDE</button></div>";
    for panels in [
        "<div role=tabpanel>One.</div><div role=tabpanel id=ide hidden></div>",
        "<div role=tabpanel>One.</div>",
    ] {
        assert_eq!(unread(&format!("{tabs}{panels}"), Html), "tab IDE", "{panels}");
    }
    finds(
        &[Html],
        &[(
            "<ul role=tablist><li role=tab>CLI<li role=tab aria-selected=true>IDE</ul><div role=tabpanel>One.</div>",
            "tab CLI",
        )],
    );
    finds(
        &[Markdown],
        &[
            (
                "<Tabs>\n<Tab title=\"CLI\">One.</Tab>\n<Tab title=\"IDE\"></Tab>\n</Tabs>",
                "tab IDE",
            ),
            ("<Tabs items={['CLI', 'IDE']}>\n<Tab>One.</Tab>\n</Tabs>", "tab IDE"),
            ("<Tab title=\"IDE\">\nLoading...\n</Tab>", "placeholder loading, tab IDE"),
            ("<Tab title=\"IDE\">\n![](a.png)\n</Tab>", "image a.png"),
        ],
    );
}

#[test]
fn furniture_is_not_unread() {
    for furniture in [
        "<a id=\"old\"></a><span id=\"older\"></span><div id=\"next-up\"></div>",
        "<div></div><div class=\"h-4 mt-2\"></div><div class=\"clearfix\"></div><hr><br>",
        "<svg viewBox=\"0 0 512 512\"><path d=\"M0\"/></svg><i class=\"fa fa-cog\"></i>",
        "<img src=\"a.png\" width=\"16\"> <img src=\"b.png\" alt=\"🎉\"> <img src=\"/icons/c.svg\">",
        "<img src=\"https://img.shields.io/npm/v/kit\" alt=\"npm\">",
        "Press the <img src=\"cog.png\"> button.",
        "<div data-feedback-placeholder=\"true\"></div>",
        "<copy-button></copy-button><ChevronIcon />",
        "<script type=\"application/ld+json\">{}</script>",
    ] {
        finds(&[Html, Markdown], &[(furniture, "")]);
    }
    for furniture in [
        "import { Cog } from 'lucide-react';\n\nPress <Cog /> now.",
        "Use {name} or `{rows.map(f)}` or `<Grid />` in <path>.",
        "```jsx\n<Grid />\n```",
        "{% if a %}\n{% stepper %}\nOne.\n{% endstepper %}\n{% endif %}",
        "<!-- include more here -->\n<Card title=\"A\" href=\"/a\" />",
    ] {
        finds(&[Markdown], &[(furniture, "")]);
    }
    let bare = "<script src=a.js></script><img src=top.png><h1>T</h1><p>One.</p><script src=b.js></script>";
    assert!(parse(bare, Html).sections[0].unread.iter().all(|unread| unread.name == "top.png"));
}

#[test]
fn html_that_is_cut_anywhere_in_its_content_ends_early() {
    let content =
        "<h1>T</h1><p>One <b>two</b>.</p><table><tr><td>a</td></tr></table><!-- c --><p>End.</p>";
    for (before, after) in [
        ("<html><head></head><body>", "</body></html>"),
        ("<!doctype html><main>", "</main>"),
        ("<html><body><article>", "</article>"),
    ] {
        let page = format!("{before}{content}{after}");
        assert!(!parse(&page, Html).ends_early, "{page}");
        for end in before.len()..=before.len() + content.len() {
            assert!(parse(&page[..end], Html).ends_early, "{}", &page[..end]);
        }
    }
}

#[test]
fn a_minified_or_sloppy_page_is_whole() {
    for page in [
        "<html><head><title>T</title><body><h1>T</h1><ul><li>a<li>b</ul><p>End.",
        "<html><body><main><p>End.</p></main><footer>Ours</footer><script src=a.js></script>",
        "<html><body><main><div><p>End.</body></html>\n<!-- built -->",
        "<h1>T</h1><div><p>A fragment",
    ] {
        assert!(!parse(page, Html).ends_early, "{page}");
    }
}

#[test]
fn markdown_ends_early_inside_a_fence_a_component_a_row_or_a_sentence() {
    let table = "| A | B |\n|---|---|\n";
    let ends_early = |end: &str| parse(&format!("# T\n\n{end}"), Markdown).ends_early;
    for end in [
        "```json\n{\n",
        "<Tabs>\n<Tab title=\"A\">\nOne.\n</Tab>\n",
        "<Tab\n  title=\"A\"\n",
        ":::note\nOne.\n",
        &format!("{table}| a |"),
        &format!("{table}| a | b"),
        "The events are",
        "The events are:",
        "It reads `a.",
        "## Eve",
    ] {
        assert!(ends_early(end), "{end}");
    }
    for end in [
        "```json\n{}\n```",
        "<Note>One.</Note>",
        "!!! note\n    One.\n",
        &format!("{table}| a | b |"),
        "That is **all.**",
        "No full stop\n",
        "- [More](a.md)",
        "- `Stop`",
        "See https://a.example/b",
        "[a]: https://a.example/b",
    ] {
        assert!(!ends_early(end), "{end}");
    }
}
