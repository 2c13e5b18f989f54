//! Paths: their spellings, their capability, and what is no place.

use platspec::fact::{Capability, Kind, Scope};
use platspec::internals::extract::Hints;

use super::{edition, edition_with, fact, names};

fn paths(capability: Capability, page: &str) -> String {
    names(&edition(&[("page", page)]), capability, Kind::Path)
}

#[test]
fn sentences_lists_tables_and_trees_give_the_same_places() {
    let forms = [
        "Wren loads skills from `.wren/skills/` and `~/.wren/skills/`.",
        "Wren loads skills from .wren/skills and from ~/.wren/skills.",
        "- Project: `<project>/.wren/skills/<name>/SKILL.md`\n- User: `%USERPROFILE%\\.wren\\skills\\`",
        "| Scope | Location |\n|-|-|\n| Project | `./.wren/skills/*/SKILL.md` |\n| User | `$HOME/.wren/skills` |",
        "```\nmy-project/\n└── .wren/\n    └── skills/\n        └── tidy/\n            └── SKILL.md\n~/.wren/\n  skills/  # yours\n```",
        "```sh\nmkdir -p .wren/skills/tidy\nmkdir -p ~/.wren/skills/my-skill\n```",
        "Put them in `.wren/skills/`. Your own go in your home directory under `.wren/skills/`.",
        "Put them in `.wren/skills/` or `$WREN_HOME/skills/`.",
    ];
    for form in forms {
        assert_eq!(
            paths(Capability::Skills, &format!("# Skills\n\n{form}")),
            ".wren/skills ~/.wren/skills",
            "{form}"
        );
    }
}

#[test]
fn examples_state_and_imports_are_no_places() {
    let page = "# Subagents\n\nWren loads subagents from `.wren/flock/`. For example, create `.wren/flock/scout.md`. \
        Their transcripts are kept in `~/.wren/sessions/`. Wren can import `.finch/agents/` for you.";
    assert_eq!(paths(Capability::Agents, page), ".wren/flock");
}

#[test]
fn a_lookup_order_keeps_its_steps_and_its_legacy_names() {
    let page = "# Rules\n\nWren looks for rules in this order:\n\n1. `WREN.md` at the project root.\n\
        2. `.wren/house.md` or `.wren/rules/` (legacy)\n3. `~/.wren/WREN.md`\n\nWren does not read `.finchrules`.";
    let edition = edition(&[("rules", page)]);
    assert_eq!(
        names(&edition, Capability::Rules, Kind::Path),
        ".finchrules!ignored .wren/house.md!deprecated .wren/rules!deprecated WREN.md ~/.wren/WREN.md"
    );
    let steps = ["WREN.md", ".wren/rules", "~/.wren/WREN.md"]
        .map(|name| fact(&edition, name).attributes.order);
    assert_eq!(steps, [Some(1), Some(2), Some(3)]);
    assert_eq!(fact(&edition, "~/.wren/WREN.md").scope, Some(Scope::User));
}

#[test]
fn a_settings_file_is_a_place_only_where_entries_are_defined_in_it() {
    let hooks =
        "# Hooks\n\nAdd hooks to `~/.wren/config.json`. Hooks in `.wren/config.json` are ignored.";
    assert_eq!(paths(Capability::Hooks, hooks), ".wren/config.json!ignored ~/.wren/config.json");
    let skills =
        "# Skills\n\nSkills live in `.wren/skills/`. Add more folders in `~/.wren/config.json`.";
    assert_eq!(paths(Capability::Skills, skills), ".wren/skills");
}

#[test]
fn a_bare_settings_name_means_the_places_on_the_settings_page() {
    let mcp = (
        "mcp",
        "# MCP\n\nAdd a server to `settings.json`:\n\n```json\n{\"mcpServers\": {\"a\": {}}}\n```",
    );
    let settings = (
        "settings",
        "# Settings\n\n- User: `~/.wren/settings.json`\n- Project: `.wren/settings.json`",
    );
    assert_eq!(
        names(&edition(&[mcp, settings]), Capability::Mcp, Kind::Path),
        ".wren/settings.json ~/.wren/settings.json"
    );
}

