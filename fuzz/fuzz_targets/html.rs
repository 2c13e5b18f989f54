//! Skims and parses arbitrary HTML. Run it with `cargo +nightly fuzz run html`.

#![no_main]

#[path = "../../tests/it/page/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|page: &str| promises::check(page, platspec::internals::page::Format::Html));
