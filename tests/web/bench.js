// The solver's time in a browser's worker against the desktop's, by turns. Each time is the best of
// three, by the clock, and includes starting the worker or the program.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { checkout, filesIn, read } from "./checkout.js";
import { Player, desktop, launch } from "./player.js";
import { Site } from "./site.js";

const program = resolve(checkout, process.env.CARGO_TARGET_DIR ?? "target", "release/tautline");
// Shipped levels are solved so soon that their time is mostly start-up, so the slow boards get more wire.
const folders = { "puzzles/archive/14-knots": 0, "tests/cases/slow": 30, "benches/solver/crates": 30 };
const boards = Object.entries(folders).flatMap(([folder, more]) => filesIn(folder).filter((path) => !path.endsWith("chapter.toml")).map((path) => ({
  name: basename(path),
  text: read(path).replace(/(?<=^length = )\d+/mu, (length) => String(Number(length) + more)),
})));
// The milliseconds on the desktop from which start-up hardly counts.
const least = 100;

/** @param {string} text */
function onTheDesktop(text) {
  const file = join(checkout, "target/web-bench.toml");
  writeFileSync(file, text);
  const start = performance.now();
  const { stdout } = spawnSync(program, ["solve", "--json", file], { encoding: "utf8" });
  return { time: performance.now() - start, par: JSON.parse(stdout).moves?.match(/[UDLR]/gu).length ?? null };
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
/** @type {{board: string, desktop: number, browser: number, ratio: number}[]} */
const rows = [];
for (const { name, text } of boards) {
  const best = { desktop: Infinity, browser: Infinity };
  for (let round = 0; round < 3; round += 1) {
    const [native, web] = [onTheDesktop(text), await player.page.evaluate(inAWorker, text)];
    assert.equal(web.par, native.par, name);
    best.desktop = Math.min(best.desktop, Math.round(native.time));
    best.browser = Math.min(best.browser, Math.round(web.time));
  }
  rows.push({ board: name, ...best, ratio: Number((best.browser / best.desktop).toFixed(2)) });
}
console.table(rows);
const total = (/** @type {"desktop" | "browser"} */ host) => rows.reduce((sum, row) => sum + row[host], 0);
const long = rows.filter((row) => row.desktop >= least).map((row) => row.ratio);
console.log(`In total: ${(total("browser") / total("desktop")).toFixed(2)} times the desktop's time.`);
console.log(`The ${long.length} that take ${least} ms or more: ${Math.min(...long)} to ${Math.max(...long)} times.`);
await browser.close();
site.close();
