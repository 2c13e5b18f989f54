//! `platspec demo`, as a new user runs it.

use platspec::internals::demo::{HAND_WRITTEN, SHIPPED, SPEC};

use crate::sandbox::{Run, Sandbox};

#[test]
fn the_demo_tells_the_whole_story() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["demo", "--today", "2026-06-29"]).exits(0);
    let unstable = vec![
        (r"127\.0\.0\.1:\d+", "[server]"),
        (r"SPEC\.md:\d+", "SPEC.md:[line]"),
        (r"(?m)^\d{3} \|", "[n] |"),
        (r"\\", "/"),
    ];
    insta::with_settings!({filters => unstable}, { insta::assert_snapshot!(run.stdout) });
    let spec = sandbox.read(&format!("platspec-demo/{SPEC}"));
    assert!(spec.contains("`PreToolUse`") && spec.contains(HAND_WRITTEN), "{spec}");
    assert!(spec.contains("| ⚠️ | ✅ | ✅ | ✅ | ✅ | ✅ |"), "{spec}");
}

#[test]
fn the_commands_that_it_suggests_work_without_its_server() {
    let sandbox = Sandbox::new();
    let story = sandbox.run(&["demo"]).exits(0).stdout;
    let codes: Vec<_> = story
        .lines()
        .filter_map(|line| line.strip_prefix("  platspec "))
        .map(|line| line.split(' ').collect::<Vec<_>>())
        .map(|args| {
            (
                args[0],
                Run::from(sandbox.command(&args).current_dir(sandbox.path("platspec-demo"))).code,
            )
        })
        .collect();
    assert_eq!(codes, [("facts", 0), ("verify", 1), ("status", 0), ("check", 1)]);
}

#[test]
fn what_is_there_already_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("platspec-demo/platspec.toml", "mine");
    sandbox.write("platspec-demo-2", "a file");
    sandbox.write("platspec.toml", "not even TOML");
    assert!(sandbox.run(&["demo"]).exits(0).stdout.contains("platspec-demo-3"));
    assert_eq!(sandbox.read("platspec-demo/platspec.toml"), "mine");
    assert!(sandbox.path("platspec-demo-3").join(SPEC).is_file());
}

#[test]
fn json_is_the_second_scans_report_even_behind_a_proxy() {
    let sandbox = Sandbox::new();
    // A proxy that never answers.
    let proxy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", proxy.local_addr().unwrap());
    let mut command = sandbox.command(&["demo", "--format", "json"]);
    let report =
        Run::from(command.envs([("http_proxy", &url), ("ALL_PROXY", &url)])).exits(0).json();
    let scan = &report["platforms"][0];
    assert_eq!(scan["outcome"], "drift");
    assert_eq!(scan["changes"].as_array().unwrap().len(), 8);
    let removed = scan["changes"].as_array().unwrap().iter().find(|own| own["change"] == "removed");
    assert_eq!(removed.unwrap()["used_by"], serde_json::json!([{"file": SHIPPED, "line": 3}]));
    assert!(
        scan["claims"].as_array().unwrap().iter().any(|claim| claim["verdict"] == "contradicted")
    );
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let run = Sandbox::new().run(&["demo", "-C", "missing"]).exits(2);
    assert!(run.stderr.contains("missing: cannot write the demo"), "{}", run.stderr);
}
