//! Finds the names of the products in a document: the platform's, and those of other agents.

use std::collections::BTreeMap;

use super::Subject;
use crate::fact::{Fact, Kind};
use crate::language::lexicon::name_parts;
use crate::language::{
    GRAMMAR, GrammarWord::*, KnownNames, Phrasing, Token, Vocabulary, has, sentences,
};
use crate::page::{Block, Document, Text};

/// The names to read a document with. `source` is the text that it was parsed from.
pub(super) fn known_names<'a>(
    subject: Subject<'a>,
    document: &Document,
    source: &str,
) -> KnownNames<'a> {
    let edition = subject.edition;
    let surfaces = edition.ratings.values().flat_map(|rating| &rating.surfaces);
    let is_cli = |name: &String| GRAMMAR.words.classes(name).has(Cli);
    let in_prose =
        edition.facts.iter().filter(|fact| matches!(fact.kind, Kind::HookEvent | Kind::Field));
    let mut known = KnownNames {
        terms: in_prose.map(|fact| fact.name.as_str()).collect(),
        cli_is_product: surfaces.chain(subject.names).any(is_cli),
        ..KnownNames::default()
    };
    for (product, names) in [(Own, subject.names), (Other, subject.others)] {
        for name in names {
            known.products.add(product, name);
            // A name in settings runs its words together, as `vscode` does.
            let is_fused = name.bytes().all(|it| it.is_ascii_lowercase());
            for at in (2..name.len().saturating_sub(1)).filter(|_| is_fused) {
                known.products.add(product, &format!("{} {}", &name[..at], &name[at..]));
            }
        }
    }
    if let Some(name) = name_in_docs(subject) {
        known.products.add(Own, name);
    }
    if let Some(tool) = authors_tool(&known, document) {
        known.products.add(Tooling, &tool);
    }
    for name in side_by_side(&known, document, source) {
        known.products.add(Other, &name);
    }
    known
}

/// What the docs call the agent inside a larger product: the word that names both the part of the
/// site that most facts come from, and one of the agent's paths.
fn name_in_docs(subject: Subject<'_>) -> Option<&str> {
    let facts = &subject.edition.facts;
    let paths = facts.iter().filter(|fact| fact.kind == Kind::Path);
    paths.flat_map(|fact| name_parts(&fact.name)).find(|word| {
        let is_cited = |fact: &&Fact| {
            fact.evidence.iter().any(|it| {
                name_parts(it.url.splitn(4, '/').last().unwrap_or_default())
                    .any(|part| part == *word)
            })
        };
        facts.iter().filter(is_cited).count() * 2 > facts.len()
            && GRAMMAR.words.classes(word) == Default::default()
            && Vocabulary::english().classes(word) == Default::default()
            && !subject.others.iter().any(|other| other.eq_ignore_ascii_case(word))
    })
}

/// The product's name that some tokens start with, its length in tokens, and whether it is known.
fn product_name(tokens: &[Token<'_>]) -> Option<(String, usize, bool)> {
    let name = &tokens[..Phrasing::ProductName.pattern().length(tokens)?];
    let words: Vec<&str> = name.iter().map(|word| word.text).collect();
    Some((words.join(" "), name.len(), name.iter().any(|word| word.any(&[Own, Other]))))
}

fn each_sentence(known: &KnownNames<'_>, text: &Text, mut visit: impl FnMut(&[Token<'_>])) {
    sentences(text, Vocabulary::english()).iter().for_each(|it| visit(&known.unsettled_tokens(it)));
}

/// The name of the author's tool: a title that is nothing but an unknown word, or a word of the
/// title that the first paragraph introduces, as in "Moth is our…".
fn authors_tool(known: &KnownNames<'_>, document: &Document) -> Option<String> {
    let section = document.sections.iter().find(|it| !it.heading.plain.is_empty())?;
    let opening = |text, phrasing: Phrasing| {
        let first = sentences(text, Vocabulary::english()).into_iter().next()?;
        let tokens = known.unsettled_tokens(&first);
        phrasing.pattern().starts(&tokens).then(|| tokens[0].text.to_owned())
    };
    opening(&section.heading, Phrasing::ToolTitle).or_else(|| {
        let Block::Paragraph(text) = section.blocks.first()? else { return None };
        opening(text, Phrasing::ToolOpening).filter(|name| section.heading.plain.contains(name))
    })
}

/// The names that a document sets beside known products: as sibling headings, as the headers or
/// the first cells of a table, or as the items of a list.
fn side_by_side(known: &KnownNames<'_>, document: &Document, source: &str) -> Vec<String> {
    let mut siblings = BTreeMap::<Option<usize>, Vec<&Text>>::new();
    let mut groups = Vec::new();
    for section in &document.sections {
        siblings.entry(section.parent).or_default().push(&section.heading);
        for block in &section.blocks {
            match block {
                Block::Table(table) => {
                    groups.push(table.header.iter().collect());
                    groups.push(table.rows.iter().filter_map(|row| row.first()).collect());
                }
                Block::List(list) => {
                    groups.push(Vec::from_iter(list.items.iter().filter_map(|item| {
                        if let [Block::Paragraph(text), ..] = &item[..] { Some(text) } else { None }
                    })))
                }
                _ => {}
            }
        }
    }
    // A heading such as "Installation" is also written in lower case, or stands only once.
    let mut uses = BTreeMap::<&str, usize>::new();
    source
        .split([' ', '\n', '\r', '*', ',', ':'])
        .for_each(|word| *uses.entry(word).or_default() += 1);
    let mut found = Vec::new();
    for group in groups.into_iter().chain(siblings.into_values()) {
        let mut names = Vec::new();
        for label in group {
            each_sentence(known, label, |tokens| {
                let is_label = |it: &(_, usize, _)| {
                    tokens.get(it.1).is_none_or(|next| next.any(&[Colon, Open]))
                };
                // "Pilot (Tool)" is another name for the platform.
                let name = product_name(tokens).filter(is_label);
                names.extend(name.filter(|it| it.2 || !has(tokens, Own)));
            });
        }
        let products = names.iter().filter(|(.., is_known)| *is_known).count();
        let is_product = |name: &String| {
            let first = name.split(' ').next().unwrap_or_default();
            let is_word = uses.contains_key(first.to_lowercase().as_str());
            products > 2 || products > 0 && !is_word && (products > 1 || uses.get(first) > Some(&1))
        };
        found.extend(names.into_iter().filter(|it| !it.2).map(|it| it.0).filter(is_product));
    }
    found
}
