//! Tests of reading and rendering specs, tables and the status page.

mod contract;
mod existing_spec;
mod new_spec;
mod overrides;
mod properties;
mod quill;
mod reading;
mod status_page;
mod tables;
mod vendor_text;
