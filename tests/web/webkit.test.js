// The game in WebKit, the engine of Safari and of the browsers on an iPhone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Player, desktop, until } from "./player.js";
import { browser as chromium, first } from "./setting.js";
import { Site } from "./site.js";
import { WebKit } from "./webkit.js";

/** @param {string} name @param {(browser: WebKit, site: Site) => Promise<void>} body */
function scenario(name, body) {
  test(name, { skip: process.platform !== "linux" && "WebKitWebDriver is only for Linux" }, async (context) => {
    const [browser, site] = [new WebKit(), await new Site().open()];
    context.after(() => [browser, site].forEach((it) => it.close()));
    await browser.launch();
    await body(browser, site);
  });
}

/** @param {WebKit} browser */
async function openTheFirstLevel(browser) {
  for (const label of ["Levels", "Plug in"]) await browser.click(label);
  await browser.says("Cellar · 1 of 4");
}

scenario("a level is won with the solver's hint, a reload keeps the win, and the warning comes once", async (browser, site) => {
  await browser.send("url", { url: site.address });
  await openTheFirstLevel(browser);
  await browser.press("hh");
  await browser.click("Ask the solver");
  await browser.says("marked corner");
  await browser.press(first);
  await browser.says("if you stay away for a week");
  await browser.send("back", {});
  await until(async () => (await browser.send("title")) === "Solved - Tautline");

  await browser.send("refresh", {});
  await browser.says("1 of 101 solved");
  await openTheFirstLevel(browser);
  await browser.press(first);
  await browser.says("Solved!");
  assert.equal(await browser.send("title"), "Solved - Tautline");
});

scenario("in another site's frame, the first win offers a tab of its own", async (browser, site) => {
  site.pages["/blog.html"] = `<body style="margin: 0"><iframe src="${site.address}" width=760 height=520 style="border: 0">`;
  await browser.send("url", { url: new URL("/blog.html", site.address.replace("127.0.0.1", "localhost")).href });
  await browser.send("frame", { id: 0 });
  await openTheFirstLevel(browser);
  await browser.press(first);
  await browser.click("Open a new tab");
  const ours = await browser.send("window");
  const handle = await until(async () => (await browser.send("window/handles")).find((/** @type {string} */ it) => it !== ours));
  await browser.send("window", { handle });
  await browser.says("One robot.");
  assert.equal(await browser.send("url"), site.address);
});

/** Runs in the page. It gives every line of text that is painted, at many widths of the window. */
async function linesAtManyWidths() {
  const lines = new Set();
  for (let width = 400; width < 700; width += 5) {
    CanvasRenderingContext2D.prototype.fillText = (/** @type {string} */ text) => lines.add(`${width}: ${text}`);
    document.querySelector("canvas")?.setAttribute("style", `width: ${width}px; height: 500px`);
    dispatchEvent(new Event("resize"));
    await new Promise(requestAnimationFrame);
  }
  return [...lines].sort();
}

// WebKit compiles code again once it has run often, and has been seen to get that wrong.
scenario("text is still laid out as in Chromium after many layouts", async (browser, site) => {
  await browser.send("url", { url: site.address });
  await browser.click("Help");
  await browser.says("Back");
  const other = await Player.on(chromium, desktop);
  await other.open(site.address);
  await other.click("Help");
  const wanted = await other.page.evaluate(linesAtManyWidths);
  assert.ok(wanted.length > 600);
  assert.deepEqual(await browser.evaluate(linesAtManyWidths), wanted);
});
