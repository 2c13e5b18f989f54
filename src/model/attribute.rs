//! What the docs say of a fact besides its name. Each attribute is listed once, so drift compares
//! all of them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::named::named;

named! {
    /// When a hook event fires, in the order of a session.
    Moment {
        /// A session starts or resumes.
        SessionStart = "session_start",
        /// The user has sent a prompt.
        PromptSubmit = "prompt_submit",
        /// Before a request to the model.
        BeforeModel = "before_model",
        /// After the model's answer.
        AfterModel = "after_model",
        /// Before a tool call.
        BeforeTool = "before_tool",
        /// The agent is about to ask for permission.
        PermissionRequest = "permission_request",
        /// After a tool call.
        AfterTool = "after_tool",
        /// A tool call has failed.
        ToolFailure = "tool_failure",
        /// A subagent starts.
        SubagentStart = "subagent_start",
        /// A subagent ends.
        SubagentEnd = "subagent_end",
        /// Before the context is compacted.
        BeforeCompact = "before_compact",
        /// After the context was compacted.
        AfterCompact = "after_compact",
        /// The agent notifies the user.
        Notification = "notification",
        /// The agent has finished its answer.
        TurnEnd = "turn_end",
        /// A session ends.
        SessionEnd = "session_end",
        /// Any other time.
        Other = "other",
    }
}

impl Moment {
    /// Whether a matcher then tests the name of a tool or a subagent, of which users can add more.
    pub(crate) fn matches_names(self) -> bool {
        use Moment::*;
        let on_tools = [BeforeTool, AfterTool, ToolFailure, PermissionRequest];
        on_tools.contains(&self) || matches!(self, SubagentStart | SubagentEnd)
    }

    /// The moment in platspec's own words.
    pub fn describe(self) -> &'static str {
        match self {
            Self::SessionStart => "session start",
            Self::PromptSubmit => "prompt sent",
            Self::BeforeModel => "before a model call",
            Self::AfterModel => "after a model call",
            Self::BeforeTool => "before a tool call",
            Self::PermissionRequest => "permission request",
            Self::AfterTool => "after a tool call",
            Self::ToolFailure => "tool call failed",
            Self::SubagentStart => "subagent start",
            Self::SubagentEnd => "subagent end",
            Self::BeforeCompact => "before compaction",
            Self::AfterCompact => "after compaction",
            Self::Notification => "notification",
            Self::TurnEnd => "end of a turn",
            Self::SessionEnd => "session end",
            Self::Other => "another time",
        }
    }
}

/// Each row is the variant, its name in files, the field, the test for an empty one, and its value
/// as drift compares and shows it.
macro_rules! attributes {
    ($($(#[$about:meta])* $variant:ident = $text:literal, $field:ident: $type:ty,
        $is_empty:literal, $shown:expr;)+) => {
        named! {
            /// One thing that the docs can say of a fact.
            Attribute { $($(#[$about])* $variant = $text,)+ }
        }

        /// What the docs say about a fact besides its name. A difference here is a change.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub struct Attributes {
            $($(#[$about])*
            #[serde(default, rename = $text, skip_serializing_if = $is_empty)]
            pub $field: $type,)+
        }

        impl Attributes {
            /// An attribute as drift compares and shows it; empty where the docs do not say.
            pub fn shown(&self, attribute: Attribute) -> String {
                match attribute { $(Attribute::$variant => $shown(&self.$field),)+ }
            }

            /// Takes over one attribute of another fact.
            pub fn copy(&mut self, attribute: Attribute, from: &Self) {
                match attribute { $(Attribute::$variant => self.$field.clone_from(&from.$field),)+ }
            }
        }
    };
}

attributes! {
    /// Whether it must be given; absent where the docs do not say.
    Required = "required", required: Option<bool>, "Option::is_none", flag;
    /// The documented type.
    Type = "type", value_type: Option<String>, "Option::is_none", in_lower_case;
    /// The documented default.
    Default = "default", default: Option<String>, "Option::is_none", one;
    /// A path's step in a numbered lookup order, from 1. Paths can share a step.
    Order = "order", order: Option<u32>, "Option::is_none", one;
    /// The values that it allows, or an event's matcher values; sorted.
    Values = "values", values: Vec<String>, "Vec::is_empty", list;
    /// The surfaces that it is documented for, such as `CLI` and `IDE`; sorted.
    Surfaces = "surfaces", surfaces: Vec<String>, "Vec::is_empty", list;
    /// The hook events that it is for, sorted; none means all.
    Events = "events", events: Vec<String>, "Vec::is_empty", list;
    /// The key that it stands in, or the keys from the outermost on, with dots between them.
    Within = "within", within: Option<String>, "Option::is_none", one;
    /// The events for which it stands elsewhere, each with that place.
    WithinFor = "within_for", within_for: BTreeMap<String, String>, "BTreeMap::is_empty", places;
    /// Whether an event's hooks can block; absent where the docs do not say.
    Blocks = "blocks", blocks: Option<bool>, "Option::is_none", one;
    /// The extensions of the files that are read from a folder, without the dot; sorted.
    FileTypes = "file_types", file_types: Vec<String>, "Vec::is_empty", list;
    /// When an event fires.
    Moment = "moment", moment: Option<Moment>, "Option::is_none", one;
}

/// What the docs do not call required is optional, whether they say so or not.
fn flag(value: &Option<bool>) -> String {
    value.unwrap_or(false).to_string()
}

fn one(value: &Option<impl ToString>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn in_lower_case(value: &Option<String>) -> String {
    one(value).to_lowercase()
}

fn places(places: &BTreeMap<String, String>) -> String {
    list(&places.iter().map(|(event, place)| format!("{place} for {event}")).collect::<Vec<_>>())
}

fn list(values: &[String]) -> String {
    values.join(", ")
}
