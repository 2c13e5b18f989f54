//! Finds the heading of a hand-written spec that each new block belongs under.

use super::edits::Edits;
use crate::spec::Spec;
use crate::spec::block::GeneratedBlock;
use crate::spec::layout::SpecSection;

/// The block that stands under the document's title.
const OVERVIEW: &str = "overview";
/// The block that follows the summary row.
const SUMMARY: &str = "summary";
/// The blocks that close a spec, in order. New sections stand before them.
const CLOSING: [&str; 2] = [SUMMARY, "evidence"];

/// The words by which a heading shows that it is about a block's topic, best first.
const HEADINGS: &[(&str, &str)] = &[
    ("folders", "folder hierarchy,folders,folder,directory,directories,layout,paths,locations"),
    ("instructions", "instruction,instructions,guidelines,context file,context files,agents.md"),
    ("agents", "subagents,sub agents,subagent,agents,agent support,modes"),
    ("skills", "skills,skill"),
    ("commands", "commands,slash,workflows,prompts,prompt files,prompt templates"),
    ("hooks", "hooks,hook,lifecycle,events"),
    ("rules", "rules,rule,memory,memories,steering"),
    ("mcp", "mcp,model context protocol"),
    ("extensions", "extensions,extension,plugins,plugin,distribution,extensibility,marketplace"),
    ("parity", "parity,known gaps,comparison"),
    ("hook-system", "hook system"),
    ("atypical", "atypical,quirks,gotchas,caveats,pitfalls"),
    ("integration", "integration notes"),
    (SUMMARY, "capability summary"),
    ("evidence", "evidence,sources,official docs,references"),
];

/// Blocks that only present other blocks' facts in another way, and so earn no new section.
const DIGESTS: &[&str] = &[OVERVIEW, "parity", "hook-system", "atypical", "integration"];

/// Adds the blocks of `fresh` that `spec` lacks, and a summary row if it has none.
pub(super) fn add_missing(spec: &Spec, fresh: &Spec, edits: &mut Edits<'_>) {
    let sections: Vec<_> =
        spec.layout.sections.iter().filter(|s| !spec.is_generated(s.own.start)).collect();
    let (title, topics) = match sections.split_first() {
        Some((first, rest)) if first.level == 1 && rest.iter().all(|other| other.level > 1) => {
            (Some(*first), rest)
        }
        _ => (None, &sections[..]),
    };
    let holds_block = |s: &SpecSection| spec.blocks.iter().any(|b| s.own.contains(&b.whole.start));
    let mut missing: Vec<_> =
        fresh.blocks.iter().filter(|block| spec.block(&block.name).is_none()).collect();
    missing.sort_by_key(|block| DIGESTS.contains(&&*block.name));

    let row = summary_row(fresh).filter(|_| spec.summary_table().is_none());
    let mut taken = Vec::new();
    let mut homeless = Vec::new();
    for block in missing {
        let heading = heading_of(fresh, block);
        let home = match &*block.name {
            OVERVIEW => title,
            name => best(topics, name, heading),
        };
        let row = row.filter(|_| block.name == SUMMARY).map(|row| format!("{row}\n\n"));
        let text = format!("\n{}{}", row.unwrap_or_default(), &fresh.text[block.whole.clone()]);
        let is_digest = DIGESTS.contains(&&*block.name);
        match home {
            Some(home) if is_digest && (holds_block(home) || taken.contains(&home.own.start)) => {}
            Some(home) => {
                taken.push(home.own.start);
                edits.add_lines(outside_blocks(spec, home.text_end), &text);
            }
            None if is_digest => {}
            None => homeless.push((&*block.name, format!("\n## {heading}\n{text}"))),
        }
    }
    for (name, section) in homeless {
        let later = CLOSING.iter().rev().take_while(|&&closing| closing != name);
        let later = later.filter_map(|name| best(topics, name, "")).filter(|s| s.level <= 2);
        let at = later.map(|section| section.preceding_end).min();
        edits.add_lines(outside_blocks(spec, at.unwrap_or(spec.layout.text_end)), &section);
    }
}

/// The section whose heading fits a block best. `heading` is the template's own for it.
fn best<'a>(sections: &[&'a SpecSection], block: &str, heading: &str) -> Option<&'a SpecSection> {
    let known = HEADINGS.iter().find(|(name, _)| *name == block);
    let phrases = known.into_iter().flat_map(|(_, phrases)| phrases.split(','));
    let phrases: Vec<_> = [heading].into_iter().chain(phrases).map(words).collect();
    let fit = |section: &SpecSection| {
        // What follows a dash is a remark, such as a rating, and not the topic.
        let topic = section.title.split(['—', '–']).next().unwrap_or_default();
        let topic = words(topic.split(" - ").next().unwrap_or_default());
        let mut phrases = phrases.iter().enumerate().filter(|(_, phrase)| !phrase.is_empty());
        phrases.find_map(|(rank, phrase)| {
            let at = topic.windows(phrase.len()).position(|run| run == phrase)?;
            Some((rank, section.level, at))
        })
    };
    let fitting = sections.iter().filter_map(|&section| Some((fit(section)?, section)));
    fitting.min_by_key(|(fit, _)| *fit).map(|(_, section)| section)
}

/// The words of a heading, without its number.
fn words(heading: &str) -> Vec<String> {
    let words = heading.split(|c: char| !c.is_alphanumeric() && c != '.');
    let words = words.filter(|word| word.contains(char::is_alphabetic));
    words.map(|word| word.trim_matches('.').to_lowercase()).collect()
}

/// The heading that the template puts over a block, without its level and number.
fn heading_of<'a>(fresh: &'a Spec, block: &'a GeneratedBlock) -> &'a str {
    let mut sections = fresh.layout.sections.iter();
    let section = sections.find(|section| section.own.contains(&block.whole.start));
    let line = section.and_then(|section| fresh.text[section.own.clone()].lines().next());
    line.map_or(&block.name, |line| {
        line.trim_start_matches(|c: char| c.is_ascii_digit() || "#. ".contains(c))
    })
}

/// The summary table of a fresh spec, with the comment above it.
fn summary_row(fresh: &Spec) -> Option<&str> {
    let table = fresh.summary_table()?;
    let start = table.signature(&fresh.text).unwrap_or(table.header.line.start);
    Some(fresh.text[start..table.end].trim_end())
}

/// A place to add lines, moved past the block that it falls in, if any.
fn outside_blocks(spec: &Spec, at: usize) -> usize {
    let around = spec.blocks.iter().find(|block| block.whole.start < at && at < block.whole.end);
    around.map_or(at, |block| crate::model::lines::after(&spec.text, block.whole.end))
}
