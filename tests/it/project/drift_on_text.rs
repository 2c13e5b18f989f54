//! A change needs a cause in the text. Each case runs with and without the vendor's text stored.

use serde_json::{Value, json};

use super::heron::*;
use crate::sandbox::Sandbox;

const HOOKS: &str = "docs/hooks.md";
const ROW: &str = "| `TurnEnd` | Fires at its own moment. |\n";
/// Words that no rule takes for an event.
const ASIDE: &str = "People ask most often about `TurnEnd`.";

fn projects() -> impl Iterator<Item = Sandbox> {
    projects_with(|_| {})
}

fn projects_with(prepare: impl Fn(&Sandbox)) -> impl Iterator<Item = Sandbox> {
    ["", "vendor_text = false\n"].into_iter().map(move |settings| {
        let project = Sandbox::heron();
        project.write("platspec.toml", settings);
        project.grow();
        prepare(&project);
        project.apply_on(FIRST).exits(0);
        project
    })
}

fn unconfirmed(project: &Sandbox) -> Vec<String> {
    let facts = project.line("facts heron --format json").exits(0).json()["facts"].take();
    let kept = facts.as_array().unwrap().iter().filter(|fact| fact["unconfirmed"] == true);
    lines(&kept.cloned().collect(), &["name"])
}

fn apply_with(project: &Sandbox, flag: &str) -> Value {
    let line = format!("scan heron --from docs --format json --today {LATER} --apply {flag}");
    project.line(&line).exits(0).scanned()
}

#[test]
fn a_name_in_new_words_stays_unconfirmed_until_those_words_go() {
    for project in projects() {
        project.substitute(HOOKS, ROW, "");
        project.write(
            "docs/questions.md",
            format!("# Questions\n\nAsk us. We answer daily. {ASIDE}\n"),
        );
        let scan = project.apply_on(LATER).exits(0).telling("stays unconfirmed").scanned();
        assert_eq!((changes(&scan), &scan["needs_review"]), (vec![], &json!(true)));
        assert_eq!(unconfirmed(&project), ["TurnEnd"]);
        assert!(project.read(SNAPSHOT).contains("questions.md"));

        let again = project.apply_on(LATER).exits(0).scanned();
        assert_eq!((&again["needs_review"], &again["files"]), (&json!(false), &json!([])));
        assert_eq!(unconfirmed(&project), ["TurnEnd"]);

        project.write("docs/questions.md", "# Questions\n\nAsk us. We answer daily.\n");
        let scan = project.scan_on(LATER).exits(1).scanned();
        assert_eq!(changes(&scan), ["removed hook_event TurnEnd"]);
    }
}

#[test]
fn a_correction_confirms_or_drops_a_fact_that_stayed() {
    for correction in [
        "ignore = ['hook_event:TurnEnd']",
        "add = [{ fact = 'hook_event:TurnEnd', source = 'I ran it' }]",
    ] {
        let project = projects().next().unwrap();
        project.substitute(HOOKS, ROW, &format!("\n{ASIDE}\n"));
        project.apply_on(LATER).exits(0).telling("stays unconfirmed");
        project.write("platspec.toml", format!("[platforms.heron]\n{correction}\n"));
        assert_eq!(unconfirmed(&project), [""; 0]);
    }
}

#[test]
fn an_old_mention_keeps_nothing_even_on_a_page_that_changed() {
    let mention = |project: &Sandbox| {
        project.add_to(HOOKS, &format!("\n{ASIDE}\n"));
        project.add_to("docs/billing.md", &format!("\n{ASIDE}\n"));
    };
    for project in projects_with(mention) {
        project.substitute(HOOKS, ROW, "");
        project.substitute("docs/billing.md", "monthly", "weekly");
        assert_eq!(
            changes(&project.scan_on(LATER).exits(1).scanned()),
            ["removed hook_event TurnEnd"]
        );
    }
}

#[test]
fn a_namesake_under_another_capability_keeps_nothing() {
    for project in projects() {
        project.substitute(
            "docs/subagents.md",
            "| `turns` | number | No | `10` | How long it may go on. |\n",
            "",
        );
        project.add_to("docs/skills.md", "\nA skill counts its `turns` by itself.\n");
        assert_eq!(changes(&project.scan_on(LATER).exits(1).scanned()), ["removed field turns"]);
    }
}

