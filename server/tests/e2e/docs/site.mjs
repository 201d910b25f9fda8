// Usage: site.mjs ORIGIN, where a demo is running. With SCREENSHOTS=DIR it saves what it sees.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const origin = process.argv[2];
const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
after(() => browser.close());

/** Runs a test on a fresh page, which may raise no error and ask nothing of another host. */
function visit(name, path, steps, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    await page.route(
      (url) => url.origin !== origin,
      (route) => {
        troubles.push(route.request().url());
        return route.abort();
      },
    );
    await page.goto(`${origin}/docs${path}`);
    await steps(page);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
    assert.deepEqual(troubles, []);
    await page.close();
  });
}

async function search(page, query) {
  await page.fill("#search", query);
  return page.locator("#results code").allTextContents();
}

async function run(page, { login = "owner", input, button = "run" } = {}) {
  const form = page.locator("form").first();
  await form.locator("select").selectOption(login);
  if (input) await form.locator("textarea").fill(typeof input === "string" ? input : JSON.stringify(input));
  await form.locator(`button[name=${button}]`).click();
  await form.locator("button[name=run]:enabled").waitFor();
  const text = await form.locator(".outcome pre").textContent();
  return text.startsWith("{") ? JSON.parse(text) : text;
}

const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
const paper = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

visit("search", "", async (page) => {
  const found = await search(page, "口コミ");
  assert.ok(found.includes("review.list") && !found.includes("sms.list"), String(found));
  assert.deepEqual(await search(page, "口ｺﾐ"), found);
  assert.deepEqual(await search(page, "口こみ"), found);
  assert.equal((await search(page, "review_list"))[0], "review.list");
  assert.equal((await search(page, "ＰＯＳＴ．ＣＲＥＡＴＥ"))[0], "post.create");
  assert.equal((await search(page, "rate_limited"))[0], "RATE_LIMITED");
  assert.deepEqual(await search(page, "allow_long_range 口コミ"), ["review.list"]);
  assert.ok((await search(page, "danh gia")).includes("review.list"));
  assert.deepEqual(await search(page, "<img src=x>"), []);
  await search(page, "location.get");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/docs/tools/location.get.html");
  await search(page, "返信");
});

visit("language", "/tools/review.list.html", async (page) => {
  assert.equal(await page.textContent("#inputs"), "入力");
  await page.getByRole("link", { name: "English" }).click();
  await page.waitForURL("**/docs/en/tools/review.list.html");
  assert.equal(await page.textContent("#inputs"), "Inputs");
  await search(page, "検索順位");
  await page.locator("#results a", { hasText: "ranking.list" }).click();
  await page.waitForURL("**/docs/en/tools/ranking.list.html");
  await page.getByRole("link", { name: "Tiếng Việt" }).click();
  await page.waitForURL("**/docs/vi/tools/ranking.list.html");
  assert.equal(await page.textContent("#inputs"), "Đầu vào");
  assert.match(await page.textContent(".notice"), /mô hình AI dịch/);
});

visit("run a read", "/tools/location.list.html", async (page) => {
  assert.ok((await run(page)).data.locations.length > 0);
  assert.match(await run(page, { input: "{limit" }), /JSON/);
  assert.equal((await run(page, { input: { limit: 101 } })).error_code, "INVALID_ARGUMENTS");
  assert.equal((await run(page, { login: "agency", input: {} })).error_code, "USER_REQUIRED");
  assert.equal((await run(page, { input: { limit: 7 } })).data.locations.length, 7);
  assert.equal((await run(page, { login: "store" })).data.locations.length, 3);
});

visit("run a write", "/tools/post.create.html", async (page) => {
  assert.ok((await run(page)).data.batch_id);
  const input = { location_ids: [1, 2, 3, 4, 5], post: { summary: "<b>新メニュー</b>" } };
  const preview = await run(page, { input, button: "dry-run" });
  assert.equal(preview.data.target_locations.length, 5);
  assert.equal(await page.locator(".outcome a").first().getAttribute("href"), preview.data.approval_url);
  assert.equal(await page.locator(".outcome b").count(), 0);
});

visit(
  "dark",
  "/matrix.html",
  async (page) => {
    const dark = await paper(page);
    await page.click("#theme");
    await page.reload();
    assert.notEqual(await paper(page), dark);
    await page.click("#theme");
    assert.equal(await paper(page), dark);
  },
  { colorScheme: "dark" },
);

visit(
  "phone",
  "/",
  async (page) => {
    assert.equal(await page.isVisible("#side"), false);
    await page.click("#menu");
    await page.click("#side a[href='errors.html']");
    await page.waitForURL("**/errors.html");
    const paths = ["en/index", "matrix", "vi/matrix", "errors", "prompts", "vi/tools/post.create", "tools/location.update"];
    for (const path of paths) {
      await page.goto(`${origin}/docs/${path}.html`);
      await page.evaluate(() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
      });
      assert.ok((await overflow(page)) <= 0, `${path} scrolls sideways`);
    }
  },
  { viewport: { width: 360, height: 740 } },
);

visit("no broken link", "/", async (page) => {
  const { pages, broken } = await page.evaluate(async () => {
    const [documents, links] = [new Map(), new Set([location.href])];
    const broken = [];
    for (const link of links) {
      const [address, anchor] = link.split("#");
      if (!documents.has(address)) {
        const response = await fetch(address);
        const isPage = response.ok && response.headers.get("content-type").includes("html");
        const parsed = new DOMParser().parseFromString(isPage ? await response.text() : "", "text/html");
        documents.set(address, parsed);
        if (!response.ok) broken.push(address);
        for (const element of parsed.querySelectorAll("[href], [src]")) {
          links.add(new URL(element.getAttribute("href") ?? element.getAttribute("src"), address).href);
        }
      }
      if (anchor && !documents.get(address).getElementById(anchor)) broken.push(link);
    }
    return { pages: documents.size, broken };
  });
  assert.deepEqual(broken, []);
  assert.ok(pages > 3 * (await page.locator(".card").count()), `only ${pages} files were reached`);
});
