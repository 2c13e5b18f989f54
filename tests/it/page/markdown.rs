//! Markdown's dialects.

use platspec::internals::page::Format;

use super::sketch::{parse, sketch};

#[track_caller]
fn reads(page: &str, expected: &str) {
    assert_eq!(sketch(page, Format::Markdown), expected);
    for ending in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}", page.replace('\n', ending));
        assert_eq!(sketch(&saved, Format::Markdown), expected, "with a BOM and {ending:?}");
    }
}

#[test]
fn the_title_is_a_leading_heading_or_else_the_frontmatter() {
    reads("---\ntitle: Short\n---\n# Long title\nText.\n", "# Long title\nText.\n");
    reads("---\ntitle: 'Short' # menu\n---\nText.\n# Part\n", "# Short\nText.\n## Part @part\n");
    reads("+++\ntitle = \"Hugo\"\n+++\nText.\n", "# Hugo\nText.\n");
    reads("> See /llms.txt first.\n\nTitle\n=====\n", "# Title\n");
}

#[test]
fn frontmatter_is_the_pages_own_and_never_a_samples() {
    let page = "---\ntags:\n  - a\n  - b\ndescription: >\n  Two\n  lines\n---\n```md\n---\nname: x\n---\n```\n";
    let entries = parse(page, Format::Markdown).frontmatter;
    let entries: Vec<_> = entries.iter().map(|(key, value)| (&**key, &*value.plain)).collect();
    assert_eq!(entries, [("tags", "a\nb"), ("description", "Two lines")]);
    reads("---\nJust a rule above.\n\n---\nMore.\n", "#\nJust a rule above.\nMore.\n");
}

#[test]
fn comments_and_module_code_are_dropped() {
    reads(
        "import A from './a';\nimport {\n  B,\n} from 'b';\nexport const C = () => {\n  x(`\n\n# no\n}`);\n};\n\n\
         One <!-- no --> two {/* no */} three.\n<!--\n\n# no\n-->\nimport the file by hand.\n",
        "#\nOne two three.\nimport the file by hand.\n",
    );
}

#[test]
fn placeholders_stay_text() {
    reads(
        "<name>\nis in <path>/x, <source> or <TOKEN>.\n\n<title> and `<b>x</b>` and <path>a/b</path> {name}.\n",
        "#\n<name> is in <path>/x, <source> or <TOKEN>.\n<title> and `<b>x</b>` and `a/b` {name}.\n",
    );
}

#[test]
fn markdown_inside_components_is_read_at_any_indentation() {
    reads(
        r#"<Tabs items={['One', "Two"]}>
    <Tab>
        Some *text*.

        - a
            - b

        ```json
        {}
        ```
    </Tab>
    <Tab><Warning>Careful.</Warning></Tab>
</Tabs>
<Steps>
  <Step title="Open `x`">Then wait.</Step>
  <Step
    title="Close">
    Done.
  </Step>
</Steps>
"#,
        "#\npanel(One)\n  Some *text*.\n  - a\n    - b\n  code(json|One)\n    :{}\n\
         panel(Two)\n  note(warning)\n    Careful.\n+ Open `x`\n  Then wait.\n+ Close\n  Done.\n",
    );
}

#[test]
fn a_heading_in_a_panel_starts_a_section_in_which_the_panel_goes_on() {
    reads(
        "<details>\n<summary>More</summary>\n\nOne.\n\n## Part\n\nTwo.\n</details>\n",
        "#\npanel(More)\n  One.\n## Part @part\npanel(More)\n  Two.\n",
    );
}

#[test]
fn parameter_components_become_a_list() {
    reads(
        "<ParamField path=\"name\" type=\"string\" required default={'x'}>\n  Its name.\n</ParamField>\n\
         <TypeTable type={{\n  depth: { type: 'number', description: 'How far, at most.' },\n}} />\n",
        "#\n- `name` (string, required, default: `x`)\n  Its name.\n- `depth` (number)\n  How far, at most.\n",
    );
}

#[test]
fn file_trees_become_samples() {
    let expected = "#\ncode(|)\n  :.kit/\n  :  a.md\n";
    reads("<FileTree>\n- .kit/\n  - **a.md**\n</FileTree>\n", expected);
    reads(
        "<Tree>\n<Tree.Folder name=\".kit\">\n<Tree.File name=\"a.md\" />\n</Tree.Folder>\n</Tree>\n",
        expected,
    );
}

