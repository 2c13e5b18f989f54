//! platspec keeps a `PLATFORM_SPEC.md` true to a coding agent's docs.
//!
//! Start at [`Project`], whose methods are the commands. An integrator's own test needs only the
//! [`Edition`] in a committed snapshot, and no network:
//!
//! ```no_run
//! let junie = platspec::Project::open(".")?.edition("junie")?;
//! assert!(junie.documents("hook_event:Stop"));
//! assert!(junie.documents("path:skills:.junie/skills"));
//! # Ok::<(), platspec::Error>(())
//! ```
//!
//! A command's result is in [`outcome`]. It holds [`finding`]s, and the [`fact`]s and [`rating`]s
//! of an [`edition`].

#![warn(missing_docs)]

mod check;
mod compare;
mod crawl;
mod demo;
mod drift;
mod environment;
mod extract;
mod init;
mod language;
mod model;
mod page;
mod pipeline;
mod project;
mod propose;
mod render;
mod report;
mod snapshot;
mod spec;
mod store;
mod threads;
mod verify;

pub use edition::Edition;
pub use error::{Error, Result};
use model::error;
pub use model::selector::Selector;
pub use model::{edition, fact, finding, outcome, rating, time};
pub use pipeline::{CheckOptions, Docs, RenderOptions, ScanOptions};
pub use project::Project;

/// The stages, for platspec's own binary, tests, benchmarks and fuzz targets. Any release can
/// change them.
#[doc(hidden)]
pub mod internals {
    macro_rules! stages {
        ($($stage:ident)+) => { $(pub mod $stage { pub use crate::$stage::*; })+ };
    }
    stages! { check crawl demo extract init language model page propose render report snapshot spec verify }
}
