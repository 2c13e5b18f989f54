//! Paths as writers spell them, brought to one form: from the project root or the home folder,
//! with forward slashes, cut before the first placeholder.

use crate::fact::Scope;

/// A normalised path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Such as `.tool/agents`, `~/.tool/agents`, `/etc/tool` or, under a variable that the
    /// docs may define elsewhere, `$TOOL_HOME/agents`.
    pub path: String,
    /// What was cut off: `<name>/SKILL.md`, `*.md`, or `/` for a trailing slash. Else empty.
    pub rest: String,
    /// Whether it was written from an explicit root, such as `./` or `<project>/`.
    pub rooted: bool,
}

impl Place {
    /// Reads a term as a path. A URL, a command, an option or a plain word is none.
    pub fn parse(term: &str) -> Option<Self> {
        let term = term.trim().trim_matches(['"', '\'']);
        if !term.contains(['/', '\\', '.']) || term.len() > 200 || term.contains("://") {
            return None;
        }
        let mut term = term.replace('\\', "/");
        if term.contains('%') {
            term = term.replace("%/USERPROFILE", "%USERPROFILE").replace("%.", "%/.");
        }
        let segments: Vec<&str> = term.split('/').filter(|segment| !segment.is_empty()).collect();
        let (root, skipped) = root(&segments, term.starts_with('/'))?;
        let segments = &segments[skipped..];
        let kept = segments.iter().take_while(|segment| !is_placeholder(segment)).count();
        let (kept, cut) = segments.split_at(kept);
        let spaced = !root.is_empty() && kept.len() > 1;
        let plain = |c: char| c.is_alphanumeric() || "._-+".contains(c) || spaced && c == ' ';
        let named = |segment: &&str| {
            segment.chars().all(plain)
                && !segment.starts_with(['-', ' '])
                && !segment.contains(" -")
        };
        let alone = skipped == 0 && segments.len() == 1 && !term.ends_with('/');
        if kept.is_empty() || !kept.iter().all(named) || kept.contains(&"..") {
            return None;
        }
        if alone && (term.starts_with('/') || !is_file_name(kept[0]) && !is_dotted(kept[0])) {
            return None;
        }
        let slash = if cut.is_empty() && term.ends_with('/') { "/" } else { "" };
        Some(Self {
            path: root + &kept.join("/"),
            rest: cut.join("/") + slash,
            rooted: skipped > 0,
        })
    }

    /// Whose files it holds; none under a variable.
    pub fn scope(&self) -> Option<Scope> {
        scope(&self.path)
    }

    /// Its last segment.
    pub fn leaf(&self) -> &str {
        leaf(&self.path)
    }
}

/// Whose files a normalised path holds; none under a variable.
pub fn scope(path: &str) -> Option<Scope> {
    match path.as_bytes() {
        [b'$', ..] => None,
        [b'~', ..] => Some(Scope::User),
        [b'/', ..] | [_, b':', ..] => Some(Scope::System),
        _ => Some(Scope::Project),
    }
}

/// The last segment of a normalised path.
pub fn leaf(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether `path` lies below `folder`.
pub fn is_under(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The extension of a file name that is one.
pub fn extension(name: &str) -> Option<&str> {
    const KNOWN: &str = "md mdc mdx markdown txt json jsonc json5 jsonl yaml yml toml xml ini conf \
        cfg env sh bash zsh ps1 bat cmd py js mjs cjs ts tsx jsx rb go rs kt java log db sqlite \
        lock html css sql csv png svg pdf zip exe pem key prompt rules hook";
    let (stem, extension) = name.rsplit_once('.')?;
    let mut all = KNOWN.as_bytes().split(|&byte| byte == b' ');
    let known = all.any(|known| known.eq_ignore_ascii_case(extension.as_bytes()));
    (known && !stem.is_empty()).then_some(extension)
}

/// Whether a name is that of a Markdown file in capitals, as instruction files are.
pub fn is_capital_markdown(name: &str) -> bool {
    let stem = name.strip_suffix(".md").and_then(|stem| stem.split('.').next()).unwrap_or_default();
    stem.len() > 2 && stem.bytes().all(|b| b.is_ascii_uppercase() || b == b'_' || b == b'-')
}

/// Whether an extension is that of a settings file.
pub fn holds_data(extension: &str) -> bool {
    matches!(extension, "json" | "jsonc" | "json5" | "yaml" | "yml" | "toml")
}

/// Whether a path is that of a settings file.
pub fn is_data_file(path: &str) -> bool {
    extension(path).is_some_and(holds_data)
}

fn is_file_name(name: &str) -> bool {
    extension(name).is_some()
}

/// `.toolrules`, but not the extension `.md`.
fn is_dotted(name: &str) -> bool {
    let word = name.strip_prefix('.').is_some_and(|n| n.starts_with(|c: char| c.is_alphabetic()));
    word && (name.len() > 5 || !is_file_name(&format!("x{name}"))) && name != ".jsonc"
}

/// The normal form of the path's start, and how many segments that stands for.
fn root(segments: &[&str], absolute: bool) -> Option<(String, usize)> {
    let first = *segments.first()?;
    let name = first.trim_start_matches("$env:").trim_matches(|c: char| !c.is_alphanumeric());
    let lower = name.to_ascii_lowercase();
    let variable =
        first.starts_with(['$', '%']) || name.ends_with("_HOME") || name.ends_with("_DIR");
    let drive = first.len() == 2 && first.ends_with(':');
    let home = |at: usize| segments.get(at).is_some_and(|s| ["Users", "home"].contains(s));
    let project = ["project", "workspace", "repo", "worktree", "cwd", "pwd", "root"]
        .iter()
        .any(|w| lower.contains(w));
    let (root, skipped) = match lower.as_str() {
        _ if first == "~" => ("~/", 1),
        _ if first == "." => ("", 1),
        _ if absolute && home(0) && segments.len() > 2 => ("~/", 2),
        _ if drive && home(1) && segments.len() > 3 => ("~/", 3),
        "path" if segments.get(1) == Some(&"to") => {
            let under_project = segments.get(3).is_some_and(|segment| segment.starts_with('.'));
            return under_project.then(|| (String::new(), 3));
        }
        _ if absolute => ("/", 0),
        _ if drive => return Some((format!("{}/", first.to_uppercase()), 1)),
        "home" | "userprofile" | "homedir" | "user-home" | "user_home" | "userhome"
            if name != first =>
        {
            ("~/", 1)
        }
        "xdg_config_home" => ("~/.config/", 1),
        _ if segments.len() == 1 || first.ends_with('~') => ("", 0),
        _ if project && !first.starts_with('.') && !lower.contains("plugin") => {
            let stands_in = name != first || is_placeholder(first) || segments[1].starts_with('.');
            ("", usize::from(stands_in))
        }
        _ if variable => return Some((format!("${name}/"), 1)),
        _ if first == "**" => ("", 1),
        _ => ("", 0),
    };
    Some((root.to_owned(), skipped))
}

/// A glob, a name in brackets, or a stand-in such as `my-skill` or `NAME`.
pub fn is_placeholder(segment: &str) -> bool {
    let stem = segment.split('.').next().unwrap_or_default();
    let lower = stem.to_ascii_lowercase().replace('_', "-");
    segment.contains(['*', '<', '{', '[', '$', '%', '…'])
        || segment == "..."
        || ["my-", "your-"].iter().any(|start| lower.starts_with(start))
        || lower.ends_with("-name")
        || lower == "name"
        || stem == segment
            && stem.len() > 1
            && stem.bytes().all(|b| b.is_ascii_uppercase() || b == b'_')
}
