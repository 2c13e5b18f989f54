//! Waivers: `<!-- platspec-ignore: reason -->` lets a finding stand.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::lines::Lines;
use super::walk::Contents;
use crate::finding::{Finding, Rule, Severity};

const KEYWORD: &str = "platspec-ignore";

struct Waiver {
    comment: Range<usize>,
    reasoned: bool,
    /// Whether it waives something, or is in a sample, where it may only be on show.
    settled: bool,
}

/// The waivers of one document.
pub(super) struct Waivers {
    waivers: Vec<Waiver>,
    /// The waiver that covers each line.
    covered: BTreeMap<usize, usize>,
}

/// The bytes of each waiver comment, with its reason. One in backticks is only on show.
pub(super) fn comments(text: &str) -> Vec<(Range<usize>, &str)> {
    let (mut comments, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find("<!--").map(|found| at + found) {
        at = start + "<!--".len();
        let body = text[at..].trim_start();
        if !body.get(..KEYWORD.len()).is_some_and(|word| word.eq_ignore_ascii_case(KEYWORD)) {
            continue;
        }
        let Some((reason, after)) = body[KEYWORD.len()..].split_once("-->") else { break };
        at = text.len() - after.len();
        if !(text[..start].ends_with('`') && after.starts_with('`')) {
            comments.push((
                start..at,
                reason.trim_start().strip_prefix(':').unwrap_or_default().trim(),
            ));
        }
    }
    comments
}

impl Waivers {
    pub fn new(text: &str, lines: &Lines<'_>, contents: &Contents) -> Self {
        let (mut waivers, mut covered) = (Vec::new(), BTreeMap::new());
        for (comment, reason) in comments(text) {
            let before = &text[lines.around(comment.start).start..comment.start];
            let after = &text[comment.end..lines.around(comment.end - 1).end];
            let alone = before.chars().rev().all(|c| c.is_whitespace() || ">#\u{feff}".contains(c))
                && after.trim_start().is_empty();
            let sample = contents
                .samples
                .get(contents.samples.partition_point(|sample| sample.end <= comment.start));
            let settled = sample.is_some_and(|sample| sample.start <= comment.start);
            let own = lines.span(&comment);
            let block = contents
                .blocks
                .get(contents.blocks.partition_point(|block| block.end <= comment.end));
            let reach = block
                .filter(|_| alone && !settled)
                .map_or(*own.end(), |block| *lines.span(block).end());
            if !reason.is_empty() {
                let taken = covered.last_key_value().map_or(0, |(&line, _)| line);
                covered.extend(
                    (taken.max(*own.end()) + 1..=reach)
                        .chain(own)
                        .map(|line| (line, waivers.len())),
                );
            }
            waivers.push(Waiver { comment, reasoned: !reason.is_empty(), settled });
        }
        Self { waivers, covered }
    }

    /// Whether a finding on these lines is waived. The waiver then counts as used.
    pub fn waive(&mut self, lines: RangeInclusive<usize>) -> bool {
        let mut waived = false;
        for (_, &index) in self.covered.range(lines) {
            self.waivers[index].settled = true;
            waived = true;
        }
        waived
    }

    /// A warning for each waiver that has no reason or waives nothing, with its bytes.
    pub fn warnings(self) -> impl Iterator<Item = (Range<usize>, Finding)> {
        self.waivers.into_iter().filter(|waiver| !waiver.settled).map(|waiver| {
            let (rule, message, help) = if waiver.reasoned {
                (Rule::UnusedWaiver, "this waiver waives nothing", "remove it")
            } else {
                (
                    Rule::WaiverWithoutReason,
                    "this waiver gives no reason, so it waives nothing",
                    "write `<!-- platspec-ignore: why the line is right -->`",
                )
            };
            (waiver.comment, Finding::new(Severity::Warning, rule, message).with_help(help))
        })
    }
}
