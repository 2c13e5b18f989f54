//! The variables that a CI job sets.

/// A variable's value. An empty one counts as unset, as it does in a workflow.
pub(crate) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
