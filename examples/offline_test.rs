//! An integrator's offline test: is all that our installer relies on still documented?
//!
//! Run it in a project with a committed snapshot of Junie: `cargo run --example offline_test`.
//! In your own crate, make `main` a `#[test]`.

const RELIED_ON: [&str; 3] = ["hook_event:Stop", "field:agents:model", "path:skills:.junie/skills"];

fn main() -> platspec::Result<()> {
    let junie = platspec::Project::open(".")?.edition("junie")?;
    for fact in RELIED_ON {
        assert!(junie.documents(fact), "Junie's docs no longer state {fact}");
    }
    Ok(())
}
