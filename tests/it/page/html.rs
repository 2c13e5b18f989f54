//! HTML as each generator writes it.

use platspec::internals::page::{Block, Code, Format, Span, Style};

use super::promises::check;
use super::sketch::{parse, sketch};

#[track_caller]
fn reads(content: &str, expected: &str) {
    let page = format!("<main><h1>T</h1>{content}</main>");
    assert_eq!(sketch(&page, Format::Html), format!("# T\n{expected}"), "{content}");
}

#[test]
fn content_is_found_with_or_without_landmarks() {
    let menu = "<ul><li><a href=a>Another page</a><li><a href=b>Yet another</a></ul>";
    let content = "<h1>Title</h1><p>The words of this page, which are its content.";
    for page in [
        format!(
            "<nav>{menu}</nav><main><header><h3>Site</h3></header><article>{content}</article>{menu}</main>"
        ),
        format!("<div>{menu}</div><div role=main>{content}</div><div>Made with love</div>"),
        format!(
            "<div>{menu}</div><div>{content}</div><div class=sidebar>{menu}</div><footer>2031</footer>"
        ),
        format!(
            "<header><h1><a href=/>Site</a></h1></header><table><tr><td>{menu}<td>{content}</table>"
        ),
        format!(
            "<main>{}<article>{content}</article><div id=x-toc>{menu}</div></main>",
            menu.repeat(9)
        ),
        format!("<main></main><div hidden id=S:1>{content}</div>"),
        format!("<nav>{menu}<main>{content}<div>Last updated on Monday</div></main>"),
        format!(
            "<main><h1>repo</h1>{menu}<article class='markdown-body entry-content'>{content}</article></main>"
        ),
        format!(
            "<BODY class='has-sidebar'><DIV class='sidebar-layout'>{content}<script>'<p>no'</script>"
        ),
    ] {
        let expected = "# Title\nThe words of this page, which are its content.\n";
        assert_eq!(sketch(&page, Format::Html), expected, "{page}");
    }
}

#[test]
fn a_page_with_no_heading_takes_its_title_from_the_head() {
    assert_eq!(sketch("<title>Q &amp; A | Kit</title><p>Text.", Format::Html), "# Q & A\nText.\n");
}

#[test]
fn headings_lose_their_permalinks_and_keep_their_anchors() {
    for heading in [
        "<h2 id=use>Use<a href=#use>\u{200b}</a></h2>",
        "<section id=use><span id=old></span><h2>Use<a class=headerlink href=#use>¶</a></h2></section>",
        "<h2 id=use><a class=header href=#use>Use</a></h2>",
        "<div><h2>Use</h2><a id=user-content-use href=#use><svg><path/></svg></a></div>",
        "<h2 id=use>Use</h2><a href=#use><span class=sr-only>Section titled Use</span></a>",
        "<h2 id=use><div><a href=#use>\u{200b}<div><svg/></div></a></div><span>Use</span></h2>",
    ] {
        reads(heading, "## Use @use\n");
    }
}

#[test]
fn ids_of_a_build_are_no_anchors() {
    reads("<h2 id=-x7k2ab_14>A</h2><h2 id=events_1>Events</h2>", "## A\n## Events @events_1\n");
}

#[test]
fn labels_and_badges_are_kept_apart_from_headings() {
    reads(
        "<h2 data-label-id=early>A</h2><h2>B<span class='VPBadge tip'>Beta</span></h2>",
        "## A [early]\n## B [Beta]\n",
    );
}

#[test]
fn code_lines_are_read_however_they_are_marked_up() {
    for code in [
        "<pre><code class=language-json>{\n  1\n}\n</code></pre>",
        "<div class=code-block data-lang=json>\n      {\n        1\n      }\n   </div>",
        "<pre class=language-json><code><div>{<br></div><div>  1<br></div><div>}<br></div></code></pre>",
        "<pre data-language=json><code><span class=line>{</span><span class=line>  1</span><span class=line>}</span></code></pre>",
        "<div class=language-json><button>Copy</button><span class=lang>json</span><pre><span class=line>{</span>\n<span class=line>  1</span>\n<span class=line>}</span></pre></div>",
        "<div class=highlight-json><table><tr><td><pre>1\n2\n3</pre><td><pre>{\n&nbsp; 1\n}</pre></table></div>",
        "<pre class=lang-json><span class=linenos>1</span>{\n<span class=linenos>2</span>  <span class='token number'>1</span>\n}</pre>",
    ] {
        reads(code, "code(json|)\n  :{\n  :  1\n  :}\n");
    }
}

