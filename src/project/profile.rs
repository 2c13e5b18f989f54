//! The built-in profiles, from `profiles/profiles.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    pub display_name: String,
    pub docs_url: String,
    #[serde(default)]
    pub surface_names: BTreeMap<String, String>,
}

pub(crate) static PROFILES: LazyLock<BTreeMap<String, Profile>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../profiles/profiles.toml")).expect("valid profiles")
});
