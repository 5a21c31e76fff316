// On each page of the sealed edition: its Lock button, its offline copy and its updates.
import { element } from "../element.js";
import { offerReload, showStatus } from "../offline/notices.js";
import { Edition } from "./edition.js";
import { save } from "./saving.js";

// This file is at ROOT/companion/gm/companion/.
const edition = new Edition(new URL("../../../", import.meta.url).href);
const status = element("p", { class: "cc-offline" });
/** The version that this page came from. */
let shown;

function say(state, text) {
  document.documentElement.dataset.offline = state;
  status.textContent = text;
}

function leave(to) {
  // The back button can bring this page out of the browser's memory.
  document.body.style.visibility = "hidden";
  addEventListener("pageshow", () => location.reload());
  addEventListener("pagehide", () => edition.forgetInputs());
  location.replace(to);
}

/** This tab leaves last, since leaving would cut the removal short. */
async function lock(to) {
  tabs.close();
  await edition.lock(to);
  leave(to);
}

async function store(held, latest) {
  const { index } = latest ?? held;
  const report = (left) => say("saving", `Saving the GM edition for offline use… ${left} to go.`);
  try {
    await save(edition, held, index, report);
  } catch {
    const what = index === held.index ? "The GM edition is not all" : "An update is not yet";
    return say("partial", `${what} saved on this device. Check your connection and free space.`);
  }
  const old = "The site no longer has a GM edition, so this copy gets no updates.";
  say("ready", latest === null ? old : "The GM edition works offline.");
  if (index !== shown) offerReload("The GM edition has been updated.", () => location.reload());
  shown = index;
}

async function refresh() {
  const held = await edition.keyring.read();
  if (!held) return leave(edition.root);
  shown ??= held.index;
  // One tab at a time, or one could tidy away what another has just stored.
  await navigator.locks.request(edition.name, update);
}

async function update() {
  const latest = await edition.latest().catch(() => {});
  const held = await edition.keyring.read();
  if (!held) return;
  if (latest && latest.lock !== held.lock) await lock(`${edition.unlockPage}?replaced`);
  else await store(held, latest);
}

const tabs = new BroadcastChannel(edition.name);
tabs.onmessage = ({ data }) => leave(data.leave);

const button = element("button", { type: "button", class: "cc-lock" }, "Lock");
button.onclick = () =>
  confirm(
    "Lock the GM edition? You will need your link and a connection to open it again. " +
      "Your saved chases stay on this device.",
  ) && lock(edition.root);
(document.querySelector(".md-header__inner") ?? document.body).append(button);
showStatus(status);

refresh();
addEventListener("online", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
