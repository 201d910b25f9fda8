//! post.list, post.create, post.delete and post.delete_many.

use super::prelude::*;
use crate::schema::time;

const POST: &str = r#"p.id, location_id, title AS location_title, topic_type, summary, state,
    content -> 'event' AS "event:json", content -> 'offer' AS "offer:json",
    content -> 'call_to_action' AS "call_to_action:json", coalesce(content -> 'media_urls', '[]') AS "media_urls:json",
    batch_id, scheduled_at AS "scheduled_time:time", created_at AS "create_time:time""#;
const FROM: &str = "FROM posts p JOIN locations l ON l.id = location_id";
const HOUR_SECONDS: i64 = 3600;

pub fn list(call: &Call, input: post_list::Input) -> Answer<post_list::Output> {
    let mut params = params(call, &call.target(input.location_id, input.group_id)?);
    if let Some(id) = &input.batch_id
        && !locations_of_batch(call, id)?.into_iter().any(|location| call.locations.has(location))
    {
        return Err(Refusal::not_found("batch_id", id.as_str()));
    }
    let (since, until) = call.db.seconds_of(input.since, input.until);
    (params["since"], params["until"]) = (since.into(), until.into());
    let sql = format!(
        "SELECT {POST}, created_at AS _1, p.id AS _2 {FROM}
         WHERE location_id {IN_LOCATIONS} AND (created_at BETWEEN :since AND :until OR scheduled_at BETWEEN :since AND :until)
           AND (:batch_id IS NULL OR batch_id = :batch_id) AND (:state IS NULL OR state = :state)
           AND (:topic_type IS NULL OR topic_type = :topic_type)"
    );
    Ok(post_list::Output { posts: call.page(&sql, Descending(2), &params)? })
}

pub fn plan_create(call: &Call, input: post_create::Input) -> Answer<Plan> {
    if input.post.scheduled_time.as_ref().map(instant).transpose()?.is_some_and(|time| time <= call.now()) {
        let message = call.say("未来の日時を指定してください。", "It must be in the future.");
        return Err(Refusal::invalid("input.post.scheduled_time", message));
    }
    let content = serde_json::to_value(&input.post)?;
    let mut plan = Plan::new(&input.post.summary);
    for location in input.location_ids.iter().flatten() {
        plan.add(call, *location, Action::CreatePost { post_id: None, content: content.clone() })?;
    }
    let sql = "SELECT value FROM json_each(:locations)
               WHERE EXISTS (SELECT 1 FROM posts WHERE location_id = value AND created_at > :since)";
    let recently = json!({"locations": input.location_ids, "since": call.now().as_second() - HOUR_SECONDS});
    for location in call.db.column(sql, &recently)? {
        plan.warn(Some(location), call.say("前回の投稿から1時間未満です。", "Its last post is less than an hour old."));
    }
    Ok(plan)
}

pub fn plan_delete(call: &Call, input: post_delete::Input) -> Answer<Plan> {
    plan_deletions(call, "posts", &[input.post_id])
}

pub fn delete(call: &Call, plan: &Plan) -> Answer<post_delete::Output> {
    let sql = format!("SELECT {POST} {FROM} WHERE p.id = :post_id");
    let previous: post_delete::OutputPrevious = call.db.one(&sql, &params(call, &[]))?;
    plan.run(call)?;
    let (post_id, location_id, location_title) = (previous.id, previous.location_id, previous.location_title.clone());
    let deleted_at = DateTime(time::show(call.now(), call.db.zone));
    Ok(post_delete::Output { post_id, location_id, location_title, deleted_at, previous })
}

pub fn plan_delete_many(call: &Call, input: post_delete_many::Input) -> Answer<Plan> {
    let Some(batch_id) = input.batch_id else {
        return plan_deletions(call, "posts", &input.post_ids.unwrap_or_default());
    };
    let batch = json!({"batch_id": batch_id});
    let locations = locations_of_batch(call, &batch_id)?;
    if locations.is_empty() || !locations.iter().all(|location| call.locations.has(*location)) {
        return Err(Refusal::new(ErrorCode::NotFound, batch));
    }
    let posts = call.db.column("SELECT id FROM posts_and_unsent WHERE batch_id = :batch_id ORDER BY id", &batch)?;
    if posts.is_empty() {
        let message = call.say("このバッチの投稿はもう残っていません。", "None of this batch's posts is left.");
        return Err(Refusal::saying(ErrorCode::NotFound, message, batch));
    }
    plan_deletions(call, "posts_and_unsent", &posts)
}

/// None, unless the batch is one of post.create.
fn locations_of_batch(call: &Call, id: &str) -> Answer<Vec<i64>> {
    call.db
        .column("SELECT location_id FROM batch_items WHERE batch_id = :id AND kind = 'create_post'", &json!({"id": id}))
}

fn plan_deletions(call: &Call, table: &str, ids: &[i64]) -> Answer<Plan> {
    let sql = format!("SELECT location_id, content ->> 'summary' AS summary FROM {table} WHERE id = :id");
    let posts = ids.iter().map(|id| find(call, &sql, "post_id", *id)).collect::<Answer<Vec<Value>>>()?;
    let mut plan = Plan::new(posts.first().and_then(|post| post["summary"].as_str()).unwrap_or_default());
    for (post, id) in posts.iter().zip(ids) {
        plan.add(call, location_of(post), Action::DeletePost { post_id: *id })?;
    }
    Ok(plan)
}
