//! Seeded fuzzing: pages put together from pieces of markup, in any order.
//! `PROPTEST_CASES` sets how many.

use platspec::internals::page::Format;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::promises::check;

const WORDS: &str = "ho¦ok¦h¦ook¦m¦cp¦.¦md¦é¦→¦x¦1¦ ¦  ¦\n¦\n\n¦\r\n¦\t¦\0¦\u{200b}¦\u{a0}¦&¦#¦;¦&amp;¦&#111;¦&#111¦&shy¦\
    <¦>¦/¦\"¦'¦=¦<!--¦-->¦<p>¦</p>¦<b>¦</b>¦<code>¦</code>¦<br>¦<div>¦</div>¦<ul>¦<li>¦</ul>¦<table>¦<tr>¦<td>¦</td>¦\
    </table>¦<pre>¦</pre>¦<h1>¦</h1>¦<h2>¦</h2>¦<details>¦<summary>¦</summary>¦<a href=\"#x\">¦</a>¦<svg>¦</svg>";
const HTML: &str = "<main>¦</main>¦<article>¦</article>¦<nav>¦</nav>¦<script>¦</script>¦<title>¦</title>¦<span>¦</span>¦\
    <span class=badge>¦<span class=sr-only>¦<span class=line>¦<span class=ln>¦<button>¦</button>¦<span role=tab>¦\
    <div role=tabpanel>¦<div class=badge>¦<figure>¦<span role=cell>¦<span role=row>¦<div data-title=\"¦\">¦<caption>¦\
    <tbody>¦<dd>¦<select>¦<math>¦<![CDATA[¦<template>¦<div data-as=span>¦<span data-as=p>¦<aside>¦<x-file-tree>¦<td role=tab>¦\
    ~~¦<del>¦<img src=a>¦<x-y/>¦<span>1</span>¦<div><b>2</b>¦<footer>¦<!--$?-->¦<!--/$-->¦<template id=B:0>¦<template id=P:1>¦\
    <div hidden id=S:0>¦<table hidden><tr id=S:1>¦</tr>";
const MARKDOWN: &str = "\n# ¦\n- ¦\n1. ¦\n> ¦\n    ¦\n```¦\n```md\n¦`¦``¦*¦**¦~~¦[¦](x)¦![¦[](a-é.md)¦\\¦|¦\n|a|b|\n|-|-|\n|¦\n---\n¦\
    \n:::¦\n:::note\n¦\n!!! note\n¦\n=== \"a\"\n¦[!NOTE]¦{¦}¦{#a}¦ [#é]¦{title=\"¦{/*¦*/}¦{% hint %}¦{% endhint %}¦<Tab title=\"¦\">¦\
    <Tab>¦</Tab>¦<Badge>¦</Badge>¦<FileTree>¦</FileTree>¦<code-block>¦</code-block>¦<TypeTable type={{¦}}/>¦<Card href=\"x\">¦\
    <chapter title=\"a\">¦\nexport const a = {\n¦title: ¦¶¦├── ¦:¦%\\A%¦\n--8<-- ¦{{#include ¦{a.map(¦<del>¦<Grid />¦\n```sh\n";

fn pages(markup: &'static str) -> impl Strategy<Value = String> {
    let pieces: Vec<_> = WORDS.split('¦').chain(markup.split('¦')).collect();
    let halves = prop::sample::select(vec!["ho", "ok"]);
    let piece = prop_oneof![5 => prop::sample::select(pieces), 1 => halves];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

#[test]
fn pages_that_once_broke_a_promise_keep_it() {
    check("<div data-as=span>ho</div>ok", Format::Html);
    check("<h2>\n```\na\r\n\u{200b}ok", Format::Markdown);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_html_keeps_the_promises(page in pages(HTML)) {
        check(&page, Format::Html);
    }

    #[test]
    fn any_markdown_or_text_keeps_the_promises(page in pages(MARKDOWN)) {
        check(&page, Format::Markdown);
        check(&page, Format::Text);
    }
}
