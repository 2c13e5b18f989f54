//! The settings file's keys, and what an extension packages.

use platspec::fact::{Capability, Kind};

use super::{edition, names};

#[test]
fn only_top_level_keys_are_config_keys() {
    let page = "# Configuration\n\nWren reads `config.json`.\n\n## Supported settings\n\n| Key | Use |\n|-|-|\n| `tint` | Colour. |\n| `relays` | Proxies. |\n| `nap-time` | Idle. |\n\n\
        | Variable | Use |\n|-|-|\n| `WREN_TINT` | Colour. |\n\n```json\n{\"tint\": \"red\", \"relays\": [{\"address\": \"a\"}]}\n```";
    assert_eq!(
        names(&edition(&[("config", page)]), Capability::Config, Kind::ConfigKey),
        "nap-time relays tint"
    );
}

#[test]
fn components_come_from_a_list_a_sentence_or_sections() {
    for form in [
        "An extension can package:\n\n- Skills\n- MCP servers\n- Custom commands\n\nIt cannot contain hooks.",
        "An extension bundles commands, skills and MCP servers, but not hooks.",
        "## Skills\n\nShip some.\n\n## MCP servers\n\nShip some.\n\n## Custom commands\n\nShip some.",
    ] {
        let edition = edition(&[("extensions", &format!("# Extensions\n\n{form}"))]);
        assert_eq!(
            names(&edition, Capability::Extensions, Kind::ExtensionComponent),
            "commands mcp skills",
            "{form}"
        );
    }
}

#[test]
fn a_table_of_a_plugins_folders_tells_what_it_packages() {
    let page = "# Plugins\n\n## Layout\n\n| Directory | Holds |\n|-|-|\n| `skills/` | One folder each |\n\
        | `commands/` | Flat files |\n| `hooks/` | Handlers |\n| `bin/` | Programs |";
    let edition = super::edition(&[("plugins", page)]);
    let packaged = names(&edition, Capability::Extensions, Kind::ExtensionComponent);
    assert_eq!(packaged, "commands hooks skills");
}
