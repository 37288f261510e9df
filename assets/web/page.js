// Loads the game behind a progress bar, and hands it the page.

const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const { collection, address } = /** @type {HTMLElement} */ (document.querySelector("script[src]")).dataset;
const download = new AbortController();
// Milliseconds for which an update may stall before the version that is kept takes its place.
const patience = 10_000;
let deadline = 0;

function extendDeadline() {
  clearTimeout(deadline);
  // A first visit has no other version to fall back on, so it waits for as long as it takes.
  if (navigator.serviceWorker?.controller) deadline = window.setTimeout(() => download.abort(), patience);
}

/** @param {string} words */
function stop(words) {
  cover.hidden = false;
  bar.hidden = true;
  cover.querySelector("p")?.replaceChildren(words);
}

/** @param {string} name @param {RequestCache} [cache] */
async function get(name, cache) {
  const response = await fetch(new URL(name, import.meta.url), { cache, signal: download.signal });
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  return response.body;
}

/** @param {RequestCache} cache */
async function compile(cache) {
  bar.value = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      extendDeadline();
      bar.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  const body = (await get("tautline.wasm", cache)).pipeThrough(counter);
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

async function load() {
  extendDeadline();
  const [module, glue, zip] = await Promise.all([
    // Tabs share a download through the cache. If that is too small, as in a private window, Chromium fails all but one.
    compile("default").catch(() => compile("no-store")),
    get("tautline.js").then((body) => new Response(body).blob()),
    collection ? get(collection).then((body) => new Response(body).arrayBuffer()) : undefined,
  ]);
  // Workers start from this copy, so they match the page even after the site has been replaced.
  const script = URL.createObjectURL(new Blob([glue], { type: "text/javascript" }));
  /** @type {typeof import("tautline")} */
  const game = await import(script);
  await game.default({ module_or_path: module });
  // Shared links leave out the query, where other sites add such things as `?fbclid=...`.
  await game.start(script, address || location.origin + location.pathname, zip && new Uint8Array(zip));
  cover.hidden = true;
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop("Tautline has stopped on a fault. Reload to go on from your last save.");
  });
}

async function keepForOffline() {
  await navigator.serviceWorker.register("offline.js");
}

// Some apps turn a link's `#` into `%23`. After a query, such a link still reaches this page.
if (location.search.includes("%23tautline")) history.replaceState(null, "", location.href.replace("%23tautline", "#tautline"));
// Otherwise an iPhone's silent switch mutes the game, whatever its own volume is.
if ("audioSession" in navigator) Object.assign(Object(navigator.audioSession), { type: "playback" });

if (typeof WebAssembly === "undefined") {
  stop("Tautline needs WebAssembly, which this browser lacks or has switched off. Try a recent Firefox, Chrome or Safari.");
} else {
  load().then(
    () => keepForOffline().catch(() => console.info("This browser will not keep Tautline for play offline.")),
    (error) => giveUp(`Tautline could not start (${error}). Check the connection and reload, or try a newer browser.`),
  );
}
