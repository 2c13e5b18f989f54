//! Pages of every format, read into documents.

mod corpus;
mod html;
mod limits;
mod markdown;
mod mutations;
mod origins;
mod plain;
mod promises;
mod sketch;
mod skim;
mod source;
mod unread;
