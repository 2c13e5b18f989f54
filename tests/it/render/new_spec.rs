//! A spec rendered from the templates alone.

use platspec::edition::Edition;
use platspec::fact::{Capability, Fact, Kind};
use platspec::internals::render::SpecInput;
use platspec::internals::spec::Spec;
use platspec::outcome::Doubt;

use super::quill::{self, subject, whole};

#[test]
fn a_new_spec_shows_all_that_the_docs_state() {
    let snapshot = quill::snapshot();
    let mut lumen = snapshot.edition.clone();
    lumen.ratings.remove(&Capability::Skills);
    lumen.facts.retain(|fact| fact.kind == Kind::HookEvent || fact.name == "AGENTS.md");
    (lumen.facts[0].name, lumen.facts[1].name) = ("Shutdown".into(), "BeforeTool".into());
    let reference = Some(("lumen", Some(&lumen)));
    insta::assert_snapshot!(whole(SpecInput { reference, ..subject(&snapshot) }));
}

#[test]
fn without_vendor_text_no_link_stands_in_for_a_quote() {
    let quoted = quill::snapshot().edition;
    let text = whole(subject(&quill::with_edition(quoted.clone().without_vendor_text())));
    for evidence in quoted.evidence() {
        assert!(text.contains(&format!("]({})", evidence.url)), "{}", evidence.url);
    }
    assert!(quoted.citations().all(|it| it.quote.is_empty() || !text.contains(&it.quote)));
    assert!(!text.contains("#exit-codes") && !text.contains(['“', '”']), "{text}");
}

#[test]
fn every_kind_shows_in_its_block() {
    let evidence = quill::snapshot().edition.facts[0].evidence[0].clone();
    for (&kind, &capability) in
        Kind::ALL.iter().flat_map(|k| Capability::ALL.iter().map(move |c| (k, c)))
    {
        if kind.row().capability.is_some_and(|own| own != capability) {
            continue;
        }
        let facts = vec![Fact::new(capability, kind, "zither", evidence.clone())];
        let text = whole(subject(&quill::with_edition(Edition { facts, ..Edition::default() })));
        let block = match (capability, kind) {
            (_, Kind::Path) => "folders",
            (Capability::Config, _) => "extensions",
            _ => capability.as_str(),
        };
        let (_, rest) = text.split_once(&format!("platspec:begin {block} ")).unwrap();
        assert!(
            rest.split("platspec:end").next().unwrap().contains("zither"),
            "{capability} {kind}"
        );
    }
}

#[test]
fn where_nothing_is_known_one_line_says_so() {
    let snapshot = quill::with_edition(Edition::default());
    let subject = SpecInput { docs_url: None, stamp: None, today: None, ..subject(&snapshot) };
    insta::assert_snapshot!(whole(subject));
}

#[test]
fn no_fact_or_rating_stands_outside_the_blocks_but_the_summary_row() {
    let [full, empty] = [quill::snapshot(), quill::with_edition(Edition::default())]
        .map(|snapshot| quill::hand_written(&whole(subject(&snapshot))));
    let differing: Vec<_> = full.lines().zip(empty.lines()).filter(|(a, b)| a != b).collect();
    assert_eq!(differing, [("| ⚠️ | ✅ | ✅ | ❓ | ❌ | ✅ |", "| ❓ | ❓ | ❓ | ❓ | ❓ | ✅ |")]);
}

#[test]
fn the_frontmatter_reads_back_whatever_its_values() {
    let mut snapshot = quill::snapshot();
    snapshot.platform = "null".into();
    let secondary = ["https://quill.example/a: b #c\"".to_owned()];
    let text = whole(SpecInput { secondary: &secondary, ..subject(&snapshot) });
    let front = Spec::parse(text).unwrap().front;
    assert_eq!(front.platform.as_deref(), Some("null"));
    assert_eq!(front.docs_url_secondary, secondary);
    assert_eq!(front.last_doc_scan, Some(snapshot.date));
}

#[test]
fn a_fact_that_stayed_is_marked_wherever_it_is_listed() {
    let mut snapshot = quill::snapshot();
    assert!(!whole(subject(&snapshot)).contains("unconfirmed"));
    snapshot.edition.facts.iter_mut().for_each(|fact| fact.unconfirmed = true);
    let reference = Some(("lumen", Some(&snapshot.edition)));
    let text = whole(SpecInput { reference, ..subject(&snapshot) });
    let (before, parity) = text.split_once("## Parity").unwrap();
    let (parity, after) = parity.split_once("## Hook System").unwrap();
    let lines = || before.lines().chain(after.lines()).filter(|line| !line.contains('“'));
    let named = lines().filter(|line| line.contains("`after_edit`") || line.contains("`.quill/"));
    let named: Vec<_> = named.chain(lines().filter(|line| line.contains('←'))).collect();
    assert!(named.len() > 5);
    named.iter().for_each(|line| assert!(line.contains("unconfirmed"), "{line}"));
    assert!(parity.contains("unconfirmed by the last scan: `after_edit`"), "{parity}");
}

#[test]
fn a_fact_in_doubt_is_marked_in_its_table_and_in_the_tree() {
    let mut snapshot = quill::snapshot();
    assert!(!whole(subject(&snapshot)).contains("in doubt"));
    let doubt = |fact: &Fact| {
        Doubt::new(
            fact.capability,
            fact.kind,
            None,
            vec![fact.name.clone()],
            fact.evidence[0].clone(),
        )
    };
    snapshot.edition.doubts = snapshot.edition.facts.iter().map(doubt).collect();
    let text = whole(subject(&snapshot));
    let marked =
        text.lines().filter(|line| line.starts_with("| `after_edit`") || line.contains('←'));
    assert!(marked.clone().count() > 2);
    marked.for_each(|line| assert!(line.contains("in doubt"), "{line}"));
}
