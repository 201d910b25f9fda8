// Signing in through the sandbox, changing one's mind, and signing out. It runs over HTTP and over HTTPS.
// The second argument is a URL that starts Mappy's outage at /down and ends it at /up.

import assert from "node:assert/strict";
import {
  answer,
  button,
  close,
  doubleTap,
  follow,
  newPhone,
  origin,
  page,
  press,
  register,
  sees,
  works,
} from "./phone.mjs";

const mappy = process.argv[3];
const client = await register("My AI");

await fetch(`${mappy}/down`);
await page.goto(client.authorizationUrl());
await press(/owner/);
await sees("ただいま利用できません");
await page.reload();
await sees("ただいま利用できません");
await fetch(`${mappy}/up`);
await page.reload();
await sees("ヘアサロン こもれび 本部");

await page.goBack();
await press(/rival/);
await page.getByRole("definition").getByText("美容室 しおさい").first().waitFor();
await follow("別のアカウントを使う");
await press(/agency/);
await sees("40 アカウント");
await follow("別のアカウントを使う");
await press(/^store/);
await page.getByText("English").tap();
await answer("Allow");
assert.ok(await works(await client.collect()));

await page.goto(`${origin}/connections`);
await sees("My connections");
await sees("こもれび 渋谷地区");
await sees("My AI");
const cookies = await page.context().cookies(origin);
if (origin.startsWith("https:")) {
  assert.ok(cookies.length >= 2 && cookies.every(({ name, secure }) => name.startsWith("__Host-") && secure));
}
const copy = await newPhone({ storageState: { cookies, origins: [] } });
const copyWorks = async () => (await copy.goto(`${origin}/connections`)).url().startsWith(origin);
assert.equal(await copyWorks(), true);
await page.bringToFront();
await doubleTap(button("Sign out"));
await sees("Signed out");
assert.equal(await copyWorks(), false);

await close();
