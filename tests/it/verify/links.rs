//! The links that a document cites.

use std::collections::BTreeMap;

use platspec::finding::Severity;
use platspec::internals::crawl::LinkFate;
use platspec::internals::verify::cited_links;

use super::{check_as, false_lines};

#[test]
fn links_are_cut_from_the_marks_around_them() {
    let text = "---\ndocs_url: https://l.test/a\n---\n[b](https://l.test/b), <https://l.test/c> and \
        **https://l.test/d_(e)**. See https://l.test/a. Not https://l.test/<page> or https://{host}/x.\n\n\
        <!-- platspec:begin hooks 00000000 -->\nhttps://l.test/generated\n<!-- platspec:end hooks -->\n";
    assert_eq!(
        cited_links(text),
        ["a", "b", "c", "d_(e)"].map(|page| format!("https://l.test/{page}"))
    );
}

#[test]
fn a_link_ends_at_a_cell_a_quote_or_a_code_span() {
    let text = "|https://l.test/a|b|\n\n`https://l.test/b`s, 'https://l.test/c', \"https://l.test/d\", \
        [https://l.test/e](https://l.test/f#g) and http://127.0.0.1:8080/h, http://localhost/i.\n";
    let mut cited = vec!["http://127.0.0.1:8080/h".to_owned(), "http://localhost/i".to_owned()];
    cited.extend(["a", "b", "c", "d", "e", "f#g"].map(|page| format!("https://l.test/{page}")));
    assert_eq!(cited_links(text), cited);
}

#[test]
fn a_dead_or_moved_link_is_a_warning_that_can_be_waived() {
    let links = BTreeMap::from([
        ("https://l.test/fine".to_owned(), LinkFate::Alive),
        ("https://l.test/gone".to_owned(), LinkFate::Dead),
        ("https://l.test/old".to_owned(), LinkFate::Moved("https://l.test/new".into())),
    ]);
    let text = "- https://l.test/fine\n- https://l.test/gone\n- https://l.test/old\n\
        - https://l.test/gone <!-- platspec-ignore: kept for the record -->\n\
        - https://l.test/unchecked <!-- platspec-ignore: behind a login -->\n";
    let verification = check_as("notes.md", text, &links, None);
    let found: Vec<_> = verification
        .findings
        .iter()
        .map(|f| (f.rule.as_str(), f.severity, f.location.as_ref().unwrap().line))
        .collect();
    assert_eq!(found, [("dead-link", Severity::Warning, 2), ("moved-link", Severity::Warning, 3)]);
    assert_eq!(verification.findings[1].help.as_deref(), Some("link to https://l.test/new"));
    assert_eq!(false_lines(&verification), [0; 0]);
}
