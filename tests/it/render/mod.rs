//! Tests of reading and rendering specs, tables and the status page.

mod reading;
