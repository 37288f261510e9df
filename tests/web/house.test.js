// The house on a phone, by touch and with a screen reader.

import { filesIn, read } from "./checkout.js";
import { phone } from "./player.js";
import { scenario, turned, valueOf } from "./setting.js";

/** A ninth of a real phone's pixels, since there is no graphics card to draw hundreds of swipes. */
const coarse = { ...phone, deviceScaleFactor: 1 };

/** Swipes each move of a move string. The swipes start above the board, so that none drags the
 * robot, and in two places by turns, so that none is taken for the second half of a double tap.
 * @param {import("./player.js").Player} player @param {string} moves */
async function swipeAll(player, moves) {
  const single = moves.replace(/(\d+)(\D)/g, (_, count, move) => move.repeat(count));
  for (const [index, move] of [...single].entries()) await player.swipe(move, { x: 150 + 90 * (index % 2), y: 90 });
}

scenario("the first two rooms and a secret are played by touch", coarse, async (player, site) => {
  await player.open(site.address);
  await player.tap("Play", "Next level");
  for (const path of filesIn("puzzles").filter((path) => /0[12]-(cellar|hall)\/\d/.test(path) && !path.includes("archive")).sort()) {
    const [title, solution] = ["title", "solution"].map((key) => valueOf(read(path), key));
    await player.page.getByRole("heading", { name: title }).waitFor();
    await swipeAll(player, turned(solution));
    await player.wins(solution);
    await player.tap("Next");
  }
  await player.page.getByRole("heading", { name: "Playmates" }).waitFor();
  await player.tap("Menu", "The house", "Reel home");
  const secret = read("assets/house.toml").split("[[secrets]]").find((text) => valueOf(text, "room") === "hall") ?? "";
  await swipeAll(player, valueOf(secret, "solution"));
  await player.sees("A secret: Two rooms at once.");
});
