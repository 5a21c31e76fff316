// Shares the GM's open chase with this browser's player windows, and with invited devices.
import { newKeys } from "./envelope.js";
import { Host } from "./host.js";
import { showInvitation } from "./invitation-card.js";
import { Lead } from "./lead.js";
import { RelayTransport } from "./relays.js";

// A relay that cannot be reached for this long is left with an ended invitation's last view.
const CLEAR_FOR = 7 * 24 * 60 * 60 * 1000;

export class Sharing {
  /** The way to invited devices, while there is an invitation. */
  relays = null;
  #links;
  #store;
  #key;
  #local;
  #remote = null;
  #clearing = new Set();
  #lead = new Lead(() => this.update());
  #redraw;

  /** `store` holds `{keys, paused, ended}`. `ended` lists old keys, with the relays yet to clear. */
  constructor(links, windows, store) {
    [this.#links, this.#store] = [links, store];
    this.#local = this.#hostOn(windows);
    this.#redraw = showInvitation(this);
    addEventListener("storage", ({ key }) => [store.key, null].includes(key) && this.update());
    document.addEventListener("visibilitychange", () => this.update(true));
    for (const link of links) if (!link.view) link.act();
    this.update(true);
  }

  get invitation() {
    return (RUNTIME.relays.length && this.#store.read()) || {};
  }

  get saved() {
    return this.#store.saved;
  }

  get leading() {
    return this.#lead.held;
  }

  get present() {
    return this.relays?.up ? this.#remote.present : [];
  }

  get #link() {
    return [...this.#links].at(-1);
  }

  async invite(card) {
    if (!isSecureContext) {
      card.textContent =
        "This page cannot invite players, because browsers encrypt only on a secure page. " +
        "Open the site at an address that starts with https://.";
      return;
    }
    const keys = await newKeys();
    if (!this.invitation.keys) this.#change({ keys });
    card.scrollIntoView({ block: "start", container: "nearest" });
    card.closest(".cc-play").scrollIntoView({ block: "nearest" });
  }

  pause(paused) {
    this.#change({ paused });
  }

  async replace() {
    this.end(await newKeys());
  }

  end(next) {
    const { keys, ended = [], paused } = this.invitation;
    const old = keys ? [{ keys, relays: RUNTIME.relays, at: Date.now() }] : [];
    this.#change({ keys: next, ended: [...ended, ...old], paused: Boolean(next && paused) });
  }

  /** Bring everything into step. `inUse` says that the GM is using this tab. */
  update(inUse = false) {
    const { keys, paused, ended = [] } = this.invitation;
    if (keys?.key !== this.#key) this.#connect(keys);
    const link = this.#link;
    if (link && inUse && !document.hidden) this.#lead.take();
    if (!link || !this.leading) {
      for (const host of [this.#local, this.#remote]) host?.stop(!link);
      if (!link) this.#lead.release();
    } else if (link.view) {
      this.#local.show({ ...link.view, scheme: document.body.dataset.mdColorScheme });
      this.#remote?.show(paused ? { paused } : link.view);
    }
    for (const old of ended) this.#clear(old);
    this.#redraw();
  }

  #change(changes, inUse = true) {
    const next = { ...this.invitation, ...changes };
    this.#store.write(next.keys || next.ended?.length ? next : null);
    this.update(inUse);
  }

  #hostOn(transport) {
    return new Host(transport, (offer) => this.#link?.act(offer));
  }

  #connect(keys) {
    this.relays?.close();
    this.#key = keys?.key;
    this.relays = keys ? new RelayTransport("gm", keys) : null;
    this.#remote = keys ? this.#hostOn(this.relays) : null;
    if (keys) this.relays.onChange = () => this.#redraw();
  }

  /** Tell an ended invitation's players, and take its view off each relay as that is reached. */
  #clear({ keys, relays, at }) {
    if (this.#clearing.has(keys.key)) return;
    this.#clearing.add(keys.key);
    const left = new Set(RUNTIME.relays.filter((address) => relays.includes(address)));
    const note = () => {
      const others = this.invitation.ended?.filter((old) => old.keys.key !== keys.key) ?? [];
      const ended = left.size ? [...others, { keys, relays: [...left], at }] : others;
      this.#change({ ended }, false);
    };
    if (Date.now() - at > CLEAR_FOR) left.clear();
    if (!left.size) return queueMicrotask(note);
    const transport = new RelayTransport("gm", keys, [...left]);
    transport.onConnect = async (address) => {
      transport.send({ kind: "replaced" });
      if (!(await transport.clear(address))) return;
      left.delete(address);
      if (!left.size) transport.close();
      note();
    };
  }
}
