//! `platspec check`, on the files of Wren, a made-up agent.

mod command;
mod files;
mod rules;
mod ships;

use platspec::Edition;
use platspec::fact::Scope;
use platspec::internals::check::{Checked, Shipment, ShippedFolder};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A current fact from a closed list, unless `keys` say otherwise.
pub fn fact(capability: &str, keys: &Value) -> Value {
    let evidence =
        json!([{"url": "https://wren.example/docs", "page": "docs", "quote": "So it is."}]);
    let mut fact = json!({"capability": capability, "status": "current", "closed": true, "evidence": evidence});
    if keys["kind"] == "path" {
        fact["scope"] =
            json!(platspec::internals::model::place::scope(keys["name"].as_str().unwrap()));
    }
    fact.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    fact
}

fn wren() -> Edition {
    let all: Value = include_str!("wren.json").parse().unwrap();
    let facts = all.as_object().unwrap().iter().flat_map(|(capability, facts)| {
        facts.as_array().unwrap().iter().map(move |keys| fact(capability, keys))
    });
    serde_json::from_value(json!({"ratings": {}, "facts": facts.collect::<Value>()})).unwrap()
}

fn check_in(project: &Sandbox, edition: &Edition) -> Checked {
    let folders =
        [ShippedFolder { path: project.root().into(), name: String::new(), scope: Scope::Project }];
    Shipment { platform: "wren", folders: &folders, root: project.root() }.check(edition)
}

fn with_files(files: &[(&str, &str)]) -> Sandbox {
    let project = Sandbox::new();
    files.iter().for_each(|(file, text)| project.write(file, text));
    project
}

/// Each finding's severity, rule and line.
fn brief(checked: &Checked) -> Vec<String> {
    let brief = |finding: &platspec::finding::Finding| {
        format!("{} {} {}", finding.severity, finding.rule, finding.location.as_ref().unwrap().line)
    };
    checked.findings.iter().map(brief).collect()
}

/// The findings on one file.
fn found(file: &str, text: &str) -> Vec<String> {
    brief(&check_in(&with_files(&[(file, text)]), &wren()))
}

const NOTHING: [&str; 0] = [];
