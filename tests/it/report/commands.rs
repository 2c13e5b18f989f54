//! What the commands besides `scan` print, through the binary.

use crate::unattended::scanned_project;

#[test]
fn each_command_in_text() {
    let project = scanned_project("quill");
    project.write("platspec.toml", "[platforms.a-long-name]\n[platforms.old]\nenabled = false\n");
    project.write("notes.md", "`SessionOpen` is the only hook event.\n");
    for (name, args) in [
        ("facts", &["facts", "quill"][..]),
        ("verify", &["verify", "notes.md", "--platform", "quill"]),
        ("status", &["status", "--today", "2026-06-16"]),
        ("status_markdown", &["status", "--today", "2026-06-16", "--format", "markdown"]),
        ("init", &["init", "--agent", "quill", "--workflow", "github"]),
    ] {
        insta::assert_snapshot!(name, project.run(args).stdout);
    }
}
