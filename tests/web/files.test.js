// Links, files, and what the browser stores.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { read } from "./checkout.js";
import { Player, desktop, phone, until } from "./player.js";
import { browser, first, scenario } from "./setting.js";

/** @param {Player} player @param {() => Promise<void>} ask */
async function downloaded(player, ask) {
  const [download] = await Promise.all([player.page.waitForEvent("download"), ask()]);
  return { name: download.suggestedFilename(), mimeType: "text/plain", buffer: readFileSync(await download.path()) };
}

/** @param {Player} player @param {{name: string, buffer: Buffer}} file */
async function drop(player, { name, buffer }) {
  await player.page.evaluate((file) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(file.bytes), (byte) => byte.charCodeAt(0))], file.name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, { name, bytes: buffer.toString("base64") });
}

/** @param {Player} player */
async function winTheFirstLevel(player) {
  await player.begin();
  await player.walk(first);
  await player.wins(first);
}

scenario("a puzzle from the editor opens from its link in a fresh profile, with its text as text", phone, async (author, site) => {
  const title = "<img src=x onerror=a()>";
  await author.open(site.address);
  await author.tap("Make a puzzle");
  // The room's north wall puts the middle cell a little below the middle of the picture.
  const { x, y } = await author.find("Board");
  await author.tap({ x, y: y + 22 }, "Rules", "Title");
  await author.page.keyboard.type(title);
  await author.page.keyboard.press("Enter");
  await author.tap("File", "Share");
  const link = await author.copied();
  assert.ok(link.startsWith(`${site.address}#tautline1-`), link);

  const friend = await Player.on(browser, desktop);
  await friend.open(link);
  await friend.sees(title);
  assert.equal(await friend.page.title(), `${title} - Tautline`);
  assert.equal(await friend.page.locator("img").count(), 0);
  await friend.walk("RRRR");
  await friend.sees("The way is blocked.");
  await friend.page.reload();
  await friend.sees(title);
  await friend.walk("URRDRRR");
  await friend.wins("RRRURRDRRR");
  await friend.page.evaluate(() => navigator.clipboard.writeText(""));
  await friend.click("Share");
  assert.equal(await friend.copied(), link);
  await friend.click("Levels");
  assert.equal(friend.page.url(), site.address);
  assert.deepEqual(friend.faults, []);
});

scenario("a broken link says so and offers the title screen, and a whole one opens in the same tab", desktop, async (player, site) => {
  const code = read("tests/fixtures/code-1/code.txt").trim();
  for (const broken of [code.slice(0, 80), "%E0%A4%A", "<script>a()</script>"]) {
    await player.open(`${site.address}#${broken}`);
    await player.sees("This link is broken");
    await player.click("Title screen");
    assert.equal(await player.page.title(), "Tautline");
  }
  await player.open(`${site.address}#${code.slice(0, 70)}%0A${code.slice(70)}`);
  await player.sees("Undo");
});

scenario("files and zips are dropped in and downloaded", desktop, async (player, site) => {
  const text = "\ufefftitle = 'Café'\r\nmap = 'C@.X'\r\n";
  await player.open(site.address);
  await drop(player, { name: "big.toml", buffer: Buffer.alloc(9 << 20, " ") });
  await player.sees("8 MiB");
  await drop(player, { name: "mine.toml", buffer: Buffer.from(text) });
  await player.sees("Café");
  for (const label of ["Menu", "Levels", "More for Café"]) await player.click(label);
  const file = await downloaded(player, () => player.click("Download"));
  assert.deepEqual([file.name, file.buffer.toString()], ["café.toml", text]);
  for (const label of ["More for Café", "Save the chapter as a zip"]) await player.click(label);
  const zip = await downloaded(player, () => player.click("OK"));

  const friend = await Player.on(browser, desktop);
  await friend.open(site.address);
  await drop(friend, zip);
  await friend.sees("Café");
  await friend.page.reload();
  await friend.click("Continue");
  await friend.walk("RR");
  await friend.wins("RR");
});

scenario("progress goes out in the desktop's format, and comes in from it", phone, async (player, site) => {
  await player.open(site.address);
  await player.tap("Settings");
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.tap("Import progress")]);
  const old = read("tests/fixtures/format-1/progress.toml");
  await chooser.setFiles({ name: "progress.toml", mimeType: "text/plain", buffer: Buffer.from(old) });
  await player.sees("Progress imported");
  const exported = (await downloaded(player, () => player.tap("Export progress"))).buffer.toString();
  assert.equal(exported, await player.stored("progress.toml"));
  assert.match(exported, /^format = 3\n/);
  for (const line of old.match(/^best = .*/gm) ?? assert.fail()) assert.ok(exported.includes(line), line);
});

