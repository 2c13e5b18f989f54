//! The scheduled job: turns a scan into a commit, a pull request or an issue.
