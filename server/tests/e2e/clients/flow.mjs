// Discovery, registration, sign-in, consent, and calls until the access token has expired.

import assert from "node:assert/strict";
import { call, connect } from "./connect.mjs";
import { Person } from "./person.mjs";

const [url, pass25Minutes, options] = process.argv.slice(2);
const owner = new Person({ login: "owner" });
const { client, provider } = await connect(url, (page) => owner.consent(page), JSON.parse(options));

const { tools } = await client.listTools();
assert.ok(tools.length > 0 && tools.every((tool) => tool.annotations.readOnlyHint), "read-only is preselected");

const before = provider.tokens();
for (const limit of [1, 2, 3]) {
  await fetch(pass25Minutes, { method: "POST" });
  assert.equal((await call(client, "location_list", { limit })).data.locations.length, limit);
}
assert.notEqual(provider.tokens().refresh_token, before.refresh_token);
await client.close();