#[test]
fn a_page_named_after_an_instruction_file_is_about_rules() {
    let page =
        "# AGENTS.md\n\nWren reads `AGENTS.md` before each task, and then `~/.wren/AGENTS.md`.";
    assert_eq!(paths(Capability::Rules, page), "AGENTS.md ~/.wren/AGENTS.md");
    assert_eq!(paths(Capability::Agents, page), "");
}

#[test]
fn a_vendors_own_noun_is_known_by_what_it_does_or_from_the_settings() {
    let described = "# Fledglings\n\nThe main agent delegates to a fledgling, which has its own context. They live in `.wren/fledglings/`.";
    assert_eq!(paths(Capability::Agents, described), ".wren/fledglings");
    let terse = [("page", "# Fledglings\n\nThey live in `.wren/fledglings/`.")];
    assert_eq!(edition(&terse).facts, []);
    let hints = Hints {
        nouns: [(Capability::Agents, vec!["fledgling".into()])].into(),
        ..Hints::default()
    };
    assert_eq!(
        names(&edition_with(&hints, &terse), Capability::Agents, Kind::Path),
        ".wren/fledglings"
    );
}

#[test]
fn a_folder_knows_the_files_that_it_holds() {
    let edition = edition(&[(
        "skills",
        "# Skills\n\nSave it as `.wren/skills/tidy/SKILL.md`, or under `~/.wren/skills`.",
    )]);
    assert_eq!(fact(&edition, "~/.wren/skills").layout.as_deref(), Some("<name>/SKILL.md"));
}

#[test]
fn a_name_lies_in_the_folders_that_its_sentence_gives() {
    let page = "# Hooks\n\nDefine hooks in a `hooks.json` file in `.wren/` or `~/.wren/`.";
    assert_eq!(paths(Capability::Hooks, page), ".wren/hooks.json ~/.wren/hooks.json");
}

#[test]
fn rules_that_permit_commands_are_not_instructions() {
    let page = "# Rules\n\nRules allow or forbid commands. Put them in `~/.wren/rules/`.";
    assert_eq!(paths(Capability::Rules, page), "");
}

#[test]
fn a_folder_keeps_its_own_glob() {
    let edition = edition(&[(
        "commands",
        "# Custom commands\n\nWren loads `.ab/commands/*.md` and `.wren/commands/*.toml`.",
    )]);
    assert_eq!(fact(&edition, ".wren/commands").layout.as_deref(), Some("*.toml"));
}

#[test]
fn a_struck_path_is_not_current() {
    let page = "# Skills\n\nSkills live in `.wren/skills/` and ~~`~/.wren/skills/`~~.";
    assert_eq!(paths(Capability::Skills, page), ".wren/skills ~/.wren/skills!removed");
}

#[test]
fn workflows_are_commands_in_either_spelling_of_yaml() {
    for ending in ["yml", "yaml"] {
        let page = format!(
            "# Workflows\n\nWren loads `.wren/workflows/*.{ending}`, and CI has `.github/workflows/ci.{ending}`."
        );
        assert_eq!(paths(Capability::Commands, &page), ".wren/workflows");
    }
}

#[test]
fn a_settings_file_in_a_capabilitys_folder_is_the_place() {
    assert_eq!(
        paths(Capability::Mcp, "# MCP\n\nServers go in `.wren/mcp/servers.json`."),
        ".wren/mcp/servers.json"
    );
}

#[test]
fn what_a_wizard_reads_while_importing_is_no_place() {
    let page = "# Rules\n\nRules live in `.wren/rules/`.\n\nThe wizard imports old rules. It also reads `.finchrules`.";
    assert_eq!(paths(Capability::Rules, page), ".wren/rules");
}

#[test]
fn the_settings_of_a_client_that_uses_the_product_are_no_place() {
    let page = "# MCP\n\nAdd servers to `.wren/mcp.json` or `~/.wren/mcp.json`, as in `.wren/mcp.json` here, or `.wren/mcp.json` there.\n\n\
        ## Use Wren from Finch\n\nAdd the MCP server to `.finch/mcp.json`.";
    assert_eq!(paths(Capability::Mcp, page), ".wren/mcp.json ~/.wren/mcp.json");
}

