//! A project on disk: its settings, its platforms and where their files are.
