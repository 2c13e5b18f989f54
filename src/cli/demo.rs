//! `platspec demo`.

use platspec::internals::demo::{self, Demo, HAND_WRITTEN, PLATFORM, SHIPPED, SPEC};
use platspec::internals::report::{OutputFormat, Report};
use platspec::outcome::Exit;

use super::{Global, print};

/// Show the whole job, offline, on a sample site
#[derive(Debug, clap::Args)]
#[command(
    after_help = "It writes a new folder, platspec-demo, and contacts nothing but its own server on 127.0.0.1.

Example:
  platspec demo"
)]
pub struct DemoArgs {}

impl DemoArgs {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let demo = demo::run(global.folder(), global.today())?;
        // Other formats keep standard output for the report alone.
        let tell = |story: String| match global.format {
            OutputFormat::Text => print(&story),
            _ => std::io::Write::write_all(&mut std::io::stderr(), story.as_bytes()),
        };
        tell(opening(&demo))?;
        global.print(Report::Scan(&demo.later))?;
        tell(closing(&demo))?;
        Ok(Exit::Clean)
    }
}

fn opening(demo: &Demo) -> String {
    let scans = || demo.earlier.platforms.iter();
    let pages: usize = scans().map(|scan| scan.pages).sum();
    let facts: usize = scans()
        .map(|scan| scan.changes.iter().filter(|change| change.kind != "rating").count())
        .sum();
    format!(
        "This is a sample: Juniper is a made-up agent, with docs built like JetBrains Junie's.

1. A first scan read {pages} pages, found {facts} facts, and wrote the spec.
2. Its maintainer added a line, which was true: {HAND_WRITTEN}
   The project also ships a subagent, which worked: {SHIPPED}
3. The docs changed. `platspec scan {PLATFORM} --apply` now says:

"
    )
}

fn closing(demo: &Demo) -> String {
    let folder = demo.folder.strip_prefix(".").unwrap_or(&demo.folder);
    let (spec, folder) = (folder.join(SPEC), folder.display());
    format!(
        "
The spec is {}
Its generated parts follow the docs. The false line and the broken subagent are the maintainer's,
so they stay until you correct them. From inside {folder}, try:

  platspec facts {PLATFORM}
  platspec verify {SPEC} --platform {PLATFORM}
  platspec status
  platspec check
",
        spec.display()
    )
}
