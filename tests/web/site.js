// A static host for the tests. It sends no special headers, and has the site in a subfolder.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { checkout, read } from "./checkout.js";

const subfolder = "/some/where/";
/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

export class Site {
  folder = "target/web";
  address = "";
  /** @type {Record<string, string>} Other pages, by their paths. */
  pages = {};
  /** @type {RegExp | undefined} The files whose download breaks off half-way. */
  broken;
  /** @type {Promise<unknown> | undefined} */
  #delay;
  #server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", this.address).pathname;
    const name = path.replace(subfolder, "") || "index.html";
    const file = path.startsWith(subfolder) ? readFile(join(checkout, this.folder, name)) : Promise.reject();
    const body = await file.catch(() => (path in this.pages ? Buffer.from(this.pages[path]) : undefined));
    if (!body) return response.writeHead(404, { "Content-Type": "text/html" }).end(read(`${this.folder}/404.html`));
    // As long a life in the cache as a careless host might give.
    response.writeHead(200, { "Content-Type": types[extname(name)] ?? "text/plain", "Cache-Control": "max-age=86400" });
    await new Promise((sent) => response.write(body.subarray(0, body.length >> 1), sent));
    if (this.broken?.test(name)) return response.destroy();
    if (name.endsWith(".wasm")) await this.#delay;
    response.end(body.subarray(body.length >> 1));
  });

  async open() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    this.address = `http://127.0.0.1:${port}${subfolder}`;
    return this;
  }

  /** Holds back the second half of the program. @returns {Promise<(value?: unknown) => void>} What lets it go. */
  hold() {
    return new Promise((ready) => { this.#delay = new Promise((release) => ready(release)); });
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
