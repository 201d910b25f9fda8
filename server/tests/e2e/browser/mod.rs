//! The pages in headless Chromium. Screenshots are left in target/tmp/screenshots.

use crate::clients::pass_25_minutes;
use crate::harness::World;
use crate::programs::{node, output};

#[tokio::test]
async fn a_person_connects_approves_each_kind_of_write_and_revokes() {
    let world = World::start().await;
    let screenshots = concat!(env!("CARGO_TARGET_TMPDIR"), "/screenshots");
    output(node("browser/pages.mjs").args([&world.url, &pass_25_minutes(&world), screenshots])).await;
}