#[test]
fn every_kind_of_admonition_is_a_note() {
    for page in [
        ":::warning[Beta]\nText.\n:::\nAfter.\n",
        "::: warning Beta\nText.\n:::\nAfter.\n",
        "!!! warning \"Beta\"\n\n    Text.\n\nAfter.\n",
        "<Aside type=\"warning\" title=\"Beta\">Text.</Aside>\n\nAfter.\n",
        "{% hint style=\"warning\" %}\n**Beta**\n\nText.\n{% endhint %}\nAfter.\n",
        "> [!WARNING]\n> **Beta**\n>\n> Text.\n\nAfter.\n",
        "> Text.\n>\n{style=\"warning\" title=\"Beta\"}\n\nAfter.\n",
    ] {
        reads(page, "#\nnote(warning Beta)\n  Text.\nAfter.\n");
    }
}

#[test]
fn every_kind_of_tab_is_a_panel_that_titles_its_sample() {
    for page in [
        "{{< tabs >}}\n{{% tab \"Unix\" %}}\n```sh\nls\n```\n{{% /tab %}}\n{{< /tabs >}}\n",
        "=== \"Unix\"\n\n    ```sh\n    ls\n    ```\n",
        "{% tabs %}\n{% tab title=\"Unix\" %}\n```sh\nls\n```\n{% endtab %}\n{% endtabs %}\n",
        "<Tabs>\n<TabItem value=\"u\" label=\"Unix\">\n\n```sh\nls\n```\n\n</TabItem>\n</Tabs>\n",
        "<tabs>\n    <tab title=\"Unix\">\n        <code-block lang=\"sh\">ls</code-block>\n    </tab>\n</tabs>\n",
    ] {
        reads(page, "#\npanel(Unix)\n  code(sh|Unix)\n    :ls\n");
    }
}

#[test]
fn fences_keep_their_titles() {
    for info in
        ["json title=\"a.json\" {2}", "json [a.json]", "json:a.json", "JSON a.json theme={null}"]
    {
        reads(&format!("```{info}\n1\n```\n"), "#\ncode(json|a.json)\n  :1\n");
    }
    reads("```json\n1\n```\n{title=\"a.json\"}\n", "#\ncode(json|a.json)\n  :1\n");
}

#[test]
fn fences_nest_and_hide_markup() {
    let expected = "#\ncode(md|)\n  :<Note>\n  :```sh\n  :ls\n  :```\n  :# x\nAfter.\n";
    reads("````md\n<Note>\n```sh\nls\n```\n# x\n````\nAfter.\n", expected);
    reads("```md\n<Note>\n```sh\nls\n```\n# x\n```\nAfter.\n", expected);
    reads(
        "> - ```\n>   <!-- a\n>   ```\n\n    <b>\n",
        "#\nnote()\n  - code(|)\n      :<!-- a\ncode(|)\n  :<b>\n",
    );
}

#[test]
fn anchors_are_declared_or_else_slugs() {
    reads(
        "# T\n## A {#one}\n## B {id=\"two\"}\n## C [#three]\n<h3 id=\"four\">D</h3>\n\n## `a.b` & Co\n## E\n## E\n",
        "# T\n## A @one\n## B @two\n## C @three\n### D @four\n## `a.b` & Co @ab--co\n## E @e\n## E @e-1\n",
    );
}

#[test]
fn badges_label_their_section() {
    reads(
        "# T\n<primary-label ref=\"early\"/>\n\n## A <Badge text=\"Beta\" />\nIt is<Badge>new</Badge>now.\n",
        "# T [early]\n## A @a [Beta]\nIt is new now.\n",
    );
}

#[test]
fn tables_keep_breaks_lists_and_pipes_in_their_cells() {
    reads(
        "| K | V |\n|---|---|\n| `a\\|b` | x<br>y |\n| `c|d` | Of:<list><li>`p`</li><li>q</li></list> |\n",
        "#\ntable(K | V)\n  `a|b` | x⏎y\n  `c|d` | Of:⏎`p`⏎q\n",
    );
    reads(
        "<table>\n  <tr><th>K<th>V\n  <tr>\n    <td><code>a</code></td>\n    <td>**b**</td>\n  </tr>\n</table>\n",
        "#\ntable(K | V)\n  `a` | *b*\n",
    );
}

