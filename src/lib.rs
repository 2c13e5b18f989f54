//! platspec keeps a `PLATFORM_SPEC.md` true.

pub mod crawl;
pub mod demo;
pub mod drift;
pub mod edition;
mod error;
pub mod extract;
pub mod fact;
pub mod finding;
pub mod init;
pub mod language;
pub mod outcome;
pub mod page;
pub mod pipeline;
pub mod project;
pub mod propose;
pub mod rating;
pub mod render;
pub mod report;
pub mod snapshot;
pub mod spec;
mod store;
pub mod time;
pub mod verify;

pub use edition::Edition;
pub use error::{Error, Result};
pub use project::Project;
