// The service worker. The page itself always comes from the network if it can, and names a folder
// that is new with each version; so a visit gets the newest game, or else the last one, whole.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = worker.registration.scope;
const store = `${home} VERSION`;
const files = "FILES".split(" ").map((name) => `${home}VERSION/${name}`);
// Milliseconds for which a poor connection may hold up the page.
const patience = 4000;

async function install() {
  const cache = await caches.open(store);
  await cache.addAll([new Request(`${home}index.html`, { cache: "reload" }), ...files]);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(`${home} `) && name !== store);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} address */
function kept(address) {
  return caches.match(address, { cacheName: store, ignoreVary: true });
}

/** @param {Request} request */
async function newestPage(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, patience));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  if (response instanceof Response && response.status < 400) return response;
  const old = await kept(`${home}index.html`);
  // A copy, since a host may have redirected the request, and a browser refuses to show those.
  return old ? new Response(old.body, old) : fresh;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (address === home || address === `${home}index.html`) {
    event.respondWith(newestPage(event.request));
  } else if (address.startsWith(home) && address.includes("%23tautline")) {
    // Some apps turn a link's `#` into `%23`, which then names a file that does not exist.
    event.respondWith(Response.redirect(address.replace("%23tautline", "#tautline")));
  } else if (files.includes(address)) {
    event.respondWith(kept(address).then((response) => response ?? fetch(event.request)));
  }
});