#[test]
fn samples_keep_their_titles() {
    for code in [
        "<figure><figcaption>a.txt</figcaption><pre>x</pre><div class=copy>Copied</div></figure>",
        "<div class=codeBlockContainer_a><div>a.txt</div><div><pre>x</pre></div></div>",
        "<div class=code-block data-title=a.txt>x</div>",
    ] {
        reads(code, "code(|a.txt)\n  :x\n");
    }
}

#[test]
fn hidden_tabs_keep_their_labels() {
    for tabs in [
        "<ul role=tablist><li role=tab>A<li role=tab>B</ul><div role=tabpanel>one</div><div role=tabpanel hidden>two</div>",
        "<div role=tablist><button role=tab id=b>B</button><button role=tab id=a>A</button></div>\
         <div role=tabpanel aria-labelledby=a>one</div><div role=tabpanel aria-labelledby=b aria-hidden=true>two</div>",
        "<div class=tabbed-labels><label>A</label><label>B</label></div><div class=tabbed-block>one</div><div class=tabbed-block>two</div>",
        "<div class=tabs__content data-title=A>one</div><div class=tabs__content data-title=B>two</div>",
        "<details><summary>A</summary>one</details><details><summary>B</summary>two</details>",
    ] {
        reads(tabs, "panel(A)\n  one\npanel(B)\n  two\n");
    }
}

#[test]
fn callouts_keep_their_kind_and_title() {
    for note in [
        "<div class='admonition warning'><p class=admonition-title>Beta</p><p>Text.</p></div>",
        "<div class='alert alert--warning'><div class=admonitionHeading_x>Beta</div><div class=admonitionContent_y>Text.</div></div>",
        "<aside class=prompt data-type=warning data-title=Beta><p>Text.</p></aside>",
        "<aside class='starlight-aside starlight-aside--warning'><p class=starlight-aside__title>Beta</p>Text.</aside>",
        "<div data-callout-type=warning><span data-as=p><b>Beta</b></span><span data-as=p>Text.</span></div>",
    ] {
        reads(note, "note(warning Beta)\n  Text.\n");
    }
}

#[test]
fn tables_are_read_from_tags_or_roles() {
    for table in [
        "<table><tr><th>K<th>V<tr><th><code>a</code><td><p>x<p>y</table>",
        "<div role=table><div role=rowgroup><div role=row><div role=columnheader>K</div><div role=columnheader>V</div></div></div>\
         <div role=row><div role=cell><code>a</code></div><div role=cell>x<br>y</div></div></div>",
    ] {
        reads(table, "table(K | V)\n  `a` | x⏎y\n");
    }
}

#[test]
fn definitions_and_parameters_are_lists() {
    reads("<dl><dt><code>a</code><dd>One.<dt>b<dd>Two.</dl>", "- `a`\n  One.\n- b\n  Two.\n");
    reads(
        "<div class=param-field><div class=param-head><div>a</div><span>string</span><span>required</span></div><p>One.</div>",
        "- `a` (string, required)\n  One.\n",
    );
}

#[test]
fn a_rendered_file_tree_is_a_sample() {
    reads(
        "<starlight-file-tree><ul><li><details><summary><span class=sr-only>Directory</span>.kit/</summary>\
         <ul><li>a.md</ul></details></ul></starlight-file-tree>",
        "code(|)\n  :.kit/\n  :  a.md\n",
    );
}

#[test]
fn writersides_summary_is_read_from_its_attribute() {
    reads(
        r#"<div data-content="{&quot;microFormat&quot;:[&quot;\u003cp\u003eRun it.\u003c/p\u003e&quot;]}"></div>"#,
        "note()\n  Run it.\n",
    );
}

#[test]
fn words_are_neither_glued_nor_split() {
    reads(
        "<div class=flex><span>a</span><span>b</span></div><code>c</code><code>d</code> e<sup>1</sup>",
        "a b\n`c` `d` e 1\n",
    );
    reads(
        "<div>one</div>two<img src=x>three <b>fo</b>u<!-- -->r fi<wbr>v&shy;e",
        "one\ntwo three *fo*ur five\n",
    );
}

#[test]
fn a_panel_takes_the_label_that_stands_before_it() {
    reads(
        "<div class=tab-set><input type=radio><label class=tab-label>Team</label>\
         <div class=tab-content><p>Shared.</div><input type=radio>\
         <label class=tab-label>Own</label>\n<div class=tab-content><p>Private.</div></div>",
        "panel(Team)\n  Shared.\npanel(Own)\n  Private.\n",
    );
}