#[test]
fn words_that_announce_a_removal_are_its_evidence() {
    for (page, words) in [
        (HOOKS, "`TurnEnd` was removed in version 2."),
        ("docs/upgrading.md", "The `TurnEnd` event has been removed."),
        ("docs/billing.md", "The ~~`TurnEnd`~~ surcharge."),
    ] {
        for project in projects_with(|project| project.write("docs/upgrading.md", "# Upgrading\n"))
        {
            project.substitute(HOOKS, ROW, "");
            project.add_to(page, &format!("\n{words}\n"));
            let scan = project.scan_on(LATER).exits(1).scanned();
            assert_eq!(changes(&scan), ["removed hook_event TurnEnd"], "{words}");
            assert_eq!(scan["changes"][0]["evidence"][0]["quote"], words.replace(['`', '~'], ""));
        }
    }
}

#[test]
fn a_table_that_becomes_prose_loses_no_fact_and_no_attribute() {
    let project = projects().next().unwrap();
    let page = project.read("docs/subagents.md");
    let prose = "name is one. Yes, a string. What it is called.\n\n\
        model is one. No, a string, and swift. Which model answers.\n\n\
        turns is one. No, a number, and 10. How long it may go on.\n";
    project.write("docs/subagents.md", [&page[..page.find("| Field").unwrap()], prose].concat());
    for _ in 0..2 {
        assert_eq!(changes(&project.apply_on(LATER).exits(0).scanned()), [""; 0]);
    }
    assert!(project.read(SNAPSHOT).contains("\"default\": \"swift\""));
}

fn replace_the_table(project: &Sandbox, with: &str) {
    let page = project.read(HOOKS);
    let table = &page[page.find("| Event").unwrap()..page.find("\n## Output").unwrap()];
    project.substitute(HOOKS, table, &format!("{with}\n"));
}

#[test]
fn something_unread_in_a_tables_place_is_incomplete() {
    for (part, named) in [
        ("<EventGrid />", "EventGrid"),
        ("![All events](events.png)", "image"),
        ("<div id=\"events\"></div>\n<script src=\"events.js\"></script>", "script"),
        ("--8<-- \"events.txt\"", "events.txt"),
        ("<!--@include: ./parts/events.md-->", "events.md"),
    ] {
        for project in projects() {
            replace_the_table(&project, part);
            let before = project.project_files();
            let run = project.apply_on(LATER).exits(3).telling("hooks.md#hook-events");
            run.telling(named).telling("--keep-unread").telling("--allow-shrink");
            assert_eq!(project.project_files(), before);
        }
    }
}

#[test]
fn something_unread_that_takes_only_attributes_along_is_incomplete_too() {
    let sample = "\n## Example\n\n```markdown\n---\nname: a\nmodel: b\nturns: 3\n---\n```\n";
    for project in projects_with(|project| project.add_to("docs/subagents.md", sample)) {
        let page = project.read("docs/subagents.md");
        let table = &page[page.find("| Field").unwrap()..page.find("\n## Example").unwrap()];
        project.substitute("docs/subagents.md", table, "<FieldGrid />\n");
        project.scan_on(LATER).exits(3).telling("FieldGrid");
        assert_eq!(changes(&apply_with(&project, "--keep-unread")), [""; 0]);
    }
}

#[test]
fn an_attribute_that_the_vendor_takes_out_is_drift() {
    for project in projects() {
        project.substitute("docs/subagents.md", "| `swift` |", "| |");
        assert_eq!(changes(&project.scan_on(LATER).exits(1).scanned()), ["changed field model"]);
    }
}

#[test]
fn unreadable_facts_can_be_kept_and_later_let_go() {
    for project in projects() {
        replace_the_table(&project, "<EventGrid />");
        for flag in ["--keep-unread", ""] {
            assert_eq!(changes(&apply_with(&project, flag)), [""; 0]);
            assert_eq!(unconfirmed(&project), GROWN);
        }
        let scan = apply_with(&project, "--allow-shrink");
        assert_eq!(changes(&scan)[..4], GROWN.map(|event| format!("removed hook_event {event}")));
    }
}

