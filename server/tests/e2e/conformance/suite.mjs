// Runs the conformance suite's command and judges the checks that it saves.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdtempSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const program = fileURLToPath(new URL("../node_modules/.bin/conformance", import.meta.url));

/** The checks of one run. `onLine` gets what the suite prints. */
export async function run(words, onLine = () => {}) {
  const folder = mkdtempSync("results-");
  const suite = spawn(process.execPath, [program, ...words, "--output-dir", folder], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  createInterface(suite.stdout).on("line", onLine);
  await once(suite, "close");
  const checks = globSync(`${folder}/**/checks.json`).flatMap((file) => JSON.parse(readFileSync(file)));
  assert.ok(
    checks.some(({ status }) => status === "SUCCESS"),
    `${words.join(" ")} passed nothing: ${JSON.stringify(checks)}`,
  );
  return checks;
}

/** A skip or a warning fails too, unless `excluded` gives its reason. So does an exclusion that is no longer needed. */
export function judge(checks, excluded = {}) {
  const unmet = checks.filter(({ status }) => !["SUCCESS", "INFO"].includes(status));
  const faults = unmet.filter(({ id }) => !(id in excluded));
  assert.ok(
    faults.length === 0,
    faults
      .map((check) => `${check.id} ${check.status}: ${check.errorMessage ?? JSON.stringify(check.details)}`)
      .join("\n"),
  );
  assert.deepEqual(
    Object.keys(excluded).filter((id) => !unmet.some((check) => check.id === id)),
    [],
  );
  console.log(`${checks.filter(({ status }) => status === "SUCCESS").length} checks passed`);
  for (const { id } of unmet) console.log(`excluded ${id}: ${excluded[id]}`);
}
