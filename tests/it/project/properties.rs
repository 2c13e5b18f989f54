//! What holds for any docs.

use platspec::Project;
use platspec::outcome::{Outcome, PlatformScan};
use platspec::{Docs, ScanOptions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::heron::*;
use crate::sandbox::Sandbox;

fn apply(project: &Sandbox, events: &[String]) -> PlatformScan {
    project.write("docs/hooks.md", hooks(&events.iter().map(String::as_str).collect::<Vec<_>>()));
    let docs = Docs { from: Some(project.path("docs").display().to_string()), progress: false };
    let options = ScanOptions { names: vec!["heron".into()], docs, apply: true, ..<_>::default() };
    let report = Project::open(project.root()).unwrap().scan(&options, FIRST.parse().unwrap());
    report.unwrap().platforms.remove(0)
}

/// The same events in two orders.
fn events() -> impl Strategy<Value = (Vec<String>, Vec<String>)> {
    let names = prop::collection::btree_set("(On|Before|After)[A-Z][a-z]{2,7}", 2..8);
    let names = names.prop_map(Vec::from_iter);
    names.prop_flat_map(|names| (Just(names.clone()), Just(names).prop_shuffle()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_snapshot_compared_with_itself_is_silent((events, shuffled) in events(), quotes: bool) {
        let project = Sandbox::heron();
        project.write("platspec.toml", format!("vendor_text = {quotes}"));
        let first = apply(&project, &events);
        prop_assert!(events.iter().all(|event| first.changes.iter().any(|c| c.name == *event)));
        let again = apply(&project, &events);
        prop_assert!(again.files.is_empty(), "{:?}", again.files);
        for scan in [again, apply(&project, &shuffled)] {
            prop_assert_eq!(scan.outcome, Outcome::Clean);
            prop_assert!(scan.sections.is_empty() && scan.findings.is_empty(), "{scan:?}");
        }
    }
}
