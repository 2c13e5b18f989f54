//! Skims and parses arbitrary plain text. Run it with `cargo +nightly fuzz run text`.

#![no_main]

#[path = "../../tests/it/page/promises.rs"]
mod promises;

libfuzzer_sys::fuzz_target!(|page: &str| promises::check(page, platspec::internals::page::Format::Text));
