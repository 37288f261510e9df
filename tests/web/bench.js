// The solver's time in a browser's worker against the desktop's, by turns. Each time is the best of
// three, by the clock, and includes starting the worker or the program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Player, desktop, launch } from "./player.js";
import { Site, checkout } from "./site.js";

const program = resolve(checkout, process.env.CARGO_TARGET_DIR ?? "target", "release/tautline");
const folders = ["benches/solver/crates", "puzzles/14-knots/hard"];
const files = folders.flatMap((folder) => readdirSync(join(checkout, folder)).map((name) => join(checkout, folder, name)));
// Below this many milliseconds on the desktop, the time is mostly start-up.
const least = 30;

/** @param {string} file */
function onTheDesktop(file) {
  const start = performance.now();
  const { stdout } = spawnSync(program, ["solve", "--json", file], { encoding: "utf8" });
  return { time: performance.now() - start, par: JSON.parse(stdout).par ?? null };
}

/** Runs in the page. @param {string} text @returns {Promise<{time: number, par: number | null}>} */
function inAWorker(text) {
  const start = performance.now();
  const worker = new Worker(spy.script, { type: "module" });
  worker.postMessage([spy.module, JSON.stringify({ Solve: text })], []);
  return new Promise((done) => worker.addEventListener("message", ({ data }) => {
    done({ time: performance.now() - start, par: JSON.parse(data).Shortest.Ok?.length ?? null });
  }));
}

const [site, browser] = [await new Site().open(), await launch()];
const player = await Player.on(browser, desktop);
await player.open(site.address);
/** @type {{board?: string, desktop: number, browser: number, ratio: number}[]} */
const rows = [];
for (const file of files) {
  const best = { desktop: Infinity, browser: Infinity };
  for (let round = 0; round < 3; round += 1) {
    const [native, web] = [onTheDesktop(file), await player.page.evaluate(inAWorker, readFileSync(file, "utf8"))];
    assert.equal(web.par, native.par, file);
    best.desktop = Math.min(best.desktop, Math.round(native.time));
    best.browser = Math.min(best.browser, Math.round(web.time));
  }
  rows.push({ board: file.split("/").at(-1), ...best, ratio: Number((best.browser / best.desktop).toFixed(2)) });
}
console.table(rows);
const total = (/** @type {"desktop" | "browser"} */ host) => rows.reduce((sum, row) => sum + row[host], 0);
const long = rows.filter((row) => row.desktop >= least).map((row) => row.ratio);
console.log(`In total: ${(total("browser") / total("desktop")).toFixed(2)} times the desktop's time. The goal is 3 or less.`);
console.log(`The ${long.length} that take ${least} ms or more: ${Math.min(...long)} to ${Math.max(...long)} times.`);
await browser.close();
site.close();
