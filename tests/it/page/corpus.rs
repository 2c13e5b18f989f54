//! Vendors' real pages, from the corpus that stands beside the repository.

use std::path::Path;

use platspec::internals::page::Format;

use super::promises::check;

#[test]
#[ignore = "needs ../shared/corpus"]
fn every_corpus_page_keeps_the_promises() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let mut pages = 0;
    for file in walkdir::WalkDir::new(corpus) {
        let file = file.expect("the corpus in ../shared/corpus");
        let format = match file.path().extension().and_then(|extension| extension.to_str()) {
            Some("html") => Format::Html,
            Some("md" | "mdx") => Format::Markdown,
            _ => continue,
        };
        check(&std::fs::read_to_string(file.path()).expect("a page in UTF-8"), format);
        pages += 1;
    }
    assert!(pages > 0, "the corpus has no pages");
}