#[test]
fn a_link_to_a_page_is_no_place_and_a_readme_named_for_the_product_is() {
    let page = "# Rules\n\nWren reads `README.wren.md` at the project root and `~/.wren/rules/`. See [GUIDE.md](GUIDE.md) at the root.";
    assert_eq!(paths(Capability::Rules, page), "README.wren.md ~/.wren/rules");
}

#[test]
fn an_example_file_shows_the_folder_of_a_vendors_own_noun() {
    let page = "# Fledglings\n\nFledglings are subagents. Create `.wren/fledglings/scout.md` to define a subagent.";
    assert_eq!(paths(Capability::Agents, page), ".wren/fledglings");
}

#[test]
fn a_table_of_other_products_gives_no_place() {
    let page = "# MCP\n\nAdd servers to `.wren/mcp.json` or `~/.wren/mcp.json`, as in `.wren/mcp.json` here, or `.wren/mcp.json` there.\n\n\
        ## Hosts\n\n| Host | File |\n|-|-|\n| Robin | `.robin/mcp.json` |\n| Heron | `.heron/mcp.json` |\n| Swift | `.swift/mcp.json` |";
    assert_eq!(paths(Capability::Mcp, page), ".wren/mcp.json ~/.wren/mcp.json");
}

#[test]
fn a_heading_can_be_a_place_and_a_comments_words_are_no_root() {
    let page = "# Skills\n\n## `~/.wren/skills/`\n\nYour own.\n\n```sh\n# clones the repo into ~/.config/wren/skills/\n```";
    assert_eq!(paths(Capability::Skills, page), "~/.wren/skills");
}

#[test]
fn a_lint_rule_or_an_automatic_memory_is_no_instruction() {
    let page = "# Rules\n\nInstructions for every session live in `.wren/rules/*.md`.\n\n\
        ## Auto memory\n\nWren reads its notes from `~/.wren/notes/`.";
    assert_eq!(paths(Capability::Rules, page), ".wren/rules");
    let page = "# Analysis\n\n## Custom rules\n\nEach finding has a severity. Add rules to `.wren/rules/`.";
    assert_eq!(paths(Capability::Rules, page), "");
}

#[test]
fn a_dot_file_that_a_sentence_gives_beside_its_twin_at_home_is_in_the_project() {
    let page =
        "# MCP\n\nDefine MCP servers in `.wren.yml` or `~/.wren.yml`. Logs are in `~/.wren/log/`.";
    assert_eq!(paths(Capability::Mcp, page), ".wren.yml ~/.wren.yml");
}

#[test]
fn a_heading_of_a_complaint_does_not_retire_the_places_under_it() {
    let page = "# Rules\n\n## A file is not loaded\n\nCheck these:\n\n- `.wren/rules/`";
    assert_eq!(paths(Capability::Rules, page), ".wren/rules");
}

#[test]
fn a_name_that_is_close_to_the_capabilitys_gives_a_place() {
    let servers = "# MCP\n\nServices are stored in `~/.wren/mcp_services.json`.";
    assert_eq!(paths(Capability::Mcp, servers), "~/.wren/mcp_services.json");
    let agents = "# Subagents\n\nSave each as `.wren/agent/<name>.md`.";
    assert_eq!(paths(Capability::Agents, agents), ".wren/agent");
}

#[test]
fn the_folder_of_a_named_file_is_no_place_beside_it() {
    let page = "# MCP\n\nCreate `servers.json` in the `.wren/mcp/` folder.";
    assert_eq!(paths(Capability::Mcp, page), ".wren/mcp/servers.json");
}

#[test]
fn a_file_that_is_set_against_the_place_or_only_switches_servers_is_none() {
    let page = "# MCP\n\nMCP servers are stored in `~/.wren.json`, while other settings use `.wren/settings.json`.\n\n\
        Which ones are on is stored in `~/.wren/mcp-server-switches.json`.";
    assert_eq!(paths(Capability::Mcp, page), "~/.wren.json");
}

#[test]
fn where_hooks_are_written_in_plugins_their_folder_is_a_place_of_hooks() {
    let page = "# Plugins\n\nPlugins hook into a run. Wren loads them from `.wren/plugins/`.\n\n\
        ## Events\n\n- `run.started`\n- `run.ended`";
    assert_eq!(paths(Capability::Hooks, page), ".wren/plugins");
}
