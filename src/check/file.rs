//! Reads one file, and hands it to the rules that its place calls for.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;

use super::conventions::{HOOKS, LOOSE_TYPE, PLAIN_TYPE, SAME_FORMAT, SERVER_KEYS, SKILL_FILE};
use super::documented::Documented;
use super::inspection::{Inspection, citing, error_if, fate};
use super::parse::{self, DataNode, Parsed, SyntaxFault};
use super::places::{FileRole, ShippedFile, endings, top, whole};
use super::{Checked, arguments, fields, hooks, servers};
use crate::fact::{Capability, Fact, Kind, Status};
use crate::finding::{Finding, Rule, Severity};
use crate::model::change::Change;
use crate::model::{lines, place};
use crate::page::with_line_feeds;
use crate::spec::front::fences;

/// The largest file that is read, in MiB.
const LARGEST: u64 = 8;

/// A file's text, or the finding on why there is none.
pub(super) fn read(file: &ShippedFile<'_>) -> Result<String, Box<Finding>> {
    let refusal = |severity, rule, message: String| {
        Box::new(Finding::new(severity, rule, message).at(whole(&file.name)))
    };
    let unchecked =
        |cause| refusal(Severity::Warning, Rule::Unchecked, format!("not checked: {cause}"));
    let mut bytes = Vec::with_capacity(1 << 13);
    let read = File::open(&file.path)
        .and_then(|open| open.take((LARGEST << 20) + 1).read_to_end(&mut bytes));
    if read.map_err(|error| unchecked(error.to_string()))? as u64 > LARGEST << 20 {
        return Err(unchecked(format!("it is over the limit of {LARGEST} MiB")));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if text.contains('\0') {
        let message = "this file is binary: save it as UTF-8 text".to_owned();
        return Err(refusal(Severity::Error, Rule::Unreadable, message));
    }
    Ok(with_line_feeds(&text).into_owned())
}

/// Tests a file that the agent reads.
pub(super) fn inspect(
    file: &ShippedFile<'_>,
    text: Result<String, Box<Finding>>,
    documented: &Documented<'_>,
    changes: &[Change],
) -> Checked {
    let text = match text {
        Ok(text) => text,
        Err(finding) => {
            let files = Some(file.name.clone()).filter(|_| finding.rule != Rule::Unchecked);
            let files = Vec::from_iter(files);
            return Checked { files, findings: vec![*finding], ..Checked::default() };
        }
    };
    let mut inspection = Inspection::new(file, &text, documented, changes);
    let paths = || file.roles.iter().filter(|(path, _)| path.status.in_force());
    paths().for_each(|(path, _)| inspection.uses(path, 0));
    if let Some((path, _)) = paths().next()
        && paths().all(|(path, _)| path.status == Status::Deprecated)
    {
        let message = format!("`{}` is a legacy place for {}", path.name, path.capability);
        let finding = Finding::new(Severity::Warning, Rule::Legacy, message);
        inspection.report_at(0, citing(path, with_right_place(finding, path, documented)));
    }

    let member = paths().find(|(_, role)| *role == FileRole::Member).map(|own| own.0.capability);
    let member = member.filter(|own| !matches!(own, Capability::Hooks | Capability::Mcp));
    let is_data = place::holds_data(file.ending());
    // An instruction file such as AGENTS.md is free text.
    if (is_data || member.is_some())
        && let Some((tree, body)) = parsed(&mut inspection)
    {
        match member {
            Some(capability) => {
                fields::of_member(&mut inspection, capability, &tree, body);
                if capability == Capability::Commands {
                    arguments::check(&mut inspection, &tree, body);
                }
            }
            None => settings(&mut inspection, &tree),
        }
    }
    Checked { files: vec![file.name.clone()], ..inspection.finish() }
}

/// Parses a file by its ending. Of prose, gives the frontmatter and the body's first byte.
fn parse(
    file: &ShippedFile<'_>,
    text: &str,
    documented: &Documented<'_>,
) -> (&'static str, Parsed, Option<usize>) {
    match file.ending() {
        "toml" => ("TOML", parse::toml(text), None),
        "yaml" | "yml" => ("YAML", parse::yaml(text, 0..text.len()), None),
        ending if place::holds_data(ending) => {
            ("JSON", parse::json(text, ending, documented.shows_comments), None)
        }
        _ => {
            let (parsed, body) = match fences(text) {
                None => (Ok((DataNode::empty(), None)), 0),
                Some((first, Some(last))) => (parse::yaml(text, first.next..last.start), last.next),
                Some((first, None)) => {
                    (Err(SyntaxFault { byte: first.start, cause: "no `---` closes it".into() }), 0)
                }
            };
            ("YAML frontmatter", parsed, Some(body))
        }
    }
}

/// The same, with its faults reported.
fn parsed(inspection: &mut Inspection<'_>) -> Option<(DataNode, Option<usize>)> {
    let Inspection { file, text, documented, .. } = *inspection;
    let (format, parsed, body) = parse(file, text, documented);
    if format == "JSON" && text.trim().is_empty() {
        let finding =
            Finding::new(Severity::Warning, Rule::Unreadable, "an empty file is not JSON");
        inspection.report_at(0, finding.with_help("write `{}`, or delete the file"));
    }
    match parsed {
        Ok((tree, lapse)) => {
            if let Some(SyntaxFault { byte, cause }) = lapse.filter(|_| file.ending() != LOOSE_TYPE)
            {
                let message = format!("only a lenient parser reads this {format}: {cause}");
                inspection
                    .report_at(byte, Finding::new(Severity::Warning, Rule::Unreadable, message));
            }
            Some((tree, body))
        }
        Err(SyntaxFault { byte, cause }) => {
            let finding = Finding::new(
                Severity::Error,
                Rule::Unreadable,
                format!("this is not valid {format}: {cause}"),
            );
            let help = match body {
                _ if lines::at(text, byte).1.text.contains('\u{a0}') => {
                    "this line has a no-break space: type a plain one in its place"
                }
                Some(_) => "close each quote and bracket, and quote a value that holds a colon",
                None => {
                    "mend this line or the one before; it is not shown, since it may hold a secret"
                }
            };
            inspection.report_at(byte, citing(file.roles[0].0, finding.with_help(help)));
            None
        }
    }
}

/// Tests a settings file, which can serve several capabilities, and be ignored for some.
fn settings(inspection: &mut Inspection<'_>, tree: &DataNode) {
    let Inspection { file, documented, .. } = *inspection;
    for (path, _) in file.roles.iter().filter(|(path, _)| is_unread(path)) {
        let keys = match path.capability {
            Capability::Hooks => &[HOOKS],
            Capability::Mcp => SERVER_KEYS,
            _ => &[],
        };
        let key = keys.iter().find_map(|key| tree.entry(key));
        let key =
            key.filter(|(_, value)| value.items().iter().any(|own| !own.entries().is_empty()));
        if let Some(spot) = key.and_then(|(key, _)| inspection.spot(key, key)) {
            let Documented { platform, .. } = documented;
            let message = format!("{platform} reads no {} from `{}`", path.capability, path.name);
            let finding =
                Finding::new(error_if(documented.is_sure(path)), Rule::UnreadFile, message);
            inspection.report(&spot, citing(path, with_right_place(finding, path, documented)));
        }
    }
    let serves = |wanted: &[Capability]| file.capabilities().any(|own| wanted.contains(&own));
    if serves(&[Capability::Hooks, Capability::Config]) {
        hooks::check(inspection, tree, file.capabilities().all(|own| own == Capability::Hooks));
    }
    if serves(&[Capability::Mcp, Capability::Config]) {
        servers::check(inspection, tree);
    }
    if serves(&[Capability::Config]) {
        let known = documented.list(Capability::Config, Kind::ConfigKey);
        for (key, _) in tree.entries() {
            if let Some(fact) = key.text().and_then(|name| known.get(name)) {
                inspection.uses(fact, key.bytes.start);
            }
        }
    }
}

fn is_unread(path: &Fact) -> bool {
    !path.status.in_force()
}

/// Says why the agent passes over a file. `served` are the capabilities that other files serve.
pub(super) fn passed_over(
    file: &ShippedFile<'_>,
    documented: &Documented<'_>,
    served: &BTreeSet<Capability>,
) -> Checked {
    let (platform, (path, role)) = (documented.platform, file.roles[0]);
    if role == FileRole::Stray && (is_unread(path) || !file.is_own) {
        return Checked::default();
    }
    let text = read(file).unwrap_or_default();
    let finding = |sure: bool, message: String| {
        Finding::new(error_if(sure && documented.is_sure(path)), Rule::UnreadFile, message)
    };
    let finding = if is_unread(path) {
        // Beside the agent's own instruction file, another agent's is there for that agent.
        let is_shared = place::is_capital_markdown(&path.name) && served.contains(&path.capability);
        let message = format!("{platform} does not read `{}`: it {}", path.name, fate(path.status));
        with_right_place(finding(!is_shared, message), path, documented)
    } else if path.capability == Capability::Skills {
        finding(false, format!("{platform} reads a skill from a `{SKILL_FILE}` in its own folder"))
            .with_help(format!("move it to `{}/NAME/{SKILL_FILE}`", path.name))
    } else {
        // Data and plain text can be material for the other files. Fields show that it is not.
        let fields = documented.list(path.capability, Kind::Field).names();
        let has_fields = parse(file, &text, documented).1.is_ok_and(|own| own.0.has_any(&fields));
        let is_meant = has_fields || !file.is_nested && !place::holds_data(file.ending());
        let endings = endings(path).join("` and `.");
        let is_stated = !path.attributes.file_types.is_empty()
            && !path.types_only_shown
            && documented.edition.has_sure_values(path)
            && !may_be_read(file, path, documented);
        let subject = if is_stated { format!("{platform} reads") } else { "the docs show".into() };
        finding(
            is_meant && is_stated,
            format!("{subject} only `.{endings}` files in `{}`", path.name),
        )
        .with_help("convert and rename it, or move it out of that folder")
    };
    let mut inspection = Inspection::new(file, &text, documented, &[]);
    inspection.report_at(0, citing(path, finding));
    inspection.finish()
}

/// Whether a folder may take a file though its types leave it out:
/// the ending is another spelling, plain text among rules, or given for a folder of its kind.
fn may_be_read(file: &ShippedFile<'_>, folder: &Fact, documented: &Documented<'_>) -> bool {
    let (ending, types) = (file.ending(), &folder.attributes.file_types);
    let is_spelling =
        |own: &String| SAME_FORMAT.iter().any(|all| all.contains(&&**own) && all.contains(&ending));
    let mut folders = documented.list(folder.capability, Kind::Path).in_force();
    // Another agent's folder has that agent's types, and `md` is the end of longer ones.
    let is_alike = |other: &Fact| top(&other.name) == top(&folder.name);
    let is_longer = types.iter().any(|own| own.rsplit_once('.').is_some_and(|own| own.1 == ending));
    types.iter().any(is_spelling)
        || folder.capability == Capability::Rules
            && ending == PLAIN_TYPE
            && endings(folder).contains(&"md")
        || !is_longer && folders.any(|other| is_alike(other) && endings(other).contains(&ending))
}

/// Adds the current place for what lies at a legacy or unread one.
fn with_right_place(finding: Finding, wrong: &Fact, documented: &Documented<'_>) -> Finding {
    let paths = documented.list(wrong.capability, Kind::Path).in_force();
    let distance = |path: &&Fact| {
        (
            place::scope(&path.name) != place::scope(&wrong.name),
            strsim::levenshtein(&path.name, &wrong.name),
        )
    };
    match paths
        .filter(|it| it.status == Status::Current && documented.is_sure(it))
        .min_by_key(distance)
    {
        Some(path) => {
            finding.with_help(format!("the docs give `{}` for {}", path.name, path.capability))
        }
        None => finding,
    }
}
