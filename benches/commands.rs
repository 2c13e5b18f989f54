//! Times every subcommand in every output format, on a small and a large generated project.
//!
//! `cargo bench --bench commands` runs them all; `-- large/scan` picks some. Each is the real
//! binary, with its docs and its forge on loopback.
//!
//! The groups `platforms` and `platforms-tenfold` time the offline commands on 38 platforms, and on
//! ten times as many. `PLATSPEC_BENCH_PROJECT` names a project of your own to copy in their place.

mod site;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

use clap::ValueEnum;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main};
use platspec::internals::demo::{self, PLATFORM, SPEC, Sample, Server};
use platspec::internals::report::OutputFormat;
use tempfile::TempDir;
use walkdir::WalkDir;
use wiremock::matchers::method;
use wiremock::{Mock, MockServer, ResponseTemplate};

/// Each size's name, the pages that it adds to the sample, the lines of its notes, and the files
/// that it ships.
const SIZES: [(&str, usize, usize, usize); 2] =
    [("small", 0, 10, 10), ("large", 500, 2_000, 5_000)];

/// The commands that print a report: a name, the arguments, and the exit code.
const REPORTS: [(&str, &[&str], i32); 12] = [
    ("scan", &["scan", PLATFORM], 0),
    ("scan-first", &["-C", "empty", "scan", PLATFORM, "--from", "docs"], 1),
    ("facts", &["facts", PLATFORM], 0),
    ("verify", &["verify", "notes.md", "--platform", PLATFORM], 1),
    ("check", &["check", "shipped"], 1),
    ("review", &["review", PLATFORM], 0),
    ("render", &["render", "--check"], 0),
    ("status", &["status"], 0),
    ("compare", &["compare"], 0),
    ("propose", &["propose", PLATFORM], 0),
    ("init", &["-C", "fresh", "init", PLATFORM, "--from", "http://127.0.0.1/docs/"], 0),
    ("demo", &["-C", "fresh", "demo"], 0),
];

/// The commands that read every platform, and no docs.
const ACROSS_PLATFORMS: [&[&str]; 4] =
    [&["status"], &["render", "--check"], &["compare"], &["check"]];
/// As many as gald3r has.
const PLATFORMS: usize = 38;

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
        let output = self.output(args);
        assert_eq!(output.status.code(), Some(code), "{args:?}: {output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn output(&self, args: &[&str]) -> Output {
        let forge = self.forge.uri();
        Command::new(env!("CARGO_BIN_EXE_platspec"))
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
            .expect("the binary starts")
    }

    /// Copies a folder's files to a place in the project.
    fn copy(&self, from: &Path, to: &str) {
        let entries = WalkDir::new(from).into_iter().filter_entry(|own| own.file_name() != ".git");
        for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
            let path = self.path(to).join(entry.path().strip_prefix(from).expect("inside"));
            fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
            fs::copy(entry.path(), path).expect("a copy");
        }
    }

    /// Gives each platform of the project in `folder` so many copies, and renders their specs.
    fn multiply(&self, folder: &str, copies: usize) {
        let snapshots = fs::read_dir(self.path(folder).join("snapshots")).expect("snapshots");
        for snapshot in snapshots.flatten().collect::<Vec<_>>() {
            for copy in 0..copies {
                let name = format!("{}-{copy}-of-{copies}", snapshot.file_name().display());
                self.copy(&snapshot.path(), &format!("{folder}/snapshots/{name}"));
            }
        }
        self.run(&["-C", folder, "render"], 0);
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

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_secs(1));
    group
}

/// The names of the formats that a command has.
fn formats(command: &str) -> impl Iterator<Item = String> {
    let has = move |format: &&OutputFormat| match format {
        OutputFormat::Html => command == "status",
        OutputFormat::Github | OutputFormat::Sarif => command != "compare",
        _ => true,
    };
    let values = OutputFormat::value_variants().iter().filter(has);
    values.filter_map(|format| Some(format.to_possible_value()?.get_name().to_owned()))
}

fn commands(criterion: &mut Criterion) {
    for (size, extra_pages, notes, shipped) in SIZES {
        let project = Project::new(extra_pages, notes, shipped);
        check_coverage(&project);
        let mut group = group(criterion, size);
        let mut time = |name: String, args: &[&str], code| {
            group.bench_function(name, |bencher| {
                let run = |()| project.run(args, code);
                bencher.iter_batched(|| project.reset(), run, criterion::BatchSize::PerIteration);
            });
        };
        for (name, args, code) in REPORTS {
            for format in formats(name) {
                time(format!("{name}/{format}"), &[args, &["--format", &format]].concat(), code);
            }
        }
        FIXED.into_iter().for_each(|args| time(args[0].to_owned(), args, 0));
    }
}

fn platforms(criterion: &mut Criterion) {
    let project = Project::new(0, 0, 0);
    let copies = match std::env::var_os("PLATSPEC_BENCH_PROJECT") {
        Some(own) => {
            project.copy(Path::new(&own), "many");
            0
        }
        None => {
            project.copy(&project.path("snapshots"), "many/snapshots");
            PLATFORMS - 1
        }
    };
    for (name, copies) in [("platforms", copies), ("platforms-tenfold", 9)] {
        project.multiply("many", copies);
        let mut group = group(criterion, name);
        for command in ACROSS_PLATFORMS {
            for format in formats(command[0]) {
                let args = [&["-C", "many"], command, &["--format", &format]].concat();
                // A project of one's own can have findings.
                let run = || {
                    assert!(matches!(project.output(&args).status.code(), Some(0 | 1)), "{args:?}")
                };
                group.bench_function(format!("{}/{format}", command[0]), |timer| timer.iter(run));
            }
        }
    }
}

criterion_group!(benches, commands, platforms);
criterion_main!(benches);
