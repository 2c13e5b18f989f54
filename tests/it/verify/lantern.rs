//! The facts of Lantern, a made-up agent, and what holds of any text that is checked against them.
//! The fuzz target `reader` shares this file.

use std::collections::BTreeMap;

use platspec::edition::Edition;
use platspec::fact::{Capability, Capability::*, Evidence, Fact, Kind, Moment, Status};
use platspec::internals::crawl::LinkFate;
use platspec::internals::language::{Vocabulary, place, sentences};
use platspec::internals::page::{self, Block, Format};
use platspec::internals::verify::{About, Subject, Verification, verify};
use platspec::rating::{Level, Rating, Reason};

fn evidence(capability: Capability) -> Evidence {
    let page = capability.to_string();
    Evidence {
        heading: String::new(),
        url: format!("https://lantern.test/docs/{page}"),
        page,
        quote: "Lantern says so.".into(),
    }
}

pub fn edition() -> Edition {
    let mut facts = Vec::new();
    let mut add = |capability, kind, names: &str, adjust: &dyn Fn(&mut Fact)| {
        for name in names.split(' ') {
            let mut fact = Fact::new(capability, kind, name, evidence(capability));
            fact.scope = place::scope(name).filter(|_| kind == Kind::Path);
            adjust(&mut fact);
            facts.push(fact);
        }
    };
    add(Hooks, Kind::HookEvent, "WickLit WickOut BeforeGlow Flicker lamp.env oil:low", &|fact| {
        fact.closed = true;
        match fact.name.as_str() {
            "BeforeGlow" => fact.attributes.moment = Some(Moment::BeforeTool),
            "WickOut" => fact.attributes.values = vec!["draught".into(), "snuffed".into()],
            _ => {}
        }
    });
    add(Hooks, Kind::HookInput, "wick_id flame_height", &|fact| fact.closed = true);
    add(Hooks, Kind::HookOption, "failShut label", &|fact| fact.attributes.required = Some(false));
    add(Mcp, Kind::McpKey, "port", &|_| {});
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

/// None if the document is refused.
pub fn verified(
    file: &str,
    text: &str,
    edition: &Edition,
    links: &BTreeMap<String, LinkFate>,
    renewing: Option<&Edition>,
) -> Option<Verification> {
    let (names, nouns) = (["lantern".to_owned()], &BTreeMap::new());
    let others = ["candle".to_owned(), "Torch Studio".to_owned()];
    let (id, url, body) =
        ("home".into(), "https://lantern.test/docs".into(), "Lantern glows.".into());
    let page = page::Page { id, url, format: Format::Markdown, body };
    let subject = Subject {
        names: &names,
        others: &others,
        nouns,
        about: About::Given,
        edition,
        pages: &[page],
        outlines: &[],
        links,
        renewing,
    };
    verify(file, text, subject).ok()
}

/// Every term has a stance, and every claim lies on its line.
pub fn keeps_its_promises(file: &str, text: &str) {
    let document = page::parse(text, Format::Markdown, page::MAX_NESTING).unwrap_or_default();
    for block in document.sections.iter().flat_map(|section| &section.blocks) {
        let Block::Paragraph(paragraph) = block else { continue };
        for sentence in sentences(paragraph, Vocabulary::english()) {
            let end = sentence.text.len();
            for term in sentence.code.iter().cloned().chain(std::iter::once(end..end)) {
                sentence.stance(term.clone());
                sentence.requires(term);
            }
        }
    }
    let lines: Vec<&str> = text.split("\r\n").flat_map(|part| part.split(['\r', '\n'])).collect();
    let checked = verified(file, text, &edition(), &BTreeMap::new(), None);
    for place in checked.into_iter().flat_map(|it| it.claims).map(|claim| claim.location) {
        assert_eq!(lines[place.line - 1].trim_start_matches('\u{feff}'), place.source);
        assert!(place.column <= place.end_column);
        assert!(place.end_column <= place.source.chars().count() + 1);
    }
}
