//! When each event fires. Its name says what it is about and at which point, and its description
//! fills in what the name leaves open. Rewording a description thus moves no plainly named event.

use std::sync::LazyLock;

use regex::Regex;

use crate::extract::contract::{SIGNS, Sign, Signs, signs};
use crate::extract::groups::parts;
use crate::extract::layout::at_most;
use crate::extract::statements::Statements;
use crate::fact::{Kind, Moment};
use crate::language::lexicon::{Hit, words};

/// What an event can be about. Of several in a name, the first counts.
#[rustfmt::skip]
const SUBJECTS: [Sign; 9] = [
    Sign::Compaction, Sign::Subagent, Sign::Permission, Sign::Notification, Sign::Tool,
    Sign::Prompt, Sign::Model, Sign::Session, Sign::Turn,
];
/// The points in a subject's course. Of several, the first counts.
const POINTS: [Sign; 5] = [Sign::Fails, Sign::Before, Sign::Ends, Sign::After, Sign::Begins];

/// The most words between a subject and its point, and before the subject.
const NEAR: usize = 2;
const OPENING: usize = 8;

/// The end of capitals within a name, as in `beforeLLMCall`.
static ACRONYM: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("([A-Z])([A-Z][a-z]{2})").expect("a valid pattern"));

pub fn attach(statements: &mut Statements<'_>) {
    for mut facts in statements.of_kind(Kind::HookEvent) {
        let summaries: Vec<_> = facts.iter().filter_map(|fact| fact.summary.as_deref()).collect();
        let moment = moment(&facts[0].name, &summaries);
        facts.iter_mut().for_each(|fact| fact.attributes.moment = Some(moment));
    }
}

fn moment(name: &str, summaries: &[&str]) -> Moment {
    let name = parts(&ACRONYM.replace_all(name, "$1 $2"));
    let hits = SIGNS.scan(&name, &[]);
    let named: Signs = hits.iter().map(|hit| hit.classes).collect();
    let tells = |own: Signs| own.any(&SUBJECTS) || own.any(&POINTS) || own.has(Sign::Plain);
    let is_plain = words(&name)
        .all(|word| hits.iter().any(|hit| hit.range.contains(&word.start) && tells(hit.classes)));
    let subject = SUBJECTS.into_iter().find(|&subject| named.has(subject));
    // Just before its end, a turn or a session is as good as over.
    let is_whole = matches!(subject, Some(Sign::Turn | Sign::Session) | None);
    let ends =
        Some(Sign::Ends).filter(|&ends| is_whole && named.has(ends) && !named.has(Sign::Fails));
    let point = ends.or_else(|| POINTS.into_iter().find(|&point| named.has(point)));
    let by_name = |subject| of(subject, point);
    let by_description = || {
        let mut said = summaries.iter().take(if is_plain { usize::MAX } else { 1 });
        said.find_map(|summary| described(summary))
    };
    match subject {
        // "Agent" and "run" are a session to one vendor and a turn to the next.
        Some(Sign::Turn) | None if is_plain => {
            let is_late = |point| matches!(point, Some(Sign::After | Sign::Ends));
            let said = by_description()
                .filter(|&(_, own)| point.is_none() || is_late(own) == is_late(point));
            let opens = named.has(Sign::Opens).then_some(Moment::SessionStart);
            said.and_then(|(subject, point)| of(subject, point)).or(opens).or(by_name(Sign::Turn))
        }
        Some(Sign::Prompt) if summaries.iter().any(|text| signs(text).has(Sign::Waits)) => {
            Some(Moment::Notification)
        }
        Some(subject) if is_plain => by_name(subject).or_else(|| {
            let first = || {
                SIGNS.scan(summaries.first()?, &[]).into_iter().find_map(|hit| {
                    [Sign::Before, Sign::After].into_iter().find(|&point| hit.classes.has(point))
                })
            };
            of(subject, by_description().and_then(|(_, point)| point).or_else(first))
        }),
        Some(Sign::Session | Sign::Turn) | None => {
            by_description().and_then(|(own, at)| of(own, at))
        }
        Some(subject) => {
            by_description().and_then(|(own, at)| of(own, at)).or(point.and(by_name(subject)))
        }
    }
    .unwrap_or(Moment::Other)
}

/// The first subject that a description puts beside a point: "before a tool", "the session ends".
fn described(summary: &str) -> Option<(Sign, Option<Sign>)> {
    let plain: Vec<_> =
        summary.split(' ').map(|word| if word.contains('_') { "x x x" } else { word }).collect();
    let text = plain.join(" ");
    let hits = SIGNS.scan(&text, &[]);
    let first =
        |signs: &[Sign], hit: &Hit<Sign>| signs.iter().copied().find(|&sign| hit.classes.has(sign));
    let subjects = hits.iter().filter(|hit| at_most(OPENING, &text[..hit.range.start]));
    let pairs = subjects.filter_map(|hit| {
        let subject = first(&SUBJECTS, hit)?;
        let near = hits.iter().filter(|other| {
            let gap = text
                .get(other.range.end..hit.range.start)
                .or(text.get(hit.range.end..other.range.start));
            let reach = NEAR
                + usize::from(
                    other.classes.has(Sign::Before) && other.range.end <= hit.range.start,
                );
            gap.is_some_and(|gap| at_most(reach, gap) && !gap.contains([',', ';', '(', ':']))
        });
        let near: Signs = near.map(|other| other.classes).collect();
        let point = POINTS.into_iter().find(|&point| near.has(point));
        match subject {
            Sign::Prompt if hit.classes.has(Sign::Submits) => Some((subject, None)),
            Sign::Notification => Some((subject, point)),
            Sign::Tool if point == Some(Sign::Begins) => None,
            Sign::Session if !near.any(&[Sign::Begins, Sign::Ends]) => None,
            _ => Some((subject, Some(point?))),
        }
    });
    // The agent is the one who acts in most sentences, so any other subject goes first.
    pairs.min_by_key(|&(subject, _)| subject == Sign::Turn)
}

fn of(subject: Sign, point: Option<Sign>) -> Option<Moment> {
    use Sign::{After, Before, Begins, Ends, Fails};
    Some(match (subject, point) {
        (Sign::Tool, Some(Fails)) => Moment::ToolFailure,
        (_, Some(Fails)) | (Sign::Permission, Some(After | Ends)) => Moment::Other,
        (Sign::Permission, _) => Moment::PermissionRequest,
        (Sign::Notification, _) => Moment::Notification,
        (Sign::Tool, Some(Before | Begins)) => Moment::BeforeTool,
        (Sign::Tool, Some(_)) => Moment::AfterTool,
        (Sign::Compaction, Some(Before | Begins)) => Moment::BeforeCompact,
        (Sign::Compaction, Some(_)) => Moment::AfterCompact,
        (Sign::Subagent, Some(Before | Begins)) => Moment::SubagentStart,
        (Sign::Subagent, Some(_)) => Moment::SubagentEnd,
        (Sign::Model, Some(Before | Begins)) => Moment::BeforeModel,
        (Sign::Model, Some(_)) => Moment::AfterModel,
        (Sign::Session, Some(Before | Begins)) => Moment::SessionStart,
        (Sign::Session, Some(_)) => Moment::SessionEnd,
        (Sign::Prompt, Some(Before | Begins) | None) | (Sign::Turn, Some(Before)) => {
            Moment::PromptSubmit
        }
        (Sign::Turn, Some(After | Ends)) => Moment::TurnEnd,
        _ => return None,
    })
}
