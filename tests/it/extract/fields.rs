//! Frontmatter fields and their attributes.

use platspec::edition::Edition;
use platspec::fact::{Capability, Kind};

use super::{edition, fact, names};

fn subagents(body: &str) -> Edition {
    edition(&[("subagents", &format!("# Subagents\n\nA subagent takes on a side task.\n\n{body}"))])
}

fn fields(body: &str) -> String {
    names(&subagents(body), Capability::Agents, Kind::Field)
}

#[test]
fn every_form_gives_the_same_fields_and_needs() {
    let forms = [
        "## Frontmatter\n\n| Field | Required | Notes |\n|-|-|-|\n| `motto` | Yes | A line. |\n| `stepCap` | No | A cap. |",
        "## Frontmatter\n\n| Key | Notes |\n|-|-|\n| motto | **Required.** A line. |\n| stepCap | A cap. |",
        "The frontmatter has these keys:\n\n- `motto` (required): a line\n- `stepCap`: a cap",
        "## Frontmatter\n\n### `motto`\n\nRequired. A line.\n\n### `stepCap`\n\nOptional. A cap.",
        "The frontmatter has a required `motto` and an optional `stepCap` field.\n\n```md\n---\nmotto: a\nstepCap: 3\n---\n```",
        "## Frontmatter\n\n<deflist>\n<def title=\"motto\">\n\nString, required. A line.\n\n</def>\n<def title=\"stepCap\">\n\nA cap.\n\n</def>\n</deflist>",
        "```md\n---\nmotto: a # required\nstepCap: 3 # optional\n---\nGoal: none\n```",
    ];
    for form in forms {
        let edition = subagents(form);
        assert_eq!(names(&edition, Capability::Agents, Kind::Field), "motto stepCap", "{form}");
        let needs = ["motto", "stepCap"].map(|name| fact(&edition, name).attributes.required);
        assert_eq!(needs, [Some(true), Some(false)], "{form}");
    }
}

#[test]
fn types_and_defaults_come_from_columns_or_from_words() {
    let table =
        "## Frontmatter\n\n| Field | Type | Default |\n|-|-|-|\n| `stepCap` | integer | `20` |";
    let list = "## Frontmatter\n\n- `stepCap` (integer): the most steps. Defaults to `20`.";
    for form in [table, list] {
        let attributes = fact(&subagents(form), "stepCap").attributes.clone();
        assert_eq!(
            (attributes.value_type.as_deref(), attributes.default.as_deref()),
            (Some("integer"), Some("20"))
        );
    }
}

#[test]
fn nested_keys_values_and_the_pages_own_frontmatter_are_no_fields() {
    let page = "---\ntitle: Subagents\nsidebar: 3\n---\n\n```md\n---\nmotto: a\nleash:\n  net: off\n  disk: ask\n---\n```\n\n\
        These keys go under `leash` in the frontmatter:\n\n| Key | Meaning |\n|-|-|\n| `net` | Sockets. |\n| `disk` | Files. |";
    assert_eq!(names(&edition(&[("page", page)]), Capability::Agents, Kind::Field), "leash motto");
}

#[test]
fn an_unlabelled_table_joins_by_its_known_members() {
    let sample =
        "```md\n---\nmotto: a\nstepCap: 3\n---\n```\n\n## More\n\nRead on.\n\n## Reference\n\n";
    let table = |rows: [&str; 3]| {
        format!(
            "{sample}| Item | Use |\n|-|-|\n{}",
            rows.map(|r| format!("| `{r}` | Some. |\n")).concat()
        )
    };
    assert_eq!(fields(&table(["motto", "stepCap", "tint"])), "motto stepCap tint");
    assert_eq!(fields(&table(["north", "south", "east"])), "motto stepCap");
}

#[test]
fn a_file_that_is_toml_throughout_has_its_top_level_keys_as_fields() {
    assert_eq!(
        fields("```toml\n# .wren/agents/scout.toml\nmotto = \"a\"\n\n[leash]\nnet = false\n```"),
        "leash motto"
    );
}

#[test]
fn a_sample_belongs_to_the_file_that_its_lead_in_names() {
    let edition = edition(&[(
        "skills",
        "# Skills\n\nIn the agent's frontmatter:\n\n```md\n---\nbarred: [x]\n---\n```",
    )]);
    assert_eq!(fact(&edition, "barred").capability, Capability::Agents);
}

#[test]
fn a_subagents_tools_are_not_its_fields() {
    let edition =
        subagents("## Tools\n\n| Tool | Use |\n|-|-|\n| `Peek` | Reads. |\n| `Poke` | Writes. |");
    assert_eq!(names(&edition, Capability::Agents, Kind::AgentTool), "Peek Poke");
    assert_eq!(names(&edition, Capability::Agents, Kind::Field), "");
}

#[test]
fn a_heading_with_the_kinds_noun_needs_no_lead_in() {
    for (heading, tools) in [("Agent tools", "Peek Poke"), ("Agent moods", "")] {
        let edition = subagents(&format!("## {heading}\n\n- `Peek`: reads.\n- `Poke`: writes."));
        assert_eq!(names(&edition, Capability::Agents, Kind::AgentTool), tools);
    }
}

#[test]
fn an_apis_parameters_are_no_fields() {
    let own = ("subagents", "# Subagents\n\n```md\n---\nmotto: a\nstepCap: 3\n---\n```");
    let api = (
        "api/agents",
        "# Agents\n\n## Parameters\n\n- `motto`: a line\n- `stepCap`: a cap\n- `agent_id`: which",
    );
    assert_eq!(names(&edition(&[own, api]), Capability::Agents, Kind::Field), "motto stepCap");
}

