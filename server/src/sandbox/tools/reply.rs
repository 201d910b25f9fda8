//! Replies to reviews, and templates for them.

use super::prelude::*;
use crate::sandbox::writes::Review;

const TEMPLATE: &str = "id, name, body, min_rating, max_rating";

/// One out of reach counts as not found.
fn review(call: &Call, id: i64) -> Answer<Review> {
    let review = Review::find(call.db, id)?;
    if call.locations.has(review.location_id) { Ok(review) } else { Err(Refusal::not_found("review_id", id)) }
}

pub fn plan_one(call: &Call, input: review_reply::Input) -> Answer<Plan> {
    let review_reply::Input { review_id, reply: text, overwrite, .. } = input;
    let review = review(call, review_id)?;
    if let Some(reply) = review.public_reply().filter(|_| !overwrite) {
        return Err(Refusal::new(ErrorCode::ReplyExists, json!({"review_id": review_id, "reply": reply})));
    }
    let mut plan = Plan::new(&text);
    plan.add(call, review.location_id, Action::Reply { review_id, text, overwrite })?;
    Ok(plan)
}

pub fn reply(call: &Call, plan: &Plan) -> Answer<review_reply::Output> {
    let sql = r#"SELECT id AS review_id, :reply AS reply_comment, :now AS "reply_at:time", reply AS previous_reply
                 FROM reviews WHERE id = :review_id"#;
    let answer = call.db.one(sql, &params(call, &[]))?;
    plan.run(call).map(|()| answer)
}

pub fn plan_many(call: &Call, input: review_reply_many::Input) -> Answer<Plan> {
    let mut plan = Plan::new(input.replies.first().map_or("", |first| &first.reply));
    for item in input.replies {
        let (review_id, overwrite) = (item.review_id, input.overwrite);
        let review = review(call, review_id)?;
        plan.add(call, review.location_id, Action::Reply { review_id, text: item.reply, overwrite })?;
        if !overwrite && review.public_reply().is_some() {
            let ja = format!("口コミ {review_id} は返信済みのため、そのままにします。");
            let en = format!("Review {review_id} has a reply already, which stays.");
            plan.warn(Some(review.location_id), call.say(&ja, &en));
        }
    }
    Ok(plan)
}

pub fn plan_delete(call: &Call, input: review_reply_delete::Input) -> Answer<Plan> {
    let review_id = input.review_id;
    let review = review(call, review_id)?;
    let Some(reply) = &review.reply else {
        let message = call.say("この口コミには返信がありません。", "This review has no reply.");
        return Err(Refusal::saying(ErrorCode::NotFound, message, json!({"review_id": review_id})));
    };
    let mut plan = Plan::new(reply);
    plan.add(call, review.location_id, Action::DeleteReply { review_id })?;
    Ok(plan)
}

pub fn delete(call: &Call, plan: &Plan) -> Answer<review_reply_delete::Output> {
    let sql = r#"SELECT id AS review_id, :now AS "deleted_at:time", reply AS previous_reply FROM reviews WHERE id = :review_id"#;
    let answer = call.db.one(sql, &params(call, &[]))?;
    plan.run(call).map(|()| answer)
}

pub fn templates(call: &Call, input: review_template_list::Input) -> Answer<review_template_list::Output> {
    let sql = format!(
        "SELECT {TEMPLATE}, id AS _1 FROM reply_templates
         WHERE tenant_id = :tenant AND (:q IS NULL OR has_words(name || ' ' || body, :q))
           AND (:rating IS NULL OR :rating BETWEEN coalesce(min_rating, 1) AND coalesce(max_rating, 5))"
    );
    let params = json!({"tenant": call.account()?.tenant_id, "q": input.q, "rating": input.rating});
    Ok(review_template_list::Output { templates: call.page(&sql, Ascending(1), &params)? })
}

pub fn plan_template(_: &Call, input: review_template_create::Input) -> Answer<Plan> {
    let mut plan = Plan::new(&input.name);
    plan.change(&[], "reply_template", Value::Null, json!(review_template_create::Input { user_id: None, ..input }));
    Ok(plan)
}

pub fn create_template(call: &Call, _: &Plan) -> Answer<review_template_create::Output> {
    let mut params = params(call, &[]);
    params["tenant"] = call.account()?.tenant_id.into();
    let sql = format!(
        "INSERT INTO reply_templates VALUES (NULL, :tenant, :name, :body, :min_rating, :max_rating) RETURNING {TEMPLATE}"
    );
    call.db.one(&sql, &params)
}
