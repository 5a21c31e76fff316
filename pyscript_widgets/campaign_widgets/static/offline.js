// Stores the site for offline use, says when that is done, and offers each update.
import { element, onEachPage } from "./element.js";
import { python } from "./python.js";
import { root } from "./site.js";

const STATES = {
  saving: "Saving this site for offline use…",
  ready: "This site works offline.",
  partial: "Not yet saved for offline use. It will try again when there is a connection.",
};
const status = element("p", { class: "cc-offline" });
const notices = element("div", { class: "cc-toasts", role: "status" });
let registration;
let reloading = false;

function say(state) {
  const first = document.documentElement.dataset.offline === "saving" && state === "ready";
  document.documentElement.dataset.offline = state;
  status.textContent = STATES[state];
  if (first && !notices.children.length) {
    const toast = element("p", { class: "cc-toast" }, STATES.ready);
    notices.append(toast);
    setTimeout(() => toast.remove(), 4000);
  }
}

function offerUpdate() {
  const reload = element("button", { type: "button", class: "cc-button cc-primary" }, "Reload");
  const later = element("button", { type: "button", class: "cc-button" }, "Later");
  const words = element("span", {}, "This site has been updated.");
  notices.replaceChildren(element("p", { class: "cc-toast cc-update" }, words, reload, later));
  later.onclick = () => notices.replaceChildren();
  reload.onclick = () => {
    reloading = true;
    if (registration.waiting) registration.waiting.postMessage("take over");
    else location.reload();
  };
}

function check() {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => say(data.whole ? "ready" : "partial");
  registration.active.postMessage("check", [port2]);
}

function follow(worker) {
  if (!worker) return;
  const replaces = registration.active && registration.active !== worker;
  if (!replaces) say("saving");
  worker.onstatechange = () => {
    if (replaces && worker.state === "installed") offerUpdate();
    if (worker.state === "redundant" && !registration.active) say("partial");
    if (worker.state === "activated") reloading ? location.reload() : check();
  };
  if (replaces && worker.state === "installed") offerUpdate();
}

/** Install, finish an install that was cut short, or look for an update. */
async function refresh() {
  try {
    const known = registration;
    registration = await navigator.serviceWorker.register(`${root}sw.js`);
    registration.onupdatefound = () => follow(registration.installing);
    if (registration !== known) [registration.waiting, registration.installing].forEach(follow);
    if (registration.active) check();
    await registration.update();
  } catch {
    // No connection, or a private window. The site works as far as it is stored.
  }
}

/** Resolves when the page's own downloads are over, so that the offline copy delays nothing. */
function quiet() {
  return new Promise((resolve) => {
    if (python.ready || !document.querySelector("companion-widget")) return resolve();
    python.addEventListener("progress", () => python.ready && resolve());
    python.addEventListener("crash", resolve);
  });
}

// Only a build that has a service worker links a manifest.
if ("serviceWorker" in navigator && document.querySelector("link[rel=manifest]")) {
  document.body.append(notices);
  onEachPage(() => (document.querySelector(".md-copyright") ?? document.body).append(status));
  quiet().then(() => {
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
