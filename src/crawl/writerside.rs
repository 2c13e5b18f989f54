//! What JetBrains Writerside publishes beside its pages.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The file that names a site's labels.
pub(super) const CONFIG: &str = "config.json";

/// The file that lists a site's pages.
pub(super) const CONTENTS: &str = "HelpTOC.json";

/// The attribute by which a page refers to a label.
pub(super) const LABEL: &str = "data-label-id";

/// The pages in `HelpTOC.json`, as links from that file.
pub(super) fn pages(contents: &str) -> Vec<String> {
    let contents: serde_json::Value = serde_json::from_str(contents).unwrap_or_default();
    let pages =
        contents["entities"]["pages"].as_object().into_iter().flat_map(|pages| pages.values());
    pages.filter_map(|page| page["url"].as_str().map(str::to_owned)).collect()
}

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
