// A chain's writes, each one call and at most one approval: a post, its typo, its failed location, hours, and undo.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { call, connect } from "../clients/connect.mjs";
import { Person } from "../clients/person.mjs";

const [url] = process.argv.slice(2);
const owner = new Person({ email: "owner@example.com", password: "password" });
const { client } = await connect(url, (page) => owner.consent(page, { write: true }));
await client.listTools();
const data = async (name, input) => (await call(client, name, input)).data;

/** Approves the write if it asks for that, and gives its result or how its batch ended. */
async function write(name, input) {
  const first = await client.callTool({ name, arguments: input });
  let { data: result, error_code, details } = JSON.parse(first.content[0].text);
  if (first.isError) {
    assert.equal(error_code, "CONFIRMATION_REQUIRED", first.content[0].text);
    await owner.approve(details.approval_url);
    result = await data(name, { confirm_token: details.confirm_token });
  }
  // batch_status may be called once a second.
  await setTimeout(1100);
  return result.batch_id ? data("batch_status", { batch_id: result.batch_id, wait_seconds: 25 }) : result;
}

const locations = { all: true };
const call_to_action = { action_type: "BOOK", url: "{{location.website}}" };
const posted = await write("post_create", { locations, post: { summary: "{{location.title}}のセーる", call_to_action } });
const { batch_id } = posted;
assert.deepEqual(posted.failures.map((failure) => [failure.location_id, failure.error_code]), [[6, "MISSING_VALUE"]]);

assert.equal((await write("post_update", { batch_id, replace: { find: "セーる", with: "セール" } })).success_count, 5);
await write("location_update", { location_id: 6, changes: { website_uri: "https://salon.example.com/6" } });
assert.equal((await write("batch_retry", { batch_id })).status, "done");
const { posts } = await data("post_list", { batch_id });
assert.equal(posts.length, 6);
assert.equal((await write("post_delete", { post_id: posts.at(-1).id })).previous.summary, "渋谷店のセール");

const spans = [{ open: "08:00", close: "12:00" }, { open: "13:00", close: "18:00" }];
const hours = await write("location_hours_set", { locations, from: "2035-05-03", to: "2035-05-03", spans });
assert.equal((await data("location_get", { location_id: 1 })).special_hours.length, 2);
assert.equal((await write("activity_undo", { batch_id: hours.batch_id })).success_count, 6);

await client.close();
