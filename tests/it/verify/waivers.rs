//! Comments that let a finding stand.

use super::{check, false_lines};

const WAIVER: &str = "<!-- platspec-ignore: the docs are ahead of the release -->";
const FALSE: &str = "There is no `WickOut` event.";

/// The contradicted lines, and each warning with its line.
fn outcome(text: &str) -> (Vec<usize>, Vec<String>) {
    let verification = check(text);
    let warnings = verification
        .findings
        .iter()
        .map(|f| format!("{} {}", f.rule, f.location.as_ref().unwrap().line));
    (false_lines(&verification), warnings.collect())
}

#[test]
fn a_waiver_beside_text_covers_its_line_alone() {
    assert_eq!(outcome(&format!("{FALSE} {WAIVER}\n{FALSE}\n")), (vec![2], vec![]));
    assert_eq!(outcome(&format!("{WAIVER} {FALSE}\n\n{FALSE}\n")), (vec![3], vec![]));
    assert_eq!(outcome(&format!("There is no\n`WickOut` event. {WAIVER}\n")), (vec![], vec![]));
}

#[test]
fn a_waiver_on_a_line_of_its_own_covers_the_next_block() {
    let blocks = [
        format!("{FALSE}\n{FALSE}"),
        format!("- {FALSE}"),
        "## Skills — ❌".to_owned(),
        "| Event | Supported |\n|---|---|\n| `WickOut` | no |\n| `Flicker` | no |".to_owned(),
        "```\nLANTERN.md  # ignored\n\n.lantern/skills/  # ignored\n```".to_owned(),
    ];
    for block in blocks {
        for gap in ["\n", "\n\n", "\r\n"] {
            let text = format!("Intro.\n\n{WAIVER}{gap}{block}\n\n{FALSE}\n");
            assert_eq!(outcome(&text), (vec![text.lines().count()], vec![]), "{text}");
        }
    }
}

#[test]
fn a_waiver_that_waives_nothing_is_reported() {
    let text = format!("{WAIVER}\nLantern fires `WickOut`.\n\n{FALSE}\n");
    assert_eq!(outcome(&text), (vec![4], vec!["unused-waiver 1".to_owned()]));
}

#[test]
fn a_waiver_without_a_reason_is_reported_and_waives_nothing() {
    for waiver in
        ["<!-- platspec-ignore -->", "<!-- platspec-ignore: -->", "<!--platspec-ignore:-->"]
    {
        let expected = (vec![1], vec!["waiver-without-reason 1".to_owned()]);
        assert_eq!(outcome(&format!("{FALSE} {waiver}\n")), expected);
    }
}

#[test]
fn a_waiver_on_show_is_none() {
    let text = format!("Write `{WAIVER}`. {FALSE}\n\n```md\n{WAIVER}\n```\n\n{FALSE}\n");
    assert_eq!(outcome(&text), (vec![1, 7], vec![]));
}
