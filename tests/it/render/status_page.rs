//! The status page, as text and in a browser.

use std::collections::BTreeMap;
use std::process::Command;

use platspec::edition::Edition;
use platspec::outcome::{PlatformStatus, StatusReport};
use platspec::time::Freshness;
use scraper::{Html, Selector};
use serde_json::{Value, json};

use super::quill::{self, HOSTILE, RENDERER};
use crate::sandbox::Sandbox;

/// Quill, a stale platform with the given docs, and one that was never scanned.
fn page(lumen: Edition) -> String {
    let quill = quill::snapshot().edition;
    let stale = quill::status("lumen", &lumen);
    let never = quill::status("zephyr", &Edition::default());
    let platforms = vec![
        PlatformStatus { age_days: Some(20), freshness: Freshness::Stale, ..stale },
        quill::status("quill", &quill),
        PlatformStatus {
            age_days: None,
            last_doc_scan: None,
            freshness: Freshness::Never,
            ..never
        },
    ];
    let report = StatusReport { date: "2026-03-07".parse().unwrap(), platforms, findings: vec![] };
    let editions = BTreeMap::from([("lumen".into(), lumen), ("quill".into(), quill)]);
    RENDERER.status_page(&report, &editions).unwrap_or_else(|error| panic!("{error}"))
}

fn texts(page: &str, selector: &str) -> Vec<String> {
    let html = Html::parse_document(page);
    html.select(&Selector::parse(selector).unwrap()).map(|found| found.text().collect()).collect()
}

#[test]
fn it_shows_ages_and_compares_names_across_spellings() {
    let mut lumen = quill::snapshot().edition;
    (lumen.facts[0].name, lumen.facts[1].name) = ("Shutdown".into(), "BeforeTool".into());
    let page = page(lumen);
    assert_eq!(
        texts(&page, ".age"),
        ["stale 20 of 14 days", "fresh 3 of 14 days", "never scanned"]
    );
    let events = texts(&page, ".comparison[open] tbody th");
    assert_eq!(events, ["BeforeTool 2", "after_edit 1", "Shutdown 1"]);
}

#[test]
fn hostile_text_adds_no_element_and_nothing_is_loaded() {
    let elements =
        |text| texts(&page(quill::saying(text).edition), "dialog *, head *, script").len();
    for text in HOSTILE {
        assert_eq!(elements(text), elements("plain"), "{text:?}");
    }
    let mut lumen = quill::saying(HOSTILE[2]).edition;
    lumen.facts[0].evidence[0].url = "javascript:alert(1)".into();
    let page = page(lumen);
    assert!(texts(&page, "q").contains(&HOSTILE[2].to_owned()));
    let active = "[src], [onerror], [href]:not(a[href^='https://']):not([href='data:,'])";
    assert_eq!(texts(&page, active), Vec::<String>::new());
}

/// Runs `status_page.js` in the page, and gives what it observed. Needs Chromium on the `PATH`.
fn observe(page: &str, options: &[&str]) -> Option<Value> {
    let sandbox = Sandbox::new();
    sandbox
        .write("page.html", format!("{page}<script>{}</script>", include_str!("status_page.js")));
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--dump-dom",
    ]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args(["--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"]).args(options);
    // Chromium does not start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&sandbox.root().metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", sandbox.path("profile").display()));
    let output = chromium.arg(sandbox.path("page.html")).output();
    let observed = output
        .as_ref()
        .ok()
        .and_then(|output| texts(&String::from_utf8_lossy(&output.stdout), "#observed").pop());
    let is_optional = output.is_err() && std::env::var_os("PLATSPEC_REQUIRE_BROWSER").is_none();
    assert!(observed.is_some() || is_optional, "Chromium gave no result: {output:?}");
    observed.map(|json| serde_json::from_str(&json).unwrap())
}

#[test]
fn search_keyboard_and_themes_work_in_a_narrow_browser() {
    let page = page(quill::saying(HOSTILE[2]).edition);
    let Some(observed) = observe(&page, &["--window-size=500,800"]) else {
        return eprintln!("skipped: chromium is not installed");
    };
    let expected = json!({
        "title": "Platform capabilities · 2026-03-07",
        "overflows": false,
        "slashFocuses": "search",
        "byName": ["zephyr"],
        "byFact": ["quill"],
        "byNothing": [],
        "comparedRows": ["before_tool"],
        "firstMatch": "quill, Hooks: partial",
        "opened": "quill · Hooks",
        "afterArrows": "lumen, Rules: native",
        "backgrounds": ["rgb(246, 247, 249)", "rgb(14, 17, 22)"],
    });
    assert_eq!(observed, expected);
}
