//! The signals on a path: its name, one mention of it, and its standing among the other places.

use super::mention::{PathForm, Root};
use super::naming::{Homes, Naming, is_rc};
use super::places::{Places, is_on_own_page};
use super::{PathMention, PathReading, Relation, direct};
use crate::extract::Signal;
use crate::extract::groups::parts;
use crate::extract::signal::{Score, signals};
use crate::extract::topic::{Authority, PageRole, is_rated};
use crate::extract::words::Word;
use crate::fact::{Capability, Scope};
use crate::language::endings::is_plural;
use crate::language::place::{self};
use crate::language::{Cue, Cues, Stance, Vocabulary};

const STANDARD_FILE: &str = "AGENTS.md";

/// Whether open standards give a path to many agents.
fn is_standard(path: &str) -> bool {
    let path = path.trim_start_matches("~/");
    path == STANDARD_FILE || path.starts_with(".agents/")
}

/// One mention, as saying that a capability is read from a path.
pub(super) struct PathClaim<'a> {
    pub capability: Capability,
    pub path: &'a str,
    pub mention: &'a PathMention,
    pub naming: Naming,
    pub relation: Relation,
    pub homes: &'a Homes,
}

signals! { CLAIM: PathClaim<'_> = |claim @ &PathClaim { capability, path, mention: mention @ PathMention { context, near, cues, .. }, naming, relation, homes }| {
    /// Most paths are something else.
    presumption: -10 if true;
    /// Its name says the capability.
    named_for_it: 6 if matches!(naming, Naming::Named(_));
    /// Its name is an everyday word for the capability.
    everyday_name: 4 if matches!(naming, Naming::Hinted(_));
    /// It is a Markdown file in capitals, as instruction files are.
    instruction_file: 5 if naming == Naming::Instructions;
    /// An open standard gives it to many agents.
    open_standard: 3 if claim.is_standard();
    /// By that standard it lies at the project root.
    standard_file: 5 if naming == Naming::Instructions && claim.is_bare() && claim.is_standard();
    /// It is in the product's own folders, or named after the product.
    own_folder: 5 if claim.is_own();
    /// It is not written from the project root or the home folder.
    not_anchored: -14 if !claim.is_anchored() && !claim.is_bare();
    /// It is a file's name with no folder.
    bare_name: -4 if claim.is_bare();
    /// It is a data file's name, and nothing says where it lies.
    bare_data_file: -7 if claim.is_bare() && claim.holds_data() && !claim.is_own() && (!near.has(Cue::Root) || near.has(Cue::TopLevel) || homes.places(path));
    /// That name is said to lie at the project root.
    at_root: 5 if claim.is_bare() && (near.has(Cue::Root) || mention.root != Root::Unwritten || mention.form == PathForm::Entry && cues.has(Cue::Root));
    /// That name is listed, or said to be read.
    bare_and_read: 2 if claim.is_bare() && !claim.holds_data() && (mention.read || mention.form == PathForm::Entry && !context.loose);
    /// Its sentence puts it in one order with the open standard's file.
    in_order_with_standard: 2 if naming == Naming::Instructions && !claim.is_standard() && mention.evidence.quote.contains(STANDARD_FILE) && (near.has(Cue::Order) || mention.evidence.quote.contains(&format!("{STANDARD_FILE} → ")));
    /// The section is about the capability.
    on_topic: 4 if context.concerns(capability) && !context.loose;
    /// The section is loosely about the capability.
    loosely_on_topic: 3 if context.concerns(capability) && context.loose;
    /// Neither its name nor its heading has a sure word for the capability.
    guessed_topic: 0, Asks if matches!(naming, Naming::Hinted(_) | Naming::Instructions) && !claim.is_standard() && (context.loose || !context.concerns(capability) || context.page_topic.is_none() && !claim.is_bare());
    /// It is a Markdown file in capitals, and nothing beside it speaks of instructions.
    instructions_elsewhere: -6 if naming == Naming::Instructions && !claim.is_standard() && !near.has(Cue::Rules) && context.topic.map_or(!cues.touch(Capability::Rules) && !mention.read, |topic| is_rated(topic) && topic != capability);
    /// Its sentence or its lead-in names the capability.
    capability_named: 2 if cues.touch(capability) || cues.has(Cue::described(capability));
    /// The page's title is its name, as a vendor's own noun would be.
    named_as_page: 4 if mention.eponymous && naming == Naming::Other && !context.title.touch(capability);
    /// Its name is an everyday word for the capability, and it is shown to hold Markdown files.
    holds_markdown: 3 if naming == Naming::Other && mention.place.rest.ends_with(".md") && Vocabulary::english().classes(place::leaf(path)).touch(capability);
    /// It is named for a point in time, as a hook's script can have to be.
    name_of_moment: 4 if capability == Capability::Hooks && naming == Naming::Other && Vocabulary::english().classes(&parts(place::leaf(path))).has(Cue::Moment);
    /// It is an entry of a list or a table.
    listed: 1 if mention.form == PathForm::Entry;
    /// The product is said to read it, or not to.
    read: 1 if mention.read || !matches!(mention.stance, Stance::Asserts | Stance::Example | Stance::Foreign);
    /// The words around it speak of places.
    located: 2 if (*cues | context.heading).any(&[Cue::Location, Cue::Config]);
    /// A sample of it defines entries of the capability.
    sample_defines_it: 6 if !naming.is_telling() && mention.defines.touch(capability) && context.concerns(capability) && claim.holds_data();
    /// It is a settings file, and commands are mostly files of their own.
    settings_of_files: -7 if naming == Naming::Settings && capability == Capability::Commands;
    /// It is a settings file, which mostly only tunes subagents.
    settings_of_agents: -11 if naming == Naming::Settings && capability == Capability::Agents;
    /// It is a settings file, which can only point to skills and rules.
    settings_of_texts: -16 if naming == Naming::Settings && matches!(capability, Capability::Skills | Capability::Rules);
    /// The setting only turns something on or off.
    only_toggles: -4 if naming == Naming::Settings && capability != Capability::Config && (*near | context.heading).has(Cue::Toggle);
    /// It is a settings file that its sentence sets against the capability's.
    contrasted: -8 if naming == Naming::Settings && is_rated(capability) && mention.contrasted;
    /// Its name has no word for the capability.
    plain_name: -2, Asks if naming == Naming::Other && !mention.defines.touch(capability);
    /// It is a settings file, and nothing beside it names the capability.
    unsaid_settings: 0, Asks if naming == Naming::Settings && capability != Capability::Config && context.authority(capability) != Authority::OwnPage && !(*cues | context.heading | mention.defines).touch(capability);
    /// Its heading and its sentence speak of logs, sessions or other state.
    beside_state: -10 if context.heading.has(Cue::State) && (near.has(Cue::State) && mention.form == PathForm::Prose || mention.form == PathForm::Sample);
    /// The product writes to it.
    written_to: -8 if near.has(Cue::Writes) && naming != Naming::Settings && !mention.read;
    /// It is given as an example.
    example: -5 if mention.stance == Stance::Example;
    /// Only something inside it is named.
    only_inside: -1 if relation == Relation::Inside;
    /// It is another product's, or offered for import.
    foreign: -12 if mention.stance == Stance::Foreign;
    /// It is in another product's folder, in a paragraph on importing.
    near_import: -9 if cues.has(Cue::Import) && !claim.is_own() && !claim.is_standard() && !claim.is_bare();
    /// Its heading names the product that it belongs to, which is to use this one as a server.
    set_up_in_another: -9 if capability == Capability::Mcp && claim.is_under_its_owner() && !homes.is_main(path) && !context.headings.has(Cue::Compare) && !mention.read;
    /// The page uses the capability's word for something else.
    homonym: -16 if context.homonym == Some(capability);
    /// It is on an SDK's page or another aside, and not plainly said to be read.
    api_reference: -4 if context.role == PageRole::Aside && !mention.read;
}}

