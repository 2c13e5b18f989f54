//! Claims in tables, lists, trees, frontmatter and plain text.

use std::collections::BTreeMap;

use super::{check, check_as, false_lines};

/// Asserts that exactly the lines that end in `¬` are contradicted, however the file is saved.
#[track_caller]
pub fn marked(file: &str, text: &str) {
    let expected: Vec<usize> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.ends_with('¬'))
        .map(|(number, _)| number)
        .collect();
    let text = text.replace('¬', "");
    for saved in
        [text.clone(), text.replace('\n', "\r"), format!("\u{feff}{}", text.replace('\n', "\r\n"))]
    {
        assert_eq!(false_lines(&check_as(file, &saved, &BTreeMap::new(), None)), expected);
    }
}

#[test]
fn a_column_says_what_its_yes_and_no_mean() {
    marked(
        "notes.md",
        "\
## Subagents

| Field | Required? | Inherited |
|---|---|---|
| `title` | no | no |¬
| `hue` | ✅ | no |¬
| `maxBurn` | yes* | no |
| `purpose` | yes | no |

## Hooks

| Event | Supported | Can veto |
|---|---|---|
| `WickLit` | yes | no |
| `WickOut` | no | no |¬
| `OnSmoke` | no | no |
",
    );
}

#[test]
fn a_matrix_is_read_only_for_the_platform() {
    marked(
        "notes.md",
        "\
| Feature | Candle | Lantern | Gaslight |
|---|---|---|---|
| Skills | ❌ | ✅ | ❌ |
| Subagents | ✅ | ❌ | ❌ |¬

| Tool | Skills | MCP |
|---|---|---|
| Candle | no | yes |
| Lantern | yes | yes |¬
",
    );
}

#[test]
fn a_lead_in_governs_its_list() {
    marked(
        "notes.md",
        "Not supported:\n\n- `AfterGlow`\n- `WickOut`¬\n\nSupported events:\n\n- `WickLit`\n- `OnSmoke`¬\n",
    );
}

#[test]
fn a_tree_is_read_with_its_comments() {
    marked(
        "notes.md",
        "\
```
project/
├── HOUSE.md        # for visitors
├── LANTERN.md      # not read¬
└── .lantern/
    ├── NOTES.md    ← rules
    └── skills/     ← ignored¬
```
",
    );
}

#[test]
fn nested_frontmatter_is_read_line_by_line() {
    marked(
        "SKILL.md",
        "\
---
status: ✅
support:
  hooks: \"⚠️ WickLit-only\"¬
  skills: \"✅ in .lantern/skills/\"
  agents: \"❌ none\"¬
---
",
    );
}

#[test]
fn plain_text_needs_no_backticks() {
    marked(
        "page.txt",
        "Lantern tips\n\nLantern has no WickOut event.¬\n\nIt ignores ~/.lantern/skills/ entirely.¬\n\nIt fires WickLit.\n",
    );
}

#[test]
fn generated_blocks_are_not_verified_but_name_facts() {
    let text = "<!-- platspec:begin hooks 00000000 -->\nThere is no `WickOut`.\n<!-- platspec:end hooks -->\nThere is no `Flicker` event.\n";
    let verification = check(text);
    assert_eq!(false_lines(&verification), [4]);
    assert!(verification.missing.iter().all(|fact| fact.name != "WickOut"));
}
