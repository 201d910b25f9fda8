// Discovery, registration, sign-in, consent, and calls on one session until its token and then its grant have expired.

import assert from "node:assert/strict";
import { call, connect } from "./connect.mjs";
import { Person } from "./person.mjs";

const [url, clockUrl, options] = process.argv.slice(2);
const owner = new Person({ login: "owner" });
const { client, provider, authorizeAgain } = await connect(url, (page) => owner.consent(page), JSON.parse(options));

const { tools } = await client.listTools();
assert.ok(tools.length > 0 && tools.every((tool) => tool.annotations.readOnlyHint), "read-only is preselected");

const pass = (minutes) => fetch(`${clockUrl}/${minutes}`, { method: "POST" });
const list = async (limit) =>
  assert.equal((await call(client, "location_list", { limit })).data.locations.length, limit);

const before = provider.tokens();
for (const limit of [1, 2, 3]) {
  await pass(25);
  await list(limit);
}
assert.notEqual(provider.tokens().refresh_token, before.refresh_token);

await pass(16 * 60);
await list(4);

if (!JSON.parse(options).sse) {
  await pass(31 * 24 * 60);
  await authorizeAgain(list(5));
  await list(5);
  await client.transport.terminateSession();
}
await client.close();
