//! The whole way from an official MCP client to MariaDB. The .mjs files are the client's side.

use super::site::Site;
use crate::browser::on_phone;
use crate::harness::{BACKEND_SECRET, eventually};
use crate::programs::{mappy_mcp, node, output};

#[tokio::test]
async fn a_person_switches_account_on_a_phone_while_laravel_remembers_the_login() {
    let mut site = Site::start().await;
    let server = site.server("example").await;
    output(&mut on_phone("laravel/switching.mjs", &server.replica.url)).await;
}

#[tokio::test]
async fn an_official_client_signs_in_reads_replies_and_posts() {
    let mut site = Site::start().await;
    let (server, _worker) = (site.server("example").await, site.start_worker());
    let review = output(node("laravel/journey.mjs").arg(format!("{}/mcp", server.replica.url))).await;

    let reply = site.sql(&format!("select reply_comment from mappy_gbp_reviews where id = {review}")).await;
    assert_eq!(reply, ["申し訳ございませんでした。"]);
    let posts = site.sql("select location_id, json_value(content, '$.summary') from mappy_gbp_posts order by 1").await;
    assert_eq!(posts, [1, 2, 3, 4, 5].map(|store| format!("{store}\t春のキャンペーンを始めました。")));
    assert_eq!(site.count("sent_to_google").await, 6);

    // Events are shipped in order, and polling the batch came last.
    eventually("the audit trail", async || {
        (site.count("mcp_audit_events where tool = 'batch.status'").await > 0).then_some(())
    })
    .await;
    let calls = "select tool, result from mcp_audit_events
        where kind = 'tool_call' and principal = 'user:1' and tool <> 'batch.status' order by at_utc, id";
    let reads = ["location.list", "location.get", "ranking.list", "insight.summary", "review.list"]
        .map(|tool| format!("{tool}\tOK"));
    // The page runs the post, and the call with its token gets the result again.
    let writes = ["review.reply\tOK", "post.create\tCONFIRMATION_REQUIRED", "post.create\tOK", "post.create\tOK"]
        .map(String::from);
    assert_eq!(site.sql(calls).await, [&reads[..], &writes].concat());
    for kind in ["authorization", "token_issued", "write_intent", "approval"] {
        assert!(site.count(&format!("mcp_audit_events where kind = '{kind}'")).await > 0, "no {kind} event");
    }

    let mut audit = mappy_mcp();
    audit.args(["audit", "--backend-url", &server.laravel.url, "--backend-secret", BACKEND_SECRET]);
    let found = output(audit.args(["--tool", "review_reply", "--kind", "tool_call", "--json"])).await;
    assert!(found.lines().count() == 1 && found.contains("申し訳ございませんでした。"), "{found}");
}

#[tokio::test]
async fn a_chain_posts_corrects_retries_and_undoes() {
    let mut site = Site::start().await;
    site.sql("update mappy_gbp_locations set website_uri = null where id = 6").await;
    let (server, _worker) = (site.server("example").await, site.start_worker());
    output(node("laravel/chain.mjs").arg(format!("{}/mcp", server.replica.url))).await;

    assert_eq!(
        site.posts().await,
        ["2 新宿店のセール", "3 池袋店のセール", "4 銀座店のセール", "5 上野店のセール", "6 横浜店のセール"]
    );
    let own_link = "json_value(content, '$.call_to_action.url') = concat('https://salon.example.com/', location_id)";
    assert_eq!(site.count(&format!("mappy_gbp_posts where {own_link}")).await, 5);
    assert_eq!(site.count("mappy_gbp_locations where special_hours <> '[]'").await, 0);
    // Six posts, five edits, a website, a deletion, and six listings there and back.
    assert_eq!(site.count("sent_to_google").await, 25);
}
