//! Files as people save them, and files that are not what their name says.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{NOTHING, brief, check_in, found, with_files, wren};
use crate::sandbox::Sandbox;

/// One file of each format, with a mistake on its third line.
const SAMPLES: [(&str, &str); 4] = [
    (".wren/hooks.json", "{\n  \"hooks\": {\n    \"Wrong\": [{\"command\": \"é\"}]\n  }\n}\n"),
    (".wren/hooks.toml", "[[hooks]]\n  command = \"é\"\n  event = \"Wrong\"\n"),
    (".wren/hooks.yaml", "# é\nhooks:\n  Wrong:\n    - command: x\n"),
    (".wren/agents/a.md", "---\ndescription: é\nmode: second\n---\n"),
];

#[test]
fn a_bom_line_ends_and_tabs_change_nothing() {
    for (file, text) in SAMPLES {
        let clean = check_in(&with_files(&[(file, text)]), &wren()).findings;
        assert_eq!(clean[0].location.as_ref().unwrap().line, 3);
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved =
            [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r")];
        for bytes in saved.map(String::into_bytes).into_iter().chain([wide]) {
            let project = Sandbox::new();
            project.write(file, bytes);
            assert_eq!(check_in(&project, &wren()).findings, clean, "{file}");
        }
        let mut tabbed = found(file, &text.replace("  ", "\t").replace(": ", ":\t"));
        // YAML forbids indenting with tabs, so that is also said.
        tabbed.retain(|own| !file.ends_with("yaml") || own != "warning unreadable 3");
        assert_eq!(tabbed, found(file, text), "{file}");
    }
}

#[test]
fn broken_syntax_is_an_error_on_its_line() {
    for (file, text) in [
        (".wren/hooks.json", "{\"a\": 1,\n\"b\": 2 \"c\": 3}"),
        (".wren/hooks.json", "{\n\"a\": 1,}"),
        (".wren/hooks.json", "{\n\"a\": \"C:\\work\"}"),
        (".wren/hooks.yaml", "a: 1\na: 2"),
        (".wren/hooks.toml", "a = 1\nb = two"),
        (".wren/agents/a.md", "---\ndescription: Use when: asked\n---"),
        (".wren/agents/a.md", "---\ndescription: \"Helps\n---"),
        (".wren/agents/a.md", "\n---\ndescription: Helps.\n"),
    ] {
        assert_eq!(found(file, text), ["error unreadable 2"], "{text}");
    }
}

#[test]
fn an_invisible_cause_is_named() {
    for (text, cause) in [("a:\n\t- b: 1\n\t\tc: 2", "tabs"), ("a:\u{a0}b\u{a0}: c: d", "no-break")]
    {
        let checked = check_in(&with_files(&[(".wren/hooks.yaml", text)]), &wren());
        assert!(format!("{:?}", checked.findings).contains(cause), "{checked:?}");
    }
}

#[test]
fn what_lenient_parsers_read_is_no_error() {
    assert_eq!(found(".wren/hooks.json", "{\n// Ours.\n\"a\": 1,}"), ["warning unreadable 2"]);
    assert_eq!(found(".wren/hooks.json", " \n"), ["warning unreadable 1"]);
    assert_eq!(found(".wren/commands/a.md", "---\nhint: [a] [b]\n---"), ["warning unreadable 2"]);
    assert_eq!(found(".wren/rules/a.mdc", "---\nglobs: *.ts, **/*.js\n---"), NOTHING);
}

#[test]
fn binary_huge_and_deep_files_get_one_finding() {
    assert_eq!(found(".wren/agents/a.md", "PK\0\0"), ["error unreadable 1"]);
    assert_eq!(found(".wren/hooks.json", &" ".repeat(9 << 20)), ["warning unchecked 1"]);
    for file in [".wren/hooks.json", ".wren/hooks.yaml", ".wren/hooks.toml"] {
        assert_eq!(found(file, &"[".repeat(100_000)), ["error unreadable 1"], "{file}");
    }
}

#[test]
fn many_warnings_do_not_hide_an_error() {
    let fields: String = (0..500).map(|number| format!("field{number}: x\n")).collect();
    let findings = found(".wren/agents/a.md", &format!("---\n{fields}---"));
    assert_eq!((findings.len(), &*findings[0]), (101, "error missing-field 1"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_within_the_project() {
    use std::os::unix::fs::symlink;
    let outside = with_files(&[("a.md", "---\nmode: private\n---")]);
    let project = with_files(&[("shared/a/SKILL.md", "No name."), (".wren/agents/run.sh", "")]);
    symlink("../shared", project.path(".wren/skills")).unwrap();
    symlink(".", project.path("shared/loop")).unwrap();
    symlink(outside.path("a.md"), project.path(".wren/agents/a.md")).unwrap();
    symlink("gone", project.path(".wren/hooks.json")).unwrap();
    let expected = ["warning unchecked 1", "warning unchecked 1", "error missing-field 1"];
    assert_eq!(brief(&check_in(&project, &wren())), expected);
}

#[test]
fn no_finding_holds_a_secret_from_its_line() {
    for (file, text) in [
        (".wren/hooks.json", r#"{"k": "s3cret", "hooks": {"Wrong": [{"command": "s3cret"}]}}"#),
        (".wren/hooks.json", r#"{"token": s3cret}"#),
        (".wren/hooks.json", r#"{"token": "s3cret" /* s3cret */}"#),
        (
            ".wren/mcp/mcp.json",
            r#"{"mcp": {"a": {"url": "s3cret", "type": "x", "key": "s3cret"}}}"#,
        ),
        (".wren/mcp/mcp.json", r#"{"mcp": {"a": {"type": "http://me:s3cret@host"}}}"#),
        (".wren/mcp/mcp.json", r#"{"mcp": {"a": {"type": "sk-s3cret0451"}}}"#),
        (".wren/mcp/mcp.json", r#"{"mcp": {"a": {"type": /* s3cret */ "x"}}}"#),
        (".wren/mcp/mcp.json", r#"{"mcp": {"a": {"url": "u", "Bearer s3cret": ""}}}"#),
        (".wren/agents/a.md", "---\nmode: [http://s3cret, x]\n---"),
        (".wren/hooks.toml", "token = s3cret"),
        (".wren/hooks.toml", "token = \"s3cret"),
        (".wren/hooks.yaml", "token: *s3cret"),
        (".wren/hooks.yaml", "token: !s3cret!a b"),
        (".wren/hooks.yaml", "token: s3cret: a"),
        (".wren/agents/a.md", "---\ntools: Bash(curl s3cret), X # s3cret\nkey: s3cret\n---"),
        (".wren/commands/a.md", "curl -u s3cret $ARGUMENTS s3cret"),
    ] {
        let findings = check_in(&with_files(&[(file, text)]), &wren()).findings;
        assert!(
            !findings.is_empty() && !format!("{findings:?}").contains("s3cret"),
            "{findings:#?}"
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_file_gives_findings_on_its_own_lines(
        sample in 0..SAMPLES.len(),
        at in 0..70usize,
        noise in "[\\[\\]{}\"':,*&!#$|>é\t\r\n -]{1,4}",
    ) {
        let (file, text) = SAMPLES[sample];
        let (before, after) = text.split_at(text.floor_char_boundary(at));
        let text = format!("{before}{noise}{after}");
        for finding in check_in(&with_files(&[(file, &text)]), &wren()).findings {
            prop_assert!(finding.location.unwrap().line <= text.split(['\r', '\n']).count());
        }
    }
}
