//! When each event fires. Its name says what it is about and at which point, and its description
//! fills in what the name leaves open. Rewording a description thus moves no plainly named event.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::extract::groups::parts;
use crate::extract::layout::at_most;
use crate::extract::statements::Statements;
use crate::fact::{Kind, Moment};
use crate::language::lexicon::{self, Class, Lexicon, Set, words};
use MomentWord::*;

/// A class of the word file's part on moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
enum MomentWord {
    Compaction, Subagent, Permission, Notification, Tool, Prompt, Model, Session, Turn,
    Fails, Before, Ends, After, Begins,
    When, OfSession, Submits, Changes, Waits, Plain,
}

impl Class for MomentWord {
    fn index(self) -> u32 {
        self as u32
    }
}

/// What an event can be about, and the points in its course. Of several, the first counts.
const SUBJECTS: [MomentWord; 9] =
    [Compaction, Subagent, Permission, Notification, Tool, Prompt, Model, Session, Turn];
const POINTS: [MomentWord; 5] = [Fails, Before, Ends, After, Begins];
/// The most words between a subject and its point or its "when", and before the subject.
const NEAR: usize = 2;
const OPENING: usize = 8;

static WORDS: LazyLock<Lexicon<MomentWord>> =
    LazyLock::new(|| Lexicon::of(lexicon::part("event_times")));

pub fn attach(statements: &mut Statements<'_>) {
    for mut facts in statements.of_kind(Kind::HookEvent) {
        let summaries: Vec<_> = facts.iter().filter_map(|fact| fact.summary.as_deref()).collect();
        let moment = moment(&facts[0].name, &summaries).unwrap_or(Moment::Other);
        facts.iter_mut().for_each(|fact| fact.attributes.moment = Some(moment));
    }
}

fn first(among: &[MomentWord], words: Set<MomentWord>) -> Option<MomentWord> {
    among.iter().copied().find(|&word| words.has(word))
}

fn moment(name: &str, summaries: &[&str]) -> Option<Moment> {
    let name = parts(name);
    let hits = WORDS.scan(&name, &[]);
    let named: Set<_> = hits.iter().map(|hit| hit.classes).collect();
    let is_plain = !named.has(Changes)
        && words(&name).all(|word| hits.iter().any(|hit| hit.range.contains(&word.start)));
    let subject = first(&SUBJECTS, named);
    // Just before its end, a turn or a session is as good as over.
    let is_whole = matches!(subject, Some(Turn | Session) | None);
    let point =
        first(if is_whole { &[Fails, Ends, Before, After, Begins] } else { &POINTS }, named);
    let mut descriptions = summaries.iter().take(if is_plain { usize::MAX } else { 1 });
    let said = descriptions.find_map(|summary| described(summary, !is_plain && is_whole));
    let by_description = said.and_then(|(subject, point)| of(subject, point));
    match subject {
        // "Agent" and "run" are a session to one vendor and a turn to the next.
        Some(Turn) | None if is_plain => {
            let is_late = |point| matches!(point, Some(After | Ends));
            let agrees = point.is_none() || said.is_some_and(|it| is_late(it.1) == is_late(point));
            let own = if named.has(OfSession) { Session } else { Turn };
            by_description.filter(|_| agrees).or(of(own, point))
        }
        Some(Prompt) if summaries.iter().any(|text| WORDS.classes(text).has(Waits)) => {
            Some(Moment::Notification)
        }
        Some(Model) if named.has(Changes) => None,
        Some(subject) if is_plain => of(subject, point).or_else(|| {
            let hits = summaries.iter().take(1).flat_map(|text| WORDS.scan(text, &[]));
            let mut points = hits.filter_map(|hit| first(&[Before, After], hit.classes));
            of(subject, said.and_then(|(_, point)| point).or(points.next()))
        }),
        Some(Session | Turn) | None => by_description,
        Some(subject) => by_description.or(point.and(of(subject, point))),
    }
}

/// The first subject that a description puts beside a point: "before a tool", "the session ends".
/// Where the name `is_about_more`, only a subject right after the first "when" is the event's own.
fn described(text: &str, is_about_more: bool) -> Option<(MomentWord, Option<MomentWord>)> {
    let plain: Vec<_> =
        text.split(' ').map(|it| if it.contains('_') { "x x x" } else { it }).collect();
    let text = plain.join(" ");
    let hits = WORDS.scan(&text, &[]);
    let when = hits.iter().find(|hit| hit.classes.has(When)).filter(|_| is_about_more);
    let (from, reach) = when.map_or((0, OPENING), |when| (when.range.end, NEAR));
    let is_early = |at| text.get(from..at).is_some_and(|before| at_most(reach, before));
    let pairs = hits.iter().filter(|hit| is_early(hit.range.start)).filter_map(|hit| {
        let subject = first(&SUBJECTS, hit.classes)?;
        let near = hits.iter().filter(|other| {
            let before = text.get(other.range.end..hit.range.start);
            let reach = NEAR + usize::from(other.classes.has(Before) && before.is_some());
            let gap = before.or(text.get(hit.range.end..other.range.start));
            gap.is_some_and(|gap| at_most(reach, gap) && !gap.contains([',', ';', '(', ':']))
        });
        let near: Set<_> = near.map(|other| other.classes).collect();
        let point = first(&POINTS, near);
        match subject {
            Prompt if hit.classes.has(Submits) => Some((subject, None)),
            Notification => Some((subject, point)),
            Tool if point == Some(Begins) => None,
            Session if !near.any(&[Begins, Ends]) => None,
            _ => Some((subject, Some(point?))),
        }
    });
    // The agent is the one who acts in most sentences, so any other subject goes first.
    pairs.min_by_key(|&(subject, _)| subject == Turn)
}

fn of(subject: MomentWord, point: Option<MomentWord>) -> Option<Moment> {
    let either = |early, late| Some(if matches!(point?, Before | Begins) { early } else { late });
    match (subject, point) {
        (Tool, Some(Fails)) => Some(Moment::ToolFailure),
        (_, Some(Fails)) | (Permission, Some(After | Ends)) => Some(Moment::Other),
        (Permission, _) => Some(Moment::PermissionRequest),
        (Notification, _) => Some(Moment::Notification),
        (Tool, _) => either(Moment::BeforeTool, Moment::AfterTool),
        (Compaction, _) => either(Moment::BeforeCompact, Moment::AfterCompact),
        (Subagent, _) => either(Moment::SubagentStart, Moment::SubagentEnd),
        (Model, _) => either(Moment::BeforeModel, Moment::AfterModel),
        (Session, _) => either(Moment::SessionStart, Moment::SessionEnd),
        (Prompt, Some(Before | Begins) | None) | (Turn, Some(Before)) => Some(Moment::PromptSubmit),
        (Turn, Some(After | Ends)) => Some(Moment::TurnEnd),
        _ => None,
    }
}
