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
//! Data flows one way through the modules:
//!
//! | Stage | Modules |
//! |---|---|
//! | Read the docs | [`crawl`], [`page`] |
//! | Find the facts | [`language`], [`extract`], giving an [`edition`] of [`fact`]s and [`rating`]s |
//! | Compare | [`drift`] with the last [`snapshot`], [`verify`] with a [`spec`]'s prose, [`check`] with shipped files |
//! | Write | [`render`] for specs and tables, [`report`] for an [`outcome`] and its [`finding`]s |
//! | Put it together | [`project`], [`pipeline`], [`propose`], [`init`], [`demo`], [`time`] |

#![warn(missing_docs)]

pub mod check;
pub mod crawl;
pub mod demo;
pub mod drift;
pub mod extract;
pub mod init;
pub mod language;
pub mod model;
pub mod page;
pub mod pipeline;
pub mod project;
pub mod propose;
pub mod render;
pub mod report;
pub mod snapshot;
pub mod spec;
mod store;
mod threads;
pub mod verify;

pub use edition::Edition;
pub use error::{Error, Result};
use model::error;
pub use model::{edition, fact, finding, outcome, rating, time};
pub use project::Project;
