//! JSON that is small, and still differs by lines under version control.

use serde::Serialize;

/// Compact JSON, with a new line before each object whose first key is one of these.
pub(crate) fn json_lines(value: &impl Serialize, first_keys: &[&str]) -> String {
    let json = serde_json::to_string(value).expect("plain data");
    let (mut lines, mut written) = (String::with_capacity(json.len() + json.len() / 32), 0);
    // Inside a string a quote is escaped, so a key is found only where an object starts.
    for at in memchr::memmem::find_iter(json.as_bytes(), "{\"") {
        let is_key = |key: &&str| {
            json[at + 2..].strip_prefix(key).is_some_and(|rest| rest.starts_with("\":"))
        };
        if first_keys.iter().any(is_key) {
            lines.extend([&json[written..at], "\n"]);
            written = at;
        }
    }
    lines + &json[written..] + "\n"
}
