//! The docs of Wren, a made-up agent, and short ways to read them and look at the result.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use platspec::fact::Kind;
use platspec::internals::crawl::{Crawler, Failure, Limits, Plan, Previous, Reading, Source};
use platspec::internals::extract::{Extractor, Hints};

pub const EVENTS: [&str; 4] = ["AfterTool", "BeforeTool", "SessionOpen", "TurnEnd"];
/// The pages under the docs root, besides its index.
pub const PAGES: [&str; 5] = ["hooks", "skills", "subagents", "install", "billing"];

pub fn hooks(events: &[&str]) -> String {
    let row = |event: &&str| {
        format!("<tr><td><code>{event}</code></td><td>Runs at its moment.</td></tr>")
    };
    format!(
        "<h1>Hooks</h1><p>Hooks run your own shell commands at fixed moments of a session.</p>\
         <h2 id=setup>Set up</h2><p>Wren reads hooks from <code>.wren/hooks.json</code>.</p>\
         <h2 id=events>Hook events</h2><table><tr><th>Event</th><th>When</th></tr>{}</table>",
        events.iter().map(row).collect::<String>()
    )
}

pub fn hooks_markdown(events: &[&str]) -> String {
    let rows: String =
        events.iter().map(|event| format!("| `{event}` | Runs at its moment. |\n")).collect();
    format!(
        "# Hooks\n\nHooks run your own shell commands at fixed moments of a session.\n\n\
         ## Set up\n\nWren reads hooks from `.wren/hooks.json`.\n\n\
         ## Hook events\n\n| Event | When |\n|---|---|\n{rows}"
    )
}

/// The content of one of [`PAGES`].
pub fn content(page: &str) -> String {
    let defined = |title: &str, folder: &str, fields: [&str; 3]| {
        let rows = fields.map(|field| format!("<tr><td><code>{field}</code></td><td>No</td></tr>"));
        format!(
            "<h1>{title}</h1><p>{title} are Markdown files that extend Wren. \
             Wren loads them from <code>.wren/{folder}/</code> and <code>~/.wren/{folder}/</code>.</p>\
             <h2 id=fields>Frontmatter fields</h2><table><tr><th>Field</th><th>Required</th></tr>{}</table>",
            rows.concat()
        )
    };
    match page {
        "hooks" => hooks(&EVENTS),
        "skills" => defined("Skills", "skills", ["name", "summary", "paths"]),
        "subagents" => defined("Subagents", "agents", ["name", "model", "colour"]),
        other => {
            format!("<h1>{other}</h1><p>Nothing here bears on what Wren can be taught to do.</p>")
        }
    }
}

/// A whole page, with navigation.
pub fn html(content: &str, links: &[&str]) -> String {
    let links: String = links.iter().map(|link| format!("<a href=\"{link}\">More</a>")).collect();
    format!("<!doctype html><html><body><nav>{links}</nav><main>{content}</main></body></html>")
}

pub fn plan(source: Source) -> Plan {
    Plan {
        platform: "wren".into(),
        source,
        docs_url: None,
        secondary: Vec::new(),
        include: Vec::new(),
        exclude: Vec::new(),
        headers: <_>::default(),
        own_files: Vec::new(),
        cited: Vec::new(),
        allow_shrink: false,
        keep_unread: false,
        ignored: Vec::new(),
        keep_term: None,
    }
}

pub fn plan_at(url: &str) -> Plan {
    plan(Source::Site(url.parse().unwrap()))
}

/// The default limits, with no proxy and next to no wait between retries.
pub fn quick() -> Limits {
    Limits { retry_wait_ms: 1, use_proxy: false, ..Limits::default() }
}

pub fn extractor() -> &'static Arc<Extractor> {
    static EXTRACTOR: LazyLock<Arc<Extractor>> =
        LazyLock::new(|| Arc::new(Extractor::new(&Hints::default())));
    &EXTRACTOR
}

pub type Scan = Result<Reading, Failure>;

pub fn scan_with(limits: Limits, plan: &Plan, previous: Option<&Previous>) -> Scan {
    Crawler::new(limits, false).read(plan, extractor(), previous)
}

pub fn scan(plan: &Plan) -> Scan {
    scan_with(quick(), plan, None)
}

pub fn rescan(plan: &Plan, last: &Reading) -> Scan {
    scan_with(quick(), plan, Some(&applied(last)))
}

pub fn applied(reading: &Reading) -> Previous {
    let Reading { edition, outlines, pages, log, .. } = reading.clone();
    Previous { edition, outlines, pages, log, upgraded: false }
}

pub fn events(reading: &Reading) -> Vec<&str> {
    reading.edition.in_force(Kind::HookEvent).map(|fact| fact.name.as_str()).collect()
}

pub fn facts(reading: &Reading) -> BTreeSet<String> {
    reading.edition.facts.iter().map(|fact| format!("{fact} {}", fact.status)).collect()
}

/// Where the first event's evidence links to.
pub fn hooks_link(reading: &Reading) -> &str {
    &reading.edition.in_force(Kind::HookEvent).next().unwrap().evidence[0].url
}

pub fn mentions(reading: &Reading) -> String {
    reading.mentions.iter().map(|mention| format!("{}\n", mention.message)).collect()
}

/// Asserts that a scan is incomplete, that each reason has a way out, and that they say all this.
#[track_caller]
pub fn assert_incomplete(scan: Scan, expected: &[&str]) {
    let reasons = match scan {
        Err(Failure::Incomplete(reasons)) => reasons,
        other => panic!("expected {expected:?}, got {:?}", other.map(|reading| facts(&reading))),
    };
    let said = reasons
        .iter()
        .map(|reason| format!("{}: {}\n", reason.message, reason.help.as_ref().unwrap()));
    let said: String = said.collect();
    assert!(expected.iter().all(|words| said.contains(words)), "expected {expected:?} in:\n{said}");
}
