//! The output formats, on reports about a made-up product.

mod commands;
mod formats;
mod outside_text;
mod samples;
mod sarif;
mod size;

use platspec::internals::report::{self, OutputFormat, Report};

/// A report as a pipe or a file gets it: without colours.
fn written(report: Report<'_>, format: OutputFormat) -> String {
    anstream::adapter::strip_str(&coloured(report, format)).to_string()
}

fn coloured(report: Report<'_>, format: OutputFormat) -> String {
    let mut out = Vec::new();
    report::write(&mut out, report, format, false, None).unwrap();
    String::from_utf8(out).unwrap()
}
