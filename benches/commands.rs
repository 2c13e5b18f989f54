//! Times every subcommand in every output format, on a small and a large generated project.
//!
//! `cargo bench --bench commands` runs them all; `-- large/scan` picks some. Each is the real
//! binary, with its docs and its forge on loopback.

mod site;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use clap::ValueEnum;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use platspec::internals::demo::{self, PLATFORM, SPEC, Sample, Server};
use platspec::internals::report::OutputFormat;
use tempfile::TempDir;
use wiremock::matchers::method;
use wiremock::{Mock, MockServer, ResponseTemplate};

/// Each size's name, the pages that it adds to the sample, the lines of its notes, and the files
/// that it ships.
const SIZES: [(&str, usize, usize, usize); 2] =
    [("small", 0, 10, 10), ("large", 500, 2_000, 5_000)];

/// The commands that print a report: a name, the arguments, and the exit code.
const REPORTS: [(&str, &[&str], i32); 11] = [
    ("scan", &["scan", PLATFORM], 0),
    ("scan-first", &["-C", "empty", "scan", PLATFORM, "--from", "docs"], 1),
    ("facts", &["facts", PLATFORM], 0),
    ("verify", &["verify", "notes.md", "--platform", PLATFORM], 1),
    ("check", &["check", "shipped"], 1),
    ("review", &["review", PLATFORM], 0),
    ("render", &["render", "--check"], 0),
    ("status", &["status"], 0),
    ("propose", &["propose", PLATFORM], 0),
    ("init", &["-C", "fresh", "init", PLATFORM, "--from", "http://127.0.0.1/docs/"], 0),
    ("demo", &["-C", "fresh", "demo"], 0),
];

/// The commands whose output has one form, whatever the project.
const FIXED: [&[&str]; 3] = [&["schema", "scan"], &["completions", "bash"], &["man"]];

/// A scanned and committed project, with its docs site and a forge that has nothing open.
struct Project {
    folder: TempDir,
    forge: MockServer,
    _site: Server,
}

impl Project {
    fn new(extra_pages: usize, notes: usize, shipped: usize) -> Self {
        let files = site::files(Sample::Later, extra_pages);
        let site = Server::start().expect("a port on loopback");
        site.publish(files.clone());
        let forge = tokio::runtime::Runtime::new().expect("a runtime").block_on(async {
            let forge = MockServer::builder().disable_request_recording().start().await;
            let nothing = ResponseTemplate::new(200).set_body_raw("[]", "application/json");
            Mock::given(method("GET")).respond_with(nothing).mount(&forge).await;
            forge
        });
        let url = site.url().to_owned();
        let project = Self { folder: tempfile::tempdir().expect("a folder"), forge, _site: site };
        project.write("platspec.toml", demo::SETTINGS);
        project.run(&["scan", PLATFORM, "--from", &url, "--apply"], 0);
        assert!(project.path(SPEC).is_file());
        project.commit();
        project.write("empty/platspec.toml", "");
        project.write(
            "notes.md",
            &format!("{} {}\n\n", site::PROSE, demo::HAND_WRITTEN).repeat(notes / 2),
        );
        files.iter().for_each(|(name, file)| project.write(&format!("docs/{name}"), file));
        (0..shipped).map(shipped_file).for_each(|(name, file)| project.write(&name, &file));
        project
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn write(&self, file: &str, content: &str) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
        fs::write(path, content).expect("a file");
    }

    /// Makes the project a checkout of a remote in a folder beside its files.
    fn commit(&self) {
        for step in [
            "init --quiet --initial-branch=main",
            "add .",
            "-c user.name=bench -c user.email=bench@example.com -c commit.gpgsign=false commit -qm Start",
            "clone --quiet --bare . remote.git",
        ] {
            git(self.folder.path(), step.split(' '));
        }
        git(
            self.folder.path(),
            ["remote", "add", "origin", &self.path("remote.git").to_string_lossy()],
        );
    }

    /// Runs the binary, checks its exit code, and returns what it printed.
    fn run(&self, args: &[&str], code: i32) -> String {
        let forge = self.forge.uri();
        let output = Command::new(env!("CARGO_BIN_EXE_platspec"))
            .args(args)
            .args(["--today", "2026-06-29"])
            .current_dir(self.folder.path())
            .env_clear()
            .envs(std::env::vars_os().filter(|(name, _)| {
                ["PATH", "SYSTEMROOT"].iter().any(|kept| name.eq_ignore_ascii_case(kept))
            }))
            .envs([("GITHUB_API_URL", &forge), ("GITHUB_SERVER_URL", &forge)])
            .envs([("GITHUB_REPOSITORY", "bench/specs"), ("GITHUB_TOKEN", "unused")])
            .output()
            .expect("the binary starts");
        assert_eq!(output.status.code(), Some(code), "{args:?}: {output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    /// Empties the folder that `init` and `demo` write to.
    fn reset(&self) {
        let _ = fs::remove_dir_all(self.path("fresh"));
        fs::create_dir(self.path("fresh")).expect("a folder");
    }
}

/// A subagent, a skill or a command of about 3 kB. One subagent in a hundred names a wrong tool.
fn shipped_file(number: usize) -> (String, String) {
    let tool = if number.is_multiple_of(300) { "Bash" } else { "Shell" };
    let (file, fields) = match number % 3 {
        0 => (format!("agents/a{number}.md"), format!("tools: [Read, {tool}]\nmodel: any\n")),
        1 => (format!("skills/s{number}/SKILL.md"), format!("name: s{number}\n")),
        _ => (format!("commands/c{number}.md"), String::new()),
    };
    let body = "Read $file, and list the branches that no test reaches.\n".repeat(50);
    let text = format!("---\ndescription: Does one part of the work.\n{fields}---\n\n{body}");
    (format!("shipped/.juniper/{file}"), text)
}

fn git<'a>(folder: &Path, args: impl IntoIterator<Item = &'a str>) {
    let status = Command::new("git").args(args).current_dir(folder).status();
    assert!(status.expect("git is installed").success());
}

/// Fails when a subcommand is added and not timed.
fn check_coverage(project: &Project) {
    let lists = REPORTS.iter().map(|(_, args, _)| *args).chain(FIXED);
    let timed: BTreeSet<_> = lists.flatten().copied().chain(["help"]).collect();
    let help = project.run(&["--help"], 0);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    assert!(!names.is_empty() && names.iter().all(|name| timed.contains(name)), "{names:?}");
}

fn commands(criterion: &mut Criterion) {
    for (size, extra_pages, notes, shipped) in SIZES {
        let project = Project::new(extra_pages, notes, shipped);
        check_coverage(&project);
        let mut group = criterion.benchmark_group(size);
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_secs(1));
        let mut time = |name: String, args: &[&str], code| {
            group.bench_function(name, |bencher| {
                let run = |()| project.run(args, code);
                bencher.iter_batched(|| project.reset(), run, criterion::BatchSize::PerIteration);
            });
        };
        for (name, args, code) in REPORTS {
            let formats = OutputFormat::value_variants().iter();
            for format in
                formats.filter(|&&format| format != OutputFormat::Html || name == "status")
            {
                let format = format.to_possible_value().expect("a visible format");
                let args = [args, &["--format", format.get_name()]].concat();
                time(format!("{name}/{}", format.get_name()), &args, code);
            }
        }
        FIXED.into_iter().for_each(|args| time(args[0].to_owned(), args, 0));
    }
}

criterion_group!(benches, commands);
criterion_main!(benches);