#[test]
fn tools_that_are_taken_away_and_wildcards_are_no_tools() {
    for body in [
        "Wren removes these tools:\n\n- `Peek`\n- `Poke`",
        "These tools work:\n\n- `mcp_*`\n- `mcp_my-server_*`",
    ] {
        assert_eq!(
            names(&subagents(&format!("## Tools\n\n{body}")), Capability::Agents, Kind::AgentTool),
            ""
        );
    }
}

#[test]
fn a_page_that_defines_its_own_noun_gives_the_fields_of_files_without_frontmatter() {
    let page = "# Fledglings\n\nFledglings are small subagents.\n\n| Field | Required |\n|-|-|\n| `name` | Yes |\n| `description` | Yes |\n| `perch` | No |";
    assert_eq!(
        names(&edition(&[("page", page)]), Capability::Agents, Kind::Field),
        "description name perch"
    );
}

#[test]
fn a_default_is_not_cut_at_its_thousands() {
    for (written, expected) in
        [("600,000", Some("600,000")), ("600,000ms", Some("600,000ms")), ("6, or less", Some("6"))]
    {
        let edition = subagents(&format!(
            "## Frontmatter fields\n\n- `name`: Its name.\n- `wait`: How long. Default: {written}\n"
        ));
        let wait = edition.facts.iter().find(|own| own.name == "wait").unwrap();
        assert_eq!(wait.attributes.default.as_deref(), expected);
    }
}

#[test]
fn file_types_that_no_sentence_states_are_marked_as_only_shown() {
    for (more, only_shown) in
        [("", true), ("Each `.md` file in `.wren/agents/` is a subagent.", false)]
    {
        let edition = subagents(&format!(
            "Wren loads subagents from `.wren/agents/`, such as `.wren/agents/reviewer.md`. {more}"
        ));
        let folder = edition.facts.iter().find(|own| own.name == ".wren/agents").unwrap();
        assert_eq!(
            (&*folder.attributes.file_types, folder.types_only_shown),
            (&["md".to_owned()][..], only_shown)
        );
    }
}

#[test]
fn on_a_page_about_two_capabilities_each_section_has_its_own() {
    let page = "# Commands and skills\n\n## Commands\n\n```md\n---\nhint: a file\n---\n```\n\n\
        ## Skills\n\n```md\n---\nname: a\n---\n```";
    let edition = super::edition(&[("commands", page)]);
    let fields = |capability| super::names(&edition, capability, Kind::Field);
    assert_eq!([fields(Capability::Commands), fields(Capability::Skills)], ["hint", "name"]);
}

#[test]
fn a_sample_that_nothing_labels_is_of_the_file_whose_fields_it_has() {
    let own = "# Subagents\n\n```md\n---\nname: a\nmodel: b\n---\n```";
    let guide = "# Batches\n\nRun each agent in turn.\n\n```md\n---\nname: a\nmodel: b\nflock: c\n---\n```\n\n\
        ## Reports\n\n```md\n---\nname: a\naudience: team\n---\n```";
    let edition = super::edition(&[("subagents", own), ("batches", guide)]);
    assert_eq!(super::names(&edition, Capability::Agents, Kind::Field), "flock model name");
}

#[test]
fn a_subagents_file_on_the_page_about_skills_gives_no_field_of_a_skill() {
    let agents = "# Subagents\n\n```md\n---\nname: a\nmodel: b\n---\n```";
    let skills = "# Skills\n\n```md\n---\nname: a\nlicense: b\n---\n```\n\n\
        ## Use from an agent\n\n```md\n---\nname: a\nmodel: b\nskills: [c]\n---\n```\n\n\
        ## Inputs\n\n| Field | Use |\n|-|-|\n| `name` | Which one. |\n| `action` | What to do. |";
    let edition = super::edition(&[("subagents", agents), ("skills", skills)]);
    let fields = |capability| super::names(&edition, capability, Kind::Field);
    assert_eq!(fields(Capability::Skills), "license name");
    assert_eq!(fields(Capability::Agents), "model name skills");
}

#[test]
fn the_values_in_brackets_after_a_field_are_no_fields() {
    let page = "# Subagents\n\n## Frontmatter\n\n- `name`: Its name.\n- `mode` (`lead` | `follow`): Its role.";
    let edition = super::edition(&[("subagents", page)]);
    assert_eq!(super::names(&edition, Capability::Agents, Kind::Field), "mode name");
}

#[test]
fn headings_that_call_each_name_a_field_list_the_fields() {
    let page = "# Subagents\n\nEach has frontmatter.\n\n## Reference\n\n### Name field\n\nThe `name` field names it.\n\n\
        ### Description field\n\nThe `description` field describes it.\n\n### Perch field\n\nThe `perch` field seats it.";
    let edition = super::edition(&[("subagents", page)]);
    assert_eq!(super::names(&edition, Capability::Agents, Kind::Field), "description name perch");
}

#[test]
fn a_field_that_is_required_under_a_condition_is_not_optional() {
    let page = "# Subagents\n\n## Frontmatter\n\n| Field | Required | Use |\n|-|-|-|\n\
        | `name` | Yes | Its name. |\n| `description` | No | Its job. |\n| `perch` | Yes* | Its seat. |";
    let edition = super::edition(&[("subagents", page)]);
    let need = |name| super::fact(&edition, name).attributes.required;
    assert_eq!(["name", "description", "perch"].map(need), [Some(true), Some(false), None]);
}
