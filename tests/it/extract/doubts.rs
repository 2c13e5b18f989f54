//! Doubts, the answers to them, and closed lists.

use platspec::edition::Edition;
use platspec::fact::{Capability, Kind};
use platspec::internals::extract::Hints;
use platspec::internals::model::doubt::Answer;

use super::{edition, edition_with, fact, names};

fn hooks(others: &[&str]) -> String {
    let rows: String = others.iter().map(|name| format!("| `{name}` | For a break. |\n")).collect();
    format!(
        "# Hooks\n\nDefine hooks in `.wren/hooks.json`.\n\n## Events\n\n| Event | When |\n|-|-|\n\
        | `RunOpen` | At the start. |\n| `RunClose` | At the end. |\n\n## Others\n\n| Name | Use |\n|-|-|\n{rows}"
    )
}

fn events(edition: &Edition) -> String {
    names(edition, Capability::Hooks, Kind::HookEvent)
}

#[test]
fn an_unlabelled_table_is_one_question_whose_id_stays() {
    let first = edition(&[("hooks", &hooks(&["RunPause", "RunResume"]))]);
    let [doubt] = &first.doubts[..] else { panic!("{:#?}", first.doubts) };
    assert_eq!(
        (doubt.kind, doubt.names.join(" ").as_str()),
        (Kind::HookEvent, "RunPause RunResume")
    );
    assert_eq!(doubt.evidence[0].url, "https://docs.example/hooks#others");
    let later = edition(&[("hooks", &hooks(&["RunHalt", "RunPause", "RunResume"]))]);
    assert_eq!(later.doubts[0].id, doubt.id);
}

#[test]
fn an_answer_settles_its_group_and_the_names_that_join_it() {
    let doubt = edition(&[("hooks", &hooks(&["RunPause", "RunResume"]))]).doubts.remove(0);
    for (accept, expected) in
        [(true, "RunClose RunHalt RunOpen RunPause"), (false, "RunClose RunOpen")]
    {
        let (group, capability, kind) =
            (doubt.group.clone().unwrap(), doubt.capability, doubt.kind);
        let hints =
            Hints { answers: vec![Answer { group, capability, kind, accept }], ..Hints::default() };
        let answered = edition_with(&hints, &[("hooks", &hooks(&["RunPause", "RunHalt"]))]);
        assert_eq!((events(&answered).as_str(), answered.doubts.len()), (expected, 0));
    }
}

#[test]
fn events_under_a_vendors_own_noun_are_a_doubt() {
    let page = "# Reflexes\n\nA reflex is set in `.wren/reflexes.json`.\n\n## Triggers\n\n| Trigger | When |\n|-|-|\n\
        | `before_peck` | Runs before a tool call. |\n| `after_peck` | Runs after one. |";
    let edition = edition(&[("reflexes", page)]);
    let doubt = edition.doubts.iter().find(|doubt| doubt.kind == Kind::HookEvent).unwrap();
    assert_eq!(doubt.names, ["after_peck", "before_peck"]);
}

#[test]
fn a_listing_is_closed_and_a_sample_or_a_such_as_is_not() {
    let closed =
        |body: &str| fact(&edition(&[("hooks", &format!("# Hooks\n\n{body}"))]), "RunOpen").closed;
    assert!(closed("The events are:\n\n- `RunOpen`\n- `RunClose`"));
    assert!(!closed("There are many events, such as:\n\n- `RunOpen`\n- `RunClose`"));
    assert!(!closed("```json\n{\"hooks\": {\"RunOpen\": [], \"RunClose\": []}}\n```"));
}

#[test]
fn a_stated_count_that_the_events_exceed_asks_about_the_least_certain_group() {
    let page = |count: &str| {
        format!(
            "# Hooks\n\nThere are {count} events.\n\n## Events\n\n| Event | When |\n|-|-|\n| `RunOpen` | Fires first. |\n\
            | `RunWait` | Fires between. |\n| `RunClose` | Fires last. |\n\n## More\n\n| Event | Use |\n|-|-|\n| `LogLine` | A line. |"
        )
    };
    assert_eq!(edition(&[("hooks", &page("four"))]).doubts, []);
    let doubt = edition(&[("hooks", &page("three"))]).doubts.remove(0);
    assert_eq!((doubt.taken, &doubt.names[..]), (true, &["LogLine".to_owned()][..]));
    assert_eq!(doubt.reason, "The docs count 3 events, and 4 were found.");
    for (accept, count) in [(true, 4), (false, 3)] {
        let (group, capability, kind) =
            (doubt.group.clone().unwrap(), doubt.capability, doubt.kind);
        let hints =
            Hints { answers: vec![Answer { group, capability, kind, accept }], ..Hints::default() };
        let answered = edition_with(&hints, &[("hooks", &page("three"))]);
        assert_eq!((answered.in_force(kind).count(), answered.doubts.len()), (count, 0));
    }
}

/// The names of the doubts on one kind that count until they are answered.
fn taken_in_doubt(edition: &Edition, kind: Kind) -> Vec<String> {
    let doubts = edition.doubts.iter().filter(|doubt| doubt.kind == kind && doubt.taken);
    doubts.map(|doubt| doubt.names.join(" ")).collect()
}

#[test]
fn a_plain_list_of_new_events_on_a_lesser_page_is_a_doubt() {
    let other = "# Middleware\n\nMiddleware hooks into the lifecycle.\n\n## Lifecycle hook points\n\n\
        | Hook | When it fires |\n|-|-|\n| `BeforeSend` | Before a request. |\n| `AfterSend` | After one. |";
    let edition = edition(&[("hooks", &hooks(&[])), ("middleware", other)]);
    assert_eq!(taken_in_doubt(&edition, Kind::HookEvent), ["AfterSend BeforeSend"]);
    assert!(!fact(&edition, "BeforeSend").closed);
}

#[test]
fn a_field_that_one_sentence_adds_to_a_table_is_a_doubt_and_one_that_two_sections_give_is_not() {
    let page = "# Subagents\n\n## Frontmatter\n\n| Field | Use |\n|-|-|\n| `name` | Its name. |\n| `model` | Its model. |\n\n\
        ## Later\n\nOther frontmatter fields are `perch` and `flock`.";
    assert_eq!(taken_in_doubt(&edition(&[("subagents", page)]), Kind::Field), ["flock perch"]);
    let shown = format!("{page}\n\n## Sample\n\n```md\n---\nname: a\nperch: b\nflock: c\n---\n```");
    assert!(taken_in_doubt(&edition(&[("subagents", &shown)]), Kind::Field).is_empty());
}

#[test]
fn paths_of_one_section_that_rest_on_the_same_guess_are_one_question() {
    let page =
        "# Workflows\n\nWorkflows are stored in:\n\n- `.wren/workflows/`\n- `~/.wren/workflows/`";
    let edition = edition(&[("workflows", page)]);
    assert_eq!(taken_in_doubt(&edition, Kind::Path), [".wren/workflows ~/.wren/workflows"]);
}

#[test]
fn a_folder_and_fields_under_a_vendors_own_noun_are_doubts() {
    let page = "# Tricks\n\nWren loads a trick on demand. Put them in `.wren/tricks/`.\n\n\
        ## Frontmatter\n\n| Field | Use |\n|-|-|\n| `name` | Its name. |\n| `cue` | What loads it. |";
    let edition = edition(&[("tricks", page)]);
    assert_eq!(taken_in_doubt(&edition, Kind::Path), [".wren/tricks"]);
    assert_eq!(taken_in_doubt(&edition, Kind::Field), ["cue name"]);
}