#[test]
fn the_facts_of_an_unreadable_page_can_be_kept_until_it_is_back() {
    for project in projects() {
        let page = project.read(HOOKS);
        project.write(HOOKS, "# One moment\n\nWe are checking your browser.\n");
        project.apply_on(LATER).exits(3).telling("--keep-unread");
        for flag in ["--keep-unread", ""] {
            assert_eq!(changes(&apply_with(&project, flag)), [""; 0]);
            assert_eq!(unconfirmed(&project).len(), GROWN.len() + 1);
        }
        project.write(HOOKS, page);
        assert_eq!(changes(&apply_with(&project, "")), [""; 0]);
        assert_eq!(unconfirmed(&project), [""; 0]);
    }
}

#[test]
fn something_unread_that_was_there_or_stands_elsewhere_hides_no_removal() {
    let picture = |project: &Sandbox| {
        project.substitute(HOOKS, "## Hook events\n", "## Hook events\n\n![Flow](flow.png)\n")
    };
    for project in projects_with(picture) {
        project.substitute(HOOKS, ROW, "");
        project.substitute(HOOKS, "(flow.png)", "(flow.png)\n\n![Order](order.png)");
        project.add_to(HOOKS, "\n<Transcript />\n");
        assert_eq!(
            changes(&project.scan_on(LATER).exits(1).scanned()),
            ["removed hook_event TurnEnd"]
        );
    }
}

#[test]
fn a_page_that_the_vendor_shortened_is_no_junk() {
    let advice: String = (0..40)
        .map(|n| format!("\n## Tip {n}\n\nKeep script number {n} short and quick.\n"))
        .collect();
    for project in projects_with(|project| project.add_to("docs/skills.md", &advice)) {
        let short = "# Skills\n\nSkills are folders of instructions that Heron loads on demand.\n\
            Keep script number 7 short and quick.\n";
        project.write("docs/skills.md", short);
        assert_eq!(
            changes(&project.scan_on(LATER).exits(1).scanned()),
            ["removed path .heron/skills"]
        );
    }
}

#[test]
fn a_changed_meaning_shows_its_words_and_needs_review() {
    let unit = |project: &Sandbox| {
        project.substitute("docs/subagents.md", "may go on", "may go on, in seconds")
    };
    for (project, before) in projects_with(unit).zip([true, false]) {
        project.substitute("docs/subagents.md", "in seconds", "in milliseconds");
        let scan = project.scan_on(LATER).exits(0).scanned();
        assert_eq!(
            (&scan["needs_review"], &scan["sections"][0]["quoted"]),
            (&json!(true), &json!(true))
        );
        for format in ["text", "markdown", "github", "sarif", "json"] {
            let run =
                project.line(&format!("scan heron --from docs --format {format} --today {LATER}"));
            assert_eq!(
                run.telling("in milliseconds").stdout.contains("in seconds"),
                before,
                "{format}"
            );
        }
    }
}

#[test]
fn an_old_snapshot_beside_a_newer_memory_still_shows_the_vendors_change() {
    for project in projects() {
        let older = project.read(SNAPSHOT);
        project.substitute(HOOKS, ROW, &ROW.replace("TurnEnd", "TurnDone"));
        project.apply_on(LATER).exits(0);
        project.write(SNAPSHOT, older);
        let scan = project.scan_on(LATER).exits(1).scanned();
        assert_eq!(changes(&scan), ["added hook_event TurnDone", "removed hook_event TurnEnd"]);
    }
}

#[test]
fn a_stored_page_holds_text_and_no_markup_that_could_echo_a_secret() {
    let project = Sandbox::heron();
    project.write(
        "docs/mcp.html",
        "<html><head><meta property=og:url content='/mcp?sid=hush'></head><body><main><h1>MCP servers</h1>\
         <p>Define <a href='https://me:hush@heron.example/mcp?sid=hush'>MCP servers</a> in \
         <code>.heron/mcp.json</code>.</p></main><script>let sid = 'hush'</script></body></html>",
    );
    project.apply_on(FIRST).exits(0);
    assert!(project.read("snapshots/heron/pages/mcp.json").contains(".heron/mcp.json"));
    assert!(project.project_files().values().all(|text| !text.contains("hush")));
}