#[test]
fn writerside_chapters_and_definitions_are_sections_and_lists() {
    reads(
        "# T\n<show-structure depth=\"2\"/>\n<chapter title=\"Keys\" id=\"k\">\n<deflist>\n\
         <def title=\"home\">In `%\\HOME%\\kit`. See [](Other-page.md).</def>\n</deflist>\n</chapter>\n",
        "# T\n## Keys @k\n- home\n  In `%HOME%\\kit`. See ^Other page^.\n",
    );
}

#[test]
fn jsx_strings_and_highlighted_samples_lose_their_markup() {
    reads(
        "Use{' '}<code>{\"--all\"}</code>.\n\n<style>\na {}\n\nb {}\n</style>\n\n<pre><code><b>a</b> &lt; <c></code></pre>\n",
        "#\nUse `--all`.\ncode(|)\n  :a < <c>\n",
    );
}

#[test]
fn a_sites_own_components_are_read_by_what_they_say_of_themselves() {
    reads(
        "<Part as=\"h2\" sectionId=\"p\">Files</Part>\n\n<InstallTab label=\"Unix\">\nText.\n</InstallTab>\n",
        "#\n## Files @p\npanel(Unix)\n  Text.\n",
    );
}

#[test]
fn paths_and_globs_keep_their_signs() {
    reads(
        "Use ~/.a~b, not ~~this~~.\n\n<table><tr><td><code>~/.a/*.md</code></td><td><code>~/.b/*_x_</code></td>\
         <td><path>C:\\.c\\d &amp; \\*</path></td></tr></table>\n\n<code>a</code>\nand on.\n",
        "#\nUse ~/.a~b, not ~this~.\ntable()\n  `~/.a/*.md` | `~/.b/*_x_` | `C:\\.c\\d & *`\n`a` and on.\n",
    );
}

#[test]
fn a_writerside_topic_has_writersides_anchors() {
    let headings = "# T\n## `KIT.md` format\n## What's new (v2)?\n";
    let sections = "# T\n## `KIT.md` format @kit-md-format\n## What's new (v2)? @what-s-new-v2\n";
    reads(&format!("{headings}<show-structure/>\n"), sections);
    reads(
        &format!("{headings}> Mind.\n>\n{{style=\"note\"}}\n"),
        &format!("{sections}note(note)\n  Mind.\n"),
    );
    reads("# T\n## a.b\n`<tldr>`\n", "# T\n## a.b @ab\n`<tldr>`\n");
}

#[test]
fn every_way_to_strike_out_is_one_style() {
    for term in [
        "~~`Stop`~~",
        "`~~Stop~~`",
        "<del>`Stop`</del>",
        "<code><s>Stop</s></code>",
        "<code style=\"text-decoration: line-through\">Stop</code>",
        "<span style={{textDecoration: 'line-through'}}>`Stop`</span>",
    ] {
        reads(&format!("{term} runs.\n## {term}\n"), "#\n~`Stop`~ runs.\n## ~`Stop`~ @stop\n");
    }
    reads("<del>\n\n- a\n\nb\n\n</del>\n\nc ~~ d ~~~ e\n", "#\n- ~a~\n~b~\nc ~~ d ~~~ e\n");
}

#[test]
fn a_fence_that_is_never_closed_ends_where_the_page_goes_on() {
    for next in ["```sh\nls\n```\n\nEnd.\n", "```\nls\n```\n\nEnd.\n\n```sh\nls\n```\n", ""] {
        for prose in ["## Keys\n\nText.\n", "It has these keys:\n", "| K |\n|---|\n| a |\n"] {
            for sample in ["yaml\n# One\na: 1\n\nb: 2", "md\n---\nname: a\n---"] {
                let page = |closing| format!("```{sample}\n{closing}\n{prose}\n{next}");
                reads(&page(""), &sketch(&page("```\n"), Format::Markdown));
            }
        }
    }
    reads("```json\n1\n```sh\nls\n```\n", "#\ncode(json|)\n  :1\ncode(sh|)\n  :ls\n");
}

#[test]
fn a_fence_inside_one_of_any_language_stays_code() {
    reads(
        "```\nRun this:\n\n```sh\nls\n```\n```\nAfter.\n",
        "#\ncode(|)\n  :Run this:\n  :\n  :```sh\n  :ls\n  :```\nAfter.\n",
    );
}
