//! `{{location.title}}` and what only looks like it.

use serde_json::{Value, json};

use super::{refusal, sent, warns};
use crate::harness::World;

fn post(summary: &str) -> Value {
    json!({"location_ids": [1], "post": {"summary": summary}})
}

fn with_link(url: &str) -> Value {
    json!({"location_ids": [1], "post": {"summary": "夏", "call_to_action": {"action_type": "BOOK", "url": url}}})
}

#[tokio::test]
async fn a_placeholder_reaches_mappy_in_one_spelling() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for typed in [
        "{{location.title}}",
        "{{ location.title }}",
        "｛｛ｌｏｃａｔｉｏｎ．ｔｉｔｌｅ｝｝",
        "｛｛　Location.Title　｝｝",
    ] {
        let seen = sent(&world, &client, "post.create", post(&format!("（{typed}）ＯＰＥＮ"))).await;
        assert_eq!(seen.body["input"]["post"]["summary"], "（{{location.title}}）ＯＰＥＮ");
    }
    for (typed, link) in [
        ("{{location.website}}", "{{location.website}}"),
        (
            " ｛｛location.website｝｝/予約?s={{ location.code }}",
            "{{location.website}}/%E4%BA%88%E7%B4%84?s={{location.code}}",
        ),
        ("https://{{location.code}}.example.com", "https://{{location.code}}.example.com"),
        ("https://例え.jp/店/{{location.code}}", "https://xn--r8jz45g.jp/%E5%BA%97/{{location.code}}"),
    ] {
        let seen = sent(&world, &client, "post.create", with_link(typed)).await;
        assert_eq!(seen.body["input"]["post"]["call_to_action"]["url"], link);
    }
}

#[tokio::test]
async fn any_other_is_refused_with_those_that_the_field_takes() {
    let world = World::with(&["--language", "en"]).await;
    let client = world.client("owner").await;
    let list = "{{location.title}}, {{location.code}}, {{location.address}}, {{location.website}}";
    for unknown in ["{{store}}", "｛｛店名｝｝", "{{review.name}}", "{{}}"] {
        let expected = format!("{unknown} would not be filled in. The placeholders here are {list}.");
        assert_eq!(
            refusal(&client, "post.create", post(&format!("夏{unknown}"))).await,
            format!("post.summary: {expected}")
        );
        for link in [unknown.to_owned(), format!("https://example.com/店/{unknown}")] {
            assert_eq!(
                refusal(&client, "post.create", with_link(&link)).await,
                format!("post.call_to_action.url: {expected}")
            );
        }
    }
    let reply = refusal(&client, "review.reply", json!({"review_id": 1, "reply": "{{name}}様"})).await;
    assert!(reply.ends_with(&format!("{list}, {{{{review.name}}}}.")), "{reply}");
    let template =
        refusal(&client, "review.template.create", json!({"name": "お礼", "body": "{{review.name}}様"})).await;
    assert!(template.starts_with("body: ") && template.contains("takes no placeholder"), "{template}");
    for link in ["{{location.code}}", "javascript:{{location.website}}", "https://example.com/a b/{{location.code}}"] {
        assert!(refusal(&client, "post.create", with_link(link)).await.starts_with("post.call_to_action.url"));
    }
    assert!(world.mappy.requests().is_empty());
    // A read searches for whatever it is given.
    assert_eq!(client.data("location.list", json!({"q": "{{store}}"})).await["locations"], json!([]));
}

#[tokio::test]
async fn a_length_counts_a_placeholder_as_the_least_that_it_could_become() {
    let world = World::start().await;
    let client = world.client("owner").await;
    let reply = |chars: usize| json!({"review_id": 1, "reply": "あ".repeat(chars) + "{{review.name}}"});
    let summary = |chars: usize| post(&("あ".repeat(chars) + "{{location.title}}"));
    sent(&world, &client, "review.reply", reply(1365)).await;
    sent(&world, &client, "post.create", summary(1499)).await;
    assert!(refusal(&client, "review.reply", reply(1366)).await.contains("4096"));
    assert!(refusal(&client, "post.create", summary(1500)).await.contains("1500"));
}

#[tokio::test]
async fn what_only_looks_like_one_draws_a_warning() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for text in
        ["{店名}より", "○○店より", "〇〇様", "【店舗名】", "{location.title}", "{{location.title}", "[Store name]"]
    {
        assert!(warns(&client, "post.create", post(text), "as it stands").await, "{text}");
    }
    assert!(warns(&client, "post.create", with_link("https://example.com/{店名}"), "as it stands").await);
    for text in ["{{location.title}}より", "【お知らせ】渋谷店", "○ 予約可 × 不可", "{^_^}", "XXLサイズ"]
    {
        assert!(!warns(&client, "post.create", post(text), "as it stands").await, "{text}");
    }
}

#[tokio::test]
async fn a_replacement_keeps_its_spaces_and_may_be_empty() {
    let world = World::start().await;
    let client = world.client("owner").await;
    for replace in [json!({"find": " (仮) ", "with": ""}), json!({"find": "、", "with": " "})] {
        let seen = sent(&world, &client, "post.update", json!({"post_ids": [1], "replace": replace})).await;
        assert_eq!(seen.body["input"]["replace"], replace);
    }
    for (replace, path) in [
        (json!({"find": "", "with": "夏"}), "replace.find"),
        (json!({"find": "夏"}), "replace.with"),
        (json!({"find": "夏", "with": null}), "replace.with"),
        (json!({"find": "夏", "with": "null"}), "replace.with"),
    ] {
        assert!(refusal(&client, "post.update", json!({"post_ids": [1], "replace": replace})).await.starts_with(path));
    }
}
