//! The placeholders for the user's arguments in a command's text.

use std::sync::LazyLock;

use regex::Regex;

use super::{Candidate, Name, Rules};
use crate::extract::contract::{Sign, Signs, entries, meaning, quotes, signs};
use crate::extract::groups::{Group, Shape};
use crate::extract::layout::{Body, Layout, Passage, excerpt};
use crate::extract::signal::signals;
use crate::fact::{Capability, Kind};
use crate::language::Stance;
use crate::language::lexicon::words;

pub const RULES: Rules = Rules {
    kind: Kind::Argument,
    among: |survey| &survey.contract.placeholders,
    considers: |_, _| true,
    group: GROUP,
    name: NAME,
    ..Rules::BASE
};

/// Stands for a name that the user chooses.
const CHOSEN: &str = "<name>";
/// The languages in which `$1` is a script's own.
const OF_SCRIPTS: [&str; 9] =
    ["bash", "sh", "shell", "zsh", "js", "javascript", "ts", "typescript", "python"];

/// `{{args}}`, `{args}`, `${@:2}`, `$ARGUMENTS[0]`, `$1`, `$@` and `$<name>`.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"\{\{\{ \w{1,32} \}\}\}|\{\{ ?[\w.-]{1,32} ?\}\}|\{[A-Za-z]\w{1,32}\}|\$\{[\w@:.<>-]{1,48}\}|\$(?:[A-Za-z]\w*(?:\[\w\])?|\d\b|[@*]|<\w+>)";
    Regex::new(&format!("(?-u){pattern}")).expect("a valid pattern")
});

signals! { GROUP: Candidate<'_> = |&Candidate { group: group @ Group { shape, around, context, .. }, capability, .. }| {
    /// Most placeholders stand for something else.
    presumption: -7 if true;
    /// Its sentence or row speaks of arguments.
    said_of_arguments: 6 if around.own.has(Sign::Arguments);
    /// The heading or the lead-in speaks of arguments or substitution.
    under_arguments: 2 if around.has(Sign::Substituted) || (around.heading | around.lead).has(Sign::Arguments);
    /// It is in the docs on commands.
    on_commands: 2 if context.concerns(capability);
}}

signals! { NAME: Name<'_> = |&Name { member, .. }| {
    /// Its name says arguments.
    named_arguments: 8 if says_arguments(&member.name) && !member.name.contains(CHOSEN);
    /// It stands for arguments by their position.
    positional: 6 if is_positional(&member.name);
    /// The user chooses its name.
    chosen: 3 if member.name.contains(CHOSEN);
    /// Its name is that of one variable.
    one_variable: -4 if is_one_variable(&member.name);
}}

fn is_one_variable(name: &str) -> bool {
    !is_positional(name) && !name.contains(CHOSEN) && !says_arguments(name)
}

fn is_positional(name: &str) -> bool {
    name.contains(['@', '*'])
        || name.contains(char::is_numeric) && words(name).all(|word| word.len() == 1)
}

/// `$ARGUMENTS[0]`, `$ARG1` and `{{args}}`, and not `$ARGS_FILE` or `${input:city}`.
fn says_arguments(name: &str) -> bool {
    let stem = name.split('[').next().unwrap_or(name).trim_matches(|c: char| !c.is_alphabetic());
    meaning(stem).has(Sign::AllArguments)
}

/// The placeholders in sections on commands, and on skills, which some products run as commands.
pub fn collect(layout: &Layout<'_>) -> Vec<Group> {
    let mut groups = Vec::new();
    for (passage, context) in layout.stating() {
        if !context.concerns(Capability::Commands) && !context.concerns(Capability::Skills) {
            continue;
        }
        let (shape, entries) = entries(passage);
        let mut texts: Vec<_> = entries.iter().flat_map(|it| quotes(shape, it)).collect();
        if let Body::Code(code) = passage.body
            && !OF_SCRIPTS.contains(&&*code.language)
        {
            texts.extend(code.text.plain.lines().map(str::to_owned));
        }
        let found =
            texts.iter().flat_map(|text| PLACEHOLDER.find_iter(text).map(move |at| (text, at)));
        for (text, at) in found.filter(|(text, at)| !text[..at.start()].ends_with('\\')) {
            let said = signs(&PLACEHOLDER.replace_all(text, ""));
            let heading = signs(layout.headings[passage.section].plain());
            let term = (&*general(at.as_str(), said | heading), &*excerpt(text, at.start()));
            let mut group = Group::of_term(layout, passage, shape, term);
            group.around.own = if shape == Shape::Values { Signs::default() } else { said };
            group.members[0].stance = stance(passage, text, at.as_str()).unwrap_or(Stance::Asserts);
            groups.push(group);
        }
    }
    // The lowest of a numbered series stands for all of it.
    let asserted = groups.iter().map(|it| &it.members[0]).filter(|it| it.stance == Stance::Asserts);
    let names: Vec<_> = asserted.map(|member| member.name.clone()).collect();
    let lower = |name: &str| {
        let digit = name.chars().find(char::is_ascii_digit)?;
        ('0'..digit)
            .map(|low| name.replacen(digit, &low.to_string(), 1))
            .find(|n| names.contains(n))
    };
    // Where users choose the name, `$file` is only an example of `$<name>`.
    let forms = names.iter().filter_map(|name| name.split_once(CHOSEN));
    let is_instance = |name: &str| {
        let fits = |(start, end)| name.strip_prefix(start).and_then(|it| it.strip_suffix(end));
        is_one_variable(name) && forms.clone().any(|form| fits(form).is_some())
    };
    groups.retain(|it| lower(&it.members[0].name).is_none() && !is_instance(&it.members[0].name));
    groups
}

/// What the sentence of a passage that stands in `quote` does with a placeholder.
fn stance(passage: &Passage<'_>, quote: &str, written: &str) -> Option<Stance> {
    let mut sentences =
        passage.lines().flat_map(|line| line.sentences.iter().map(move |it| (line, it)));
    let (line, it) =
        sentences.find(|(_, it)| it.text.contains(written) && quote.contains(it.text))?;
    Some(line.stance(it, it.code.iter().find(|&at| it.text[at.clone()].contains(written))?.clone()))
}

/// A placeholder with [`CHOSEN`] in it, where its name is only a stand-in or an example.
fn general(written: &str, said: Signs) -> String {
    let name =
        written.rsplit(':').next().unwrap_or(written).trim_matches(['$', '{', '}', '<', '>', ' ']);
    let is_example = said.has(Sign::Named)
        && !is_positional(written)
        && name.len() > 1
        && !name.contains('[')
        && !says_arguments(name);
    let stands_in = meaning(name).has(Sign::AnyName) && written.matches(':').count() < 2;
    match stands_in || is_example {
        true => written.replace(['<', '>', ' '], "").replace(name, CHOSEN),
        false => written.to_owned(),
    }
}
