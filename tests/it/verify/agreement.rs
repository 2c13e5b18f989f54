//! No sentence is extracted one way and verified another.

use std::collections::BTreeMap;

use platspec::edition::Edition;
use platspec::fact::{Capability, Status};
use platspec::internals::extract::{Extractor, Hints};
use platspec::internals::page::{self, Format, Page};
use platspec::internals::verify::{About, Subject, Verdict, verify};

const PATH: &str = ".wren/AGENTS.md";

/// Wordings, with `X` for the path, under the status that they give it.
const WORDINGS: [(Status, &[&str]); 5] = [
    (
        Status::Current,
        &[
            "Wren reads X.",
            "Wren also picks up X at startup.",
            "Rules are loaded from X.",
            "X is read automatically.",
            "Put your rules in X.",
            "Wren will read X in future sessions.",
            "Wren reads X, not `HOUSE.md`.",
            "Wren reads X, but `HOUSE.md` is ignored.",
            "Wren ignores `HOUSE.md` and reads X.",
        ],
    ),
    (
        Status::Ignored,
        &[
            "Wren does not pick up X.",
            "Wren doesn't read X.",
            "Wren never consults X.",
            "Wren won't look at X.",
            "Wren ignores X.",
            "Wren fails to detect X.",
            "Wren pays no attention to X.",
            "Wren disregards X entirely.",
            "Wren reads neither X nor `HOUSE.md`.",
            "Wren reads `WREN.md`, not X.",
            "Rules are not loaded from X.",
            "X is not picked up.",
            "X is silently skipped.",
            "X has no effect.",
            "Unlike `WREN.md`, X is ignored.",
            "X, however, goes unread.",
            "`WREN.md` is read, but X is not.",
        ],
    ),
    (
        Status::Removed,
        &[
            "Wren no longer reads X.",
            "Wren no longer picks up X.",
            "X is no longer consulted.",
            "X was removed in 2.0.",
            "X has been retired.",
            "Wren has stopped reading X.",
        ],
    ),
    (
        Status::Deprecated,
        &[
            "X is deprecated.",
            "The legacy X is still read.",
            "X is obsolete, but Wren still reads it.",
        ],
    ),
    (
        Status::Planned,
        &["X is on the roadmap.", "X is coming soon.", "Wren will read X in a future release."],
    ),
];

fn extracted(body: &str, nouns: &BTreeMap<Capability, Vec<String>>) -> Edition {
    let document = page::parse(body, Format::Markdown, page::MAX_NESTING).unwrap();
    let url = "https://docs.example/rules".into();
    let page = Page { id: "rules".into(), url, format: Format::Markdown, body: body.into() };
    let extractor = Extractor::new(&Hints { nouns: nouns.clone(), ..Hints::default() });
    extractor.conclude(&Vec::from_iter(extractor.survey(&page, &document)), &BTreeMap::new())
}

fn is_contradicted(
    text: &str,
    edition: &Edition,
    nouns: &BTreeMap<Capability, Vec<String>>,
) -> bool {
    let (names, links) = (["Wren".to_owned()], BTreeMap::new());
    let subject = Subject {
        names: &names,
        others: &[],
        nouns,
        about: About::Given,
        edition,
        pages: &[],
        outlines: &[],
        links: &links,
        renewing: None,
    };
    verify("notes.md", text, subject)
        .unwrap()
        .claims
        .iter()
        .any(|it| it.verdict == Verdict::Contradicted)
}

#[test]
fn a_sentence_gives_the_status_that_it_is_verified_by() {
    let page = |wording: &str| {
        let sentence = wording.replace('X', &format!("`{PATH}`"));
        format!("# Rules\n\nWren reads rules from `WREN.md` in the project root.\n\n{sentence}\n")
    };
    let none = BTreeMap::new();
    let [working, ignored] = [0, 1].map(|at| extracted(&page(WORDINGS[at].1[0]), &none));
    let mut faults = Vec::new();
    for (status, wordings) in WORDINGS {
        for wording in wordings {
            let (text, edition) = (page(wording), extracted(&page(wording), &none));
            let found = edition.facts.iter().find(|fact| fact.name == PATH).map(|fact| fact.status);
            let opposite = if status.in_force() { &ignored } else { &working };
            // To call a path legacy does not say that it works.
            let caught = status == Status::Deprecated || is_contradicted(&text, opposite, &none);
            if found != Some(status) || is_contradicted(&text, &edition, &none) || !caught {
                faults.push((wording, found, caught));
            }
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn the_vendors_own_noun_reaches_extraction_and_verification() {
    let nouns = BTreeMap::from([(Capability::Skills, vec!["knacks".to_owned()])]);
    let docs = "# Knacks\n\nKnacks teach Wren a task. Wren loads knacks from `.wren/knacks/`.\n";
    let edition = extracted(docs, &nouns);
    assert!(is_contradicted("Wren has no knacks.", &edition, &nouns));
    assert!(!is_contradicted("Wren has no knacks.", &edition, &BTreeMap::new()));
}
