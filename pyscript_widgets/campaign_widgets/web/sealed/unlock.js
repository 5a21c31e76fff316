// The page that takes the key, from its link or pasted in, and opens the edition.
import { readKey } from "./cipher.js";
import { Edition } from "./edition.js";

const WORDS = {
  locked: "Open your unlocking link, or paste your key here.",
  working: "Unlocking…",
  cut: "That is not a whole key. Copy all of it, or scan the QR code again.",
  wrong: "That key does not open this site. It is wrong, or a new key has replaced it.",
  replaced: "This site has a new key, so the GM edition was locked. Open the new key's link.",
  absent: "This site has no GM edition now. Set COMPANION_GM_KEY and publish it again.",
  offline: "The site could not be reached. Check your connection and try again.",
  unable:
    "This browser could not keep the GM edition. It needs an https:// address, " +
    "free space and a window that is not private.",
};

const edition = new Edition(new URL("../../", location.href).href);
const form = document.querySelector("form");

function say(state) {
  document.body.dataset.state = state;
  document.querySelector("[role=status]").textContent = WORDS[state];
}

/** Resolves to why the edition stays shut, if it does. With no `text`, a stored key will do. */
async function unlock(text) {
  const held = await edition.keyring.read();
  const key = text ? await readKey(text) : held;
  if (!key) return text ? "cut" : location.search === "?replaced" ? "replaced" : "locked";
  const latest = await edition.latest().catch(() => {});
  if (!latest) return latest === null ? "absent" : "offline";
  const outdated = held && held.lock !== latest.lock;
  if (outdated) await edition.lock(`${edition.unlockPage}?replaced`);
  if (key.lock !== latest.lock) return text ? "wrong" : "replaced";
  if (!held || outdated) await edition.keyring.write({ ...key, index: latest.index });
  await activated(await navigator.serviceWorker.register(`${edition.home}sw.js`));
  location.replace(edition.home);
}

/** `serviceWorker.ready` would answer for the players' worker. */
function activated({ active, waiting, installing }) {
  if (active) return;
  return new Promise((resolve, reject) => {
    (waiting ?? installing).onstatechange = ({ target: { state } }) => {
      if (state === "activated") resolve();
      if (state === "redundant") reject(new Error("the service worker did not install"));
    };
  });
}

async function attempt(text) {
  say("working");
  const refusal = await unlock(text).catch(() => "unable");
  if (refusal) say(refusal);
  // The address no longer has the key, so another try needs it from here.
  form.elements.key.value = refusal === "offline" ? text : "";
}

function takeFromAddress() {
  const text = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  attempt(text);
}

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(form.elements.key.value);
};
addEventListener("hashchange", takeFromAddress);
takeFromAddress();
