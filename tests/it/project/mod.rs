//! The commands from end to end, on the docs of Heron, a made-up agent.

mod age;
mod compare;
mod contract;
mod corrections;
mod credentials;
mod drift;
mod drift_on_text;
mod facts;
mod formatters;
mod gald3r;
mod heron;
mod interruptions;
mod ledger;
mod many;
mod own_files;
mod ownership;
mod properties;
mod review;
mod root;
mod settings;
mod snapshot_file;
mod story;
mod unclosed;
mod usage;
mod vendor_text;
mod writes;