#[test]
fn a_quote_or_a_directive_takes_its_kind_and_title_from_its_classes() {
    reads(
        "<div class='kit-directive warning'><div class=kit-directive-title>Beta</div>\
         <div class=kit-directive-content><p>Mind.</p></div></div>",
        "note(warning Beta)\n  Mind.\n",
    );
    reads(
        "<blockquote class='blockquote-tag blockquote-tag-warning'>\
         <p class=blockquote-tag-title><svg></svg>Warning</p><p>Mind.</p></blockquote>",
        "note(warning)\n  Mind.\n",
    );
}

#[test]
fn a_line_that_holds_only_a_line_feed_is_blank() {
    let line = |text| format!("<div class=ec-line><div class=code>{text}</div></div>");
    let lines = ["a", "\n", "b"].map(line).concat();
    reads(&format!("<pre><code>{lines}</code></pre>"), "code(|)\n  :a\n  :\n  :b\n");
}

#[test]
fn a_variable_in_a_path_is_a_placeholder() {
    for code in [
        "<code class='file literal'>.kit/<em><span>name</span></em>/KIT.md</code>",
        "<code>.kit/<var>name</var>/KIT.md</code>",
    ] {
        reads(code, "`.kit/{name}/KIT.md`\n");
    }
    reads("<code>.kit/<em>packs</em></code>", "`.kit/*packs*`\n");
}

#[test]
fn a_terms_classifier_stands_apart_from_it() {
    reads("<dl><dt>model<span class=classifier>optional</span></dl>", "- model optional\n");
}

#[test]
fn a_callout_is_found_among_prefixed_utilities_and_loses_its_icon() {
    reads(
        "<div class='kit-callout _flex _text-yellow-900'><div>⚠️</div><div><p>Mind.</div></div>",
        "note()\n  Mind.\n",
    );
}

#[test]
fn links_that_are_hidden_on_paper_are_a_menu() {
    reads(
        "<p class=print:hidden>Kept.</p>\
         <div class='_flex print:_hidden'><a href=a>Before</a><a href=b>After</a></div>",
        "Kept.\n",
    );
}

#[test]
fn a_streamed_page_is_read_in_its_order() {
    let boundary =
        |id| format!("<!--$?--><template id=\"B:{id}\"></template><p>Loading…</p><!--/$-->");
    let table = "<table><tr><th>K</tr><tbody><template id=\"P:a\"></template></tbody></table>";
    let rows = "<table hidden><tbody id=\"S:a\"><tr><td>hook</td></tr></tbody></table>";
    for (inner, calls) in [
        (1, ""),
        (2, "<script>$RS(\"S:a\",\"P:a\");$RC(\"B:1\",\"S:2\");$RC(\"B:0\",\"S:0\")</script>"),
    ] {
        let page = format!(
            "<body><main><article><h1>T</h1><h2>A</h2>{}<h2>B</h2></article></main><footer>Ours</footer>\
             <div hidden id=\"S:0\"><div>One.</div>{}Two.</div>{rows}<div hidden id=\"S:{inner}\">{table}</div>{calls}</body>",
            boundary(0),
            boundary(1),
        );
        assert_eq!(sketch(&page, Format::Html), "# T\n## A\nOne.\ntable(K)\n  hook\nTwo.\n## B\n");
        assert!(
            parse(&page, Format::Html).sections.iter().all(|section| section.unread.is_empty())
        );
        check(&page, Format::Html);
    }
}

#[test]
fn line_numbers_that_no_class_marks_are_dropped() {
    let lines = ["---", "name: a", "", "  depth: <span>5</span>"];
    for (open, row, close) in [
        ("<pre><code>", "<div><span>#</span><span>@</span></div>", "</code></pre>"),
        ("<pre>", "<span>#</span>@\n", "</pre>"),
        ("<pre>", "<span><span>#</span>@\n</span>", "</pre>"),
        ("<pre>", "<span><i>#</i>@</span>\n", "</pre>"),
        ("<div>", "\n  <div>\n    <div>#</div>\n    <div>@</div>\n  </div>", "\n</div>"),
        ("<div class=font-mono>", "<div>#</div><div>@</div>", "</div>"),
        ("<table>", "<tr><td>#<td><code>@</code>", "</table>"),
        ("<table>", "<tr><td>#<td><pre>@</pre>", "</table>"),
    ] {
        let rows = lines
            .iter()
            .zip(1..)
            .map(|(line, at)| row.replace('#', &format!("{at}")).replace('@', line));
        let sample = format!("{open}{}{close}", rows.collect::<String>());
        reads(&sample, "code(|)\n  :---\n  :name: a\n  :\n  :  depth: 5\n");
    }
    reads("<pre><div><div>1</div><div>2</div></div><div>a\nb</div></pre>", "code(|)\n  :a\n  :b\n");
}

