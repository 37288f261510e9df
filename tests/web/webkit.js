// Plays the game in WebKit, the engine of Safari. Playwright can drive only its own build of WebKit,
// so this speaks WebDriver to the system's.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./player.js";

/** @type {Record<string, string>} WebDriver's codes for the arrow keys. */
const arrows = { L: "\uE012", U: "\uE013", R: "\uE014", D: "\uE015" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

export class WebKit {
  /** The driver's address, and then the session's. */
  #address = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #driver;

  /** Starts a browser with a fresh profile, on a display of its own. */
  async launch() {
    const port = await freePort();
    const command = ["--auto-servernum", "--server-args=-screen 0 1280x800x24", "dbus-run-session", "WebKitWebDriver", `--port=${port}`];
    this.#driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore", env: { ...process.env, GDK_BACKEND: "x11" } });
    this.#address = `http://127.0.0.1:${port}`;
    await until(() => fetch(`${this.#address}/status`).catch(() => false), () => "WebKitWebDriver did not start");
    const { sessionId } = await this.send("session", { capabilities: {} });
    this.#address += `/session/${sessionId}`;
  }

  /** Ends the driver's process group, which has the display and the browser too. */
  close() {
    if (this.#driver?.pid) process.kill(-this.#driver.pid);
  }

  /** @param {string} command @param {object} [body] Without one, it is a question. @returns {Promise<any>} */
  async send(command, body) {
    const response = await fetch(`${this.#address}/${command}`, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${command}: ${value?.error} ${value?.message}`);
    return value;
  }

  /** Runs `code` in the page. @template T @param {(argument: string) => T} code @returns {Promise<T>} */
  evaluate(code, argument = "") {
    return this.send("execute/sync", { script: `return (${code})(arguments[0])`, args: [argument] });
  }

  /** Waits until a screen reader could find these words, on the screen or among the announcements.
   * @param {string} words */
  async says(words) {
    const all = () => this.evaluate(() => [...document.querySelectorAll("#controls, #announcements")].map((it) => it.textContent).join());
    await until(async () => (await all()).includes(words), async () => `no "${words}" in: ${await all()}`);
  }

  /** @param {string} label */
  async click(label) {
    const place = await until(() => this.evaluate((wanted) => {
      const box = [...document.querySelectorAll("[role=button]")].find((it) => it.textContent === wanted)?.getBoundingClientRect();
      return box && { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
    }, label), () => `no "${label}"`);
    const actions = [{ type: "pointerMove", ...place }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    await this.send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** @param {string} keys L, U, R and D are the arrows, and anything else is typed. */
  async press(keys) {
    const actions = keys.split("").flatMap((key) => ["keyDown", "keyUp"].map((type) => ({ type, value: arrows[key] ?? key })));
    await this.send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }
}
