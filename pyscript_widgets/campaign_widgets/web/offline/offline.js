// Stores the site for offline use, says how much of it is stored, and offers each update.
import { button, element, onEachPage } from "../element.js";
import { isGone, retire } from "./gone.js";
import { notices, offerReload, showStatus } from "./notices.js";
import { python } from "../runtime/python.js";
import { searchDownloaded } from "../search/search.js";
import { root, scope } from "../site.js";
import { obstacle } from "../runtime/unable.js";

const WHOLE = "This site works offline.";
const SAVING = "Saving this site for offline use…";
const FAILED = "Not yet saved for offline use. It will try again when there is a connection.";
const words = element("span");
const choices = element("span", { class: "cc-offline-choices" });
const status = element("p", { class: "cc-offline" }, words, choices);
let registration;
let reloading = false;
/** Whether what this tab has loaded went past the worker, which could have stored it. */
let unseen = !navigator.serviceWorker?.controller;

function say(state, text, ...buttons) {
  const first = document.documentElement.dataset.offline === "saving" && text === WHOLE;
  document.documentElement.dataset.offline = state;
  words.textContent = text;
  choices.replaceChildren(...buttons);
  if (first && !notices.children.length) {
    const toast = element("p", { class: "cc-toast" }, WHOLE);
    notices.append(toast);
    setTimeout(() => toast.remove(), 4000);
  }
}

const megabytes = (bytes) => `${Math.ceil(bytes / 1e6).toLocaleString("en")} MB`;
const some = (n, one, many) => n && `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

function report({ sparing, missing, bytes }, asked) {
  if (!bytes.all) return say("ready", WHOLE);
  if (bytes.first && !sparing) return say("partial", FAILED);
  const absent = new Intl.ListFormat("en").format(
    [
      missing.tools && "parts of search or the tools",
      some(missing.pages, "page", "pages"),
      some(missing.files, "picture or file", "pictures and files"),
    ].filter(Boolean),
  );
  let lead = "Text and tools work offline.";
  if (missing.tools || missing.pages) lead = "Part of this site works offline.";
  if (bytes.first) lead = "To save data, only what you open is kept for offline use.";
  if (asked && bytes[asked]) lead = "Saving stopped. Check your connection and free space.";
  const buttons = [saveButton("all", `Save it all (${megabytes(bytes.all)})`)];
  if (bytes.first && bytes.first < bytes.all) {
    buttons.unshift(saveButton("first", `Save the essentials (${megabytes(bytes.first)})`));
  }
  say(bytes.first ? "sparing" : "ready", `${lead} Not saved: ${absent}.`, ...buttons);
}

function saveButton(asked, label) {
  const save = button(label);
  save.onclick = async () => {
    say("saving", SAVING);
    if (asked === "all") await wish("all", true).catch(() => {});
    check(asked);
  };
  return save;
}

/** Leave word for the service worker, which also runs when no page is open. */
async function wish(name, wanted) {
  const [wishes, key] = [await caches.open(`companion:${scope}:wishes`), `${root}?wish=${name}`];
  await (wanted ? wishes.put(key, new Response()) : wishes.delete(key));
}

/** Audio and video are left out, since a player loads only their start. */
function loaded() {
  const parts = performance.getEntriesByType("resource");
  const whole = parts.filter(({ initiatorType }) => !["audio", "video"].includes(initiatorType));
  return [location.href, ...whole.map(({ name }) => name)].filter((url) => url.startsWith(root));
}

function offerUpdate() {
  offerReload("This site has been updated.", () => {
    reloading = true;
    if (registration.waiting) registration.waiting.postMessage("take over");
    else location.reload();
  });
}

function check(asked) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    if (data.missing) report(data, asked);
    else say("saving", `${SAVING} ${megabytes(data.left)} to go.`);
  };
  registration.active.postMessage({ check: true, asked, viewed: unseen ? loaded() : [] }, [port2]);
  unseen &&= !navigator.serviceWorker.controller;
}

function follow(worker) {
  if (!worker) return;
  const replaces = registration.active && registration.active !== worker;
  if (!replaces) say("saving", SAVING);
  worker.onstatechange = () => {
    if (replaces && worker.state === "installed") offerUpdate();
    if (worker.state === "redundant" && !registration.active) say("partial", FAILED);
    if (worker.state === "activated") reloading ? location.reload() : check();
  };
  if (replaces && worker.state === "installed") offerUpdate();
}

/** Install, finish an install that was cut short, or look for an update. */
async function refresh() {
  try {
    await wish("save-data", navigator.connection?.saveData);
    const known = registration;
    registration = await navigator.serviceWorker.register(`${root}sw.js`);
    registration.onupdatefound = () => follow(registration.installing);
    if (registration !== known) [registration.waiting, registration.installing].forEach(follow);
    if (registration.active) check();
    // Left alone, a browser keeps a worker for ever once its server stops offering it.
    await registration.update().catch(async () => {
      if (await isGone()) await retire(registration);
    });
  } catch {
    // No connection, or a private window. The site works as far as it is stored.
  }
}

/** Resolves when the page's own downloads are over, so that the offline copy delays nothing. */
function quiet() {
  return new Promise((resolve) => {
    if (obstacle || python.ready || !document.querySelector("companion-widget")) return resolve();
    python.addEventListener("progress", () => python.ready && resolve());
    python.addEventListener("crash", resolve);
  });
}

// Only a build that has a service worker links a manifest.
if ("serviceWorker" in navigator && document.querySelector("link[rel=manifest]")) {
  showStatus(status);
  // What is viewed gets stored, so count again whenever the count comes into sight.
  new IntersectionObserver(([{ isIntersecting }]) => {
    if (isIntersecting && choices.children.length) check();
  }).observe(status);
  python.addEventListener("progress", async () => {
    if (!python.ready) return;
    await wish("python", true).catch(() => {});
    if (registration?.active) check();
  });
  Promise.all([quiet(), searchDownloaded]).then(() => {
    refresh();
    addEventListener("online", refresh);
    document.addEventListener("visibilitychange", () => document.hidden || refresh());
  });
}

// Before the site is stored, instant navigation can bring in a page made for other scripts.
const folder = new URL("./", import.meta.url).href;
let opened = false;
onEachPage(() => {
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")];
  if (opened && !sheets.some(({ href }) => href.startsWith(folder))) location.reload();
  opened = true;
});
