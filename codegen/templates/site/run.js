// @ts-check
// Runs a tool's examples through the real MCP endpoint. Only a demo server lists logins; elsewhere nothing changes.

/** @typedef {{login: string, role: string, name: string}} Login */

/**
 * A route of the server whose /docs/ this site is.
 * @param {string} path
 * @returns {string}
 */
function route(path) {
  return `${page.dataset.root}../${path}`;
}

/**
 * @param {string} path
 * @param {object} body
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
async function post(path, body, headers = {}) {
  const response = await fetch(route(path), {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: "application/json", ...headers },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Error(`HTTP ${response.status} ${text}`);
  return JSON.parse(text);
}

/**
 * @param {string} login
 * @param {string | undefined} name
 * @param {object} input
 * @returns {Promise<{isError: boolean, body: any}>}
 */
async function callTool(login, name, input) {
  const grant = await post("demo/token", { login });
  if (!grant.access_token) return { isError: true, body: grant };
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } };
  const headers = { Authorization: `Bearer ${grant.access_token}`, "MCP-Protocol-Version": "2025-11-25" };
  const answer = await post("mcp", request, headers);
  if (!answer.result) return { isError: true, body: answer };
  return { isError: Boolean(answer.result.isError), body: JSON.parse(answer.result.content[0].text) };
}

/**
 * @param {HTMLFormElement} form
 * @returns {object}
 */
function readInput(form) {
  try {
    const input = JSON.parse(part(form, "textarea", HTMLTextAreaElement).value);
    if (input?.constructor !== Object) throw new Error(JSON.stringify(input));
    return input;
  } catch (error) {
    throw new Error(`${form.dataset.badJson}\n${/** @type {Error} */ (error).message}`);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} isError
 * @param {string} text
 * @param {unknown} [approvalUrl]
 * @returns {void}
 */
function showOutcome(form, isError, text, approvalUrl) {
  const outcome = part(form, ".outcome", HTMLElement);
  outcome.hidden = false;
  outcome.classList.toggle("failed", isError);
  part(outcome, "output", HTMLOutputElement).value = (isError ? form.dataset.failed : form.dataset.succeeded) ?? "";
  part(outcome, "pre", HTMLElement).textContent = text;
  const link = part(outcome, "a", HTMLAnchorElement);
  link.hidden = !/^https?:/.test(String(approvalUrl));
  if (!link.hidden) link.href = String(approvalUrl);
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} isDryRun
 * @returns {Promise<void>}
 */
async function run(form, isDryRun) {
  const buttons = form.querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  try {
    const input = { ...readInput(form), ...(isDryRun && { dry_run: true }) };
    const { isError, body } = await callTool(part(form, "select", HTMLSelectElement).value, form.dataset.tool, input);
    showOutcome(form, isError, JSON.stringify(body, null, 2), (body.data ?? body.details)?.approval_url);
  } catch (error) {
    showOutcome(form, true, /** @type {Error} */ (error).message);
  } finally {
    for (const button of buttons) button.disabled = false;
  }
}

/** @returns {Promise<void>} */
async function offerRunning() {
  if (!location.pathname.includes("/docs/") || location.protocol === "file:") return;
  const response = await fetch(route("demo/logins"));
  if (!response.ok) return;
  /** @type {Login[]} */
  const logins = await response.json();
  part(document, "#run-hint", HTMLElement).hidden = true;
  for (const form of document.querySelectorAll("form")) {
    part(form, "select", HTMLSelectElement).append(...logins.map(({ login, name }) => new Option(`${login} · ${name}`, login)));
    part(form, "textarea", HTMLTextAreaElement).readOnly = false;
    part(form, ".controls", HTMLElement).hidden = false;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      run(form, event.submitter?.getAttribute("name") === "dry-run");
    });
  }
}

offerRunning();
