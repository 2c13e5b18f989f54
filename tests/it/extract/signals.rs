//! Every signal runs on every fixture. A fixture is a few pages, each after a `<!-- page: ID -->`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;

use platspec::fact::{Capability, Kind};
use platspec::internals::extract::{self, Extractor, Hints, RULES_VERSION, Survey};
use platspec::internals::model::doubt::{Answer, GroupAddress};
use platspec::internals::page::{Document, Page};
use sha2::{Digest, Sha256};

use super::parsed;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/extract/fixtures");

/// The pages of each fixture, by its name.
fn pages() -> BTreeMap<String, Vec<(Page, Document)>> {
    let files = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let fixtures = files.filter(|file| file.extension().is_some_and(|it| it == "md")).map(|file| {
        let text = fs::read_to_string(&file).unwrap().replace('\r', "");
        let pages: Vec<_> =
            text.split("<!-- page: ").filter_map(|page| page.split_once(" -->\n")).collect();
        (file.file_stem().unwrap().to_string_lossy().into_owned(), parsed(&pages))
    });
    fixtures.collect()
}

fn fixtures(extractor: &Extractor) -> BTreeMap<String, Vec<Survey>> {
    let survey = |pages: Vec<(Page, Document)>| {
        pages.iter().filter_map(|(p, d)| extractor.survey(p, d)).collect()
    };
    pages().into_iter().map(|(name, pages)| (name, survey(pages))).collect()
}

/// Says yes to one group of the fixtures, and no to another.
fn extractor() -> Extractor {
    let answer = |page: &str, section: &str, (capability, kind), accept| Answer {
        group: GroupAddress { page: page.into(), section: section.into() },
        capability,
        kind,
        accept,
    };
    let answers = vec![
        answer("hooks", "others", (Capability::Hooks, Kind::HookEvent), true),
        answer("subagents", "elsewhere", (Capability::Agents, Kind::Field), false),
    ];
    Extractor::new(&Hints { answers, ..Hints::default() })
}

#[test]
fn each_fixture_gives_its_judgements() {
    let extractor = extractor();
    for (name, surveys) in fixtures(&extractor) {
        let mut lines = String::new();
        for judged in extractor.judgements(&surveys) {
            let signals: Vec<_> =
                judged.score.signals.iter().skip(1).map(|signal| signal.name).collect();
            let (noun, sum) = (judged.kind.noun_for(judged.capability), judged.score.sum);
            writeln!(lines, "{sum:3} {noun} {}: {}", judged.name, signals.join(" ")).unwrap();
        }
        insta::assert_snapshot!(name, lines);
    }
}

#[test]
fn each_signal_holds_in_some_fixture() {
    let extractor = extractor();
    let mut unused: BTreeSet<_> =
        extract::signals().map(|signal| (signal.list, signal.name)).collect();
    for surveys in fixtures(&extractor).values() {
        for signal in extractor.judgements(surveys).iter().flat_map(|judged| &judged.score.signals)
        {
            unused.remove(&(signal.list, signal.name));
        }
    }
    for (page, document) in pages().values().flatten() {
        for signal in extractor.page_scores(page, document).iter().flat_map(|score| &score.signals)
        {
            unused.remove(&(signal.list, signal.name));
        }
    }
    assert!(unused.is_empty(), "add a passage to a fixture for each of {unused:#?}");
}

#[test]
fn other_facts_need_another_rules_version() {
    let (extractor, mut digest) = (extractor(), Sha256::new());
    for surveys in fixtures(&extractor).values() {
        let edition = extractor.conclude(surveys, &BTreeMap::new());
        digest.update(serde_json::to_vec(&(edition.facts, edition.ratings)).unwrap());
    }
    let digest: String = digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let versions = fs::read_to_string(format!("{FOLDER}/versions.txt")).unwrap();
    let stated = versions.lines().find_map(|line| line.strip_prefix(&format!("{RULES_VERSION} ")));
    assert_eq!(
        stated,
        Some(&*digest),
        "raise RULES_VERSION, and add it to versions.txt with this digest"
    );
}

#[test]
fn nouns_and_answers_count_in_the_rules_value() {
    let nouns = [(Capability::Agents, vec!["fledgling".into()])].into();
    let plain = Extractor::new(&Hints::default()).rules();
    assert_eq!(plain, RULES_VERSION.to_string());
    assert_ne!(Extractor::new(&Hints { nouns, ..Hints::default() }).rules(), plain);
    assert_ne!(extractor().rules(), plain);
}
