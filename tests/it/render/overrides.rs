//! A project's own templates.

use platspec::internals::render::{RenderError, Renderer};
use platspec::internals::spec::Spec;

use super::quill::{self, subject, whole};

const MANUAL: &str = include_str!("../../../docs/templates.md");

fn render(templates: &[(&str, &str)], existing: Option<&str>) -> Result<String, RenderError> {
    let overrides = templates.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    let existing = existing.map(|text| Spec::parse(text.into()).unwrap());
    let snapshot = quill::snapshot();
    Ok(Renderer::new(&overrides)?.spec("SPEC.md", existing.as_ref(), subject(&snapshot))?.text)
}

#[test]
fn an_override_replaces_the_template_of_its_name() {
    let templates = [
        ("spec/folders.md.tera", "\u{feff}Ask us.\r\n{% include \"ours.tera\" %}"),
        ("ours.tera", "{{ display_name }} {{ '<b>' }}"),
        ("site/index.html.tera", "{{ another | programs_filter }}"),
    ];
    let before = whole(subject(&quill::snapshot()));
    let text = render(&templates, Some(&before)).unwrap();
    assert!(
        text.contains("-->\n\nAsk us.\nQuill &lt;b&gt;\n\n<!-- platspec:end folders"),
        "{text}"
    );
    assert_eq!(quill::hand_written(&text), quill::hand_written(&before));
}

#[test]
fn the_spec_template_decides_which_blocks_exist() {
    let template = "## Costs\n\n{% filter generated(name=\"costs\") %}Free.{% endfilter %}\n";
    let before = whole(subject(&quill::snapshot())) + "\n## 12. Costs\n";
    let text = render(&[("spec.md.tera", template)], Some(&before)).unwrap();
    assert_eq!(platspec::internals::spec::generated(&text).unwrap().len(), 1);
    assert!(text.contains("## 12. Costs\n\n<!-- platspec:begin costs "), "{text}");
}

#[test]
fn a_fault_names_its_template_and_line() {
    for source in ["a\n{% if %}", "a\n{{ tree | nonesuch }}", "a\n{{ nonesuch }}"] {
        let error = render(&[("spec/folders.md.tera", source)], None).unwrap_err().to_string();
        assert!(error.contains("templates/spec/folders.md.tera:2:"), "{error}");
    }
}

#[test]
fn the_manual_lists_every_template() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let templates = root.join("templates");
    for file in walkdir::WalkDir::new(&templates).into_iter().flatten() {
        let name =
            file.path().strip_prefix(&templates).unwrap().to_string_lossy().replace('\\', "/");
        assert!(file.path().is_dir() || MANUAL.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn the_manuals_example_renders() {
    let (_, example) = MANUAL.split_once("```jinja").unwrap();
    let text = render(&[("spec.md.tera", example.split("```").next().unwrap())], None).unwrap();
    assert!(
        text.contains("\n- [`after_edit`](https://quill.example/docs/hooks#events)\n"),
        "{text}"
    );
}
