//! A project with hundreds of platforms.

#![cfg(target_os = "linux")]

use super::heron::*;
use crate::crawl::site::Site;
use crate::sandbox::{Run, Sandbox};

#[test]
fn four_hundred_platforms_are_scanned_within_a_limit_on_address_space() {
    let (site, project) = (Site::empty(), Sandbox::new());
    super::story::publish(&site, &EARLY);
    let entry = |n| format!("[platforms.p{n}]\ndocs_url = \"{}\"\n", site.url("/docs/"));
    let entries: String = (0..400).map(entry).collect();
    project.write("platspec.toml", format!("[crawl]\nuse_proxy = false\n{entries}"));
    let script = format!("ulimit -v 4000000; exec \"$0\" scan --all --apply --today {FIRST}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_platspec")]).current_dir(project.root());
    // With stacks of this size, a thread for each platform cannot fit on any machine.
    Run::from(shell.env("RUST_MIN_STACK", (16 << 20).to_string())).exits(0);
    assert_eq!(project.read(TABLE).matches(FIRST).count(), 400);
}
