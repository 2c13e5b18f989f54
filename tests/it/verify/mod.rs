//! Checking documents against the facts of Lantern, a made-up agent.

mod agreement;
mod asides;
mod closed;
mod command;
mod denials;
mod fields;
mod lantern;
mod links;
mod missing;
mod presupposed;
mod products;
mod ratings;
mod robustness;
mod structure;
mod totals;
mod waivers;
mod wordings;

use std::collections::BTreeMap;

use lantern::edition;
use platspec::edition::Edition;
use platspec::internals::crawl::LinkFate;
use platspec::internals::verify::{Verdict, Verification};

fn check_as(
    file: &str,
    text: &str,
    links: &BTreeMap<String, LinkFate>,
    renewing: Option<&Edition>,
) -> Verification {
    lantern::verified(file, text, &edition(), links, renewing).expect("a readable document")
}

fn check(text: &str) -> Verification {
    check_as("notes.md", text, &BTreeMap::new(), None)
}

fn false_lines(verification: &Verification) -> Vec<usize> {
    let contradicted =
        verification.claims.iter().filter(|claim| claim.verdict == Verdict::Contradicted);
    let mut lines: Vec<usize> = contradicted.map(|claim| claim.location.line).collect();
    lines.dedup();
    lines
}

/// The sentences whose number of contradictions, each alone under a heading, is not `expected`.
fn misjudged<'a>(heading: &str, sentences: &[&'a str], expected: usize) -> Vec<&'a str> {
    let found = |sentence: &str| {
        false_lines(&check(&format!("# Notes\n\n## {heading}\n\n{sentence}\n"))).len()
    };
    sentences.iter().copied().filter(|sentence| found(sentence) != expected).collect()
}

#[track_caller]
fn flags(heading: &str, sentences: &[&str]) {
    assert_eq!(misjudged(heading, sentences, 1), [""; 0], "not flagged on exactly one line");
}

#[track_caller]
fn leaves(heading: &str, sentences: &[&str]) {
    assert_eq!(misjudged(heading, sentences, 0), [""; 0], "false alarms");
}
