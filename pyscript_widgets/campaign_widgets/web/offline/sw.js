// The service worker. The build puts Workbox and FILES, a list of the site's files, above this.
// Those marked `first` fit the budget. The others are stored once they are viewed or asked for.
// Those marked `whenUsed` are Python on a site of notes, which only the dice page needs.
// A tab keeps the version that it opened with until it reloads, even after a newer one takes over.

const { scope } = self.registration;
const prefix = `companion:${new URL(scope).pathname}:`;
const precache = new workbox.precaching.PrecacheController({
  cacheName: `${prefix}files`,
  plugins: [{ requestWillFetch: ({ request }) => giveWay().then(() => request) }],
});
precache.addToCacheList(FILES.filter((file) => file.first));

const listed = new Map(
  FILES.map((file) => {
    const url = new URL(file.url, scope).href;
    // The same key as Workbox gives it.
    const key = file.revision ? `${url}?__WB_REVISION__=${file.revision}` : url;
    return [pathOf(url), { ...file, url, key }];
  }),
);

/** A version maps each file's path to its cache key. */
const current = Object.fromEntries([...listed].map(([path, { key }]) => [path, key]));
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

/** A widget that is starting, in any tab, has the line and the processor first. */
async function giveWay() {
  try {
    await navigator.locks.request(
      "companion:starting",
      { signal: AbortSignal.timeout(20_000) },
      () => {},
    );
  } catch {
    // That tab is asleep, or this browser is too old to run a widget.
  }
}

function pathOf(url) {
  return decodeURIComponent(new URL(url).pathname).replace(/\/$/, "/index.html");
}

/** Pages leave "save-data", "all" and "python" here, where an install with no page open can read them. */
async function wished(wish) {
  return Boolean(await caches.match(`${scope}?wish=${wish}`, { cacheName: `${prefix}wishes` }));
}

// Every file is checked against its hash. One that is missing or stale fails the whole install.
self.addEventListener("install", (event) =>
  event.waitUntil(wished("save-data").then((sparing) => sparing || precache.install(event))),
);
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
  // The sealed GM edition leaves a note of the public files that it uses too.
  known.delete("sealed");
  const holders = ["active", "sealed", ...open.map(({ id }) => id)];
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

async function answer(event) {
  const { request, clientId, resultingClientId } = event;
  const navigating = request.mode === "navigate";
  const older = navigating ? undefined : await versionOf(clientId);
  // A tab's workers share its version.
  if (older && resultingClientId) await hold(resultingClientId, older);
  const version = older ?? current;
  const options = { cacheName: `${prefix}files`, ignoreVary: true };
  const found = async (url) => caches.match(version[pathOf(url)] ?? url, options);
  const stored = (await compiled(request)) ?? (await found(request.url).catch(() => undefined));
  // A player skips about in audio by asking for parts of the file.
  if (stored && request.headers.has("range")) {
    return workbox.rangeRequests.createPartialResponse(request, stored);
  }
  if (stored) return stored;
  try {
    const response = await fetch(request);
    const file = fileAt(request.url);
    if (file && response.status === 200) event.waitUntil(keep(file, response.clone()));
    return response;
  } catch (error) {
    if (!navigating) throw error;
    if (fileAt(request.url)) return notSaved();
    const folder = new URL(request.url);
    folder.pathname += "/";
    if (fileAt(folder)) return Response.redirect(folder);
    return (await found(`${scope}404.html`)) ?? notSaved();
  }
}

function fileAt(url) {
  try {
    return listed.get(pathOf(url));
  } catch {
    // A stray % in an address names no file.
  }
}

/** Store a file that was viewed, unless the host has another version by now. */
async function keep({ key, integrity }, response) {
  try {
    const hash = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
    if (integrity !== `sha256-${btoa(String.fromCharCode(...new Uint8Array(hash)))}`) return;
    await (await files()).put(key, response);
  } catch {
    // The download was cut short, or the device is full. The foot of the page still counts it.
  }
}

function notSaved() {
  const page = `<!doctype html><html lang="en"><title>Not saved on this device</title>
    <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
    <body style="font: 1.1rem/1.5 system-ui; max-width: 30rem; margin: 3rem auto; padding: 0 1rem">
    <h1>Not saved on this device</h1>
    <p>This needs a connection the first time that you open it.
    <p><a href="">Try again</a> or <a href="${scope}">go to the home page</a>.`;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(page, { status: 503, headers });
}

/** Chromium keeps the first visit's machine code beside its own copy of the wasm, not ours. */
async function compiled({ url, cache }) {
  if (!url.endsWith(".wasm") || cache === "reload") return;
  const kept = await fetch(url, { cache: "only-if-cached", mode: "same-origin" }).catch(() => {});
  return kept?.ok ? kept : undefined;
}

self.addEventListener("message", (event) => {
  if (event.data === "take over") self.skipWaiting();
  if (event.data.check) event.waitUntil(check(event.data, event.ports[0]));
});

async function missing() {
  const stored = new Set((await (await files()).keys()).map(({ url }) => url));
  const used = await wished("python");
  return [...listed.values()].filter(
    ({ key, whenUsed }) => !stored.has(key) && (used || !whenUsed),
  );
}

/**
 * Fetch what should be stored and is not, and tell the page what is still missing.
 * `viewed` has what the page loaded before there was a worker. `asked` is "first" or "all".
 */
async function check({ viewed, asked }, port) {
  await tidy();
  const sparing = await wished("save-data");
  const all = asked === "all" || (!sparing && (await wished("all")));
  const first = asked === "first" || !sparing;
  const seen = new Set(viewed.map(fileAt));
  const wanted = (await missing()).filter(
    (file) => all || (first && file.first) || file.whenUsed || seen.has(file),
  );
  let left = bytes(wanted);
  const queue = wanted.values();
  const download = async () => {
    for (const file of queue) {
      if (all || asked) port.postMessage({ left });
      await giveWay();
      await store(file).catch(() => {});
      left -= file.size;
    }
  };
  await Promise.all([download(), download(), download()]);
  const absent = await missing();
  const count = (kind) => absent.filter((file) => file.kind === kind).length;
  port.postMessage({
    sparing,
    missing: { tools: count("tool"), pages: count("page"), files: count("file") },
    bytes: { first: bytes(absent.filter((file) => file.first)), all: bytes(absent) },
  });
}

const bytes = (some) => some.reduce((sum, { size }) => sum + size, 0);
const storing = new Map();

/** Two checks at once share one download. The browser's own copy will do if its hash is right. */
function store({ url, key, integrity }) {
  const download = async () => {
    const cache = await files();
    if (await cache.match(key, { ignoreVary: true })) return;
    // A page was viewed at its folder's address, so that is where the browser has it.
    const response = await fetch(url.replace(/\/index\.html$/, "/"), {
      integrity,
      cache: "force-cache",
    }).catch(() => fetch(url, { integrity, cache: "reload" }));
    await cache.put(key, response.redirected ? new Response(response.body, response) : response);
  };
  if (!storing.has(key))
    storing.set(
      key,
      download().finally(() => storing.delete(key)),
    );
  return storing.get(key);
}
