//! Tests of `crawl`.
