// The site: its size, loading, frames, links, installing, updates and play offline.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { checkout, filesIn, read } from "./checkout.js";
import { Player, desktop, until } from "./player.js";
import { first, scenario } from "./setting.js";

/** @param {string} folder */
const versionOf = (folder) => /game-\d+/.exec(read(`${folder}/index.html`))?.[0] ?? "";

/** Waits until the version in `folder` is all that is kept for play offline.
 * @param {Player} player @param {string} folder */
async function isKept({ page }, folder) {
  const kept = () => page.evaluate(async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    return `${(installing ?? waiting ?? active)?.state}: ${(await caches.keys()).map((name) => name.split(" ")[1])}`;
  });
  await until(async () => (await kept()) === `activated: ${versionOf(folder)}`, kept);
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

scenario("in another site's frame it plays, copies its link, and leaves Back to that site", desktop, async (player, site) => {
  const { page } = player;
  site.pages["/blog.html"] = `<body style="margin: 0"><iframe src="${site.address}" width=900 height=620 style="border: 0">`;
  await page.goto(new URL("/blog.html", site.address.replace("127.0.0.1", "localhost")).href);
  const entries = await page.evaluate(() => history.length);
  player.frame = await until(() => page.frames().find((frame) => frame.url() === site.address));
  await player.begin();
  await player.walk(first);
  await player.wins(first);
  await player.click("Share");
  await player.sees("is copied");
  assert.ok((await player.copied()).startsWith(`${site.address}#tautline1-`));
  assert.equal(await page.evaluate(() => history.length), entries);

  // Where no way of copying works, the player is shown the link.
  await player.frame.evaluate(() => { document.execCommand = () => false; });
  const offered = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.dismiss();
    return dialog.defaultValue();
  });
  await player.click("Share");
  assert.equal(await offered, await player.copied());
});

scenario("it can be installed, and asks for lasting storage at the first win", desktop, async (player, site) => {
  await player.open(site.address);
  const { errors, data } = await player.session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  for (const { src, sizes } of JSON.parse(data ?? "").icons) {
    const png = Buffer.from(await (await fetch(site.address + src)).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
  await player.page.evaluate(() => { navigator.storage.persist = async () => Boolean(console.log("persist")); });
  await player.begin();
  assert.ok(!player.console.includes("persist"));
  await player.walk(first);
  await until(() => player.console.includes("persist"));
  await player.sees("Solved!");
  assert.equal(await player.page.title(), "Solved - Tautline");
});

scenario("a site that was built with a public address uses it for links and their preview", desktop, async (player, site) => {
  site.folder = "target/web-collection";
  await player.open(site.address);
  const content = (/** @type {string} */ name) => player.page.locator(`meta[property="og:${name}"]`).getAttribute("content");
  assert.deepEqual([await content("title"), await content("image")], ["Tautline", "https://example.org/tries/preview.jpg"]);
  assert.ok((await fetch(`${site.address}preview.jpg`)).ok);
  await player.page.keyboard.press("Control+c");
  assert.match(await player.copied(), /^https:\/\/example\.org\/tries\/#tautline1-/);
});

scenario("a link opens though its # has become %23, and is passed on with no query", desktop, async (player, site) => {
  const code = read("tests/fixtures/code-1/code.txt").trim();
  /** @param {string} middle */
  async function opens(middle) {
    await player.page.goto("about:blank");
    await player.page.goto(`${site.address}${middle}%23${code}`, { waitUntil: "commit" });
    await player.page.getByRole("application", { name: "Board" }).waitFor();
  }
  // The first goes by the host's 404 page, and the last by the service worker.
  await opens("");
  await opens("?fbclid=x");
  await player.page.keyboard.press("Control+c");
  assert.ok((await player.copied()).startsWith(`${site.address}#tautline1-`));
  await isKept(player, site.folder);
  site.close();
  await opens("");
});

scenario("an update to a separately compiled version keeps the progress, and one that is cut off leaves the old game", desktop, async (player, site) => {
  const [earlier, later] = ["target/web-earlier", "target/web"];
  const [oldProgram, newProgram] = [earlier, later].map((folder) => readFileSync(join(checkout, folder, versionOf(folder), "tautline.wasm")));
  assert.ok(!oldProgram.equals(newProgram));
  /** @param {string} folder */
  async function comesBackTo(folder) {
    await player.page.goto("about:blank");
    await player.open(site.address);
    assert.equal(await player.page.locator("script[src]").getAttribute("src"), `${versionOf(folder)}/page.js`);
    await player.page.getByText(/^1 of \d+ solved/).waitFor();
  }
  site.folder = earlier;
  await player.open(site.address);
  await player.begin();
  await player.walk(first);
  await player.wins(first);
  await isKept(player, earlier);

  site.folder = later;
  for (site.broken of [/page\.js/, /tautline\.js/, /\.wasm/]) await comesBackTo(earlier);
  site.broken = undefined;
  const finish = await site.hold();
  await comesBackTo(earlier);
  await player.paste("map = 'C@.X'");
  await player.page.getByRole("application", { name: "Board" }).waitFor();
  await player.walk("R");
  await until(async () => (await player.stored("progress.toml")).includes('attempt = "R"'));

  // The update goes on behind the old game.
  finish();
  await isKept(player, later);
  await comesBackTo(later);
  await player.click("Continue");
  await player.walk("R");
  await player.wins("RR");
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
