// Laravel's own login in Chromium: it remembers a person, who can still connect as another account.

import assert from "node:assert/strict";
import { answer, close, follow, origin, page, press, register, sees, works } from "../browser/phone.mjs";

const client = await register("My AI");
const isAccount = (name) => page.getByRole("definition").filter({ hasText: "別のアカウント" }).getByText(name).waitFor();

async function logIn(login) {
  await page.getByLabel("Email").fill(`${login}@example.com`);
  await page.getByLabel("Password").fill("password");
  await press("Sign in");
}

await page.goto(client.authorizationUrl());
await logIn("agency");
await isAccount("代理店");
await sees("大阪ビューティー");

await page.goBack();
await logIn("owner");
await isAccount("ヘアサロン本部");
await sees("2 アカウント");

await page.goto(client.authorizationUrl());
await isAccount("ヘアサロン本部");
await follow("別のアカウントを使う");
await logIn("owner");
await isAccount("ヘアサロン本部");
await follow("別のアカウントを使う");
await logIn("store");
await isAccount("渋谷店 店長");
await answer("許可する");
assert.ok(await works(await client.collect()));

await page.goto(`${origin}/connections`);
await isAccount("渋谷店 店長");
await sees("My AI");
await follow("別のアカウントを使う");
await logIn("owner");
await sees("接続中の AI クライアントはありません");

await close();
