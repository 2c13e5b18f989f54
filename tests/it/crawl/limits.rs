//! Input past a stated limit is refused by the setting's name.

use std::io::Write;

use platspec::internals::crawl::{Failure, Limits, Plan};

use super::site::{Site, status};
use super::wren::*;

fn zipped(bytes: usize) -> Vec<u8> {
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&vec![b' '; bytes]).unwrap();
    zipped.finish().unwrap()
}

#[test]
fn sizes_are_counted_after_decompression() {
    let limits = Limits { max_page_bytes: 100_000, max_sitemap_bytes: 200_000, ..quick() };
    let site = Site::listed();
    let bomb = status(200)
        .set_body_raw(zipped(100_001), "text/html")
        .insert_header("content-encoding", "gzip");
    site.answer("/docs/billing", bomb);
    assert_incomplete(
        scan_with(limits.clone(), &site.plan(), None),
        &["/docs/billing", "max_page_bytes"],
    );
    site.mend();
    site.put("/docs/sitemap.xml", zipped(200_001));
    assert_incomplete(
        scan_with(limits, &site.plan(), None),
        &["/docs/sitemap.xml", "max_sitemap_bytes"],
    );
}

#[test]
fn a_download_is_not_a_page_whatever_its_size() {
    let site = Site::listed();
    site.answer("/docs/billing", status(200).set_body_raw(vec![0; 200_000], "application/pdf"));
    assert!(scan_with(Limits { max_page_bytes: 100_000, ..quick() }, &site.plan(), None).is_ok());
}

#[test]
fn deep_nesting_is_refused() {
    let site = Site::listed();
    site.write("/docs/hooks", &format!("{}{}", "<div>".repeat(100_000), hooks(&EVENTS)));
    assert_incomplete(scan(&site.plan()), &["/docs/hooks", "max_nesting"]);
}

#[test]
fn too_many_pages_sitemaps_or_links_in_a_chain_are_refused() {
    let site = Site::linked();
    let limited = |limits| scan_with(limits, &site.plan(), None);
    assert!(limited(Limits { max_pages: 6, ..quick() }).is_ok());
    assert_incomplete(
        limited(Limits { max_pages: 5, ..quick() }),
        &["more than 5 pages", "max_pages"],
    );
    assert_incomplete(limited(Limits { max_sitemaps: 2, ..quick() }), &["max_sitemaps"]);
    site.link(&["endless/"]);
    site.answer_others(super::site::page(200, &html("<p>Further on.</p>", &["deeper/"])));
    assert_incomplete(limited(Limits { max_link_depth: 20, ..quick() }), &["max_link_depth"]);
}

#[test]
fn settings_that_cannot_work_are_wrong_usage() {
    let plan = Site::empty().plan();
    let wrong = [
        ("connections", Limits { connections: 9, ..quick() }, plan.clone()),
        ("timeout_seconds", Limits { timeout_seconds: f64::NAN, ..quick() }, plan.clone()),
        ("ca_file", Limits { ca_file: Some("Cargo.toml".into()), ..quick() }, plan.clone()),
        ("exclude", quick(), Plan { exclude: vec!["[".into()], ..plan }),
    ];
    for (setting, limits, plan) in wrong {
        let scan = scan_with(limits, &plan, None);
        assert!(
            matches!(&scan, Err(Failure::Usage(message)) if message.contains(setting)),
            "{scan:?}"
        );
    }
}
