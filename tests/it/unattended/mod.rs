//! Tests of `unattended`.