scenario("two tabs lose no wins, even when one writes over the other", desktop, async (one, site) => {
  const two = await Player.in(one.page.context());
  await one.open(site.address);
  await two.open(site.address);
  await two.paste("map = 'C@.X'");
  await two.sees("Undo");
  const stale = await two.stored("progress.toml");
  await one.page.bringToFront();
  await one.sees("Continue");
  for (const label of ["Levels", "The house", "Plug in"]) await one.click(label);
  await one.sees("Cellar · 1 of 4");
  await one.walk(first);
  await one.wins(first);
  await two.page.bringToFront();
  await two.walk("RR");
  await two.wins("RR");
  const hasBoth = async () => (await two.stored("progress.toml")).match(/best = /g)?.length === 2;
  await until(hasBoth);
  await two.page.evaluate((text) => localStorage.setItem("tautline/progress.toml", text), stale);
  await until(hasBoth);
});

scenario("blocked storage gives a notice, and play goes on", desktop, async (player, site) => {
  await player.page.addInitScript(() => Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); },
  }));
  await player.open(site.address);
  await player.sees("does not let the page store anything");
  await winTheFirstLevel(player);
  await player.click("Next");
  await player.sees("Drawing pin");
});

scenario("full storage gives a notice, play goes on, and the win is saved once there is room", desktop, async (player, site) => {
  await player.open(site.address);
  await player.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try { localStorage.setItem("junk", (localStorage.junk ?? "") + "x".repeat(size)); } catch { /* Try less. */ }
    }
  });
  await winTheFirstLevel(player);
  await player.sees("storage is full");
  await player.open(`${site.address}#${read("tests/fixtures/code-1/code.txt").trim()}`);
  await player.sees("Undo");
  await player.page.evaluate(() => localStorage.removeItem("junk"));
  await player.page.reload();
  assert.ok((await player.stored("progress.toml")).includes(first));
});

scenario("an idle tab does not replace the attempt that another has played on", desktop, async (idle, site) => {
  const busy = await Player.in(idle.page.context());
  /** @param {number} moves */
  const hasAttempt = async (moves) => (await busy.stored("progress.toml")).includes(`attempt = "${first.slice(0, moves)}"`);
  await idle.open(site.address);
  await idle.begin();
  await idle.walk(first[0]);
  await busy.open(site.address);
  await until(() => hasAttempt(1));
  await busy.click("Continue");
  await busy.sees("Cellar · 1 of 4");
  await busy.walk(first.slice(1, 3));
  await until(() => hasAttempt(3));
  await idle.page.reload();
  await idle.sees("Continue");
  assert.ok(await hasAttempt(3));
  await idle.click("Continue");
  await idle.sees("Cellar · 1 of 4");
  await idle.walk(first.slice(3));
  await idle.wins(first);
});

scenario("a draft survives a reload, and is listed", desktop, async (player, site) => {
  await player.open(site.address);
  await player.click("Make a puzzle");
  await player.click("Note");
  await player.page.keyboard.type("Half a thought");
  await player.page.reload();
  for (const label of ["Make a puzzle", "Your puzzles", "puzzle-1"]) await player.click(label);
  await player.sees("Half a thought");
});

scenario("a draft follows its puzzle through a reorder", desktop, async (player, site) => {
  /** @param {string} keys */
  async function onTheList(keys) {
    await player.page.reload();
    for (const label of ["Make a puzzle", "Your puzzles"]) await player.click(label);
    for (const key of keys.split(" ")) await player.page.keyboard.press(key);
  }
  await player.open(site.address);
  await player.page.evaluate(() => ["Ant", "Bee", "Cat"].forEach((title, index) =>
    localStorage.setItem(`tautline/puzzles/0${index + 1}-puzzle.toml`, `title = '${title}'\nmap = 'C@.X'`)));
  await onTheList("ArrowRight e");
  await player.click("Note");
  await player.page.keyboard.type("Buzz");
  // The draft is now listed first, above the three.
  await onTheList("ArrowDown ArrowRight Control+ArrowLeft ArrowRight e");
  await player.sees("Title Ant");
  assert.ok(!(await player.words()).includes("Recover"));
  await onTheList("ArrowDown e");
  await player.click("Recover");
  await player.sees("Buzz");
  await player.sees("Bee");
});

scenario("a damaged save is downloaded and set aside, and later wins are saved", desktop, async (player, site) => {
  await player.open(site.address);
  await player.page.evaluate(() => localStorage.setItem("tautline/progress.toml", "format = 2\n[lev"));
  await player.page.reload();
  const file = await downloaded(player, () => player.click("Download it and go on"));
  assert.equal(file.buffer.toString(), "format = 2\n[lev");
  await winTheFirstLevel(player);
  assert.ok((await player.stored("progress.toml")).includes(first));
});
