//! Times the stages of a scan apart from the network: skimming, parsing, extraction and rendering.

mod site;

use std::collections::BTreeMap;
use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use platspec::edition::Edition;
use platspec::internals::crawl::SourceKind;
use platspec::internals::demo::Sample;
use platspec::internals::extract::{Extractor, Hints};
use platspec::internals::page::{self, Document, Format, MAX_NESTING, Page};
use platspec::internals::render::{Renderer, SpecInput};
use platspec::internals::snapshot::{Origin, Snapshot};
use platspec::internals::spec::Spec;

/// Each size's name, and how many pages it adds to the sample.
const SIZES: [(&str, usize); 2] = [("small", 0), ("large", 200)];

fn parsing(criterion: &mut Criterion) {
    let extractor = Extractor::new(&Hints::default());
    let prose = site::PROSE;
    let mdx = format!(
        "## Part\n\n{prose}\n\n<Tabs>\n  <Tab title=\"Unix\">\n    - {prose}\n\n    ```sh\n    ls\n    ```\n  \
         </Tab>\n</Tabs>\n\n| Key | Use |\n|---|---|\n| `limit` | {prose} |\n\n"
    );
    let text = format!("Part¶\n\n{prose}\n\nKey\tUse\n`limit`\t{prose}\n\n");
    let pages = [
        (Format::Html, site::html(1)),
        (Format::Markdown, mdx.repeat(100)),
        (Format::Text, text.repeat(100)),
    ];
    let mut group = criterion.benchmark_group("page");
    for (format, body) in &pages {
        group.throughput(Throughput::Bytes(body.len() as u64));
        group.bench_function(format!("skim/{format}"), |bencher| {
            bencher.iter(|| page::skim(black_box(body), *format, extractor.cues()));
        });
        group.bench_function(format!("parse/{format}"), |bencher| {
            bencher.iter(|| page::parse(black_box(body), *format, MAX_NESTING));
        });
    }
}

fn extraction(criterion: &mut Criterion) {
    let extractor = Extractor::new(&Hints::default());
    for (size, extra) in SIZES {
        let pages = parsed(extra);
        criterion.bench_function(&format!("extract/{size}"), |bencher| {
            bencher.iter(|| extract(&extractor, black_box(&pages)));
        });
    }
}

fn rendering(criterion: &mut Criterion) {
    let extractor = Extractor::new(&Hints::default());
    let renderer = Renderer::new(&BTreeMap::new()).expect("the embedded templates compile");
    for (size, extra) in SIZES {
        let snapshot = Snapshot {
            format_version: 1,
            platform: "juniper".into(),
            date: "2026-06-29".parse().expect("a date"),
            source: Origin { kind: SourceKind::Folder, url: None },
            rules: extractor.rules(),
            edition: extract(&extractor, &parsed(extra)),
        };
        let subject = SpecInput {
            display_name: "Juniper",
            docs_url: None,
            secondary: &[],
            max_age_days: 14,
            surface_names: &BTreeMap::new(),
            snapshot: &snapshot,
            last: None,
            reference: None,
            last_reference: None,
            stamp: Some(snapshot.date),
            today: None,
            force: false,
        };
        let render = |existing| renderer.spec("spec.md", existing, subject).expect("it renders");
        let spec = Spec::parse(render(None).text).expect("a rendered spec can be read");
        for (name, existing) in [("new", None), ("existing", Some(&spec))] {
            criterion.bench_function(&format!("render/{name}/{size}"), |bencher| {
                bencher.iter(|| render(black_box(existing)));
            });
        }
    }
}

fn parsed(extra: usize) -> Vec<(Page, Document)> {
    let parse = |(name, body): (String, String)| {
        let document = page::parse(&body, Format::Html, MAX_NESTING).ok()?;
        let id = name.strip_suffix(".html")?.to_owned();
        Some((Page { id, url: name, format: Format::Html, body }, document))
    };
    site::files(Sample::Later, extra).into_iter().filter_map(parse).collect()
}

fn extract(extractor: &Extractor, pages: &[(Page, Document)]) -> Edition {
    let surveys = pages.iter().filter_map(|(page, document)| extractor.survey(page, document));
    extractor.conclude(&surveys.collect::<Vec<_>>(), &BTreeMap::new())
}

criterion_group!(stages, parsing, extraction, rendering);
criterion_main!(stages);
