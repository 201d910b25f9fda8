// The server scenarios that apply without fixture tools. The suite sends no token, so a proxy adds one.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { judge, run } from "./suite.mjs";

const [origin, token] = process.argv.slice(2);

const scenarios = {
  "2025-11-25": [
    "server-initialize",
    "server-session-lifecycle",
    "ping",
    "tools-list",
    "prompts-list",
    "dns-rebinding-protection",
  ],
  "2026-07-28": [
    "server-stateless",
    "tools-list",
    "prompts-list",
    "dns-rebinding-protection",
    "caching",
    "http-header-validation",
  ],
};

const [FIXTURE, SUBSCRIPTIONS, RESOURCES] = [
  "needs a fixture tool",
  "we advertise no subscription",
  "we advertise no resources",
];
const NO_STATE = "a session holds no state, so DELETE gets the 405 that the specification allows";
const excluded = {
  "server-session-delete-accepted": NO_STATE,
  "server-session-terminated-returns-404": NO_STATE,
  "sep-2575-server-rejects-undeclared-capability": FIXTURE,
  "sep-2575-missing-capability-http-400": FIXTURE,
  "sep-2575-http-server-no-independent-requests-on-stream": FIXTURE,
  "sep-2575-server-no-log-without-loglevel": FIXTURE,
  "sep-2575-server-sends-subscription-ack": SUBSCRIPTIONS,
  "sep-2575-server-tags-subscription-id": SUBSCRIPTIONS,
  "sep-2575-server-honors-notification-filter": SUBSCRIPTIONS,
  "sep-2575-server-sends-prompts-list-changed-on-subscription": SUBSCRIPTIONS,
  "sep-2575-server-sends-tools-list-changed-on-subscription": SUBSCRIPTIONS,
  "sep-2549-resources-list-caching-hints": RESOURCES,
  "sep-2549-resources-templates-list-caching-hints": RESOURCES,
  "sep-2549-resources-read-caching-hints": RESOURCES,
};

const proxy = createServer((asked, answer) => {
  const headers = [...asked.rawHeaders, "Authorization", `Bearer ${token}`];
  const forwarded = request(origin, { path: asked.url, method: asked.method, headers }, (response) => {
    response.pipe(answer.writeHead(response.statusCode, response.rawHeaders));
  });
  asked.pipe(forwarded);
}).listen(0, "127.0.0.1");
await once(proxy, "listening");

const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
const checks = [];
for (const [revision, names] of Object.entries(scenarios)) {
  for (const name of names)
    checks.push(...(await run(["server", "--url", url, "--scenario", name, "--spec-version", revision])));
}
proxy.close();
judge(checks, excluded);