#[test]
fn a_change_of_signs_alone_is_the_vendors() {
    let limit = |project: &Sandbox| {
        project.substitute("docs/subagents.md", "may go on", "may go on, if < 60")
    };
    for project in projects_with(limit) {
        project.substitute("docs/subagents.md", "< 60", "> 60");
        assert_eq!(project.scan_on(LATER).exits(0).scanned()["needs_review"], true);
        project.substitute("docs/skills.md", "`.heron/skills", "`~/.heron/skills");
        let scan = project.scan_on(LATER).exits(1).scanned();
        assert_eq!(changes(&scan), ["removed path .heron/skills", "added path ~/.heron/skills"]);
    }
}

#[test]
fn an_event_whose_description_speaks_of_a_removal_survives_as_prose() {
    let row = "| `TurnEnd` | Fires when a worktree is removed. |\n";
    for project in projects_with(|project| project.substitute(HOOKS, ROW, row)) {
        project.substitute(HOOKS, row, "\n`TurnEnd` fires when a worktree is removed.\n");
        assert_eq!(changes(&project.scan_on(LATER).exits(0).scanned()), [""; 0]);
    }
}

#[test]
fn plain_words_keep_a_whole_list_and_not_one_renamed_row() {
    for project in projects() {
        project.substitute("docs/subagents.md", "`model`", "`engine`");
        let scan = project.scan_on(LATER).exits(1).scanned();
        assert_eq!(changes(&scan), ["added field engine", "removed field model"]);
        let page = project.read("docs/subagents.md");
        let prose = "Give it a name. You may also set the model, and how many turns it gets.\n";
        project
            .write("docs/subagents.md", [&page[..page.find("| Field").unwrap()], prose].concat());
        assert_eq!(changes(&project.scan_on(LATER).exits(0).scanned()), [""; 0]);
    }
}

#[test]
fn a_whole_list_that_became_unread_elsewhere_on_its_page_is_incomplete() {
    for project in projects() {
        replace_the_table(&project, "");
        project.add_to(HOOKS, "\n## Reference\n\n<EventGrid />\n");
        project.scan_on(LATER).exits(3).telling("hooks.md#reference");
    }
}

#[test]
fn kept_facts_last_through_later_edits_until_their_list_is_back() {
    for project in projects() {
        replace_the_table(&project, "<EventGrid />");
        apply_with(&project, "--keep-unread");
        project.substitute(HOOKS, "## Hook events", "## Events");
        assert_eq!(changes(&apply_with(&project, "")), [""; 0]);
        project.write(HOOKS, hooks(&GROWN[..3]));
        assert_eq!(changes(&apply_with(&project, "")), ["removed hook_event TurnEnd"]);
    }
}

#[test]
fn a_page_that_withdraws_its_capability_is_no_junk() {
    for project in projects() {
        project.write("docs/skills.md", "# Skills\n\nSkills were removed in Heron 2.0.\n");
        let scan = project.scan_on(LATER).exits(1).scanned();
        assert_eq!(changes(&scan), ["removed path .heron/skills", "changed rating skills"]);
    }
}

#[test]
fn a_page_with_very_deep_lists_is_compared_like_any_other() {
    let list: String = (0..60).map(|level| format!("{}- level\n", "  ".repeat(level))).collect();
    let deep = format!("\n## Deep\n\n{list}\n{} Quoted.\n", ">".repeat(60));
    for project in projects_with(|project| project.add_to(HOOKS, &deep)) {
        project.substitute(HOOKS, ROW, &format!("\n{ASIDE}\n"));
        assert_eq!(changes(&project.apply_on(LATER).exits(0).scanned()), [""; 0]);
        assert_eq!(unconfirmed(&project), ["TurnEnd"]);
    }
}

