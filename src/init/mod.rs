//! Starts a project.
