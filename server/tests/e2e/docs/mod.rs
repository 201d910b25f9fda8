//! The docs site in Chromium, as the demo serves it.

use crate::programs::{Demo, node, output};

#[tokio::test]
async fn the_site_works_in_chromium() {
    let demo = Demo::start(&[]).await;
    print!("{}", output(node("docs/site.mjs").arg(&demo.origin)).await);
}