#[test]
fn a_sample_that_moves_with_its_heading_keeps_its_fields() {
    let section = "\n## Choose MCP servers\n\n```yaml\nperches:\n  - reed\n```\n";
    let shown = "\n## Sample\n\n```md\n---\nname: scout\n---\n```\n";
    let prepare = |project: &Sandbox| {
        let page = project.read("docs/subagents.md");
        project.write("docs/subagents.md", format!("{page}{shown}{section}"));
    };
    for project in projects_with(prepare) {
        project.substitute("docs/subagents.md", section, "");
        project.write("docs/appendix.md", format!("# Appendix\n{section}"));
        assert_eq!(changes(&project.apply_on(LATER).exits(0).scanned()), [""; 0]);
        assert_eq!(unconfirmed(&project), ["perches"]);
    }
}

#[test]
fn an_old_aside_does_not_remove_an_event_whose_row_has_become_a_sentence() {
    let aside = "\nA session can close without a `TurnEnd` event.\n";
    for project in projects_with(|project| project.substitute(HOOKS, ROW, &format!("{ROW}{aside}")))
    {
        project.substitute(HOOKS, ROW, &format!("\n{ASIDE}\n"));
        assert_eq!(changes(&project.apply_on(LATER).exits(0).scanned()), [""; 0]);
    }
}

#[test]
fn another_key_around_the_servers_is_drift() {
    let page = "# MCP servers\n\nHeron connects to MCP servers.\n\n## Keys\n\n| Field | Description |\n|---|---|\n\
        | `command` | What to run. |\n| `args` | Its arguments. |\n\n## Sample\n\n\
        ```json\n{\"mcpServers\": {\"reeds\": {\"command\": \"reeds\", \"args\": []}}}\n```\n";
    for project in projects_with(|project| project.write("docs/mcp.md", page)) {
        assert!(project.read(SPEC).contains("**Keys of a server in `mcpServers`**"));
        project.substitute("docs/mcp.md", "mcpServers", "connectors");
        let scan = project.scan_on(LATER).exits(1).scanned();
        assert_eq!(changes(&scan), ["changed mcp_key args", "changed mcp_key command"]);
        assert_eq!(scan["changes"][0]["differences"][0]["after"], "connectors");
    }
}

#[test]
fn a_component_stays_while_new_words_name_its_capability() {
    let page = "# Extensions\n\nAn extension can package skills and hooks.\n\n## Manifest\n\n\
        ```json\n{\n  \"name\": \"reeds\",\n  \"mcpServers\": {}\n}\n```\n\n\
        The key `mcpServers` holds the MCP servers to start.\n";
    for project in projects_with(|project| project.write("docs/extensions.md", page)) {
        project.write("docs/extensions.md", page.replace("mcpServers", "helpers"));
        let scan = project.apply_on(LATER).exits(0).scanned();
        assert_eq!((changes(&scan), unconfirmed(&project)), (vec![], vec!["mcp".into()]));
    }
}

#[test]
fn a_page_that_comes_to_name_a_fact_is_not_new_for_that() {
    let prepare =
        |project: &Sandbox| project.add_to("docs/billing.md", "\nAgents cost `credits`.\n");
    for project in projects_with(prepare) {
        project.add_to("docs/billing.md", "\nEach `TurnEnd` is billed.\n");
        let sections = project.scan_on(LATER).exits(0).scanned()["sections"].take();
        assert_eq!(
            sections,
            json!([{"change": "changed", "url": "billing.md", "new_terms": ["TurnEnd"]}])
        );
    }
}

#[test]
fn a_page_that_comes_to_state_a_fact_shows_only_its_new_section() {
    let prepare =
        |project: &Sandbox| project.add_to("docs/billing.md", "\n## Plans\n\nAn agent is free.\n");
    for project in projects_with(prepare) {
        project.add_to(
            "docs/billing.md",
            "\n## Team skills\n\nHeron also loads skills from `.heron/team-skills/`.\n",
        );
        let scan = project.scan_on(LATER).exits(1).scanned();
        assert_eq!(lines(&scan["sections"], &["change", "url"]), ["added billing.md#team-skills"]);
    }
}

#[test]
fn a_second_scan_writes_nothing_even_of_the_default_reference() {
    let project = Sandbox::heron();
    project.add_to(HOOKS, "\n```markdown\nSee [more](elsewhere.md).\n```\n");
    let scan =
        || project.line(&format!("scan cursor --from docs --format json --today {FIRST} --apply"));
    scan().exits(0);
    assert_eq!(scan().exits(0).scanned()["files"], json!([]));
}
