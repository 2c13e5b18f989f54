//! `platspec.toml` as people type it.

use super::heron::*;
use crate::sandbox::Sandbox;

#[test]
fn a_mistake_is_refused_with_its_line_and_what_to_write() {
    let project = Sandbox::new();
    for (settings, words) in [
        ("\nvendor_txt = false", "did you mean `vendor_text`"),
        ("[platforms.heron]\ndoc_url = \"x\"", "did you mean `docs_url`"),
        ("[crawl]\ntimeout = 3", "did you mean `timeout_seconds`"),
        ("[platforms.heron]\nnouns = { skill = [\"knack\"] }", "did you mean `skills`"),
        ("\ncrawl_max_age_days = -1", "a whole number"),
        ("\nvendor_text = \"no\"", "true or false"),
        ("[platforms.heron]\nexclude = \"blog/**\"", "a list in square brackets"),
        ("VENDOR_TEXT = true\nvendor_text = false", "given twice"),
    ] {
        project.write("platspec.toml", settings);
        project.line("status").exits(2).telling("platspec.toml:2: ").telling(words);
    }
}

#[test]
fn a_bom_crlf_and_letter_case_change_nothing() {
    let project = Sandbox::heron();
    project.write("PlatSpec.toml", "\u{feff}[Platforms.Heron]\r\nCrawl_Max_Age_Days = 3");
    let rows = project.line("status --format json").exits(0).json();
    assert_eq!(lines(&rows["platforms"], &["platform", "max_age_days"]), ["heron 3"]);
}

#[test]
fn exclude_leaves_a_page_out() {
    let project = Sandbox::heron();
    project.write("platspec.toml", "[platforms.heron]\nexclude = [\"skills\"]\n");
    let facts = project.line("facts heron --from docs --format json").exits(0).json();
    assert_eq!(facts["ratings"]["skills"], "unknown");
}

#[test]
fn a_projects_template_overrides_the_embedded_one() {
    let project = Sandbox::heron_scanned();
    project.write("templates/spec/folders.md.tera", "No tree today.\n");
    project.line("render").exits(0);
    assert!(project.read(SPEC).contains("No tree today."));
    project.write("templates/spec/folders.md.tera", "{% if %}");
    project.line("render").exits(2).telling("folders.md.tera");
}
