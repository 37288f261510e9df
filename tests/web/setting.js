// A browser for each file of tests, and a site for each test.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { read } from "./checkout.js";
import { Player, launch } from "./player.js";
import { Site } from "./site.js";

export const browser = await launch();
after(() => browser.close());

/** @param {string} text @param {string} key */
export const valueOf = (text, key) => new RegExp(`^${key} = "(.*)"`, "m").exec(text)?.[1] ?? "";

export const first = valueOf(read("puzzles/01-cellar/01-plug-in.toml"), "solution");

/** The moves that make `moves` on a wide board, which an upright phone turns clockwise.
 * @param {string} moves */
export const turned = (moves) => moves.replace(/[LURD]/g, (move) => "URDL"["LURD".indexOf(move)]);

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
