//! The commands from end to end, on the docs of Heron, a made-up agent.

mod age;
mod corrections;
mod credentials;
mod drift;
mod facts;
mod gald3r;
mod heron;
mod interruptions;
mod ledger;
mod ownership;
mod properties;
mod settings;
mod snapshot_file;
mod story;
mod usage;
mod vendor_text;
mod writes;
