//! The plain data that every other module shares. It imports nothing of theirs.

pub(crate) mod address;
mod attribute;
pub(crate) mod camel_case;
pub mod change;
pub mod claim;
pub(crate) mod digest;
pub mod doubt;
pub mod edition;
pub(crate) mod error;
pub(crate) mod excerpt;
pub mod fact;
pub(crate) mod file_name;
pub mod finding;
pub(crate) mod json_lines;
pub mod kind;
pub(crate) mod lines;
pub mod link;
mod named;
pub(crate) mod nearest;
pub mod origin;
pub mod outcome;
pub mod place;
pub mod rating;
mod rule;
pub mod selector;
pub mod signal;
pub mod time;