#[test]
fn numbers_that_are_content_stay() {
    reads("<pre><span>1</span>\n<span>2</span></pre>", "code(|)\n  :1\n  :2\n");
    reads(
        "<pre><div><span>200</span> ok</div><div><span>404</span> no</div></pre>",
        "code(|)\n  :200 ok\n  :404 no\n",
    );
    reads(
        "<table><tr><td>1<td>Warns<tr><td>2<td>Blocks</table>",
        "table()\n  1 | Warns\n  2 | Blocks\n",
    );
}

#[test]
fn every_way_to_strike_out_is_one_style() {
    for term in [
        "<del><code>Stop</code></del>",
        "<code><s>Stop</s></code>",
        "<strike><code>Stop</code></strike>",
        "<code style='text-decoration: line-through'>Stop</code>",
        "<span class='text-decoration-line-through'><code>Stop</code></span>",
        "~~<code>Stop</code>~~",
        "<code>~~Stop~~</code>",
    ] {
        reads(&format!("<p>{term} runs.<h2>{term}</h2>"), "~`Stop`~ runs.\n## ~`Stop`~\n");
    }
    reads(
        "<table><tr class=line-through><td>a<td>b<tr><td>c</table>",
        "table()\n  ~a~ | ~b~\n  c\n",
    );
    reads("<p class=hover:line-through>a", "a\n");
    let page = parse("<pre>  a\n  <del>b: 1</del>\n  c</pre>", Format::Html);
    let [Block::Code(Code { text, .. })] = &page.sections[0].blocks[..] else { panic!("{page:?}") };
    assert_eq!(text.spans, [Span { range: 2..6, style: Style::Struck }]);
}

#[test]
fn an_articles_own_footer_and_aside_are_read() {
    let table = "<table><tr><td><a href=a>The first of all the events there are</a><td><a href=b>And the second one</a></table>";
    let row = "^The first of all the events there are^ | ^And the second one^";
    let pager = "<div><a href=a>The page before this</a><a href=b>The next page</a></div>";
    let stamp = "<p>Last updated on the first of May 2031 by somebody with a long name</p>";
    reads(&format!("<footer>{table}{pager}{stamp}</footer>"), &format!("table()\n  {row}\n"));
    reads(&format!("<aside>{table}</aside>"), &format!("note()\n  table()\n    {row}\n"));
    reads("<footer>Also <code>Stop</code>.</footer>", "Also `Stop`.\n");
    reads(&format!("<footer>{pager}{stamp}<p>© 2031 Kit</footer>"), "");
    let site = format!("<h1>T</h1><footer>{table}<code>v1</code></footer>");
    assert_eq!(sketch(&site, Format::Html), "# T\n");
}

#[test]
fn line_numbers_with_a_mark_are_no_part_of_a_sample() {
    let lines = ["---", "name: a", "tools:", "  - read", "---"];
    let blocks = |html: &str| {
        let page = format!("<main><h1>T</h1>{html}</main>");
        super::sketch::parse(&page, Format::Html).sections.remove(0).blocks
    };
    let expected = blocks(&format!("<pre>{}</pre>", lines.join("\n")));
    for mark in [".", ":", "|", " |"] {
        for row in ["<span>N</span> <span>L</span>", "<span>N</span><span>L</span>", "N L"] {
            let row = |(at, line): (usize, &&str)| {
                let row = row.replace('N', &format!("{}{mark}", at + 1)).replace('L', line);
                format!("<div>{row}</div>")
            };
            let rows: String = lines.iter().enumerate().map(row).collect();
            assert_eq!(blocks(&format!("<div>{rows}</div>")), expected, "{rows}");
        }
    }
    let steps = blocks("<div><div><b>1.</b> Open it.</div><div><b>2.</b> Save it.</div></div>");
    assert_eq!(steps.len(), 2, "{steps:?}");
    let list = "<pre><div><span>1.</span> Open it.</div><div><span>2.</span> Save it.</div></pre>";
    assert_eq!(blocks(list), blocks("<pre>1. Open it.\n2. Save it.</pre>"));
}