impl PathClaim<'_> {
    pub fn score(&self) -> Score {
        Score::of(CLAIM, self)
    }

    fn is_own(&self) -> bool {
        self.relation == Relation::ByName
            || self.homes.holds(self.path)
            || self.homes.is_root_file(self.path)
    }

    fn is_standard(&self) -> bool {
        self.naming.is_telling() && is_standard(self.path)
    }

    fn is_anchored(&self) -> bool {
        let PathMention { root, cues, context, .. } = self.mention;
        let in_package = context.page_topic == Some(Capability::Extensions);
        match place::scope(self.path) {
            _ if self.relation == Relation::ByName => true,
            Some(Scope::Project) if self.path.contains('/') => self.path.starts_with('.'),
            Some(Scope::Project) if *root == Root::Dot && cues.has(Cue::Root) && !in_package => {
                true
            }
            Some(Scope::Project) if *root == Root::Placeholder => true,
            Some(Scope::User) if self.is_standard() => true,
            Some(Scope::Project) => {
                self.path.starts_with('.') || self.homes.is_root_file(self.path)
            }
            _ => self.is_own() || self.path.trim_start_matches("~/").starts_with('.'),
        }
    }

    /// Whether it is a file's name alone, which can lie anywhere.
    fn is_bare(&self) -> bool {
        let is_file = place::extension(self.path).is_some() && !self.path.starts_with('.');
        is_file && !self.path.contains('/') && self.relation != Relation::ByName
    }

    fn is_under_its_owner(&self) -> bool {
        let heading = &self.mention.evidence.heading;
        let mut folders = self.path.rsplit('/').skip(1).map(|name| name.trim_start_matches('.'));
        folders.any(|name| {
            heading.split(' ').any(|word| word.eq_ignore_ascii_case(name))
                && Vocabulary::english().classes(name) == Cues::default()
        })
    }

    fn holds_data(&self) -> bool {
        self.path.is_empty() || place::is_data_file(self.path)
    }
}

