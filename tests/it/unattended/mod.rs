//! Running unattended: `init`, the scheduled job, and the manual's examples.

#[cfg(unix)]
mod dates;
#[cfg(unix)]
mod failures;
mod init;
#[cfg(unix)]
mod issue;
#[cfg(unix)]
mod job;
mod manual;
#[cfg(unix)]
mod pull_request;
mod schemas;
#[cfg(unix)]
mod services;
mod shipped;
mod stand_in;

use crate::sandbox::Sandbox;

/// The docs of Quill, a made-up agent.
const PAGES: [(&str, &str); 3] = [
    ("commands.md", include_str!("docs/commands.md")),
    ("hooks.md", include_str!("docs/hooks.md")),
    ("skills.md", include_str!("docs/skills.md")),
];

/// A project that has scanned Quill's docs from its folder `docs`, under this name.
pub fn scanned_project(platform: &str) -> Sandbox {
    let project = Sandbox::new();
    for (name, text) in PAGES {
        project.write(&format!("docs/{name}"), text);
    }
    project.run(&["scan", platform, "--from", "docs", "--apply", "--today", "2026-06-01"]).exits(0);
    project
}

/// Asserts that a file of the repository has this text; with `PLATSPEC_BLESS` set, writes it.
#[track_caller]
fn assert_current(file: &str, text: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("PLATSPEC_BLESS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == text, "{file} is out of date: run this test with PLATSPEC_BLESS=1");
}
