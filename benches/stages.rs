//! Benchmarks of parsing, extraction and rendering.

fn main() {}
