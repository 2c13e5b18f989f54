//! The docs of Heron, and short ways to scan them and look at the result.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

pub const SPEC: &str = "specs/heron/PLATFORM_SPEC.md";
pub const SNAPSHOT: &str = "snapshots/heron/snapshot.json";
pub const TABLE: &str = "PLATFORM_STATUS.md";
/// The day of the first scan, and of the next.
pub const FIRST: &str = "2030-03-01";
pub const LATER: &str = "2030-03-20";
/// The hook events on those days.
pub const EARLY: [&str; 2] = ["SessionOpen", "TurnEnd"];
pub const GROWN: [&str; 4] = ["AfterTool", "BeforeTool", "SessionOpen", "TurnEnd"];

pub fn hooks(events: &[&str]) -> String {
    let moment = |event: &str| match event {
        "BeforeTool" => "Fires before a tool call.",
        "AfterTool" => "Fires after a tool call.",
        _ => "Fires at its own moment.",
    };
    let rows: String = events.iter().map(|e| format!("| `{e}` | {} |\n", moment(e))).collect();
    format!(
        "# Hooks\n\nHooks run your own shell commands at fixed moments of a session.\n\n\
         ## Setup\n\nHeron reads hooks from `.heron/hooks.json`.\n\n\
         ## Hook events\n\n| Event | When |\n|---|---|\n{rows}\n\
         ## Output\n\nWhatever the script prints goes into the transcript.\n"
    )
}

const SUBAGENTS: &str = "# Subagents

Subagents are Markdown files that take over a part of a task.
Heron loads them from `.heron/agents/` and `~/.heron/agents/`.

## Frontmatter fields

| Field | Type | Required | Default | Description |
|---|---|---|---|---|
| `name` | string | Yes | | What it is called. |
| `model` | string | No | `swift` | Which model answers. |
| `turns` | number | No | `10` | How long it may go on. |
";

const SKILLS: &str = "# Skills

Skills are folders of instructions that Heron loads on demand.
Heron looks for skills in `.heron/skills/`.
";

/// Each page's name and Markdown.
pub fn pages(events: &[&str]) -> [(&'static str, String); 4] {
    [
        ("billing", "# Billing\n\nInvoices go out monthly.\n".into()),
        ("hooks", hooks(events)),
        ("skills", SKILLS.into()),
        ("subagents", SUBAGENTS.into()),
    ]
}

/// A spec as a maintainer writes one, with this prose on hooks.
pub fn written_spec(name: &str, prose: &str) -> String {
    format!(
        "---\nplatform: {name}\ndocs_url: https://heron.example/docs\nlast_doc_scan: 2030-02-01\n---\n\n\
         # Notes on {name}\n\n## 6. Hooks System\n\n{prose}\n\n## Capability Summary\n\n\
         | Hooks | Rules | Skills | Commands | MCP | Docs Fresh |\n|---|---|---|---|---|---|\n\
         | ❓ | ✅ | ❓ | ❓ | ❓ | ❓ |\n"
    )
}

impl Sandbox {
    /// An empty project, with Heron's early docs in `docs/`.
    pub(super) fn heron() -> Self {
        let sandbox = Self::new();
        for (name, page) in pages(&EARLY) {
            sandbox.write(&format!("docs/{name}.md"), page);
        }
        sandbox
    }

    /// The same after its first scan.
    pub(super) fn heron_scanned() -> Self {
        let sandbox = Self::heron();
        sandbox.apply_on(FIRST).exits(0);
        sandbox
    }

    /// Adds two events to the docs.
    pub(super) fn grow(&self) {
        self.write("docs/hooks.md", hooks(&GROWN));
    }

    /// Runs a command line, whose words hold no spaces.
    pub(super) fn line(&self, line: &str) -> Run {
        self.run(&line.split_whitespace().collect::<Vec<_>>())
    }

    pub(super) fn scan_on(&self, day: &str) -> Run {
        self.line(&format!("scan heron --from docs --format json --today {day}"))
    }

    pub(super) fn apply_on(&self, day: &str) -> Run {
        self.line(&format!("scan heron --from docs --format json --today {day} --apply"))
    }

    #[track_caller]
    pub(super) fn substitute(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "no {old:?} in {file}:\n{text}");
        self.write(file, text.replacen(old, new, 1));
    }

    pub(super) fn add_to(&self, file: &str, text: &str) {
        self.write(file, self.read(file) + text);
    }

    /// The text of every file but the docs, by name.
    pub(super) fn project_files(&self) -> BTreeMap<String, String> {
        let entries = walkdir::WalkDir::new(self.root()).into_iter().map(Result::unwrap);
        let named = entries.filter(|entry| entry.file_type().is_file()).map(|entry| {
            let name = entry.path().strip_prefix(self.root()).unwrap();
            name.to_string_lossy().replace('\\', "/")
        });
        named
            .filter(|name| !name.starts_with("docs/"))
            .map(|n| (n.clone(), self.read(&n)))
            .collect()
    }

    /// A spec's `last_doc_scan`.
    pub(super) fn stamp_of(&self, spec: &str) -> String {
        let text = self.read(spec);
        text.lines().find_map(|line| line.strip_prefix("last_doc_scan: ")).unwrap().to_owned()
    }
}

impl Run {
    /// The scan of the first platform.
    pub(super) fn scanned(&self) -> Value {
        self.json()["platforms"][0].take()
    }

    /// Asserts that the output holds these words.
    #[track_caller]
    pub(super) fn telling(self, words: &str) -> Self {
        assert!(self.stdout.contains(words) || self.stderr.contains(words), "{words:?}: {self:#?}");
        self
    }
}

/// Some members of each object in a list, as one line for each object.
#[track_caller]
pub fn lines(list: &Value, members: &[&str]) -> Vec<String> {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |item: &Value| members.iter().map(|&m| word(&item[m])).collect::<Vec<_>>().join(" ");
    list.as_array().unwrap().iter().map(line).collect()
}

pub fn changes(scan: &Value) -> Vec<String> {
    lines(&scan["changes"], &["change", "kind", "name"])
}

pub fn rules(report: &Value) -> Vec<String> {
    lines(&report["findings"], &["rule"])
}

/// Asserts that every line of `before`, but for the date and the summary row, is in `after` with
/// its line end, and in the same order.
#[track_caller]
pub fn assert_prose_kept(before: &str, after: &str) {
    let is_ours = |line: &&str| line.starts_with("last_doc_scan") || line.starts_with("| ❓");
    let mut rest = after.split_inclusive('\n');
    for line in before.split_inclusive('\n').filter(|line| !is_ours(line)) {
        assert!(rest.any(|own| own == line), "{line:?} is lost from:\n{after}");
    }
}
