//! Skims and parses arbitrary Markdown and MDX. Run it with `cargo +nightly fuzz run markdown`.

#![no_main]

#[path = "../../tests/it/page/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|page: &str| promises::check(page, platspec::internals::page::Format::Markdown));
