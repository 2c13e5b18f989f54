//! `platspec man`.

use platspec::outcome::Exit;

use super::Global;

#[derive(Debug, clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        todo!("{global:?}")
    }
}
