// <companion-widget>: sends taps and typing to Python in order, saves, then draws the reply.
import { PlayerLink } from "../table/player-link.js";
import { python } from "../runtime/python.js";
import { storage } from "./storage.js";
import { keepParty, keptParty } from "../party.js";
import { root } from "../site.js";
import { keepKeyboard, moveOn, readyForDice } from "./dice-boxes.js";
import { download, upload } from "./files.js";
import { changedControls, draw, fieldsUnder, guide, noteEdit, onKey } from "./form.js";
import { showWhole } from "./one-screen.js";
import { Place } from "./place.js";
import { coverSpot } from "./taps.js";

const REDRAW = { do: "redraw" };
let widgets = 0;

class CompanionWidget extends HTMLElement {
  #name = `widget-${++widgets}`;
  #queue = [];
  #edits = new Map();
  #memory = null;
  #spans = [];
  #loaded = false;
  #sent = 0;
  #drawn = 0;
  #early = [];
  #link = "";
  #page = location.pathname;
  #players = new PlayerLink((action = REDRAW) => this.#send(action));
  #arrived = new Date().toISOString();
  #answered;
  #place;
  #listening;
  #form;

  connectedCallback() {
    this.#form = this.querySelector("form");
    this.#listening = new AbortController();
    const on = (target, type, listener) =>
      target.addEventListener(type, listener, { signal: this.#listening.signal });
    on(this, "input", (event) => this.#onInput(event.target));
    on(this, "click", (event) => this.#onClick(event));
    on(this, "keydown", onKey);
    on(this, "input", moveOn);
    on(this, "mousedown", keepKeyboard);
    on(this, "submit", (event) => event.preventDefault());
    on(python, "patch", (event) => this.#onPatch(event.detail));
    on(python, "progress", (event) => {
      this.querySelector("progress").value = event.detail;
      this.#loaded = python.ready;
    });
    on(python, "crash", (event) => {
      if (!this.#has("busy")) this.#fail(`${event.detail.message}. Nothing was lost.`);
    });
    on(storage, "change", () => this.#spans.length && this.#send(REDRAW));
    on(window, "hashchange", () => {
      if (this.#fragment() && this.#fragment() !== this.#address()) this.#open();
    });
    for (const control of changedControls(this.#form)) noteEdit(control, this.#edits);
    this.#place = new Place(this);
    this.#place.arrive(this.#fragment(), this.#first);
    this.#open();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#place.leave();
    this.#players.show();
  }

  #has(flag) {
    return this.hasAttribute(`data-${flag}`);
  }

  #flag(flag, on) {
    this.toggleAttribute(`data-${flag}`, Boolean(on));
  }

  get #first() {
    return this === document.querySelector("companion-widget");
  }

  /** The URL's fragment, if it is meant for this widget. */
  #fragment() {
    const fragment = location.hash.slice(1);
    const widget = new URLSearchParams(fragment).get("w");
    return fragment.includes("=") && (widget ? widget === this.id : this.#first) ? fragment : "";
  }

  #address() {
    return this.#first ? this.#link : `w=${this.id}&${this.#link}`;
  }

  #open() {
    const link = this.#fragment();
    // The page's own answer is for other inputs than the link's.
    this.#flag("stale", link);
    const page = location.pathname.slice(new URL(root).pathname.length);
    this.#send({ do: "open", link, page, left: this.#place.memory, kept: this.#place.kept });
  }

  async #onInput(control) {
    if (control.type !== "file") {
      noteEdit(control, this.#edits);
      this.#flag("stale", !this.#has("ready"));
      this.#send({ do: "edit" });
    } else if (control.files.length) {
      const action = JSON.parse(control.dataset.upload);
      const file = await upload(control.files[0], action.limit);
      control.value = "";
      this.#send({ ...action, file });
    }
  }

  #onClick(event) {
    const button = event.target.closest("button");
    const data = button?.dataset ?? {};
    if (data.do && !button.closest("[data-keep]")) this.#send(JSON.parse(data.do));
    if ("retry" in data) this.#send(REDRAW);
    if (event.target.closest("button:not([data-repeats]), a.cc-button")) {
      coverSpot(event, this.#answered);
    }
    if (data.jump) document.getElementById(data.jump).scrollIntoView();
    if ("player" in data) this.#players.open();
    if ("invitePlayers" in data) this.#players.invite(this.querySelector("companion-invitation"));
    if ("share" in data) this.#share(button);
  }

  async #share(button) {
    if (this.#link) this.#showLink();
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = "Link copied";
    } catch {
      button.textContent = "Copy it from the address bar";
    }
  }

  #send(action) {
    // A phone repeats its offer until it sees the result.
    if (action.do === "offer" && this.#queue.some(({ ask }) => ask === action.ask)) return;
    const last = this.#queue.at(-1);
    if (!(last?.do === action.do && ["edit", "redraw"].includes(action.do))) {
      this.#queue.push(action);
    }
    if (!this.#has("busy")) this.#answered = this.#runQueue();
  }

  async #runQueue() {
    this.#flag("busy", true);
    this.querySelector(".cc-fault").hidden = true;
    while (this.#queue.length && (await this.#run(this.#queue.shift())));
    this.#flag("busy", false);
  }

  /** One action, from request to view. False if Python was lost on the way. */
  async #run(action) {
    const edits = this.#edits;
    this.#loaded = python.ready;
    this.#edits = new Map();
    if (action.form) action.shown = fieldsUnder(this.#form, `${action.form}.`);
    this.querySelector(".cc-loading").hidden = this.#loaded;
    try {
      const reply = await this.#exchange(action, edits);
      // What an older release left behind must not stop every reload.
      if (reply.fault && action.left) this.#queue.unshift({ ...action, left: null });
      else if (reply.fault)
        this.#fail(`That did not work, and nothing was changed (${reply.fault}).`);
      else this.#accept(action, reply);
      return true;
    } catch (error) {
      this.#edits = new Map([...edits, ...this.#edits]);
      // A tap that may have stopped Python is not sent again; one that never reached it is.
      const again = !this.#loaded || action.do === "open";
      this.#queue = again ? [action, ...this.#queue] : [];
      this.#flag("stale", this.#has("stale") || this.#edits.size);
      this.#fail(
        `${error.message}. ${again ? "" : "Your last tap was not applied. "}Nothing was lost.`,
      );
      return false;
    } finally {
      this.querySelector(".cc-loading").hidden = true;
    }
  }

  /** Ask Python, fetching any records that it needs, and store what it writes. */
  async #exchange(action, edits) {
    let spans = this.#spans;
    for (;;) {
      const records = await storage.read(spans);
      const reply = await python.call({
        widget: this.#name,
        serial: ++this.#sent,
        id: this.id,
        kind: this.dataset.kind,
        rules: this.dataset.rules,
        setting: this.dataset.setting,
        characters: this.dataset.characters,
        party: keptParty(),
        root,
        now: localTime(),
        arrived: this.#arrived,
        storage: storage.trouble,
        persistent: storage.persistent,
        watched: this.#players.watched,
        memory: this.#memory,
        edits: Object.fromEntries(edits),
        action,
        spans,
        records,
      });
      if (reply.need) {
        spans = [...spans, ...reply.need];
        continue;
      }
      const trouble = storage.trouble;
      if (reply.writes && !(await storage.write(reply.writes, records))) continue;
      // The view says whether it is saved, so it is drawn again if that has just changed.
      if (storage.trouble !== trouble) this.#queue.unshift(REDRAW);
      return reply;
    }
  }

  #accept(action, reply) {
    this.#memory = this.#place.memory = reply.memory;
    if (reply.party) keepParty(reply.party);
    if (reply.keep) this.#place.keep(reply.keep);
    this.#spans = reply.spans ?? [];
    this.#link = reply.link;
    if (action.do === "edit" && this.#queue[0]?.do === "edit") return;
    const byUser = !["open", "offer"].includes(action.do) && action !== REDRAW;
    // Changing the address lays the page out, which costs nothing before the page has changed.
    if (byUser && this.#fragment() !== this.#address()) this.#showLink();
    const before = {
      hadFocus: this.contains(document.activeElement),
      asked: this.querySelector("[data-focus]")?.id,
      scrolled: this.getBoundingClientRect().top < 0,
      screen: this.#form.firstElementChild.id,
      panel: this.querySelector(".cc-play")?.dataset.open,
    };
    draw(this.#form, reply.html, "innerHTML", this.#edits);
    if (before.panel !== this.querySelector(".cc-play")?.dataset.open) {
      this.querySelector(".cc-drawer")?.scrollTo(0, 0);
    }
    this.#drawn = this.#sent;
    this.#working(reply.working);
    for (const patch of this.#early.splice(0)) this.#onPatch(patch);
    if (reply.download) download(reply.download);
    if ("entries" in reply && !storage.trouble) this.dataset.entries = reply.entries;
    this.#players.show(reply.chase, reply.player, byUser || action.do === "open");
    if (byUser) this.#followUp(action, before);
    else if (action.do === "open" && this.#first) {
      // A reader who has scrolled on, or who came for a note's text, is left alone.
      if (this.getBoundingClientRect().top < innerHeight / 2 && !before.scrolled) showWhole(this);
    }
    this.#flag("stale", false);
    this.#flag("ready", true);
  }

  /** Lead the user to what their action drew. `before` is how things stood until it was drawn. */
  #followUp(action, before) {
    if (before.screen !== this.#form.firstElementChild.id) {
      // Taps that are still waiting were meant for the screen that has gone.
      this.#queue = this.#queue.filter((next) => ["open", "redraw", "edit"].includes(next.do));
      if (before.scrolled) this.scrollIntoView();
    }
    if (action.do !== "edit") {
      showWhole(this);
      guide(this.#form, before.hadFocus, before.asked);
    }
    if (["play", "continue"].includes(action.do)) readyForDice(this.#form);
    this.#announce();
  }

  #onPatch(patch) {
    if (patch.widget !== this.#name) return;
    // Slow work can finish while its view is still being saved.
    if (patch.serial > this.#drawn) this.#early.push(patch);
    if (patch.serial !== this.#drawn) return;
    for (const html of patch.html) {
      const target = this.querySelector(`#${CSS.escape(html.match(/id="([^"]+)"/)[1])}`);
      if (target) draw(target, html, "outerHTML", this.#edits);
    }
    this.#working(patch.working);
    this.#announce();
  }

  #working(working) {
    this.#flag("working", working);
    if (!working) this.#place.release();
  }

  #announce() {
    const places = [...this.querySelectorAll("[data-announce]:not(:has([data-keep]))")];
    const text = places.map((place) => place.textContent).join(" ");
    const spoken = this.querySelector(":scope > [role=status]");
    if (spoken.textContent !== text) spoken.textContent = text;
  }

  #showLink() {
    if (!this.isConnected || location.pathname !== this.#page) return;
    try {
      history.replaceState(history.state, "", `#${this.#address()}`);
    } catch {
      // Safari allows a hundred of these in a few seconds.
      setTimeout(() => this.#showLink(), 2000);
    }
  }

  #fail(message) {
    const fault = this.querySelector(".cc-fault");
    fault.firstElementChild.textContent = message;
    fault.hidden = false;
    this.#working(false);
  }
}

function localTime() {
  const now = new Date();
  const shifted = new Date(now - now.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}

customElements.define("companion-widget", CompanionWidget);
