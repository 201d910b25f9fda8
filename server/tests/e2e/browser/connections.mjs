// A connection's card: revoking under a double tap, and narrowing and widening with official clients behind it.

import assert from "node:assert/strict";
import { call, connect } from "../clients/connect.mjs";
import {
  answer,
  button,
  close,
  doubleTap,
  follow,
  origin,
  page,
  photograph,
  press,
  redirectUrl,
  register,
  sees,
  works,
} from "./phone.mjs";

const card = (name, on = page) => on.locator(".connection", { hasText: name });
const posting = (on) => on.getByRole("checkbox", { name: "Google に投稿を公開" });

async function allow(url) {
  await page.goto(url.toString());
  await press(/owner/);
  await answer("許可する");
  return new URL(page.url());
}

async function togglePosting(name) {
  await page.goto(`${origin}/connections`);
  await card(name).getByText("権限を変更する").tap();
  await posting(card(name)).tap();
  await press("保存する", card(name));
  await sees("権限を変更しました");
}

const post = { location_ids: [1], post: { summary: "春のキャンペーンを始めました。" } };
for (const [major, name] of [
  [1, "Older AI"],
  [2, "My AI"],
]) {
  const { client, provider } = await connect(`${origin}/mcp`, allow, { major, name, redirectUrl });
  const [{ authorizationUrl }, { access_token }] = [provider, provider.tokens()];
  const canPost = async () =>
    (await client.listTools(undefined, { cacheMode: "bypass" })).tools.some((tool) => tool.name === "post_create");
  assert.equal(await canPost(), false);
  await togglePosting(name);
  await call(client, "post_create", { ...post, idempotency_key: `from-version-${major}` });
  assert.equal(await canPost(), true);
  if (major === 2) {
    await page.goto(`${origin}/connections`);
    assert.match(await card(name).innerText(), /変更もできる[\s\S]*最後の利用\s+\d+年[\s\S]*送った変更\s+投稿/);
    await photograph("connections");
  }
  await togglePosting(name);
  for (let replica = 0; replica < 2; replica++) {
    assert.ok(!(await call(client, "account_get", {})).data.granted_scopes.includes("mappy:posts:write"));
  }
  assert.equal(await canPost(), false);
  assert.equal(provider.authorizationUrl, authorizationUrl, "the person was not asked again");
  assert.equal(provider.tokens().access_token, access_token, "nor was the client");
  await client.close();
}
await photograph("access-changed");

// An old tab does not undo a newer choice.
const oldTab = await page.context().newPage();
await oldTab.goto(`${origin}/connections`);
await card("My AI", oldTab).getByText("権限を変更する").tap();
await card("My AI", oldTab).getByRole("switch").tap();
await page.bringToFront();
await togglePosting("My AI");
await oldTab.bringToFront();
await press("保存する", card("My AI", oldTab));
await sees("今回の内容は保存されていません", oldTab);
await follow("現在の権限を見る", oldTab);
await posting(oldTab).and(oldTab.locator(":checked")).waitFor();
await oldTab.close();

const [client, tokens] = [await register("Plain AI"), []];
for (let count = 0; count < 3; count++) {
  await allow(client.authorizationUrl());
  tokens.unshift(await client.collect());
}
const live = () => Promise.all(tokens.map(works));
await page.goto(`${origin}/connections`);
await doubleTap(button("解除する").first());
await sees("接続を解除しました");
assert.deepEqual(await live(), [false, true, true]);
await page.goBack();
await card("Plain AI").first().waitFor();
assert.equal(await card("Plain AI").count(), 2);

await allow(client.authorizationUrl());
await page.goto(`${origin}/connections`);
const revokeAll = page.getByText("すべて解除する", { exact: true });
await doubleTap(revokeAll);
assert.deepEqual(await live(), [false, true, true]);
if (!(await button("はい、すべて解除します").isVisible())) await revokeAll.tap();
await photograph("revoke-all");
await doubleTap(button("はい、すべて解除します"));
await sees("5 件の接続を解除しました");
assert.deepEqual(await live(), [false, false, false]);
assert.equal((await client.collect()).error, "invalid_grant", "a code that was not yet collected has ended too");

await close();
