// Both authorization server scenarios. The suite prints a URL, at which a person signs in and consents.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { Person } from "../clients/person.mjs";
import { judge, run } from "./suite.mjs";

const [origin] = process.argv.slice(2);

const placeholder = createServer().listen(0, "127.0.0.1");
await once(placeholder, "listening");
const { port } = placeholder.address();
const metadata = { client_name: "Conformance suite", redirect_uris: ["http://127.0.0.1/callback"] };
const { client_id } = await (
  await fetch(`${origin}/oauth/register`, { method: "POST", body: JSON.stringify(metadata) })
).json();
placeholder.close();

const words = [
  "authorization",
  "--url",
  origin,
  `--client-id=${client_id}`,
  "--resource",
  `${origin}/mcp`,
  "--port",
  `${port}`,
];
const checks = await run(words, async (line) => {
  if (line.startsWith(`${origin}/oauth/authorize?`)) await fetch(await new Person({ login: "owner" }).consent(line));
});
for (const id of ["authorization-server-metadata", "authorization-code-grant"])
  assert.ok(
    checks.some((check) => check.id === id),
    id,
  );
judge(checks);
