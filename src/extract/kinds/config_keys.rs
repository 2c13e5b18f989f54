//! The top-level keys of the general settings file.

use super::{Candidate, Name, Rules};
use crate::extract::groups::{Group, Shape, Spelling};
use crate::extract::sample::Syntax;
use crate::extract::signal::signals;
use crate::extract::topic::{Authority, PageRole};
use crate::fact::Kind;
use crate::language::Cue;

pub const RULES: Rules = Rules {
    kind: Kind::ConfigKey,
    considers: |group, config| {
        group.context.page_topic == Some(config)
            && group.context.role == PageRole::Manual
            && group.context.title.has(Cue::Config)
            && group.parents.is_empty()
    },
    group: GROUP,
    name: NAME,
    ..Rules::BASE
};

signals! { GROUP: Candidate<'_> = |&Candidate { group: group @ Group { shape, label, lead, context, .. }, capability, known, shared, .. }| {
    /// Most groups are something else.
    presumption: -9 if true;
    /// They are listed as keys or settings.
    listed_as_keys: 6 if group.is_listing() && (*label | *lead | context.heading).any(&[Cue::Field, Cue::Config]);
    /// Most are top-level keys of a sample.
    shown_at_top: 7 if group.is_listing() && group.most(|m| known.is_sampled(&m.name, |_, nested| !nested));
    /// The heading says settings or fields, of no one capability or key.
    general_heading: 6 if group.is_listing() && context.topic == Some(capability) && group.under.is_empty() && (context.heading.has(Cue::Config) || context.last_noun.has(Cue::Field) && !context.narrow);
    /// The sentence calls them top-level keys.
    called_top_level: 12 if *shape == Shape::Run && label.has(Cue::Field) && lead.has(Cue::TopLevel);
    /// They are the top-level keys of a sample, which agrees with the listing if there is one.
    sample: 12 if group.is_top_of(&[Syntax::Braces, Syntax::Yaml, Syntax::Toml]) && group.under.is_empty() && (known.listed.is_none() || 2 * shared >= group.members.len());
    /// They are labelled as values, tools or variables.
    labelled_otherwise: -20 if label.any(&[Cue::Payload, Cue::Value, Cue::Tool]);
    /// Its page is on one subject, and the general page gives keys.
    on_one_subject: -16 if context.narrow && known.first.is_some_and(|first| first == Authority::OwnPage || shared == 0);
}}

signals! { NAME: Name<'_> = |&Name { member, .. }| {
    /// It is not written as a top-level key is.
    not_a_key: -30 if !member.coded || matches!(Spelling::of(&member.name), Spelling::Upper | Spelling::Dotted);
}}
