// Playing without sight: controls are found by role and name alone, and announcements are read.

import assert from "node:assert/strict";
import { desktop, phone, until } from "./player.js";
import { first, scenario, turned } from "./setting.js";

/** @type {Record<string, string>} */
const ways = { L: "left", U: "up", R: "right", D: "down" };

/** @param {import("playwright-core").Page} page @param {string} words */
async function hears(page, words) {
  const latest = () => page.getByRole("log").locator("div").last().innerText();
  await until(async () => (await latest()).includes(words), async () => `no "${words}" in: ${await latest()}`);
}

scenario("a level is won from the title by keys, with each move, refusal and hint announced", desktop, async ({ page }, site) => {
  await page.goto(site.address);
  for (const name of ["Levels", "Plug in"]) await page.getByRole("button", { name, exact: true }).press("Enter");
  await page.getByRole("heading", { name: "Plug in" }).waitFor();
  const board = page.getByRole("application", { name: "Board" });
  assert.ok(await board.evaluate((element) => element === document.activeElement));
  await board.press("ArrowLeft");
  await hears(page, "The way is blocked.");
  await board.press("h");
  await hears(page, "Go right, down the passage");
  await board.press("b");
  await page.getByRole("paragraph").filter({ hasText: /^The robot is on the floor at column 2, row 2\. Left: charger\./ }).press("Escape");
  await board.press("ArrowRight");
  await hears(page, "Right to floor at column 3, row 2.");
  for (const move of first.slice(1)) await board.press(`Arrow${ways[move].replace(/^./, (letter) => letter.toUpperCase())}`);
  await hears(page, "Solved! 12 moves: right on par.");
  await page.getByRole("button", { name: "Next" }).click();
  await page.getByRole("heading", { name: "Drawing pin" }).waitFor();
});

scenario("a phone's screen reader, which only sends clicks, can win a level", phone, async ({ page }, site) => {
  await page.goto(site.address);
  const click = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true }).dispatchEvent("click");
  for (const name of ["Play", "Next level"]) await click(name);
  await page.getByRole("heading", { name: "Plug in" }).waitFor();
  for (const move of turned(first)) await click(`Move ${ways[move]}`);
  await hears(page, "Solved!");
});

scenario("settings are sliders and switches, and reduced motion follows the system", desktop, async ({ page }, site) => {
  await page.goto(site.address);
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("switch", { name: "Reduced motion", checked: false }).waitFor();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.getByRole("switch", { name: "Reduced motion", checked: true }).waitFor();
  const size = page.getByRole("slider", { name: "Text size" });
  await size.press("ArrowRight");
  await until(async () => (await size.getAttribute("aria-valuenow")) === "2");
});
