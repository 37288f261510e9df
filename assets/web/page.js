// Loads the game behind a progress bar, and hands it the page.

const cover = /** @type {HTMLElement} */ (document.querySelector("main"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const collection = document.querySelector("script")?.dataset.collection;

/** @param {string} words */
function stop(words) {
  cover.hidden = false;
  bar.hidden = true;
  cover.querySelector("p")?.replaceChildren(words);
}

/** @param {string} name @param {RequestCache} [cache] */
async function get(name, cache) {
  const response = await fetch(new URL(name, import.meta.url), { cache });
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  return response.body;
}

/** @param {RequestCache} cache */
async function compile(cache) {
  bar.value = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      bar.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  const body = (await get("tautline.wasm", cache)).pipeThrough(counter);
  return WebAssembly.compileStreaming(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

async function load() {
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
  await game.start(script, zip && new Uint8Array(zip));
  cover.hidden = true;
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) stop("Tautline has stopped on a fault. Reload to go on from your last save.");
  });
}

async function keepForOffline() {
  await navigator.serviceWorker.register("offline.js");
}

if (typeof WebAssembly === "undefined") {
  stop("Tautline needs WebAssembly, which this browser lacks or has switched off. Try a recent Firefox, Chrome or Safari.");
} else {
  load().then(
    () => keepForOffline().catch(() => console.info("This browser will not keep Tautline for play offline.")),
    (error) => stop(`Tautline could not start (${error}). Check the connection and reload, or try a newer browser.`),
  );
}
