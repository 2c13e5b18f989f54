//! The kinds of fact, as one table. Drift, corrections, reports, `verify` and the templates loop
//! over it, so a new kind is a row here and a file of signals in `extract`.

use super::attribute::Attribute::{self, *};
use super::fact::Capability::{self, *};
use super::named::named;

/// What is known of a kind of fact.
#[derive(Clone, Copy, Debug)]
pub struct KindRow {
    /// What one is called.
    pub noun: &'static str,
    /// The heading over a list of them.
    pub title: &'static str,
    /// The capability that all of them belong to; none where each capability has its own.
    pub capability: Option<Capability>,
    /// What the docs can say of one besides its name.
    pub attributes: &'static [Attribute],
}

macro_rules! kinds {
    ($($(#[$about:meta])* $variant:ident = $text:literal, $noun:literal, $title:literal,
        $capability:expr, $attributes:expr;)+) => {
        named! {
            /// What sort of thing a fact names.
            Kind { $($(#[$about])* $variant = $text,)+ }
        }

        impl Kind {
            /// Its row in the table of kinds.
            pub fn row(self) -> KindRow {
                match self {
                    $(Self::$variant => KindRow {
                        noun: $noun,
                        title: $title,
                        capability: $capability,
                        attributes: $attributes,
                    },)+
                }
            }
        }
    };
}

const OF_A_KEY: &[Attribute] = &[Required, Type, Default, Values, Surfaces];
const OF_A_HOOK_KEY: &[Attribute] = &[Required, Type, Default, Values, Events, Surfaces];

kinds! {
    /// A lifecycle event that a hook can attach to.
    HookEvent = "hook_event", "hook event", "Events", Some(Hooks), &[Values, Moment, Blocks, Surfaces];
    /// A top-level frontmatter key.
    Field = "field", "field", "Fields", None, OF_A_KEY;
    /// A place where the platform looks for files.
    Path = "path", "path", "Paths", None, &[Order, FileTypes, Surfaces];
    /// A built-in tool that a subagent can allow or deny.
    AgentTool = "agent_tool", "agent tool", "Tools", Some(Agents), &[Surfaces];
    /// A capability that an extension can package.
    ExtensionComponent = "extension_component", "extension component", "Components", Some(Extensions), &[];
    /// A top-level key of the settings file.
    ConfigKey = "config_key", "config key", "Settings", Some(Config), OF_A_KEY;
    /// A key of one hook's entry in the settings.
    HookOption = "hook_option", "hook option", "Options", Some(Hooks), OF_A_HOOK_KEY;
    /// A key of the object that a hook receives.
    HookInput = "hook_input", "hook input", "Input", Some(Hooks), OF_A_HOOK_KEY;
    /// A key of the object that a hook may return.
    HookOutput = "hook_output", "hook output", "Output", Some(Hooks), &[Required, Type, Default, Values, Events, Within, WithinFor, Surfaces];
    /// An exit code with which a hook blocks the action: a number, or `nonzero`.
    BlockingExitCode = "blocking_exit_code", "blocking exit code", "Blocking exit codes", Some(Hooks), &[Events];
    /// A key of one MCP server's entry.
    McpKey = "mcp_key", "MCP key", "Keys of a server", Some(Mcp), &[Required, Type, Default, Values, Within, Surfaces];
    /// A placeholder for the user's arguments in a command's text.
    Argument = "argument", "argument", "Arguments", Some(Commands), &[];
}

impl Kind {
    /// What a capability's fact of this kind is called, as in "hook event" or "agents field".
    pub fn noun_for(self, capability: Capability) -> String {
        match self.row() {
            KindRow { noun, capability: Some(_), .. } => noun.to_owned(),
            KindRow { noun, .. } => format!("{capability} {noun}"),
        }
    }
}
