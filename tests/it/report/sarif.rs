//! The SARIF format.

use platspec::internals::report::{OutputFormat, Report};
use platspec::outcome::ScanReport;
use serde_json::{Value, json};

use super::{samples, written};

fn log(scan: &ScanReport) -> Value {
    serde_json::from_str(&written(Report::Scan(scan), OutputFormat::Sarif)).unwrap()
}

#[test]
fn it_holds_the_same_findings_as_the_annotations() {
    let scan = samples::eventful();
    let log = log(&scan);
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.len(), written(Report::Scan(&scan), OutputFormat::Github).lines().count());
    let claim = results.iter().find(|result| result["ruleId"] == "contradicted").unwrap();
    assert_eq!(claim["level"], "error");
    assert_eq!(
        claim["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "specs/quill/PLATFORM_SPEC.md"},
               "region": {"startLine": 135, "startColumn": 8, "endColumn": 22}})
    );
}

#[test]
#[ignore = "needs the OASIS schema in SARIF_SCHEMA; `.ci/run sarif` fetches it"]
fn it_is_valid_against_the_oasis_schema() {
    let schema = std::fs::read_to_string(std::env::var("SARIF_SCHEMA").unwrap()).unwrap();
    // Its pattern for `language`, which platspec never writes, has a stray bracket.
    let schema: Value = serde_json::from_str(&schema.replace("{2}]?$", "{2}$")).unwrap();
    let validator = jsonschema::options().should_validate_formats(true).build(&schema).unwrap();
    let mut odd = samples::saying("[a](b) {0}");
    odd.platforms[0].claims[0].location.file = "mes spécs/a#b.md".into();
    for scan in [samples::eventful(), samples::scan([]), odd] {
        let mut log = log(&scan);
        validator.validate(&log).unwrap();
        log["runs"][0]["columnKind"] = "bytes".into();
        assert!(!validator.is_valid(&log), "the schema is really applied");
    }
}
