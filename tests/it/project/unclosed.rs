//! A fence, a comment or raw HTML that is never closed hides no line under a fresh date.

use super::heron::*;
use crate::sandbox::Sandbox;

const FALSE: &str = "Heron has only one hook event.";

#[test]
fn what_is_never_closed_is_named_with_its_line_and_nothing_is_written() {
    let project = Sandbox::heron_scanned();
    let clean = project.read(SPEC);
    // Before a sample, before blocks with no sample, and at the end.
    let places = ["## 1. Folder", "## Verification"].map(|heading| clean.find(heading).unwrap());
    for at in places.into_iter().chain([clean.len()]) {
        for opening in
            ["```", "```sh", "~~~", "````", "- ```", "> ```", "<!-- to do", "<pre>", "<?"]
        {
            let text = format!("{}\n{opening}\n\n{FALSE}\n\n{}", &clean[..at], &clean[at..]);
            project.write(SPEC, &text);
            let place = format!("{SPEC}:{}: ", clean[..at].lines().count() + 2);
            project.apply_on(LATER).exits(2).telling(&place).telling("never closed");
            assert_eq!(project.read(SPEC), text);
        }
    }
    for line in ["render", "render --check", "status --check"] {
        project.line(line).exits(2).telling("never closed");
    }
}

#[test]
fn two_stray_fences_around_a_block_do_not_double_it() {
    let project = Sandbox::heron_scanned();
    project.substitute(SPEC, "## Verification", "```\n\n## Verification");
    project.add_to(SPEC, "\n```\n");
    let line =
        project.read(SPEC).lines().collect::<Vec<_>>().windows(2).position(|l| l == ["", "```"]);
    project.line("render").exits(2).telling(&format!("{SPEC}:{}: ", line.unwrap() + 2));
}

#[test]
fn a_verified_document_is_read_past_a_fence_and_refused_for_a_comment() {
    let project = Sandbox::heron_scanned();
    for ending in ["\n", "\r\n", "\r"] {
        project
            .write("notes.md", format!("# Notes\n\n```sh\nls\n\n{FALSE}\n").replace('\n', ending));
        project.line("verify notes.md --platform heron").exits(1);
    }
    project.write("notes.md", format!("<div>\n<!-- to do\n\n{FALSE}\n\n<!-- done -->\n"));
    project.line("verify notes.md --platform heron").exits(2).telling("notes.md:2: ");
    project.write("notes.txt", format!("Notes\n~~~~~\n\n{FALSE}\n"));
    project.line("verify notes.txt --platform heron").exits(1);
}

#[test]
fn what_is_closed_is_no_fault() {
    let project = Sandbox::heron_scanned();
    project.add_to(
        SPEC,
        "\n````md\n```sh\nls\n```\n````\n\n- ```\n  ls\n  ```\n\n> ~~~\n> ls\n> ~~~\n\n```\n```\n\n\
         <!-- one\n\nand two -->\n\n<pre>\n\n</pre>\n\n<details>\n\nWrite `<!--`.\n\n```sh\nls\n```",
    );
    project.apply_on(LATER).exits(0);
}
