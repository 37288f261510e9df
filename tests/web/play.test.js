// Playing: by keys, by touch, with the solver's help and with sound.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { filesIn, read } from "./checkout.js";
import { desktop, phone, sideways, until } from "./player.js";
import { first, scenario, turned, valueOf } from "./setting.js";

const shipped = filesIn("puzzles").filter((path) => /(?<!chapter)\.toml$/.test(path)).map(read);

scenario("a level is won by keys, and a reload keeps the win and the next attempt", desktop, async (player, site) => {
  await player.open(site.address);
  await player.begin();
  await player.walk(first);
  await player.wins(first);
  await player.click("Next");
  const next = valueOf(read("puzzles/01-cellar/02-drawing-pin.toml"), "solution");
  await player.walk(next.slice(0, 3));
  await player.page.reload();
  await player.sees("1 of 101 solved");
  await player.click("Continue");
  await player.sees("Cellar · 2 of 4");
  await player.walk(next.slice(3));
  await player.wins(next);
});

for (const [held, device] of Object.entries({ upright: phone, sideways })) {
  scenario(`a level is won by touch, ${held}, at the screen's own sharpness`, device, async (player, site) => {
    const { width, height } = device.viewport;
    await player.open(site.address);
    await player.tap("Levels", "Plug in");
    await player.sees("Cellar · 1 of 4");
    const shown = held === "upright" ? turned : String;
    await player.swipe(shown("U"), { x: width / 2, y: height - 110 });
    await player.tap("Undo");
    await player.swipe(shown(first), { x: width / 2, y: height - 100 });
    await player.wins(first);
    await player.tap("Next");
    await player.sees("Drawing pin");
    const pixels = await player.page.locator("canvas").evaluate((canvas) => ["width", "height"].map((side) => Number(canvas.getAttribute(side))));
    assert.deepEqual(pixels, [3 * width, 3 * height]);
  });

  scenario(`a rope level is won with two thumbs, ${held}`, device, async (player, site) => {
    await player.open(site.address);
    await player.paste("mode = 'rope'\nmap = ['......#', '......#', '......#', '...#..#', 'C@.#XX#', '#######']");
    await player.tap({ x: 200, y: 200 });
    const jump = await player.find("Jump");
    const right = { x: device.viewport.width - jump.x + 50, y: jump.y };
    await player.touch("touchStart", right);
    await sleep(300);
    await player.touch("touchStart", right, jump);
    await player.sees("Solved!");
    assert.match(player.console.join(), /solved in \d+ moves: \d+R \d+RJ/);
  });
}

scenario("a winch puzzle is won by touch, with the button and with a tap on the crate", phone, async (player, site) => {
  await player.open(site.address);
  await player.paste("winch = true\nmap = ['.......', '.......', 'C@.$..X', '..~_~..', '.......']");
  const middle = await player.find("Board");
  await player.swipe("URRRD", { x: middle.x, y: middle.y + 170 });
  await player.tap("Tug");
  await player.sees("1/1");
  await player.tap("Undo");
  await player.sees("0/1");
  // The north wall puts the middle row of the board below the middle of its port.
  await player.tap({ x: middle.x, y: middle.y + 34 });
  await player.swipe("RR", { x: middle.x, y: middle.y + 170 });
  await player.wins("URRRDTRR");
});

scenario("every shipped wire puzzle is won by its solution, key by key", desktop, async (player, site) => {
  await player.open(site.address);
  const wire = shipped.filter((text) => valueOf(text, "mode") !== "rope");
  assert.ok(wire.length > 150);
  for (const text of wire) {
    await player.paste(text);
    await until(async () => (await player.page.title()).startsWith(valueOf(text, "title")), async () => `${text} ${await player.words()}`);
    // All at once, since a frame for each key would take minutes with no graphics card.
    await player.page.evaluate((moves) => {
      for (const move of moves) {
        const key = { L: "ArrowLeft", U: "ArrowUp", R: "ArrowRight", D: "ArrowDown", T: "t" }[move] ?? " ";
        for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { key, code: { " ": "Space", t: "KeyT" }[key] ?? key }));
      }
    }, valueOf(text, "solution"));
    await player.wins(valueOf(text, "solution"));
    await player.page.evaluate(() => localStorage.clear());
  }
});

