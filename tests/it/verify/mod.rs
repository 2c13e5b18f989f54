//! Checking documents against the facts of Lantern, a made-up agent.

mod asides;
mod command;
mod denials;
mod fields;
mod links;
mod missing;
mod ratings;
mod robustness;
mod structure;
mod totals;
mod waivers;
mod wordings;

use std::collections::BTreeMap;

use platspec::crawl::LinkFate;
use platspec::edition::Edition;
use platspec::fact::{Capability, Capability::*, Evidence, Fact, Kind, Status};
use platspec::language::place;
use platspec::rating::{Level, Rating, Reason};
use platspec::verify::{Subject, Verdict, Verification, verify};

fn evidence(capability: Capability) -> Evidence {
    let page = capability.to_string();
    Evidence {
        url: format!("https://lantern.test/docs/{page}"),
        page,
        quote: "Lantern says so.".into(),
    }
}

fn edition() -> Edition {
    let mut facts = Vec::new();
    let mut add = |capability, kind, names: &str, adjust: &dyn Fn(&mut Fact)| {
        for name in names.split(' ') {
            let mut fact = Fact::new(capability, kind, name, evidence(capability));
            fact.scope = place::scope(name).filter(|_| kind == Kind::Path);
            adjust(&mut fact);
            facts.push(fact);
        }
    };
    add(Hooks, Kind::HookEvent, "WickLit WickOut BeforeGlow Flicker lamp.env oil:low", &|_| {});
    add(Hooks, Kind::HookEvent, "OnSmoke", &|fact| fact.status = Status::Removed);
    add(Hooks, Kind::Path, "~/.lantern/config.json", &|_| {});
    add(Hooks, Kind::Path, ".lantern/config.json", &|fact| fact.status = Status::Ignored);
    add(Config, Kind::Path, ".lantern/config.json ~/.lantern/config.json", &|_| {});
    add(Rules, Kind::Path, ".lantern/NOTES.md", &|fact| fact.attributes.order = Some(1));
    add(Rules, Kind::Path, "LANTERN.md", &|fact| fact.attributes.order = Some(2));
    add(Rules, Kind::Path, ".lanternrc.md", &|fact| {
        (fact.status, fact.attributes.order) = (Status::Deprecated, Some(3))
    });
    add(Rules, Kind::Path, "HOUSE.md", &|fact| fact.status = Status::Ignored);
    add(Skills, Kind::Path, ".lantern/skills ~/.lantern/skills", &|fact| {
        fact.layout = Some("<name>/SKILL.md".into())
    });
    add(Agents, Kind::Field, "title purpose", &|fact| fact.attributes.required = Some(true));
    add(Agents, Kind::Field, "hue maxBurn", &|fact| fact.attributes.required = Some(false));
    add(Agents, Kind::Field, "tags", &|_| {});
    add(Skills, Kind::Field, "title", &|fact| fact.attributes.required = Some(false));
    add(Extensions, Kind::ExtensionComponent, "hooks skills", &|_| {});
    let ratings = [
        (Hooks, Level::Partial, Reason::EarlyAccess),
        (Rules, Level::Native, Reason::Documented),
        (Skills, Level::Native, Reason::Documented),
        (Agents, Level::Native, Reason::Documented),
        (Mcp, Level::Unsupported, Reason::Denied),
    ];
    let ratings = ratings.map(|(capability, level, reason)| {
        (
            capability,
            Rating {
                level,
                reasons: vec![reason],
                surfaces: vec![],
                evidence: vec![evidence(capability)],
            },
        )
    });
    Edition { ratings: ratings.into(), facts, ..Edition::default() }
}

fn check_as(
    file: &str,
    text: &str,
    links: &BTreeMap<String, LinkFate>,
    renewing: Option<&Edition>,
) -> Verification {
    let (names, others) =
        (["lantern".to_owned()], ["candle".to_owned(), "Torch Studio".to_owned()]);
    let subject = Subject { names: &names, others: &others, edition: &edition(), links, renewing };
    verify(file, text, subject).expect("a readable document")
}

fn check(text: &str) -> Verification {
    check_as("notes.md", text, &BTreeMap::new(), None)
}

fn false_lines(verification: &Verification) -> Vec<usize> {
    let contradicted =
        verification.claims.iter().filter(|claim| claim.verdict == Verdict::Contradicted);
    contradicted.map(|claim| claim.location.line).collect()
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
    assert_eq!(misjudged(heading, sentences, 1), [""; 0], "not flagged exactly once");
}

#[track_caller]
fn leaves(heading: &str, sentences: &[&str]) {
    assert_eq!(misjudged(heading, sentences, 0), [""; 0], "false alarms");
}
