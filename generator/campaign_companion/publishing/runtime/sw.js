// The service worker. The build puts Workbox and FILES, a list of the site's files, above this.
// A tab keeps the version that it opened with until it reloads, even after a newer one takes over.

const { scope } = self.registration;
const prefix = `companion:${new URL(scope).pathname}:`;
const precache = new workbox.precaching.PrecacheController({ cacheName: `${prefix}files` });
precache.addToCacheList(FILES);

/** A version maps each file's path to its cache key. */
const current = Object.fromEntries(
  [...precache.getURLsToCacheKeys()].map(([url, key]) => [pathOf(url), key]),
);
const files = () => caches.open(`${prefix}files`);

// The version of each older tab, and of the active worker, kept where a restart cannot lose them.
const versions = () => caches.open(`${prefix}versions`);
const noteOf = (holder) => `${scope}?holder=${holder}`;
const known = new Map();

function versionOf(holder) {
  if (!known.has(holder)) {
    const note = caches.match(noteOf(holder), { cacheName: `${prefix}versions` });
    known.set(
      holder,
      note.then((response) => response?.json()),
    );
  }
  return known.get(holder);
}

async function hold(holder, version) {
  known.set(holder, version);
  await (await versions()).put(noteOf(holder), new Response(JSON.stringify(version)));
}

function pathOf(url) {
  return decodeURIComponent(new URL(url).pathname).replace(/\/$/, "/index.html");
}

// Every file is checked against its hash. One that is missing or stale fails the whole install.
self.addEventListener("install", (event) => precache.install(event));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  const previous = await versionOf("active");
  for (const { id } of previous ? await clients.matchAll({ type: "all" }) : []) {
    if (!(await versionOf(id))) await hold(id, previous);
  }
  await hold("active", current);
  await tidy({ always: true });
  await clients.claim();
}

/** Forget the tabs that have closed, and the files that only they needed. */
async function tidy({ always = false } = {}) {
  const [notes, cache] = [await versions(), await files()];
  const open = await clients.matchAll({ type: "all" });
  const holders = ["active", ...open.map(({ id }) => id)];
  const closed = (await notes.keys()).filter(({ url }) => !holders.map(noteOf).includes(url));
  if (!always && !closed.length) return;
  const held = [current, ...(await Promise.all(holders.map(versionOf)))];
  const needed = new Set(held.flatMap((version) => Object.values(version ?? {})));
  const spare = (await cache.keys()).filter(({ url }) => !needed.has(url));
  // A newer worker's files are in the same cache.
  if (self.registration.installing || self.registration.waiting) return;
  await Promise.all(spare.map((key) => cache.delete(key)));
  await Promise.all(closed.map((key) => notes.delete(key)));
}

self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(answer(event));
});

async function answer({ request, clientId, resultingClientId }) {
  const navigating = request.mode === "navigate";
  const older = navigating ? undefined : await versionOf(clientId);
  // A tab's workers share its version.
  if (older && resultingClientId) await hold(resultingClientId, older);
  const version = older ?? current;
  const options = { cacheName: `${prefix}files`, ignoreVary: true };
  const found = async (url) => caches.match(version[pathOf(url)] ?? url, options);
  const stored = (await compiled(request)) ?? (await found(request.url).catch(() => undefined));
  if (stored) return stored;
  try {
    return await fetch(request);
  } catch (error) {
    if (!navigating) throw error;
    const folder = new URL(request.url);
    folder.pathname += "/";
    if (await found(folder)) return Response.redirect(folder);
    return (await found(`${scope}404.html`)) ?? Response.error();
  }
}

/** Chromium keeps the first visit's machine code beside its own copy of the wasm, not ours. */
async function compiled({ url, cache }) {
  if (!url.endsWith(".wasm") || cache === "reload") return;
  const kept = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => {});
  return kept?.ok ? kept : undefined;
}

self.addEventListener("message", (event) => {
  if (event.data === "take over") self.skipWaiting();
  if (event.data === "check") event.waitUntil(check(event));
});

/** Tell a page whether every file is stored, after fetching any that the browser has dropped. */
async function check(event) {
  await tidy();
  const missing = async () => {
    const stored = new Set((await (await files()).keys()).map(({ url }) => url));
    return [...precache.getURLsToCacheKeys()].filter(([, key]) => !stored.has(key));
  };
  const repairs = (await missing()).map(([url, cacheKey]) => {
    const params = { cacheKey, integrity: precache.getIntegrityForCacheKey(cacheKey) };
    return precache.strategy.handleAll({ event, request: new Request(url), params })[1];
  });
  await Promise.allSettled(repairs);
  event.ports[0].postMessage({ whole: !(await missing()).length });
}
