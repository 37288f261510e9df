// What differs between browsers and devices, staged in Chromium.

import assert from "node:assert/strict";
import { read } from "./checkout.js";
import { desktop, phone, until } from "./player.js";
import { scenario } from "./setting.js";

scenario("Back goes back one screen at a time, and then leaves the site", desktop, async (player, site) => {
  const { page } = player;
  /** @param {string} title */
  async function backTo(title) {
    await page.evaluate(() => history.back());
    await until(async () => (await page.title()) === title, async () => `${await page.title()} is not ${title}`);
  }
  site.pages["/blog.html"] = "<title>A blog</title>";
  await page.goto(new URL("/blog.html", site.address).href);
  await player.open(site.address);
  await player.begin();
  for (const label of ["Menu", "Settings"]) await player.click(label);
  for (const screen of ["Paused", "Plug in", "The house"]) await backTo(`${screen} - Tautline`);
  await backTo("Tautline");
  // Neither the game's own Back nor a reload leaves an entry where the browser's would do nothing.
  for (const label of ["Help", "Back", "Levels"]) await player.click(label);
  await page.reload();
  await until(() => page.evaluate(() => history.state === 0));
  await page.goBack();
  assert.equal(await page.title(), "A blog");

  await player.open(`${site.address}#${read("tests/fixtures/code-1/code.txt").trim()}`);
  await backTo("Levels - Tautline");
  assert.equal(page.url(), site.address);
});

scenario("a gamepad plays and wakes the sound, and only the first buttons of an unknown one are read", desktop, async (player, site) => {
  const { page } = player;
  /** @param {number} button @param {string} mapping */
  const press = (button, mapping) => page.evaluate((pad) => new Promise((released) => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === pad.button }));
    let polls = 0;
    Object.assign(navigator, {
      getGamepads() {
        if (polls === 1) released(undefined);
        return [null, { buttons: polls++ ? [] : buttons, axes: [0, 0], mapping: pad.mapping }];
      },
    });
  }), { button, mapping });
  await player.open(site.address);
  await press(0, "");
  await player.sees("something wakes");
  await until(() => page.evaluate(() => Boolean(spy.output)));
  await press(0, "standard");
  await player.sees("Stick");
  await press(15, "standard");
  // In the standard layout this is Restart, but on many other pads it is the button in the middle.
  await press(8, "");
  await press(15, "standard");
  await player.sees("2 / 12");
});

scenario("a canvas that was lost without a word is painted again when the page shows", desktop, async (player, site) => {
  await player.page.emulateMedia({ reducedMotion: "reduce" });
  await player.open(site.address);
  for (const event of ["pageshow", "visibilitychange"]) {
    await player.sees("One robot.");
    await player.page.evaluate((name) => {
      spy.labels = [];
      document.dispatchEvent(new Event(name, { bubbles: true }));
    }, event);
  }
  await player.sees("One robot.");
});

scenario("at a fractional scale the canvas has every pixel", { ...phone, deviceScaleFactor: 2.625 }, async (player, site) => {
  const canvas = player.page.locator("canvas");
  await player.open(site.address);
  // Chromium emulates only whole widths. This is that of a phone with 1080 pixels.
  await canvas.evaluate((element) => { element.style.width = `${1080 / 2.625}px`; });
  await until(async () => (await canvas.getAttribute("width")) === "1080");
});

scenario("a touch, an input method's Enter and a download are not left to a phone's defaults", phone, async (player, site) => {
  const { page } = player;
  await page.addInitScript(() => {
    Object.assign(navigator, { audioSession: {} });
    addEventListener("touchstart", (event) => console.log(`touch taken: ${event.defaultPrevented}`));
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => (console.log(Reflect.get(blob, "type")), createObjectURL(blob));
  });
  await player.open(site.address);
  assert.deepEqual(await page.evaluate(() => Reflect.get(navigator, "audioSession")), { type: "playback" });
  await player.tap("Make a puzzle", "Rules", "Title");
  await page.locator("#field").dispatchEvent("keydown", { key: "Enter", code: "Enter", keyCode: 229 });
  assert.ok(await page.locator("#field").isVisible());
  await page.keyboard.press("Enter");
  await player.tap("File", "Download");
  for (const line of ["touch taken: true", "application/octet-stream"]) await until(() => player.console.includes(line));
});
