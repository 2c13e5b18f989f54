//! Reads arbitrary sentences, for a stance and for claims. Run it with `cargo +nightly fuzz run reader`.

#![no_main]

#[path = "../../tests/it/verify/lantern.rs"]
mod lantern;

libfuzzer_sys::fuzz_target!(|text: &str| lantern::keeps_its_promises("notes.md", text));
