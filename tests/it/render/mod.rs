//! Tests of reading and rendering specs, tables and the status page.

mod new_spec;
mod quill;
mod reading;
