//! Doubts, and the answers that `review` writes into the settings.

use serde_json::Value;

use super::heron::*;
use crate::sandbox::Sandbox;

const SETTINGS: &str = "platspec.toml";
const OTHERS: &str = "\n## Others\n\n| Name | Meaning |\n|---|---|\n\
    | `RunPause` | The run is put on hold. |\n| `RunResume` | The run goes on. |\n";

fn doubts(project: &Sandbox) -> Value {
    project.line("review heron --format json").exits(0).json()["doubts"].take()
}

/// Answers the first doubt.
fn answer(project: &Sandbox, flag: &str) {
    let id = doubts(project)[0]["id"].as_str().unwrap().to_owned();
    project.line(&format!("review heron {flag} {id}")).exits(0).telling("platspec render");
}

fn has(project: &Sandbox, event: &str) -> bool {
    project.line(&format!("facts heron --require hook_event:{event}")).code == 0
}

/// A project in which `TurnEnd` has stayed as a doubt.
fn with_a_fact_that_stayed() -> Sandbox {
    let project = Sandbox::heron_scanned();
    let row = "| `TurnEnd` | Fires at its own moment. |\n";
    project.substitute("docs/hooks.md", row, "\nPeople ask most often about `TurnEnd`.\n");
    project.apply_on(LATER).exits(0);
    project
}

#[test]
fn an_unsure_table_is_one_question_and_its_answer_holds_for_later_names() {
    for (flag, accepted) in [("--accept", true), ("--reject", false)] {
        let project = Sandbox::heron();
        project.add_to("docs/hooks.md", OTHERS);
        project
            .line(&format!("scan heron --from docs --apply --today {FIRST}"))
            .exits(0)
            .telling("1 doubt is open");
        assert!(project.read(SPEC).contains("1 doubt is open"));
        assert_eq!(
            lines(&doubts(&project), &["kind", "names"]),
            [r#"hook_event ["RunPause","RunResume"]"#]
        );
        assert_eq!(doubts(&project), project.line("facts heron --format json").json()["doubts"]);
        project.line("review heron").exits(0).telling("put on hold").telling("hooks.md#others");

        answer(&project, flag);
        project.line("render").exits(0);
        assert_eq!(project.read(SPEC).contains("RunPause"), accepted);
        assert!(!project.read(SPEC).contains("doubt"));
        assert_eq!(changes(&project.apply_on(LATER).exits(0).scanned()), [""; 0]);

        project.add_to("docs/hooks.md", "| `RunAbort` | The run is given up. |\n");
        let scan = project.apply_on(LATER).exits(0).scanned();
        assert_eq!(
            (changes(&scan).len(), has(&project, "RunAbort")),
            (usize::from(accepted), accepted)
        );
        assert_eq!((lines(&doubts(&project), &["id"]), rules(&scan)), (vec![], vec![]));

        project.write("docs/hooks.md", hooks(&EARLY));
        project.apply_on(LATER).exits(0).telling("`hooks#others` no longer applies");
    }
}

#[test]
fn an_answer_on_one_name_is_a_correction() {
    for (flag, written) in [("--accept", "add = ["), ("--reject", "ignore = [")] {
        let project = with_a_fact_that_stayed();
        answer(&project, flag);
        assert!(project.read(SETTINGS).contains(written));
        assert_eq!(has(&project, "TurnEnd"), flag == "--accept");
        let scan = project.apply_on(LATER).exits(0).scanned();
        assert_eq!((changes(&scan), lines(&scan["doubts"], &["id"])), (vec![], vec![]));
    }
}

#[test]
fn settings_keep_their_comments_and_form() {
    let entry = "\"hook_event:TurnEnd\"";
    let list = format!("ignore = [\n  {entry},\n]\n");
    for (before, after) in [
        ("# Ours.\n", format!("# Ours.\n\n[platforms.heron]\n{list}")),
        (
            "[Platforms.Heron] # a bird\n\n# The end.\n",
            format!("[Platforms.Heron] # a bird\n{list}\n# The end.\n"),
        ),
        (
            "[platforms.heron]\nIgnore = ['field:x'] # why\n",
            format!("[platforms.heron]\nIgnore = ['field:x', {entry}] # why\n"),
        ),
        (
            "\u{feff}[platforms.heron]\r\nignore = [\r\n  'field:x', # why\r\n]\r\n",
            format!(
                "\u{feff}[platforms.heron]\r\nignore = [\r\n  'field:x', # why\r\n  {entry},\r\n]\r\n"
            ),
        ),
    ] {
        let project = with_a_fact_that_stayed();
        project.write(SETTINGS, before);
        answer(&project, "--reject");
        assert_eq!(project.read(SETTINGS), after);
    }
    for before in [
        "platforms = { heron = { display_name = 'H' } }\n",
        "platforms = { wren = {} }\n",
        "platforms.heron.display_name = 'H'\n",
        "[[platforms.heron.add]]\nfact = 'hook_event:Idle'\nsource = 'I ran it'\n",
    ] {
        let project = with_a_fact_that_stayed();
        project.write(SETTINGS, before);
        answer(&project, "--accept");
        assert_eq!(lines(&doubts(&project), &["id"]), [""; 0], "{}", project.read(SETTINGS));
    }
}

#[test]
fn a_wrong_id_or_two_answers_write_nothing() {
    let project = with_a_fact_that_stayed();
    let (before, id) = (project.project_files(), lines(&doubts(&project), &["id"]).concat());
    project
        .line(&format!("review heron --accept {id} --reject nope"))
        .exits(2)
        .telling("no open doubt `nope`");
    project
        .line(&format!("review heron --accept {id} --reject {id}"))
        .exits(2)
        .telling("one answer");
    assert_eq!(project.project_files(), before);
}

#[test]
fn an_answer_on_values_is_a_correction_of_each() {
    let page = "# Skills\n\nSkills are in `.heron/skills/`.\n\n## Frontmatter fields\n\n\
        | Field | Description |\n|---|---|\n| `name` | Its name. |\n\
        | `pace` | Whether it works in a `slow` or `fast` way. |\n";
    for (flag, accepted) in [("--accept", true), ("--reject", false)] {
        let project = Sandbox::heron();
        project.write("docs/skills.md", page);
        project.line(&format!("scan heron --from docs --apply --today {FIRST}")).exits(0);
        project.line("review heron").exits(0).telling("among the values of the skills field");
        project.line("facts heron --from docs --explain slow").telling("pace=slow");

        answer(&project, flag);
        assert_eq!(doubts(&project), Value::Array(Vec::new()));
        let has_value = project.line("facts heron --require field:skills:pace=slow").code == 0;
        assert_eq!(has_value, accepted);
        let scan = project.apply_on(LATER).exits(0).scanned();
        assert_eq!((changes(&scan), &scan["findings"]), (vec![], &Value::Array(Vec::new())));
    }
}
