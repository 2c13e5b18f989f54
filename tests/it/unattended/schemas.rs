//! The published schemas are current, and real output is valid against them.

use platspec::internals::report::Schema;
use serde_json::Value;

use super::{assert_current, scanned_project};

#[track_caller]
pub fn assert_valid(schema: Schema, json: &str) {
    let validator = jsonschema::validator_for(&schema.text().parse::<Value>().unwrap()).unwrap();
    let mut document: Value = json.parse().unwrap();
    validator.validate(&document).unwrap_or_else(|error| panic!("{schema}: {error}"));
    document.as_object_mut().unwrap().remove("format_version");
    assert!(!validator.is_valid(&document), "{schema} asks for a version");
}

#[test]
fn the_published_files_equal_what_the_binary_prints() {
    for schema in Schema::ALL {
        assert_current(&format!("schemas/v1/{schema}.schema.json"), &schema.text());
    }
}

#[test]
fn the_snapshot_and_each_report_are_valid() {
    let project = scanned_project("quill");
    let spec = "specs/quill/PLATFORM_SPEC.md";
    project.write(spec, project.read(spec) + "\n`SessionOpen` is the only hook event.\n");
    project.write(
        "docs/hooks.md",
        project.read("docs/hooks.md") + "| `SessionClose` | At the end. |\n",
    );
    assert_valid(Schema::Snapshot, &project.read("snapshots/quill/snapshot.json"));
    for (schema, args) in [
        (Schema::Scan, &["scan", "quill", "--from", "docs"][..]),
        (Schema::Facts, &["facts", "quill"]),
        (Schema::Explain, &["facts", "quill", "--explain", "BeforeTool"]),
        (Schema::Verify, &["verify", spec, "--platform", "quill"]),
        (Schema::Render, &["render", "--check"]),
        (Schema::Status, &["status"]),
        (Schema::Init, &["init", "--agent", "quill"]),
        (Schema::Check, &["check"]),
    ] {
        assert_valid(schema, &project.run(&[args, &["--format", "json"]].concat()).stdout);
    }
}
