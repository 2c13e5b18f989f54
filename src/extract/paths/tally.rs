//! What all mentions of one path add up to: whether it is a place, and with which status.

use super::Mention;
use super::ballot::{Index, Vote};
use super::naming::Homes;
use crate::fact::{Capability, Status};
use crate::language::place;
use crate::language::{Cue, Stance};

/// The votes for one path as a place of one capability, beside those for all others.
pub struct Tally<'a> {
    pub capability: Capability,
    pub path: &'a str,
    pub votes: &'a [Vote<'a>],
    pub index: &'a Index<'a>,
    pub homes: &'a Homes,
}

impl Tally<'_> {
    /// The path's status, or why it is no place.
    pub fn count(&self) -> Result<Status, &'static str> {
        if let Some(why) = self.overshadowed() {
            return Err(why);
        }
        let asserted =
            self.direct().filter(|m| m.stance == Stance::Asserts && !m.conditional).count();
        // One plain denial outweighs two mentions, since a denied path is often named again.
        for stance in [Stance::Removes, Stance::Denies, Stance::Plans] {
            let firm = self.direct().filter(|m| m.stance == stance && !m.qualified).count();
            if firm > 0 && firm * 2 >= asserted || self.said(stance) == self.votes.len() {
                return stance.status().ok_or("not stated");
            }
        }
        let own = self.homes.holds(self.path);
        let implied = self.votes.iter().any(|vote| {
            let Mention { setting, stance, .. } = vote.mention;
            let on_topic = own
                && setting.concerns(self.capability)
                && !(setting.loose && *stance == Stance::Example);
            vote.implied && vote.mention.stance != Stance::Foreign && (on_topic || vote.by_context)
        });
        let exemplified =
            self.said(Stance::Example) > 0 && own && !self.by_context() && self.path.contains('/');
        if self.is_rootless() {
            Err("a file name that is not said to lie at the project root")
        } else if self.said(Stance::Deprecates) > 0 {
            Ok(Status::Deprecated)
        } else if !own && self.said(Stance::Foreign) > asserted {
            Err("another product's, offered for import")
        } else if self.said(Stance::Asserts) > 0 || implied || exemplified {
            Ok(Status::Current)
        } else {
            Err("only given as an example")
        }
    }

    /// Why the other places show this one to be none.
    fn overshadowed(&self) -> Option<&'static str> {
        let Self { capability, path, homes, index, .. } = *self;
        let (by_context, is_folder) = (self.by_context(), place::extension(path).is_none());
        let mut above = path
            .match_indices('/')
            .map(|(end, _)| &path[..end])
            .filter(|folder| !homes.is_home(folder));
        let inside = above.any(|folder| {
            index.at(folder).iter().any(|&(own, _)| own == capability || own != Capability::Config)
        });
        let holds_file = !path.ends_with('s') && index.any_below(path, |own, _| own == capability);
        let holds_folders = index.any_below(path, |_, other| place::extension(other).is_none());
        let shown_as_place =
            self.votes.iter().any(|v| v.mention.listed || !v.mention.place.rest.is_empty());
        let has_named_rival = index.named.contains(&capability);
        let telling = |m: &Mention| {
            let still_read = m.listed && !m.in_code || m.read || m.near.has(Cue::StillWorks);
            !matches!(m.stance, Stance::Asserts | Stance::Example)
                || m.eponymous && !m.setting.title.touch(capability)
                || m.near.touch(capability) && still_read
        };
        if by_context && inside {
            Some("an example inside a folder that is already a place")
        } else if by_context && is_folder && has_named_rival && !self.direct().any(telling) {
            Some("an unrelated folder, where another is named for the capability")
        } else if is_folder && holds_file
            || by_context && (homes.is_home(path) || holds_folders && !shown_as_place)
        {
            Some("the folder above the place itself")
        } else if holds_folders
            && !self.votes.iter().any(|v| v.mention.setting.concerns(capability))
            && !path.trim_start_matches("~/").contains('/')
        {
            Some("the folder above another capability's place")
        } else if is_folder && self.only_holds_scripts() {
            Some("a folder for the scripts that hooks run")
        } else {
            None
        }
    }

    /// Where hooks are declared in a file, a folder of that name holds what they run.
    fn only_holds_scripts(&self) -> bool {
        let declared_in_file = self.index.with_file.contains(&self.capability);
        let holds_declarations = self
            .votes
            .iter()
            .map(|vote| &vote.mention.place)
            .any(|p| p.rest.contains(".json") || p.path.ends_with(".json"));
        self.capability == Capability::Hooks
            && declared_in_file
            && !holds_declarations
            && self.said(Stance::Asserts) < 2
            && !self
                .direct()
                .any(|m| m.listed && !m.in_code && m.setting.heading.has(Cue::Location))
    }

    /// Whether it is a bare file name that nothing puts at the project root.
    fn is_rootless(&self) -> bool {
        let path = self.path;
        if path.contains('/')
            || self.homes.is_root_file(path) && (!self.homes.places(path) || self.is_put_at_root())
            || self.homes.holds(path) && path.starts_with('.')
            || path.starts_with('.')
                && (self.capability != Capability::Rules
                    || self.votes.iter().any(|v| !v.mention.place.rest.is_empty()))
        {
            return false;
        }
        // Files that one section names together lie in the same place.
        let alone = !self.index.has_twin(self.capability, path) && !path.starts_with('.');
        let beside = |m: &Mention| {
            alone
                && (m.listed || !m.setting.loose)
                && self.index.root_sections.contains(&(self.capability, &*m.evidence.url))
        };
        !self.direct().any(|m| {
            m.stance.status().is_some()
                && (self.index.puts_at_root(self.capability, path, m) || beside(m))
        })
    }

    /// Whether any mention, for whichever capability, puts the path in the project.
    fn is_put_at_root(&self) -> bool {
        let votes = self.index.at(self.path).iter().flat_map(|&(_, votes)| votes);
        votes.into_iter().any(|vote| {
            !vote.implied
                && (vote.mention.near.has(Cue::Root)
                    || vote.mention.evidence.quote.to_lowercase().contains("project"))
        })
    }

    /// The mentions of the path itself.
    fn direct(&self) -> impl Iterator<Item = &Mention> {
        self.votes.iter().filter(|vote| !vote.implied).map(|vote| vote.mention)
    }

    fn said(&self, stance: Stance) -> usize {
        self.direct().filter(|mention| mention.stance == stance).count()
    }

    fn by_context(&self) -> bool {
        self.votes.iter().all(|vote| vote.by_context)
    }
}
