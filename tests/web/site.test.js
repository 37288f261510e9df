// The site: its size, loading, frames, updates and play offline.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { checkout, filesIn, read } from "./checkout.js";
import { Player, desktop, until } from "./player.js";
import { first, scenario } from "./setting.js";

/** Waits until the version in `folder` is all that is kept for play offline.
 * @param {Player} player @param {string} folder */
async function isKept({ page }, folder) {
  const version = /game-\d+/.exec(read(`${folder}/index.html`))?.[0];
  await until(() => page.evaluate(async (wanted) => {
    const [{ active }, names] = [await navigator.serviceWorker.ready, await caches.keys()];
    return active?.state === "activated" && names.length === 1 && names[0].endsWith(` ${wanted}`);
  }, version));
}

test("the site is under 3.5 MB gzipped", (context) => {
  const files = filesIn("target/web").map((path) => join(checkout, path)).filter((path) => statSync(path).isFile());
  const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 3.5e6, `${bytes}`);
});

scenario("a bar shows the loading, and two tabs that load at once both start", desktop, async (one, site) => {
  const tabs = [one, await Player.in(one.page.context())];
  const finish = await site.hold();
  for (const { page } of tabs) {
    const bar = page.locator("progress");
    await page.goto(site.address, { waitUntil: "commit" });
    await until(() => bar.evaluate((it) => it instanceof HTMLProgressElement && it.position > 0.45 && it.position <= 0.5));
    assert.ok(await bar.isVisible());
  }
  finish();
  for (const { page } of tabs) await page.locator("main").waitFor({ state: "hidden" });
});

scenario("with no WebAssembly there is a plain message", desktop, async ({ page }, site) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  await page.goto(site.address);
  await page.getByText("Tautline needs WebAssembly").waitFor();
});

scenario("a download that fails says so", desktop, async ({ page }, site) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(site.address);
  await page.getByText("Tautline could not start (Error: tautline.wasm: 404)").waitFor();
});

scenario("it plays in another site's frame, and offers its link to copy by hand", desktop, async (player, site) => {
  site.pages["/blog.html"] = `<body style="margin: 0"><iframe src="${site.address}" width=900 height=620 style="border: 0">`;
  await player.page.goto(new URL("/blog.html", site.address.replace("127.0.0.1", "localhost")).href);
  player.frame = await until(() => player.page.frames().find((frame) => frame.url() === site.address));
  await player.begin();
  await player.walk(first);
  await player.wins(first);
  const offered = player.page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.dismiss();
    return dialog.defaultValue();
  });
  await player.click("Share");
  assert.ok((await offered).startsWith(`${site.address}#tautline1-`));
});

scenario("after one visit it plays offline, with its solver", desktop, async (player, site) => {
  await player.open(site.address);
  await isKept(player, site.folder);
  site.close();
  await player.session.send("Network.clearBrowserCache");
  await player.page.goto("about:blank");
  await player.open(`${site.address}?from=a-friend`);
  await winWithHelp(player);
});

scenario("the next visit gets a new version, such as an author's collection, and keeps that", desktop, async (player, site) => {
  await player.open(site.address);
  await isKept(player, site.folder);
  site.folder = "target/web-collection";
  // The tab that is open goes on, though its files are gone.
  await winWithHelp(player);
  await player.page.goto("about:blank");
  await player.open(site.address);
  await player.sees("Two tries · 1 of 2");
  await player.walk("RR");
  await player.click("Next");
  await isKept(player, site.folder);
  site.close();
  await player.page.reload();
  await player.sees("Two tries · 2 of 2");
});

/** @param {Player} player */
async function winWithHelp(player) {
  await player.begin();
  for (let presses = 0; presses < 2; presses += 1) await player.page.keyboard.press("h");
  await player.click("Ask the solver");
  await player.sees("marked corner");
  await player.page.keyboard.press("h");
  await player.sees("Step right.");
  await player.walk(first);
  await player.wins(first);
}
