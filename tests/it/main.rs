//! The integration tests, in one binary. They need no network beyond loopback.

mod check;
mod crawl;
mod demo;
mod extract;
mod language;
mod layers;
mod page;
mod project;
mod render;
mod report;
mod sandbox;
mod unattended;
mod verify;
