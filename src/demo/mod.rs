//! The whole job, offline, on an embedded sample site.

mod sample;
mod server;

pub use sample::Sample;
pub use server::Server;
