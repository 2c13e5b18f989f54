//! The place that the docs give instead of a path that no fact has.

use super::Judge;
use crate::fact::{Capability, Fact, Kind, Status};
use crate::language::lexicon::name_parts;
use crate::language::place::{self, Place};
use crate::language::{Mention, Vocabulary, endings};
use crate::verify::owner;

impl<'a> Judge<'a> {
    /// A place for the same capability, in the same scope, and of the same sort.
    pub(super) fn rival_path(self, name: &Mention) -> Option<&'a Fact> {
        let path = Place::parse(&name.name)?.path;
        let leaf = place::leaf(&path);
        let alike = self.edition.in_force(Kind::Path).find(|it| place::leaf(&it.name) == leaf);
        // A hidden folder holds the product's state.
        let named = named_in(leaf).filter(|_| !leaf.starts_with('.'));
        let mut capabilities =
            name.holder.into_iter().chain(alike.map(|it| it.capability)).chain(named);
        let capability = capabilities.find(|&it| it != Capability::Config)?;
        let mut current = self.all(capability, Kind::Path);
        current.retain(|it| it.status == Status::Current);
        // A file of settings may have a twin in another scope, but not one of another name.
        let is_plain = name_parts(leaf.split('.').next()?).all(|part| named_in(part).is_some());
        let may_be_anywhere = place::is_data_file(&path) && alike.is_none() && is_plain;
        let elsewhere =
            || current.iter().find(|it| may_be_anywhere && place::is_data_file(&it.name));
        let rival = *current.iter().find(|it| is_same_sort(&it.name, &path)).or_else(elsewhere)?;
        let mut doubts = self
            .edition
            .doubts
            .iter()
            .filter(|it| (it.capability, it.kind) == (capability, Kind::Path));
        let is_doubted = doubts
            .any(|it| it.names.iter().any(|name| is_same_sort(name, &path) || *name == rival.name));
        let is_documented = self
            .edition
            .facts
            .iter()
            .any(|it| it.kind == Kind::Path && is_related(&path, &it.name))
            || self.is_in_docs(path.trim_start_matches('~'));
        (self.is_products(&path, name) && !is_doubted && !is_documented).then_some(rival)
    }

    /// Whether a path would be the product's. One outside its folders may be the author's.
    fn is_products(self, path: &str, name: &Mention) -> bool {
        // A folder that other things use too, such as `.github`, is the product's only for its files.
        let is_shared = |top: &&str| {
            self.subject.others.iter().any(|other| other == top) || named_in(top).is_some()
        };
        let top = owner(path).filter(|top| !is_shared(top));
        let is_used =
            top.is_some() && self.edition.in_force(Kind::Path).any(|it| owner(&it.name) == top);
        let stem = path.trim_start_matches("~/").split_once('.').map_or("", |it| it.0);
        let is_namesake = self.subject.names.iter().any(|it| it.to_uppercase() == stem);
        self.subject.owns(path) || name.holder.is_some() && (is_namesake || is_used)
    }
}

fn named_in(segment: &str) -> Option<Capability> {
    Vocabulary::english().classes(segment).capability()
}

fn is_same_sort(a: &str, b: &str) -> bool {
    place::scope(a) == place::scope(b) && place::extension(a) == place::extension(b)
}

/// Whether one path is the other, or lies in it, give or take a plural.
fn is_related(path: &str, other: &str) -> bool {
    endings::is_same_noun(other, path)
        || place::is_under(path, other)
        || place::is_under(path, endings::singular(other))
        || place::is_under(other, path)
}
