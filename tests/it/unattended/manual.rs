//! The manual stays true: its usage text is `--help`, and its examples are real commands.

use std::path::Path;

use regex::{Captures, Regex};

use super::{assert_current, scanned_project};
use crate::sandbox::{Run, Sandbox};

fn read(file: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn help(args: &[&str]) -> String {
    let project = Sandbox::new();
    let run = Run::from(project.command(args).arg("-h").env("COLUMNS", "100"));
    run.exits(0).stdout.replace(".exe", "")
}

fn commands() -> Vec<String> {
    let listed = Regex::new(r"(?m)^  ([a-z]+)  ").unwrap();
    let help = help(&[]);
    let names = listed.captures_iter(&help).map(|name| name[1].to_owned());
    names.filter(|name| name != "help").collect()
}

/// The arguments of each `platspec` command in a text's shell samples, up to a pipe or a remark.
fn examples(text: &str) -> Vec<Vec<String>> {
    let command = Regex::new(r"(?m)^(?:\$ |  )?platspec ([a-z-].*?)(?:  .*| [|>#&].*)?$").unwrap();
    let arguments = |found: Captures<'_>| shlex::split(&found[1]).expect("balanced quotes");
    command.captures_iter(text).map(arguments).collect()
}

/// Every example, and where it stands.
fn all_examples() -> Vec<(String, Vec<String>)> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").read_dir().unwrap();
    let docs = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let sample = Regex::new(r"(?s)```(?:sh|bash|console)\n(.*?)```").unwrap();
    let mut texts = vec![("--help".to_owned(), help(&[]))];
    texts.extend(commands().iter().map(|name| (format!("{name} --help"), help(&[name]))));
    for file in docs.chain(["README.md".into()]).filter(|file| file.ends_with(".md")) {
        texts.extend(sample.captures_iter(&read(&file)).map(|code| (file.clone(), code[1].into())));
    }
    let procedure = read("src/init/procedure.md");
    let spans = procedure.split('`').skip(1).step_by(2);
    texts.extend(spans.map(|span| ("the agent's procedure".into(), span.replace("NAME", "junie"))));
    let each = |(place, text): &(String, String)| {
        examples(text).into_iter().map(|args| (place.clone(), args)).collect::<Vec<_>>()
    };
    texts.iter().flat_map(each).collect()
}

#[test]
fn the_usage_text_of_each_command_is_its_help() {
    let manual = read("docs/commands.md");
    let usage = Regex::new(r"(?sm)(^## `?platspec ?([a-z]*)`?\n[^#]*?```text\n).*?```").unwrap();
    let mut shown = Vec::new();
    let current = usage.replace_all(&manual, |block: &Captures<'_>| {
        shown.push(block[2].to_owned());
        let mut text = help(&block[2].split_whitespace().collect::<Vec<_>>());
        if !block[2].is_empty() {
            // The first block has them once for all.
            text.truncate(text.find("\nCommon options:").unwrap());
        }
        let lines: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
        format!("{}{lines}```", &block[1])
    });
    assert_current("docs/commands.md", &current);
    for name in commands() {
        assert!(shown.contains(&name), "docs/commands.md has no usage block for {name}");
    }
}

#[test]
fn every_example_has_real_arguments() {
    let project = Sandbox::new();
    let examples = all_examples();
    assert!(examples.len() > 30, "{examples:?}");
    for (place, args) in examples {
        // Two things stop a command once its arguments are parsed, before it can contact a site:
        // a format that only `status` has, and a project folder that does not exist.
        let mut args: Vec<&str> = args.iter().map(String::as_str).collect();
        if let Some(at) = args.iter().position(|&arg| arg == "--format") {
            let format = args.drain(at..at + 2).next_back().unwrap();
            assert!(help(&[]).contains(&format!(" {format}")), "{place}: no format {format}");
        }
        if !args.iter().any(|&arg| arg == "--root" || arg == "-C") {
            args.extend(["--root", "absent"]);
        }
        let run = project.run(&[&args[..], &["--format", "html"]].concat());
        let parsed =
            ["only `status` has", "is not a folder"].iter().any(|stop| run.stderr.contains(stop));
        assert!(parsed || run.code == 0, "{place}: {args:?}: {run:?}");
    }
}

#[test]
fn the_offline_examples_run() {
    let offline = ["demo", "facts", "verify", "render", "status", "schema", "completions", "man"];
    let project = scanned_project("junie");
    let mut examples = all_examples();
    examples.sort_by(|a, b| a.1.cmp(&b.1));
    examples.dedup_by(|a, b| a.1 == b.1);
    // Others read docs, or need a file or a platform that the reader would have.
    let is_at_hand = |args: &[String]| {
        let missing = |arg: &String| {
            ["--from", "--explain", "--dir", "--root", "-C"]
                .iter()
                .any(|flag| arg.starts_with(flag))
                || arg.chars().all(|c| c.is_ascii_uppercase())
                || (arg.contains('.') && !arg.contains(':') && !project.path(arg).exists())
        };
        offline.contains(&&*args[0]) && !args.iter().any(missing)
    };
    examples.retain(|(_, args)| is_at_hand(args));
    assert!(examples.len() > 10, "{examples:?}");
    for (place, args) in examples {
        let run = project.run(&args.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(matches!(run.code, 0 | 1), "{place}: {args:?}: {run:?}");
    }
}

#[test]
fn the_pre_commit_hooks_pass_a_true_spec_and_fail_a_false_one() {
    let hooks: Vec<serde_json::Value> =
        serde_saphyr::from_str(&read(".pre-commit-hooks.yaml")).unwrap();
    let (project, spec) = (scanned_project("quill"), "specs/quill/PLATFORM_SPEC.md");
    let codes = || {
        let code = |hook: &serde_json::Value| {
            let is_chosen = |files: &str| Regex::new(files).unwrap().is_match(spec);
            assert!(hook["always_run"] == true || is_chosen(hook["files"].as_str().unwrap()));
            let args = hook["entry"].as_str().unwrap().split(' ').skip(1);
            let file = Some(spec).filter(|_| hook["pass_filenames"] != false);
            project.run(&args.chain(file).collect::<Vec<_>>()).code
        };
        hooks.iter().map(code).collect::<Vec<_>>()
    };
    project.write(".quill/hooks.json", r#"{"hooks": {"BeforeTool": [{"command": "true"}]}}"#);
    assert_eq!(codes(), [0, 0, 0]);
    project.write(".quill/hooks.json", r#"{"hooks": {"PreTool": [{"command": "true"}]}}"#);
    let edited = project.read(spec).replace("AfterTool", "Edited");
    project.write(spec, edited + "\n`SessionOpen` is the only hook event.\n");
    assert_eq!(codes(), [1, 1, 1]);
}
