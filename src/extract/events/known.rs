//! A set of event names.

use std::collections::{BTreeMap, BTreeSet};

use crate::extract::groups::{Spelling, is_compound};

/// Names that differ only in case, `_` and `-` are one event.
#[derive(Default)]
pub struct Known {
    names: BTreeMap<String, String>,
    spellings: BTreeSet<Spelling>,
}

impl Known {
    fn key(name: &str) -> String {
        name.replace(['_', '-'], "").to_lowercase()
    }

    pub fn add(&mut self, name: &str) {
        self.names.entry(Self::key(name)).or_insert_with(|| name.to_owned());
        if is_compound(name) {
            self.spellings.insert(Spelling::of(name));
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains_key(&Self::key(name))
    }

    pub fn spelling(&self, name: &str) -> &str {
        self.names.get(&Self::key(name)).map_or("", String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn fits(&self, name: &str) -> bool {
        self.spellings.is_empty()
            || self.spellings.iter().any(|known| known.fits(Spelling::of(name)))
    }
}
