//! What JetBrains Writerside publishes beside its pages.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The file that names a site's labels.
pub(super) const CONFIG: &str = "config.json";

/// The names of the label ids in `config.json`; none if it is some other file of that name.
pub(super) fn labels(config: &str) -> BTreeMap<String, String> {
    #[derive(Deserialize)]
    struct Config {
        labels: BTreeMap<String, Label>,
    }
    #[derive(Deserialize)]
    struct Label {
        name: String,
    }
    let labels = serde_json::from_str(config).map(|config: Config| config.labels);
    labels.unwrap_or_default().into_iter().map(|(id, label)| (id, label.name)).collect()
}

/// Whether Markdown uses an element that only Writerside has.
pub(super) fn is_topic(markdown: &str) -> bool {
    let elements =
        ["<tldr", "<show-structure", "<procedure", "<deflist", "<seealso", "-label ref="];
    elements.iter().any(|element| markdown.contains(element))
}