/// A path as a place of one capability, beside all others.
pub(super) struct PathStanding<'a> {
    pub capability: Capability,
    pub path: &'a str,
    pub readings: &'a [PathReading<'a>],
    pub places: &'a Places<'a>,
    pub homes: &'a Homes,
}

signals! { RIVAL: PathStanding<'_> = |rival @ &PathStanding { capability, path, readings, places, homes }| {
    /// More than one section names it.
    repeated: 1 if direct(readings).any(|mention| mention.evidence.url != readings[0].mention.evidence.url);
    /// The same path is a place both in the project and in the home folder.
    both_scopes: 2 if places.has(capability, &twin(path));
    /// It is the name of a file in the home folder, and nothing puts it in the project.
    short_for_home_file: -10 if !path.contains('/') && places.has(capability, &twin(path)) && !rival.is_folder() && !homes.has_in_both(path) && !direct(readings).any(is_in_project);
    /// The capability's own page gives places, and not this one.
    only_on_other_pages: -7, Asks if !rival.is_named() && places.on_own_page.contains(&capability) && !readings.iter().any(|reading| is_on_own_page(capability, reading));
    /// It is another product's, and the capability's own page does not name it.
    foreign_on_other_pages: -7 if rival.is_foreign() && places.on_own_page.contains(&capability) && !readings.iter().any(|r| r.mention.context.authority(capability) == Authority::OwnPage || r.mention.read);
    /// It is listed with the places of other products, and none of this one's.
    among_other_products: -8 if rival.is_foreign() && direct(readings).all(|m| !m.read && places.beside(m, path).count() > 1 && !places.beside(m, path).any(|(_, other)| homes.holds(other) || is_standard(other)));
    /// It is named in a section that puts another file at the project root.
    beside_root_file: 3 if !path.contains('/') && direct(readings).any(|m| !m.context.loose && (m.read || !homes.places(path)) && places.beside(m, path).any(|(own, other)| own == capability && !other.contains('/')));
    /// It is in another product's folder, and listed beside a place.
    listed_beside_place: 3 if path.contains('/') && !homes.holds(path) && direct(readings).any(|m| m.form == PathForm::Entry && places.beside(m, path).next().is_some());
    /// It lies inside a folder that is already a place.
    inside_a_place: -14 if !rival.is_named() && rival.above().any(|folder| places.has_any(folder));
    /// Another folder is named for the capability.
    other_folder_is_named: -4, Asks if !rival.is_named_outright() && rival.is_folder() && places.named.contains(&capability) && !direct(readings).any(|m| m.eponymous || m.read || m.near.has(Cue::StillWorks));
    /// It is the folder above the file that is the place.
    above_the_file: -14 if rival.is_folder() && !is_plural(path) && places.below(path).any(|(own, _)| own == capability);
    /// The capability has a file of its own, and no list or sample puts its entries into this settings file.
    settings_beside_own_file: -3, Asks if is_rated(capability) && places.named.contains(&capability) && places.with_file.contains(&capability) && readings.iter().all(|r| r.naming == Naming::Settings && !r.mention.defines.touch(capability) && !(r.mention.form == PathForm::Entry && is_on_own_page(capability, r)));
    /// It is the folder above other places.
    above_other_places: -8 if places.below(path).any(|(_, inner)| place::extension(inner).is_none()) && (!rival.is_named() || !path.trim_start_matches("~/").contains('/'));
    /// It is the product's folder as a whole.
    whole_home: -14 if !rival.is_named() && homes.is_home(path);
    /// Hooks are declared in a file, so that this folder holds their scripts.
    holds_scripts: -12 if capability == Capability::Hooks && rival.is_folder() && places.with_file.contains(&capability) && !rival.holds_declarations();
}}