scenario("every rope solution wins, and the pinned replay has the desktop's hash", desktop, async (player, site) => {
  await player.open(site.address);
  const ropes = shipped.filter((text) => valueOf(text, "mode") === "rope");
  const [pinned, ...rest] = await player.page.evaluate(async (texts) => {
    /** @type {typeof import("tautline")} */
    const game = await import(spy.script);
    return texts.map((text) => game.replay_hash(text));
  }, [read("tests/fixtures/physics-1/course.toml"), ...ropes]);
  assert.equal(pinned, /"{hash:016x}"\), "(\w+)"/.exec(read("tests/rope.rs"))?.[1]);
  assert.ok(rest.length >= 12 && rest.every(Boolean), `${rest}`);
});

scenario("the daily puzzle is the desktop's", desktop, async (player, site) => {
  await player.page.clock.setFixedTime(20_815 * 86_400_000);
  await player.open(site.address);
  await player.click("Endless");
  await player.click("Today's puzzle");
  await player.sees("Monday's puzzle");
  const pinned = /solution = "(\w+)"/.exec(read("src/campaign/tests.rs"))?.[1] ?? "";
  await player.walk(pinned);
  await player.wins(pinned);
});

/** Runs in the page. Workers' answers wait for a "release" event, so that a search lasts as long on any machine. */
function holdAnswers() {
  const released = new Promise((done) => addEventListener("release", done));
  window.Worker = class extends Worker {
    constructor(/** @type {ConstructorParameters<typeof Worker>} */ ...all) {
      super(...all);
      this.addEventListener("message", (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        void released.then(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
      });
    }
  };
}

scenario("a hint arrives while the page keeps drawing", desktop, async (player, site) => {
  const { page } = player;
  await page.addInitScript(holdAnswers);
  await player.open(site.address);
  await player.paste(read("tests/cases/slow/eleven-lamps-short.toml").replace("length = 15", "length = 60"));
  await player.sees("Hint");
  await Promise.all([page.waitForEvent("worker"), page.keyboard.press("h")]);
  // Only a change is painted, so the player makes some.
  for (let round = 0; round < 3; round += 1) {
    await player.sees("Thinking…");
    await player.click("Menu");
    await player.click("Resume");
    await until(async () => !(await player.words()).includes("Paused"));
  }
  await player.sees("Thinking…");
  await page.evaluate(() => dispatchEvent(new Event("release")));
  await player.sees("This can still be won");
  await until(() => page.workers().length === 0);
});

scenario("nothing is drawn while the game is idle or hidden, and music plays only while it shows", desktop, async (player, site) => {
  const { page } = player;
  const isStill = async () => {
    const before = await page.evaluate(() => spy.frames);
    // Longer than the gap between two pulses on a wire.
    await sleep(3000);
    return before === (await page.evaluate(() => spy.frames));
  };
  const hide = (/** @type {boolean} */ value) => page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
  await player.open(site.address);
  await player.begin();
  await player.walk("RR");
  await player.sees("2 / 12");
  await until(() => page.evaluate(() => {
    const samples = new Float32Array(2048);
    spy.output?.getFloatTimeDomainData(samples);
    return Math.max(...samples) > 0.01;
  }));
  await until(isStill);
  await hide(true);
  await player.walk("L");
  assert.ok(await isStill());
  assert.ok((await player.words()).includes("2 / 12"));
  await until(() => page.evaluate(() => spy.output?.context.state === "suspended"));
  await hide(false);
  await player.sees("3 / 12");
});
