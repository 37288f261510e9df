// A browser for each file of tests, and a site for each test.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Player, launch } from "./player.js";
import { Site, checkout } from "./site.js";

export const browser = await launch();
after(() => browser.close());

/** @param {string} path */
export const read = (path) => readFileSync(join(checkout, path), "utf8");
/** @param {string} text @param {string} key */
export const valueOf = (text, key) => new RegExp(`^${key} = "(.*)"`, "m").exec(text)?.[1] ?? "";
/** @param {string} folder */
export const filesIn = (folder) => readdirSync(join(checkout, folder), { recursive: true }).map((name) => join(folder, `${name}`));

export const first = valueOf(read("puzzles/01-reach/01-plug-in.toml"), "solution");

/** No test may leave an uncaught error, or have asked another origin for anything.
 * @param {string} name @param {import("./player.js").Device} device
 * @param {(player: Player, site: Site) => Promise<void>} body */
export function scenario(name, device, body) {
  test(name, async () => {
    const [site, player] = [await new Site().open(), await Player.on(browser, device)];
    try {
      await body(player, site);
      assert.deepEqual(player.faults, []);
    } finally {
      await Promise.all(browser.contexts().map((context) => context.close()));
      site.close();
    }
  });
}
