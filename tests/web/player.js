// Plays the game in Chromium as a person would: by what is on the screen, with keys and fingers.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {import("playwright-core").BrowserContextOptions} Device */

export const desktop = { viewport: { width: 1280, height: 720 } };
export const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const sideways = { ...phone, viewport: { width: 844, height: 390 } };
/** @type {Record<string, string>} */
const keys = { L: "ArrowLeft", U: "ArrowUp", R: "ArrowRight", D: "ArrowDown", "/": "Space", T: "t" };
/** @type {Record<string, number[]>} */
const ways = { L: [-1, 0], U: [0, -1], R: [1, 0], D: [0, 1] };

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Runs in the page. It notes the words that are painted on the canvas. */
function watch() {
  Object.assign(window, { spy: { frames: 0, labels: [], script: "" } });
  const pen = CanvasRenderingContext2D.prototype;
  const { fillText, rect, save, restore } = pen;
  let depth = 0;
  pen.save = function () { depth += 1; save.call(this); };
  pen.restore = function () { depth -= 1; restore.call(this); };
  pen.rect = function (x, y, width, height) {
    // Only the box of a patch is traced with no clip.
    if (depth === 0) {
      const isUnder = (/** @type {number} */ at, /** @type {number} */ from, /** @type {number} */ span) =>
        at * devicePixelRatio >= from && at * devicePixelRatio < from + span;
      spy.labels = spy.labels.filter((label) => !(isUnder(label.x, x, width) && isUnder(label.y, y, height)));
      spy.frames += 1;
    }
    rect.call(this, x, y, width, height);
  };
  pen.fillText = function (text, x, y, room = 0) {
    const middle = this.getTransform().transformPoint({ x: room / 2, y: -5 });
    spy.labels.push({ text, x: middle.x / devicePixelRatio, y: middle.y / devicePixelRatio });
    fillText.call(this, text, x, y, room);
  };
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const address = createObjectURL(blob);
    spy.script ||= address;
    return address;
  };
  const { compileStreaming } = WebAssembly;
  WebAssembly.compileStreaming = async (source) => (spy.module = await compileStreaming(source));
  if (!window.AudioWorkletNode) return;
  window.AudioWorkletNode = class extends AudioWorkletNode {
    constructor(/** @type {ConstructorParameters<typeof AudioWorkletNode>} */ ...all) {
      super(...all);
      spy.output = this.context.createAnalyser();
      this.connect(spy.output);
    }
  };
}

/** Waits for `check` to give something, and returns that.
 * @template T @param {() => Promise<T> | T} check @param {() => Promise<string> | string} complaint */
export async function until(check, complaint = () => `${check}`) {
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(15)) {
    const found = await check();
    if (found) return found;
  }
  assert.fail(await complaint());
}

export class Player {
  /** @type {string[]} */
  console = [];
  /** @type {string[]} Uncaught errors, and requests to other origins. */
  faults = [];
  last = { x: 0, y: 0 };

  /** A fresh profile. @param {import("playwright-core").Browser} browser @param {Device} device */
  static async on(browser, device) {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...device });
    await context.addInitScript(watch);
    return Player.in(context);
  }

  /** A new tab. @param {import("playwright-core").BrowserContext} context */
  static async in(context) {
    const page = await context.newPage();
    return new Player(page, await context.newCDPSession(page));
  }

  /** @param {import("playwright-core").Page} page @param {import("playwright-core").CDPSession} session */
  constructor(page, session) {
    this.page = page;
    this.session = session;
    /** Where the game is. */
    this.frame = page.mainFrame();
    page.on("console", (message) => this.console.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(`${error} ${this.console.at(-1)}`));
    page.on("request", (request) => {
      const isOurs = /^(data:|(blob:)?http:\/\/(127\.0\.0\.1|localhost):)/.test(request.url());
      if (!isOurs) this.faults.push(request.url());
    });
  }

  /** @param {string} address */
  async open(address) {
    await this.page.goto(address);
    await this.page.locator("main").waitFor({ state: "hidden" });
  }

  async words() {
    return [...new Set(await this.frame.evaluate(() => spy.labels.map((label) => label.text)))].join(" ");
  }

  /** @param {string} words */
  async sees(words) {
    const isThere = async () => (await this.words()).includes(words);
    await until(isThere, async () => `no "${words}" in: ${await this.words()} ${this.faults}`);
  }

  /** The middle of the control with this label, once it has scrolled into view.
   * @param {string} label */
  async find(label) {
    const control = this.frame.locator("#controls > :not([role=heading], [role=paragraph])").getByText(label, { exact: true }).last();
    await until(() => control.count(), async () => `no "${label}" in: ${await this.words()} ${this.faults}`);
    if (await control.getAttribute("tabindex") === "0") await control.focus();
    let last = "";
    const box = await until(async () => {
      await this.settle();
      const now = await control.boundingBox();
      const isStill = last === (last = JSON.stringify(now));
      return isStill ? now : null;
    });
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** The game ignores a second tap that comes at once in the same place. @param {Point} at */
  async aim(at) {
    if (Math.hypot(at.x - this.last.x, at.y - this.last.y) < 40) await sleep(450);
    return (this.last = at);
  }

  /** Lets the last input be drawn. */
  async settle() {
    await this.frame.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** @param {string} label */
  async click(label) {
    const { x, y } = await this.aim(await this.find(label));
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** From the title, through the house, to its first level. */
  async begin() {
    for (const label of ["Play", "Next level"]) await this.click(label);
    await this.sees("Cellar · 1 of 4");
  }

  /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {Point[]} fingers */
  async touch(type, ...fingers) {
    const touchPoints = fingers.map(({ x, y }, id) => ({ x, y, id }));
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** @param {(string | Point)[]} targets */
  async tap(...targets) {
    for (const target of targets) {
      await this.touch("touchStart", await this.aim(typeof target === "string" ? await this.find(target) : target));
      await this.touch("touchEnd");
      await this.settle();
    }
  }

  /** @param {Point} from @param {Point} to */
  async drag(from, to) {
    await this.touch("touchStart", await this.aim(from));
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await this.touch("touchMove", { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    }
    await this.touch("touchEnd");
    await this.settle();
  }

  /** @param {string} moves @param {Point} from */
  async swipe(moves, from) {
    for (const [across, down] of moves.split("").map((move) => ways[move])) {
      await this.drag(from, { x: from.x + 70 * across, y: from.y + 70 * down });
    }
  }

  /** @param {string} moves */
  async walk(moves) {
    for (const move of moves) await this.page.keyboard.press(keys[move]);
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("Control+v");
  }

  copied() {
    return until(() => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  /** @param {string} moves */
  async wins(moves) {
    const line = `solved in ${moves.replaceAll("/", "").length} moves: ${moves}`;
    await until(() => this.console.includes(line), () => `no "${line}" in: ${this.console.slice(-3)}`);
  }

  /** @param {string} name */
  async stored(name) {
    return (await this.frame.evaluate((key) => localStorage.getItem(key), `tautline/${name}`)) ?? "";
  }
}
