//! Names for people: of surfaces, and of the sections that links lead to.

use std::collections::BTreeMap;

use crate::edition::Edition;
use crate::fact::{Evidence, Kind};

const ACRONYMS: [&str; 9] = ["API", "CLI", "HTTP", "IDE", "JSON", "MCP", "SDK", "TOML", "YAML"];

/// How one platform's things are called.
pub(super) struct SpecWording<'a> {
    surface_names: &'a BTreeMap<String, String>,
    /// The right case of the words that an anchor has in lower case.
    spellings: BTreeMap<String, &'a str>,
}

impl<'a> SpecWording<'a> {
    pub fn new(
        display_name: &'a str,
        surface_names: &'a BTreeMap<String, String>,
        edition: &'a Edition,
    ) -> Self {
        let events = edition.in_force(Kind::HookEvent).map(|event| event.name.as_str());
        let words = events.chain(display_name.split(' ')).chain(ACRONYMS);
        Self { surface_names, spellings: words.map(|word| (word.to_lowercase(), word)).collect() }
    }

    pub fn surfaces(&self, surfaces: &[String]) -> Vec<String> {
        surfaces.iter().map(|name| self.surface_names.get(name).unwrap_or(name).clone()).collect()
    }

    /// The heading that evidence links to. One that is not known is spelled from its anchor, or
    /// else from its page's name.
    pub fn section(&self, evidence: &Evidence) -> String {
        if evidence.heading.contains(char::is_alphanumeric) {
            return evidence.heading.clone();
        }
        let anchor = evidence.url.split_once('#').map(|(_, anchor)| anchor);
        let name = anchor.or(evidence.page.rsplit('/').next()).unwrap_or_default();
        let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
        let words = name.split(['-', '_']).filter(|word| !word.is_empty()).enumerate();
        let spelled = words.map(|(index, word)| match self.spellings.get(word) {
            Some(&spelling) => spelling.to_owned(),
            None if index == 0 => {
                let (first, rest) = word.split_at(word.ceil_char_boundary(1));
                first.to_uppercase() + rest
            }
            None => word.to_owned(),
        });
        let section = spelled.collect::<Vec<_>>().join(" ");
        if section.trim().is_empty() { "Source".to_owned() } else { section }
    }
}