impl PathStanding<'_> {
    pub fn score(&self) -> Score {
        Score::of(RIVAL, self)
    }

    fn is_named(&self) -> bool {
        self.readings.iter().any(|reading| reading.naming.is_telling())
    }

    fn is_named_outright(&self) -> bool {
        self.readings.iter().any(|reading| matches!(reading.naming, Naming::Named(_)))
    }

    fn is_foreign(&self) -> bool {
        let has_owner = self.path.contains('/') || place::is_capital_markdown(self.path);
        has_owner && !self.homes.holds(self.path) && !is_standard(self.path)
    }

    fn is_folder(&self) -> bool {
        place::extension(self.path).is_none() && !is_rc(self.path)
    }

    /// The folders above it, short of the product's own.
    fn above(&self) -> impl Iterator<Item = &str> {
        let folders = self.path.match_indices('/').map(|(end, _)| &self.path[..end]);
        folders.filter(|folder| !self.homes.is_home(folder))
    }

    fn holds_declarations(&self) -> bool {
        let mut places = self.readings.iter().map(|reading| &reading.mention.place);
        places.any(|place| {
            place.rest.contains(".json")
                || place.rest.starts_with('<')
                || place.path.ends_with(".json")
        }) || direct(self.readings)
            .any(|m| m.form == PathForm::Entry && m.context.heading.has(Cue::Location))
    }
}

/// A project's path in the home folder, and the other way round.
fn twin(path: &str) -> String {
    path.strip_prefix("~/").map_or_else(|| format!("~/{path}"), str::to_owned)
}

fn is_in_project(mention: &PathMention) -> bool {
    let quote = &mention.evidence.quote;
    let said = mention.near.has(Cue::Root) || Word::Project.is_in(quote) && !quote.contains("~/");
    mention.root != Root::Unwritten || said
}

pub fn all_signals() -> impl Iterator<Item = &'static Signal> {
    CLAIM.iter().map(|test| test.0).chain(RIVAL.iter().map(|test| test.0))
}
