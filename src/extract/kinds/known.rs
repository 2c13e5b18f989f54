//! The names of one kind that are beyond doubt so far, and what samples show of the others.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::extract::groups::{Group, Member, Shape, Spelling};
use crate::extract::sample::Syntax;
use crate::extract::topic::Authority;
use crate::fact::Capability;

type SampledKey<'a> = (&'a str, Vec<(Syntax, bool)>);

/// What is known so far of one kind of fact.
#[derive(Clone)]
pub struct Known<'a> {
    key: fn(&str) -> String,
    /// The names that are beyond doubt, by key.
    names: FxHashMap<String, &'a str>,
    spellings: FxHashSet<Spelling>,
    /// The keys of all samples: how each is spelled, its syntaxes, and whether it is nested there.
    sampled: FxHashMap<String, SampledKey<'a>>,
    /// The authority of the first table, list or run of headings that is beyond doubt.
    pub listed: Option<Authority>,
    /// The authority of the first group of any shape that is.
    pub first: Option<Authority>,
    /// Whether any sample shows frontmatter.
    pub has_frontmatter: bool,
    /// How many objects of samples stand in each key, past a name of their own.
    holders: FxHashMap<&'a str, usize>,
}

impl<'a> Known<'a> {
    pub(super) fn new(
        key: fn(&str) -> String,
        capability: Capability,
        groups: &[&'a Group],
    ) -> Self {
        let mut sampled = FxHashMap::<_, (_, Vec<_>)>::default();
        let is_others = |group: &Group| {
            group.is_top_of(&[Syntax::Frontmatter]) && group.owner() != Some(capability)
        };
        for group in groups.iter().filter(|group| !is_others(group)) {
            let shown = match group.shape {
                Shape::Keys(syntax) => Some((syntax, !group.parents.is_empty())),
                Shape::Values => None,
                _ => continue,
            };
            for member in &group.members {
                let (_, all) =
                    sampled.entry(key(&member.name)).or_insert((member.name.as_str(), Vec::new()));
                all.extend(shown.filter(|shown| !all.contains(shown)));
            }
        }
        let mut owned = groups.iter().filter(|group| group.owner() == Some(capability));
        let has_frontmatter = owned.any(|group| group.is_top_of(&[Syntax::Frontmatter]));
        let mut holders = FxHashMap::default();
        for holder in groups.iter().filter_map(|group| group.parents.get(1)) {
            *holders.entry(holder.as_str()).or_default() += 1;
        }
        Self {
            key,
            sampled,
            holders,
            has_frontmatter,
            names: Default::default(),
            spellings: Default::default(),
            listed: None,
            first: None,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains_key(&(self.key)(name))
    }

    /// Whether samples have more of their objects in another key that passes a test.
    pub fn is_rare_holder(&self, key: &str, test: impl Fn(&str) -> bool) -> bool {
        let own = self.holders.get(key);
        self.holders.iter().any(|(other, count)| test(other) && Some(count) > own)
    }

    pub fn is_listed_on_own_page(&self) -> bool {
        self.listed.is_some_and(|authority| authority <= Authority::LikelyPage)
    }

    /// Whether a name is spelled as some known one is, or none is known.
    pub fn fits(&self, name: &str) -> bool {
        self.spellings.is_empty()
            || self.spellings.iter().any(|known| known.fits(Spelling::of(name)))
    }

    /// Whether some sample has this key in a way that passes a test on its syntax and its being nested.
    pub fn is_sampled(&self, name: &str, test: impl Fn(Syntax, bool) -> bool) -> bool {
        let shown = self.sampled.get(&(self.key)(name)).into_iter().flat_map(|(_, all)| all);
        shown.into_iter().any(|&(syntax, nested)| test(syntax, nested))
    }

    /// A member's name as it is already known, or as samples spell one that is not in code font.
    pub(super) fn spelling(&self, member: &'a Member) -> &'a str {
        let key = (self.key)(&member.name);
        let sampled = self.sampled.get(&key).map(|&(name, _)| name).filter(|_| !member.coded);
        self.names.get(&key).copied().or(sampled).unwrap_or(&member.name)
    }

    pub(super) fn add(&mut self, member: &'a Member) {
        let name = self.spelling(member);
        self.names.insert((self.key)(name), name);
        self.spellings.extend(member.is_compound().then(|| Spelling::of(name)));
    }
}
