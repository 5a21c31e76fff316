// A tracker's link to its players. The rest, sharing.js, loads only once someone may be following.
import { element } from "../element.js";
import { keptByBrowser } from "../kept.js";
import { root } from "../site.js";
import { LocalTransport } from "./transport.js";

const invitations = keptByBrowser("invitation");
const links = new Set();
let windows;
let sharing;
let attempts = 0;

document.documentElement.toggleAttribute("data-no-relays", !RUNTIME.relays.length);

const invited = () => Boolean(RUNTIME.relays.length && invitations.read());

function share() {
  // A browser remembers a failed import, so each attempt has its own address.
  sharing ??= import(new URL(`./sharing.js#${attempts++}`, import.meta.url).href).then(
    ({ Sharing }) => new Sharing(links, windows, invitations),
    (error) => {
      sharing = undefined;
      throw error;
    },
  );
  return sharing;
}

function listen() {
  windows = new LocalTransport("gm");
  windows.onMessage = () => share().catch(sayUnshared);
  windows.send({ kind: "call" });
  addEventListener("storage", ({ key }) => key === invitations.key && invited() && share());
}

function sayUnshared() {
  for (const place of document.querySelectorAll("companion-presence")) {
    place.replaceChildren(element("span", { class: "cc-badge cc-bad" }, "Not shared"));
  }
}

export class PlayerLink {
  /** The open chase, and what Python made of it for the players. Nothing else is ever sent. */
  chase = "";
  view = null;

  /** `act` gives the tracker an action, or with none has it drawn again. */
  constructor(act) {
    this.act = act;
  }

  get watched() {
    return Boolean(sharing) || invited();
  }

  /** `inUse` says that the GM has just opened or touched this tracker. */
  show(chase = "", view = null, inUse = false) {
    if (!chase && !this.chase) return;
    Object.assign(this, { chase, view });
    // Players follow the last in the set.
    if (inUse || !chase) links.delete(this);
    if (chase) links.add(this);
    if (!windows) listen();
    if (this.watched) share().then((shared) => shared.update(inUse), sayUnshared);
  }

  open() {
    // This edition's own copy, which is the one that is sure to be stored.
    const page = new URL(`companion/player.html#chase=${this.chase}`, root);
    // With no opener, the new window has no way to reach into this one.
    open(page, "_blank", "popup,noopener");
  }

  async invite(card) {
    try {
      await (await share()).invite(card);
    } catch {
      card.textContent = "The invitation could not be loaded. Check the connection, and reload.";
    }
  }
}
