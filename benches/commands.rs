//! Times every subcommand and output format.

fn main() {}
