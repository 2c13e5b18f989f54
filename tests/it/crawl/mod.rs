//! Reading folders, crawl files, sites and repositories, and refusing to judge bad ones.

mod absent;
mod citizenship;
mod command;
mod dead_ends;
mod discovery;
mod faults;
mod files;
mod github;
mod limits;
mod partials;
mod properties;
mod rescan;
pub mod site;
mod stand_ins;
pub mod wire;
mod wren;
