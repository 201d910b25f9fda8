// A call of each tool that can need confirmation, large enough to need it, with words that its page must show.

import { call } from "../clients/connect.mjs";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const site = "https://salon.example";

/** `results` has, by tool, the `data` of each call so far. */
export async function* writes(client, results) {
  const rows = async (name, input, list) => (await call(client, name, input)).data[list];
  const reviews = (has_reply, limit) =>
    rows("review_list", { has_reply, limit, since: "2020-01-01", allow_long_range: true }, "reviews");
  // The tools for one object need confirmation once enough calls have added up.
  const addUp = async (name, inputs) => {
    for (const input of inputs.slice(0, -1)) {
      if ((await call(client, name, { ...input, dry_run: true })).data.approval_url) return input;
      await call(client, name, input);
    }
    return inputs.at(-1);
  };

  const post = {
    topic_type: "EVENT",
    summary: "春のヘッドスパ体験会を開きます。\n初めての方は 20% オフです。ご予約をお待ちしております。",
    event: { title: "春のヘッドスパ体験会", start_time: "2035-03-01T10:00", end_time: "2035-03-31T19:00" },
    call_to_action: { action_type: "BOOK", url: `${site}/book` },
    media_urls: [`${site}/images/spring.jpg`],
  };
  yield {
    name: "post_create",
    input: { location_ids: range(1, 100), post },
    shows: ["100 店舗", "2035年3月1日(木) 10:00", post.summary, "すぐに Google に公開"],
    ends: "partial",
  };

  const { batch_id } = results.get("post_create");
  // Two stores failed, and these three bring the count to five.
  await call(client, "post_create", { location_ids: range(112, 114), post: { summary: "営業中です。" } });
  yield { name: "batch_retry", input: { batch_id }, shows: ["投稿 2 件を公開"], ends: "failed" };
  const replace = { find: "20%", with: "30%" };
  yield { name: "post_update", input: { batch_id, replace }, shows: ["件を修正", "30% オフ"] };

  const media = [{ source_url: `${site}/images/front.jpg`, category: "COVER", description: "新しい外観" }];
  yield {
    name: "media_upload",
    input: { location_ids: range(1, 100), media },
    shows: ["カバー写真", "店舗ごとに異なります", media[0].source_url],
    ends: "partial",
  };

  const changes = {
    phone_numbers: ["03-0000-1111"],
    regular_hours: { periods: ["TUESDAY", "SATURDAY"].map((day) => ({ day, open: "09:00", close: "19:00" })) },
    clear: ["website_uri"],
  };
  yield {
    name: "location_update",
    input: { location_id: 1, changes },
    shows: ["変更前", "03-0000-1111", "定休日になります", "削除"],
  };

  const descriptions = range(1, 6).map((location_id) => ({
    location_id,
    changes: { description: `開店 ${location_id} 周年を迎えました。` },
  }));
  yield { name: "location_update_many", input: { items: descriptions }, shows: ["それぞれ異なる内容", "開店 6 周年"] };

  const holiday = { location_ids: range(1, 30), from: "2034-12-30", to: "2035-01-03", closed: true };
  yield { name: "location_hours_set", input: holiday, shows: ["30 店舗", "2035年1月3日(水)", "休業"] };
  const undo = { batch_id: results.get("location_hours_set").batch_id };
  yield { name: "activity_undo", input: undo, shows: ["30 店舗の情報を変更", "通常の営業時間に戻ります"] };

  const thanks = (review) => ({
    review_id: review.id,
    reply: `${review.location_title}へのご来店、ありがとうございました。またのお越しをお待ちしております。`,
  });
  const accepted = (review) => ![37, 74, 111].includes(review.location_id);
  const replies = (await reviews(false, 100)).filter((review) => accepted(review) && !review.reply_state).map(thanks);
  yield {
    name: "review_reply_many",
    input: { replies },
    shows: ["件を公開", "★", ...replies.map(({ reply }) => reply)],
  };

  const answered = (await reviews(true, 100)).filter(accepted);
  const rewritten = await addUp(
    "review_reply",
    answered
      .slice(0, 20)
      .map((review) => ({ review_id: review.id, reply: "いつもありがとうございます。", overwrite: true })),
  );
  yield { name: "review_reply", input: rewritten, shows: ["置き換え", rewritten.reply] };

  const posts = (
    await Promise.all([101, 102].map((location_id) => rows("post_list", { location_id }, "posts")))
  ).flat();
  yield {
    name: "post_delete_many",
    input: { post_ids: posts.slice(1, 6).map(({ id }) => id) },
    shows: ["削除", posts[1].summary],
  };

  const removal = await addUp(
    "review_reply_delete",
    answered.slice(20, 25).map(({ id }) => ({ review_id: id })),
  );
  yield { name: "review_reply_delete", input: removal, shows: ["削除", "★"] };
  yield { name: "post_delete", input: { post_id: posts[0].id }, shows: ["削除", posts[0].summary] };

  const photo = (await rows("media_list", { location_id: 10 }, "media")).find(({ source }) => source === "owner");
  yield { name: "media_delete", input: { media_id: photo.id }, shows: ["削除", photo.url] };
}
