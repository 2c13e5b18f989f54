//! The keys, file names and placeholders that many agents share. They say where in a file to look.
//! What is right there is for the snapshot to say.

/// The file that makes a folder a skill.
pub const SKILL_FILE: &str = "SKILL.md";
/// Folders that hold no command, rule or subagent, wherever they lie.
pub const OTHER_FOLDERS: &[&str] = &["node_modules", "skills"];
/// The endings of files that hold prose, which frontmatter may precede.
pub const PROSE_TYPES: &[&str] = &["md", "mdc", "mdx", "markdown", "txt"];
/// Endings that are spellings of one format, so that docs which show one seldom mean to bar the rest.
pub const SAME_FORMAT: [&[&str]; 3] = [&["md", "markdown"], &["yaml", "yml"], &["json", "jsonc"]];
/// The ending of plain text, which most agents take as a rule.
pub const PLAIN_TYPE: &str = "txt";
/// Where a plugin keeps its hooks.
pub const PLUGIN_HOOKS: &str = "/hooks/hooks.json";
/// The ending of rule files, whose frontmatter is only like YAML.
pub const LOOSE_TYPE: &str = "mdc";

/// The key that holds the hooks, and within an event's entry, its handlers.
pub const HOOKS: &str = "hooks";
/// The keys of which a hook's entry has at least one.
pub const HANDLER_KEYS: &[&str] = &["hooks", "command", "type", "matcher", "bash", "prompt"];
/// The key that holds the command of a hook or of a local server.
pub const COMMAND: &str = "command";
/// The keys that say what a hook does, in place of a command.
pub const ACTION_KEYS: &[&str] = &["hooks", "prompt", "url", "bash", "powershell"];
/// The key that lists the events, where a file is one hook.
pub const EVENT_LIST: &str = "events";
/// The keys that name the event, where hooks are one flat list.
pub const EVENT_KEYS: &[&str] = &["event", EVENT_LIST, "on", "trigger", "type"];
/// The values of `type` that say how a hook runs, and not when.
pub const HANDLER_TYPES: &[&str] = &["command", "prompt", "agent", "http"];
/// The key that narrows an event.
pub const MATCHER: &str = "matcher";

/// The keys that hold MCP servers.
pub const SERVER_KEYS: &[&str] = &["mcpServers", "mcp_servers", "mcp-servers", "servers", "mcp"];
/// The key that holds a remote server's address.
pub const URL: &str = "url";
/// The keys that say where a server is.
pub const ADDRESS_KEYS: &[&str] = &[COMMAND, URL, "httpUrl", "serverUrl"];
/// The keys that say how a server is reached.
pub const TRANSPORT_KEYS: &[&str] = &["type", "transport"];
/// The keys that only a local server has.
pub const LOCAL_KEYS: &[&str] = &["args", "cwd", "envFile"];

/// The protocol's name for a local server's transport, and one for a remote server's.
pub const LOCAL_TRANSPORT: &str = "stdio";
pub const REMOTE_TRANSPORT: &str = "sse";

/// The fields that the body of a Markdown file stands for.
pub const BODY_FIELDS: &[&str] =
    &["prompt", "template", "instructions", "system_prompt", "content"];
/// The keys whose values are the user's own, whatever samples the docs give.
pub const FREE_KEYS: &[&str] =
    &["model", "name", "description", COMMAND, "cmd", "args", URL, "match", MATCHER];
/// The words that, after "required", limit it to some files.
pub const CONDITIONS: &[&str] = &["for", "if", "when", "unless", "only"];
/// How the name of a field that lists tools ends, in lower case.
pub const TOOLS_ENDING: &str = "tools";
/// How the name of a tool that a server provides starts, in lower case.
pub const SERVER_TOOL_START: &str = "mcp";

/// The placeholders for all of a command's arguments.
pub const ALL_ARGUMENTS: [&str; 2] = ["$ARGUMENTS", "{{args}}"];
/// How a placeholder that asks for a named input starts.
pub const NAMED_INPUT: &str = "${input:";
/// What stands for the user's own word in a documented placeholder.
pub const ANY_NAME: &str = "<name>";
