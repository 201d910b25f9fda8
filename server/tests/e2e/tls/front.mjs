// Serves a loopback origin over TLS, below a path if one is given, and prints its port.
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:https";

const [key, certificate, origin, below = ""] = process.argv.slice(2);
const server = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (incoming, outgoing) => {
  if (!incoming.url.startsWith(`${below}/`)) return outgoing.writeHead(404).end();
  const { method, headers } = incoming;
  const passed = request(origin + incoming.url.slice(below.length), { method, headers }, (answer) => {
    answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
  });
  return incoming.pipe(passed);
});
server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
