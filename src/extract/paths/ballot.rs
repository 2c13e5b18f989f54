//! The votes for every candidate place, indexed so that one can be weighed against the others.

use std::collections::{BTreeMap, BTreeSet};

use super::Mention;
use super::naming::Homes;
use crate::fact::{Capability, Evidence};
use crate::language::Cue;
use crate::language::place::{self, is_under};

/// One mention, read as a place for one capability.
pub struct Vote<'a> {
    pub mention: &'a Mention,
    /// Whether the mention is of something inside the place, such as an example file.
    pub implied: bool,
    /// Whether only the context, and not the path's own name, ties it to the capability.
    pub by_context: bool,
}

pub type Ballot<'a> = BTreeMap<(Capability, String), Vec<Vote<'a>>>;

/// What the candidates show when they are taken together.
#[derive(Default)]
pub struct Index<'a> {
    by_path: BTreeMap<&'a str, Vec<(Capability, &'a [Vote<'a>])>>,
    /// Where longer paths are named, by their last segment.
    twins: BTreeMap<(Capability, &'a str), BTreeSet<&'a Evidence>>,
    /// The capabilities that have a place of the product's own that is named for them.
    pub named: BTreeSet<Capability>,
    /// The capabilities that have a file among their places.
    pub with_file: BTreeSet<Capability>,
    /// The sections that put some file of a capability at the project root.
    pub root_sections: BTreeSet<(Capability, &'a str)>,
}

impl<'a> Index<'a> {
    pub fn of(ballot: &'a Ballot<'a>, homes: &Homes) -> Self {
        let mut index = Self::default();
        for ((capability, path), votes) in ballot {
            index.by_path.entry(path).or_default().push((*capability, votes));
            if path.contains('/') {
                let twins = index.twins.entry((*capability, place::leaf(path))).or_default();
                twins.extend(votes.iter().map(|vote| &vote.mention.evidence));
            }
            let is_named = homes.holds(path) && votes.iter().any(|vote| !vote.by_context);
            index.named.extend(is_named.then_some(capability));
            index.with_file.extend(place::extension(path).map(|_| capability));
        }
        for ((capability, path), votes) in
            ballot.iter().filter(|((_, path), _)| !path.contains('/'))
        {
            if votes.iter().any(|vote| index.puts_at_root(*capability, path, vote.mention)) {
                index
                    .root_sections
                    .extend(votes.iter().map(|vote| (*capability, &*vote.mention.evidence.url)));
            }
        }
        index
    }

    /// The votes for a path, for each capability.
    pub fn at(&self, path: &str) -> &[(Capability, &'a [Vote<'a>])] {
        self.by_path.get(path).map_or(&[], Vec::as_slice)
    }

    /// Whether any candidate inside a folder passes a test.
    pub fn any_below(&self, folder: &str, test: impl Fn(Capability, &str) -> bool) -> bool {
        let start = format!("{folder}/");
        let mut inside = self
            .by_path
            .range::<&str, _>(start.as_str()..)
            .take_while(|(path, _)| is_under(path, folder));
        inside.any(|(path, votes)| votes.iter().any(|&(own, _)| test(own, path)))
    }

    /// Whether a longer path of the capability ends in this name.
    pub fn has_twin(&self, capability: Capability, name: &'a str) -> bool {
        self.twins.contains_key(&(capability, name))
    }

    /// Whether a mention of a bare file name means a file at the project root.
    pub fn puts_at_root(&self, capability: Capability, name: &'a str, mention: &Mention) -> bool {
        // A list can name a file by its name alone, unless its own row spells out a longer path.
        let spelled_out = self
            .twins
            .get(&(capability, name))
            .is_some_and(|twins| twins.contains(&mention.evidence));
        let apart = !spelled_out || mention.evidence.quote.contains(&format!("{name}, "));
        let listed =
            mention.listed && (mention.cues.has(Cue::Root) || !mention.setting.loose && apart);
        mention.near.has(Cue::Root) || mention.place.rooted || mention.read || listed
    }
}
