//! The whole job, offline, on an embedded sample site: a spec is written from one edition of the
//! docs, gains a line by hand, and is overtaken by the next edition, which also breaks a shipped file.

mod sample;
mod server;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use sample::Sample;
pub use server::Server;

use crate::outcome::{Outcome, ScanReport};
use crate::pipeline::{Docs, ScanOptions};
use crate::time::Date;
use crate::{Error, Project, Result};

/// The sample platform's name.
pub const PLATFORM: &str = "juniper";
/// The sample's spec, from the demo's folder.
pub const SPEC: &str = "specs/juniper/PLATFORM_SPEC.md";
/// The settings of a project that scans the sample.
pub const SETTINGS: &str = include_str!("../../demo/platspec.toml");
/// The maintainer's line, which is true of the earlier edition only.
pub const HAND_WRITTEN: &str = "`SessionStart` is the only hook event.";
/// The subagent that the sample project ships, which the later edition breaks.
pub const SHIPPED: &str = "out/.juniper/agents/tester.md";

const SHIPS: &str = "ships = [\"out\"]\n";
const FOLDER: &str = "platspec-demo";
const NOTES_HEADING: &str = "## gald3r Integration Notes\n";

/// What the demo did.
#[derive(Clone, Debug)]
pub struct Demo {
    /// The new folder that holds its project.
    pub folder: PathBuf,
    /// The scan of the earlier edition.
    pub earlier: ScanReport,
    /// The scan of the later edition.
    pub later: ScanReport,
}

/// Runs the demo in a new folder under `parent`.
pub fn run(parent: &Path, today: Date) -> Result<Demo> {
    let server = Server::start()
        .map_err(|error| Error::Usage(format!("cannot serve the sample on 127.0.0.1: {error}")))?;
    let unwritable = |error: io::Error| {
        let fault = format!("cannot write the demo here: {error}; try another folder with -C");
        Error::in_file(&parent.display().to_string(), fault)
    };
    let folder = new_folder(parent).map_err(unwritable)?;
    write_project(&folder).map_err(unwritable)?;
    let scan = |sample: Sample| {
        server.publish(sample.files());
        scan(&folder, server.url(), today)
    };
    let earlier = scan(Sample::Earlier)?;
    add_line(&folder.join(SPEC)).map_err(unwritable)?;
    let later = scan(Sample::Later)?;
    Ok(Demo { folder, earlier, later })
}

/// Creates `platspec-demo`, or else the first of `platspec-demo-2`, … that is free.
fn new_folder(parent: &Path) -> io::Result<PathBuf> {
    let (mut folder, mut number) = (parent.join(FOLDER), 1);
    loop {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|()| folder),
        }
        folder = parent.join(format!("{FOLDER}-{number}"));
    }
}

/// Writes the settings and the shipped file.
fn write_project(folder: &Path) -> io::Result<()> {
    fs::write(folder.join("platspec.toml"), format!("{SETTINGS}{SHIPS}"))?;
    let shipped = folder.join(SHIPPED);
    fs::create_dir_all(shipped.parent().unwrap_or(folder))?;
    fs::write(shipped, include_str!("../../demo/tester.md"))
}

/// Does what `platspec scan juniper --from URL --apply` does.
fn scan(folder: &Path, url: &str, today: Date) -> Result<ScanReport> {
    let docs = Docs { from: Some(url.to_owned()), progress: false };
    let options =
        ScanOptions { names: vec![PLATFORM.into()], docs, apply: true, ..Default::default() };
    let report = Project::open(folder)?.scan(&options, today)?;
    let failed = [Outcome::Incomplete, Outcome::Error];
    match report.platforms.iter().find(|scan| failed.contains(&scan.outcome)) {
        Some(scan) => Err(Error::Incomplete(scan.findings.clone())),
        None => Ok(report),
    }
}

/// Writes the maintainer's line into the spec's section for notes.
fn add_line(spec: &Path) -> io::Result<()> {
    let notes = format!("{NOTES_HEADING}\n{HAND_WRITTEN}\n");
    fs::write(spec, fs::read_to_string(spec)?.replacen(NOTES_HEADING, &notes, 1))
}
