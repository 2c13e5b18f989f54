//! Lines of YAML, cited URLs, and Writerside's markup.

use platspec::internals::page::{self, YamlLine};

#[test]
fn a_line_of_yaml_gives_its_key_and_value() {
    for (line, indent, key, scalar) in [
        ("name: a # why", 0, Some("name"), "a"),
        ("  - 'a: b': \"c # d\" # why", 4, Some("a: b"), "c # d"),
        ("url: https://a.example/#b\r", 0, Some("url"), "https://a.example/#b"),
        ("- https://a.example", 2, None, "https://a.example"),
        ("text: >-", 0, Some("text"), ""),
        ("tools: # none", 0, Some("tools"), ""),
    ] {
        let read = YamlLine::read(line).unwrap();
        assert_eq!((read.indent, read.key, read.scalar()), (indent, key, scalar), "{line}");
        assert_eq!(read.item, line.contains("- "));
    }
    assert_eq!(YamlLine::read("  # a: b"), None);
}

#[test]
fn urls_lose_the_marks_around_them_and_placeholders_cite_nothing() {
    let text = "See [a](https://a.example/x_(y)), **https://b.example/z**, “http://c.example”. \
                Not https://d.example/{id}, https://e.example/<name> or ftp://f.example.";
    let urls: Vec<_> = page::cited_urls(text).into_iter().map(|url| &text[url]).collect();
    assert_eq!(urls, ["https://a.example/x_(y)", "https://b.example/z", "http://c.example"]);
}

#[test]
fn writerside_is_told_by_its_markup_and_not_by_a_sample_of_it() {
    assert!(page::is_writerside("# T\r<seealso>\r<a href=\"a.md\"/>\r</seealso>\r"));
    assert!(!page::is_writerside("# T\n```xml\n<tldr>a</tldr>\n```\n"));
}
