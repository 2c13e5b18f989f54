//! The status page, as text and in a browser.

use std::collections::BTreeMap;
use std::process::Command;

use platspec::edition::Edition;
use platspec::fact::{Capability, Fact, Kind, Status};
use platspec::outcome::{Doubt, PlatformStatus, StatusReport};
use platspec::rating::Level;
use platspec::time::Freshness;
use scraper::{Html, Selector};
use serde_json::{Value, json};

use super::quill::{self, HOSTILE, RENDERER};
use crate::sandbox::Sandbox;

/// Quill, a stale platform with the given docs, and one that was never scanned.
fn page(lumen: Edition) -> String {
    let quill = quill::snapshot().edition;
    let mut stale = quill::status("lumen", &lumen);
    stale.ratings.insert(Capability::Hooks, Level::Unsupported);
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

/// Quill's docs with other names for the events, and with `AGENTS.md` ignored.
fn lumen() -> Edition {
    let mut lumen = quill::snapshot().edition;
    (lumen.facts[0].name, lumen.facts[1].name) = ("Shutdown".into(), "PreToolUse".into());
    lumen.facts.retain(|fact| fact.name != "budget");
    let ignored = lumen.facts.iter_mut().find(|fact| fact.name == "AGENTS.md");
    ignored.unwrap().status = Status::Ignored;
    lumen
}

#[test]
fn it_shows_ages_and_compares_events_by_moment() {
    let page = page(lumen());
    assert_eq!(
        texts(&page, ".age"),
        ["stale 20 of 14 days", "fresh 3 of 14 days", "never scanned"]
    );
    assert_eq!(texts(&page, ".moments dt"), ["Before a tool call 2", "After a tool call 2"]);
    assert_eq!(texts(&page, ".moments dd span")[..2], ["PreToolUse lumen", "before_tool quill"]);
    assert!(texts(&page, ".compared th").contains(&"AGENTS.md 1".to_owned()));
    assert!(page.contains("Unknown, with no snapshot: zephyr."));
}

#[test]
fn a_cell_shows_the_contract_its_doubts_and_that_the_spec_differs() {
    let mut lumen = lumen();
    let mut evidence = lumen.facts[0].evidence[0].clone();
    evidence.quote = "cwd | The folder.".into();
    lumen.facts.push(Fact::new(Capability::Hooks, Kind::HookInput, "cwd", evidence.clone()));
    let names = vec!["Pause".into()];
    lumen.doubts.push(Doubt::new(Capability::Hooks, Kind::HookEvent, None, names, evidence));
    let mut row = quill::status("lumen", &lumen);
    row.ratings.insert(Capability::Skills, Level::Partial);
    let report = StatusReport {
        date: "2026-03-07".parse().unwrap(),
        platforms: vec![row],
        findings: vec![],
    };
    let page = RENDERER.status_page(&report, &[("lumen".into(), lumen)].into()).unwrap();
    assert_eq!(texts(&page, "button .flag"), ["?", "≠"]);
    assert_eq!(texts(&page, "[id='lumen/hooks'] [data-terms^=cwd] q"), ["cwd — The folder."]);
    assert_eq!(texts(&page, "[id='lumen/hooks'] .doubts li > code"), ["Pause"]);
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
fn observe(page: &str, fragment: &str, options: &[&str]) -> Option<Value> {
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
    let address = url::Url::from_file_path(sandbox.path("page.html")).unwrap();
    let output = chromium.arg(format!("{address}#{fragment}")).output();
    let observed = output
        .as_ref()
        .ok()
        .and_then(|output| texts(&String::from_utf8_lossy(&output.stdout), "#observed").pop());
    let is_optional = output.is_err() && std::env::var_os("PLATSPEC_REQUIRE_BROWSER").is_none();
    assert!(observed.is_some() || is_optional, "Chromium gave no result: {output:?}");
    observed.map(|json| serde_json::from_str(&json).unwrap())
}

#[test]
fn it_works_in_a_narrow_browser() {
    search_addresses_keyboard_and_themes_work("--window-size=500,800");
}

#[test]
fn it_works_in_a_wide_browser() {
    search_addresses_keyboard_and_themes_work("--window-size=1280,800");
}

fn search_addresses_keyboard_and_themes_work(window: &str) {
    let mut lumen = lumen();
    lumen.facts[0].evidence[0].quote = HOSTILE[2].into();
    let options = [window, "--virtual-time-budget=20000"];
    let Some(observed) = observe(&page(lumen), "q=purpose&cell=quill/agents", &options) else {
        return eprintln!("skipped: chromium is not installed");
    };
    let (searched, open) = ("#q=%60BeforeTool%60", "#q=%60BeforeTool%60&cell=quill/hooks");
    let expected = json!({
        "title": "Platform capabilities · 2026-03-07",
        "overflows": false,
        "spilled": [],
        "loaded": ["purpose", "#q=purpose&cell=quill/agents", "quill/agents"],
        "slashFocuses": "search",
        "found": {
            "ZEPH": "zephyr", "nonesuch": "", "AGENTS.md": "quill", "subagents budget": "quill",
            "budg": "quill", "skills budget": "", "on_idle": "", "`shell`": "lumen quill",
            "before a tool call": "lumen quill", "before a model call": "",
            "no snapshot": "zephyr", "stale": "lumen",
        },
        "totals": ["1 Platforms", "0 Fresh", "1 Stale", "0 Never scanned", "0 No snapshot"],
        "note": ["1 platform has no snapshot, and so no facts to search."],
        "byTotal": ["quill"],
        "byFact": ["quill"],
        "comparedRows": ["Before a tool call 2"],
        "firstMatch": "quill, Hooks: partial",
        "opened": [open, "quill/hooks", "before_tool"],
        "afterDoubleClickAndDrag": [open, "quill/hooks"],
        "afterBack": [searched, null],
        "afterArrows": "lumen, Rules: native",
        "backgrounds": ["rgb(246, 247, 249)", "rgb(14, 17, 22)"],
        "themeIsStored": true,
    });
    assert_eq!(observed, expected);
}
