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
    RENDERER.status_table(existing, platforms, &[]).unwrap_or_else(|error| panic!("{error}"))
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
    let renewed =
        RENDERER.matrix(&matrix("✅", "❌"), &[lumen, platform("quill-cli")], &[]).unwrap();
    assert_eq!(renewed, matrix("⚠", "⚠"));
}

#[test]
fn a_file_that_is_no_table_is_refused() {
    for (text, cause) in [("# Notes\n", "no table"), ("\n<<<<<<< HEAD\n", "line 2: a merge")] {
        let error = RENDERER.status_table(Some(text), &[platform("quill")], &[]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

const HEADER: &str =
    "| Platform | Status | Last Doc Scan | Hooks | Rules | Skills | Commands | MCP | Notes |
|---|---|---|---|---|---|---|---|---|
";

#[test]
fn words_in_a_date_cell_are_kept() {
    for (before, after) in [
        ("2026-01-01 (checked by hand)", "2026-03-04 (checked by hand)"),
        ("**2026/1/1**, again on 2026-01-05", "**2026-03-04**, again on 2026-01-05"),
        ("[2026-01-01](log.md)", "[2026-03-04](log.md)"),
        ("Never (no docs)", "2026-03-04 (no docs)"),
        ("by hand on 2026-01-01", "2026-03-04 (by hand on 2026-01-01)"),
        ("v1.2.3", "2026-03-04 (v1.2.3)"),
        ("—", "2026-03-04"),
    ] {
        let row = |date| format!("{HEADER}| quill | ✅ | {date} | ⚠️ | ✅ | ✅ | ❓ | ❌ | |\n");
        for text in [row(before), row(after)] {
            assert_eq!(table(Some(&text), &[platform("quill")]), row(after));
        }
    }
}

#[test]
fn a_bare_pipe_in_a_cell_moves_no_other_cell() {
    for (status, remark, notes) in [
        ("`ide|cli`", "", " |"),
        ("✅ `a|b|c`, `d || e`", "", " `x|y` |"),
        ("ide|cli", "", " x | y |"),
        ("ide | cli", "", ""),
        ("✅|⚠️", "", " |"),
        ("it`s", "", " it`s |"),
        ("✅", " (ide|cli)", " ✅ |"),
    ] {
        let row = |date, cells| {
            format!("{HEADER}| quill | {status} | {date}{remark} | {cells} |{notes}\n")
        };
        let renewed =
            table(Some(&row("2026-01-01", "❌ | ❌ | ❌ | ❓ | ✅")), &[platform("quill")]);
        assert_eq!(renewed, row("2026-03-04", "⚠️ | ✅ | ✅ | ❓ | ❌"));
    }
}

#[test]
fn names_that_differ_only_in_separators_have_a_row_each() {
    let silent = |name| quill::status(name, &Edition::default());
    let all = [platform("w-ren"), silent("w.ren"), silent("w_ren"), silent("wren")];
    let names = all.each_ref().map(|own| own.platform.clone());
    for first in &all {
        let mut text = table(None, std::slice::from_ref(first));
        // Each is scanned by itself, while the others are only listed.
        for one in all.chunks(1) {
            text = RENDERER.status_table(Some(&text), one, &names).unwrap();
        }
        assert_eq!(text, table(None, &all));
    }
}
