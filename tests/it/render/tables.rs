//! The status table and the capability matrix.

use platspec::edition::Edition;
use platspec::outcome::PlatformStatus;
use platspec::rating::Level;
use platspec::time::Freshness;

use super::quill::{self, RENDERER};

const BY_HAND: &str = "# Status

| Platform | Status | Last Doc Scan | Hooks | Rules | Skills | Commands | MCP | Notes |
|----------|--------|---------------|-------|-------|--------|----------|-----|-------|
| Quill    | ✅     | never         | ❌    | ❓    | ✅ beta | ✅      | ❓  | a \\| b |
| zephyr   | ❓     | 2026-01-01    | ✅    | ✅    | ✅     | ✅       | ✅  |       |

## Summary

- **Total platforms**: 2
- **Healthy (✅)**: 1
- **Not assessed (❓)**: 1
- The ❓ rows wait for release 7.
";

fn platform(name: &str) -> PlatformStatus {
    quill::status(name, &quill::snapshot().edition)
}

fn table(existing: Option<&str>, platforms: &[PlatformStatus]) -> String {
    RENDERER.status_table(existing, platforms).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn a_new_table_has_gald3rs_columns() {
    let blank =
        PlatformStatus { last_doc_scan: None, ..quill::status("lumen", &Edition::default()) };
    let quill = PlatformStatus { status: Some(Level::Native), ..platform("quill") };
    insta::assert_snapshot!(table(None, &[blank, quill]));
}

#[test]
fn our_own_table_ends_as_a_new_one_would() {
    let silent = quill::status("quill", &Edition::default());
    let platforms = [platform("lumen"), silent, platform("zephyr")];
    let old = table(None, &[platform("quill")]);
    assert_eq!(table(Some(&old), &platforms), table(None, &platforms));
}

#[test]
fn a_table_does_not_age() {
    let aged =
        PlatformStatus { age_days: Some(90), freshness: Freshness::Stale, ..platform("quill") };
    assert_eq!(table(None, &[aged]), table(None, &[platform("quill")]));
}

#[test]
fn only_our_cells_and_the_counts_change() {
    let expected = BY_HAND
        .replace("never         | ❌    | ❓ ", "2026-03-04         | ⚠️    | ✅ ")
        .replace("| ❓  |", "| ❌  |")
        .replace("| Quill", "| lumen | ❓ | 2026-03-04 | ⚠️ | ✅ | ✅ | ❓ | ❌ | |\n| Quill")
        .replace("platforms**: 2", "platforms**: 3")
        .replace("(❓)**: 1", "(❓)**: 2");
    let platforms = [platform("lumen"), platform("quill")];
    let windows = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    assert_eq!(table(Some(BY_HAND), &platforms), expected);
    assert_eq!(table(Some(&expected), &platforms), expected);
    assert_eq!(table(Some(&windows(BY_HAND)), &platforms), windows(&expected));
}

#[test]
fn the_matrix_keeps_its_spellings_and_columns() {
    let matrix = |quill: &str, lumen: &str| {
        format!(
            "| Platform | Hooks | Rules | Skills | Commands | MCP | Tier |\n|---|---|---|---|---|---|---|\n\
             | quill_cli | {quill} | ✅ | ✅ | ⚠ | ❌ | L2 |\n| lamp | {lumen} | ✅ | ✅ | ✅ | ❌ | L1 |"
        )
    };
    let lumen = PlatformStatus { aliases: vec!["lamp".into()], ..platform("lumen") };
    let renewed = RENDERER.matrix(&matrix("✅", "❌"), &[lumen, platform("quill-cli")]).unwrap();
    assert_eq!(renewed, matrix("⚠", "⚠"));
}

#[test]
fn a_file_that_is_no_table_is_refused() {
    for (text, cause) in [("# Notes\n", "no table"), ("\n<<<<<<< HEAD\n", "line 2: a merge")] {
        let error = RENDERER.status_table(Some(text), &[platform("quill")]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
